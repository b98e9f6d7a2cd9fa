"""Compare two names word by word, in any order.

This finds what a comparison of surnames cannot. With a patronymic, `Kalaivani Thirumalai` publishes
as `Kalaivani, T.`, and `Udhayakiran Shanvel` as `Kiran, S. Udhaya`.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from ldadual.names.parsing import PARTICLES

Words = tuple[str, ...]  # in Latin letters, with the surname last

_LONGEST_RUN = 3  # words that another spelling may write as one
_LONG_WORD = 6  # letters; in a shorter word, one letter makes another name
_RESPELLINGS = {"ee": "i", "oo": "u", "w": "v", "y": "i", "x": "ks", "h": ""}
_RESPELLED = re.compile(r"ee|oo|w|(?<=.)[yx]|(?<=[bdgkpst])h")
_DOUBLED = re.compile(r"(.)\1")
_MUHAMMAD = re.compile(r"md|mohd|m[ou]h[ae]mm?[ae]d")


class Alignment(NamedTuple):
    """How a roster's name and an author's agree. Each number counts words."""

    shared: Words  # the words that both have in full, as the roster writes them
    initials: str  # the letters on which they agree where one has only an initial
    author_initials: int  # the author has an initial for the roster's word
    roster_initials: int
    respelled: int
    joined: int
    roster_only: int
    author_only: int
    author_only_words: int  # those of them that are no initials
    given_shared: bool  # the roster's first word is among the `shared`
    surname_shared: bool
    turned: bool  # the two surnames do not correspond
    reordered: bool  # the words that correspond stand in another order

    @property
    def fits(self) -> bool:
        """At most one of the names has words that the other lacks."""
        return bool(self.shared) and not (self.roster_only and self.author_only)


def essential(words: Words) -> Words:
    """Drop particles, and one of two equal words where a single name fills both fields."""
    if len(words) == 2 and words[0] == words[1] and len(words[0]) >= _LONG_WORD - 1:
        return words[:1]
    inner = tuple(word for word in words[1:-1] if len(word) == 1 or word not in PARTICLES)
    return words[:1] + inner + words[1:][-1:]


@lru_cache(1 << 16)
def sound(word: str) -> str:
    """Reduce a word so that its usual romanisations, as `Sathish` and `Satheesh`, are equal."""
    if _MUHAMMAD.fullmatch(word):
        return "muhamad"
    if len(word) < _LONG_WORD:
        return word
    return _DOUBLED.sub(r"\1", _RESPELLED.sub(lambda found: _RESPELLINGS[found[0]], word))


@lru_cache(1 << 16)
def runs(words: Words) -> list[tuple[str, range]]:
    """List the sound and places of each word, and of neighbouring words joined, longest first."""
    found = []
    for length in range(min(_LONGEST_RUN, len(words)), 0, -1):
        for first in range(len(words) - length + 1):
            if min(map(len, run := words[first : first + length])) > 1:
                found.append((sound("".join(run)), range(first, first + length)))
    return found


def index_keys(words: Words) -> Iterator[tuple[str, str]]:
    """Pair each run's sound with the initial of each other word, or with '' if there is none."""
    for text, run in runs(words):
        others = [word[0] for place, word in enumerate(words) if place not in run]
        yield from ((text, initial) for initial in others or [""])


def may_fit(roster: Words, author: Words) -> bool:
    """Test quickly whether one name has the start of every word of the other, as `align` needs."""
    (own, own_starts), (other, other_starts) = _outline(roster), _outline(author)
    return all(start in other or f"{start[0]}." in other for start in own_starts) or all(
        start in own or f"{start[0]}." in own for start in other_starts
    )


@lru_cache(1 << 16)
def _outline(words: Words) -> tuple[str, list[str]]:
    """Join the words' sounds, with a full stop after an initial. Also list how each starts."""
    sounds = list(map(sound, words))
    return "".join(s + "." * (len(s) == 1) for s in sounds), [s[:3] for s in sounds]


def align(roster: Words, author: Words) -> Alignment:
    """Pair up the words of two names: first whole words that sound alike, and then initials."""
    partner: dict[int, int] = {}  # by the place of a roster's word, that of the author's
    left, right = set(range(len(roster))), set(range(len(author)))
    shared, respelled, joined = [], 0, 0

    def pair(own: range, other: range) -> None:
        left.difference_update(own)
        right.difference_update(other)
        partner.update(dict.fromkeys(own, other[-1]))

    for text, own in runs(roster):
        for other_text, other in runs(author):
            if text != other_text and not (len(text) > _LONG_WORD and _near(text, other_text)):
                continue
            if 1 in (len(own), len(other)) and left.issuperset(own) and right.issuperset(other):
                pair(own, other)
                shared.append("".join(roster[own.start : own.stop]))
                respelled += shared[-1] != "".join(author[other.start : other.stop])
                joined += len(own) != len(other)
    in_full, initials, author_initials, roster_initials = set(partner), "", 0, 0
    for place in sorted(left):
        for other_place in sorted(right):
            word, other_word = roster[place], author[other_place]
            if word[0] == other_word[0] and min(len(word), len(other_word)) == 1:
                pair(range(place, place + 1), range(other_place, other_place + 1))
                initials += word[0]
                author_initials += len(word) > 1
                roster_initials += len(other_word) > 1
                break
    order = [partner[place] for place in sorted(partner)]
    return Alignment(
        tuple(shared),
        initials,
        author_initials,
        roster_initials,
        respelled,
        joined,
        len(left),
        len(right),
        sum(len(author[place]) > 1 for place in right),
        0 in in_full,
        len(roster) - 1 in in_full,
        partner.get(len(roster) - 1) != len(author) - 1,
        order != sorted(order),
    )


def _near(one: str, other: str) -> bool:
    return len(other) > _LONG_WORD and OSA.distance(one, other, score_cutoff=1) < 2
