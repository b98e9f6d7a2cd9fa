"""From labelled pairs to a classifier, cross-validated over folds of surnames."""

import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import logit

from ldadual.classifier.classifier import MODELS, Classifier
from ldadual.classifier.models import Forest, Hyperplane, Tree
from ldadual.classifier.pairs import Pairs, outside_fold
from ldadual.classifier.scores import Score
from ldadual.columns.arrays import Bool, Float32, Float64, Index, Int64
from ldadual.errors import UserError
from ldadual.runtime.progress import log, progress

_DEFAULT_MODEL = {"profiles": "boosted", "paper": "tree"}
_TREE_LEAVES = 128
_SMALLEST_LEAF = 5
_PRUNING = 2e-4  # a leaf is pruned unless it saves this much entropy, in bits a row


@dataclass
class _Rows:
    """Training rows with a yes or no. A pair that is partly one person gets a row for each."""

    features: Float32
    same: Bool
    weight: Float64
    surname: Int64

    def take(self, rows: Bool) -> "_Rows":
        return _Rows(*(column[rows] for column in vars(self).values()))

    @property
    def has_both_answers(self) -> bool:
        return bool(self.same.any() and not self.same.all())


def train_classifier(
    pairs: Pairs | Sequence[Pairs],
    *,
    model: str | None = None,
    folds: int = 10,
    hold_out: tuple[int, int] | None = None,
    without: Sequence[str] = (),
    seed: int = 0,
) -> Classifier:
    """Train on one or more sets of pairs, all of one method. One given twice weighs double.

    `model` is "tree", "svm" or "boosted"; by default, boosted trees for the profiles method and a
    tree for the paper's. `folds=0` skips cross-validation. `hold_out=(fold, folds)`, counted from
    0, leaves out the pairs that touch that fold of surnames. Features whose names start with any of
    `without` go unused.
    """
    parts = [pairs] if isinstance(pairs, Pairs) else list(pairs)
    method, names = _common_layout(parts)
    model = model or _DEFAULT_MODEL[method]
    if model not in MODELS:
        raise UserError(f"no model is called {model!r}; choose from {', '.join(MODELS)}")
    if folds < 0 or folds == 1:
        raise UserError("cross-validation needs 2 folds or more; 0 skips it")
    if hold_out and not 0 <= hold_out[0] < hold_out[1]:
        raise UserError(f"there is no fold {hold_out[0]} among {hold_out[1]}, counted from 0")
    usable = _usable_features(names, without)
    signs = parts[0].parameters.get("monotone", {})
    monotone = np.array([signs.get(name, 0) for name in names])
    rows = _gather(parts, hold_out)
    if not rows.has_both_answers:
        raise UserError(
            f"training needs pairs of one person and pairs of two, and has {rows.same.sum():,} "
            f"and {(~rows.same).sum():,}; label more mentions"
        )
    fitted = _fit(model, rows, usable, monotone, seed)
    return Classifier(
        parameters={
            "method": method,
            "model": model,
            "free_labels": all(part.parameters.get("free_labels", False) for part in parts),
            "hold_out": list(hold_out) if hold_out else None,
            "without": sorted(without),
            "seed": seed,
        }
        | ({"costs": costs} if (costs := parts[0].parameters.get("costs")) else {}),
        inputs={f"pairs {number}": part.digest for number, part in enumerate(parts, 1)},
        features=names,
        model=fitted,
        scores=_cross_validate(model, rows, usable, monotone, seed, folds) if folds else {},
    )


def _common_layout(parts: Sequence[Pairs]) -> tuple[str, tuple[str, ...]]:
    layouts = {(part.method, tuple(part.feature_names)) for part in parts}
    if len(layouts) != 1:
        raise UserError("training needs pairs files of one --method and one version of ldadual")
    return layouts.pop()


def _usable_features(names: Sequence[str], without: Sequence[str]) -> Bool:
    for prefix in without:
        if not any(name.startswith(prefix) for name in names):
            raise UserError(f"no feature starts with {prefix!r}; they are {', '.join(names)}")
    usable = np.array([not name.startswith(tuple(without)) for name in names])
    if not usable.any():
        raise UserError("every feature is left out; keep at least one")
    return usable


def _gather(parts: Sequence[Pairs], hold_out: tuple[int, int] | None) -> _Rows:
    pieces, times = [], Counter(part.digest for part in parts)
    for digest, part in {part.digest: part for part in parts}.items():
        kept = outside_fold(part.surname, *hold_out) if hold_out else True
        for same, share in ((True, part.target), (False, 1 - part.target)):
            weight = part.weight.astype(np.float64) * share * times[digest]
            rows = np.flatnonzero(kept & (weight > 0))
            columns = (part.features, np.full(len(part), same), weight, part.surname)
            pieces.append([column[rows] for column in columns])
    return _Rows(*(np.concatenate(column) for column in zip(*pieces, strict=True)))


def _cross_validate(
    model: str, rows: _Rows, usable: Bool, monotone: Index, seed: int, folds: int
) -> dict[str, float]:
    """Pool the scores of the folds. A row is judged by a model that never saw its first surname."""
    fold = _balanced_folds(rows.surname, folds)
    both = found = true = 0.0
    scored = 0
    with progress("cross-validating", folds, "folds") as bar:
        for number in range(folds):
            training = rows.take(np.asarray((fold != number).all(axis=1)))
            test = rows.take(fold[:, 0] == number)
            if training.has_both_answers and len(test.same):
                merged = _fit(model, training, usable, monotone, seed).log_odds(test.features) >= 0
                both += test.weight[merged & test.same].sum()
                found += test.weight[merged].sum()
                true += test.weight[test.same].sum()
                scored += 1
            bar.update()
    if not scored:
        log.warning("warning: the pairs have too few surnames for cross-validation")
        return {}
    score = Score.of_counts(both, found, true)
    return {"folds": scored} | {part: round(value, 4) for part, value in score._asdict().items()}


def _balanced_folds(surname: Int64, folds: int) -> Int64:
    """Deal the surnames out to the folds, the commonest first, so that the folds are even."""
    _, place, count = np.unique(surname, return_inverse=True, return_counts=True)
    fold = np.empty(len(count), np.int64)
    fold[np.argsort(-count, kind="stable")] = np.arange(len(count)) % folds
    return fold[place].reshape(surname.shape)


def _fit(model: str, rows: _Rows, usable: Bool, monotone: Index, seed: int) -> Forest | Hyperplane:
    weight = rows.weight / rows.weight.mean()
    # scikit-learn fails on a column that is missing throughout.
    columns = np.flatnonzero(usable & ~np.isnan(rows.features).all(axis=0))
    if not len(columns):
        raise UserError("every feature in use is missing from every pair")
    if model == "boosted":
        from ldadual.classifier.boosting import fit_boosted

        return fit_boosted(rows.features, rows.same, weight, columns, monotone, seed)
    fit = _fit_tree if model == "tree" else _fit_svm
    return fit(rows.features, rows.same, weight, columns, seed)


def _fit_tree(rows: Float32, same: Bool, weight: Float64, columns: Index, seed: int) -> Forest:
    """Fit an entropy tree with cost-complexity pruning, which stands in for the paper's C4.5."""
    from sklearn.tree import DecisionTreeClassifier

    fitted = DecisionTreeClassifier(
        criterion="entropy",
        min_samples_leaf=_SMALLEST_LEAF,
        max_leaf_nodes=_TREE_LEAVES,
        ccp_alpha=_PRUNING,
        random_state=seed,
    ).fit(rows[:, columns], same, sample_weight=weight)
    nodes = fitted.tree_
    size = nodes.n_node_samples
    tree = Tree.of_nodes(
        np.column_stack([nodes.children_left, nodes.children_right]),
        np.where(nodes.children_left < 0, -1, columns[nodes.feature.clip(0)]),
        nodes.threshold,
        nodes.missing_go_to_left == 0,
        logit((nodes.value[:, 0, 1] * size + 1) / (size + 2)),  # Laplace's rule: no leaf is certain
        nodes.weighted_n_node_samples,
    )
    return Forest([tree], 0, rows.shape[1])


def _fit_svm(rows: Float32, same: Bool, weight: Float64, columns: Index, seed: int) -> Hyperplane:
    """Fit a linear SVM on standardised features, each with a flag for being missing."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression
    from sklearn.svm import LinearSVC
    from threadpoolctl import threadpool_limits

    used = rows[:, columns].astype(np.float64)
    mean, spread = np.nanmean(used, axis=0), np.nanstd(used, axis=0)
    spread[spread == 0] = 1
    scaled = np.hstack([np.nan_to_num((used - mean) / spread), np.isnan(used)])
    with (
        threadpool_limits(1),
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
    ):
        machine = LinearSVC(dual=False, random_state=seed).fit(scaled, same, sample_weight=weight)
        # Margins are scaled to log-odds without an intercept, so that no verdict changes.
        margin = machine.decision_function(scaled)[:, None]
        factor = LogisticRegression(fit_intercept=False).fit(margin, same, weight).coef_.item()
    center, slope, if_missing = np.zeros((3, rows.shape[1]), np.float32)
    of_value, of_flag = np.split(factor * machine.coef_[0], 2)
    center[columns], slope[columns], if_missing[columns] = mean, of_value / spread, of_flag
    return Hyperplane(center, slope, if_missing, np.float32(factor * machine.intercept_[0]))
