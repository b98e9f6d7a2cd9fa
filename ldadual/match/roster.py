"""A roster: a list of people, such as an institute's staff, with whatever is known of each."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ldadual.columns.texts import tidy
from ldadual.corpus import emails
from ldadual.errors import UserError
from ldadual.files.tables import column_name, read_table
from ldadual.ingest.frames import is_path, plain_rows
from ldadual.ingest.record import doi_in, email_in, orcid_in
from ldadual.runtime.progress import log

# Each column, and the other headers that staff lists give it. All of them are read.
_HEADERS = {
    "name": (),
    "affiliation": ("affiliations", "institution", "institute", "organisation", "organization"),
    "email": ("emails", "emailaddress", "emailaddresses"),
    "orcid": ("orcids", "orcidid", "orcidids"),
    "doi": ("dois",),
}
_ALL_HEADERS = [header for column, others in _HEADERS.items() for header in (column, *others)]
_BETWEEN = {  # what may stand between two values in one cell; a DOI can hold a semicolon
    "email": re.compile(r"[\s;,|]+"),
    "orcid": re.compile(r"[;,|] ?"),
    "doi": re.compile(r"[;,|]?\s+|[;,|](?=10\.\d+/|https?:|doi)", re.IGNORECASE),
}
_READERS = {"email": lambda text: _hashed(email_in(text)), "orcid": orcid_in, "doi": doi_in}
_WORDED = {"email": "e-mail address", "orcid": "valid ORCID", "doi": "DOI"}
_ROWS_NAMED = 10  # in a warning


class Entry(NamedTuple):
    name: str
    affiliation: str
    emails: list[str]
    orcids: list[str]
    dois: list[str]


def read_roster(roster: Any) -> list[Entry]:
    """The rows of a table's file, of a list of dicts, or of a frame."""
    if is_path(roster):
        found = read_table(roster, required=["name"], optional=_ALL_HEADERS[1:])
        rows = [_cells(dict(zip(_ALL_HEADERS, row.cells, strict=True))) for row in found]
        source = f"{roster}: "
    else:
        rows, source = list(map(_cells, _by_header(roster))), ""
    if not rows:
        raise UserError(f"{source}the roster has no rows")
    names, affiliations, *cells = zip(*rows, strict=True)
    ids = [_values(column, texts) for column, texts in zip(_READERS, cells, strict=True)]
    return list(map(Entry, map(tidy, names), map(tidy, affiliations), *ids))


def listed_rows(rows: list[int]) -> str:
    """Row numbers, for a message."""
    more = f" and {len(rows) - _ROWS_NAMED:,} more" if len(rows) > _ROWS_NAMED else ""
    return f"row{'s' * (len(rows) > 1)} {', '.join(map(str, rows[:_ROWS_NAMED]))}{more}"


def _by_header(roster: Any) -> Iterator[dict[str, Any]]:
    for number, row in enumerate(plain_rows(roster, "roster row"), 1):
        named = {column_name(key): value for key, value in row.items()}
        if "name" not in named:
            raise UserError(f"roster row {number} has no column name")
        yield named


def _cells(row: dict[str, Any]) -> list[str]:
    """One text for each column: all that stands under its headers."""
    cells = []
    for column, others in _HEADERS.items():
        values = map(row.get, (column, *others))
        parts = (part for v in values for part in (v if isinstance(v, list) else [v]))
        cells.append("; ".join(str(part) for part in parts if part))
    return cells


def _hashed(address: str) -> str:
    return address and emails.hashed([address])[0]


def _values(column: str, cells: tuple[str, ...]) -> list[list[str]]:
    read, between = _READERS[column], _BETWEEN[column]
    values = [[*filter(None, map(read, between.split(cell)))] for cell in cells]
    pairs = enumerate(zip(cells, values, strict=True), 1)
    if unread := [row for row, (cell, found) in pairs if cell.strip() and not found]:
        where = f"the column {column} of {listed_rows(unread)}"
        log.warning(f"warning: {where} holds no {_WORDED[column]}, and is not used")
    return values
