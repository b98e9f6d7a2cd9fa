"""`Workers` on a Dask cluster.

Each task, and what the tasks share, goes as one parcel straight to a worker, so the scheduler holds
no data. Dask cannot make a parcel again that died with its worker: we send it anew.
"""

import asyncio
import gc
import hashlib
import io
import logging
import pickle
import threading
import time
import uuid
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import dask
import numpy as np
from distributed import Client, Future, KilledWorker, Security, comm

from ldadual.columns.arrays import UInt8
from ldadual.errors import UserError
from ldadual.runtime.progress import log
from ldadual.runtime.spill import spilled
from ldadual.runtime.workers import Advance, Start, Workers
from ldadual.version import VERSION

CONNECT_SECONDS = 4
WORKERLESS_SECONDS = 30  # long enough for a dead worker to be started again
# The three below were chosen by hand.
_WORKER_CONNECT_SECONDS = 10
_ATTEMPTS = 4  # at one task
_PAUSE_SECONDS = 0.3  # for the news of a worker's death to spread

# On a worker: what each shared parcel holds, by the parcel's id, for as long as Dask keeps it.
_opened: dict[int, Any] = {}
_opening = threading.Lock()


@contextmanager
def connect(address: str, jobs: int | None = None) -> Iterator["ClusterWorkers"]:
    """The workers of the scheduler at `address`, whose tasks `jobs` threads here prepare."""
    # Dask logs, with tracebacks, the failures that are told here in one line.
    dask_log = logging.getLogger("distributed")
    level = dask_log.level
    dask_log.setLevel(logging.CRITICAL)
    try:
        # Dask would go on knocking at a dead worker for 30 s.
        patience = {"distributed.comm.timeouts.connect": f"{_WORKER_CONNECT_SECONDS}s"}
        with dask.config.set(patience), _client(address) as client:
            yield ClusterWorkers(client, address, jobs)
    finally:
        dask_log.setLevel(level)


def _greet(*addresses: str) -> None:
    """Raise unless Dask answers at each. Its own timeout would wait for ever on a port that accepts
    and says nothing."""

    async def greet() -> None:
        security = Security().get_connection_args("client")
        for address in addresses:
            greeting = comm.connect(address, CONNECT_SECONDS, **security)
            await (await asyncio.wait_for(greeting, CONNECT_SECONDS)).close()

    with ThreadPoolExecutor(1) as thread:  # this one may have an event loop, as in a notebook
        thread.submit(asyncio.run, greet()).result()


def _client(address: str) -> Any:
    try:
        _greet(address)
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, TimeoutError) as error:
        raise UserError(
            f"no Dask scheduler answers at {address}; start one with `dask scheduler`"
        ) from error
    except (ValueError, TypeError, RuntimeError) as error:
        raise UserError(f"cannot use the scheduler address {address}: {error}") from error


class ClusterWorkers(Workers):
    """Runs tasks on a cluster, and repeats those of a worker that dies."""

    def __init__(self, client: Any, address: str, jobs_here: int | None = None) -> None:
        self._client, self._address, self._here = client, address, Workers(jobs_here)
        # The latest thing shared, by its hash. It stays, since chains share one leg after leg.
        self._shared: tuple[bytes, Future] | None = None
        self._sharing = threading.Lock()
        with self._failures():
            super().__init__(self._threads())
            self._check_versions()
            client.direct_to_workers = self._reaches_workers()
        log.info("using %d thread(s) of the cluster at %s", self.jobs, address)

    @property
    def here(self) -> Workers:
        return self._here

    @contextmanager
    def _pool(
        self, function: Callable[..., Any], shared: object, advance: Advance, processes: bool
    ) -> Iterator[Start]:
        common = spilled(_parcel((function, shared)))
        digest, name = hashlib.sha256(common.data).digest(), getattr(function, "__name__", "task")
        senders = ThreadPoolExecutor(self._here.jobs)

        def send(make: Callable[[], Any]) -> Future | None:
            """None if a worker died meanwhile."""
            parcel = _parcel(make())
            try:
                parcels = self._share(digest, common), self._scatter(parcel)
            except (OSError, KeyError, CancelledError):
                return None
            return self._client.submit(_run_task, *parcels, key=f"{name}-{uuid.uuid4().hex}")

        def start(make: Callable[[], Any]) -> Callable[[], Any]:
            sending = senders.submit(send, make)
            return lambda: self._finish(sending.result(), partial(send, make))

        try:
            yield start
        finally:
            senders.shutdown(wait=False, cancel_futures=True)
            gc.collect()  # each wait that timed out has left a cycle, which holds the parcels

    def _share(self, digest: bytes, parcel: UInt8) -> Future:
        with self._sharing:
            held = self._shared
            if not held or held[0] != digest or held[1].status != "finished":
                self._shared = held = None  # frees the workers of it first
                self._shared = held = digest, self._scatter(parcel)
            return held[1]

    def _scatter(self, parcel: UInt8) -> Future:
        return self._client.scatter([parcel], hash=False, timeout=WORKERLESS_SECONDS)[0]

    def _finish(self, future: Future | None, send_again: Callable[[], Future | None]) -> Any:
        with self._failures():
            for attempt in range(_ATTEMPTS):
                if attempt:
                    time.sleep(attempt * _PAUSE_SECONDS)
                    self._threads()
                    self._shared = None
                    future = send_again()
                if future is not None:
                    with suppress(CancelledError, KilledWorker):
                        return pickle.loads(self._wait_for(future))
            self._threads()
        raise UserError(
            f"a task took down several workers of {self._address}; give them more memory"
        )

    def _reaches_workers(self) -> bool:
        """Whether parcels can go straight to them. Behind a firewall, the scheduler relays them."""
        try:
            _greet(*self._client.nthreads())
        except (OSError, TimeoutError):
            log.info("the workers cannot be reached from here, so the scheduler relays all data")
            return False
        return True

    def _wait_for(self, future: Future) -> Any:
        while True:
            try:
                future.exception(timeout=2)  # only waits: a large result may take longer to fetch
                return future.result()
            except TimeoutError:
                self._threads()

    def _threads(self) -> int:
        """How many threads the cluster has. Waits a while for a cluster that cannot work."""
        deadline = time.monotonic() + WORKERLESS_SECONDS
        while obstacle := self._obstacle():
            if time.monotonic() > deadline:
                raise UserError(obstacle)
            time.sleep(0.2)
        return int(sum(self._client.nthreads().values()))

    def _obstacle(self) -> str | None:
        """Why no task can go on, if that is so.

        A Dask worker that is short of memory pauses, and keeps the tasks that it was given. It may
        never go on, so the whole run stalls once the other workers have done their share.
        """
        workers = self._client.scheduler_info(n_workers=-1)["workers"]
        if not workers:
            return (
                f"the scheduler at {self._address} has no workers; "
                f"start one with `dask worker {self._address}`"
            )
        paused = [address for address, about in workers.items() if about["status"] == "paused"]
        if not paused or any(self._client.call_stack().values()):  # or some task is running
            return None
        if len(paused) == len(workers) or any(self._client.processing(paused).values()):
            return f"the worker {paused[0]} has paused for lack of memory; give the workers more"
        return None

    def _check_versions(self) -> None:
        def installed() -> str:  # nested, so that it travels whole to a machine without ldadual
            try:
                from ldadual.version import VERSION
            except ImportError:
                return "no ldadual"
            return f"ldadual {VERSION}"

        found = {self._address: self._client.run_on_scheduler(installed)}
        for machine, version in (found | self._client.run(installed, on_error="ignore")).items():
            if version != f"ldadual {VERSION}":
                raise UserError(f"{machine} has {version}; install ldadual {VERSION} there")

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except UserError:
            raise
        except Exception as error:
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                raise UserError(f"lost the cluster at {self._address}; run again") from error
            raise


def _parcel(content: object) -> UInt8:
    """Plain bytes, since Dask would look for its own keys and tasks inside anything else."""
    pickle.dump(content, written := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
    return np.frombuffer(written.getbuffer(), np.uint8)


def _run_task(common: UInt8, task: UInt8) -> UInt8:
    with _opening:
        if id(common) not in _opened:
            _opened[id(common)] = pickle.loads(common.data)
            weakref.finalize(common, _opened.pop, id(common))
    function, shared = _opened[id(common)]
    return _parcel(function(shared, pickle.loads(task.data)))
