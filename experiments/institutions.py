"""Print how well affiliations are grouped, linked to ROR and placed in countries, and how fast.

    python -m experiments.institutions [--shared FOLDER] [--time INPUT]

FOLDER/institutions holds `score.py`, `ror-data.zip`, and a folder with `affiliations.csv.gz` for
each labelled set. Each set is one corpus, with a record for each string.

`--time` prints the CPU time of finding the institutions in INPUT, and in ten times as many records.
In each copy, the words that the package takes for names are spelled differently, so that it has
new institutions in the same places.
"""

import argparse
import re
import runpy
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from ldadual.columns.strings import Strings
from ldadual.corpus import Corpus
from ldadual.corpus.institutions import Institutions
from ldadual.ingest.assembly import build_corpus
from ldadual.ingest.record import Author, Record
from ldadual.ingest.stage import ingest
from ldadual.institutions.places import gazetteer
from ldadual.institutions.registry import Registry
from ldadual.institutions.stage import find_institutions
from ldadual.institutions.words import read_word
from ldadual.runtime.workers import Workers

Rows = dict[str, dict[str, str]]  # by affiliation, as the scorer takes them
_HEADER = (
    "Set | Strings | Registry | B-cubed precision | Recall | F1 | F1, all named | Links: precision "
    "| Recall | F1 | Countries given | Of those, right | Strings a second"
)


def corpus_of(affiliations: Iterator[str]) -> Corpus:
    return build_corpus(
        Record(key=f"{number:09}", authors=[Author("Ann Oste", affiliation=text)])
        for number, text in enumerate(affiliations)
    )


def timed(corpus: Corpus, registry: Registry | None = None) -> tuple[Institutions, float]:
    start = time.process_time()
    return find_institutions(corpus, registry), time.process_time() - start


def predictions(texts: list[str], corpus: Corpus, found: Institutions) -> tuple[Rows, Rows]:
    """For each string its first institution and country, and all the institutions that it names."""
    labels = [*(ror or name for ror, name in zip(found.ror, found.names, strict=True)), ""]
    codes, rows = [*found.country_codes, ""], found.rows(corpus)
    first = {text: {"institution": "", "country": ""} for text in texts}
    named: dict[str, set[str]] = {text: set() for text in texts}
    for record, institution, country in zip(
        rows.record, rows.institution, rows.country, strict=True
    ):
        row = first[texts[record]]
        row["institution"] = row["institution"] or labels[institution]
        row["country"] = row["country"] or codes[country]
        named[texts[record]].add(labels[institution])
    return first, {text: {"institution": ";".join(sorted(named[text] - {""}))} for text in texts}


def print_scores(folder: Path) -> None:
    scorer: dict[str, Any] = runpy.run_path(str(folder / "score.py"))
    start = time.process_time()
    registry = Registry.of(folder / "ror-data.zip")
    print(f"indexing {len(registry.ids):,} organisations: {time.process_time() - start:.1f} s\n")
    print(f"| {_HEADER} |", "|---" * (_HEADER.count("|") + 1) + "|", sep="\n")
    for path in sorted(folder.glob("*/affiliations.csv.gz")):
        truth = scorer["read"](str(path))
        corpus = corpus_of(iter(truth))
        for given in (None, registry):
            found, seconds = timed(corpus, given)
            first, every = predictions(list(truth), corpus, found)
            links, country = scorer["ror"](truth, every), scorer["country"](truth, first)
            figures = [*scorer["b3"](truth, first).values(), scorer["b3"](truth, every)["f1"]]
            figures += links.values() if links else [None] * 3
            figures += country["answered"], country["precision"]
            cells = [f"`{path.parent.name}`", f"{len(truth):,}", "yes" if given else "no"]
            cells += ["" if each is None else f"{each:.3f}" for each in figures]
            print("|", " | ".join([*cells, f"{round(len(truth) / seconds, -2):,.0f}"]), "|")


@cache
def _is_name(word: str) -> bool:
    word_class, _, letters = read_word(word)
    return word_class == "N" and gazetteer().find(Strings.of([letters]))[0] < 0


def disguised(text: str, copy: int) -> str:
    """The copy's own first letter keeps its names from passing for misspellings of another's."""
    other = re.sub(r"\w+", lambda w: "BCDFGHKLMN"[copy] + w[0] if _is_name(w[0]) else w[0], text)
    return f"Room {copy + 1}, {other}"


def print_times(path: Path) -> None:
    corpus = ingest(path, workers=Workers(1))
    found, seconds = timed(corpus)
    texts = list(found.affiliations)
    print(f"\n{corpus.records:,} records, {len(texts):,} affiliations: {seconds:.1f} s")
    for copies in (1, 10):
        larger = corpus_of(disguised(text, copy) for copy in range(copies) for text in texts)
        found, seconds = timed(larger)
        sizes = f"{len(found.affiliations):,} affiliations, {len(found.names):,} institutions"
        print(f"disguised, {copies} times: {sizes}: {seconds:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"), metavar="FOLDER")
    parser.add_argument("--time", type=Path, metavar="INPUT")
    given = parser.parse_args()
    print_scores(given.shared / "institutions")
    if given.time:
        print_times(given.time)


if __name__ == "__main__":
    main()
