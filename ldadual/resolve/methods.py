"""Build a method of resolving from its name and the user's options."""

from dataclasses import fields
from importlib import import_module
from typing import Any

from ldadual.errors import UserError
from ldadual.resolve.method import Method

# Each is imported when it is chosen, since the paper's needs much of SciPy.
_METHODS = {"profiles": "ProfilesMethod", "paper": "PaperMethod"}


def choose_method(method: str, **options: Any) -> Method:
    """Build the named method. An option that is None or False counts as not given."""
    if method not in _METHODS:
        raise UserError(f"no method is called {method!r}; choose from {', '.join(_METHODS)}")
    given = {name: v for name, v in options.items() if v is not None and v is not False}
    for option in (option for option in given if option not in _settings(method)):
        if takers := [name for name in _METHODS if option in _settings(name)]:
            raise UserError(f"--{option.replace('_', '-')} belongs to --method {takers[0]}")
    return _kind(method)(**given)


def _kind(method: str) -> type[Method]:
    kind: type[Method] = getattr(
        import_module(f"ldadual.resolve.{method}.method"), _METHODS[method]
    )
    return kind


def _settings(method: str) -> set[str]:
    return {field.name for field in fields(_kind(method))}
