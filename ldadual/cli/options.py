"""Options that mean the same in every command that takes them."""

import logging
from pathlib import Path

import click

# Missing files are left to the library, which reports them as failures rather than usage errors.
PATH = click.Path(path_type=Path)


def spare_inputs(flag: str, output: Path | None, *inputs: Path | None) -> None:
    """Refuse an `output` that would replace one of the `inputs`."""
    if output and output.exists() and any(p and p.exists() and p.samefile(output) for p in inputs):
        raise click.BadParameter(f"{output} is also an input", param_hint=flag)


def _silence(context: click.Context, parameter: click.Parameter, quiet: bool) -> None:
    if quiet:
        logging.getLogger("ldadual").setLevel(logging.ERROR)


quiet = click.option(
    "-q",
    "--quiet",
    is_flag=True,
    expose_value=False,
    is_eager=True,
    callback=_silence,
    help="Print nothing on success.",
)
method = click.option(
    "--method",
    type=click.Choice(["profiles", "paper"]),
    default="profiles",
    show_default=True,
    help="The default resolver, or the paper's two algorithms.",
)
classifier = click.option(
    "--classifier", type=PATH, metavar="FILE", help="A classifier made by train-classifier."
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
    "--scheduler", metavar="ADDRESS", help="Run chains and blocks on this Dask cluster."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
