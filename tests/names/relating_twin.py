"""A slow, plain twin of `LetterAligner`, for names in Latin letters without a suffix."""

from itertools import pairwise

from rapidfuzz.distance import OSA

from ldadual.names import words as name_words
from ldadual.names.parsing import PARTICLES, is_initial
from ldadual.names.relations import Relation as R


class Word(str):
    halved = False  # it and the next given word are the halves of one


def marked(words):
    words = tuple(map(Word, words))
    for word, following in pairwise(words[:-1]):
        word.halved = (
            min(len(word), len(following)) > 1 and word + following in name_words._lexicon().given
        )
    return words


def relate(a, b):
    a, b = sorted((marked(a), marked(b)), key=len)
    if not any(map(is_initial, a + b)):
        if "".join(a) == "".join(b) and (len(a) < len(b) or a[-1] == b[-1]):
            return R.SPACING
        if len(a) > 1 and (swaps(a, b) or swaps(b, a) or sorted(a) == sorted(b)):
            return R.SWAPPED
    if len(a) == 1:
        held = len(b) > 1 and a[0] in (b[0], b[-1]) and not is_initial(a[0])
        return R.ONE_WORD if held else R.CONFLICT
    moved = R.SWAPPED if moves(a, b) or moves(b, a) else R.CONFLICT
    return max(R.SPACING, min(by_surname(a, b), by_surname(b, a), moved))


def swaps(a, b):
    return a[0] == b[-1] and "".join(a[1:]) == "".join(b[:-1])


def moves(a, b):
    count = next((place for place, word in enumerate(a) if not is_initial(word)), 0)
    kept = a[count:]
    if not count or len(a) != len(b) or b[: len(kept)] != kept or len("".join(kept)) < 6:
        return False
    return all(map(str.startswith, b[len(kept) :], a))


def plain(given):
    return given[:1] + tuple(word for word in given[1:] if len(word) == 1 or word not in PARTICLES)


def by_surname(a, b):
    surname, given = a[-1], plain(a[:-1])
    last, rest = word_relation(surname, b[-1], is_given=False), relate_given(given, plain(b[:-1]))
    ways = [R.CONFLICT if last == R.DOUBTFUL and rest > R.TRANSLITERATION else max(last, rest)]
    if len(b) > 2 and surname == b[-2] + b[-1]:
        ways.append(max(R.SPACING, relate_given(given, b[:-2])))
    if surname in b[1:-1] and not is_initial(surname) and surname not in PARTICLES:
        ways.append(max(R.SURNAME_DROPPED, relate_given(given, plain(b[: b.index(surname, 1)]))))
    return min(ways)


def relate_given(a, b):
    a, b = sorted((a, b), key=len)
    if len(a) == 1 < len(b) and a[0] == b[0] and b[0].halved:
        return R.HALF_DROPPED
    ways = [heads(a, b, R.INITIAL)]
    if len(a) < len(b) and (not is_initial(a[0]) or is_initial(b[0])):
        for cut in range(1, len(b)):
            if a[0] == b[cut]:
                dropped = R.HALF_DROPPED if b[cut - 1].halved else R.FIRST_DROPPED
                ways.append(max(dropped, middle(a[1:], b[cut + 1 :])))
    return min(ways)


def heads(a, b, if_initial):
    first = word_relation(a[0], b[0], is_given=True)
    if first in (R.NICKNAME, R.TYPO, R.DOUBTFUL) and a[0].halved != b[0].halved:
        first = R.CONFLICT
    for one, two in ((a, b), (b, a)):  # the first word may be half of a given name
        half = len(one) > len(two) and not is_initial(one[1]) and len(one[0]) < len(two[0])
        if first == R.DOUBTFUL and half:
            first = R.CONFLICT
    ways = [max(if_initial if first == R.INITIAL else first, middle(a[1:], b[1:]))]
    for one, two in ((a, b), (b, a)):
        if len(two) > 1 and one[0] == two[0] + two[1] and not any(map(is_initial, two[:2])):
            ways.append(max(R.SPACING, middle(one[1:], two[2:])))
    return min(ways)


def middle(a, b):
    a, b = sorted((a, b), key=len)
    if not a:
        return R.MIDDLE_DROPPED if b else R.SAME
    skipping = max(R.MIDDLE_DROPPED, middle(a, b[1:])) if len(a) < len(b) else R.CONFLICT
    return min(heads(a, b, R.MIDDLE_INITIAL), skipping)


def word_relation(a, b, is_given):
    known = name_words._lexicon()
    a, b = sorted((a, b), key=len)
    if a == b:
        return R.SAME
    if is_given and is_initial(a):
        return R.INITIAL if b.startswith(a) else R.CONFLICT
    if len(set(name_words._sounds([a, b]))) == 1:
        return R.TRANSLITERATION
    if is_given and set(known.families.get(a, ())) & set(known.families.get(b, ())):
        return R.NICKNAME
    rest = b[len(a) :]
    if is_given and b.startswith(a) and len(a) >= 3 and len(rest) >= 2:
        whole_name = a in known.common_given and (len(rest) < 7 or len(a) == 3)
        clips = rest not in known.common_given and (len(a) >= 5 or a in known.families)
        if clips or not whole_name:
            return R.NICKNAME
    flag = name_words.COMMON_GIVEN if is_given else name_words.COMMON_SURNAME
    both_common = known.flags.get(a, 0) & known.flags.get(b, 0) & flag
    return R.TYPO if len(a) >= 4 and OSA.distance(a, b) == 1 and not both_common else R.CONFLICT
