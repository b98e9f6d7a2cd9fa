"""Options that mean the same in every command that takes them."""

import glob
import logging
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from ldadual.files.permissions import note_sources

Command = TypeVar("Command", bound=Callable[..., object])


class _Path(click.Path):
    """A path argument. It is noted as a source, so that outputs stay as private as it is."""

    def convert(self, value: Any, param: Any, ctx: Any) -> Any:
        path = super().convert(value, param, ctx)
        note_sources(Path(os.fsdecode(path)))
        return path


# Missing files are left to the library, which reports them as failures rather than usage errors.
PATH = _Path(path_type=Path)


def expand_wildcards(
    context: click.Context | None, parameter: click.Parameter | None, paths: Iterable[Path]
) -> tuple[Path, ...]:
    """Replace each path that holds `*` or `?` by its matches, as Windows's shells do not.

    A path that exists means itself, and brackets are never a pattern: browsers put them in the
    names of downloads. A pattern without a match is kept, to be reported as a missing file.
    """
    expanded: list[Path] = []
    for path in paths:
        is_pattern = set("*?") & set(str(path)) and not os.path.lexists(path)
        matches = sorted(glob.glob(str(path).replace("[", "[[]"))) if is_pattern else []
        expanded += [*map(Path, matches)] or [path]
    note_sources(*expanded)
    return tuple(expanded)


def together(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Combine options into one decorator. `--help` lists them in this order."""

    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def path(*flags: str, help: str, **settings: Any) -> Callable[[Command], Command]:
    """An option that names a file."""
    settings.setdefault("metavar", "FILE")
    return click.option(*flags, type=PATH, help=help, **settings)


def output(help: str, **settings: Any) -> Callable[[Command], Command]:
    """The option -o, for a command that needs it."""
    return path("-o", "--output", required=True, help=help, callback=_spill_beside, **settings)


def _spill_beside(context: click.Context, parameter: click.Parameter, output: Path) -> Path:
    """Let the command keep its large arrays on the output's disk."""
    from ldadual.runtime.spill import spilling_into

    folder = next(filter(os.path.isdir, (output, *output.absolute().parents)), output)
    context.with_resource(spilling_into(folder))
    return output


def files(name: str, **settings: Any) -> Callable[[Command], Command]:
    """An argument that takes any number of paths, which may hold wildcards."""
    return click.argument(name, nargs=-1, type=PATH, callback=expand_wildcards, **settings)


def spare_inputs(flag: str, output: Path | None, *inputs: Path | None) -> None:
    """Refuse an `output` that would replace one of the `inputs`."""
    if output and output.exists() and any(p and p.exists() and p.samefile(output) for p in inputs):
        raise click.BadParameter(f"{output} is also an input", param_hint=flag)


def _level_flag(*names: str, level: int, help: str) -> Callable[[Command], Command]:
    def set_level(context: click.Context, parameter: click.Parameter, given: bool) -> None:
        if given:
            log = logging.getLogger("ldadual")
            log.setLevel(logging.WARNING)  # and no higher, since run.json keeps the warnings
            for handler in log.handlers:
                handler.setLevel(max(handler.level, level))

    return click.option(
        *names, is_flag=True, expose_value=False, is_eager=True, callback=set_level, help=help
    )


quiet = together(
    _level_flag("-q", "--quiet", level=logging.ERROR, help="Print nothing on success."),
    _level_flag("--warnings-only", level=logging.WARNING, help="Log only warnings."),
)
folder = click.argument("folder", metavar="DIR", type=PATH)


method = click.option(
    "--method",
    type=click.Choice(["profiles", "paper"]),
    default="profiles",
    show_default=True,
    help="The default resolver, or the paper's two algorithms.",
)
classifier = path("--classifier", help="A classifier made by train-classifier.")
registry = path(
    "--registry",
    help="ROR's data dump, as its ZIP or JSON. Institutions get its ids, names and countries.",
)
seed = click.option(
    "--seed",
    type=click.IntRange(0, 2**32 - 1),
    default=0,
    show_default=True,
    metavar="N",
    help="Seed of every random draw.",
)
jobs = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Threads to use; results do not depend on it.  [default: one a core]",
)
scheduler = click.option(
    "--scheduler", metavar="ADDRESS", help="Read, sample and resolve on this Dask cluster."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
