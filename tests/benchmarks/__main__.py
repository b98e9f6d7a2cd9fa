"""Run the benchmarks, and print their figures as Markdown. Logs go to standard error."""

import subprocess
import sys
from pathlib import Path

import click

from tests.benchmarks import nightly, scale
from tests.benchmarks.bench import Bench

PATH = click.Path(path_type=Path)


def script(name, *arguments):
    command = [sys.executable, "-m", f"tests.benchmarks.{name}", *map(str, arguments)]
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    print(f"\n{printed}" if printed.startswith("|") else f"\n```text\n{printed}```", flush=True)


# A child's peak memory is at least its parent's, so jobs that load a result here come late.
JOBS = {
    "help": scale.start_up,
    "sampler": lambda bench: script("sampler", "--shared", bench.shared),
    "ingest": lambda bench: script("ingest", bench.records(bench.large)),
    "small": scale.small_run,
    "large": scale.large_run,
    "extremes": scale.extremes,
    "growth": scale.growth,
    "update": nightly.update,
    "steadiness": nightly.steadiness,
    "years": nightly.years,
}


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("jobs", nargs=-1, type=click.Choice(list(JOBS)))
@click.option("--shared", type=PATH, default="../shared", help="Holds data/SET/records.xml.xz.")
@click.option("--work", type=PATH, default="work/benchmark", help="A run on SET goes to WORK/SET.")
@click.option("--small", metavar="SET", default="dblp-2025")
@click.option("--large", metavar="SET", default="dblp-2016")
@click.option(
    "--fold",
    "folds",
    type=(PATH, PATH),
    multiple=True,
    metavar="CLASSIFIER TRUTH",
    help="For `years`: a classifier, and the small set's labels of surnames that it never saw.",
)
@click.option(
    "--reuse", is_flag=True, help="Take the runs finished in WORK, with their run.json's figures."
)
def main(jobs, **settings):
    bench = Bench(**settings)
    if not bench.records(bench.small).is_file():
        raise click.ClickException(f"{bench.records(bench.small)} is missing; give --shared")
    bench.work.mkdir(parents=True, exist_ok=True)
    for job in (job for job in JOBS if job in (jobs or JOBS)):
        print(f"\n## {job}", flush=True)
        JOBS[job](bench)


main()
