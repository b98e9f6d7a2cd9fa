"""Whether two names can be spellings of one name, and in what way."""

from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache

import numpy as np

from ldadual.columns.arrays import Int32, UInt8
from ldadual.columns.strings import Strings
from ldadual.kernels.joining import plain_conflicts
from ldadual.kernels.relating import Aligner
from ldadual.names.parsing import Name
from ldadual.names.words import IS_INITIAL, IS_PARTICLE, NameWords

# Set in a relation's code if the first name says all that the second does, and more.
COVERS = 16
_LETTER_BITS = 31  # of a positive 32-bit number; a to z each get their own


class Relation(IntEnum):
    """How two names differ, from slight to grave. If several apply, the gravest counts."""

    SAME = 0
    SPACING = 1  # Abdel Bary, AbdelBary
    MIDDLE_INITIAL = 2  # Tavi K. Morlund, Tavi Kell Morlund
    MIDDLE_DROPPED = 3  # or a suffix
    TRANSLITERATION = 4  # Brünnholt, Bruennholt; or another script
    NICKNAME = 5  # from data/nicknames.txt, or a clipped name
    INITIAL = 6  # T. Morlund
    SURNAME_DROPPED = 7  # Iria Solbedo, Iria Solbedo Marvín
    FIRST_DROPPED = 8  # Kell Morlund, Tavi Kell Morlund
    SWAPPED = 9
    TYPO = 10  # one edit, in a word of four letters or more, unless both words are common
    HALF_DROPPED = 11  # Jing Li, Jing-Song Li
    ONE_WORD = 12  # Morlund
    DOUBTFUL = 13  # Uli, Ulrich; Jeong-Sook, Jung-Sook
    CONFLICT = 14


def outlines(words: NameWords) -> Int32:
    """Compute the four numbers a name with which the kernel `plain_conflicts` compares names.

    They are its first word, or -1 for an initial; a number for its first initial and surname; its
    words' initials as bits, if it has a middle word; and its suffix.
    """
    if not len(words):
        return np.zeros(0, np.int32)
    letter = words.vocabulary.data[words.vocabulary.start[:-1]].astype(np.int32) % _LETTER_BITS
    bit = np.where(words.flags & IS_PARTICLE, 0, 1 << letter)
    initials = np.bitwise_or.reduceat(bit[words.word], words.start[:-1])
    columns = (
        np.where(words.flags[words.first] & IS_INITIAL, -1, words.first),
        words.surname * _LETTER_BITS + letter[words.first],
        np.where(np.diff(words.start) > 2, initials, 0),
        words.suffix,
    )
    return np.column_stack(columns).astype(np.int32).ravel()


@lru_cache(maxsize=1 << 14)
def relate(first: Name, second: Name) -> Relation:
    """Tell how two names differ. The order of the arguments does not matter."""
    if first.key == second.key:
        return Relation.SAME
    return Relation(int(_codes(_words([first, second]))[0, 1]) & ~COVERS)


def conflict(first: Name, second: Name) -> bool:
    """Tell whether the two cannot be spellings of one name. A doubtful pair is no conflict."""
    return relate(first, second) == Relation.CONFLICT


@lru_cache(maxsize=1 << 14)
def covers(full: Name, short: Name) -> bool:
    """Tell whether `full` is a fuller form of `short`, as Tavi Morlund is of T. Morlund."""
    return full.key != short.key and bool(_codes(_words([full, short]))[0, 1] & COVERS)


def conflicting(names: Iterable[Name]) -> tuple[Name, Name] | None:
    """Find two names that conflict among the names of one person, or return None.

    A name is ignored if the person has a fuller form of it. A conflict is also excused if a chain
    of the person's other names links the two, unless `plain_conflicts` holds it to be beyond doubt.
    """
    ordered = sorted(set(names), key=lambda name: (len(name.words), name))
    finest = list({name.key: name for name in ordered}.values())
    if len(finest) < 2:
        return None
    words = _words(finest)
    codes = _codes(words)
    fullest = np.flatnonzero(np.max(codes & COVERS, axis=0) == 0).astype(np.int32)
    conflicts = codes[np.ix_(fullest, fullest)] == Relation.CONFLICT
    if not conflicts.any():
        return None
    left, right = np.nonzero(conflicts)
    linked = np.linalg.matrix_power(~conflicts, len(fullest))  # by a chain of any length
    plain = plain_conflicts(outlines(words), fullest[left], fullest[right])
    for pair in np.flatnonzero(plain | ~linked[left, right]):
        return finest[fullest[left[pair]]], finest[fullest[right[pair]]]
    return None


def _words(names: Iterable[Name]) -> NameWords:
    return NameWords.of_forms(Strings.of(name.form for name in names))


def _codes(words: NameWords) -> UInt8:
    """Relate every two names, and return the square matrix of their codes."""
    left, right = (side.astype(np.int32) for side in np.triu_indices(len(words), 1))
    codes = np.zeros((len(words), len(words)), np.uint8)
    codes[left, right], codes[right, left] = Aligner(words).relate(left, right).T
    return codes
