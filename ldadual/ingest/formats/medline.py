"""MEDLINE's tagged text, which PubMed saves as `.txt` or `.nbib`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ldadual.corpus.source_institutions import SourceInstitution
from ldadual.files.text import TextFile
from ldadual.ingest.bylines import is_cut_short
from ldadual.ingest.formats.addresses import add_in_order
from ldadual.ingest.formats.tagged import (
    Entry,
    Fields,
    Syntax,
    plain_record,
    read_tagged,
    tags_from,
)
from ldadual.ingest.record import Author, BadField, Item, KeyKind, Record, pubmed_in

SYNTAX = Syntax(
    "MEDLINE",
    start=re.compile(r"^(PMID|OWN )- ", re.MULTILINE),
    tag_line=re.compile(r"([A-Z]{2,4})[ \xa0]{0,2}[-–](?=\s|$)(.*)"),
    opener="PMID",
    usual_last="SO",
    also_first=("OWN", "TI"),
)

_TAGS = tags_from(
    "title=TI|TT|BTI, venue=JT|TA|BTI, year=DP|DEP, abstract=AB|OAB, volume=VI, issue=IP, "
    "pages=PG, type=PT, index-terms=MH, short-venue=TA, issn=IS, language=LA"
)
# The ids that PubMed appends to an address.
_INSTITUTION_ID = re.compile(
    r" (?:ROR: (?:https?://ror\.org/)?(0\w{8})|GRID: grid\.\d+\.\w+|RINGGOLD: \d+|ISNI:[\d ]+X?)\.?"
)
# Editors, investigators and the subjects of a biography, who may have addresses and ids too.
_NOT_AUTHORS = ("FED", "ED", "FIR", "IR", "FPS", "PS")


def read(file: TextFile) -> Iterator[Item]:
    return read_tagged(file, SYNTAX, record)


def author_entries(fields: Fields) -> list[list[Entry]]:
    """Group the entries by author: `FAU`, `AU` or `CN` first, then the author's other entries."""
    authors: list[list[Entry]] = []
    leading: list[Entry] = []  # older exports put the first author's address above the authors
    current = leading
    for entry in fields.entries:
        names = [known.tag for known in current[:2] if known.tag in ("FAU", "AU")]
        if entry.tag in _NOT_AUTHORS:
            current = []
        elif entry.tag == "AU" and names == ["FAU"]:
            current.insert(1, entry)
        elif entry.tag in ("FAU", "AU", "CN") and entry.text:
            authors.append(current := [entry])
        elif entry.tag in ("AD", "AUID"):
            current.append(entry)
    if authors:
        authors[0] += leading
    return authors


def record(fields: Fields) -> Record:
    pubmed = pubmed_in(fields.first("PMID"))
    if "PMID" in fields and not pubmed:
        raise BadField(f"cannot read the PMID {fields.first('PMID')[:40]!r}")
    listed = list(map(Fields, author_entries(fields)))
    truncated = bool(listed) and is_cut_short(listed[-1].entries[0].text)
    listed = listed[: len(listed) - truncated]
    authors = [
        Author(
            own.entries[0].text,
            orcid=next((i for i in own.values("AUID") if "orcid" in i.lower()), ""),
            group="CN" in own,
        )
        for own in listed
    ]
    places = [[_INSTITUTION_ID.sub("", text) for text in own.values("AD")] for own in listed]
    add_in_order(authors, places)
    dois = (i.removesuffix("[doi]") for i in fields.values("AID", "LID") if i.endswith("[doi]"))
    return replace(
        plain_record(fields, _TAGS),
        authors=authors,
        key=f"pmid:{pubmed}" if pubmed else "",
        key_kind=KeyKind.VENDOR,
        doi=next(dois, ""),
        pubmed=pubmed,
        keywords=[
            term.partition("/")[0].lstrip("*")
            for term in fields.values("OT") or fields.values("MH")
        ],
        truncated=truncated,
        institutions=[
            SourceInstitution("", f"https://ror.org/{ror}", "", _INSTITUTION_ID.sub("", text)).text
            for text in fields.values("AD")
            for ror in filter(None, _INSTITUTION_ID.findall(text))
        ],
    )
