"""What bibliometricians count. The same code serves persons, institutions and countries."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ldadual.columns.arrays import Bool, Index, Int32, counts_of, ranked
from ldadual.columns.packed import distinct_pairs, pack
from ldadual.query.sql import LazyColumns, select
from ldadual.query.works import WorkFigures

# These figures are aggregates over one member's rows of `Credits.table`. `Credits.figure` has the
# others, which are plain counts, sums and extremes.
_IN_SQL = {
    "citations": "sum(citations)::BIGINT",
    "h_index": """len(list_filter(
        list_reverse_sort(list(citations)), lambda cited, place: cited >= place))""",
    "persons": "count(DISTINCT person)",
    "international": "(1000 * avg(abroad::INTEGER))::BIGINT / 1000",
}
_NONE = np.int16(np.iinfo(np.int16).min)


@dataclass(eq=False)
class Credits:
    """Who is credited with which record. The arrays have a row for each credit.

    A *member* is whatever is ranked: a person, an institution or a country. They are numbered from
    0.
    """

    works: WorkFigures
    members: int
    member: Int32
    record: Index
    source: Index  # what gives the credit: a mention, or a row of affiliations.csv

    def take(self, rows: Index) -> Self:
        member, record, source = self.member[rows], self.record[rows], self.source[rows]
        return replace(self, member=member, record=record, source=source)

    def where(self, kept: Bool) -> Self:
        return self.take(np.flatnonzero(kept))

    def of_members(self, members: Index) -> Self:
        """Keep only the credits of these distinct members, and renumber them in that order."""
        place = np.full(self.members, -1, np.int32)
        place[members] = np.arange(len(members))
        theirs = self.where((place >= 0)[self.member])
        return replace(theirs, members=len(members), member=place[theirs.member])

    @cached_property
    def work(self) -> Int32:
        return self.works.corpus.work[self.record]

    @cached_property
    def counted(self) -> Bool:
        """True for one credit of each member on each work: the one on the fullest record.

        A window in SQL takes three times as long, and every update pays for this.
        """
        works, counted = self.works, self._is_work.copy()
        if len(rows := np.flatnonzero(self._may_repeat())):
            record = self.record[rows]
            work = works.corpus.work[record]
            order = np.lexsort((record != work, works.truncated[record], -works.authors[record]))
            first = ranked(pack(self.member[rows], work)[order])[1]
            counted[np.delete(rows[order], first)] = False
        return counted

    @property
    def table(self) -> LazyColumns:
        works, record = self.works, self.record
        return {
            "member": self.member,
            "work": lambda: self.work,
            "counted": lambda: self.counted,
            "year": lambda: works.year[record],
            "record_year": lambda: works.record_year[record],
            "citations": lambda: works.citations[record],
            "authors": lambda: works.authors[record],
            "is_work": lambda: self._is_work,
            "retracted": lambda: works.retracted[record],
        }

    def column(self, name: str) -> NDArray[Any]:
        column = self.table[name]
        return np.asarray(column() if callable(column) else column)

    def figures(self, names: Iterable[str]) -> dict[str, NDArray[Any]]:
        return {name: self.figure(name) for name in names}

    def figure(self, name: str) -> NDArray[Any]:
        """Compute a figure for every member. It is -1 where the data give no citations or years.

        Every run writes the plain ones for all persons, and a page sorts all by one. SQL takes four
        times as long as arrays over those.
        """
        works, record = self.works, self.record
        match name:
            case "records":
                return counts_of(self.member, self.members)
            case "works":
                return self._count(self.counted)
            case "first_author" | "last_author" | "retracted":
                return self._count(self.counted & self.column(name))
            case "fractional":
                share = self.column("share") * self.counted
                return np.rint(1000 * np.bincount(self.member, share, self.members)) / 1000
            case "first_year" | "last_year":
                sign, year = 1 if name == "last_year" else -1, works.record_year[record]
                known, best = self._is_work & (year > 0), np.full(self.members, _NONE)
                np.maximum.at(best, self.member, np.where(known, sign * year, _NONE))
                return np.where(best > _NONE, sign * best, -1)
            case "active_years":
                known = self._is_work & (works.year[record] > 0)
                member, _ = distinct_pairs(self.member[known], works.year[record[known]])
                years = counts_of(member, self.members)
                return np.where(years > 0, years, -1)
            case "persons":
                return self._aggregate(name, self._is_work, 0)
            case "international":
                return self._aggregate(name, self.counted, 0)
        return self._aggregate(name, self._is_cited, -1)

    def _count(self, wanted: Bool) -> Index:
        return counts_of(self.member[wanted], self.members)

    def _aggregate(self, name: str, wanted: Bool, otherwise: int) -> NDArray[Any]:
        """Compute a figure in SQL over the `wanted` credits. Members with none get `otherwise`."""
        if not wanted.any():
            return np.full(self.members, otherwise, float if name == "international" else int)
        query = f"SELECT member, {_IN_SQL[name]} FROM credits WHERE wanted GROUP BY member"
        member, values = select(query, credits={**self.table, "wanted": wanted}).values()
        figure = np.full(self.members, otherwise, values.dtype)
        figure[member] = values
        return figure

    def most_frequent(self, values: Index) -> Int32:
        """Find each member's most frequent of `values`, one a credit. In a tie, the latest wins."""
        known, by_member = values >= 0, np.full(self.members, -1, np.int32)
        if not known.any():
            return by_member
        credits = self.where(known)
        found = select(
            """SELECT member, arg_max(value, (uses, latest)) AS value
               FROM (SELECT member, value, count(*) AS uses,
                            max((coalesce(record_year, 0)::BIGINT << 32) - place) AS latest
                     FROM credits GROUP BY member, value)
               GROUP BY member""",
            credits={**credits.table, "value": values[known], "place": np.flatnonzero(known)},
        )
        by_member[found["member"]] = found["value"]
        return by_member

    @cached_property
    def _is_work(self) -> Bool:
        return self.works.is_work[self.record]

    @cached_property
    def _is_cited(self) -> Bool:
        """True for the counted credits whose work has a number of citations, even 0."""
        return self.counted & (self.works.citations[self.record] >= 0)

    def _may_repeat(self) -> Bool:
        """Tell which credits may share their member and work with another credit."""
        return self.works.has_copies[self.record]
