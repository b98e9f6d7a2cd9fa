"""Score the default method on every labelled set, with no label of a scored surname in training."""

import csv
import gzip
from collections.abc import Sequence
from typing import Any

import numpy as np

import ldadual
from experiments.bench import Bench
from experiments.derived import Recipe
from experiments.scoring import FOLDS, Scores, Truth, folds_of_names, resolve_held_out, share_moved
from experiments.sets import COMPUTING, FREE, LARGEST, LEFT_OUT, SETS, SOURCES, source_of
from experiments.training import classifier, make_pairs
from ldadual.classifier.classifier import Classifier
from ldadual.resolve.resolution import Persons

Row = list[str]

THRESHOLDS = (0.3, 0.5, 0.7, 0.9)
CONFIDENCES = (0, 0.5, 0.7, 0.8, 0.9, 0.97, 1.001)
LONG_SAMPLING = 60  # iterations
ABLATED = ("bioengineering-initials", "business")
FIELDS = ("email", "keywords", "abstract", "references")
# A measure is left out where a set has too few pairs for it.
_FEWEST = {("arnetminer", "variants"), ("physics", "shared")}

# The trainings: for each, the sources that it sees and the features that it does not.
TRAININGS: dict[str, tuple[frozenset[str], tuple[str, ...]]] = {
    "all": (SOURCES, ()),
    "no-topics": (SOURCES, ("topic",)),
    **{f"without-{group[0]}": (SOURCES - set(group), ()) for group in LEFT_OUT},
}


def left_out(name: str) -> str:
    """The training that has not seen a set. Only the largest has none: it gives the free labels."""
    return next((f"without-{group[0]}" for group in LEFT_OUT if source_of(name) in group), "all")


def trained(bench: Bench, training: str, fold: int) -> Classifier:
    """The one that may judge that fold; past the last, the one for pairs across folds."""
    sources, without = TRAININGS[training]
    if fold == FOLDS:
        return classifier(bench, "-".join([FREE, *without]), [FREE], without=without)
    return classifier(bench, f"{training}-{fold}", sources, without=without, hold_out=(fold, FOLDS))


def resolved(
    bench: Bench,
    name: str,
    training: str,
    source: str = "",
    seed: int = 0,
    threshold: float = 0.5,
    iterations: int | None = None,
) -> Persons:
    def make() -> Persons:
        classifiers = [trained(bench, training, fold) for fold in range(FOLDS + 1)]
        given = bench.corpus(name), bench.topics(name, seed, iterations), classifiers, bench.workers
        with bench.names_left_out(source_of(source or name)):
            return resolve_held_out(*given, threshold)

    return bench.made(
        f"{name}/persons-{training}-{seed}-{threshold}-{iterations}.npz", Persons, make
    )


def by_paper(bench: Bench, name: str) -> Persons:
    def make() -> Persons:
        corpus, given = bench.corpus(name), {"method": "paper", "workers": bench.workers}
        topics = ldadual.sample(corpus, **given)
        profiles = ldadual.resolve_sharing(corpus, topics, **given)
        return ldadual.resolve_variants(corpus, topics, profiles, **given)

    return bench.made(f"{name}/persons-paper.npz", Persons, make)


def truth_of(bench: Bench, name: str) -> Truth:
    return Truth(bench.truth(name), bench.corpus(name))


def score_rows(bench: Bench, name: str) -> list[Row]:
    truth = truth_of(bench, name)
    found = truth.scores(resolved(bench, name, left_out(name)))
    columns: list[Scores] = [truth.scores(None), {}, {}, {}]
    if name in COMPUTING and name != LARGEST:
        others = by_paper(bench, name), *(resolved(bench, name, t) for t in ("all", "no-topics"))
        columns[1:] = map(truth.scores, others)
    return [
        [name, measure, f"**{score.f1:.3f}**", f"{score.precision:.3f}", f"{score.recall:.3f}"]
        + [f"{other.f1:.3f}" if (other := column.get(measure)) else "" for column in columns]
        for measure, score in found.items()
        if score and (name, measure) not in _FEWEST
    ]


def confidence_row(bench: Bench, name: str) -> Row:
    said, true = truth_of(bench, name).confidence(resolved(bench, name, left_out(name)))
    cells = [name, f"{np.mean((said - true) ** 2):.4f}", f"{true.var():.4f}"]
    for number in range(1, len(CONFIDENCES)):
        rows = np.digitize(said, CONFIDENCES) == number
        enough = rows.sum() >= 30
        cells.append(f"{said[rows].mean():.2f} / {true[rows].mean():.2f}" if enough else "")
    return cells


def threshold_row(bench: Bench, name: str) -> Row:
    truth = truth_of(bench, name)
    results = (resolved(bench, name, left_out(name), threshold=value) for value in THRESHOLDS)
    scores = (truth.scores(persons)["shared"] for persons in results)
    return [name, *(f"{score.precision:.3f} / {score.recall:.3f}" for score in scores if score)]


def seed_row(bench: Bench, name: str) -> Row:
    mentions = truth_of(bench, name).mentions
    first, *others = (
        resolved(bench, name, left_out(name), seed=seed).label[mentions] for seed in range(4)
    )
    return [name, *(f"{share_moved(first, other):.2%}" for other in others)]


def sampling_row(bench: Bench, name: str, iterations: int | None) -> Row:
    """What that many iterations buy; `None` is as many as the default makes."""
    persons = resolved(bench, name, left_out(name), iterations=iterations)
    scores, topics = truth_of(bench, name).scores(persons), bench.topics(name, 0, iterations)
    found = (f"{score.f1:.3f}" if (score := scores[m]) else "" for m in ("b3", "shared"))
    return [str(topics.iterations), f"{topics.trace.perplexity[:, -1].mean():,.0f}", *found]


def ablation_row(bench: Bench, name: str, affiliations: bool) -> Row:
    """`shared` F1 with none of the `FIELDS`, with each alone, and with all."""
    cells = [name, "yes" if affiliations else "no"]
    for kept in ((), *zip(FIELDS), FIELDS):
        without = [f for f in FIELDS if f not in kept] + ["affiliation"] * (not affiliations)
        cut = "-".join([name, "without", *without, "0"])
        bench.derive(name, {cut: Recipe(name, "whole", 0, without=" ".join(without))})
        persons = resolved(bench, cut, left_out(name), source=name)
        score = Truth(bench.truth(name), bench.corpus(cut)).scores(persons)["shared"]
        cells.append(f"{score.f1:.3f}" if score else "")
    return cells


def keep_folds(bench: Bench, name: str) -> None:
    """Leave each fold's classifier beside the labels that it may be scored on, for benchmarks."""
    with gzip.open(bench.truth(name), "rt", encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    corpus = bench.corpus(name)
    folds = folds_of_names(corpus)[corpus.name[truth_of(bench, name).mentions]]
    for fold in range(FOLDS):
        folder = bench.work / f"fold-{fold}"
        folder.mkdir(exist_ok=True)
        trained(bench, "all", fold).save(folder / "classifier.json")
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            own = (row for row, its in zip(rows, folds, strict=True) if its == fold)
            csv.writer(file).writerows([header, *own])


def show(title: str, header: Sequence[Any], rows: Sequence[Row]) -> None:
    print(f"\n## {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def main() -> None:
    bench = Bench.from_command_line(__doc__)
    make_pairs(bench)
    across = [("all", FOLDS), ("no-topics", FOLDS)]
    bench.each(trained, [(name, fold) for name in TRAININGS for fold in range(FOLDS)] + across)
    keep_folds(bench, "dblp-2025")

    others = ("One person per spelling", "Paper's method", "Set in training", "No topics")
    scores = bench.each(score_rows, zip(SETS))
    show("Scores", ("Set", "Measure", "F1", "Precision", "Recall", *others), sum(scores, []))
    ranges = (f"From {low}" for low in CONFIDENCES[:-1])
    header = ("Set", "Squared error", "Of a constant", *ranges)
    show("Confidence: said / true", header, bench.each(confidence_row, zip(SETS)))
    rows = bench.each(seed_row, zip(("arnetminer", "han", "bioengineering-initials")))
    show("Labelled mentions that another seed moves", ("Set", "Seed 1", "Seed 2", "Seed 3"), rows)
    rows = bench.each(threshold_row, zip(("arnetminer", "bioengineering-initials")))
    show("Threshold: shared precision / recall", ("Set", *THRESHOLDS), rows)
    rows = bench.each(ablation_row, [(name, kept) for name in ABLATED for kept in (True, False)])
    show("Ablation: shared F1", ("Set", "Affiliations", "None", *FIELDS, "All"), rows)
    rows = [sampling_row(bench, LARGEST, iterations) for iterations in (None, LONG_SAMPLING)]
    show(f"Longer sampling of {LARGEST}: F1", ("Iterations", "Perplexity", "b3", "shared"), rows)


if __name__ == "__main__":
    main()
