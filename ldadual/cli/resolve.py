"""`resolve-sharing` and `resolve-variants`, and the options that `run` shares with them."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ldadual.cli import options
from ldadual.cli.ids import constraint_options, constraints_from
from ldadual.cli.options import PATH

if TYPE_CHECKING:
    from ldadual.corpus import Corpus

_ONLY_READ = "classifier corrections add_corrections k previous_ids previous_corrections".split()
_FOR_CONSTRAINTS = (
    "corrections add_corrections ignore_ids trust_ids previous_corrections save_corrections".split()
)


_threshold = click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    metavar="P",
    help="The chance of being one person that a merge needs; raise it for precision, lower it "
    "for recall.",
)
_sharing_options = options.together(
    click.option(
        "--cut",
        type=click.Choice(["ratio", "normalised", "min-max"]),
        help="With --method paper: how Algorithm 1 cuts a name's graph.  [default: ratio]",
    ),
    options.path(
        "--k",
        help="With --method paper: a table of name,k, or of labels, that says how many persons "
        "share a name. For other names K is estimated.",
    ),
    click.option("--only-listed", is_flag=True, help="Split only the names that --k lists."),
)
_variant_options = options.together(
    click.option(
        "--max-distance",
        type=click.FloatRange(min=0),
        metavar="D",
        help="With --method paper: compare names up to this name distance.  [default: 3]",
    ),
    click.option(
        "--merge-ratio",
        type=click.FloatRange(0, 1, min_open=True),
        metavar="M",
        help='With --method paper: the share of pairs that must say "merge" for two profiles to '
        "join.  [default: 0.3]",
    ),
)
resolve_options = options.together(_threshold, _sharing_options, _variant_options)
_stage_options = options.together(
    constraint_options,
    options.path(
        "--previous-persons",
        help="The previous result's persons.npz, to keep persons steady. Needs --previous-ids.",
    ),
    options.seed,
    options.jobs,
    options.scheduler,
    options.quiet,
)


@click.command("resolve-sharing")
@click.argument("corpus", type=PATH)
@click.argument("topics", type=PATH)
@options.output("The profiles file.")
@options.method
@options.classifier
@_threshold
@_sharing_options
@_stage_options
def resolve_sharing(
    corpus: Path, topics: Path, output: Path, jobs: int | None, scheduler: str | None, **given: Any
) -> None:
    """Split each name into profiles.

    Without --classifier, --method profiles uses the shipped one, and --method paper trains one on
    pairs that it labels for free.

    \b
    Example:
      ldadual resolve-sharing corpus.npz topics.npz -o profiles.npz
    """
    from ldadual.corpus import Corpus
    from ldadual.pipeline import stages
    from ldadual.runtime.jobs import open_workers
    from ldadual.topics.model import Topics

    options.spare_inputs("--output", output, corpus, topics, *map(given.get, _ONLY_READ))
    loaded = Corpus.load(corpus)
    with open_workers(jobs, scheduler) as workers:
        profiles = stages.resolve_sharing(
            loaded, Topics.load(topics), workers=workers, **_loaded(loaded, **given)
        )
    profiles.save(output)


@click.command("resolve-variants")
@click.argument("corpus", type=PATH)
@click.argument("topics", type=PATH)
@click.argument("profiles", type=PATH)
@options.output("The persons file.")
@click.option(
    "--method",
    type=click.Choice(["profiles", "paper"]),
    help="The default resolver, or the paper's two algorithms.  [default: that of PROFILES]",
)
@options.classifier
@_threshold
@_variant_options
@_stage_options
def resolve_variants(
    corpus: Path,
    topics: Path,
    profiles: Path,
    output: Path,
    jobs: int | None,
    scheduler: str | None,
    **given: Any,
) -> None:
    """Join profiles across names into persons.

    Give it the same classifier, seed, corrections and previous result as resolve-sharing.

    \b
    Example:
      ldadual resolve-variants corpus.npz topics.npz profiles.npz -o persons.npz
    """
    from ldadual.corpus import Corpus
    from ldadual.pipeline import stages
    from ldadual.resolve.resolution import Profiles
    from ldadual.runtime.jobs import open_workers
    from ldadual.topics.model import Topics

    options.spare_inputs("--output", output, corpus, topics, profiles, *map(given.get, _ONLY_READ))
    loaded = Corpus.load(corpus)
    artifacts = loaded, Topics.load(topics), Profiles.load(profiles)
    with open_workers(jobs, scheduler) as workers:
        persons = stages.resolve_variants(*artifacts, workers=workers, **_loaded(loaded, **given))
    persons.save(output)


def _loaded(
    corpus: "Corpus",
    *,
    classifier: Path | None,
    previous_ids: Path | None,
    previous_persons: Path | None,
    **others: Any,
) -> dict[str, Any]:
    """Turn a command's options into a stage's keywords, loading the files that they name."""
    from ldadual.classifier.classifier import Classifier
    from ldadual.ids.artifact import Ids
    from ldadual.resolve.resolution import Persons

    asked = {name: others.pop(name) for name in _FOR_CONSTRAINTS}
    previous = Ids.load(previous_ids) if previous_ids else None
    if previous_persons:
        if previous is None:
            raise click.UsageError("--previous-persons needs --previous-ids")
        others["earlier"] = previous.earlier(corpus, Persons.load(previous_persons, mapped=False))
    return others | {
        "classifier": Classifier.load(classifier) if classifier else None,
        "constraints": constraints_from(corpus, previous, **asked),
    }
