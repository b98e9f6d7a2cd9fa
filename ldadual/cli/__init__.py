"""The command line. Commands parse, make one library call and print; heavy imports wait."""

import errno
import importlib
import io
import logging
import os
import signal
import sys
from typing import Any

import click

from ldadual.errors import UserError
from ldadual.files.output import inert
from ldadual.files.permissions import derived_from
from ldadual.runtime.memory import tune_memory
from ldadual.version import VERSION

# Each command, in the order that `--help` lists them, and the module that defines it.
COMMANDS = {
    "run": "pipeline",
    "update": "pipeline",
    "authors": "rankings",
    "institutions": "rankings",
    "countries": "rankings",
    "network": "rankings",
    "combine": "rewrite",
    "rewrite": "rewrite",
    "match": "rankings",
    "show": "inspection",
    "explain": "inspection",
    "topics": "inspection",
    "review": "inspection",
    "serve": "web",
    "report": "web",
    "corrections": "ids",
    "backup": "pipeline",
    "rollback": "pipeline",
    "diff": "ids",
    "evaluate": "evaluate",
    "ingest": "ingest",
    "sample": "sample",
    "featurize": "training",
    "train-classifier": "training",
    "resolve-sharing": "resolve",
    "resolve-variants": "resolve",
    "assign-ids": "ids",
    "export": "ids",
}


class _InertFormatter(logging.Formatter):
    """Messages quote keys and file names, which may hold a terminal's escape sequences."""

    def format(self, record: logging.LogRecord) -> str:
        return "\n".join(map(inert, super().format(record).split("\n")))


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"ldadual.cli.{COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command

    def invoke(self, ctx: click.Context) -> Any:
        """Run a command. This is the one place where a failure becomes a line and an exit code."""
        log = logging.getLogger("ldadual")
        log.handlers = [logging.StreamHandler(sys.stderr)]
        log.handlers[0].setFormatter(_InertFormatter())
        log.setLevel(logging.INFO)
        try:
            with derived_from():
                result = super().invoke(ctx)
            sys.stdout.flush()
            return result
        except UserError as error:
            message, code = str(error), error.exit_code
        except OSError as error:
            if _is_closed_pipe(error):  # the reader, such as `head`, has all that it wants
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                ctx.exit(0)
            place = f"{error.filename}: " if error.filename else ""
            message, code = f"{place}{error.strerror or error}", 1
        except MemoryError:
            message, code = "out of memory", 1
        finally:
            log.handlers = []
            log.setLevel(logging.NOTSET)
        click.echo(f"error: {inert(' '.join(message.splitlines()))}", err=True)
        ctx.exit(code)


def _is_closed_pipe(error: OSError) -> bool:
    """On Windows, writing to a pipe that nobody reads fails as a bare "invalid argument"."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return not (error.winerror or error.filename or sys.stdout.isatty())
    return isinstance(error, BrokenPipeError)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="ldadual")
def cli() -> None:
    """Find out who is who in a bibliography.

    \b
    Example:
      ldadual run papers.bib --out out
    """


def main() -> None:
    """The `ldadual` program. SIGTERM unwinds it as Ctrl-C does, so partial files are removed."""
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            # Windows would write a file or a pipe in its code page, which lacks most letters.
            stream.reconfigure(encoding="utf-8", errors=stream.errors, newline="\n")
    tune_memory()
    # Click would expand wildcards and variables in every argument, also in a name or a title.
    cli(prog_name="ldadual", windows_expand_args=False)
