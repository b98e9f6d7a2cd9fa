"""Score the default method on every labelled set, with that set and each surname left out."""

import csv
import gzip
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from experiments.bench import Bench, parse_command_line
from experiments.costs import fitted_costs
from experiments.held_out import left_out, resolved, train_all, trained, truth_of
from experiments.moves import abroad_at_once, careers
from experiments.nights import NIGHTS, after_nights
from experiments.scoring import FOLDS, folds_of_names, share_moved
from experiments.sets import ABROAD_SETS, RENAMED_SETS, SETS, UNSEEN
from experiments.training import make_pairs
from ldadual.resolve.resolution import Cause, Persons

Row = list[str]

THRESHOLDS = (0.3, 0.5, 0.7, 0.9)
CONFIDENCES = (0, 0.5, 0.7, 0.8, 0.9, 0.97, 1.001)
_SCORES = ("Set", "Measure", "F1", "Precision", "Recall", "One person per spelling")


def score_rows(bench: Bench, name: str) -> list[Row]:
    truth = truth_of(bench, name)
    found, baseline = truth.scores(resolved(bench, name).label), truth.scores(None)
    return [
        [f"`{name}`", f"`{measure}`", f"**{score.f1:.3f}**"]
        + [f"{figure:.3f}" for figure in (score.precision, score.recall, other.f1)]
        for measure, score in found.items()
        if score and (other := baseline[measure])
    ]


def confidence_row(bench: Bench, name: str) -> Row:
    said, true = truth_of(bench, name).confidence(resolved(bench, name))
    cells = [f"`{name}`", f"{np.mean((said - true) ** 2):.4f}", f"{true.var():.4f}"]
    for number in range(1, len(CONFIDENCES)):
        rows = np.digitize(said, CONFIDENCES) == number
        enough = rows.sum() >= 30
        cells.append(f"{said[rows].mean():.2f} / {true[rows].mean():.2f}" if enough else "")
    return cells


def renamed_row(bench: Bench, name: str) -> Row:
    """How many of the persons who were given a second surname are left whole."""
    source = RENAMED_SETS[name].source
    bench.derive(source, {name: RENAMED_SETS[name]})

    def spellings(name: str) -> set[tuple[int, str]]:
        corpus, person = bench.corpus(name), bench.labels(name)
        texts = corpus.spellings.take(corpus.spelling[person >= 0])
        return set(zip(person[person >= 0].tolist(), texts, strict=True))

    renamed = sorted({person for person, _ in spellings(name) - spellings(source)})

    def whole(name: str) -> str:
        person, found = bench.labels(name), resolved(bench, name).label
        return f"{np.mean([np.ptp(found[person == each]) == 0 for each in renamed]):.3f}"

    joined = _surname_joins(resolved(bench, name), bench.labels(name))
    right = f"{np.mean(joined):.3f} of {len(joined)}"
    return [f"`{source}`", str(len(renamed)), whole(name), whole(source), right]


def _surname_joins(persons: Persons, person: Any) -> Any:
    """For each merge across surnames between two labelled mentions: whether they are one person."""
    merges = persons.merges.take(persons.merges.cause == Cause.OTHER_SURNAME)
    left, right = person[merges.left], person[merges.right]
    return (left == right)[np.minimum(left, right) >= 0]


def moves_row(bench: Bench, name: str) -> Row:
    """How many persons who really moved are left whole, and how many are kept apart from a namesake
    who is in another country at the time."""
    source = ABROAD_SETS[name].source
    bench.derive(source, {name: ABROAD_SETS[name]})
    corpus, person = bench.corpus(source), bench.labels(source)
    found = resolved(bench, source).label
    known = careers(corpus, person, np.arange(corpus.mentions))
    whole = [np.ptp(found[career.mentions]) == 0 for career in known.values() if career.has_moved]

    pairs = abroad_at_once(corpus, known, ABROAD_SETS[name].abroad)
    person, found = bench.labels(name), resolved(bench, name).label
    apart = [set(found[person == a]).isdisjoint(found[person == b]) for a, b in pairs]
    return [f"`{source}`", *(f"{np.mean(of):.3f} of {len(of)}" for of in (whole, apart))]


def threshold_row(bench: Bench, name: str) -> Row:
    truth = truth_of(bench, name)
    scores = (truth.scores(resolved(bench, name, threshold=t).label)["shared"] for t in THRESHOLDS)
    return [f"`{name}`", *(f"{s.precision:.3f} / {s.recall:.3f}" for s in scores if s)]


def spread_rows(bench: Bench, name: str) -> list[Row]:
    """The range of F1 over two trainings, and over three samplings of the topics."""
    truth = truth_of(bench, name)
    trainings = [resolved(bench, name, repeat=repeat) for repeat in range(2)]
    samplings = [resolved(bench, name, seed=seed) for seed in range(3)]
    rows = []
    for what, results in (("Training", trainings), ("`--seed`", samplings)):
        scores = [truth.scores(persons.label) for persons in results]
        figures = ([s.f1 for each in scores if (s := each[m])] for m in ("b3", "shared"))
        first, *others = (persons.label[truth.mentions] for persons in results)
        moved = max(share_moved(first, other) for other in others)
        ranges = (f"{min(f1):.3f} to {max(f1):.3f}" for f1 in figures)
        rows.append([f"`{name}`", what, *ranges, f"{moved:.1%}"])
    return rows


def nights_row(bench: Bench, name: str) -> Row:
    return [f"`{name}`", *(f"{f1:.3f}" for f1 in after_nights(bench, name))]


def keep_folds(bench: Bench, name: str) -> None:
    """Leave each fold's classifier beside the labels that it may be scored on, for benchmarks."""
    with gzip.open(bench.truth(name), "rt", encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    corpus = bench.corpus(name)
    folds = folds_of_names(corpus)[corpus.name[truth_of(bench, name).mentions]]
    for fold in range(FOLDS):
        folder = bench.work / f"fold-{fold}"
        folder.mkdir(exist_ok=True)
        trained(bench, left_out(name), fold).save(folder / "classifier.json")
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            own = (row for row, its in zip(rows, folds, strict=True) if its == fold)
            csv.writer(file).writerows([header, *own])


def show(title: str, header: Sequence[Any], rows: Sequence[Row]) -> None:
    print(f"\n## {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def scores(bench: Bench) -> None:
    keep_folds(bench, "dblp-2025")
    show("Scores", _SCORES, sum(bench.each(score_rows, zip(SETS)), []))
    header = ("Set", "Squared error", "Of a constant", *(f"From {low}" for low in CONFIDENCES[:-1]))
    show("Confidence: said / true", header, bench.each(confidence_row, zip(SETS)))


def renamed(bench: Bench) -> None:
    header = ("Set", "Renamed", "Left whole", "Before renaming", "Right merges across surnames")
    show("Two surnames", header, bench.each(renamed_row, zip(RENAMED_SETS)))


def moves(bench: Bench) -> None:
    header = ("Set", "Movers left whole", "Namesakes abroad kept apart")
    show("Moves", header, bench.each(moves_row, zip(ABROAD_SETS)))


def nights(bench: Bench) -> None:
    header = ("Set", f"After {NIGHTS} updates", "Then a `run` in place", "A fresh `run`")
    rows = bench.each(nights_row, zip(("arnetminer", "han", "medline-orcid")))
    show("Nights: b3 F1", header, rows)


def threshold(bench: Bench) -> None:
    rows = bench.each(threshold_row, zip(("arnetminer", "bioengineering-initials")))
    show("Threshold: shared precision / recall", ("Set", *THRESHOLDS), rows)


def spread(bench: Bench) -> None:
    rows = spread_rows(bench, "han")  # the least steady set
    show("Spread", ("Set", "What is repeated", "`b3`", "`shared`", "Mentions that move"), rows)


def costs(bench: Bench) -> None:
    print(f"\n## Costs\n\n{fitted_costs(bench).round(1).tolist()}")


def unseen(bench: Bench) -> None:
    show("Never tuned on", _SCORES, score_rows(bench, UNSEEN))


JOBS: dict[str, Callable[[Bench], None]] = {
    job.__name__: job for job in (scores, renamed, moves, nights, threshold, spread, costs, unseen)
}


def main() -> None:
    bench, jobs = parse_command_line(__doc__, JOBS)
    make_pairs(bench)
    train_all(bench)
    for job in jobs or ["scores"]:
        JOBS[job](bench)


if __name__ == "__main__":
    main()
