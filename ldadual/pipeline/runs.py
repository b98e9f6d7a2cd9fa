"""`run` and `update`: the steps in a result folder, and the checks before publishing."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from logging import WARNING, LogRecord
from os import PathLike
from pathlib import Path
from typing import Any

from ldadual.corrections.constraints import vendors_in
from ldadual.errors import TooMuchChanged, UserError
from ldadual.files.artifacts import StrPath, whole_file
from ldadual.files.links import STORE
from ldadual.files.permissions import derived_from, note_sources
from ldadual.files.tables import read_keys
from ldadual.ids.artifact import Ids
from ldadual.ids.changes import Changes, changes_since
from ldadual.ingest.stage import input_files
from ldadual.output.tables import write_table
from ldadual.pipeline.build import Build
from ldadual.pipeline.execution import Progress, make
from ldadual.pipeline.settings import Settings
from ldadual.runtime.progress import log
from ldadual.runtime.usage import metered
from ldadual.runtime.workers import Workers
from ldadual.store.cache import Cache
from ldadual.store.folder import Destination
from ldadual.store.layout import TABLES
from ldadual.store.pending import Pending
from ldadual.store.result import StoredResult
from ldadual.store.state import Lasting
from ldadual.topics.model import Topics

Inputs = StrPath | Iterable[StrPath]


def run(
    inputs: Inputs,
    out: StrPath,
    *,
    corrections: StrPath | None = None,
    add_corrections: StrPath | None = None,
    max_change: float | None = None,
    dry_run: bool = False,
    workers: Workers | None = None,
    **options: Any,
) -> Changes:
    """Do every stage on `inputs`, the whole bibliography, and publish the result in `out`.

    `options` are those of the stages, named as the command's are, with `columns` for --column.
    Persons keep the ids that they have in `out`. Its corrections hold, unless `corrections` names
    a table that replaces them. The table `add_corrections`, and the decisions that are pending in
    `out`, add to them.

    Returns the changes since that result. Nothing is published with `dry_run`. Without it, changes
    that move more than the share `max_change` of its mentions raise a `UserError` instead.
    """
    settings = Settings(**options)
    job = _Job("run", inputs, Path(out), corrections, add_corrections, max_change, dry_run)
    return job.do(lambda previous: settings, workers)


def update(
    inputs: Inputs,
    out: StrPath,
    *,
    remove: StrPath | None = None,
    corrections: StrPath | None = None,
    add_corrections: StrPath | None = None,
    max_change: float | None = None,
    dry_run: bool = False,
    workers: Workers | None = None,
    progress: Callable[[Progress], object] | None = None,
    **reading: Any,
) -> Changes:
    """Add or replace the records of `inputs` in the result in `out`, and drop the keys in `remove`.

    The new records are folded into its topics, and only what they touch is reconsidered, with the
    options of the run that made it. `reading` takes the options of `ingest`; the rest is as in
    `run`. With no `inputs`, only the corrections change. `progress` hears of each step.
    """
    if not Path(out, STORE).exists():
        StoredResult.open(out)  # refuses a mistyped folder before the lock would be made in it

    def settings(previous: Path | None) -> Settings:
        return Settings.for_update(StoredResult.open(previous or out).folder, reading)

    tables = corrections, add_corrections
    job = _Job("update", inputs, Path(out), *tables, max_change, dry_run, remove, progress)
    return job.do(settings, workers)


def limit_change(changes: Changes, max_change: float | None) -> None:
    """Raise `TooMuchChanged` if more than `max_change` of the earlier mentions moved."""
    if max_change is not None and changes.share > max_change:
        raise TooMuchChanged(
            f"{changes.moved:,} of {changes.earlier:,} earlier mentions ({changes.share:.2%}) "
            f"would change person or vanish, more than --max-change {max_change:g} allows; the "
            "previous result is kept, and --dry-run lists the changes"
        )


@dataclasses.dataclass
class _Job:
    """One run or update."""

    command: str
    inputs: Inputs
    out: Path
    corrections: StrPath | None
    add_corrections: StrPath | None
    max_change: float | None
    dry_run: bool
    remove: StrPath | None = None
    progress: Callable[[Progress], object] | None = None

    def do(self, settings_after: Callable[[Path | None], Settings], on: Workers | None) -> Changes:
        """`settings_after` gives the settings once the previous result is known."""
        if self.max_change is not None and not 0 <= self.max_change <= 1:
            raise UserError("--max-change must be from 0 to 1")
        started, workers = datetime.now(UTC).isoformat(timespec="seconds"), on or Workers()
        with (
            derived_from(),
            _warnings() as warnings,
            Destination.hold(self.out) as destination,
            Pending(self.out).applying() as decisions,
        ):
            with metered() as figures:
                settings = settings_after(destination.current)
                tables = self.corrections, self.add_corrections
                lasting = Lasting(destination.current, *tables, decisions)
                cache = Cache(destination, workers)
                build = self._build(settings, destination, lasting, cache, workers)
                facts = {"parameters": dataclasses.asdict(settings)} | lasting.facts(started)
                unchanged = lasting.unchanged
                del lasting
                changes = self._resolve(build)
                if self.dry_run:
                    log.info("a dry run: nothing is published")
                    return changes
                self._export(build, changes)
            facts |= self._facts(build, changes) | figures | {"warnings": warnings}
            del build  # Windows cannot delete an old result while we have its files mapped
            cache.write_report(command=self.command, started=started, **facts)
            destination.publish(repeat=unchanged and cache.repeats())
        log.info("published %s", self.out / "mentions.csv")
        return changes

    def _build(
        self,
        settings: Settings,
        destination: Destination,
        lasting: Lasting,
        cache: Cache,
        workers: Workers,
    ) -> Build:
        updating, current = self.command == "update", destination.current
        files = self._files(settings, destination) if self.inputs or not updating else []
        if current:
            note_sources(current / "corpus.npz")
        settings = dataclasses.replace(settings, trust_ids=vendors_in(settings.trust_ids))
        if settings.k:  # a later `update` or `explain` needs it too, and it may be a pipe
            table = Path(settings.k).read_bytes()
            with whole_file(cache.work / "k.csv") as copy:
                copy.write(table)
            if not Path(settings.k).is_file():
                settings = dataclasses.replace(settings, k=cache.work / "k.csv")
        return Build(
            settings=settings,
            workers=workers,
            made=StoredResult(cache.work),
            cache=cache,
            checkpoint=destination.checkpoint,
            inputs=files,
            updating=updating,
            remove=read_keys(self.remove) if self.remove else [],
            rows=lasting.rows,
            previous=StoredResult(current, verify=True) if current else None,
            previous_ids=lasting.ids,
            previous_corrections=lasting.stored,
        )

    def _files(self, settings: Settings, destination: Destination) -> list[Path]:
        """The files to read. A folder gives neither the result's folder nor the run's tables."""
        out, inputs = self.out.resolve(), self.inputs
        named = self.corrections, self.add_corrections, self.remove, settings.classifier, settings.k
        others = {Path(table).resolve() for table in named if table}
        files: list[Path] = []
        for given in map(Path, [inputs] if isinstance(inputs, str | PathLike) else inputs):
            around = not given.resolve().is_relative_to(out)
            files += [
                file
                for file in input_files([given])
                if not destination.owns(file)
                and not (around and file.parent.resolve().is_relative_to(out) and file != given)
                and (file == given or file.resolve() not in others)
            ]
        if not files:
            raise UserError(f"no input files, other than the result's own in {out}")
        return files

    def _resolve(self, build: Build) -> Changes:
        made = make(build, progress=self.progress)
        changes = changes_since(build.previous_ids, made.load(Ids))
        build.previous_ids = None  # the largest thing that a run holds from start to end
        write_table(made.folder / "changes.csv", changes.columns())
        log.info("%s", changes.summary())
        if build.updating and (build.inputs or build.remove) and made.load(Topics).stale:
            log.warning(
                "warning: the topics have grown stale; `ldadual run` on the whole bibliography "
                "samples them again"
            )
        return changes

    def _export(self, build: Build, changes: Changes) -> None:
        limit_change(changes, self.max_change)
        if changes.earlier and not build.made.corpus.records:
            cause = "no record is left" if build.updating else "the input holds no records"
            raise UserError(
                f"{cause}, so every person id would be retired; the previous result is kept"
            )
        make(build, TABLES, self.progress)

    def _facts(self, build: Build, changes: Changes) -> dict[str, Any]:
        return {
            "inputs": build.hashes,
            "changes": changes.counts() | {"share": changes.share},
            "topics_stale": build.made.load(Topics).stale,
        }


@contextmanager
def _warnings() -> Iterator[list[str]]:
    """Collect the warnings that are logged meanwhile. A filter does so without showing any."""
    heard: list[str] = []

    def hear(record: LogRecord) -> bool:
        if record.levelno >= WARNING:
            heard.append(record.getMessage().removeprefix("warning: "))
        return True

    log.addFilter(hear)
    try:
        yield heard
    finally:
        log.removeFilter(hear)
