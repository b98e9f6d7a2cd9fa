"""Further keys, for names that differ in romanisation, short forms or the order of their words."""

from collections.abc import Iterator

import numpy as np

from ldadual.columns.arrays import Bool, among, look_up, owners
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

    def families(self) -> list[Iterator[Family]]:
        return [*super().families(), self._respelled(), self._shortened(), self._reordered()]

    def _respelled(self) -> Iterator[Family]:
        known, name = self.known, self.several[~look_up(self.abridged, self.several)]
        surname = look_up(self.spoken.whole, look_up(self.surname, name))
        yield (paired(look_up(known.given, name), surname, name),) * 2

        close = hashes(Strings(_CLOSE_VOWELS[known.spoken.data], known.spoken.start))
        bony = np.diff(known.skeleton.start) >= _SHORTEST_SKELETON
        sound = np.where(bony, hashes(known.skeleton), close).view(np.int64)
        long = self.letters.length >= _SHORTEST_EDITED
        for column, beside, letters, common in (
            (self.firsts, self._with_surname, _GIVEN_START, COMMON_GIVEN),
            (self.surnames, self._with_first, _SURNAME_START, COMMON_SURNAME),
        ):
            sounds = Keys.of(sound, column.used & self.full)
            starts = Keys.of(self.spoken.prefixes(letters), column.used & long)
            edited = (self.words.flags & common == 0) | (self.letters.length > _SHORTEST_EDITED)
            for variants, probing in ((sounds, True), (starts, edited)):
                alike = beside(*self._spread(self._shared(variants, column), column))
                alike = alike.only(~look_up(self.abridged, alike.owner))
                word = look_up(column.word, alike.owner)
                yield alike.only(look_up(probing & ~known.pinyin, word)), alike

    def _shortened(self) -> Iterator[Family]:
        """Pair short forms with words that start with their stems, and `Md` with an initial."""
        spoken, length, firsts = self.spoken, self.letters.length, self.firsts
        last = np.append(self.known.spoken.data, np.uint8(0))[self.known.spoken.start[1:] - 1]
        ending = np.isin(last, list(b"iu")) & (spoken.length >= SHORTEST_CLIPPING)
        stem = spoken.prefixes(spoken.length - ending)
        stems = Keys.of(stem, firsts.used & (length >= SHORTEST_CLIPPING))
        starts = spoken.beginnings(firsts.used & ~self.known.pinyin, shortest=2, cut=1)
        starts = starts.only(among(starts.key, stems.key))
        yield (
            self._with_surname(*self._spread(stems, firsts)),
            self._with_surname(*self._spread(starts, firsts)),
        )

        abbreviation = firsts.used & self.full & (length <= _LONGEST_ABBREVIATION)
        short = np.flatnonzero(abbreviation)
        letters = self.words.vocabulary.take(short)
        vowels = row_sums(np.isin(letters.data, list(b"aeiouy")).astype(np.int32), letters.start)
        abbreviation[short] = vowels == 0
        cut = self._by_initial(firsts.names)
        yield cut.only(look_up(abbreviation, look_up(self.first, cut.owner))), cut

    def _reordered(self) -> Iterator[Family]:
        words, whole, initial, name = self.words, self.whole, self.initial, self.long
        start, end = words.start[name], words.start[name + 1]
        yield self.plain, paired(self._of_surname[name], self._of_first[name], name)

        # One name's leading initial may stand for a word that follows the surname in the other.
        owner, word, telling = owners(words.start), words.word, self._telling()
        item = np.flatnonzero((owner[:-1] == owner[1:]) & look_up(telling, word[:-1]))
        turned = paired(look_up(initial, word[item + 1]), look_up(whole, word[item]), owner[item])
        abridged = self.plain.only(look_up(self.abridged, self.plain.owner))
        yield abridged, turned
        yield abridged, paired(initial[self.surname[name]], self._joined(start, end - 1), name)
        yield self._with_first(self._joined(end - 2, end), name).only(self.abridged[name]), turned

        anywhere, word = self._by_each_word(np.flatnonzero(self.count > 2).astype(np.int32))
        anywhere, word = anywhere.only(telling[word]), word[telling[word]]
        yield anywhere.only(word == self.surname[anywhere.owner]), anywhere

    def _telling(self) -> Bool:
        """Tell which words are long enough to find a name by, in whatever position they stand."""
        shortest = np.where(self.known.pinyin, _SHORTEST_EDITED, SHORTEST_CLIPPING)
        return self.full & (self.letters.length >= shortest)
