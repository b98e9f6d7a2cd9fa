"""Whole runs: their time and memory, the extremes, and a huge corpus."""

import statistics
import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import psutil

from tests.benchmarks import inputs
from tests.benchmarks.bench import heading, measure, report, row, script

EXPORTS = ("university", "journals", "physics")
COPIES = (1, 1, 1, 0.08)  # shares of the large set, which make over 25 million mentions
FREE_ON_A_LAPTOP = 6_000_000_000  # bytes: what the system and a browser leave of 8 GB


def start(bench):
    bench.comparisons()
    bench.compare(
        "`make demo` in a fresh clone", *(bench.demo(v or "HEAD") for v in bench.versions)
    )
    seconds = statistics.median(measure("--help", quiet=True).seconds for _ in range(11))
    row("`ldadual --help`, median of 11", f"{seconds:.2f} s")


def runs(bench):
    bench.comparisons()
    for name in (*EXPORTS, bench.small, bench.large):
        bench.compare(f"`run` on `{name}`", *(bench.full_run(name, v)[1] for v in bench.versions))
    for name in ("journals", bench.large):
        _stages(f"`{name}`", bench.full_run(name)[0])


def ingest(bench):
    bare = measure(
        bench.records(bench.large), program=(sys.executable, "-m", "tests.benchmarks.bare_pass")
    ).seconds
    ours = report(bench.full_run(bench.large)[0])["stages"][0]["seconds"]
    print(f"\n`ingest` {ours:.1f} s; a bare lxml pass {bare:.1f} s: {ours / bare:.2f} times")
    script("experiments.duplicates", "--time", bench.records("business"))


def extremes(bench):
    heading("Invented input", "`run`")
    for job, write in (
        ("One name with 20,000 mentions", inputs.one_common_name),
        ("100 papers with 3,000 authors each", inputs.huge_author_lists),
    ):
        [(_, cost)] = bench.runs(write.__name__, write(bench.work / f"{write.__name__}.jsonl"))
        row(job, cost)


def huge(bench):
    results = bench.runs("huge", *huge_files(bench), versions=bench.versions)
    bench.comparisons()
    bench.compare("`run` on 10 million records", *(cost for _, cost in results))
    out = results[0][0]
    _stages("10 million records", out)
    disk = sum(file.stat().st_size for file in (out / "current").iterdir()) / 1e9
    print(f"\nThe result takes {disk:.1f} GB on disk.")


def huge_on_a_laptop(bench):
    """Take up the rest of the machine's memory, so that the mapped files no longer all fit."""
    if psutil.swap_memory().total:
        print("\nSkipped: the system would move the memory that we take up into its swap space.")
        return
    files = huge_files(bench)
    taken = np.ones(max(psutil.virtual_memory().available - FREE_ON_A_LAPTOP, 0), np.uint8)
    [(out, cost)] = bench.runs("on-a-laptop", *files)
    del taken
    _stages(f"10 million records, with {FREE_ON_A_LAPTOP / 1e9:g} GB free", out)
    row("The whole run", cost)
    bench.empty(out.name)


def huge_files(bench):
    """Write the copies of the large set, unless they are there."""
    files = [bench.work / f"copy-{number}.xml" for number in range(len(COPIES))]
    if not all(file.exists() for file in files):
        sources = [bench.records(bench.large)] * len(COPIES)
        with ProcessPoolExecutor() as pool:
            list(pool.map(inputs.varied_copy, sources, files, range(len(COPIES)), COPIES))
    return files


def _stages(title, out):
    heading(f"Stage, on {title}", "Now")
    for stage in report(out)["stages"]:
        cost = f"{stage['seconds']:,.1f} s, {stage['peak_memory_mb'] / 1000:.2f} GB"
        row(f"`{stage['stage']}`", cost)
