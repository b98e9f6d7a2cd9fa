"""The mentions that have left the bibliography, kept so that they get their ids back on return."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from ldadual.columns.arrays import Bool, Index, Int32, Int64, UInt8, distinct, take_rows
from ldadual.columns.checks import expect, expect_indices
from ldadual.ids.correspondence import Matching, match
from ldadual.ids.trail import Trail


class Membership(IntEnum):
    """How a mention belonged to an id when it left. Files store these numbers."""

    RESOLVED = 0  # the resolver had put it there
    MOVED = 1  # a `move` or `merge` row had
    FORMER = 2  # it had belonged to that id before the id was retired


@dataclass(eq=False)
class Absent:
    """The absent mentions, with a row for each id that a mention belonged to."""

    trail: Trail  # of their records
    mention: Int32  # into the trail
    number: Int64
    tie: UInt8

    @classmethod
    def of(cls, trail: Trail, mention: Index, number: Index, tie: Index) -> "Absent | None":
        """Build it from these rows, keeping only the records of `trail` that they refer to."""
        if not len(mention):
            return None
        records = distinct(np.searchsorted(trail.mention_start, mention, side="right") - 1)
        place = np.searchsorted(take_rows(trail.mention_start, records)[1], mention)
        columns = place.astype(np.int32), number.astype(np.int64), tie.astype(np.uint8)
        return cls(trail.take(records), *columns)

    def where(self, rows: Bool) -> "Absent | None":
        return Absent.of(self.trail, self.mention[rows], self.number[rows], self.tie[rows])

    def followed_by(self, other: "Absent") -> "Absent":
        return Absent(
            self.trail.followed_by(other.trail),
            np.append(self.mention, other.mention + np.int32(self.trail.mentions)),
            np.append(self.number, other.number),
            np.append(self.tie, other.tie),
        )

    def returned(self, matching: Matching) -> Int32:
        """Find each row's mention among the new mentions of the present corpus, or give -1."""
        start, new = matching.trail.mention_start, matching.mention < 0
        records = distinct(np.searchsorted(start, np.flatnonzero(new), side="right") - 1)
        present = take_rows(start, records)[1]
        was = match(self.trail, matching.trail.take(records)).mention
        back = (was >= 0) & new[present]
        now = np.full(self.trail.mentions, -1, np.int32)
        now[was[back]] = present[back]
        return now[self.mention]

    def check(self) -> None:
        self.trail.check()
        rows = len(self.number)
        expect_indices(self.mention, rows, self.trail.mentions, "absent mentions")
        expect_indices(self.tie, rows, len(Membership), "absent mentions")
        held = self.mention[self.tie != Membership.FORMER]
        expect(len(distinct(held)) == len(held) and np.isin(self.mention, held).all(), "absent ids")
