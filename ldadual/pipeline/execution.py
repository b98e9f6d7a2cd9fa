"""Taking the steps: in a work folder through the cache, or in memory."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from ldadual.files.artifacts import Artifact
from ldadual.pipeline.build import Build
from ldadual.pipeline.steps import ARTIFACTS, STEPS, Step
from ldadual.runtime.memory import release_memory
from ldadual.runtime.usage import metered
from ldadual.store.cache import Cache
from ldadual.store.result import StoredResult


class Progress(NamedTuple):
    """A step that is about to start, and its place among all the steps."""

    doing: str
    done: int
    total: int


def make(
    build: Build,
    files: Collection[str] | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> StoredResult:
    """Take, in order, the steps that write these `files`, and return all that has been made.

    Without `files`, that is every step up to the ids. The tables are written only when named. In a
    folder, the last files may still be in the cache's backlog on return.
    """
    for number, step in enumerate(STEPS):
        if step.writes[0] not in (files or ARTIFACTS) or not step.when(build):
            continue
        if progress:
            progress(Progress(step.doing, number, len(STEPS)))
        if build.cache:
            _take_in_folder(step, build, build.cache)
            build.made = build.made.afresh(build.cache.unwritten)
            release_memory()
        else:
            setattr(build.made, Path(step.writes[0]).stem, step.make(build))
    return build.made


def _take_in_folder(step: Step, build: Build, cache: Cache) -> None:
    options = step.options(build) if step.options else None
    key = None if options is None else cache.key(step.name, step.reads, options)
    earlier = step.unchanged_in(build)
    if step.options and cache.reuse(step.writes, key, earlier.folder if earlier else None):
        return

    def take() -> None:
        with metered() as figures:
            if isinstance(artifact := step.make(build), Artifact):
                cache.put(step.writes[0], artifact)
        if step.options:
            cache.add(step.name, step.writes, key, figures)
        if key and not step.beside_others:
            cache.discard_unfinished()

    if step.beside_others and cache.can_wait(build.made.corpus):
        cache.backlog.add(take, slow=True)
    else:
        take()
