"""A table as a dict of named columns. Queries return such tables, and the writers take them."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ldadual.columns.arrays import Index, gather
from ldadual.columns.dictionary import Labels, Lists
from ldadual.columns.strings import Strings
from ldadual.columns.texts import glued

# In a column of numbers, -1 means that the number is missing.
Column = NDArray[Any] | Strings | Labels | Lists
Columns = dict[str, Column]
Row = dict[str, Any]


def texts_at(texts: Strings, rows: Index) -> Strings:
    """The texts at `rows`, where -1 gives the empty text."""
    return Strings(*gather(texts.data, texts.start, rows, most=len(texts.data)))


def sliced(columns: Columns, rows: slice) -> Columns:
    """Cut some consecutive rows out of every column, without copying their texts."""

    def cut(column: Column) -> Column:
        if isinstance(column, Labels):
            return Labels(column.values, column.index[rows])
        if isinstance(column, np.ndarray):
            return column[rows]
        start = column.start[rows.start : rows.stop + 1]
        items, start = slice(start[0], start[-1]), start - start[0]
        if isinstance(column, Lists):
            return Lists(column.values, start, column.item[items])
        return Strings(column.data[items], start)

    return {name: cut(column) for name, column in columns.items()}


def length_of(columns: Columns) -> int:
    (rows,) = {len(column) for column in columns.values()}
    return rows


def joined(texts: Strings, start: Index, separator: str) -> Strings:
    """Join the texts of each ragged row, from `start[i]` to `start[i + 1]`, with `separator`."""
    between = np.ones(len(texts) + 1, bool)
    between[start] = False
    parts = glued(texts_at(Strings.of([separator]), between[:-1] - 1), texts)
    return Strings(parts.data, parts.start[start])


def as_rows(columns: Mapping[str, Column]) -> list[Row]:
    """Turn columns into a dict a row. A missing number becomes None, and a missing text is ''."""
    values = zip(*map(as_list, columns.values()), strict=True)
    return [dict(zip(columns, row, strict=True)) for row in values]


def as_list(column: Column) -> list[Any]:
    if isinstance(column, Lists):
        items, start = list(column.values.take(column.item)), column.start.tolist()
        return [items[first:end] for first, end in pairwise(start)]
    if isinstance(column, Labels):
        column = texts_at(column.values, column.index)
    if isinstance(column, np.ndarray):
        return [None if value == -1 else value for value in column.tolist()]
    return list(column)
