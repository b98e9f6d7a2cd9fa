"""How likely a name is to be shared, from how common its two ends are."""

import numpy as np

from ldadual.arrays import Float64
from ldadual.corpus import Corpus
from ldadual.frequencies import (
    GIVEN_MENTIONS,
    GIVEN_NAMES,
    SURNAME_MENTIONS,
    SURNAME_NAMES,
    shipped_frequencies,
)
from ldadual.name_words import NameWords

_EXTRA_WORD = 0.1  # a middle name or initial leaves about this share of the namesakes


def namesakes(corpus: Corpus) -> Float64:
    """For each name, the authors expected to bear it if given names and surnames paired at random.

    Shares come from the shipped frequencies or from the corpus, whichever finds a word commoner.
    """
    words, shipped = NameWords.of(corpus), shipped_frequencies()
    row = words.by_word(lambda word: shipped.row.get(word, -1))
    totals = shipped.counts[shipped.row[""]].astype(np.float64)
    authors = totals[SURNAME_NAMES]
    shares = np.where(row[:, None] < 0, 0, shipped.counts[row]) / totals

    def share(word: Float64, columns: list[int]) -> Float64:
        others = np.bincount(word)[word] - 1
        return np.maximum(shares[word][:, columns].max(axis=1), (others + 1) / authors)

    length = np.diff(words.start)
    given = np.where(length > 1, share(words.first, [GIVEN_NAMES, GIVEN_MENTIONS]), 1)
    surname = share(words.surname, [SURNAME_NAMES, SURNAME_MENTIONS])
    return authors * given * surname * _EXTRA_WORD ** np.clip(length - 2, 0, 1)
