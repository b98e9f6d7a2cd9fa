"""One decision of a curator's, how it changes the rows in force, and whether it can hold."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any
from weakref import WeakKeyDictionary

from ldadual.corrections.binder import Binder
from ldadual.corrections.links import apply_corrections
from ldadual.corrections.moves import Arrangement, Refusal, rows_for_resolver
from ldadual.corrections.rows import Correction, Place, Side, contradiction
from ldadual.corrections.table import parse_row
from ldadual.errors import UserError
from ldadual.ids.artifact import ID_FORM
from ldadual.store.result import StoredResult


@dataclass(frozen=True)
class Decision:
    """Rows that are added together, or stored rows that are withdrawn together."""

    id: str
    date: str
    note: str
    rows: list[Correction]
    withdrawn: list[Correction]

    def as_json(self) -> dict[str, Any]:
        """A mention is kept with the names on its record, so that it is found if they shift."""
        return {
            "date": self.date,
            "note": self.note,
            "rows": [
                [row.action, row.mention, row.other, *map(_seen_at, (row.first, row.second))]
                for row in self.rows
            ],
            "withdrawn": [[row.action, row.mention, row.other, row.note] for row in self.withdrawn],
        }

    @classmethod
    def from_json(cls, name: str, content: dict[str, Any]) -> "Decision":
        date, note = str(content["date"]), str(content["note"])
        rows = [
            replace(parse_row(*cells), note=note, date=date, first=_side(a), second=_side(b))
            for *cells, a, b in content["rows"]
        ]
        withdrawn = [replace(parse_row(*cells), note=said) for *cells, said in content["withdrawn"]]
        return cls(name, date, note, rows, withdrawn)


def _seen_at(side: Side | None) -> Sequence[object] | None:
    return side.places[0][1:] if side else None


def _side(seen: Sequence[Any] | None) -> Side | None:
    return Side(places=(Place(-1, str(seen[0]), int(seen[1]), str(seen[2])),)) if seen else None


def with_decisions(rows: Sequence[Correction], decisions: Sequence[Decision]) -> list[Correction]:
    """`rows`, less those that the decisions withdraw or say again, and then the decisions' own."""

    def said(row: Correction) -> tuple[object, ...]:
        places = (side.places[0][1:3] for side in row.sides if side.places and side.person < 0)
        return row.claim, next(places, None)

    withdrawn = {row.claim for decision in decisions for row in decision.withdrawn}
    added = [row for decision in decisions for row in decision.rows]
    again = set(map(said, added))
    return [row for row in rows if row.claim not in withdrawn and said(row) not in again] + added


class Referee:
    """Tells at once whether decisions can hold on one result, without resolving anything."""

    _known: "WeakKeyDictionary[StoredResult, Referee]" = WeakKeyDictionary()

    def __init__(self, result: StoredResult) -> None:
        self.corpus, self.ids, persons = result.corpus, result.ids, result.persons
        self.stored = result.corrections.rows if result.corrections else []
        self.label = persons.unedited.label if persons.unedited else persons.label
        self.binder = Binder(self.corpus, result.corrections, self.ids)

    @classmethod
    def of(cls, result: StoredResult) -> "Referee":
        """One for each result, since it remembers the persons that it has looked up."""
        if result not in cls._known:
            cls._known[result] = cls(result)
        return cls._known[result]

    def placed(self, rows: Sequence[Correction]) -> list[Correction]:
        """The rows, with the place of each mention that they name."""

        def side(row: Correction, text: str) -> Side | None:
            if "#" not in text or not row.about_a_mention:
                return None
            if (mention := self.corpus.find_mention(text)) < 0:
                raise UserError(f"there is no mention {text} in this result")
            return _side(self.binder.place(mention)[1:])

        return [replace(r, first=side(r, r.mention), second=side(r, r.other)) for r in rows]

    def check(
        self, before: Sequence[Decision], after: Sequence[Decision], new: Sequence[Correction] = ()
    ) -> None:
        """Refuse a change of the pending decisions that would keep any row from holding."""
        try:
            rows, claims = self._bound(after), {row.claim for row in new}
            for row in rows:
                if row.claim not in claims:
                    continue
                if row.about_records:
                    self._check_records(row, rows)
                elif row.problem:
                    raise UserError(row.problem)
            apply_corrections(self.corpus, rows_for_resolver(rows), warn=False)
            if refusals := self._refusals(rows):
                known = {refusal.rows[-1].claim for refusal in self._refusals(self._bound(before))}
                for refusal in refusals:
                    if refusal.rows[-1].claim not in known - claims:
                        raise UserError(refusal.as_error)
        except UserError as error:
            raise UserError(re.sub(rf"\b{ID_FORM}\b", self._with_name, str(error))) from None

    def _check_records(self, row: Correction, rows: Sequence[Correction]) -> None:
        """Of two rows on one pair of records the later holds. A longer chain is a contradiction."""
        from scipy.cluster.hierarchy import DisjointSet  # slow to import, and seldom needed

        for key in (row.mention, row.other):
            if self.corpus.find_record(key) < 0:
                raise UserError(f"there is no record {key} in this result")
        latest = {frozenset(r.claim[1:]): r for r in rows if r.about_records}
        works = DisjointSet(key for pair in latest for key in pair)
        for pair, said in latest.items():
            if said.action == "duplicate":
                works.merge(*pair)
        for pair, said in latest.items():
            if said.action == "distinct" and pair | {row.mention} <= works.subset(row.mention):
                chain = [r for r in latest.values() if works.connected(r.mention, row.mention)]
                cause = f"{said.mention} and {said.other} cannot be both one work and two"
                raise UserError(contradiction(chain, cause))

    def _bound(self, decisions: Sequence[Decision]) -> list[Correction]:
        return self.binder.bind(with_decisions(self.stored, decisions))

    def _refusals(self, rows: list[Correction]) -> list[Refusal]:
        return Arrangement(self.corpus, self.label, rows).refusals

    def _with_name(self, id_: re.Match[str]) -> str:
        person = self.ids.find(id_[0])
        return f"{id_[0]} [{self.ids.names[person]}]" if person >= 0 else id_[0]
