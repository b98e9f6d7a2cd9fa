"""Work on long columns a piece at a time, so that the arrays in between stay small."""

from collections.abc import Iterator

import numpy as np

from ldadual.columns.arrays import Index, slices

ROWS = 1 << 16


def pieces(rows: int) -> list[slice]:
    return slices(rows, ROWS)


def ragged_pieces(start: Index) -> Iterator[tuple[slice, slice, Index]]:
    """Cut a ragged array. Yield each piece's rows, its items, and its own offsets."""
    for rows in pieces(len(start) - 1):
        own = start[rows.start : rows.stop + 1]
        yield rows, slice(own[0], own[-1]), own - own[0]


def group_pieces(group: Index) -> Iterator[slice]:
    """Cut an ascending column of group numbers into slices, so that no group is cut in two."""
    cuts = np.unique(np.searchsorted(group, group[ROWS::ROWS])).tolist()
    return map(slice, [0, *cuts], [*cuts, len(group)])
