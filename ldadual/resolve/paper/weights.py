"""Explain how the paper's classifier judges two sets of mentions."""

from collections.abc import Iterator, Sequence

import numpy as np

from ldadual.columns.arrays import Index
from ldadual.resolve.method import Problem, Weighing
from ldadual.resolve.paper.features import FEATURES, pair_features

_SIDE = 12  # at most this many mentions of each side are sampled; enough for a steady mean
_SUBJECTS = {
    "coauthor_similarity": "co-authors",
    "title_similarity": "title words",
    "topic_similarity": "topics",
    "venue_similarity": "venues",
    "coauthor_distance": "closest co-author names",
}


def weigh(problem: Problem, pairs: Sequence[tuple[Index, Index]]) -> Iterator[Weighing]:
    """Average the verdicts over pairs across the sides, as the classifier takes two mentions."""
    classifier = problem.classifier
    grids = [np.meshgrid(*(side[:: 1 + len(side) // _SIDE] for side in pair)) for pair in pairs]
    one, other = (np.concatenate(ends, axis=None) for ends in zip(*grids, strict=True))
    features = pair_features(problem.corpus, problem.topics, one, other)
    for rows in np.split(features, np.cumsum([grid[0].size for grid in grids])[:-1]):
        weights = np.mean([classifier.contributions(row) for row in rows], axis=0)
        by_subject = {_SUBJECTS[name]: float(w) for name, w in zip(FEATURES, weights, strict=True)}
        yield Weighing(float(classifier.predict(rows).mean()), by_subject, None)
