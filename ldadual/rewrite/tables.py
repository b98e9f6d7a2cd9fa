"""Rewrite the names in tables: Scopus's, Web of Science's, other vendors' and a user's own."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from ldadual.files.tables import RawRow, TextTable, column_name, escape_cell
from ldadual.files.text import TextFile
from ldadual.ingest.bylines import authors_named
from ldadual.ingest.formats import embase, scopus, table, wos
from ldadual.ingest.formats.author_rows import ReadRow, byline_places
from ldadual.ingest.formats.columns import Layout, listed
from ldadual.ingest.formats.vendors import ANYONE, HEADERS
from ldadual.ingest.record import BadField, Item, Record
from ldadual.rewrite.edits import Cells, Passage
from ldadual.rewrite.names import Renamer
from ldadual.rewrite.styles import AS_LABEL, GIVEN_FIRST, style_of, written_like
from ldadual.rewrite.tagged import WOS_STYLES, wos_values

# A change takes a row's cells, and returns the new text of some of them, by column.
Change = Callable[[list[str], Renamer], dict[int, str]]

_SAMPLE_ROWS = 200  # how many rows are looked at to tell a column's style; chosen by hand
# Columns that people add to their own tables.
_SINGLE_AUTHORS = "firstauthor lastauthor correspondingauthor correspondingauthors seniorauthor"
# These columns hold bibliometrix's keys (`LUND BA, 2019, MAR NOTES`), to which it matches
# references.
_SHORT_REFERENCES = ("sr", "srfull")


def wos_passages(file: TextFile, found: TextTable) -> Iterator[Passage]:
    """Web of Science's own tables, and those that bibliometrix saves under its tags."""
    places, rows = wos.tag_places(found), list(wos.rows_of(found))
    styles, lists = dict(WOS_STYLES), ""
    for tag in styles.keys() & places.keys():
        cells = [row.cells[places[tag]] for row in rows[:_SAMPLE_ROWS]]
        names, lists = wos.listed(cells), " ".join([lists, *cells])
        with_commas = 2 * sum("," in name for name in names) >= len(names)
        styles[tag] = written_like(names, styles[tag]) if with_commas else style_of(names)
    joiner = ";" if ";" in lists and "; " not in lists else "; "

    def change(cells: list[str], renamer: Renamer) -> dict[int, str]:
        values = {tag: cells[place] for tag, place in places.items()}
        new = wos_values(values, renamer, joiner, styles)
        changed = {places[tag]: text for tag, text in new.items()}
        return changed | _short_references(found.names, cells, renamer, styles["AU"])

    for row in rows:
        item = table.convert_row(file, row, partial(wos.row_record, places))
        yield _passage(item, [row], found.delimiter, change)


def _short_references(
    names: list[str], cells: list[str], renamer: Renamer, style: str
) -> dict[int, str]:
    first = next((n for n, author in enumerate(renamer.authors) if not author.group), None)
    changed = {}
    for place, name in enumerate(names):
        if name in _SHORT_REFERENCES and first is not None and "," in cells[place]:
            author = renamer.name(first, written_like([style], "Lund BA")).replace(".", "")
            changed[place] = f"{author},{cells[place].partition(',')[2]}"
    return changed


def scopus_passages(file: TextFile) -> Iterator[Passage]:
    found, rows = scopus.table_and_rows(file)
    every = list(rows)
    items = [table.convert_row(file, row, partial(scopus.record, found.names)) for row in every]
    sound = [row.cells for row, item in zip(every, items, strict=True) if hasattr(item, "authors")]
    change = _Scopus(found.names, sound[:_SAMPLE_ROWS]).change
    for row, item in zip(every, items, strict=True):
        yield _passage(item, [row], found.delimiter, change)


def table_passages(file: TextFile, reading: Mapping[str, Any]) -> Iterator[Passage]:
    separator = reading.get("author_separator")
    found, layout, rows = table.open_table(file, reading.get("columns") or {}, separator)
    records = list(table.with_rows(file, layout, rows))
    sample = [r.row.cells for item, own in records if isinstance(item, Record) for r in own]
    surname_first = reading.get("name_order") == "surname-first"
    writer = _Columns(layout, found.names, sample[:_SAMPLE_ROWS], separator, surname_first)
    for item, own in records:
        if len(own) == 1:
            yield _passage(item, [own[0].row], found.delimiter, writer.change)
        else:
            removed = [Cells(read.row, found.delimiter, None) for read in own]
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
    """Scopus's layouts differ in how they write a name, so each column keeps its own style."""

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

    def _bylines(self, cells: list[str], renamer: Renamer) -> dict[int, str]:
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

        def names(olds: list[str], style: str) -> list[str]:
            pairs = zip(olds, found, strict=True)
            return [renamer.name(at[0], style) if at else old for old, at in pairs]

        affiliated = names(short, self._affiliated)
        entries = scopus.affiliation_entries(short, full, row.get("authorswithaffiliations", ""))
        old_ids = row.get("authorsid", "")
        new = {
            "authors": self._joiner.join(names(short, self._short)),
            "authorfullnames": "; ".join(
                f"{name} ({number})" if number else name
                for name, number in zip(
                    names(full, written_like([self._short], AS_LABEL)), ids, strict=True
                )
            ),
            "authorsid": _numbers_replaced(old_ids, ids) if all(ids) else old_ids,
            "authorswithaffiliations": ";".join(
                " " * name.startswith(" ") + affiliated[author] + rest if name else rest
                for author, name, rest in entries
            ),
        }
        return {self._names.index(name): text for name, text in new.items() if row.get(name)}

    def change(self, cells: list[str], renamer: Renamer) -> dict[int, str]:
        changed = self._bylines(cells, renamer)
        late: dict[str, Callable[[str], str]]
        late = {"correspondenceaddress": renamer.leading, "references": renamer.references}
        for name in late.keys() & self._names:
            place = self._names.index(name) + scopus.surplus(self._names, cells)
            changed[place] = late[name](cells[place])
        return changed


def _numbers_replaced(text: str, numbers: list[str]) -> str:
    waiting = iter(numbers)
    return scopus.AUTHOR_ID.sub(lambda old: next(waiting, old[0]), text)


class _Columns:
    """The columns of a table that is described in `vendors`, or is a user's own."""

    def __init__(
        self,
        layout: Layout,
        names: list[str],
        sample: list[list[str]],
        separator: str | None,
        surname_first: bool,
    ) -> None:
        self.layout, self.names, self._separator = layout, names, separator
        vendor, main = layout.vendor, layout.places["authors"]
        headers = f"{vendor.headers.get('authors', '')} {HEADERS['authors']}".split()
        self._styles: dict[int, str] = {}  # of each column that lists the authors
        for place in [main, *(n for n, name in enumerate(names) if name in headers)]:
            found = [name for row in sample for name in self._names_in(row[place])]
            style = style_of(found) if vendor is ANYONE else written_like(found, vendor.style)
            if surname_first and style.upper() == GIVEN_FIRST.upper():
                style = written_like([style], "Lund Bo A.")
            self._styles[place] = style

    def change(self, cells: list[str], renamer: Renamer) -> dict[int, str]:
        layout, vendor = self.layout, self.layout.vendor
        renamer.plain_initials = vendor.name == "Lens"
        lists = {place: style for place, style in self._styles.items() if cells[place].strip()}
        changed = {n: self._list(cells[n], renamer, style) for n, style in lists.items()}
        style = self._styles[layout.places["authors"]]
        changed |= _short_references(self.names, cells, renamer, style)
        for place, name in enumerate(self.names):
            if place in changed or not cells[place].strip():
                continue
            if place == layout.places.get("affiliations") and vendor.addresses == "names first":
                changed[place] = renamer.in_brackets(cells[place], style, round_too=True)
            elif name in f"{vendor.repeats} {_SINGLE_AUTHORS}".split():
                changed[place] = renamer.leading(cells[place], style)
            elif place == layout.places.get("correspondence"):
                changed[place] = renamer.leading(cells[place])
            elif place == layout.places.get("references") or name == "cr":
                changed[place] = renamer.references(cells[place])
        ids = layout.cell(cells, "author-ids").split("|")
        if vendor.id_kind == "openalex" and len(ids) == len(renamer.authors) and any(ids):
            changed[layout.places["author-ids"]] = "|".join(
                re.sub(r"A\d+\Z", renamer.vendor_id(position, "openalex") or r"\g<0>", old)
                for position, old in enumerate(ids)
            )
        return changed

    def row_by_row(self, rows: list[ReadRow], delimiter: str, renamer: Renamer) -> Iterator[Cells]:
        """Rewrite a record that has a row for each author, or for each author's affiliation."""
        place = self.layout.places["authors"]
        for read, position in zip(rows, byline_places(rows), strict=True):
            style = AS_LABEL if renamer.plain_lists else self._styles[place]
            yield Cells(read.row, delimiter, {place: renamer.name(position, style)})

    def _text(self, cell: str) -> str:
        """Clean a cell in the way that the reader cleans a cell of authors."""
        return self.layout.cell([cell] * len(self.names), "authors")

    def _names_in(self, cell: str) -> list[str]:
        try:
            return self.layout.names(self._text(cell))
        except BadField:  # a second column of authors need not be readable
            return []

    def _list(self, cell: str, renamer: Renamer, style: str) -> str:
        """Rewrite a cell of authors, keeping the separators between the names if possible."""
        text, old = self._text(cell), self._names_in(cell)
        if not old:
            return cell
        joiner = self._separator or self.layout.vendor.separator or "; "
        joiner = f" {joiner.strip()} " if joiner.strip().isalpha() else joiner
        if renamer.plain_lists and "," not in joiner:
            style = AS_LABEL
        new = renamer.listed(old, style)
        if listed(text) is not None:
            return repr([name for names in new for name in names])
        in_place = None if renamer.plain_lists else _replaced(text, old, new)
        return escape_cell(in_place or joiner.join(name for names in new for name in names))


def _replaced(text: str, old: list[str], new: list[list[str]]) -> str | None:
    """Replace each name in place. Return None if the text would not keep the new names apart."""
    pieces: list[str] = []
    done = 0
    for name, names in zip(old, new, strict=True):
        begin = text.find(name, done)
        if begin < 0 or len(names) != 1 or (pieces and not text[done:begin].strip(" ")):
            return None
        pieces += [text[done:begin], names[0]]
        done = begin + len(name)
    last_stop = old[-1].endswith(".") and text.count(".") == 1 and "." not in pieces[-1]
    return "".join(pieces) + "." * last_stop + text[done:]
