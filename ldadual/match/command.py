"""`match --roster`: read the roster, find its people, and write the report."""

from typing import Any

from ldadual.columns.table import Row
from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath
from ldadual.match.model import shipped_model
from ldadual.match.report import Report, column_called
from ldadual.match.roster import read_roster
from ldadual.match.staff import Staff
from ldadual.output.tables import table_format, write_table
from ldadual.query.filters import Filter
from ldadual.store.result import StoredResult


def staff_report(
    result: StoredResult,
    roster: Any,
    filter: Filter,
    employed: bool,
    works: StrPath | None,
    totals: StrPath | None,
    by: str | None,
) -> list[Row]:
    """See `Result.match`."""
    for path in (path for path in (works, totals) if path is not None):
        table_format(path)
        result.spare(path)
    if by is not None and totals is None:
        raise UserError("--by groups the totals, so it needs --totals FILE")
    entries = read_roster(roster)
    if by is not None:
        column_called(entries[0], by)
    if employed and not any(entry.start or entry.end for entry in entries):
        raise UserError("--employed needs years in the roster, under headers such as start and end")
    staff = Staff(result, entries)
    staff.decide(shipped_model())
    report = Report(result, staff.members, filter, employed)
    if works is not None:
        write_table(works, report.works())
    if totals is not None:
        write_table(totals, report.totals(by))
    return report.persons()
