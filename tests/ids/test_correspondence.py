import random

import numpy as np
import pytest

from ldadual.ids.correspondence import align, match
from ldadual.ids.trail import Trail

ANN, BO, CY = "Ann Oste", "Bo Lund", "Cy Tarn"
TITLE = "Tidal sorting of reef gravel under winter storms"


@pytest.fixture
def follow(corpus_of):
    """Each present mention that has an earlier one, with that one, as (title, position) pairs."""

    def run(old, new):
        before, after = corpus_of(old), corpus_of(new)
        earlier = match(Trail.of(before), Trail.of(after)).mention
        return {place(after, m): place(before, e) for m, e in enumerate(earlier) if e >= 0}

    def place(corpus, mention):
        return corpus.titles[corpus.record[mention]], int(corpus.mention_key(mention)[-1])

    return run


def paper(title=TITLE, authors=(ANN, BO), **fields):
    return {"key": None, "title": title, "authors": list(authors), "year": 2020, **fields}


@pytest.mark.parametrize(
    ("before", "after", "moves"),
    [
        ("ann oste|bo lund", "cy tarn|ann oste|bo lund", {0: 1, 1: 2}),
        ("ann oste|bo lund|cy tarn", "cy tarn|ann oste", {0: 1, 2: 0}),
        ("a oste|bo lund", "ann oste|bo lund", {0: 0, 1: 1}),
        ("nela qourbin|bo lund", "cy tarn|bo lund|nela quorbin", {0: 2, 1: 1}),
        ("ann oste|bo lund", "cy tarn|bo lund", {1: 1}),
        ("ru teng|bo lund|ru teng", "bo lund|ru teng", {1: 0, 2: 1}),
        ("ru teng|bo lund|ru teng", "cy tarn|ru teng|bo lund|ru teng", {0: 1, 1: 2, 2: 3}),
        ("j wang|jun wang", "jun wang", {1: 0}),
        ("j wang|j wang", "jun wang|jie wang", {0: 0, 1: 1}),
    ],
)
def test_names_are_followed_on_their_record(before, after, moves):
    assert align(before.split("|"), after.split("|")) == moves


def test_only_new_and_differing_records_count_as_changed(corpus_of):
    old = [paper(key="a"), paper("Kelp", key="b"), paper("Sand", key="c")]
    new = [paper(key="a"), paper("Kelp", key="b", year=2021), paper("Mud", [CY], key="aa")]
    matching = match(Trail.of(corpus_of(old)), Trail.of(corpus_of(new)))
    assert matching.mention.tolist() == [0, 1, -1, 2, 3]
    assert matching.changed.tolist() == [False, False, True, True, True]


@pytest.mark.parametrize(
    "edit",
    [
        {"title": TITLE.replace("gravel", "gravels")},
        {"title": "Quite another title"},
        {"doi": "10.1000/reef"},
        {"doi": "10.1000/reef", "title": TITLE + ": a survey", "year": 2021},
        {"key": "oste2020"},
        {"year": 2021},
        {"title": TITLE + " (corrected)", "authors": ["Ann K. Oste", BO]},
    ],
    ids=str,
)
def test_a_record_without_a_key_is_found_after_a_correction(follow, edit):
    title = edit.get("title", TITLE)
    assert follow([paper()], [paper(**edit)]) == {(title, n): (TITLE, n) for n in (1, 2)}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ([paper(doi="10.1000/reef")], [paper(doi="10.1000/reefs")]),
        ([paper(key="oste")], [paper(key="oste"), paper("Kelp", [CY], key="oste")]),
        ([paper(key="oste"), paper("Kelp", [CY], key="oste")], [paper(TITLE + "!", key="oste")]),
    ],
)
def test_a_record_is_found_when_its_doi_or_the_suffix_of_its_key_changes(follow, old, new):
    assert sorted(follow(old, new).values()) == [(TITLE, 1), (TITLE, 2)]


def test_titles_corrected_together_are_not_swapped(follow):
    titles = [TITLE, "Salt marsh birds counted from kites", "Why harbour cranes rust slowly"]
    found = follow([paper(title) for title in titles], [paper(title + " II") for title in titles])
    assert found == {(title + " II", n): (title, n) for title in titles for n in (1, 2)}


@pytest.mark.parametrize("title", [TITLE, TITLE.upper() + "."])
def test_a_preprint_is_followed_into_its_journal(follow, title):
    old = paper(key="arxiv", doi="10.1000/preprint")
    new = paper(title, key="sea", doi="10.1000/article", venue="Sea", year=2024)
    assert len(follow([old], [new])) == 2


def test_a_key_that_passes_to_another_paper_takes_no_mention_along(follow):
    old = [paper(key="1"), paper("Kelp", [ANN], key="2")]
    new = [paper("Mud", [ANN], key="1"), paper(key="2"), paper("Kelp", [ANN], key="3")]
    assert follow(old, new) == {spot: spot for spot in [(TITLE, 1), (TITLE, 2), ("Kelp", 1)]}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (paper(key="a"), paper(TITLE + " II", key="b")),
        (paper(), paper("Salt marsh birds counted from kites", year=2024)),
    ],
)
def test_another_paper_by_the_same_authors_is_not_the_one_that_went(follow, old, new):
    assert follow([old], [new]) == {}


@pytest.mark.parametrize("seed", range(5))
def test_no_earlier_mention_is_matched_twice(corpus_of, seed):
    draw = random.Random(seed)
    names, words = [ANN, "A. Oste", BO, CY], ["reef", "tide", "kelp"]

    def records():
        return [
            paper(" ".join(draw.sample(words, 2)), draw.choices(names, k=draw.randint(1, 4)))
            for _ in range(30)
        ]

    earlier = match(Trail.of(corpus_of(records())), Trail.of(corpus_of(records()))).mention
    found = earlier[earlier >= 0]
    assert len(found) == len(np.unique(found)) > 20


def test_the_hashes_of_format_1_stay_as_they_are(corpus_of):
    """Users' ids.npz files hold them, so another hash would lose their ids."""
    trail = Trail.of(corpus_of([paper(key="a", venue="Sea", doi="10.1000/reef")]))
    stored = trail.key, trail.doi, trail.title, trail.title_words, trail.authors, trail.place
    last_digits = [int(column[0]) % 10**8 for column in stored]
    assert last_digits == [27828315, 40848928, 48068475, 4145408, 97239779, 54653557]
