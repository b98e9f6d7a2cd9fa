"""How well an institution or a department from outside the result fits its persons' addresses."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from scipy import sparse

from ldadual.columns.arrays import Float64, Index, counts_of, owners, take_rows
from ldadual.columns.strings import Strings
from ldadual.corpus.affiliations import SEPARATOR
from ldadual.institutions import address_words
from ldadual.store.result import StoredResult

# An address's *fit* is the share of a text's words that it has, with rare words weighing more.
FEATURES = (
    "best",  # the fit of the person's best address
    "mean",
    "as_good",  # the logarithm of the share of all addresses that fit at least as well
    "reach",  # the share of all addresses that fit
)

_SAMPLE = 2_000  # this many addresses stand for all in `as_good` and `reach`
_SHORTEST_START = 6  # letters
_FITTING = 0.7  # an address with this share of a text's weight fits it


class Workplaces:
    """The persons' addresses. A mention with none has those that its record ties to no author."""

    def __init__(self, result: StoredResult) -> None:
        corpus, self._found = result.corpus, result.institutions
        rows, label = self._found.rows(corpus), result.persons.label
        tied, untied = np.flatnonzero(rows.mention >= 0), np.flatnonzero(rows.mention < 0)
        lacking = np.flatnonzero(corpus.affiliation < 0)
        by_record = np.searchsorted(rows.record[untied], np.arange(corpus.records + 1))
        start, items = take_rows(by_record, corpus.record[lacking])
        row = np.append(tied, untied[items])
        person = np.append(label[rows.mention[tied]], label[lacking][owners(start)])

        def by_person(column: Index, size: int) -> sparse.csr_array:
            known = column[row] >= 0
            cells = np.ones(known.sum(), np.float32), (person[known], column[row][known])
            return sparse.csr_array(cells, (result.persons.groups, size))

        # How often each person has each address, and each institution.
        self.addresses = by_person(rows.affiliation, len(self._found.affiliations))
        self.institutions = by_person(rows.institution, len(self._found.names))
        self._sample = rows.affiliation[:: 1 + len(rows.affiliation) // _SAMPLE]
        # A hundred are added, since a tiny corpus shows little of how common a word is.
        self._unseen = np.log(len(self._found.affiliations) + 100)
        uses = counts_of(self._found.words.item, len(self._found.words.values))
        self._weight = self._unseen - np.log(uses.clip(1))

    @cached_property
    def words(self) -> sparse.csr_array:
        """By address, the weight of each of its words."""
        words = self._found.words
        cells = self._weight[words.item], words.item, words.start
        return sparse.csr_array(cells, (len(words), len(words.values)))

    def features(self, texts: list[str], row: Index, person: Index) -> Float64:
        """The `FEATURES` of each pair of one of the `texts` and a person. NaN is unknown."""
        features = np.full((len(row), len(FEATURES)), np.nan)
        parts = sorted({part for text in texts for part in text.split(SEPARATOR) if part})
        if not (parts and self.addresses.nnz):
            return features
        lists = address_words(Strings.of(parts))
        words = np.split(np.array([*map(self._number, lists.values)], int)[lists.item], lists.start)
        # An acronym that no address has says nothing.
        words_of = {p: w for p, w in zip(parts, words[1:], strict=False) if _is_telling(w)}
        distinct, text = np.unique(texts, return_inverse=True)
        by_word, placed = self.words.tocsc(), np.diff(self.addresses.indptr)[person] > 0
        for number, whole in enumerate(distinct.tolist()):
            pairs = np.flatnonzero((text[row] == number) & placed)
            known = [words_of[part] for part in whole.split(SEPARATOR) if part in words_of]
            if known and len(pairs):
                features[pairs] = self._of_persons(self._fits(by_word, known), person[pairs])
        return features

    def _number(self, word: str) -> int:
        """Find this word among the addresses' words, or its start, as Web of Science cuts words."""
        starts = (word[:end] for end in range(len(word) - 1, _SHORTEST_START - 1, -1))
        found = map(self._found.words.values.find, [word, *starts])
        return next((number for number in found if number >= 0), -1)

    def _fits(self, by_word: sparse.csc_array, parts: Iterable[Index]) -> Float64:
        """Compute each address's fit with whichever of the text's `parts` it fits best."""
        shares = []
        for words in parts:
            known = words[words >= 0]
            total = self._weight[known].sum() + self._unseen * np.sum(words < 0)
            shares.append(by_word[:, known].sum(axis=1) / total)
        return np.max(shares, axis=0).round(3)

    def _of_persons(self, fits: Float64, persons: Index) -> Float64:
        own = self.addresses[persons]
        best = np.maximum.reduceat(fits[own.indices], own.indptr[:-1])
        sample = np.sort(fits[self._sample])
        as_good = (len(sample) - np.searchsorted(sample, best) + 1) / (len(sample) + 1)
        reach = np.full(len(persons), np.mean(sample >= _FITTING))
        return np.column_stack([best, own @ fits / own.sum(axis=1), np.log(as_good), reach])


def _is_telling(words: Index) -> bool:
    return len(words) > 1 or bool((words >= 0).any())
