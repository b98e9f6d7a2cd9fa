"""Taking affiliations apart: the institutions that each names, its other units, and its places."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from ldadual.columns.arrays import (
    Bool,
    Index,
    Int32,
    Int64,
    UInt8,
    UInt64,
    counts_of,
    gather,
    offsets,
    owners,
    take_rows,
)
from ldadual.columns.dictionary import Lists
from ldadual.columns.strings import Strings
from ldadual.columns.texts import column_of, first_equal, replace, row_sums, rows_at
from ldadual.institutions.phrases import mark_phrases
from ldadual.institutions.places import Site, locate
from ldadual.institutions.tokens import Tokens, by_shape, has_class

_LONGEST = 2000  # bytes; the rest of a longer text is not read
_BREAKS = bytes.maketrans(b"()[]{}/:;|\\", b",,,,,,,,,,,")
_PUNCTUATION = str.maketrans(
    dict.fromkeys("，、；：（）—―•·", ",")
    | dict.fromkeys("‐‑‒–−", "-")
    | dict.fromkeys("’‘ʼ´`", "'")
    | dict.fromkeys("“”„«»。†‡§¶∗", " ")
    | {"β": "ß"}
)
# Chinese, Japanese and Korean names have no spaces, and end with their head.
_UNSPACED_HEAD = re.compile(
    "(大学|大學|대학교|[医醫病]院|병원|科学院|研究[院所]|연구원|学院|(?:有限)?公司)"
)
_INITIALS = re.compile(r"\b([A-Z]) ?& ?([A-Z])\b")
# The kinds of phrases that can be an address's institution, the likeliest first.
_PRECEDENCE = "UuHOIhBMALNobil"
_PLACE_KINDS = "SPK"

MAIN, FURTHER, UNIT, PLACE = "Iiup"  # what a phrase is to its address


@dataclass(eq=False)
class Addresses:
    """Many affiliations, taken apart together, since most of their phrases recur.

    An affiliation holds one *address* or several (`…, Norway and Reef Lab, …`). An *item* is one
    phrase in one affiliation.
    """

    tokens: Tokens
    phrase_start: Int64  # each distinct phrase's offsets into the tokens
    kind: UInt8  # by phrase
    start: Int64  # each affiliation's offsets into the items
    phrase: Int32  # by item
    role: UInt8  # by item
    address: Int32  # by item

    @classmethod
    def of(cls, affiliations: Strings) -> "Addresses":
        segments = Lists.split(_with_commas(affiliations), ",")
        tokens = Tokens.of(segments.values)
        marks = by_shape(tokens.shape, tokens.start, mark_phrases)
        leading = marks != ord(".")
        kind, each = marks[leading], np.arange(np.count_nonzero(leading), dtype=np.int32)
        phrase, start = gather(each, offsets(leading)[tokens.start], segments.item)
        start = start[segments.start]
        role = by_shape(kind[phrase], start, _mark_roles)
        opening = role >= ord("v")  # see `_mark_roles`
        role[opening] = np.frombuffer(b"Iiup-", np.uint8)[role[opening] - ord("v")]
        phrase_start = np.append(np.flatnonzero(leading), np.int64(len(marks)))
        address = np.cumsum(opening, dtype=np.int32) - 1
        return cls(tokens, phrase_start, kind, start, phrase, role, address)

    @cached_property
    def affiliation(self) -> Int32:
        """By item."""
        return owners(self.start)

    @cached_property
    def address_start(self) -> Int64:
        """Each address's offsets into the items."""
        return offsets(counts_of(self.address))

    @cached_property
    def keys(self) -> UInt64:
        """By phrase: equal for phrases with the same terms, in whatever order."""
        return row_sums(self.tokens.term_hashes(), self.phrase_start)

    def texts(self, phrases: Index) -> Strings:
        return self.tokens.spanned(self.phrase_start[phrases], self.phrase_start[phrases + 1] - 1)

    def tokens_of(self, items: Index) -> tuple[Int64, Int32]:
        """The tokens of these items, and which of the items each belongs to."""
        start, token = take_rows(self.phrase_start, self.phrase[items])
        return token, owners(start)

    def sites(self, given: Strings) -> tuple[list[Site], Int32]:
        """The sites, and each address's. `given` has each affiliation's country by its source."""
        sites, site = self._located(self.role == ord(PLACE), given)
        lost = np.array([not each.country for each in sites], bool)[site]
        # Failing that, the places in an institution's name count too.
        more, second = self._located(has_class(self.role, MAIN + PLACE) & lost[self.address], given)
        return sites + more, np.where(lost, second + len(sites), site)

    def _located(self, wanted: Bool, given: Strings) -> tuple[list[Site], Int32]:
        items, tokens, addresses = np.flatnonzero(wanted), self.tokens, len(self.address_start) - 1
        token, item = self.tokens_of(items)
        address, known = self.address[items][item], tokens.entry[token] >= 0
        zip_code = np.zeros(addresses, np.int32)
        digits = (tokens.shape[token] == ord("#")) & (tokens.end - tokens.begin == 5)[token]
        zip_code[address[1:][digits[1:] & known[:-1]]] = 1
        source = first_equal(given)[self.affiliation[self.address_start[:-1]]]
        # Each address as a row of numbers, to find the equal ones as one finds equal texts.
        owner = np.concatenate([np.arange(addresses), np.arange(addresses), address[known]])
        numbers = np.concatenate([zip_code, source, tokens.entry[token[known]]])
        numbers, start = numbers[np.argsort(owner, kind="stable")], offsets(counts_of(owner))
        rows = first_equal(Strings(numbers.view(np.uint8), start * numbers.itemsize))
        leading, site = np.unique(rows, return_inverse=True)
        numbers, start = gather(numbers, start, leading)
        listed, countries = numbers.tolist(), {each: given[each] for each in np.unique(source)}
        return [
            locate(tuple(listed[at + 2 : end]), bool(listed[at]), countries[listed[at + 1]])
            for at, end in pairwise(start.tolist())
        ], site.astype(np.int32)


def _with_commas(texts: Strings) -> Strings:
    """The texts with a comma for every mark that separates two parts."""
    data = texts.data
    joined = np.flatnonzero(data[2:-2] == ord("&")) + 2
    initials = joined[(data[joined - 2] < ord("Z")) & (data[joined + 2] < ord("Z"))]
    odd = rows_at(texts, np.append(np.flatnonzero((data > 127) | (data == ord("#"))), initials))
    odd = np.union1d(odd, np.flatnonzero(np.diff(texts.start) > _LONGEST))
    texts = replace(texts, odd, column_of(map(_plain, texts.take(odd))))
    data = np.frombuffer(texts.data.tobytes().translate(_BREAKS).replace(b" - ", b" , "), np.uint8)
    return Strings(data, texts.start)


def _plain(text: str) -> str:
    text = re.sub("#(?:TAB|N|R)#", ",", text[:_LONGEST]).translate(_PUNCTUATION)
    return _UNSPACED_HEAD.sub(r" \1,", _INITIALS.sub(r"\1&\2", text))


def _mark_roles(kinds: str) -> str:
    """The role of each phrase. The first of an address has one of `vwxyz` for `Iiup-` instead."""
    marked = ""
    for address in re.split(
        "(?<=[KP])(?=&.*[UHOBMILDuhobil])|(?<=K)(?=[SPK]*+.*[UHOBIuh])(?![SPK&])", kinds
    ):
        roles = _roles(address)
        marked += roles[:1].translate(str.maketrans("Iiup-", "vwxyz")) + roles[1:]
    return marked


def _roles(kinds: str) -> str:
    # Bare names after the last organisation are places, unless only departments precede them.
    last = re.search("[UHOBMILuhobi][^UHOBMILDuhobil]*$|[Dl][AN]?[^UHOBMILDuhobil]*$|$", kinds)
    assert last
    end = last.start() + 1 if last[0] else len(kinds) - len(kinds.lstrip("&SP")) + 1
    if not re.search("[UHOBMIuh]", kinds):
        end += bool(re.match("A|N.*[SP]|N$", kinds[end:]))
    roles = [
        "-"
        if kind in "&+"
        else PLACE
        if kind in _PLACE_KINDS or (kind in "NA" and at >= end)
        else UNIT
        for at, kind in enumerate(kinds)
    ]
    named = [at for at, kind in enumerate(kinds) if roles[at] == UNIT and kind in _PRECEDENCE]
    if named:
        best = min(named, key=lambda at: _PRECEDENCE.index(kinds[at]))
        for at in named:
            roles[at] = MAIN if at == best else FURTHER if kinds[at] in "UH" else UNIT
    return "".join(roles)
