"""Names as arrays of words in Latin letters, with what is known of each word."""

import re
import unicodedata
import zlib
from dataclasses import dataclass
from functools import cache
from typing import Annotated, NamedTuple

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray

from ldadual.columns.arrays import (
    Bool,
    Int32,
    Int64,
    UInt8,
    among,
    ascending,
    look_up,
    occurring,
    scattered,
)
from ldadual.columns.checks import expect, expect_indices, expect_offsets
from ldadual.columns.strings import Strings
from ldadual.columns.texts import hashes, lines_of, numbered, replace, rows_at, spaces_in
from ldadual.names import frequencies
from ldadual.names.columns import NameColumns
from ldadual.names.parsing import PARTICLES, is_initial
from ldadual.names.romanisation import Romanisations

# ext/letter_aligner.pxi holds the same numbers.
IS_INITIAL, IS_PARTICLE, COMMON_GIVEN, COMMON_SURNAME = 1, 2, 4, 8
_IN_FAMILY = 16
SHORTEST_TYPO = 4  # letters; between shorter words, one edit makes another name
SHORTEST_CLIPPING = 3
_MOST_WORDS = 10  # a longer name is no person's, and relates only to itself
_FAMILIES = 5  # of nicknames, that one word can belong to
_LATIN, _OTHER_ALPHABET = 0, 1
_SPELLED_OUT = 4  # initials; fewer than this spell a given name too easily by chance
_SLAVIC_SURNAME = re.compile(r"...(?:[eo]va?|ina?|sk[iy]+|skaya|enko|uk|ich)\Z")

_SOUNDS = [
    (r"(?<![qxy])([aou])e(?=[^aeiou\n])", r"\1"),  # Müller as Mueller; not Xuefeng or Yueming
    (r"ph", "f"),
    (r"ks", "x"),
    (r"kh", "h"),
    (r"ck|c(?![eihz])", "k"),
    (r"w", "v"),
    (r"(?<=[^aeiou\n])y|(?<=[aeiou])[jy](?=\n)", "i"),
    (r"(.)\1", r"\1"),
]


class _Lexicon(NamedTuple):
    given: frozenset[str]  # attested as a first given name
    common_given: frozenset[str]
    flags: dict[str, int]
    families: dict[str, list[int]]  # the lines of nicknames.txt that hold a word


@dataclass(eq=False)
class NameWords:
    # By name.
    start: Int64
    suffix: Int32  # hashed, with 0 for none; -1 if the name is no person's
    script: Int64  # names in Han or Hangul have a number for their characters
    # By word of a name.
    word: Int32
    compound: Bool  # it and the next are the halves of one given name
    # By word of the vocabulary.
    vocabulary: Strings
    flags: UInt8
    sound: Int64  # equal for transliterations of one word
    families: Annotated[Int32, 2]  # by _FAMILIES, padded with -1
    common_ends: NDArray[np.uint32]  # bit n: its last n letters are a common given name
    romanisations: Romanisations

    @classmethod
    def of(cls, corpus: NameColumns) -> "NameWords":
        return cls.of_forms(finest_forms(corpus))

    @classmethod
    def of_forms(cls, forms: Strings) -> "NameWords":
        suffix, script = np.zeros(len(forms), np.int32), np.zeros(len(forms), np.int64)
        odd = rows_at(forms, np.flatnonzero((forms.data == ord(",")) | (forms.data > 127)))
        plain = []
        for name, form in zip(odd, forms.take(odd), strict=True):
            text, _, mark = form.partition(",")
            suffix[name] = -1 if mark == "group" else zlib.crc32(mark.encode()) >> 1
            script[name] = _LATIN if text.isascii() else _script(text)
            plain.append(_romanised(text.split(), ideographic=script[name] > _OTHER_ALPHABET))
        forms = replace(forms, odd, Strings.of(plain))
        start, items, vocabulary = _split(_usual_forms(forms, suffix))
        suffix[np.diff(start) > _MOST_WORDS] = -1

        texts, known = list(vocabulary), _lexicon()
        flags = np.array([known.flags.get(w, 0) | is_initial(w) for w in texts], np.uint8)
        families = np.full((len(texts), _FAMILIES), -1, np.int32)
        for w in np.flatnonzero(flags & _IN_FAMILY).tolist():
            families[w, : len(known.families[texts[w]])] = known.families[texts[w]]

        whole_given = flags[items] & IS_INITIAL == 0
        whole_given[start[1:] - 1] = False
        halves = np.flatnonzero(whole_given[:-1] & whole_given[1:])
        compound = np.zeros(len(items), bool)
        neighbours = zip(items[halves].tolist(), items[halves + 1].tolist(), strict=True)
        compound[halves] = [texts[a] + texts[b] in known.given for a, b in neighbours]
        return cls(
            start,
            suffix,
            script,
            items,
            compound,
            vocabulary,
            flags,
            _sounds(texts),
            families,
            common_ends(vocabulary, start, items),
            Romanisations.of(texts, start, items),
        )

    def check(self, names: int) -> None:
        words, sounds = len(self.vocabulary), self.romanisations
        expect_offsets(self.start, names, len(self.compound), "words of names")
        expect_indices(self.word, len(self.compound), words, "words of names")
        for texts in (self.vocabulary, sounds.spoken, sounds.skeleton):
            texts.check("words of names", words)
        by_word = self.flags, self.sound, self.common_ends, sounds.pinyin, sounds.second_initials
        expect(
            all(np.diff(start).all() for start in (self.start, self.vocabulary.start))
            and {len(self.suffix), len(self.script), len(sounds.given)} == {names}
            and {column.size for column in by_word} == {words}
            and self.families.shape == (words, _FAMILIES)
            and np.all(self.suffix[np.diff(self.start) > _MOST_WORDS] < 0),
            "words of names",
        )

    def __len__(self) -> int:
        return len(self.suffix)

    @property
    def first(self) -> Int32:
        return self.word.take(self.start[:-1])

    @property
    def surname(self) -> Int32:
        return self.word.take(self.start[1:] - 1)


def common_ends(vocabulary: Strings, start: Int64, word: Int32) -> NDArray[np.uint32]:
    """Work out `NameWords.common_ends`, which is 0 for a word that is only ever a surname."""
    given = np.flatnonzero(occurring(np.delete(word, start[1:] - 1), len(vocabulary)))
    first, end = vocabulary.start[given], vocabulary.start[given + 1]
    common, found = hashes(Strings.of(_lexicon().common_given)), np.zeros(len(vocabulary), "u4")
    for letters in range(2, 6):
        cuts = np.append(0, np.column_stack([np.maximum(first, end - letters), end]))
        ends = Strings(vocabulary.data, cuts).take(2 * np.arange(len(given)) + 1)
        found[given[among(hashes(ends), common)]] |= 1 << letters
    return found


def finest_forms(corpus: NameColumns) -> Strings:
    """Return the corpus's names, each in the form that shows most of its word boundaries."""
    order = ascending(-spaces_in(corpus.forms))[1][::-1]
    finest = scattered(order, look_up(corpus.spelling_name, order), len(corpus.names))
    return corpus.forms.take(finest.clip(0))


def _usual_forms(forms: Strings, suffix: Int32) -> Strings:
    """Apply `_usual_form` to the forms. For speed, it is called only on those it may change."""
    data, end = forms.data, forms.start[1:]
    odd = spaces_in(forms) >= _SPELLED_OUT
    odd[np.diff(forms.start) > 2] |= data[end[np.diff(forms.start) > 2] - 2] == ord(" ")
    digraphs = np.flatnonzero((data[:-2] == ord("y")) & (data[2:] == ord(" ")))
    odd[np.searchsorted(end, digraphs, side="right")] = True
    rows = np.flatnonzero(odd & (suffix >= 0))
    return replace(forms, rows, Strings.of(_usual_form(form) for form in forms.take(rows)))


def _usual_form(form: str) -> str:
    """Undo three habits of exports, which otherwise hide a name from its other spellings."""
    words = form.split(" ")
    # `P, Nalvini` has a patronymic's initial in the place of the surname. E and O are surnames.
    if words[-1] not in ("e", "o") and not all(map(is_initial, words)):
        while is_initial(words[-1]):
            words.insert(0, words.pop())
    *given, surname = words
    spelled_out = len(given) >= _SPELLED_OUT and all(map(is_initial, given))
    if spelled_out and "".join(given) in _lexicon().common_given:  # `TESK, P. E. T. E. R.`
        given = ["".join(given)]
    if _SLAVIC_SURNAME.search(surname):  # `Yu.` and `Ya.` stand for one Cyrillic letter
        given = ["y" if word in ("yu", "ya") else word for word in given]
    return " ".join([*given, surname])


def _split(forms: Strings) -> tuple[Int64, Int32, Strings]:
    """Split forms into offsets, words and a vocabulary. No form and no word is empty."""
    spaces = np.flatnonzero(forms.data == ord(" "))
    before = np.searchsorted(spaces, forms.start)
    cuts = ascending(np.append(forms.start - before, spaces - np.arange(len(spaces))))[0]
    words = Strings(np.delete(forms.data, spaces), cuts)
    empty = np.flatnonzero(np.diff(cuts) == 0)
    vocabulary, items = numbered(replace(words, empty, Strings.of("?" * len(empty))))
    return before + np.arange(len(before)), items, vocabulary


def _lexicon() -> _Lexicon:
    return _lexicon_of(frequencies.shipped_frequencies())


@cache
def _lexicon_of(table: frequencies.Frequencies) -> _Lexicon:
    common_given = table.words_with(frequencies.GIVEN_NAMES, 10)
    families: dict[str, list[int]] = {}
    lines = frequencies.SHIPPED.with_name("nicknames.txt").read_text("utf-8").splitlines()
    for number, line in enumerate(lines):
        for word in line.partition("#")[0].split():
            families.setdefault(word, []).append(number)
    flags: dict[str, int] = {}
    for flag, words in (
        (IS_PARTICLE, {word for word in PARTICLES if len(word) > 1}),
        (_IN_FAMILY, set(families)),
        (COMMON_GIVEN, common_given),
        (COMMON_SURNAME, table.words_with(frequencies.SURNAME_NAMES, 15)),
    ):
        for word in words:
            flags[word] = flags.get(word, 0) | flag
    return _Lexicon(table.words_with(frequencies.GIVEN_NAMES, 3), common_given, flags, families)


def _script(text: str) -> int:
    """Number a Han or Hangul name by its own characters, since many such names romanise alike."""
    if any(unicodedata.east_asian_width(letter) == "W" for letter in text):
        return _OTHER_ALPHABET + 1 + zlib.crc32("".join(sorted(text.replace(" ", ""))).encode())
    return _OTHER_ALPHABET


def _romanised(words: list[str], ideographic: bool) -> str:
    if ideographic and len(words) == 1 and 2 <= len(words[0]) <= 4:
        words = [words[0][1:], words[0][0]]  # written in one piece, it has the surname first
    latin = [re.sub("[^a-z0-9]", "", anyascii(word).lower()) or word for word in words]
    return " ".join(
        new[0] if is_initial(old) else new for old, new in zip(words, latin, strict=True)
    )


def _sounds(words: list[str]) -> Int64:
    """Hash what is left of each word without the differences that transliterations make."""
    text = "\n".join([*words, ""])
    as_written = hashes(lines_of(text))
    for pattern, replacement in _SOUNDS:
        text = re.sub(pattern, replacement, text)
    long = np.fromiter(map(len, words), np.int64, len(words)) > SHORTEST_TYPO
    return np.where(long, hashes(lines_of(text)), as_written).view(np.int64)
