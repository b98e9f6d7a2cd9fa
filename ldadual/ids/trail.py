"""What is remembered of a corpus, so that its mentions can be found again in a later one."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ldadual.columns.arrays import (
    Bool,
    Index,
    Int32,
    Int64,
    UInt64,
    gather,
    look_up,
    owners,
    ranked,
    take_rows,
)
from ldadual.columns.checks import expect, expect_indices, expect_offsets
from ldadual.columns.strings import Strings
from ldadual.columns.texts import hashes, join, mix
from ldadual.corpus import Corpus
from ldadual.ids.pieces import pieces
from ldadual.ingest.record import KeyKind
from ldadual.runtime.spill import spilled

_HASHED = ("key", "doi", "title", "title_words", "authors", "place")  # the fingerprint covers these
_BY_RECORD = ("fingerprint", "derived", *_HASHED)


@dataclass(eq=False)
class Trail:
    """Hashes of each record's fields, with 0 for no DOI or title, and each mention's name."""

    # By record.
    fingerprint: UInt64
    key: UInt64
    derived: Bool  # the key was made from the content, so a corrected field changes it
    doi: UInt64
    title: UInt64
    title_words: UInt64  # each word sets one bit, so like titles share most of theirs
    authors: UInt64  # the names, in order
    place: UInt64  # venue and year
    mention_start: Int64

    spelling: Int32  # by mention
    forms: Strings  # by spelling

    # By copy that was folded into a record.
    copy_key: UInt64 | None = None
    copy_record: Int32 | None = None

    @classmethod
    def of(
        cls, corpus: Corpus, earlier: "Trail | None" = None, unchanged: Index | None = None
    ) -> "Trail":
        """Hash a corpus's records, or take their hashes over from an `earlier` trail.

        `unchanged` gives for each record the row of that trail with its fingerprint, or -1.
        """
        if earlier is None or unchanged is None:
            hashed = _hashed_fields(corpus, np.arange(corpus.records))
        else:
            others = np.flatnonzero(unchanged < 0)
            hashed = {name: look_up(getattr(earlier, name), unchanged, 0) for name in _HASHED}
            for name, column in _hashed_fields(corpus, others).items():
                hashed[name][others] = column
        kind = corpus.origins.key_kind
        trail = cls(
            **hashed,
            fingerprint=corpus.revision,
            derived=(kind == KeyKind.DERIVED) | (kind > max(KeyKind)),  # or given a suffix
            mention_start=corpus.mention_start,
            spelling=corpus.spelling,
            forms=corpus.forms,
            copy_key=hashes(corpus.folded.copies.keys) if corpus.folded else None,
            copy_record=corpus.folded.record if corpus.folded else None,
        )
        return spilled(trail)

    @property
    def records(self) -> int:
        return len(self.key)

    @property
    def mentions(self) -> int:
        return len(self.spelling)

    def forms_on(self, record: int) -> list[str]:
        """The name forms of a record's authors, in order."""
        first, end = self.mention_start[record : record + 2]
        return [self.forms[spelling] for spelling in self.spelling[first:end]]

    def take(self, records: Index) -> "Trail":
        """The trail of these records alone, without their folded copies."""
        start, mentions = take_rows(self.mention_start, records)
        used, _, spelling = ranked(self.spelling[mentions])
        return Trail(
            **{name: getattr(self, name)[records] for name in _BY_RECORD},
            mention_start=start.astype(np.int64),
            spelling=spelling.astype(np.int32),
            forms=self.forms.take(used),
        )

    def followed_by(self, other: "Trail") -> "Trail":
        return Trail(
            **{name: np.append(getattr(self, name), getattr(other, name)) for name in _BY_RECORD},
            mention_start=np.append(self.mention_start, other.mention_start[1:] + self.mentions),
            spelling=np.append(self.spelling, other.spelling + np.int32(len(self.forms))),
            forms=join(self.forms, other.forms),
        )

    def check(self) -> None:
        for what in _BY_RECORD:
            expect(len(getattr(self, what)) == self.records, "record columns")
        self.forms.check("forms")
        expect_offsets(self.mention_start, self.records, self.mentions, "mention offsets")
        expect_indices(self.spelling, self.mentions, len(self.forms), "spelling")
        expect((self.copy_key is None) == (self.copy_record is None), "copies")
        if self.copy_key is not None and self.copy_record is not None:
            expect_indices(self.copy_record, len(self.copy_key), self.records, "copies")


def positions(mention_start: Index) -> Int32:
    """The position of each mention on its record, from 0."""
    position = np.arange(mention_start[-1], dtype=np.int32)
    position -= mention_start.astype(np.int32)[owners(mention_start)]
    return position


def hash_authors(name: UInt64, mention_start: Index) -> UInt64:
    """The hash of each record's list of authors, given that of each mention's name."""
    return _reduce_rows(np.add, mix([name, positions(mention_start)]), mention_start)


def _hashed_fields(corpus: Corpus, records: Index) -> dict[str, Any]:
    """Compute the columns `_HASHED` for these records."""
    bit = np.uint64(1) << (hashes(corpus.vocabulary) % np.uint64(64))
    name, venue = hashes(corpus.names)[corpus.spelling_name], hashes(corpus.venues)
    hashed = {field: np.empty(len(records), np.uint64) for field in _HASHED}
    for piece in pieces(len(records)):
        rows = records[piece]
        word, word_start = gather(corpus.title_words.word, corpus.title_words.start, rows)
        spelling, mention_start = gather(corpus.spelling, corpus.mention_start, rows)
        hashed["key"][piece] = hashes(corpus.keys.take(rows))
        hashed["doi"][piece] = _unless_empty(corpus.dois.take(rows))
        hashed["title"][piece] = _unless_empty(corpus.titles.take(rows))
        hashed["title_words"][piece] = _reduce_rows(np.bitwise_or, bit[word], word_start)
        hashed["authors"][piece] = hash_authors(name[spelling], mention_start)
        hashed["place"][piece] = mix([look_up(venue, corpus.venue[rows], 0), corpus.year[rows]])
    return hashed


def _unless_empty(strings: Strings) -> UInt64:
    return np.where(np.diff(strings.start) > 0, hashes(strings), np.uint64(0))


def _reduce_rows(operation: np.ufunc, values: UInt64, start: Index) -> UInt64:
    """Reduce each ragged row of `values` by `operation`. An empty row gives 0."""
    filled = start[1:] > start[:-1]
    reduced = np.zeros(len(filled), np.uint64)
    reduced[filled] = operation.reduceat(values, start[:-1][filled])
    return reduced
