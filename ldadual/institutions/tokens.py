"""The words of many short texts, as arrays. A place's name is one token, whatever its length."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ldadual.columns.arrays import (
    Bool,
    Index,
    Int32,
    Int64,
    UInt8,
    UInt64,
    gather,
    look_up,
    offsets,
    owners,
)
from ldadual.columns.dictionary import Labels, Lists
from ldadual.columns.strings import Strings
from ldadual.columns.texts import (
    column_of,
    distinct_rows,
    hashes,
    replace,
    row_sums,
    rows_at,
    rows_with,
)
from ldadual.institutions.places import CITY, CODE, gazetteer, places_named
from ldadual.institutions.words import read_word

LONGEST_TEXT = 2000  # characters; the rest of a longer affiliation is not read
_MOST_WORDS_IN_A_PLACE = 5
_TOWN = 50_000  # inhabitants
_IN_WORD = np.array([byte > 127 or chr(byte).isalnum() or chr(byte) in "'&" for byte in range(256)])
_BREAKS = bytes.maketrans(b"()[]{}/:;|\\", b",,,,,,,,,,,")
# A full stop that ends a phrase, as in `Physics. Reef University`. No abbreviation ends like this.
_FULL_STOP = re.compile(rb"\.(?<=[a-z]{5}[aeosy]\.)(?= [A-Z])")
_PUNCTUATION = str.maketrans(
    dict.fromkeys("，、；：（）—―•·", ",")
    | dict.fromkeys("‐‑‒–−", "-")
    | dict.fromkeys("’‘ʼ´`", "'")
    | dict.fromkeys("“”„«»。†‡§¶∗", " ")
    | {"β": "ß"}
)
_LINE_BREAK = re.compile("#(?:TAB|N|R)#")  # as Microsoft Academic wrote them, and OpenAlex does
# ISO's inverted names, such as `Korea, Republic of`.
_INVERTED_COUNTRY = re.compile(
    r"\b(\w+) ?[,(] ?((?:[\w']+ ){0,3}Republic of(?: the)?|(?<=Korea..)(?:North|South))"
    r"\)?(?= ?(?:[,.;]|$))"
)
_INITIALS = re.compile(r"\b([A-Z]) ?(?:&|and) ?([A-Z])\b")  # Scopus writes `AandM` for `A&M`
# Chinese, Japanese and Korean names have no spaces, and end with the word for their kind.
_UNSPACED_HEAD = re.compile(
    "(大学|大學|대학교|[医醫病]院|병원|科学院|研究[院所]|연구원|学院|(?:有限)?公司)"
)


@dataclass(eq=False)
class Tokens:
    """The tokens of some texts. All columns but the first two have a row for each token."""

    texts: Strings
    start: Int64  # each text's offsets into the tokens
    begin: Int64  # the token's bytes in `texts.data`
    end: Int64
    shape: UInt8  # its class
    term: Labels  # none for a word that counts for nothing
    entry: Int32  # in the gazetteer, or -1
    literal: UInt64  # a hash of the letters of its first word
    name_shape: UInt8  # its class within a name, where a small town is more often a surname

    @classmethod
    def of(cls, texts: Strings) -> "Tokens":
        begin, end = _word_bounds(texts)
        start = np.searchsorted(begin, texts.start)
        words, word = distinct_rows(_cut_out(texts.data, begin, end))
        spelled = list(words)
        read = list(map(read_word, spelled))
        shape = np.frombuffer("".join([each[0] for each in read]).encode(), np.uint8)[word]
        letters = column_of([each[2] for each in read])
        capitals = np.fromiter(map(str.isupper, spelled), bool, len(spelled))[word]
        literal = hashes(letters)[word]
        entry, last = _places(letters, word, shape, capitals, start)

        # A common word that is also a code, as `DE` or `CO`, counts as a stop word.
        place = (entry >= 0) & (has_class(shape, "NA") | (last > np.arange(len(word))))
        shape[(entry >= 0) & ~place & ~has_class(shape, "xHU")] = ord("s")
        entries, found = np.unique(entry[place], return_inverse=True)
        meanings = [places_named(each)[0] for each in entries.tolist()]
        shape[place] = np.array([ord(each.kind) for each in meanings], np.uint8)[found]
        town = place.copy()
        town[place] = np.array([p.kind == CITY and p.size < _TOWN for p in meanings], bool)[found]
        keys = zip(meanings, gazetteer().keys.take(entries), strict=True)
        terms = [each[1] for each in read] + [key if p.kind == CODE else p.term for p, key in keys]
        word[place] = len(words) + found
        table = Labels.of(terms)
        term = np.where(shape == ord("s"), -1, table.index[word])

        kept = last >= 0
        start = offsets(kept)[start]
        shape, term = _with_neighbours(shape[kept], term[kept], start)
        name_shape = np.where(town[kept], np.uint8(ord("N")), shape)
        columns = shape, Labels(table.values, term), entry[kept], literal[kept], name_shape
        return cls(texts, start, begin[kept], end[last[kept]], *columns)

    @cached_property
    def hashes(self) -> UInt64:
        """A hash of each token's term. A sum of these does not depend on the terms' order."""
        return look_up(bag_hashes(self.term.values), self.term.index, 0)

    def terms(self, start: Int64) -> tuple[Lists, UInt8]:
        """List the terms of the tokens between these offsets, with the `name_shape` of each."""
        counted = self.term.index >= 0
        terms = Lists(self.term.values, offsets(counted)[start], self.term.index[counted])
        return terms, self.name_shape[counted]

    def spanned(self, first: Index, last: Index) -> Strings:
        """Cut out the text from each `first` token to its `last` one."""
        return _cut_out(self.texts.data, self.begin[first], self.end[last])


def with_commas(texts: Strings) -> Strings:
    """Turn every mark that separates two parts into a comma, and simplify other punctuation."""
    data = texts.data
    joined = np.flatnonzero(data[2:-2] == ord("&")) + 2
    initials = joined[(data[joined - 2] <= ord("Z")) & (data[joined + 2] <= ord("Z"))]
    odd = rows_at(texts, np.append(np.flatnonzero((data > 127) | (data == ord("#"))), initials))
    irregular = np.diff(texts.start) > LONGEST_TEXT
    for sign in (b"Republic", b"Korea,", b"Korea (", b" Aand", b" A and "):
        irregular |= rows_with(texts, sign)
    odd = np.union1d(odd, np.flatnonzero(irregular))
    texts = replace(texts, odd, column_of(map(_plain, texts.take(odd))))
    plain = _FULL_STOP.sub(b",", texts.data.tobytes().translate(_BREAKS).replace(b" - ", b" , "))
    return Strings(np.frombuffer(plain, np.uint8), texts.start)


def _plain(text: str) -> str:
    text = _LINE_BREAK.sub(",", text[:LONGEST_TEXT]).translate(_PUNCTUATION)
    text = _INVERTED_COUNTRY.sub(r"\2 \1", text)
    return _UNSPACED_HEAD.sub(r" \1,", _INITIALS.sub(r"\1&\2", text))


def bag_hashes(texts: Strings) -> UInt64:
    """For each text, the sum of the hashes of its words."""
    begin, end = _word_bounds(texts)
    return row_sums(hashes(_cut_out(texts.data, begin, end)), np.searchsorted(begin, texts.start))


def has_class(shape: UInt8, classes: str) -> Bool:
    """Tell which letters of `shape` are among `classes`. It serves for kinds and roles too."""
    wanted = np.zeros(256, bool)
    wanted[list(classes.encode())] = True
    return wanted[shape]


def by_shape(shape: UInt8, start: Int64, rule: Callable[[str], str]) -> UInt8:
    """Apply `rule` to each row of letters. It must return as many letters as it is given.

    Most rows have the same letters as many others, so the rule runs once for each distinct row.
    """
    shapes, row = distinct_rows(Strings(shape, start))
    ruled = np.frombuffer("".join(map(rule, shapes)).encode(), np.uint8)
    return gather(ruled, shapes.start, row)[0]


def _cut_out(data: UInt8, begin: Index, end: Index) -> Strings:
    bounds = np.column_stack([begin, end]).ravel().astype(np.int64)
    return Strings(data, bounds).take(2 * np.arange(len(begin))) if len(begin) else Strings.of([])


def _word_bounds(texts: Strings) -> tuple[Int64, Int64]:
    inside = _IN_WORD[texts.data]
    joined = np.zeros(len(inside) + 1, bool)  # whether a word runs on from the byte before
    joined[1:-1] = inside[1:] & inside[:-1]
    joined[texts.start] = False
    return np.flatnonzero(inside & ~joined[:-1]), np.flatnonzero(inside & ~joined[1:]) + 1


def _places(
    letters: Strings, word: Int32, shape: UInt8, capitals: Bool, start: Int64
) -> tuple[Int32, Int64]:
    """Find the place names among the words, trying longer names first.

    Returns two columns by word: the gazetteer's entry for the name that starts there, and the last
    word of the token that starts there. Each is -1 if there is none.
    """
    short = (np.diff(letters.start) < 3)[word]
    entry = gazetteer().find(letters)[word]
    entry[np.where(short, ~capitals, ~has_class(shape, "NA"))] = -1
    last, text, run = np.arange(len(word)), owners(start), letters.take(word)
    numbers, names, heads = (offsets(has_class(shape, c)) for c in ("#n", "NA1x", "UHOBILDT"))
    closing = np.append(has_class(shape, "#n") | (short & capitals), np.True_)
    closing[start] = True
    taken = np.zeros(len(word), bool)
    for length in range(_MOST_WORDS_IN_A_PLACE, 1, -1):
        first = np.flatnonzero(text[: -length + 1] == text[length - 1 :])
        end, used = first + length, offsets(taken)
        named = names[end] - names[first]
        plain = (named > 0) & (heads[end] == heads[first]) & (run.start[end] - run.start[first] > 4)
        plain &= ~has_class(shape[end - 1], "sa")
        # Common words and initials are a place only where nothing follows: `College Park`, `N. Y.`
        alone = closing[end] & ((start[text[first]] == first) | (named == length))
        free = (numbers[end] == numbers[first]) & (used[end] == used[first])
        first = first[(plain | alone) & free]
        found = gazetteer().find(_cut_out(run.data, run.start[first], run.start[first + length]))
        first, found = first[found >= 0], found[found >= 0]
        apart = np.diff(first, append=len(word) + length) >= length
        first, within = first[apart], first[apart, None] + np.arange(length)
        taken[within], last[within] = True, -1
        entry[first], last[first] = found[apart], first + length - 1
    return entry, last


def _with_neighbours(shape: UInt8, term: Int32, start: Int64) -> tuple[UInt8, Int32]:
    """Decide the classes `h`, `t` and `x`, which depend on the next word."""
    following = np.append(shape[1:], np.uint8(0))
    following[start[1:][np.diff(start) > 0] - 1] = 0
    ending = has_class(following, "\0#n")
    for unsettled, at_end in ("hH", "tT"):
        rows = shape == ord(unsettled)
        shape[rows] = np.where(ending[rows], ord(at_end), ord("G"))
    rows = shape == ord("x")
    counts = has_class(following[rows], "KRPU")
    shape[rows], term[rows] = np.where(counts, ord("Q"), ord("1")), np.where(counts, term[rows], -1)
    return shape, term
