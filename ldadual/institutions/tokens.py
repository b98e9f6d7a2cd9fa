"""The words of many short texts, as arrays. A place's name is one token, whatever its length."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ldadual.columns.arrays import Bool, Index, Int32, Int64, UInt8, UInt64, gather, offsets, owners
from ldadual.columns.dictionary import Labels
from ldadual.columns.strings import Strings
from ldadual.columns.texts import first_equal, hashes, look_up, numbered, row_sums
from ldadual.institutions.places import gazetteer, places_named
from ldadual.institutions.words import read_word

_MOST_WORDS_IN_A_PLACE = 5
_IN_WORD = np.array([byte > 127 or chr(byte).isalnum() or chr(byte) in "'&" for byte in range(256)])


@dataclass(eq=False)
class Tokens:
    """All columns but the first two have a row for each token."""

    texts: Strings
    start: Int64  # each text's offsets into the tokens
    begin: Int64  # the token's bytes in `texts.data`
    end: Int64
    shape: UInt8  # its class
    term: Labels  # none for a word that counts for nothing
    entry: Int32  # in the gazetteer, or -1

    @classmethod
    def of(cls, texts: Strings) -> "Tokens":
        begin, end = _word_bounds(texts)
        start = np.searchsorted(begin, texts.start)
        words, word = numbered(cut_out(texts.data, begin, end))
        spelled = list(words)
        classes, terms, letters = (
            zip(*map(read_word, spelled), strict=True) if spelled else [()] * 3
        )
        shape = np.frombuffer("".join(classes).encode(), np.uint8)[word]
        capitals = np.fromiter(map(str.isupper, spelled), bool, len(spelled))[word]
        entry, last = _places(Strings.of(letters), word, shape, capitals, start)

        # A stop word that is also a code, as `DE`, keeps its class and has no term.
        place = (entry >= 0) & (has_class(shape, "NA") | (last > np.arange(len(word))))
        shape[(entry >= 0) & ~place] = ord("s")
        entries, found = np.unique(entry[place], return_inverse=True)
        chief = [places_named(each)[0] for each in entries.tolist()]
        shape[place] = np.array([ord(each.kind) for each in chief], np.uint8)[found]
        word[place] = len(words) + found
        table = Labels.of([*terms, *(_term_of(each) for each in entries.tolist())])
        term = table.index[word]
        term[has_class(shape, "s")] = -1
        kept = last >= 0
        start = offsets(kept)[start]
        shape, term = _with_neighbours(shape[kept], term[kept], start)
        term_column = Labels(table.values, term)
        return cls(texts, start, begin[kept], end[last[kept]], shape, term_column, entry[kept])

    def term_hashes(self) -> UInt64:
        """By token. The sum over some tokens is equal for equal terms, in whatever order."""
        return look_up(bag_hashes(self.term.values), self.term.index, 0)

    def spanned(self, first: Index, last: Index) -> Strings:
        """The text from each first token to each last one."""
        return cut_out(self.texts.data, self.begin[first], self.end[last])


def bag_hashes(texts: Strings) -> UInt64:
    """For each text, the sum of the hashes of its words."""
    begin, end = _word_bounds(texts)
    return row_sums(hashes(cut_out(texts.data, begin, end)), np.searchsorted(begin, texts.start))


def cut_out(data: UInt8, begin: Index, end: Index) -> Strings:
    bounds = np.column_stack([begin, end]).ravel().astype(np.int64)
    return Strings(data, bounds).take(2 * np.arange(len(begin))) if len(begin) else Strings.of([])


def has_class(shape: UInt8, classes: str) -> Bool:
    wanted = np.zeros(256, bool)
    wanted[list(classes.encode())] = True
    return wanted[shape]


def by_shape(shape: UInt8, start: Int64, rule: Callable[[str], str]) -> UInt8:
    """What `rule` makes of each row's letters: as many other letters.

    Most rows share their shape with many others, so the rule runs far less often than once a row.
    """
    shapes = Strings(shape, start)
    leading, row = np.unique(first_equal(shapes), return_inverse=True)
    ruled = Strings.of(map(rule, shapes.take(leading)))
    return gather(ruled.data, ruled.start, row)[0]


def _word_bounds(texts: Strings) -> tuple[Int64, Int64]:
    inside = _IN_WORD[texts.data]
    joined = np.zeros(len(inside) + 1, bool)  # whether a word runs on from the byte before
    joined[1:-1] = inside[1:] & inside[:-1]
    joined[texts.start] = False
    return np.flatnonzero(inside & ~joined[:-1]), np.flatnonzero(inside & ~joined[1:]) + 1


def _term_of(entry: int) -> str:
    place = places_named(entry)[0]
    return gazetteer().keys[entry] if place.kind == "c" else place.term


def _places(
    letters: Strings, word: Int32, shape: UInt8, capitals: Bool, start: Int64
) -> tuple[Int32, Int64]:
    """For each word: the entry of the place name that starts with it, and the last word of its
    token, which is -1 if it starts none. Longer names are found first."""
    short = (np.diff(letters.start) < 3)[word]
    entry = gazetteer().find(letters)[word]
    entry[np.where(short, ~capitals, ~has_class(shape, "NA"))] = -1
    last, text = np.arange(len(word)), owners(start)
    run = letters.take(word)
    numbers, names, heads = (offsets(has_class(shape, c)) for c in ("#n", "NA1x", "UHOBILDT"))
    closing = np.append(has_class(shape, "#n") | (short & capitals), np.True_)
    closing[start] = True
    taken = np.zeros(len(word), bool)
    for length in range(_MOST_WORDS_IN_A_PLACE, 1, -1):
        first = np.flatnonzero(text[: -length + 1] == text[length - 1 :])
        end, used = first + length, offsets(taken)
        # A run with a common word in it must be all that stands there: `College Park`.
        plain = (names[end] > names[first]) & (heads[end] == heads[first])
        plain &= ~has_class(shape[end - 1], "sa") & (run.start[end] - run.start[first] > 4)
        alone = closing[end] & (
            (start[text[first]] == first) | (names[end] == names[first] + length)
        )
        first = first[
            (plain | alone) & (numbers[end] == numbers[first]) & (used[end] == used[first])
        ]
        found = gazetteer().find(cut_out(run.data, run.start[first], run.start[first + length]))
        first, found = first[found >= 0], found[found >= 0]
        apart = np.diff(first, append=len(word) + length) >= length
        first, within = first[apart], first[apart, None] + np.arange(length)
        taken[within], last[within] = True, -1
        entry[first], last[first] = found[apart], first + length - 1
    return entry, last


def _with_neighbours(shape: UInt8, term: Int32, start: Int64) -> tuple[UInt8, Int32]:
    """Settle the classes that depend on what follows."""
    following = np.append(shape[1:], np.uint8(0))
    following[start[1:][np.diff(start) > 0] - 1] = 0
    ending = has_class(following, "\0#n")
    for unsettled, at_end, elsewhere in ("hHG", "tTG"):
        rows = shape == ord(unsettled)
        shape[rows] = np.where(ending[rows], ord(at_end), ord(elsewhere))
    rows = shape == ord("x")
    counts = has_class(following[rows], "KRP")
    shape[rows], term[rows] = np.where(counts, ord("Q"), ord("1")), np.where(counts, term[rows], -1)
    return shape, term
