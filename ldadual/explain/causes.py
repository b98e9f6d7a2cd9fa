"""How a result came about: its merges, the rules that kept profiles apart, and the evidence."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Literal

import numpy as np

from ldadual.columns.arrays import Index, Int64
from ldadual.columns.packed import pack_unordered
from ldadual.corrections.constraints import id_options, settle
from ldadual.corrections.groups import cause_of_scope
from ldadual.corrections.known_ids import Conflict
from ldadual.corrections.rows import Correction
from ldadual.explain.history import History
from ldadual.names.parsing import Name
from ldadual.names.relations import conflict, conflicting
from ldadual.query.portraits import records_of
from ldadual.resolve.resolution import Cause, Constraints, Links, Marks
from ldadual.store.result import StoredResult

QuestionKind = Literal["merge", "split", "one id", "two ids", "conflict"]


@dataclass
class DoubtfulPair:
    """Two profiles, and the chance that it was wrong to join them, or to leave them apart.

    Each profile lists its anchor first: the mention that stands for it in a correction.
    """

    kind: QuestionKind
    left: Index
    right: Index
    doubt: float
    finding: str = ""  # a sentence for the curator, if the usual one for the kind is not enough
    held: bool = False  # a known id holds each mention, so moving the anchor moves no other

    def __post_init__(self) -> None:
        """Put the smaller side first, since a correction moves its first mention."""
        self.left, self.right = sorted((self.left, self.right), key=len)

    @property
    def at_stake(self) -> int:
        return len(self.left)


@dataclass
class Obstacle:
    """A rule that keeps two profiles apart, and the mention of each that it applies to."""

    cause: Cause
    left: int
    right: int


@dataclass(eq=False)
class Decisions:
    """The merges and constraints behind a result, each worked out when it is first needed."""

    result: StoredResult
    only: Index | None = None  # the persons that will be asked about; by default, all

    @cached_property
    def history(self) -> History:
        return History(self.result.persons, self.only)

    @cached_property
    def corrections(self) -> list[Correction]:
        """The stored rows that apply and that join or part mentions, the latest first."""
        rows = self.result.corrections.rows if self.result.corrections else []
        return [r for r in rows[::-1] if r.applied and r.about_persons and r.kind != "name"]

    @property
    def conflicts(self) -> list[Conflict]:
        """The cases in which a known id was overruled by a rule of higher rank."""
        return self._settled[1]

    def correction_between(self, left: Index, right: Index) -> Correction | None:
        """Find a correction that names a mention of each profile."""
        sides = set(left.tolist()), set(right.tolist())
        for row, (one, other) in product(self.corrections, (sides, sides[::-1])):
            if row.left in one and other.intersection(row.right):
                return row
        return None

    def obstacle(self, left: Index, right: Index) -> Obstacle | None:
        """Find the rule of highest rank that keeps two persons apart, if there is one."""
        ours, theirs = (records_of(self.result.corpus, side) for side in (left, right))
        _, one, other = np.intersect1d(ours, theirs, return_indices=True)
        if len(one):
            return Obstacle(Cause.SAME_RECORD, int(left[one[0]]), int(right[other[0]]))
        marked = self._differing_marks(left, right)
        for cause in (Cause.CORRECTION, Cause.CURATED_ID):
            if cause in marked:
                return marked[cause]
        conflict = self._name_conflict(left, right)
        if conflict and Cause.OTHER_SURNAME not in self.near_misses(left, right).cause:
            return conflict
        return marked.get(Cause.ORCID)

    def near_misses(self, left: Index, right: Index) -> Links:
        """Return the comparisons that left two persons apart."""
        pair = pack_unordered(*self.result.persons.label[[left[0], right[0]]])
        return self.result.persons.near_misses.take(np.flatnonzero(self.missed_pairs == pair))

    @cached_property
    def missed_pairs(self) -> Int64:
        """The two persons of each near miss, packed."""
        misses, label = self.result.persons.near_misses, self.result.persons.label
        return pack_unordered(label[misses.left], label[misses.right])

    @cached_property
    def _settled(self) -> tuple[Constraints, list[Conflict]]:
        return settle(
            self.result.corpus, self.result.corrections, **id_options(self.result.persons)
        )

    @cached_property
    def _marks(self) -> Marks:
        """The marks of the constraints, sorted by mention."""
        marks = self._settled[0].marks
        order = np.argsort(marks.mention, kind="stable")
        return Marks(marks.mention[order], marks.scope[order], marks.value[order])

    def _marks_on(self, mentions: Index) -> dict[int, tuple[int, int]]:
        """Map each scope to the profile's value in it, and to a mention that carries that value."""
        marks = self._marks
        first, last = np.searchsorted(marks.mention, [mentions, mentions + 1])
        return {
            int(marks.scope[row]): (int(marks.value[row]), int(marks.mention[row]))
            for marked in np.flatnonzero(last > first)[::-1]
            for row in range(first[marked], last[marked])
        }

    def _differing_marks(self, left: Index, right: Index) -> dict[Cause, Obstacle]:
        one, other = self._marks_on(left), self._marks_on(right)
        found = (
            Obstacle(cause_of_scope(scope), one[scope][1], other[scope][1])
            for scope in sorted(one.keys() & other.keys())
            if one[scope][0] != other[scope][0]
        )
        return {obstacle.cause: obstacle for obstacle in found}

    def _name_conflict(self, left: Index, right: Index) -> Obstacle | None:
        one, other = self._names(left), self._names(right)
        if one.keys() <= other.keys() or other.keys() <= one.keys():
            return None
        # two names that conflict are allowed if a fuller one covers both
        if not conflicting(one | other):
            return None
        pairs = ((one[a], other[b]) for a, b in product(one, other) if conflict(a, b))
        return next((Obstacle(Cause.NAME_CONFLICT, *pair) for pair in pairs), None)

    def _names(self, mentions: Index) -> dict[Name, int]:
        """Map each name of a profile to a mention that bears it."""
        corpus = self.result.corpus
        spellings, first = np.unique(corpus.spelling[mentions], return_index=True)
        return {
            Name.from_form(corpus.forms[spelling]): int(mentions[place])
            for spelling, place in zip(spellings, first, strict=True)
        }
