"""Child processes, for tasks that hold Python's global lock.

They come from loky, since `multiprocessing` would either fork a process that has threads, or import
the user's script again in each child.
"""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psutil
from loky import BrokenProcessPool, ProcessPoolExecutor

from ldadual.errors import UserError
from ldadual.runtime.memory import tune_memory


class Children:
    """A pool of `jobs` child processes, which start with the first call."""

    def __init__(self, jobs: int) -> None:
        self._pool = ProcessPoolExecutor(
            jobs, initializer=_set_up, initargs=(os.getpid(),), env={"OPENBLAS_NUM_THREADS": "1"}
        )

    def run(self, function: Callable[..., Any], *arguments: object) -> Any:
        """What `function(*arguments)` returns or raises in a child. Call it on a helper thread."""
        if sys.platform != "win32":  # a child inherits this, so Ctrl-C cannot hit it as it starts
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return self._pool.submit(function, *arguments).result()
        except BrokenProcessPool as error:
            raise UserError("a worker process died; if memory is short, lower --jobs") from error

    def kill(self) -> None:
        """End the children, and make every call of `run` that is under way fail."""
        self._pool.shutdown(kill_workers=True)


def _set_up(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C, and ends its children
    tune_memory()
    sys.stdout = sys.stderr
    threading.Thread(target=_exit_after, args=(parent,), daemon=True).start()


def _exit_after(pid: int) -> None:
    """Loky's children would wait for ever after their parent was killed."""
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)
    os._exit(0)
