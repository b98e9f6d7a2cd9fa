"""The correction `institution,TEXT,NAME`, which moves, merges and renames.

The rows are applied to a corpus's institutions whenever a result is read, and the corpus stays as
it was found. So they need no resolving, and withdrawing one undoes it.
"""

import dataclasses
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ldadual.columns.arrays import Index, counts_of, look_up, offsets, owners, ranked
from ldadual.columns.dictionary import Labels
from ldadual.columns.packed import pack
from ldadual.columns.strings import Strings
from ldadual.columns.texts import numbered
from ldadual.corpus.institutions import AffiliationLinks, Institutions
from ldadual.institutions.stage import spellings_in
from ldadual.institutions.votes import majority

Rows = Sequence[Sequence[str]]  # each has a TEXT and a NAME


def corrected(found: Institutions, rows: Rows) -> Institutions:
    """Apply the rows in their order, and return the resulting institutions."""
    return _Revision(found, rows).institutions() if rows else found


def unmet_texts(found: Institutions, rows: Rows) -> list[int]:
    """List the numbers of the rows whose TEXT matches nothing."""
    return _Revision(found, rows).unmet


class _Revision:
    """Applies the rows. Meanwhile institutions keep their numbers, and new ones go at the end."""

    def __init__(self, found: Institutions, rows: Rows) -> None:
        self.found, self.institution = found, found.links.institution.copy()  # by link
        self.names, self.ror = list(found.names), list(found.ror)
        self.country = found.country.tolist()
        self.current = {name.casefold(): number for number, name in enumerate(self.names)}
        self.former: dict[str, Index] = {}  # by a name that a row has replaced: its links then
        self.unmet: list[int] = []
        for number, (text, name) in enumerate(rows):
            if len(links := self._links_of(text)):
                self._move(links, name)
            else:
                self.unmet.append(number)

    def _named(self, text: str) -> int:
        """Find the institution that has this name or ROR id now, or -1."""
        if text.casefold() in self.current:
            return self.current[text.casefold()]
        return self.ror.index(text) if text in self.ror else -1

    def _links_of(self, text: str) -> Index:
        """Find the links that TEXT means: as an institution, an affiliation or a spelling."""
        if (number := self._named(text)) >= 0:
            return np.flatnonzero(self.institution == number)
        if text.casefold() in self.former:
            return self.former[text.casefold()]
        if (affiliation := self.found.affiliations.find(text)) >= 0:
            return np.array([self.found.links.start[affiliation]])
        return self._spelled(text)

    @cached_property
    def _spellings(self) -> Labels:
        return Labels.of([spelling.casefold() for spelling in self.found.spellings.values])

    def _spelled(self, text: str) -> Index:
        folded = self._spellings.values.find(text.casefold())
        spellings = np.flatnonzero(self._spellings.index == folded)
        return np.flatnonzero(np.isin(self.found.links.spelling, spellings))

    def _move(self, links: Index, name: str) -> None:
        sources = set(self.institution[links].tolist()) - {-1}
        target = self._named(name)
        if target < 0:
            # A spelling of just one other institution means that one.
            bearers = set(self.institution[self._spelled(name)].tolist()) - {-1}
            target = bearers.pop() if len(bearers) == 1 and bearers.isdisjoint(sources) else -1
        if target < 0:
            target = self.current[name.casefold()] = len(self.names)
            self.names.append(name)
            self.ror.append("")
            self.country.append(-1)
        elif sources == {target} and name.casefold() in self.current:
            self.names[target] = name  # only its capitals change
        before, self.institution[links] = self.institution[links], target
        for source in sorted(sources - {target}):
            if source not in self.institution:
                self._retire(source, target, links[before == source])

    def _retire(self, source: int, heir: int, links: Index) -> None:
        """Remove an institution that has no link left. `heir` takes its ROR id and country."""
        del self.current[self.names[source].casefold()]
        self.former[self.names[source].casefold()] = links
        self.ror[heir], self.ror[source] = self.ror[heir] or self.ror[source], ""
        if self.country[heir] < 0:
            self.country[heir] = self.country[source]

    def institutions(self) -> Institutions:
        found, kept = self.found, np.array(sorted(self.current.values()), np.int64)
        names, rank = numbered(Strings.of(self.names).take(kept))
        number, order = np.full(len(self.names), -1, np.int32), kept[np.argsort(rank)]
        number[kept] = rank
        institution, country = look_up(number, self.institution), found.links.country
        home = np.array(self.country, np.int32)[order]
        home = np.where(home < 0, majority(institution, country, len(names))[0], home)
        country = np.where(country < 0, look_up(home, institution), country)

        # An affiliation may now name one institution twice.
        affiliation = owners(found.links.start)
        once = np.sort(ranked(pack(affiliation, institution + 1))[1])
        start = offsets(counts_of(affiliation[once], len(found.affiliations)))
        links = AffiliationLinks(
            start, institution[once], country[once], found.links.spelling[once]
        )
        return dataclasses.replace(
            found,
            links=links,
            names=names,
            ror=Strings.of(self.ror).take(order),
            country=home,
            spellings=spellings_in(links, found.spellings.values, len(names)),
        )
