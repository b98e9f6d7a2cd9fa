"""Commands that give a result back in a bibliometrician's terms: rankings, networks and matches."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ldadual.cli import options
from ldadual.cli.ingest import reading_options
from ldadual.cli.options import Command
from ldadual.query.options import (
    FILTERS,
    GROUPINGS,
    MAX_AUTHORS,
    PLACE_SORTS,
    RECORD_COLUMNS,
    SORTS,
)
from ldadual.record_types import TYPES
from ldadual.runtime.progress import log

if TYPE_CHECKING:
    from ldadual.api.result import Result

_ROWS_SHOWN = 25
_POSITIVE = click.IntRange(min=1)
_YEAR = click.IntRange(1000, 9999)


_output = options.path("-o", "--output", help="Write a .csv or .xlsx file instead.")
_filters = options.together(
    click.option("--since", type=_YEAR, metavar="YEAR", help="Count works from this year on."),
    click.option("--until", type=_YEAR, metavar="YEAR", help="Count works up to this year."),
    click.option(
        "--type",
        type=click.Choice(TYPES, case_sensitive=False),
        multiple=True,
        metavar="TYPE",
        help=f"Count works of this type: {', '.join(TYPES)}. Repeatable.  "
        "[default: all but erratum and retraction]",
    ),
    click.option(
        "--institution",
        multiple=True,
        metavar="NAME",
        help="Count works written at this institution: its name, a spelling or its ROR id. "
        "Repeatable.",
    ),
    click.option(
        "--country",
        multiple=True,
        metavar="NAME",
        help="Count works written in this country: any usual name, or its ISO code. Repeatable.",
    ),
)


def _ranking_options(sorts: Sequence[str]) -> Callable[[Command], Command]:
    top = click.option(
        "--top",
        type=_POSITIVE,
        metavar="N",
        help=f"Rows to list.  [default: {_ROWS_SHOWN} in a table, all with --json or -o]",
    )
    sort = click.option(
        "--sort",
        type=click.Choice(sorts),
        default="works",
        show_default=True,
        metavar="COLUMN",
        help=f"One of {', '.join(sorts)}.",
    )
    return options.together(
        options.folder, top, sort, _filters, _output, options.as_json, options.quiet
    )


def _rank(
    command: str, folder: Path, output: Path | None, as_json: bool, top: int | None, **given: Any
) -> None:
    """Call the method of `Result` that has the command's name, and print or write its rows."""
    from ldadual.api.result import Result
    from ldadual.cli.terminal import ranking_lines
    from ldadual.files.output import json_lines

    if output and as_json:
        raise click.UsageError("-o writes .csv or .xlsx, so it does not go with --json")
    result = Result.open(folder)
    if output:
        count = getattr(result, f"write_{command}")(output, top=top, **given)
        log.info(f"wrote {count:,} {command} to {output}")
    else:
        shown = top if top or as_json else _ROWS_SHOWN
        rows = getattr(result, command)(top=shown, **given)
        click.echo("\n".join(json_lines(rows) if as_json else ranking_lines(rows, given["sort"])))
        if not top and len(rows) == shown:
            log.info(f"these are the first {shown}; give --top N for more, or -o FILE for all")
    _tell_coverage(result, command, given)


def _tell_coverage(result: "Result", of: str, given: dict[str, Any]) -> None:
    if place := {"institutions": "institution", "countries": "country"}.get(of):
        works, bare, unresolved = result.coverage(of, **{f: given[f] for f in FILTERS}).values()
        more = f", and the addresses of {unresolved:,} more name no {place}" if unresolved else ""
        log.info(f"of {works:,} works, {bare:,} ({bare / max(works, 1):.1%}) have no address{more}")


@click.command()
@_ranking_options(SORTS)
def authors(**given: Any) -> None:
    """Rank the persons by their works, citations or h-index.

    A work counts once, however many sources list it. Beside each person stands what counting by
    spelling would have given. With --institution or --country, a person's work counts if that
    person gave such an address on it.

    \b
    Example:
      ldadual authors out --top 20 --sort citations --since 2015
    """
    _rank("authors", **given)


@click.command()
@_ranking_options(PLACE_SORTS)
def institutions(**given: Any) -> None:
    """Rank the institutions by their works, citations or h-index.

    A work counts once for each institution on it. --country lists the institutions in that
    country, and --institution lists that one with its partners.

    \b
    Example:
      ldadual institutions out --top 20 --sort fractional
    """
    _rank("institutions", **given)


@click.command()
@_ranking_options(PLACE_SORTS)
def countries(**given: Any) -> None:
    """Rank the countries by their works, citations or h-index.

    A work counts once for each country on it. --institution or --country lists the countries on
    the works with such an address.

    \b
    Example:
      ldadual countries out --since 2015 -o countries.xlsx
    """
    _rank("countries", **given)


@click.command()
@options.folder
@options.output("A .gexf or .graphml file, Pajek's .net, or VOSviewer's .json.")
@click.option(
    "--of",
    type=click.Choice(GROUPINGS),
    default="persons",
    show_default=True,
    help="What the nodes are.",
)
@click.option(
    "--min-works",
    type=_POSITIVE,
    default=1,
    show_default=True,
    metavar="N",
    help="Leave out nodes with fewer works.",
)
@click.option("--top", type=_POSITIVE, metavar="N", help="Keep only the N with most works.")
@click.option(
    "--max-authors",
    type=_POSITIVE,
    metavar="N",
    help=f"A work with more authors makes no edges.  [default: {MAX_AUTHORS} for persons, and no "
    "limit for institutions and countries]",
)
@_filters
@options.quiet
def network(folder: Path, output: Path, max_authors: int | None, **given: Any) -> None:
    """Write the network of co-authors, institutions or countries.

    A node carries its label and figures. An edge's weight is the number of works that its two
    nodes share.

    \b
    Example:
      ldadual network out -o coauthors.gexf --min-works 3
    """
    from ldadual.api.result import Result

    result = Result.open(folder)
    made = result.network(output, max_authors=max_authors or "auto", **given)
    log.info(f"wrote {output}: {made.summary()}")
    _tell_coverage(result, given["of"], given)


@click.command()
@options.folder
@options.files("more", metavar="")
@options.path(
    "--roster",
    help="A staff list: names, and any of institution, department, ids and years of employment. "
    "An earlier output of this command, once checked, is one too.",
)
@options.path("--works", help="Also write the works of each row of the roster, as .csv or .xlsx.")
@options.path(
    "--totals", help="Also write each row's works, fractional works, citations and h-index."
)
@click.option(
    "--by", metavar="COLUMN", help="Write the totals for each value of this column of the roster."
)
@click.option("--employed", is_flag=True, help="Count only works from a row's years of employment.")
@options.path(
    "--records",
    multiple=True,
    callback=options.expand_wildcards,
    metavar="FILE...",
    help="Bibliographies with records that are not in the result.",
)
@_filters
@_output
@options.as_json
@reading_options
@options.quiet
def match(
    folder: Path,
    more: tuple[Path, ...],
    roster: Path | None,
    works: Path | None,
    totals: Path | None,
    records: tuple[Path, ...],
    output: Path | None,
    as_json: bool,
    **given: Any,
) -> None:
    """Find the persons on a staff list, or the authors of new records.

    It prints CSV, and changes nothing in DIR. An empty person means nobody in the result.

    \b
    Examples:
      ldadual match out --roster staff.csv --works papers.csv
      ldadual match out --roster staff.xlsx --totals departments.xlsx --by Department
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
    options.spare_inputs("--totals", totals, roster)
    options.spare_inputs("--output", output, roster, *records, *more)
    written = [path.resolve() for path in (output, works, totals) if path]
    if len(set(written)) < len(written):
        raise click.UsageError("-o, --works and --totals need a file each")
    result = Result.open(folder)
    if output:
        table_format(output)
        StoredResult.open(folder).spare(output)
    given |= {"records": [*records, *more] or None, "works": works, "totals": totals}
    rows = result.match(roster, **given)
    columns = columns_of(list(rows[0]) if roster else RECORD_COLUMNS, rows)
    if output:
        write_table(output, columns)
    else:
        click.echo("\n".join(json_lines(rows)) if as_json else b"".join(lines(columns)), nl=as_json)
