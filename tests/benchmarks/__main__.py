"""Run the benchmarks, and print their figures as Markdown. Logs go to standard error."""

from pathlib import Path

import click

from tests.benchmarks import cluster, lookups, nightly, scale
from tests.benchmarks.bench import Bench, script

PATH = click.Path(path_type=Path)
JOBS = {
    "start": scale.start,
    "runs": scale.runs,
    "ingest": scale.ingest,
    "lookups": lookups.lookups,
    "update": nightly.update,
    "cluster": cluster.cluster,
    "sampler": lambda bench: script("tests.benchmarks.sampler", "--shared", bench.shared),
    "extremes": scale.extremes,
    "steadiness": nightly.steadiness,
    "huge": scale.huge,
    "huge-laptop": scale.huge_on_a_laptop,
    "huge-cluster": cluster.huge_cluster,
}


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("jobs", nargs=-1, type=click.Choice(list(JOBS)))
@click.option("--shared", type=PATH, default="../shared", help="Holds data/SET/records.*.")
@click.option("--work", type=PATH, default="work/benchmark", help="A run on SET goes to WORK/SET.")
@click.option("--small", metavar="SET", default="dblp-2025")
@click.option("--large", metavar="SET", default="dblp-2016")
@click.option("--against", metavar="COMMIT", help="Also build this commit, and compare with it.")
def main(jobs, **settings):
    bench = Bench(**settings)
    if not (bench.shared / "data").is_dir():
        raise click.ClickException(f"{bench.shared / 'data'} is missing; give --shared")
    bench.work.mkdir(parents=True, exist_ok=True)
    for job in (job for job in JOBS if job in (jobs or JOBS)):
        print(f"\n## {job}", flush=True)
        JOBS[job](bench)


main()
