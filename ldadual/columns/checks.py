"""Checks on stored columns, made before a kernel trusts them."""

import numpy as np

from ldadual.columns.arrays import Index


class Damaged(ValueError):
    """A stored structure breaks one of its invariants."""


def expect(condition: object, what: str) -> None:
    """Raise `Damaged`, naming `what`, unless `condition` holds."""
    if not condition:
        raise Damaged(f"bad {what}")


def expect_indices(values: Index, length: int, limit: int, what: str, lowest: int = 0) -> None:
    """Require `length` values, each at least `lowest` and less than `limit`."""
    expect(len(values) == length, what)
    if values.size and lowest == 0:  # read as unsigned, a negative number is huge: one pass will do
        unsigned = values.view(f"u{values.itemsize}")
        expect(int(unsigned.max()) < min(limit, np.iinfo(values.dtype).max + 1), what)
    elif values.size:
        expect(values.min() >= lowest and values.max() < limit, what)


def expect_offsets(start: Index, rows: int, items: int, what: str) -> None:
    """Require that the offsets `start` divide `items` items into `rows` rows."""
    expect(rows >= 0 and len(start) == rows + 1 and start[0] == 0 and start[-1] == items, what)
    expect(np.all(start[1:] >= start[:-1]), what)
