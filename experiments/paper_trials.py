"""A labelled bibliography, and the paper's method on it with surnames held out (section V-E)."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.metrics import roc_auc_score

import ldadual
from ldadual.classifier.pairs import surname_fold, surname_hashes
from ldadual.columns.arrays import Index, Int32, Int64
from ldadual.evaluation import metrics
from ldadual.evaluation.labels import LabelTable
from ldadual.evaluation.metrics import Score
from ldadual.resolve.paper.features import FEATURES

FOLDS = 2


@dataclass(eq=False)
class Bibliography:
    name: str
    corpus: ldadual.Corpus
    labels: LabelTable
    mention: Int64  # by row of `labels`

    @classmethod
    def of(cls, folder: Path, corpus: ldadual.Corpus | None = None) -> "Bibliography":
        corpus = corpus or ldadual.ingest(list(folder.glob("records.*")))
        labels = LabelTable.read(next(folder.glob("truth.*")))
        mention = labels.mentions_in(corpus)
        assert mention.min() >= 0
        return cls(folder.name, corpus, labels, mention)

    @property
    def person(self) -> Int32:
        person = np.full(self.corpus.mentions, -1, np.int32)
        person[self.mention] = self.labels.person
        return person

    @cached_property
    def k(self) -> dict[str, int]:
        """The number of persons under each labelled name, which the paper takes as given."""
        corpus = self.corpus
        names = metrics.by_group(self.labels.person, self.mention, corpus.name[self.mention])
        spelling = np.unique(corpus.spelling_name, return_index=True)[1][names.group]
        return dict(zip(corpus.spellings.take(spelling), names.persons.tolist(), strict=True))

    def shared(self, found: Index) -> Score:
        score = metrics.shared(self.labels.person, found[self.mention], self.labels.group)
        assert score
        return score

    def variants(self, found: Index) -> Score:
        score = metrics.variants(self.labels.person, found[self.mention], self.labels.spelling)
        assert score
        return score


class Trial:
    """One topic model of a bibliography, or none, and its labelled pairs."""

    def __init__(self, bibliography: Bibliography, model: str | None = "lda-dual", **sampling: Any):
        self.bibliography, corpus = bibliography, bibliography.corpus
        self.without = [] if model else ["topic"]
        options = {"model": model, **sampling} if model else {"iterations": 0}
        self.topics = ldadual.sample(corpus, method="paper", **options)
        self.pairs = ldadual.featurize(
            corpus, self.topics, method="paper", labels=bibliography.person
        )
        self._similar = self.pairs.features[:, FEATURES.index("coauthor_similarity")] > 0
        self._classifiers: dict[str, list[ldadual.Classifier]] = {}

    def cross_validated(self, model: str, *, similar_coauthor: bool = False) -> Score:
        """Ten folds of surnames. `similar_coauthor` keeps only the pairs that the paper keeps."""
        pairs = self.pairs
        if similar_coauthor:
            pairs = replace(pairs, weight=pairs.weight * self._similar)
        scores = ldadual.train_classifier(pairs, model=model, without=self.without).scores
        return Score(scores["precision"], scores["recall"], scores["f1"])

    def topic_auc(self) -> float:
        """How well topic similarity alone ranks the pairs that have no similar co-author."""
        similarity = self.pairs.features[~self._similar, FEATURES.index("topic_similarity")]
        return float(roc_auc_score(self.pairs.target[~self._similar], similarity))

    def profiles(self, model: str = "tree", **options: Any) -> Int64:
        """Algorithm 1 with K given. Each name is cut by a classifier that never saw its surname."""
        corpus = self.bibliography.corpus
        if model not in self._classifiers:
            self._classifiers[model] = [
                ldadual.train_classifier(
                    self.pairs, model=model, folds=0, hold_out=(fold, FOLDS), without=self.without
                )
                for fold in range(FOLDS)
            ]
        fold_of = surname_fold(surname_hashes(corpus, np.arange(corpus.mentions)), FOLDS)
        found = np.empty(corpus.mentions, np.int64)
        for fold, classifier in enumerate(self._classifiers[model]):
            label = ldadual.resolve_sharing(
                corpus,
                self.topics,
                method="paper",
                classifier=classifier,
                k=self.bibliography.k,
                only_listed=True,
                **options,
            ).label
            found[fold_of == fold] = label[fold_of == fold] * FOLDS + fold
        return found
