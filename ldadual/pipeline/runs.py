"""`run` and `update`: which steps each takes, and what keeps it from publishing."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from logging import WARNING, LogRecord
from pathlib import Path
from typing import Any

from ldadual.errors import TooMuchChanged, UserError
from ldadual.files.artifacts import StrPath
from ldadual.ids.changes import Changes
from ldadual.pipeline.settings import Settings
from ldadual.pipeline.steps import Build, Inputs
from ldadual.runtime.progress import log
from ldadual.runtime.usage import metered
from ldadual.runtime.workers import Workers
from ldadual.store.folder import Destination
from ldadual.store.pending import Pending
from ldadual.store.result import StoredResult
from ldadual.store.state import Lasting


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
    settings, tables = Settings(**options), (corrections, add_corrections)
    with _building("run", Path(out), tables, max_change, dry_run, workers) as build:
        build.adopt(settings)
        build.ingest(build.find(inputs, *tables))
        build.bind()
        build.constrain()
        build.sample()
        build.resolve()
    return build.changes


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
    **reading: Any,
) -> Changes:
    """Add or replace the records of `inputs` in the result in `out`, and drop the keys in `remove`.

    The new records are folded into its topics, and only what they touch is reconsidered, with the
    options of the run that made it. `reading` takes the options of `ingest`; the rest is as in
    `run`. With no `inputs`, only the corrections change.
    """
    if not Destination(Path(out)).store.exists():
        StoredResult.open(out)  # refuses a mistyped folder before the lock would be made in it
    tables = corrections, add_corrections
    with _building("update", Path(out), tables, max_change, dry_run, workers) as build:
        previous = build.previous = StoredResult.open(build.destination.current or out, verify=True)
        build.adopt(Settings.for_update(previous.folder, reading))
        same_records = not inputs and not remove and build.keep_records()
        if not same_records:
            build.merge(previous, build.find(inputs, *tables, remove) if inputs else [], remove)
        build.bind()
        if not (same_records and build.keep_persons()):
            build.constrain()
            if not same_records:
                build.fold_in(previous)
            build.revise(previous)
    return build.changes


def limit_change(changes: Changes, max_change: float | None) -> None:
    """Raise `TooMuchChanged` if more than `max_change` of the earlier mentions moved."""
    if max_change is not None and changes.share > max_change:
        raise TooMuchChanged(
            f"{changes.moved:,} of {changes.earlier:,} earlier mentions ({changes.share:.2%}) "
            f"would change person or vanish, more than --max-change {max_change:g} allows; the "
            "previous result is kept, and --dry-run lists the changes"
        )


@contextmanager
def _building(
    command: str,
    out: Path,
    tables: tuple[StrPath | None, StrPath | None],
    max_change: float | None,
    dry_run: bool,
    workers: Workers | None,
) -> Iterator[Build]:
    """Hold `out` while the caller makes persons; then edit them, give them ids, and publish."""
    if max_change is not None and not 0 <= max_change <= 1:
        raise UserError("--max-change must be from 0 to 1")
    started = datetime.now(UTC).isoformat(timespec="seconds")
    with (
        _warnings() as warnings,
        Destination.hold(out) as destination,
        Pending(out).applying() as decisions,
    ):
        with metered() as figures:
            lasting = Lasting(destination.current, *tables, decisions)
            build = Build(destination, lasting, workers or Workers())
            yield build
            build.edit()
            build.assign_ids()
            if dry_run:
                log.info("a dry run: nothing is published")
                return
            limit_change(build.changes, max_change)
            if build.changes.earlier and not build.made.corpus.records:
                cause = "the input holds no records" if command == "run" else "no record is left"
                raise UserError(
                    f"{cause}, so every person id would be retired; the previous result is kept"
                )
            build.export()
        facts = lasting.facts(started) | {"warnings": warnings}
        build.publish(command=command, started=started, **figures, **facts)
    log.info("published %s", out / "mentions.csv")


@contextmanager
def _warnings() -> Iterator[list[str]]:
    """The warnings logged meanwhile. Unlike a handler, a filter changes nothing that is shown."""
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
