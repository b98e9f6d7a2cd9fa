"""The model's view of a corpus: each record as a document of tokens.

A token is one occurrence of a term. Terms are numbered through the vocabulary, then the venues,
which count as words, then the names.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ldadual.columns.arrays import Index, Int32, Int64, counts_of, look_up, offsets
from ldadual.corpus import Corpus
from ldadual.corpus.teams import in_team, team_sizes
from ldadual.kernels import texts

# The parts of a document, in their order within it. The kernels rely on names coming last.
FIELDS = ("title words", "venue words", "venue", "names")
# With this among the fields, a long author list gives only the names of its team.
TEAMS_ONLY = "teams only"


@dataclass(eq=False)
class Documents:
    """The tokens of record `d` are `term[start[d]:start[d + 1]]`."""

    start: Int64
    term: Int32
    words: int  # terms below this are words, with a beta; the others are names, with a gamma
    terms: int

    @cached_property
    def frequency(self) -> Int64:
        """By term: the number of its tokens."""
        return counts_of(self.term, self.terms)

    @classmethod
    def of(cls, corpus: Corpus, fields: Sequence[str]) -> "Documents":
        """One document a record, made of the given `FIELDS`."""
        words = len(corpus.vocabulary) + len(corpus.venues)
        start = document_offsets(corpus, fields)
        term, cursor = np.empty(start[-1], np.int32), start[:-1].copy()
        for name in (name for name in FIELDS if name in fields):
            texts.append_rows(*_field(corpus, name, TEAMS_ONLY in fields), cursor, term)
        return cls(start, term, words, words + len(corpus.names))


def document_offsets(corpus: Corpus, fields: Sequence[str]) -> Int64:
    """Compute where each record's tokens start, and where the last one's end."""
    start = np.zeros(corpus.records + 1, np.int64)
    for lengths in _field_lengths(corpus, fields):
        start[1:] += lengths
    return np.cumsum(start, out=start)


def _field_lengths(corpus: Corpus, fields: Sequence[str]) -> Iterator[Index]:
    """For each of the given `FIELDS`, how many tokens each record has."""
    if "title words" in fields:
        yield np.diff(corpus.title_words.start)
    if "venue words" in fields:
        yield look_up(np.diff(corpus.venue_words.start).astype(np.int32), corpus.venue, missing=0)
    if "venue" in fields:
        yield (corpus.venue >= 0).view(np.uint8)
    if "names" in fields:
        yield team_sizes(corpus) if TEAMS_ONLY in fields else np.diff(corpus.mention_start)


def _field(corpus: Corpus, field: str, teams_only: bool) -> tuple[Int32, Int64, Int32, int]:
    """Return one field as ragged rows of items, their offsets, each record's row or -1, and the
    term that item 0 stands for."""
    records, words = np.arange(corpus.records, dtype=np.int32), len(corpus.vocabulary)
    if field == "title words":
        return corpus.title_words.word, corpus.title_words.start, records, 0
    if field == "venue words":
        return corpus.venue_words.word, corpus.venue_words.start, corpus.venue, 0
    if field == "venue":
        venues = np.arange(len(corpus.venues) + 1, dtype=np.int64)
        return venues[:-1].astype(np.int32), venues, corpus.venue, words
    name = corpus.name[in_team(corpus)] if teams_only else corpus.name
    start = offsets(team_sizes(corpus)) if teams_only else corpus.mention_start
    return name, start, records, words + len(corpus.venues)
