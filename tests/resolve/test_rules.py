"""The hard rules and the replay of merges, against plain twins."""

import numpy as np
import pytest

from ldadual.columns.arrays import renumber
from ldadual.kernels.joining import bounded_sets
from ldadual.names.parsing import parse_name
from ldadual.names.relations import conflicting
from ldadual.resolve.resolution import Cause, Constraints, Links, Marks, Persons
from ldadual.resolve.rules import join, labels_of, resolution_of, spanning

SPELLINGS = ["Dara Pellwick", "D. Pellwick", "Dara F. Pellwick", "Dara M. Pellwick", "Dov Pellwick"]


def groups_after(mentions, links):
    group = {m: frozenset([m]) for m in range(mentions)}
    for a, b, score in zip(links.left, links.right, links.score, strict=True):
        yield group, a, b, score
        union = group[a] | group[b]
        group |= dict.fromkeys(union, union)


@pytest.mark.parametrize("seed", range(10))
def test_join_makes_exactly_the_links_that_the_rules_allow(corpus_of, seed):
    random = np.random.default_rng(seed)
    corpus = corpus_of([list(random.choice(SPELLINGS, random.integers(1, 3))) for _ in range(25)])
    marked = random.choice(corpus.mentions, 12, replace=False).astype(np.int32)
    marks = Marks(marked, *random.integers(0, 3, (2, 12), np.int32))
    proposed = Links.of(*random.integers(0, corpus.mentions, (2, 80)))

    group, expected = {m: {m} for m in range(corpus.mentions)}, []
    for a, b in zip(proposed.left, proposed.right, strict=True):
        union = group[a] | group[b]
        held = {
            (s, v) for m, s, v in zip(marked, marks.scope, marks.value, strict=True) if m in union
        }
        if (
            b not in group[a]
            and len({corpus.record[m] for m in union}) == len(union)
            and len(dict(held)) == len(held)
            and not conflicting(parse_name(corpus.spellings[corpus.spelling[m]]) for m in union)
        ):
            group |= dict.fromkeys(union, union)
            expected.append((a, b))
    made = join(corpus, Constraints(marks=marks), Links.of(), proposed)
    assert list(zip(made.left, made.right, strict=True)) == expected
    assert 0 < len(expected) < len(spanning(corpus.mentions, proposed))


def test_a_person_with_a_changed_name_takes_further_mentions_of_either(corpus_of):
    corpus = corpus_of([["Ann Oste"], ["Ann Lund"], ["Ann Lund"], ["A. Oste"], ["Bea Lund"]])
    made = join(corpus, Constraints(), Links.of([0], [1]), Links.of([0, 0, 0], [2, 3, 4]))
    assert made.right.tolist() == [2, 3]


def test_confidence_is_the_expected_share_of_true_companions(corpus_of):
    random = np.random.default_rng(1)
    corpus = corpus_of([["Ann Oste"]] * 40)
    merges = spanning(
        40, Links.of(*random.integers(0, 40, (2, 36)), Cause.CLUSTER, random.random(36))
    )
    together = np.eye(40)
    for group, a, b, score in groups_after(40, merges):
        together[np.ix_(list(group[a]), list(group[b]))] = score
        together[np.ix_(list(group[b]), list(group[a]))] = score
    persons = resolution_of(Persons, corpus, merges, Links.of(), parameters={}, inputs={})
    assert np.array_equal(persons.label[:, None] == persons.label, together > 0)
    assert np.allclose(persons.confidence, together.sum(axis=1) / (together > 0).sum(axis=1))


def test_groups_are_numbered_by_their_first_mention():
    assert labels_of(5, Links.of([4, 3], [1, 0])).tolist() == [0, 1, 2, 0, 1]


def test_bounded_sets_drop_the_links_that_would_make_one_too_large():
    left, right = np.array([[0, 2, 1, 4, 3], [1, 3, 2, 0, 5]], np.int32)
    assert renumber(bounded_sets(7, left, right, 3)).tolist() == [0, 0, 1, 1, 0, 1, 2]
