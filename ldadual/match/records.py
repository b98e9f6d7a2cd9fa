"""Find the persons of new records by running an update in memory, without publishing it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ldadual.columns.arrays import locate
from ldadual.corpus import Corpus
from ldadual.corrections.constraints import id_options
from ldadual.errors import UserError
from ldadual.ingest.keys import without_suffixes
from ldadual.ingest.stage import ingest
from ldadual.match.excerpt import excerpt, records_around
from ldadual.pipeline.build import Build
from ldadual.pipeline.execution import make
from ldadual.pipeline.settings import KEPT_READING, Settings
from ldadual.query.options import RECORD_COLUMNS
from ldadual.runtime.progress import log, only_errors
from ldadual.runtime.workers import Workers
from ldadual.store.result import StoredResult

Row = dict[str, Any]

# A result with more records is not updated whole. One of this size takes a few seconds.
MOST_RECORDS_WHOLE = 150_000


def place_records(result: StoredResult, records: Any, reading: Row) -> list[Row]:
    """A row for each mention of `records`, with the `RECORD_COLUMNS`. A newcomer has no person.

    As in an update, the records are read as the result's own were, unless `reading` differs.
    """
    kept: Row = {name: result.corpus.parameters.get(name) for name in KEPT_READING}
    new = ingest(records, **kept | {name: v for name, v in reading.items() if v})
    if not new.records:
        raise UserError("there are no records to match")
    with only_errors():
        if result.corpus.records > MOST_RECORDS_WHOLE:
            result = excerpt(result, records_around(result, new))
        updated = _updated(result, new)
    corpus, persons, ids = updated.corpus, updated.persons, updated.ids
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


def _updated(result: StoredResult, new: Corpus) -> StoredResult:
    build = Build(
        settings=Settings(**id_options(result.persons)),
        workers=Workers(),
        inputs=new,
        updating=True,
        rows=result.corrections.rows if result.corrections else None,
        previous=result,
        previous_ids=result.ids,
        previous_corrections=result.corrections,
    )
    build.method, build.classifier = result.method, result.classifier
    return make(build)


def _places(new: Corpus, corpus: Corpus) -> Iterator[int]:
    """Find each mention of `new` in `corpus`, where its record may have another key, or -1."""
    found = locate(without_suffixes(new).fingerprint, without_suffixes(corpus).fingerprint)
    for record, place in enumerate(found.tolist()):
        key = corpus.keys[place] if place >= 0 else new.keys[record]
        authors = int(np.diff(new.mention_start[record : record + 2])[0])
        yield from (corpus.find_mention(f"{key}#{at + 1}") for at in range(authors))
