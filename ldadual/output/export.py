"""The stage `export`: a result as tables."""

from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from ldadual.columns.arrays import Index, Int32
from ldadual.columns.strings import Strings
from ldadual.columns.texts import first_equal
from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath, whole_file
from ldadual.ids.artifact import Ids, id_texts
from ldadual.ids.labels import person_labels
from ldadual.ids.trail import positions
from ldadual.output.columns import Column, Format, Layout, as_rows, joined
from ldadual.query.figures import Figures, WorkFigures
from ldadual.resolve.resolution import Persons
from ldadual.runtime.workers import Workers, heartbeat

Columns = dict[str, Column]

OF_PERSONS = ("mentions", "persons", "retired")
OF_RECORDS = ("records", "duplicates")  # these depend on the corpus alone


def export(
    corpus: Corpus, persons: Persons, ids: Ids, folder: StrPath, *, format: Format = "csv"
) -> None:
    """Write a result's tables into `folder`, as CSV or JSON Lines.

    They are mentions, persons, retired, records and duplicates. None of them replaces
    an earlier file until all are written.
    """
    if format not in ("csv", "jsonl"):
        raise UserError(f"unknown format {format!r}; choose csv or jsonl")
    persons.require_corpus(corpus)
    ids.require_persons(persons)
    Tables(corpus, persons, ids).write(folder, Layout(format), OF_PERSONS + OF_RECORDS)


@dataclass(eq=False)
class Tables:
    """The columns of a result's tables."""

    corpus: Corpus
    persons: Persons
    ids: Ids

    @cached_property
    def works(self) -> WorkFigures:
        return WorkFigures(self.corpus)

    @cached_property
    def labels(self) -> Strings:
        """By person."""
        return person_labels(self.ids).text

    @cached_property
    def spelling(self) -> Int32:
        """By mention. One text can be two spellings of the corpus, and is one here."""
        return first_equal(self.corpus.spellings)[self.corpus.spelling]

    def write(
        self, folder: StrPath, layout: Layout, names: Iterable[str], workers: Workers | None = None
    ) -> None:
        def fill(_: None, table: tuple[str, BinaryIO]) -> None:
            name, file = table
            for lines in layout.lines(self._columns(name, layout)):
                heartbeat()
                file.write(lines)
            file.flush()

        with ExitStack() as files:
            paths = {name: Path(folder, f"{name}.{layout.format}") for name in names}
            tables = [(name, files.enter_context(whole_file(path))) for name, path in paths.items()]
            list((workers or Workers(1)).here.map(fill, None, tables))

    def rows(self, name: str) -> list[dict[str, Any]]:
        """One table, as its JSON Lines would be read."""
        return as_rows(self._columns(name, Layout("jsonl")))

    def person_columns(self, layout: Layout, figures: Figures, persons: Index) -> Columns:
        """The columns of persons.csv, for `persons`, whose `figures` are in the same order."""
        corpus, known = self.corpus, self.corpus.ids
        affiliation, country = figures.main_affiliation()
        source_ids = joined(known.values, *figures.listed([known.dblp, known.vendor]))
        return {
            "person": layout.text(id_texts(self.ids.number[persons])),
            "name": layout.text(self.ids.names, persons),
            "spellings": layout.lists(corpus.spellings, *figures.listed([self.spelling])),
            "records": layout.integers(figures.records),
            "first_year": layout.integers(figures.first_year, missing=-1),
            "last_year": layout.integers(figures.last_year, missing=-1),
            "label": layout.text(self.labels, persons),
            "works": layout.integers(figures.works),
            "citations": layout.integers(figures.citations, missing=-1),
            "h_index": layout.integers(figures.h_index, missing=-1),
            "orcid": layout.text(known.values, figures.usual(known.orcid)),
            "source_ids": layout.text(source_ids),
            "affiliation": layout.text(corpus.mention_affiliations.values, affiliation),
            "country": layout.text(country.values, country.index),
        }

    def _columns(self, name: str, layout: Layout) -> Columns:
        columns: Columns = getattr(self, f"_{name}")(layout)
        return columns

    def _mentions(self, layout: Layout) -> Columns:
        corpus = self.corpus
        return {
            "record": layout.text(corpus.keys, corpus.record),
            "position": layout.integers(positions(corpus.mention_start) + 1),
            "name": layout.text(corpus.spellings, corpus.spelling),
            "person": layout.text(self.ids.texts(), self.persons.label),
            "confidence": layout.shares(self.persons.confidence),
        }

    def _persons(self, layout: Layout) -> Columns:
        figures = Figures.of(self.works, self.persons.label)
        return self.person_columns(layout, figures, np.arange(len(self.ids)))

    def _records(self, layout: Layout) -> Columns:
        corpus, keys = self.corpus, layout.text(self.corpus.keys)
        return {
            "record": keys,
            "source": layout.text(corpus.sources, corpus.source),
            "doi": layout.text(corpus.dois),
            "title": layout.text(corpus.titles),
            "venue": layout.text(corpus.venues, corpus.venue),
            "year": layout.integers(corpus.year, missing=0),
            "work": Column(keys.cells, corpus.work),
            "citations": layout.integers(corpus.citations, missing=-1),
        }

    def _duplicates(self, layout: Layout) -> Columns:
        rows = self.corpus.duplicate_rows()
        return {
            name: layout.text(Strings.of(row[place] for row in rows))
            for place, name in enumerate(("duplicate", "source", "record", "reason"))
        }

    def _retired(self, layout: Layout) -> Columns:
        return {
            "person": layout.text(id_texts(self.ids.retired)),
            "successor": layout.text(id_texts(self.ids.successor)),
        }
