"""Building a corpus, keys, duplicates and updates. All names are invented."""

import logging
import random

import numpy as np
import pytest

from ldadual.corpus.words import split_words
from ldadual.ingest.assembly import build_corpus, merge_corpora, select_records
from ldadual.ingest.record import DERIVED_PREFIX, Aliases, Author, KeyKind, Record


def paper(key, title, *names, **fields):
    return Record(key=key, title=title, authors=list(map(Author, names)), **fields)


def random_papers(draw, count):
    names = ["Bo Lund", "Bo Lund 0001", "Bo Lund 0002", "Al Oste", "Oste, Al", "湛巧伦", "Zoë Kolm"]
    words = "tide reef rock the écume 潮汐研究 CO₂ k-trees l’eau".split()

    def text():
        return " ".join(draw.choices(words, k=draw.randint(0, 4)))

    def author():
        orcid = draw.choice(("", "", "0000-0002-1825-0097", "0000-0001-5109-3700"))
        pid, vendor = draw.choice(("", "", "9/1", "9/2")), draw.choice(("", "id:1", "id:2"))
        return Author(draw.choice(names), text(), orcid, pid, vendor)

    return [
        Record(
            key=f"k{number}",
            key_kind=draw.choice((KeyKind.DBLP, KeyKind.VENDOR)),
            title=text(),
            venue=text(),
            year=draw.choice((0, 2019)),
            authors=[author() for _ in range(draw.randint(0, 3))],
        )
        for number in draw.sample(range(20), count)
    ]


@pytest.mark.parametrize("seed", range(25))
def test_an_update_equals_reading_the_final_records(seed):
    draw = random.Random(seed)
    old, new = random_papers(draw, draw.randint(0, 12)), random_papers(draw, draw.randint(0, 6))
    gone = [record.key for record in old if draw.random() < 0.3]
    aliases = Aliases("7/1", ["Al Oste", "Zoë Kolm"], unsorted=False)
    final = {record.key: record for record in old if record.key not in gone}
    final |= {record.key: record for record in new}
    draw.choice((old, new)).append(aliases)
    merged = merge_corpora(build_corpus(old), build_corpus(new), gone)
    merged.check()
    assert merged.digest == build_corpus([aliases, *final.values()]).digest


@pytest.mark.parametrize("seed", range(15))
def test_order_is_no_matter_even_among_duplicates_and_clashes(seed):
    draw = random.Random(seed)
    records = random_papers(draw, 20)
    for record in records:
        record.key, record.key_kind = draw.choice(("", "a", "b")), draw.choice(list(KeyKind)[2:])
        record.doi, record.pubmed = draw.choice(("", "", "10.1/a")), draw.choice((0, 0, 0, 7))
    records += records[:3]
    corpus = build_corpus(records)
    assert list(corpus.keys) == sorted(set(corpus.keys))
    assert build_corpus(draw.sample(records, 23)).digest == corpus.digest


def test_selected_records_equal_those_read_alone():
    records = sorted(random_papers(random.Random(0), 15), key=lambda record: record.key)
    selected = select_records(build_corpus(records), np.array([9, 2, 4]))
    assert selected.digest == build_corpus([records[row] for row in (2, 4, 9)]).digest


def test_each_text_has_its_own_words():
    corpus = build_corpus(random_papers(random.Random(1), 20))
    for texts, lists in (
        (corpus.titles, corpus.title_words),
        (corpus.venues, corpus.venue_words),
        (corpus.affiliations, corpus.affiliation_words),
    ):
        for row, text in enumerate(texts):
            words = lists.word[lists.start[row] : lists.start[row + 1]]
            assert [corpus.vocabulary[word] for word in words] == split_words(text)


def test_a_record_without_a_key_gets_its_doi_or_a_lasting_one():
    corpus = build_corpus([paper("", "Tides", "Bo Lund"), paper("", "Reefs", doi="doi:10.1/A")])
    # Users' corrections hold derived keys, so this value must never change.
    assert list(corpus.keys) == ["10.1/a", f"{DERIVED_PREFIX}c10357a395b97588"]


def test_the_fingerprint_follows_the_content():
    def fingerprint(record):
        return build_corpus([record, paper("z", "Other", "Al Oste")]).fingerprint[0]

    base = paper("k", "Tides", "Bo Lund", "Al Oste")
    changed = [paper("j", "Tides", "Bo Lund", "Al Oste"), paper("k", "Tides", "Al Oste", "Bo Lund")]
    assert len({fingerprint(record) for record in (base, *changed)}) == 3
    assert fingerprint(base) == build_corpus([base]).fingerprint[0]


def test_identifiers_join_copies_and_the_fullest_is_kept():
    copies = [
        paper("a", "Tides", "B. Lund", doi="10.1/A"),
        paper("b", "TIDES.", "B. Lund", doi="https://doi.org/10.1/a", pubmed=7),
        paper("c", "[Gezeiten]", "Bo Arne Lund", pubmed=7),
    ]
    assert list(build_corpus(copies).keys) == ["c"]


def test_a_doi_does_not_join_a_books_chapters_or_dblps_own_records():
    chapters = [
        paper("", "Tides", "Bo Lund", doi="10.1/b"),
        paper("", "Rock", "Al Oste", doi="10.1/b"),
    ]
    versions = [paper(key, "Tides", "Bo Lund", doi="10.1/a", key_kind=KeyKind.DBLP) for key in "ab"]
    assert build_corpus(chapters + versions).records == 4


TIDES = paper("lund2020", "Tides of the north", "Bo Lund")
REEFS = paper("lund2020", "Counting reefs", "Bo Lund")


def test_two_papers_with_one_key_are_both_kept_with_a_warning(caplog):
    corpus = build_corpus([TIDES, REEFS, TIDES])
    assert [key.partition("~")[0] for key in corpus.keys] == ["lund2020", "lund2020"]
    assert caplog.record_tuples[0][1] == logging.WARNING and corpus.keys[0] in caplog.text


def test_an_update_keeps_another_paper_under_the_same_key_apart():
    both = merge_corpora(build_corpus([TIDES]), build_corpus([REEFS]))
    assert both.digest == build_corpus([TIDES, REEFS]).digest
    assert merge_corpora(both, build_corpus([REEFS])).digest == both.digest
    reefs = both.keys[list(both.titles).index(REEFS.title)]
    assert merge_corpora(both, None, [reefs]).digest == build_corpus([TIDES]).digest


@pytest.mark.parametrize(
    "old, new",
    [
        (TIDES, paper("lund2020", "Tides of the nort", "Bo Lund", "Al Oste")),
        (TIDES, paper("lund2020", TIDES.title, "Al Oste")),
        (paper("r/5", "Tides", "Bo Lund"), paper("r/5", "A wholly new title", "Bo Lund")),
        (paper("", "Tides", "Bo Arne Lund", doi="10.1/a"), paper("", "Tides", doi="10.1/a")),
        (paper("", "Tides", "Bo Lund", pubmed=7), paper("", "Gezeiten", "B. Lund", pubmed=7)),
    ],
)
def test_an_update_replaces_a_corrected_record(old, new):
    assert (
        merge_corpora(build_corpus([old]), build_corpus([new])).digest == build_corpus([new]).digest
    )


@pytest.mark.parametrize(
    "old, new",
    [
        (paper("1", "Tides", "Bo Lund"), paper("1", "Counting reefs", "Bo Lund")),
        (paper("1", "Tides in Iceland", "Bo Lund"), paper("1", "Tides in Ireland", "Bo Lund")),
        (paper("k", "Tides, part 1", "Bo Lund"), paper("k", "Tides, part 2", "Bo Lund")),
        tuple(paper("k", "Editorial", "Bo Lund", year=year) for year in (2019, 2020)),
    ],
)
def test_an_update_does_not_replace_another_paper_under_a_reused_key(old, new):
    assert merge_corpora(build_corpus([old]), build_corpus([new])).records == 2


def test_a_paper_sent_again_does_not_replace_its_sequel():
    parts = [paper("lund2020", f"Tides of the north {part}", "Bo Lund") for part in ("I", "II")]
    assert merge_corpora(build_corpus(parts), build_corpus(parts[:1])).records == 2
    assert merge_corpora(build_corpus(parts[:1]), build_corpus(parts)).records == 2


def test_removal_by_doi_and_of_unknown_keys(caplog):
    corpus = build_corpus([paper("a", "Tides", doi="10.1/a"), paper("b", "Reefs")])
    assert list(merge_corpora(corpus, None, ["https://doi.org/10.1/A", "c"]).keys) == ["b"]
    assert "no record to remove for 1 of the keys: c" in caplog.text


def test_a_name_twice_on_one_paper_is_two_mentions():
    corpus = build_corpus([paper("k", "", "Ruolan Teng", "Bram Ostrev", "Ruolan Teng")])
    assert corpus.name.tolist() == [1, 0, 1]


def test_three_thousand_authors_take_linear_space(tmp_path):
    corpus = build_corpus([paper("k", "", *(f"Bo Lund{number}" for number in range(3000)))])
    corpus.save(tmp_path / "corpus.npz")
    assert corpus.mentions == 3000 and (tmp_path / "corpus.npz").stat().st_size < 3000 * 120
