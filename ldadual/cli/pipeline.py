"""`run`, `update`, `backup` and `rollback`."""

import sys
from pathlib import Path
from typing import Any

import click

from ldadual.cli import options
from ldadual.cli.ids import correction_options, table_options
from ldadual.cli.ingest import reading_options
from ldadual.cli.options import PATH
from ldadual.cli.resolve import resolve_options
from ldadual.cli.sample import sampling_options

_out = options.path("-o", "--out", metavar="DIR", required=True, help="The folder of the result.")
_max_change = click.option(
    "--max-change",
    type=click.FloatRange(0, 1),
    metavar="FRACTION",
    help="Exit 3 and keep the previous result if more than this share of its mentions would "
    "change person or vanish. Without it, `run` does so if over a tenth of the records would go.",
)
_dry_run = click.option(
    "--dry-run", is_flag=True, help="Print the changes, as in changes.csv, and publish nothing."
)


@click.command()
@options.files("inputs", metavar="INPUT...", required=True)
@_out
@correction_options
@_max_change
@_dry_run
@options.method
@options.classifier
@options.registry
@resolve_options
@reading_options
@sampling_options
@options.seed
@options.jobs
@options.scheduler
@options.quiet
def run(**given: Any) -> None:
    """Give every mention a person.

    The INPUTs are the whole bibliography: files, folders of them, or - for standard input. The
    answer is DIR/mentions.csv. Running again into DIR keeps the persons' ids and the corrections,
    and skips the stages whose inputs and options are unchanged.

    \b
    Example:
      ldadual run papers.bib scopus.csv --out out
    """
    _build("run", **given)


@click.command()
@options.files("inputs", metavar="[NEW]...")
@_out
@options.path("--remove", help="Keys of records to drop, one a line.")
@table_options
@_max_change
@_dry_run
@reading_options
@options.jobs
@options.scheduler
@options.quiet
def update(**given: Any) -> None:
    """Add, replace or remove records in a result.

    It reconsiders only what they touch, with the options of the run that made DIR. That run's
    --encoding, --name-order, --column and --author-separator hold too, unless given here.
    With nothing but --out, it applies the decisions that were made in the workbench.

    \b
    Example:
      ldadual update new.bib --remove retracted.txt --out out
    """
    from ldadual.store.pending import Pending

    asked = any(map(given.get, ("inputs", "remove", "corrections", "add_corrections")))
    if not (asked or Pending(given["out"]).decisions()):
        raise click.UsageError(
            "give NEW records, --remove, --add-corrections or --corrections; no decision is pending"
        )
    _build("update", **given)


@click.command()
@options.folder
@click.argument("copy", type=PATH)
@options.quiet
def backup(folder: Path, copy: Path) -> None:
    """Copy a result, with its ids, corrections and pending decisions.

    COPY is a new folder or an earlier backup, which stays in COPY/previous. To restore it, back it
    up into a new folder, and run there.

    \b
    Example:
      ldadual backup out backup
    """
    from ldadual.store.backup import backup as make_copy

    make_copy(folder, copy)


@click.command()
@options.folder
@options.quiet
def rollback(folder: Path) -> None:
    """Go back to the previous result.

    Its persons and ids are current again. The decisions that the last run applied become pending,
    so the next run or update applies them again.

    \b
    Example:
      ldadual rollback out
    """
    from ldadual.store.backup import rollback as go_back

    go_back(folder)


def _build(
    command: str,
    inputs: tuple[Path, ...],
    out: Path,
    jobs: int | None,
    scheduler: str | None,
    **given: Any,
) -> None:
    from ldadual.output.tables import lines
    from ldadual.pipeline import runs
    from ldadual.runtime.jobs import open_workers

    with open_workers(jobs, scheduler) as workers:
        changes = getattr(runs, command)(inputs, out, workers=workers, **given)
    if given["dry_run"]:
        sys.stdout.buffer.writelines(lines(changes.columns()))
        if given["max_change"] is not None:
            runs.limit_change(changes, given["max_change"])
