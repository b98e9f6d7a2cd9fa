"""Merging the profiles of a few blocks in rounds, the surest pairs first."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from ldadual.classifier.classifier import Classifier
from ldadual.columns.arrays import Bool, Float32, Float64, Int32, Int64, ascending, distinct, ranked
from ldadual.columns.packed import pack_unordered, unpack
from ldadual.evidence import careers
from ldadual.kernels import joining
from ldadual.resolve.profiles.abroad import in_other_countries, lowered_if_at_once
from ldadual.resolve.profiles.costs import cost_shift
from ldadual.resolve.profiles.features import RIVALRY, Comparison
from ldadual.resolve.profiles.state import State
from ldadual.resolve.resolution import Cause, Links
from ldadual.resolve.rules import Doubt
from ldadual.runtime.workers import heartbeat

# All in log-odds. A block's bar starts high and falls each round, down to the threshold.
_FIRST_BAR = 4.0
_FALL = 1.5
_SURE = 4.0  # above this, a pair is merged even if both its sides have just grown
_WITHIN_REACH = 1.5  # a pair this near the threshold is scored again after its block has changed
NEAR_MISS = -4.0
_STEADINESS = 2.5  # what it counts that the previous result had two profiles together, or apart
_MOST_ROUNDS = 24


class Pass(NamedTuple):
    """One pass over the blocks: all that its tasks share."""

    classifier: Classifier
    threshold: float  # log-odds
    number: int
    caution: float = 0  # the part of the threshold that a member of a consortium is spared


class Task(NamedTuple):
    """A few blocks, with all that is needed to merge them. The columns are by profile."""

    state: State
    asking: Bool  # only pairs with such a profile are scored
    home: Int32  # two profiles with one home have been compared already; -1 for none
    previous: Int32  # its person in the previous result, or -1


class Round(NamedTuple):
    """The pairs that one round scored, and what it decided."""

    state: State
    left: Int32
    right: Int32
    features: Float32
    odds: Float32
    merges: Links
    near_misses: Links


def merge_blocks(work: Pass, task: Task) -> tuple[Links, Links]:
    """The merges and the near misses of the task's blocks."""
    decided = [(done.merges, done.near_misses) for done in rounds(work, task)]
    return Links.concatenate([d[0] for d in decided]), Links.concatenate([d[1] for d in decided])


def rounds(work: Pass, task: Task) -> Iterator[Round]:
    """Score and merge until no block has a pair above the threshold."""
    state, asking, home, previous = task
    bar = np.full(state.block.max() + 1, _FIRST_BAR + _FALL, np.float32)
    for _ in range(_MOST_ROUNDS):
        heartbeat()
        comparison = Comparison(state)
        left, right, rivalry = _candidates(comparison, asking, home)
        features = comparison.features(work.classifier.features, left, right, rivalry, work.number)
        name = state.batch.names.number[state.name]
        judged = work.classifier.judge(features, name[left], name[right])
        odds, _, abroad = adjusted(judged, work.classifier, features)
        steadied = odds + steadiness(previous, left, right)
        member = careers.mostly_on_long_lists(state.careers, state.size)
        steadied += work.caution * (member[left] | member[right])
        close = steadied >= work.threshold - _WITHIN_REACH
        two_names = features[:, work.classifier.features.index("name_relation")] > 0
        steadied[_waiting(work, abroad, two_names, steadied, left, right, len(state))] = -np.inf

        best = np.full(len(bar), -np.inf, np.float32)
        np.maximum.at(best, state.block[left], steadied)
        bar = np.maximum(work.threshold, np.minimum(bar, best) - _FALL)
        order = best_first(steadied)
        favourite = favourites(left[order], right[order], len(state))
        sure = steadied[order] >= _SURE
        tried = order[(steadied[order] >= bar[state.block[left[order]]]) & (favourite[1] | sure)]
        wary = (steadied[tried] < _SURE).view(np.uint8)
        made = tried[state.joiner.join(left[tried], right[tried], wary)]
        missed = order[favourite.any(axis=0) & (odds[order] >= NEAR_MISS)]
        links = Links.of(state.leader[left], state.leader[right], Cause.SCORE, expit(odds))

        changed = np.bincount(state.block[left[made]], minlength=len(bar)) > 0
        asking = np.bincount(np.append(left[close], right[close]), minlength=len(state)) > 0
        going_on = (changed | (best >= work.threshold))[state.block]
        settled = ~(going_on & asking)
        missed = missed[settled[left[missed]] | settled[right[missed]]]
        yield Round(state, left, right, features, odds, links.take(made), links.take(missed))
        if not going_on.any():
            return
        group = joining.labels(len(state), left[made], right[made])
        head = ranked(group)[1]  # the largest, since large ones come first
        latest = np.full(len(head), -1, np.int32)
        np.maximum.at(latest, group, previous)
        previous = np.where(previous >= 0, previous, latest[group])
        state, heads = state.regrouped(np.where(going_on, head[group], -1))
        asking, home, previous = asking[heads], home[heads], previous[heads]


def adjusted(
    judged: Float32, classifier: Classifier, features: Float32
) -> tuple[Float32, Float32, Bool]:
    """Apply the costs and the rule for two countries to the log-odds that the classifier `judged`.

    Returns the final log-odds, what the costs added, and which pairs are `in_other_countries`.
    """
    shift = cost_shift(classifier, features)
    abroad = in_other_countries(classifier.features, features)
    return lowered_if_at_once(judged + shift, abroad, classifier.features, features), shift, abroad


def _candidates(comparison: Comparison, asking: Bool, home: Int32) -> tuple[Int32, Int32, Float32]:
    """Find the pairs that may be merged, the larger side left, and each profile's `RIVALRY`."""
    rivalry = np.zeros((len(asking), len(RIVALRY)), np.float32)
    asked = np.flatnonzero(asking).astype(np.int32)
    partners, rivalry[asked] = comparison.nearest(asked)
    row, column = np.nonzero(partners >= 0)
    a, b = asked[row], partners[row, column]
    left, right = unpack(distinct(pack_unordered(a, b)))
    allowed = comparison.state.joiner.doubts(left, right) != Doubt.FORBIDDEN
    keep = allowed & ((home[left] != home[right]) | (home[left] < 0))
    left, right = left[keep], right[keep]
    answering = np.bincount(np.append(left, right), minlength=len(asking)) > 0
    others = np.flatnonzero(answering & ~asking).astype(np.int32)
    rivalry[others] = comparison.nearest(others)[1]
    return left, right, rivalry


def _waiting(
    work: Pass,
    abroad: Bool,
    two_names: Bool,
    odds: Float64,
    left: Int32,
    right: Int32,
    profiles: int,
) -> Bool:
    """Mark the pairs that must let other merges go first, since those may bring out a conflict.

    Two names wait while either has a better partner under its own name. A pair across a border
    waits while either side has any partner at home. It also waits through the whole first pass,
    whose `caution` leaves some of those partners unmerged.
    """

    def best_among(pairs: Bool) -> Float64:
        """By pair: the highest odds that either side has among those `pairs`."""
        best, rows = np.full(profiles, -np.inf), np.flatnonzero(pairs & (odds >= work.threshold))
        for side in (left, right):
            np.maximum.at(best, side[rows], odds[rows])
        return np.asarray(np.maximum(best[left], best[right]))

    if abroad.any() and not work.caution:
        waiting = abroad & (best_among(~abroad) > -np.inf)
    else:
        waiting = abroad
    return waiting | two_names & (best_among(~abroad & ~two_names) > odds)


def steadiness(previous: Int32, left: Int32, right: Int32) -> Float64:
    """What is added to each pair's log-odds, given each profile's `previous` person or -1."""
    before = np.where(previous[left] == previous[right], _STEADINESS, -_STEADINESS)
    return np.where(np.minimum(previous[left], previous[right]) >= 0, before, 0)


def best_first(scores: Float64) -> Int64:
    """A faster stable `np.argsort(-scores)`, which sorts the floats' bits as integers."""
    bits = (0.0 - scores.astype(np.float64)).view(np.int64)
    return ascending(np.where(bits < 0, bits ^ np.iinfo(np.int64).max, bits))[1].astype(np.int64)


def favourites(left: Int32, right: Int32, profiles: int) -> Bool:
    """For pairs that come best first: whether each is its left side's best, and its right's."""
    first = np.full(profiles, len(left))
    place = np.arange(len(left))
    for side in (left, right):
        np.minimum.at(first, side, place)
    return np.array([first[left] == place, first[right] == place])
