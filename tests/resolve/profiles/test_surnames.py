"""One person under names that conflict. Every name and record is invented."""

import numpy as np
import pytest

from ldadual.classifier.classifier import shipped_classifier
from ldadual.resolve.method import Problem
from ldadual.resolve.profiles import surnames
from ldadual.resolve.profiles.method import ProfilesMethod
from ldadual.resolve.resolution import Cause, Constraints, Earlier, Links, Marks
from ldadual.topics import sample

METHOD = ProfilesMethod()
TEAM = ["Bram Ostrev", "Una Kelmora", "Ode Vimbrek"]
DOUBLED = ("Tolvane, Harmindel", "Harmindel, Harmindel")
# Each pair of names has its own co-authors, so that one corpus serves all.
ONE_PERSON = [
    ("Rangavel, Prakath Kumar", "Prakath Kumar, R."),
    ("Sehan, Sountharvel", "Sountharvel, S."),
    DOUBLED,
    ("Shanvel, Udhayakiran", "Udhaya Kiran, S."),
]
MARRIED = ("Quorbin, Ilsabet", "Marvendt, Ilsabet")
TWO_PERSONS = [
    ("Pellwick, Daravon", "Pellwick, Tessaly"),  # relatives
    ("Lundvik, David", "Brastow, David"),  # colleagues with a common given name
]
CO_AUTHORS = ("Morlund, Taviel", "Keswold, Taviel")
BY_EMAIL = ("Ferrowin, A.", "Dunmarrow, A.")
PAIRS = [*ONE_PERSON, MARRIED, *TWO_PERSONS, CO_AUTHORS, BY_EMAIL]
PAPERS = 8


def papers(number, names):
    suffix = "aeiou"[number % 5] + "lmn"[number // 5]
    team = [name.replace(" ", f"{suffix} ") + suffix for name in TEAM]
    for paper in range(PAPERS):
        own = names if names == CO_AUTHORS and not paper else [names[2 * paper // PAPERS]]
        email = {"email": "af@tarnwick.example"} if names == BY_EMAIL else {}
        place = {"affiliation": f"Univ Tarnwick{suffix}, Dept Marine Geol, Chile"}
        yield {
            "key": f"{number}-{paper}",
            "title": f"Sediment{suffix} transport in tidal{suffix} reefs, {chr(97 + paper) * 3}",
            "venue": f"Reef{suffix} Letters",
            "year": 2010 + paper,
            "authors": [{"name": name, **place, **email} for name in own]
            + [{"name": name, **place} for name in team],
        }


@pytest.fixture(scope="module")
def problem(corpus_of, sample_records):
    records = [paper for number, names in enumerate(PAIRS) for paper in papers(number, names)]
    corpus = corpus_of(records + sample_records[::3])
    return Problem(corpus, sample(corpus), shipped_classifier())


def resolve(problem):
    return METHOD.resolve_variants(problem, METHOD.resolve_sharing(problem))


@pytest.fixture(scope="module")
def persons(problem):
    return resolve(problem)


def halves(problem, names):
    """The mentions under the first name, and those under the second."""
    keys = (f"{PAIRS.index(names)}-{paper}#1" for paper in range(PAPERS))
    return tuple(np.split(np.array([problem.corpus.find_mention(key) for key in keys]), 2))


@pytest.mark.parametrize("names", [*ONE_PERSON, BY_EMAIL])
def test_one_person_under_two_surnames_is_left_whole(problem, persons, names):
    assert len(set(persons.label[np.concatenate(halves(problem, names))])) == 1


@pytest.mark.parametrize("names", [*TWO_PERSONS, CO_AUTHORS])
def test_relatives_colleagues_and_co_authors_stay_apart(problem, persons, names):
    first, second = (set(persons.label[half]) for half in halves(problem, names))
    assert len(first) == len(second) == 1 and first != second


def test_a_shared_given_name_alone_is_left_as_a_doubt_for_review(problem, persons):
    misses = persons.near_misses.take(persons.near_misses.cause == Cause.OTHER_SURNAME)
    (score,) = misses.score[np.isin(misses.left, np.concatenate(halves(problem, MARRIED)))]
    assert 0.25 <= score < 0.5


def test_the_prior_follows_how_many_clear_cases_the_corpus_has():
    def shift(clear):
        return surnames.prior_shift(np.repeat(np.float32([-8, 8]), [5000, clear]), expected=100)

    assert shift(0) < shift(10) < -1 and shift(100) == 0 and shift(400) > 0.5
    assert surnames.prior_shift(np.zeros(0, np.float32), expected=0) == 0


def test_only_the_best_proposals_are_judged_once_the_budget_is_spent(problem, monkeypatch):
    monkeypatch.setattr(surnames, "_BUDGET_SHARE", 0)
    monkeypatch.setattr(surnames, "_LEAST_BUDGET", PAPERS)
    monkeypatch.setattr("ldadual.resolve.profiles.passes._SURNAME_ROUNDS", 1)
    persons = resolve(problem)
    links = Links.concatenate([persons.merges, persons.near_misses])
    (judged,) = links.left[links.cause == Cause.OTHER_SURNAME]
    assert judged in np.concatenate(halves(problem, BY_EMAIL))


def test_marks_keep_two_surnames_apart(problem):
    first, second = halves(problem, DOUBLED)
    mentions = np.array([first[0], second[0]], np.int32)
    marks = Marks(mentions, np.zeros(2, np.int32), np.arange(2, dtype=np.int32))
    label = resolve(
        Problem(problem.corpus, problem.topics, problem.classifier, Constraints(marks=marks))
    ).label
    assert label[first[0]] != label[second[0]]


def test_a_merge_across_surnames_is_weighed_by_the_classifier_that_made_it(problem, persons):
    sides = halves(problem, DOUBLED)
    merges = persons.merges.take(persons.merges.cause == Cause.OTHER_SURNAME)
    (score,) = merges.score[np.isin(merges.left, np.concatenate(sides))]
    (weighing,) = METHOD.explain(problem, persons, [sides])
    assert weighing.score == pytest.approx(score, abs=0.05)
    assert len(weighing.shared["co-authors"]) == len(TEAM)


def test_an_update_keeps_a_merge_across_surnames_and_finds_a_new_one(problem, persons):
    first, second = halves(problem, DOUBLED)
    mention = np.arange(problem.corpus.mentions, dtype=np.int32)
    for changed in (mention < 0, np.isin(mention, second)):
        earlier = Earlier(persons, mention, changed)
        again = Problem(problem.corpus, problem.topics, problem.classifier, earlier=earlier)
        assert np.array_equal(METHOD.resolve_update(again).label, persons.label)
