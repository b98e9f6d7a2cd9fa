"""How well an affiliation from outside the result fits those of its persons."""

from collections.abc import Iterable

import numpy as np
from scipy import sparse

from ldadual.columns.arrays import Float64, Index, Int32, group_by, offsets, owners, take_rows
from ldadual.columns.dictionary import on_one_table
from ldadual.columns.packed import distinct_pairs
from ldadual.columns.strings import Strings
from ldadual.corpus import Corpus
from ldadual.corpus.addresses import Address, Addresses
from ldadual.corpus.affiliations import SEPARATOR

_SAMPLE = 2_000  # affiliations that show how alike a stranger's is
_STEM = 4  # letters that an abbreviation unknown to `Addresses` usually keeps
# Log-odds. They were set by hand, near a logistic fit to rosters made from the labels of
# `journals`, `university` and `archaeology`.
_MISMATCH = -2.5
_BY_SHARE = (2.0, 4.0)  # for the share of the words' weight that a person has, and for its square
_BY_SURPRISE = 0.4  # for each factor of e by which fewer strangers have as much
_BY_TRIES = -0.3  # for each factor of e in the person's number of affiliations


class Workplaces:
    """The affiliations of the persons, where `label` is each mention's, as weighted words."""

    def __init__(self, corpus: Corpus, label: Int32) -> None:
        own, untied = on_one_table(corpus.mention_affiliations, corpus.record_affiliations)
        lacking = np.flatnonzero(np.diff(own.start) == 0)
        start, items = take_rows(untied.start, corpus.record[lacking])
        person, self._place = distinct_pairs(
            np.append(label[owners(own.start)], label[lacking][owners(start)]),
            np.append(own.item, untied.item[items]),
        )
        self._start = group_by(person, int(label.max(initial=-1)) + 1)[0]

        self._words: dict[str, int] = {}
        rows = [[self._number(word) for word in _terms(each)] for each in Addresses.of(own.values)]
        word = np.array([word for row in rows for word in row], np.int32)
        start = offsets(np.array([len(row) for row in rows], np.int64))
        # A hundred are added, since a tiny corpus shows little of how common a word is.
        self._unseen = np.log(len(rows) + 100)
        self._weight = self._unseen - np.log(np.bincount(word, minlength=len(self._words)))
        shape = (len(rows), len(self._words))
        self._places = sparse.csr_array((self._weight[word], word, start), shape)
        self._sample = self._places[self._place[:: 1 + len(self._place) // _SAMPLE]]

    def log_odds(self, affiliation: str, persons: Index) -> Float64:
        """What it says for each of these persons. It says nothing of one without affiliations."""
        start, items = take_rows(self._start, persons)
        parts = list(
            filter(None, map(_terms, Addresses.of(Strings.of(affiliation.split(SEPARATOR)))))
        )
        if not parts or not len(items):
            return np.zeros(len(persons))
        vectors = np.column_stack([*map(self._vector, parts)])
        held = np.zeros(len(persons))
        np.maximum.at(held, owners(start), (self._places[self._place[items]] @ vectors).max(1))
        strangers = np.sort((self._sample @ vectors).max(1))
        as_good = len(strangers) - np.searchsorted(strangers, held - 1e-9)
        surprise = -np.log((as_good + 1) / (len(strangers) + 1))
        tries = np.diff(start)
        odds = _MISMATCH + _BY_SHARE[0] * held + _BY_SHARE[1] * held**2 + _BY_SURPRISE * surprise
        return np.where(tries > 0, odds + _BY_TRIES * np.log(tries.clip(1)), 0)

    def _number(self, word: str) -> int:
        return self._words.setdefault(word, len(self._words))

    def _vector(self, terms: Iterable[str]) -> Float64:
        """Its product with an affiliation is the share of the terms' weight that this one has."""
        word = np.array([self._words.get(term, -1) for term in terms])
        vector, known = np.zeros(len(self._words)), word[word >= 0]
        vector[known] = 1 / (self._weight[known].sum() + self._unseen * np.sum(word < 0))
        return vector


def _terms(address: Address) -> list[str]:
    """Its words, abbreviated alike whoever wrote them, and its country."""
    parts = filter(None, (address.institution, *address.units, *address.places))
    words = " ".join([*(part.key for part in parts), address.country.lower()]).split()
    return [*dict.fromkeys(words + [word[:_STEM] for word in words])]
