"""The ranking of persons, beside what counting by spelling would have given."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ldadual.columns.arrays import Index
from ldadual.columns.packed import distinct_pairs
from ldadual.columns.texts import sort_rows
from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath, whole_file
from ldadual.ids.surnames import folded
from ldadual.output.columns import Layout, as_rows
from ldadual.output.export import Columns
from ldadual.output.sheets import write_sheet
from ldadual.query.figures import Figures
from ldadual.query.options import SORTS
from ldadual.store.result import StoredResult

Row = dict[str, Any]

_ASCENDING = ("first_year", "label", "name")


@dataclass(eq=False)
class Ranking:
    """The persons with a work from the year `since` to the year `until`, by those works alone."""

    result: StoredResult
    since: int | None = None
    until: int | None = None
    _orders: dict[str, Index] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        if self.since is not None and self.until is not None and self.since > self.until:
            raise UserError(f"--since {self.since} is later than --until {self.until}")

    @cached_property
    def figures(self) -> Figures:
        """Of every person of the result."""
        works, label = self.result.tables.works, self.result.persons.label
        return Figures.of(works, label, since=self.since, until=self.until)

    def order(self, sort: str = "works") -> Index:
        """The persons, the highest first; or the earliest, or from A to Z. Empty cells come last.

        Equals go by their works, and then by their ids.
        """
        if sort not in SORTS:
            raise UserError(f"cannot sort by {sort!r}; choose from {', '.join(SORTS)}")
        if sort not in self._orders:
            self._orders[sort] = self._sorted(sort)
        return self._orders[sort]

    def top(self, most: int | None, sort: str = "works") -> Index:
        if most is not None and most < 1:
            raise UserError("--top must be at least 1")
        return self.order(sort)[:most]

    def rows(self, persons: Index) -> list[Row]:
        """A dict for each of these distinct persons."""
        return as_rows(self._columns(Layout("jsonl"), persons))

    def write(self, path: StrPath, persons: Index) -> None:
        """Write the rows of `persons` as .csv or .xlsx."""
        ending = Path(path).suffix.lower()
        if ending == ".xlsx":
            names = list(self._columns(Layout(), persons[:0]))
            write_sheet(path, "authors", names, self._in_pieces(persons), len(persons))
        elif ending == ".csv":
            with whole_file(path) as file:
                file.writelines(Layout().lines(self._columns(Layout(), persons)))
        else:
            raise UserError(f"{path}: unknown ending; a ranking is written as .csv or .xlsx")

    def _in_pieces(self, persons: Index) -> Iterator[Row]:
        for piece in np.array_split(persons, 1 + len(persons) // 100_000):
            yield from self.rows(piece)

    def _sorted(self, sort: str) -> Index:
        works = self.figures.works
        if sort == "works":
            by_id = np.argsort(self.result.ids.number)
            by_id = by_id[works[by_id] > 0]
            return by_id[np.argsort(-works[by_id], kind="stable")]
        persons = self.order("works")
        if sort in ("label", "name"):
            texts = self.result.labels if sort == "label" else self.result.ids.names
            return sort_rows(folded(texts), persons)
        values = getattr(self.figures, sort)[persons]
        return persons[np.lexsort((values if sort in _ASCENDING else -values, values < 0))]

    def _columns(self, layout: Layout, persons: Index) -> Columns:
        tables, figures = self.result.tables, self.figures.take(persons)
        spelling = figures.usual(tables.spelling)
        works, holders = self._by_spelling(spelling)
        return tables.person_columns(layout, figures, persons) | {
            "fractional": layout.decimals(figures.fractional),
            "first_author": layout.integers(figures.first_author),
            "last_author": layout.integers(figures.last_author),
            "active_years": layout.integers(figures.active_years, missing=-1),
            "main_spelling": layout.text(self.result.corpus.spellings, spelling),
            "works_by_spelling": layout.integers(works),
            "persons_by_spelling": layout.integers(holders),
        }

    def _by_spelling(self, spelling: Index) -> tuple[Index, Index]:
        """For each of these spellings, the works that have it, and the persons who use it."""
        tables, everyone = self.result.tables, self.figures
        spellings = len(self.result.corpus.spellings)
        wanted = np.zeros(spellings + 1, bool)
        wanted[spelling] = True
        places = np.flatnonzero(wanted[tables.spelling][everyone.mentions])
        used = tables.spelling[everyone.mentions[places]]
        works, holders = (
            np.bincount(distinct_pairs(used, other)[0], minlength=spellings + 1)[spelling]
            for other in (tables.corpus.work[everyone.record[places]], everyone.row[places])
        )
        return works, holders
