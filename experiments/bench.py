"""A folder of corpora, topics, pairs and classifiers, each made by the product's stage when first
needed. Nothing in it is made twice: remove the folder after changing the code."""

import argparse
import json
import lzma
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar
from unittest.mock import patch

import numpy as np

import ldadual
from experiments.derived import Recipe, Source
from experiments.free_labels import free_labels
from experiments.name_counts import counted
from experiments.sets import COUNTED, FREE, LARGEST, OTHER_FIELDS, SETS, SPLIT_LABELS, source_of
from experiments.surname_examples import surname_pairs
from ldadual.classifier.classifier import Classifier
from ldadual.classifier.pairs import Pairs, surname_hashes
from ldadual.columns.arrays import Int32
from ldadual.corpus import Corpus
from ldadual.evaluation.labels import labels_from_table
from ldadual.files.artifacts import Artifact, whole_file
from ldadual.names import frequencies
from ldadual.names.frequencies import Frequencies
from ldadual.runtime.workers import Workers
from ldadual.topics import Topics

Made = TypeVar("Made", bound=Artifact)

# The labels of the largest set cover shared names only, which alone would teach that every name is
# shared. The free labels of one surname in this many are added to them.
_FREE_SURNAMES = 40


@dataclass(frozen=True)
class Bench:
    data: Path
    work: Path
    jobs: int = Workers().jobs

    @property
    def workers(self) -> Workers:
        return Workers(self.jobs)

    def each(self, function: Callable[..., Any], jobs: Iterable[Sequence[Any]]) -> list[Any]:
        """`function(bench, *job)` for each job, one a core."""
        if self.jobs == 1:
            return [function(self, *job) for job in jobs]
        with ProcessPoolExecutor(self.jobs) as pool:
            started = [pool.submit(function, replace(self, jobs=1), *job) for job in jobs]
            return [job.result() for job in started]

    def made(self, path: str, kind: type[Made], make: Callable[[], Made]) -> Made:
        target = self.work / path
        if not target.exists():
            print(f"making {target}", file=sys.stderr)
            target.parent.mkdir(parents=True, exist_ok=True)
            make().save(target)
        return kind.load(target, verify=False)

    def records(self, name: str) -> Path:
        return next((self.data / name).glob("records.*"), self.work / name / "records.jsonl")

    def truth(self, name: str) -> Path:
        return self.data / name / "truth.csv.gz"

    def corpus(self, name: str) -> Corpus:
        return self.made(
            f"{name}/corpus.npz",
            Corpus,
            lambda: ldadual.ingest([self.records(name)], workers=self.workers),
        )

    def topics(self, name: str, seed: int = 0) -> Topics:
        return self.made(
            f"{name}/topics-{seed}.npz",
            Topics,
            lambda: ldadual.sample(self.corpus(name), seed=seed, workers=self.workers),
        )

    def pairs(self, name: str, driver: Classifier, stem: str) -> Pairs:
        """The pairs that merging with the `driver` meets."""

        def make() -> Pairs:
            with self.names_left_out(source_of(name)):
                return ldadual.featurize(
                    self.corpus(name),
                    self.topics(name),
                    labels=self.labels(name),
                    split_labels=source_of(name) in SPLIT_LABELS,
                    classifier=driver,
                    workers=self.workers,
                )

        return self.made(f"{name}/pairs-{stem}.npz", Pairs, make)

    def surname_pairs(self, name: str, driver: Classifier) -> Pairs:
        def make() -> Pairs:
            with self.names_left_out(source_of(name)):
                given = self.corpus(name), self.topics(name), self.labels(name)
                return surname_pairs(*given, driver)

        return self.made(f"{name}/pairs-surnames.npz", Pairs, make)

    def name_counts(self, left_out: str = "") -> Frequencies:
        """dblp's counts with those of the other fields, less the source that is `left_out`."""
        kept = [name for name in COUNTED if name != left_out]
        of_dblp = self.made("names/dblp.npz", Frequencies, lambda: counted([self.corpus(LARGEST)]))
        return self.made(
            f"names/without-{left_out if left_out in COUNTED else 'none'}.npz",
            Frequencies,
            lambda: counted(map(self.corpus, kept), added_to=of_dblp),
        )

    @contextmanager
    def names_left_out(self, source: str) -> Iterator[None]:
        """The product counts names as if it had never seen that source, as with a user's file."""
        counts = self.name_counts(source)
        with patch.object(frequencies, "shipped_frequencies", lambda: counts):
            yield

    def labels(self, name: str) -> Int32:
        """The person of each mention, to train on."""
        corpus = self.corpus(name)
        if name not in SETS:
            persons = json.loads((self.work / name / "persons.json").read_bytes())
            return np.array([person for key in corpus.keys for person in persons[key]], np.int32)
        person = labels_from_table(corpus, self.truth(name))
        if name != LARGEST:
            return person
        free = self.free_labels(name)
        chosen = surname_hashes(corpus, np.arange(corpus.mentions)) // 2 % _FREE_SURNAMES == 0
        chosen &= ~np.isin(corpus.name, corpus.name[person >= 0]) & (free >= 0)
        return np.where(chosen, free + person.max() + 1, person)

    def free_labels(self, name: str) -> Int32:
        path = self.work / name / "free-labels.npy"
        if not path.exists():
            labels = free_labels(self.corpus(name))
            with whole_file(path) as file:
                np.save(file, labels)
        return np.asarray(np.load(path), np.int32)

    def derive(self, source: str, recipes: dict[str, Recipe]) -> None:
        """Write the bibliographies that the `recipes` cut from one source, with their labels."""
        recipes = {n: r for n, r in recipes.items() if not self.records(n).exists()}
        sources = {free: self._source(source, free) for free in {r.free for r in recipes.values()}}
        for name, recipe in recipes.items():
            rows = sources[recipe.free].derive(recipe, seed=int(name.rpartition("-")[2]))
            (self.work / name).mkdir(parents=True, exist_ok=True)
            persons = {row["key"]: person.tolist() for row, person in rows}
            (self.work / name / "persons.json").write_text(json.dumps(persons))
            with whole_file(self.records(name)) as file:
                file.writelines(f"{json.dumps(row)}\n".encode() for row, _ in rows)

    def _source(self, name: str, free: bool) -> Source:
        name, free = (LARGEST, True) if name == FREE else (name, free)
        corpus = self.corpus(name)
        if free:
            source = Source(corpus, self.free_labels(name))
        else:
            source = Source(corpus, labels_from_table(corpus, self.truth(name)))
        if name in OTHER_FIELDS:
            with lzma.open(self.records(name)) as lines:
                source.rows = {row["key"]: row for row in map(json.loads, lines)}
        return source


def parse_command_line(text: str | None, jobs: Collection[str] = ()) -> tuple[Bench, list[str]]:
    """The bench that the command line names, and those of the `jobs` that it asks for."""
    parser = argparse.ArgumentParser(description=text)
    parser.add_argument("--shared", type=Path, required=True, help="the labelled data")
    parser.add_argument("--work", type=Path, required=True, help="the folder for the steps")
    parser.add_argument("jobs", nargs="*", help=f"any of: {', '.join(jobs)}")
    arguments = parser.parse_args()
    if unknown := set(arguments.jobs) - set(jobs):
        parser.error(f"no job is called {', '.join(sorted(unknown))}")
    return Bench(arguments.shared / "data", arguments.work), arguments.jobs
