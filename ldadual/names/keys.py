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
from ldadual.kernels import keying
from ldadual.names.words import (
    COMMON_GIVEN,
    COMMON_SURNAME,
    IS_INITIAL,
    IS_PARTICLE,
    SHORTEST_CLIPPING,
    SHORTEST_TYPO,
    NameWords,
)

MIX = np.int64(0x2545F4914F6CDD1D)  # any large odd number would do


class Keys(NamedTuple):
    key: Int64
    owner: Int32  # a name, or a word

    @classmethod
    def of(cls, key: Int64, chosen: Bool) -> "Keys":
        """One key for each chosen owner, from a column that has one for all."""
        return cls(key[chosen], np.flatnonzero(chosen).astype(np.int32))

    def only(self, rows: Bool) -> "Keys":
        kept = np.flatnonzero(rows)
        return Keys(self.key[kept], self.owner[kept])


# A family is two sets of keys, the probes and the entries. Two names are candidates if a probe of
# one equals an entry of the other.
Family = tuple[Keys, Keys]


def paired(given: Int64, surname: Int64, name: Index) -> Keys:
    return Keys(given * MIX + surname, name.astype(np.int32, copy=False))


def _together(parts: list[Keys]) -> Keys:
    return Keys(*(np.concatenate(column) for column in zip(*parts, strict=True)))


class Hashed:
    """Hashes of words and of their parts. They only propose pairs, so a collision costs little."""

    def __init__(self, words: Strings) -> None:
        self._words, self.length = words, np.diff(words.start)
        self.whole = self.prefixes(self.length)

    def prefixes(self, letters: int | Int64) -> Int64:
        """Hash the first `letters` letters of each word."""
        each = np.full(len(self.length), letters, np.int64)
        return keying.prefixes(self._words.data, self._words.start, each)

    def beginnings(self, chosen: Bool, shortest: int, cut: int) -> Keys:
        """Key the chosen words by each prefix that keeps at least `shortest` letters, and leaves
        off at least `cut`."""
        keys, start = self._by_letter(chosen, with_rest=False)
        letters = np.arange(start[-1]) - np.repeat(start[:-1], np.diff(start))
        return keys.only((letters >= shortest) & (letters + cut <= self.length[keys.owner]))

    def deletions(self, chosen: Bool) -> Keys:
        """Key the chosen words by themselves and by each one-letter deletion. Words that are one
        edit apart share a key."""
        chosen = chosen & (self.length >= SHORTEST_TYPO)
        return _together([self._by_letter(chosen, with_rest=True)[0], Keys.of(self.whole, chosen)])

    def _by_letter(self, chosen: Bool, with_rest: bool) -> tuple[Keys, Int64]:
        rows = np.flatnonzero(chosen).astype(np.int32)
        words = self._words.take(rows)
        key = keying.by_letter(words.data, words.start, with_rest)
        return Keys(key, look_up(rows, owners(words.start))), words.start


class Column(NamedTuple):
    """One position in names, the first word or the surname, whose other spellings are sought."""

    word: Int32  # by name
    names: Int32  # the names that take part in that search
    used: Bool  # by word: one of those names has it in this position


class NameKeys:
    """The keys of names that differ in their letters, spacing or length.

    If only the relatives of some names are `wanted`, keys that cannot find any may be left out.
    """

    def __init__(self, words: NameWords, wanted: Bool | None = None) -> None:
        self.words, self.letters, self._wanted = words, Hashed(words.vocabulary), wanted
        self.whole, self.initial = self.letters.whole, self.letters.prefixes(1)
        self.full = words.flags & (IS_INITIAL | IS_PARTICLE) == 0
        self.first, self.surname, self.count = words.first, words.surname, np.diff(words.start)
        self.abridged = look_up(~self.full, self.first)  # by name
        self._of_first = look_up(self.whole, self.first)
        self._of_initial = look_up(self.initial, self.first)
        self._of_surname = look_up(self.whole, self.surname)
        self.several = np.flatnonzero((self.count > 1) & (words.suffix >= 0)).astype(np.int32)
        self.long = self.several[look_up(self.count, self.several) > 2]
        self.plain = self._with_first(look_up(self._of_surname, self.several), self.several)

        # Keys that vary the first word keep the surname, so only the wanted surnames need them.
        kin = self.several
        if wanted is not None:
            asked = occurring(self.surname[wanted], len(self.whole))
            kin = kin[look_up(asked, look_up(self.surname, kin))]
        self.firsts, self.surnames = (
            Column(word, names, occurring(look_up(word, names), len(self.whole)))
            for word, names in ((self.first, kin), (self.surname, self.several))
        )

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
        for word in (self._of_first, self._of_surname):
            yield Keys(self._of_first[single], single), Keys(word, everyone)

    def _with_first(self, surname: Int64, name: Index, cut: bool = False) -> Keys:
        return paired(look_up(self._of_initial if cut else self._of_first, name), surname, name)

    def _with_surname(self, given: Int64, name: Index) -> Keys:
        return paired(given, look_up(self._of_surname, name), name)

    def _by_initial(self, name: Index) -> Keys:
        return self._with_surname(look_up(self._of_initial, name), name)

    def _words_of(self, name: Int32) -> tuple[Int32, Int32, Int64]:
        """List the words of these names. Return them, the name of each, and the names' offsets."""
        word, start = gather(self.words.word, self.words.start, name)
        return word, look_up(name, owners(start)), start

    def _same_words(self) -> Iterator[Family]:
        """Pair names with the same first word or initial, even if one lacks a word at an end."""
        plain = self.plain
        abridged = plain.only(look_up(self.abridged, plain.owner))
        word, name, start = self._words_of(np.flatnonzero(self.count > 2).astype(np.int32))
        inner = np.ones(len(word), bool)
        inner[start[:-1]] = inner[start[1:] - 1] = False
        word, name = word[inner], name[inner]
        yield plain, plain
        yield abridged, self._by_initial(self.firsts.names)
        yield plain, self._with_surname(self.whole[word], name)
        word, name = word[self.full[word]], name[self.full[word]]
        yield plain, self._with_first(self.whole[word], name)
        yield abridged, self._with_first(self.whole[word], name, cut=True)
        yield (
            self._by_initial(self.several),
            self._with_first(self.whole[word], name).only(self.abridged[name]),
        )

    def _other_first_word(self) -> Iterator[Family]:
        families, used = self.words.families, self.firsts.used
        row, place = np.nonzero((families >= 0) & used[:, None])
        for variants, probing in (
            (Keys(families[row, place].astype(np.int64), row.astype(np.int32)), 0),
            (Keys.of(self.words.sound, used), 0),
            (self.letters.deletions(used), COMMON_GIVEN),
        ):
            shared = self._shared(variants, self.firsts)
            alike = self._with_surname(*self._spread(shared, self.firsts))
            yield alike.only(self.words.flags[self.first[alike.owner]] & probing == 0), alike

    def _clipped_first_word(self) -> Iterator[Family]:
        clippings = self.letters.beginnings(self.firsts.used, SHORTEST_CLIPPING, cut=2)
        clippings = clippings.only(among(clippings.key, self.whole[self.firsts.used]))
        yield self.plain, self._with_surname(*self._spread(clippings, self.firsts))

    def _other_surname(self) -> Iterator[Family]:
        surnames = self.surnames
        for variants, common in (
            (lambda: Keys.of(self.words.sound, surnames.used), 0),
            (lambda: self.letters.deletions(surnames.used), COMMON_SURNAME),
        ):
            variant, name = self._spread(self._shared(variants(), surnames), surnames)
            probing = self.words.flags[self.surname[name]] & common == 0
            alike, cut = self._with_first(variant, name), self._with_first(variant, name, cut=True)
            abridged = self.abridged[name]
            yield alike.only(probing), alike
            yield alike.only(probing & abridged), cut
            yield alike.only(~probing & abridged), cut.only(probing)

    def _other_order_or_spacing(self) -> Iterator[Family]:
        words, whole = self.words, self.whole
        two = self.several[look_up(self.count, self.several) == 2]
        yield self.plain, paired(look_up(self._of_surname, two), look_up(self._of_first, two), two)

        name = self.long
        start, end = words.start[name], words.start[name + 1]
        last_two, given = self._joined(end - 2, end), self._joined(start, end - 1)
        ways = [
            self._with_surname(self._joined(start, start + 2), name),
            self._with_surname(given, name),
            self._with_first(last_two, name),
            self._with_first(last_two, name, cut=True),
            paired(self._of_surname[name], given, name),
            paired(self._joined(start + 1, end), self._of_first[name], name),
        ]
        entries = _together(ways)
        yield self.plain, entries
        yield ways[1], entries

        # The same words in any order; and leading initials that stand for trailing words.
        yield (Keys(self._in_any_order(whole * whole, name), name),) * 2
        name = self.several[look_up(self.abridged, self.several)]
        moved = paired(self._in_any_order(self.initial**3, name), self._of_surname[name], name)
        anywhere, word = self._by_each_word(np.arange(len(words), dtype=np.int32))
        kept = look_up(self.full, word) & (word != look_up(self.surname, anywhere.owner))
        yield moved, anywhere.only(kept)

    def _by_each_word(self, name: Int32) -> tuple[Keys, Int32]:
        """Key these names by their initials, in any order, with each word. Also give the words."""
        word, owner, start = self._words_of(name)
        initials = np.repeat(row_sums(look_up(self.initial**3, word), start), np.diff(start))
        return paired(initials, look_up(self.whole, word), owner), word

    def _in_any_order(self, key: Int64, name: Int32) -> Int64:
        """Sum, for each of these names, the `key` of each of its words."""
        word, start = gather(self.words.word, self.words.start, name)
        return row_sums(look_up(key, word), start)

    def _joined(self, start: Int64, end: Int64) -> Int64:
        """Hash each name's words from `start` to `end`, as if written without spaces."""
        vocabulary = self.words.vocabulary
        return keying.joined(vocabulary.data, vocabulary.start, self.words.word, start, end)

    def _shared(self, variants: Keys, column: Column) -> Keys:
        """Keep only the keys that at least two different words have."""
        if self._wanted is not None:
            asking = look_up(occurring(column.word[self._wanted], len(self.whole)), variants.owner)
            variants = variants.only(among(variants.key, variants.key[asking]))
        key, order = ascending(variants.key)
        word = look_up(variants.owner, order)
        equal = key[1:] == key[:-1]
        run = offsets(~equal)[: len(key)]
        mixed = np.bincount(run[1:][equal & (word[1:] != word[:-1])], minlength=len(key)) > 0
        return Keys(key, word).only(mixed[run])

    def _spread(self, variants: Keys, column: Column) -> tuple[Int64, Int32]:
        """Give each name the keys of its word in `column`. Return the keys and their names."""
        start, order = group_by(variants.owner, len(self.whole))
        word = look_up(column.word, column.names)
        keyed = np.flatnonzero(look_up(np.diff(start) > 0, word))
        key, start = gather(variants.key[order], start, word[keyed])
        return key, look_up(column.names[keyed], owners(start))
