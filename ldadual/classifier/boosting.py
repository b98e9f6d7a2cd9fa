"""Gradient-boosted trees, each grown by scikit-learn on a sample of the rows.

scikit-learn's own booster grows every tree on all rows, most of which are plain cases that it has
long got right. So the boosting is done here, with its tree grower, which is not public: a test
compares the two boosters.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit
from sklearn.ensemble._hist_gradient_boosting.grower import TreeGrower

from ldadual.classifier.models import Forest, Tree
from ldadual.columns.arrays import Bool, Float32, Float64, Index, UInt8

# Prediction takes time in proportion to trees times leaves, whatever the depth.
TREES = 200
LEAVES = 40
# Small steps, and a draw of the features for each tree, keep the trees from following the chances
# of which rows were sampled.
LEARNING_RATE = 0.07
FEATURE_SHARE = 0.3
# Each so many rows add 1 to the L2 penalty on a leaf's value. A constant penalty would do nothing
# for a large training set, whose leaves would then learn the accidents of single corpora.
_ROWS_A_PENALTY = 2_500
_SAMPLE_ROWS = 50_000
_SAMPLE_TREES = 10  # so many trees are grown on one sample
_MISSING = 127  # the bin of a missing value; the others come before it


class Settings(NamedTuple):
    trees: int
    leaves: int
    learning_rate: float
    feature_share: float


def fit_boosted(
    rows: Float32,
    same: Bool,
    weight: Float64,
    columns: Index,
    monotone: Index,
    seed: int,
    settings: Settings | None = None,
) -> Forest:
    """Fit on the `columns` of `rows`. `monotone` holds 1, -1 or 0 for every column of `rows`."""
    settings = settings or Settings(TREES, LEAVES, LEARNING_RATE, FEATURE_SHARE)
    rows, random = np.asfortranarray(rows), np.random.default_rng(seed)
    edges = [_edges(rows[:, column]) for column in columns]
    binned = np.array([_binned(rows[:, c], own) for c, own in zip(columns, edges, strict=True)])
    per_tree = int(np.ceil(settings.feature_share * len(columns)))
    bias = float(logit(np.average(same, weights=weight)))
    odds, trees = np.full(len(rows), bias), list[Tree]()
    while len(trees) < settings.trees:
        drawn, stands_for = _draw(weight * np.hypot(*_derivatives(odds, same)), random)
        sample, sample_odds = binned.take(drawn, axis=1), odds[drawn]
        missing, first = (sample == _MISSING).any(axis=1), len(trees)
        for _ in range(min(_SAMPLE_TREES, settings.trees - first)):
            derivatives = _derivatives(sample_odds, same[drawn]) * weight[drawn] * stands_for
            used = np.sort(random.permutation(len(columns))[:per_tree])
            own_edges = [edges[place] for place in used]
            grower = TreeGrower(
                sample[used].T,
                *derivatives.astype(np.float32),
                max_leaf_nodes=settings.leaves,
                n_bins=_MISSING + 1,
                n_bins_non_missing=list(map(len, own_edges)),
                has_missing_values=missing[used],
                monotonic_cst=monotone[columns[used]],
                l2_regularization=1 + len(rows) / _ROWS_A_PENALTY,
                shrinkage=settings.learning_rate,
                n_threads=1,  # sums split over threads would round differently for each number
            )
            grower.grow()
            for leaf in grower.finalized_leaves:
                sample_odds[leaf.sample_indices] += leaf.value
            trees.append(_tree(grower, columns[used], own_edges))
        odds += Forest(trees[first:], 0, rows.shape[1]).log_odds(rows)
    return Forest(trees, bias, rows.shape[1])


def _derivatives(odds: Float64, same: Bool) -> Float64:
    """The first and the second derivative of each row's log loss."""
    score = expit(odds)
    return np.array([score - same, score * (1 - score)])


def _draw(stake: Float64, random: np.random.Generator) -> tuple[Index, Float64]:
    """Draw a priority sample of the rows, in which a higher `stake` is likelier. Also return how
    many rows each drawn one stands for."""
    if len(stake) <= _SAMPLE_ROWS:
        return np.arange(len(stake)), np.ones(len(stake))
    priority = stake / (1 - random.random(len(stake)))
    bar = np.partition(priority, -_SAMPLE_ROWS - 1)[-_SAMPLE_ROWS - 1]
    drawn = np.flatnonzero(priority > bar)
    return drawn, np.maximum(1, bar / stake[drawn])


def _tree(grower: TreeGrower, columns: Index, edges: list[Float32]) -> Tree:
    nodes = grower.make_predictor(edges).nodes
    return Tree.of_nodes(
        np.column_stack([nodes["left"], nodes["right"]]),
        np.where(nodes["is_leaf"], -1, columns[nodes["feature_idx"]]),
        nodes["num_threshold"],
        nodes["missing_go_to_left"] == 0,
        nodes["value"],
        nodes["count"],
    )


def _edges(values: Float32) -> Float32:
    """Choose the bins' upper edges: half are quantiles of the values, half of the distinct ones."""
    ordered = np.sort(values[~np.isnan(values)])
    steps = np.linspace(0, 1, _MISSING // 2)
    parts = [part[(steps * (len(part) - 1)).astype(int)] for part in (ordered, np.unique(ordered))]
    return np.unique(np.concatenate(parts))


def _binned(values: Float32, edges: Float32) -> UInt8:
    return np.where(np.isnan(values), _MISSING, np.searchsorted(edges, values)).astype(np.uint8)
