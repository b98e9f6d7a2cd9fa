"""Every stage in memory, for a program that wants no folder."""

from typing import Any

from ldadual.api.result import Result
from ldadual.classifier.classifier import Classifier
from ldadual.corrections.binder import bind_rows
from ldadual.corrections.constraints import constraints_for
from ldadual.corrections.edits import edit_persons
from ldadual.corrections.table import rows_in_force, verdicts_in
from ldadual.files.artifacts import StrPath
from ldadual.ids.assignment import assign_ids
from ldadual.ingest.assembly import judge
from ldadual.ingest.frames import read_records
from ldadual.pipeline.settings import READING, SAMPLING, SHARING, VARIANTS, Settings
from ldadual.resolve import stages
from ldadual.resolve.method import Problem
from ldadual.resolve.methods import choose_method
from ldadual.runtime.workers import Workers
from ldadual.store.result import HeldResult
from ldadual.topics import sample


def disambiguate(
    records: Any,
    *,
    corrections: StrPath | None = None,
    workers: Workers | None = None,
    **options: Any,
) -> Result:
    """Find out who is who in `records`, with the persons that a first `run` would give.

    They are a list of dicts in the JSON Lines form, a pandas or Polars frame, or the paths of
    files. `options` are those of `run`.
    """
    settings, workers = Settings(**options), workers or Workers()
    method = choose_method(**settings.take(SHARING + VARIANTS))
    classifier = Classifier.load(settings.classifier) if settings.classifier else None
    rows = rows_in_force([], corrections, None)
    corpus = judge(read_records(records, **settings.take(READING)), verdicts_in(rows))
    method.check(corpus)
    bound = bind_rows(corpus, rows, None, None) if rows else None
    constraints = constraints_for(corpus, bound, **settings.take(("ignore_ids", "trust_ids")))
    classifier = classifier or method.shipped_classifier()
    topics = sample(corpus, workers=workers, **settings.take(SAMPLING))
    classifier = classifier or method.default_classifier(corpus, topics)
    problem = Problem(corpus, topics, classifier, constraints, None, workers)
    persons = stages.resolve_variants(method, problem, stages.resolve_sharing(method, problem))
    persons = edit_persons(corpus, persons, constraints)
    held = HeldResult(
        corpus=corpus,
        topics=topics,
        persons=persons,
        ids=assign_ids(corpus, persons),
        corrections=bound,
        classifier=classifier,
        method=method,
    )
    return Result(held)
