"""Applying the pending decisions, by running `ldadual update` and following its log.

It is a process of its own, so the workbench stays quick meanwhile, and outlives its failure.
"""

import re
import subprocess
import sys
import threading
from pathlib import Path

from ldadual.errors import Busy
from ldadual.web.opened import Data

# The stages of an update, in order, as its log names them and as the page does.
_STAGES = {
    "merge": "reading the result",
    "fold-in": "keeping the topics",
    "resolve-update": "correcting the persons",
    "assign-ids": "giving ids",
    "export": "writing the tables",
    "": "publishing",
}
_STAGE_ENDED = re.compile(r"([a-z-]+): (?:skipped|[0-9.]+ s)")


class Applying:
    """The latest update that the workbench started."""

    def __init__(self, folder: Path) -> None:
        self.status: Data = {"number": 0, "running": False, "error": "", "warnings": []}
        self._folder = folder
        self._process: subprocess.Popen[str] | None = None
        self._lock = threading.Lock()

    def start(self) -> None:
        with self._lock:
            if self.status["running"]:
                raise Busy("the pending decisions are being applied already")
            # -P keeps a file in the working folder from standing in for a module.
            command = [sys.executable, "-P", "-m", "ldadual", "update", f"--out={self._folder}"]
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                errors="replace",
            )
            started = {"number": self.status["number"] + 1, "running": True}
            self.status = started | {"error": "", "warnings": []} | _progress(0)
        threading.Thread(target=self._follow, args=[self._process], daemon=True).start()

    def stop(self) -> None:
        """End a running update, which then publishes nothing."""
        if self._process:
            self._process.terminate()
            self._process.wait()

    def _follow(self, process: "subprocess.Popen[str]") -> None:
        lines = []
        with process:
            for line in process.stdout or ():
                lines.append(line.strip())
                if (ended := _STAGE_ENDED.match(line)) and ended[1] in _STAGES:
                    self.status = self.status | _progress([*_STAGES].index(ended[1]) + 1)
        self.status = self.status | {
            "running": False,
            "error": _failure(process.returncode, lines),
            "warnings": [line for line in lines if line.startswith("warning")],
        }


def _progress(done: int) -> Data:
    return {"stage": [*_STAGES.values()][done], "done": done, "stages": len(_STAGES)}


def _failure(code: int, lines: list[str]) -> str:
    if code == 0:
        return ""
    if lines and 0 < code < 128:
        return lines[-1].removeprefix("error: ")
    return f"the update was stopped by signal {abs(code) % 128}"
