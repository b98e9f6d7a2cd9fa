"""Commands that show a result in a browser: serve and report."""

from pathlib import Path

import click

from ldadual.cli import options


@click.command()
@options.folder
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help="The port to listen on.  [default: any free one]",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def serve(folder: Path, port: int, no_browser: bool) -> None:
    """Open the workbench, to see and correct every person.

    It serves DIR to this machine alone, until Ctrl-C. The first line on standard output is the
    address to open, which holds a secret. Decisions are saved in DIR as they are made, and the
    page, `update` or the next `run` applies them.

    \b
    Example:
      ldadual serve out
    """
    import threading
    import webbrowser

    from ldadual.web.server import serve

    def announce(address: str) -> None:
        click.echo(address)
        if not no_browser:  # some browsers return only when they are closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    serve(folder, port, announce)


@click.command()
@options.folder
@options.path("-o", "--output", default="report.html", show_default=True, help="The page to write.")
@options.quiet
def report(folder: Path, output: Path) -> None:
    """Write one HTML page about a result, which works offline.

    It holds a summary, the ranking of authors, topics, shared names, merged spellings, the last
    run's changes, search, and a review queue whose answers `--add-corrections` takes. Of a large
    result it holds a part; `serve` shows all.

    \b
    Example:
      ldadual report out -o report.html
    """
    from ldadual.store.result import StoredResult
    from ldadual.web.page import write_page

    write_page(StoredResult.open(folder), output)
