"""How long a user waits for an answer about a large result."""

import json
import subprocess
from itertools import islice

from tests.benchmarks import inputs
from tests.benchmarks.bench import measure, row, script

NAME = "wei wang"


def lookups(bench):
    ours = bench.full_run(bench.large)[0]
    bench.comparisons()
    shown, explained = zip(*(_show_and_explain(bench, v) for v in bench.versions), strict=True)
    bench.compare(f'`show "{NAME}"`', *shown)
    bench.compare("`explain`, for the two largest of those persons", *explained)

    new = bench.work / "ten-records.xml"
    records = (text for _, text in inputs.records_in(bench.records(bench.small)))
    head = b'<?xml version="1.0" encoding="ISO-8859-1"?>\n<dblp>\n'
    new.write_bytes(b"".join([head, *islice(records, 0, 100_000, 10_000), b"</dblp>\n"]))
    for job, *arguments in (
        ("`authors --top 100`", "authors", ours, "--top", 100),
        ("`match --records`, for ten records", "match", ours, "--records", new),
        ("`topics`", "topics", ours),
        ("`review`", "review", ours),
        ("`report`", "report", ours, "-o", bench.work / "report.html"),
    ):
        row(job, measure(*arguments, quiet=True))
    script("tests.benchmarks.workbench", ours)


def _show_and_explain(bench, commit):
    out, program = bench.full_run(bench.large, commit)[0], bench.program(commit)
    found = json.loads(subprocess.check_output([*program, "show", out, NAME, "--json"]))
    first, second = (person["id"] for person in found["persons"][:2])
    commands = ("show", out, NAME), ("explain", out, first, second)
    return [measure(*command, quiet=True, program=program) for command in commands]
