"""How well does `match --roster` find people, and refuse those who are not there?

    python -m experiments.roster DIR TRUTH

Each row of the roster is a labelled person of the result in DIR, with its most used spelling and
one of its affiliations. A row scores the F1 of its labelled papers against the labelled papers of
the persons that it gets. Then some of the same rows are asked of the result less all their papers.
"""

import logging
import random
from collections import Counter, defaultdict
from pathlib import Path

import click
import numpy as np

from ldadual.api.result import Result
from ldadual.columns.arrays import renumber, take_rows
from ldadual.corpus.addresses import parse_address
from ldadual.evaluation.labels import labels_from_table
from ldadual.files.artifacts import digests
from ldadual.files.output import table
from ldadual.ids.assignment import assign_ids
from ldadual.ingest.assembly import select_records
from ldadual.resolve.resolution import Links, Persons
from ldadual.store.result import HeldResult, StoredResult

# How a row gives the affiliation that was drawn for it.
STYLES = {
    "as printed": str,
    "institution only": lambda text: getattr(parse_address(text).institution, "text", text),
    "none": lambda text: "",
}


def people(result: StoredResult, truth: np.ndarray, rows: int, least: int) -> list[dict]:
    """A random choice of the labelled persons with an affiliation and `least` mentions."""
    corpus, draw, members = result.corpus, random.Random(0), defaultdict(list)
    for mention in np.flatnonzero(truth >= 0).tolist():
        members[truth[mention]].append(mention)
    placed = np.diff(corpus.mention_affiliations.start) > 0
    fit = [own for own in members.values() if len(own) >= least and placed[own].any()]
    return [
        {
            "name": corpus.spellings[Counter(corpus.spelling[own].tolist()).most_common(1)[0][0]],
            "affiliation": draw.choice(
                [t for m in own for t in corpus.mention_affiliations.texts(m)]
            ),
            "mentions": own,
        }
        for own in draw.sample(fit, min(rows, len(fit)))
    ]


def matched(result: StoredResult, roster: list[dict], style: str) -> list[list[str]]:
    """The ids that each row gets."""
    rows = [{"name": p["name"], "affiliation": STYLES[style](p["affiliation"])} for p in roster]
    found: list[list[str]] = [[] for _ in roster]
    for match in Result(result).match(rows):
        found[match["row"] - 1] += filter(None, [match["person"]])
    return found


def mean_f1(result: StoredResult, truth: np.ndarray, roster: list[dict], style: str) -> float:
    record, ids, papers = result.corpus.record, list(result.ids.texts()), defaultdict(set)
    for mention in np.flatnonzero(truth >= 0).tolist():
        papers[ids[result.persons.label[mention]]].add(record[mention])
    scores = []
    for person, found in zip(roster, matched(result, roster, style), strict=True):
        own, given = set(record[person["mentions"]]), set().union(*(papers[id_] for id_ in found))
        scores.append(2 * len(own & given) / (len(own) + len(given)))
    return float(np.mean(scores))


def without(result: StoredResult, roster: list[dict]) -> StoredResult:
    """The result less every paper of the roster's people. Not all are labelled, so the papers of
    the persons that hold the labelled ones go too."""
    whole, label = result.corpus, result.persons.label
    gone = whole.record[np.isin(label, label[[m for person in roster for m in person["mentions"]]])]
    kept = np.setdiff1d(np.arange(whole.records), gone)
    corpus, mentions = select_records(whole, kept), take_rows(whole.mention_start, kept)[1]
    persons = Persons(
        inputs=digests(corpus),
        label=renumber(result.persons.label[mentions]),
        confidence=result.persons.confidence[mentions],
        merges=Links.of(),
        near_misses=Links.of(),
    )
    return HeldResult(corpus=corpus, persons=persons, ids=assign_ids(corpus, persons))


@click.command(help=__doc__)
@click.argument("folder", metavar="DIR", type=Path)
@click.argument("truth", type=Path)
@click.option("--rows", default=1000, show_default=True, help="Rows of the roster.")
@click.option("--absent", default=300, show_default=True, help="Rows that are then taken out.")
@click.option("--least", default=2, show_default=True, help="Labelled papers that a row needs.")
def main(folder: Path, truth: Path, rows: int, absent: int, least: int) -> None:
    logging.getLogger("ldadual").setLevel(logging.ERROR)
    result = StoredResult.open(folder)
    labels = labels_from_table(result.corpus, truth)
    roster = people(result, labels, rows, least)
    rest = without(result, roster[:absent])
    scores = (
        (
            style,
            f"{mean_f1(result, labels, roster, style):.3f}",
            f"{np.mean([not found for found in matched(rest, roster[:absent], style)]):.3f}",
        )
        for style in STYLES
    )
    click.echo(table(scores, ["affiliation", "mean F1", "absent rows with no person"]))


if __name__ == "__main__":
    main()
