"""Which records of a corpus are one work. Only those that have a duplicate take up room."""

from dataclasses import dataclass

import numpy as np

from ldadual.columns.arrays import Int32
from ldadual.columns.checks import expect_indices
from ldadual.columns.dictionary import Labels


@dataclass(eq=False)
class Works:
    """Duplicates that share no id, and so stay records of their own."""

    duplicate: Int32  # records, ascending
    record: Int32  # by duplicate: the one that stands for its work
    reason: Labels  # by duplicate

    mention: Int32  # mentions that are aligned with one on another record of their work
    # by such mention: the one that it is aligned with, never itself in `mention`
    counterpart: Int32

    doubtful_left: Int32  # pairs of records that look alike, and were left apart
    doubtful_right: Int32
    doubtful_reason: Labels

    @classmethod
    def none(cls) -> "Works":
        rows, texts = np.zeros(0, np.int32), Labels.blank(0)
        return cls(rows, rows, texts, rows, rows, rows, rows, texts)

    def check(self, records: int, mentions: int) -> None:
        for left, right, limit in (
            (self.duplicate, self.record, records),
            (self.mention, self.counterpart, mentions),
            (self.doubtful_left, self.doubtful_right, records),
        ):
            expect_indices(left, len(left), limit, "works")
            expect_indices(right, len(left), limit, "works")
        self.reason.check("works", len(self.duplicate))
        self.doubtful_reason.check("works", len(self.doubtful_left))
