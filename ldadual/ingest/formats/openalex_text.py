"""OpenAlex's text export. It imitates Web of Science's, but some tags hold something else."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ldadual.corpus.source_institutions import SourceInstitution
from ldadual.files.text import TextFile
from ldadual.ingest.bylines import authors_named
from ldadual.ingest.formats import details, wos
from ldadual.ingest.formats.openalex import MOST_LISTED
from ldadual.ingest.formats.tagged import Entry, Fields, read_tagged
from ldadual.ingest.record import Item, Record, citations_in

START = re.compile(r"^FN OpenAlex", re.MULTILINE)

_END_OF_ID = re.compile(r"/(?:https://[\w.]+/)?([\w-]+)(?:, |\Z)")
_NAME_AND_COUNTRY = re.compile(r"(.*?)(?:, ([A-Z]{2}))?", re.DOTALL)


def read(file: TextFile) -> Iterator[Item]:
    return read_tagged(file, wos.SYNTAX, _record)


def _record(fields: Fields) -> Record:
    names = fields.lines("AF") or fields.lines("AU")
    # `RP` only repeats the first of an author's institutions.
    tags = Fields(entry for entry in fields.entries if entry.tag not in ("RI", "OI", "RP"))
    for tag in ("RI", "OI"):
        tags.add(Entry(tag, [_END_OF_ID.sub(r"/\1;", fields.first(tag))]))
    return replace(
        wos.with_details(tags, authors_named(names), "openalex"),
        citations=citations_in(fields.first("CT", "NR")),  # an older export has them in `NR`
        truncated=len(names) == MOST_LISTED,
        institutions=list(map(_institution, details.pieces(fields.first("C3")))),
    )


def _institution(address: str) -> str:
    parts = _NAME_AND_COUNTRY.fullmatch(address)
    assert parts
    return SourceInstitution(parts[1], "", parts[2] or "", address).text
