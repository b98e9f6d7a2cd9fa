"""Precision, recall and F1."""

from typing import NamedTuple

from ldadual.columns.arrays import Float64


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float

    @classmethod
    def of(cls, precision: float, recall: float) -> "Score":
        return cls(float(precision), float(recall), float(f1_of(precision, recall)))

    @classmethod
    def of_counts(cls, both: float, found: float, true: float) -> "Score":
        """Score from the counts of pairs found, true, and both. A ratio of 0 to 0 is 1."""
        return cls.of(both / found if found else 1.0, both / true if true else 1.0)


def f1_of(precision: float | Float64, recall: float | Float64) -> float | Float64:
    total = precision + recall
    return 2 * precision * recall / (total + (total == 0))
