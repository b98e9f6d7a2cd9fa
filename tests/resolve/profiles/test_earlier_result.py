"""When an earlier result is held to, and when a name is resolved afresh. All is invented."""

import numpy as np
import pytest

from ldadual.classifier.classifier import shipped_classifier
from ldadual.resolve.method import Problem
from ldadual.resolve.profiles.earlier_result import UPDATED, without_other_surname
from ldadual.resolve.profiles.method import ProfilesMethod
from ldadual.resolve.resolution import Cause, Earlier, Links, Persons
from ldadual.resolve.rules import resolution_of
from ldadual.topics import sample

PAPERS = 14
EARLIER_SCORE = 0.625
METHOD = ProfilesMethod()


def run(problem):
    return METHOD.resolve_variants(problem, METHOD.resolve_sharing(problem))


@pytest.fixture
def halved(corpus_of, monkeypatch):
    """Gives a problem of one person's papers, whose earlier result had the first `known` of them
    and cut that person in two. No evidence outweighs an earlier result that is held to."""
    monkeypatch.setattr("ldadual.resolve.profiles.merging._STEADINESS", 50)
    title = "Sediment transport in tidal reef lagoons, part "
    corpus = corpus_of(
        [{"title": title + 3 * chr(97 + n), "authors": ["Tavi Morlund"]} for n in range(PAPERS)]
    )
    topics, classifier = sample(corpus), shipped_classifier()
    fresh = run(Problem(corpus, topics, classifier))
    assert fresh.groups == 1

    def problem(known, **parameters):
        merges = Links.of(np.arange(known - 2), np.arange(2, known), Cause.SCORE, EARLIER_SCORE)
        made = {"parameters": fresh.parameters | parameters, "inputs": fresh.inputs}
        persons = resolution_of(Persons, corpus, merges, Links.of(), **made)
        persons.label = persons.label[:known]
        mention = np.where(np.arange(PAPERS) < known, np.arange(PAPERS), -1).astype(np.int32)
        return Problem(corpus, topics, classifier, earlier=Earlier(persons, mention, mention < 0))

    return problem


def test_an_update_resolves_a_name_afresh_only_once_it_has_grown_by_half(halved):
    little, much = (METHOD.resolve_update(halved(PAPERS - new)) for new in (1, 3))
    assert np.sum(little.merges.score == EARLIER_SCORE) == PAPERS - 3
    assert much.groups == 1 and EARLIER_SCORE not in much.merges.score


def test_a_reopened_person_looks_for_another_surname_only_if_it_had_one_or_nearly_so():
    # Five persons of two mentions each. The last is not reopened, and the fourth has changed.
    merges = Links.of([0, 2, 4, 6, 8], [1, 3, 5, 7, 9], [Cause.OTHER_SURNAME, *[Cause.SCORE] * 4])
    near_misses = Links.of([2, 4], [8, 8], [Cause.OTHER_SURNAME, Cause.SCORE])
    label = np.arange(10, dtype=np.int32) // 2
    persons = Persons(label=label, confidence=np.ones(10), merges=merges, near_misses=near_misses)
    mention = np.append(np.arange(10), -1)
    earlier = Earlier(persons, mention, changed=np.isin(mention, (7, -1)))
    reopened = np.array([True, True, True, True, False, True])
    assert np.flatnonzero(without_other_surname(earlier, reopened)).tolist() == [4, 5, 6]


def test_updates_count_the_mentions_that_they_brought_until_the_next_run(halved):
    assert METHOD.resolve_update(halved(PAPERS - 3, **{UPDATED: 4})).parameters[UPDATED] == 7
    assert UPDATED not in run(halved(PAPERS, **{UPDATED: 4})).parameters


def test_a_run_holds_to_the_earlier_persons_unless_updates_made_many(halved):
    assert run(halved(PAPERS)).groups == 2
    assert run(halved(PAPERS, **{UPDATED: 1})).groups == 1
