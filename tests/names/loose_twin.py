"""A slow, plain twin of the `Aligner` in ext/relating.pyx. It builds on `relating_twin`."""

import re
from functools import cache
from itertools import permutations
from unittest.mock import patch

import numpy as np
from rapidfuzz.distance import Levenshtein

from ldadual.names import words as name_words
from ldadual.names.parsing import PARTICLES, is_initial
from ldadual.names.relations import Relation as R
from ldadual.names.romanisation import Romanisations
from tests.names import relating_twin as narrow
from tests.names.relating_twin import word_relation as narrow_word_relation


@cache
def about(word):
    """Its spoken form, its skeleton, whether it is pinyin, and its second syllable's initials."""
    known = Romanisations.of([word], np.array([0, 1]), np.zeros(1, np.int32))
    seconds = {chr(97 + bit) for bit in range(26) if known.second_initials[0] >> bit & 1}
    return known.spoken[0], known.skeleton[0], bool(known.pinyin[0]), seconds


def spoken(word):
    return about(word)[0]


def pinyin(*words):
    return all(about(word)[2] for word in words)


def relate(a, b):
    a, b = sorted((narrow.marked(a), narrow.marked(b)), key=len)
    if (found := by_syllables(a, b)) is not None:
        return found
    with patch.object(narrow, "word_relation", word_relation):
        best = narrow.relate(a, b)
    if best < R.DOUBTFUL or len(a) == 1:
        return best
    if rotates(a, b) or rotates(b, a):
        return R.SWAPPED
    return R.DOUBTFUL if respelled(a, b) or reorders(a, b) or reorders(b, a) else best


def by_syllables(a, b):
    if (len(a), len(b)) != (2, 3) or not all(map(is_initial, b[:2])):
        return None
    if a[1] != b[2] or not pinyin(a[1]) or about(a[1])[3]:
        return None
    if a[0] == b[0]:
        return R.HALF_DROPPED
    if not pinyin(a[0]) or not a[0].startswith(b[0]):
        return None
    seconds = about(a[0])[3]
    return R.INITIAL if b[1] in seconds else R.CONFLICT if seconds else R.DOUBTFUL


def word_relation(a, b, is_given):
    relation = narrow_word_relation(a, b, is_given)
    a, b = sorted((a, b), key=len)
    if relation != R.CONFLICT or is_initial(a) or pinyin(a, b):
        return relation
    flags = name_words._lexicon().flags
    flag = name_words.COMMON_GIVEN if is_given else name_words.COMMON_SURNAME
    common = flags.get(a, 0) & flags.get(b, 0) & flag
    if is_given and len(a) <= 4 and not set(a) & set("aeiouy") and re.match(".*".join(a), b):
        if b.startswith(a):
            return R.INITIAL
        if a[-1] == b[-1]:
            return R.NICKNAME
    cut = short_form(a, b) if is_given else len(a) >= 7 and b.startswith(a) and not common
    return R.DOUBTFUL if cut or sounds_alike(a, b, common) else R.CONFLICT


def short_form(short, full):
    stem = re.sub("(?<=..)[iu]$", "", spoken(short))
    fits = 3 <= len(short) <= len(full) - 2 and short[:2] == full[:2] and len(stem) >= 2
    return fits and spoken(full).startswith(stem)


def sounds_alike(a, b, common):
    x, y, bones = spoken(a), spoken(b), about(a)[1]
    close = str.maketrans("eo", "iu")
    if x == y:
        return True
    if bones == about(b)[1]:
        if len(bones) >= 5 or (len(bones) == 4 and (len(a) >= 8 or not common)):
            return True
        if x.translate(close) == y.translate(close) and len(re.findall("[aeiou]+", x)) > 1:
            return True
    edits = Levenshtein.distance(x, y)
    if not common:
        return len(a) >= 6 and edits <= (1 if len(a) < 8 else 2)
    return len(a) > 6 and edits <= 1 and (x[-1] == y[-1] or not {x[-1], y[-1]} & set("aeo"))


def telling(word):
    return word not in PARTICLES and len(word) >= (6 if pinyin(word) else 3)


def agree(x, y, may_be_cut):
    return x == y or (may_be_cut and x[0] == y[0] and (is_initial(x) or is_initial(y)))


def word_by_word(a, b):
    if not a or not b:
        return not a and not b
    if agree(a[0], b[0], len(a) > 1) and word_by_word(a[1:], b[1:]):
        return True
    if joins(a, b) and word_by_word(a[1:], b[2:]):
        return True
    return joins(b, a) and word_by_word(a[2:], b[1:])


def joins(one, two):
    return len(two) > 1 and not any(map(is_initial, two[:2])) and one[0] == two[0] + two[1]


def rotates(a, b):
    if len(a) == 2 and (a[0], a[1]) == (b[-1], b[0]):
        return telling(a[1]) and not b[0].halved
    return any(telling(b[at - 1]) and word_by_word(a, b[at:] + b[:at]) for at in range(1, len(b)))


def respelled(a, b):
    said = [("".join(map(spoken, name[:-1])), spoken(name[-1])) for name in (a, b)]
    if said[0] != said[1] or any(map(is_initial, a + b)):
        return False
    if "".join(a[:-1]) == "".join(b[:-1]):
        return not pinyin(a[-1], b[-1])
    return not pinyin(*a[:-1], *b[:-1])


def reorders(a, b):
    if len(a) != len(b) or len(a) > 5 or not telling(a[-1]):
        return False
    if a[-1] == b[-1] and len(a) - 1 in (sum(map(is_initial, name)) for name in (a, b)):
        return False
    return any(
        all(agree(x, y, at < len(a) - 1) for at, (x, y) in enumerate(zip(a, order, strict=True)))
        for order in permutations(b)
    )
