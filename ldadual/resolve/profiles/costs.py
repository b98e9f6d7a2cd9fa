"""What a missed merge costs, against a wrong one. Training weighs each pair by it.

The two do not cost the same F1 everywhere. Under a common name with many profiles, recall lags far
behind precision. Under a name with few mentions, one wrong merge spoils most of what is said of it.
"""

from collections.abc import Mapping

import numpy as np
from scipy.special import expit

from ldadual.columns.arrays import Float32, Float64

# What each of the `circumstances` adds to the logarithm of that ratio. These are fitted, and
# printed by `make accuracy JOBS=costs`.
FITTED = np.array([-0.3, -1.5, 0.3, 0.9, -0.9, -1.4, 1.5])


def circumstances(feature: Mapping[str, Float32]) -> Float32:
    """Describe each pair, given its features, by a few numbers from 0 to 1. A row a pair."""
    common = expit(feature["name_vaguer_bearers"] / 2)
    crowded = 1 - 1 / np.sqrt(feature["rivals_right"].clip(1))
    small = np.sqrt(feature["size_share_left"] / feature["size_left"])
    two_names = feature["name_relation"] > 0
    columns = (each * name for each in (two_names, crowded, small) for name in (common, 1 - common))
    return np.array([~two_names, *columns], np.float32).T


def emphasis_of(feature: Mapping[str, Float32], target: Float32) -> Float64:
    """The factor in each pair's weight. `target` says how far the pair is one person."""
    root = np.exp(circumstances(feature) @ FITTED / 2)
    return np.asarray(target * root + (1 - target) / root)
