"""Giving a result its evidence file, which is built only if no equal one is at hand."""

from contextlib import suppress
from functools import partial

from ldadual.errors import UserError
from ldadual.evidence.background import KnownNames
from ldadual.evidence.stored import EVIDENCE, StoredEvidence
from ldadual.evidence.tables import Evidence, Needs
from ldadual.runtime.progress import log
from ldadual.runtime.usage import metered, release_memory
from ldadual.runtime.workers import Workers
from ldadual.store.cache import link
from ldadual.store.result import StoredResult
from ldadual.version import VERSION


def store_evidence(
    made: StoredResult, previous: StoredResult | None, needs: Needs, workers: Workers
) -> None:
    """Put it beside the corpus and the topics of `made`."""
    target = made.folder / EVIDENCE
    for path in (result.folder / EVIDENCE for result in (previous, made) if result):
        with suppress(UserError):
            if StoredEvidence.serves(path, made.corpus, made.topics, needs):
                StoredEvidence.load(path).check_against(made.corpus, path)
                if path != target:
                    link(path, target)
                return
    with metered() as figures:
        fresh = StoredResult(made.folder)  # so that what building adds to these goes with them
        known = partial(_known_names, previous, needs) if previous else None
        evidence = Evidence.build(fresh.corpus, fresh.topics, needs, workers, known=known)
        StoredEvidence.of(evidence, fresh.topics).save(target)
    log.debug("evidence: %.1f s, %d MB", figures["seconds"], figures["peak_memory_mb"])
    del fresh, known, evidence
    release_memory()


def _known_names(previous: StoredResult, needs: Needs) -> KnownNames | None:
    """Those of an earlier result, if this version related them for the same needs."""
    path = previous.folder / EVIDENCE
    with suppress(UserError):
        stamp = StoredEvidence.read_stamp(path)
        if (stamp.get("producer"), stamp["parameters"]) == (f"ldadual {VERSION}", needs.parameters):
            corpus, stored = previous.corpus, StoredEvidence.load(path)
            stored.require_made_from(corpus)
            stored.check_against(corpus, path)
            return KnownNames(corpus, stored.related)
    return None
