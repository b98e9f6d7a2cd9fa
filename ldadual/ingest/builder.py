"""From a stream of records to columns, a part at a time, keeping no object for any of them.

A part is a draft whose names are not parsed yet, since their order is told from a whole file, and
most names recur in many parts. Its `spellings` are the names as they were read, its `forms` only
say which are groups, and its claims are bare pids.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from operator import attrgetter
from typing import Any

import numpy as np

from ldadual.columns.arrays import Bool, Index, Int64, distinct, look_up, offsets
from ldadual.columns.dictionary import Labels, Lists, union
from ldadual.columns.strings import Strings
from ldadual.columns.texts import column_of, each_cleaned, join, numbered, tidy
from ldadual.corpus import Corpus
from ldadual.corpus.corpus import FIELDS
from ldadual.corpus.fields import MENTION, Field
from ldadual.corpus.selection import Columns, assemble, take_column, word_columns
from ldadual.corpus.words import words_in
from ldadual.ingest import dblp_ids
from ldadual.ingest.classification import type_columns
from ldadual.ingest.record import CLEANERS, Aliases, Author, KeyKind, Record, RecordColumns

# Records and mentions in a part. Chosen by hand: their objects take some tens of megabytes.
_PART = 200_000
_RECORD_WEIGHT = 4  # a record weighs as many mentions, for its abstract and references


def parts_of(items: Iterable[Record | Aliases], source: str) -> Iterator[Corpus]:
    """Yield the items as parts of a corpus. There is always one part, even if it is empty."""
    records: list[Record] = []
    people: list[Aliases] = []
    size = 0
    for item in items:
        if isinstance(item, Record):
            records.append(item)
            size += _RECORD_WEIGHT + len(item.authors)
        else:
            people.append(item)
            size += 1
        if size >= _PART:
            yield _part(records, people, source)
            records, people, size = [], [], 0
    yield _part(records, people, source)


def part_of(table: RecordColumns, source: str) -> Corpus:
    columns: Columns = {}
    for field in FIELDS:
        if field.read:
            given = table.mentions if field.level == MENTION else table.records
            rows = table.mention_start[-1] if field.level == MENTION else len(table.records["key"])
            columns[field.path] = _cleaned(field, given.get(field.read), int(rows))
    columns |= _unparsed_names(table.mentions["name"], table.mentions["group"])
    return _assembled(columns, table.mention_start, table.aliases, source)


def _part(records: list[Record], people: list[Aliases], source: str) -> Corpus:
    authors, author = _distinct(list(chain.from_iterable(record.authors for record in records)))
    columns: Columns = {}
    for field in FIELDS:
        if field.read:
            holders = authors if field.level == MENTION else records
            columns[field.path] = _column(field, list(map(attrgetter(field.read), holders)))
    group = np.fromiter(map(attrgetter("group"), authors), np.bool_, len(authors))
    columns |= _unparsed_names(Labels.of([author.name for author in authors]), group)
    if len(authors) < len(author):
        for field in FIELDS:
            if field.level == MENTION and field.path in columns:
                columns[field.path] = take_column(columns[field.path], author)
    mention_start = offsets(np.array([len(record.authors) for record in records], np.int64))
    return _assembled(columns, mention_start, people, source)


def _assembled(
    columns: Columns, mention_start: Int64, people: list[Aliases], source: str
) -> Corpus:
    """Build a part from the columns that were read, and derive its other columns."""
    records = len(mention_start) - 1
    columns["origins.key_kind"][np.diff(columns["keys"].start) == 0] = KeyKind.DERIVED
    columns["source"] = Labels(Strings.of([tidy(source) or "records"]), _zeros(records))
    columns["ids.dblp"] = Labels.blank(int(mention_start[-1]))
    _share_tables(columns)
    columns |= word_columns(columns)
    columns |= type_columns(columns)
    columns["fingerprint"] = np.zeros(records, np.uint64)
    columns["ids.curated"] = np.zeros(len(columns["ids.values"]), np.bool_)
    return assemble(columns, mention_start, numbered(column_of(dblp_ids.alias_rows(people)))[0])


def _distinct(mentions: list[Author]) -> tuple[list[Author], Index]:
    """Return the distinct `Author` objects, and each mention's index. Readers may reuse them."""
    identity = np.fromiter(map(id, mentions), np.int64, len(mentions))
    objects = distinct(identity)
    if 2 * len(objects) > len(mentions):
        return mentions, np.arange(len(mentions))
    which = np.searchsorted(objects, identity)
    example = np.empty(len(objects), np.int64)
    example[which] = np.arange(len(mentions))
    return [mentions[mention] for mention in example.tolist()], which


def _column(field: Field, values: list[Any]) -> Any:
    clean = CLEANERS.get(field.read, tidy)
    if field.words:
        if not any(values):
            return field.blank(len(values))
        return words_in(column_of(v if isinstance(v, str) else "\n".join(v) for v in values))
    if field.table or field.kind is Labels:
        return Labels.of(values, clean)
    if field.kind is Lists:
        return Lists.of(values, clean).without_repeats()
    if field.kind is Strings:
        return each_cleaned(column_of(values), clean)
    return np.array([field.missing if value is None else value for value in values], field.kind)


def _cleaned(field: Field, column: Any, rows: int) -> Any:
    """Clean a column of a `RecordColumns`, as `_column` does with a list of values."""
    clean = CLEANERS.get(field.read, tidy)
    if column is None:
        return Labels.blank(rows) if field.table else field.blank(rows)
    if isinstance(column, Strings):
        return each_cleaned(column, clean)
    return column.cleaned(clean) if isinstance(column, Labels) else column


def _share_tables(columns: Columns) -> None:
    """Move the texts of each field that points into a table to that table, leaving indices."""
    pointing = [f for f in FIELDS if f.table and isinstance(columns.get(f.path), Labels)]
    for table in {field.table for field in pointing}:
        paths = [field.path for field in pointing if field.table == table]
        columns[table], moves = union([columns[path].values for path in paths])
        for path, move in zip(paths, moves, strict=True):
            columns[path] = look_up(move, columns[path].index)


def _unparsed_names(names: Labels, group: Bool) -> Columns:
    texts, spelling, groups = names.values, names.index.copy(), np.flatnonzero(group)
    if np.any(spelling < 0):  # an author whose name is blank keeps a position
        texts, moved = numbered(join(texts, Strings.of(["?"])))
        spelling = moved[spelling]
    group_texts, group_text = np.unique(spelling[groups], return_inverse=True)
    spelling[groups] = len(texts) + group_text
    forms = Strings.of(["", "group"]).take(np.repeat([0, 1], [len(texts), len(group_texts)]))
    return {
        "spelling": spelling,
        "spellings": join(texts, texts.take(group_texts)),
        "forms": forms,
        "spelling_name": _zeros(len(forms)),
        "names": Strings.of(["?"]),
    }


def _zeros(rows: int) -> Any:
    return np.zeros(rows, np.int32)
