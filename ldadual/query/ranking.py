"""A ranking: of persons, or of any other grouping of the works."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from ldadual.columns.arrays import Bool, Index, Int32, ascending
from ldadual.columns.strings import Strings
from ldadual.columns.table import Columns
from ldadual.columns.texts import sort_rows
from ldadual.errors import UserError
from ldadual.ids.surnames import folded
from ldadual.query.figures import Credits
from ldadual.query.filters import Filter
from ldadual.query.works import WorkFigures
from ldadual.store.result import StoredResult


@dataclass(eq=False)
class Ranking(ABC):
    """Ranks the members that have a work which passes the filter, counting only those works."""

    KEY: ClassVar[str]  # the first column, which names a member
    MEMBERS: ClassVar[str]  # what they are called, in the plural
    SORTS: ClassVar[tuple[str, ...]]

    result: StoredResult
    filter: Filter = field(default_factory=Filter)
    _orders: dict[str, tuple[Index, int]] = field(default_factory=dict, init=False)

    def under(self, filter: Filter) -> Self:
        """Return the same ranking under a filter, sharing what this one has computed without it."""
        other = type(self)(self.result, filter)
        shared = {"addresses", "_by_id", "_first_equal"} | (set() if filter.type else {"works"})
        vars(other).update({name: vars(self)[name] for name in shared & vars(self).keys()})
        return other

    @cached_property
    def works(self) -> WorkFigures:
        return WorkFigures(self.result.corpus, count_notices=bool(self.filter.type))

    @cached_property
    def credits(self) -> Credits:
        """The credits that pass the filter."""
        return self.passing(self._all_credits())

    def passing(self, credits: Credits) -> Credits:
        if self._records is not None:
            credits = credits.where(self._records[credits.record])
        for column, wanted in self.places.items():
            credits = credits.where(self._located(credits, np.isin(self.addresses[column], wanted)))
        return credits

    @cached_property
    def addresses(self) -> dict[str, Int32]:
        """The rows of affiliations.csv as numbers, each with its work and its person."""
        corpus = self.result.corpus
        rows = self.result.institutions.rows(corpus)
        person = np.full(len(rows.mention), -1, np.int32)
        person[rows.mention >= 0] = self.result.persons.label[rows.mention[rows.mention >= 0]]
        return rows._asdict() | {"work": corpus.work[rows.record], "person": person}

    @cached_property
    def places(self) -> dict[str, list[int]]:
        wanted = self.filter.institution or self.filter.country
        return self.filter.places(self.result.institutions) if wanted else {}

    @cached_property
    def _records(self) -> Bool | None:
        return self.filter.records(self.works)

    def order(
        self, sort: str = "works", top: int | None = None, min_works: int = 1, reverse: bool = False
    ) -> Index:
        """Sort the members: figures from the highest, first years and texts from the lowest.

        Empty cells come last. Ties are broken by works, and then by id.
        """
        if sort not in self.SORTS:
            raise UserError(f"cannot sort by {sort!r}; choose from {', '.join(self.SORTS)}")
        if top is not None and top < 1:
            raise UserError("--top must be at least 1")
        if sort not in self._orders:
            self._orders[sort] = self._sorted(sort)
        members, known = self._orders[sort]
        if reverse:
            members = np.concatenate([members[:known][::-1], members[known:][::-1]])
        return (members[self._works[members] >= min_works] if min_works > 1 else members)[:top]

    def _sorted(self, sort: str) -> tuple[Index, int]:
        """Order the members that have a work, and count those of them that have a value to sort by.

        This uses arrays, since SQL takes three times as long over all members.
        """
        if sort == "works":
            by_id = self._by_id[self._works[self._by_id] > 0]
            return by_id[ascending(-self._works[by_id])[1]], len(by_id)
        members = self.order("works")
        if (texts := self._texts(sort)) is not None:
            return sort_rows(folded(texts), members), len(members)
        values = self.credits.figure(sort)[members]
        known = values >= 0
        thousandths = np.rint(values[known] * 1000.0).astype(np.int64)
        order = ascending(thousandths if sort == "first_year" else -thousandths)[1]
        return np.append(members[known][order], members[~known]), len(order)

    @cached_property
    def _by_id(self) -> Index:
        return ascending(self._ids())[1]

    @cached_property
    def _works(self) -> Index:
        return self.credits.figure("works")

    @abstractmethod
    def columns(self, members: Index) -> Columns:
        """Compute the ranking's columns for these distinct members."""

    @abstractmethod
    def _all_credits(self) -> Credits: ...

    @abstractmethod
    def _located(self, credits: Credits, there: Bool) -> Bool:
        """Tell which credits pass a filter by place. `there` marks the `addresses` that fit it."""

    @abstractmethod
    def _ids(self) -> Index:
        """Return a unique number for each member, to break ties."""

    @abstractmethod
    def _texts(self, column: str) -> Strings | None:
        """Return a column of texts for all members, or None if the column holds a figure."""
