"""Whether two names can be spellings of one name, and in what way."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import cache, lru_cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from anyascii import anyascii
from rapidfuzz.distance import OSA

from ldadual.frequencies import GIVEN_NAMES, SURNAME_NAMES, shipped_frequencies
from ldadual.names import PARTICLES, Name, is_initial

Words = tuple[str, ...]

SHORTEST_TYPO = 4  # letters; between shorter words, one edit makes another name
SHORTEST_CLIPPING = 3
MOST_WORDS = 10  # a longer name is no person's, and relates only to itself

_SOUNDS = [
    (re.compile(pattern), sound)
    for pattern, sound in [
        (r"(?<![qxy])([aou])e(?=[^aeiou])", r"\1"),  # Müller as Mueller; not Xuefeng or Yueming
        (r"ph", "f"),
        (r"ks", "x"),
        (r"kh", "h"),
        (r"ck|c(?![eihz])", "k"),
        (r"w", "v"),
        (r"(?<=[^aeiou])y|(?<=[aeiou])[jy]$", "i"),
        (r"(.)\1", r"\1"),
    ]
]


class Relation(IntEnum):
    """From the nearest to the farthest. Names that differ in several ways have the farthest."""

    SAME = 0
    SPACING = 1  # Abdel Bary, AbdelBary
    MIDDLE_INITIAL = 2  # Tavi K. Morlund, Tavi Kell Morlund
    MIDDLE_DROPPED = 3  # or a suffix
    TRANSLITERATION = 4
    NICKNAME = 5
    INITIAL = 6  # T. Morlund
    SURNAME_DROPPED = 7  # Iria Solbedo, Iria Solbedo Marvín
    FIRST_DROPPED = 8  # Kell Morlund, Tavi Kell Morlund
    SWAPPED = 9
    TYPO = 10
    HALF_DROPPED = 11  # Jing Li, Jing-Song Li
    ONE_WORD = 12  # Morlund
    CONFLICT = 13


class Lexicon(NamedTuple):
    given: frozenset[str]  # attested as a first given name
    common_given: frozenset[str]
    common_surnames: frozenset[str]
    families: dict[str, frozenset[int]]  # the lines of nicknames.txt that hold a word


@cache
def lexicon() -> Lexicon:
    frequencies = shipped_frequencies()
    families: dict[str, frozenset[int]] = {}
    lines = (Path(__file__).with_name("data") / "nicknames.txt").read_text("utf-8").splitlines()
    for number, line in enumerate(lines):
        for word in line.partition("#")[0].split():
            families[word] = families.get(word, frozenset()) | {number}
    return Lexicon(
        frequencies.words_with(GIVEN_NAMES, 3),
        frequencies.words_with(GIVEN_NAMES, 10),
        frequencies.words_with(SURNAME_NAMES, 15),
        families,
    )


def relate(first: Name, second: Name) -> Relation:
    """How two names differ; the same in either order."""
    if first.key == second.key:
        return Relation.SAME
    suffixes = {first.suffix, second.suffix} - {""}
    if first.group or second.group or len(suffixes) > 1:
        return Relation.CONFLICT
    a, b = first.words, second.words
    if max(len(a), len(b)) > MOST_WORDS:
        return Relation.CONFLICT
    floor = Relation.SPACING if first.suffix == second.suffix else Relation.MIDDLE_DROPPED
    if a[-1].isascii() != b[-1].isascii():
        a, b, floor = romanised(a), romanised(b), Relation.TRANSLITERATION
    return max(floor, _relate_words(a, b))


def conflict(first: Name, second: Name) -> bool:
    """The two cannot be spellings of one name."""
    return relate(first, second) == Relation.CONFLICT


def covers(full: Name, short: Name) -> bool:
    """Of two names that do not conflict, `full` says all that `short` does, and more."""
    if short.suffix not in ("", full.suffix) or _letters(full) <= _letters(short):
        return False
    longer, shorter = romanised(full.words), _without_particles(romanised(short.words))
    return len(shorter) <= len(longer) + 1 and _shortens(shorter, longer)


def conflicting(names: Iterable[Name]) -> tuple[Name, Name] | None:
    """Two of one person's names that conflict, if any. A name that a fuller one covers cannot."""
    finest = {name.key: name for name in sorted(set(names), key=lambda n: (len(n.words), n))}
    fullest = [
        name
        for name in finest.values()
        if not any(covers(other, name) and not conflict(other, name) for other in finest.values())
    ]
    return next((pair for pair in combinations(fullest, 2) if conflict(*pair)), None)


def romanised(words: Words) -> Words:
    """Words in Latin letters. A Han or Hangul name in one piece has its surname first."""
    if all(map(str.isascii, words)):
        return words
    if len(words) == 1 and 2 <= len(words[0]) <= 4 and not words[0].islower():
        words = (words[0][1:], words[0][0])
    latin = [re.sub("[^a-z0-9]", "", anyascii(word).lower()) or word for word in words]
    return tuple(new[0] if is_initial(old) else new for old, new in zip(words, latin, strict=True))


@lru_cache(maxsize=1 << 16)
def sound(word: str) -> str:
    """A word without the differences that transliterations make."""
    if len(word) > SHORTEST_TYPO:
        for pattern, replacement in _SOUNDS:
            word = pattern.sub(replacement, word)
    return word


def _letters(name: Name) -> int:
    return sum(map(len, name.words)) + len(name.suffix)


def _without_particles(words: Words) -> Words:
    if len(words) <= 2:
        return words
    return (words[0], *(w for w in words[1:-1] if len(w) == 1 or w not in PARTICLES), words[-1])


def _relate_words(a: Words, b: Words) -> Relation:
    if len(a) > len(b):
        a, b = b, a
    if not any(map(is_initial, a + b)):
        joined = "".join(a)
        # Li Nan and Lin An have the same letters, and are two names.
        if joined == "".join(b) and (len(a) < len(b) or a[-1] == b[-1]):
            return Relation.SPACING
        if len(a) > 1 and (_swaps(a, b) or _swaps(b, a) or sorted(a) == sorted(b)):
            return Relation.SWAPPED
    if len(a) == 1:
        one_word = len(b) > 1 and a[0] in (b[0], b[-1]) and not is_initial(a[0])
        return Relation.ONE_WORD if one_word else Relation.CONFLICT
    moved = Relation.SWAPPED if _moves(a, b) or _moves(b, a) else Relation.CONFLICT
    return min(_by_surname(a, b), _by_surname(b, a), moved)


def _moves(a: Words, b: Words) -> bool:
    """The initials that lead `a` stand for the words that end `b`: P. Nalini, Nalini Perumal."""
    count = next((place for place, word in enumerate(a) if not is_initial(word)), 0)
    kept = a[count:]
    if not count or len(a) != len(b) or b[: len(kept)] != kept or len("".join(kept)) < 6:
        return False
    return all(word.startswith(letter) for letter, word in zip(a, b[len(kept) :], strict=False))


def _swaps(a: Words, b: Words) -> bool:
    """The first word of `a` is the surname of `b`, and the rest agree."""
    return a[0] == b[-1] and "".join(a[1:]) == "".join(b[:-1])


def _by_surname(a: Words, b: Words) -> Relation:
    """Find the surname of `a` at the end of `b`, or inside it, and compare what precedes it."""
    surname, given = a[-1], _without_particles(a)[:-1]
    best = _relate_surnames(surname, b[-1])
    if best != Relation.CONFLICT:
        best = max(best, _relate_given(given, _without_particles(b)[:-1]))
    if len(b) > 2 and surname == b[-2] + b[-1]:
        best = min(best, max(Relation.SPACING, _relate_given(given, b[:-2])))
    if surname in b[1:-1] and not is_initial(surname) and surname not in PARTICLES:
        before = _without_particles(b[: b.index(surname, 1) + 1])[:-1]
        best = min(best, max(Relation.SURNAME_DROPPED, _relate_given(given, before)))
    return best


def _relate_surnames(a: str, b: str) -> Relation:
    if a == b:
        return Relation.SAME
    if sound(a) == sound(b):
        return Relation.TRANSLITERATION
    return Relation.TYPO if _typo(a, b, lexicon().common_surnames) else Relation.CONFLICT


def _typo(a: str, b: str, common: frozenset[str]) -> bool:
    if min(len(a), len(b)) < SHORTEST_TYPO or (a in common and b in common):
        return False
    return OSA.distance(a, b, score_cutoff=1) <= 1


@lru_cache(maxsize=1 << 16)
def _relate_given(a: Words, b: Words) -> Relation:
    """Compare given parts: their first words agree, or one part has lost its first word."""
    best = Relation.CONFLICT
    for first, rest_a, rest_b in _heads(a, b):
        best = min(best, max(first, _relate_middle(rest_a, rest_b)))
    short, full = sorted((a, b), key=len)
    if len(short) < len(full):
        if short == full[:1] and not is_initial(full[1]) and full[0] + full[1] in lexicon().given:
            return Relation.HALF_DROPPED
        for cut in range(1, len(full)):
            # An initial may stand for a lost first word's successor only among initials.
            if short[0] == full[cut] and (not is_initial(short[0]) or is_initial(full[0])):
                half = full[cut - 1] + full[cut] in lexicon().given and len(full[cut - 1]) > 1
                dropped = Relation.HALF_DROPPED if half else Relation.FIRST_DROPPED
                best = min(best, max(dropped, _relate_middle(short[1:], full[cut + 1 :])))
    return best


def _relate_middle(a: Words, b: Words) -> Relation:
    """Each word of the shorter part matches one of the longer, in order."""
    if not a or not b:
        return Relation.SAME if a == b else Relation.MIDDLE_DROPPED
    best = Relation.CONFLICT
    for first, rest_a, rest_b in _heads(a, b):
        first = Relation.MIDDLE_INITIAL if first == Relation.INITIAL else first
        best = min(best, max(first, _relate_middle(rest_a, rest_b)))
    if len(a) != len(b):
        short, full = sorted((a, b), key=len)
        best = min(best, max(Relation.MIDDLE_DROPPED, _relate_middle(short, full[1:])))
    return best


def _heads(a: Words, b: Words) -> list[tuple[Relation, Words, Words]]:
    """The ways in which two parts' beginnings match, each with what remains of both."""
    first = _relate_word(a[0], b[0])
    ways = [(first, a[1:], b[1:])] if first != Relation.CONFLICT else []
    if _joins(a[0], b):
        ways.append((Relation.SPACING, a[1:], b[2:]))
    if _joins(b[0], a):
        ways.append((Relation.SPACING, a[2:], b[1:]))
    return ways


def _joins(word: str, words: Words) -> bool:
    return len(words) > 1 and word == words[0] + words[1] and not any(map(is_initial, words[:2]))


def _relate_word(a: str, b: str) -> Relation:
    """Compare two given words."""
    if a == b:
        return Relation.SAME
    short, full = sorted((a, b), key=len)
    if is_initial(short):
        return Relation.INITIAL if full.startswith(short) else Relation.CONFLICT
    if sound(a) == sound(b):
        return Relation.TRANSLITERATION
    known = lexicon()
    if a in known.families and not known.families[a].isdisjoint(known.families.get(b, ())):
        return Relation.NICKNAME
    if _clips(short, full):
        return Relation.NICKNAME
    return Relation.TYPO if _typo(a, b, known.common_given) else Relation.CONFLICT


def _clips(short: str, full: str) -> bool:
    """Chris clips Christopher. Wei, a whole name, does not clip Weiming, nor Jia Jianwei."""
    rest, known = full[len(short) :], lexicon()
    if not full.startswith(short) or len(short) < SHORTEST_CLIPPING or len(rest) < 2:
        return False
    if short not in known.common_given or len(rest) >= 6:
        return True
    return rest not in known.common_given and (len(short) >= 5 or short in known.families)


def _shortens(short: Words, full: Words) -> bool:
    """Each word of `short` stands for one of `full`, in order."""
    if not short or not full:
        return not short
    for _, rest_short, rest_full in _heads(short, full):
        says_less = len(short[0]) <= len(full[0]) or _joins(short[0], full)
        if says_less and _shortens(rest_short, rest_full):
            return True
    return _shortens(short, full[1:])
