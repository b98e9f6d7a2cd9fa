"""Array types, and the few operations on offset-delimited rows that every stage needs."""

from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from ldadual.kernels import grouping, texts

Bool = NDArray[np.bool_]
UInt8 = NDArray[np.uint8]
Int16 = NDArray[np.int16]
Int32 = NDArray[np.int32]
Int64 = NDArray[np.int64]
UInt64 = NDArray[np.uint64]
Float32 = NDArray[np.float32]
Float64 = NDArray[np.float64]
Index = NDArray[np.integer[Any]]
# A stored array has one dimension unless it is annotated with another number.
Matrix = Annotated[Float32, 2]

_SIGN = np.iinfo(np.int64).min  # the bit


def offsets(lengths: Index | Bool) -> Int64:
    """Where each row starts, and the last one ends, given the rows' lengths."""
    start = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=start[1:])
    return start


def owners(start: Index) -> Int32:
    """The row of each item."""
    if np.any(start[1:] < start[:-1]):
        raise ValueError("falling offsets")
    owner = np.zeros(start[-1] - start[0] + 1, np.int32)
    grouping.spread(np.ascontiguousarray(start, np.int64), owner)
    return owner[:-1]


def take_rows(start: Index, rows: Index) -> tuple[Int64, Int64]:
    """The offsets of `rows` laid end to end, and the indices of their items."""
    first = start[rows]
    lengths = start[rows + 1] - first
    taken = offsets(lengths)
    items = np.repeat(first - taken[:-1], lengths)
    items += np.arange(taken[-1])
    return taken, items


def gather(
    items: NDArray[Any], start: Int64, rows: Index, most: int | None = None
) -> tuple[NDArray[Any], Int64]:
    """The items of `rows` laid end to end, and their offsets.

    With `most`, a row gives no more than that many, and row -1 gives none.
    """
    first, taken_start = np.empty(len(rows), np.int64), np.empty(len(rows) + 1, np.int64)
    limits = len(items), len(items) if most is None else most
    if (most is None and rows.min(initial=0) < 0) or not texts.measure(
        start, np.ascontiguousarray(rows, np.int32), *limits, first, taken_start
    ):
        raise IndexError("no such row")
    taken = np.empty(taken_start[-1], items.dtype)
    texts.gather(items.view(np.uint8), first, taken_start, items.itemsize, taken.view(np.uint8))
    return taken, taken_start


def counts_of(label: Index, groups: int = 0) -> Int64:
    """As `np.bincount`, which would copy the labels and hold Python's global lock."""
    if label.min(initial=0) < 0:
        raise ValueError("negative label")
    counts = np.zeros(max(groups, int(label.max()) + 1 if len(label) else 0), np.int64)
    grouping.count(np.ascontiguousarray(label, np.int32), counts)
    return counts


def group_by(label: Index, groups: int) -> tuple[Int64, Int32]:
    """Offsets and members of each group. Members keep their order."""
    start, members = offsets(counts_of(label, groups)), np.empty(len(label), np.int32)
    grouping.place(np.ascontiguousarray(label, np.int32), start[:-1].astype(np.int32), members)
    return start, members


def values_by_group(label: Index, value: Int32) -> tuple[Int64, Int32, Int32]:
    """Offsets of each group's distinct values; those, ascending; and how often it has each."""
    start, members = group_by(label, 0)
    values = value[members]
    kept = grouping.tally(start, values, members)
    return start, values[:kept].copy(), members[:kept].copy()


def renumber(label: NDArray[Any]) -> Int32:
    """Dense labels from 0, numbered in order of first appearance."""
    _, first, inverse = np.unique(label, return_index=True, return_inverse=True)
    rank = np.empty(len(first), np.int32)
    rank[np.argsort(first)] = np.arange(len(first), dtype=np.int32)
    return rank[inverse]


def matches(probes: Int64, entries: Int64) -> Iterator[tuple[Int32, Int32]]:
    """The indices of every probe and entry that are equal, a million probes at a time."""
    table = grouping.chain_keys(entries)
    for first in range(0, len(probes), 1 << 20):
        probe, entry = grouping.find_keys(probes[first : first + (1 << 20)], entries, table)
        yield probe + first, entry


def among(values: Index, others: Index) -> Bool:
    """Which values are one of the `others`. Both have the same type."""
    found = np.zeros(len(values), bool)
    for probe, _ in matches(values.astype(np.int64), distinct(others).astype(np.int64)):
        found[probe] = True
    return found


def locate(wanted: Index, table: Index) -> Int32:
    """The index in `table`, whose values are distinct, of each of `wanted`, or -1."""
    found = np.full(len(wanted), -1, np.int32)
    keys = [np.ascontiguousarray(side).astype(np.int64, copy=False) for side in (wanted, table)]
    step = 1 if len(wanted) >= len(table) else -1  # the shorter side is hashed
    for pair in matches(*keys[::step]):
        asked, place = pair[::step]
        found[asked] = place
    return found


def found_in(probes: Int64, keys: Int64) -> tuple[Int64, Int64]:
    """The indices of every probe and key that are equal. The keys ascend."""
    low = np.searchsorted(keys, probes)
    hits = np.flatnonzero(keys.take(low, mode="clip") == probes) if len(keys) else low[:0]
    start = offsets(np.searchsorted(keys, probes[hits], side="right") - low[hits])
    hit = owners(start)
    return hits[hit], np.arange(start[-1]) - start[hit] + low[hits][hit]


def ascending(values: Index) -> tuple[NDArray[Any], Int32]:
    """The values, sorted stably, and where each was. Several times as quick as `np.argsort`."""
    order = np.arange(len(values), dtype=np.int32)
    return _sorted(values, order), order


def distinct(values: Index) -> NDArray[Any]:
    """The distinct values, ascending. Plain `np.unique` hashes, which is many times slower."""
    ordered = _sorted(values.ravel(), np.zeros(0, np.int32))
    return ordered[_run_starts(ordered)]


def tallied(values: Index) -> tuple[NDArray[Any], Int64]:
    """The distinct values, ascending, and how often each stands."""
    ordered = _sorted(values, np.zeros(0, np.int32))
    first = np.flatnonzero(_run_starts(ordered))
    return ordered[first], np.diff(first, append=len(ordered))


def ranked(values: Index) -> tuple[NDArray[Any], Int32, Int32]:
    """The distinct values, ascending; where each first stands; and each value's rank among them."""
    ordered, order = ascending(values)
    first, rank = _run_starts(ordered), np.empty_like(order)
    rank[order] = np.cumsum(first, dtype=np.int32) - 1
    return ordered[first], order[first], rank


def _sorted(values: Index, items: Int32) -> NDArray[Any]:
    keys = values.astype(np.int64, casting="same_kind")
    if unsigned := values.dtype == np.uint64:
        keys ^= _SIGN
    grouping.sort(keys, items)
    if unsigned:
        keys ^= _SIGN
    return keys.astype(values.dtype, copy=False)


def _run_starts(ordered: Index) -> Bool:
    first = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=first[1:])
    return first
