"""The options of `run`, each of which belongs to a stage, and how `update` takes them over."""

import dataclasses
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ldadual.files.artifacts import StrPath, reading
from ldadual.runtime.progress import log
from ldadual.store.cache import REPORT, read_report

REGISTRY = "registry.npz"  # the index that a result keeps of the dump that `registry` names

READING = ("format", "encoding", "name_order", "columns", "author_separator", "skip_bad")
SAMPLING = ("method", "model", "topics", "chains", "iterations", "sigma", "seed")
SHARING = ("method", "threshold", "seed", "cut", "k", "only_listed")
VARIANTS = ("method", "threshold", "seed", "max_distance", "merge_ratio")
KNOWN_IDS = ("ignore_ids", "trust_ids")
# An update keeps these options of the run. Without one of them it could misread a file silently,
# whereas the lack of another reading option only stops it with an error.
KEPT_READING = ("encoding", "name_order", "columns", "author_separator")


@dataclasses.dataclass(frozen=True, kw_only=True)
class Settings:
    """The options of `run`. Where one is None, its stage chooses the value."""

    method: str = "profiles"
    seed: int = 0
    classifier: StrPath | None = None
    registry: StrPath | None = None
    ignore_ids: bool = False
    trust_ids: str | Sequence[str] | None = None
    threshold: float | None = None

    format: str | None = None
    encoding: str | None = None
    name_order: str | None = None
    columns: Mapping[str, str] | None = None
    author_separator: str | None = None
    skip_bad: bool = False

    model: str = "lda-dual"
    topics: int | None = None
    chains: int | None = None
    iterations: int | None = None
    sigma: float | None = None

    cut: str | None = None
    k: Any = None  # the path of a table, or a mapping of names to numbers
    only_listed: bool = False
    max_distance: float | None = None
    merge_ratio: float | None = None

    def take(self, names: tuple[str, ...]) -> dict[str, Any]:
        """Some of the settings, as a stage's keywords."""
        return {name: getattr(self, name) for name in names}

    @classmethod
    def for_update(cls, folder: Path, given: dict[str, Any]) -> "Settings":
        """The settings of the result in `folder`, with the reading options that are `given`."""
        if unknown := given.keys() - READING:
            raise TypeError(f"update() got an unexpected keyword argument {min(unknown)!r}")
        given = {name: value for name, value in given.items() if value}
        with reading(folder / REPORT, "run"):
            stored = cls(**read_report(folder / REPORT)["parameters"])
        kept = {n: v for n, v in stored.take(KEPT_READING).items() if v and n not in given}
        if kept:
            said = ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in kept.items())
            log.info("reading as before: %s", said)
        classifier = folder / "classifier.json"  # also one that the paper's method trained itself
        return dataclasses.replace(
            stored,
            classifier=classifier if stored.classifier or classifier.exists() else None,
            registry=stored.registry and folder / REGISTRY,
            k=stored.k and folder / "k.csv",
            **cls().take(READING) | kept | given,
        )
