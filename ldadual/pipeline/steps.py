"""The steps from records to tables, in their one order.

`run`, `update`, `disambiguate`, `match` and the stage commands all take these steps. In a result
folder, steps meet only in files. Each maps what it needs and frees its memory when it ends, so a
run's peak is that of its largest step.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ldadual.classifier.classifier import Classifier
from ldadual.corpus import Corpus
from ldadual.corrections.artifact import Corrections
from ldadual.corrections.binder import bind_rows
from ldadual.corrections.edits import apply_rows
from ldadual.corrections.rows import Correction
from ldadual.corrections.table import about_institutions, verdicts_in
from ldadual.errors import UserError
from ldadual.evidence.background import KnownNames
from ldadual.evidence.stored import EVIDENCE, StoredEvidence
from ldadual.evidence.tables import Evidence, Needs
from ldadual.files.artifacts import Artifact, reading
from ldadual.ids.artifact import Ids
from ldadual.ids.assignment import assign_ids
from ldadual.ingest.assembly import judge, merge_corpora
from ldadual.ingest.stage import ingest
from ldadual.institutions.registry import Registry
from ldadual.institutions.stage import has_affiliations, with_institutions
from ldadual.output.export import write_tables
from ldadual.pipeline.build import Build, rules_in
from ldadual.pipeline.settings import KNOWN_IDS, READING, REGISTRY, SAMPLING, SHARING, VARIANTS
from ldadual.resolve import stages
from ldadual.resolve.resolution import Persons, Profiles
from ldadual.store.cache import content_hash, made_by_this_version, report_in
from ldadual.store.result import RESOLVED, StoredResult
from ldadual.topics import Topics, fold_in, sample

CORPUS, TOPICS, CLASSIFIER = "corpus.npz", "topics.npz", "classifier.json"
CORRECTIONS, PROFILES, PERSONS, IDS = "corrections.npz", "profiles.npz", "persons.npz", "ids.npz"
# The tables, by what they depend on. Most corrections leave all but the last be.
OF_RECORDS, OF_ADDRESSES = ("records", "duplicates"), ("affiliations",)
OF_PERSONS = ("mentions", "persons", "retired", "institutions")

Options = dict[str, Any]


@dataclass(frozen=True)
class Step:
    name: str
    doing: str  # what the workbench says meanwhile
    reads: tuple[str, ...]
    writes: tuple[str, ...]
    # Returns the artifact of the one file that it writes, or writes its files into the work folder.
    make: Callable[[Build], Artifact | None]
    # All else that decides what it writes, or None if that cannot be known, as for a pipe. The
    # previous result is no part of this: it only keeps persons steady. A step without this
    # function is never skipped, so that every run gives its warnings.
    options: Callable[[Build], Options | None] | None = None
    when: Callable[[Build], object] = lambda build: True
    # An earlier result that is known to hold what this step would write.
    unchanged_in: Callable[[Build], StoredResult | None] = lambda build: None
    # No later step reads what it writes, so for a large corpus they need not wait for it.
    beside_others: bool = False


def _read(build: Build) -> Corpus:
    if isinstance(build.inputs, Corpus):
        return build.inputs
    return ingest(build.inputs, workers=build.workers, **build.settings.take(READING))


def _judged(build: Build, corpus: Corpus) -> Corpus:
    return corpus if build.rows is None else judge(corpus, verdicts_in(build.rows))


def _index_registry(build: Build) -> Registry:
    assert build.settings.registry is not None
    return Registry.of(build.settings.registry)


def _registry_options(build: Build) -> Options | None:
    path = Path(build.settings.registry or "")
    return {"dump": content_hash(path)} if path.is_file() else None


def _with_institutions(build: Build, corpus: Corpus) -> Corpus:
    """Institutions keep the names that the previous result gave them, if that can still be read."""
    registry = build.made.load(Registry) if build.settings.registry else None
    if not has_affiliations(corpus) or (corpus.institutions and (build.updating or not registry)):
        return corpus
    previous = None
    with suppress(UserError):
        previous = build.previous.corpus.institutions if build.previous else None
    return with_institutions(corpus, registry, previous)


def _ingest(build: Build) -> Corpus:
    return _with_institutions(build, _judged(build, _read(build)))


def _merge(build: Build) -> Corpus:
    previous = build.previous
    assert previous is not None
    with build.workers.meanwhile(lambda: previous.corpus):
        new = _read(build) if build.inputs else None
    corpus = _judged(build, merge_corpora(previous.corpus, new, build.remove, build.workers))
    # An update in memory only looks for persons, and an unchanged corpus must keep its digest.
    wanted = build.cache and corpus is not previous.corpus
    return _with_institutions(build, corpus) if wanted else corpus


def _reading_options(build: Build) -> Options | None:
    if not all(build.hashes.values()):
        return None
    return build.settings.take(READING) | {
        "files": [(Path(path).name, digest) for path, digest in build.hashes.items()],
        "remove": build.remove,
        "verdicts": verdicts_in(build.rows or []),
    }


def _same_records(build: Build) -> StoredResult | None:
    before = build.previous_corrections.rows if build.previous_corrections else []
    changed = build.inputs or build.remove or verdicts_in(before) != verdicts_in(build.rows or [])
    return None if changed else build.previous


def _given_classifier(build: Build) -> Classifier:
    assert build.classifier is not None
    build.method.require(build.classifier)
    return build.classifier


def _bind(build: Build) -> Corrections:
    given = build.rows or [], build.previous_corrections, build.previous_ids
    build.corrections = bind_rows(build.made.corpus, *given)
    if not any(build.same_corpus()):
        build.constraints  # noqa: B018 (rows that contradict are refused before the long steps)
    return build.corrections


def _sample(build: Build) -> Topics:
    corpus = build.made.corpus
    if build.inputs is not None:  # the resolve steps will follow, so refuse now what they would
        build.method.check(corpus)
    return sample(
        corpus,
        previous=build.from_origin(lambda result: (result.corpus, result.topics)),
        checkpoint=build.checkpoint,
        workers=build.workers,
        **build.settings.take(SAMPLING),
    )


def _fold_in(build: Build) -> Topics:
    corpus, origin, ids = build.made.corpus, build.origin, build.previous_ids
    assert origin is not None and ids is not None
    with build.workers.meanwhile(lambda: ids.follow(corpus)):  # the next steps need that
        return fold_in(origin.topics, origin.corpus, corpus, workers=build.workers)


def _same_corpus(build: Build) -> StoredResult | None:
    return next(build.same_corpus(), None)


def _train(build: Build) -> Classifier:
    return build.method.default_classifier(build.made.corpus, build.made.topics)


def _needs(build: Build) -> Needs | None:
    """The evidence to store. In memory, the method builds its own."""
    return build.method.needs(build.classifier) if build.cache and build.classifier else None


def _evidence(build: Build) -> StoredEvidence:
    made, needs = build.made, _needs(build)
    assert needs is not None
    known = partial(_known_names, build.previous, needs) if build.previous else None
    evidence = Evidence.build(made.corpus, made.topics, needs, build.workers, known=known)
    return StoredEvidence.of(evidence, made.topics)


def _known_names(previous: StoredResult, needs: Needs) -> KnownNames | None:
    """What an earlier result knows of its names, if this version found it for the same needs."""
    path = previous.folder / EVIDENCE
    with suppress(UserError):
        same = StoredEvidence.read_stamp(path)["parameters"] == needs.parameters
        if same and made_by_this_version(report_in(previous.folder)):
            corpus, stored = previous.corpus, StoredEvidence.load(path)
            stored.require_made_from(corpus)
            stored.check_against(corpus, path)
            with reading(path, stored.KIND):
                stored.name_words.check(len(corpus.names))
            return KnownNames(corpus, stored.name_words, stored.related)
    return None


def _has_profiles(build: Build) -> object:
    """A revision makes none, but keeps those that still belong to its persons."""
    return not build.revises or build.same_problem and build.same_problem.file(PROFILES)


def _split(build: Build) -> Profiles:
    return stages.resolve_sharing(build.method, build.problem())


def _join(build: Build) -> Persons:
    return stages.resolve_variants(build.method, build.problem(), build.made.profiles)


def _revise(build: Build) -> Persons:
    return stages.resolve_update(build.method, build.problem())


def _resolving_options(names: tuple[str, ...], build: Build) -> Options:
    options = build.settings.take(names + KNOWN_IDS) | {"rules": rules_in(build.corrections)}
    return options | {"k": build.settings.k and content_hash(Path(build.settings.k))}


def _bound_rows(build: Build) -> Sequence[Correction]:
    return build.corrections.rows if build.corrections else []


def _edit(build: Build) -> Persons:
    """Moves, merges and names come after the resolver, so it never runs again for them."""
    return apply_rows(build.made.corpus, build.made.resolved, _bound_rows(build))


def _assign_ids(build: Build) -> Ids:
    made = build.made
    return assign_ids(made.corpus, made.persons, build.previous_ids, workers=build.workers)


def _same_persons(build: Build) -> StoredResult | None:
    ids = build.previous_ids
    return build.previous if ids and ids.inputs.get("persons") == build.digest(PERSONS) else None


def _export(tables: tuple[str, ...], build: Build) -> None:
    assert build.cache is not None
    made = build.made
    build.cache.know(write_tables(made, made.folder, tables, workers=build.workers))


def _csv(tables: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{name}.csv" for name in tables)


_RESOLVING = (CORPUS, TOPICS, CLASSIFIER, EVIDENCE)

STEPS = (
    Step(
        "classifier",
        "loading the classifier",
        (),
        (CLASSIFIER,),
        _given_classifier,
        when=lambda build: build.classifier,
    ),
    Step(
        "registry",
        "indexing the registry",
        (),
        (REGISTRY,),
        _index_registry,
        _registry_options,
        when=lambda build: build.settings.registry,
        unchanged_in=lambda build: build.previous if build.updating else None,
    ),
    Step(
        "ingest",
        "reading the records",
        (REGISTRY,),
        (CORPUS,),
        _ingest,
        _reading_options,
        when=lambda build: not build.updating,
    ),
    Step(
        "merge",
        "reading the result",
        (REGISTRY,),
        (CORPUS,),
        _merge,
        _reading_options,
        when=lambda build: build.updating,
        unchanged_in=_same_records,
    ),
    Step(
        "bind",
        "finding what the corrections name",
        (CORPUS,),
        (CORRECTIONS,),
        _bind,
        when=lambda build: build.rows or build.previous_corrections,
    ),
    Step(
        "sample",
        "sampling the topics",
        (CORPUS,),
        (TOPICS,),
        _sample,
        lambda build: build.settings.take(SAMPLING),
        when=lambda build: not build.updating,
        unchanged_in=_same_corpus,
    ),
    Step(
        "fold-in",
        "keeping the topics",
        (CORPUS,),
        (TOPICS,),
        _fold_in,
        lambda build: {},
        when=lambda build: build.updating,
        unchanged_in=_same_corpus,
    ),
    Step(
        "train-classifier",
        "training a classifier",
        (CORPUS, TOPICS),
        (CLASSIFIER,),
        _train,
        lambda build: build.settings.take(("method", "seed")),
        when=lambda build: not build.classifier,
        unchanged_in=lambda build: build.base,
    ),
    Step(
        "evidence",
        "gathering the evidence",
        (CORPUS, TOPICS),
        (EVIDENCE,),
        _evidence,
        lambda build: (needs := _needs(build)) and needs.parameters,
        when=_needs,
    ),
    Step(
        "export-records",
        "listing the records",
        (CORPUS,),
        _csv(OF_RECORDS),
        partial(_export, OF_RECORDS),
        lambda build: {},
        beside_others=True,
    ),
    Step(
        "resolve-sharing",
        "splitting the names",
        _RESOLVING,
        (PROFILES,),
        _split,
        partial(_resolving_options, SHARING),
        when=_has_profiles,
        unchanged_in=lambda build: build.same_problem,
    ),
    Step(
        "resolve-variants",
        "joining the profiles",
        (*_RESOLVING, PROFILES),
        (RESOLVED,),
        _join,
        partial(_resolving_options, VARIANTS),
        when=lambda build: not build.revises,
    ),
    Step(
        "resolve-update",
        "correcting the persons",
        _RESOLVING,
        (RESOLVED,),
        _revise,
        partial(_resolving_options, SHARING + VARIANTS),
        when=lambda build: build.revises,
        unchanged_in=lambda build: build.same_problem,
    ),
    Step("edit", "moving and merging", (CORPUS, RESOLVED, CORRECTIONS), (PERSONS,), _edit),
    Step(
        "assign-ids",
        "giving ids",
        (CORPUS, PERSONS),
        (IDS,),
        _assign_ids,
        lambda build: {"previous": build.previous_ids and build.previous_ids.digest},
        unchanged_in=_same_persons,
    ),
    Step(
        "export-affiliations",
        "writing the tables",
        (CORPUS,),
        _csv(OF_ADDRESSES),
        partial(_export, OF_ADDRESSES),
        lambda build: {"institutions": about_institutions(_bound_rows(build))},
    ),
    Step(
        "export",
        "writing the tables",
        (CORPUS, PERSONS, IDS),
        _csv(OF_PERSONS),
        partial(_export, OF_PERSONS),
        lambda build: {},
    ),
)
# The first file of each step up to the ids, less the tables.
ARTIFACTS = [step.writes[0] for step in STEPS if not step.writes[0].endswith(".csv")]
