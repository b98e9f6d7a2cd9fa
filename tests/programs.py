"""Run shell commands as a user would, with this environment's programs first on PATH."""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
BIN = Path(sys.executable).parent


def shell(command, folder, *, code=0, **variables):
    """Standard output and error together. The make that runs the tests passes nothing on."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("MAKE")}
    ended = subprocess.run(
        ["sh", "-ec", command],
        cwd=folder,
        env=inherited | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"} | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert ended.returncode == code, ended.stdout
    return ended.stdout


def code_blocks(page, language):
    """The fenced blocks of one language in a Markdown page."""
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
