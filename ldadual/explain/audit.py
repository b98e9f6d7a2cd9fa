"""Find the known ids that the evidence speaks against.

If the result ignored the ids, the suspects are the places where its persons and the ids differ. If
it obeyed them there are no such places, so shared co-authors point to the suspects instead. In both
cases the classifier then judges the two profiles.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from ldadual.columns.arrays import Index, group_by
from ldadual.columns.packed import pack
from ldadual.corrections.constraints import KINDS, ids_of_kind, kinds_used
from ldadual.explain.causes import Decisions, DoubtfulPair, QuestionKind
from ldadual.explain.weights import weigh_profiles
from ldadual.query.portraits import coauthors_of
from ldadual.resolve.resolution import Cause

_SUSPECTS_PER_ROW = 3  # this many suspects of each kind are judged for each row that is asked for
_COMMON_TIE = 20  # a co-author shared by more ids of one name than this is no evidence


def disagreements(decisions: Decisions, limit: int) -> list[DoubtfulPair]:
    """List the ids that break a rule, then those that the evidence doubts, the gravest first."""
    conflicts = sorted(_conflicts(decisions), key=lambda doubt: -doubt.at_stake)[:limit]
    suspects = {_anchors(suspect): suspect for suspect in _suspects(decisions, limit)}
    for conflict in conflicts:
        suspects.pop(_anchors(conflict), None)
    doubts, label = [*conflicts, *suspects.values()], decisions.result.persons.label
    weighed = weigh_profiles(decisions.result, [(doubt.left, doubt.right) for doubt in doubts])
    for doubt, evidence in zip(doubts, weighed, strict=True):
        joined = doubt.kind == "conflict" and label[doubt.left[0]] == label[doubt.right[0]]
        doubt.doubt = 1 - evidence.score if joined or doubt.kind == "one id" else evidence.score
    disagreeing = [doubt for doubt in suspects.values() if doubt.doubt > 0.5]
    return conflicts + sorted(disagreeing, key=lambda doubt: -doubt.doubt * doubt.at_stake)[:limit]


def _conflicts(decisions: Decisions) -> Iterator[DoubtfulPair]:
    corpus, label = decisions.result.corpus, decisions.result.persons.label
    for conflict in decisions.conflicts:
        ends = np.array([conflict.mention, conflict.other])
        left, right = ends[:1], ends[1:]
        if label[left] != label[right]:
            left, right = (
                np.append(end, np.setdiff1d(decisions.history.members(int(label[end])), end))
                for end in ends
            )
        answered = decisions.correction_between(left, right)
        if conflict.overruled_by != Cause.CORRECTION and not answered:
            yield DoubtfulPair("conflict", left, right, 0, conflict.describe(corpus))


def _suspects(decisions: Decisions, limit: int) -> Iterator[DoubtfulPair]:
    used = kinds_used(decisions.result.persons)
    for kind in KINDS:
        cause, column = ids_of_kind(decisions.result.corpus, kind)
        mentions, of_vendor = np.flatnonzero(column.index >= 0), cause == Cause.VENDOR_ID
        if not len(mentions) or (of_vendor and kind not in used):
            continue
        ids = _KnownIds(decisions, mentions, column.index[mentions], obeyed=kind in used)
        # Two ids of a vendor keep nobody apart, so the ordinary questions cover that case.
        for doubts in [ids.parted()] if of_vendor else [ids.parted(), ids.tied()]:
            unanswered = (d for d in doubts if _is_open(decisions, d, obeyed=kind in used))
            yield from islice(unanswered, _SUSPECTS_PER_ROW * limit)


def _is_open(decisions: Decisions, suspect: DoubtfulPair, *, obeyed: bool) -> bool:
    """Tell whether a suspect is still open: no correction or merge has overruled its ids yet."""
    one, other = decisions.result.persons.label[[suspect.left[0], suspect.right[0]]]
    overruled = obeyed and (one == other) == (suspect.kind == "two ids")
    return not overruled and not decisions.correction_between(suspect.left, suspect.right)


def _anchors(doubt: DoubtfulPair) -> frozenset[int]:
    return frozenset((int(doubt.left[0]), int(doubt.right[0])))


class _KnownIds:
    """The mentions that carry one kind of id, with the ties that link them.

    A tie is a shared co-author's name if the result obeyed the ids, and otherwise a shared person.
    """

    def __init__(self, decisions: Decisions, mentions: Index, value: Index, obeyed: bool) -> None:
        corpus, self._obeyed = decisions.result.corpus, obeyed
        self._decisions, self._mentions, self._id = decisions, mentions, _dense(value)
        if obeyed:
            self._row, coauthor = coauthors_of(corpus, mentions)
            self._tie: Index = corpus.name[coauthor]
            self._tie_within_name = _dense(corpus.name[mentions[self._row]], self._tie)
        else:
            self._row = np.arange(len(mentions))
            self._tie = self._tie_within_name = _dense(decisions.result.persons.label[mentions])

    def parted(self) -> Iterator[DoubtfulPair]:
        """Yield ids that may be two persons: an id's main part, and each part not tied to it."""
        count = len(self._mentions)
        node = count + _dense(self._id[self._row], self._tie)
        nodes = int(node.max(initial=count)) + 1
        graph = sparse.coo_array((np.ones(len(node), bool), (self._row, node)), (nodes, nodes))
        part = _dense(connected_components(graph, directed=False)[1][:count])
        start, members = self._grouped(part)
        by_size = np.argsort(-np.diff(start), kind="stable")
        owner = self._id[members[start[by_size]]]
        main = by_size[np.unique(owner, return_index=True)[1]][owner]
        for pair in np.column_stack([main, by_size])[main != by_size]:
            yield self._suspect("one id", *self._profiles(start, members, pair))

    def tied(self) -> Iterator[DoubtfulPair]:
        """Yield two ids that may be one person, as they share ties but no record; closest first."""
        if not len(self._row):
            return
        ones = np.ones(len(self._row), np.float32)
        ties = sparse.csc_array((ones, (self._id[self._row], self._tie_within_name)))
        sharers = np.diff(ties.indptr)
        ties = ties[:, (sharers > 1) & (sharers <= _COMMON_TIE)].sqrt()
        common = sparse.triu(ties @ ties.T, k=1, format="coo")
        start, members = self._grouped(self._id)
        record = self._decisions.result.corpus.record
        for pair in np.column_stack([common.row, common.col])[
            np.argsort(-common.data, stable=True)
        ]:
            left, right = self._profiles(start, members, pair)
            if not np.intersect1d(record[left], record[right]).size:
                yield self._suspect("two ids", left, right)

    def _suspect(self, kind: QuestionKind, left: Index, right: Index) -> DoubtfulPair:
        return DoubtfulPair(kind, left, right, 0, held=self._obeyed)

    def _grouped(self, label: Index) -> tuple[Index, Index]:
        return group_by(label, int(label.max()) + 1)

    def _profiles(self, start: Index, members: Index, pair: Index) -> tuple[Index, Index]:
        left, right = (self._mentions[members[start[row] : start[row + 1]]] for row in pair)
        history = self._decisions.history
        return history.anchored(left), history.anchored(right)


def _dense(first: Index, second: Index | int = 0) -> Index:
    """Number the distinct pairs of the two arguments from 0."""
    return np.unique(pack(first, second), return_inverse=True)[1]
