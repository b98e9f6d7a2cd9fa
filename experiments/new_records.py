"""How often does `match --records` say what `update` then decides, and how long does it take?

    python -m experiments.new_records DIR WORK

A copy of the result in DIR loses some random records. They are matched ten at a time, each time by
a new process, and then one update adds them all. WORK keeps both results, for another try.
"""

import csv
import io
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

import click

import ldadual
from ldadual.corpus import Corpus
from ldadual.files.output import table
from ldadual.store.result import StoredResult

BATCH = 10


def as_line(corpus: Corpus, record: int) -> str:
    """A record as JSON Lines. It has no author ids, which would give the answers away."""
    venue, (first, end) = corpus.venue[record], corpus.mention_start[record : record + 2]
    fields = {
        "key": corpus.keys[record],
        "title": corpus.titles[record],
        "venue": corpus.venues[venue] if venue >= 0 else "",
        "year": int(corpus.year[record]) or None,
        "authors": [
            {
                "name": corpus.spellings[corpus.spelling[mention]],
                "affiliation": corpus.mention_affiliations.texts(mention),
            }
            for mention in range(first, end)
        ],
    }
    return json.dumps(fields) + "\n"


def prepare(folder: Path, work: Path, records: int) -> None:
    """Write the new records, the result `before` them, and the one `after`."""
    corpus = StoredResult.open(folder).corpus
    chosen = random.Random(0).sample(range(corpus.records), records)
    shutil.copytree(folder, work / "before", symlinks=True)
    (work / "new.jsonl").write_text("".join(as_line(corpus, record) for record in chosen))
    (work / "keys.txt").write_text("\n".join(corpus.keys[r] for r in chosen), encoding="utf-8")
    ldadual.update([], work / "before", remove=work / "keys.txt")
    shutil.copytree(work / "before", work / "after", symlinks=True)
    ldadual.update(work / "new.jsonl", work / "after")


def matched(folder: Path, lines: list[str]) -> tuple[list[dict], float, float]:
    """The rows that the command prints, its wall time and its CPU time."""
    command = [sys.executable, "-m", "ldadual", "match", folder, "--records", "-", "-q"]
    cpu, start = sum(os.times()[2:4]), time.perf_counter()
    printed = subprocess.check_output(command, input="".join(lines), encoding="utf-8")
    wall = time.perf_counter() - start
    cpu = sum(os.times()[2:4]) - cpu
    return list(csv.DictReader(io.StringIO(printed))), wall, cpu


@click.command(help=__doc__)
@click.argument("folder", metavar="DIR", type=Path)
@click.argument("work", type=Path)
@click.option("--records", default=200, show_default=True, help="Records to take out and match.")
def main(folder: Path, work: Path, records: int) -> None:
    if not (work / "after").exists():
        prepare(folder, work, records)
    before, after = (StoredResult.open(work / name) for name in ("before", "after"))
    lines = (work / "new.jsonl").read_text().splitlines(keepends=True)[:records]
    runs = [matched(work / "before", lines[at : at + BATCH]) for at in range(0, len(lines), BATCH)]

    def decided(row: dict) -> str:
        mention = after.corpus.find_mention(f"{row['record']}#{row['position']}")
        person = after.ids[after.persons.label[mention]]
        return person if before.ids.find(person) >= 0 else ""

    agrees = [row["person"] == decided(row) for rows, _, _ in runs for row in rows]
    wall, cpu = (statistics.median(run[column] for run in runs) for column in (1, 2))
    figures = (len(agrees), f"{statistics.mean(agrees):.3f}", f"{wall:.1f}", f"{cpu:.1f}")
    click.echo(table([figures], ["mentions", "as update", "median seconds", "of CPU"]))


if __name__ == "__main__":
    main()
