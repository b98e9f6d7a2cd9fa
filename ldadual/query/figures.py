"""What bibliometricians count for each person: works, citations, years, ids and affiliation."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ldadual.columns.arrays import (
    Bool,
    Float64,
    Index,
    Int32,
    Int64,
    ascending,
    counts_of,
    offsets,
    owners,
    ranked,
    take_rows,
)
from ldadual.columns.dictionary import Labels, used_rows
from ldadual.columns.packed import distinct_pairs, pack, unpack
from ldadual.columns.texts import look_up
from ldadual.corpus import Corpus
from ldadual.corpus.addresses import Addresses
from ldadual.ids.overlaps import best_of


@dataclass(eq=False)
class WorkFigures:
    """What is known of each work from all its copies."""

    corpus: Corpus

    @cached_property
    def has_copies(self) -> Bool:
        """By record: another record has the same work."""
        found, works = np.zeros(self.corpus.records, bool), self.corpus.works
        found[works.duplicate] = found[works.record] = True
        return found

    @cached_property
    def citations(self) -> Index:
        """By record: the highest count among its work's copies, or -1."""
        return self._highest(self.corpus.citations)

    @cached_property
    def year(self) -> Index:
        """By record: the year of the record that stands for its work, or else of a copy, or 0."""
        year = self.corpus.year[self.corpus.work]
        return np.where(year != 0, year, self._highest(self.corpus.year))

    @cached_property
    def authors(self) -> Int32:
        """By record: how many it lists."""
        return np.diff(self.corpus.mention_start).astype(np.int32)

    @cached_property
    def most_authors(self) -> Index:
        """By record: how many the fullest copy of its work lists."""
        return self._highest(self.authors)

    def _highest(self, values: Index) -> Index:
        works, highest = self.corpus.works, values.copy()
        np.maximum.at(highest, works.record, values[works.duplicate])
        highest[works.duplicate] = highest[works.record]
        return highest


@dataclass(eq=False)
class Figures:
    """Columns with a row for each of some persons. Each is computed when it is first asked for.

    In a count, -1 means that the data do not say; in an index, that there is none.
    """

    works_of: WorkFigures
    rows: int
    mentions: Index  # those that count, ascending
    row: Index  # by such mention
    record: Index  # the same

    @classmethod
    def of(
        cls, works: WorkFigures, label: Int32, *, since: int | None = None, until: int | None = None
    ) -> "Figures":
        """For every person. With a first or last year, works that have no year do not count."""
        mentions = np.arange(len(label), dtype=np.int32)
        figures = cls(works, int(label.max(initial=-1)) + 1, mentions, label, works.corpus.record)
        if since is None and until is None:
            return figures
        year = works.year
        within = (year >= max(since or 1, 1)) & (until is None or year <= until)
        kept = np.flatnonzero(within[figures.record])
        return cls(works, figures.rows, kept, label[kept], figures.record[kept])

    def take(self, rows: Index) -> "Figures":
        """For these distinct rows alone, in that order."""
        moved = np.full(self.rows, -1, np.int32)
        moved[rows] = np.arange(len(rows))
        kept = np.flatnonzero((moved >= 0)[self.row])
        row = moved[self.row[kept]]
        return Figures(self.works_of, len(rows), self.mentions[kept], row, self.record[kept])

    @cached_property
    def once(self) -> "Figures":
        """With one mention for each work of a person: that on the copy with most authors."""
        works = self.works_of
        if not works.has_copies.any():
            return self
        kept = ~works.has_copies[self.record]
        copies = np.flatnonzero(~kept)
        record, work = self.record[copies], works.corpus.work[self.record[copies]]
        pairs, pair = np.unique(pack(self.row[copies], work), return_inverse=True)
        kept[copies[best_of(pair, len(pairs), works.authors[record], work == record)]] = True
        return Figures(works, self.rows, self.mentions[kept], self.row[kept], self.record[kept])

    @cached_property
    def records(self) -> Int64:
        return counts_of(self.row, self.rows)

    @property
    def works(self) -> Int64:
        return self.once.records

    @cached_property
    def fractional(self) -> Float64:
        """Each work counts as one over its number of authors."""
        share = 1 / self.works_of.authors[self.once.record]
        return np.bincount(self.once.row, share, self.rows).round(3).astype(np.float64)

    @cached_property
    def first_author(self) -> Int64:
        once, start = self.once, self.works_of.corpus.mention_start
        return np.bincount(once.row[once.mentions == start[once.record]], minlength=self.rows)

    @cached_property
    def last_author(self) -> Int64:
        """A sole author is first, and not last."""
        once, works = self.once, self.works_of
        last = np.where(works.authors > 1, works.corpus.mention_start[1:] - 1, -1)
        return np.bincount(once.row[once.mentions == last[once.record]], minlength=self.rows)

    @cached_property
    def citations(self) -> Int64:
        row, count = self._cited
        return self._where_cited(np.bincount(row, count, self.rows).astype(np.int64))

    @cached_property
    def h_index(self) -> Int64:
        """The most works that have at least as many citations each."""
        row, count = unpack(ascending(pack(*self._cited))[0])
        as_cited = np.cumsum(np.bincount(row))[row] - np.arange(len(row))
        return self._where_cited(np.bincount(row[count >= as_cited], minlength=self.rows))

    @property
    def first_year(self) -> Index:
        return self._years[0]

    @property
    def last_year(self) -> Index:
        return self._years[1]

    @cached_property
    def active_years(self) -> Int64:
        """The number of years with a work."""
        year = self.works_of.year[self.record]
        row, _ = distinct_pairs(self.row[year > 0], year[year > 0])
        count = np.bincount(row, minlength=self.rows)
        return np.where(count > 0, count, -1)

    def usual(self, column: Index) -> Index:
        """Each row's most frequent value in a column by mention. Of equals, the latest wins."""
        values = column[self.mentions]
        known = np.flatnonzero(values >= 0)
        return self._most_frequent(known, values[known])

    def main_affiliation(self) -> tuple[Index, Labels]:
        """Each row's affiliation, into `corpus.mention_affiliations.values`, and its country.

        Vendors write one address in many ways, so the most frequent institution is found first.
        Of its addresses, the most frequent that names a country is taken.
        """
        corpus = self.works_of.corpus
        if not len(corpus.affiliations):
            return np.full(self.rows, -1), Labels.blank(self.rows)
        lists = corpus.mention_affiliations
        start, items = take_rows(lists.start, self.mentions)
        places, item = owners(start), lists.item[items]
        used, moved = used_rows(len(lists.values), item)
        addresses = Addresses.of(lists.values.take(used))
        countries, key = addresses.country, look_up(addresses.keys.index, addresses.institution)
        institution, row = key[moved[item]] + 1, self.row[places]
        kept = institution == self._most_frequent(places, institution)[row]
        located = kept & (countries.index[moved[item]] >= 0)
        kept &= located | (np.bincount(row[located], minlength=self.rows) == 0)[row]
        main = self._most_frequent(places[kept], item[kept])
        return main, Labels(countries.values, look_up(countries.index, moved[main]))

    def listed(self, columns: Sequence[Index]) -> tuple[Int64, Int32]:
        """Offsets and values: all that each row has in some columns by mention, ascending."""
        rows, found = [], []
        for values in (column[self.mentions] for column in columns):
            rows.append(self.row[values >= 0])
            found.append(values[values >= 0])
        row, value = distinct_pairs(np.concatenate(rows), np.concatenate(found))
        return offsets(np.bincount(row, minlength=self.rows)), value

    def _most_frequent(self, places: Index, values: Index) -> Index:
        """The `values` belong to the mentions at these `places` in `mentions`."""
        row, year = self.row[places], self.works_of.corpus.year[self.record[places]]
        pair = ranked(pack(row, values))[2]
        return look_up(values, best_of(row, self.rows, counts_of(pair)[pair], year))

    @cached_property
    def _cited(self) -> tuple[Index, Index]:
        """The row and the citations of each work that has a count."""
        count = self.works_of.citations[self.once.record]
        return self.once.row[count >= 0], count[count >= 0]

    def _where_cited(self, values: Int64) -> Int64:
        return np.where(np.bincount(self._cited[0], minlength=self.rows) > 0, values, -1)

    @cached_property
    def _years(self) -> tuple[Index, Index]:
        year = self.works_of.corpus.year[self.record]
        row, year = self.row[year != 0], year[year != 0]
        last = np.full(self.rows, -1, np.int16)
        np.maximum.at(last, row, year)
        first = last.copy()
        np.minimum.at(first, row, year)
        return first, last
