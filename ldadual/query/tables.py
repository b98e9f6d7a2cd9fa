"""The tables of a result that docs/files.md describes, as columns; and its rankings by name."""

from collections.abc import Callable

import numpy as np

from ldadual.columns.dictionary import Labels
from ldadual.columns.strings import Strings
from ldadual.columns.table import Columns
from ldadual.ids.artifact import id_texts
from ldadual.ids.trail import positions
from ldadual.query.authors import Authors
from ldadual.query.places import CountryRanking, InstitutionRanking
from ldadual.query.ranking import Ranking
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
        "type": corpus.type,
        "retracted": corpus.retracted > 0,
        "volume": corpus.volume,
        "issue": corpus.issue,
        "pages": corpus.pages,
    }


def _affiliations(result: StoredResult) -> Columns:
    corpus, found = result.corpus, result.institutions
    rows = found.rows(corpus)
    position = rows.mention - corpus.mention_start[rows.record] + 1
    return {
        "record": Labels(corpus.keys, rows.record),
        "position": np.where(rows.mention >= 0, position, -1),
        "affiliation": Labels(found.affiliations, rows.affiliation),
        "institution": Labels(found.names, rows.institution),
        "country": Labels(found.country_names, rows.country),
        "country_code": Labels(found.country_codes, rows.country),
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
    "affiliations": _affiliations,
    "institutions": lambda result: InstitutionRanking(result).institutions_table(),
    "records": _records,
    "duplicates": _duplicates,
}
RANKINGS: dict[str, type[Ranking]] = {
    each.MEMBERS: each for each in (Authors, InstitutionRanking, CountryRanking)
}
