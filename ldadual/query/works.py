"""What is known of each work from all its records, as columns by record."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ldadual.columns.arrays import Bool, Index, Int32
from ldadual.corpus import Corpus


@dataclass(eq=False)
class WorkFigures:
    """Each column has a row for every record. A number that the data do not give is -1."""

    corpus: Corpus

    @cached_property
    def has_copies(self) -> Bool:
        """Whether another record has the same work."""
        found, works = np.zeros(self.corpus.records, bool), self.corpus.works
        found[works.duplicate] = found[works.record] = True
        return found

    @cached_property
    def citations(self) -> Index:
        """The highest count among the work's records."""
        return self.highest(self.corpus.citations)

    @cached_property
    def record_year(self) -> Index:
        """The record's own year."""
        return np.where(self.corpus.year > 0, self.corpus.year, np.int16(-1))

    @cached_property
    def year(self) -> Index:
        return self._of_work(self.record_year)

    @cached_property
    def authors(self) -> Int32:
        """How many authors the record lists."""
        return np.diff(self.corpus.mention_start).astype(np.int32)

    @cached_property
    def most_authors(self) -> Index:
        """How many authors the work's fullest record lists."""
        return self.highest(self.authors)

    def highest(self, values: Index) -> Index:
        """The highest of `values`, which are by record, among the work's records."""
        works, highest = self.corpus.works, values.copy()
        np.maximum.at(highest, works.record, values[works.duplicate])
        highest[works.duplicate] = highest[works.record]
        return highest

    def _of_work(self, values: Index) -> Index:
        """The value of the record that stands for the work or, if that has none, of another."""
        own = values[self.corpus.work]
        return np.where(own >= 0, own, self.highest(values))
