"""The tables of a result that docs/files.md describes, as columns; and its rankings by name."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from ldadual.columns.arrays import slices
from ldadual.columns.dictionary import Labels
from ldadual.columns.strings import Strings
from ldadual.columns.table import Columns, length_of, sliced
from ldadual.ids.artifact import id_texts
from ldadual.query.authors import Authors
from ldadual.query.places import CountryRanking, InstitutionRanking
from ldadual.query.ranking import Ranking
from ldadual.query.works import WorkFigures
from ldadual.store.result import StoredResult


class LazyTable(NamedTuple):
    """A table whose rows are computed a slice at a time, so that writing it takes little memory."""

    rows: int
    part: Callable[[slice], Columns]
    rows_a_part: int = 1 << 15

    def slices(self) -> list[slice]:
        """The rows of each part. Even an empty table has one, for its header."""
        return slices(self.rows, self.rows_a_part)

    def whole(self) -> Columns:
        return self.part(slice(0, self.rows))


def _computed(columns: Columns) -> LazyTable:
    return LazyTable(length_of(columns), partial(sliced, columns))


def _mentions(result: StoredResult) -> LazyTable:
    corpus, persons, ids = result.corpus, result.persons, result.ids.texts()

    def part(rows: slice) -> Columns:
        record, confidence = corpus.record[rows], persons.confidence[rows]
        position = np.arange(rows.start + 1, rows.stop + 1) - corpus.mention_start[record]
        return {
            "record": Labels(corpus.keys, record),
            "position": position.astype(np.int32),
            "name": Labels(corpus.spellings, corpus.spelling[rows]),
            "person": Labels(ids, persons.label[rows]),
            "confidence": np.divide(np.rint(confidence * 1000), 1000, dtype=np.float64),
        }

    return LazyTable(corpus.mentions, part)


def _persons(result: StoredResult) -> LazyTable:
    """Each part scans all mentions for those of its persons, so there are at most 16."""
    count = len(result.ids)
    return LazyTable(count, Authors(result).persons_table, max(1 << 15, count // 16 + 1))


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


TABLES: dict[str, Callable[[StoredResult], LazyTable]] = {
    "mentions": _mentions,
    "persons": _persons,
    "retired": lambda result: _computed(_retired(result)),
    "affiliations": lambda result: _computed(_affiliations(result)),
    "institutions": lambda result: _computed(InstitutionRanking(result).institutions_table()),
    "records": lambda result: _computed(_records(result)),
    "duplicates": lambda result: _computed(_duplicates(result)),
}
RANKINGS: dict[str, type[Ranking]] = {
    each.MEMBERS: each for each in (Authors, InstitutionRanking, CountryRanking)
}
