"""Web of Science: plain text, tab-separated, and its spreadsheet under each set of headers."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ldadual.corpus.affiliations import EMAIL
from ldadual.files.tables import RawRow, TextTable
from ldadual.files.text import TextFile
from ldadual.ingest.bylines import (
    authors_named,
    is_cut_short,
    split_crowded,
    split_outside_brackets,
)
from ldadual.ingest.formats import details
from ldadual.ingest.formats.addresses import SEMICOLON, Byline
from ldadual.ingest.formats.table import convert_row
from ldadual.ingest.formats.tagged import (
    Entry,
    Fields,
    Syntax,
    plain_record,
    read_tagged,
    tags_from,
)
from ldadual.ingest.record import Author, Item, KeyKind, Record, stated_year

SYNTAX = Syntax(
    "a Web of Science export",
    start=re.compile(r"^(FN .*\nVR \d|PT [A-Z] *\n+[A-Z][A-Z0-9] )", re.MULTILINE),
    tag_line=re.compile(r"([A-Z][A-Z0-9])(?=\s|$)(.*)"),
    opener="PT",
    closer="ER",
    outside=("FN", "VR", "EF"),
)
AUTHOR_TAGS = ("AF", "AU", "BF", "BA")  # the first that a record fills gives its authors

_TAGS = tags_from(
    "title=TI, venue=SO, doi=DI, pmid=PM, abstract=AB, citations=TC|Z9, volume=VL, issue=IS, "
    "pages=BP, last-page=EP, article-number=AR, index-terms=ID, short-venue=J9|JI, issn=SN|EI, "
    "language=LA, publisher=PU"
)
_SHORTEST_UT = 9  # a real id is longer than this, and a row's number is shorter
_PUBLICATION_TYPES = {"J": "journal", "C": "conference"}  # they stand in for a missing `DT`
# Each tag's other headers in a table, as `column_name` gives them.
_HEADERS = {
    "AU": "authors",
    "AF": "authorfullnames",
    "BA": "bookauthors",
    "BF": "bookauthorfullnames",
    "CA": "groupauthors",
    "TI": "articletitle documenttitle title",
    "SO": "sourcetitle publicationname journal",
    "C1": "addresses authoraddress",
    "C3": "affiliations",
    "RP": "reprintaddresses reprintaddress",
    "EM": "emailaddresses emailaddress",
    "RI": "researcherids researcheridnumber researcheridnumbers",
    "OI": "orcids orcididentifier orcidnumbers",
    "PY": "publicationyear yearpublished year",
    "EA": "earlyaccessdate",
    "DI": "doi",
    "PM": "pubmedid",
    "UT": "utuniquewosid utuniqueid utaccessionnumber accessionnumber",
    "DE": "authorkeywords",
    "ID": "keywordsplus",
    "AB": "abstract",
    "CR": "citedreferences",
    "TC": "timescitedwoscore timescited",
    "Z9": "timescitedalldatabases",
    "VL": "volume",
    "IS": "issue",
    "J9": "journalabbreviation",
    "SN": "issn",
    "LA": "language",
    "PU": "publisher",
    "DT": "documenttype",
    "PT": "publicationtype",
    "BP": "startpage beginningpage",
    "EP": "endpage endingpage",
    "AR": "articlenumber",
}
# Anyone may head a table with AU and TI. Only Web of Science's have one of these as well.
_OWN_TAGS = frozenset("pt af c1 rp ut ri oi ca ba".split())
_OWN_HEADERS = frozenset(
    "utuniquewosid utuniqueid utaccessionnumber reprintaddresses timescitedwoscore "
    "bookgroupauthors researcherids".split()
)
# A sheet that a user has cut down to a few columns is known by these together.
_OWN_TOGETHER = (
    "articletitle addresses",
    "articletitle authorfullnames",
    "authorfullnames addresses",
    "articletitle sourcetitle publicationyear affiliations",
)


def is_header(names: list[str]) -> bool:
    tags = ("au" in names or "af" in names) and ("ti" in names or "ut" in names)
    cut_down = any(set(headers.split()) <= set(names) for headers in _OWN_TOGETHER)
    return (tags and not _OWN_TAGS.isdisjoint(names)) or cut_down or bool(_OWN_HEADERS & {*names})


def find_table(file: TextFile) -> TextTable | None:
    return TextTable.find(file, lambda names: is_header(names) or {"au", "ti"} <= set(names))


def read(file: TextFile) -> Iterator[Item]:
    table = find_table(file)
    if table is None:
        return read_tagged(file, SYNTAX, record)
    convert = partial(row_record, tag_places(table))
    return (convert_row(file, row, convert) for row in rows_of(table))


def rows_of(table: TextTable) -> Iterator[RawRow]:
    return table.rows(least=tag_places(table).get("UT", -1) + 1)


def tag_places(table: TextTable) -> dict[str, int]:
    """Map each tag that a table has to its column."""
    return {
        tag: table.names.index(found[0])
        for tag, headers in _HEADERS.items()
        if (found := [name for name in (tag.lower(), *headers.split()) if name in table.names])
    }


def row_record(places: dict[str, int], cells: list[str]) -> Record:
    texts = {tag: cells[place].strip() for tag, place in places.items()}
    return record(Fields(Entry(t, [x]) for t, x in texts.items() if x not in details.EMPTY_CELLS))


def listed(lines: list[str]) -> list[str]:
    """Split a field that has one value a line, or `;` between its values."""
    pieces = split_outside_brackets(";".join(lines), SEMICOLON)
    return list(filter(None, map(str.strip, pieces)))


def _references(text: str) -> list[str]:
    """Split references at `; `, as a DOI may hold `;`. bibliometrix leaves out the space."""
    return text.split("; ") if "; " in text else re.split(r";(?=[A-Z\[])", text)


def record(fields: Fields) -> Record:
    names = listed(next(filter(None, map(fields.lines, AUTHOR_TAGS)), []))
    authors = authors_named(split_crowded(names[0]) if len(names) == 1 else names)
    return replace(with_details(fields, authors), truncated=is_cut_short(*names))


def with_details(fields: Fields, authors: list[Author], id_scheme: str = "wos") -> Record:
    """Build the record of these authors, with everything that the other tags say."""
    byline = Byline(authors)
    # Before 2008 addresses were not tied to authors.
    untied = byline.add_addresses(listed(fields.lines("C1")), one_for_all=True)
    byline.add_reprint_addresses("; ".join(fields.values("RP")))
    byline.add_emails(EMAIL.findall(fields.first("EM")))
    byline.add_ids(listed(fields.values("OI")), listed(fields.values("RI")), id_scheme)
    cited, key = fields.lines("CR"), fields.first("UT")
    return replace(
        plain_record(fields, _TAGS),
        authors=authors + [Author(name, group=True) for name in listed(fields.lines("CA"))],
        key=key if re.search("[1-9]", key) else "",  # and not a placeholder such as `NOTREPORTED`
        key_kind=KeyKind.VENDOR if len(key) >= _SHORTEST_UT else KeyKind.LOCAL,
        year=stated_year(fields.first("PY", "EA")),
        type=fields.first("DT") or _PUBLICATION_TYPES.get(fields.first("PT"), ""),
        affiliations=untied,
        institutions=details.institutions_named(details.pieces(fields.first("C3"))),
        keywords=details.pieces(fields.first("DE", "ID")),
        references=_references(cited[0]) if len(cited) == 1 else cited,
    )
