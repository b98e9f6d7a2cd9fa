"""Print how many labelled duplicates are found, and how many works are lost.

    python -m experiments.duplicates [FOLDER...] [--errors] [--time INPUT]

Each FOLDER holds `records.csv.xz` (key,authors,title,venue,year,volume,pages,doi) and
`duplicates.csv.gz` (record,work). A work with n records has n - 1 duplicates. One record is kept of
each work that `ingest` finds, and a labelled work is lost if none of its records is kept.

`--time` prints how the CPU time of finding duplicates grows from the records of INPUT to ten times
as many by the same authors. Their titles are INPUT's with other words, or come from a vocabulary
of 60 words.
"""

import argparse
import csv
import gzip
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from statistics import median

import numpy as np

import ldadual
from ldadual.corpus import Corpus
from ldadual.ingest.assembly import build_corpus
from ldadual.ingest.duplicates.copies import Rivals
from ldadual.ingest.duplicates.works import find_works
from ldadual.ingest.record import Author, Record

Titles = Callable[[Corpus, int], Iterator[str]]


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


def multiplied(corpus: Corpus, times: int, titles: Titles) -> Iterator[Record]:
    """The records that many times over, with their authors and years but other titles and pages."""
    names, venues, draw = list(corpus.spellings), [*corpus.venues, ""], random.Random(0)
    for copy in range(times):
        for row, title in enumerate(titles(corpus, copy)):
            spellings = corpus.spelling[slice(*corpus.mention_start[row : row + 2])].tolist()
            page = draw.randint(1, 2000)
            yield Record(
                key=f"{copy}/{row}",
                authors=[Author(names[spelling]) for spelling in spellings],
                title=title,
                venue=venues[corpus.venue[row]],
                year=int(corpus.year[row]),
                volume=str(draw.randint(1, 60)),
                pages=f"{page}-{page + draw.randint(0, 20)}",
            )


def other_words(corpus: Corpus, copy: int) -> Iterator[str]:
    """The corpus's titles, in which each copy has its own word for each word."""
    words = list(corpus.vocabulary)
    random.Random(copy).shuffle(words)
    for first, end in pairwise(corpus.title_words.start.tolist()):
        yield " ".join(words[word] for word in corpus.title_words.word[first:end].tolist())


def few_words(corpus: Corpus, copy: int) -> Iterator[str]:
    """Titles of five to ten of the corpus's commonest words."""
    commonest = np.argsort(-np.bincount(corpus.title_words.word), kind="stable")[:60]
    words, draw = list(corpus.vocabulary.take(commonest)), random.Random(copy)
    return (" ".join(draw.sample(words, draw.randint(5, 10))) for _ in range(corpus.records))


def seconds_to_find(corpus: Corpus) -> float:
    """The median of three searches."""
    seconds = []
    for _ in range(3):
        start = time.process_time()
        rivals = Rivals(corpus, np.ones(corpus.records, bool))
        rivals.drop_repeats()
        rivals.copies([])
        find_works(corpus)
        seconds.append(time.process_time() - start)
    return median(seconds)


def print_times(path: Path) -> None:
    corpus = ldadual.ingest(path, workers=ldadual.Workers(1))
    print(
        f"| Titles | {corpus.records:,} records | Ten times as many | Ratio |\n" + "|---" * 4 + "|"
    )
    for name, titles in (("As varied as the real ones", other_words), ("From 60 words", few_words)):
        few, many = (seconds_to_find(build_corpus(multiplied(corpus, n, titles))) for n in (1, 10))
        print(f"| {name} | {few:.2f} s | {many:.2f} s | {many / few:.1f} |")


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
