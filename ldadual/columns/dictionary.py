"""Columns whose rows point into a sorted table of texts, so that equal texts are equal numbers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ldadual.columns.arrays import (
    Index,
    Int32,
    Int64,
    UInt64,
    ascending,
    counts_of,
    gather,
    offsets,
    owners,
    ranked,
)
from ldadual.columns.checks import expect_indices, expect_offsets
from ldadual.columns.packed import pack
from ldadual.columns.strings import Strings
from ldadual.columns.texts import (
    column_of,
    each_cleaned,
    hashes,
    join,
    join_offsets,
    look_up,
    mix,
    numbered,
    places_of,
    row_sums,
)

Clean = Callable[[str], str]


@dataclass(eq=False)
class Labels:
    """One text a row, or none: `values[index[row]]`, unless the index is -1."""

    values: Strings
    index: Int32

    @classmethod
    def blank(cls, rows: int) -> "Labels":
        return cls(Strings.of([]), np.broadcast_to(np.int32(-1), rows))

    @classmethod
    def of(cls, texts: Sequence[str], clean: Clean | None = None) -> "Labels":
        """Each distinct text is cleaned once. One that is then empty is none."""
        if not any(texts):
            return cls.blank(len(texts))
        labels = cls(*numbered(column_of(texts)))
        return labels.cleaned(clean) if clean else labels

    @classmethod
    def concatenate(cls, parts: Sequence["Labels"]) -> "Labels":
        values, moves = union([part.values for part in parts])
        if not len(values):
            return cls.blank(sum(map(len, parts)))
        moved = [look_up(move, part.index) for move, part in zip(moves, parts, strict=True)]
        return cls(values, np.concatenate(moved))

    def __len__(self) -> int:
        return len(self.index)

    def cleaned(self, clean: Clean) -> "Labels":
        values, index = numbered(each_cleaned(self.values, clean))
        return Labels(values, look_up(index, self.index))

    def text(self, row: int | np.integer) -> str:
        return self.values[self.index[row]] if self.index[row] >= 0 else ""

    def take(self, rows: Index) -> "Labels":
        """The texts at `rows`, with a table of those alone."""
        if not len(self.values):
            return Labels.blank(len(rows))
        index = self.index[rows]
        kept, moved = used_rows(len(self.values), index)
        return Labels(self.values.take(kept), moved[index])

    def hashes(self) -> UInt64:
        """By row; 0 for none."""
        return look_up(hashes(self.values), self.index, 0)

    def check(self, what: str, rows: int) -> None:
        self.values.check(what)
        expect_indices(self.index, rows, len(self.values), what, lowest=-1)


@dataclass(eq=False)
class Lists:
    """Any number of texts a row: `values` at `item[start[row]:start[row + 1]]`."""

    values: Strings
    start: Int64
    item: Int32

    @classmethod
    def blank(cls, rows: int) -> "Lists":
        return cls(Strings.of([]), np.zeros(rows + 1, np.int64), np.zeros(0, np.int32))

    @classmethod
    def of(cls, rows: Sequence[Sequence[str]], clean: Clean | None = None) -> "Lists":
        """Each distinct text is cleaned once. One that is then empty is left out."""
        if not any(rows):
            return cls.blank(len(rows))
        items = Labels.of([text for row in rows for text in row], clean)
        start = offsets(np.fromiter(map(len, rows), np.int64, len(rows)))
        kept = items.index >= 0
        return cls(items.values, offsets(kept)[start], items.index[kept])

    @classmethod
    def split(cls, texts: Strings, separator: str, clean: Clean | None = None) -> "Lists":
        """As `of`, for each text cut at a `separator` that cannot overlap itself."""
        row, at = places_of(texts, separator.encode())
        begin = ascending(np.append(texts.start[:-1], at + len(separator.encode())))[0]
        end = ascending(np.append(at, texts.start[1:]))[0]
        between = Strings(texts.data, np.column_stack([begin, end]).ravel())
        items = Labels(*numbered(between.take(2 * np.arange(len(begin)))))
        items = items.cleaned(clean) if clean else items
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

    def texts(self, row: int | np.integer) -> list[str]:
        return [self.values[item] for item in self.item[self.start[row] : self.start[row + 1]]]

    def take(self, rows: Index) -> "Lists":
        """The lists at `rows`, with a table of their texts alone."""
        if not len(self.values):
            return Lists.blank(len(rows))
        item, start = gather(self.item, self.start, rows)
        kept, moved = used_rows(len(self.values), item)
        return Lists(self.values.take(kept), start, moved[item])

    def without_repeats(self) -> "Lists":
        """Each row with only the first of its equal texts."""
        if not len(self.item):
            return self
        first = np.zeros(len(self.item), np.bool_)
        first[ranked(pack(owners(self.start), self.item))[1]] = True
        return Lists(self.values, offsets(first)[self.start], self.item[first])

    def hashes(self) -> UInt64:
        """By row, whatever the order of its texts; 0 for none."""
        return row_sums(mix([hashes(self.values)])[self.item], self.start)

    def check(self, what: str, rows: int) -> None:
        self.values.check(what)
        expect_offsets(self.start, rows, len(self.item), what)
        expect_indices(self.item, len(self.item), len(self.values), what)


def on_one_table(*columns: Lists) -> list[Lists]:
    """The same lists, pointing into one table of all their texts."""
    values, moves = union([column.values for column in columns])
    return [
        Lists(values, column.start, move[column.item])
        for column, move in zip(columns, moves, strict=True)
    ]


def union(tables: Sequence[Strings]) -> tuple[Strings, list[Int32]]:
    """One sorted table of the texts of all, and where the rows of each move to."""
    values, index = numbered(join(*tables))
    return values, np.split(index, np.cumsum([len(table) for table in tables])[:-1])


def used_rows(size: int, *columns: Int32) -> tuple[Index, Int32]:
    """The rows of a table that the columns use, and where each moves to; -1 stays -1."""
    used = np.zeros(size + 1, np.bool_)
    for column in columns:
        used[column] = True
    moved = np.cumsum(used, dtype=np.int32) - 1
    moved[-1] = -1
    return np.flatnonzero(used[:-1]), moved
