"""The base of a result: the latest result before it that brought new records or options.

A night that only adds or withdraws corrections, or on which records only leave or return, revises
the base, and not the result of the night before. So it does not matter what the nights in between
did: undoing them all gives back the base's persons exactly. A revised result keeps the files of its
base in a folder within itself. Any other result is its own base.
"""

from contextlib import suppress
from pathlib import Path

import numpy as np

from ldadual.columns.arrays import UInt64, locate
from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.evidence.stored import EVIDENCE
from ldadual.ingest.keys import without_suffixes
from ldadual.pipeline.settings import REGISTRY
from ldadual.store.cache import REPORT, carry
from ldadual.store.result import RESOLVED, StoredResult

_FOLDER = "base"


def base_of(result: StoredResult) -> StoredResult:
    """A damaged base only costs exactness, so the result then stands in for it."""
    if (result.folder / _FOLDER).is_dir():
        base = StoredResult(result.folder / _FOLDER, verify=True)
        with suppress(UserError):
            base.ids, base.topics, base.corrections  # noqa: B018 (loading checks them)
            return base
    return result


def keep_base(base: StoredResult, work: Path) -> None:
    """Put what a later night needs of `base` into the work folder."""
    files = [*base.folder.glob("*.npz"), base.folder / RESOLVED, base.folder / "classifier.json"]
    for path in [*files, base.folder / REPORT]:
        if path.is_file() and path.name not in (EVIDENCE, REGISTRY):
            carry(path, work / _FOLDER / path.relative_to(base.folder))


def has_nothing_new(corpus: Corpus, base: Corpus) -> bool:
    """Whether every record that was read for `corpus` is in `base`, with the same evidence."""
    return corpus.digest == base.digest or -1 not in locate(_as_read(corpus), _as_read(base))


def _as_read(corpus: Corpus) -> UInt64:
    """A hash of each record as its file had it, before copies were folded or keys told apart."""
    revision = without_suffixes(corpus).revision
    if not corpus.folded:
        return revision
    copies = without_suffixes(corpus.folded.copies).revision
    return np.append(np.delete(revision, corpus.folded.record), copies)
