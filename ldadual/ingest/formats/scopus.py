"""Scopus CSV, whose layouts write `Lund B., Oste A.`, `Lund B.; Oste A.` or `B., Lund, Bo`."""

import re
from collections.abc import Iterator
from functools import partial

from ldadual.errors import UserError
from ldadual.files.tables import RawRow, TextTable
from ldadual.files.text import TextFile
from ldadual.ingest.bylines import author_named, is_cut_short, split_prose
from ldadual.ingest.formats import details
from ldadual.ingest.formats.addresses import Byline, add_own_addresses
from ldadual.ingest.formats.table import convert_row
from ldadual.ingest.record import (
    LONGEST_FIELD,
    Author,
    BadField,
    Item,
    KeyKind,
    Record,
    author_id,
    citations_in,
    pubmed_in,
    stated_year,
)
from ldadual.names.parsing import letters, parse_name

EID = re.compile(r"2-s2\.0-\d+")
AUTHOR_ID = re.compile(r"(?<![\d.])\d{5,}(?![\dEe])")  # and no part of `5.79901E+10`
INITIALS_FIRST = re.compile(r"\s*(?:[^\W\d_]\.[ -]?)+, (?=\S)")

# The columns in which Scopus leaves the entities of publishers' HTML.
_PROSE = (
    "title",
    "sourcetitle",
    "affiliations",
    "authorswithaffiliations",
    "authorkeywords",
    "indexkeywords",
    "abstract",
)
_PARTS_COMPARED = 8  # of an address, from its end; enough to reach its institution
_WITH_ID = re.compile(r"(.*)\((\d+)\)\s*", re.DOTALL)


def is_header(names: list[str]) -> bool:
    own = {"eid", "authorsid", "authorswithaffiliations"}
    from_scival = "scopussourcetitle" in names or "scopusauthorids" in names
    return _has_authors(names) and not own.isdisjoint(names) and not from_scival


def read(file: TextFile) -> Iterator[Item]:
    table, rows = table_and_rows(file)
    return (convert_row(file, row, partial(record, table.names)) for row in rows)


def table_and_rows(file: TextFile) -> tuple[TextTable, Iterator[RawRow]]:
    table = TextTable.find(file, lambda names: _has_authors(names) + is_header(names))
    if table is None:
        raise UserError(f"{file.name}: not a Scopus export: it has no column of authors")
    return table, table.rows(least=table.column("eid") + 1, ragged=True)


def surplus(names: list[str], cells: list[str]) -> int:
    """Count a row's extra funding cells, which shift its later cells in older exports."""
    after = cells[names.index("eid") :] if "eid" in names else []
    return next((n for n, cell in enumerate(after) if EID.fullmatch(cell.strip())), 0)


def record(names: list[str], cells: list[str]) -> Record:
    row = dict(zip(names, map(str.strip, cells), strict=False))
    row |= {name: details.without_entities(row[name]) for name in _PROSE if name in row}
    late = dict(zip(names, map(str.strip, cells[surplus(names, cells) :]), strict=False))
    eid = EID.search(f"{late.get('eid', '')} {row.get('link', '')}")
    title = row.get("title") or row.get("titles", "")
    if not (eid or title) and "eid" in names:
        raise BadField("the row has no title or EID")
    places = details.pieces(row.get("affiliations", ""))
    authors = _authors(row, places)
    byline = Byline(authors)
    byline.add_correspondence(late.get("correspondenceaddress", ""))
    abstract = row.get("abstract", "")
    return Record(
        authors=authors,
        key=eid[0] if eid else "",
        key_kind=KeyKind.VENDOR,
        title="" if title == "[No title available]" else title,
        venue=row.get("sourcetitle", ""),
        year=stated_year(row.get("year", "")),
        doi=row.get("doi", ""),
        pubmed=pubmed_in(late.get("pubmedid", "")),
        affiliations=byline.add_addresses(_unclaimed(places, authors)),
        keywords=details.pieces(row.get("authorkeywords") or row.get("indexkeywords", "")),
        abstract="" if abstract == "[No abstract available]" else abstract,
        references=details.references_in(late.get("references", "")),
        # Older exports leave the cell empty for a paper that nobody has cited.
        citations=citations_in(row["citedby"] or "0") if "citedby" in row else None,
        volume=row.get("volume", ""),
        issue=row.get("issue", ""),
        index_terms=row.get("indexkeywords", ""),
        short_venue=late.get("abbreviatedsourcetitle", ""),
        issn=late.get("issn", ""),
        language=late.get("languageoforiginaldocument", ""),
        publisher=late.get("publisher", ""),
        type=late.get("documenttype", ""),
        truncated=is_cut_short(row.get("authors", "")),
        pages=details.page_range(row.get("pagestart", ""), row.get("pageend", ""))
        or row.get("artno", ""),
    )


def spellings(row: dict[str, str]) -> tuple[list[str], list[str], list[str]]:
    """Return the short name, the fullest name and the id of each listed author."""
    ids = AUTHOR_ID.findall(row.get("authorsid", ""))
    full = details.pieces(row.get("authorfullnames", ""))
    text = row.get("authors", "")
    if ";" in text or 1 in (len(ids), len(full)) or INITIALS_FIRST.match(text):
        short = details.pieces(text)
        short = [name[m.end() :] if (m := INITIALS_FIRST.match(name)) else name for name in short]
    else:
        short = [name for name in split_prose(text, "inside") if name.strip()]
    if len(full) < len(short):
        full = short
    if len(ids) != len(full):
        ids = [""] * len(full)
    with_ids = [_WITH_ID.fullmatch(name) for name in full]
    ids = [match[2] if match else number for match, number in zip(with_ids, ids, strict=True)]
    full = [match[1] if match else name for match, name in zip(with_ids, full, strict=True)]
    return short if len(short) == len(full) else full, full, ids


def affiliation_entries(
    short: list[str], full: list[str], text: str
) -> Iterator[tuple[int, str, str]]:
    """Split "Authors with affiliations" at `;`. Yield each piece's author or -1, name and rest.

    A piece is a name, a comma and an affiliation, or the part of an affiliation after a `;`.
    """
    current = -1
    for entry in text.split(";"):
        parts, cut = entry.split(",", 3), 0
        for author in range(current + 1, min(current + 4, len(short))):
            if cut := _parts_in_name(parts, short[author], full[author]):
                current = author
                break
        name = ",".join(parts[:cut])
        yield current, name, entry[len(name) :]


def _has_authors(names: list[str]) -> bool:
    return "authors" in names or "authorfullnames" in names


def _authors(row: dict[str, str], places: list[str]) -> list[Author]:
    short, full, ids = spellings(row)
    found = [""] * len(full)
    text = row.get("authorswithaffiliations", "")
    has_semicolons = text.count(";") >= len(full)
    for author, name, rest in affiliation_entries(short, full, text):
        if name:
            found[author] = rest[1:].strip()
        elif author >= 0 and has_semicolons and len(found[author]) <= LONGEST_FIELD:
            found[author] += f";{rest}"
    endings = {tuple(place.split(", ")[-2:]) for place in places}
    authors = []
    for name, number, affiliations in zip(full, ids, found, strict=True):
        if named := author_named(name):
            add_own_addresses(named, _apart(affiliations, endings))
            named.vendor = author_id(number, "scopus")
            authors.append(named)
    return authors


def _unclaimed(places: list[str], authors: list[Author]) -> list[str]:
    """List the record's affiliations that no author has, such as those of authors cut off.

    The layout of 2025 leaves the departments out of the record's list, so endings are compared.
    """

    def ending(place: str) -> tuple[str, ...]:
        return tuple(place.strip(" .").split(", ")[-_PARTS_COMPARED:])

    own = {place for author in authors for place in details.pieces(author.affiliation)}
    claimed = {parts[cut:] for parts in map(ending, own) for cut in range(len(parts))}
    return [place for place in places if ending(place) not in claimed]


def _apart(affiliations: str, endings: set[tuple[str, ...]]) -> Iterator[str]:
    """Split an author's affiliations, which only commas separate, wherever one of `endings` is."""
    parts, begin = affiliations.split(", "), 0
    for end in range(2, len(parts)):
        if end - begin >= 2 and tuple(parts[end - 2 : end]) in endings:
            yield ", ".join(parts[begin:end])
            begin = end
    yield ", ".join(parts[begin:])


def _parts_in_name(parts: list[str], short: str, full: str) -> int:
    """Count the leading parts that spell this name, in full or with initials. 0 means no match."""
    wanted = letters(short[:500]), letters(full[:500])
    for count in range(min(len(parts), 3), 0, -1):
        if letters("".join(parts[:count])[:500]) in wanted:
            return count
    count = 1 if parts[0].rstrip().endswith(".") else 2
    found, name = parse_name(",".join(parts[:count])[:500]), parse_name(short[:500])
    return count if found.surname == name.surname and found.words[0][0] == name.words[0][0] else 0
