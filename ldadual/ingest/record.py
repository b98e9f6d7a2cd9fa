"""What every reader yields, and the identifiers and limits that all formats share."""

import hashlib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import Any, TypeVar
from urllib.parse import unquote

from ldadual.columns.arrays import Int64
from ldadual.columns.texts import tidy
from ldadual.corpus.affiliations import EMAIL, without_email
from ldadual.names.parsing import fold, letters

MOST_AUTHORS = 100_000
LONGEST_NAME = 2_000
LONGEST_KEY = 1_000
LONGEST_FIELD = 100_000
LONGEST_RECORD = 50_000_000  # characters of the file, with the fields that are not read
LONGEST_TEXT_RECORD = 5_000_000  # in the formats that are read line by line

Raw = TypeVar("Raw")

DERIVED_PREFIX = "auto:"

_DOI = re.compile(r"\b10\.\d{1,9}(?:\.\d+)*/\S+")
_ORCID = re.compile(r"(?<!\d)(\d{4})[- ]?(\d{4})[- ]?(\d{4})[- ]?(\d{3}[\dX])(?!\d)", re.ASCII)
_YEAR = re.compile(r"(?<!\d)(1[4-9]\d\d|2[01]\d\d)(?:[01]\d[0-3]\d)?(?!\d)", re.ASCII)
_COUNT = re.compile(
    r"(\d{1,9}|[1-9]\d{0,2}(?:[,. '\xa0\u202f]\d{3}){1,2})(?:[.,]0{1,2})?", re.ASCII
)
_SCIENTIFIC = re.compile(r"([1-9])(?:[.,](\d{1,20}))?[Ee]\+?0?(\d)")
# An empty cell, a number that a spreadsheet has rounded, or OpenAlex's id for everyone whom it
# could not place or has deleted.
_NO_AUTHOR_ID = re.compile(
    r"[\W0]*|n/?a|nan|null|none|unknown|[\d.,]+e\+\d+|A9999999999|A5317838346", re.IGNORECASE
)
_PUBMED = re.compile(r"(?:.*[/: ])?(\d{1,9})(?:\.0+)?/?", re.ASCII)


class KeyKind(IntEnum):
    """Where a key comes from. Of two copies of a record, the one of the higher kind is kept."""

    DERIVED = 0
    DOI = 1
    LOCAL = 2  # the file's own, which another file may use for another paper
    VENDOR = 3
    DBLP = 4


SUFFIXED = 0x80  # in a stored kind: the key ends in `~` and a hash, as another paper has it too


def kind_of(stored: Any) -> Any:
    """The `KeyKind` in a stored number, or in each of an array."""
    return stored % SUFFIXED


@dataclass(slots=True)
class Author:
    """One mention. A format that separates the parts of a name gives `Family, Given`."""

    name: str
    affiliation: str = ""  # several are joined by `; `
    orcid: str = ""  # in any usual form
    dblp: str = ""  # a pid
    vendor: str = ""  # with its scheme, as in `scopus:123`
    group: bool = False
    email: str = ""  # the first address in the text is kept


@dataclass(slots=True, kw_only=True)
class Record:
    """One publication. `place` says where it stands in its file, for messages."""

    authors: Sequence[Author] = ()
    key: str = ""
    key_kind: KeyKind = KeyKind.LOCAL
    title: str = ""
    venue: str = ""
    year: int = 0
    doi: str = ""  # in any usual form
    pubmed: int = 0
    affiliations: Sequence[str] = ()  # those that the source ties to no author
    keywords: Sequence[str] = ()
    abstract: str = ""
    references: Sequence[str] = ()  # each a key, a DOI, `pmid:N` or the source's own text
    citations: int | None = None  # None if the source gives no count
    volume: str = ""
    pages: str = ""  # `12-19`, a first page or an article number
    issue: str = ""
    type: str = ""  # in the source's own words, with `;` between several
    retracted: bool = False
    truncated: bool = False  # the source left out the end of the list of authors
    institutions: Sequence[str] = ()  # each a `SourceInstitution.text`
    # No corpus stores these. `combine` hands them on.
    index_terms: str = ""  # an indexer's keywords, with `;` between them
    short_venue: str = ""  # the source's abbreviation
    issn: str = ""
    language: str = ""
    publisher: str = ""
    place: str = ""


@dataclass(slots=True)
class Aliases:
    """A person record of dblp: the spellings, with homonym numbers, that one pid stands for."""

    pid: str
    spellings: list[str]
    unsorted: bool


@dataclass(slots=True)
class BadRecord:
    """A record that cannot be read, in a file whose other records can."""

    place: str
    cause: str


Item = Record | Aliases | BadRecord


@dataclass
class RecordColumns:
    """Many good records as columns, which a reader may give instead of an object for each.

    A column is named as the attribute of `Record` or `Author`, and is left out if it is blank. It
    is an array, `Strings` where the corpus has those, and else `Labels`. Nothing is cleaned yet.
    """

    records: dict[str, Any]
    mentions: dict[str, Any]
    mention_start: Int64
    aliases: list[Aliases]
    people: int  # how many person records there were, even if `aliases` leaves some out


class BadField(ValueError):
    """Raised while one record is being read; the message is the cause."""


def attempt(place: str, convert: Callable[[Raw], Record], raw: Raw) -> Record | BadRecord:
    """Convert `raw` to a record, or to a `BadRecord` that says why that fails."""
    try:
        record = convert(raw)
    except BadField as error:
        return BadRecord(place, str(error))
    record.place = place
    return record


def past_limit(record: Record) -> str:
    """Describe the limit that a record breaks, or return ''."""
    if len(record.authors) > MOST_AUTHORS:
        return f"more than {MOST_AUTHORS:,} authors"
    if len(record.key) > LONGEST_KEY or len(record.doi) > LONGEST_KEY:
        return f"a key or DOI is longer than {LONGEST_KEY:,} characters"
    if len(record.title) > LONGEST_FIELD or len(record.venue) > LONGEST_FIELD:
        return f"a title or venue is longer than {LONGEST_FIELD:,} characters"
    for author in record.authors:
        if len(author.name) > LONGEST_NAME:
            return f"a name is longer than {LONGEST_NAME:,} characters"
        if len(author.affiliation) > LONGEST_FIELD:
            return f"an affiliation is longer than {LONGEST_FIELD:,} characters"
    return ""


def doi_in(text: str) -> str:
    """Extract the DOI from a field or a link, in lower case, or return ''."""
    match = _DOI.search(unquote(text) if "://" in text else text)
    return match[0].lower().rstrip(".,;") if match else ""


def orcid_in(text: str) -> str:
    """Extract the ORCID from a field or a link. Return '' if there is none, or it is mistyped."""
    match = _ORCID.search(text.upper())
    if not match or not int("".join(match.groups()[:3])):
        return ""
    *digits, check = list("".join(match.groups()))
    total = 0
    for digit in digits:  # ISO 7064 MOD 11-2
        total = (total + int(digit)) * 2
    return "-".join(match.groups()) if check == "0123456789X"[(12 - total) % 11] else ""


def author_id(text: str, scheme: str) -> str:
    """Write a source's author id as `SCHEME:ID`. Return '' if it cannot identify anyone."""
    text = text.strip()
    if scheme == "openalex" or "openalex.org/" in text:
        scheme, text = "openalex", text.rpartition("/")[2]
    elif text.endswith(".0") and text[:-2].isdigit():
        text = text[:-2]
    if _NO_AUTHOR_ID.fullmatch(text) or (scheme == "scopus" and not text.isdigit()):
        return ""
    return f"{scheme}:{text}"


def email_in(text: str) -> str:
    """The first e-mail address in a field, in lower case; or ''."""
    match = EMAIL.search(text)
    return match[0].lower() if match else ""


def citations_in(text: str) -> int | None:
    """The count in a field that holds nothing else, as `12`, `12.0` or `1,204`; or None."""
    match = _COUNT.fullmatch(_plain_number(text))
    return int(re.sub(r"\D", "", match[1])) if match else None


@lru_cache(maxsize=512)
def year_in(text: str) -> int:
    """The year in a number or a date, or 0."""
    match = _YEAR.search(text)
    return int(match[1]) if match else 0


def pubmed_in(text: str) -> int:
    """The PubMed id in a field or an address, or 0."""
    match = _PUBMED.fullmatch(_plain_number(text[:LONGEST_KEY]))
    return int(match[1]) if match else 0


def stated_year(text: str) -> int:
    """Read a field that holds only a year. Words such as `in press` give 0; bad digits fail."""
    text = _plain_number(text)
    year = year_in(text) or year_in(re.sub(r"^([12])[,. '\xa0\u202f](?=\d{3}\b)", r"\1", text))
    if not year and re.search(r"[1-9]", text):
        raise BadField(f"cannot tell the year from {text[:40]!r}; write it with four digits")
    return year


def _plain_number(text: str) -> str:
    """Use ASCII's digits, and write out `2.019E+03`, unless a spreadsheet has rounded it."""
    text = text.strip()
    if not text.isascii():
        text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)  # full-width, Arabic, ...
    if scientific := _SCIENTIFIC.fullmatch(text):
        first, decimals, power = scientific[1], scientific[2] or "", int(scientific[3])
        if len(decimals) >= power and not decimals[power:].strip("0"):
            return first + decimals[:power]
    return text


def reference_id(text: str) -> str:
    """Hash a reference by its DOI, its key or its words, so that equal references are equal.

    Corpora store it, so it must never change.
    """
    text = tidy(text)
    if "10." in text and (doi := doi_in(text)):
        text = doi.rstrip(")]}>\"'.,;")  # as in Web of Science's `DOI [10.1/a, 10.1/A]`
    elif " " in text or text[:5].lower() == "pmid:":
        text = letters(text)
    return text and hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


# How the texts of an attribute of `Record` or `Author` are stored, where `tidy` is not enough.
CLEANERS: dict[str, Callable[[str], str]] = {
    "doi": lambda text: doi_in(tidy(text)),
    "orcid": orcid_in,
    "email": email_in,
    "affiliation": lambda text: without_email(tidy(text)) if "@" in text else tidy(text),
    "affiliations": lambda text: without_email(tidy(text)),
    "keywords": lambda text: fold(tidy(text)).strip(" .;"),
    "references": reference_id,
    "institutions": str,
}
