"""Find the record of a result that a reference cites, whichever vendor wrote the reference."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ldadual.columns.arrays import Index
from ldadual.corpus import Corpus
from ldadual.ingest.duplicates.places import shortens
from ldadual.names.parsing import Name, fold, letters
from ldadual.rewrite.references import CitedReference

_NOT_LETTERS = re.compile(r"[\W_]+")
_UMLAUT_E = re.compile("(?<=[aou])e")
_END_OF_PHRASE = re.compile(r"[,.?:] ")


class Cited(NamedTuple):
    """One record as an input gave it, with the fields that references are compared with."""

    work: int
    first_author: int  # a mention, or -1
    surname: str
    initial: str
    year: int
    title: str
    venue: str
    volume: str
    page: str
    doi: str


class CitedRecords:
    def __init__(self, corpus: Corpus) -> None:
        self._by_id: dict[str, Cited] = {}
        self._by_page: dict[tuple[int, str, str], list[Cited]] = defaultdict(list)
        self._by_title: dict[tuple[str, str], list[Cited]] = defaultdict(list)
        self._by_author: dict[tuple[int, str, str], list[Cited]] = defaultdict(list)
        for key, pubmed, cited in _as_read(corpus):
            for text in filter(None, (key, cited.doi, pubmed and f"pmid:{pubmed}")):
                self._by_id.setdefault(str(text).rpartition("openalex.org/")[2], cited)
            # Vendors differ in what they count as the surname, but agree in how it ends.
            ending = cited.surname[-2:]
            self._by_page[cited.year, cited.page, ending].append(cited)
            self._by_title[letters(_END_OF_PHRASE.split(cited.title)[0]), ending].append(cited)
            self._by_author[cited.year, cited.surname, cited.initial].append(cited)

    def find(self, reference: CitedReference) -> Cited | None:
        """Find the cited record by id or DOI, or else by first author and page, title or source."""
        known = self._by_id.get(reference.doi or reference.text.rpartition("openalex.org/")[2])
        if known or not (reference.year and reference.author):
            return known
        (surname, initials), year = reference.name, int(reference.year)
        surname, initial = surname_key(surname), fold(initials[:1])
        volume, page = reference.volume.lower(), reference.page.lower()

        def may_be(cited: Cited) -> bool:
            same_author = surname.endswith(cited.surname) and initial in ("", cited.initial)
            return same_author and (not cited.doi or cited.doi.startswith(reference.doi))

        for cited in filter(may_be, self._by_page.get((year, page, surname[-2:]), ())):
            # Every journal has a page 1, and many articles are cited by it.
            if page and cited.volume == volume and (page != "1" or _in_venue(reference, cited)):
                return cited
        for phrase in _END_OF_PHRASE.split(reference.middle) if reference.middle else ():
            for cited in filter(may_be, self._by_title.get((letters(phrase), surname[-2:]), ())):
                same_place = abs(cited.year - year) <= 1 and _may_agree(cited.volume, volume)
                same_title = same_place and letters(cited.title) in letters(reference.text)
                if same_title and _in_venue(reference, cited):
                    return cited
        fitting = {
            cited.work: cited
            for cited in ([] if reference.middle else self.namesakes(reference))
            if may_be(cited) and _may_agree(cited.volume, volume) and _may_agree(cited.page, page)
        }
        return next(iter(fitting.values())) if len(fitting) == 1 else None

    def namesakes(self, reference: CitedReference) -> list[Cited]:
        """List the records with the reference's year, source, first surname and first initial."""
        if not (reference.year and reference.author):
            return []
        surname, initials = reference.name
        last_word = surname_key(re.split("[ -]", surname)[-1])
        found = self._by_author.get((int(reference.year), last_word, fold(initials[:1])), ())
        return [cited for cited in found if _in_venue(reference, cited)]


def surname_key(surname: str) -> str:
    """Reduce a surname to a key that is equal for `Müller`, `Mueller` and `MULLER`."""
    return _UMLAUT_E.sub("", letters(surname))


def _may_agree(one: str, other: str) -> bool:
    return one == other or not (one and other)


def _in_venue(reference: CitedReference, cited: Cited) -> bool:
    """Whether most words of the reference's source shorten words of the venue, or the reverse."""
    ours, theirs = (_NOT_LETTERS.split(fold(text)) for text in (reference.source, cited.venue))
    short, full = sorted(([w for w in words if w] for words in (ours, theirs)), key=_length)
    fitting = sum(any(shortens(word, other) for other in full) for word in short)
    return not cited.venue or 2 * fitting > len(short)


def _length(words: list[str]) -> int:
    return sum(map(len, words))


def _as_read(corpus: Corpus) -> Iterator[tuple[str, int, Cited]]:
    """Yield the key, PubMed id and details of each record, and of each folded copy."""
    holders: list[tuple[Corpus, Index, Index]]
    holders = [(corpus, np.arange(corpus.records), np.arange(corpus.mentions))]
    if folded := corpus.folded:
        holders.insert(0, (folded.copies, folded.record, folded.mention))
    for holder, record, mention in holders:
        venues, start = [*holder.venues, ""], holder.mention_start.tolist()
        texts = zip(holder.keys, holder.dois, holder.titles, strict=True)
        for row, (key, doi, title) in enumerate(texts):
            first, name = _first_person(holder, start[row], start[row + 1])
            cited = Cited(
                int(corpus.work[record[row]]),
                int(mention[first]) if first >= 0 else -1,
                surname_key(name.surname),
                name.words[0][:1] if len(name.words) > 1 else "",
                int(holder.year[row]),
                title,
                venues[holder.venue[row]],
                holder.volume.text(row).lower(),
                holder.pages.text(row).lower().partition("-")[0],
                doi,
            )
            yield key, int(holder.origins.pubmed[row]), cited


def _first_person(corpus: Corpus, begin: int, end: int) -> tuple[int, Name]:
    """Find the first mention in this range that is not a group, and its name. -1 means none."""
    names = ((m, Name.from_form(corpus.forms[corpus.spelling[m]])) for m in range(begin, end))
    return next(((m, name) for m, name in names if not name.group), (-1, Name(("?",))))
