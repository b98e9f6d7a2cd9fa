"""Fit the costs of wrong and of missed merges, by the scores of sets left out of training.

Weighing pairs by a cost moves the classifier's log-odds by its logarithm. So classifiers are
trained once, without costs, and each trial only adds to their log-odds.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from experiments.bench import Bench
from experiments.held_out import left_out, trained
from experiments.scoring import FOLDS, HeldOut, Truth
from experiments.sets import source_of
from ldadual.columns.arrays import Float32, Float64, Int32
from ldadual.evidence.tables import Evidence
from ldadual.resolve.profiles.costs import FITTED, circumstances
from ldadual.resolve.profiles.features import needs_of
from ldadual.resolve.profiles.passes import FAR_NAMES, NEAR_NAMES, Resolver
from ldadual.resolve.resolution import Constraints, Links

# The other sets play no part in the fit, and so check it.
FITTED_ON = ("han", "medline-orcid", "arnetminer", "dblp-2025", "business", "archaeology")
_GENERATIONS, _TRIALS, _FIRST_SPREAD = 5, 12, 0.6


@dataclass(kw_only=True, eq=False)
class _Shifted(HeldOut):
    costs: Float64 = field(default_factory=lambda: 0 * FITTED)

    def judge(self, rows: Float32, left_name: Int32, right_name: Int32) -> Float32:
        shift = circumstances(dict(zip(self.features, rows.T, strict=True))) @ self.costs
        return super().judge(rows, left_name, right_name) + shift.astype(np.float32)


def fitted_costs(bench: Bench) -> Float64:
    """The costs that give the best F1, over the measures of all `FITTED_ON`.

    The roots of the errors are summed, since a point of F1 is harder to win the nearer it is to 1.
    """
    scorers = [scorer(bench, name) for name in FITTED_ON]

    def loss(costs: Float64) -> float:
        figures = [f1 for score in scorers for f1 in score(costs)]
        error = float(np.sqrt(1 - np.array(figures)).mean())
        print(costs.round(2), np.round(figures, 3), f"{error:.4f}", file=sys.stderr)
        return error

    # Scores jump when one large merge does, which traps a search from a single point. So this is
    # the cross-entropy method: each generation is drawn around the mean of the last one's best.
    random, costs, spread = np.random.default_rng(0), 0 * FITTED, _FIRST_SPREAD
    for _ in range(_GENERATIONS):
        steps = random.normal(0, spread, (_TRIALS // 2, len(costs)))
        trials = costs + np.vstack([steps, -steps])
        best = np.argsort(list(map(loss, trials)))[: _TRIALS // 3]
        costs, spread = trials[best].mean(axis=0), 0.8 * spread
    return costs


def scorer(bench: Bench, name: str) -> Callable[[Float64], list[float]]:
    """Make a function from costs to the set's F1s. Persons with two surnames are not looked for."""
    corpus, truth = bench.corpus(name), Truth(bench.truth(name), bench.corpus(name))
    folds = [trained(bench, left_out(name), fold, costs=False) for fold in range(FOLDS + 1)]
    judge = _Shifted.of(folds, corpus)
    with bench.names_left_out(source_of(name)):
        evidence = Evidence.build(corpus, bench.topics(name), needs_of(judge), bench.workers)

    def score(costs: Float64) -> list[float]:
        judge.costs = costs
        resolver = Resolver(evidence, Constraints(), judge, 0.5, bench.workers, Links.of())
        resolver.split_names()
        resolver.merge(NEAR_NAMES)
        resolver.merge(FAR_NAMES)
        return [each.f1 for each in truth.scores(resolver.profiles()).values() if each]

    return score
