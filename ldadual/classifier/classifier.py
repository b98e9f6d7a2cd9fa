"""A trained classifier, stored as JSON: it gives the chance that a pair is one person."""

import hashlib
import json
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from scipy.special import expit

from ldadual.classifier.migration import FORMERLY_SHIPPED, surviving_features
from ldadual.classifier.models import Forest, Hyperplane
from ldadual.classifier.pairs import METHODS
from ldadual.columns.arrays import Float32, Float64, Int32
from ldadual.columns.checks import expect
from ldadual.errors import UserError
from ldadual.files.artifacts import Artifact, StrPath, check_stamp, reading, whole_file
from ldadual.runtime.progress import log
from ldadual.version import VERSION

MODELS = ("tree", "svm", "boosted")
SHIPPED = Path(__file__).parent.with_name("data") / "classifier.json"
SHIPPED_FOR_SURNAMES = SHIPPED.with_name("surnames.json")


@dataclass(kw_only=True, eq=False)
class Classifier(Artifact):
    """`parameters` names the method that it serves and the kind of model."""

    KIND = "classifier"
    FORMAT = 2

    features: tuple[str, ...]  # every column of the rows that it takes, used or not
    model: Forest | Hyperplane
    # Cross-validated `precision`, `recall` and `f1`, and the number of `folds`. They describe the
    # classifier without changing it, so they are no part of its digest.
    scores: dict[str, float] = field(default_factory=dict)

    @property
    def method(self) -> str:
        return str(self.parameters["method"])

    def made(self, artifact: Artifact) -> bool:
        """Whether the artifact was made with this classifier, or with one that it replaces."""
        digest = artifact.inputs.get(self.KIND)
        return self.digest == (
            shipped_classifier().digest if digest in FORMERLY_SHIPPED else digest
        )

    def judge(self, rows: Float32, left_name: Int32, right_name: Int32) -> Float32:
        """The log-odds of each row. By the names, a trial can pick a model that never saw them."""
        return self.model.log_odds(rows)

    def predict(self, rows: Float32) -> Float32:
        """The probability of each row of features. NaN is a missing value."""
        if rows.ndim != 2 or rows.shape[1] != len(self.features):
            raise ValueError(f"expected rows of {len(self.features)} features, got {rows.shape}")
        return expit(self.model.log_odds(np.ascontiguousarray(rows, np.float32)))

    def contributions(self, row: Float32) -> Float64:
        """What each feature adds to the log-odds of one row, over those of an average row."""
        return self.model.contributions(np.asarray(row, np.float32))

    def require(self, method: str, known: Collection[str]) -> None:
        """Refuse to serve another method, or one that does not know all of its features."""
        if self.method != method:
            raise UserError(
                f"the classifier was trained for --method {self.method}, not {method}; "
                f"give --method {self.method}, or another classifier"
            )
        if any(name not in known for name in self.features):
            raise UserError(
                f"the classifier takes other features than ldadual {VERSION} computes; "
                "run featurize and train-classifier again"
            )

    @cached_property
    def digest(self) -> str:
        return self._checksum

    def save(self, path: StrPath) -> None:
        stamp = {"kind": self.KIND, "format": self.FORMAT, "producer": f"ldadual {VERSION}"}
        stamp |= {"digest": self.digest, "checksum": self._checksum, "scores": self.scores}
        lines = (
            f'"{part}": {json.dumps(value, sort_keys=True, separators=(",", ":"))}'
            for part, value in (stamp | self._content).items()
        )
        with whole_file(path) as file:
            file.write(("{\n" + ",\n".join(lines) + "\n}\n").encode())

    @classmethod
    def load(cls, path: StrPath, *, verify: bool = True, mapped: bool = True) -> Self:
        with reading(path, cls.KIND):
            stored = cls.read_stamp(path)
            if stored["digest"] in FORMERLY_SHIPPED:
                return cls.load(SHIPPED)
            parameters, features = stored["parameters"], tuple(stored["features"])
            expect(parameters["method"] in METHODS and parameters["model"] in MODELS, "parameters")
            expect(features and all(isinstance(name, str) for name in features), "features")
            expect(np.isfinite(np.array(parameters.get("costs", []), float)).all(), "costs")
            form = Hyperplane if parameters["model"] == "svm" else Forest
            classifier = cls(
                parameters=parameters,
                inputs=stored["inputs"],
                features=features,
                model=form.from_json(stored["model"], len(features)),
                scores=dict(stored["scores"]),
            )
            classifier.__dict__["_model_as_json"] = stored["model"]
            checksum = stored.get("checksum", stored["digest"])
            expect(not verify or classifier._checksum == checksum, "checksum")
            if stored["format"] < cls.FORMAT and classifier.method == "profiles":
                classifier = classifier._with_surviving_features()
                _advise_training(stored["digest"])
            classifier.__dict__["digest"] = stored["digest"]
        return classifier

    @classmethod
    def read_stamp(cls, path: StrPath) -> dict[str, Any]:
        with reading(path, cls.KIND):
            return check_stamp(json.loads(Path(path).read_bytes()), cls.KIND, cls.FORMAT, path)

    def _with_surviving_features(self) -> Self:
        kept = surviving_features(self.features)
        return replace(self, features=tuple(kept.values()), model=self.model.only(list(kept)))

    @cached_property
    def _checksum(self) -> str:
        """A hash of the content. It is also the digest, unless the classifier was migrated."""
        return hashlib.sha256(json.dumps(self._content, sort_keys=True).encode()).hexdigest()

    @property
    def _content(self) -> dict[str, Any]:
        return {
            "parameters": self.parameters,
            "inputs": self.inputs,
            "features": self.features,
            "model": self._model_as_json,
        }

    @cached_property
    def _model_as_json(self) -> dict[str, Any]:
        """Kept, and taken from the file on loading, since it is slow to make."""
        return self.model.to_json()


@cache
def shipped_classifier() -> Classifier:
    """The classifier that comes with the package."""
    return Classifier.load(SHIPPED)


@cache
def surname_classifier() -> Classifier:
    """The one that judges persons with different surnames, whichever judges the others."""
    return Classifier.load(SHIPPED_FOR_SURNAMES)


@cache  # so that it is said once, however often the classifier is loaded
def _advise_training(digest: str) -> None:
    log.warning(
        "warning: the classifier was trained by an earlier version, and lacks some of today's "
        "evidence; for the best results, run featurize and train-classifier again"
    )
