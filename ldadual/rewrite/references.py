"""Cited references: read from each vendor's style, and written in Web of Science's or Scopus's."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ldadual.ingest.record import doi_in

_LONGEST = 3_000  # characters; a longer text is no reference, and is not taken apart

# `Lund BA, 2019, MAR NOTES, V4, P11, DOI 10.1234/a`
_WOS = re.compile(
    r"(?P<author>[^,]*(?:, [A-Z. -]{1,8})?), (?P<year>\d{4})(?:, (?!DOI )(?P<source>.*?))?"
    r"(?:, V(?P<volume>[^, ]+))?(?:, [Pp](?P<pages>\w*\d\w*))?(?:, (?:ARTN|UNSP) [^,]*)?"
    r"(?:,? DOI .*)?"
)
# `[Lund, Bo; Oste, Al]|[ur.1; ur.2]|Marine Notes|2019|4|1|11-14|10.1234/a|pub.1|3`
_DIMENSIONS = re.compile(
    r"\[(?P<author>[^];]*)[^|]*\|[^|]*\|(?P<source>[^|]*)\|(?P<year>\d{4})\|(?P<volume>[^|]*)"
    r"\|(?P<issue>[^|]*)\|(?P<pages>[^|]*)\|.*"
)
# Scopus has the year at the end, and before 2023 had it between the title and the source.
_YEAR = re.compile(r"\((\d{4})[a-z]?\)")
_NUMBER = re.compile(
    r"(?:(?:[A-Z]{0,4}\d[\w/-]*|(?i:suppl|spec|part|pt|no)\b\.?)(?: [\w./-]{1,7}){0,3}|[IVXLC]+)"
    r"(?: \(([^()]*)\))?"
)
_PAGES = re.compile(r"pp?\. ?([\w-]+)")
_INITIALS = r"(?:[^\W\d_a-z](?:\.-?|-|(?![a-z]))\ ?){1,4}"
_WORDS = r"[^\s,;]+(?: [^\s,;]+){0,3}"
# `Lund B.A.`, `Lund, B.A.` or `Lund, Bo A.` at the start of a reference in one of Scopus's styles.
_FIRST_AUTHOR = re.compile(
    rf"{_WORDS}?,? {_INITIALS}(?:,? (?:Jr|Sr|II|III)\.?)?(?=[,;]|\s*\Z)"
    rf"|{_WORDS}, (?:(?<![^\s,])[^\W\d_a-z][^\s,;]*+ ?){{1,4}}(?=[,;])"
)
_NAME = re.compile(rf"([^,]+), (.*)|(.+?)[ .]({_INITIALS})|((?:[a-z]+ )*\S+) (\S+.*)")
_COMMA_BEFORE_INITIALS = re.compile(r",(?= [^\W\d_a-z]\.)")
_ANY_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d\b")
# This separates two references. A `;` inside a DOI does not match, as no space follows soon.
_BETWEEN = re.compile(r"\s*\n\s*|;(?=[^\s;]{0,40}\s)\s*")


class CitedReference(NamedTuple):
    """The parts of a reference. One whose style is unknown has only its `text` and any DOI."""

    text: str = ""
    author: str = ""  # the first, as written
    year: str = ""
    source: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""
    doi: str = ""
    middle: str = ""  # the other authors and the title, which only Scopus's styles give
    from_wos: bool = False

    @property
    def page(self) -> str:
        return self.pages.partition("-")[0]

    @property
    def name(self) -> tuple[str, str]:
        """The first author's surname and initials."""
        match = _NAME.fullmatch(self.author.strip())
        if not match:
            return self.author, ""
        surname, given = (part for part in match.groups() if part is not None)
        return surname, "".join(filter(str.isupper, given))

    def as_wos(self, author: str | None = None) -> str:
        """Write it in Web of Science's style. `author`, if given, replaces the first author."""
        author = " ".join(self.name) if author is None else author
        # Other tools cut a reference at its commas, and a name at its full stops.
        parts = [author.replace(".", "").strip() or "[Anonymous]", self.year]
        marked = {"": plain_source(self.source), "V": self.volume.replace(",", "")}
        marked |= {"P": self.page, "DOI ": self.doi}
        return ", ".join(
            filter(None, parts + [mark + text for mark, text in marked.items() if text])
        )

    def as_scopus(self, author: str | None = None) -> str:
        """Write it in Scopus's style since 2023, where `;` stands only between references."""
        if author is None:
            surname, initials = self.name
            author = f"{surname} {''.join(f'{letter}.' for letter in initials)}".strip()
        pages = self.pages and f"{'pp.' if '-' in self.pages else 'p.'} {self.pages}"
        # Scopus gives no DOI. Ours goes before the source, since other tools parse from the end.
        doi = f"DOI {self.doi}" if self.doi and ";" not in self.doi else ""
        place = self.source, self.volume, self.issue, pages, self.year and f"({self.year})"
        parts = author.replace(". ", " "), self.middle, doi, *place
        return ", ".join(filter(None, parts)).replace(";", ",")


def plain_source(source: str) -> str:
    """Write a source's title as Web of Science cites it: in capitals, without punctuation."""
    return " ".join(re.sub("[.,;]", " ", source).upper().split())


def reference_spans(text: str) -> Iterator[tuple[int, int]]:
    """Yield the span of each reference in a list. A `;` may also separate one's authors."""
    begin = piece = len(text) - len(text.lstrip())
    for gap in _BETWEEN.finditer(text, begin):
        last = text[piece : gap.start()]
        in_brackets = text.startswith("[", begin) and not text.startswith("[Anon", begin)
        another_follows = not in_brackets and _FIRST_AUTHOR.match(text, gap.end())
        if "\n" in gap[0] or _ANY_YEAR.search(last) or (another_follows and _has_title(last)):
            yield begin, gap.start()
            begin = gap.end()
        piece = gap.end()
    yield begin, len(text)


def _has_title(piece: str) -> bool:
    return not _FIRST_AUTHOR.fullmatch(piece) and (piece.count(",") > 1 or len(piece.split()) != 2)


def parse_reference(text: str) -> CitedReference:
    if len(text) > _LONGEST:
        return CitedReference(text)
    doi = doi_in(text.partition("|pub.")[0].rpartition("|")[2]).rstrip("]") if "10." in text else ""
    years = list(_YEAR.finditer(text)) if "(" in text else []
    last = bool(years) and years[-1].end() == len(text)
    if match := not last and (_WOS.fullmatch(text) or _DIMENSIONS.fullmatch(text)):
        return CitedReference(text, **match.groupdict(""), doi=doi, from_wos=match.re is _WOS)
    if not years:
        return CitedReference(text, doi=doi)
    year = years[-1] if last else years[0]
    before, after = text[: year.start()].rstrip(", "), text[year.end() :].strip(". ")
    author = match[0].rstrip() if (match := _FIRST_AUTHOR.match(before)) else ""
    parts = _parts(before[len(author) :])
    if last:
        place = _take_place(parts)
    else:  # what follows the pages, such as a publisher or a link, is left out
        rest = _parts(after)
        end = next((n + 1 for n, part in enumerate(rest) if _PAGES.match(part)), len(rest))
        numbered = any(_NUMBER.fullmatch(part) or _PAGES.match(part) for part in rest[1:end])
        rest = rest[: end if numbered else 1]
        place = _take_place(rest)
        parts += rest
    middle = _COMMA_BEFORE_INITIALS.sub(
        "", ", ".join(p for p in parts if p.lower() != f"doi {doi}")
    )
    return CitedReference(text, author, year[1], *place, doi, middle)


def _parts(text: str) -> list[str]:
    return [
        part for part in map(str.strip, text.replace("; ", ", ").split(", ")) if part.strip(",")
    ]


def _take_place(parts: list[str]) -> tuple[str, str, str, str]:
    """Take the source, volume, issue and pages off the end of a reference's parts."""
    pages = _PAGES.match(parts[-1]) if parts else None
    if pages:
        parts.pop()
    numbers: list[str] = []
    while len(parts) > 1 and len(numbers) < 2 and (number := _NUMBER.fullmatch(parts[-1])):
        numbers[:0] = [parts.pop().partition(" (")[0], *filter(None, [number[1]])]
    volume, issue, *_ = *numbers, "", ""
    return parts.pop() if parts else "", volume, issue, pages[1] if pages else ""
