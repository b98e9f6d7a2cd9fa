"""Turn `same` and `different` rows into must-links and cannot-links, or refuse a contradiction."""

from collections import defaultdict, deque
from collections.abc import Iterable
from typing import NoReturn

import numpy as np

from ldadual.corpus import Corpus
from ldadual.corrections.groups import LEAVES, STAYS, Clash, Groups
from ldadual.corrections.notices import Notice, NoticeKind, cite
from ldadual.corrections.rows import Correction
from ldadual.resolve.resolution import FIRST_CORRECTION_SCOPE, Cause, Links, Marks


def apply_corrections(
    corpus: Corpus, rows: Iterable[Correction], *, warn: bool = True
) -> tuple[Links, Marks]:
    """Link and separate what the rows name, and then link the mentions of each named person.

    So a person stays together, except for the mentions that other rows take from it.
    """
    solver = _Solver(corpus, dict(enumerate(rows)), warn)
    for number, row in solver.rows.items():
        if row.same:
            solver.join(number)
    for number, row in solver.rows.items():
        if not row.same:
            solver.separate(number)
    solver.gather_persons()
    left, right = np.array(solver.links, np.int32).reshape(-1, 2).T.copy()
    return Links.of(left, right, Cause.CORRECTION), solver.marks()


def _other(row: Correction) -> int:
    """The node that a row's `other` stands for."""
    return row.right[0] if row.person < 0 else -1 - row.person


class _Solver:
    """Applies rows, which it knows by number, and remembers the row behind each link."""

    def __init__(self, corpus: Corpus, rows: dict[int, Correction], warn: bool) -> None:
        self.corpus, self.rows, self.warn = corpus, rows, warn
        self.groups = Groups(corpus)
        self.links: list[tuple[int, int]] = []
        self.reasons: dict[int, list[tuple[int, int]]] = defaultdict(list)  # neighbour and row

    def join(self, number: int) -> None:
        left, other = self.rows[number].left, _other(self.rows[number])
        if not self.groups.together(left, other):
            if clash := self.groups.clash(left, other):
                self._refuse_record(clash, self._behind(clash, left, other) | {number})
            self._link(left, other, number)

    def separate(self, number: int) -> None:
        left, other = self.rows[number].left, _other(self.rows[number])
        if self.groups.together(left, other):
            problem = f"{self.rows[number].mention} cannot be both the same and different"
            self._refuse(
                NoticeKind.SAME_AND_DIFFERENT, self._path(left, other) | {number}, problem, left
            )
        self.groups.mark(left, FIRST_CORRECTION_SCOPE + number, LEAVES)
        self.groups.mark(other, FIRST_CORRECTION_SCOPE + number, STAYS)

    def gather_persons(self) -> None:
        by_person = defaultdict(list)
        for number, row in self.rows.items():
            if row.person >= 0:
                by_person[_other(row)].append(number)
        for person, numbers in by_person.items():
            self._gather(person, numbers)

    def marks(self) -> Marks:
        marked = []
        for number, row in self.rows.items():
            other = self.groups.any_mention(_other(row))
            if not row.same and other >= 0:
                scope = FIRST_CORRECTION_SCOPE + number
                marked += [(row.left, scope, LEAVES), (other, scope, STAYS)]
        return Marks(*np.array(marked, np.int32).reshape(-1, 3).T.copy())

    def _gather(self, person: int, numbers: list[int]) -> None:
        """Link a named person's mentions to it, except those that other rows take from it."""
        rows = [self.rows[number] for number in numbers]
        disowned = self._with_copies([row.left for row in rows if not row.same])
        members = {
            place.mention: number
            for number in reversed(numbers)
            for place in self.rows[number].sides[1].places
            if place.mention not in disowned
        }
        whole = members.pop(-1, None) is None
        additions = {number for number in numbers if self.rows[number].same}
        taken: dict[int, set[int]] = {}
        for member in sorted(members, key=self._doubt):
            if self.groups.together(member, person):
                continue
            clash = self.groups.clash(member, person)
            if clash is None:
                self._link(member, person, members[member])
                continue
            taken[member] = self._behind(clash, member, person)
            if clash.cause == Cause.SAME_RECORD and additions:
                self._refuse_record(clash, taken[member] | {members[member]})
        if not taken:
            return
        causes = set().union(*taken.values())
        if whole and len(taken) == len(members):
            problem = f"no mention is left to be person {rows[0].other}"
            self._refuse(
                NoticeKind.EMPTIED, causes | {members[member] for member in taken}, problem
            )
        if self.warn:
            mentions = list(map(self.corpus.mention_key, taken))
            others = self._in_order(causes.difference(numbers) or causes)
            Notice(NoticeKind.TAKEN, [*others, rows[0]], "", mentions).warn(
                f"{rows[0].other} loses {', '.join(mentions)} by {cite(others, rows[0].file)}"
            )

    def _with_copies(self, mentions: list[int]) -> set[int]:
        """The mentions, and those aligned with them on the other records of their works."""
        works = self.corpus.works
        authors = [*mentions, *works.counterpart[np.isin(works.mention, mentions)].tolist()]
        return {*authors, *works.mention[np.isin(works.counterpart, authors)].tolist()}

    def _doubt(self, member: int) -> tuple[bool, bool, int]:
        """Order a person's mentions. Of two that cannot both stay, one that a row names goes."""
        return self.groups.was_sent_away(member), bool(self.reasons[member]), member

    def _link(self, mention: int, node: int, number: int) -> None:
        if (other := self.groups.any_mention(node)) >= 0:
            self.links.append((mention, other))
        self.groups.join(mention, node)
        self.reasons[mention].append((node, number))
        self.reasons[node].append((mention, number))

    def _behind(self, clash: Clash, ours: int, theirs: int) -> set[int]:
        """Find the rows that cause a clash between two nodes."""
        rows = self._path(ours, clash.ours) | self._path(theirs, clash.theirs)
        return rows if clash.scope < 0 else rows | {clash.scope - FIRST_CORRECTION_SCOPE}

    def _path(self, start: int, end: int) -> set[int]:
        """The rows that join two nodes of one group."""
        came_from, waiting = {start: (start, -1)}, deque([start])
        while end not in came_from:
            node = waiting.popleft()
            for neighbour, number in self.reasons[node]:
                if neighbour not in came_from:
                    came_from[neighbour] = node, number
                    waiting.append(neighbour)
        rows = set()
        while end != start:
            end, number = came_from[end]
            rows.add(number)
        return rows

    def _in_order(self, numbers: Iterable[int]) -> list[Correction]:
        return [self.rows[number] for number in sorted(numbers)]

    def _refuse_record(self, clash: Clash, numbers: set[int]) -> NoReturn:
        pair = sorted((clash.ours, clash.theirs))
        keys = " and ".join(map(self.corpus.mention_key, pair))
        problem = f"{keys} are on one record, so they are two persons"
        self._refuse(NoticeKind.ONE_RECORD, numbers, problem, *pair)

    def _refuse(
        self, kind: NoticeKind, numbers: set[int], problem: str, *mentions: int
    ) -> NoReturn:
        keys = list(map(self.corpus.mention_key, mentions))
        raise Notice(kind, self._in_order(numbers), problem, keys).as_error()
