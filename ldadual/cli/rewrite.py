"""The commands `rewrite` and `combine`."""

from pathlib import Path
from typing import Any

import click

from ldadual.cli import options
from ldadual.cli.ingest import reading_options


@click.command()
@options.folder
@options.files("inputs", metavar="INPUT...", required=True)
@options.output("Where to write.", metavar="FOLDER")
@click.option("--drop-duplicates", is_flag=True, help="Keep one record of each work.")
@click.option(
    "--keep-unknown", is_flag=True, help="Leave records that the result lacks as they are."
)
@reading_options
@options.quiet
def rewrite(folder: Path, inputs: tuple[Path, ...], output: Path, **choices: Any) -> None:
    """Write your exports again, with labels in place of names.

    Tools that go by names, such as VOSviewer and bibliometrix, then see persons. Each INPUT keeps
    its name and format, and is read with the options of the run that made DIR.

    \b
    Example:
      ldadual rewrite out scopus.csv savedrecs.txt -o cleaned --drop-duplicates
    """
    from ldadual.api.result import Result

    Result.open(folder).rewrite(inputs, output, **choices)


@click.command()
@options.folder
@options.files("inputs", metavar="INPUT...", required=True)
@options.output("Web of Science's plain text (.txt), Scopus's table (.csv), or RIS (.ris).")
@click.option("--skip-unknown", is_flag=True, help="Leave out records that the result lacks.")
@reading_options
@options.quiet
def combine(folder: Path, inputs: tuple[Path, ...], output: Path, **choices: Any) -> None:
    """Write one clean file from the exports of several vendors.

    It has one record a work, with labels in place of names, each field from the copy that has it
    best, institutions and countries, and references in one style. INPUT is what DIR was made from,
    in any format.

    \b
    Example:
      ldadual combine out scopus.csv savedrecs.txt -o combined.txt
    """
    from ldadual.api.result import Result

    Result.open(folder).combine(inputs, output, **choices)
