"""Find the pairs of records that are worth comparing, in time linear in the number of records.

An index proposes a bounded number of pairs for each record. Comparing a pair in full costs as much
as indexing dozens of records, so quick tests on all pairs at once first drop those that cannot be
one work. Each test is looser than the rule in `likeness` that it stands for.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import LCSseq

from ldadual.columns.arrays import (
    Bool,
    Index,
    Int32,
    Int64,
    UInt64,
    among,
    ascending,
    distinct,
    gather,
    look_up,
    ranked,
)
from ldadual.columns.packed import pack_unordered, unpack
from ldadual.columns.strings import Strings
from ldadual.columns.texts import hashes, mix, row_sums, rows_at, rows_with
from ldadual.corpus import Corpus
from ldadual.ingest.duplicates.places import pages_in, volume_in
from ldadual.ingest.record import KeyKind, kind_of

# The records under one entry of the index are sorted, and each is paired with this many of the
# next. That is more than the databases that one search covers.
_NEIGHBOURS = 10
_LEAST_SHARED_WORDS = 0.7  # of the shorter title's, where the pages do not agree
_LEAST_SHARED_LETTERS = 0.88  # of the shorter title's, in order
_EVERY_BIT = ~np.uint64(0)
_FILTER_WORDS = 4  # of 64 bits, in a record's Bloom filter
_CHUNK = 1 << 18


class _Outline(NamedTuple):
    """A few numbers for each record. 0 stands for unknown."""

    year: Int64
    volume: Int64
    first_page: Int64
    last_page: Int64  # only if the pages are as many as an article's
    title: UInt64  # a hash of its words
    surname: UInt64  # a hash of the first author's
    title_bits: UInt64  # a Bloom filter of its words
    name_bits: UInt64  # one of the words in the authors' names

    def take(self, rows: Index) -> "_Outline":
        columns: Iterable[np.ndarray] = self
        return _Outline(*(column[..., rows] for column in columns))


def candidate_pairs(corpus: Corpus) -> tuple[Int32, Int32]:
    """List the candidate pairs, sorted and each once. Two dblp records are never a pair."""
    from_dblp = kind_of(corpus.origins.key_kind) == KeyKind.DBLP
    if from_dblp.all():
        return unpack(np.zeros(0, np.int64))
    word = hashes(corpus.vocabulary)[corpus.title_words.word]
    outline = _outline(corpus, word)
    order = np.lexsort((outline.first_page, outline.year, outline.surname, outline.title))
    by_title, by_pages = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
    for entry, present in _entries(outline, word, corpus.title_words.start):
        if from_dblp.any():
            present = present & (~from_dblp | among(entry, entry[present & ~from_dblp]))
        for left, right in _neighbours(entry, order[present[order]]):
            titled, paged = _promising(outline.take(left), outline.take(right))
            by_title.append(pack_unordered(left[titled], right[titled]))
            by_pages.append(pack_unordered(left[paged], right[paged]))
    pairs = distinct(np.concatenate(by_title))
    for first in range(0, len(pairs), _CHUNK):
        chunk = pairs[first : first + _CHUNK]
        by_pages.append(chunk[_titles_nest(corpus, *unpack(chunk))])
    left, right = unpack(distinct(np.concatenate(by_pages)))
    kept = ~(from_dblp[left] & from_dblp[right])
    return left[kept], right[kept]


def _entries(outline: _Outline, word: UInt64, start: Int64) -> Iterator[tuple[UInt64, Bool]]:
    """Yield several blocking keys, each with a mask of the records that have it.

    There are several so that an error in one field hides no duplicate.
    """
    word, lengths, surname = np.append(word, np.uint64(0)), np.diff(start), outline.surname

    def words_at(*places: int) -> UInt64:
        """A hash of the title's words at these places, which count from its end if negative."""
        indices = (start[:-1] + place if place >= 0 else start[1:] + place for place in places)
        return mix(
            [word[np.where((at >= start[:-1]) & (at < start[1:]), at, -1)] for at in indices]
        )

    titled, paged, named = lengths > 0, outline.first_page != 0, surname != 0
    yield words_at(0, 1, 2, 3), titled
    yield words_at(-1, -2, -3, -4), lengths > 4
    yield mix([surname, words_at(0, 1)]), titled & named
    yield mix([surname, words_at(-1, -2)]), titled & named
    yield mix([surname, words_at(2, 3)]), (lengths > 4) & named
    yield mix([outline.first_page, outline.volume, outline.year]), paged
    yield mix([outline.first_page, surname]), paged & named


def _neighbours(entry: UInt64, rows: Index) -> Iterator[tuple[Index, Index]]:
    """Pair each of `rows` with the next few that have its entry."""
    entry, order = ascending(entry[rows])
    rows, at = rows[order], np.flatnonzero(entry[1:] == entry[:-1])
    for step in range(1, _NEIGHBOURS + 1):
        at = at[at + step < len(rows)]
        at = at[entry[at + step] == entry[at]]
        if not len(at):
            return
        yield rows[at], rows[at + step]


def _promising(a: _Outline, b: _Outline) -> tuple[Bool, Bool]:
    """Tell which pairs may be one work by their titles, and which by their pages."""
    paged = (a.first_page != 0) & (b.first_page != 0)
    same_page, same_title = paged & (a.first_page == b.first_page), a.title == b.title
    names, words = _share(a.name_bits, b.name_bits), _share(a.title_bits, b.title_bits)
    authors = (names >= 0.5) | (a.surname == b.surname) | (same_page & same_title)
    near = (np.abs(a.year - b.year) <= 1) | (a.year == 0) | (b.year == 0)

    # Records on different pages can only be listed as doubtful, which needs equal titles.
    overlap = np.maximum(a.first_page, b.first_page) < np.minimum(a.last_page, b.last_page)
    from_one = (a.first_page == 1) | (b.first_page == 1)
    placed = ~paged | same_title | from_one | (overlap & (a.volume == b.volume))
    by_title = np.where(same_page, words >= 0.5, near & placed & (words >= _LEAST_SHARED_WORDS))

    # On the pages of a full article, a title may be reworded or translated.
    one_volume = np.where((a.volume != 0) & (b.volume != 0), a.volume == b.volume, a.year == b.year)
    long = same_page & one_volume & near & ((a.last_page != 0) | (b.last_page != 0))
    by_pages = long & ((words >= 0.5) | ((a.last_page == b.last_page) & (names >= 0.7)))
    return authors & by_title, authors & by_pages


def _share(one: UInt64, other: UInt64) -> np.ndarray:
    """Estimate how much of the smaller Bloom filter's set is in the other's."""
    ours, theirs, both = (np.bitwise_count(bits).sum(axis=0) for bits in (one, other, one & other))
    share: np.ndarray = both / np.maximum(np.minimum(ours, theirs), 1)
    return share


def _titles_nest(corpus: Corpus, left: Int32, right: Int32) -> Bool:
    """Whether nearly all letters of the shorter title stand in the longer one, in order."""
    records, _, place = ranked(np.append(left, right))
    word, start = gather(corpus.title_words.word, corpus.title_words.start, records)
    words = corpus.vocabulary.take(word)
    titles = np.array([title[:1000] for title in Strings(words.data, words.start[start])], object)
    ours, theirs = np.split(place, 2)
    lengths = np.fromiter(map(len, titles), np.int64)
    shared = process.cpdist(titles[ours], titles[theirs], scorer=LCSseq.similarity)
    nested: Bool = shared + 1 >= _LEAST_SHARED_LETTERS * np.minimum(lengths[ours], lengths[theirs])
    return nested


def _outline(corpus: Corpus, word: UInt64) -> _Outline:
    pages = list(map(pages_in, corpus.pages.values))
    first_page, last_page, volume = (
        look_up(np.array(by_value, np.int64), column.index, 0)
        for column, by_value in (
            (corpus.pages, [page.first for page in pages]),
            (corpus.pages, [page.last * page.of_article for page in pages]),
            (corpus.volume, list(map(volume_in, corpus.volume.values))),
        )
    )
    year, start = corpus.year.astype(np.int64), corpus.title_words.start
    volume[volume == year] = 0
    title, surname = row_sums(word, start), _first_surnames(corpus)
    bits = _bloom_filters(word, start), _name_bits(corpus)
    return _Outline(year, volume, first_page, last_page, title, surname, *bits)


def _first_surnames(corpus: Corpus) -> UInt64:
    """A hash of each record's first author's surname, or 0."""
    surname = np.zeros(corpus.records, np.uint64)
    authored = np.flatnonzero(np.diff(corpus.mention_start))
    forms = corpus.forms.take(corpus.spelling[corpus.mention_start[authored]])
    # A form ends with the surname, and any suffix. Cut it there, and take every other piece.
    spaces = np.append(np.int64(-1), np.flatnonzero(forms.data == ord(" ")))
    begin = np.maximum(spaces[np.searchsorted(spaces, forms.start[1:]) - 1] + 1, forms.start[:-1])
    cuts = np.append(np.column_stack([forms.start[:-1], begin]), forms.start[-1])
    surname[authored] = hashes(Strings(forms.data, cuts))[1::2]
    return surname


def _name_bits(corpus: Corpus) -> UInt64:
    """Build for each record a Bloom filter of the first three letters of its authors' words.

    A record gets every bit if it has no authors to compare, or has some in another script.
    """
    forms = corpus.forms
    begins = np.append(np.True_, forms.data == ord(" "))
    begins[forms.start] = True
    letter = np.append(
        np.where(begins[:-1] | (forms.data < ord("0")), 0, forms.data), np.zeros(2, np.uint8)
    )
    at = np.flatnonzero(begins[:-1] & (letter[1:-1] != 0))  # an initial has no second letter
    prefix = mix([forms.data[at], letter[at + 1], letter[at + 2]])
    bits = _bloom_filters(prefix, np.searchsorted(at, forms.start))
    bits[:, rows_with(forms, b",group") | rows_with(forms, b"anonymous")] = 0
    bits[:, rows_at(forms, np.flatnonzero(forms.data > 127))] = _EVERY_BIT
    by_record = np.array([_united(part[corpus.spelling], corpus.mention_start) for part in bits])
    return np.where(by_record.any(axis=0), by_record, _EVERY_BIT)


def _bloom_filters(hashed: UInt64, start: Index) -> UInt64:
    """Build a Bloom filter, as a column, for each ragged row of hashes."""
    part, bit = hashed % np.uint64(_FILTER_WORDS), np.uint64(1) << (hashed >> np.uint64(58))
    return np.array([_united(bit * (part == n), start) for n in range(_FILTER_WORDS)])


def _united(bits: UInt64, start: Index) -> UInt64:
    """Combine the items of each ragged row by bitwise or."""
    united = np.bitwise_or.reduceat(np.append(bits, np.uint64(0)), start[:-1])
    return np.where(np.diff(start) > 0, united, np.uint64(0))
