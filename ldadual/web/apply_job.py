"""Apply the pending decisions, by an update in a process of its own.

That keeps the workbench responsive meanwhile, and lets it outlive a failure. The process runs this
module. It waits for a line on its standard input, and then prints each change of its status as a
line of JSON. An error or a warning is reported as its `message` and, if it is about a correction,
as a `notice` too.
"""

import gc
import json
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from ldadual.errors import Busy, UserError
from ldadual.runtime.memory import tune_memory


class Applying:
    """The latest update that the workbench started."""

    def __init__(self, folder: Path) -> None:
        self.status: dict[str, Any] = {"number": 0, "running": False, "error": None, "warnings": []}
        self._folder, self._lock = folder, threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None  # running, or waiting to

    def prepare(self) -> None:
        """Launch the next update's process early. Its imports are a third of a small update."""
        with self._lock, suppress(OSError):  # `start` then tries again
            self._process = self._process or self._launch()

    def start(self) -> None:
        """Start an update, unless one is running."""
        with self._lock:
            if self.status["running"]:
                return
            if not self._process or self._process.poll() is not None:
                self._end_process()
                self._process = self._launch()
            started = {"number": self.status["number"] + 1, "running": True}
            progress = {"stage": "starting", "done": 0, "stages": 1}
            self.status = started | progress | {"error": None, "warnings": []}
            threading.Thread(target=self._follow, args=[self._process], daemon=True).start()

    def stop(self) -> None:
        """End the process. A running update then publishes nothing."""
        with self._lock:
            self._end_process()

    def _launch(self) -> "subprocess.Popen[bytes]":
        # -P keeps a file in the working folder from standing in for a module.
        command = [sys.executable, "-P", "-m", __name__, str(self._folder)]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def _end_process(self) -> None:
        if process := self._process:
            process.terminate()
            if not self.status["running"]:  # otherwise `_follow` closes its pipes
                process.communicate()
            process.wait()
            self._process = None

    def _follow(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        with process:
            with suppress(OSError), process.stdin:  # the exit code says if it has died
                process.stdin.write(b"go\n")
            for line in process.stdout:
                with suppress(ValueError):  # a line that a kill has cut off
                    self.status = self.status | json.loads(line)
        stopped = _told(f"the update was stopped, with code {process.returncode}")
        error = self.status["error"] or (stopped if process.returncode else None)
        with self._lock:
            self.status, self._process = self.status | {"running": False, "error": error}, None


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

    gc.freeze()  # the collector need not search the modules' objects again, nor at the exit
    if not sys.stdin.readline():  # the workbench has gone
        return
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
    for ending in (signal.SIGTERM, signal.SIGINT):
        signal.signal(ending, lambda number, frame: sys.exit(128 + number))
    tune_memory()
    _update(Path(sys.argv[1]))
