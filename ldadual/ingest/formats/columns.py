"""Turn a table's row into a record: which column holds each field, and how its cell is read."""

import re
from collections.abc import Mapping

from ldadual.corpus.affiliations import EMAIL
from ldadual.corpus.source_institutions import SourceInstitution
from ldadual.errors import UserError
from ldadual.files.tables import column_name, unescape_cell
from ldadual.files.text import TextFile
from ldadual.ingest import bylines
from ldadual.ingest.formats import details, openalex
from ldadual.ingest.formats.addresses import SEMICOLON, Byline, add_in_order
from ldadual.ingest.formats.details import EMPTY_CELLS
from ldadual.ingest.formats.literals import listed, objects_in
from ldadual.ingest.formats.vendors import HEADERS, MORE_AUTHORS, headers_of, known_names, vendor_of
from ldadual.ingest.record import (
    Author,
    BadField,
    KeyKind,
    Record,
    author_id,
    citations_in,
    pubmed_in,
    stated_year,
)

_SEPARATORS = [re.compile(mark) for mark in ("[;；؛]", r"\|+", "\n", " // ")]
_BETWEEN_CITED = re.compile(r";|,(?! ?(?:Jr|Sr|II|III|IV|2nd|3rd)\b| ?(?:[A-Z]\.-?)+(?:,|$))")
_NAME_THEN_ADDRESS = re.compile(r"([^()]*)\((.*)\)\s*", re.DOTALL)
_ONLY_INITIALS = re.compile(r"\W*+(?:[A-Z]\W++)+")  # `(A.O., B.V.)`: whose the address before it is
_AFTER_ADDRESS = re.compile(r"(?<=\));")
_VENDOR_KEY = re.compile(r"pub\.\d+|(\d{3}-){4}\d\d[\dX]|(https://openalex\.org/)?W\d+|2-s2\.0-\d+")
_ID_SCHEMES = {"scopusauthorids": "scopus", "scopusauthorid": "scopus", "researcherid": "wos"}
_NAME_THEN_ID = re.compile(r"[^\W\d][^/:]*/\w+-\d{4}-")  # Web of Science's `Lund, Bo/0000-0002-...`
# If a table has two columns for one of these fields, it is unclear which paper a row is.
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
        """`names` are the header's, found on `line`. `columns` and `separator` are options."""
        if not any(column_name(header) not in known_names(names) for header in columns.values()):
            names = known_names(names)
        self.vendor = vendor_of(names)
        self.places: dict[str, int] = {}
        chosen = {field: column_name(header) for field, header in columns.items()}
        for field in HEADERS:
            taken = () if field == "institutions" else chosen.values()  # also the affiliations
            free = (name for name in headers_of(self.vendor, field) if name not in taken)
            name = chosen.get(field) or next((name for name in free if name in names), None)
            if field in columns and name not in names:
                raise UserError(f"{file.name}: no column is called {columns[field]}")
            if name is not None:
                if names.count(name) > 1 and (field in _NEVER_TWICE or field in columns):
                    raise file.error(line, f"two columns are called {name}; rename one")
                chosen[field], self.places[field] = name, names.index(name)
        # A row may fill any of the vendor's columns for a venue, and all of those for a type.
        self._venues, self._types = (
            [names.index(n) for n in headers if n in names]
            for headers in (
                self.vendor.headers.get("venue", "").split(),
                [chosen["type"]] if "type" in columns else headers_of(self.vendor, "type"),
            )
        )
        self.more_authors = [
            place
            for place, name in enumerate(names)
            if MORE_AUTHORS.fullmatch(name) and place not in self.places.values()
        ]
        self._first_author_only = chosen.get("authors") == "firstauthor" and not self.more_authors
        # A column such as `Last author` may repeat one of the main list, unlike `Author 2`.
        self._may_repeat = {p for p in self.more_authors if names[p].isalpha()}
        self._id_scheme = _ID_SCHEMES.get(chosen.get("author-ids", ""), self.vendor.id_kind)
        self._separator = None
        if separator:
            word = separator.strip().isalpha()
            self._separator = re.compile(
                rf"\s{re.escape(separator.strip())}\s" if word else re.escape(separator)
            )
        self._comma: bylines.Comma | None = None
        self.unpaired: set[str] = set()  # fields that some row does not give once for each author

    def learn_commas(self, rows: list[list[str]]) -> None:
        cells = [self.cell(row, "authors")[:1000] for row in rows]
        if any(mark.search(cell) for mark in _SEPARATORS[:2] for cell in cells):
            self._comma = "inside"
            return
        shown = [bylines.comma_shown(cell) for cell in cells if cell]
        if "inside" not in shown:
            # A single cell `Ana Solbedo, Iria Luz` is ambiguous. Several such cells are taken for
            # lists, as few surnames have two words.
            self._comma = "between" if "between" in shown or len(shown) > 1 else None
        elif shown.count("inside") > 4 * shown.count("between"):
            self._comma = "inside"
        elif shown.count("between") > 4 * shown.count("inside"):
            self._comma = "between"

    def record(self, row: list[str]) -> Record:
        cell = {field: self.cell(row, field) for field in self.places}.get
        names = self.names(cell("authors", ""))
        cut_short = self._first_author_only or bylines.is_cut_short(cell("authors", ""))
        for place in self.more_authors:
            byline, text = Byline(bylines.authors_named(names)), _text(row[place])
            names += [
                n for n in self.names(text) if not (place in self._may_repeat and byline.find(n))
            ]
            cut_short = bylines.is_cut_short(text) if text else cut_short
        count = citations_in(cell("author-count", "")) or 0
        if self.vendor.id_kind == "openalex" and len(names) == openalex.MOST_LISTED:
            cut_short = count != len(names)
        authors, untied = self._authors(row, names, count)
        cited = details.citation_in(cell("citation", ""))
        venues = (_text(row[place]) for place in self._venues)
        return Record(
            authors=authors,
            key=cell("key", ""),
            key_kind=KeyKind.VENDOR if self._has_lasting_key(row) else KeyKind.LOCAL,
            title=": ".join(filter(None, (cell("title"), cell("subtitle")))),
            venue=cell("venue") or next(filter(None, venues), cited.venue),
            year=stated_year(cell("year") or cited.year),
            doi=cell("doi", ""),
            pubmed=pubmed_in(cell("pmid", "")),
            affiliations=untied,
            keywords=_texts(cell("keywords", ""))
            or details.keywords_in(cell("keywords", ""), cell("index-terms", "")),
            abstract=cell("abstract", ""),
            references=_texts(cell("references", "")) or _references(cell("references", "")),
            citations=citations_in(cell("citations", "")),
            volume=cell("volume") or cited.volume,
            issue=cell("issue") or cited.issue,
            pages=details.page_range(cell("pages", ""), cell("last-page", ""))
            or cell("article-number")
            or cited.pages,
            type=";".join(_text(row[place]) for place in self._types),
            retracted=cell("retracted", "").lower() in ("1", "1.0", "true", "yes", "y"),
            truncated=cut_short or count > len(names) > 0,
            institutions=self._institutions(row) if "institutions" in self.places else (),
        )

    def cell(self, row: list[str], field: str) -> str:
        return _text(row[self.places[field]]) if field in self.places else ""

    def names(self, text: str) -> list[str]:
        """Split a cell of authors into names. `et al.` and the like are kept."""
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
        if own == "\n\n":
            return details.pieces(text, "\n;")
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

    def _institutions(self, row: list[str]) -> list[str]:
        text = self.cell(row, "institutions")
        if text.lstrip("|").startswith("{"):
            places = objects_in(self.cell(row, "institution-addresses"))
            return [
                *openalex.institutions_of(
                    {"institutions": objects_in(text), "affiliations": places}
                )
            ]
        names = self._organisations(row, text)
        ids = details.pieces(self.cell(row, "institution-ids"), "|;,")
        kind = self.vendor.institution_id_kind
        ids = [own if "ror.org/" in own else f"{kind}:{own.rpartition('/')[2]}" for own in ids]
        paired = zip(names, ids if len(ids) == len(names) else [""] * len(names), strict=True)
        return [SourceInstitution(n, own, "", n).text for n, own in paired if n not in EMPTY_CELLS]

    def _organisations(self, row: list[str], text: str) -> list[str]:
        """Split a list of names. Older exports of SciVal have commas there, and between the ids."""
        return details.pieces(text, "," if "," in self.cell(row, "institution-ids") else "|;")

    def _authors(
        self, row: list[str], names: list[str], count: int
    ) -> tuple[list[Author], list[str]]:
        """Return the authors with their details, and the addresses that are tied to no author.

        `count` is the number of authors that the row states. It may name only the first few.
        """
        named = [bylines.authors_in(name) for name in names]
        authors = [author for found in named for author in found]
        # Where one name holds a person and a group, the details are the person's.
        owners = [min(found, key=lambda a: a.group) if found else Author("") for found in named]
        byline = Byline(authors)
        self._add_ids(row, owners, byline, count)
        emails = self._for_each(row, "emails", len(named))
        if emails is None:
            byline.add_emails(EMAIL.findall(self.cell(row, "emails")), in_order=False)
        for author, email in zip(owners, emails or (), strict=False):
            author.email = email or author.email
        untied = self._add_addresses(row, owners, byline)
        byline.add_correspondence(self.cell(row, "correspondence"))
        return authors, untied

    def _add_ids(self, row: list[str], owners: list[Author], byline: Byline, count: int) -> None:
        for field in ("orcids", "author-ids"):
            text = self.cell(row, field)
            if "; ORCID:" in text or (text and self.vendor.name == "Ovid"):
                byline.add_named_orcids(text)
            elif _NAME_THEN_ID.match(text):
                entries = details.pieces(text)
                byline.add_ids(*(((), entries, "wos") if field == "author-ids" else (entries,)))
            elif text:
                values = self._for_each(row, field, len(owners))
                if values is None and count > len(owners):
                    values = self._for_each(row, field, count)
                first = self.cell(row, "first-author-id") * (field == "author-ids")
                if values is None or (first and first not in values[:1]):
                    self.unpaired.add(field)
                    continue
                for author, value in zip(owners, values, strict=False):
                    if field == "orcids":
                        author.orcid = value
                    else:
                        author.vendor = author_id(value, self._id_scheme) or author.vendor

    def _add_addresses(self, row: list[str], owners: list[Author], byline: Byline) -> list[str]:
        text = self.cell(row, "affiliations")
        if not text:
            return []
        if self.vendor.addresses == "names first":
            return byline.add_addresses(text.splitlines())
        if self.vendor.addresses == "untied":
            return byline.add_addresses(self._organisations(row, text), one_for_all=True)
        if text[0] == "[" and text[1:2].isalpha() and not text.startswith("[None"):
            return byline.add_addresses(bylines.split_outside_brackets(text, SEMICOLON))
        if self.vendor.addresses == "after names":
            return _add_after_names(byline, text)
        values = self._for_each(row, "affiliations", len(owners))
        if values is None:
            self.unpaired.add("affiliations")
            places = listed(text) or details.pieces(text, "|;")
            return [place for place in places if place not in EMPTY_CELLS]
        add_in_order(owners, [value.split("|") for value in values])
        return []

    def _for_each(self, row: list[str], field: str, authors: int) -> list[str] | None:
        """Split a cell into a value for each author, or return None if the count does not fit."""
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
        return ["" if value.strip() in EMPTY_CELLS else value.strip() for value in values]


def _text(cell: str) -> str:
    text = details.without_entities(unescape_cell(cell.strip()))
    return "" if text in EMPTY_CELLS else text


def _texts(text: str) -> list[str] | None:
    """Read a list as `listed` does, but return None for a bad one instead of failing."""
    try:
        return listed(text)
    except BadField:
        return None


def _references(text: str) -> list[str]:
    """Read the references in a cell, unless the column only holds their number."""
    return [] if text == "[]" or citations_in(text) is not None else details.references_in(text)


def _add_after_names(byline: Byline, text: str) -> list[str]:
    """Read `Lund, Bo (Reef Lab; Tide Lab); Oste, Al ()`. Return what fits no author."""
    entries = bylines.split_outside_brackets(
        text, _AFTER_ADDRESS if text.count("(") != text.count(")") else SEMICOLON
    )
    untied, own = [], {id(author): list[str]() for author in byline.authors}
    for position, entry in enumerate(entries):
        if match := _NAME_THEN_ADDRESS.fullmatch(entry):
            name, pieces = match[1].strip(), details.pieces(match[2])
            addresses = [piece for piece in pieces if not _ONLY_INITIALS.fullmatch(piece)]
            in_place = byline.authors[position : position + 1]
            author = in_place[0] if [a.name for a in in_place] == [name] else byline.find(name)
            if author:
                own[id(author)] += addresses
            else:
                untied += addresses
    add_in_order(byline.authors, list(own.values()))
    return untied
