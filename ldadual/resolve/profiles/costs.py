"""What a missed merge costs, against a wrong one. The logarithm of that is added to the log-odds.

The two do not cost the same F1 everywhere. Under a common name with many profiles, recall lags far
behind precision. Under a name with few mentions, one wrong merge spoils most of what is said of it.
"""

import numpy as np
from scipy.special import expit

from ldadual.classifier.classifier import Classifier
from ldadual.columns.arrays import Float32

# What each of the `_circumstances` adds. These are fitted by `make accuracy JOBS=costs`. Pairs for
# training hold them as their parameter `costs`, and hand them on to the classifier.
FITTED = [-0.3, -1.5, 0.3, 0.9, -0.9, -1.4, 1.5]


def cost_shift(classifier: Classifier, features: Float32) -> Float32:
    """What to add to the log-odds of each row of features."""
    shift = np.zeros(len(features), np.float32)
    if costs := classifier.parameters.get("costs"):
        columns = _circumstances(dict(zip(classifier.features, features.T, strict=True)))
        for cost, column in zip(costs, columns, strict=True):
            shift += np.float32(cost) * column
    return shift


def _circumstances(feature: dict[str, Float32]) -> list[Float32]:
    """Describe each pair by seven numbers from 0 to 1.

    The first says that it has one name. Three more traits follow: it has two names, the name has
    many profiles, and the name has few mentions. Each of those stands twice, weighted first by how
    common the name is and then by how rare.
    """
    common = expit(feature["name_vaguer_bearers"] / 2)
    two_names = (feature["name_relation"] > 0).astype(np.float32)
    crowded = 1 - 1 / np.sqrt(feature["rivals_right"].clip(1))
    small = np.sqrt(feature["size_share_left"] / feature["size_left"])
    by_name = (each * name for each in (two_names, crowded, small) for name in (common, 1 - common))
    return [1 - two_names, *by_name]
