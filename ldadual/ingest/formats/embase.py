"""Embase's table with one field a row and one value a cell. Its other layout is in `vendors`."""

import re
from collections.abc import Iterator

from ldadual.errors import UserError
from ldadual.files.tables import RawRow, column_name, split_rows
from ldadual.files.text import TextFile
from ldadual.ingest.formats.columns import Layout
from ldadual.ingest.formats.table import convert_row
from ldadual.ingest.record import LONGEST_TEXT_RECORD, Item

# The pattern's group captures the delimiter.
START = re.compile(
    r'^"?TITLE"?([,;\t]).*\n"?(?:ORIGINAL TITLE|AUTHOR NAMES|AiP/IP ENTRY DATE|SOURCE)"?\1',
    re.MULTILINE,
)

# The fields that are read, with what stands between their values in the other layout.
_JOINERS = {
    **dict.fromkeys(("authornames", "authorkeywords", "emtreemedicalindextermsmajorfocus"), "; "),
    **dict.fromkeys(("authoraddresses", "correspondenceaddress"), "\n"),
    **dict.fromkeys(("title", "abstract"), " "),
    **dict.fromkeys("sourcetitle publicationyear volume issue firstpage lastpage".split(), ""),
    **dict.fromkeys("pui doi medlinepmid dateofpublication publicationtype".split(), ""),
}
_CITED = re.compile(r"(.*?) \((\d{4})\) (?:[^():]*)(?::[^()]*)?(?:\(([^()]*)\))?")


def read(file: TextFile) -> Iterator[Item]:
    return (item for item, _, _ in with_rows(file))


def with_rows(file: TextFile) -> Iterator[tuple[Item, list[RawRow], str]]:
    """Yield each record, its rows, and the delimiter between their cells."""
    start = START.search(file.head)
    if start is None:
        raise UserError(f"{file.name}: not Embase's layout by rows: no row starts with TITLE")
    layout = Layout(file, 1, list(_JOINERS), {}, None)
    for rows in _records(file, start[1], file.head.count("\n", 0, start.start())):
        yield convert_row(file, _as_row(rows), layout.record), rows, start[1]


def _records(file: TextFile, delimiter: str, skip: int) -> Iterator[list[RawRow]]:
    rows: list[RawRow] = []
    size = 0
    for row in split_rows(file, delimiter, skip):
        if rows and row.cells and column_name(row.cells[0]) == "title":
            yield rows
            rows, size = [], 0
        rows.append(row)
        if (size := size + len(row.text)) > LONGEST_TEXT_RECORD:
            cause = f"a record is longer than {LONGEST_TEXT_RECORD:,} characters"
            raise file.error(rows[0].line, cause)
    yield rows


def _as_row(rows: list[RawRow]) -> RawRow:
    """Turn a record's rows into one row of Embase's other layout, which has a field a column."""
    fields: dict[str, list[str]] = {}
    for name, *values in filter(None, (row.cells for row in rows)):
        fields.setdefault(column_name(name), []).extend(filter(None, map(str.strip, values)))
    if "pages" in fields:
        fields["firstpage"] = ["-".join(fields["pages"])]
    # Some exports give these three fields only as `Marine Notes (2019) 4:1 (11-14).`
    if cited := _CITED.match(" ".join(fields.get("source", ()))[:1000]):
        for name, value in zip(
            ("sourcetitle", "publicationyear", "firstpage"), cited.groups(""), strict=True
        ):
            fields.setdefault(name, [value])
    cells = [
        joiner.join(fields.get(name, [])[: None if joiner else 1])
        for name, joiner in _JOINERS.items()
    ]
    return RawRow(rows[0].line, cells, "", "")
