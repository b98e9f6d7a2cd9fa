"""Gradient-boosted trees, fitted by scikit-learn and copied into our own form."""

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from threadpoolctl import threadpool_limits

from ldadual.arrays import Bool, Float32, Float64, Index
from ldadual.resolve.models import Forest, Tree

# Prediction takes time in proportion to trees times leaves, whatever the depth.
TREES = 300
LEAVES = 48
LEARNING_RATE = 0.08


def fit_boosted(
    rows: Float32, same: Bool, weight: Float64, columns: Index, monotone: Index, seed: int
) -> Forest:
    """Fit on the `columns` of `rows`. `monotone` holds 1, -1 or 0 for every column of `rows`."""
    booster = HistGradientBoostingClassifier(
        max_iter=TREES,
        max_leaf_nodes=LEAVES,
        learning_rate=LEARNING_RATE,
        l2_regularization=1.0,
        monotonic_cst=monotone[columns],
        early_stopping=False,
        random_state=seed,
    )
    # Sums split over threads would round differently for each number of threads.
    with threadpool_limits(1):
        booster.fit(rows[:, columns], same, sample_weight=weight)
    # scikit-learn has no public view of these trees; a test compares our scores with its own.
    trees = [
        Tree.of_nodes(
            np.column_stack([nodes["left"], nodes["right"]]),
            np.where(nodes["is_leaf"], -1, columns[nodes["feature_idx"]]),
            nodes["num_threshold"],
            nodes["missing_go_to_left"] == 0,
            nodes["value"],
            nodes["count"],
        )
        for nodes in (predictor.nodes for (predictor,) in booster._predictors)
    ]
    return Forest(trees, booster._baseline_prediction.item(), rows.shape[1])
