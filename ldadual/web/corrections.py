"""Pending and stored corrections, with what each names in a curator's terms."""

from collections import defaultdict
from functools import partial
from itertools import groupby

import numpy as np

from ldadual.corrections.rows import NEW, Correction
from ldadual.errors import UserError
from ldadual.query.portraits import records_of
from ldadual.store.decisions import Decision
from ldadual.store.pending import stored_rows
from ldadual.web.descriptions import brief_record, named
from ldadual.web.opened import Data, Opened, Params, page_of

Group = list[Correction]  # stored rows that were made together, as by moving several papers


def corrections_view(opened: Opened, params: Params) -> Data:
    """The stored corrections, the latest first: all, or those that bear on one `person`."""
    if not (text := params.get("person")):
        return page_of(_stored(opened), params, partial(_describe_groups, opened))
    if (person := opened.result.ids.find(text)) < 0:
        raise UserError(f"this result has no person {text!r}")
    listed = page_of(stored_about(opened, person), params, partial(_describe_groups, opened))
    return listed | {"person": named(opened.result, [person])[0]}


def stored_about(opened: Opened, person: int) -> list[Group]:
    """The stored corrections that name the person, or one of its mentions."""

    def index() -> dict[int, list[Group]]:
        ids, label, about = opened.result.ids, opened.result.persons.label, defaultdict(list)
        for group in _stored(opened):
            mentions = [m for row in group for m in (row.left, *row.right[:1]) if m >= 0]
            cells = {cell for row in group for cell in (row.mention, row.other)}
            for each in {*label[mentions].tolist(), *map(ids.find, cells)}:
                about[each].append(group)
        return about

    return opened.kept("stored by person", index).get(person, [])


def _stored(opened: Opened) -> list[Group]:
    def occasion(row: Correction) -> tuple[str, ...]:
        # Of several papers that move to a new person, the others follow the first.
        return row.date, row.note, row.action, row.mention if row.other == NEW else row.other

    def group() -> list[Group]:
        return [list(rows) for _, rows in groupby(stored_rows(opened.result), occasion)][::-1]

    return opened.kept("stored", group)


def _describe_groups(opened: Opened, groups: list[Group]) -> list[Data]:
    return [
        {
            "note": group[0].note,
            "date": group[0].date,
            "rows": [_describe_row(opened, row) | {"problem": row.problem} for row in group],
        }
        for group in groups
    ]


def describe_decision(opened: Opened, decision: Decision) -> Data:
    def describe() -> Data:
        rows = [_describe_row(opened, row) for row in decision.rows]
        stored = opened.kept("stored by id", lambda: {r.id: r for r in stored_rows(opened.result)})
        rows += [_describe_row(opened, stored[i]) | {"withdraw": True} for i in decision.withdrawn]
        return {"id": decision.id, "date": decision.date, "note": decision.note, "rows": rows}

    said = (decision.id, *(row.id for row in decision.rows), *decision.withdrawn)
    return opened.kept(said, describe)


def _describe_row(opened: Opened, row: Correction) -> Data:
    """A row follows its mentions, so its cells are written as they stand in this result."""
    left, right = (row.left, *row.right, -1)[:2]
    mention, other = row.cells_in(opened.result.corpus)
    one_work = row.action in ("duplicate", "distinct")
    return {
        "id": row.id,
        "action": row.action,
        "mention": mention,
        "other": other,
        "subject": _thing(opened, row.mention, one_work, left),
        "object": _text(row.other)
        if row.action == "name"
        else _thing(opened, row.other, one_work, right),
    }


def _thing(opened: Opened, text: str, is_record: bool, mention: int) -> Data:
    """The record, person or mention that `text` names; or just the text, if that has gone."""
    result, corpus = opened.result, opened.result.corpus
    if is_record:
        record = corpus.find_record(text)
        found = record >= 0 and brief_record(corpus, record) | {"kind": "record", "key": text}
        return found or _text(text)
    if (person := result.ids.find(text)) >= 0:
        return named(result, [person])[0] | {"kind": "person", "as": text.lower()}
    if "#" not in text or (mention < 0 and (mention := corpus.find_mention(text)) < 0):
        return _text(text)
    return brief_record(corpus, int(records_of(corpus, np.array(mention)))) | {
        "kind": "mention",
        "spelling": corpus.spellings[corpus.spelling[mention]],
        "person": named(result, [result.persons.label[mention]])[0],
    }


def _text(text: str) -> Data:
    return {"kind": "text", "text": text}
