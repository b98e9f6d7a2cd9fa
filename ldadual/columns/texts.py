"""Whole-column operations on strings: grow, join, gather, hash, sort and number them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ldadual.columns.arrays import (
    Bool,
    Index,
    Int32,
    Int64,
    UInt8,
    UInt64,
    ascending,
    distinct,
    offsets,
)
from ldadual.columns.checks import expect, expect_indices
from ldadual.columns.strings import Strings
from ldadual.kernels import texts

_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_FEW = 16  # searching a table beats hashing it, for one string to this many of its own
_PIECE = 1 << 18  # bytes that are searched at a time, few enough to stay in the processor's cache
# A column of such a length is first sorted by its leading bytes, as numbers, which leaves few
# strings to compare. Longer columns are mostly in order already.
_PRESORTED = range(100, 1_000_000)


def tidy(text: str) -> str:
    """Normalise a text to NFC, on one line, with single spaces and no control characters."""
    if not text.isprintable():
        text = _UNPRINTABLE.sub(" ", text)
    elif text.isascii() and "  " not in text:
        return text.strip()
    return unicodedata.normalize("NFC", " ".join(text.split()))


class GrowingStrings:
    """A column to which batches of strings are appended."""

    def __init__(self) -> None:
        self._data = bytearray()
        self._lengths = bytearray()

    def extend(self, batch: list[str]) -> None:
        joined = "".join(batch)
        if joined.isascii():
            self._data += joined.encode()
            lengths = map(len, batch)
        else:
            encoded = [text.encode(errors="replace") for text in batch]
            self._data += b"".join(encoded)
            lengths = map(len, encoded)
        self._lengths += np.fromiter(lengths, np.int32, len(batch)).tobytes()

    def finish(self) -> Strings:
        """Hand the strings over, leaving this column empty."""
        data, lengths = self._data, self._lengths
        self._data, self._lengths = bytearray(), bytearray()
        return Strings(np.frombuffer(data, np.uint8), offsets(np.frombuffer(lengths, np.int32)))


def column_of(stream: Iterable[str]) -> Strings:
    """Build a column as `Strings.of` does, but hold only one batch of Python strings at a time."""
    column, waiting = GrowingStrings(), iter(stream)
    while batch := list(islice(waiting, 1 << 15)):
        column.extend(batch)
    return column.finish()


def lines_of(text: str) -> Strings:
    """Build a column from a text in which every string ends in a line break."""
    data = np.frombuffer(text.encode(), np.uint8)
    ends = np.flatnonzero(data == ord("\n"))
    return Strings(np.delete(data, ends), np.append(0, ends - np.arange(len(ends))))


def runs_in(strings: Strings, table: UInt8) -> tuple[Strings, Int64]:
    """Translate each byte by `table`, and split the strings where it gives 0.

    Return the runs between those places, and the offsets of each string's runs.
    """
    expect(len(table) == 256, "a table of bytes")
    letters = np.empty(len(strings.data) + 1, np.uint8)
    run_start = np.empty((len(strings.data) + len(strings)) // 2 + 1, np.int64)
    first_run = np.empty(len(strings) + 1, np.int64)
    texts.split_runs(strings.data, strings.start, table, letters, run_start, first_run)
    run_start = run_start[: first_run[-1] + 1]
    return Strings(letters[: run_start[-1]], run_start), first_run


def join_offsets(*starts: Int64) -> Int64:
    """Compute the offsets of several ragged arrays after they are concatenated."""
    joined, row = np.zeros(sum(map(len, starts)) - len(starts) + 1, np.int64), 0
    for start in starts:
        np.add(start[1:], joined[row], out=joined[row + 1 : row + len(start)])
        row += len(start) - 1
    return joined


def join(*columns: Strings) -> Strings:
    data = np.concatenate([column.data for column in columns])
    return Strings(data, join_offsets(*(column.start for column in columns)))


def take_joined(columns: Sequence[Strings], rows: Index) -> Strings:
    """Do as `join(*columns).take(rows)` does, but without holding the text twice."""
    lengths = np.concatenate([np.diff(column.start) for column in columns])
    expect_indices(rows, len(rows), len(lengths), "rows")
    start = offsets(lengths[rows])
    data, cursor, own = np.empty(start[-1], np.uint8), start[:-1].copy(), rows.astype(np.int32)
    for column in columns:
        here = np.where(own < len(column), own, np.int32(-1))
        texts.append_rows(column.data, column.start, here, 0, cursor, data)
        own -= len(column)
    return Strings(data, start)


def glued(*columns: Strings) -> Strings:
    """Concatenate the strings of each row. A column of a single string is used for every row."""
    rows = min((len(column) for column in columns if len(column) != 1), default=1)
    lengths = [np.diff(column.start) for column in columns]
    start = offsets(np.broadcast_to(sum(lengths), rows))
    data, cursor = np.empty(start[-1], np.uint8), start[:-1].copy()
    each = np.arange(rows, dtype=np.int32)
    for column in columns:
        texts.append_rows(column.data, column.start, each * (len(column) != 1), 0, cursor, data)
    return Strings(data, start)


def replace(strings: Strings, rows: Index, replacements: Strings) -> Strings:
    """Return a copy of the column in which `rows` hold the `replacements`."""
    if not len(rows):
        return strings
    chosen = np.arange(len(strings))
    chosen[rows] = len(strings) + np.arange(len(rows))
    return join(strings, replacements).take(chosen)


def each_cleaned(strings: Strings, clean: Callable[[str], str]) -> Strings:
    """Apply `clean` to every string that is not empty.

    As a shortcut, `tidy` is only called on strings with odd spacing or other than printable ASCII.
    """
    rows: Index = np.flatnonzero(np.diff(strings.start))
    if clean is tidy:
        data, space = strings.data, strings.data == ord(" ")
        odd = data - np.uint8(ord(" ")) > ord("~") - ord(" ")  # wraps round for a control character
        odd[1:] |= space[1:] & space[:-1]
        for edge in (strings.start[rows], strings.start[rows + 1] - 1):
            odd[edge] |= space[edge]
        rows = rows_at(strings, np.flatnonzero(odd))
    return replace(strings, rows, column_of(map(clean, strings.take(rows))))


def rows_with(strings: Strings, part: bytes) -> Bool:
    """Tell which strings contain `part`."""
    return np.bincount(places_of(strings, part)[0], minlength=len(strings)) > 0


def places_of(strings: Strings, part: bytes) -> tuple[Index, Index]:
    """Find every occurrence of `part`. Return its string, and its offset in the column's bytes."""
    found, last = [np.zeros(0, np.int64)], len(strings.data) - len(part)
    # Every place is tested for the last three bytes, and the few that pass for the others.
    others, ending = range(len(part))[:-3], range(len(part))[-3:]
    for first in range(0, last + 1, _PIECE):
        piece, size = strings.data[first:], min(_PIECE, last + 1 - first)
        equal = reduce(np.logical_and, (piece[n : n + size] == part[n] for n in ending))
        found.append(first + np.flatnonzero(equal))
    at = np.concatenate(found)
    for place in others:
        at = at[strings.data[at + place] == part[place]]
    row = np.searchsorted(strings.start, at, side="right") - 1
    whole = at + len(part) <= strings.start[row + 1]
    return row[whole], at[whole]


def rows_at(strings: Strings, places: Index) -> Index:
    """Return the distinct strings in which these offsets of the column's bytes lie."""
    return distinct(np.searchsorted(strings.start, places, side="right") - 1)


def spaces_in(strings: Strings) -> Int64:
    counts = np.empty(len(strings), np.int64)
    texts.count_byte(strings.data, strings.start, ord(" "), counts)
    return counts


def hashes(strings: Strings) -> UInt64:
    """A hash of each string that is the same on every platform and in every release."""
    result = np.empty(len(strings), np.uint64)
    texts.hash_each(strings.data, strings.start, result)
    return result


def mix(columns: Sequence[NDArray[Any]]) -> UInt64:
    """Combine columns of hashes or numbers into one hash a row."""
    mixed = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        np.add(mixed, column, out=mixed, dtype=np.uint64, casting="unsafe")
        texts.stir(mixed)
    return mixed


def row_sums(values: NDArray[Any], start: Int64) -> NDArray[Any]:
    running = np.zeros(len(values) + 1, values.dtype)
    np.cumsum(values, out=running[1:])
    return np.diff(running[start])


def first_equal(strings: Strings) -> Int32:
    """For each string, find the index of its first occurrence in the column."""
    table = texts.ascending_rows(strings.data, strings.start)
    rest_sorted = texts.ascending_rows(strings.data, strings.start[table:])
    if len(strings) - table - rest_sorted > table // _FEW or rest_sorted > 2 * table:
        return _hashed_first_equal(strings)
    # The column is a sorted table and then a like one, or a few texts, as in an update.
    first = np.arange(len(strings), dtype=np.int32)
    texts.search(strings.data, strings.start, table, first[table:])
    rest = table + np.flatnonzero(first[table:] < 0)
    first[rest] = rest[_hashed_first_equal(strings.take(rest))]
    return first


def _hashed_first_equal(strings: Strings) -> Int32:
    slots = np.full(2 << len(strings).bit_length(), -1, np.int32)
    first = np.empty(len(strings), np.int32)
    texts.first_equal(strings.data, strings.start, slots, first)
    return first


def distinct_rows(rows: Strings) -> tuple[Strings, Int32]:
    """Return the distinct rows in order of first appearance, and each row's index among them."""
    first = first_equal(rows)
    leading = first == np.arange(len(first))
    return rows.take(np.flatnonzero(leading)), (np.cumsum(leading, dtype=np.int32) - 1)[first]


def sort_rows(strings: Strings, rows: Index) -> Int32:
    """Sort `rows` by their strings, stably."""
    if len(rows) and not 0 <= rows.min() <= rows.max() < len(strings):
        raise IndexError("no such row")
    ordered = rows.astype(np.int32)
    if len(rows) in _PRESORTED:
        keys = np.empty(len(rows), np.uint64)
        texts.leading_bytes(strings.data, strings.start, ordered, keys)
        ordered = ordered[ascending(keys)[1]]
    texts.sort_rows(strings.data, strings.start, ordered, np.empty_like(ordered))
    return ordered


def numbered(strings: Strings) -> tuple[Strings, Int32]:
    """Dictionary-encode a column. Return its sorted table, and each row's index (-1 if empty)."""
    first = first_equal(strings)
    leading = (first == np.arange(len(first), dtype=np.int32)) & (np.diff(strings.start) > 0)
    rows = sort_rows(strings, np.flatnonzero(leading))
    index = np.full(len(first), -1, np.int32)
    index[rows] = np.arange(len(rows), dtype=np.int32)
    return strings.take(rows), index[first]


def find_all(table: Strings, wanted: Strings) -> Int32:
    """Find the index of each of `wanted` in `table`, or -1."""
    first = first_equal(join(table, wanted))[len(table) :]
    first[first >= len(table)] = -1
    return first
