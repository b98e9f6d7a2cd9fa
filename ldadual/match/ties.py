"""What two persons of a result have in common, which shows whether they are parts of one human."""

from functools import cached_property

import numpy as np
from scipy import sparse

from ldadual.columns.arrays import Bool, Float32, Float64, Index, Int64, counts_of, locate
from ldadual.columns.packed import pack_unordered
from ldadual.match.workplaces import Workplaces
from ldadual.resolve.resolution import Cause
from ldadual.store.result import StoredResult

FEATURES = (
    *("coauthors", "coauthor_likeness", "title_likeness", "venue_likeness", "address_likeness"),
    *("institution_likeness", "years_apart", "resolver_score", "barred"),
)

_MOST_AUTHORS = 50  # on a longer list, the other names say little about anyone
_BARRING = (Cause.CORRECTION, Cause.CURATED_ID, Cause.ORCID)


class Ties:
    def __init__(self, result: StoredResult) -> None:
        self._corpus, self._persons = corpus, persons = result.corpus, result.persons
        self.workplaces = Workplaces(result)
        work = corpus.work[corpus.record]
        self._works = _matrix(persons.label, work, (persons.groups, corpus.records)).sign()
        self.works = np.diff(self._works.indptr)
        year = corpus.year[corpus.record].astype(np.float32)
        year[year <= 0] = np.nan
        self.first_year, self.last_year = np.full((2, persons.groups), np.nan, np.float32)
        np.fmin.at(self.first_year, persons.label, year)
        np.fmax.at(self.last_year, persons.label, year)

    def features(self, one: Index, other: Index) -> Float64:
        """The `FEATURES` of each pair. A likeness is a cosine, and NaN if a side has nothing."""
        persons, place = np.unique(np.append(one, other), return_inverse=True)
        left, right = np.split(place, 2)
        works, places = self._works[persons], self.workplaces
        coauthors = self.coauthors(persons)
        tables = (
            coauthors,
            (works @ self._title_words).sqrt(),
            (works @ self._venues).sqrt(),
            places.addresses[persons] @ places.words,
            places.institutions[persons],
        )
        first, last = self.first_year, self.last_year
        missed, scores = self._near_misses
        scores = np.append(scores.astype(np.float64), np.nan)[
            locate(pack_unordered(one, other), missed)
        ]
        return np.column_stack(
            [
                (coauthors[left] * coauthors[right]).sign().sum(axis=1),
                *(_cosines(table, left, right) for table in tables),
                np.maximum(first[one] - last[other], first[other] - last[one]).clip(0),
                scores,
                self.barred(one, other),
            ]
        )

    def coauthors(self, persons: Index) -> sparse.csr_array:
        """For each of these, on how many works it stands with each person."""
        return self._works[persons] @ self._teams

    def barred(self, one: Index, other: Index) -> Bool:
        """By pair: the two share a byline, or a correction or an id keeps them apart."""
        together = (self._works[one] * self._works[other]).sum(axis=1) > 0
        return np.isin(pack_unordered(one, other), self._parted) | together

    @cached_property
    def _teams(self) -> sparse.csr_array:
        short = np.diff(self._corpus.mention_start) <= _MOST_AUTHORS
        return (sparse.diags_array(short.astype(np.float32)) @ self._works.T).tocsr()

    @cached_property
    def _title_words(self) -> sparse.csr_array:
        words, records = self._corpus.title_words, self._corpus.records
        rarity = np.log((records + 100) / counts_of(words.word)[words.word]) ** 2
        cells = rarity.astype(np.float32), words.word, words.start
        return sparse.csr_array(cells, (records, len(self._corpus.vocabulary)))

    @cached_property
    def _venues(self) -> sparse.csr_array:
        corpus, known = self._corpus, np.flatnonzero(self._corpus.venue >= 0)
        return _matrix(known, corpus.venue[known], (corpus.records, len(corpus.venues)))

    @cached_property
    def _near_misses(self) -> tuple[Int64, Float32]:
        """The packed pairs that the resolver left apart, each with its best score."""
        links, label = self._persons.near_misses, self._persons.label
        links = links.take(np.argsort(-links.score))
        pairs = pack_unordered(label[links.left], label[links.right])
        pairs, best = np.unique(pairs, return_index=True)
        return pairs, links.score[best]

    @cached_property
    def _parted(self) -> Int64:
        links, label = self._persons.near_misses, self._persons.label
        links = links.take(np.isin(links.cause, _BARRING))
        return pack_unordered(label[links.left], label[links.right])


def _matrix(row: Index, column: Index, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(row), np.float32), (row, column)), shape)


def _cosines(table: sparse.csr_array, left: Index, right: Index) -> Float64:
    length = np.sqrt((table * table).sum(axis=1))
    length[length == 0] = np.nan
    return np.asarray((table[left] * table[right]).sum(axis=1) / (length[left] * length[right]))
