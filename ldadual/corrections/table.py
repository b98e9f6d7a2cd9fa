"""The table of corrections: reading it, writing it, and how it changes the stored rows."""

import csv
import io
import re
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ldadual.columns.texts import tidy
from ldadual.corrections.notices import Notice, NoticeKind
from ldadual.corrections.rows import ACTIONS, NEW, Correction
from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath
from ldadual.files.parts import Frame
from ldadual.files.tables import escape_cell, read_table
from ldadual.ids.artifact import id_number
from ldadual.ingest.frames import frame_of_table, is_path, plain_rows
from ldadual.runtime.progress import log

CorrectionsTable = Any  # a file's path, a frame or a list of dicts

COLUMNS = ("action", "mention", "other", "note", "date")

_MENTION, _PERSON = "KEY#POSITION, with positions from 1", "a person id as in persons.csv"
_KEY, _TEXT = "a record's key as in records.csv", "the name to display"
_AFFILIATION, _INSTITUTION = "an affiliation or an institution", "the name of an institution"
# What may stand under `mention` and under `other`.
_CELLS = {
    "same": ((_MENTION,), (_MENTION, _PERSON)),
    "different": ((_MENTION,), (_MENTION, _PERSON)),
    "move": ((_MENTION,), (_PERSON, NEW, _MENTION)),
    "merge": ((_PERSON,), (_PERSON,)),
    "name": ((_PERSON,), (_TEXT,)),
    "duplicate": ((_KEY,), (_KEY,)),
    "distinct": ((_KEY,), (_KEY,)),
    "institution": ((_AFFILIATION,), (_INSTITUTION,)),
}


def table_name(table: CorrectionsTable) -> str:
    return Path(table).name if is_path(table) else "corrections"


def read_corrections(table: CorrectionsTable) -> list[Correction]:
    """The rows of a table, less those with no action or with one that starts with `#`."""
    rows, skipped, file = [], 0, table_name(table)
    if is_path(table):
        path: StrPath | Frame = table
    elif given := list(plain_rows(table, "correction")):
        path = frame_of_table(file, given)
    else:
        return []
    for line, cells in read_table(path, required=COLUMNS[:3], optional=COLUMNS[3:]):
        action, mention, other, note, date = cells
        line -= isinstance(path, Frame)  # its header is no row
        if not action or action.startswith("#"):
            skipped += 1
            continue
        try:
            row = parse_row(action, mention, other)
        except UserError as error:
            raise UserError(f"{path}:{line}: {error}") from None
        rows.append(replace(row, note=note, date=date, file=file, line=line))
    if skipped:
        log.info(f"{path}: rows with no action, or commented out, skipped: {skipped:,}")
    return rows


def parse_row(action: str, mention: str, other: str) -> Correction:
    """Check a row's cells, and bring them into their normal form."""
    action = action.strip().lower()
    if action not in ACTIONS:
        raise UserError(f"the action is {action!r}; write {' or '.join(ACTIONS)}")
    two_persons = action == "same" and min(id_number(mention), id_number(other)) >= 0
    for_mention, for_other = _CELLS["merge" if two_persons else action]
    first, second = _cell(mention, for_mention), _cell(other, for_other)
    if not first:
        hint = " (with this action a person id can only stand under `other`)"
        hint = hint if id_number(mention) >= 0 else ""
        raise UserError(f"the mention is {mention!r}; write {for_mention[0]}{hint}")
    if not second:
        raise UserError(f"`other` is {other!r}; write {', or '.join(for_other)}")
    row = Correction(action, first, second, fresh=True, proposed=True)
    if row.about_records and first == second:
        raise UserError(f"{action} takes two records, and both keys are {first}")
    return row


def _cell(text: str, kinds: Sequence[str]) -> str:
    """The cell, tidied, if it is of one of the `kinds`; else the empty string."""
    key, _, position = (part.strip() for part in text.rpartition("#"))
    if _MENTION in kinds and key and position.isdecimal() and len(position) <= 9 and int(position):
        return f"{key}#{int(position)}"
    text = tidy(text)
    named = _PERSON in kinds and id_number(text) >= 0 or NEW in kinds and text.lower() == NEW
    return text if named or {_KEY, _TEXT, _AFFILIATION, _INSTITUTION} & {*kinds} else ""


def as_table(rows: Iterable[Correction]) -> str:
    """The rows as CSV that `read_corrections` takes."""
    text = io.StringIO()
    lines = [COLUMNS, *([escape_cell(getattr(row, name)) for name in COLUMNS] for row in rows)]
    csv.writer(text, lineterminator="\n").writerows(lines)
    return text.getvalue()


def verdicts_in(rows: Iterable[Correction]) -> list[tuple[str, str, str]]:
    """The `duplicate` and `distinct` rows, as the corpus takes them."""
    return [row.claim for row in rows if row.about_records]


def about_institutions(rows: Iterable[Correction]) -> list[list[str]]:
    """The two cells of each `institution` row."""
    return [[row.mention, row.other] for row in rows if row.action == "institution"]


def rows_in_force(
    stored: Sequence[Correction],
    table: CorrectionsTable | None,
    add: CorrectionsTable | None,
    declined: Sequence[tuple[Correction, str]] = (),
) -> list[Correction]:
    """Return the `stored` rows, or those of `table` in their place, followed by the rows of `add`.

    No table withdraws a pending decision of the workbench, or adds a row that was `declined` there.
    Each declined row is given with the date of its withdrawal.
    """
    claims = {row.claim for row in stored}
    undone = {row.claim: (row, date) for row, date in declined if row.claim not in claims}

    def read(source: CorrectionsTable) -> list[Correction]:
        given = read_corrections(source)
        return [r for r in given if r.claim not in undone or _is_renewed(r, *undone[r.claim])]

    rows = list(stored) if table is None else _replacing(stored, read(table))
    if add is not None:
        rows = _adding(rows, read(add))
    kept = {row.id for row in rows}
    for row in (row for row in stored if row.id not in kept):
        notice = Notice(NoticeKind.WITHDRAWN, [replace(row, file="")], "")
        notice.warn(f"{table_name(table)} withdraws the stored row {row.text}")
    return rows


def _is_renewed(row: Correction, withdrawn: Correction, date: str) -> bool:
    """Tell whether a table's row is dated after an equal row was withdrawn. If not, log that.

    If the withdrawn row came from a table too, a nightly job will meet it every night, so that case
    gives no warning.
    """
    day = re.match(r"\d{4}-\d\d-\d\d$", row.date)
    if day and row.date != withdrawn.date and day[0] >= date[:10]:
        return True
    message = (
        f"{row} is skipped, as it was undone in the workbench on {date[:10]}; to apply it again, "
        "give it today's date, as YYYY-MM-DD, under `date`"
    )
    if withdrawn.file:
        log.info(f"{row.file}: {message}")
    else:
        Notice(NoticeKind.DECLINED, [replace(row, identity=withdrawn.id)], "").warn(message)
    return False


def _replacing(stored: Sequence[Correction], table: list[Correction]) -> list[Correction]:
    """Replace the stored rows by a table's, keeping what is known of those that are in both.

    Several stored rows may have one text. The table's rows with that text are paired with them in
    order.
    """
    twins: dict[tuple[str, ...], deque[Correction]] = defaultdict(deque)
    for row in stored:
        twins[row.claim].append(row)
    rows: dict[str, Correction] = {}
    for row in table:
        if waiting := twins[row.claim]:
            row = _as_stored(row, waiting.popleft() if len(waiting) > 1 else waiting[0])
        rows.pop(row.id, None)
        rows[row.id] = row
    pending = [row for row in stored if row.fresh and not row.file and row.id not in rows]
    return [*rows.values(), *pending]


def _adding(stored: list[Correction], added: list[Correction]) -> list[Correction]:
    """Append rows. One that is stored already keeps its place, unless a later row overrides it.

    It then moves to the end, so that it holds again. But it never overtakes a decision made in the
    workbench, since a table that is added every night must not undo what a curator has decided.
    """
    rows = dict(enumerate(stored))
    place = {row.claim: number for number, row in rows.items()}
    latest = {_subject(row): number for number, row in rows.items()}
    for number, row in enumerate(added, len(stored)):
        if (old := place.get(row.claim)) is not None:
            row = _as_stored(row, rows[old])
            last = latest[_subject(row)]
            if last == old or row.kind in ("same", "different", "merge") or not rows[last].file:
                rows[old] = row
                continue
            del rows[old]
        rows[number], place[row.claim] = row, number
        latest[_subject(row)] = number
    return list(rows.values())


def _subject(row: Correction) -> tuple[str, ...]:
    """Return what a row is about. A later row may override an earlier one with its subject."""
    if row.about_records:
        return tuple(sorted(row.claim[1:]))
    return "" if row.about_a_mention or row.kind == "merge" else row.action, row.claim[1]


def _as_stored(row: Correction, twin: Correction) -> Correction:
    """Keep the stored twin's binding for a row that is given again, with the new note and line."""
    return replace(
        twin,
        note=row.note or twin.note,
        date=row.date or twin.date,
        file=row.file,
        line=row.line,
    )
