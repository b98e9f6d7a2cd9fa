"""The default method: profiles merged in rounds by a classifier, with no labels and no K."""

from ldadual.resolve.profiles.examples import labelled_pairs
from ldadual.resolve.profiles.features import FEATURES
from ldadual.resolve.profiles.resolving import (
    THRESHOLD,
    join_variants,
    revise,
    shipped_classifier,
    split_names,
)
from ldadual.resolve.profiles.weighing import Weighing, weigh

__all__ = [
    "FEATURES",
    "THRESHOLD",
    "Weighing",
    "join_variants",
    "labelled_pairs",
    "revise",
    "shipped_classifier",
    "split_names",
    "weigh",
]
