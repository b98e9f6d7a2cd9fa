"""Child processes, for tasks that hold Python's global lock.

`multiprocessing` would either fork a process that has threads, or import the user's script again in
each child. These children do neither, and they end with the parent, since their input then closes.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ldadual.errors import UserError
from ldadual.runtime.usage import keep_freed_memory

_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class Children:
    """A child process for each thread that calls `run`."""

    def __init__(self) -> None:
        self._by_thread: dict[int, subprocess.Popen[bytes]] = {}

    def run(self, function: Callable[..., Any], *arguments: object) -> Any:
        """What `function(*arguments)` returns or raises in the calling thread's child."""
        thread = threading.get_ident()
        if thread not in self._by_thread:
            self._by_thread[thread] = subprocess.Popen(
                [sys.executable, "-c", _PROGRAM, *map(str, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                pipesize=1 << 20,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
                process_group=0,  # so that Ctrl-C reaches only the parent
            )
        child = self._by_thread[thread]
        assert child.stdin and child.stdout
        try:
            pickle.dump((function, arguments), child.stdin, pickle.HIGHEST_PROTOCOL)
            child.stdin.flush()
            result, failure = pickle.load(child.stdout)
        except (BrokenPipeError, EOFError, pickle.UnpicklingError) as error:
            raise UserError("a worker process died; if memory is short, lower --jobs") from error
        if failure:
            raise failure
        return result

    def kill(self) -> None:
        """Make every call of `run` that is under way fail at once."""
        for child in list(self._by_thread.values()):
            child.kill()

    def close(self) -> None:
        for child in self._by_thread.values():
            with suppress(BrokenPipeError), child:
                child.kill()


def serve() -> None:
    """The child's side: answer calls until the parent goes."""
    keep_freed_memory(200)
    gc.set_threshold(200_000)  # as the command line has it
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    try:
        while True:
            function, arguments = pickle.load(sys.stdin.buffer)
            pickle.dump(_outcome(function, arguments), answers, pickle.HIGHEST_PROTOCOL)
            answers.flush()
    except (BrokenPipeError, EOFError, pickle.UnpicklingError):
        os._exit(0)


def _outcome(function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, Any]:
    try:
        return function(*arguments), None
    except Exception as error:
        error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return None, error
