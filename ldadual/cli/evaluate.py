"""The `evaluate` command."""

from pathlib import Path

import click

from ldadual.cli import options
from ldadual.cli.options import PATH
from ldadual.cli.training import ID_KINDS


@click.command()
@click.argument("mentions", type=PATH)
@click.argument("truth", type=PATH, required=False)
@click.option(
    "--ids",
    type=ID_KINDS,
    help="Which of the corpus's ids are the truth.  [default: the first of these that it has]",
)
@click.option("--by-name", is_flag=True, help="Also score each shared or split name.")
@options.as_json
@options.quiet
def evaluate(
    mentions: Path, truth: Path | None, ids: str | None, by_name: bool, as_json: bool
) -> None:
    """Score a result against labels or known ids.

    MENTIONS is a result folder, or a table of record,position,person. TRUTH is a table like that,
    or a corpus.npz whose own ids are the labels; by default, the result's corpus. One person per
    spelling is scored beside it, and so are a vendor's author ids if the corpus has them.

    \b
    Example:
      ldadual evaluate out/mentions.csv labels.csv --by-name
    """
    from ldadual.evaluation import report
    from ldadual.files.output import json_lines

    scored = report.evaluate(mentions, truth, ids=ids)
    if as_json:
        click.echo("\n".join(json_lines(scored.as_json(by_name=by_name))))
    else:
        click.echo(scored.as_text(by_name=by_name))
