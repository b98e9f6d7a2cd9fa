"""Array types, and the operations on ragged arrays that every stage needs.

A ragged array is a flat array of items and an array of offsets, usually called `start`: row `r`
holds the items from `start[r]` up to `start[r + 1]`.
"""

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

_DENSE = 512  # values are ranked without sorting if there is one for this many possible ones
_SIGN = np.iinfo(np.int64).min  # the sign bit of a 64-bit integer


def offsets(lengths: Index | Bool) -> Int64:
    """Turn the lengths of rows into offsets: where each row starts, and where the last ends."""
    start = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=start[1:])
    return start


def owners(start: Index) -> Int32:
    """Return the row that each item of a ragged array belongs to."""
    if np.any(start[1:] < start[:-1]):
        raise ValueError("falling offsets")
    owner = np.zeros(start[-1] - start[0] + 1, np.int32)
    grouping.spread(np.ascontiguousarray(start, np.int64), owner)
    return owner[:-1]


def take_rows(start: Index, rows: Index) -> tuple[Int64, Int64]:
    """Select `rows` of a ragged array. Return their new offsets and the indices of their items."""
    first = start[rows]
    lengths = start[rows + 1] - first
    taken = offsets(lengths)
    items = np.repeat(first - taken[:-1], lengths)
    items += np.arange(taken[-1])
    return taken, items


def gather(
    items: NDArray[Any], start: Int64, rows: Index, most: int | None = None
) -> tuple[NDArray[Any], Int64]:
    """Select `rows` of a ragged array. Return their items and their new offsets.

    With `most`, each row is cut to that many items, and row -1 is allowed and is empty.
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


def look_up(values: NDArray[Any], index: Index, missing: int = -1) -> NDArray[Any]:
    """`values[index]`, with `missing` where the index is -1.

    On long columns it is twice as fast as NumPy, which first widens an index of 32 bits.
    """
    bits, rows = f"u{values.itemsize}", np.ascontiguousarray(index, np.int32).ravel()
    found, blank = np.empty(len(rows), values.dtype), np.array(missing).astype(values.dtype)
    if not grouping.look_up(values.view(bits), rows, int(blank.view(bits)), found.view(bits)):
        raise IndexError("no such row")
    return found.reshape(np.shape(index))


def scattered(values: Index, index: Index, size: int) -> Int32:
    """Make a column of `size` with each value at its `index`, and -1 elsewhere.

    Of several values with one index, the last stays. The index -1 is nowhere.
    """
    found = np.full(size, -1, np.int32)
    items, rows = (np.ascontiguousarray(column, np.int32) for column in (values, index))
    if len(items) != len(rows) or not grouping.put(items, rows, found):
        raise IndexError("no such row")
    return found


def slices(rows: int, each: int) -> list[slice]:
    """Cut so many rows into slices of at most `each`. There is always at least one."""
    return [slice(first, min(first + each, rows)) for first in range(0, max(rows, 1), each)]


def chunks(cost: Index, each: int = 1 << 20) -> list[Int64]:
    """Runs of indices whose costs add up to about `each`. There is always at least one."""
    cuts = np.flatnonzero(np.diff(offsets(cost)[:-1] // each)) + 1
    return list(np.split(np.arange(len(cost)), cuts))


def counts_of(label: Index, groups: int = 0) -> Int64:
    """Count the items of each group, as `np.bincount` does, but without a copy or the GIL."""
    highest = int(label.view(f"u{label.itemsize}").max()) if len(label) else -1
    if highest > np.iinfo(label.dtype).max:  # which is how a negative number reads as unsigned
        raise ValueError("negative label")
    counts = np.zeros(max(groups, highest + 1), np.int64)
    grouping.count(np.ascontiguousarray(label, np.int32), counts)
    return counts


def occurring(label: Index, groups: int) -> Bool:
    """Tell which of the `groups` have an item. The label -1 is no group."""
    found = np.zeros(groups, bool)
    if not grouping.mark(np.ascontiguousarray(label, np.int32), found.view(np.uint8)):
        raise IndexError("no such group")
    return found


def group_by(label: Index, groups: int) -> tuple[Int64, Int32]:
    """Group items by their group number. Return the groups' offsets and members, in item order."""
    start, members = offsets(counts_of(label, groups)), np.empty(len(label), np.int32)
    grouping.place(np.ascontiguousarray(label, np.int32), start[:-1].astype(np.int32), members)
    return start, members


def values_by_group(label: Index, value: Int32) -> tuple[Int64, Int32, Int32]:
    """Return the distinct values of each group as offsets, sorted values and their counts."""
    start, members = group_by(label, 0)
    values = look_up(value, members)
    kept = grouping.tally(start, values, members)
    return start, values[:kept].copy(), members[:kept].copy()


def renumber(label: NDArray[Any]) -> Int32:
    """Number the distinct values from 0, in the order of their first appearance."""
    _, first, inverse = np.unique(label, return_index=True, return_inverse=True)
    rank = np.empty(len(first), np.int32)
    rank[np.argsort(first)] = np.arange(len(first), dtype=np.int32)
    return rank[inverse]


def matches(
    probes: Int64, entries: Int64, *, batch: int = 1 << 20
) -> Iterator[tuple[Int32, Int32]]:
    """Join two arrays by hashing. Yield the index pairs of equal values, in batches of probes."""
    table = grouping.chain_keys(entries)
    for first in range(0, len(probes), batch):
        probe, entry = grouping.find_keys(probes[first : first + batch], entries, table)
        yield probe + first, entry


def among(values: Index, others: Index) -> Bool:
    """Tell which `values` occur in `others`, as `np.isin` does. Both must have the same type."""
    keys, found = _as_keys(distinct(others)), np.empty(len(values), bool)
    grouping.has_keys(_as_keys(values), keys, grouping.chain_keys(keys), found.view(np.uint8))
    return found


def locate(wanted: Index, table: Index) -> Int32:
    """Find the index of each of `wanted` in `table`, or -1. Few of the table's values may repeat.

    It is quickest if the two are mostly in one order, as are an earlier result and a later one.
    """
    found, keys = np.full(len(wanted), -1, np.int32), [_as_keys(wanted), _as_keys(table)]
    grouping.follow(keys[0], keys[1], found)
    rest = np.flatnonzero(found < 0).astype(np.int32)
    keys[0] = keys[0][rest]
    step = 1 if len(rest) >= len(table) else -1  # the shorter side is hashed
    for pair in matches(*keys[::step]) if len(rest) else ():
        asked, place = pair[::step]
        found[rest[asked]] = place
    return found


def _as_keys(values: Index) -> Int64:
    whole = np.ascontiguousarray(values)
    return whole.view(np.int64) if whole.dtype == np.uint64 else whole.astype(np.int64, copy=False)


def found_in(probes: Int64, keys: Int64) -> tuple[Int64, Int64]:
    """Join `probes` with sorted `keys` by binary search. Return the index pairs of equal values."""
    low = np.searchsorted(keys, probes)
    hits = np.flatnonzero(keys.take(low, mode="clip") == probes) if len(keys) else low[:0]
    start = offsets(np.searchsorted(keys, probes[hits], side="right") - low[hits])
    hit = owners(start)
    return hits[hit], np.arange(start[-1]) - start[hit] + low[hits][hit]


def ascending(values: Index) -> tuple[NDArray[Any], Int32]:
    """Sort stably, and return the values and their old indices. It beats `np.argsort` in speed."""
    order = np.arange(len(values), dtype=np.int32)
    return _sorted(values, order), order


def distinct(values: Index) -> NDArray[Any]:
    """Return the distinct values, sorted. `np.unique` hashes them, which is many times slower."""
    ordered = _sorted(values.ravel(), np.zeros(0, np.int32))
    return ordered[_run_starts(ordered)]


def tallied(values: Index) -> tuple[NDArray[Any], Int64]:
    """Return the distinct values, sorted, and how often each occurs."""
    ordered = _sorted(values, np.zeros(0, np.int32))
    first = np.flatnonzero(_run_starts(ordered))
    return ordered[first], np.diff(first, append=len(ordered))


def ranked(values: Index) -> tuple[NDArray[Any], Int32, Int32]:
    """Return the sorted distinct values, the first index of each, and the rank of every value."""
    if values.dtype == np.int32 and len(values):
        limit = int(values.view(np.uint32).max()) + 1  # a negative value makes this huge
        if limit <= min(_DENSE * len(values), 1 << 31):
            return grouping.rank(np.ascontiguousarray(values), limit)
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
