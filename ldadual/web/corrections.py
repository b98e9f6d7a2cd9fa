"""The data of the view Corrections: the pending decisions, the stored rows and the undone ones."""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial
from itertools import groupby

from ldadual.corrections.notices import Notice, NoticeKind
from ldadual.corrections.rows import NEW, Correction
from ldadual.errors import UserError
from ldadual.files.links import STORE
from ldadual.store.cache import report_in
from ldadual.store.decisions import Decision, Log
from ldadual.store.pending import stored_rows
from ldadual.store.referee import Referee
from ldadual.web.descriptions import named
from ldadual.web.opened import Data, Opened, Params, page_of
from ldadual.web.wording import describe_message, describe_notice, describe_row

Group = list[Correction]  # stored rows that one decision made, as by moving several papers


def corrections_view(opened: Opened, params: Params) -> Data:
    """List the stored corrections, the latest first: all, one `person`'s, or one `row`'s group."""
    groups, more = _stored_groups(opened), {}
    if text := params.get("person"):
        if (person := opened.result.ids.find(text)) < 0:
            raise UserError(f"this result has no person {text!r}")
        groups, more["person"] = stored_about(opened, person), named(opened.result, [person])[0]
    elif wanted := params.get("row"):
        groups = [group for group in groups if any(row.id == wanted for row in group)]
    undone = [] if text or params.get("row") else _undone(opened)
    return page_of(groups, params, partial(_describe_groups, opened)) | more | {"undone": undone}


def stored_about(opened: Opened, person: int) -> list[Group]:
    """List the stored corrections that name the person, or one of its mentions."""

    def index() -> dict[int, list[Group]]:
        ids, label, about = opened.result.ids, opened.result.persons.label, defaultdict(list)
        for group in _stored_groups(opened):
            mentions = [m for row in group for m in (row.left, *row.right[:1]) if m >= 0]
            cells = {cell for row in group for cell in (row.mention, row.other)}
            for each in {*label[mentions].tolist(), *map(ids.find, cells)}:
                about[each].append(group)
        return about

    return opened.kept("stored by person", index).get(person, [])


def stored_by_id(opened: Opened) -> dict[str, Correction]:
    return opened.kept("stored by id", lambda: {row.id: row for row in stored_rows(opened.result)})


def describe_decision(opened: Opened, decision: Decision) -> Data:
    """Describe a pending decision, with the rows that it adds and those that it withdraws."""

    def describe() -> Data:
        withdrawn = (stored_by_id(opened)[row_id] for row_id in decision.withdrawn)
        rows = [_with_problem(opened, row) for row in decision.rows]
        rows += [describe_row(opened, row) | {"withdraw": True} for row in withdrawn]
        return {"id": decision.id, "date": decision.date, "note": decision.note, "rows": rows}

    said = (decision.id, *(row.id for row in decision.rows), *decision.withdrawn)
    return opened.kept(said, describe)


def describe_reported(
    opened: Opened, notice: Data, rows: Mapping[str, Correction], message: str
) -> Data:
    """Describe a notice that a run wrote as JSON. It names `rows` by their ids."""
    cited = [rows[row_id] for row_id in (*notice["in_the_way"], notice["row"]) if row_id in rows]
    cause = cited[-1].problem if cited and cited[-1].problem else message
    rebuilt = Notice(NoticeKind(notice["kind"]), cited, cause, notice["mentions"])
    return describe_notice(opened, rebuilt, rows)


def _log(opened: Opened) -> Log | None:
    """Read the log of the folder that holds this result. Stage files have none."""
    result = opened.result
    store = result.folder.parent
    return Log(store.parent, result.folder, result.corrections) if store.name == STORE else None


def _stored_groups(opened: Opened) -> list[Group]:
    def group() -> list[Group]:
        decisions = log.decisions if (log := _log(opened)) else []
        made_by = {row.id: each.id for each in reversed(decisions) for row in each.rows}

        def occasion(row: Correction) -> tuple[str | None, ...]:
            # A table is one decision, so its rows are grouped further by what they say. Of several
            # papers that move to a new person, the others follow the first.
            target = row.mention if row.other == NEW else row.other
            return made_by.get(row.id), row.date, row.note, row.action, target

        return [list(rows) for _, rows in groupby(stored_by_id(opened).values(), occasion)][::-1]

    return opened.kept("stored", group)


def _describe_groups(opened: Opened, groups: list[Group]) -> list[Data]:
    return [
        {
            "note": group[0].note,
            "date": group[0].date,
            "file": group[0].file,
            "rows": [_with_problem(opened, row) for row in group],
        }
        for group in groups
    ]


def _with_problem(opened: Opened, row: Correction) -> Data:
    """Describe a row, and the reason if it does not apply."""

    def reported() -> dict[str, Data]:
        return {each["row"]: each for each in report_in(opened.result.folder).get("notices", [])}

    if not row.problem:
        return describe_row(opened, row)
    if notice := opened.kept("notices", reported).get(row.id):
        problem = describe_reported(opened, notice, stored_by_id(opened), row.problem)
    else:
        problem = describe_message(opened, row.problem)
    others = [each for each in problem["rows"] if each["id"] != row.id]
    return describe_row(opened, row) | {"problem": problem | {"rows": others}}


def _undone(opened: Opened) -> list[Data]:
    """List the rows of tables that were undone in the workbench, and that runs therefore skip."""
    declined = log.declined if (log := _log(opened)) else []
    undone = [(row, date) for row, date in declined if row.file]
    undone = [(row, date) for row, date in undone if row.id not in stored_by_id(opened)]
    if not undone:
        return []
    bound = Referee.of(opened.result).bind([row for row, _ in undone])
    return [
        describe_row(opened, row) | {"file": row.file, "date": date}
        for row, (_, date) in zip(bound, undone, strict=True)
    ][::-1]
