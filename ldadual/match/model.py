"""The learned chance that a person is a roster's entry. `experiments/roster.py` trains it."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from ldadual.classifier.models import Forest
from ldadual.columns.arrays import Bool, Float32, Float64, Index
from ldadual.columns.checks import expect
from ldadual.files.artifacts import whole_file
from ldadual.match.candidates import CONTEXT_FEATURES, OWN_FEATURES, SURE, Candidates

SHIPPED = Path(__file__).parent.with_name("data") / "roster.json"
FEATURES = (*OWN_FEATURES, *CONTEXT_FEATURES)

_HOPELESS = -6.5  # a pair with a lower first score gets no second one
_CLEAR = 0.8  # a match with this chance is clear
_MOST_SHARED = 0.95  # the rest is the chance that none of the rivals is right


class RosterModel(NamedTuple):
    first: Forest  # on a pair's own features
    second: Forest  # on those and its context

    def chances(self, candidates: Candidates, known: Bool) -> Float64:
        """Give each pair its chance. The `known` pairs are settled by an id or by the user."""
        score = np.where(known, np.float32(SURE), self.first.log_odds(candidates.features))
        pairs, chance = hopeful(score), np.zeros(len(score))
        if len(pairs):
            chance[pairs] = expit(self.second.log_odds(candidates.in_context(score, pairs)))
        chance, entry = np.where(known, 1, chance.clip(max=0.999)), candidates.entry
        # Without a clear match, an entry's persons exclude each other, so their chances may not add
        # up to more than `_MOST_SHARED`.
        is_clear = np.bincount(entry, chance >= _CLEAR)[entry] > 0
        total = np.bincount(entry, chance)[entry] / _MOST_SHARED
        return np.where(is_clear, chance, chance / total.clip(1))

    def save(self, path: Path) -> None:
        content = {"features": FEATURES} | {k: v.to_json() for k, v in self._asdict().items()}
        with whole_file(path) as file:
            file.write(json.dumps(content, separators=(",", ":")).encode() + b"\n")


def hopeful(first_score: Float32) -> Index:
    return np.flatnonzero(first_score > _HOPELESS)


@cache
def shipped_model() -> RosterModel:
    stored = json.loads(SHIPPED.read_bytes())
    expect(tuple(stored["features"]) == FEATURES, "features of the roster's model")
    first = Forest.from_json(stored["first"], len(OWN_FEATURES))
    return RosterModel(first, Forest.from_json(stored["second"], len(FEATURES)))
