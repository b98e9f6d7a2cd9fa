"""Precision, recall and F1 of one grouping against another, as functions of label arrays.

Every array has one integer for each labelled mention. Equal integers mean the same person, group
or spelling; their values mean nothing else.
"""

from typing import NamedTuple

import numpy as np

from ldadual.classifier.scores import Score, f1_of
from ldadual.columns.arrays import Float64, Index, Int64

SMALLEST_SHARED_GROUP = 5


class GroupScores(NamedTuple):
    """Pairwise scores within each group, as in the paper's Table II."""

    group: Int64
    mentions: Int64
    persons: Int64
    found: Int64
    precision: Float64
    recall: Float64
    f1: Float64


def pairwise(true: Index, found: Index) -> Score:
    """Score all pairs of mentions, as in section V-C of the paper."""
    return Score.of_counts(_pairs(_joint(true, found)), _pairs(found), _pairs(true))


def b3(true: Index, found: Index) -> Score:
    """Score by B-cubed: the mean of each mention's own precision and recall. Needs a mention."""
    both = _sizes(_joint(true, found))
    return Score.of((both / _sizes(found)).mean(), (both / _sizes(true)).mean())


def by_group(true: Index, found: Index, group: Index) -> GroupScores:
    """Score the pairs within each group. The groups come in ascending order."""
    groups, member, mentions = np.unique(group, return_inverse=True, return_counts=True)

    def parts_and_pairs(label: Index) -> tuple[Int64, Float64]:
        _, first, size = np.unique(_joint(member, label), return_index=True, return_counts=True)
        pairs = np.bincount(member[first], size * (size - 1) / 2)
        return np.bincount(member[first]), pairs.astype(np.float64)

    persons, true_pairs = parts_and_pairs(true)
    persons_found, found_pairs = parts_and_pairs(found)
    _, both = parts_and_pairs(_joint(true, found))
    precision, recall = (
        np.divide(both, pairs, out=np.ones(len(groups)), where=pairs > 0)
        for pairs in (found_pairs, true_pairs)
    )
    f1 = np.asarray(f1_of(precision, recall))
    return GroupScores(
        groups.astype(np.int64), mentions, persons, persons_found, precision, recall, f1
    )


def shared(true: Index, found: Index, group: Index) -> Score | None:
    """Average the scores of the groups with two or more persons and five or more mentions."""
    scores = by_group(true, found, group)
    counted = (scores.persons >= 2) & (scores.mentions >= SMALLEST_SHARED_GROUP)
    if not counted.any():
        return None
    parts = scores.precision, scores.recall, scores.f1
    return Score(*(float(part[counted].mean()) for part in parts))


def variants(true: Index, found: Index, spelling: Index) -> Score | None:
    """Score how well different spellings are joined. Return None if no person has two.

    Pairs are counted between units, where a unit is one true person under one spelling. A unit
    belongs to the found person that holds most of its mentions, or in a tie to the first.
    """
    unit = _joint(spelling, true)
    _, first, votes = np.unique(_joint(unit, found), return_index=True, return_counts=True)
    ranked = first[np.lexsort((first, -votes, unit[first]))]
    winner = ranked[np.unique(unit[ranked], return_index=True)[1]]
    true, found, spelling = true[winner], found[winner], spelling[winner]
    true_pairs = _pairs(true)
    found_pairs = _pairs(found) - _pairs(_joint(found, spelling))
    both = _pairs(_joint(true, found))
    return Score.of_counts(both, found_pairs, true_pairs) if true_pairs else None


def _joint(first: Index, second: Index) -> Int64:
    """Combine two groupings into one, in which items are together only if they are in both."""
    high, low = (np.unique(label, return_inverse=True)[1] for label in (first, second))
    return high.astype(np.int64) * len(low) + low


def _sizes(label: Index) -> Int64:
    _, member, size = np.unique(label, return_inverse=True, return_counts=True)
    return size[member]


def _pairs(label: Index) -> int:
    size = np.unique(label, return_counts=True)[1]
    return int((size * (size - 1) // 2).sum())
