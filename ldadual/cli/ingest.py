"""The `ingest` command, and the options of every command that reads bibliographies."""

from pathlib import Path
from typing import Any

import click

from ldadual.cli import options
from ldadual.cli.ids import previous_corrections, rows_from, table_options
from ldadual.ingest.options import FIELDS, FORMATS


def _columns(context: click.Context, option: click.Parameter, pairs: list[str]) -> dict[str, str]:
    columns = {}
    for pair in pairs:
        field, _, header = pair.partition("=")
        if field not in FIELDS or not header:
            raise click.BadParameter(f"write FIELD=HEADER, where FIELD is {', '.join(FIELDS)}")
        columns[field] = header
    return columns


# These become the keyword arguments of `ingest`.
reading_options = options.together(
    click.option(
        "--format",
        type=click.Choice(list(FORMATS)),
        metavar="NAME",
        help=f"Format of every input: {', '.join(FORMATS)}.  [default: told by content]",
    ),
    click.option(
        "--encoding",
        metavar="NAME",
        help="Text encoding of every input, such as cp1250.  [default: told by content]",
    ),
    click.option(
        "--name-order",
        type=click.Choice(["given-first", "surname-first"]),
        help="How to read a name with no comma.  [default: each file's prevailing order]",
    ),
    click.option(
        "--column",
        "columns",
        multiple=True,
        callback=_columns,
        metavar="FIELD=HEADER",
        help=f"The column of a table that holds a field: {', '.join(FIELDS)}. Repeatable.",
    ),
    click.option(
        "--author-separator",
        metavar="TEXT",
        help="What stands between two authors in a table.  [default: told by content]",
    ),
    click.option("--skip-bad", is_flag=True, help="List bad records and go on without them."),
)


@click.command()
@options.files("inputs", metavar="INPUT...", required=True)
@options.output("The corpus to write.")
@reading_options
@options.registry
@table_options
@previous_corrections
@options.jobs
@options.scheduler
@options.quiet
def ingest(
    inputs: tuple[Path, ...], output: Path, jobs: int | None, scheduler: str | None, **reading: Any
) -> None:
    """Read bibliographies into a corpus.

    An INPUT is a file (plain, .gz, .xz or .bz2), a folder of them, or - for standard input. Of
    the corrections, this stage applies the rows `duplicate` and `distinct`.

    \b
    Example:
      ldadual ingest dblp.xml.gz scopus.csv -o corpus.npz
    """
    from ldadual.pipeline.stages import stage
    from ldadual.pipeline.steps import CORPUS, REGISTRY
    from ldadual.runtime.jobs import open_workers

    files = [reading.pop(n) for n in ("corrections", "add_corrections", "previous_corrections")]
    options.spare_inputs("--output", output, *inputs, *files, reading["registry"])
    rows = rows_from(*files)
    with open_workers(jobs, scheduler) as workers:
        made = stage([REGISTRY, CORPUS], reading, workers, inputs=inputs, rows=rows)
    made.corpus.save(output)
