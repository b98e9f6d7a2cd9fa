"""Dictionary-encoded columns: rows hold indices into a sorted table of the distinct texts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from ldadual.columns.arrays import (
    Index,
    Int32,
    Int64,
    UInt64,
    ascending,
    counts_of,
    gather,
    look_up,
    occurring,
    offsets,
    owners,
    ranked,
)
from ldadual.columns.checks import expect_indices, expect_offsets
from ldadual.columns.packed import pack
from ldadual.columns.strings import Strings
from ldadual.columns.texts import (
    column_of,
    distinct_rows,
    each_cleaned,
    hashes,
    join,
    join_offsets,
    mix,
    numbered,
    places_of,
    row_sums,
)

Clean = Callable[[str], str]


@dataclass(eq=False)
class Labels:
    """A column with at most one text a row: `values[index[row]]`, or none if the index is -1."""

    values: Strings
    index: Int32

    @classmethod
    def blank(cls, rows: int) -> "Labels":
        return cls(Strings.of([]), np.broadcast_to(np.int32(-1), rows))

    @classmethod
    def of(cls, texts: Sequence[str], clean: Clean | None = None) -> "Labels":
        """Encode `texts`, cleaning each distinct one once. An empty text counts as missing."""
        if not any(texts):
            return cls.blank(len(texts))
        column = column_of(texts)
        return cls(*distinct_rows(column)).cleaned(clean) if clean else cls(*numbered(column))

    @classmethod
    def concatenate(cls, parts: Sequence["Labels"]) -> "Labels":
        values, moves = union([part.values for part in parts])
        if not len(values):
            return cls.blank(sum(map(len, parts)))
        moved = [look_up(move, part.index) for move, part in zip(moves, parts, strict=True)]
        return cls(values, np.concatenate(moved))

    def __len__(self) -> int:
        return len(self.index)

    def __reduce__(self) -> tuple[Any, ...]:
        """Send a blank column to another process as its length alone."""
        return (Labels, (self.values, self.index)) if self.values else (Labels.blank, (len(self),))

    def cleaned(self, clean: Clean) -> "Labels":
        values, index = numbered(each_cleaned(self.values, clean))
        return Labels(values, look_up(index, self.index))

    def text(self, row: int | np.integer) -> str:
        return self.values[self.index[row]] if self.index[row] >= 0 else ""

    def take(self, rows: Index) -> "Labels":
        """Select `rows`, dropping from the table the texts that they do not use."""
        if not len(self.values):
            return Labels.blank(len(rows))
        index = look_up(self.index, rows)
        kept, moved = used_rows(len(self.values), index)
        return Labels(self.values.take(kept), look_up(moved, index))

    def hashes(self) -> UInt64:
        """Hash the text of each row. A row without one gets 0."""
        return look_up(hashes(self.values), self.index, 0)

    def check(self, what: str, rows: int) -> None:
        self.values.check(what)
        expect_indices(self.index, rows, len(self.values), what, lowest=-1)


@dataclass(eq=False)
class Lists:
    """A column with a list of texts a row: the `values` at `item[start[row]:start[row + 1]]`."""

    values: Strings
    start: Int64
    item: Int32

    @classmethod
    def blank(cls, rows: int) -> "Lists":
        return cls(
            Strings.of([]), _zeros(int(rows).bit_length())[: rows + 1], np.zeros(0, np.int32)
        )

    @classmethod
    def of(cls, rows: Sequence[Sequence[str]], clean: Clean | None = None) -> "Lists":
        """Encode `rows`, cleaning each distinct text once. Empty texts are left out."""
        if not any(rows):
            return cls.blank(len(rows))
        items = Labels.of([text for row in rows for text in row], clean)
        start = offsets(np.fromiter(map(len, rows), np.int64, len(rows)))
        kept = items.index >= 0
        return cls(items.values, offsets(kept)[start], items.index[kept])

    @classmethod
    def split(cls, texts: Strings, separator: str, clean: Clean | None = None) -> "Lists":
        """Split each text into a list at `separator`, which must not be able to overlap itself."""
        row, at = places_of(texts, separator.encode())
        begin = ascending(np.append(texts.start[:-1], at + len(separator.encode())))[0]
        end = ascending(np.append(at, texts.start[1:]))[0]
        between = Strings(texts.data, np.column_stack([begin, end]).ravel())
        parts = between.take(2 * np.arange(len(begin)))
        items = Labels(*distinct_rows(parts)).cleaned(clean) if clean else Labels(*numbered(parts))
        start, kept = offsets(counts_of(row, len(texts)) + 1), items.index >= 0
        return cls(items.values, offsets(kept)[start], items.index[kept])

    @classmethod
    def concatenate(cls, parts: Sequence["Lists"]) -> "Lists":
        if not any(len(part.values) for part in parts):
            return cls.blank(sum(map(len, parts)))
        parts = on_one_table(*parts)
        start = join_offsets(*(part.start for part in parts))
        return cls(parts[0].values, start, np.concatenate([part.item for part in parts]))

    def __len__(self) -> int:
        return len(self.start) - 1

    def __reduce__(self) -> tuple[Any, ...]:
        """Send a blank column to another process as its length alone."""
        if not self.values:
            return Lists.blank, (len(self),)
        return Lists, (self.values, self.start, self.item)

    def texts(self, row: int | np.integer) -> list[str]:
        return [self.values[item] for item in self.item[self.start[row] : self.start[row + 1]]]

    def take(self, rows: Index) -> "Lists":
        """Select `rows`, dropping from the table the texts that they do not use."""
        if not len(self.values):
            return Lists.blank(len(rows))
        item, start = gather(self.item, self.start, rows)
        kept, moved = used_rows(len(self.values), item)
        return Lists(self.values.take(kept), start, look_up(moved, item))

    def without_repeats(self) -> "Lists":
        """Remove the repeated texts of each row, keeping the first."""
        if not len(self.item):
            return self
        first = np.zeros(len(self.item), np.bool_)
        first[ranked(pack(owners(self.start), self.item))[1]] = True
        return Lists(self.values, offsets(first)[self.start], self.item[first])

    def hashes(self) -> UInt64:
        """Hash the list of each row, regardless of its order. An empty list gets 0."""
        return row_sums(mix([hashes(self.values)])[self.item], self.start)

    def check(self, what: str, rows: int) -> None:
        self.values.check(what)
        expect_offsets(self.start, rows, len(self.item), what)
        expect_indices(self.item, len(self.item), len(self.values), what)


@cache
def _zeros(bits: int) -> Int64:
    """Offsets for all blank columns to share. Pages that are never written take no memory."""
    zeros = np.zeros(1 << bits, np.int64)
    zeros.flags.writeable = False
    return zeros


def on_one_table(*columns: Lists) -> list[Lists]:
    """Encode the columns again with one shared table, so that their items can be compared."""
    values, moves = union([column.values for column in columns])
    return [
        Lists(values, column.start, look_up(move, column.item))
        for column, move in zip(columns, moves, strict=True)
    ]


def union(tables: Sequence[Strings]) -> tuple[Strings, list[Int32]]:
    """Merge tables into one sorted table. Also return the new index of each old table's rows."""
    values, index = numbered(join(*tables))
    return values, np.split(index, np.cumsum([len(table) for table in tables])[:-1])


def used_rows(size: int, *columns: Int32) -> tuple[Index, Int32]:
    """Return the table rows that the columns use, and a map from old to new index that keeps -1."""
    used = np.zeros(size + 1, np.bool_)
    for column in columns if size else ():
        used[:-1] |= occurring(column, size)
    moved = np.cumsum(used, dtype=np.int32) - 1
    moved[-1] = -1
    return np.flatnonzero(used[:-1]), moved
