"""The names in tables: Scopus's, Web of Science's, other vendors' and a user's own."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from ldadual.files.tables import RawRow, Table, column_name
from ldadual.files.text import TextFile
from ldadual.ingest.bylines import authors_named
from ldadual.ingest.formats import embase, scopus, table, wos
from ldadual.ingest.formats.columns import Layout, listed
from ldadual.ingest.formats.vendors import HEADERS, Style
from ldadual.ingest.record import Item
from ldadual.rewrite.edits import Cells, Passage
from ldadual.rewrite.names import LABEL, Renamer, style_of
from ldadual.rewrite.tagged import wos_values

# The new text of some of a row's cells, by column.
Change = Callable[[list[str], Renamer], dict[int, str]]

_SAMPLE_ROWS = 200  # that show how a column writes names; chosen by hand
# Columns that people add to their own tables.
_SINGLE_AUTHORS = "firstauthor lastauthor correspondingauthor correspondingauthors seniorauthor"


def wos_passages(file: TextFile, found: Table) -> Iterator[Passage]:
    places = wos.tag_places(found)

    def change(cells: list[str], renamer: Renamer) -> dict[int, str]:
        values = {tag: cells[place] for tag, place in places.items()}
        return {places[tag]: new for tag, new in wos_values(values, renamer, "; ").items()}

    for row in wos.rows_of(found):
        item = table.convert_row(file, row, partial(wos.row_record, places))
        yield _passage(item, [row], found.delimiter, change)


def scopus_passages(file: TextFile) -> Iterator[Passage]:
    found, rows = scopus.table_and_rows(file)
    every = list(rows)
    items = [table.convert_row(file, row, partial(scopus.record, found.names)) for row in every]
    sound = [row.cells for row, item in zip(every, items, strict=True) if hasattr(item, "authors")]
    change = _Scopus(found.names, sound[:_SAMPLE_ROWS]).change
    for row, item in zip(every, items, strict=True):
        yield _passage(item, [row], found.delimiter, change)


def table_passages(
    file: TextFile, columns: Mapping[str, str], separator: str | None
) -> Iterator[Passage]:
    found, layout, rows = table.open_table(file, columns, separator)
    records = list(table.with_rows(file, layout, rows))
    cells = [layout.cell(rows[0].cells, "authors") for _, rows in records[:_SAMPLE_ROWS]]
    writer = _Columns(layout, found.names, *_list_shape(layout, cells, separator))
    for item, own in records:
        if len(own) == 1:
            yield _passage(item, own, found.delimiter, writer.change)
        else:
            removed = [Cells(row, found.delimiter, None) for row in own]
            yield Passage(item, partial(writer.row_by_row, own, found.delimiter), removed)


def embase_passages(file: TextFile) -> Iterator[Passage]:
    def change(cells: list[str], renamer: Renamer) -> dict[int, str]:
        field = column_name(cells[0]) if cells else ""
        filled = {place: cell for place, cell in enumerate(cells) if place and cell.strip()}
        if field == "authornames":
            found = renamer.positions(list(filled.values()))
            return {
                place: "; ".join(renamer.name(position, "Lund B.A.") for position in positions)
                for place, positions in zip(filled, found, strict=True)
                if positions
            }
        if field == "authoraddresses":
            return {p: renamer.in_brackets(c, "Lund B.A.", True) for p, c in filled.items()}
        if field == "correspondenceaddress":
            return {place: renamer.leading(cell) for place, cell in filled.items()}
        return {}

    for item, rows, delimiter in embase.with_rows(file):
        yield _passage(item, rows, delimiter, change)


def _passage(item: Item, rows: Sequence[RawRow], delimiter: str, change: Change) -> Passage:
    def renamed(renamer: Renamer) -> list[Cells]:
        return [Cells(row, delimiter, change(row.cells, renamer)) for row in rows]

    return Passage(item, renamed, [Cells(row, delimiter, None) for row in rows])


class _Scopus:
    """Its layouts differ in how they write a name, so each column keeps the style that it has."""

    def __init__(self, names: list[str], sample: list[list[str]]) -> None:
        self._names = names
        rows = [dict(zip(names, map(str.strip, cells), strict=False)) for cells in sample]
        bylines = [row.get("authors", "") for row in rows]
        spelled = [(row, *scopus.spellings(row)[:2]) for row in rows]
        self._short = style_of(name for _, short, _ in spelled for name in short)
        self._joiner = "; "
        if any(map(scopus.INITIALS_FIRST.match, bylines)):
            self._short = "B.A., Lund, Bo A."
        elif "authorfullnames" not in names and not any(";" in text for text in bylines):
            self._joiner = ", "
            self._short = "Lund, B.A." if "," in self._short else "Lund B.A."
        elif self._short == "Lund BA":
            self._short = "Lund B.A."
        self._affiliated = style_of(
            name
            for row, short, full in spelled
            for _, name, _ in scopus.affiliation_entries(
                short, full, row.get("authorswithaffiliations", "")
            )
        )
        if "," not in self._affiliated:  # litstudy takes all up to the second comma for the name
            self._affiliated = "Lund, B.A."

    def change(self, cells: list[str], renamer: Renamer) -> dict[int, str]:
        row = dict(zip(self._names, map(str.strip, cells), strict=False))
        short, full, ids = scopus.spellings(row)
        found = renamer.positions(full, lambda name: authors_named([name]))
        if not any(found):
            return {}
        renamer.positions(short, lambda name: authors_named([name]))
        ids = [
            old and (at and renamer.vendor_id(at[0], "scopus") or old)
            for old, at in zip(ids, found, strict=True)
        ]

        def names(olds: list[str], style: Style) -> list[str]:
            pairs = zip(olds, found, strict=True)
            return [renamer.name(at[0], style) if at else old for old, at in pairs]

        affiliated = names(short, self._affiliated)
        entries = scopus.affiliation_entries(short, full, row.get("authorswithaffiliations", ""))
        old_ids = row.get("authorsid", "")
        new = {
            "authors": self._joiner.join(names(short, self._short)),
            "authorfullnames": "; ".join(
                f"{name} ({number})" if number else name
                for name, number in zip(names(full, LABEL), ids, strict=True)
            ),
            "authorsid": _numbers_replaced(old_ids, ids) if all(ids) else old_ids,
            "authorswithaffiliations": ";".join(
                " " * name.startswith(" ") + affiliated[author] + rest if name else rest
                for author, name, rest in entries
            ),
        }
        changed = {self._names.index(name): text for name, text in new.items() if row.get(name)}
        if "correspondenceaddress" in self._names:
            place = self._names.index("correspondenceaddress") + scopus.surplus(self._names, cells)
            changed[place] = renamer.leading(cells[place])
        return changed


def _numbers_replaced(text: str, numbers: list[str]) -> str:
    waiting = iter(numbers)
    return scopus.AUTHOR_ID.sub(lambda old: next(waiting, old[0]), text)


def _list_shape(layout: Layout, cells: list[str], separator: str | None) -> tuple[Style, str]:
    """The style of the names in a table's column of authors, and what stands between them."""
    vendor = layout.vendor
    if separator:
        joiner = f" {separator.strip()} " if separator.strip().isalpha() else separator
        return "Bo A. Lund" if "," in separator else vendor.style, joiner
    if vendor.separator:
        return vendor.style, vendor.separator
    for mark in ("; ", ";", " | ", "|", "\n"):
        if any(mark in cell for cell in cells):
            return vendor.style, mark
    return vendor.style, " and " if any(cell.count(" and ") > 1 for cell in cells) else "; "


@dataclass
class _Columns:
    """The columns of a table that is described in `vendors`, or is a user's own."""

    layout: Layout
    names: list[str]
    style: Style
    joiner: str

    def change(self, cells: list[str], renamer: Renamer) -> dict[int, str]:
        layout, vendor = self.layout, self.layout.vendor
        if not renamer.authors:
            return {}
        main = layout.places["authors"]
        changed = {main: self._list(layout.cell(cells, "authors"), renamer)}
        for place, name in enumerate(self.names):
            if place == main or not cells[place].strip():
                continue
            if name in f"{vendor.headers.get('authors', '')} {HEADERS['authors']}".split():
                changed[place] = self._list(cells[place], renamer)
            elif place == layout.places.get("affiliations") and vendor.addresses == "names first":
                changed[place] = renamer.in_brackets(cells[place], self.style, round_too=True)
            elif name in f"{vendor.repeats} {_SINGLE_AUTHORS}".split():
                changed[place] = renamer.leading(cells[place], self.style)
            elif place == layout.places.get("correspondence"):
                changed[place] = renamer.leading(cells[place])
        ids = layout.cell(cells, "author-ids").split("|")
        if vendor.id_kind == "openalex" and len(ids) == len(renamer.authors) and any(ids):
            changed[layout.places["author-ids"]] = "|".join(
                re.sub(r"A\d+\Z", renamer.vendor_id(position, "openalex") or r"\g<0>", old)
                for position, old in enumerate(ids)
            )
        return changed

    def row_by_row(self, rows: list[RawRow], delimiter: str, renamer: Renamer) -> Iterator[Cells]:
        """A record with a row for each author, which may come again for each affiliation."""
        position = 0
        for row in rows:
            position += self.layout.record(row.cells).authors[0] != renamer.authors[position]
            name = renamer.name(position, self.style)
            yield Cells(row, delimiter, {self.layout.places["authors"]: name})

    def _list(self, text: str, renamer: Renamer) -> str:
        names = renamer.listed(self.layout.names(text), self.style)
        return self.joiner.join(names) if listed(text) is None else repr(names)
