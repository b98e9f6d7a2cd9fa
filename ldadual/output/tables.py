"""Write a table as CSV, JSON Lines, Parquet or an Excel workbook.

DuckDB writes Parquet. CSV is laid out here, a piece at a time, because a cell must be escaped for
spreadsheets, and because every run and update writes millions of rows.
"""

import json
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import numpy as np

from ldadual.columns.arrays import Bool, Int32, UInt8, gather, offsets, ranked
from ldadual.columns.dictionary import Labels, Lists
from ldadual.columns.strings import Strings
from ldadual.columns.table import Column, Columns, as_list, as_rows, joined, texts_at
from ldadual.columns.texts import replace
from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath, whole_file
from ldadual.files.tables import ESCAPED_STARTS, escape_cell
from ldadual.kernels import cells as kernel
from ldadual.runtime.workers import heartbeat

_LIST_SEPARATOR = "; "
_ROWS_A_PIECE = 1 << 16
_QUOTED_IN_CSV = ',;"\t\r\n'  # a spreadsheet may be set to split on semicolons or tabs
_ESCAPED_IN_JSON = '"\\' + "".join(map(chr, range(32)))
_ROWS_A_SHEET = 1_048_575  # Excel's limit, less the header
_CREATED = datetime(2000, 1, 1)  # any fixed date, so that equal rows give equal bytes


def table_format(path: StrPath) -> str:
    """Return the format that a file's ending names. Call it early, to refuse before the work."""
    ending = Path(path).suffix.lower()
    if ending not in (".csv", ".xlsx"):
        raise UserError(f"{path}: unknown ending; a table is written as .csv or .xlsx")
    return ending[1:]


def write_table(path: StrPath, columns: Columns, format: str | None = None) -> None:
    """Write one file, by default in the format that its ending names."""
    format, rows = format or table_format(path), _length(columns)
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


def lines(columns: Columns, format: str = "csv") -> Iterator[bytes]:
    """Yield the table as CSV with a header, or as JSON Lines, in pieces of whole lines."""
    if format == "csv":
        yield csv_text([list(columns)]).encode()
        before, ending = ["", *[","] * (len(columns) - 1)], "\n"
    else:
        before, ending = [f'{"," if n else "{"}"{name}":' for n, name in enumerate(columns)], "}\n"
    for piece in _pieces(columns):
        cells = [_cells(column, format) for column in piece.values()]
        nothing = np.zeros(_length(piece), np.int32)
        cells.append((Strings.of([""]), nothing, nothing.astype(bool)))
        # `np.diff(...)[rows]` also checks the rows, which the kernel relies on.
        widths = sum(np.diff(texts.start)[rows] + 2 * quoted for texts, rows, quoted in cells)
        start = offsets(np.add(widths, len("".join(before) + ending)))
        # The buffer is filled with quotation marks, and the kernel skips the bytes that need one.
        out, cursor = np.full(start[-1], ord('"'), np.uint8), start[:-1].copy()
        for (texts, rows, quoted), prefix in zip(cells, [*before, ending], strict=True):
            kernel.place(
                texts.data, texts.start, rows, _bytes(prefix), quoted.view(np.uint8), cursor, out
            )
        yield out.tobytes()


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
        sheet.autofilter(0, 0, _length(columns), len(columns) - 1)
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


def _length(columns: Columns) -> int:
    (rows,) = {len(column) for column in columns.values()}
    return rows


def _pieces(columns: Columns) -> Iterator[Columns]:
    for first in range(0, _length(columns), _ROWS_A_PIECE):
        heartbeat()
        rows = np.arange(first, min(first + _ROWS_A_PIECE, _length(columns)), dtype=np.int32)
        yield {name: _taken(column, rows) for name, column in columns.items()}


def _taken(column: Column, rows: Int32) -> Column:
    if isinstance(column, Lists):
        item, start = gather(column.item, column.start, rows)
        return Lists(column.values, start, item)
    if isinstance(column, Labels):
        return texts_at(column.values, column.index[rows])
    return column.take(rows)


def _cells(column: Column, format: str) -> tuple[Strings, Int32, Bool]:
    """Render a column as texts, each cell's index into them, and whether it needs quotes."""
    each, never = np.arange(len(column), dtype=np.int32), np.zeros(len(column), bool)
    if isinstance(column, np.ndarray):
        whole = np.rint(column * 1000) if column.dtype.kind == "f" else column
        _, first, rows = ranked(whole.astype(np.int64))
        return Strings.of(_number(n, format) for n in column[first].tolist()), rows, never
    if isinstance(column, Lists) and format == "jsonl":
        return Strings.of(map(_json_cell, as_list(column))), each, never
    if isinstance(column, Lists):
        column = joined(column.values.take(column.item), column.start, _LIST_SEPARATOR)
    assert isinstance(column, Strings)
    # The few cells that need more than quotation marks around them are rewritten one by one.
    if format == "csv":
        quoted, odd, rewrite = _holding(column, _QUOTED_IN_CSV), never, _csv_cell
        filled = np.diff(column.start) > 0
        odd[filled] = np.isin(column.data[column.start[:-1][filled]], _bytes(ESCAPED_STARTS))
        odd[quoted] |= _holding(column.take(each[quoted]), '"')
    else:
        quoted, odd, rewrite = ~never, _holding(column, _ESCAPED_IN_JSON), _json_cell
    rewritten = Strings.of(map(rewrite, column.take(each[odd])))
    return replace(column, each[odd], rewritten), each, quoted & ~odd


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


def _holding(strings: Strings, characters: str) -> Bool:
    """Whether each string has any of these ASCII characters."""
    wanted, found = np.zeros(256, np.uint8), np.empty(len(strings), np.uint8)
    wanted[_bytes(characters)] = 1
    kernel.holding(strings.data, strings.start, wanted, found)
    return found.view(bool)


def _bytes(text: str) -> UInt8:
    return np.frombuffer(text.encode(), np.uint8)
