"""How alike two titles are, as different databases write them.

The thresholds were chosen by hand, on the two searches that docs/duplicates.md reports.
"""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from rapidfuzz.distance import OSA, LCSseq

from ldadual.ingest.duplicates.countries import COUNTRY_NAMED
from ldadual.names.parsing import fold

_LONGEST = 1_000  # characters that are compared
_SHORTEST_CUT = 150  # characters at which some databases cut a title off
_MARKUP = re.compile(r"</?(?:i|b|em|su[bp]|inf|scp?|mml:\w+)>|(?<=\w)[?'’\ufffd]+(?=\w)")
_GREEK = re.compile("[α-ω](?<![α-ω]{2})(?![α-ω])")
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Han and kana, in which each character counts as a word
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_BREAK = re.compile(r"[:;?!.()\[\]=]| [-–—]+ |--|[–—]")  # between a title and its subtitle
_SMALL_WORDS = frozenset("a an and at by for from in of on the to".split())
# What a database says about a paper, and its translated title.
_NOTE = re.compile(
    r"[\[(](?:published )?(?:errat|retract|comment|correct)\w* (?:appears? )?in\b.*"
    r"|\((?:retracted|withdrawn) (?:article|publication).*|^(?:retracted|withdrawn)(?: article)?:"
    r"|\[(?:\d+ refs|abstract[^\]]*|see comments?|review|article in \w+)\]"
    r"|\((?:structured|provisional) abstract\)|\(brief record\)|^proceedings: "
)
_AFTER_TITLE = re.compile(
    r"(?<=\S)\s*(?:<original>.*|(?<=\]) (?:la|to):.*|[. ]\[[^\[\]]{4,}\]\W*$)"
)
# A notice repeats the title of the paper that it is about.
_NOTICES = {
    "correction": r"\b(?:errat(?:um|a)|corrigend(?:um|a)|addendum)\b|\(vol\.? \w+, pg"
    r"|^\W*(?:(?:author|publisher) )?(?:corrections?|retraction(?: not\w+)?)(?: to\b| for\b| ?[:-])"
    r"|[.:(\[-] ?(?:correction|retraction)\W*$|\(retraction of|expression of concern",
    "reply": r"\b(?:repl(?:y|ies)|rejoinder|authors?'? respon\w+)\b"
    r"|^\W*(?:in |a )?response(?: to\b|:)|[.:(\[-] ?(?:in |a )?response\W*$",
    "comment": r"^\W*(?:a |editorial |invited )?(?:comment(?:s|ary)?|discussion|letter)"
    r"(?: on\b| of\b| to\b| re\w*|:)|^re:|[.:(\[-] ?(?:a )?(?:comment(?:s|ary)?|discussion)\W*$",
}
_NOTICE = {kind: re.compile(pattern) for kind, pattern in _NOTICES.items()}
_RECURRING = re.compile(
    r"\b(?:editor(?:ial|s)?s?|preface|foreword|annual report|year in review|in this issue"
    r"|book reviews?|news|obituar\w+|announcements?|presidents? \w+|message from|(?:front|back) "
    r"matter|acknowledge?ments?|thank\w* (?:you )?to)\b"
)
# With one of these, a title is that of another paper on the same study.
_COMPANION = re.compile(
    r"\b(?:protocol|rationale|follow[- ]?up|updated?|revisited|extension|replication|appendix"
    r"|supplement\w*|data ?set|summary|[上中下续])\b"
)
_BRITISH = re.compile(r"[ao](?=e)|(?<=o)u(?=r)|(?<=l)l|e?s$")
_NUMBERS = {
    word: str(number)
    for words in (
        "i ii iii iv v vi vii viii ix x",
        "one two three four five six seven eight nine ten",
        "first second third fourth fifth sixth seventh eighth ninth tenth",
        "1st 2nd 3rd 4th 5th 6th 7th 8th 9th 10th",
        "一 二 三 四 五 六 七 八 九 十",
    )
    for number, word in enumerate(words.split(), 1)
}
_LETTER = re.compile("[a-z]")
_NUMBER = re.compile(r"\d+|(?<=\bpart )[a-h]\b")
_NOT_ENGLISH = frozenset(
    "der die das und zur zum von bei des du les une et dans pour el los las del en una para por "
    "dos da na em di della nel het van een".split()
)


class Wording(IntEnum):
    """From the least alike to the most."""

    UNLIKE = 0
    SIMILAR = 1  # half of the shorter one's words are in the other
    PART = 2  # one is the other with words left out, such as a subtitle
    SAME = 3  # but for case, punctuation, spacing and slips of the pen


class TitleMatch(NamedTuple):
    wording: Wording
    shared: int  # words
    share: float  # of the longer title's words
    numbers_clash: bool  # each has a number that the other lacks, as the parts of a series do
    extra_number: bool  # at least one has
    plain: bool  # what differs is spelling or a subtitle, and cannot be another subject


class Title:
    def __init__(self, text: str) -> None:
        self._written = text[:_LONGEST]
        plain = _MARKUP.sub("", fold(html.unescape(self._written)))
        if not plain.isascii():
            plain = _GREEK.sub(
                lambda letter: unicodedata.name(letter[0]).split()[-1].lower(), plain
            )
        self._text = _NOTE.sub("", plain).strip()
        self._all_words = _WORD.findall(self._text)
        self._bare = _AFTER_TITLE.sub("", self._text)
        self.words = _telling(_WORD.findall(self._bare))

    @cached_property
    def notice(self) -> str:
        """`correction`, `reply` or `comment` if the title is that of such a notice; else ''."""
        return next((kind for kind, words in _NOTICE.items() if words.search(self._text)), "")

    @cached_property
    def recurs(self) -> bool:
        """Whether a journal may print this title in issue after issue."""
        return len(self.words) < 2 or bool(_RECURRING.search(self._text))

    @cached_property
    def language(self) -> str:
        """A rough guess: `english`, `other`, or `translated` for one in brackets, as MEDLINE's."""
        if self._text.lstrip('"').startswith("[") or _AFTER_TITLE.search(self._text):
            return "translated"
        foreign = sum(word in _NOT_ENGLISH or not word.isascii() for word in self._all_words)
        foreign += any(letter.isalpha() and not letter.isascii() for letter in self._written)
        return "other" if foreign >= 2 else "english"

    @cached_property
    def _numbers(self) -> set[str]:
        return set(_NUMBER.findall(" ".join(_NUMBERS.get(w, w) for w in self._all_words)))

    def match(self, other: "Title") -> TitleMatch:
        if "".join(self._all_words) == "".join(other._all_words):
            return TitleMatch(Wording.SAME, len(self.words), 1.0, False, False, True)
        wording, shared = _compare(self.words, other.words, _is_slip)
        share = shared / max(len(self.words), len(other.words), 1)
        extra = bool(self._numbers - other._numbers), bool(other._numbers - self._numbers)
        short, long = sorted((self, other), key=lambda title: len("".join(title.words)))
        plain = wording >= Wording.PART and long._plainly_holds(short)
        return TitleMatch(wording, shared, share, all(extra), any(extra), plain)

    def contrasts_with(self, other: "Title") -> bool:
        """Whether each names a country that the other does not, or a letter, as in hepatitis B."""
        ours, theirs = Counter(self._all_words), Counter(other._all_words)
        own_words = ours - theirs, theirs - ours
        countries = [set(map(COUNTRY_NAMED.get, words)) - {None} for words in own_words]
        if all(countries) and countries[0] != countries[1]:
            return True
        return all(any(map(_LETTER.fullmatch, words)) for words in own_words)

    def _plainly_holds(self, other: "Title") -> bool:
        """Whether the other is this title respelt, less a subtitle or heading, or cut off."""
        if set(_COMPANION.findall(self._bare)) != set(_COMPANION.findall(other._bare)):
            return False
        cut_off = other._written.endswith(("...", "…")) or len(other._written) >= _SHORTEST_CUT
        if cut_off and "".join(self.words).startswith("".join(other.words)):
            return True
        breaks = [match.span() for match in _BREAK.finditer(self._bare)][:10]
        parts = [self._bare[:start] for start, _ in breaks] + [
            self._bare[end:] for _, end in breaks
        ]
        return any(
            _compare(_telling(_WORD.findall(part)), other.words, _is_respelt)[0] == Wording.SAME
            for part in (self._bare, *parts)
        )


def _telling(words: list[str]) -> list[str]:
    """Drop the small words, and write numerals and ordinals as digits."""
    return [_NUMBERS.get(word, word) for word in words if word not in _SMALL_WORDS]


def _compare(
    ours: list[str], theirs: list[str], equal: Callable[[str, str], bool]
) -> tuple[Wording, int]:
    """Judge two lists of words by the stretches in which they differ. Count the words shared."""
    shared = here = there = 0
    longer: set[bool] = set()  # the sides that have words of their own
    replaced = False
    for block in LCSseq.editops(ours, theirs).as_matching_blocks():
        one, other = "".join(ours[here : block.a]), "".join(theirs[there : block.b])
        if equal(one, other):
            shared += min(block.a - here, block.b - there)
        elif one.startswith(other) or other.startswith(one):
            longer.add(len(one) > len(other))
        else:
            replaced = True
        shared += block.size
        here, there = block.a + block.size, block.b + block.size
    if shared and not replaced and len(longer) < 2:
        return Wording.PART if longer else Wording.SAME, shared
    shared = max(shared, len(set(ours) & set(theirs)))
    similar = shared and 2 * shared >= min(len(ours), len(theirs))
    return Wording.SIMILAR if similar else Wording.UNLIKE, shared


def _is_slip(one: str, other: str) -> bool:
    """Tell whether two words differ only by a typing error or in spelling.

    Two edits count only after a common beginning, or `hypertension` would be `hypotension`.
    """
    shortest = min(len(one), len(other))
    allowed = 0 if shortest < 5 else 2 if shortest >= 8 and one[:4] == other[:4] else 1
    return OSA.distance(one, other, score_cutoff=allowed) <= allowed or _is_respelt(one, other)


def _is_respelt(one: str, other: str) -> bool:
    """Allow a British or plural spelling, or one error late in a long word, but no more.

    This is stricter than `_is_slip`, so that `Iceland` is not `Ireland`.
    """
    ours, theirs = (_BRITISH.sub("", word).replace("z", "s") for word in (one, other))
    if one == other or (ours == theirs and len(ours) > 1):
        return True
    long = min(len(one), len(other)) >= 9 and one[:4] == other[:4]
    return long and OSA.distance(one, other, score_cutoff=1) <= 1
