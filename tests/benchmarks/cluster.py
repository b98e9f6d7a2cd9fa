"""A run on four Dask worker processes of this machine."""

import filecmp
from contextlib import ExitStack

import psutil

from tests.benchmarks.bench import MemoryWatch, heading, measure, report, row
from tests.benchmarks.scale import huge_files
from tests.runtime.dask_cluster import Cluster

WORKERS = 4


def cluster(bench):
    local, alone = bench.runs(bench.large, bench.records(bench.large))[0]
    out, cpu_seconds = _run(bench, f"`{bench.large}`", bench.records(bench.large))
    files = ("mentions.csv", "persons.csv", "persons.npz")
    same = all(filecmp.cmp(out / file, local / file, shallow=False) for file in files)
    print(
        f"\nCPU time: {cpu_seconds / alone.cpu_seconds:.2f} times a local run's. "
        f"Same bytes: {'yes' if same else '**no**'}."
    )


def huge_cluster(bench):
    _run(bench, "10 million records", *huge_files(bench))


def _run(bench, title, *files):
    """Print the peaks of memory. Gives the result, and the CPU time of all processes."""
    folder, out = bench.empty("dask").absolute(), bench.empty("on-cluster")
    folder.mkdir()
    with Cluster(folder) as running, ExitStack() as watching:
        running.have_workers(WORKERS)
        pids = [process.pid for process in running.processes]
        scheduler, *workers = (watching.enter_context(MemoryWatch(pid)) for pid in pids)
        client = measure("run", *files, "--out", out, "--scheduler", running.address, "--jobs", 2)
        cpu_seconds = client.cpu_seconds + sum(sum(psutil.Process(p).cpu_times()[:2]) for p in pids)
    heading(f"On a cluster, with {title}", "Peak")
    for stage in report(out)["stages"]:
        row(f"The client, in `{stage['stage']}`", f"{stage['peak_memory_mb'] / 1000:.2f} GB")
    largest = max(workers, key=lambda worker: worker.gigabytes)
    for name, peak in (("client", client), ("largest worker", largest), ("scheduler", scheduler)):
        row(f"The {name}", f"{peak.gigabytes:.2f} GB")
    return out, cpu_seconds
