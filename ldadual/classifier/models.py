"""The two forms of a trained model: a sum of trees, and a hyperplane. Both give log-odds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ldadual.columns.arrays import Bool, Float32, Float64, Index, Int32, Int64, UInt8, offsets
from ldadual.columns.checks import expect, expect_indices
from ldadual.kernels.trees import sum_leaves

# The kernel stores a leaf's number in one byte, and so too a value's rank among the thresholds.
MOST_LEAVES = 256
MOST_THRESHOLDS = 255


@dataclass(eq=False)
class Tree:
    """Nodes in preorder. A row goes right if its feature is above the threshold."""

    feature: Int32  # -1 at a leaf
    threshold: Float32
    missing_right: Bool
    value: Float32  # log-odds; at a split, the mean over the training rows that reached it

    @classmethod
    def of_nodes(
        cls,
        children: Index,
        feature: Index,
        threshold: Float64,
        missing_right: Bool,
        value: Float64,
        size: Float64,
    ) -> "Tree":
        """Build a tree from nodes that point to their two `children`, as scikit-learn's do.

        Node 0 is the root, and `feature` is negative at a leaf. `value` and `size`, which is a
        count of rows, are read only at the leaves.
        """
        order, waiting = [], [0]
        while waiting:
            order.append(node := waiting.pop())
            if feature[node] >= 0:
                waiting += children[node, ::-1].tolist()
        value, size = value.astype(np.float64), size.astype(np.float64)
        for node in reversed(order):
            if feature[node] >= 0:
                below = children[node]
                size[node] = size[below].sum()
                value[node] = value[below] @ size[below] / size[node]
        split = feature[order] >= 0
        return cls(
            np.where(split, feature[order], -1).astype(np.int32),
            _rounded_down(np.where(split, threshold[order], 0)),
            missing_right[order] & split,
            value[order].astype(np.float32),
        )

    @cached_property
    def right(self) -> Int32:
        """The right child of each split. The left one is the next node."""
        right = np.zeros(len(self.feature), np.int32)
        open_splits = []
        for node, feature in enumerate(self.feature.tolist()):
            if feature >= 0:
                open_splits.append(node)
            elif open_splits:
                right[open_splits.pop()] = node + 1
        return right

    def renumbered(self, number: Int32) -> "Tree":
        """Give each feature a new `number`, where -1 removes the feature.

        A split on a removed feature is replaced by the branch that a missing value takes.
        """
        order, waiting = [], [0]
        while waiting:
            node = waiting.pop()
            if self.feature[node] < 0:
                order.append(node)
            elif number[self.feature[node]] < 0:
                waiting.append(self.right[node] if self.missing_right[node] else node + 1)
            else:
                order.append(node)
                waiting += [self.right[node], node + 1]
        feature = np.append(number, np.int32(-1))[self.feature[order]]
        return Tree(feature, self.threshold[order], self.missing_right[order], self.value[order])

    def check(self, features: int) -> None:
        nodes = len(self.value)
        expect(0 < nodes < 2 * MOST_LEAVES, "size of a tree")
        expect_indices(self.feature, nodes, features, "feature of a split", lowest=-1)
        expect(len(self.threshold) == len(self.missing_right) == nodes, "tree")
        unfilled = 1 + np.cumsum(np.where(self.feature >= 0, 1, -1))
        expect(unfilled[-1] == 0 and unfilled[:-1].all(), "shape of a tree")


class _Splits(NamedTuple):
    """The splits of all trees, as the arrays that the kernel `sum_leaves` takes."""

    threshold_start: Int64
    threshold: Float32
    split_start: Int64
    column: Int32
    rank: UInt8
    first_leaf: UInt8
    right_leaf: UInt8
    leaf_value: Float32


class Forest:
    """One decision tree, or many boosted ones."""

    def __init__(self, trees: Sequence[Tree], bias: float, features: int) -> None:
        expect(trees, "trees")
        for tree in trees:
            tree.check(features)
        self.trees, self.bias, self._features = trees, np.float32(bias), features
        self._splits = _lay_out(trees, features)

    def log_odds(self, rows: Float32) -> Float32:
        total = np.empty(len(rows), np.float32)
        if len(self._splits.column):
            sum_leaves(np.ascontiguousarray(rows.T), *self._splits, total)
        else:
            total[:] = self._splits.leaf_value.sum()
        return total + self.bias

    def contributions(self, row: Float32) -> Float64:
        """Credit each feature with the change in the mean log-odds at its splits on the path."""
        credit = np.zeros(len(row))
        for tree in self.trees:
            node = 0
            while (feature := tree.feature[node]) >= 0:
                x = row[feature]
                right = tree.missing_right[node] if np.isnan(x) else x > tree.threshold[node]
                child = int(tree.right[node]) if right else node + 1
                credit[feature] += tree.value[child] - tree.value[node]
                node = child
        return credit

    def only(self, columns: list[int]) -> "Forest":
        """Return a model for rows with only these columns. The others count as missing."""
        number = np.full(self._features, -1, np.int32)
        number[columns] = np.arange(len(columns))
        trees = [tree.renumbered(number) for tree in self.trees]
        return Forest(trees, float(self.bias), len(columns))

    def to_json(self) -> dict[str, Any]:
        trees = [
            {
                "feature": tree.feature.tolist(),
                "threshold": _shortest(tree.threshold),
                "missing_right": tree.missing_right.astype(int).tolist(),
                "value": _shortest(tree.value),
            }
            for tree in self.trees
        ]
        return {"bias": float(str(self.bias)), "trees": trees}

    @classmethod
    def from_json(cls, stored: dict[str, Any], features: int) -> "Forest":
        trees = [
            Tree(
                _numbers(tree["feature"]).clip(-2, features).astype(np.int32),
                _numbers(tree["threshold"]),
                _numbers(tree["missing_right"]) != 0,
                _numbers(tree["value"]),
            )
            for tree in stored["trees"]
        ]
        return cls(trees, _numbers([stored["bias"]])[0], features)


@dataclass(eq=False)
class Hyperplane:
    """A linear support vector machine, stored as one weight a feature."""

    center: Float32
    weight: Float32  # of a feature's distance from its center
    if_missing: Float32  # what a missing feature adds instead
    bias: np.float32

    def log_odds(self, rows: Float32) -> Float32:
        return np.asarray(self._terms(rows).sum(axis=1) + self.bias, np.float32)

    def contributions(self, row: Float32) -> Float64:
        return self._terms(row)

    def only(self, columns: list[int]) -> "Hyperplane":
        """Return a model for rows with only these columns. The others count as missing."""
        bias = self.bias + np.delete(self.if_missing, columns).sum()
        return Hyperplane(
            self.center[columns], self.weight[columns], self.if_missing[columns], bias
        )

    def _terms(self, rows: Float32) -> Float64:
        distance = rows - self.center.astype(np.float64)
        return np.where(np.isnan(rows), self.if_missing, distance * self.weight)

    def to_json(self) -> dict[str, Any]:
        parts = {"center": self.center, "weight": self.weight, "if_missing": self.if_missing}
        return {"bias": float(str(self.bias))} | {k: _shortest(v) for k, v in parts.items()}

    @classmethod
    def from_json(cls, stored: dict[str, Any], features: int) -> "Hyperplane":
        center, weight, missing = (_numbers(stored[k]) for k in ("center", "weight", "if_missing"))
        expect(len(center) == len(weight) == len(missing) == features, "weights")
        return cls(center, weight, missing, _numbers([stored["bias"]])[0])


def _lay_out(trees: Sequence[Tree], features: int) -> _Splits:
    feature = np.concatenate([tree.feature for tree in trees])
    split = feature >= 0
    feature = feature[split]
    threshold = np.concatenate([tree.threshold for tree in trees])[split]
    rank = np.zeros(len(feature), np.uint8)
    distinct = []
    for index in range(features):
        values, place = np.unique(threshold[feature == index], return_inverse=True)
        expect(len(values) <= MOST_THRESHOLDS, "number of thresholds")
        rank[feature == index] = place
        distinct.append(values)
    first_leaf, right_leaf = [], []
    for tree in trees:
        leaves_before = offsets((tree.feature < 0).view(np.uint8)).astype(np.uint8)
        first_leaf.append(leaves_before[:-1])
        right_leaf.append(leaves_before[tree.right])
    return _Splits(
        offsets(np.array([len(values) for values in distinct])),
        np.concatenate(distinct),
        offsets(np.array([len(tree.feature) // 2 for tree in trees])),
        2 * feature + np.concatenate([tree.missing_right for tree in trees])[split],
        rank,
        np.concatenate(first_leaf)[split],
        np.concatenate(right_leaf)[split],
        np.concatenate([tree.value for tree in trees])[~split],
    )


def _rounded_down(threshold: Float64) -> Float32:
    """Round thresholds down to single precision, so that each value stays on the same side."""
    exact = np.minimum(threshold, np.finfo(np.float32).max)
    rounded = exact.astype(np.float32)
    return np.where(rounded > exact, np.nextafter(rounded, np.float32(-np.inf)), rounded)


def _shortest(values: Float32) -> list[float]:
    """Shorten the numbers to the digits that single precision needs, to keep the JSON small."""
    return [float(str(value)) for value in values]


def _numbers(stored: object) -> Float32:
    with np.errstate(over="ignore"):
        values = np.array(stored, np.float32)
    expect(values.ndim == 1 and np.isfinite(values).all(), "numbers")
    return values
