"""Which persons, and so which works, belong to the people on a roster."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.special import expit, softmax

from ldadual.columns.arrays import Float64, Index, group_by, take_rows
from ldadual.columns.strings import Strings
from ldadual.columns.texts import find_all
from ldadual.corpus.affiliations import without_email
from ldadual.match.namesakes import Namesakes
from ldadual.match.roster import Entry, listed_rows
from ldadual.match.workplaces import Workplaces
from ldadual.query.authors import Authors
from ldadual.query.filters import Filter
from ldadual.query.options import MATCH_COLUMNS
from ldadual.runtime.progress import log
from ldadual.store.result import StoredResult

WORK_COLUMNS = (*MATCH_COLUMNS[:4], "work", "year", "title", "venue", "doi", "citations")

# Log-odds, chosen by hand on rosters made from the labelled bibliographies.
_BY_SIZE = 0.5  # for each factor of e in a person's works: staff publish more than their guests
_BY_ID = 20.0  # for an e-mail address or a known paper; an ORCID counts twice
_UNRELATED_NAME = -9.0  # of a person that only an ORCID or an e-mail address leads to
_SPLIT = -7.0  # that the result has a second person for someone
_SURE = 0.8  # a row whose best person has less confidence is ambiguous
_RIVAL = 0.25  # an ambiguous row lists the persons with this share of the best one's confidence
_MOST_RIVALS = 10


@dataclass
class Match:
    row: int  # from 1
    name: str
    person: int  # -1 for none
    confidence: float


class Staff:
    """The matches of a roster's `entries`, in their order, and each row's best first."""

    def __init__(
        self, result: StoredResult, entries: list[Entry], filter: Filter | None = None
    ) -> None:
        """The `filter` says which works are counted and listed. It changes no match."""
        self._result, self._entries = result, entries
        self._corpus, self._label = result.corpus, result.persons.label
        self._credits, self._listed = (
            Authors(result).credits,
            Authors(result, filter or Filter()).credits,
        )
        self._works = self._credits.figures(["works"])["works"].clip(1)
        self._namesakes = Namesakes(self._corpus, self._label, [entry.name for entry in entries])
        self.matches = [match for index in range(len(entries)) for match in self._match(index)]
        self._report()

    def rows(self) -> list[dict[str, Any]]:
        """With the `MATCH_COLUMNS`. A row that matches nobody has one, with no person."""
        works = self._listed.figures(["works"])["works"]
        return [
            self._described(match)
            | {"works": int(works[match.person]) if match.person >= 0 else None}
            for match in self.matches
        ]

    def works(self) -> list[dict[str, Any]]:
        """With the `WORK_COLUMNS`: the works of each match, the latest first."""
        corpus, works = self._corpus, self._listed.works
        once = self._listed.where(self._listed.counted)
        start, members = group_by(once.member, once.members)
        rows = []
        for match in (match for match in self.matches if match.person >= 0):
            own = corpus.work[once.record[members[start[match.person] : start[match.person + 1]]]]
            for work in own[np.lexsort((own, -works.year[own]))]:
                venue, citations = corpus.venue[work], int(works.citations[work])
                rows.append(
                    self._described(match)
                    | {
                        "work": corpus.keys[work],
                        "year": int(works.year[work]) if works.year[work] > 0 else None,
                        "title": corpus.titles[work],
                        "venue": corpus.venues[venue] if venue >= 0 else "",
                        "doi": corpus.dois[work],
                        "citations": citations if citations >= 0 else None,
                    }
                )
        return rows

    def _described(self, match: Match) -> dict[str, Any]:
        found = match.person >= 0
        return {
            "row": match.row,
            "name": without_email(match.name),
            "person": self._result.ids[match.person] if found else "",
            "confidence": round(match.confidence, 3) if found else None,
        }

    def _match(self, index: int) -> list[Match]:
        persons, odds = self._candidates(index)
        chosen, confidence = self._choose(persons, odds) if len(persons) else ([], [])
        name = self._entries[index].name
        matches = [Match(index + 1, name, *each) for each in zip(chosen, confidence, strict=True)]
        return matches or [Match(index + 1, name, -1, 0)]

    def _candidates(self, index: int) -> tuple[Index, Float64]:
        """Persons, and the log-odds of each against the row's being nobody in the result."""
        entry, corpus = self._entries[index], self._corpus
        by_orcid = self._holders(corpus.ids.values, corpus.ids.orcid, entry.orcids)
        by_email = self._holders(corpus.email.values, corpus.email.index, entry.emails)
        named, by_name = self._namesakes.of(index)
        persons = np.union1d(named, np.append(by_orcid, by_email))
        odds = np.full(len(persons), _UNRELATED_NAME)
        odds[np.searchsorted(persons, named)] = by_name.clip(_UNRELATED_NAME)
        odds += _BY_SIZE * np.log(self._works[persons])
        if entry.affiliation and len(persons):
            odds += self._workplaces.log_odds(entry.affiliation, persons)
        for known in (by_orcid, by_orcid, by_email, self._authors(entry.dois)):
            odds[np.isin(persons, known)] += _BY_ID
        if entry.orcids:
            odds[(self._orcid[persons] >= 0) & ~np.isin(persons, by_orcid)] -= _BY_ID
        return persons, odds

    def _choose(self, persons: Index, odds: Float64) -> tuple[list[int], list[float]]:
        """The persons to list, and the chance that each is the row's, or a part of it."""
        order = np.argsort(-odds, kind="stable")
        persons, odds = persons[order], odds[order]
        nobody, *shares = softmax(np.append(0, odds))
        if nobody >= 0.5:
            return [], []
        as_well = expit(odds + _SPLIT)
        for place in np.flatnonzero(as_well > 0.01)[1:]:
            as_well[place] *= self._may_be_one(persons[0], persons[place])
        as_well[0] = as_well[1:].max(initial=0)
        confidence = np.array(shares) + (1 - np.array(shares)) * as_well
        listed = np.flatnonzero(
            confidence >= (0.5 if confidence[0] >= _SURE else _RIVAL * confidence[0])
        )
        listed = listed[:_MOST_RIVALS]
        return persons[listed].tolist(), confidence[listed].tolist()

    def _may_be_one(self, one: int, other: int) -> bool:
        if len({*self._orcid[[one, other]].tolist()} - {-1}) > 1:
            return False
        start, members = self._members
        records = self._corpus.record[members[take_rows(start, np.array([one, other]))[1]]]
        return len(np.unique(records)) == len(records)

    def _holders(self, table: Strings, column: Index, values: list[str]) -> Index:
        """The persons with a mention that has one of the `values`, in a column into `table`."""
        found = [row for row in map(table.find, values) if row >= 0]
        return self._label[np.isin(column, found)] if found else self._label[:0]

    def _authors(self, dois: list[str]) -> Index:
        records = np.array([self._record_of[doi] for doi in dois if doi in self._record_of], int)
        return self._label[take_rows(self._corpus.mention_start, records)[1]]

    @cached_property
    def _record_of(self) -> dict[str, int]:
        dois = [doi for entry in self._entries for doi in entry.dois]
        records = find_all(self._corpus.dois, Strings.of(dois)).tolist()
        return {doi: record for doi, record in zip(dois, records, strict=True) if record >= 0}

    @cached_property
    def _workplaces(self) -> Workplaces:
        return Workplaces(self._corpus, self._label)

    @cached_property
    def _orcid(self) -> Index:
        return self._credits.most_frequent(self._corpus.ids.orcid)

    @cached_property
    def _members(self) -> tuple[Index, Index]:
        return group_by(self._label, self._credits.members)

    def _report(self) -> None:
        best: dict[int, float] = {}
        rows_of = defaultdict(list)
        for match in (match for match in self.matches if match.person >= 0):
            best.setdefault(match.row, match.confidence)
            if match.confidence >= _SURE:
                rows_of[match.person].append(match.row)
        log.info(f"found a person for {len(best):,} of {len(self._entries):,} rows")
        if unsure := [row for row, confidence in best.items() if confidence < _SURE]:
            log.warning(
                f"warning: ambiguous: {listed_rows(unsure)}; the likeliest persons are listed, "
                "with a low confidence. An affiliation, ORCID, e-mail address or DOI would help"
            )
        if shared := sorted({row for rows in rows_of.values() if len(rows) > 1 for row in rows}):
            log.warning(f"warning: {listed_rows(shared)} each share a person with another row")
