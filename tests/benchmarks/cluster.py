"""A run on four Dask worker processes of this machine, beside a local run."""

import filecmp
from contextlib import ExitStack

import psutil

from tests.benchmarks.bench import MemoryWatch, heading, measure, report, row
from tests.benchmarks.scale import huge_files
from tests.runtime.dask_cluster import Cluster

WORKERS = 4


def cluster(bench):
    _compare(bench, bench.large, bench.records(bench.large))


def huge_cluster(bench):
    _compare(bench, "huge", *huge_files(bench))


def _compare(bench, name, *files):
    [(local, alone)] = bench.runs(name, *files)
    folder, out = bench.empty("dask").absolute(), bench.empty("on-cluster")
    folder.mkdir()
    with Cluster(folder) as running, ExitStack() as watching:
        running.have_workers(WORKERS)
        pids = [process.pid for process in running.processes]
        scheduler, *workers = (watching.enter_context(MemoryWatch(pid)) for pid in pids)
        client = measure("run", *files, "--out", out, "--scheduler", running.address)
        cpu_seconds = client.cpu_seconds + sum(sum(psutil.Process(p).cpu_times()[:2]) for p in pids)
    heading(f"Peak on `{name}`, GB", "One machine", "Client")
    for both in zip(report(local)["stages"], report(out)["stages"], strict=True):
        row(f"`{both[0]['stage']}`", *(f"{each['peak_memory_mb'] / 1000:.2f}" for each in both))
    row("The whole run", f"{alone.gigabytes:.2f}", f"{client.gigabytes:.2f}")
    files = ("mentions.csv", "persons.csv", "persons.npz")
    same = all(filecmp.cmp(out / file, local / file, shallow=False) for file in files)
    print(
        f"\nLargest worker: {max(worker.gigabytes for worker in workers):.2f} GB. "
        f"Scheduler: {scheduler.gigabytes:.2f} GB. "
        f"CPU time: {cpu_seconds / alone.cpu_seconds:.2f} times a local run's. "
        f"Same bytes: {'yes' if same else '**no**'}."
    )
