"""Assemble each work from its copies, taking each field from the copy that gives it best."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from ldadual.columns.arrays import group_by
from ldadual.columns.texts import tidy
from ldadual.ingest.record import Record, doi_in
from ldadual.names.parsing import letters
from ldadual.query.works import WorkFigures
from ldadual.rewrite.finder import Found
from ldadual.store.result import StoredResult

_PAGES = re.compile(r"(\w*\d\w*|[ivxlc]+\b)(?:\s?[-–—]+\s?(\w*\d\w*)?)?.*", re.IGNORECASE)
_LITTLE_WORDS = re.compile(r"\b(?:the|and)\b", re.IGNORECASE)


class Copy(NamedTuple):
    """One input's record of a work, held compactly since all inputs are in memory at once."""

    record: Record  # without its authors and references
    references: str  # a line for each
    affiliations: dict[int, str]  # by person
    stands_for_work: bool

    @classmethod
    def of(cls, record: Record, found: Found) -> "Copy":
        """Make a copy of a record. To save memory, the record loses its authors and references."""
        pairs = zip(found.persons, record.authors, strict=True)
        affiliations = {person: a.affiliation for person, a in pairs if a.affiliation}
        references = "\n".join(filter(None, map(tidy, record.references)))
        record.authors = record.references = ()
        return cls(record, references, affiliations, found.stands_for_work)


class Contributor(NamedTuple):
    person: int
    is_group: bool
    orcid: str


@dataclass(slots=True)
class Work:
    """The fields to write for one work. Each text is one line, or empty if no copy gives it."""

    key: str
    authors: list[Contributor]
    title: str
    venue: str
    short_venue: str
    year: str
    volume: str
    issue: str
    first_page: str
    last_page: str
    doi: str
    pubmed: str
    type: str
    retracted: bool
    citations: str
    abstract: str
    keywords: list[str]
    index_terms: list[str]
    issn: str
    language: str
    publisher: str

    @property
    def page_range(self) -> tuple[str, str]:
        """The first and last page. A single page is given as both.

        In Scopus's table, bibliometrix matches a reference only to a work that has both numbers.
        """
        return self.first_page, self.last_page or self.first_page * self.first_page.isdecimal()

    @property
    def listed(self) -> list[Contributor]:
        """The persons among the authors or, if there is none, the groups."""
        return [author for author in self.authors if not author.is_group] or self.authors


class CombinedWorks:
    """The works that have copies in the inputs, each known by the record that stands for it.

    Authors, year, type and citations come from the result, so that they agree with its tables. The
    other fields come from the copies.
    """

    def __init__(self, result: StoredResult, copies: Mapping[int, list[Copy]]) -> None:
        self.copies, self._corpus, self._person = copies, result.corpus, result.persons.label
        for same in copies.values():
            same.sort(key=lambda copy: not copy.stands_for_work)
        self._figures = WorkFigures(result.corpus)
        self._start, self._records = group_by(result.corpus.work, result.corpus.records)
        self._is_group = np.array([form.endswith(",group") for form in result.corpus.forms], bool)
        self._venues = _venue_names(copies.values())

    def records_of(self, work: int) -> list[int]:
        """List a work's records in the result, starting with the one that stands for it."""
        records = self._records[self._start[work] : self._start[work + 1]].tolist()
        return sorted(records, key=lambda record: record != work)

    def __getitem__(self, work: int) -> Work:
        corpus, rows = self._corpus, self.records_of(work)
        records = [copy.record for copy in self.copies[work]]
        # A volume and its pages belong together, and one vendor may have only the early version.
        placed = sorted(records, key=lambda r: (not r.volume, not r.pages, "-" not in r.pages))
        year, citations = int(self._figures.year[work]), int(self._figures.citations[work])
        venue, short_venue = self._venues[max((_venue_key(r.venue) for r in records), key=bool)]
        first_page, last_page = _page_range(_first(placed, "pages"))
        index_terms = _each_once(term for r in records for term in r.index_terms.split(";"))
        # Where the authors gave no keywords, our readers fill in the indexer's. Those are skipped.
        own = (r for r in records if letters(r.index_terms) != letters("".join(r.keywords)))
        return Work(
            key=corpus.keys[work],
            authors=self._authors(rows),
            title=_first(sorted(records, key=lambda record: record.title.isupper()), "title"),
            venue=venue,
            short_venue=short_venue,
            year=str(year) if year > 0 else "",
            volume=_first(placed, "volume"),
            issue=_first(placed, "issue"),
            first_page=first_page,
            last_page=last_page,
            doi=next(filter(None, (doi_in(tidy(record.doi)) for record in records)), ""),
            pubmed=next((str(record.pubmed) for record in records if record.pubmed), ""),
            type=next(filter(None, map(corpus.type.text, rows)), ""),
            retracted=bool(corpus.retracted[rows].any()),
            citations=str(citations) if citations >= 0 else "",
            abstract=tidy(max((record.abstract for record in records), key=len)),
            keywords=_each_once(keyword for record in own for keyword in record.keywords),
            index_terms=index_terms,
            issn=_first(records, "issn"),
            language=_first(records, "language"),
            publisher=_first(sorted(records, key=lambda r: r.publisher.isupper()), "publisher"),
        )

    def _authors(self, rows: list[int]) -> list[Contributor]:
        """Take the longest list of authors, and add any person that only another record lists."""
        corpus = self._corpus
        lists = (slice(*corpus.mention_start[row : row + 2]) for row in rows)
        found: dict[int, Contributor] = {}
        for mentions in sorted(lists, key=lambda mentions: mentions.start - mentions.stop):
            is_group = self._is_group[corpus.spelling[mentions]]
            columns = self._person[mentions], is_group, corpus.ids.orcid[mentions]
            for person, group, orcid in zip(*(column.tolist() for column in columns), strict=True):
                if person not in found or orcid >= 0:
                    text = corpus.ids.values[orcid] if orcid >= 0 else ""
                    found[person] = Contributor(person, group, text.removeprefix("orcid:"))
        return list(found.values())


def _first(records: Iterable[Record], field: str) -> str:
    return tidy(next(filter(str.strip, map(attrgetter(field), records)), ""))


def _each_once(keywords: Iterable[str]) -> list[str]:
    found: dict[str, str] = {}
    for keyword in map(tidy, filter(str.strip, keywords)):
        found.setdefault(letters(keyword), keyword.replace(";", ","))
    return list(found.values())


def _page_range(pages: str) -> tuple[str, str]:
    """Split pages into the first and the last. MEDLINE's `1123-9` ends on page 1129.

    An article's number that starts with a word, such as `UNSP 104417`, stays whole.
    """
    match = _PAGES.fullmatch(pages)
    first, last = match.groups("") if match else (pages, "")
    if first.isdecimal() and last.isdecimal() and len(last) < len(first):
        last = first[: -len(last)] + last
    return first, last


@lru_cache(1 << 12)
def _venue_key(venue: str) -> str:
    return letters(_LITTLE_WORDS.sub("", venue))


def _venue_names(works: Iterable[Sequence[Copy]]) -> dict[str, tuple[str, str]]:
    """Choose one name and one abbreviation for each venue, to be used for all of its works."""
    names: dict[str, Counter[str]] = defaultdict(Counter)
    short: dict[str, Counter[str]] = defaultdict(Counter)
    for copies in works:
        for key in {_venue_key(copy.record.venue) for copy in copies}:
            for record in (copy.record for copy in copies):
                names[key][record.venue] += bool(key)
                short[key][record.short_venue] += bool(key)

    def best(uses: Counter[str], capitals: bool) -> str:
        ranked = (
            (text.isupper() == capitals, count, text) for text, count in (+uses).items() if text
        )
        return tidy(max(ranked, default=(0, 0, ""))[2])

    # Web of Science's abbreviations, which are in capitals, are those that its references use.
    return {
        key: (best(uses, False), best(short[key], True) or best(uses, False))
        for key, uses in names.items()
    }
