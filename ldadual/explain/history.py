"""Recover the two sides of every merge, as they were when it was made."""

import numpy as np

from ldadual.columns.arrays import Index, Int32, counts_of
from ldadual.errors import UserError
from ldadual.kernels.replay import replay
from ldadual.resolve.resolution import Persons


class History:
    """The log of merges, replayed for all persons or, much more quickly, for only some.

    The mentions are ordered so that every profile that ever existed is one slice, with its larger
    side first. A slice therefore starts with its profile's anchor: the mention that was on the
    larger side of every merge, and that the rest of the profile is most firmly tied to.
    """

    def __init__(self, persons: Persons, only: Index | None = None) -> None:
        wanted = np.full(persons.groups, only is None)
        if only is not None:
            wanted[only] = True
        chosen = wanted[persons.label]
        self._mentions = np.flatnonzero(chosen).astype(np.int32)
        self._merges = np.flatnonzero(chosen[persons.merges.left])
        left, right = persons.merges.left[self._merges], persons.merges.right[self._merges]
        label, mentions = persons.label[self._mentions], len(self._mentions)

        everyone, local = np.arange(mentions, dtype=np.int32), np.zeros(len(chosen), np.int32)
        local[self._mentions] = everyone
        self._place = np.zeros(mentions, np.int32)
        self._first, self.larger, self.smaller, scratch = np.zeros((4, len(left)), np.int32)
        roots, sizes = everyone.copy(), np.ones(mentions, np.int32)
        columns = self._place, self._first, self.larger, self.smaller, scratch
        if not (
            np.array_equal(persons.label[left], persons.label[right])
            and len(left) == mentions - np.count_nonzero(wanted)
            and replay(local[left], local[right], roots, sizes, *columns)
        ):
            raise UserError("damaged persons file (its merges do not give its persons); run again")
        self._order = np.empty(mentions, np.int32)
        self._order[self._place] = self._mentions
        self.person_size = counts_of(label)
        self._person_first = np.full(len(self.person_size), mentions, np.int32)
        np.minimum.at(self._person_first, label, self._place)

    def members(self, person: int | np.integer) -> Int32:
        """Return a person's mentions, starting with its anchor."""
        return self._order[self._person_first[person] :][: self.person_size[person]]

    def anchored(self, mentions: Index) -> Index:
        """Sort `mentions` so that the one nearest to its person's anchor comes first."""
        return mentions[np.argsort(self._place_of(mentions))]

    def sides(self, merge: int | np.integer) -> tuple[Int32, Int32]:
        """Return the larger and the smaller side of a merge, each starting with its anchor."""
        row = np.searchsorted(self._merges, merge)
        both = self._order[self._first[row] :][: self.larger[row] + self.smaller[row]]
        return both[: self.larger[row]], both[self.larger[row] :]

    def merges_of(self, mention: int) -> Index:
        """List, in order, the merges that had `mention` on one of their sides."""
        offset = self._place_of(mention) - self._first
        return self._merges[(offset >= 0) & (offset < self.larger + self.smaller)]

    def deciding(self, one: int, other: int) -> int:
        """Find the merge that brought two mentions of one person together."""
        return int(np.intersect1d(self.merges_of(one), self.merges_of(other))[0])

    def _place_of(self, mentions: int | Index) -> Index:
        return self._place[np.searchsorted(self._mentions, np.asarray(mentions, np.int32))]
