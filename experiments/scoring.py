"""Resolving a labelled set with the product's stages, so that no classifier judges a surname whose
labels it has seen; and scoring the persons."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

import ldadual
from ldadual.classifier.classifier import Classifier
from ldadual.classifier.pairs import surname_fold, surname_hashes
from ldadual.columns.arrays import Float32, Index, Int32, Int64
from ldadual.columns.packed import pack
from ldadual.corpus import Corpus
from ldadual.evaluation import metrics
from ldadual.evaluation.labels import LabelTable
from ldadual.files.artifacts import StrPath
from ldadual.resolve.resolution import Persons
from ldadual.runtime.workers import Workers
from ldadual.topics import Topics

FOLDS = 2
# A measure is left out where a set has too few pairs for it.
_FEWEST = {("arnetminer", "variants"), ("physics", "shared")}
Scores = dict[str, metrics.Score | None]


@dataclass(kw_only=True, eq=False)
class HeldOut(Classifier):
    """Hands each pair to the classifier that saw neither surname. Where the two surnames are of
    different folds, that is the last one, which has seen free labels only."""

    classifiers: Sequence[Classifier]
    fold: Int64  # by name

    @classmethod
    def of(cls, classifiers: Sequence[Classifier], corpus: Corpus) -> Self:
        first = {part.name: getattr(classifiers[0], part.name) for part in fields(Classifier)}
        return cls(**first, classifiers=classifiers, fold=folds_of_names(corpus))

    def judge(self, rows: Float32, left_name: Int32, right_name: Int32) -> Float32:
        left, right = self.fold[left_name], self.fold[right_name]
        chosen, odds = np.where(left == right, left, FOLDS), np.empty(len(rows), np.float32)
        for number, classifier in enumerate(self.classifiers):
            odds[chosen == number] = classifier.model.log_odds(rows[chosen == number])
        return odds


def folds_of_names(corpus: Corpus) -> Int64:
    example = np.unique(corpus.name, return_index=True)[1]
    return surname_fold(surname_hashes(corpus, example), FOLDS)


def resolve_held_out(
    corpus: Corpus,
    topics: Topics,
    classifiers: Sequence[Classifier],
    workers: Workers,
    threshold: float | None = None,
) -> Persons:
    """`classifiers` has one for each fold, which it has not seen, and one for pairs across them."""
    judge = HeldOut.of(classifiers, corpus)
    given = {"classifier": judge, "threshold": threshold, "workers": workers}
    profiles = ldadual.resolve_sharing(corpus, topics, **given)
    return ldadual.resolve_variants(corpus, topics, profiles, **given)


class Truth:
    """The labels of one corpus."""

    def __init__(self, path: StrPath, corpus: Corpus) -> None:
        self.labels, self.name = LabelTable.read(path), Path(path).parent.name
        self.mentions = self.labels.mentions_in(corpus)
        assert self.mentions.min() >= 0, f"{path} labels a mention that the corpus lacks"

    def scores(self, person: Int32 | None) -> Scores:
        """Score each mention's `person`. None stands for one person per spelling."""
        labels = self.labels
        found = labels.spelling if person is None else person[self.mentions]
        scores = {
            "b3": metrics.b3(labels.person, found),
            "shared": metrics.shared(labels.person, found, labels.group),
            "variants": metrics.variants(labels.person, found, labels.spelling),
        }
        return {m: None if (self.name, m) in _FEWEST else score for m, score in scores.items()}

    def confidence(self, persons: Persons) -> tuple[Float32, Float32]:
        """What each labelled mention's confidence says, and the share of its labelled companions
        that are truly its person."""
        found = persons.label[self.mentions]
        pairs = pack(found, self.labels.person)
        _, both, together = np.unique(pairs, return_inverse=True, return_counts=True)
        return persons.confidence[self.mentions], together[both] / np.bincount(found)[found]


def share_moved(one: Index, other: Index) -> float:
    """The share of mentions that change person, when the persons are paired off at their best."""
    rows, columns = (np.unique(label, return_inverse=True)[1] for label in (one, other))
    shared = sparse.csr_array((np.ones(len(rows)), (rows, columns)))
    # A person may stay unpaired, which is worth next to nothing.
    choices = sparse.hstack([shared, 1e-9 * sparse.eye_array(shared.shape[0])], "csr")
    paired = min_weight_full_bipartite_matching(choices, maximize=True)
    return 1 - round(choices[paired].sum()) / len(rows)
