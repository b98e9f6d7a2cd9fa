"""What it costs in accuracy to let a result grow by updates."""

import gzip
import lzma
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import ldadual
from experiments.bench import Bench
from experiments.held_out import as_if_unseen, left_out, trained
from experiments.scoring import FOLDS, Truth, folds_of_names
from ldadual.evaluation import metrics
from ldadual.runtime.workers import Workers
from ldadual.store.result import StoredResult

NIGHTS = 12
_FIRST = 0.4  # the share of the records that the first run has


def after_nights(bench: Bench, name: str) -> list[float]:
    """The `b3` F1 of each of the `results`. A folder holds one classifier, so the nights are played
    once for each fold of surnames, and each mention is scored in its own fold's."""
    path = bench.records(name)
    lines = (gzip if path.suffix == ".gz" else lzma).decompress(path.read_bytes()).splitlines(True)
    truth = Truth(bench.truth(name), bench.corpus(name))
    folds = folds_of_names(bench.corpus(name))[bench.corpus(name).name[truth.mentions]]
    found = np.zeros((3, len(folds)), np.int64)
    for fold in range(FOLDS):
        with tempfile.TemporaryDirectory() as folder, as_if_unseen(bench, name):
            classifier = Path(folder, "classifier.json")
            trained(bench, left_out(name), fold).save(classifier)
            for row, out in zip(found, results(lines, Path(folder), classifier), strict=True):
                result = StoredResult.open(out)
                person = result.persons.label[truth.labels.mentions_in(result.corpus)]
                row[folds == fold] = FOLDS * person[folds == fold] + fold
    return [metrics.b3(truth.labels.person, row).f1 for row in found]


def results(lines: list[bytes], folder: Path, classifier: Path) -> Iterator[Path]:
    """The result once the records have come in at random over the nights, then after a run in its
    folder, and then that of a run in a new one."""
    order = np.random.default_rng(0).permutation(len(lines))
    cuts = np.linspace(_FIRST * len(lines), len(lines), NIGHTS + 1).astype(int)[:-1]
    files = [folder / f"{night:02}.jsonl" for night in range(NIGHTS + 1)]
    for file, part in zip(files, np.split(order, cuts), strict=True):
        file.write_bytes(b"".join(lines[row] for row in part))

    def run(inputs: list[Path], out: Path) -> Path:
        ldadual.run(inputs, out, classifier=classifier, ignore_ids=True, workers=Workers(1))
        return out

    out = run(files[:1], folder / "nightly")
    for file in files[1:]:
        ldadual.update([file], out, workers=Workers(1))
    yield out
    yield run(files, out)
    yield run(files, folder / "fresh")
