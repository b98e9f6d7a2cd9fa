"""Commands that read a result: show, explain, topics and review."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

import click

from ldadual.cli import options

Report = TypeVar("Report")

_RECORDS_EACH = 5


def _print(report: Report, as_text: Callable[[Report], Iterable[str]], as_json: bool) -> None:
    from ldadual.files.output import json_lines

    click.echo("\n".join(json_lines(report) if as_json else as_text(report)))


@click.command()
@options.folder
@click.argument("query", metavar="NAME-OR-ID", nargs=-1, required=True)
@click.option(
    "--all",
    "all_records",
    is_flag=True,
    help=f"List every record of a shared name, not each person's latest {_RECORDS_EACH}.",
)
@options.as_json
def show(folder: Path, query: tuple[str, ...], all_records: bool, as_json: bool) -> None:
    """Show the persons behind a name.

    NAME-OR-ID is a name, in any case and with or without accents, or a person id, a label, a
    mention (KEY#POSITION), an ORCID or a source's own author id. Near names are suggested.

    \b
    Example:
      ldadual show out "Wei Chen"
    """
    from ldadual.api.result import Result
    from ldadual.cli.terminal import found_lines

    records = None if all_records or as_json else _RECORDS_EACH
    _print(Result.open(folder).show(" ".join(query), records=records), found_lines, as_json)


@click.command()
@options.folder
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@options.as_json
def explain(folder: Path, first: str, second: str, as_json: bool) -> None:
    """Say why two mentions or persons are together or apart.

    A and B are mentions (KEY#POSITION), person ids or labels, as `show` and `review` list them.

    \b
    Example:
      ldadual explain out 'smith2020#1' 'smith2023#2'
    """
    from ldadual.api.result import Result
    from ldadual.cli.terminal import explanation_lines

    _print(Result.open(folder).explain(first, second), explanation_lines, as_json)


@click.command()
@options.folder
@click.option(
    "--top",
    type=click.IntRange(min=1),
    default=8,
    show_default=True,
    metavar="N",
    help="Words and authors to list for each topic.",
)
@options.as_json
def topics(folder: Path, top: int, as_json: bool) -> None:
    """List each topic's share, top words and top authors.

    \b
    Example:
      ldadual topics out --top 5
    """
    from ldadual.cli.terminal import topic_lines
    from ldadual.query.topics import describe_topics
    from ldadual.store.result import StoredResult

    result = StoredResult.open(folder)
    _print(describe_topics(result.corpus, result.topics, top=top), topic_lines, as_json)


@click.command()
@options.folder
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    default=50,
    show_default=True,
    metavar="N",
    help="Questions to list, and as many disagreements with known ids.",
)
@options.path(
    "-o",
    "--output",
    help="Write a corrections file instead: the stored rows, then a row for each question.",
)
@options.as_json
@options.quiet
def review(folder: Path, limit: int, output: Path | None, as_json: bool) -> None:
    """List the doubtful decisions most worth a curator's time.

    Merges and splits are ranked by doubt times the mentions at stake. With known ids, the places
    where the evidence disagrees with them follow. In the file that -o writes, fill in `same` or
    `different` and give it to `run --corrections`; rows left empty say nothing.

    \b
    Example:
      ldadual review out --limit 200 -o questions.csv
    """
    from ldadual.cli.terminal import review_lines
    from ldadual.explain.review import review, write_questions
    from ldadual.store.result import StoredResult

    if output and as_json:
        raise click.UsageError("-o writes a corrections file, so it does not go with --json")
    if output:
        write_questions(StoredResult.open(folder), output, limit=limit)
    else:
        _print(review(StoredResult.open(folder), limit=limit), review_lines, as_json)
