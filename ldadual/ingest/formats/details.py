"""Small fields that many formats write alike: lists, pages, references, vendors' keys."""

import html
import re
from collections.abc import Iterable
from html.entities import html5
from typing import NamedTuple

from ldadual.corpus.source_institutions import SourceInstitution
from ldadual.ingest.record import Record, citations_in, doi_in, pubmed_in

# What R, pandas, Excel and databases write in a cell that has no value.
EMPTY_CELLS = frozenset(("NA", "N/A", "#N/A", "NaN", "nan", "NULL", "null", "None", "-"))

WOS_PREFIXES = ("WOS:", "ISI:")  # of Web of Science's numbers, today and until 2011

# Scopus escapes an ampersand up to several times, and its BibTeX writes `A&M` as `A & amp;M`.
_ESCAPED_AMPERSAND = re.compile(r" & amp;(?=\w)|& ?(?:amp;)+")
_ENTITY = re.compile(r"&(#\w{2,7};|\w{2,8};)")
_NOTED_CITATIONS = re.compile(
    r"\b(?:times cited(?: in [\w ]{1,40})?|cited by(?: \(since \d+\))?) *:? *(\d[\d,]*)\b",
    re.IGNORECASE,
)
# These patterns take apart the one-line citations of Ovid and PubMed. Any part may be missing.
_END_OF_VENUE = re.compile(r"\.? \(no pagination|\.[ :](?=[\d(]|Vol\b|v\d|Conference:|No Pagin)")
_EDITORS = re.compile(r"\A.*\[Ed(?:itor)?\b[^\]]*]\. (?:\(\d{4}\)\. )?")  # before a book's title
_CITED_YEAR = re.compile(r"Date of Publication: [^.]*?(\d{4})|^(\d{4})(?:[ ;]|\.?$)|[,.] (\d{4})\b")
_CITED_VOLUME = re.compile(
    r"(?:^|;|\. |Vol\.|\bv)(\d\w*+(?: Suppl \w+)?) ?(?:\((?!pp |no pag)([^()]+)\))?"
    r"(?= ?\((?:pp |no pag)|:|, \d{4}| [np]\d|\.? ?(?:doi|$))"
)
_CITED_PAGES = re.compile(r"(?:\(pp |\bpp?\. ?|(?<! ):|Article Number: )([A-Za-z]*\d[\w-]*)")
_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d\b")
_PUBMED_DATABASE = re.compile(r"pubmed|medline|\bnlm\b", re.IGNORECASE)


def without_entities(text: str) -> str:
    """Decode HTML's entities, whose semicolons would otherwise be taken for a list's separators."""
    if "&" not in text:
        return text
    return _ENTITY.sub(
        lambda e: html.unescape(e[0]) if e[1][0] == "#" else html5.get(e[1], e[0]),
        _ESCAPED_AMPERSAND.sub("&", text),
    )


def pieces(text: str, separators: str = ";") -> list[str]:
    """Split at the first of the `separators` that occurs in the text, and drop blank parts."""
    mark = next((mark for mark in separators if mark in text), separators[0])
    return [piece for piece in map(str.strip, text.split(mark)) if piece]


def keywords_in(*texts: str) -> list[str]:
    """Split the first text that is not blank into keywords. Pass the authors' own first."""
    text = next(filter(str.strip, texts), "")
    lines = [text] if ";" in text and "\n" not in text else pieces(text, "\n|,")
    return [word.lstrip("*") for line in lines for word in pieces(line)]


def page_range(first: str, last: str = "") -> str:
    first, last = first.strip() or last.strip(), last.strip()
    return f"{first}-{last}" if first and last not in ("", first) and "-" not in first else first


class CitationLine(NamedTuple):
    venue: str = ""
    year: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""


def citation_in(text: str) -> CitationLine:
    """Parse a citation such as `Marine Notes. 4(2):11-14, 2019 May.`"""
    if not text:
        return CitationLine()
    text = _EDITORS.sub("", " ".join(text[:2000].split()))
    venue, _, rest = _END_OF_VENUE.sub("\0", text, 1).partition("\0")
    years = _CITED_YEAR.findall(rest) or [(year,) for year in _YEAR.findall(rest or venue)]
    year = next((found[0] for found in years if found[0]), "".join(years[-1]) if years else "")
    volume, pages = _CITED_VOLUME.search(rest), _CITED_PAGES.search(rest.partition("doi:")[0])
    numbers = volume.groups("") if volume and volume[0].strip(" .") != year else ("", "")
    return CitationLine(venue.rstrip("."), year, numbers[0], numbers[1], pages[1] if pages else "")


def without_ovids_note(title: str) -> str:
    """Remove `[References].`, which PsycINFO on Ovid adds to the title of a citing paper."""
    return (
        title.removesuffix(".").removesuffix(" [References]") if "[References]" in title else title
    )


def institutions_named(names: Iterable[str]) -> list[str]:
    return [SourceInstitution(name).text for name in names]


def references_in(text: str) -> list[str]:
    """Split references at `;`. Scopus also puts `;` between authors, so a year must precede it."""
    parts = pieces(text, "\n;|")
    if sum(bool(_YEAR.search(part)) for part in parts) < len(parts) / 10:
        return parts  # a list of ids
    references, waiting = [], []
    for part in parts:
        waiting.append(part)
        if "\n" in text or " " not in part or _YEAR.search(part) or "10." in part:
            references.append("; ".join(waiting))
            waiting = []
    return references + waiting


def noted_citations(notes: str) -> int | None:
    """Read the count in a note such as `Cited by: 12`, where Scopus and Web of Science put it."""
    match = _NOTED_CITATIONS.search(notes)
    return citations_in(match[1]) if match else None


def linked_doi(links: Iterable[str]) -> str:
    """Find the first link that is a bare DOI or at doi.org. Other links may add text to the DOI."""
    return next((a for a in links if "doi.org/" in a or (a[:3] == "10." and doi_in(a))), "")


def accession_as_pubmed(accession: str, database: str) -> int:
    return pubmed_in(accession) if _PUBMED_DATABASE.search(database) else 0


def says_nothing(record: Record) -> bool:
    return not (record.authors or record.title or record.key or record.doi)
