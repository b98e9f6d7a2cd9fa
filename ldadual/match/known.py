"""What settles a match without any score: the ids on a roster, and the user's earlier verdicts."""

from collections import defaultdict
from functools import cached_property

import numpy as np

from ldadual.columns.arrays import Index, group_by
from ldadual.columns.strings import Strings
from ldadual.columns.texts import find_all
from ldadual.corpus import emails
from ldadual.files.tables import read_table
from ldadual.ids.artifact import id_number
from ldadual.match.roster import RosterEntry
from ldadual.store.result import StoredResult


class RosterIds:
    def __init__(self, result: StoredResult, entries: list[RosterEntry]) -> None:
        self._result, self._corpus, self._label = result, result.corpus, result.persons.label
        corpus, ids = result.corpus, result.corpus.ids
        # For each kind of id: its table, and by mention a row of that table.
        self._columns = {
            "orcid": (ids.values, ids.orcid),
            "scopus": (ids.values, ids.vendor),
            "researcher": (ids.values, ids.vendor),
            "email": (corpus.email.values, corpus.email.index),
        }
        self._holders: dict[str, set[int]] = {}
        for kind, (table, column) in self._columns.items():
            texts = [text for entry in entries for text in entry.ids[kind]]
            rows = find_all(table, emails.hashed(texts) if kind == "email" else Strings.of(texts))
            mentions = np.flatnonzero(np.isin(column, rows[rows >= 0]))
            holders = defaultdict(set)
            for row, person in zip(column[mentions], self._label[mentions], strict=True):
                holders[row].add(int(person))
            self._holders |= {text: holders[row] for text, row in zip(texts, rows, strict=True)}
        dois = [doi for entry in entries for doi in entry.ids["doi"]]
        self._record = dict(zip(dois, find_all(corpus.dois, Strings.of(dois)), strict=True))

    def holders(self, entry: RosterEntry) -> dict[int, str]:
        """The persons who have one of the entry's ids, each with the kind of that id."""
        found = ((kind, text) for kind in reversed(self._columns) for text in entry.ids[kind])
        return {person: kind for kind, text in found for person in self._holders[text]}

    def bylines(self, entry: RosterEntry) -> list[Index]:
        """The authors of each paper that the entry names by its DOI."""
        start, records = self._corpus.mention_start, map(self._record.__getitem__, entry.ids["doi"])
        return [self._label[start[record] : start[record + 1]] for record in records if record >= 0]

    def ids_of(self, person: int, kind: str) -> set[str]:
        """The person's ORCIDs, or its vendors' ids."""
        table, column = self._columns[kind]
        start, mentions = self._mentions
        rows = np.unique(column[mentions[start[person] : start[person + 1]]])
        return set(table.take(rows[rows >= 0]))

    def persons_now(self, text: str) -> list[int]:
        """Find the persons that an id stands for today. A retired id may lead to several."""
        ids, number = self._result.ids, id_number(text)
        if (person := self._person_by_number.get(number)) is not None:
            return [person]
        former = ids.former_mentions(number)
        persons = [ids.find(text), *(() if former is None else self._label[former].tolist())]
        return [person for person in dict.fromkeys(persons) if person >= 0]

    def split_from(self, text: str) -> list[int]:
        """The persons that the last run split off the one with this id."""
        return [person for part in self._splits[text] for person in self.persons_now(part)]

    @cached_property
    def _splits(self) -> dict[str, list[str]]:
        splits, path = defaultdict(list), self._result.file("changes.csv")
        for row in read_table(path, required=["change", "person", "other"]) if path else ():
            change, person, origin = row.cells
            if change == "split":
                splits[origin].append(person)
        return splits

    @cached_property
    def _person_by_number(self) -> dict[int, int]:
        return {number: person for person, number in enumerate(self._result.ids.number.tolist())}

    @cached_property
    def _mentions(self) -> tuple[Index, Index]:
        return group_by(self._label, self._result.persons.groups)
