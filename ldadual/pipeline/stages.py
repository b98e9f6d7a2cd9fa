"""The stages as Python functions and commands call them: each takes its steps in memory."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ldadual.classifier.classifier import Classifier
from ldadual.classifier.pairs import Pairs
from ldadual.classifier.training import train_classifier as train_classifier
from ldadual.columns.arrays import Index, Int32
from ldadual.corpus import Corpus
from ldadual.corrections.artifact import Corrections
from ldadual.corrections.edits import Curated
from ldadual.errors import UserError
from ldadual.evaluation.labels import labels_from_ids, labels_from_table
from ldadual.files.artifacts import StrPath
from ldadual.ingest.stage import NameOrder
from ldadual.ingest.stage import ingest as read_files
from ldadual.institutions.registry import Registry
from ldadual.institutions.stage import with_institutions
from ldadual.pipeline.build import Build
from ldadual.pipeline.execution import make
from ldadual.pipeline.settings import Settings
from ldadual.pipeline.steps import CLASSIFIER, PERSONS, PROFILES
from ldadual.resolve.method import Answers
from ldadual.resolve.methods import choose_method
from ldadual.resolve.paper.known_k import KTable
from ldadual.resolve.resolution import Constraints, Earlier, Persons, Profiles
from ldadual.runtime.progress import log
from ldadual.runtime.workers import Workers
from ldadual.store.result import RESOLVED, HeldResult, StoredResult
from ldadual.topics.model import Topics

_OF_CORRECTIONS = {"corrections", "claimed", "disowned", "corrected_names"}


def stage(
    files: list[str] | None, options: dict[str, Any], workers: Workers | None, **given: Any
) -> StoredResult:
    """Take the steps that write `files`, as `make` does. `given` are fields of a `Build`."""
    build = Build(settings=Settings(**options), workers=workers or Workers(), **given)
    build.made.method = build.method
    return make(build, files)


def ingest(
    inputs: Any,
    *,
    format: str | None = None,
    encoding: str | None = None,
    name_order: NameOrder | None = None,
    columns: Mapping[str, str] | None = None,
    author_separator: str | None = None,
    skip_bad: bool = False,
    registry: StrPath | None = None,
    workers: Workers | None = None,
) -> Corpus:
    """Read files, folders of them, or `-` for standard input, into one corpus.

    A pandas or Polars frame, or a list of dicts, may stand in place of a file.

    Each file's `format`, `encoding` and `name_order` are told from its content unless given.
    For tables, `columns` maps a field such as `authors` to the header of its column, and
    `author_separator` is what stands between two authors. With `skip_bad`, a bad record is
    logged and left out instead of raising `UserError`. `registry` is ROR's data dump, to which the
    institutions are linked. `workers` read side by side, by default on every core; the corpus does
    not depend on them.
    """
    indexed = Registry.of(registry) if registry else None
    corpus = read_files(
        inputs,
        format=format,
        encoding=encoding,
        name_order=name_order,
        columns=columns,
        author_separator=author_separator,
        skip_bad=skip_bad,
        workers=workers,
    )
    return with_institutions(corpus, indexed)


def featurize(
    corpus: Corpus,
    topics: Topics,
    *,
    method: str = "profiles",
    labels: StrPath | Index | None = None,
    ids: str | None = None,
    corrections: Corrections | None = None,
    classifier: Classifier | None = None,
    seed: int = 0,
    workers: Workers | None = None,
    split_labels: bool = False,
) -> Pairs:
    """Labelled rows of features, to train a classifier on.

    `labels` is a table of record, position and person, or a person for each mention with -1 for
    none; `ids` takes them from the corpus's "dblp", "orcid" or "vendor" ids instead. The pairs that
    `corrections` judge are added. With no labels, the paper's method finds some for free.

    The profiles method learns from the states that merging reaches; `classifier` does that merging.
    `split_labels`, which vendors' ids imply, says that one person often has several labels. That
    method then does not learn that profiles which look like one person are two.
    """
    chosen = choose_method(method, seed=seed)
    topics.require_made_from(corpus)
    person = _persons(corpus, labels, ids)
    judged = None
    if corrections is not None:
        corrections.require_made_from(corpus)
        judged = corrections.pairs()
    answers = Answers(person, judged, split_labels or ids == "vendor")
    pairs = chosen.featurize(corpus, topics, answers, classifier, workers or Workers())
    if not len(pairs):
        raise UserError("found no pair to train on: no name recurs among the labelled mentions")
    log.info("%s pairs, %.0f%% of them of one person", f"{len(pairs):,}", 100 * pairs.target.mean())
    return pairs


def resolve_sharing(
    corpus: Corpus,
    topics: Topics,
    *,
    method: str = "profiles",
    classifier: Classifier | None = None,
    constraints: Constraints | None = None,
    earlier: Earlier | None = None,
    threshold: float | None = None,
    cut: str | None = None,
    k: KTable | None = None,
    only_listed: bool = False,
    seed: int = 0,
    workers: Workers | None = None,
) -> Profiles:
    """Split each name into profiles.

    Without `constraints`, the corpus's known ids are respected. With `earlier`, persons stay as
    they were unless something speaks against it.

    For the paper's method, `cut` is "ratio", "normalised" or "min-max"; `k` is a table or mapping
    that gives names their numbers of persons, and `only_listed` leaves all other names whole.
    """
    settings = Settings(
        method=method, threshold=threshold, seed=seed, cut=cut, k=k, only_listed=only_listed
    )
    made = HeldResult(corpus=corpus, topics=topics)
    build = _build(settings, made, classifier, constraints, earlier, workers)
    return make(build, [CLASSIFIER, PROFILES]).profiles


def resolve_variants(
    corpus: Corpus,
    topics: Topics,
    profiles: Profiles,
    *,
    method: str | None = None,
    classifier: Classifier | None = None,
    constraints: Constraints | None = None,
    earlier: Earlier | None = None,
    threshold: float | None = None,
    max_distance: float | None = None,
    merge_ratio: float | None = None,
    seed: int = 0,
    workers: Workers | None = None,
) -> Persons:
    """Join profiles across names into persons.

    The method and the threshold default to those of the profiles; the classifier and the
    constraints must be theirs. For the paper's method, profiles whose names are within
    `max_distance` join if `merge_ratio` of the pairs across them say "merge". Last, the `move`,
    `merge` and `name` rows behind the constraints are applied.
    """
    profiles.require_corpus(corpus)
    made_by = str(profiles.parameters.get("method"))
    if method not in (None, made_by):
        raise UserError(f"the profiles were made by --method {made_by}, not {method}")
    if threshold is None:
        threshold = profiles.parameters.get("threshold")
        if not isinstance(threshold, int | float):
            raise UserError("damaged profiles file (bad threshold); make it again")
    settings = Settings(
        method=made_by,
        threshold=threshold,
        seed=seed,
        max_distance=max_distance,
        merge_ratio=merge_ratio,
    )
    made = HeldResult(corpus=corpus, topics=topics, profiles=profiles)
    build = _build(settings, made, classifier, constraints, earlier, workers)
    build.revises = earlier is not None and _only_revises(build, earlier)
    return make(build, [CLASSIFIER, RESOLVED, PERSONS]).persons


def _only_revises(build: Build, earlier: Earlier) -> bool:
    """Whether `run` would only revise the `earlier` persons, as it does when no record is new."""
    profiles, topics, then = build.made.profiles, build.made.topics, earlier.persons
    same_topics = then.inputs.get("topics") == topics.digest or topics.turnover_share > 0
    # This stage is not given the first stage's settings, such as K, so the profiles tell those.
    now = vars(build.method) | profiles.parameters | {"threshold": build.method.threshold}
    settings = now.keys() & then.parameters.keys() - _OF_CORRECTIONS
    return (
        not earlier.changed.any()
        and same_topics
        and "profiles" in then.inputs
        and then.inputs.get("classifier") == profiles.inputs.get("classifier")
        and all(now[name] == then.parameters[name] for name in settings)
    )


def _build(
    settings: Settings,
    made: HeldResult,
    classifier: Classifier | None,
    constraints: Constraints | None,
    earlier: Earlier | None,
    workers: Workers | None,
) -> Build:
    made.topics.require_made_from(made.corpus)
    build = Build(settings=settings, workers=workers or Workers(), made=made, earlier=earlier)
    if classifier:
        build.classifier = classifier
    if constraints:
        build.constraints = constraints
    if isinstance(constraints, Curated):
        build.corrections = Corrections.of(constraints.rows, made.corpus)
    return build


def _persons(corpus: Corpus, labels: StrPath | Index | None, ids: str | None) -> Int32 | None:
    if ids is not None:
        if labels is not None:
            raise UserError("give --labels or --ids, not both")
        return labels_from_ids(corpus, ids)
    if not isinstance(labels, np.ndarray):
        return None if labels is None else labels_from_table(corpus, labels)
    if labels.shape != (corpus.mentions,) or labels.dtype.kind != "i":
        raise UserError(f"labels must be {corpus.mentions:,} integers, one for each mention")
    return np.where(labels < 0, -1, np.unique(labels, return_inverse=True)[1]).astype(np.int32)
