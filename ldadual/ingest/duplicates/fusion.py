"""Make one record of several copies, field by field, as each field's declaration says."""

from itertools import compress
from typing import Any

import numpy as np

from ldadual.columns.arrays import Index, Int32, Int64, gather, offsets, owners
from ldadual.columns.dictionary import Labels, Lists
from ldadual.columns.strings import Strings
from ldadual.corpus import Corpus
from ldadual.corpus.affiliations import SEPARATOR
from ldadual.corpus.corpus import FIELDS
from ldadual.corpus.fields import MENTION, RECORD, Combine, Field
from ldadual.corpus.selection import Columns, assemble, take_column, word_columns
from ldadual.ingest.duplicates.alignment import merge_lists
from ldadual.ingest.duplicates.likeness import RecordView
from ldadual.ingest.duplicates.repeated_authors import first_listings
from ldadual.ingest.keys import with_fingerprints
from ldadual.names.parsing import Name


def fold_copies(copies: Corpus, start: Int64) -> tuple[Corpus, Int32]:
    """Fold each run of `copies`, cut by `start` and with the best copy first, into one record.

    Also return, for each mention of the copies, the mention that it became part of, or -1.
    """
    mention, mention_start = _aligned(copies, start)
    members = np.flatnonzero(mention >= 0)
    members = members[np.argsort(mention[members], kind="stable")]
    groups = {
        RECORD: (start, np.arange(copies.records)),
        MENTION: (offsets(np.bincount(mention[members], minlength=mention_start[-1])), members),
    }
    columns: Columns = {}
    for field in FIELDS:
        if field.level not in groups:
            columns.setdefault(field.path, field.of(copies))
        elif field.combine == Combine.JOINED:
            joined = _joined(getattr(copies, field.table), field.of(copies), *groups[field.level])
            columns[field.path], columns[field.table] = joined.index, joined.values
        elif not field.words_of:
            columns[field.path] = _combined(field, copies, *groups[field.level])
    columns |= word_columns(columns)
    del columns["repeats"]  # the copies keep theirs
    return with_fingerprints(assemble(columns, mention_start, Strings.of([]))), mention


def _aligned(copies: Corpus, start: Int64) -> tuple[Int32, Int64]:
    """Map each mention of the copies to a combined mention. Also return the combined offsets."""
    repeated, earlier = first_listings(copies)
    counted = np.ones(copies.mentions, np.bool_)
    counted[repeated] = False

    def names(row: int) -> list[Name]:
        own = counted[copies.mention_start[row] : copies.mention_start[row + 1]]
        return list(compress(RecordView(copies, row).names, own))

    places: list[int] = []
    mention_start = [0]
    for first, end in zip(start[:-1].tolist(), start[1:].tolist(), strict=True):
        numbers, byline = merge_lists([names(row) for row in range(first, end)])
        place = {number: at for at, number in enumerate(byline, mention_start[-1])}
        places += [place.get(number, -1) for listed in numbers for number in listed]
        mention_start.append(mention_start[-1] + len(byline))
    mention = np.empty(copies.mentions, np.int32)
    mention[counted] = places
    mention[repeated] = mention[earlier]
    return mention, np.array(mention_start, np.int64)


def _combined(field: Field, copies: Corpus, start: Int64, members: Index) -> Any:
    column = field.of(copies)
    if field.combine == Combine.ALL:
        item, item_start = gather(column.item, column.start, members)
        return Lists(column.values, item_start[start], item).without_repeats()
    merit = _merit(field, copies)[members].astype(np.int64)
    return take_column(column, members[np.lexsort((-merit, owners(start)))[start[:-1]]])


def _merit(field: Field, copies: Corpus) -> Any:
    """Score each row's value. The highest is kept, and in a tie that of the best copy."""
    column = field.of(copies)
    if field.combine == Combine.HIGHEST:
        return column
    if field.combine == Combine.FULLEST_NAME:
        return np.diff(copies.forms.start)[column]
    if field.combine == Combine.LONGEST_BYLINE:
        return 2 * np.diff(copies.mention_start) - column
    if isinstance(column, Lists | Strings):
        lengths = np.diff(column.start)
        return lengths if field.combine == Combine.LONGEST else lengths > 0
    return column.index >= 0 if isinstance(column, Labels) else column != field.missing


def _joined(table: Strings, index: Int32, start: Int64, members: Index) -> Labels:
    parts = [*(text.split(SEPARATOR) for text in table), []]
    rows, texts = index[members].tolist(), []
    for first, end in zip(start[:-1].tolist(), start[1:].tolist(), strict=True):
        seen: dict[str, str] = {}
        for row in rows[first:end]:
            for part in parts[row]:
                seen.setdefault(part.casefold().rstrip("."), part)
        texts.append(SEPARATOR.join(seen.values()))
    return Labels.of(texts)
