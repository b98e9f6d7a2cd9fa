"""Compare where two records were printed: venue, volume, issue and pages."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from ldadual.names.parsing import fold

_WORD = re.compile(r"[^\W\d_]+")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)\b")
_ASIDE = re.compile(r"\(.*?(?:\)|$)|\[.*?(?:\]|$)")
_SUBTITLE = re.compile(r" ?[:=/,] | - ")
_SMALL_WORDS = frozenset(
    "the of and for on in de der des du la le et und fur d l di y e annual".split()
)
_MEETING = re.compile(r"\b(?:conf(?:erence)?|congress|symp(?:osium)?|workshops?|meeting)\b")
_ENGLISH = re.compile(
    r"\b(?:j|journal|trans(?:actions)?|of|the|and|for|res(?:earch)?|lett(?:ers)?|reviews?)\b|&"
)
_PROCEEDINGS = ("proceedings", "proc")
# Embase adds the meeting to the journal that printed its abstracts: `Wetlands. Conference: ...`.
_MEETING_NOTE = re.compile(r"(?<=\w)[.)\] ]+conference(?::| start\b| publication\b)", re.IGNORECASE)
_DATE_NOTE = re.compile(r"\. ?(?:\d+ ?\(.*)?date of publication.*")

_PAGES = re.compile(r"([a-z]*)\.? ?(\d{1,9})([a-z]*)(?: ?[-‐-―−]+ ?[a-z]*(\d{1,9}))?")
_ROMAN_PAGES = re.compile(r"([ivxl]+)(?: ?[-‐-―−]+ ?([ivxl]+))?")
# These are no pages: the date that a spreadsheet makes of `1-6`, what Ovid leaves of `Suppl:29-41`
# (`Suppl-41`), and a count of pages.
_NOT_PAGES = re.compile(
    r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|\d+[/-]\d+[/-]\d+$"
    r"|^(?:\d )?(?:sup|spec|pt\b|no\b)[^:\d]*\d?(?:-\w+)?$|^\d+ ?p(?:p|ages)?\.?$"
)
_BEFORE_PAGES = re.compile(r"^\d* ?(?:sup|spec|pt\b|no\b)[^:]*:")  # `Suppl 2:S12-5`
# What is left of `58 (Suppl. 1)` when a reader cuts it wrongly, or a supplement's number alone.
_NOT_VOLUME = re.compile(r"[^(]*\)|\W*(?:sup|pt\b|part [^f]|spec|conference)|\s*\(", re.IGNORECASE)
_ISSUE = re.compile(r"(?:no\.? ?|nr\.? ?|issue |pt\.? ?)?(\d{1,9})(?: ?[-–/]+ ?(\d{1,9}))?")
_ISSUE_AFTER_VOLUME = re.compile(r"\d+ ?\(([^()]+)\)")
_SEASONS = "jan feb mar apr may jun jul aug sep oct nov dec spr sum aut win".split()
_LONGEST_ARTICLE = 80  # pages; chosen by hand. A longer range is a whole issue's


class Agreement(IntEnum):
    DIFFERENT = 0
    UNKNOWN = 1
    ALIKE = 2
    SAME = 3


class Pages(NamedTuple):
    first: int  # 0 if unknown, and a negative code for a Roman number
    last: int  # 0 if unknown
    lettered: bool  # as in a supplement, or an article's number

    @property
    def of_article(self) -> bool:
        """Whether the range is longer than a meeting's abstract, and so belongs to one item."""
        span = self.last - self.first
        return not self.lettered and self.first > 1 and 2 <= span < _LONGEST_ARTICLE


def pages_in(text: str) -> Pages:
    text = _BEFORE_PAGES.sub("", text[:200].lower())
    if roman := _ROMAN_PAGES.fullmatch(text):
        codes = [-int(numeral[:5], 36) for numeral in roman.groups("0")]
        return Pages(codes[0], codes[1], True)
    match = _PAGES.search(text)
    if not match or _NOT_PAGES.search(text):
        return Pages(0, 0, False)
    before, first, after, last = match.groups("")
    if last:  # `742-8` is 742 to 748
        last = first[: max(len(first) - len(last), 0)] + last
    return Pages(int(first), int(last or 0), before not in ("", "p", "pp") or bool(after))


def volume_in(text: str) -> int:
    """Read the first number of a volume, or return 0."""
    match = re.search(r"\d{1,9}", text)
    return int(match[0]) if match and not _NOT_VOLUME.match(text) else 0


def issue_in(volume: str) -> str:
    """The issue that a volume such as `12(3)` holds, or ''."""
    match = _ISSUE_AFTER_VOLUME.fullmatch(volume)
    return match[1] if match else ""


def compare_issues(one: str, other: str) -> Agreement:
    """Compare plain numbers, ranges and months. Databases number supplements too freely."""
    one, other = one.lower(), other.lower()
    ours, theirs = _ISSUE.fullmatch(one), _ISSUE.fullmatch(other)
    if ours and theirs:
        (a, b), (c, d) = ((int(match[1]), int(match[2] or match[1])) for match in (ours, theirs))
        return Agreement.SAME if max(a, c) <= min(b, d) or a == c else Agreement.DIFFERENT
    if one.isalpha() and other.isalpha() and {one[:3], other[:3]}.issubset(_SEASONS):
        return Agreement.SAME if one[:3] == other[:3] else Agreement.DIFFERENT
    return Agreement.UNKNOWN


def split_venue(text: str) -> tuple[str, str]:
    """Split a venue from the meeting that Embase adds to it, which is '' if there is none."""
    journal, *meeting = _MEETING_NOTE.split(text[:1000], maxsplit=2)
    return journal, "".join(meeting[:1]).strip()


def compare_pages(a: Pages, b: Pages) -> Agreement:
    """Compare two ranges of pages. ALIKE means that only their first pages are equal."""
    if not a.first or not b.first:
        return Agreement.UNKNOWN
    if a.first == b.first:
        return Agreement.SAME if a.last == b.last else Agreement.ALIKE
    for one, other in ((a, b), (b, a)):
        # A paper that is online only, or not yet in an issue, counts its pages from 1.
        as_long = abs(other.last - other.first - (one.last - 1)) <= 1 and other.first > one.last + 2
        if one.first == 1 and one.last > 2 and (as_long or (not other.last and other.first > 0)):
            return Agreement.UNKNOWN
    return Agreement.DIFFERENT


@lru_cache(maxsize=1 << 14)
def compare_venues(one: str, other: str) -> Agreement:
    """Compare two venues. SAME allows abbreviations and subtitles.

    ALIKE venues may be sister journals, or one journal's names in two languages.
    """
    if not one or not other:
        return Agreement.UNKNOWN
    a, b = _Venue(one), _Venue(other)
    if one == other or _abbreviates(a.words, b.words):
        return Agreement.SAME
    for short, long in ((a, b), (b, a)):
        if len(long.words) >= 3 and "".join(word[0] for word in long.words) in short.words:
            return Agreement.SAME
    if a.meeting != b.meeting:
        return Agreement.DIFFERENT
    for short, long in ((a, b), (b, a)):
        if any(_abbreviates(short.words, name) for name in long.names):
            return Agreement.SAME
    for short, long in ((a, b), (b, a)):
        if short.words and f" {' '.join(short.words)} " in f" {' '.join(long.words)} ":
            return Agreement.SAME if a.meeting else Agreement.ALIKE
    if a.english != b.english and min(len(a.words), len(b.words)) >= 3:
        return Agreement.ALIKE
    run_together = sorted(("".join(a.words), "".join(b.words)), key=len)
    return Agreement.ALIKE if shortens(*run_together) else Agreement.DIFFERENT


class _Venue:
    def __init__(self, text: str) -> None:
        text = _ORDINAL.sub("", _DATE_NOTE.sub("", fold(text[:500])))
        self.meeting = bool(_MEETING.search(text)) or text.endswith(_PROCEEDINGS)
        self.english = bool(_ENGLISH.search(text))
        bare = _ASIDE.sub(" ", text)
        self.words = self._words(bare)
        # Its other names: the part before a subtitle, or a translation.
        self.names = list(map(self._words, _SUBTITLE.split(bare) + _ASIDE.findall(text)))

    def _words(self, text: str) -> list[str]:
        words = [word for word in _WORD.findall(text) if word not in _SMALL_WORDS]
        return words[1:] if self.meeting and words and words[0] in _PROCEEDINGS else words


def _abbreviates(ours: list[str], theirs: list[str]) -> bool:
    return 0 < len(ours) == len(theirs) and all(
        shortens(*sorted(pair, key=len)) for pair in zip(ours, theirs, strict=True)
    )


def shortens(short: str, long: str) -> bool:
    """Tell whether `short` abbreviates `long`, as `natl` does `national`."""
    letters = iter(long)
    return short[:1] == long[:1] and all(letter in letters for letter in short)
