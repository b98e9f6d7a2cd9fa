"""Find out who is who in a bibliography.

The names in `__all__` are the public interface; every submodule is internal. They are imported on
first use, so that the command line starts without NumPy.
"""

import importlib
from typing import TYPE_CHECKING, Any

from ldadual.version import VERSION as __version__  # noqa: F401

if TYPE_CHECKING:
    from ldadual.corpus import Corpus
    from ldadual.curation.assigning import assign_ids
    from ldadual.curation.binding import bind_corrections
    from ldadual.curation.constraints import constraints_for
    from ldadual.curation.corrections import Corrections
    from ldadual.curation.export import export
    from ldadual.curation.ids import Ids
    from ldadual.errors import UserError
    from ldadual.evaluation import evaluate
    from ldadual.pipeline import run, update
    from ldadual.readers import ingest
    from ldadual.resolution import Persons, Profiles
    from ldadual.resolve.classifier import Classifier
    from ldadual.resolve.pairs import Pairs
    from ldadual.resolve.stages import (
        featurize,
        resolve_sharing,
        resolve_variants,
        train_classifier,
    )
    from ldadual.topics import Topics, sample
    from ldadual.workers import Workers

__all__ = [
    "Classifier",
    "Corpus",
    "Corrections",
    "Ids",
    "Pairs",
    "Persons",
    "Profiles",
    "Topics",
    "UserError",
    "Workers",
    "assign_ids",
    "bind_corrections",
    "constraints_for",
    "evaluate",
    "export",
    "featurize",
    "ingest",
    "resolve_sharing",
    "resolve_variants",
    "run",
    "sample",
    "train_classifier",
    "update",
]

_MODULES = {
    "corpus": "Corpus",
    "curation.assigning": "assign_ids",
    "curation.binding": "bind_corrections",
    "curation.constraints": "constraints_for",
    "curation.corrections": "Corrections",
    "curation.export": "export",
    "curation.ids": "Ids",
    "errors": "UserError",
    "evaluation": "evaluate",
    "pipeline": "run update",
    "readers": "ingest",
    "resolution": "Persons Profiles",
    "resolve.classifier": "Classifier",
    "resolve.pairs": "Pairs",
    "resolve.stages": "featurize resolve_sharing resolve_variants train_classifier",
    "topics": "Topics sample",
    "workers": "Workers",
}


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names.split():
            return getattr(importlib.import_module(f"ldadual.{module}"), name)
    raise AttributeError(f"module 'ldadual' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
