"""Estimate how many persons bear each name, from the shipped counts and the corpus's own."""

from dataclasses import dataclass

import numpy as np

from ldadual.columns.arrays import (
    Bool,
    Float32,
    Float64,
    Index,
    Int32,
    Matrix,
    counts_of,
    look_up,
    owners,
    ranked,
    slices,
)
from ldadual.columns.packed import pack
from ldadual.columns.strings import Strings
from ldadual.columns.texts import find_all, glued, row_sums
from ldadual.names import frequencies
from ldadual.names.columns import NameColumns
from ldadual.names.words import IS_INITIAL, IS_PARTICLE, NameWords

# Bearers are estimated for a population of this many authors, whatever the corpus's size.
WORLD = 1.5e6
# Of the bearers of a first word and surname, this share also has a given middle initial or word.
_MIDDLE_INITIAL = 0.05
_MIDDLE_WORD = 0.005
# A name of the corpus counts as at most this many mentions, so that one prolific author does not
# make a word look common.
_MOST_MENTIONS = 5
# The traits are filled in this many rows at a time, so that they stay in the processor's cache.
_CACHED_ROWS = 1 << 13

TRAITS = (
    "bearers",
    "bearers_by_names",
    "bearers_in_corpus",
    "given",
    "given_by_names",
    "surname",
    "surname_by_names",
    "saturation",
    "letters",
    "words",
    "initial",
)


@dataclass(eq=False)
class Commonness:
    traits: Matrix  # a row a name and a column for each of TRAITS; counts and shares as logarithms
    given: Int32  # by name: the number of its given name, as `surname` is of its surname
    surname: Int32
    short: Int32  # by name: the number of its short form, which is first initial and surname
    short_bearers: Float32  # by short form: the logarithm of its expected bearers

    @property
    def bearers(self) -> Float32:
        """By name: the logarithm of the number of persons expected to bear it."""
        return self.traits[:, 0]

    @classmethod
    def of(cls, corpus: NameColumns, words: NameWords) -> "Commonness":
        table = frequencies.shipped_frequencies()
        counts = np.vstack([table.counts, np.zeros(4)])
        row, everyone = find_all(table.words, words.vocabulary), table.words.find("")
        initial = words.flags & IS_INITIAL > 0
        letter = words.vocabulary.data[words.vocabulary.start[:-1]].astype(np.int32)
        first, surname, length = words.first, words.surname, np.diff(words.start)
        mentions = np.minimum(counts_of(corpus.name, len(length)), _MOST_MENTIONS)

        # Two words can be one given name: Haeb Yul Seok is counted under Haebyul.
        compound = words.compound[words.start[:-1]]
        halves = (words.vocabulary.take(words.word[words.start[:-1][compound] + n]) for n in (0, 1))
        letter_row = find_all(table.words, Strings.of(map(chr, range(256))))

        def share(rows: Index, own: Int32, column: int, weight: Float64 | None) -> Float64:
            """Return the log share of each name's `own` word, adding the corpus's counts to the
            table's. `rows` gives each word's row of the table."""
            here = np.bincount(own, weight, len(rows))
            pooled = (counts[rows, column] + here + 1) / (counts[everyone, column] + here.sum())
            return look_up(np.log(pooled), own)

        own_given, first_letter = first.copy(), look_up(letter, first)
        own_given[compound] = len(row) + find_all(table.words, glued(*halves))
        given_row = np.append(row, np.arange(len(table.words), dtype=np.int32))
        abridged = look_up(initial, first)
        middle = _middle_words(words, initial, compound)
        columns = {}
        for suffix, given_column, surname_column, weight in (
            ("_by_names", frequencies.GIVEN_NAMES, frequencies.SURNAME_NAMES, None),
            ("", frequencies.GIVEN_MENTIONS, frequencies.SURNAME_MENTIONS, mentions),
        ):
            by_letter = share(letter_row, first_letter, given_column, weight)
            by_word = share(given_row, own_given, given_column, weight)
            given = np.where(length == 1, 0, np.where(abridged, by_letter, by_word))
            family = share(row, surname, surname_column, weight)
            columns["given" + suffix], columns["surname" + suffix] = given, family
            columns["bearers" + suffix] = np.log(WORLD) + given + family + middle
        others = [look_up(counts_of(word), word) - 0.9 for word in (own_given, surname)]
        others[0] = np.where(abridged, look_up(counts_of(first_letter), first_letter), others[0])
        # The expected count if the corpus's given names and surnames paired at random. The constant
        # damps it in a small corpus.
        columns["bearers_in_corpus"] = np.log(others[0] * others[1] / (len(length) + 1000)) + middle
        columns["saturation"] = columns["bearers"] - columns["bearers_by_names"]
        sizes = look_up(np.diff(words.vocabulary.start), words.word)
        columns["letters"] = row_sums(sizes, words.start)
        columns["words"], columns["initial"] = length - compound, abridged

        alone = (words.suffix < 0) | (length == 1)
        key = np.where(alone, -1 - np.arange(len(length)), pack(first_letter, surname))
        _, example, short = ranked(key)
        short_bearers = (np.log(WORLD) + by_letter + family)[example]
        traits = np.empty((len(length), len(TRAITS)), np.float32)
        for rows in slices(len(length), _CACHED_ROWS):
            traits[rows] = np.array([columns[trait][rows] for trait in TRAITS], np.float32).T
        return cls(traits, own_given, surname, short, short_bearers.astype(np.float32))


def _middle_words(words: NameWords, initial: Bool, compound: Bool) -> Float64:
    """For each name, return the log of the factor by which its middle words cut its bearers."""
    particle = words.flags & IS_PARTICLE > 0
    factor = np.log(np.where(initial, _MIDDLE_INITIAL, np.where(particle, 1, _MIDDLE_WORD)))
    by_item = look_up(factor, words.word)
    by_item[words.start[:-1]] = by_item[words.start[1:] - 1] = 0
    by_item[words.start[:-1][compound] + 1] = 0
    return np.bincount(owners(words.start), by_item, len(compound)).astype(np.float64)
