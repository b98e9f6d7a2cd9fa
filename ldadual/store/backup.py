"""`backup` and `rollback`: the two ways back to an earlier state of a result folder."""

from pathlib import Path

from ldadual.columns.arrays import among
from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath, checked_digest, whole_file
from ldadual.files.links import STORE
from ldadual.files.permissions import derived_from, restrict
from ldadual.ids.artifact import Ids
from ldadual.runtime.progress import log
from ldadual.store.cache import REPORT, carry, content_hash, link, report_in
from ldadual.store.decisions import Log, writing
from ldadual.store.folder import Destination
from ldadual.store.result import StoredResult
from ldadual.store.state import complete_log, load_state, read_log, require_corrections


def backup(folder: StrPath, copy: StrPath) -> None:
    """Publish the result of `folder` in `copy`. An earlier backup there becomes its `previous`."""
    folder, copy = Path(folder), Path(copy)
    result = StoredResult.open(folder)
    if not report_in(result.folder):
        raise UserError(f"{folder}: no whole {REPORT} here; give a folder that `ldadual run` made")
    require_corrections(result.folder)
    # A damaged result must not take the place of a sound backup.
    for name in ("corpus", "topics", "persons", "ids"):
        checked_digest(result.folder / f"{name}.npz", verify=True)
    ids, decisions = result.ids, Log(folder, result.folder, result.corrections)
    is_new = not copy.exists()
    with derived_from(result.folder), Destination.hold(copy) as destination, writing(copy):
        # This file holds a hash of the run.json that the last backup brought. After a run in
        # `copy`, that is no longer the current one.
        notice = destination.store / "backup"
        held = [content_hash(destination.current / REPORT)] if destination.current else []
        if held and not (notice.is_file() and held[0] in notice.read_text("ascii")):
            raise UserError(f"{copy} holds a result that is not a backup; name a new folder")
        _require_earlier_state(read_log(copy, destination.current), destination, decisions, result)
        for place in [destination.store, *[copy] * is_new]:
            restrict(place, place.stat().st_mode)
        _copy_files(result.folder, destination.start())
        brought = content_hash(destination.work / REPORT)
        with whole_file(notice) as file:  # both, in case this is stopped before it publishes
            file.write("\n".join([*held, brought]).encode())
        # The log is copied first. It only grows, so it fits the older result too after a kill.
        with derived_from(decisions.path, result.folder / "corpus.npz"):
            decisions.copy_to(copy)
        destination.publish(repeat=held == [brought])
    log.info(
        f"copied {len(ids):,} persons, {len(decisions.stored):,} corrections and "
        f"{len(decisions.pending):,} pending decisions to {copy}"
    )


def rollback(folder: StrPath) -> None:
    """Make the previous result of `folder` the current one."""
    folder = Path(folder)
    if not (folder / STORE).is_dir():
        StoredResult.open(folder)
        raise UserError(f"{folder} is not a folder of `ldadual run`, so it has no previous result")
    with Destination.hold(folder) as destination:
        load_state(destination.previous, replacing=False)
        try:
            complete_log(folder)
        except UserError:  # a damaged result is one reason to go back
            read_log(folder, None)
        destination.roll_back()
        pending = read_log(folder, destination.current).pending
        started = report_in(destination.current or folder).get("started")
    log.info(f"went back to the result of {started}; pending decisions: {len(pending):,}")


def _require_earlier_state(
    theirs: Log, destination: Destination, ours: Log, result: StoredResult
) -> None:
    """Refuse to replace the backup of another folder, or decisions that only the backup has."""
    copy = destination.folder
    if theirs.project and ours.project:
        related = theirs.project == ours.project
    elif destination.current:  # version 0.1 gave a folder no identity, so its ids have to tell
        ids = Ids.load(destination.current / "ids.npz").number
        known = among(ids, result.ids.number) | among(ids, result.ids.retired)
        related = 2 * known.sum() >= len(ids)
    else:
        related = True
    if not related:
        raise UserError(f"{copy} holds the backup of another bibliography; name a new folder")
    known_here = {decision.id for decision in ours.decisions}
    applied = str(report_in(result.folder).get("decisions"))
    if only := [d for d in theirs.pending if d.id not in known_here and d.id not in applied]:
        raise UserError(
            f"{copy} holds {len(only):,} pending decision(s) that {ours.path.parent.parent} lacks; "
            "name a new folder"
        )


def _copy_files(source: Path, target: Path) -> None:
    """Copy a result. Files that are hard links to each other stay so, where `target` allows it."""
    copied: list[Path] = []
    for path in sorted(filter(Path.is_file, source.rglob("*"))):
        twin = next(filter(path.samefile, copied), None)
        with derived_from(path):
            if twin:
                link(target / twin.relative_to(source), target / path.relative_to(source))
            else:
                carry(path, target / path.relative_to(source), shared=False)
        copied.append(path)
