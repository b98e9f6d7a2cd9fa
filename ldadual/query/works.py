"""What is known of each work from all its records, as columns by record."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ldadual.columns.arrays import Bool, Index, Int32, counts_of, distinct
from ldadual.columns.texts import rows_with
from ldadual.corpus import Corpus
from ldadual.record_types import NOTICES


@dataclass(eq=False)
class WorkFigures:
    """Each column has a row for every record. A number that the data do not give is -1."""

    corpus: Corpus
    count_notices: bool = False  # whether errata and notices of retraction count as works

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
    def type(self) -> Index:
        """The work's type, as an index into `corpus.type.values`.

        A work is a notice only if none of its records has another type. So an erratum that was
        taken for a copy of its paper does not remove the paper from the counts.
        """
        own = self.corpus.type.index
        other = self._of_work(np.where(np.isin(own, self._notices), -1, own))
        return np.where(other >= 0, other, self._of_work(own))

    @cached_property
    def is_work(self) -> Bool:
        """False for a notice that does not count."""
        if self.count_notices or not self._notices:
            return np.ones(self.corpus.records, bool)
        return ~np.isin(self.type, self._notices)

    @cached_property
    def retracted(self) -> Bool:
        return self.highest(self.corpus.retracted) > 0

    def count(self, wanted: Bool) -> int:
        """The number of works among the `wanted` records."""
        return len(distinct(self.corpus.work[wanted]))

    @cached_property
    def groups(self) -> Index:
        """The mentions of groups, such as consortia, on the bylines that also list a person.

        These get no place in the byline and no fraction. On a byline of groups alone, they count as
        persons do.
        """
        record = self.corpus.record[self._group_mentions]
        others = np.diff(self.corpus.mention_start)[record] - counts_of(record)[record]
        return self._group_mentions[others > 0]

    @cached_property
    def authors(self) -> Int32:
        """How many authors the record lists, less those `groups`."""
        corpus = self.corpus
        groups = counts_of(corpus.record[self.groups], corpus.records)
        return (np.diff(corpus.mention_start) - groups).astype(np.int32)

    @cached_property
    def most_authors(self) -> Index:
        """How many authors the work's fullest record lists."""
        return self.highest(self.authors)

    @cached_property
    def truncated(self) -> Bool:
        """Whether the source cut the record's list of authors short, or ended it with `et al.`"""
        corpus, mentions = self.corpus, self._group_mentions
        forms = corpus.forms.take(corpus.spelling[mentions])
        truncated = corpus.truncated > 0
        truncated[corpus.record[mentions[rows_with(forms, b"et al,group")]]] = True
        return truncated

    def highest(self, values: Index) -> Index:
        """The highest of `values`, which are by record, among the work's records."""
        works, highest = self.corpus.works, values.copy()
        np.maximum.at(highest, works.record, values[works.duplicate])
        highest[works.duplicate] = highest[works.record]
        return highest

    @cached_property
    def _notices(self) -> list[int]:
        return [found for found in map(self.corpus.type.values.find, NOTICES) if found >= 0]

    @cached_property
    def _group_mentions(self) -> Index:
        return np.flatnonzero(rows_with(self.corpus.forms, b",group")[self.corpus.spelling])

    def _of_work(self, values: Index) -> Index:
        """The value of the record that stands for the work or, if that has none, of another."""
        own = values[self.corpus.work]
        return np.where(own >= 0, own, self.highest(values))
