"""A real Dask scheduler and worker processes, all on loopback."""

import os
import signal
import socket
import time

import numpy as np
import pytest
from distributed import get_worker

from ldadual.errors import UserError
from ldadual.pipeline.stages import resolve_sharing
from ldadual.resolve.profiles import blocking
from ldadual.runtime import cluster
from ldadual.runtime.jobs import open_workers
from ldadual.runtime.workers import Workers
from ldadual.topics import sample
from tests.runtime.dask_cluster import Cluster, wait_until


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as started:
        yield started


@pytest.fixture
def two_workers(running):
    running.have_workers(2)
    return running


def parcels(running):
    with running.client() as client:
        return sum(client.run(lambda dask_worker: len(dask_worker.data)).values())


def count_uses(shared, task):
    """How many tasks, this one included, have seen this worker's copy of what is shared."""
    shared["uses"] = shared.get("uses", 0) + 1
    time.sleep(0.02)
    return os.getpid(), shared["uses"], int(shared["large"][task])


def refuse(shared, task):
    raise UserError(f"no {task}")


def test_a_run_gives_the_same_bytes_on_a_cluster(two_workers, cli, sample_data, tmp_path):
    for method in ("profiles", "paper"):
        run = ["run", sample_data / "records.xml", "--method", method, "--chains", 2, "-q", "--out"]
        local, remote = tmp_path / f"local-{method}", tmp_path / f"remote-{method}"
        cli(*run, local)
        assert cli(*run, remote, "--scheduler", two_workers.address).stderr == ""
        for file in ("topics.npz", "profiles.npz", "persons.npz", "mentions.csv"):
            assert (local / file).read_bytes() == (remote / file).read_bytes()


def test_what_is_shared_stays_from_map_to_map_and_is_freed_afterwards(two_workers):
    shared, results = {"large": np.arange(100)}, []
    with open_workers(None, two_workers.address) as workers:
        for _ in range(3):
            results += workers.map(count_uses, shared, range(12), prepare=lambda task: 2 * task)
        shared["large"][:] = 7  # the same object with other contents is another thing
        changed = list(workers.map(count_uses, shared, [3]))
        assert parcels(two_workers)
    assert [value for _, _, value in results] == [*range(0, 24, 2)] * 3
    assert len({pid for pid, _, _ in results}) == 2
    assert max(uses for _, uses, _ in results) > 12
    assert changed[0][1:] == (1, 7)
    wait_until(lambda: not parcels(two_workers))


def test_the_scheduler_relays_if_the_workers_cannot_be_reached(two_workers, monkeypatch):
    monkeypatch.setattr(cluster.ClusterWorkers, "_reaches_workers", lambda self: False)
    with open_workers(None, two_workers.address) as workers:
        assert list(workers.map(max, 5, [3, 8])) == [5, 8]


def test_a_tasks_own_error_reaches_the_caller(two_workers):
    with pytest.raises(UserError, match="^no luck$"), open_workers(1, two_workers.address) as w:
        list(w.map(refuse, None, ["luck"]))


def test_another_version_on_the_cluster_is_refused(two_workers, monkeypatch):
    monkeypatch.setattr(cluster, "VERSION", "99.0")
    with (
        pytest.raises(UserError, match="install ldadual 99.0"),
        open_workers(1, two_workers.address),
    ):
        pass


@pytest.mark.parametrize("stage", ["sample", "resolve"])
def test_a_stage_survives_a_worker_killed_in_a_task(stage, two_workers, sample_corpus, monkeypatch):
    monkeypatch.setattr(blocking, "TASK_MENTIONS", 60)
    monkeypatch.setattr(cluster, "_WORKER_CONNECT_SECONDS", 1)
    topics = sample(sample_corpus, chains=2, iterations=2)
    with two_workers.client() as client:
        victim = min(client.run(os.getpid).values())

    def digest(workers):
        if stage == "sample":
            return sample(sample_corpus, chains=6, iterations=20, workers=workers).digest
        return resolve_sharing(sample_corpus, topics, workers=workers).digest

    class Fatal(Workers):
        here = Workers()

        def map(self, function, shared, tasks, **others):
            return workers.map(run_or_die, (function, shared, victim), tasks, **others)

    with open_workers(None, two_workers.address) as workers:
        remote = digest(Fatal())
    (process,) = (process for process in two_workers.processes if process.pid == victim)
    assert process.wait(30) == -signal.SIGKILL
    assert remote == digest(Workers())


def run_or_die(doomed, task):
    function, shared, victim = doomed
    if os.getpid() == victim:
        os.kill(victim, signal.SIGKILL)
    time.sleep(0.05)  # so that neither worker can take all the tasks
    return function(shared, task)


def pause(dask_worker, paused):
    """Dask's own monitor pauses a worker whose memory is over this share of its limit."""
    dask_worker.memory_manager.memory_pause_fraction = 1e-9 if paused else 0.8


def pause_own_worker(shared, task):
    worker = get_worker()
    pause(worker, True)
    wait_until(lambda: worker.status.name == "paused")


def test_workers_that_pause_for_lack_of_memory_are_an_error(two_workers, monkeypatch):
    monkeypatch.setattr(cluster, "WORKERLESS_SECONDS", 0.3)
    try:
        with (
            pytest.raises(UserError, match="paused for lack of memory"),
            open_workers(1, two_workers.address) as workers,
        ):
            list(workers.map(pause_own_worker, None, range(10)))
    finally:
        with two_workers.client() as client:
            client.run(pause, paused=False)


def test_no_workers_and_then_no_scheduler_are_clear_errors(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "WORKERLESS_SECONDS", 0.3)
    with Cluster(tmp_path) as lonely:
        with pytest.raises(UserError, match="has no workers"), open_workers(1, lonely.address):
            pass
        lonely.have_workers(1)
        with (
            pytest.raises(UserError, match="lost the cluster"),
            open_workers(1, lonely.address) as w,
        ):
            for _ in w.map(max, 0, range(100)):
                lonely.scheduler.kill()


@pytest.mark.parametrize("listening", [False, True])
def test_an_unreachable_scheduler_is_one_line(listening, cli, sample_corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    sample_corpus.save(tmp_path / "corpus.npz")
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        if listening:
            ours.listen()
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        command = ["sample", tmp_path / "corpus.npz", "-o", tmp_path / "topics.npz"]
        (line,) = cli(*command, "--scheduler", address, code=1).stderr.splitlines()
    assert f"no Dask scheduler answers at {address}" in line


def test_a_malformed_address_is_refused():
    with (
        pytest.raises(UserError, match="scheduler address"),
        open_workers(1, "tcp://127.0.0.1:port"),
    ):
        pass
