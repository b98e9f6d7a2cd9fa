"""Labelled rows of features, and the folds of surnames that keep training apart from scoring."""

import hashlib
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from ldadual.classifier.migration import surviving_features
from ldadual.columns.arrays import Bool, Float32, Index, Int64, Matrix
from ldadual.columns.checks import expect
from ldadual.columns.strings import Strings
from ldadual.corpus import Corpus
from ldadual.files.artifacts import Arrays, Artifact
from ldadual.names.parsing import Name

METHODS = ("profiles", "paper")


def _keep_surviving_features(arrays: Arrays, parameters: dict[str, Any]) -> None:
    names = Strings(arrays["feature_names.data"], arrays["feature_names.start"])
    names.check("feature names", arrays["features"].shape[1])
    kept = surviving_features(list(names))
    signs = parameters.get("monotone", {})
    parameters["monotone"] = {new: signs.get(names[column], 0) for column, new in kept.items()}
    arrays.pop("emphasis", None)  # a factor that `weight` holds already
    arrays["features"], names = arrays["features"][:, list(kept)], Strings.of(kept.values())
    arrays["feature_names.data"], arrays["feature_names.start"] = names.data, names.start


@dataclass(kw_only=True, eq=False)
class Pairs(Artifact):
    """One row for each pair of mentions (the paper's method) or of profiles (the default one).

    `parameters["method"]` says which. `parameters["monotone"]`, if there, maps the name of a
    feature to 1 or -1: the only direction in which it may move the score of boosted trees.
    """

    KIND = "pairs"
    FORMAT = 3
    MIGRATIONS = {2: _keep_surviving_features}  # format 1 loads as format 2 does

    features: Matrix  # finite, or NaN where missing
    feature_names: Strings
    target: Float32  # the share of the compared pairs of mentions that are one person
    weight: Float32
    surname: Annotated[Int64, 2]  # `surname_hashes` of the two sides

    @property
    def method(self) -> str:
        return str(self.parameters["method"])

    def __len__(self) -> int:
        return len(self.target)

    def check(self) -> None:
        self.feature_names.check("feature names", self.features.shape[1])
        expect(len(set(self.feature_names)) == len(self.feature_names) > 0, "feature names")
        expect(self.parameters.get("method") in METHODS, "method")
        monotone = self.parameters.get("monotone", {})
        expect(isinstance(monotone, dict), "monotone constraints")
        expect(all(sign in (-1, 0, 1) for sign in monotone.values()), "monotone constraints")
        expect(len(self.features) == len(self) and not np.isinf(self.features).any(), "features")
        expect(np.all((self.target >= 0) & (self.target <= 1)), "targets")
        expect(len(self.weight) == len(self), "weights")
        expect(np.all(np.isfinite(self.weight) & (self.weight >= 0)), "weights")
        expect(self.surname.shape == (len(self), 2), "surnames")


def surname_hashes(corpus: Corpus, mentions: Index) -> Int64:
    """Hash each mention's surname, in the same way in every corpus. Any shape of array will do."""
    spellings, place = np.unique(corpus.spelling[mentions], return_inverse=True)
    hashes = [_hash(Name.from_form(form).surname) for form in corpus.forms.take(spellings)]
    return np.array(hashes, np.int64)[place].reshape(mentions.shape)


def surname_fold(surname: Int64, folds: int) -> Int64:
    """Assign each hashed surname to a fold, counted from 0."""
    return surname % folds


def outside_fold(surname: Int64, fold: int, folds: int) -> Bool:
    """Tell which rows of `Pairs.surname` have neither surname in the fold."""
    return np.asarray((surname_fold(surname, folds) != fold).all(axis=1))


def _hash(surname: str) -> int:
    return int.from_bytes(hashlib.blake2b(surname.encode(), digest_size=7).digest())
