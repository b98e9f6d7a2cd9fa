"""Further keys, for names that differ in romanisation, short forms or the order of their words."""

from collections.abc import Iterator

import numpy as np

from ldadual.columns.arrays import Bool, among, owners
from ldadual.columns.strings import Strings
from ldadual.columns.texts import hashes, row_sums
from ldadual.names.keys import Family, Hashed, Keys, NameKeys, paired
from ldadual.names.words import COMMON_GIVEN, COMMON_SURNAME, SHORTEST_CLIPPING, NameWords

# These lengths are in letters, and must equal those in ext/relating.pyx.
_SHORTEST_SKELETON = 4
_SHORTEST_EDITED = 6
_LONGEST_ABBREVIATION = 4
# Words that are a few edits apart are looked for only if they start alike. Chosen by hand.
_GIVEN_START, _SURNAME_START = 3, 4
_CLOSE_VOWELS = np.frombuffer(bytes.maketrans(b"eo", b"iu"), np.uint8)


class LooseKeys(NameKeys):
    def __init__(self, words: NameWords, wanted: Bool | None = None) -> None:
        super().__init__(words, wanted)
        self.known, self.spoken = words.romanisations, Hashed(words.romanisations.spoken)
        self.word = np.arange(len(self.whole), dtype=np.int32)
        self.abridged = ~self.full[self.first[self.several]]

    def families(self) -> list[Iterator[Family]]:
        return [*super().families(), self._respelled(), self._shortened(), self._reordered()]

    def _respelled(self) -> Iterator[Family]:
        known, name = self.known, self.several[~self.abridged]
        yield (paired(known.given[name], self.spoken.whole[self.surname[name]], name),) * 2

        close = hashes(Strings(_CLOSE_VOWELS[known.spoken.data], known.spoken.start))
        bony = np.diff(known.skeleton.start) >= _SHORTEST_SKELETON
        sounds = Keys(np.where(bony, hashes(known.skeleton), close).view(np.int64), self.word)
        long = self.letters.length >= _SHORTEST_EDITED
        for column, beside, letters, common in (
            (self.first, self._with_surname, _GIVEN_START, COMMON_GIVEN),
            (self.surname, self._with_first, _SURNAME_START, COMMON_SURNAME),
        ):
            starts = Keys(self.spoken.prefixes(letters), self.word).only(long)
            edited = (self.words.flags & common == 0) | (self.letters.length > _SHORTEST_EDITED)
            for variants, probing in ((sounds.only(self.full), True), (starts, edited)):
                alike = beside(*self._spread(self._shared(variants, column), column))
                alike = alike.only(self.full[self.first[alike.owner]])
                yield alike.only((probing & ~known.pinyin)[column[alike.owner]]), alike

    def _shortened(self) -> Iterator[Family]:
        """Pair short forms with words that start with their stems, and `Md` with an initial."""
        spoken, length, name = self.spoken, self.letters.length, self.several
        last = np.append(self.known.spoken.data, np.uint8(0))[spoken.start[1:] - 1]
        ending = np.isin(last, list(b"iu")) & (spoken.length >= SHORTEST_CLIPPING)
        stems = Keys(spoken.prefixes(spoken.length - ending), self.word)
        stems = stems.only(length >= SHORTEST_CLIPPING)
        starts = Keys(spoken.before(), spoken.word)
        starts = starts.only((spoken.place > 1) & ~self.known.pinyin[spoken.word])
        starts = starts.only(among(starts.key, stems.key))
        yield (
            self._with_surname(*self._spread(stems, self.first)),
            self._with_surname(*self._spread(starts, self.first)),
        )

        letters = self.words.vocabulary
        vowels = row_sums(np.isin(letters.data, list(b"aeiouy")).astype(np.int32), letters.start)
        abbreviation = self.full & (vowels == 0) & (length <= _LONGEST_ABBREVIATION)
        cut = self._with_surname(self.initial[self.first[name]], name)
        yield cut.only(abbreviation[self.first[name]]), cut

    def _reordered(self) -> Iterator[Family]:
        words, whole, initial = self.words, self.whole, self.initial
        name = self.several[self.count[self.several] > 2]
        start, end = words.start[name], words.start[name + 1]
        yield self.plain, paired(whole[self.surname[name]], whole[self.first[name]], name)

        # One name's leading initial may stand for a word that follows the surname in the other.
        owner, word = owners(words.start), words.word
        item = np.flatnonzero((owner[:-1] == owner[1:]) & self._telling()[word[:-1]])
        turned = paired(initial[word[item + 1]], whole[word[item]], owner[item])
        abridged = self.plain.only(self.abridged)
        yield abridged, turned
        yield abridged, paired(initial[self.surname[name]], self._joined(start, end - 1), name)
        joined = self._with_first(self._joined(end - 2, end), name)
        yield joined.only(~self.full[self.first[name]]), turned

        letters = self._initials_in_any_order()
        item = np.flatnonzero((self.count[owner] > 2) & self._telling()[word])
        anywhere = paired(letters[owner[item]], whole[word[item]], owner[item])
        yield anywhere.only(word[item] == self.surname[owner[item]]), anywhere

    def _telling(self) -> Bool:
        """Tell which words are long enough to find a name by, in whatever position they stand."""
        shortest = np.where(self.known.pinyin, _SHORTEST_EDITED, SHORTEST_CLIPPING)
        return self.full & (self.letters.length >= shortest)
