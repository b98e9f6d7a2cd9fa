"""Institutions and countries with their figures."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from ldadual.columns.arrays import Bool, Index, counts_of, distinct
from ldadual.columns.dictionary import Labels
from ldadual.columns.strings import Strings
from ldadual.columns.table import Columns
from ldadual.corpus.institutions import Institutions
from ldadual.query.figures import Credits
from ldadual.query.options import PLACE_SORTS
from ldadual.query.ranking import Ranking
from ldadual.query.sql import LazyColumns, select

_FIGURES = [name for name in PLACE_SORTS if name != "name"]


def address_counts(found: Institutions) -> Index:
    """Count each institution's distinct affiliations. It is a quick measure of its size."""
    linked = found.links.institution
    return counts_of(linked[linked >= 0], len(found.names))


def countries_named(found: Institutions) -> list[str]:
    """List the countries that some affiliation is in. `found` itself lists all the world's."""
    return list(found.country_names.take(distinct(found.links.country[found.links.country >= 0])))


@dataclass(eq=False)
class AddressCredits(Credits):
    """The credits of institutions or countries: one for each row of affiliations.csv."""

    # Both are by row of affiliations.csv. The second is computed only if a figure needs it.
    person: Index
    shares: Callable[[], Mapping[str, NDArray[Any]]]

    @property
    def table(self) -> LazyColumns:
        return {
            **super().table,
            "person": lambda: self.person[self.source],
            "share": lambda: self.shares()["share"][self.source],
            "abroad": lambda: self.shares()["abroad"][self.source],
        }

    def _may_repeat(self) -> Bool:
        return np.ones(len(self.member), bool)


def _shares(addresses: Mapping[str, Index], member: Index) -> dict[str, NDArray[Any]]:
    """For each address: its member's `share` of the work, and whether the work is international."""
    return select(
        """SELECT 1 / greatest(count(DISTINCT member) OVER whole, 1) AS share,
                  count(DISTINCT country) OVER whole > 1 AS abroad
           FROM addresses WINDOW whole AS (PARTITION BY work) ORDER BY place""",
        addresses={**addresses, "member": member, "place": np.arange(len(member))},
    )


class Places(Ranking):
    """A work counts once for each place on it, and its fraction is shared equally among them."""

    SORTS = PLACE_SORTS
    # The filter that also limits which members are listed, as `country` does for institutions.
    _WIDER: ClassVar[str | None] = None

    def coverage(self) -> dict[str, int]:
        """Count the works that pass the filter, and those without an address or such a place."""
        addresses, works = self.addresses, self.works
        records = np.flatnonzero(works.is_work).astype(np.int32)
        passing = self.passing(Credits(works, 1, np.zeros_like(records), records, records))
        found = select(
            """SELECT count(DISTINCT work) AS works,
                      count(DISTINCT work) FILTER (named IS NULL) AS without_address,
                      count(DISTINCT work) FILTER (NOT named) AS unresolved
               FROM passing LEFT JOIN (
                   SELECT work, bool_or(place IS NOT NULL) AS named FROM addresses GROUP BY work)
               USING (work)""",
            passing={"work": passing.work},
            addresses={"work": addresses["work"], "place": addresses[self.KEY]},
        )
        return {name: int(counts[0]) for name, counts in found.items()}

    @cached_property
    def credits(self) -> Credits:
        credits = self.passing(self._all_credits())
        if wanted := self._WIDER and self.places.get(self._WIDER):
            return credits.where(np.isin(self.addresses[self._WIDER][credits.source], wanted))
        return credits

    def _all_credits(self) -> Credits:
        addresses, member = self.addresses, self.addresses[self.KEY]
        rows, shares = np.arange(len(member)), cache(partial(_shares, addresses, member))
        columns = member, addresses["record"], rows, addresses["person"], shares
        return AddressCredits(self.works, len(self._names()), *columns).where(member >= 0)

    def _located(self, credits: Credits, there: Bool) -> Bool:
        return np.isin(credits.work, self.addresses["work"][there])

    def _names(self) -> Strings:
        found = self.result.institutions
        return found.names if self.KEY == "institution" else found.country_names

    def _ids(self) -> Index:
        return np.arange(len(self._names()))

    def _texts(self, column: str) -> Strings | None:
        return self._names() if column == "name" else None


class InstitutionRanking(Places):
    KEY, MEMBERS, _WIDER = "institution", "institutions", "country"

    def institutions_table(self) -> Columns:
        """Every institution, with the columns of institutions.csv."""
        found = self.result.institutions
        return {
            "institution": found.names,
            "country": Labels(found.country_names, found.country),
            "ror": found.ror,
            "spellings": found.spellings,
            **self.credits.figures(("works", "persons")),
            "country_code": Labels(found.country_codes, found.country),
        }

    def columns(self, members: Index) -> Columns:
        found = self.result.institutions
        return {
            "institution": found.names.take(members),
            "country": Labels(found.country_names, found.country[members]),
            **self.credits.of_members(members).figures(_FIGURES),
            "ror": found.ror.take(members),
            "country_code": Labels(found.country_codes, found.country[members]),
        }


class CountryRanking(Places):
    KEY, MEMBERS = "country", "countries"

    def columns(self, members: Index) -> Columns:
        found = self.result.institutions
        return {
            "country": found.country_names.take(members),
            **self.credits.of_members(members).figures(_FIGURES),
            "country_code": found.country_codes.take(members),
        }
