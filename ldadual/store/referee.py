"""Check a change of the corrections against a result, without running the resolver."""

import re
import threading
from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

from ldadual.corrections.binder import Binder, with_unmet_institutions
from ldadual.corrections.links import apply_corrections
from ldadual.corrections.moves import Arrangement, rows_for_resolver
from ldadual.corrections.notices import Contradiction, Notice, NoticeKind
from ldadual.corrections.rows import Correction
from ldadual.ids.artifact import ID_FORM
from ldadual.store.result import StoredResult


class Referee:
    """Binds and checks rows on one result."""

    _known: "WeakKeyDictionary[StoredResult, Referee]" = WeakKeyDictionary()

    def __init__(self, result: StoredResult) -> None:
        self.corpus, self.ids, persons = result.corpus, result.ids, result.persons
        self.label = persons.unedited.label if persons.unedited else persons.label
        self._binder = Binder(self.corpus, result.corrections, self.ids)
        self._binding = threading.Lock()

    @classmethod
    def of(cls, result: StoredResult) -> "Referee":
        """Return the result's one referee, which remembers the persons that it has looked up."""
        if result not in cls._known:
            cls._known[result] = cls(result)
        return cls._known[result]

    def bind(self, rows: Sequence[Correction]) -> list[Correction]:
        with self._binding:
            return self._binder.bind(rows)

    def placed(self, rows: Sequence[Correction]) -> list[Correction]:
        """Bind new rows to what they name in this result, and refuse one that names nothing."""
        bound = self.bind(rows)
        for row in bound:
            for cell in (row.mention, row.other):
                if row.about_records and self.corpus.find_record(cell) < 0:
                    raise _missing(row, f"there is no record {cell} in this result")
                if row.about_a_mention and "#" in cell and self.corpus.find_mention(cell) < 0:
                    raise _missing(row, f"there is no mention {cell} in this result")
            if row.about_persons and row.problem:
                raise _missing(row, row.problem)
        return bound

    def check(self, before: Sequence[Correction], after: Sequence[Correction]) -> None:
        """Refuse a change of the rows in force that would keep any row from holding."""
        old = {row.id for row in before}
        rows = self.bind([row if row.id in old else _as_proposed(row) for row in after])
        try:
            for row in with_unmet_institutions(self.corpus, rows):
                if row.about_records and row.id not in old:
                    _check_records(row, rows)
                if row.action == "institution" and row.problem and row.id not in old:
                    raise _missing(row, row.problem)
            apply_corrections(self.corpus, rows_for_resolver(rows), warn=False)
            if refusals := self._refusals(rows):
                known = {refusal.row.id for refusal in self._refusals(self.bind(before))}
                for refusal in refusals:
                    if refusal.row.id not in known:
                        raise refusal.as_error()
        except Contradiction as error:
            message = re.sub(rf"\b{ID_FORM}\b", self._with_name, str(error))
            raise Contradiction(message, error.notice) from None

    def _refusals(self, rows: list[Correction]) -> list[Notice]:
        return Arrangement(self.corpus, self.label, rows).refusals

    def _with_name(self, id_: re.Match[str]) -> str:
        person = self.ids.find(id_[0])
        return f"{id_[0]} [{self.ids.names[person]}]" if person >= 0 else id_[0]


def _as_proposed(row: Correction) -> Correction:
    """Unbind a new row's persons, which gives the row as a run will find it in the log."""
    if not row.fresh:
        return row
    first, second = (side if side and side.person < 0 else None for side in (row.first, row.second))
    return replace(row, first=first, second=second, proposed=True)


def _missing(row: Correction, cause: str) -> Contradiction:
    return Contradiction(cause, Notice(NoticeKind.MISSING, [row], cause))


def _check_records(row: Correction, rows: Sequence[Correction]) -> None:
    """Refuse a `distinct` row whose records a chain of `duplicate` rows joins.

    Of two rows on the very same pair of records, the later one simply holds.
    """
    from scipy.cluster.hierarchy import DisjointSet  # slow to import, and seldom needed

    latest = {frozenset(r.claim[1:]): r for r in rows if r.about_records}
    works = DisjointSet(key for pair in latest for key in pair)
    for pair, said in latest.items():
        if said.action == "duplicate":
            works.merge(*pair)
    for pair, said in latest.items():
        if said.action == "distinct" and pair | {row.mention} <= works.subset(row.mention):
            chain = [r for r in latest.values() if works.connected(r.mention, row.mention)]
            cause = f"{said.mention} and {said.other} cannot be both one work and two"
            raise Notice(NoticeKind.ONE_WORK_AND_TWO, chain, cause).as_error()
