"""64-bit hashes of whole columns. ids.npz stores them, so changing one changes its format."""

import numpy as np

from ldadual.arrays import Index, UInt64
from ldadual.kernels import text
from ldadual.strings import Strings


def mix(values: Index) -> UInt64:
    """SplitMix64's finaliser: a one-to-one scramble that keeps 0."""
    mixed = values.astype(np.uint64)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed ^= mixed >> np.uint64(shift)
        mixed *= np.uint64(factor)
    mixed ^= mixed >> np.uint64(31)
    return mixed


def combine(first: Index, *others: Index) -> UInt64:
    """One hash of several columns, in that order."""
    mixed = mix(first)
    for column in others:
        mixed += column.astype(np.uint64, copy=False)
        mixed = mix(mixed)
    return mixed


def hash_strings(strings: Strings) -> UInt64:
    """The hash of each string; 0 for an empty one."""
    hashes = np.empty(len(strings), np.uint64)
    text.hash_strings(strings.data, strings.start, hashes)
    hashes[strings.start[1:] == strings.start[:-1]] = 0
    return mix(hashes)


def reduce_rows(operation: np.ufunc, values: UInt64, start: Index) -> UInt64:
    """`operation` over each offset-delimited row of `values`; 0 for an empty row."""
    filled = start[1:] > start[:-1]
    reduced = np.zeros(len(filled), np.uint64)
    reduced[filled] = operation.reduceat(values, start[:-1][filled])
    return reduced
