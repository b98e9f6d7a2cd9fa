"""Whole runs: their time and memory, the extremes, and a huge corpus."""

import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import product

from tests.benchmarks import inputs
from tests.benchmarks.bench import (
    heading,
    measure,
    report,
    row,
    script,
)

EXPORTS = ("university", "journals", "physics")
COPIES = (1, 1, 1, 0.08)  # shares of the large set, which make over 25 million mentions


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
    for name, commit in product(("journals", bench.large), bench.versions):
        heading(f"Stage, on `{name}`", f"`{commit}`" if commit else "Now")
        for stage in report(bench.full_run(name, commit)[0])["stages"]:
            row(f"`{stage['stage']}`", _stage(stage))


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
        row(job, bench.run(write.__name__, write(bench.work / f"{write.__name__}.jsonl"))[1])


def huge(bench):
    files = [bench.work / f"copy-{number}.xml" for number in range(len(COPIES))]
    sources = [bench.records(bench.large)] * len(COPIES)
    with ProcessPoolExecutor() as pool:
        mentions = sum(pool.map(inputs.varied_copy, sources, files, range(len(COPIES)), COPIES))
    out, cost = bench.run("huge", *files)
    disk = sum(file.stat().st_size for file in (out / "current").iterdir()) / 1e9
    heading(f"Stage, on {mentions:,} mentions", "Now")
    for stage in report(out)["stages"]:
        row(f"`{stage['stage']}`", _stage(stage))
    row("The whole run", f"{cost}; {disk:.1f} GB on disk")


def _stage(stage):
    return f"{stage['seconds']:,.1f} s, {stage['peak_memory_mb'] / 1000:.2f} GB"
