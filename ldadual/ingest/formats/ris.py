"""RIS, as reference managers and databases export it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ldadual.files.text import TextFile
from ldadual.ingest.bylines import author_named, authors_in_one_name, is_cut_short
from ldadual.ingest.formats import details, ebsco
from ldadual.ingest.formats.addresses import Byline, add_in_order
from ldadual.ingest.formats.scopus import EID
from ldadual.ingest.formats.tagged import (
    Entry,
    Fields,
    Syntax,
    plain_record,
    read_tagged,
    tags_from,
)
from ldadual.ingest.record import Author, Item, KeyKind, Record, pubmed_in

SYNTAX = Syntax(
    "RIS",
    start=re.compile(r"^[ \t]*(TY[ \t\xa0]{1,3}[-–]|ER[ \t\xa0]{1,3}[-–]\s*$)", re.MULTILINE),
    tag_line=re.compile(r"\s*([A-Z][A-Z0-9])[ \t\xa0]{1,3}[-–](?=\s|$)(.*)"),
    opener="TY",
    closer="ER",
)

_TAGS = tags_from(
    "key=ID, year=PY|Y1|DA, abstract=AB|N2, type=TY|M3|PT, volume=VL, issue=IS, pages=SP, "
    "last-page=EP, article-number=C7, short-venue=J9|J2|JA, issn=SN, language=LA, publisher=PB|PU"
)
_PROCEEDINGS = ("CONF", "CPAPER")
# Web of Science lists the publisher or sponsor of a volume among the authors of its papers.
_PUBLISHING_BODY = re.compile(
    r"\b(publ\w*|press|verlag|springer|elsevier|soc(iety)?|assoc\w*|inst(itute)?|acad\w*|univ\w*"
    r"|inc|ltd|IEEE|ACM|IET|ACL|ISCA|ASEE|ASCE|TMS)\b",
    re.IGNORECASE,
)
_NOTED_PUBMED = re.compile(r"(?:PMID: NLM|/pubmed/\?term=)(\d+)")  # by EBSCO; by Embase on Ovid
_OVID_MEDLINE = re.compile(r"ovid.*[?&]D=(med|prem|mesx)")
# What Scopus packs into one note.
_CORRESPONDENCE = re.compile(r"Correspondence Address: *(.*)", re.IGNORECASE)
_REFERENCES = re.compile(r"\bReferences: *(.*)")


def read(file: TextFile) -> Iterator[Item]:
    return read_tagged(file, SYNTAX, record)


def author_entries(fields: Fields) -> list[tuple[Entry, list[Author]]]:
    """List the entries that name authors, in the authors' order, each with the authors in it."""
    usual, primary = (
        [(entry, authors_of(entry)) for entry in fields.entries if entry.tag == tag]
        for tag in ("AU", "A1")
    )
    if fields.lines("AU") == fields.lines("A1"):
        return usual
    # Web of Science lists persons under AU, and then groups under A1.
    from_wos = fields.first("AN").startswith(details.WOS_PREFIXES)
    alike = all("," in name for name in fields.lines("AU")) and "," not in fields.first("A1")
    if usual and primary and (from_wos or (alike and primary[0][0].line > usual[0][0].line)):
        return usual + [(entry, _groups(entry, fields, from_wos)) for entry, _ in primary]
    return primary + usual


def _groups(entry: Entry, fields: Fields, from_wos: bool) -> list[Author]:
    in_volume = from_wos and fields.first("TY") in (*_PROCEEDINGS, "CHAP")
    publisher = fields.first("PU", "PB").upper()
    acronym = "".join(word[0] for word in publisher.split())
    return [
        Author(name, group=True)
        for name in filter(None, entry.lines)
        if author_named(name) and name.upper() not in (publisher, acronym)
        if not (in_volume and (name.upper() in publisher or _PUBLISHING_BODY.search(name)))
    ]


def authors_of(entry: Entry) -> list[Author]:
    names = (name for line in entry.lines for name in line.split(";"))
    return [author for name in names for author in authors_in_one_name(name)]


def record(fields: Fields) -> Record:
    entries = author_entries(fields)
    authors = [author for _, named in entries for author in named]
    untied = _add_addresses(fields, entries, authors)
    notes = "; ".join(fields.values("N1"))
    if correspondence := _CORRESPONDENCE.search(notes):
        Byline(authors).add_correspondence(correspondence[1])
    if "Affiliation" in notes or "Email Address" in notes:
        unused = ebsco.add_noted_addresses(authors, notes)
        untied = unused + untied * (not all(author.affiliation for author in authors))
    if orcids := fields.values("AI", "AO"):
        Byline(authors).add_named_orcids("\n".join(orcids))
    cited = _REFERENCES.search(notes)
    links = fields.lines("UR", "L2", "L3")
    accession, title = fields.first("AN"), fields.first("TI", "T1", "CT")
    # Web of Science lists institutions under C3, and others the title of the proceedings.
    from_wos = accession.startswith(details.WOS_PREFIXES)
    proceedings = ["C3"] * (fields.first("TY") in _PROCEEDINGS and not from_wos)
    venues = ["T2", "JF", "JO", *["BT"] * bool(title), *proceedings, "JA", "J2", "J1"]
    if fields.first("DP") == "EBSCOhost" and "JF" in fields:
        venues.remove("T2")  # a translation of the title
    found = plain_record(fields, _TAGS)
    found = replace(
        found,
        authors=authors,
        truncated=is_cut_short(*fields.lines("AU") or fields.lines("A1")),
        title=details.without_ovids_note(title or fields.first("BT")),
        venue=fields.first(*venues),
        doi=fields.first("DO", "DI") or details.linked_doi(links + fields.values("M3")),
        pubmed=_pubmed(fields, " ".join(links)),
        type=";".join([found.type, *ebsco.noted_types(notes)]),
        affiliations=untied,
        institutions=details.institutions_named(fields.values("C3")) if from_wos else (),
        keywords=details.keywords_in("\n".join(fields.lines("KW"))),
        references=details.references_in(cited[1]) if cited else fields.lines("CR"),
        citations=details.noted_citations(notes),
    )
    eid = EID.search(" ".join(links))
    if vendor_key := accession if from_wos else eid and eid[0]:
        return replace(found, key=vendor_key, key_kind=KeyKind.VENDOR)
    if found.key.startswith("DBLP:"):
        return replace(found, key=found.key.removeprefix("DBLP:"), key_kind=KeyKind.DBLP)
    return found


def _pubmed(fields: Fields, links: str) -> int:
    """Find the PubMed id, which each database puts under another tag."""
    database = fields.first("DB", "DP").lower()
    if database == "scopus" or "embase.com" in links:
        return pubmed_in(fields.first("C2" if database == "scopus" else "C5"))
    if noted := _NOTED_PUBMED.search(" ".join(fields.values("ID", "N1"))):
        return pubmed_in(noted[1])
    if _OVID_MEDLINE.search(links) or database.startswith("ovid medline"):
        return pubmed_in(fields.first("ID", "AN"))
    return details.accession_as_pubmed(fields.first("AN"), database)


def _add_addresses(
    fields: Fields, entries: list[tuple[Entry, list[Author]]], authors: list[Author]
) -> list[str]:
    """Tie addresses to authors where they name them or stand among them. Return the others."""
    # Ovid and Embase put addresses under M1 or M2, and only the corresponding author's under AD.
    named = [x for x in fields.values("M1") if x[0] == "(" and x[1:2].isalpha()]
    named += [x for x in fields.values("M2") if "," in x]
    if named:
        untied = (byline := Byline(authors)).add_addresses(named)
        if any(author.affiliation for author in authors):
            byline.add_correspondence("; ".join(fields.values("AD")))
            return untied
    sole = {entry.line: named[0] for entry, named in entries if len(named) == 1}
    tag = _tag_under_authors(fields, list(sole))
    if not tag:
        lines = fields.lines("AD") if len(authors) > 1 else fields.values("AD")
        return Byline(authors).add_addresses(lines)
    own: dict[int, list[str]] = {line: [] for line in sole}
    untied = []
    current = untied
    for entry in fields.entries:
        current = own.get(entry.line, current)
        if entry.tag == tag:
            current.append(entry.text)
    add_in_order(list(sole.values()), list(own.values()))
    return untied


def _tag_under_authors(fields: Fields, lines: list[int]) -> str:
    """Find the tag of addresses that stand each under its author, given the authors' lines."""
    if not lines:
        return ""
    first, last = min(lines), max(lines)
    among = {entry.tag for entry in fields.entries if first < entry.line < last}
    if "AD" in among:
        return "AD"
    # Others fill C1 with anything. OpenAlex, which has addresses there, has the date just above.
    above = [entry.tag for entry in fields.entries if entry.line < first][-1:]
    from_openalex = "C1" in among or (above == ["DA"] and "C1" in fields)
    return "C1" if from_openalex and "AD" not in fields else ""
