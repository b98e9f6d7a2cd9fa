"""Pick records from a corpus, and join corpora, column by column, parsing nothing again.

Both give a draft: its records are in the order given, and it lacks what is worked out from all
records together, such as their works. `ingest.assembly` makes a corpus of it.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from ldadual.columns.arrays import Index, Int32, Int64, gather, look_up
from ldadual.columns.dictionary import Labels, Lists, on_one_table, union, used_rows
from ldadual.columns.strings import Strings
from ldadual.columns.texts import glued, join, join_offsets, take_joined
from ldadual.corpus.corpus import FIELDS, Corpus, Origins, SourceIds, WordLists
from ldadual.corpus.fields import MENTION, RECORD, Field
from ldadual.corpus.words import words_in
from ldadual.runtime.spill import spilled
from ldadual.runtime.workers import Workers

Columns = dict[str, Any]  # by the path of their fields

# The tables that fields point into. Those that other tables' columns point into come last.
TABLES = sorted(
    {field.table for field in FIELDS if field.table},
    key=lambda table: (
        any(f.table == table and f.level not in (RECORD, MENTION) for f in FIELDS),
        table,
    ),
)


def assemble(columns: Columns, mention_start: Int64, aliases: Strings, **rest: Any) -> Corpus:
    """Build a corpus from its columns."""
    held: dict[str, Columns] = {"": {}, "ids": {}, "origins": {}}
    for path, column in columns.items():
        holder, _, name = path.rpartition(".")
        held[holder][name] = column
    ids, origins = SourceIds(**held["ids"]), Origins(**held["origins"], aliases=aliases)
    return Corpus(**held[""], mention_start=mention_start, ids=ids, origins=origins, **rest)


def word_columns(columns: Columns) -> Columns:
    """Build the vocabulary, and the fields that list the words of these columns' texts."""
    fields = [field for field in FIELDS if field.words_of]
    lists = on_one_table(*(words_in(columns[field.words_of]) for field in fields))
    return {"vocabulary": lists[0].values} | {
        field.path: WordLists(words.start, words.item)
        for field, words in zip(fields, lists, strict=True)
    }


def mentions_on(corpus: Corpus, records: Index) -> tuple[Int32, Int64]:
    """Return the mentions of these records as a ragged array: the mentions, and their offsets."""
    return _mentions_on(corpus.mention_start, records)


def _mentions_on(mention_start: Int64, records: Index) -> tuple[Int32, Int64]:
    return gather(np.arange(mention_start[-1], dtype=np.int32), mention_start, records)


def take(corpus: Corpus, records: Index, workers: Workers | None = None) -> Corpus:
    """Select records, and drop from the tables the texts that they do not use."""
    mentions, mention_start = mentions_on(corpus, records)
    as_they_are = np.array_equal(records, np.arange(corpus.records, dtype=np.int32))
    rows: dict[str, Index] = {RECORD: records, MENTION: mentions}
    columns: Columns = {}
    for level in (RECORD, MENTION, *TABLES):
        fields = [field for field in FIELDS if field.level == level]
        if level not in TABLES and as_they_are:  # only a column's own table can hold unused texts
            columns |= {field.path: field.of(corpus) for field in fields}
            fields = [field for field in fields if field.kind in (Labels, Lists)]
        if level in TABLES:
            users = [field.path for field in FIELDS if field.table == level]
            indices = [_indices(columns[path]) for path in users]
            rows[level], moved = used_rows(corpus.rows(level), *indices)
            if len(rows[level]) == corpus.rows(level):
                columns |= {field.path: field.of(corpus) for field in fields}
                continue
            columns |= {path: _moved(columns[path], moved[:-1]) for path in users}
        columns |= _each(
            lambda field: take_column(field.of(corpus), rows[field.level]), fields, workers
        )
    return assemble(columns, mention_start, corpus.origins.aliases, parameters=corpus.parameters)


def concatenate(
    parts: Sequence[Corpus],
    aliases: Strings,
    workers: Workers | None = None,
    records: Index | None = None,
) -> Corpus:
    """Concatenate the records of the parts. The parameters are those of the first.

    `records` selects among them all, which saves `take` from copying every column once more.
    """
    mention_start = join_offsets(*(part.mention_start for part in parts))
    rows: dict[str, Index] = {}
    if records is not None:
        rows[MENTION], mention_start = _mentions_on(mention_start, records)
        rows[RECORD] = records
    tables = [field for field in FIELDS if field.path in TABLES]
    moves = _each(
        lambda table: union([_identities(part, table) for part in parts]), tables, workers
    )

    def joined(field: Field) -> Any:
        pieces = [field.of(part) for part in parts]
        if field.path in TABLES and field.path != "spellings":
            return moves[field.path][0]
        if field.table:
            pieces = list(map(_moved, pieces, moves[field.table][1]))
        if field.kind is Strings and field.level in rows:
            return take_joined(pieces, rows[field.level])
        column = _join_columns(pieces)
        if field.level in TABLES:  # of a table's rows that were merged, keep one
            table, moved = moves[field.level]
            origin = np.empty(len(table), np.int32)
            origin[np.concatenate(moved)] = np.arange(sum(map(len, moved)), dtype=np.int32)
            return take_column(column, origin)
        return take_column(column, rows[field.level]) if rows else column

    columns = _each(joined, FIELDS, workers)
    return assemble(columns, mention_start, aliases, parameters=parts[0].parameters)


def _each(make: Callable[[Field], Any], fields: list[Field], workers: Workers | None) -> Columns:
    """Make a column for each field. Each is spilled as soon as it is finished."""
    calls = [partial(lambda field: spilled(make(field)), field) for field in fields]
    made = workers.side_by_side(*calls) if workers else [call() for call in calls]
    return dict(zip((field.path for field in fields), made, strict=True))


def take_column(column: Any, rows: Index) -> Any:
    if isinstance(column, WordLists):
        word, start = gather(column.word, column.start, rows)
        return WordLists(start, word)
    return look_up(column, rows) if isinstance(column, np.ndarray) else column.take(rows)


def spelling_pairs(spellings: Strings, forms: Strings) -> Strings:
    """Join each spelling to its form with a NUL. Together they identify a row of their table."""
    return glued(spellings, Strings.of(["\0"]), forms)


def _identities(corpus: Corpus, table: Field) -> Strings:
    texts: Strings = table.of(corpus)
    return spelling_pairs(texts, corpus.forms) if table.path == "spellings" else texts


def _indices(column: Int32 | WordLists) -> Int32:
    return column.word if isinstance(column, WordLists) else column


def _moved(column: Int32 | WordLists, moved: Int32) -> Int32 | WordLists:
    if np.array_equal(moved, np.arange(len(moved), dtype=np.int32)):
        return column
    if isinstance(column, WordLists):
        return WordLists(column.start, look_up(moved, column.word))
    return look_up(moved, column)


def _join_columns(pieces: list[Any]) -> Any:
    if isinstance(pieces[0], np.ndarray):
        return np.concatenate(pieces)
    if isinstance(pieces[0], Strings):
        return join(*pieces)
    if isinstance(pieces[0], WordLists):
        start = join_offsets(*(piece.start for piece in pieces))
        return WordLists(start, np.concatenate([piece.word for piece in pieces]))
    return type(pieces[0]).concatenate(pieces)
