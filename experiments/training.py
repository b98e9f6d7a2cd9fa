"""From the labelled bibliographies to training pairs, and from those to classifiers."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

import ldadual
from experiments.bench import Bench
from experiments.derived import Recipe
from experiments.sets import (
    COUNTED,
    DERIVED,
    FOR_SURNAMES,
    FREE,
    LARGEST,
    SETS,
    TRAINED,
    source_of,
    weight_of,
)
from ldadual.classifier.classifier import Classifier
from ldadual.classifier.models import Hyperplane
from ldadual.classifier.pairs import Pairs
from ldadual.resolve.profiles.costs import FITTED
from ldadual.resolve.profiles.features import FEATURES
from ldadual.resolve.profiles.surnames import TAUGHT_SHARE

Judge = TypeVar("Judge", bound=Classifier)

# The first merging needs some judge: alike is good, and a common or a far name is bad.
_FIRST_WEIGHTS = {
    "local": 10,
    "topic_cosine": 5,
    "name_vaguer_bearers": -0.45,
    "name_relation": -0.2,
}
_FIRST_BIAS = -1.5


def make_pairs(bench: Bench) -> None:
    """Every corpus, and its pairs. They come from merging with a classifier that has seen free
    labels only, so one set of pairs serves every fold."""
    bench.corpus(LARGEST)
    bench.each(_kept, [(Bench.corpus, name) for name in reversed(SETS)])
    bench.each(_kept, [(Bench.name_counts, name) for name in ("", *COUNTED)])
    recipes: dict[str, dict[str, Recipe]] = {}
    for name, recipe in (DERIVED | FOR_SURNAMES).items():
        recipes.setdefault(recipe.source, {})[name] = recipe
    bench.each(Bench.derive, recipes.items())

    free = [name for name in DERIVED if source_of(name) == FREE][::2]
    bench.each(_kept, [(Bench.pairs, name, _first_judge(), "first") for name in free])
    driver = with_costs(_trained(bench, "driver", free, "first"), [])
    bench.each(_kept, [(Bench.pairs, n, driver, "driver") for n in TRAINED if n != LARGEST])
    bench.pairs(LARGEST, driver, "driver")
    bench.each(_kept, [(Bench.surname_pairs, name, driver) for name in FOR_SURNAMES])


def classifier(bench: Bench, stem: str, sources: Collection[str], **options: Any) -> Classifier:
    """Trained on the pairs of those sources. `options` are those of `train_classifier`."""
    names = [name for name in TRAINED if source_of(name) in sources for _ in range(weight_of(name))]
    return _trained(bench, stem, names, "driver", **options)


def for_surnames(bench: Bench, stem: str, sources: Collection[str]) -> Classifier:
    """The classifier for persons with different surnames. It sees free labels only."""
    names = [name for name in FOR_SURNAMES if source_of(name) in sources]

    def make() -> Classifier:
        parts = [Pairs.load(bench.work / name / "pairs-surnames.npz") for name in names]
        joined = sum(float(part.target.sum()) for part in parts)
        share = joined / sum(part.parameters["persons"] for part in parts)
        trained = ldadual.train_classifier(parts, folds=0)
        return replace(trained, parameters=trained.parameters | {TAUGHT_SHARE: round(share, 4)})

    return bench.made(f"classifiers/{stem}-surnames.json", Classifier, make)


def _trained(
    bench: Bench, stem: str, names: Sequence[str], pairs: str, **options: Any
) -> Classifier:
    def make() -> Classifier:
        parts = {name: Pairs.load(bench.work / name / f"pairs-{pairs}.npz") for name in set(names)}
        if seed := options.get("seed"):
            parts = {name: _nine_tenths(part, seed) for name, part in parts.items()}
        return ldadual.train_classifier([parts[name] for name in names], folds=0, **options)

    # The costs change no tree, so fitting them again needs no new training.
    made = bench.made(f"classifiers/{stem}.json", Classifier, make)
    return with_costs(made, FITTED)


def with_costs(classifier: Judge, costs: Iterable[float]) -> Judge:
    return replace(classifier, parameters=classifier.parameters | {"costs": list(costs)})


def _nine_tenths(pairs: Pairs, seed: int) -> Pairs:
    """A training with another seed gets other rows too, as it would after a change to the code."""
    kept = np.random.default_rng([seed, len(pairs)]).random(len(pairs)) < 0.9
    return replace(pairs, weight=pairs.weight * kept)


def _first_judge() -> Classifier:
    weights = np.array([_FIRST_WEIGHTS.get(name, 0) for name in FEATURES], np.float32)
    model = Hyperplane(0 * weights, weights, 0 * weights, np.float32(_FIRST_BIAS))
    parameters = {"method": "profiles", "model": "svm"}
    return Classifier(parameters=parameters, features=FEATURES, model=model)


def _kept(bench: Bench, step: Any, *arguments: Any) -> None:
    """Take a step for the file that it leaves."""
    step(bench, *arguments)
