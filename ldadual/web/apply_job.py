"""Apply the pending decisions, by an update in a process of its own.

That keeps the workbench responsive meanwhile, and lets it outlive a failure. The process runs this
module, which prints each change of its status as a line of JSON. An error or a warning is reported
as its `message` and, if it is about a correction, as a `notice` too.
"""

import json
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from ldadual.errors import Busy, UserError


class Applying:
    """The latest update that the workbench started."""

    def __init__(self, folder: Path) -> None:
        self.status: dict[str, Any] = {"number": 0, "running": False, "error": None, "warnings": []}
        self._folder = folder
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def start(self) -> None:
        """Start an update, unless one is running."""
        with self._lock:
            if self.status["running"]:
                return
            # -P keeps a file in the working folder from standing in for a module.
            command = [sys.executable, "-P", "-m", __name__, str(self._folder)]
            self._process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
            )
            started = {"number": self.status["number"] + 1, "running": True}
            progress = {"stage": "starting", "done": 0, "stages": 1}
            self.status = started | progress | {"error": None, "warnings": []}
        threading.Thread(target=self._follow, args=[self._process], daemon=True).start()

    def stop(self) -> None:
        """End a running update, which then publishes nothing."""
        if self._process:
            self._process.terminate()
            self._process.wait()

    def _follow(self, process: "subprocess.Popen[bytes]") -> None:
        with process:
            for line in process.stdout or ():
                with suppress(ValueError):  # a line that a kill has cut off
                    self.status = self.status | json.loads(line)
        stopped = _told(f"the update was stopped, with code {process.returncode}")
        error = self.status["error"] or (stopped if process.returncode else None)
        self.status = self.status | {"running": False, "error": error}


def _told(message: str, notice: object = None) -> dict[str, object]:
    return {"message": message, "notice": notice}


def _tell(**status: object) -> None:
    print(json.dumps(status), flush=True)


def _update(folder: Path) -> None:
    from ldadual.corrections.notices import Contradiction
    from ldadual.pipeline.runs import update
    from ldadual.runtime.jobs import open_workers
    from ldadual.store.cache import report_in
    from ldadual.store.result import StoredResult

    try:
        earlier = report_in(StoredResult.open(folder).folder).get("warnings", [])
        with open_workers(None, None) as workers:
            update(
                [],
                folder,
                workers=workers,
                progress=lambda step: _tell(stage=step.doing, done=step.done, stages=step.total),
            )
        report = report_in(StoredResult.open(folder).folder)
        notices = {notice["warning"]: notice for notice in report.get("notices", [])}
        # A warning that the run before gave too was not caused by these decisions.
        warnings = enumerate(report.get("warnings", []))
        _tell(warnings=[_told(text, notices.get(n)) for n, text in warnings if text not in earlier])
    except Contradiction as error:
        _tell(error=_told(str(error), error.notice.as_json()))
    except Busy:
        _tell(error=_told("another run is writing to this folder; apply again when it has ended"))
    except (UserError, OSError, MemoryError) as error:
        _tell(error=_told(str(error) or "out of memory"))


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    _update(Path(sys.argv[1]))
