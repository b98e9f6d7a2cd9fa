"""Where independent tasks run: on this machine's threads or processes, or on a Dask cluster."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from contextvars import copy_context
from functools import partial
from typing import Any, TypeVar

Shared = TypeVar("Shared")
Task = TypeVar("Task")
Result = TypeVar("Result")
Advance = Callable[[int], object] | None
# Starts the task that a call makes, and gives a call that waits for its result.
Start = Callable[[Callable[[], Any]], Callable[[], Any]]

# What `heartbeat` needs to know about the `map` that the calling thread works for.
_running = threading.local()


def _as_it_is(task: Task) -> Task:
    return task


def _call(_: None, call: Callable[[], Result]) -> Result:
    return call()


class Workers:
    """Runs tasks on `jobs` threads, by default one a core."""

    def __init__(self, jobs: int | None = None) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self.jobs = jobs or cores or 1

    @property
    def here(self) -> "Workers":
        """This machine's threads, for tasks that read too much to be sent anywhere."""
        return self

    def map(
        self,
        function: Callable[[Shared, Task], Result],
        shared: Shared,
        tasks: Iterable[Any],
        *,
        prepare: Callable[[Any], Task] = _as_it_is,
        advance: Advance = None,
        processes: bool = False,
    ) -> Iterator[Result]:
        """Yield `function(shared, task)` for each task, in order, holding few results at a time.

        `function` is a module-level function that leaves `shared` as it is, and whose result
        depends on its arguments alone, so that it can run anywhere, and more than once.
        `advance` hears the `heartbeat` of tasks that run on this machine's threads.

        `prepare` makes each task from an item of `tasks`. It runs on this machine's threads, so it
        can cut a task's slice out of arrays that are never sent.

        `processes` is for tasks that spend their time in Python. On this machine they then run in
        child processes, which take a moment to start, and get a copy of `shared` with each task.
        """
        waiting: deque[Callable[[], Result]] = deque()
        with self._pool(function, shared, advance, processes) as start:
            for task in tasks:
                heartbeat()  # this may itself be a task
                waiting.append(start(partial(prepare, task)))
                if len(waiting) > 3 * self.jobs:
                    yield waiting.popleft()()
            while waiting:
                yield waiting.popleft()()

    def side_by_side(self, *calls: Callable[[], Any]) -> list[Any]:
        """What each call returns, made on this machine's threads. Give the longest first."""
        return list(self.here.map(_call, None, calls))

    @contextmanager
    def meanwhile(self, call: Callable[[], object]) -> Iterator[None]:
        """Make a short call on another of this machine's threads, if there is one to spare."""
        with ThreadPoolExecutor(1) as thread:
            made = thread.submit(copy_context().run, call)
            if self.here.jobs == 1:
                made.result()
            yield
            made.result()

    @contextmanager
    def _pool(
        self, function: Callable[..., Any], shared: object, advance: Advance, processes: bool
    ) -> Iterator[Start]:
        """A way to start tasks. Leaving it ends those that are unfinished."""
        abandoned = threading.Event()

        def enlist() -> None:
            _running.abandoned, _running.advance = abandoned, advance

        with ExitStack() as ending:  # which makes its calls last to first
            pool = ending.enter_context(ThreadPoolExecutor(self.jobs, initializer=enlist))
            if processes and self.jobs > 1:
                from ldadual.runtime.processes import Children  # slow to import, for a look-up

                children = Children(self.jobs)
                ending.callback(children.kill)
                function = partial(children.run, function)
            ending.callback(pool.shutdown, wait=False, cancel_futures=True)
            ending.callback(abandoned.set)

            def start(make: Callable[[], Any]) -> Callable[[], Any]:
                return pool.submit(copy_context().run, lambda: function(shared, make())).result

            yield start


def heartbeat(done: int = 0) -> None:
    """Call this often in a long task. It reports `done` more units of work, and ends the task
    if nobody waits for it any longer, as after Ctrl-C."""
    if not hasattr(_running, "abandoned"):
        return
    if _running.abandoned.is_set():
        raise CancelledError
    if done and _running.advance:
        _running.advance(done)
