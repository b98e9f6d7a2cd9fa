"""What two names with different surnames have in common, whatever the order of their words.

These are the names that a marriage, a patronymic or an export's habits give to one person.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ldadual.columns.arrays import Float32, Int32, Int64, counts_of, offsets, owners
from ldadual.columns.checks import expect, expect_indices, expect_offsets
from ldadual.columns.packed import distinct_pairs
from ldadual.columns.texts import find_all, glued
from ldadual.names import frequencies
from ldadual.names.parsing import PARTICLES
from ldadual.names.words import IS_INITIAL, IS_PARTICLE, NameWords

_SHORTEST = 3  # letters; a shorter word in common does not make two names candidates
_UNSEEN_NAMES = 1000  # added to the corpus's names, to damp a word's share in a small corpus
FIRST, MIDDLE, LAST = range(3)


@dataclass(eq=False)
class SharedWords:
    """For each name, those of its words that other names of the corpus have too.

    Two adjacent words also count as the one word that they make when joined.
    """

    start: Int64  # by name
    word: Int32
    # By word: the share of names that hold it, in the shipped counts and in the corpus.
    share_anywhere: Float32
    share_here: Float32

    @classmethod
    def of(cls, words: NameWords) -> "SharedWords":
        vocabulary, name = words.vocabulary, owners(words.start)
        whole = (words.flags & (IS_INITIAL | IS_PARTICLE) == 0)[words.word]
        whole &= (words.suffix >= 0)[name]
        halves = np.flatnonzero(whole[:-1] & whole[1:] & (np.diff(words.start) > 2)[name[1:]])
        halves = halves[name[halves] == name[halves + 1]]
        joined = glued(*(vocabulary.take(words.word[halves + step]) for step in (0, 1)))
        whole &= (np.diff(vocabulary.start) >= _SHORTEST)[words.word]
        name = np.append(name[whole], name[halves])
        word = np.append(words.word[whole], find_all(vocabulary, joined))
        name, word = distinct_pairs(name[word >= 0], word[word >= 0])
        holders = counts_of(word, len(vocabulary))
        name, word = name[holders[word] > 1], word[holders[word] > 1]

        table = frequencies.shipped_frequencies()
        columns = [frequencies.GIVEN_NAMES, frequencies.SURNAME_NAMES]
        names = np.append(table.counts[:, columns].sum(axis=1), np.float32(0))
        everyone = table.counts[table.row[""], frequencies.GIVEN_NAMES]
        return cls(
            offsets(counts_of(name, len(words))),
            word,
            (names[find_all(table.words, vocabulary)] + 1) / everyone,
            (holders / (len(words) + _UNSEEN_NAMES)).astype(np.float32),
        )

    def check(self, names: int) -> None:
        expect_offsets(self.start, names, len(self.word), "shared words")
        expect_indices(self.word, len(self.word), len(self.share_here), "shared words")
        expect(len(self.share_anywhere) == len(self.share_here), "shared words")


class Fit(NamedTuple):
    """How the words of two names pair off.

    A word pairs with an equal word, with two words that spell it together, or with its initial.
    """

    shared_words: int
    shared_initials: int
    # Where the longest shared word stands in the two names: `FIRST`, `MIDDLE` or `LAST`.
    earlier_place: int
    later_place: int
    # What is left unpaired, in the name with less of it and in the name with more.
    fewer_words_left: int
    more_words_left: int
    fewer_initials_left: int
    more_initials_left: int
    doubled: int  # 1 if a name holds one word twice, as `Harminder, Harminder` does

    @classmethod
    def of(cls, one: Sequence[str], other: Sequence[str]) -> "Fit":
        doubled = is_doubled(one) or is_doubled(other)
        a, b = _placed(one, other), _placed(other, one)
        shared = sorted(a.keys() & b.keys(), key=lambda word: (len(word), word))
        places = sorted((a[shared[-1]], b[shared[-1]])) if shared else (-1, -1)
        left = [[word for word in side if word not in shared] for side in (a, b)]
        initials = sum(len(word) == 1 for word in shared)
        words = len(shared) - initials
        for own, others in (left, left[::-1]):
            for initial in [word for word in own if len(word) == 1]:
                if full := next((word for word in others if word[0] == initial), None):
                    own.remove(initial)
                    others.remove(full)
                    initials += 1
        words_left = sorted(sum(len(word) > 1 for word in side) for side in left)
        initials_left = sorted(sum(len(word) == 1 for word in side) for side in left)
        return cls(words, initials, *places, *words_left, *initials_left, doubled)  # type: ignore


def is_doubled(words: Sequence[str]) -> bool:
    return len(words[-1]) > 1 and words[-1] in words[:-1]


def _placed(name: Sequence[str], other: Sequence[str]) -> dict[str, int]:
    """Find the position of each word but the particles. Two that `other` joins count as one."""
    words = list(name)
    for index, (first, second) in reversed(list(enumerate(pairwise(name)))):
        if len(first) > 1 and first + second in other and words[index + 1] == second:
            words[index : index + 2] = [first + second]
    places = [FIRST, *[MIDDLE] * (len(words) - 2), LAST][-len(words) :]
    placed = zip(words[::-1], places[::-1], strict=True)
    return {word: place for word, place in placed if len(word) == 1 or word not in PARTICLES}
