"""`run` and `update`: the steps in a result folder, and the checks before publishing."""

import dataclasses
import hashlib
import json
import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from logging import WARNING, LogRecord
from pathlib import Path
from typing import Any

import numpy as np

from ldadual.columns.arrays import offsets
from ldadual.corrections.constraints import vendors_in
from ldadual.corrections.table import CorrectionsTable, rows_in_force, table_name
from ldadual.errors import TooMuchChanged, UserError
from ldadual.files.artifacts import StrPath, whole_file
from ldadual.files.links import STORE
from ldadual.files.parts import Frame
from ldadual.files.permissions import derived_from, note_sources
from ldadual.files.tables import read_keys
from ldadual.ids.artifact import Ids
from ldadual.ids.changes import Changes, changes_since
from ldadual.ingest.frames import is_path, paths_and_frames
from ldadual.ingest.stage import input_files
from ldadual.output.tables import write_table
from ldadual.pipeline.base import keep_base
from ldadual.pipeline.build import Build
from ldadual.pipeline.execution import Progress, make
from ldadual.pipeline.settings import READING, Settings
from ldadual.pipeline.steps import ARTIFACTS
from ldadual.runtime.progress import log
from ldadual.runtime.spill import spilling_into
from ldadual.runtime.usage import metered
from ldadual.runtime.workers import Workers
from ldadual.store.cache import Cache, content_hash, made_by_this_version, report_in
from ldadual.store.decisions import OF_TABLES, Log, now
from ldadual.store.folder import Destination
from ldadual.store.layout import TABLES
from ldadual.store.result import StoredResult
from ldadual.store.state import complete_log, load_state, record_rows
from ldadual.topics.model import Topics

Inputs = Any  # what `ingest` takes


def run(
    inputs: Inputs,
    out: StrPath,
    *,
    corrections: CorrectionsTable | None = None,
    add_corrections: CorrectionsTable | None = None,
    max_change: float | None = None,
    dry_run: bool = False,
    workers: Workers | None = None,
    **options: Any,
) -> Changes:
    """Do every stage on `inputs`, the whole bibliography, and publish the result in `out`.

    The inputs and the tables of corrections may be files, frames or lists of dicts.
    `options` are those of the stages, named as the command's are, with `columns` for --column.
    Persons keep the ids that they have in `out`. Its corrections hold, unless `corrections` names
    a table that replaces them. The table `add_corrections`, and the decisions that are pending in
    `out`, add to them.

    Returns the changes since that result. Nothing is published with `dry_run`. Without it, changes
    that move more than the share `max_change` of its mentions raise a `UserError` instead. If that
    is not given, so does the loss of over a tenth of its records.
    """
    settings = Settings(**options)
    job = _Job("run", inputs, Path(out), corrections, add_corrections, max_change, dry_run)
    return job.do(lambda previous: settings, workers)


def update(
    inputs: Inputs,
    out: StrPath,
    *,
    remove: StrPath | None = None,
    corrections: CorrectionsTable | None = None,
    add_corrections: CorrectionsTable | None = None,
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
    """Raise `TooMuchChanged` if more than `max_change` of the earlier mentions moved.

    Without `max_change`, only a run that drops over a tenth of the earlier records is refused.
    """
    if max_change is None and changes.drops_too_much:
        raise TooMuchChanged(
            f"the input lacks {changes.dropped:,} of the {changes.records:,} earlier records, "
            "which is over a tenth, as after a cut-off download; the previous result is kept. "
            "To allow it, run once with --max-change 1"
        )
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
    corrections: CorrectionsTable | None
    add_corrections: CorrectionsTable | None
    max_change: float | None
    dry_run: bool
    remove: StrPath | None = None
    progress: Callable[[Progress], object] | None = None

    def do(self, settings_after: Callable[[Path | None], Settings], on: Workers | None) -> Changes:
        """`settings_after` gives the settings once the previous result is known."""
        if self.max_change is not None and not 0 <= self.max_change <= 1:
            raise UserError("--max-change must be from 0 to 1")
        started, workers = now(), on or Workers()
        with derived_from(), _warnings() as warnings, Destination.hold(self.out) as destination:
            with metered() as figures, spilling_into(self.out / STORE):
                settings = settings_after(destination.current)
                build, decisions = self._build(settings, destination, workers)
                assert build.cache is not None
                cache = build.cache
                with closing(cache.backlog):
                    changes = self._resolve(build)
                    if not self.dry_run:
                        self._export(build, changes)
                    cache.backlog.wait()
            if self.dry_run:
                if self.max_change is None and changes.drops_too_much:
                    log.warning("warning: a real run would refuse to drop so many records")
                log.info("a dry run: nothing is published")
                return changes
            facts = {"command": self.command, "started": started, **figures}
            facts |= {"parameters": dataclasses.asdict(settings)} | self._facts(build, changes)
            rows = build.corrections.rows if build.corrections else []
            given = self.corrections, self.add_corrections
            tables = ", ".join(table_name(table) for table in given if table is not None)
            facts |= record_rows(decisions, rows, f"table {tables}", cache.work, started)
            cache.write_report(**facts, **warnings)
            repeat = cache.repeats() and not (
                decisions.pending or (cache.work / OF_TABLES).exists()
            )
            del build, decisions  # Windows cannot delete an old result while its files are mapped
            complete_log(self.out)
            destination.publish(repeat=repeat)
            with suppress(UserError, OSError):  # until this succeeds, the result holds the entry
                complete_log(self.out)
        log.info("published %s", self.out / "mentions.csv")
        return changes

    def _build(
        self, settings: Settings, destination: Destination, workers: Workers
    ) -> tuple[Build, Log]:
        updating, current = self.command == "update", destination.current
        ids, stored = load_state(current, replacing=self.corrections is not None)
        decisions = Log(self.out, current, stored)
        tables = self.corrections, self.add_corrections
        rows = rows_in_force(decisions.in_force, *tables, decisions.declined)
        inputs = paths_and_frames([] if self.inputs is None else self.inputs, settings.columns)
        files = self._files(inputs, settings, destination) if inputs or not updating else []
        if current:
            note_sources(current / "corpus.npz")
        cache = Cache(destination, workers)
        settings = dataclasses.replace(settings, trust_ids=vendors_in(settings.trust_ids))
        if settings.k:  # a later `update` or `explain` needs it too, and it may be a pipe
            table = Path(settings.k).read_bytes()
            with whole_file(cache.work / "k.csv") as copy:
                copy.write(table)
            if not Path(settings.k).is_file():
                settings = dataclasses.replace(settings, k=cache.work / "k.csv")
        build = Build(
            settings=settings,
            workers=workers,
            made=StoredResult(cache.work),
            cache=cache,
            checkpoint=destination.checkpoint,
            inputs=files,
            updating=updating,
            remove=read_keys(self.remove) if self.remove else [],
            rows=rows,
            previous=StoredResult(current, verify=True) if current else None,
            previous_ids=ids,
            previous_corrections=stored,
        )
        build.may_revise = updating or _settled_by(current) == _settings_key(build)
        return build, decisions

    def _files(
        self, inputs: list[Path | Frame], settings: Settings, destination: Destination
    ) -> list[Path | Frame]:
        """The files to read. A folder gives neither the result's folder nor the run's tables."""
        out = self.out.resolve()
        named = self.corrections, self.add_corrections, self.remove, settings.classifier, settings.k
        others = {Path(table).resolve() for table in (*named, settings.registry) if is_path(table)}
        files: list[Path | Frame] = []
        for given in inputs:
            if isinstance(given, Frame):
                files.append(given)
                continue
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
        made = make(build, ARTIFACTS + ["records.csv"] * (not self.dry_run), self.progress)
        changes = changes_since(build.previous_ids, made.load(Ids))
        if build.previous_ids and not build.updating:
            changes.records, changes.dropped = _dropped(build.previous_ids, made.load(Ids))
        if build.base and build.base not in build.same_rules():
            keep_base(build.base, made.folder)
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
        emptied = changes.earlier and not build.made.corpus.records
        if self.max_change is not None or not emptied:
            limit_change(changes, self.max_change)
        if emptied:
            cause = "no record is left" if build.updating else "the input holds no records"
            raise UserError(
                f"{cause}, so every person id would be retired; the previous result is kept"
            )
        make(build, set(TABLES) - {"records.csv"}, self.progress)

    def _facts(self, build: Build, changes: Changes) -> dict[str, Any]:
        if build.base and build.previous:
            settled = _settled_by(build.previous.folder)
        else:
            settled = None if build.updating else _settings_key(build)
        return {
            "inputs": build.hashes,
            "changes": changes.counts() | {"share": changes.share},
            "topics_stale": build.made.load(Topics).stale,
            "full_run": settled,
        }


def _settings_key(build: Build) -> str:
    """A hash of all that decides what a full run makes of a corpus."""
    settings = dataclasses.asdict(build.settings) | dict.fromkeys([*READING, "registry"])
    settings["classifier"] = build.classifier and build.classifier.digest
    settings["k"] = build.settings.k and content_hash(Path(build.settings.k))
    said = json.dumps(settings, sort_keys=True, default=os.fspath)
    return hashlib.sha256(said.encode()).hexdigest()


def _settled_by(result: Path | None) -> object:
    """The key of the full run that resolved a result's base, if this version's `run` did."""
    report = report_in(result) if result else {}
    return report.get("full_run") if made_by_this_version(report) else None


def _dropped(previous: Ids, ids: Ids) -> tuple[int, int]:
    """The number of earlier records that had authors, and of those that have none of them left."""
    later = previous.follow_trail(str(ids.inputs.get("corpus")), lambda: ids.trail).later
    start = previous.trail.mention_start
    records = int(np.count_nonzero(np.diff(start)))
    return records, records - int(np.count_nonzero(np.diff(offsets(later >= 0)[start])))


@contextmanager
def _warnings() -> Iterator[dict[str, list[Any]]]:
    """Collect for run.json the warnings that are logged meanwhile. A filter shows none of them."""
    heard: dict[str, list[Any]] = {"warnings": [], "notices": []}

    def hear(record: LogRecord) -> bool:
        if record.levelno >= WARNING:
            if notice := getattr(record, "notice", None):
                heard["notices"].append(notice.as_json() | {"warning": len(heard["warnings"])})
            heard["warnings"].append(record.getMessage().removeprefix("warning: "))
        return True

    log.addFilter(hear)
    try:
        yield heard
    finally:
        log.removeFilter(hear)
