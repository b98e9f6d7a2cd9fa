"""From --jobs and --scheduler to the workers that they ask for."""

from collections.abc import Iterator
from contextlib import contextmanager

from ldadual.errors import UserError
from ldadual.runtime.memory import spare_memory
from ldadual.runtime.workers import Workers


@contextmanager
def open_workers(jobs: int | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    """Threads, or the workers of the Dask scheduler at the address `scheduler`."""
    if not scheduler:
        yield Workers(jobs)
        return
    try:
        from ldadual.runtime.cluster import connect
    except ModuleNotFoundError as error:
        raise UserError("--scheduler needs Dask: install ldadual[cluster]") from error
    spare_memory()  # the workers add cores, but this machine's memory still limits the corpus
    with connect(scheduler, jobs) as workers:
        yield workers
