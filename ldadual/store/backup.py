"""`backup`: a copy of a result and its pending decisions, in a folder that a run can go on in."""

import shutil
from pathlib import Path

from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath, whole_file
from ldadual.runtime.progress import log
from ldadual.store.cache import REPORT, content_hash, report_in
from ldadual.store.folder import Destination
from ldadual.store.pending import Pending
from ldadual.store.result import StoredResult
from ldadual.store.state import require_corrections


def backup(folder: StrPath, copy: StrPath) -> None:
    """Publish in `copy` the result of `folder`. An earlier backup there becomes its `previous`."""
    decisions = Pending(folder).decisions()  # first: the result tells if it has applied them since
    result = StoredResult.open(folder, verify=True)
    if not report_in(result.folder):
        raise UserError(f"{folder}: no whole {REPORT} here; give a folder that `ldadual run` made")
    require_corrections(result.folder)
    rows = len(result.corrections.rows) if result.corrections else 0
    persons = len(result.ids)  # a damaged result must not take the place of a sound backup
    with Destination.hold(Path(copy)) as destination:
        # This has a hash of the run.json that the last backup brought. A run in `copy` outdates it.
        notice = destination.store / "backup"
        held = [content_hash(destination.current / REPORT)] if destination.current else []
        if held and not (notice.is_file() and held[0] in notice.read_text()):
            raise UserError(f"{copy} holds a result that is not a backup; name a new folder")
        destination.start()
        for path in filter(Path.is_file, result.folder.rglob("*")):
            target = destination.work / path.relative_to(result.folder)
            with path.open("rb") as original, whole_file(target) as file:
                shutil.copyfileobj(original, file)
        brought = content_hash(destination.work / REPORT)
        with whole_file(notice) as file:  # both, in case this is stopped before it publishes
            file.write("\n".join([*held, brought]).encode())
        destination.publish(repeat=held == [brought])
        Pending(copy).mirror(decisions)
    log.info(
        f"copied {persons:,} persons, {rows:,} corrections and {len(decisions):,} pending "
        f"decisions to {copy}"
    )
