"""Results whose merges a test dictates, so that it knows what must be shown."""

import json

import pytest

from ldadual.classifier.classifier import shipped_classifier
from ldadual.corrections.binder import bind_corrections
from ldadual.corrections.constraints import settle
from ldadual.files.artifacts import digests
from ldadual.ids.assignment import assign_ids
from ldadual.resolve.resolution import Cause, Links, Persons
from ldadual.resolve.rules import resolution_of
from ldadual.store.result import StoredResult
from ldadual.topics import sample


@pytest.fixture
def made_result(corpus_of, tmp_path):
    """`made_result(records or corpus, merges=[("r000#1", "r001#1", 0.9)], misses=[...])`.

    A merge or a miss may have its `Cause` as a fourth item.
    `corrections` are rows of a table. They and the known ids make their merges first, as in a run.
    """

    def make(records, merges=(), misses=(), corrections=(), ignore_ids=False):
        corpus = corpus_of(records) if isinstance(records, list) else records
        folder = tmp_path / "made"
        folder.mkdir(exist_ok=True)
        stored = None
        if corrections:
            table = tmp_path / "given.csv"
            table.write_text("\n".join(["action,mention,other,note", *corrections]))
            stored = bind_corrections(corpus, table)
            stored.save(folder / "corrections.npz")
        constraints, _ = settle(corpus, stored, ignore_ids=ignore_ids)

        def links(rows):
            left, right = ([corpus.find_mention(row[end]) for row in rows] for end in (0, 1))
            causes = [row[3] if len(row) > 3 else Cause.SCORE for row in rows]
            return Links.of(left, right, causes, [row[2] for row in rows])

        topics = sample(corpus, topics=3, chains=1, iterations=5)
        persons = resolution_of(
            Persons,
            corpus,
            Links.concatenate([constraints.links, links(merges)]),
            links(misses),
            parameters={"method": "profiles", "threshold": 0.5, **constraints.parameters},
            inputs=digests(corpus, topics, shipped_classifier()),
        )
        for artifact in (corpus, topics, persons, assign_ids(corpus, persons)):
            artifact.save(folder / f"{artifact.KIND}.npz")
        return StoredResult.open(folder)

    return make


@pytest.fixture
def ask(cli):
    """`ask("show", result, "Ann Oste")` is what the command prints with --json."""

    def run(command, result, *arguments):
        return json.loads(
            cli(command, getattr(result, "folder", result), *arguments, "--json").stdout
        )

    return run
