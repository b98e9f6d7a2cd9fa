"""Print how many labelled duplicates are found, and how many works are lost.

    python -m experiments.duplicates [FOLDER...] [--errors] [--time INPUT]

Each FOLDER holds `records.csv.xz` (key,authors,title,venue,year,volume,pages,doi) and
`duplicates.csv.gz` (record,work). A work with n records has n - 1 duplicates. One record is kept of
each work that `ingest` finds, and a labelled work is lost if none of its records is kept.

`--time` prints the CPU time of `ingest` on INPUT, and that of finding its duplicates: in INPUT, and
in ten times as many records, which have its authors and years under other titles, venues and pages.
"""

import argparse
import csv
import gzip
import re
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase as letters

import numpy as np

import ldadual
from ldadual.corpus import Corpus
from ldadual.ingest.assembly import build_corpus
from ldadual.ingest.duplicates.copies import Rivals
from ldadual.ingest.duplicates.works import find_works
from ldadual.ingest.record import Author, Record


def score(folder: Path, errors: bool) -> str:
    corpus = ldadual.ingest(folder / "records.csv.xz")
    with gzip.open(folder / "duplicates.csv.gz", "rt", encoding="utf-8") as file:
        labelled = {row["record"]: row["work"] for row in csv.DictReader(file)}
    kept = defaultdict(list)
    for key, work in labelled.items():
        record = corpus.keys.find(key)
        kept[work] += [key] if record >= 0 and corpus.work[record] == record else []
    duplicates = len(labelled) - len(kept)
    missed = sum(len(keys) - 1 for keys in kept.values() if keys)
    lost = [work for work, keys in kept.items() if not keys]
    if errors:
        for keys in kept.values():
            if keys[1:]:
                print("missed:", *keys)
        for key in (key for key, work in labelled.items() if work in lost):
            print("lost:", key, corpus.keys[corpus.work[corpus.find_record(key)]])
    cells = f"{len(labelled):,} | {duplicates:,} | {1 - missed / duplicates:.3f} | {len(lost)}"
    return f"| `{folder.name}` | {cells} |"


def disguised(corpus: Corpus, shift: int) -> Iterator[Record]:
    """The records, with every letter and number of their titles and places moved along."""
    moved = str.maketrans(letters, letters[shift:] + letters[:shift])

    def other(text: str) -> str:
        text = re.sub(r"\d{1,9}", lambda number: str(int(number[0]) + 37 * shift), text)
        return text.lower().translate(moved)

    names, venues = list(corpus.spellings), [*map(other, corpus.venues), ""]
    for row, title in enumerate(corpus.titles):
        spellings = corpus.spelling[slice(*corpus.mention_start[row : row + 2])].tolist()
        yield Record(
            key=f"{shift}/{row}",
            authors=[Author(names[spelling]) for spelling in spellings],
            title=other(title),
            venue=venues[corpus.venue[row]],
            year=int(corpus.year[row]),
            volume=other(corpus.volume.text(row)),
            pages=other(corpus.pages.text(row)),
        )


def seconds_to_find(corpus: Corpus) -> float:
    start = time.process_time()
    rivals = Rivals(corpus, np.ones(corpus.records, bool))
    rivals.drop_repeats()
    rivals.copies([])
    find_works(corpus)
    return time.process_time() - start


def print_times(path: Path) -> None:
    start = time.process_time()
    corpus = ldadual.ingest(path, workers=ldadual.Workers(1))
    print(f"ingest of {corpus.records:,} records: {time.process_time() - start:.1f} s")
    print(f"finding their duplicates: {seconds_to_find(corpus):.2f} s")
    larger = build_corpus(record for shift in range(10) for record in disguised(corpus, shift))
    print(f"finding those of {larger.records:,} records: {seconds_to_find(larger):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", nargs="*", type=Path, metavar="FOLDER")
    parser.add_argument("--errors", action="store_true", help="list the keys of each error")
    parser.add_argument("--time", type=Path, metavar="INPUT", help="time the search in INPUT")
    arguments = parser.parse_args()
    if rows := [score(folder, arguments.errors) for folder in arguments.folders]:
        header = "| Search | Records | Duplicates | Share found | Works lost |"
        print(header, "|---" * 5 + "|", *rows, sep="\n")
    if arguments.time:
        print_times(arguments.time)


if __name__ == "__main__":
    main()
