"""The pairs of records that are worth comparing, found through an index, in linear time."""

from collections.abc import Iterator

import numpy as np

from ldadual.columns.arrays import (
    Bool,
    Index,
    Int32,
    Int64,
    UInt64,
    among,
    distinct,
    gather,
    owners,
)
from ldadual.columns.dictionary import Labels
from ldadual.columns.packed import pack, pack_unordered, unpack
from ldadual.columns.strings import Strings
from ldadual.columns.texts import hashes, look_up, mix, row_sums
from ldadual.corpus import Corpus
from ldadual.ingest.duplicates.places import pages_in, volume_in
from ldadual.ingest.record import KeyKind, kind_of

# Records under one entry of the index are sorted by title, and each is paired with this many of
# the next. Chosen by hand: more than the databases that one search covers.
_NEIGHBOURS = 10
_LEAST_SHARED_WORDS = 0.7  # of the shorter title's, where the pages do not agree; chosen by hand
_CHUNK = 1 << 18


def candidate_pairs(corpus: Corpus) -> tuple[Int32, Int32]:
    """Each pair once, ascending. Two dblp records are never a pair."""
    from_dblp = kind_of(corpus.origins.key_kind) == KeyKind.DBLP
    if from_dblp.all():
        return unpack(np.zeros(0, np.int64))
    index = _Index(corpus)
    pairs = [np.zeros(0, np.int64)]
    for entry, present in index.entries():
        if from_dblp.any():
            present &= ~from_dblp | among(entry, entry[present & ~from_dblp])
        pairs += index.neighbours(entry, np.flatnonzero(present))
    left, right = unpack(distinct(np.concatenate(pairs)))
    kept = ~(from_dblp[left] & from_dblp[right])
    for first in range(0, len(left), _CHUNK):
        chunk = slice(first, first + _CHUNK)
        kept[chunk] &= index.promising(left[chunk], right[chunk])
    return left[kept], right[kept]


class _Index:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.words = corpus, corpus.title_words
        self.lengths = np.diff(self.words.start)
        self.word = np.append(hashes(corpus.vocabulary)[self.words.word], np.uint64(0))
        self.title = row_sums(self.word[:-1], self.words.start)
        self.page = _numbers(corpus.pages, [pages_in(text).first for text in corpus.pages.values])
        self.volume = _numbers(corpus.volume, list(map(volume_in, corpus.volume.values)))
        self.surname = _first_surnames(corpus)

    def entries(self) -> Iterator[tuple[UInt64, Bool]]:
        """Several ways to index a record, so that a slip in one field hides no duplicate."""
        titled, paged, named = self.lengths > 0, self.page != 0, self.surname != 0
        yield self._words_at(0, 1, 2, 3), titled.copy()
        yield self._words_at(-1, -2, -3, -4), self.lengths > 4
        yield mix([self.surname, self._words_at(0, 1)]), titled & named
        yield mix([self.surname, self._words_at(-1, -2)]), titled & named
        yield mix([self.surname, self._words_at(2, 3)]), (self.lengths > 4) & named
        if paged.any():
            yield mix([self.page, self.volume, self.corpus.year]), paged.copy()
            yield mix([self.page, self.surname]), paged & named

    def neighbours(self, entry: UInt64, rows: Index) -> Iterator[Int64]:
        ordered = np.sort(entry[rows])
        rows = rows[among(entry[rows], ordered[1:][ordered[1:] == ordered[:-1]])]
        ranks = self.page, self.corpus.year, self.surname, self.title, entry
        rows = rows[np.lexsort([rank[rows] for rank in ranks])]
        entry = entry[rows]
        for step in range(1, _NEIGHBOURS + 1):
            same = np.flatnonzero(entry[step:] == entry[:-step])
            yield pack_unordered(rows[same], rows[same + step])

    def promising(self, left: Int32, right: Int32) -> Bool:
        """A quick test, on all pairs at once, that nearly every duplicate passes."""
        year = self.corpus.year.astype(np.int32)
        near = (np.abs(year[left] - year[right]) <= 1) | (year[left] == 0) | (year[right] == 0)
        same_page = (self.page[left] == self.page[right]) & (self.page[left] != 0)
        shortest = np.maximum(np.minimum(self.lengths[left], self.lengths[right]), 1)
        share = _shared(self.words.word, self.words.start, left, right) / shortest
        one_author = self.surname[left] == self.surname[right]
        one_venue = self.corpus.venue[left] == self.corpus.venue[right]
        on_page = same_page & ((share >= 0.3) | one_author | one_venue)
        promising: Bool = (near & (share >= _LEAST_SHARED_WORDS)) | on_page
        return promising

    def _words_at(self, *places: int) -> UInt64:
        """A hash of the title's words at these places, which count from its end if negative."""
        start, columns = self.words.start, []
        for place in places:
            at = start[:-1] + place if place >= 0 else start[1:] + place
            columns.append(self.word[np.where((at >= start[:-1]) & (at < start[1:]), at, -1)])
        return mix(columns)


def _numbers(column: Labels, by_value: list[int]) -> Int64:
    return look_up(np.array(by_value, np.int64), column.index, 0)


def _first_surnames(corpus: Corpus) -> UInt64:
    """A hash of each record's first author's surname, or 0."""
    surname = np.zeros(corpus.records, np.uint64)
    authored = np.flatnonzero(np.diff(corpus.mention_start))
    forms = corpus.forms.take(corpus.spelling[corpus.mention_start[authored]])
    # A form ends with the surname, and any suffix. Cut it there, and take every other piece.
    spaces = np.append(-1, np.flatnonzero(forms.data == ord(" ")))
    begin = np.maximum(spaces[np.searchsorted(spaces, forms.start[1:]) - 1] + 1, forms.start[:-1])
    cuts = np.append(np.column_stack([forms.start[:-1], begin]), forms.start[-1])
    surname[authored] = hashes(Strings(forms.data, cuts))[1::2]
    return surname


def _shared(item: Int32, start: Int64, left: Index, right: Index) -> Int64:
    """How many of the items of each row in `left` its partner in `right` has too."""
    (ours, our_start), (theirs, their_start) = (gather(item, start, rows) for rows in (left, right))
    wanted = pack(owners(our_start), ours).astype(np.uint64)
    held = pack(owners(their_start), theirs).astype(np.uint64)
    return row_sums(among(wanted, held).astype(np.int64), our_start)
