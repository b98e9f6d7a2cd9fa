"""The names of a corpus as arrays of words, and an index that finds the names related to each."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ldadual.arrays import Bool, Index, Int32, Int64, UInt8, matches, offsets, owners, take_rows
from ldadual.corpus import Corpus
from ldadual.names import PARTICLES, Name, is_initial
from ldadual.relations import (
    MOST_WORDS,
    SHORTEST_CLIPPING,
    SHORTEST_TYPO,
    Relation,
    covers,
    lexicon,
    relate,
    romanised,
    sound,
)
from ldadual.strings import Strings

COVERS = 16  # set in a code if the row's name covers the column's
_LONGEST_WORD = 30
_MIX = np.int64(0x2545F4914F6CDD1D)


class Related(NamedTuple):
    """For each name, in ascending order, the other names that it does not conflict with."""

    start: Int64
    name: Int32
    code: UInt8  # a `Relation`, perhaps with COVERS


@dataclass(eq=False)
class NameWords:
    """Each name in the form that shows most of its word boundaries, in Latin letters."""

    forms: Strings  # before romanising
    vocabulary: list[str]
    start: Int64
    word: Int32
    is_person: Bool  # not a group

    @classmethod
    def of(cls, corpus: Corpus, names: Index | None = None) -> "NameWords":
        """All the names of a corpus, or the given ones."""
        spaces = offsets((corpus.forms.data == ord(" ")).view(np.uint8))[corpus.forms.start]
        order = np.lexsort((-np.diff(spaces), corpus.spelling_name))
        finest = np.zeros(len(corpus.names), np.int64)
        finest[corpus.spelling_name[order[::-1]]] = order[::-1]
        forms = corpus.forms.take(finest if names is None else finest[names])
        numbers: dict[str, int] = {}
        word, lengths, is_person = [], [], []
        for form in forms:
            text, _, mark = form.partition(",")
            words = text.split(" ") if text.isascii() else romanised(tuple(text.split(" ")))
            word.extend([numbers.setdefault(w, len(numbers)) for w in words])
            lengths.append(len(words))
            is_person.append(mark != "group" and len(words) <= MOST_WORDS and all(words))
        start = offsets(np.array(lengths, np.int64))
        return cls(forms, list(numbers), start, np.array(word, np.int32), np.array(is_person, bool))

    @property
    def first(self) -> Int32:
        return self.word[self.start[:-1]]

    @property
    def surname(self) -> Int32:
        return self.word[self.start[1:] - 1]

    def by_word(self, function: Callable[[str], int]) -> Int64:
        return np.fromiter(map(function, self.vocabulary), np.int64, len(self.vocabulary))


def find_related(words: NameWords, wanted: Bool | None = None) -> Related:
    """Relate every two names that share an index key, or only pairs with a `wanted` name."""
    count = len(words.forms)
    found = [np.zeros(0, np.int64)]
    for probes, entries in _keys(words):
        for probe, entry in matches(probes.key, entries.key):
            left, right = probes.name[probe], entries.name[entry]
            keep = (left != right) & words.is_person[left] & words.is_person[right]
            if wanted is not None:
                keep &= wanted[left] | wanted[right]
            left, right = left[keep], right[keep]
            found.append(
                np.unique(np.minimum(left, right) * np.int64(count) + np.maximum(left, right))
            )
    left, right = np.divmod(np.unique(np.concatenate(found)), max(count, 1))
    codes = np.array(list(_codes(words.forms, left, right)), np.uint8).reshape(-1, 2)
    keep = codes[:, 0] != Relation.CONFLICT
    row = np.concatenate([left[keep], right[keep]])
    column = np.concatenate([right[keep], left[keep]]).astype(np.int32)
    order = np.lexsort((column, row))
    start = offsets(np.bincount(row, minlength=count))
    return Related(start, column[order], codes[keep].T.reshape(-1)[order])


def _codes(forms: Strings, left: Index, right: Index) -> Iterator[tuple[int, int]]:
    for first, second in zip(forms.take(left), forms.take(right), strict=True):
        a, b = Name.from_form(first), Name.from_form(second)
        relation = relate(a, b)
        if relation == Relation.CONFLICT:
            yield relation, relation
        else:
            yield relation | COVERS * covers(a, b), relation | COVERS * covers(b, a)


class _Keys(NamedTuple):
    """Hashed keys and the name that has each. Hashes only propose pairs, so any hash will do."""

    key: Int64
    name: Int32


def _keys(words: NameWords) -> Iterator[tuple[_Keys, _Keys]]:
    """Families of probes and entries: names may be related if a probe meets an entry."""
    known = lexicon()
    whole, initial = words.by_word(hash), words.by_word(lambda word: hash(word[:1]))
    full = words.by_word(lambda word: not is_initial(word) and word not in PARTICLES) > 0
    first, surname, owner = words.first, words.surname, owners(words.start)
    several = np.flatnonzero(np.diff(words.start) > 1).astype(np.int32)
    inner = np.ones(len(words.word), bool)
    inner[words.start[:-1]] = inner[words.start[1:] - 1] = False
    middle, middle_owner = words.word[inner], owner[inner]

    def pair(given: Int64, family: Int64, name: Int32) -> _Keys:
        return _Keys(given * _MIX + family, name)

    def varied(column: Int32, variants: Callable[[str], Iterable[str]]) -> tuple[Int64, Int32]:
        """The hashed variants of each name's word in `column`."""
        used, row = np.unique(column[several], return_inverse=True)
        hashes: list[int] = []
        ends = [0]
        for word in used.tolist():
            hashes.extend(map(hash, variants(words.vocabulary[word][:_LONGEST_WORD])))
            ends.append(len(hashes))
        start, items = take_rows(np.array(ends), row)
        return np.array(hashes, np.int64)[items], several[owners(start)]

    # The same first word, or its initial; a lost first word; a lost last surname.
    plain = pair(whole[first[several]], whole[surname[several]], several)
    yield plain, plain
    yield plain, pair(initial[first[several]], whole[surname[several]], several)
    yield plain, pair(whole[middle], whole[surname[middle_owner]], middle_owner)
    name, word = middle_owner[full[middle]], middle[full[middle]]
    yield plain, pair(whole[first[name]], whole[word], name)
    yield plain, pair(initial[first[name]], whole[word], name)

    # Another first word with the same surname.
    variant, name = varied(first, lambda w: [sound(w), *map(str, known.families.get(w, ()))])
    alike = pair(variant, whole[surname[name]], name)
    yield alike, alike
    variant, name = varied(first, lambda w: (w[:n] for n in range(SHORTEST_CLIPPING, len(w) - 1)))
    yield plain, pair(variant, whole[surname[name]], name)
    variant, name = varied(first, _deletions)
    rare = words.by_word(lambda word: word not in known.common_given) > 0
    alike = pair(variant, whole[surname[name]], name)
    yield _only(alike, rare[first[name]]), alike

    # Another surname with the same first word, or with its initial.
    rare = words.by_word(lambda word: word not in known.common_surnames) > 0
    for variants in (lambda word: [sound(word)], _deletions):
        variant, name = varied(surname, variants)
        probing = rare[surname[name]] | (variants is not _deletions)
        alike = pair(whole[first[name]], variant, name)
        yield _only(alike, probing), alike
        abridged = pair(initial[first[name]], variant, name)
        yield _only(alike, probing & ~full[first[name]]), abridged
        yield _only(abridged, probing), _only(alike, ~full[first[name]])

    yield from _joined_keys(words, plain)

    # The same words in another order, some perhaps as initials.
    letters = np.add.reduceat(initial[words.word], words.start[:-1]) if len(first) else whole[:0]
    name, word = owner[full[words.word]], words.word[full[words.word]]
    leads, ends = word == first[name], word == surname[name]
    anywhere = pair(letters[name], whole[word], name)
    longer = np.diff(words.start)[name] > 2
    yield _only(anywhere, ends & longer), _only(anywhere, ~ends & longer)
    yield _only(anywhere, ends & ~full[first[name]]), _only(anywhere, leads)

    # A single word that is another name's first or last.
    single = np.flatnonzero(np.diff(words.start) == 1).astype(np.int32)
    for column in (first, surname):
        yield _Keys(whole[first[single]], single), _Keys(whole[column[several]], several)


def _joined_keys(words: NameWords, plain: _Keys) -> Iterator[tuple[_Keys, _Keys]]:
    """Keys for names that are swapped, or that write two words as one."""
    whole, vocabulary = words.by_word(hash), words.vocabulary
    two = np.flatnonzero(np.diff(words.start) == 2).astype(np.int32)
    yield plain, _Keys(whole[words.surname[two]] * _MIX + whole[words.first[two]], two)
    more = np.flatnonzero((np.diff(words.start) > 2) & words.is_person).astype(np.int32)
    keys = []
    for begin, end in zip(words.start[more].tolist(), words.start[more + 1].tolist(), strict=True):
        w = [vocabulary[word] for word in words.word[begin:end].tolist()]
        given, last_two = "".join(w[:-1]), w[-2] + w[-1]
        ways = [w[0] + w[1], w[-1], w[0], last_two, w[0][:1], last_two, given, w[-1]]
        keys.append([hash(text) for text in [*ways, w[-1], given, "".join(w[1:]), w[0]]])
    halves = np.array(keys, np.int64).reshape(len(more), 6, 2)
    joined = halves[..., 0] * _MIX + halves[..., 1]
    entries = _Keys(joined.reshape(-1), np.repeat(more, 6))
    yield plain, entries
    yield _Keys(joined[:, 3].copy(), more), entries


def _deletions(word: str) -> list[str]:
    """Two words that are one edit apart share one of these."""
    if len(word) < SHORTEST_TYPO:
        return []
    return [word, *(word[:cut] + word[cut + 1 :] for cut in range(len(word)))]


def _only(keys: _Keys, rows: Bool) -> _Keys:
    return _Keys(keys.key[rows], keys.name[rows])
