"""The verdicts on duplicates that the last run applied, and the figures that they changed.

Such a verdict may move no mention, and then changes.csv says nothing of it.
"""

import numpy as np

from ldadual.columns.arrays import Index, distinct, take_rows
from ldadual.corrections.rows import Correction
from ldadual.errors import UserError
from ldadual.files.links import PREVIOUS
from ldadual.ids.artifact import id_texts
from ldadual.query.authors import Authors
from ldadual.store.layout import linked_result
from ldadual.store.result import StoredResult
from ldadual.web import lists
from ldadual.web.descriptions import named
from ldadual.web.opened import Data, Opened, Params
from ldadual.web.wording import describe_row

_FIGURES = ("works", "citations", "h_index")
_MOST_PERSONS = 500  # a verdict on a consortium's paper changes the figures of thousands


def changes_view(opened: Opened, params: Params) -> Data:
    verdicts = opened.kept("applied verdicts", lambda: _applied_verdicts(opened))
    return lists.changes_view(opened, params) | {"verdicts": verdicts}


def _applied_verdicts(opened: Opened) -> Data | None:
    """Compare with the previous result. It is not kept open, so that a run can delete it."""
    now = opened.result
    previous = linked_result(now.folder.parent.parent, PREVIOUS)
    if not previous or previous == now.folder or previous.parent != now.folder.parent:
        return None
    try:
        return _compared(opened, StoredResult(previous))
    except UserError:  # the previous result is damaged, or a run has just deleted it
        return None


def _compared(opened: Opened, before: StoredResult) -> Data | None:
    now = opened.result
    old, new = _verdicts(before), _verdicts(now)
    added = [row for row_id, row in new.items() if row_id not in old]
    withdrawn = [row for row_id, row in old.items() if row_id not in new]
    if not added and not withdrawn:
        return None
    keys = {key for row in added + withdrawn for key in (row.mention, row.other)}
    authors = _persons(now, [*_authors_of(before, keys), *_authors_of(now, keys)])
    authors = distinct(authors[authors >= 0])
    ids = list(id_texts(now.ids.number[authors]))
    rankings = Authors(before), opened.authors
    old_figures, new_figures = (_figures(ranking, ids) for ranking in rankings)
    persons = [
        link | {"before": was, "now": figures}
        for link, was, figures in zip(named(now, authors), old_figures, new_figures, strict=True)
        if was and figures and was != figures
    ]
    persons.sort(key=lambda person: (-person["now"]["works"], person["name"]))
    return {
        "rows": [describe_row(opened, row) for row in added]
        + [describe_row(opened, row) | {"withdraw": True} for row in withdrawn],
        "works": [ranking.works.count(ranking.works.is_work) for ranking in rankings],
        "persons": persons[:_MOST_PERSONS],
        "person_count": len(persons),
    }


def _verdicts(result: StoredResult) -> dict[str, Correction]:
    rows = result.corrections.rows if result.corrections else []
    return {row.id: row for row in rows if row.about_records and row.applied}


def _authors_of(result: StoredResult, keys: set[str]) -> list[str]:
    """Find the ids of the persons on these records, and on the other records of their works."""
    corpus = result.corpus
    records = np.array([corpus.find_record(key) for key in keys])
    records = np.flatnonzero(np.isin(corpus.work, corpus.work[records[records >= 0]]))
    persons = result.persons.label[take_rows(corpus.mention_start, records)[1]]
    return list(id_texts(result.ids.number[distinct(persons)]))


def _persons(result: StoredResult, ids: list[str]) -> Index:
    return np.array([result.ids.find(text) for text in ids], np.int32)


def _figures(ranking: Authors, ids: list[str]) -> list[Data | None]:
    """Count the figures of each id. A figure that the data lack is None, as is an unknown id."""
    persons = _persons(ranking.result, ids)
    known = distinct(persons[persons >= 0])
    figures = ranking.credits.of_members(known).figures(_FIGURES)
    return [
        {name: int(values[row]) if values[row] >= 0 else None for name, values in figures.items()}
        if person >= 0
        else None
        for person, row in zip(persons, np.searchsorted(known, persons), strict=True)
    ]
