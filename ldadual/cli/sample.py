"""The `sample` command."""

from pathlib import Path
from typing import Any

import click

from ldadual.cli import options

sampling_options = options.together(
    click.option(
        "--topics",
        type=click.IntRange(1, 10_000),
        metavar="T",
        help="Topics in each chain.  [default: by the corpus's size; 50 with --method paper]",
    ),
    click.option(
        "--chains",
        type=click.IntRange(min=1),
        metavar="N",
        help="Independent chains.  [default: by the corpus's size; 1 with --method paper]",
    ),
    click.option(
        "--iterations",
        type=click.IntRange(min=0),
        metavar="N",
        help="Sample for exactly this many iterations.  [default: until perplexity is stable]",
    ),
    click.option(
        "--model",
        type=click.Choice(["lda-dual", "lda"]),
        default="lda-dual",
        show_default=True,
        help="Topics over words and names, or plain LDA over words alone.",
    ),
    click.option(
        "--sigma",
        type=click.FloatRange(0.01, 100),
        metavar="WIDTH",
        help="Width of the log-normal prior on alpha, beta and gamma.  [default: by --method]",
    ),
)


@click.command()
@click.argument("corpus", type=options.PATH)
@options.output("The topics file.")
@options.method
@sampling_options
@click.option(
    "--previous",
    type=(options.PATH, options.PATH),
    metavar="CORPUS TOPICS",
    help="Fold the changes into these earlier topics, unless they are stale or had other options.",
)
@options.path(
    "--checkpoint",
    help="Save unfinished work here, and resume from it.  [default: the output plus .checkpoint]",
)
@options.seed
@options.jobs
@options.scheduler
@options.quiet
def sample(
    corpus: Path,
    output: Path,
    previous: tuple[Path, Path] | None,
    checkpoint: Path | None,
    jobs: int | None,
    scheduler: str | None,
    **sampling: Any,
) -> None:
    """Learn topics over words and names by Gibbs sampling.

    If it is interrupted, the same command goes on from the last checkpoint.

    \b
    Example:
      ldadual sample corpus.npz -o topics.npz
    """
    from ldadual.corpus import Corpus
    from ldadual.pipeline.stages import stage
    from ldadual.pipeline.steps import TOPICS
    from ldadual.runtime.jobs import open_workers
    from ldadual.store.result import HeldResult
    from ldadual.topics import Topics

    checkpoint = checkpoint or Path(f"{output}.checkpoint")
    if output.resolve() in (corpus.resolve(), checkpoint.resolve()):
        raise click.UsageError("--output must be neither the corpus nor the checkpoint")
    made = HeldResult(corpus=Corpus.load(corpus))
    old = previous and HeldResult(
        corpus=Corpus.load(previous[0]), topics=Topics.load(previous[1], mapped=False)
    )
    with open_workers(jobs, scheduler) as workers:
        stage([TOPICS], sampling, workers, made=made, previous=old, checkpoint=checkpoint)
    made.topics.save(output)
    checkpoint.unlink(missing_ok=True)
