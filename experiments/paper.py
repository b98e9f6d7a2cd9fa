"""Repeat the paper's experiments on the shared data: `make paper`.

Tables and plots go to the work folder. With --docs they also replace those of docs/paper.md.
"""

import argparse
import json
import logging
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tabulate import tabulate

import ldadual
from experiments import paper_plots
from experiments.paper_trials import Bibliography, Trial
from ldadual.evaluation import metrics
from ldadual.resolve.paper.spectral import CUTS
from ldadual.store.result import StoredResult

SEEDS = (0, 1, 2)
TOPIC_MODELS = {"LDA-dual": "lda-dual", "LDA": "lda", "no topics": None}
MERGE_RATIOS = (0.02, 0.1, 0.3, 0.5, 0.7, 0.9)


def markdown(headers: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    cells = [[f"{c:.3f}" if isinstance(c, float) else c for c in row] for row in rows]
    return tabulate(cells, headers, "github", disable_numparse=True)


def spread(values: Sequence[float]) -> str:
    return f"{np.mean(values):.3f} ± {np.std(values, ddof=1):.3f}"


def run(data: Path, out: Path) -> float:
    """The command as a user types it, in a new folder and process. Gives its CPU seconds."""
    shutil.rmtree(out, ignore_errors=True)
    command = ["run", *data.glob("records.*"), "--out", out, "--method", "paper", "--quiet"]
    before = os.times()
    subprocess.run([sys.executable, "-m", "ldadual", *command], check=True)
    after = os.times()
    return sum(getattr(after, t) - getattr(before, t) for t in ("children_user", "children_system"))


def whole_run(data: Path, out: Path) -> str:
    seconds = run(data, out)
    peak = json.loads((out / "run.json").read_text())["peak_memory_mb"]
    scored = ldadual.evaluate(out, data / "truth.csv.gz")
    rows = [[m, *scored.scores[m], scored.baseline[m].f1] for m in ("shared", "b3", "variants")]
    table = markdown(["Measure", "Precision", "Recall", "F1", "F1, one person per spelling"], rows)
    return f"{table}\n\nThe run takes {seconds:.0f} CPU seconds and {peak / 1000:.1f} GB."


def convergence(bibliography: Bibliography, work: Path) -> str:
    """Figure 4."""
    trace = ldadual.sample(bibliography.corpus, method="paper", iterations=300).trace
    paper_plots.convergence(trace, work / "paper-convergence.png")
    rows = [
        [
            trace.iteration[point],
            f"{trace.perplexity[0, point]:.0f}",
            *(f"{mean:.4f}" for mean in trace.prior_mean[0, point]),
            " / ".join(f"{share:.2f}" for share in trace.acceptance[0, point]),
        ]
        for point in np.searchsorted(trace.iteration, [1, 10, 50, 150, 300])
    ]
    return markdown(["Iteration", "Perplexity", "α", "β", "γ", "Acceptance, α / β / γ"], rows)


def classifiers(bibliographies: Sequence[Bibliography], work: Path) -> str:
    """Figure 5, also on the paper's easier pairs, and whether it carries over to the clusters."""
    rows, bars = [], {}
    for bibliography in bibliographies:
        trials = {label: Trial(bibliography, model) for label, model in TOPIC_MODELS.items()}
        for model, title in (("tree", "tree"), ("svm", "SVM")):
            for label, trial in trials.items():
                score = trial.cross_validated(model)
                easier = trial.cross_validated(model, similar_coauthor=True)
                clusters = bibliography.shared(trial.profiles(model))
                rows.append([bibliography.name, title, label, *score, easier.f1, clusters.f1])
                bars[f"{bibliography.name}, {title}", label] = score
    paper_plots.bars(bars, work / "paper-classifiers.png")
    headers = ["Set", "Classifier", "Topics", "Precision", "Recall", "F"]
    return markdown([*headers, "F, pairs with a similar co-author", "`shared` F1, K given"], rows)


def cuts(trial: Trial, work: Path) -> str:
    """Figure 6, left."""
    scores = {
        (threshold, cut): trial.bibliography.shared(trial.profiles(cut=cut, threshold=threshold))
        for threshold in (0.5, 0.9)
        for cut in CUTS
    }
    bars = {(f"threshold {threshold}", cut): score for (threshold, cut), score in scores.items()}
    paper_plots.bars(bars, work / "paper-cuts.png")
    rows = [[str(threshold), cut, *score] for (threshold, cut), score in scores.items()]
    return markdown(["`--threshold`", "Cut", "Precision", "Recall", "F1"], rows)


def merge_ratios(sets: Sequence[Path], work: Path) -> str:
    """Figure 6, right, on the profiles that `run` has left in the work folder."""
    curves = {
        data.name: _variant_scores(data, StoredResult.open(work / data.name)) for data in sets
    }
    paper_plots.curves(MERGE_RATIOS, curves, "merge ratio", work / "paper-merge-ratio.png")
    rows = [
        [str(ratio), *(part for curve in curves.values() for part in curve[point])]
        for point, ratio in enumerate(MERGE_RATIOS)
    ]
    parts = [part for name in curves for part in (f"{name}: precision", "recall", "F1")]
    return markdown(["`--merge-ratio`", *parts], rows)


def _variant_scores(data: Path, result: StoredResult) -> list[metrics.Score]:
    bibliography = Bibliography.of(data, result.corpus)
    inputs = result.corpus, result.topics, ldadual.Profiles.load(result.folder / "profiles.npz")
    return [
        bibliography.variants(
            ldadual.resolve_variants(*inputs, classifier=result.classifier, merge_ratio=ratio).label
        )
        for ratio in MERGE_RATIOS
    ]


def by_name(trial: Trial) -> str:
    """Table II: the names of the paper's size, and all names by size."""
    labels = trial.bibliography.labels
    found = trial.profiles()[trial.bibliography.mention]
    scores = metrics.by_group(labels.person, found, labels.group)
    shared = scores.persons > 1
    sizes = []
    for low, high in ((5, 23), (24, 100), (101, scores.mentions.max())):
        chosen = shared & (scores.mentions >= low) & (scores.mentions <= high)
        good = chosen & (scores.precision > 0.9) & (scores.recall > 0.9)
        means = (float(part[chosen].mean()) for part in scores[4:])
        sizes.append([f"{low} to {high}", chosen.sum(), *means, good.sum()])
    alike = np.flatnonzero(shared & (scores.persons <= 6) & (scores.mentions <= 23))
    names = sorted(
        [labels.groups[scores.group[g]], scores.persons[g], scores.mentions[g]]
        + [float(part[g]) for part in scores[4:]]
        for g in alike
    )
    parts = ["Precision", "Recall", "F"]
    return "\n\n".join(
        [
            markdown(["Name", "Persons", "Records", *parts], names),
            markdown(["Records a name", "Names", *parts, "Names with both over 0.9"], sizes),
        ]
    )


def sensitivity(bibliography: Bibliography) -> str:
    """Section V-B. Seeds at the default setting show how large a difference is noise."""
    settings = [(topics, 2.0) for topics in (10, 50, 200)]
    settings += [(50, sigma) for sigma in (0.5, 1.0, 4.0)]
    rows = []
    for topics, sigma in settings:
        seeds = SEEDS if (topics, sigma) == (50, 2.0) else SEEDS[:1]
        trials = [Trial(bibliography, topics=topics, sigma=sigma, seed=seed) for seed in seeds]
        columns = (
            [trial.topic_auc() for trial in trials],
            [bibliography.shared(trial.profiles()).f1 for trial in trials],
        )
        perplexity = np.mean([trial.topics.trace.perplexity[0, -1] for trial in trials])
        cells = [spread(column) if len(column) > 1 else column[0] for column in columns]
        rows.append([topics, str(sigma), f"{perplexity:.0f}", *cells])
    return markdown(["T", "σ", "Perplexity", "Topic AUC", "`shared` F1, K given"], rows)


def with_tables(page: str, tables: dict[str, str]) -> str:
    """`page`, with each table between its `<!-- name -->` and the next `<!-- end -->`."""
    for name, table in tables.items():
        before, after = re.split(f"(?s)(?<=<!-- {name} -->).*?(?=<!-- end -->)", page)
        page = f"{before}\n{table}\n{after}"
    return page


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, required=True, help="the folder that holds data/")
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--docs", type=Path, help="the docs folder, to bring paper.md up to date")
    arguments = parser.parse_args()
    data, work = arguments.shared / "data", arguments.work
    if not data.is_dir():
        parser.error(f"{data} is not there")
    logging.getLogger("ldadual").setLevel(logging.ERROR)
    work.mkdir(parents=True, exist_ok=True)
    tables: dict[str, str] = {}

    def show(name: str, table: str) -> None:
        tables[name] = table
        print(f"\n## {name}\n\n{table}", flush=True)

    arnetminer, han = (Bibliography.of(data / name) for name in ("arnetminer", "han"))
    default = Trial(arnetminer)
    show("convergence", convergence(arnetminer, work))
    show("cuts", cuts(default, work))
    show("by name", by_name(default))
    show("classifiers", classifiers([arnetminer, han], work))
    show("sensitivity", sensitivity(arnetminer))
    run(data / "citeseer", work / "citeseer")
    show("whole run", whole_run(data / "dblp-2025", work / "dblp-2025"))
    show("merge ratio", merge_ratios([data / "citeseer", data / "dblp-2025"], work))

    text = "".join(f"## {name}\n\n{table}\n\n" for name, table in tables.items())
    (work / "tables.md").write_text(text, "utf-8")
    if arguments.docs:
        page = arguments.docs / "paper.md"
        page.write_text(with_tables(page.read_text("utf-8"), tables), "utf-8")
        (arguments.docs / "images").mkdir(exist_ok=True)
        for plot in work.glob("paper-*.png"):
            shutil.copy(plot, arguments.docs / "images")


if __name__ == "__main__":
    main()
