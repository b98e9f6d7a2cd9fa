"""Blocking keys for names: only names that share a key are aligned, instead of every two."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ldadual.columns.arrays import (
    Bool,
    Index,
    Int32,
    Int64,
    among,
    ascending,
    gather,
    group_by,
    look_up,
    occurring,
    offsets,
    owners,
)
from ldadual.columns.strings import Strings
from ldadual.columns.texts import row_sums
from ldadual.names.words import (
    COMMON_GIVEN,
    COMMON_SURNAME,
    IS_INITIAL,
    IS_PARTICLE,
    SHORTEST_CLIPPING,
    SHORTEST_TYPO,
    NameWords,
)
from ldadual.runtime.spill import spilled

_BASE = 0x100000001B3  # FNV's prime; any large odd number would do, as for MIX
_INVERSE = np.uint64(pow(_BASE, -1, 1 << 64)).astype(np.int64)
MIX = np.int64(0x2545F4914F6CDD1D)


class Keys(NamedTuple):
    key: Int64
    owner: Int32  # a name, or a word

    def only(self, rows: Bool) -> "Keys":
        kept = np.flatnonzero(rows)
        return Keys(self.key[kept], self.owner[kept])


# A family is two sets of keys, the probes and the entries. Two names are candidates if a probe of
# one equals an entry of the other.
Family = tuple[Keys, Keys]


def paired(given: Int64, surname: Int64, name: Index) -> Keys:
    return Keys(given * MIX + surname, name.astype(np.int32, copy=False))


class Hashed:
    """Polynomial hashes of words: the sum of their bytes times powers of _BASE, modulo 2 ** 64.

    The hash of a prefix, of a deletion or of two joined words then follows from sums that NumPy can
    take. Hashes only propose pairs; a collision costs one comparison.
    """

    def __init__(self, words: Strings) -> None:
        self.start, self.length = words.start, np.diff(words.start)
        self.power = np.cumprod(np.append(1, np.full(self.length.max(initial=0), _BASE)))
        # These arrays have an item for each letter of the vocabulary.
        word, place = owners(words.start), np.arange(len(words.data), dtype=np.int32)
        place -= words.start.astype(np.int32)[word]
        sums = offsets(words.data * self.power[place])
        self.word, self.place, self._sums = spilled((word, place, sums))

        self.whole = self.prefixes(self.length)

    def before(self) -> Int64:
        """For each letter of the vocabulary, hash the letters of its word that stand before it."""
        return self._sums[:-1] - self._sums[self.start][self.word]

    def without(self) -> Int64:
        """For each letter of the vocabulary, hash its word with that letter left out."""
        after = self._sums[self.start[1:]][self.word]
        after -= self._sums[1:]
        after *= _INVERSE
        return after + self.before()

    def prefixes(self, letters: int | Index) -> Int64:
        """Hash the first `letters` letters of each word."""
        first = self.start[:-1]
        return self._sums[first + np.minimum(letters, self.length)] - self._sums[first]


class NameKeys:
    """The keys of names that differ in their letters, spacing or length.

    If only the relatives of some names are `wanted`, keys that cannot find any may be left out.
    """

    def __init__(self, words: NameWords, wanted: Bool | None = None) -> None:
        self.words, self.letters, self._wanted = words, Hashed(words.vocabulary), wanted
        self.whole, self.initial = self.letters.whole, self.letters.prefixes(1)
        self.full = words.flags & (IS_INITIAL | IS_PARTICLE) == 0
        self.first, self.surname, self.count = words.first, words.surname, np.diff(words.start)
        self._of_first, self._of_initial = self.whole[self.first], self.initial[self.first]
        self._of_surname = self.whole[self.surname]
        self.several = np.flatnonzero((self.count > 1) & (words.suffix >= 0)).astype(np.int32)
        self.plain = self._with_first(self._of_surname[self.several], self.several)

    def families(self) -> list[Iterator[Family]]:
        """The families, in groups that threads can work out side by side."""
        return [
            self._same_words(),
            self._other_first_word(),
            self._clipped_first_word(),
            self._other_surname(),
            self._other_order_or_spacing(),
            self._single_words(),
        ]

    def _single_words(self) -> Iterator[Family]:
        single = np.flatnonzero(self.count == 1).astype(np.int32)
        everyone = np.arange(len(self.count), dtype=np.int32)
        for word in (self.first, self.surname):
            yield Keys(self.whole[self.first[single]], single), Keys(self.whole[word], everyone)

    def _with_first(self, surname: Int64, name: Index, cut: bool = False) -> Keys:
        return paired(look_up(self._of_initial if cut else self._of_first, name), surname, name)

    def _with_surname(self, given: Int64, name: Index) -> Keys:
        return paired(given, look_up(self._of_surname, name), name)

    def _same_words(self) -> Iterator[Family]:
        """Pair names with the same first word or initial, even if one lacks a word at an end."""
        words, plain, several = self.words, self.plain, self.several
        abridged = plain.only(~self.full[self.first[several]])
        inner = np.ones(len(words.word), bool)
        inner[words.start[:-1]] = inner[words.start[1:] - 1] = False
        word, name = words.word[inner], owners(words.start)[inner]
        yield plain, plain
        yield abridged, self._with_surname(self.initial[self.first[several]], several)
        yield plain, self._with_surname(self.whole[word], name)
        word, name = word[self.full[word]], name[self.full[word]]
        yield plain, self._with_first(self.whole[word], name)
        yield abridged, self._with_first(self.whole[word], name, cut=True)
        yield (
            self._with_first(self.whole[self.surname[several]], several, cut=True),
            (self._with_first(self.whole[word], name).only(~self.full[self.first[name]])),
        )

    def _other_first_word(self) -> Iterator[Family]:
        families = self.words.families
        word = np.nonzero(families >= 0)[0].astype(np.int32)
        for variants, probing in (
            (lambda: Keys(families[families >= 0].astype(np.int64), word), 0),
            (self._sounds, 0),
            (self._deletions, COMMON_GIVEN),
        ):
            shared = self._shared(variants(), self.first)
            alike = self._with_surname(*self._spread(shared, self.first))
            yield alike.only(self.words.flags[self.first[alike.owner]] & probing == 0), alike

    def _clipped_first_word(self) -> Iterator[Family]:
        letters = self.letters
        left = letters.length[letters.word] - letters.place
        kept = (letters.place >= SHORTEST_CLIPPING) & (left > 1)
        clippings = Keys(letters.before(), letters.word).only(kept)
        clippings = clippings.only(among(clippings.key, self.whole))
        yield self.plain, self._with_surname(*self._spread(clippings, self.first))

    def _other_surname(self) -> Iterator[Family]:
        for variants, common in ((self._sounds, 0), (self._deletions, COMMON_SURNAME)):
            variant, name = self._spread(self._shared(variants(), self.surname), self.surname)
            probing = self.words.flags[self.surname[name]] & common == 0
            alike, cut = self._with_first(variant, name), self._with_first(variant, name, cut=True)
            abridged = ~self.full[self.first[name]]
            yield alike.only(probing), alike
            yield alike.only(probing & abridged), cut
            yield alike.only(~probing & abridged), cut.only(probing)

    def _other_order_or_spacing(self) -> Iterator[Family]:
        words, whole = self.words, self.whole
        two = self.several[self.count[self.several] == 2]
        yield self.plain, paired(whole[self.surname[two]], whole[self.first[two]], two)

        name = self.several[self.count[self.several] > 2]
        start, end = words.start[name], words.start[name + 1]
        last_two, given = self._joined(end - 2, end), self._joined(start, end - 1)
        ways = [
            self._with_surname(self._joined(start, start + 2), name),
            self._with_surname(given, name),
            self._with_first(last_two, name),
            self._with_first(last_two, name, cut=True),
            paired(whole[self.surname[name]], given, name),
            paired(self._joined(start + 1, end), whole[self.first[name]], name),
        ]
        entries = Keys(*(np.concatenate(column) for column in zip(*ways, strict=True)))
        yield self.plain, entries
        yield ways[1], entries

        # The same words in any order; and leading initials that stand for trailing words.
        bag = row_sums((whole * whole)[words.word], words.start)
        yield (Keys(bag[name], name.astype(np.int32)),) * 2
        letters, name = self._initials_in_any_order(), self.several
        moved = paired(letters[name], whole[self.surname[name]], name)
        owner = owners(words.start)
        kept = self.full[words.word] & (words.word != self.surname[owner])
        anywhere = paired(letters[owner[kept]], whole[words.word[kept]], owner[kept])
        yield moved.only(~self.full[self.first[name]]), anywhere

    def _initials_in_any_order(self) -> Int64:
        return row_sums(self.initial[self.words.word] ** 3, self.words.start)

    def _joined(self, start: Index, end: Index) -> Int64:
        """Hash each name's words from `start` to `end`, as if written without spaces."""
        total, shift = np.zeros(len(start), np.int64), self.letters.power[self.letters.length]
        for back in range(1, int((end - start).max(initial=0)) + 1):
            rows = np.flatnonzero(end - back >= start)
            word = self.words.word[end[rows] - back]
            total[rows] = self.whole[word] + total[rows] * shift[word]
        return total

    def _sounds(self) -> Keys:
        return Keys(self.words.sound, np.arange(len(self.whole), dtype=np.int32))

    def _deletions(self) -> Keys:
        """Key a word by itself and by each one-letter deletion. Words one edit apart share one."""
        letters = self.letters
        owner = np.append(letters.word, np.arange(len(self.whole), dtype=np.int32))
        keys = Keys(np.append(letters.without(), self.whole), owner)
        return keys.only((letters.length >= SHORTEST_TYPO)[owner])

    def _shared(self, variants: Keys, column: Int32) -> Keys:
        """Keep only the keys that at least two different words of `column` have."""
        if self._wanted is not None:
            asking = look_up(occurring(column[self._wanted], len(self.whole)), variants.owner)
            variants = variants.only(among(variants.key, variants.key[asking]))
        variants = variants.only(look_up(occurring(column, len(self.whole)), variants.owner))
        key, order = ascending(variants.key)
        word = variants.owner[order]
        equal = key[1:] == key[:-1]
        run = offsets(~equal)[: len(key)]
        mixed = np.bincount(run[1:][equal & (word[1:] != word[:-1])], minlength=len(key)) > 0
        return Keys(key, word).only(mixed[run])

    def _spread(self, variants: Keys, column: Int32) -> tuple[Int64, Int32]:
        """Give each name the keys of its word in `column`. Return the keys and their names."""
        start, order = group_by(variants.owner, len(self.whole))
        keyed = look_up(np.diff(start) > 0, column)
        name = self.several[look_up(keyed, self.several)]
        key, start = gather(variants.key[order], start, column[name])
        return key, name[owners(start)]
