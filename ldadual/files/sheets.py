"""A program that takes a workbook on standard input, and prints it as `csv` or as `xlsx`.

It runs as a process of its own, whose memory the caller watches, because calamine allots a sheet's
whole rectangle at once and aborts the process if it cannot: one stray cell in a far corner asks for
500 GB.
"""

import csv
import io
import json
import sys
from collections.abc import Iterable
from datetime import datetime
from typing import Any

Sheets = Iterable[tuple[str, bool, list[list[Any]]]]  # the name, whether it is visible, the rows


def main() -> None:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    [form] = sys.argv[1:]
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        sheets = (
            (about.name, visible, book.get_sheet_by_name(about.name).to_python(False))
            for about in book.sheets_metadata
            if about.typ == SheetTypeEnum.WorkSheet
            and ((visible := about.visible == SheetVisibleEnum.Visible) or form == "xlsx")
        )
        sys.stdout.buffer.write(_as_xlsx(sheets) if form == "xlsx" else _as_csv(sheets))
    except CalamineError as error:
        sys.exit(str(error))


def _as_csv(sheets: Sheets) -> bytes:
    """Return, as JSON, the name and the CSV of each sheet that is not empty."""
    texts = []
    for name, _, rows in sheets:
        text = io.StringIO()
        csv.writer(text).writerows(map(_shown, row) for row in rows)
        if text.getvalue().strip(', "\r\n'):
            texts.append((name, text.getvalue()))
    return json.dumps(texts).encode()


def _as_xlsx(sheets: Sheets) -> bytes:
    from xlsxwriter import Workbook

    packed = io.BytesIO()
    as_text = {"strings_to_formulas": False, "strings_to_urls": False}
    with Workbook(
        packed, as_text | {"in_memory": True, "default_date_format": "yyyy-mm-dd"}
    ) as book:
        book.set_properties(
            {"created": datetime(2000, 1, 1)}
        )  # so that equal rows give equal bytes
        for name, visible, rows in sheets:
            sheet = book.add_worksheet(name)
            if not visible:
                sheet.hide()
            for line, row in enumerate(rows):
                sheet.write_row(line, 0, row)
    return packed.getvalue()


def _shown(cell: object) -> str:
    """Write a cell as Excel shows it: 2019, and not the 2019.0 that it stores."""
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


if __name__ == "__main__":
    main()
