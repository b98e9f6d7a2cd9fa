"""Rows as CSV or as an Excel workbook, in which text is never a formula, a number or a link."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from ldadual.columns.strings import Strings
from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath, whole_file
from ldadual.output.columns import LIST_SEPARATOR, Layout

Rows = Sequence[Mapping[str, Any]]

_MOST_ROWS = 1_048_575  # Excel's limit, less the header
_CREATED = datetime(2000, 1, 1)  # any fixed date, so that equal rows give equal bytes


def table_writer(path: StrPath) -> Callable[[Sequence[str], Rows], None]:
    """What writes columns and rows to `path`, as its ending says."""
    ending = Path(path).suffix.lower()
    if ending not in (".csv", ".xlsx"):
        raise UserError(f"{path}: unknown ending; a table is written as .csv or .xlsx")

    def write(columns: Sequence[str], rows: Rows) -> None:
        if ending == ".xlsx":
            return write_sheet(path, "matches", columns, rows, len(rows))
        with whole_file(path) as file:
            file.write(as_csv(columns, rows))

    return write


def as_csv(columns: Sequence[str], rows: Rows) -> bytes:
    """With cells as in the result's own tables."""
    layout = Layout()
    return b"".join(
        layout.lines(
            {name: layout.text(Strings.of(_text(r[name]) for r in rows)) for name in columns}
        )
    )


def _text(value: Any) -> str:
    return "" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)


def write_sheet(
    path: StrPath, title: str, columns: Sequence[str], rows: Iterable[Mapping[str, Any]], count: int
) -> None:
    """Write `count` rows under a header. Excel holds at most 32,767 characters of a cell."""
    from xlsxwriter import Workbook

    if count > _MOST_ROWS:
        raise UserError(
            f"{path}: a sheet holds {_MOST_ROWS:,} rows, not {count:,}; give --top, or write .csv"
        )
    with whole_file(path) as file, Workbook(file, {"constant_memory": True}) as book:
        book.set_properties({"created": _CREATED})
        sheet = book.add_worksheet(title)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, count, len(columns) - 1)
        sheet.set_column(0, len(columns) - 1, 16)
        sheet.write_row(0, 0, columns, book.add_format({"bold": True}))
        for line, row in enumerate(rows, 1):
            for place, value in enumerate(row.values()):
                value = LIST_SEPARATOR.join(value) if isinstance(value, list) else value
                if isinstance(value, int | float):
                    sheet.write_number(line, place, value)
                elif value:
                    sheet.write_string(line, place, value)
