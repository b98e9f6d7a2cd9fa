"""Fit the costs of wrong and of missed merges, by the scores of sets left out of training."""

import sys
import warnings
from collections.abc import Callable

import numpy as np
from scipy.optimize import differential_evolution
from sklearn.exceptions import ConvergenceWarning
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, WhiteKernel

from experiments.bench import Bench
from experiments.held_out import left_out, trained
from experiments.scoring import FOLDS, HeldOut, Truth
from experiments.sets import source_of
from experiments.training import with_costs
from ldadual.columns.arrays import Float64
from ldadual.evidence.tables import Evidence
from ldadual.resolve.profiles.costs import FITTED
from ldadual.resolve.profiles.features import needs_of
from ldadual.resolve.profiles.passes import FAR_NAMES, NEAR_NAMES, Resolver
from ldadual.resolve.resolution import Constraints, Links

# The sets that the costs are fitted on, each with the F1s that it should keep, in the order of
# `Truth.scores`. The other sets play no part in the fit, and so check it.
FLOORS = {
    "han": (0.79, 0.757),
    "medline-orcid": (0.88, 0.84, 0.64),
    "arnetminer": (0.907, 0.859),
    "dblp-2025": (0.985, 0.882, 0.695),
    "business": (0.985, 0.9, 0.796),
    "archaeology": (0.995, 0.975, 0.969),
}
_RANDOM_TRIALS, _GUIDED_TRIALS = 30, 20
_WIDEST = 1.5  # no cost is tried that is further from 0


def fitted_costs(bench: Bench) -> Float64:
    """Find the costs with the least `_loss`.

    A score jumps when one large merge changes, which would trap a search from point to point. So
    each trial goes where a smooth model of all trials so far puts the best costs.
    """
    scorers, random = [scorer(bench, name) for name in FLOORS], np.random.default_rng(0)
    tried, found = list[Float64](), list[list[float]]()
    for trial in range(_RANDOM_TRIALS + _GUIDED_TRIALS):
        if trial < _RANDOM_TRIALS:
            costs = random.normal(0, _WIDEST / 2, len(FITTED))
        else:
            costs = _most_promising(tried, found) + random.normal(0, _WIDEST / 10, len(FITTED))
        tried.append(costs)
        found.append([f1 for score in scorers for f1 in score(costs)])
        print(costs.round(2), np.round(found[-1], 3), file=sys.stderr)
    return _most_promising(tried, found)


def _loss(f1: Float64) -> float:
    """Errors count by their roots, since a point of F1 is harder to win the nearer it is to 1."""
    shortfall = np.concatenate(list(FLOORS.values())) - f1
    return float(np.sqrt(np.abs(1 - f1)).mean() + shortfall.clip(0).sum())


def _most_promising(tried: list[Float64], found: list[list[float]]) -> Float64:
    kernel = ConstantKernel(10) * RBF(np.full(len(FITTED), 3.0), (1, 100)) + WhiteKernel(0.02)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model = GaussianProcessRegressor(kernel, normalize_y=True).fit(tried, found)
    bounds = [(-_WIDEST, _WIDEST)] * len(FITTED)
    best = differential_evolution(
        lambda trials: list(map(_loss, model.predict(trials.T))),
        bounds,
        seed=0,
        tol=1e-4,
        polish=False,
        updating="deferred",
        vectorized=True,
    )
    return np.asarray(best.x)


def scorer(bench: Bench, name: str) -> Callable[[Float64], list[float]]:
    """Make a function from costs to the set's F1s. Persons with two surnames are not looked for."""
    corpus, truth = bench.corpus(name), Truth(bench.truth(name), bench.corpus(name))
    folds = [trained(bench, left_out(name), fold) for fold in range(FOLDS + 1)]
    judge = HeldOut.of(folds, corpus)
    with bench.names_left_out(source_of(name)):
        evidence = Evidence.build(corpus, bench.topics(name), needs_of(judge), bench.workers)

    def score(costs: Float64) -> list[float]:
        tried = with_costs(judge, costs)
        resolver = Resolver(evidence, Constraints(), tried, 0.5, bench.workers, Links.of())
        resolver.split_names()
        resolver.merge(NEAR_NAMES)
        resolver.merge(FAR_NAMES)
        return [each.f1 for each in truth.scores(resolver.profiles()).values() if each]

    return score
