"""Commands that give a result back in a bibliometrician's terms: authors, network and match."""

from pathlib import Path
from typing import Any

import click

from ldadual.cli import options
from ldadual.cli.ingest import reading_options
from ldadual.query.options import MATCH_COLUMNS, MAX_AUTHORS, RECORD_COLUMNS, SORTS
from ldadual.runtime.progress import log

_ROWS_SHOWN = 25
_POSITIVE = click.IntRange(min=1)
_YEAR = click.IntRange(1000, 9999)

_folder = click.argument("folder", metavar="DIR", type=options.PATH)
_since = click.option("--since", type=_YEAR, metavar="YEAR", help="Count works from this year on.")
_until = click.option("--until", type=_YEAR, metavar="YEAR", help="Count works up to this year.")


@click.command()
@_folder
@click.option(
    "--top",
    type=_POSITIVE,
    metavar="N",
    help=f"Persons to list.  [default: {_ROWS_SHOWN} in a table, all with --json or -o]",
)
@click.option(
    "--sort",
    type=click.Choice(SORTS),
    default="works",
    show_default=True,
    metavar="COLUMN",
    help=f"One of {', '.join(SORTS)}.",
)
@_since
@_until
@click.option(
    "-o", "--output", type=options.PATH, metavar="FILE", help="Write a .csv or .xlsx file instead."
)
@options.as_json
@options.quiet
def authors(
    folder: Path,
    top: int | None,
    sort: str,
    since: int | None,
    until: int | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """Rank the persons by their works, citations or h-index.

    A work counts once, however many sources list it. Beside each person stands what counting by
    spelling would have given.

    \b
    Example:
      ldadual authors out --top 20 --sort citations --since 2015
    """
    from ldadual.api.result import Result
    from ldadual.cli.terminal import author_lines
    from ldadual.files.output import json_lines

    if output and as_json:
        raise click.UsageError("-o writes .csv or .xlsx, so it does not go with --json")
    result = Result.open(folder)
    if output:
        count = result.write_authors(output, top=top, sort=sort, since=since, until=until)
        log.info(f"wrote {count:,} persons to {output}")
        return
    shown = top if top or as_json else _ROWS_SHOWN
    rows = result.authors(top=shown, sort=sort, since=since, until=until)
    click.echo("\n".join(json_lines(rows) if as_json else author_lines(rows, sort)))
    if not top and len(rows) == shown:
        log.info(f"these are the first {shown}; give --top N for more, or -o FILE for all")


@click.command()
@_folder
@click.option(
    "-o",
    "--output",
    type=options.PATH,
    required=True,
    metavar="FILE",
    help="A .gexf or .graphml file, Pajek's .net, or VOSviewer's .json.",
)
@click.option(
    "--min-works",
    type=_POSITIVE,
    default=1,
    show_default=True,
    metavar="N",
    help="Leave out persons with fewer works.",
)
@click.option("--top", type=_POSITIVE, metavar="N", help="Keep only the N with most works.")
@click.option(
    "--max-authors",
    type=_POSITIVE,
    default=MAX_AUTHORS,
    show_default=True,
    metavar="N",
    help="A work with more authors makes no edges.",
)
@_since
@_until
@options.quiet
def network(
    folder: Path,
    output: Path,
    min_works: int,
    top: int | None,
    max_authors: int,
    since: int | None,
    until: int | None,
) -> None:
    """Write the co-author network.

    A node is a person, with its label and figures. An edge's weight is the number of works that
    two persons share.

    \b
    Example:
      ldadual network out -o coauthors.gexf --min-works 3
    """
    from ldadual.api.result import Result

    made = Result.open(folder).network(
        output, min_works=min_works, top=top, max_authors=max_authors, since=since, until=until
    )
    log.info(f"wrote {output}: {made.summary()}")


@click.command()
@_folder
@click.argument("more", metavar="", nargs=-1, type=options.PATH)
@click.option(
    "--roster",
    type=options.PATH,
    metavar="FILE",
    help="A table with the column name, and any of affiliation, email, orcid and doi.",
)
@click.option(
    "--works",
    type=options.PATH,
    metavar="FILE",
    help="Also write the works of each row of the roster, as .csv or .xlsx.",
)
@click.option(
    "--records",
    type=options.PATH,
    multiple=True,
    metavar="FILE...",
    help="Bibliographies with records that are not in the result.",
)
@click.option(
    "-o", "--output", type=options.PATH, metavar="FILE", help="Write a .csv or .xlsx file instead."
)
@options.as_json
@reading_options
@options.quiet
def match(
    folder: Path,
    more: tuple[Path, ...],
    roster: Path | None,
    works: Path | None,
    records: tuple[Path, ...],
    output: Path | None,
    as_json: bool,
    **reading: Any,
) -> None:
    """Find the persons on a staff list, or the authors of new records.

    It prints CSV, and changes nothing in DIR. An empty person means nobody in the result.

    \b
    Examples:
      ldadual match out --roster staff.csv --works papers.csv
      ldadual match out --records new.bib more.ris
    """
    from ldadual.api.result import Result
    from ldadual.files.output import json_lines
    from ldadual.output.tables import columns_of, lines, table_format, write_table
    from ldadual.store.result import StoredResult

    if bool(roster) == bool(records) or (roster and more):
        raise click.UsageError("give either --roster FILE or --records FILE...")
    if output and as_json:
        raise click.UsageError("-o writes .csv or .xlsx, so it does not go with --json")
    options.spare_inputs("--works", works, roster)
    options.spare_inputs("--output", output, roster, *records, *more)
    if output and works and output.resolve() == works.resolve():
        raise click.UsageError("-o and --works need a file each")
    result = Result.open(folder)
    if output:
        table_format(output)
        StoredResult.open(folder).spare(output)
    rows = result.match(roster, records=[*records, *more] or None, works=works, **reading)
    columns = columns_of(MATCH_COLUMNS if roster else RECORD_COLUMNS, rows)
    if output:
        write_table(output, columns)
    else:
        click.echo("\n".join(json_lines(rows)) if as_json else b"".join(lines(columns)), nl=as_json)
