"""`featurize` and `train-classifier`."""

import re
from pathlib import Path
from typing import Any

import click

from ldadual.cli import options
from ldadual.cli.options import PATH
from ldadual.runtime.progress import log

ID_KINDS = click.Choice(["dblp", "orcid", "vendor"])


@click.command()
@click.argument("corpus", type=PATH)
@click.argument("topics", type=PATH)
@options.output("The pairs file.")
@options.path("--labels", help="A table of record,position,person.")
@click.option("--ids", type=ID_KINDS, help="Take the labels from these ids of the corpus.")
@click.option(
    "--split-labels",
    is_flag=True,
    help="One person often has several labels, so don't learn from those on profiles that look "
    "like one person. --ids vendor implies it.",
)
@options.path("--corrections", help="Add the pairs that this table of action,mention,other judges.")
@options.path(
    "--previous-ids", help="The ids.npz of the result whose persons the corrections name."
)
@options.path("--previous-corrections", help="The corrections that were stored with that result.")
@options.method
@options.classifier
@options.seed
@options.jobs
@options.scheduler
@options.quiet
def featurize(
    corpus: Path,
    topics: Path,
    output: Path,
    corrections: Path | None,
    previous_ids: Path | None,
    previous_corrections: Path | None,
    classifier: Path | None,
    jobs: int | None,
    scheduler: str | None,
    **given: Any,
) -> None:
    """Compute the features of labelled pairs.

    With neither --labels nor --ids, --method paper labels pairs for free: two mentions of a rare
    name are one person, and mentions of unlike names are two.

    \b
    Example:
      ldadual featurize corpus.npz topics.npz --labels labels.csv -o pairs.npz
    """
    from ldadual.classifier.classifier import Classifier
    from ldadual.corpus import Corpus
    from ldadual.corrections.artifact import Corrections
    from ldadual.corrections.binder import bind_corrections
    from ldadual.ids.artifact import Ids
    from ldadual.pipeline import stages
    from ldadual.runtime.jobs import open_workers
    from ldadual.topics.model import Topics

    stored = previous_ids, previous_corrections
    options.spare_inputs("--output", output, corpus, topics, given["labels"], corrections, *stored)
    loaded = Corpus.load(corpus)
    bound = bind_corrections(
        loaded,
        corrections,
        stored=Corrections.load(previous_corrections) if previous_corrections else None,
        previous=Ids.load(previous_ids) if previous_ids else None,
    )
    with open_workers(jobs, scheduler) as workers:
        pairs = stages.featurize(
            loaded,
            Topics.load(topics),
            corrections=bound,
            classifier=Classifier.load(classifier) if classifier else None,
            workers=workers,
            **given,
        )
    pairs.save(output)


def _fold(
    context: click.Context, parameter: click.Parameter, text: str | None
) -> tuple[int, int] | None:
    if text is None:
        return None
    match = re.fullmatch(r"(\d{1,4})/(\d{1,4})", text)
    if not match or not int(match[1]) < int(match[2]):
        raise click.BadParameter("write the fold, from 0, and the number of folds, such as 0/2")
    return int(match[1]), int(match[2])


@click.command("train-classifier")
@options.files("pairs", required=True)
@options.output("The classifier, as JSON.")
@click.option(
    "--model",
    type=click.Choice(["tree", "svm", "boosted"]),
    help="An entropy tree, a linear SVM or boosted trees.  [default: tree for pairs of --method "
    "paper, else boosted]",
)
@click.option(
    "--folds",
    type=click.IntRange(0, 100),
    default=10,
    show_default=True,
    metavar="N",
    help="Folds of surnames for cross-validation; 0 skips it.",
)
@click.option(
    "--hold-out",
    callback=_fold,
    metavar="I/N",
    help="Leave out fold I, from 0, of N folds of surnames, so that those can be scored fairly.",
)
@click.option(
    "--without",
    multiple=True,
    metavar="PREFIX",
    help="Leave out the features whose names start so. May be repeated.",
)
@options.seed
@options.quiet
def train_classifier(pairs: tuple[Path, ...], output: Path, **given: Any) -> None:
    """Train a classifier on one or more pairs files.

    It serves the method that made the pairs. Its cross-validated precision, recall and F are
    logged, and stored in the file.

    \b
    Example:
      ldadual train-classifier pairs.npz -o classifier.json
    """
    from ldadual.classifier import training
    from ldadual.classifier.pairs import Pairs

    options.spare_inputs("--output", output, *pairs)
    classifier = training.train_classifier([Pairs.load(path) for path in pairs], **given)
    classifier.save(output)
    if classifier.scores:
        log.info(
            "%(folds)d-fold precision %(precision).3f, recall %(recall).3f, F %(f1).3f",
            classifier.scores,
        )
