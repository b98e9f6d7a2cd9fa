"""Any table with a column of authors: CSV, TSV or a sheet, a vendor's or a user's own."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, islice

from ldadual.errors import UserError
from ldadual.files.tables import RawRow, TextTable, column_name
from ldadual.files.text import TextFile
from ldadual.ingest.formats.author_rows import ReadRow, papers_in
from ldadual.ingest.formats.columns import Layout
from ldadual.ingest.formats.details import says_nothing
from ldadual.ingest.formats.vendors import HEADERS, headers_of, known_names, vendor_of
from ldadual.ingest.record import BadRecord, Item, Record, attempt
from ldadual.names.parsing import PARTICLES
from ldadual.runtime.progress import log

_SAMPLE_ROWS = 2_000  # rows to learn from what a comma does; chosen by hand
_IN_NAMES = PARTICLES | {"and", "und", "et", "al", "others"}


def header_fit(names: list[str], columns: Mapping[str, str]) -> int:
    """Count the fields that a header with these names has. Without authors, the count is 0."""
    known = known_names(names)
    vendor, present = vendor_of(known), {*names, *known}

    def has(field: str) -> bool:
        if field in columns:
            return column_name(columns[field]) in present
        return not present.isdisjoint(headers_of(vendor, field))

    fields = sum(map(has, HEADERS)) if has("authors") else 0
    # `AU` alone is probably RIS
    return 0 if fields == 1 and "au" in present and not columns else fields


def read(file: TextFile, columns: Mapping[str, str], separator: str | None) -> Iterator[Item]:
    _, layout, rows = open_table(file, columns, separator)
    yield from (item for item, _ in with_rows(file, layout, rows))
    for field in sorted(layout.unpaired):
        fate = "are tied to no author" if field == "affiliations" else "are left out"
        log.warning(
            "warning: %s: %s %s on rows that do not hold one for each author",
            *(file.name, field, fate),
        )


def open_table(
    file: TextFile, columns: Mapping[str, str], separator: str | None
) -> tuple[TextTable, Layout, Iterator[RawRow]]:
    table = TextTable.find(file, lambda names: header_fit(names, columns))
    if table is None:
        wanted = columns.get("authors", "authors")
        raise UserError(
            f"{file.name}: no column is called {wanted}; name it with --column authors=HEADER"
        )
    layout = Layout(file, table.line, table.names, columns, separator)
    rows = (row for row in table.rows() if not _passed_over(row, table, layout))
    sample = list(islice(rows, _SAMPLE_ROWS))
    layout.learn_commas([row.cells for row in sample if not row.fault])
    return table, layout, chain(sample, rows)


def convert_row(file: TextFile, row: RawRow, convert: Callable[[list[str]], Record]) -> Item:
    """Convert one row of `TextTable.rows`. A row that names no paper is a bad record."""
    place = file.place(row.line)
    item = BadRecord(place, row.fault) if row.fault else attempt(place, convert, row.cells)
    if isinstance(item, Record) and says_nothing(item):
        return BadRecord(place, "the row has no author, title, key or DOI")
    return item


def with_rows(
    file: TextFile, layout: Layout, rows: Iterable[RawRow]
) -> Iterator[tuple[Item, list[ReadRow]]]:
    """Yield each record with its rows. Several rows with one author each may be one paper."""
    return papers_in(ReadRow.of(row, convert_row(file, row, layout.record), layout) for row in rows)


def _is_total(row: RawRow, layout: Layout) -> bool:
    """Tell whether a row holds only the word `Total`, or only sums."""
    filled = list(filter(None, map(str.strip, row.cells)))
    if len(filled) == 1 and filled[0].lower().rstrip(":") in ("total", "totals", "grand total"):
        return True
    named = any(layout.cell(row.cells, field) for field in ("key", "pmid", "title"))
    return not named and all(cell.replace(",", "").replace(".", "").isdigit() for cell in filled)


def _passed_over(row: RawRow, table: TextTable, layout: Layout) -> bool:
    """Tell whether a row is a footer, or a section's heading, and warn of a heading."""
    text = row.cells[0].strip()
    if text.startswith(("©", "Copyright ")) and not "".join(row.cells[1:]).strip():
        return True  # a vendor's footer
    if not row.fault and not layout.cell(row.cells, "year") and _is_total(row, layout):
        return True
    if row.fault or len(table.names) < 3 or " " not in text or "".join(row.cells[1:]).strip():
        return False
    if layout.places["authors"] == 0:
        heading = any(word.islower() and word.strip(".") not in _IN_NAMES for word in text.split())
    else:  # a row with a title alone is a record, if it has its other cells
        heading = layout.places.get("title") != 0 or table.delimiter not in row.text.replace(
            text, ""
        )
    if heading:
        log.warning(
            "warning: %s: %s: passed over as a heading: %r",
            *(table.file.name, table.file.place(row.line), text[:60]),
        )
    return heading
