"""Decisions that a curator has made and that no run has applied yet.

Each is one file in DIR/.ldadual/pending, so it is there whole or not at all. A run lists in its
run.json the decisions that it applied. From the moment it publishes they no longer count as
pending, whether or not it lives to delete their files.
"""

import fcntl
import json
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from ldadual.columns.texts import tidy
from ldadual.corrections.rows import Correction
from ldadual.corrections.table import parse_row
from ldadual.errors import Busy, UserError
from ldadual.files.artifacts import StrPath, check_stamp, reading, whole_file
from ldadual.files.links import STORE, sync_folder
from ldadual.resolve.resolution import EDITS, Persons
from ldadual.store.cache import report_in
from ldadual.store.decisions import Decision, Referee
from ldadual.store.layout import current_result
from ldadual.store.result import StoredResult

_KIND, _FORMAT = "decision", 1


class Pending:
    """The pending decisions of the folder that `run` publishes in. Threads and processes may share
    them, and a run does not keep anybody from adding more."""

    def __init__(self, folder: StrPath) -> None:
        self.folder = Path(folder)
        self._files = self.folder / STORE / "pending"

    @property
    def writable(self) -> bool:
        """False for stage files and for `previous`, which no run goes on from."""
        return current_result(self.folder) is not None

    def decisions(self) -> list[Decision]:
        """Oldest first."""
        found = []
        for path in sorted(self._files.glob("[0-9]*.json")):
            try:
                content = path.read_bytes()
            except FileNotFoundError:  # dropped or applied just now
                continue
            with reading(path, _KIND):
                stamped = check_stamp(json.loads(content), _KIND, _FORMAT, path)
                found.append(Decision.from_json(path.stem, stamped))
        applied = self._applied()
        return [decision for decision in found if decision.id not in applied]

    def add(
        self,
        result: StoredResult,
        rows: Iterable[Sequence[str]],
        note: str = "",
        replaces: str = "",
    ) -> Decision:
        """Store one decision: `rows` of action, mention and other, as `result` names things.

        Raises a `UserError` if they cannot hold beside the stored rows and the other decisions.
        It takes the place of the decision `replaces`, if that is given.
        """
        parsed = [parse_row(*row) for row in rows]
        if not parsed:
            raise UserError("a decision needs a row")
        with self._locked():
            return self._store(result, Referee.of(result).placed(parsed), [], note, replaces)

    def withdraw(self, result: StoredResult, row_ids: Iterable[str], note: str = "") -> Decision:
        """Store the decision to withdraw some of the rows that `result` holds."""
        stored = {row.id: row for row in result.corrections.rows} if result.corrections else {}
        wanted = list(dict.fromkeys(row_ids))
        with self._locked():
            gone = {row.id for decision in self.decisions() for row in decision.withdrawn}
            if not wanted or not stored.keys() - gone >= set(wanted):
                raise UserError("that correction is not stored, or has been withdrawn already")
            return self._store(result, [], [stored[row_id] for row_id in wanted], note, "")

    def drop(self, decision_id: str, result: StoredResult | None = None) -> None:
        """Undo a pending decision, unless a later one would then contradict another row."""
        with self._locked():
            decisions = self.decisions()
            rest = self._without(decisions, decision_id)
            if rest:
                Referee.of(result or StoredResult.open(self.folder)).check(decisions, rest)
            self._path(decision_id).unlink()
            sync_folder(self._files)

    @contextmanager
    def applying(self) -> Iterator[list[Decision]]:
        """The decisions for the run that holds the folder. None can be undone while it lasts."""
        if not self._files.is_dir():
            yield []
            return
        with open(self._files / "applying", "a+") as notice:
            with self._locked():
                self._clear_applied()
                fcntl.flock(notice, fcntl.LOCK_EX)
                decisions = self.decisions()
                notice.truncate(0)
                print(*(decision.id for decision in decisions), file=notice, flush=True)
            yield decisions
            with suppress(OSError):  # the next run does it again
                self._clear_applied()

    def mirror(self, decisions: Sequence[Decision]) -> None:
        """Hold just these decisions, as a backup does."""
        if not decisions and not self._files.is_dir():
            return
        with self._locked():
            for decision in decisions:
                self._write(decision)
            for path in set(self._files.glob("*.json")) - {self._path(d.id) for d in decisions}:
                path.unlink()

    def _store(
        self,
        result: StoredResult,
        rows: list[Correction],
        withdrawn: list[Correction],
        note: str,
        replaces: str,
    ) -> Decision:
        before, now = self.decisions(), datetime.now(UTC)
        number = max((int(decision.id.partition("-")[0]) for decision in before), default=0) + 1
        date, note = now.isoformat(timespec="seconds"), tidy(note)
        rows = [replace(row, note=note, date=date) for row in rows]
        name = replaces or f"{number:08}-{uuid.uuid4().hex[:12]}"
        decision = Decision(name, date, note, rows, withdrawn)
        others = self._without(before, replaces) if replaces else before
        after = sorted([*others, decision], key=lambda decision: decision.id)
        Referee.of(result).check(before, after, rows)
        self._write(decision)
        return decision

    def _write(self, decision: Decision) -> None:
        stamp = {"kind": _KIND, "format": _FORMAT, "parameters": {}, "inputs": {}}
        with whole_file(self._path(decision.id)) as file:
            file.write(json.dumps(stamp | decision.as_json(), indent=1).encode() + b"\n")
        for folder in (self._files, self._files.parent):
            sync_folder(folder)

    def _without(self, decisions: list[Decision], decision_id: str) -> list[Decision]:
        rest = [decision for decision in decisions if decision.id != decision_id]
        if len(rest) == len(decisions):
            raise UserError("that decision is no longer pending")
        with open(self._files / "applying", "a+") as notice:
            try:
                fcntl.flock(notice, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                notice.seek(0)
                if decision_id in notice.read().split():
                    raise Busy("a run is applying that decision; undo it afterwards") from None
        return rest

    def _applied(self) -> list[object]:
        listed = report_in(current_result(self.folder) or self.folder).get("decisions")
        return listed if isinstance(listed, list) else []

    def _clear_applied(self) -> None:
        applied = self._applied()
        for path in self._files.glob("*.json"):
            if path.stem in applied:
                path.unlink()

    def _path(self, decision_id: str) -> Path:
        return self._files / f"{decision_id}.json"

    @contextmanager
    def _locked(self) -> Iterator[None]:
        if not self.writable and not self._files.parent.is_dir():
            raise UserError(f"{self.folder} is not a folder of `ldadual run`, so it cannot change")
        self._files.mkdir(parents=True, exist_ok=True)
        with open(self._files / "lock", "ab") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield


def stored_rows(result: StoredResult) -> list[Correction]:
    """A result's corrections, each with its date and with any reason why it does not hold."""
    if result.corrections is None:
        return []
    dates = report_in(result.folder).get("corrections")
    edits = Persons.read_stamp(result.folder / "persons.npz")["parameters"].get(EDITS)
    unapplied = edits.get("unapplied") if isinstance(edits, dict) else None

    def look_up(table: object, row: Correction) -> str:
        return str(table.get(row.id, "")) if isinstance(table, dict) else ""

    return [
        replace(
            row,
            date=row.date or look_up(dates, row),
            problem=row.problem or look_up(unapplied, row),
        )
        for row in result.corrections.rows
    ]
