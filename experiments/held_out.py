"""Resolving a labelled set with classifiers and name counts that have not seen it."""

from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

from experiments.bench import Bench
from experiments.scoring import FOLDS, Truth, resolve_held_out
from experiments.sets import FREE, LEFT_OUT, SOURCES, source_of
from experiments.training import classifier, for_surnames
from ldadual.classifier.classifier import Classifier
from ldadual.resolve.profiles import passes
from ldadual.resolve.resolution import Persons

# The sources that each training sees.
TRAININGS = {f"without-{group[0]}": SOURCES - set(group) for group in LEFT_OUT}


def left_out(name: str) -> str:
    """The training that has not seen a set. Every one has seen the largest, and none has seen a set
    that is in no group, so for those the last will do."""
    group = next((group for group in LEFT_OUT if source_of(name) in group), LEFT_OUT[-1])
    return f"without-{group[0]}"


def trained(bench: Bench, training: str, fold: int, repeat: int = 0) -> Classifier:
    """The classifier that may judge that fold; past the last, the one for pairs across folds."""
    if fold == FOLDS:
        return classifier(bench, FREE, [FREE])
    stem = f"{training}-{fold}-{repeat}"
    return classifier(bench, stem, TRAININGS[training], hold_out=(fold, FOLDS), seed=repeat)


def train_all(bench: Bench) -> None:
    folds = [(training, fold) for training in TRAININGS for fold in range(FOLDS)]
    bench.each(trained, [*folds, (FREE, FOLDS)])
    bench.each(for_surnames, TRAININGS.items())


@contextmanager
def as_if_unseen(bench: Bench, name: str) -> Iterator[None]:
    """The product's name counts and its classifier for surnames have not met that set."""
    judge = for_surnames(bench, left_out(name), TRAININGS[left_out(name)])
    with (
        bench.names_left_out(source_of(name)),
        patch.object(passes, "surname_classifier", lambda: judge),
    ):
        yield


def resolved(
    bench: Bench, name: str, *, seed: int = 0, threshold: float = 0.5, repeat: int = 0
) -> Persons:
    """`seed` is that of the topics, and `repeat` that of the training."""

    def make() -> Persons:
        classifiers = [trained(bench, left_out(name), fold, repeat) for fold in range(FOLDS + 1)]
        given = bench.corpus(name), bench.topics(name, seed), classifiers, bench.workers
        with as_if_unseen(bench, name):
            return resolve_held_out(*given, threshold)

    return bench.made(f"{name}/persons-{seed}-{threshold}-{repeat}.npz", Persons, make)


def truth_of(bench: Bench, name: str) -> Truth:
    return Truth(bench.truth(name), bench.corpus(name))
