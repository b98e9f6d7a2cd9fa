"""The tables of a result that docs/files.md describes, as columns."""

from collections.abc import Callable

import numpy as np

from ldadual.columns.dictionary import Labels
from ldadual.columns.strings import Strings
from ldadual.columns.table import Columns
from ldadual.ids.artifact import id_texts
from ldadual.ids.trail import positions
from ldadual.query.authors import Authors
from ldadual.query.works import WorkFigures
from ldadual.store.result import StoredResult


def _mentions(result: StoredResult) -> Columns:
    corpus, persons = result.corpus, result.persons
    return {
        "record": Labels(corpus.keys, corpus.record),
        "position": positions(corpus.mention_start) + 1,
        "name": Labels(corpus.spellings, corpus.spelling),
        "person": Labels(result.ids.texts(), persons.label),
        "confidence": np.divide(np.rint(persons.confidence * 1000), 1000, dtype=np.float64),
    }


def _records(result: StoredResult) -> Columns:
    corpus = result.corpus
    return {
        "record": corpus.keys,
        "source": Labels(corpus.sources, corpus.source),
        "doi": corpus.dois,
        "title": corpus.titles,
        "venue": Labels(corpus.venues, corpus.venue),
        "year": WorkFigures(corpus).record_year,
        "work": Labels(corpus.keys, corpus.work),
        "citations": corpus.citations,
    }


def _duplicates(result: StoredResult) -> Columns:
    rows = result.corpus.duplicate_rows()
    return {
        name: Strings.of(row[place] for row in rows)
        for place, name in enumerate(("duplicate", "source", "record", "reason"))
    }


def _retired(result: StoredResult) -> Columns:
    return {"person": id_texts(result.ids.retired), "successor": id_texts(result.ids.successor)}


TABLES: dict[str, Callable[[StoredResult], Columns]] = {
    "mentions": _mentions,
    "persons": lambda result: Authors(result).persons_table(),
    "retired": _retired,
    "records": _records,
    "duplicates": _duplicates,
}
