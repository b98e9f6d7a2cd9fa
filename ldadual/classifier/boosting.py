"""Gradient-boosted trees, fitted by scikit-learn and copied into our own form."""

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from threadpoolctl import threadpool_limits

from ldadual.classifier.models import Forest, Tree
from ldadual.columns.arrays import Bool, Float32, Float64, Index

# Prediction takes time in proportion to trees times leaves, whatever the depth.
TREES = 220
LEAVES = 40
# Small steps, and a draw of the features for each split, keep the trees from following the chances
# of which rows were sampled.
LEARNING_RATE = 0.06
FEATURE_SHARE = 0.3
_BINS = 127


def fit_boosted(
    rows: Float32,
    same: Bool,
    weight: Float64,
    columns: Index,
    monotone: Index,
    seed: int,
    **settings: float,
) -> Forest:
    """Fit on the `columns` of `rows`. `monotone` holds 1, -1 or 0 for every column of `rows`.

    `settings` are scikit-learn's, and take the place of the constants above.
    """
    usual = {
        "max_iter": TREES,
        "max_leaf_nodes": LEAVES,
        "learning_rate": LEARNING_RATE,
        "max_features": FEATURE_SHARE,
    }
    booster = HistGradientBoostingClassifier(
        **(usual | settings),
        l2_regularization=1.0,
        monotonic_cst=monotone[columns],
        early_stopping=False,
        random_state=seed,
    )
    # scikit-learn takes minutes to bin weighted rows, so they are binned here first.
    edges, binned = {}, np.empty((len(rows), len(columns)), np.float32, order="F")
    for place, column in enumerate(columns):
        values = rows[:, column]
        edges[column] = _edges(values)
        binned[:, place] = np.where(
            np.isnan(values), np.nan, np.searchsorted(edges[column], values)
        )
    # Sums split over threads would round differently for each number of threads.
    with threadpool_limits(1):
        booster.fit(binned, same, sample_weight=weight)
    # scikit-learn has no public view of these trees; a test compares our scores with its own.
    trees = [
        Tree.of_nodes(
            np.column_stack([nodes["left"], nodes["right"]]),
            np.where(nodes["is_leaf"], -1, columns[nodes["feature_idx"]]),
            np.array([_threshold(node, edges[columns[node["feature_idx"]]]) for node in nodes]),
            nodes["missing_go_to_left"] == 0,
            nodes["value"],
            nodes["count"],
        )
        for nodes in (predictor.nodes for (predictor,) in booster._predictors)
    ]
    return Forest(trees, booster._baseline_prediction.item(), rows.shape[1])


def _edges(values: Float32) -> Float32:
    """Choose the bins' upper edges: half are quantiles of the values, half of the distinct ones."""
    ordered = np.sort(values[~np.isnan(values)])
    steps = np.linspace(0, 1, _BINS // 2)
    parts = [part[(steps * (len(part) - 1)).astype(int)] for part in (ordered, np.unique(ordered))]
    return np.unique(np.concatenate(parts))


def _threshold(node: np.void, edges: Float32) -> float:
    """Turn a node's threshold from a bin into a value. Infinity splits off the missing values."""
    last_bin = node["num_threshold"]
    return float(edges[int(last_bin)]) if last_bin < len(edges) else np.inf
