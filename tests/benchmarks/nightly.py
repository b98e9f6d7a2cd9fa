"""What a nightly job costs, and how few mentions it moves."""

import csv
from itertools import islice

from tests.benchmarks import inputs
from tests.benchmarks.bench import measure, report, row, verdict, verdicts


def update(bench):
    """Take 1% of the records out of the full result, and time putting them back."""
    new, keys = bench.work / "one-percent.xml.xz", bench.work / "one-percent.txt"
    inputs.split(bench.records(bench.large), {new: lambda key, text: inputs.lot(key) < 0.01})
    keys.write_bytes(b"".join(key + b"\n" for key, _ in inputs.records_in(new)))
    costs = []
    for commit in bench.versions:
        out = bench.copy(bench.full_run(bench.large, commit)[0], "updated")
        measure("update", "--remove", keys, "--out", out, program=bench.program(commit))
        costs.append(measure("update", new, "--out", out, program=bench.program(commit)))
    bench.comparisons()
    bench.compare(f"`update` that adds 1% to `{bench.large}`", *costs)
    for name in (bench.large, "university"):
        out = bench.copy(bench.full_run(name)[0], "updated")
        cost = measure("update", "--out", out, "--add-corrections", _ten_moves(out, bench.work))
        row(f"`update` with ten `move` corrections on `{name}`", cost)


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
    before, _ = bench.run(f"{bench.small}-most", most)
    verdicts()
    for command, *files in (("run", most, rest), ("update", rest)):
        out = bench.copy(before, "steady")
        measure(command, *files, "--out", out)
        moved = report(out)["changes"]["share"]
        job = f"Earlier mentions moved by `{command}` when 0.1% is added to `{bench.small}`"
        verdict(job, f"{moved:.3%}", "0.1%", moved < 0.001)
