"""Rewrite a work's affiliations to start with their institution and end with their country.

Other tools take the first part of an address for the institution, and the last for the country.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ldadual.columns.arrays import look_up
from ldadual.columns.strings import Strings
from ldadual.columns.texts import tidy
from ldadual.institutions import words
from ldadual.institutions.places import COUNTRY, gazetteer, places_named
from ldadual.names.parsing import letters
from ldadual.rewrite.combine.works import Copy
from ldadual.store.result import StoredResult

_BETWEEN_PARTS = re.compile(r"[,;\[\]]")
_NOBODY = -1  # stands for the person of an affiliation that is tied to no author

# An affiliation, an institution that it names, and its country. The last two may be -1.
_Link = tuple[int, int, int]


class Address(NamedTuple):
    text: str
    institution: str
    persons: list[int]  # empty if the source ties the address to no author


class WorkAddresses:
    """Collects each work's addresses, from the institutions that the result found."""

    def __init__(self, result: StoredResult) -> None:
        self._found = found = result.institutions
        rows = found.rows(result.corpus)
        self._start = np.searchsorted(rows.record, np.arange(result.corpus.records + 1))
        person = look_up(result.persons.label, rows.mention, _NOBODY)
        self._rows = np.column_stack([person, rows.affiliation, rows.institution, rows.country])
        self._affiliations = list(found.affiliations)
        self._names, self._countries = [*found.names, ""], [*found.country_names, ""]
        last_parts = [
            _parts(end)[-1] for end in {text.rpartition(",")[2] for text in self._affiliations}
        ]
        entries = gazetteer().find(Strings.of(map(words.letters, last_parts))).tolist()
        self._country_parts = {
            part
            for part, entry in zip(last_parts, entries, strict=True)
            if entry >= 0 and places_named(entry)[0].kind == COUNTRY
        }
        self._spellings = list(map(letters, found.spellings.values))
        self._text = lru_cache(1 << 14)(self._written)

    def of(self, records: Iterable[int], copies: list[Copy]) -> list[Address]:
        """List the addresses on these records of one work, each once and with its persons."""
        links: dict[int, dict[_Link, None]] = defaultdict(dict)
        for record in records:
            for person, *link in self._rows[self._start[record] : self._start[record + 1]].tolist():
                links[person][tuple(link)] = None
        holders: dict[str, Address] = {}
        untied = links.pop(_NOBODY, {})
        for person, own in links.items():
            texts = (copy.affiliations.get(person, "") for copy in copies)
            for link in self._without_repeats(own, texts, set()) if len(own) > 1 else own:
                text = self._text(link)
                persons = holders.setdefault(text, Address(text, self._names[link[1]], [])).persons
                persons += [person] * (person not in persons[-1:])
        tied = {link[1:] for own in links.values() for link in own}
        # If one copy ties addresses to authors, another's untied ones mostly repeat them. So
        # none of those is kept for its text, but only for a new institution or country.
        texts = (
            "; ".join(copy.record.affiliations) for copy in copies if not (tied and copies[1:])
        )
        for link in self._without_repeats(untied, texts, tied) if untied else ():
            holders.setdefault(text := self._text(link), Address(text, self._names[link[1]], []))
        return list(holders.values())

    def _without_repeats(
        self, links: Iterable[_Link], texts: Iterable[str], known: set[tuple[int, int]]
    ) -> list[_Link]:
        """Drop the addresses that only repeat others in another vendor's words.

        Those in the longest of the copies' `texts` are kept. So is any other whose institution or
        country is neither among those nor `known`.
        """
        fullest = tidy(max(texts, key=len, default=""))
        kept = [link for link in links if self._affiliations[link[0]] in fullest]
        known = known | {link[1:] for link in kept}
        for link in links:
            if link[1:] not in known and (link[1] >= 0 or all(link[2] != c for _, c in known)):
                kept.append(link)
                known.add(link[1:])
        return kept

    def _written(self, link: _Link) -> str:
        """Write an address as its institution, its remaining parts, and its country."""
        affiliation, institution, country = link
        parts, name = _parts(self._affiliations[affiliation]), self._names[institution]
        if country >= 0 and parts[-1] in self._country_parts:
            parts.pop()
        elif country >= 0:
            parts[-1] = parts[-1].removesuffix(" USA")  # Web of Science's `MA 02115 USA`
        links = self._found.links
        own = range(links.start[affiliation], links.start[affiliation + 1])
        spellings = (links.spelling[n] for n in own if links.institution[n] == institution)
        said = {letters(name), *(self._spellings[n] for n in spellings if n >= 0)}
        first, last = (_BETWEEN_PARTS.sub("", text) for text in (name, self._countries[country]))
        return ", ".join(filter(None, [first, *(p for p in parts if letters(p) not in said), last]))


def _parts(affiliation: str) -> list[str]:
    return [*filter(None, map(str.strip, _BETWEEN_PARTS.split(affiliation.rstrip("."))))] or [""]
