"""How long a user waits for an answer about a large result."""

import json
import subprocess

from tests.benchmarks import inputs, workbench
from tests.benchmarks.bench import measure

NAME = "wei wang"
_SHORT = 3  # seconds; a shorter job is run three times, and its median is given


def lookups(bench):
    commands(bench)
    workbench.pages(bench)
    workbench.apply(bench)


def commands(bench):
    new = inputs.new_records(bench.records(bench.small), bench.work / "new-10.xml", 10)
    programs = [bench.program(commit) for commit in bench.versions]
    jobs = [_jobs(bench, commit, new) for commit in bench.versions]
    bench.comparisons()
    for job in jobs[0]:
        both = zip(programs, jobs, strict=True)
        bench.compare(job, *(_median_cost(program, own[job]) for program, own in both))


def _jobs(bench, commit, new):
    """The arguments of each look-up, on the result that this commit made."""
    out = bench.full_run(bench.large, commit)[0]
    shown = subprocess.check_output([*bench.program(commit), "show", out, NAME, "--json"])
    largest = [person["id"] for person in json.loads(shown)["persons"][:2]]
    return {
        f'`show "{NAME}"`': ("show", out, NAME),
        "`show`, for the largest of those persons": ("show", out, largest[0]),
        "`explain`, for the two largest": ("explain", out, *largest),
        "`authors --top 100`": ("authors", out, "--top", 100),
        "`match --records`, for ten records": ("match", out, "--records", new),
        "`topics`": ("topics", out),
        "`review`": ("review", out),
        "`report`": ("report", out, "-o", bench.work / "report.html"),
    }


def _median_cost(program, arguments):
    costs = [measure(*arguments, quiet=True, program=program)]
    if costs[0].seconds < _SHORT:
        costs += [measure(*arguments, quiet=True, program=program) for _ in range(2)]
    return sorted(costs, key=lambda cost: cost.seconds)[len(costs) // 2]
