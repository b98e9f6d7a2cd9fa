"""The model's view of a corpus: each record as a document of tokens.

A token is one occurrence of a term. Terms are numbered through the vocabulary, then the venues,
which count as words, then the names.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ldadual.columns.arrays import Index, Int32, Int64, gather, offsets
from ldadual.columns.texts import join_offsets, look_up
from ldadual.corpus import Corpus
from ldadual.corpus.teams import in_team, team_sizes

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

    @classmethod
    def of(cls, corpus: Corpus, fields: Sequence[str]) -> "Documents":
        """One document a record, made of the given `FIELDS`."""
        words = len(corpus.vocabulary) + len(corpus.venues)
        parts = [_field(corpus, name, TEAMS_ONLY in fields) for name in FIELDS if name in fields]
        terms, starts, rows = zip(*parts, strict=True)
        first_row = offsets(np.array([len(start) - 1 for start in starts])).tolist()
        rows = tuple(
            look_up(np.arange(a, b, dtype=np.int32), row)
            for (a, b), row in zip(pairwise(first_row), rows, strict=True)
        )
        items = np.concatenate(terms, dtype=np.int32)
        term, start = gather(
            items, join_offsets(*starts), np.column_stack(rows).ravel(), len(items)
        )
        return cls(start[:: len(parts)].copy(), term, words, words + len(corpus.names))


def field_lengths(corpus: Corpus, fields: Sequence[str]) -> Iterator[Index]:
    """For each of the given `FIELDS`, how many tokens each record has."""
    if "title words" in fields:
        yield np.diff(corpus.title_words.start)
    if "venue words" in fields:
        yield look_up(np.diff(corpus.venue_words.start).astype(np.int32), corpus.venue, missing=0)
    if "venue" in fields:
        yield (corpus.venue >= 0).view(np.uint8)
    if "names" in fields:
        yield team_sizes(corpus) if TEAMS_ONLY in fields else np.diff(corpus.mention_start)


def _field(corpus: Corpus, field: str, teams_only: bool) -> tuple[Index, Int64, Index]:
    """Return one field as ragged rows of terms, their offsets, and each record's row or -1."""
    records, venues = np.arange(corpus.records), np.arange(len(corpus.venues) + 1)
    if field == "title words":
        return corpus.title_words.word, corpus.title_words.start, records
    if field == "venue words":
        return corpus.venue_words.word, corpus.venue_words.start, corpus.venue
    if field == "venue":
        return venues[:-1] + len(corpus.vocabulary), venues, corpus.venue
    name = corpus.name[in_team(corpus)] if teams_only else corpus.name
    start = offsets(team_sizes(corpus)) if teams_only else corpus.mention_start
    return name + (len(corpus.vocabulary) + len(corpus.venues)), start, records
