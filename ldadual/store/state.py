"""Load what a run takes over from the last result and cannot make again: ids and corrections."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ldadual.corrections.artifact import Corrections
from ldadual.corrections.rows import Correction
from ldadual.errors import UserError
from ldadual.files.artifacts import cause_of, whole_file
from ldadual.ids.artifact import Ids
from ldadual.resolve.resolution import EDITS, Persons
from ldadual.runtime.progress import log
from ldadual.store.cache import report_in
from ldadual.store.decisions import OF_TABLES, Log, writing
from ldadual.store.layout import current_result

_ADVICE = "go back one run, or restore a backup"


def load_state(result: Path | None, *, replacing: bool) -> tuple[Ids | None, Corrections | None]:
    """Load a result's ids and corrections.

    `replacing` means that a table gives all corrections again, so that their file may be missing.
    """
    if result is None:
        return None, None
    try:
        ids, corrections = Ids.load(result / "ids.npz"), _corrections_in(result)
    except UserError as error:
        raise UserError(f"{cause_of(error)}; {_ADVICE}") from error
    if not replacing:
        require_corrections(result)
    elif _has_lost_corrections(result):
        log.warning(f"warning: {result / 'corrections.npz'} is missing; its rows are bound anew")
    return ids, corrections


def read_log(folder: Path, result: Path | None) -> Log:
    return Log(folder, result, _corrections_in(result) if result else None)


def complete_log(folder: Path) -> None:
    """Write to the log's file any decisions that only the current result holds so far."""
    with writing(folder):
        read_log(folder, current_result(folder)).save()


def record_rows(
    decisions: Log, rows: Sequence[Correction], origin: str, work: Path, started: str
) -> dict[str, Any]:
    """Store in `work` what the run's tables decided, and return the entries for run.json.

    Those include the date on which each row was added, since no artifact holds a time.
    """
    if decision := decisions.leading_to(rows, origin):
        with whole_file(work / OF_TABLES) as file:
            file.write(decision.as_line())
    added = {id_: each.added_by.date for id_, each in decisions.rows.items()}
    in_force = {row.id for row in decisions.in_force}
    return {
        "corrections": {row.id: added[row.id] if row.id in in_force else started for row in rows},
        "decisions": [pending.id for pending in decisions.pending],
        "log_entries": len(decisions.decisions),
    }


def require_corrections(result: Path) -> None:
    """Refuse a result that had corrections, and lacks their file."""
    if _has_lost_corrections(result):
        raise UserError(
            f"{result / 'corrections.npz'} is missing, and this result had corrections; "
            f"{_ADVICE}, or give them all again with --corrections"
        )


def _corrections_in(result: Path) -> Corrections | None:
    path = result / "corrections.npz"
    return Corrections.load(path) if path.exists() else None


def _has_lost_corrections(result: Path) -> bool:
    if (result / "corrections.npz").exists():
        return False
    with suppress(UserError):  # a run can do without the earlier persons
        if Persons.read_stamp(result / "persons.npz")["parameters"].keys() & {"corrections", EDITS}:
            return True
    return bool(report_in(result).get("corrections"))
