"""Build pairs to train the paper's method on, and train a default classifier from the corpus."""

import numpy as np

from ldadual.classifier.classifier import Classifier
from ldadual.classifier.models import Forest, Tree
from ldadual.classifier.pairs import Pairs, surname_hashes
from ldadual.classifier.training import train_classifier
from ldadual.columns.arrays import Bool, Index, Int32
from ldadual.columns.strings import Strings
from ldadual.corpus import Corpus
from ldadual.files.artifacts import digests
from ldadual.resolve.paper.examples import Examples, free_examples, labelled_examples
from ldadual.resolve.paper.features import FEATURES, PairFeatures
from ldadual.runtime.progress import log
from ldadual.topics.model import Topics

_FEWEST_FREE_PAIRS = 20  # of each answer; chosen by hand


def labelled_pairs(
    corpus: Corpus,
    topics: Topics,
    person: Int32 | None,
    *,
    judged: tuple[Index, Index, Bool] | None = None,
    seed: int = 0,
) -> Pairs:
    """Compute features for pairs of labelled mentions or, if `person` is None, for free pairs.

    The `judged` pairs are added. If one of them was also drawn, its judged answer wins.
    """
    random = np.random.default_rng(seed)
    if person is None:
        examples = free_examples(corpus, random)
    else:
        examples = labelled_examples(corpus, person, random)
    if judged is not None:
        examples = examples.overruled_by(Examples(*judged))
    left, right, same = examples
    free = person is None and judged is None
    return Pairs(
        parameters={"method": "paper", "free_labels": free, "seed": seed},
        inputs=digests(corpus, topics),
        features=PairFeatures(corpus, topics).features(left, right),
        feature_names=Strings.of(FEATURES),
        target=same.astype(np.float32),
        weight=np.ones(len(same), np.float32),
        surname=surname_hashes(corpus, np.column_stack([left, right])),
    )


def free_classifier(corpus: Corpus, topics: Topics, seed: int) -> Classifier:
    """Train a tree on the corpus's free pairs. With too few, use a fixed rule on co-authors."""
    pairs = labelled_pairs(corpus, topics, None, seed=seed)
    same = int(pairs.target.sum())
    if min(same, len(pairs) - same) >= _FEWEST_FREE_PAIRS:
        log.info("training on %s free pairs, %s of one person", f"{len(pairs):,}", f"{same:,}")
        return train_classifier(pairs, folds=0, seed=seed)
    log.warning(
        "warning: too few rare names recur to train a classifier, so records are merged where they "
        "share a co-author; give --classifier for more"
    )
    rule = Tree(
        np.array([FEATURES.index("coauthor_similarity"), -1, -1], np.int32),
        np.zeros(3, np.float32),
        np.zeros(3, bool),
        np.array([0, -2.5, 2.5], np.float32),
    )
    parameters = {"method": "paper", "model": "tree", "free_labels": True}
    return Classifier(parameters=parameters, features=FEATURES, model=Forest([rule], 0, 5))
