"""Reduce words to a phonetic form, in which different romanisations of a name become equal.

The rules were written by hand from how Korean, Chinese, Thai, Indian, Slavic and Arabic names are
commonly spelled in Latin letters. They are applied to every word alike, and say nothing about where
a person is from. Equal results only make two names worth comparing.
"""

import re
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ldadual.columns.arrays import Bool, Int64
from ldadual.columns.strings import Strings
from ldadual.columns.texts import hashes, lines_of

# The rules apply in order, to words that each end in a line break. C stands for the sound of ch, j
# or ts, and N for that of ng.
_SPOKEN = (
    (r"off\n", "ov\n"),  # Tolvinoff, Tolvinov
    (r"tsch|tch|dzh|ch|cz|zh|ts|tz|dj|q(?=i)|c(?=[eiy])", "C"),
    (r"schs?|hs|sz|x(?=[iu])", "s"),  # Hsiao, Xiao
    (r"x", "ks"),  # Laxmi, Lakshmi
    (r"h(?:(?<=[bdgjkpstC]h)h*|(?<=[aeiou]h)(?![aeiouy]))", ""),  # Santhosh, Santos; Ahn, An
    (r"j(?:(?<=[lt]j)|(?<=[ei]j)(?=\n))", "i"),  # Tatjana, Tatiana; Sergej, Sergei
    (r"ng", "N"),
    (r"w(?<=[gkh]w)|o[ouw]|e[ou]|o(?=N)", "u"),  # Gwang, Kuang; Jeong, Jung; Sook, Suk
    (r"ee|ie(?=\n)", "i"),
    (r"ae", "ai"),
    (r"ien", "ian"),  # Chien, Jian
    (r"r(?<=[aou]r)(?=[knt])", ""),  # Park, Pak; Pornlada, Ponlada
    (r"rn", "m"),  # as scanners read it
)
_SAME_LETTERS = str.maketrans("bfdgcqjzwy", "pptkkkCCvi")
_DOUBLED = re.compile(r"(.)\1+")
_INNER_VOWELS = re.compile(r"(?<=.)[aeiou]+(?=.)")
_CLOSE_VOWELS = str.maketrans("eo", "iu")

_SYLLABLE = (
    "(?:[bpm](?:a[io]?|ang?|ou?|ei|eng?|i(?:e|ao|an|ng?|u)?|u)"
    "|f(?:a|ang?|ei|eng?|ou?|u)"
    "|[dtnl](?:a[io]?|ang?|e(?:i|ng?)?|i(?:e|ao|ang?|ng?|u)?|o(?:u|ng)|u(?:o|i|an|n|e)?|v)"
    "|(?:[gkhr]|[zcs]h?)(?:a[io]?|ang?|e(?:i|ng?)?|o(?:u|ng)|u(?:a|o|ai|i|ang?|n)?)"
    "|[zcs]h?i|ri"
    "|[jqx](?:i(?:a|e|ao|u|ang?|ng?|ong)?|u(?:e|an|n)?)"
    "|y(?:a|ao|ang?|e|i(?:ng?)?|o(?:u|ng)|u(?:e|an|n)?)"
    "|w(?:a|ai|ang?|ei|eng?|o|u)"
    "|a[io]?|ang?|e[nr]?|ou)"
)
_ONE_SYLLABLE, _PINYIN = re.compile(_SYLLABLE), re.compile(f"{_SYLLABLE}{{1,2}}")


class Romanisations(NamedTuple):
    """The phonetic forms of a vocabulary. Each field has an item a word, except `given`."""

    spoken: Strings  # Jeong and Jung are both `CuN`
    skeleton: Strings  # the spoken form without its inner vowels
    # Whether the word is one or two syllables of pinyin. Two such words follow the same
    # romanisation, so any difference between them is a real one.
    pinyin: Bool
    second_initials: NDArray[np.uint32]  # bits for the second syllable's initial; bit 0 is `a`
    given: Int64  # by name: a hash of its spoken given words, run together

    @classmethod
    def of(cls, words: Sequence[str], start: Int64, word: NDArray[np.int32]) -> "Romanisations":
        """Build the forms of `words`. `start` and `word` list the words of each name."""
        text = "\n".join([*words, ""])
        for pattern, replacement in _SPOKEN:
            text = re.sub(pattern, replacement, text)
        text = _DOUBLED.sub(r"\1", text.translate(_SAME_LETTERS))
        spoken = lines_of(text)
        skeleton = lines_of(_INNER_VOWELS.sub("", text).translate(_CLOSE_VOWELS))

        pinyin = np.fromiter(map(bool, map(_PINYIN.fullmatch, words)), bool, len(words))
        second_initials = np.zeros(len(words), np.uint32)
        second_initials[pinyin] = list(map(_second_initials, compress(words, pinyin)))

        given = spoken.take(np.delete(word, start[1:] - 1))
        run_together = Strings(given.data, given.start[start - np.arange(len(start))])
        return cls(spoken, skeleton, pinyin, second_initials, hashes(run_together).view(np.int64))


def _second_initials(word: str) -> int:
    """Return as bits the letters that can start a pinyin word's second syllable.

    Xinan is Xi-Nan or Xin-An, so it has two. Xian is read as one syllable, so it has none.
    """
    if _ONE_SYLLABLE.fullmatch(word):
        return 0
    return sum(
        {
            1 << ord(word[cut]) - ord("a")
            for cut in range(1, len(word))
            if _ONE_SYLLABLE.fullmatch(word, 0, cut) and _ONE_SYLLABLE.fullmatch(word, cut)
        }
    )
