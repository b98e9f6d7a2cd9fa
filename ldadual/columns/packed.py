"""Two integers packed into one, so that pairs can be sorted, counted and searched as numbers."""

import numpy as np
from numpy.typing import ArrayLike

from ldadual.columns.arrays import Int32, Int64, distinct

_SECOND_BITS = 32


def pack(first: ArrayLike, second: ArrayLike) -> Int64:
    """Pack pairs into numbers that sort as the pairs do. Both parts must lie in [0, 2 ** 31)."""
    return np.asarray(first, np.int64) << _SECOND_BITS | np.asarray(second)


def pack_unordered(one: ArrayLike, other: ArrayLike) -> Int64:
    """Pack pairs so that (a, b) and (b, a) give the same number."""
    return pack(np.minimum(one, other), np.maximum(one, other))


def unpack(packed: Int64) -> tuple[Int32, Int32]:
    return (packed >> _SECOND_BITS).astype(np.int32), packed.astype(np.int32)


def distinct_pairs(first: ArrayLike, second: ArrayLike) -> tuple[Int32, Int32]:
    """Sort the pairs and drop the repeated ones."""
    return unpack(distinct(pack(first, second)))
