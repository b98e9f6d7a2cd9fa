"""The folder's log of decisions: every correction and withdrawal, with its date and origin.

The log belongs to the folder, so a rollback loses nothing in it. Replaying it gives the rows in
force. A decision is *pending* while the current result does not yet do what it says.

It is a file of JSON Lines that only grows. Readers take no lock, and ignore a last line that is
unfinished.
"""

import json
import os
import shutil
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path
from typing import Any

from ldadual.corrections.artifact import Corrections
from ldadual.corrections.rows import Correction, Referent, SeenMention
from ldadual.corrections.table import parse_row
from ldadual.errors import UserError
from ldadual.files.artifacts import cannot_write, cause_of, check_stamp, reading, whole_file
from ldadual.files.links import STORE, sync_folder
from ldadual.files.permissions import restrict
from ldadual.store.cache import report_in
from ldadual.store.layout import published_results

WORKBENCH = "workbench"  # a decision's origin; a table's is "table" and its file's name
# What a run's tables decided. It is published with the result, and only then added to the log.
OF_TABLES = "cache/decision.json"
_KIND, _FORMAT = "decisions", 1


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


@dataclass(frozen=True)
class Decision:
    """One entry of the log. Rows that are in the log already are named by their ids."""

    origin: str
    note: str = ""
    rows: Sequence[Correction] = ()  # added, or given another note
    withdrawn: Sequence[str] = ()
    restored: Sequence[str] = ()  # withdrawn earlier; each returns to its place among the rows
    last: Sequence[str] = ()  # moved to the end, in this order, so that they override the others
    undoes: str = ""  # the id of a pending decision that this one takes back
    id: str = field(default_factory=lambda: uuid.uuid4().hex[:16])
    date: str = field(default_factory=now)

    def as_line(self) -> bytes:
        content = vars(self) | {"rows": [_row_as_json(row) for row in self.rows]}
        return json.dumps({key: value for key, value in content.items() if value}).encode() + b"\n"

    @classmethod
    def from_line(cls, line: bytes) -> "Decision":
        content = json.loads(line)
        return cls(**content | {"rows": [_row_from_json(row) for row in content.get("rows", ())]})


@dataclass
class LoggedRow:
    """A row, and the latest decisions about it."""

    row: Correction
    added_by: Decision
    withdrawn_by: Decision | None = None

    @property
    def declined(self) -> bool:
        """A curator withdrew it in the workbench, so a table that still holds it must not add it.

        Taking back a pending decision of the workbench's own says nothing about any table.
        """
        by = self.withdrawn_by
        return by is not None and by.origin == WORKBENCH and bool(self.row.file or not by.undoes)


class Log:
    """The log of `folder`, compared with one `result` and with that result's `corrections`.

    Decisions that the result holds and the log's file lacks are added in memory, and saved by the
    next writer. That is how a folder of version 0.1, which had no log, is migrated.
    """

    def __init__(self, folder: Path, result: Path | None, corrections: Corrections | None) -> None:
        self.path = log_path(folder)
        self.project: str | None = None  # tells this folder and its copies from all others
        self.decisions: list[Decision] = []
        self.rows: dict[str, LoggedRow] = {}  # by id, in the order in which they apply
        self.stored = {row.id: row for row in corrections.rows} if corrections else {}
        self._bytes = self._read()
        self._saved = len(self.decisions)
        if result:
            self._adopt(folder, result)

    @property
    def in_force(self) -> list[Correction]:
        """List the rows in force. Those that the result holds are bound to its mentions."""
        standing = (each.row for each in self.rows.values() if not each.withdrawn_by)
        return [self.stored.get(row.id, row) for row in standing]

    @property
    def declined(self) -> list[tuple[Correction, str]]:
        """The rows that no table may add again, each with the date of its withdrawal."""
        rows = self.rows.values()
        return [(r.row, r.withdrawn_by.date) for r in rows if r.withdrawn_by and r.declined]

    @property
    def pending(self) -> list[Decision]:
        """List the pending decisions, oldest first, with only the parts that the result lacks."""
        added: dict[str, list[Correction]] = {}
        withdrawn: dict[str, list[str]] = {}
        for id_, each in self.rows.items():
            if each.withdrawn_by and id_ in self.stored:
                withdrawn.setdefault(each.withdrawn_by.id, []).append(id_)
            elif not each.withdrawn_by and id_ not in self.stored:
                added.setdefault(each.added_by.id, []).append(each.row)
        return [
            replace(d, rows=added.get(d.id, []), withdrawn=withdrawn.get(d.id, []), restored=())
            for d in self.decisions
            if d.id in added or d.id in withdrawn
        ]

    def leading_to(self, rows: Sequence[Correction], origin: str) -> Decision | None:
        """Make the decision that puts exactly these rows in force. None if they are already."""
        before, after = {row.id: row for row in self.in_force}, [row.id for row in rows]
        changed = [
            row for row in rows if row.id not in before or _remarks(row) != _remarks(before[row.id])
        ]
        withdrawn = before.keys() - after
        order = [id_ for id_ in before if id_ not in withdrawn]
        order += [id_ for id_ in after if id_ not in before]
        moved = next((n for n, id_ in enumerate(after) if id_ != order[n]), len(after))
        decision = Decision(origin, "", changed, sorted(withdrawn), last=after[moved:])
        return decision if changed or withdrawn or decision.last else None

    def add(self, decision: Decision) -> None:
        """Add a decision in memory."""
        self.decisions.append(decision)
        for row in decision.rows:
            known = self.rows.get(row.id)
            if known and not known.withdrawn_by:
                known.row = row
            elif not (known and known.declined and row.date == known.row.date):
                self.rows.pop(row.id, None)
                self.rows[row.id] = LoggedRow(row, decision)
        for id_ in decision.withdrawn:
            self.rows[id_].withdrawn_by = self.rows[id_].withdrawn_by or decision
        for id_ in decision.restored:
            self.rows[id_] = LoggedRow(self.rows[id_].row, decision)
        for id_ in decision.last:
            self.rows[id_] = self.rows.pop(id_)

    def save(self) -> None:
        """Write what was added in memory. The caller must have held `writing` since the read."""
        lines = b"".join(decision.as_line() for decision in self.decisions[self._saved :])
        if not (self._bytes and self.project):
            self.project = uuid.uuid4().hex
            self.copy_to(self.path.parent.parent)
        elif lines:
            try:
                with self.path.open("r+b") as file:
                    file.truncate(self._bytes)
                    file.seek(self._bytes)
                    file.write(lines)
                    file.flush()
                    os.fsync(file.fileno())
            except OSError as error:
                raise cannot_write(self.path, error) from error
        restrict(self.path, self.path.stat().st_mode)

    def copy_to(self, folder: Path) -> None:
        """Make this the whole log of `folder`."""
        stamp = {"kind": _KIND, "format": _FORMAT, "parameters": {"project": self.project}}
        with whole_file(log_path(folder)) as file:
            file.write(json.dumps(stamp | {"inputs": {}}).encode() + b"\n")
            file.writelines(decision.as_line() for decision in self.decisions)
        sync_folder(folder / STORE)
        shutil.rmtree(folder / STORE / "pending", ignore_errors=True)

    def _read(self) -> int:
        """Replay the file, and return the length of its whole lines."""
        if not self.path.exists():
            return 0
        try:
            with reading(self.path, _KIND):
                whole = self.path.read_bytes().rpartition(b"\n")[0]
                stamp, *lines = whole.split(b"\n")
                said = check_stamp(json.loads(stamp), _KIND, _FORMAT, self.path)["parameters"]
                self.project = said["project"]
                for line in lines:
                    self.add(Decision.from_line(line))
        except UserError as error:
            raise UserError(
                f"{cause_of(error)}; restore it from a backup, or move it away to go on with the "
                "corrections that the result holds"
            ) from error
        return len(whole) + 1

    def _adopt(self, folder: Path, result: Path) -> None:
        """Add the decisions that only the result, or the files of version 0.1, hold so far."""
        known, report = {decision.id for decision in self.decisions}, report_in(result)
        with suppress(UserError), reading(result / OF_TABLES, _KIND):
            decision = Decision.from_line((result / OF_TABLES).read_bytes())
            named = {*decision.withdrawn, *decision.last} - {row.id for row in decision.rows}
            if decision.id not in known and named <= self.rows.keys():
                self.add(decision)
        self._adopt_rows(self.stored.values(), report)
        # A table's withdrawal is rolled back with the result, or a wrong table could not be undone.
        withdrawals = {id_: self.rows[id_].withdrawn_by for id_ in self.stored}
        if back := [id_ for id_, by in withdrawals.items() if by and by.origin != WORKBENCH]:
            self.add(Decision("rollback", restored=back))
        if not self._bytes:
            # Before the first log, the user may have gone back from a run that applied decisions.
            newest = next(reversed(published_results(folder)), result)
            with suppress(UserError):
                rows = Corrections.load(newest / "corrections.npz").rows
                self._adopt_rows([row for row in rows if not row.file], report_in(newest))
        for path in sorted((folder / STORE / "pending").glob("[0-9]*.json")):
            if path.stem not in known and path.stem not in str(report.get("decisions")):
                self.add(self._from_version_0_1(path))

    def _adopt_rows(self, rows: Iterable[Correction], report: dict[str, Any]) -> None:
        """Add the stored rows that the log lacks, as one decision for each origin and date."""
        dates = report.get("corrections")

        def occasion(row: Correction) -> tuple[str, str]:
            first_run = dates.get(row.id) if isinstance(dates, dict) else None
            return f"table {row.file}" if row.file else WORKBENCH, str(first_run or row.date)

        for (origin, date), group in groupby([r for r in rows if r.id not in self.rows], occasion):
            unbound = [_row_from_json(_row_as_json(row)) for row in group]
            self.add(Decision(origin, rows=unbound, id=f"0-{unbound[0].id}", date=date))

    def _from_version_0_1(self, path: Path) -> Decision:
        """Read a pending decision from its own file, which names withdrawn rows by their text."""
        with reading(path, "decision"):
            content = check_stamp(json.loads(path.read_bytes()), "decision", 1, path)
            said = {"note": str(content["note"]), "date": str(content["date"])}
            rows = [
                _row_from_json({"id": f"{path.stem}-{n}", "cells": cells, "seen": [a, b]} | said)
                for n, (*cells, a, b) in enumerate(content["rows"])
            ]
            claims = {parse_row(*cells[:3]).claim for cells in content["withdrawn"]}
        withdrawn = [id_ for id_, row in self.stored.items() if row.claim in claims]
        return Decision(WORKBENCH, said["note"], rows, withdrawn, id=path.stem, date=said["date"])


def log_path(folder: Path) -> Path:
    return folder / STORE / "decisions.jsonl"


@contextmanager
def writing(folder: Path) -> Iterator[None]:
    """Keep other writers of the log waiting. A run holds this only for a moment."""
    from filelock import FileLock  # slow to import, and look-ups do without it

    with FileLock(folder / STORE / "decisions.lock"):
        yield


def _remarks(row: Correction) -> tuple[object, ...]:
    return row.note, row.date, bool(row.file)


def _row_as_json(row: Correction) -> dict[str, Any]:
    """Store each mention with all the names on its record, to find it again if they shift."""
    cells = row.action, row.mention, row.other
    seen = [
        side.places[0][1:] if row.about_a_mention and "#" in cell and side.places else None
        for cell, side in zip(cells[1:], row.sides, strict=True)
    ]
    remarks = {name: getattr(row, name) for name in ("note", "date", "file", "line", "names")}
    return {"id": row.id, "cells": cells, "seen": seen} | {k: v for k, v in remarks.items() if v}


def _row_from_json(content: dict[str, Any]) -> Correction:
    first, second = (
        Referent(places=(SeenMention(-1, str(seen[0]), int(seen[1]), str(seen[2])),))
        if seen
        else None
        for seen in content["seen"]
    )
    return replace(
        parse_row(*content["cells"]),
        identity=str(content["id"]),
        first=first,
        second=second,
        note=str(content.get("note", "")),
        date=str(content.get("date", "")),
        file=str(content.get("file", "")),
        line=int(content.get("line", 0)),
        names=tuple(map(str, content.get("names", ()))),
        proposed=False,
    )
