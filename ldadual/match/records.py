"""Whose are some new records? The steps of an update say, in memory."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ldadual.columns.arrays import locate
from ldadual.corpus import Corpus
from ldadual.corrections.binder import bind_corrections
from ldadual.corrections.constraints import constraints_for, id_options
from ldadual.corrections.edits import edit_persons
from ldadual.errors import UserError
from ldadual.ids.artifact import Ids
from ldadual.ids.assignment import assign_ids
from ldadual.ingest.assembly import merge_corpora
from ldadual.ingest.frames import read_records
from ldadual.ingest.keys import without_suffixes
from ldadual.match.excerpt import excerpt, records_around
from ldadual.query.options import RECORD_COLUMNS
from ldadual.resolve import stages
from ldadual.resolve.method import Problem
from ldadual.resolve.resolution import Persons
from ldadual.runtime.progress import log, only_errors
from ldadual.store.result import StoredResult
from ldadual.topics import fold_in

Row = dict[str, Any]

# A result with more records is not updated whole. One of this size takes a few seconds.
MOST_RECORDS_WHOLE = 150_000
_LASTING_READING = ("encoding", "name_order", "columns", "author_separator")


def place_records(result: StoredResult, records: Any, reading: Row) -> list[Row]:
    """A row for each mention of `records`, with the `RECORD_COLUMNS`. A newcomer has no person.

    As in an update, the records are read as the result's own were, unless `reading` differs.
    """
    lasting = {name: result.corpus.parameters.get(name) for name in _LASTING_READING}
    new = read_records(records, **lasting | {name: v for name, v in reading.items() if v})
    if not new.records:
        raise UserError("there are no records to match")
    with only_errors():
        if result.corpus.records > MOST_RECORDS_WHOLE:
            result = excerpt(result, records_around(result, new))
        corpus, persons, ids = _updated(result, new)
    earlier = locate(ids.number, result.ids.number) >= 0
    rows = []
    for mention, place in enumerate(_places(new, corpus)):
        key, _, position = new.mention_key(mention).rpartition("#")
        known = place >= 0 and earlier[persons.label[place]]
        cells = (
            key,
            int(position),
            new.spellings[new.spelling[mention]],
            ids[persons.label[place]] if known else "",
            round(float(persons.confidence[place]), 3) if known else None,
        )
        rows.append(dict(zip(RECORD_COLUMNS, cells, strict=True)))
    found = sum(bool(row["person"]) for row in rows)
    log.info(f"found a person for {found:,} of {len(rows):,} mentions")
    return rows


def _updated(result: StoredResult, new: Corpus) -> tuple[Corpus, Persons, Ids]:
    corpus = merge_corpora(result.corpus, new)
    corrections = bind_corrections(corpus, stored=result.corrections, previous=result.ids)
    constraints = constraints_for(corpus, corrections, **id_options(result.persons))
    problem = Problem(
        corpus,
        fold_in(result.topics, result.corpus, corpus),
        result.classifier,
        constraints,
        result.ids.earlier(corpus, result.persons),
    )
    persons = edit_persons(corpus, stages.resolve_update(result.method, problem), constraints)
    return corpus, persons, assign_ids(corpus, persons, result.ids)


def _places(new: Corpus, corpus: Corpus) -> Iterator[int]:
    """Each mention of `new` in `corpus`, where its record may have another key; or -1."""
    found = locate(without_suffixes(new).fingerprint, without_suffixes(corpus).fingerprint)
    for record, place in enumerate(found.tolist()):
        key = corpus.keys[place] if place >= 0 else new.keys[record]
        authors = int(np.diff(new.mention_start[record : record + 2])[0])
        yield from (corpus.find_mention(f"{key}#{at + 1}") for at in range(authors))
