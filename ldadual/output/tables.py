"""Write a table as CSV, JSON Lines, Parquet or an Excel workbook.

DuckDB writes Parquet. CSV is laid out here, a piece at a time, because a cell must be escaped for
spreadsheets, and because every run and update writes millions of rows.
"""

import json
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from ldadual.columns.arrays import Bool, Int32, UInt8, offsets, ranked
from ldadual.columns.dictionary import Labels, Lists
from ldadual.columns.strings import Strings
from ldadual.columns.table import (
    Column,
    Columns,
    as_list,
    as_rows,
    joined,
    length_of,
    sliced,
    texts_at,
)
from ldadual.columns.texts import join, replace
from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath, whole_file
from ldadual.files.tables import ESCAPED_STARTS, escape_cell
from ldadual.kernels import cells as kernel
from ldadual.runtime.workers import heartbeat

_LIST_SEPARATOR = "; "
_ROWS_A_PIECE = 1 << 15
_QUOTED_IN_CSV = ',;"\t\r\n'  # a spreadsheet may be set to split on semicolons or tabs
_ESCAPED_IN_JSON = '"\\' + "".join(map(chr, range(32)))
_ROWS_A_SHEET = 1_048_575  # Excel's limit, less the header
_CREATED = datetime(2000, 1, 1)  # any fixed date, so that equal rows give equal bytes


def _bytes(text: str) -> UInt8:
    return np.frombuffer(text.encode(), np.uint8)


def _is_one_of(characters: str) -> Bool:
    return np.isin(np.arange(256), _bytes(characters))


# By byte: what a text that holds it needs. 1 is quotation marks.
_REWRITING = np.uint8(2)
_NEEDS = {
    "csv": _is_one_of(_QUOTED_IN_CSV) | _is_one_of('"') * _REWRITING,
    "jsonl": _is_one_of(_ESCAPED_IN_JSON) * _REWRITING,
}
_STARTS_A_FORMULA = _is_one_of(ESCAPED_STARTS)


def table_format(path: StrPath) -> str:
    """Return the format that a file's ending names. Call it early, to refuse before the work."""
    ending = Path(path).suffix.lower()
    if ending not in (".csv", ".xlsx"):
        raise UserError(f"{path}: unknown ending; a table is written as .csv or .xlsx")
    return ending[1:]


def write_table(path: StrPath, columns: Columns, format: str | None = None) -> None:
    """Write one file, by default in the format that its ending names."""
    format, rows = format or table_format(path), length_of(columns)
    if format == "xlsx" and rows > _ROWS_A_SHEET:
        raise UserError(
            f"{path}: a sheet holds {_ROWS_A_SHEET:,} rows, not {rows:,}; give --top, or write .csv"
        )
    with whole_file(path) as file:
        WRITERS[format](file, columns)


def columns_of(names: Sequence[str], rows: Sequence[Mapping[str, Any]]) -> Columns:
    """Turn rows into columns. No number in them may be negative, since -1 means missing."""

    def column(values: list[Any]) -> Column:
        if any(isinstance(value, str) for value in values):
            return Strings.of(value or "" for value in values)
        return np.array([-1 if value is None else value for value in values])

    return {name: column([row[name] for row in rows]) for name in names}


def csv_text(rows: Iterable[Sequence[str]]) -> str:
    """Write a few rows of texts as CSV, quoting and escaping cells as the tables do."""
    return "".join(",".join(map(_csv_cell, row)) + "\n" for row in rows)


def lines(columns: Columns, format: str = "csv", *, header: bool = True) -> Iterator[bytearray]:
    """Yield the table as CSV or as JSON Lines, in pieces of whole lines."""
    if format == "csv":
        yield from [bytearray(csv_text([list(columns)]).encode())] * header
        before, ending = ["", *[","] * (len(columns) - 1)], "\n"
    else:
        before, ending = [f'{"," if n else "{"}"{name}":' for n, name in enumerate(columns)], "}\n"
    for piece in _pieces(columns):
        cells = [_cells(column, format) for column in piece.values()]
        nothing = np.zeros(length_of(piece), np.int32)
        cells.append((Strings.of([""]), nothing, nothing.astype(bool)))
        widths = np.full(len(nothing), len("".join(before) + ending))
        for texts, rows, quoted in cells:
            # `take` also checks the rows, which the kernel relies on.
            widths += (np.diff(texts.start) + 2 * quoted.view(np.uint8)).take(rows)
        start = offsets(widths)
        # The buffer is filled with quotation marks, and the kernel skips the bytes that need one.
        text = bytearray(b'"') * int(start[-1])
        out, cursor = np.frombuffer(text, np.uint8), start[:-1].copy()
        for (texts, rows, quoted), prefix in zip(cells, [*before, ending], strict=True):
            margin = quoted.view(np.uint8).take(rows)
            kernel.place(texts.data, texts.start, rows, _bytes(prefix), margin, cursor, out)
        yield text


def json_object(head: Mapping[str, object], name: str, columns: Columns) -> Iterator[bytes]:
    """Yield one JSON object in pieces: the entries of `head`, then the rows under `name`."""
    yield f'{json.dumps(head)[:-1]}, "{name}": ['.encode()
    for number, piece in enumerate(lines(columns, "jsonl")):
        yield (b",\n" if number else b"\n") + piece[:-1].replace(b"\n", b",\n")
    yield b"]}\n"


def _write_parquet(file: BinaryIO, columns: Columns) -> None:
    from ldadual.query.sql import copy_as_parquet  # `diff` need not wait for DuckDB to load

    with TemporaryDirectory() as folder:  # DuckDB writes only to a path
        copy_as_parquet(columns, Path(folder, "table"))
        with Path(folder, "table").open("rb") as written:
            shutil.copyfileobj(written, file)


def _write_xlsx(file: BinaryIO, columns: Columns) -> None:
    """Write a workbook in which text stays text. Excel cuts a cell at 32,767 characters."""
    from xlsxwriter import Workbook

    with Workbook(file, {"constant_memory": True}) as book:
        book.set_properties({"created": _CREATED})
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, length_of(columns), len(columns) - 1)
        sheet.set_column(0, len(columns) - 1, 16)
        bold = book.add_format({"bold": True})
        for place, name in enumerate(columns):  # a roster's own headers are the user's text
            sheet.write_string(0, place, name, bold)
        rows = (row for piece in _pieces(columns) for row in as_rows(piece))
        for line, row in enumerate(rows, 1):
            for place, value in enumerate(row.values()):
                value = _LIST_SEPARATOR.join(value) if isinstance(value, list) else value
                if isinstance(value, int | float):
                    sheet.write_number(line, place, value)
                elif value:
                    sheet.write_string(line, place, value)


WRITERS: dict[str, Callable[[BinaryIO, Columns], None]] = {
    "csv": lambda file, columns: file.writelines(lines(columns)),
    "jsonl": lambda file, columns: file.writelines(lines(columns, "jsonl")),
    "parquet": _write_parquet,
    "xlsx": _write_xlsx,
}


def _pieces(columns: Columns) -> Iterator[Columns]:
    rows = length_of(columns)
    for first in range(0, rows, _ROWS_A_PIECE):
        heartbeat()
        yield sliced(columns, slice(first, min(first + _ROWS_A_PIECE, rows)))


def _cells(column: Column, format: str) -> tuple[Strings, Int32, Bool]:
    """Render a column. Return texts, each cell's index into them, and which texts need quotes."""
    rows = np.arange(len(column), dtype=np.int32)
    if isinstance(column, np.ndarray):
        numbers, rows = _distinct_numbers(column)
        texts = Strings.of([_number(number, format) for number in numbers.tolist()])
        return texts, rows, np.zeros(len(texts), bool)
    if isinstance(column, Lists) and format == "jsonl":
        return Strings.of(map(_json_cell, as_list(column))), rows, np.zeros(len(rows), bool)
    if isinstance(column, Lists):
        column = joined(column.values.take(column.item), column.start, _LIST_SEPARATOR)
    elif isinstance(column, Labels) and len(column.values) < len(column):
        rows = column.index.astype(np.int32) + 1
        column = join(Strings.of([""]), column.values)
    elif isinstance(column, Labels):
        column = texts_at(column.values, column.index)
    # The few texts that need more than quotation marks around them are rewritten one by one.
    needs = np.empty(len(column), np.uint8)
    kernel.holding(column.data, column.start, _NEEDS[format], needs)
    quoted, odd = (needs > 0) | (format != "csv"), needs >= _REWRITING
    if format == "csv" and len(column.data):
        odd |= _STARTS_A_FORMULA.take(column.data.take(column.start[:-1], mode="clip"))
    rewrite, which = _csv_cell if format == "csv" else _json_cell, np.flatnonzero(odd)
    return replace(column, which, Strings.of(map(rewrite, column.take(which)))), rows, quoted & ~odd


def _distinct_numbers(column: NDArray[Any]) -> tuple[NDArray[Any], Int32]:
    """Return one cell for each number, to three decimals, and every cell's index among those."""
    whole = (np.rint(column * 1000) if column.dtype.kind == "f" else column).astype(np.int64)
    whole -= whole.min()
    if whole.max() >= len(whole):
        _, first, rows = ranked(whole)
        return column[first], rows
    cell = np.full(whole.max() + 1, -1, np.int32)  # a small range needs no sorting
    cell[whole] = np.arange(len(whole), dtype=np.int32)
    return column[cell[cell >= 0]], (np.cumsum(cell >= 0, dtype=np.int32) - 1).take(whole)


@lru_cache(1 << 12, typed=True)
def _number(value: float, format: str) -> str:
    if isinstance(value, bool):
        return "1" * value if format == "csv" else json.dumps(value)
    if value < 0:
        return "" if format == "csv" else "null"
    return f"{value:.3f}" if isinstance(value, float) else str(value)


def _csv_cell(text: str) -> str:
    cell = escape_cell(text)
    return cell if set(_QUOTED_IN_CSV).isdisjoint(cell) else '"' + cell.replace('"', '""') + '"'


def _json_cell(text: Any) -> str:
    return json.dumps(text, ensure_ascii=False, separators=(",", ":"))
