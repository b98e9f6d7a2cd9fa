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

from ldadual.columns.arrays import Int32, UInt8, ranked, slices
from ldadual.columns.checks import expect_indices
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
)
from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath, whole_file
from ldadual.files.tables import FORMULA_STARTS, escape_cell
from ldadual.kernels import cells as kernel
from ldadual.runtime.workers import heartbeat

_LIST_SEPARATOR = "; "
_ROWS_A_PIECE = 1 << 15
_QUOTED_IN_CSV = ',;"\t\r\n'  # a spreadsheet may be set to split on semicolons or tabs
_ESCAPED_IN_JSON = '"\\' + "".join(map(chr, range(32)))
_ROWS_A_SHEET = 1_048_575  # Excel's limit, less the header
_CREATED = datetime(2000, 1, 1)  # any fixed date, so that equal rows give equal bytes


def _style(quoted: str, escapes: Mapping[str, str], formulas: str) -> tuple[UInt8, UInt8]:
    """The kernel's tables: by byte, its effect on a text, and what it is written as."""
    effect, escape = np.zeros(256, np.uint8), np.zeros((256, kernel.LONGEST_ESCAPE), np.uint8)
    for flag, characters in (
        (kernel.QUOTED, quoted),
        (kernel.REPLACED, escapes),
        (kernel.FORMULA, formulas),
    ):
        effect[list(map(ord, characters))] |= int(flag)
    for character, text in escapes.items():
        escape[ord(character), : len(text)] = list(text.encode())
    return effect, escape


_STYLES = {
    "csv": _style(_QUOTED_IN_CSV, {'"': '""'}, FORMULA_STARTS),
    "jsonl": _style("", {each: json.dumps(each)[1:-1] for each in _ESCAPED_IN_JSON}, ""),
}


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


def lines(columns: Columns, format: str = "csv", *, header: bool = True) -> Iterator[bytes]:
    """Yield the table as CSV or as JSON Lines, in pieces of whole lines."""
    if format == "csv":
        yield from [csv_text([list(columns)]).encode()] * header
        before = ["", *[","] * (len(columns) - 1), "\n"]
    else:
        before = [*(f'{"," if n else "{"}"{name}":' for n, name in enumerate(columns)), "}\n"]
    prefixes = [text.encode() for text in before]
    for piece in _pieces(columns):
        rows = length_of(piece)
        cells = [_cells(column, format) for column in piece.values()]
        cells.append((Strings.of([]), np.full(rows, -1, np.int32), False))  # for the line's end
        for texts, index, _ in cells:
            expect_indices(index, rows, len(texts), "cells", lowest=-1)
        given = [(texts.data, texts.start, index, is_text) for texts, index, is_text in cells]
        yield kernel.lay_out(given, prefixes, rows, *_STYLES[format], format != "csv")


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
    for rows in slices(length_of(columns), _ROWS_A_PIECE):
        heartbeat()
        if rows.stop:
            yield sliced(columns, rows)


def _cells(column: Column, format: str) -> tuple[Strings, Int32, bool]:
    """Return a column's strings, each cell's index into them or -1, and whether they are texts,
    which have yet to be quoted and escaped."""
    if isinstance(column, np.ndarray):
        numbers, rows = _distinct_numbers(column)
        return Strings.of([_number(number, format) for number in numbers.tolist()]), rows, False
    if isinstance(column, Labels):
        return column.values, np.ascontiguousarray(column.index, np.int32), True
    rows = np.arange(len(column), dtype=np.int32)
    if isinstance(column, Lists) and format == "jsonl":
        return Strings.of(map(_json_cell, as_list(column))), rows, False
    if isinstance(column, Lists):
        column = joined(column.values.take(column.item), column.start, _LIST_SEPARATOR)
    return column, rows, True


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
