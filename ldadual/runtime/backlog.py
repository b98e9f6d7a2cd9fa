"""Calls that another thread makes one after the other, while the work goes on."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context


class Backlog:
    """Once a call has failed, no later one is made, and `add` and `wait` raise its error."""

    def __init__(self) -> None:
        self._owner, self._thread = threading.get_ident(), ThreadPoolExecutor(1)
        self._last: Future[None] | None = None

    def add(self, call: Callable[[], object], *, slow: bool = False) -> None:
        """Make the call after the earlier ones. One that is not `slow` may be made at once."""
        before = self._last

        def in_turn() -> None:
            if before:
                before.result()
            call()

        if threading.get_ident() != self._owner:  # it comes from a call that has its turn
            call()
        elif slow or (before and not before.done()):
            self._last = self._thread.submit(copy_context().run, in_turn)
        else:
            in_turn()

    def wait(self) -> None:
        if self._last:
            self._last.result()

    def close(self) -> None:
        """Let the calls that are left end, whatever becomes of them."""
        self._thread.shutdown()
