"""From a title, abstract, venue or affiliation to the words that say what it is about."""

import unicodedata
from functools import lru_cache
from itertools import chain, groupby, pairwise

import numpy as np

from ldadual.columns.arrays import gather, offsets
from ldadual.columns.dictionary import Lists
from ldadual.columns.strings import Strings
from ldadual.columns.texts import distinct_rows, find_all, join, numbered, row_sums, runs_in
from ldadual.names.parsing import fold

# These are in folded form. Foreign stop words that are also English terms (die, son, car, mit, os)
# are not listed.
STOP_WORDS = frozenset(
    """
    about above across after again against all along also am among an and any are around as at
    be because been before being below between beyond both but by can cannot could did do does
    doing don during each either for from further had has have having he her here him his how if
    in into is it its itself just ll may me might more most much must my neither no nor not now of
    off on once only onto or other our ours out over own per re same shall she should so some such
    than that the their them then there these they this those through thus to too toward towards
    under until up upon us use used using ve versus very via vs was we were what when where
    whether which while who whom whose why will with within without would yet you your
    als am auf aus bei beim das dem den der des durch ein eine einem einen einer eines fur im ist
    nach oder uber und unter vom von zu zum zur zwischen
    au aux avec ce ces dans de du en entre et la le les ou pour que qui sur un une vers
    ao aos com como con da del dos el em las los na nas nos para pela pelo por se sobre sus um uma
    una unos alla dei della delle di il nel nella een het van voor
    без во для до за из или как ко на над не об от по под при со что это
    """.split()
)
_STOPS = Strings.of(STOP_WORDS)
_LONGEST = 40
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR", "IDEOG")
_GAP, _LETTER, _SYLLABLE = range(3)
# This table lowers ASCII letters, and turns the ASCII between words into 0.
_WORD_BYTES = np.array(
    [ord(chr(b).lower()) * chr(b).isalnum() for b in range(128)] + [*range(128, 256)], np.uint8
)


def words_in(texts: Strings) -> Lists:
    """Apply `split_words` to a whole column, splitting each distinct run of letters only once."""
    runs, first_run = runs_in(texts, _WORD_BYTES)
    runs, run = distinct_rows(runs)
    split = _split_runs(runs)
    item, start = gather(split.item, split.start, run)
    return Lists(split.values, start[first_run], item)


def _split_runs(runs: Strings) -> Lists:
    """Split runs into words. A run in ASCII is one word or none, which is decided in bulk."""
    lengths = np.diff(runs.start)
    foreign = row_sums((runs.data > 127).astype(np.int32), runs.start) > 0
    lettered = row_sums((runs.data > ord("9")).astype(np.int32), runs.start) > 0
    telling = lettered & (lengths > 1) & (lengths <= _LONGEST) & (find_all(_STOPS, runs) < 0)
    split = [split_words(run) for run in runs.take(np.flatnonzero(foreign))]
    counts = (telling & ~foreign).astype(np.int64)
    plain = runs.take(np.flatnonzero(counts))
    counts[foreign] = list(map(len, split))
    values, index = numbered(join(plain, Strings.of(chain.from_iterable(split))))
    item, was_split = np.empty_like(index), np.repeat(foreign, counts)
    item[~was_split], item[was_split] = index[: len(plain)], index[len(plain) :]
    return Lists(values, offsets(counts), item)


def split_words(text: str) -> list[str]:
    """Split a text into folded words, dropping stop words, numbers and single letters.

    Scripts that put no space between words give each pair of neighbouring characters.
    """
    folded = fold(text)
    if folded.isascii() and folded.isalnum():
        return [folded] if _telling(folded) else []
    visible = "".join(c for c in folded if unicodedata.category(c) != "Cf")
    words: list[str] = []
    for kind, run in groupby(visible, _kind):
        word = "".join(run)
        if kind == _SYLLABLE:
            words += [a + b for a, b in pairwise(word)] or [word]
        elif kind == _LETTER and _telling(word):
            words.append(word)
    return words


def _telling(word: str) -> bool:
    return 1 < len(word) <= _LONGEST and word not in STOP_WORDS and not word.isdigit()


@lru_cache(maxsize=1 << 15)
def _kind(character: str) -> int:
    if unicodedata.category(character)[0] not in "LMN":
        return _GAP
    return _SYLLABLE if unicodedata.name(character, "").startswith(_UNSPACED) else _LETTER
