"""Find out who is who in a bibliography.

The names in `__all__` are the public interface; every submodule is internal. They are imported on
first use, so that the command line starts without NumPy.
"""

import importlib
import sys
from types import ModuleType
from typing import TYPE_CHECKING, Any

from ldadual.version import VERSION as __version__  # noqa: F401

if TYPE_CHECKING:
    from ldadual.api.in_memory import disambiguate
    from ldadual.api.result import Result
    from ldadual.classifier.classifier import Classifier
    from ldadual.classifier.pairs import Pairs
    from ldadual.corpus import Corpus
    from ldadual.corrections.artifact import Corrections
    from ldadual.corrections.binder import bind_corrections
    from ldadual.corrections.constraints import constraints_for
    from ldadual.errors import UserError
    from ldadual.evaluation.report import evaluate
    from ldadual.ids.artifact import Ids
    from ldadual.ids.assignment import assign_ids
    from ldadual.output.export import export
    from ldadual.pipeline.runs import run, update
    from ldadual.pipeline.stages import (
        featurize,
        ingest,
        resolve_sharing,
        resolve_variants,
        train_classifier,
    )
    from ldadual.resolve.resolution import Persons, Profiles
    from ldadual.runtime.workers import Workers
    from ldadual.topics import Topics, sample

__all__ = [
    "Classifier",
    "Corpus",
    "Corrections",
    "Ids",
    "Pairs",
    "Persons",
    "Profiles",
    "Result",
    "Topics",
    "UserError",
    "Workers",
    "assign_ids",
    "bind_corrections",
    "constraints_for",
    "disambiguate",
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
    "classifier.classifier": "Classifier",
    "classifier.pairs": "Pairs",
    "corpus": "Corpus",
    "ids.assignment": "assign_ids",
    "corrections.binder": "bind_corrections",
    "corrections.constraints": "constraints_for",
    "corrections.artifact": "Corrections",
    "output.export": "export",
    "ids.artifact": "Ids",
    "errors": "UserError",
    "evaluation.report": "evaluate",
    "api.in_memory": "disambiguate",
    "pipeline.runs": "run update",
    "pipeline.stages": "featurize ingest resolve_sharing resolve_variants train_classifier",
    "resolve.resolution": "Persons Profiles",
    "api.result": "Result",
    "runtime.workers": "Workers",
    "topics": "Topics sample",
}


class _Package(ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        """Importing the folder `ingest` must not put it in the place of the function `ingest`."""
        if not (name in __all__ and isinstance(value, ModuleType)):
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Package


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names.split():
            return getattr(importlib.import_module(f"ldadual.{module}"), name)
    raise AttributeError(f"module 'ldadual' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
