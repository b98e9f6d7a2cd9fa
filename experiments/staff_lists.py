"""Rosters made from a labelled bibliography, written as a personnel office would write them."""

import csv
import gzip
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from ldadual.columns.arrays import Bool, Index, group_by
from ldadual.evaluation.labels import labels_from_table
from ldadual.match.roster import read_roster
from ldadual.match.staff import Staff
from ldadual.match.ties import Ties
from ldadual.names.parsing import PARTICLES, Name
from ldadual.store.result import StoredResult

_TITLES = ("", "", "Dr. ", "Prof. ", "Prof. Dr. ", "Ms ")
_RECENT = 10  # years; most staff have published within them


class Style(NamedTuple):
    """The share of the rows that have each property."""

    institution: float = 0
    department: float = 0
    years: float = 0
    moved: float = 0  # the roster's institution is on none of the person's papers
    misnamed: float = 0  # the office has another name for it; six times as often for a department
    abbreviated: float = 0  # even the roster has an initial for one part of the name
    confirmed: float = 0  # the user has confirmed the person that holds one of its papers
    absent: float = 0.25  # its persons are hidden
    newcomer: float = 0  # it is absent, gives its institution, and has some author's short name
    least_papers: int = 2
    prolific: float = 0  # people are drawn in proportion to this power of their papers


@dataclass
class Trial:
    """A roster, ready to be decided, and the right answers."""

    staff: Staff
    people: list[int]  # by entry: its label
    absent: Bool  # by entry
    surname: list[str]


class Labelled:
    """A result and its labels."""

    def __init__(self, folder: Path, truth: Path) -> None:
        self.result = result = StoredResult.open(folder)
        self.corpus, self.person, self.ties = result.corpus, result.persons.label, Ties(result)
        self.label = labels_from_table(self.corpus, truth)
        self.mentions: dict[int, list[int]] = defaultdict(list)  # by label
        self.labels: dict[int, Counter[int]] = defaultdict(Counter)  # by person
        for mention in np.flatnonzero(self.label >= 0).tolist():
            self.mentions[int(self.label[mention])].append(mention)
            self.labels[int(self.person[mention])][int(self.label[mention])] += 1
        with gzip.open(truth, "rt", encoding="utf-8", newline="") as file:
            rows = [row for row in csv.DictReader(file) if "full_name" in row]
        mentions = (self.corpus.find_mention(f"{r['record']}#{r['position']}") for r in rows)
        self._full_names = {
            int(self.label[m]): row["full_name"] for m, row in zip(mentions, rows, strict=True)
        }
        self._rows = result.institutions.rows(self.corpus)
        self._rows_of = group_by(self._rows.mention + 1, self.corpus.mentions + 1)

    @cached_property
    def home(self) -> int:
        """The institution with most labelled persons, or -1 if it has under 500."""
        tied = (self._rows.mention >= 0) & (self._rows.institution >= 0)
        pairs = set(
            zip(self._rows.institution[tied], self.label[self._rows.mention[tied]], strict=True)
        )
        sizes = Counter(int(institution) for institution, label in pairs if label >= 0)
        return next((number for number, size in sizes.most_common(1) if size >= 500), -1)

    def has_namesake(self, label: int) -> bool:
        """Whether another person of the result has that surname and first initial."""
        own = self.mentions[label]
        bearers = self._bearers[_short(self.corpus.forms[self.corpus.spelling[own[0]]])]
        return bool(bearers - {*self.person[own].tolist()})

    def trial(self, style: Style, rows: int, seed: int, at_home: bool) -> Trial:
        """`at_home`, the people are the staff of one institution; otherwise, of any."""
        draw = Random(seed)
        people = [p for p, own in self.mentions.items() if len(own) >= style.least_papers]
        if at_home:
            people = [p for p in people if self.home in self._rows.institution[self._addresses(p)]]
        latest = self.corpus.year.max()
        people = [
            p for p in people if self._years(p).max() > latest - _RECENT or draw.random() < 0.03
        ]
        weight = {person: len(self.mentions[person]) ** style.prolific for person in people}
        people = sorted(people, key=lambda person: draw.expovariate(weight[person]))[:rows]
        is_new = [draw.random() < style.newcomer for _ in people]
        names = [
            self._newcomer(draw) if new else self._hr_name(person, style, draw)
            for person, new in zip(people, is_new, strict=True)
        ]
        entries = read_roster(
            [
                _name_cells(*name, draw)
                | self._other_cells(person, people, style, at_home, new, draw)
                for person, name, new in zip(people, names, is_new, strict=True)
            ]
        )
        absent = np.array([new or draw.random() < style.absent for new in is_new])
        for entry, person, is_absent in zip(entries, people, absent, strict=True):
            own = [self.result.ids[holder] for holder in self.person[self.mentions[person]]]
            if is_absent:
                entry.rejected = sorted(set(own))
            elif draw.random() < style.confirmed:
                entry.confirmed = [draw.choice(own)]
        surnames = [surname.split()[-1].lower() for _, surname in names]
        return Trial(Staff(self.result, entries, self.ties), people, absent, surnames)

    def _newcomer(self, draw: Random) -> tuple[str, str]:
        forms = self._with_initials if draw.random() < 0.5 else self.corpus.forms
        words = Name.from_form(forms[draw.randrange(len(forms))]).words
        given = draw.choice(self._given_names.get(words[0][0], ["x"]))
        return given.title(), words[-1].title()

    def _hr_name(self, person: int, style: Style, draw: Random) -> tuple[str, str]:
        """The given names and the surname. An office knows in full what an export abbreviates."""
        if person in self._full_names:
            surname, given = self._full_names[person].split(", ")
            if draw.random() < 4 * style.abbreviated:
                return (surname[0] + ".", given) if draw.random() < 0.5 else (given, surname[0])
            return given, surname
        uses = Counter(self.corpus.spelling[self.mentions[person]].tolist())
        names = [Name.from_form(self.corpus.forms[spelling]) for spelling, _ in uses.most_common()]
        name = next((name for name in names if len(name.words[0]) > 1), names[0])
        *given, surname = name.words
        while len(given) > 1 and len(given[-1]) > 1 and given[-1] in PARTICLES:
            surname = f"{given.pop()} {surname}"
        given = [draw.choice(self._given_names.get(word, [word])) for word in given]
        chance = draw.random()
        if chance < 0.3 and any(len(word) == 1 for word in name.words[1:-1]):
            given = given[:1]
        elif chance < 0.08 and len(given) == 1:
            given.append(draw.choice(self._given_names[draw.choice("acjmrs")]))
        if draw.random() < style.abbreviated:
            given = [word[0] + "." for word in given]
        return " ".join(given).title(), surname.title()

    def _other_cells(
        self,
        person: int,
        people: list[int],
        style: Style,
        at_home: bool,
        is_new: bool,
        draw: Random,
    ) -> dict[str, object]:
        found, cells = self.result.institutions, {}
        has_moved = draw.random() < style.moved
        rows = self._addresses(draw.choice(people) if has_moved else person)
        there = self._rows.institution[rows]
        # Someone who has just joined an institution is not in an export of its papers.
        rows = rows[
            there == self.home if at_home else (there >= 0) & ~((there == self.home) & has_moved)
        ]
        if len(rows):
            row = draw.choice(rows)
            institution = found.names[self._rows.institution[row]]
            if draw.random() < style.misnamed:
                institution = f"{self._newcomer(draw)[1]} University"
            if draw.random() < 6 * style.misnamed:
                row = draw.randrange(len(self._rows.affiliation))
            units = found.affiliations[self._rows.affiliation[row]].split(", ")
            unit = next((u for u in units if u.startswith(("Dep", "Fac", "Sch", "Div"))), "")
            if draw.random() < style.institution or (is_new and style.institution):
                cells["Institution"] = institution
            if draw.random() < style.department:
                cells["Department"] = unit.partition(" ")[2].removeprefix("of ")
        if draw.random() < style.years and (years := self._years(person)).min() > 0:
            cells["Start"] = start = draw.randint(years.min() - 8, years.max() + 2)
            if draw.random() < 0.2:
                cells["End"] = max(start, years.min()) + draw.randint(0, 10)
        return dict(cells)

    def _addresses(self, person: int) -> Index:
        start, rows = self._rows_of
        return np.concatenate([rows[start[m + 1] : start[m + 2]] for m in self.mentions[person]])

    def _years(self, person: int) -> Index:
        return self.corpus.year[self.corpus.record[self.mentions[person]]].astype(int)

    @cached_property
    def _bearers(self) -> dict[str, set[int]]:
        short, bearers = list(map(_short, self.corpus.forms)), defaultdict(set)
        for spelling, person in zip(
            self.corpus.spelling.tolist(), self.person.tolist(), strict=True
        ):
            bearers[short[spelling]].add(person)
        return bearers

    @cached_property
    def _with_initials(self) -> list[str]:
        return [form for form in self.corpus.forms if form[1:2] == " "]

    @cached_property
    def _given_names(self) -> dict[str, list[str]]:
        """By initial."""
        names = defaultdict(list)
        for first, *rest in map(str.split, self.corpus.forms):
            if rest and len(first) > 2 and first.isalpha():
                names[first[0]].append(first)
        return dict(names)


def _short(form: str) -> str:
    return f"{form[0]} {form.split()[-1]}"


def _name_cells(given: str, surname: str, draw: Random) -> dict[str, object]:
    title, chance = draw.choice(_TITLES), draw.random()
    if chance < 0.3 and given:
        return {"Surname": surname.upper(), "First name": given, "Title": title}
    name = f"{title}{given} {surname}"
    return {"Name": name.upper() if chance > 0.85 else name}
