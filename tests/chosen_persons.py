"""Results with chosen persons, and a stand-in for a nightly job, on invented records."""

import csv
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from ldadual.columns.arrays import renumber
from ldadual.columns.strings import Strings
from ldadual.corpus import SourceIds
from ldadual.files.artifacts import digests
from ldadual.ids.assignment import assign_ids
from ldadual.resolve.resolution import Links, Persons


@pytest.fixture(scope="session")
def persons_of():
    """`persons_of(corpus, labels)` has the persons that any labels, one a mention, stand for."""

    def make(corpus, labels, parameters=None):
        return Persons(
            parameters=parameters or {},
            inputs=digests(corpus),
            label=renumber(np.array(labels)),
            confidence=np.linspace(1, 0, corpus.mentions, dtype=np.float32),
            merges=Links.of(),
            near_misses=Links.of(),
        )

    return make


@pytest.fixture(scope="session")
def result_of(corpus_of, persons_of):
    """`result_of({"a": "xy", "b": "x"}, previous)`: by key, a letter for each author's person.

    The author at a position is always spelled the same, whoever it is said to be.
    """

    def make(records, previous=None, parameters=None):
        names = ["Ann Oste", "Bo Lund", "Cy Tarn", "Di Velk"]
        corpus = corpus_of(
            [{"key": k, "title": k, "authors": names[: len(v)]} for k, v in records.items()]
        )
        labels = [letter for key in corpus.keys for letter in records[key]]
        persons = persons_of(corpus, labels, parameters)
        ids = assign_ids(corpus, persons, previous and previous.ids)
        named = {letter: ids[person] for letter, person in zip(labels, ids.label, strict=True)}
        return SimpleNamespace(corpus=corpus, persons=persons, ids=ids, id=named)

    return make


@pytest.fixture(scope="session")
def corpus_with_ids(corpus_of):
    """Like `corpus_of`, with authors written `NAME|DBLP|ORCID`. DBLP in capitals is curated."""

    def make(records):
        authors = [(author + "||").split("|") for record in records for author in record]
        corpus = corpus_of([[author.split("|")[0] for author in record] for record in records])
        values = sorted({value for author in authors for value in author[1:3]} - {""})

        def column(field):
            return np.array([values.index(a[field]) if a[field] else -1 for a in authors], np.int32)

        curated = np.array([value.isupper() for value in values], bool)
        ids = SourceIds(Strings.of(values), column(1), column(2), corpus.ids.vendor, curated)
        return replace(corpus, ids=ids)

    return make


@pytest.fixture
def table(tmp_path):
    """`table("same,a#1,b#1", ...)` writes a corrections table and returns its path."""

    def write(*rows):
        path = tmp_path / "fixes.csv"
        path.write_text("".join(f"{row}\n" for row in ["action,mention,other", *rows]), "utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def read_csv():
    def read(path):
        with open(path, encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    return read
