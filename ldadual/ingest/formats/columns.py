"""From one row of a table to a record: which column holds each field, and how its cell is read."""

import ast
import html
import re
import warnings
from collections.abc import Mapping

from ldadual.errors import UserError
from ldadual.files.tables import column_name, unescape_cell
from ldadual.files.text import TextFile
from ldadual.ingest import bylines
from ldadual.ingest.formats import details, openalex
from ldadual.ingest.formats.addresses import SEMICOLON, Byline, add_own_addresses
from ldadual.ingest.formats.vendors import HEADERS, headers_of, vendor_of
from ldadual.ingest.record import (
    Author,
    BadField,
    KeyKind,
    Record,
    citations_in,
    pubmed_in,
    stated_year,
)

_SEPARATORS = [re.compile(mark) for mark in ("[;；؛]", r"\|+", "\n")]
_BETWEEN_CITED = re.compile(r";|,(?! ?(?:Jr|Sr|II|III|IV|2nd|3rd)\b| ?(?:[A-Z]\.-?)+(?:,|$))")
_ENTITY = re.compile(r"&#?\w{2,8};")
_EMPTY = frozenset(("NA", "N/A", "#N/A", "NaN", "nan", "NULL", "null", "None", "-"))
_LONGEST_LIST = 1_000_000
_NAME_THEN_ADDRESS = re.compile(r"([^()]*)\((.*)\)\s*", re.DOTALL)
_VOLUME_AND_PAGES = re.compile(r"\d{4}[^.;:]*;([^(:.]+)[^:.]*(?::([^.]+))?")
_AFTER_ADDRESS = re.compile(r"(?<=\));")
_VENDOR_KEY = re.compile(r"pub\.\d+|(\d{3}-){4}\d\d[\dX]|(https://openalex\.org/)?W\d+")
# A second column under one of these names makes it unclear which paper a row is.
_NEVER_TWICE = ("authors", "key", "title", "venue", "year", "doi", "pmid")


class Layout:
    """Which column holds each field, and how the authors in a cell are told apart."""

    def __init__(
        self,
        file: TextFile,
        line: int,
        names: list[str],
        columns: Mapping[str, str],
        separator: str | None,
    ) -> None:
        """`names` are the header's, on `line`. `columns` and `separator` are the user's options."""
        self.vendor = vendor_of(names)
        self.places: dict[str, int] = {}
        chosen = {field: column_name(header) for field, header in columns.items()}
        for field in HEADERS:
            free = (n for n in headers_of(self.vendor, field) if n not in chosen.values())
            name = chosen.get(field) or next((name for name in free if name in names), None)
            if field in columns and name not in names:
                raise UserError(f"{file.name}: no column is called {columns[field]}")
            if name is not None:
                if names.count(name) > 1 and (field in _NEVER_TWICE or field in columns):
                    raise file.error(line, f"two columns are called {name}; rename one")
                chosen[field], self.places[field] = name, names.index(name)
        self._venues = [
            names.index(n) for n in self.vendor.headers.get("venue", "").split() if n in names
        ]
        self._separator = None
        if separator:
            word = separator.strip().isalpha()
            self._separator = re.compile(
                rf"\s{re.escape(separator.strip())}\s" if word else re.escape(separator)
            )
        self._comma: bylines.Comma | None = None
        self.unpaired: set[str] = set()  # the fields of which some row lacks one for each author

    def learn_commas(self, rows: list[list[str]]) -> None:
        cells = [self.cell(row, "authors")[:1000] for row in rows]
        if any(mark.search(cell) for mark in _SEPARATORS[:2] for cell in cells):
            self._comma = "inside"
            return
        shown = [bylines.comma_shown(cell) for cell in cells if cell]
        if "inside" not in shown:
            # One `Ana Solbedo, Iria Luz` shows nothing, but few surnames have two words.
            self._comma = "between" if "between" in shown or len(shown) > 1 else None
        elif shown.count("inside") > 4 * shown.count("between"):
            self._comma = "inside"
        elif shown.count("between") > 4 * shown.count("inside"):
            self._comma = "between"

    def record(self, row: list[str]) -> Record:
        cell = {field: self.cell(row, field) for field in self.places}.get
        authors, untied = self._authors(row)
        cited = _VOLUME_AND_PAGES.search(cell("citation", "")[:1000])
        volume, pages = cited.groups("") if cited else ("", "")
        venues = (row[place].strip() for place in self._venues)
        return Record(
            authors=authors,
            key=cell("key", ""),
            key_kind=KeyKind.VENDOR if self._has_lasting_key(row) else KeyKind.LOCAL,
            title=cell("title", ""),
            venue=cell("venue") or next(filter(None, venues), ""),
            year=stated_year(cell("year", "")),
            doi=cell("doi", ""),
            pubmed=pubmed_in(cell("pmid", "")),
            affiliations=untied,
            keywords=_texts(cell("keywords", ""))
            or details.keywords_in(cell("keywords", ""), cell("index-terms", "")),
            abstract=cell("abstract", ""),
            references=_texts(cell("references", "")) or _references(cell("references", "")),
            citations=citations_in(cell("citations", "")),
            volume=cell("volume", volume),
            pages=details.page_range(cell("pages", pages), cell("last-page", "")),
        )

    def cell(self, row: list[str], field: str) -> str:
        text = unescape_cell(row[self.places[field]].strip()) if field in self.places else ""
        if "&" in text:
            text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
        return "" if text in _EMPTY else text

    def names(self, text: str) -> list[str]:
        """The names in a cell of authors, with `et al.` and the like."""
        names = listed(text)
        if names is None:
            names = self._split(text)
        names = [name.strip().removeprefix("and ").removeprefix("& ") for name in names]
        return names if names[-1:] != [""] else names[:-1]

    def _split(self, text: str) -> list[str]:
        if self._separator:
            return bylines.split_outside_brackets(text, self._separator)
        own = self.vendor.separator
        if own == "" and ";" not in text and (names := bylines.split_run_together(text))[1:]:
            return names
        if own == ", ":
            return bylines.split_outside_brackets(
                text, SEMICOLON if ";" in text else _BETWEEN_CITED
            )
        if own == "|":
            return text.split(own)
        mark = next((mark for mark in _SEPARATORS if mark.search(text)), None)
        if mark is None and own is None:
            return bylines.split_prose(text, self._comma)
        if own == "" and mark is None:
            return bylines.split_prose(names[0], "between") if "," in text else names
        pieces = bylines.split_outside_brackets(text, mark or SEMICOLON)
        return [name for piece in pieces for name in bylines.split_crowded(piece)]

    def _has_lasting_key(self, row: list[str]) -> bool:
        """Whether the key is the vendor's, and not from a column that a user added."""
        key = self.cell(row, "key")
        return self.vendor.lasting_keys and bool(_VENDOR_KEY.fullmatch(key))

    def _authors(self, row: list[str]) -> tuple[list[Author], list[str]]:
        """The authors with all that is tied to each, and the addresses that are tied to none."""
        named = [bylines.authors_in(name) for name in self.names(self.cell(row, "authors"))]
        authors = [author for found in named for author in found]
        # Where one name holds a person and a group, the details are the person's.
        owners = [min(found, key=lambda a: a.group) if found else Author("") for found in named]
        byline = Byline(authors)
        for field in ("orcids", "author-ids", "emails"):
            values = self._for_each(row, field, len(named))
            if values is None and field == "emails":
                byline.add_emails(bylines.EMAIL.findall(self.cell(row, field)), in_order=False)
            elif values is None:
                self.unpaired.add(field)
            for author, value in zip(owners, values or (), strict=False):
                if field == "orcids":
                    author.orcid = value
                elif field == "emails":
                    author.email = value or author.email
                elif self.vendor.id_kind == "openalex":
                    author.vendor = openalex.author_id(value)
                else:
                    author.vendor = value and f"{self.vendor.id_kind}:{value}"
        untied = self._add_addresses(row, owners, byline)
        byline.add_correspondence(self.cell(row, "correspondence"))
        return authors, untied

    def _add_addresses(self, row: list[str], owners: list[Author], byline: Byline) -> list[str]:
        text = self.cell(row, "affiliations")
        if not text:
            return []
        if self.vendor.addresses == "names first":
            return byline.add_addresses(text.splitlines())
        if self.vendor.addresses == "after names":
            return _add_after_names(byline, text)
        values = self._for_each(row, "affiliations", len(owners))
        if values is None:
            self.unpaired.add("affiliations")
            return [
                place for place in listed(text) or details.pieces(text, "|;") if place not in _EMPTY
            ]
        for author, value in zip(owners, values, strict=True):
            add_own_addresses(author, value.split("|"))
        return []

    def _for_each(self, row: list[str], field: str, authors: int) -> list[str] | None:
        """A column's value for each author, or None unless it is clear whose each one is."""
        text = self.cell(row, field)
        if not text or not authors:
            return [""] * authors
        values = listed(text)
        if values is None and authors == 1:
            return [text]
        values = values or re.split(
            r"\|" if "|" in text or self.vendor.separator == "|" else ";", text
        )
        if len(values) == 1 and field != "affiliations":
            values = text.split(",")
        if len(values) == authors + 1 and not values[-1].strip():
            values.pop()
        if len(values) != authors:
            return None
        return ["" if value.strip() in _EMPTY else value.strip() for value in values]


def listed(text: str) -> list[str] | None:
    """The texts in a cell such as `['A', 'B']`, which is how pandas saves a list."""
    if not re.match(r"""\[\s*(['"\]]|None)""", text) or len(text) > _LONGEST_LIST:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            values = ast.literal_eval(text)
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        raise BadField(f"cannot read the list {text[:40]!r}") from None
    return ["" if value is None else str(value) for value in values]


def _texts(text: str) -> list[str] | None:
    """`listed`, for a field that is not worth refusing a record for."""
    try:
        return listed(text)
    except BadField:
        return None


def _references(text: str) -> list[str]:
    """A column headed References may only count them."""
    return [] if text == "[]" or citations_in(text) is not None else details.references_in(text)


def _add_after_names(byline: Byline, text: str) -> list[str]:
    """Read `Lund, Bo (Reef Lab; Tide Lab); Oste, Al ()`. Return what fits no author."""
    entries = bylines.split_outside_brackets(
        text, _AFTER_ADDRESS if text.count("(") != text.count(")") else SEMICOLON
    )
    untied = []
    for position, entry in enumerate(entries):
        if match := _NAME_THEN_ADDRESS.fullmatch(entry):
            name, addresses = match[1].strip(), details.pieces(match[2])
            in_place = byline.authors[position : position + 1]
            author = in_place[0] if [a.name for a in in_place] == [name] else byline.find(name)
            if author:
                add_own_addresses(author, addresses)
            else:
                untied += addresses
    return untied
