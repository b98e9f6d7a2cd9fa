"""Write commands.md from each command's --help. `make docs` runs this."""

from pathlib import Path

import click

from ldadual.cli import COMMANDS, cli

HEAD = """\
# Commands

<!-- Written by `make docs` from each command's --help. -->

Results go to files or standard output, and logs and progress to standard error. A file appears
whole or not at all. [nightly.md](nightly.md) describes the folder that `run` and `update` write.

| Exit code | Meaning |
|---|---|
| 0 | Success |
| 1 | A failure, told in one line |
| 2 | A usage error |
| 3 | More would change than `--max-change` allows |
| 4 | Another run holds the folder |

| Command | What it does |
|---|---|
"""


def reference() -> str:
    root = click.Context(cli, info_name="ldadual", terminal_width=96, **cli.context_settings)
    rows, sections = [], []
    for name in COMMANDS:
        command = cli.get_command(root, name)
        assert command is not None
        text = command.get_help(click.Context(command, root, info_name=name))
        rows.append(f"| [`{name}`](#{name}) | {command.get_short_help_str(200)} |\n")
        sections.append(f"\n## {name}\n\n```text\n{text}\n```\n")
    return HEAD + "".join(rows + sections)


if __name__ == "__main__":
    Path(__file__).with_name("commands.md").write_text(reference(), encoding="utf-8")
