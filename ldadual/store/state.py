"""What a run takes over and could not make again from its input: the ids and the corrections."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ldadual.corrections.artifact import Corrections
from ldadual.corrections.rows import Correction
from ldadual.corrections.table import rows_in_force
from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath, cause_of
from ldadual.ids.artifact import Ids
from ldadual.resolve.resolution import EDITS, Persons
from ldadual.runtime.progress import log
from ldadual.store.cache import report_in
from ldadual.store.decisions import Decision, with_decisions

_ADVICE = "go back one run, or restore a backup"


class Lasting:
    """The ids and corrections of the result in `folder`, if any, and the rows in force now."""

    def __init__(
        self,
        folder: Path | None,
        table: StrPath | None,
        add: StrPath | None,
        decisions: Sequence[Decision],
    ) -> None:
        self.ids: Ids | None = None
        self.stored: Corrections | None = None
        if folder:
            self._load(folder, replaced=table is not None)
        dates = report_in(folder).get("corrections") if folder else None
        self._dates = dates if isinstance(dates, dict) else {}
        self.before: list[Correction] = self.stored.rows if self.stored else []
        self._decisions = decisions
        self.rows = with_decisions(rows_in_force(self.before, table, add), decisions)
        self.has_corrections = bool(self.rows or self.stored or table or add)

    @property
    def unchanged(self) -> bool:
        """The rows say what the stored ones said."""
        return list(map(_said, self.rows)) == list(map(_said, self.before))

    def facts(self, today: str) -> dict[str, Any]:
        """For run.json. The day on which a row came is kept there, as no artifact holds a time."""
        return {
            "corrections": {
                row.id: self._dates.get(row.id, today if row.fresh else "") for row in self.rows
            },
            "decisions": [decision.id for decision in self._decisions],
        }

    def _load(self, folder: Path, *, replaced: bool) -> None:
        path = folder / "corrections.npz"
        try:
            self.ids = Ids.load(folder / "ids.npz")
            if path.exists():
                self.stored = Corrections.load(path)
        except UserError as error:
            raise UserError(f"{cause_of(error)}; {_ADVICE}") from error
        if not replaced:
            require_corrections(folder)
        elif _has_lost_corrections(folder):
            log.warning(f"warning: {path} is missing; only the rows of --corrections hold")


def require_corrections(folder: Path) -> None:
    """Refuse a result that had corrections, and lacks their file."""
    if _has_lost_corrections(folder):
        raise UserError(
            f"{folder / 'corrections.npz'} is missing, and this result had corrections; "
            f"{_ADVICE}, or give them all again with --corrections"
        )


def _has_lost_corrections(folder: Path) -> bool:
    if (folder / "corrections.npz").exists():
        return False
    with suppress(UserError):  # a run can do without the earlier persons
        if Persons.read_stamp(folder / "persons.npz")["parameters"].keys() & {"corrections", EDITS}:
            return True
    return bool(report_in(folder).get("corrections"))


def _said(row: Correction) -> tuple[object, ...]:
    return row.claim, row.note, row.fresh
