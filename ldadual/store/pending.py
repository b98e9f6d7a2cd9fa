"""A curator's decisions in the workbench: making them, listing the pending ones, undoing them."""

import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ldadual.columns.texts import tidy
from ldadual.corrections.rows import Correction
from ldadual.corrections.table import parse_row
from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath
from ldadual.files.permissions import derived_from
from ldadual.ids.artifact import id_number
from ldadual.resolve.resolution import EDITS, Persons
from ldadual.store.cache import report_in
from ldadual.store.decisions import WORKBENCH, Decision, Log, log_path, now, writing
from ldadual.store.layout import current_result
from ldadual.store.referee import Referee
from ldadual.store.result import StoredResult


class Pending:
    """Makes and lists the decisions of a result folder.

    Threads and processes may share the folder, and decisions can be made while a run is under way.
    A method that takes a `result` needs the current one, which the curator is looking at. It raises
    a `Contradiction` if the change cannot hold together with the rows in force.
    """

    def __init__(self, folder: StrPath) -> None:
        self.folder = Path(folder)
        self._latest: tuple[object, list[Decision]] = None, []

    @property
    def writable(self) -> bool:
        """Whether decisions can be made here. They cannot on stage files, or on `previous`."""
        return current_result(self.folder) is not None

    def log(self, result: StoredResult) -> Log:
        return Log(self.folder, result.folder, result.corrections)

    def decisions(self, result: StoredResult | None = None) -> list[Decision]:
        """The pending decisions, oldest first. Their rows are bound to the result's mentions."""
        if not self.writable:
            return []
        result = result or StoredResult.open(self.folder)
        path = log_path(self.folder)
        state = result.folder, path.exists() and (path.stat().st_size, path.stat().st_mtime_ns)
        seen, decisions = self._latest
        if seen != state:
            decisions = [
                replace(each, rows=Referee.of(result).bind(each.rows)) if each.rows else each
                for each in self.log(result).pending
            ]
            self._latest = state, decisions
        return decisions

    def add(
        self,
        result: StoredResult,
        rows: Iterable[Sequence[str]],
        note: str = "",
        replaces: str = "",
    ) -> Decision:
        """Add a decision with `rows` of action, mention and other, which refer to `result`.

        It takes the place of the pending decision `replaces`, if that is given. Making the latest
        pending decision once more, as by a double click, changes nothing.
        """
        note, date = tidy(note), now()
        parsed = [
            replace(parse_row(*cells), note=note, date=date, identity=uuid.uuid4().hex[:16])
            for cells in rows
        ]
        if not parsed:
            raise UserError("a decision needs a row")
        with self._changing(result) as log:
            placed = Referee.of(result).placed(parsed)
            for latest in self.decisions(result)[-1:]:
                if list(map(_meaning, latest.rows)) == list(map(_meaning, placed)):
                    return latest
            undone = _undoing(log, replaces) if replaces else Decision(WORKBENCH)
            log.add(decision := replace(undone, rows=placed, note=note, date=date))
            return decision

    def withdraw(self, result: StoredResult, row_ids: Iterable[str], note: str = "") -> Decision:
        """Withdraw rows that `result` holds. No table adds them again."""
        wanted = list(dict.fromkeys(row_ids))
        with self._changing(result) as log:
            if not wanted or not log.stored.keys() & {r.id for r in log.in_force} >= set(wanted):
                raise UserError("that correction is not stored, or has been withdrawn already")
            log.add(decision := Decision(WORKBENCH, tidy(note), withdrawn=wanted))
            return decision

    def restore(self, result: StoredResult, row_ids: Iterable[str]) -> Decision:
        """Put withdrawn rows back in force, each in its old place among the others."""
        wanted = list(dict.fromkeys(row_ids))
        with self._changing(result) as log:
            if not wanted or not log.rows.keys() - {r.id for r in log.in_force} >= set(wanted):
                raise UserError("that correction has not been withdrawn")
            log.add(decision := Decision(WORKBENCH, restored=wanted))
            return decision

    def drop(self, decision_id: str, result: StoredResult | None = None) -> None:
        """Undo a pending decision. If a run is applying it, its withdrawal is then pending."""
        with self._changing(result or StoredResult.open(self.folder)) as log:
            log.add(_undoing(log, decision_id))

    @contextmanager
    def _changing(self, result: StoredResult) -> Iterator[Log]:
        if not self.writable:
            raise UserError(f"{self.folder} is not a folder of `ldadual run`, so it cannot change")
        with writing(self.folder), derived_from(result.folder / "corpus.npz"):
            if result.folder != current_result(self.folder):
                raise UserError("a new result has been published; show it, and decide again")
            log = self.log(result)
            before = log.in_force
            yield log
            Referee.of(result).check(before, log.in_force)
            log.save()


def _undoing(log: Log, decision_id: str) -> Decision:
    for old in log.pending:
        if old.id == decision_id:
            rows = [row.id for row in old.rows]
            return Decision(WORKBENCH, withdrawn=rows, restored=old.withdrawn, undoes=old.id)
    raise UserError("that decision is no longer pending")


def _meaning(row: Correction) -> tuple[object, ...]:
    return row.claim, row.note, row.left, row.sides[1].mention


def stored_rows(result: StoredResult) -> list[Correction]:
    """A result's corrections, each with its date and with any reason why it does not hold."""
    if result.corrections is None:
        return []
    dates = report_in(result.folder).get("corrections")
    edits = Persons.read_stamp(result.folder / "persons.npz")["parameters"].get(EDITS)
    unapplied = edits.get("unapplied") if isinstance(edits, dict) else None
    corpus = result.corpus

    def look_up(table: object, row: Correction) -> str:
        return str(table.get(row.id, "")) if isinstance(table, dict) else ""

    def spellings(row: Correction) -> tuple[str, ...]:
        """Version 0.1 stored no names, so a spelling of each person stands in for its name."""
        sides = zip((row.mention, row.other), row.sides, strict=True)
        return tuple(
            corpus.spellings[corpus.spelling[side.mentions[0]]]
            if side.mentions and id_number(cell) >= 0
            else ""
            for cell, side in sides
        )

    return [
        replace(
            row,
            date=row.date or look_up(dates, row),
            problem=row.problem or look_up(unapplied, row),
            names=row.names or spellings(row),
        )
        for row in result.corrections.rows
    ]
