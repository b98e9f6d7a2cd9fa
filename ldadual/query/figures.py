"""What bibliometricians count. The same queries serve persons, institutions and countries."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ldadual.columns.arrays import Bool, Index, Int32
from ldadual.query.sql import LazyColumns, select
from ldadual.query.works import WorkFigures

# Each figure, as an aggregate over one member's rows of `Credits.table`.
_FIGURES = {
    "records": "count(*)",
    "works": "count(*) FILTER (counted)",
    # The cast rounds halves to even, as NumPy does where the tables are written.
    "fractional": "(1000 * sum(share) FILTER (counted))::BIGINT / 1000",
    "first_author": "count(*) FILTER (counted AND is_first)",
    "last_author": "count(*) FILTER (counted AND is_last)",
    "citations": "(sum(citations) FILTER (counted))::BIGINT",
    "h_index": """len(list_filter(
        list_reverse_sort(list(citations) FILTER (counted AND citations IS NOT NULL)),
        lambda cited, place: cited >= place))""",
    "first_year": "min(record_year) FILTER (is_work)",
    "last_year": "max(record_year) FILTER (is_work)",
    "active_years": "nullif(count(DISTINCT year) FILTER (is_work), 0)",
    "retracted": "count(*) FILTER (counted AND retracted)",
    "persons": "count(DISTINCT person) FILTER (is_work)",
    "international": "(1000 * avg(abroad::INTEGER) FILTER (counted))::BIGINT / 1000",
}
# Where the data do not give one of these, it is missing (-1). Any other figure is then 0.
_MAY_BE_MISSING = ("citations", "h_index", "first_year", "last_year", "active_years")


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
        """True for one credit of each member on each work: the one on the fullest record."""
        counted, places = self.works.is_work[self.record], np.flatnonzero(self._may_repeat())
        if not len(places):
            return counted
        repeats = select(
            """SELECT place FROM credits
               QUALIFY 1 < row_number() OVER (
                   PARTITION BY member, work
                   ORDER BY authors DESC, truncated, record = work DESC, place)""",
            credits={**self.take(places).table, "place": places},
        )
        counted[repeats["place"]] = False
        return counted

    @property
    def table(self) -> LazyColumns:
        works, record = self.works, self.record
        return {
            "member": self.member,
            "record": record,
            "work": lambda: self.work,
            "counted": lambda: self.counted,
            "year": lambda: works.year[record],
            "record_year": lambda: works.record_year[record],
            "citations": lambda: works.citations[record],
            "authors": lambda: works.authors[record],
            "truncated": lambda: works.truncated[record],
            "is_work": lambda: works.is_work[record],
            "retracted": lambda: works.retracted[record],
        }

    def figures(self, names: Iterable[str]) -> dict[str, NDArray[Any]]:
        """Compute each named figure for every member."""
        aggregates = ", ".join(f"{_FIGURES[name]} AS {name}_" for name in names)
        # The `%` changes no number. It tells DuckDB the members' range, which halves the time.
        found = select(
            f"""SELECT member::UINTEGER % {max(self.members, 1)} AS member_, {aggregates}
                FROM credits GROUP BY member_""",
            credits=self.table,
        )
        member, figures = found.pop("member_"), {}
        for name, values in zip(names, found.values(), strict=True):
            least = -1 if name in _MAY_BE_MISSING else 0
            figures[name] = np.full(self.members, least, values.dtype)
            figures[name][member] = values.clip(least)
        return figures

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

    def _may_repeat(self) -> Bool:
        """Tell which credits may share their member and work with another credit."""
        return self.works.has_copies[self.record]
