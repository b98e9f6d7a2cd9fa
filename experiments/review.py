"""How much error do the first questions of `ldadual review` remove, when labels answer them?

    python -m experiments.review DIR TRUTH CLASSIFIERS

DIR is a result, of which only the corpus and the topics are used. CLASSIFIERS is a folder that
holds, as K.json or fold-K/classifier.json, a classifier trained without each fold K of surnames.
Under each, the corpus is resolved, questions on that fold's surnames are answered, the answers go
through a corrections file into a second resolution, and that fold is scored.
"""

import csv
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import click
import numpy as np

from ldadual.classifier.classifier import Classifier
from ldadual.classifier.pairs import surname_fold, surname_hashes
from ldadual.columns.arrays import Index
from ldadual.corrections.artifact import Corrections
from ldadual.corrections.binder import bind_corrections
from ldadual.corrections.constraints import constraints_for
from ldadual.evaluation import metrics
from ldadual.evaluation.labels import LabelTable
from ldadual.explain.causes import Decisions, DoubtfulPair
from ldadual.explain.review import ScoredDecisions, candidates, open_doubts
from ldadual.files.output import table
from ldadual.pipeline.stages import resolve_sharing, resolve_variants
from ldadual.resolve.resolution import Earlier, Persons
from ldadual.store.result import StoredResult

COLUMNS = (
    "questions",
    "overturned",
    "followed",
    "b3 F1",
    "error removed",
    "shared F1",
    "error removed",
)


@dataclass
class Fold:
    """One classifier, and the labels that it never saw. Other mentions have person -1."""

    source: StoredResult
    classifier: Classifier
    person: Index
    group: Index

    def resolve(self, corrections: Corrections | None, before: Persons | None) -> Persons:
        """As `run --ignore-ids` would, into the folder that holds `before`."""
        corpus, topics = self.source.corpus, self.source.topics
        everyone = np.arange(corpus.mentions, dtype=np.int32)
        options = {
            "classifier": self.classifier,
            "constraints": constraints_for(corpus, corrections, ignore_ids=True),
            "earlier": before and Earlier(before, everyone, np.zeros(corpus.mentions, bool)),
        }
        return resolve_variants(
            corpus, topics, resolve_sharing(corpus, topics, **options), **options
        )

    def scores(self, persons: Persons) -> list[float]:
        known = self.person >= 0
        true, found = self.person[known], persons.label[known]
        shared = metrics.shared(true, found, self.group[known])
        return [metrics.b3(true, found).f1, shared.f1 if shared else np.nan]

    def can_answer(self, doubt: DoubtfulPair) -> bool:
        return bool(min(self.person[doubt.left[0]], self.person[doubt.right[0]]) >= 0)

    def is_same(self, doubt: DoubtfulPair) -> bool:
        return bool(self.person[doubt.left[0]] == self.person[doubt.right[0]])

    def corrections(self, doubts: list[DoubtfulPair]) -> Corrections | None:
        corpus = self.source.corpus
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", newline="", suffix=".csv") as file:
            rows = csv.writer(file)
            rows.writerow(["action", "mention", "other"])
            for doubt in doubts:
                anchors = map(corpus.mention_key, (doubt.left[0], doubt.right[0]))
                rows.writerow(["same" if self.is_same(doubt) else "different", *anchors])
            file.flush()
            return bind_corrections(corpus, file.name)


def rankings(found: ScoredDecisions) -> dict[str, Index]:
    shuffled = np.random.default_rng(0).permutation(len(found.doubt))
    return {
        "review": found.ranking(),
        "size alone": shuffled[np.argsort(-found.at_stake[shuffled], kind="stable")],
        "random": shuffled,
    }


def followed(doubt: DoubtfulPair, persons: Persons) -> bool:
    """Whether most of each side is with its anchor."""
    sides = (persons.label[side] for side in (doubt.left, doubt.right))
    return all(np.mean(label == label[0]) > 0.5 for label in sides)


def measure(fold: Fold, questions: int) -> Iterator[tuple[str, list[float]]]:
    """By ranking: questions asked, decisions overturned, those whose sides followed, and scores."""
    before = fold.resolve(None, None)
    yield "no questions", [0, 0, 0, *fold.scores(before)]
    result = StoredResult(fold.source.folder)
    result.persons, result.corrections = before, None
    decisions = Decisions(result)
    found = candidates(decisions)
    for name, order in rankings(found).items():
        asked = list(
            islice(filter(fold.can_answer, open_doubts(decisions, found, order)), questions)
        )
        after = fold.resolve(fold.corrections(asked), before)
        overturned = [doubt for doubt in asked if fold.is_same(doubt) != (doubt.kind == "merge")]
        moved = sum(followed(doubt, after) for doubt in overturned)
        yield name, [len(asked), len(overturned), moved, *fold.scores(after)]


def folds(source: StoredResult, truth: Path, classifiers: Path) -> list[Fold]:
    corpus, labels = source.corpus, LabelTable.read(truth)
    paths = sorted([*classifiers.glob("[0-9].json"), *classifiers.glob("fold-?/classifier.json")])
    mention = labels.mentions_in(corpus)
    if len(paths) < 2 or mention.min() < 0:
        raise click.UsageError("give two classifiers or more, and the labels of this corpus")
    person, group = np.full((2, corpus.mentions), -1)
    person[mention], group[mention] = labels.person, labels.group
    fold = surname_fold(surname_hashes(corpus, np.arange(corpus.mentions)), len(paths))
    parts = []
    for number, path in enumerate(paths):
        classifier = Classifier.load(path)
        if classifier.parameters.get("hold_out") != [number, len(paths)]:
            click.echo(f"warning: {path} was not trained with fold {number} held out", err=True)
        parts.append(Fold(source, classifier, np.where(fold == number, person, -1), group))
    return parts


@click.command(help=__doc__)
@click.argument("folder", metavar="DIR", type=Path)
@click.argument("truth", type=Path)
@click.argument("classifiers", type=Path)
@click.option("--questions", default=200, show_default=True, help="In all, shared among the folds.")
def main(folder: Path, truth: Path, classifiers: Path, questions: int) -> None:
    parts = folds(StoredResult.open(folder), truth, classifiers)
    measured = [dict(measure(fold, questions // len(parts))) for fold in parts]
    totals = {name: np.sum([fold[name] for fold in measured], axis=0) for name in measured[0]}
    before = totals["no questions"][3:] / len(parts)
    rows = []
    for name, total in totals.items():
        row = [name, *map(int, total[:3])]
        for score, start in zip(total[3:] / len(parts), before, strict=True):
            row += [f"{score:.4f}", f"{(score - start) / (1 - start):.1%}" if start < 1 else ""]
        rows.append(row)
    click.echo(table(rows, ["ranking", *COLUMNS]))


if __name__ == "__main__":
    main()
