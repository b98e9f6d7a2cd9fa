"""`assign-ids`, `export` and `diff`, and the options for corrections and known ids."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ldadual.cli import options
from ldadual.cli.options import PATH
from ldadual.query.options import EXPORT_FORMATS
from ldadual.runtime.progress import log

if TYPE_CHECKING:
    from ldadual.corpus import Corpus
    from ldadual.corrections.rows import Correction
    from ldadual.ids.artifact import Ids
    from ldadual.resolve.resolution import Constraints


table_options = options.together(
    options.path(
        "--corrections", help="A table of action,mention,other. It replaces the stored corrections."
    ),
    options.path(
        "--add-corrections", help="Such a table, whose rows are added to the stored corrections."
    ),
)
correction_options = options.together(
    table_options,
    click.option(
        "--ignore-ids", is_flag=True, help="Resolve without ORCIDs, dblp's ids or any author ids."
    ),
    click.option(
        "--trust-ids",
        type=click.Choice(["scopus", "wos", "openalex", "id"], case_sensitive=False),
        multiple=True,
        help="Obey these author ids: OpenAlex's, which are not obeyed by default, or any in spite "
        "of --ignore-ids. Repeatable.",
    ),
)
previous_corrections = options.path(
    "--previous-corrections", help="The corrections that were stored with the previous result."
)
# The stage commands are given as files what `run` keeps in its folder.
constraint_options = options.together(
    correction_options,
    previous_corrections,
    options.path(
        "--previous-ids", help="The previous result's ids.npz, whose persons corrections may name."
    ),
    options.path("--save-corrections", help="Store the corrections here, with their mentions."),
)


def rows_from(table: Path | None, add: Path | None, stored: Path | None) -> "list[Correction]":
    """The rows that --corrections, --add-corrections and --previous-corrections put in force."""
    from ldadual.corrections.artifact import Corrections
    from ldadual.corrections.table import rows_in_force

    return rows_in_force(Corrections.load(stored, mapped=False).rows if stored else [], table, add)


def constraints_from(
    corpus: "Corpus",
    previous: "Ids | None",
    *,
    corrections: Path | None,
    add_corrections: Path | None,
    ignore_ids: bool,
    trust_ids: tuple[str, ...],
    previous_corrections: Path | None,
    save_corrections: Path | None,
) -> "Constraints":
    """The constraints that `constraint_options` ask for. `previous` is --previous-ids, loaded."""
    from ldadual.corrections.artifact import Corrections
    from ldadual.corrections.binder import bind_corrections
    from ldadual.corrections.constraints import constraints_for

    if save_corrections and not (corrections or add_corrections or previous_corrections):
        raise click.UsageError("--save-corrections needs --corrections or --previous-corrections")
    options.spare_inputs("--save-corrections", save_corrections, corrections, add_corrections)
    stored = Corrections.load(previous_corrections, mapped=False) if previous_corrections else None
    bound = bind_corrections(
        corpus, corrections, add=add_corrections, stored=stored, previous=previous
    )
    constraints = constraints_for(corpus, bound, ignore_ids=ignore_ids, trust_ids=trust_ids)
    if bound and save_corrections:
        bound.save(save_corrections)
    return constraints


@click.command("assign-ids")
@click.argument("corpus", type=PATH)
@click.argument("persons", type=PATH)
@click.argument("previous_ids", type=PATH, required=False)
@options.output("The ids file.")
@options.path("--changes", help="Also list the changes, as CSV.")
@options.quiet
def assign_ids(
    corpus: Path, persons: Path, previous_ids: Path | None, output: Path, changes: Path | None
) -> None:
    """Give each person a lasting id.

    With PREVIOUS_IDS, persons keep the ids that they had there, and no id is given twice. The
    output may be that same file.

    \b
    Example:
      ldadual assign-ids corpus.npz persons.npz old/ids.npz -o ids.npz
    """
    from ldadual.corpus import Corpus
    from ldadual.ids.artifact import Ids
    from ldadual.ids.changes import changes_since
    from ldadual.output.tables import write_table
    from ldadual.pipeline.stages import stage
    from ldadual.pipeline.steps import IDS
    from ldadual.resolve.resolution import Persons
    from ldadual.store.result import HeldResult

    options.spare_inputs("--output", output, corpus, persons)
    options.spare_inputs("--changes", changes, corpus, persons, previous_ids)
    previous = Ids.load(previous_ids, mapped=False) if previous_ids else None
    made = HeldResult(corpus=Corpus.load(corpus), persons=Persons.load(persons))
    ids = stage([IDS], {}, None, made=made, previous_ids=previous).ids
    found = changes_since(previous, ids)
    if changes:
        write_table(changes, found.columns(), "csv")
    ids.save(output)
    log.info(found.summary())


@click.command()
@click.argument("corpus", type=PATH)
@click.argument("persons", type=PATH)
@click.argument("ids", type=PATH)
@options.output("The folder for the tables.", metavar="DIR")
@click.option(
    "--format",
    type=click.Choice(EXPORT_FORMATS),
    default="csv",
    show_default=True,
    help="CSV, JSON Lines, or typed Parquet for R, pandas and Polars.",
)
@options.quiet
def export(corpus: Path, persons: Path, ids: Path, output: Path, format: str) -> None:
    """Write a result as tables.

    They are mentions, persons, records, and the retired ids with their successors.

    \b
    Example:
      ldadual export corpus.npz persons.npz ids.npz -o tables
    """
    from ldadual.corpus import Corpus
    from ldadual.ids.artifact import Ids
    from ldadual.output.export import export as write_tables
    from ldadual.resolve.resolution import Persons

    write_tables(Corpus.load(corpus), Persons.load(persons), Ids.load(ids), output, format=format)


@click.command()
@click.argument("before", type=PATH)
@click.argument("after", type=PATH)
@options.as_json
@options.quiet
def diff(before: Path, after: Path, as_json: bool) -> None:
    """Compare two results, person by person.

    Each is a result folder or a mentions table, and they need not share their ids. The changes go
    to standard output, with the columns of changes.csv, and a summary to standard error.

    \b
    Example:
      ldadual diff out/previous out
    """
    from ldadual.ids.diff import compare
    from ldadual.output.tables import json_object, lines

    changes = compare(before, after)
    table = changes.columns()
    pieces = json_object(changes.figures(), "changes", table) if as_json else lines(table)
    sys.stdout.buffer.writelines(pieces)
    log.info(changes.summary())


@click.command()
@options.folder
@options.quiet
def corrections(folder: Path) -> None:
    """Print the stored corrections.

    They come as a table that --corrections and --add-corrections take. Rows that were withdrawn
    by the last run are still in DIR/previous.

    \b
    Example:
      ldadual corrections out > corrections.csv
    """
    from ldadual.corrections.table import as_table
    from ldadual.store.pending import Pending, stored_rows
    from ldadual.store.result import StoredResult
    from ldadual.store.state import require_corrections

    result = StoredResult.open(folder)
    require_corrections(result.folder)
    rows = stored_rows(result)
    sys.stdout.buffer.write(as_table(rows).encode())
    for row in rows:
        if row.problem:
            log.info(f"{row.text} is not applied: {row.problem}")
    if pending := Pending(folder).decisions():
        log.info(f"pending decisions, which the next run or update applies: {len(pending):,}")
