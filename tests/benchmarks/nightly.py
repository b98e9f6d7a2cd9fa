"""What a nightly job costs, and how few mentions it moves."""

import csv
from functools import partial
from itertools import islice

from tests.benchmarks import inputs
from tests.benchmarks.bench import measure, medians, report, verdict, verdicts


def update(bench):
    small, work = bench.records(bench.small), bench.work
    one, ten, many = (inputs.new_records(small, work / f"new-{n}.xml", n) for n in (1, 10, 29_000))
    percent, keys = work / "one-percent.xml.xz", work / "one-percent.txt"
    if not keys.exists():
        inputs.split(bench.records(bench.large), {percent: lambda key, _: inputs.lot(key) < 0.01})
        keys.write_bytes(b"".join(key + b"\n" for key, _ in inputs.records_in(percent)))
    whole = {commit: bench.full_run(bench.large, commit)[0] for commit in bench.versions}
    # Without the one new record, putting the others back would only restore the earlier result.
    most = {commit: bench.copy(out, f"most-{commit}") for commit, out in whole.items()}
    for commit, out in most.items():
        measure("update", one, "--remove", keys, "--out", out, program=bench.program(commit))

    def updated(commit, before, *arguments):
        out = bench.copy(before, "updated")
        return measure("update", *arguments, "--out", out, program=bench.program(commit))

    bench.comparisons()
    for job, results, *arguments in (
        ("`update` that adds ten records", whole, ten),
        ("`update` that adds 29,000 records", whole, many),
        ("`update` that brings back a removed 1%", most, percent),
        ("`update` with only ten moves", whole, "--add-corrections", _ten_moves(whole[None], work)),
    ):
        jobs = (partial(updated, commit, out, *arguments) for commit, out in results.items())
        bench.compare(job, *medians(*jobs))


def _ten_moves(out, work):
    with open(out / "mentions.csv", encoding="utf-8", newline="") as file:
        rows = list(islice(csv.DictReader(file), 0, 10_000, 1_000))
    lines = [f"move,{mention['record']}#{mention['position']},new\n" for mention in rows]
    (work / "moves.csv").write_text("".join(["action,mention,other\n", *lines]))
    return work / "moves.csv"


def steadiness(bench):
    """Add 0.1% of the records, by a second `run` and by `update`."""
    most, rest = bench.work / "most.xml.xz", bench.work / "rest.xml.xz"
    inputs.split(
        bench.records(bench.small),
        {
            most: lambda key, text: inputs.lot(key) >= 0.001,
            rest: lambda key, text: inputs.lot(key) < 0.001,
        },
    )
    [(before, _)] = bench.runs(f"{bench.small}-most", most)
    verdicts()
    for command, *files in (("run", most, rest), ("update", rest)):
        out = bench.copy(before, "steady")
        measure(command, *files, "--out", out)
        moved = report(out)["changes"]["share"]
        job = f"Earlier mentions moved by `{command}` when 0.1% is added to `{bench.small}`"
        verdict(job, f"{moved:.3%}", "0.1%", moved < 0.001)
