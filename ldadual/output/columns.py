"""Write columns as CSV or JSON Lines, with no Python object for a row or for a plain cell."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ldadual.columns.arrays import Bool, Float32, Float64, Index, Int32, UInt8, offsets
from ldadual.columns.strings import Strings
from ldadual.files.tables import ESCAPED_STARTS, escape_cell
from ldadual.kernels import cells as kernel

Format = Literal["csv", "jsonl"]

LIST_SEPARATOR = "; "
_ROWS_A_CHUNK = 1 << 16
_DENSE_RANGE = 10_000  # of whole numbers; writing each out then costs less than a sort. By hand
_QUOTED_IN_CSV = ',;"\t\r\n'  # a spreadsheet may be set to split on semicolons or tabs
_ESCAPED_IN_JSON = '"\\' + "".join(map(chr, range(32)))


@dataclass(eq=False)
class Column:
    """Cell `i` is `cells[rows[i]]`, ready to be written between `opening` and `closing`."""

    cells: Strings
    rows: Int32
    opening: str = ""
    closing: str = ""


@dataclass(frozen=True)
class Layout:
    """Makes the columns of one format, and lays them out as lines."""

    format: Format = "csv"

    def text(self, strings: Strings, rows: Index | None = None) -> Column:
        """The strings at `rows`, or all of them; -1 gives the empty string."""
        if rows is None:
            rows = np.arange(len(strings), dtype=np.int32)
        elif len(rows) < len(strings):
            strings, rows = (
                strings.take(rows[rows >= 0]),
                np.where(rows >= 0, offsets(rows >= 0)[:-1], -1),
            )
        rows = np.where(rows >= 0, rows, len(strings)).astype(np.int32, copy=False)
        if self.format == "csv":
            special, quoted = _starting(strings, ESCAPED_STARTS), holding(strings, _QUOTED_IN_CSV)
            special[quoted] |= holding(strings.take(np.flatnonzero(quoted)), '"')
            return Column(_cells(strings, quoted, special, _csv_cell), rows)
        special = holding(strings, _ESCAPED_IN_JSON)
        return Column(_cells(strings, np.ones_like(special), special, _json_cell), rows)

    def lists(self, strings: Strings, start: Index, rows: Index) -> Column:
        """Cell `i` lists the strings at `rows[start[i]:start[i + 1]]`."""
        if self.format == "csv":
            return self.text(joined(strings, start, rows))
        items = self.text(strings, rows)
        cells = joined(items.cells, start, items.rows, ",")
        return Column(cells, np.arange(len(cells), dtype=np.int32), "[", "]")

    def integers(self, values: Index, missing: int | None = None) -> Column:
        """Whole numbers. `missing` is written as an empty cell, or null."""
        lowest, highest = int(values.min(initial=0)), int(values.max(initial=0))
        numbers: Iterable[int]
        rows: Index
        if highest - lowest < _DENSE_RANGE:
            numbers, rows = range(lowest, highest + 1), values.astype(np.int32) - lowest
        else:
            numbers, rows = np.unique(values, return_inverse=True)
        none = "" if self.format == "csv" else "null"
        cells = Strings.of(none if number == missing else str(number) for number in numbers)
        return Column(cells, rows.astype(np.int32, copy=False))

    def decimals(self, values: Float64) -> Column:
        """Any numbers, to three decimals."""
        numbers, rows = np.unique(values, return_inverse=True)
        return Column(Strings.of(f"{number:.3f}" for number in numbers), rows.astype(np.int32))

    def shares(self, values: Float32) -> Column:
        """Numbers from 0 to 1, to three decimals."""
        cells = Strings.of(f"{step / 1000:.3f}" for step in range(1001))
        return Column(cells, np.rint(values * 1000).astype(np.int32))

    def lines(self, columns: Mapping[str, Column]) -> Iterator[bytes]:
        """The table in pieces of whole lines. A CSV table starts with its header."""
        if self.format == "csv":
            yield (",".join(columns) + "\n").encode()
            glue = ["", *[","] * (len(columns) - 1), "\n"]
        else:
            glue = [f'{"," if n else "{"}"{name}":' for n, name in enumerate(columns)] + ["}\n"]
        for number, column in enumerate(columns.values()):
            glue[number] += column.opening
            glue[number + 1] = column.closing + glue[number + 1]
        *prefixes, ending = map(_bytes, glue)
        (count,) = {len(column.rows) for column in columns.values()}
        for first in range(0, count, _ROWS_A_CHUNK):
            parts = [(c.cells, c.rows[first : first + _ROWS_A_CHUNK]) for c in columns.values()]
            lengths = sum(_lengths(cells, rows) for cells, rows in parts)
            start = offsets(np.asarray(lengths + sum(map(len, prefixes)) + len(ending)))
            out, cursor = np.empty(start[-1], np.uint8), start[:-1].copy()
            for (cells, rows), prefix in zip(parts, prefixes, strict=True):
                kernel.place(cells.data, cells.start, rows, prefix, cursor, out)
            out[cursor[:, None] + np.arange(len(ending))] = ending
            yield out.tobytes()


def as_rows(columns: Mapping[str, Column]) -> list[dict[str, Any]]:
    """Columns that were made for JSON Lines, as a dict for each row."""
    chunks = (chunk[:-1].replace(b"\n", b",") for chunk in Layout("jsonl").lines(columns))
    return [row for chunk in chunks for row in json.loads(f"[{chunk.decode(errors='replace')}]")]


def joined(strings: Strings, start: Index, rows: Index, separator: str = LIST_SEPARATOR) -> Strings:
    """String `i` is those at `rows[start[i]:start[i + 1]]`, with `separator` between."""
    between = _bytes(separator)
    later = np.ones(len(rows) + 1, bool)
    later[start] = False
    later, rows = later[:-1], rows.astype(np.int32)
    item_start = offsets(_lengths(strings, rows) + later * len(between))
    out = np.empty(item_start[-1], np.uint8)
    for items, prefix in ((~later, _bytes("")), (later, between)):
        kernel.place(strings.data, strings.start, rows[items], prefix, item_start[:-1][items], out)
    return Strings(out, item_start[start])


def holding(strings: Strings, characters: str) -> Bool:
    """Whether each string has any of these ASCII characters."""
    wanted = np.zeros(256, np.uint8)
    wanted[_bytes(characters)] = 1
    found = np.empty(len(strings), np.uint8)
    kernel.holding(strings.data, strings.start, wanted, found)
    return found.view(bool)


def _bytes(string: str) -> UInt8:
    return np.frombuffer(string.encode(), np.uint8)


def _lengths(strings: Strings, rows: Int32) -> Index:
    """The lengths of the strings at `rows`. This is also the check that the kernel relies on."""
    if rows.min(initial=0) < 0:
        raise IndexError("negative row")
    return strings.start[rows + 1] - strings.start[rows]


def _csv_cell(string: str) -> str:
    cell = escape_cell(string)
    quoted = not set(_QUOTED_IN_CSV).isdisjoint(cell)
    return '"' + cell.replace('"', '""') + '"' if quoted else cell


def _json_cell(string: str) -> str:
    return json.dumps(string, ensure_ascii=False)


def _starting(strings: Strings, characters: str) -> Bool:
    """True at least where a string starts with one of the characters: first bytes are compared."""
    found = strings.start[1:] > strings.start[:-1]
    first = strings.data[strings.start[:-1][found]]
    found[found] = np.isin(first, [character.encode()[0] for character in characters])
    return found


def _cells(strings: Strings, quoted: Bool, special: Bool, rewrite: Callable[[str], str]) -> Strings:
    """The strings, `quoted` or not, and then an empty one. The `special` are rewritten."""
    plain, chosen = (np.flatnonzero(rows).astype(np.int32) for rows in (~special, special))
    rewritten = Strings.of(map(rewrite, [*strings.take(chosen), ""]))
    chosen = np.append(chosen, len(strings))
    lengths = np.append(np.diff(strings.start) + 2 * quoted, 0)
    lengths[chosen] = np.diff(rewritten.start)
    start = offsets(lengths)
    out, none = np.full(start[-1], ord('"'), np.uint8), _bytes("")
    kernel.place(strings.data, strings.start, plain, none, start[plain] + quoted[plain], out)
    each = np.arange(len(chosen), dtype=np.int32)
    kernel.place(rewritten.data, rewritten.start, each, none, start[chosen], out)
    return Strings(out, start)
