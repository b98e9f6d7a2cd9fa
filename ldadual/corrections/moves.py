"""Work out where `move` and `merge` rows put the mentions, once the resolver has grouped them.

These rows are never given to the resolver. That is why no other mention changes person because of
one, in this run or a later one, and why withdrawing one undoes it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from ldadual.columns.arrays import Int32
from ldadual.corpus import Corpus
from ldadual.corrections.notices import Notice, NoticeKind
from ldadual.corrections.rows import Correction, Referent
from ldadual.ids.overlaps import members_of

# One of the resolver's groups, or a person that rows make: ("id", N), ("row", N) or ("mention", N).
Group = int | tuple[str, int]


def rows_for_resolver(rows: Sequence[Correction]) -> list[Correction]:
    """Select the `same` and `different` rows that become the resolver's constraints.

    A row that names a mention which an earlier row moved refers to that mention's new person. The
    resolver does not know of the move, so such a row is left to the `Arrangement`.
    """
    moved, chosen = set(), []
    for row in rows:
        if not (row.applied and row.about_a_mention):
            continue
        first, second = row.sides
        if row.kind == "move":
            moved.add(first.mention)
        elif second.places and not moved & {first.mention, second.mention}:
            chosen.append(row)
    return chosen


class Arrangement:
    """The outcome of applying the rows, in their order, to the resolver's groups in `label`."""

    placed: dict[int, Group]  # the mentions that rows move one by one

    def __init__(self, corpus: Corpus, label: Int32, rows: Sequence[Correction]) -> None:
        self.corpus, self.label = corpus, label
        self.rows = {n: row for n, row in enumerate(rows) if row.applied and row.about_persons}
        self.refusals: list[Notice] = []  # each is about a row that gave way to earlier ones
        self.left_out: dict[int, Correction] = {}  # mentions that a merge could not take along
        sides = {side for row in self.rows.values() for side in row.sides}
        self._spread = {side: Counter(label[list(side.mentions)].tolist()) for side in sides}
        self.members = members_of(label, set().union(*self._spread.values()))
        resolved = rows_for_resolver(rows)
        ends = (side.mention for row in resolved for side in row.sides)
        self._heard = {row.id for row in resolved}
        self._ruled = {int(label[mention]) for mention in ends if mention >= 0}
        self._follow_rows()
        while conflict := next(self._conflicts(), None):
            self._give_way(*conflict)
            self._follow_rows()

    def person_of(self, group: Group) -> Group:
        """The group that this one has been merged into, or itself."""
        while group in self._merged_into:
            group = self._merged_into[group][0]
        return group

    def group_named(self, side: Referent) -> Group:
        """Find the group that a side names: its mention's, or the one with most of its person."""
        if side.person < 0:
            return self._group_of(side.mention)
        spread = self._spread[side]
        return max(spread, key=spread.__getitem__) if spread else ("id", side.person)

    def persons(self) -> dict[Group, dict[Group, list[int]]]:
        """Return each person that the rows touch, with its mentions by the group they came from."""
        found: dict[Group, dict[Group, list[int]]] = defaultdict(dict)
        for group, members in self.members.items():
            if stay := [mention for mention in members.tolist() if mention not in self.placed]:
                found[self.person_of(group)][group] = stay
        for mention, target in self.placed.items():
            found[self.person_of(target)]["mention", mention] = [mention]
        return dict(found)

    def _follow_rows(self) -> None:
        self.placed = {mention: ("mention", mention) for mention in self.left_out}
        self._placed_by: dict[int, int] = {}
        self._merged_into: dict[Group, tuple[Group, int]] = {}  # with the row that did it
        self._partners: dict[int, set[int]] = defaultdict(set)  # by `same` rows
        for number, row in self.rows.items():
            first, second = row.sides
            if row.kind == "move":
                new = second.person < 0 and not second.places
                self._place(row.left, ("row", number) if new else self.group_named(second), number)
            elif row.kind == "merge":
                target = self.group_named(second)
                self._merge(self.group_named(first), target, number)
                for side in (first, second):
                    self._gather(side, target, number)
            elif row.about_a_mention:
                self._uphold(row, number)

    def _place(self, mention: int, group: Group, number: int) -> None:
        """Move a mention to a group, along with its copies on the other records of its work."""
        for copy in self._copies(mention):
            self.placed[copy], self._placed_by[copy] = group, number

    def _copies(self, mention: int) -> list[int]:
        if not len(self.corpus.works.mention):
            return [mention]
        members, counterpart = self.members[int(self.label[mention])], self.corpus.counterpart
        return list(members[counterpart[members] == counterpart[mention]].tolist())

    def _merge(self, group: Group, into: Group, number: int) -> None:
        if (group := self.person_of(group)) != self.person_of(into):
            self._merged_into[group] = into, number

    def _gather(self, side: Referent, target: Group, number: int) -> None:
        """Rejoin what the resolver has split off a merged person, unless a row caused the split."""
        for group, count in self._spread[side].items():
            if group in self._ruled or self.person_of(group) == self.person_of(target):
                continue
            if 2 * count > len(self.members[group]):
                self._merge(group, target, number)
                continue
            for mention in side.mentions:
                if self.label[mention] == group and mention not in self.placed:
                    self._place(mention, target, number)

    def _uphold(self, row: Correction, number: int) -> None:
        """Move the mention of a `same` or `different` row, if earlier moves and merges break it."""
        mention, other = row.left, row.sides[1].mention
        target = self._other_group(row)
        if target is not None and self._rows_against(row, target):
            if row.same:
                for partner in self._with_partners(mention):
                    self._place(partner, target, number)
            elif other < 0 or self.placed.keys() & {mention, other} or row.id not in self._heard:
                own = int(self.label[mention])
                free = self.person_of(own) != self.person_of(target)
                self._place(mention, own if free else ("mention", mention), number)
        if row.same and other >= 0:
            self._partners[mention].add(other)
            self._partners[other].add(mention)

    def _with_partners(self, mention: int) -> list[int]:
        found = [mention]
        for member in found:
            found += sorted(self._partners[member].difference(found))
        return found

    def _other_group(self, row: Correction) -> Group | None:
        """Find the group of a row's `other`. None if that person has only the row's own mention."""
        side, own = row.sides[1], int(self.label[row.left])
        if side.person < 0 or not side.places:
            return self.group_named(side)
        spread = self._spread[side] - Counter([own] * (row.left in side.mentions))
        if (own in spread and row.same) or spread.keys() == {own}:
            return own
        return max(spread.keys() - {own}, key=lambda g: (spread[g], -g), default=None)

    def _rows_against(self, row: Correction, target: Group) -> set[int] | None:
        """Find the rows that break a `same` or `different` row. None means that it holds."""
        ours = self._group_of(row.left)
        if (self.person_of(ours) == self.person_of(target)) == row.same:
            return None
        ends = (row.left, row.sides[1].mention)
        movers = {self._placed_by[end] for end in ends if end in self._placed_by}
        if isinstance(target, tuple) or row.id not in self._heard:
            movers.add(-1)  # stands for no row: the resolver was never asked to keep this one
        if row.same:
            return movers
        return movers | (self._merges_of(ours) ^ self._merges_of(target))

    def _conflicts(self) -> Iterator[tuple[set[int], tuple[int, ...]]]:
        """Yield the numbers of the rows behind each conflict, and the mentions concerned.

        Those are the one mention that the rows disagree about, or two that share a record.
        """
        for number, row in self.rows.items():
            if row.kind in ("same", "different") and (target := self._other_group(row)) is not None:
                against = self._rows_against(row, target)
                if against:
                    yield against - {-1} | {number}, (row.left,)
        for groups in self.persons().values():
            if len(groups) < 2:
                continue
            mentions = np.sort(np.concatenate(list(groups.values())))
            record = np.searchsorted(self.corpus.mention_start, mentions, side="right")
            for at in np.flatnonzero(record[1:] == record[:-1]).tolist():
                a, b = pair = tuple(mentions[at : at + 2].tolist())
                rows = self._merges_of(self._group_of(a)) ^ self._merges_of(self._group_of(b))
                rows |= {self._placed_by[end] for end in pair if end in self._placed_by}
                if rows:
                    yield rows, pair

    def _give_way(self, numbers: set[int], mentions: tuple[int, ...]) -> None:
        """Settle a conflict by dropping its newest row.

        A merge of two authors of one record is kept instead, and leaves out one of those mentions.
        But a new merge is dropped if the user could see both on that record.
        """
        rows = [self.rows[number] for number in sorted(numbers)]
        if rows[-1].kind == "merge" and len(mentions) == 2:
            shown = {m for row in rows for side in row.joined for m in side if rows[-1].proposed}
            if free := set(mentions) - shown - self.placed.keys():
                named = {m for row in rows for side in row.sides for m in side.mentions}
                mention = min(free, key=lambda m: (m in named, self._stays(m), m))
                self.left_out |= dict.fromkeys(self._copies(mention), rows[-1])
                return
        keys = list(map(self.corpus.mention_key, mentions))
        if len(keys) == 2:
            kind = NoticeKind.ONE_RECORD
            cause = f"{keys[0]} and {keys[1]} are on one record, so they are two persons"
        else:
            kind, cause = (
                NoticeKind.SAME_AND_DIFFERENT,
                f"{keys[0]} cannot be both the same and different",
            )
        self.refusals.append(Notice(kind, rows, cause, keys))
        del self.rows[max(numbers)]

    def _stays(self, mention: int) -> bool:
        """Tell whether the mention's group is not merged into another."""
        return int(self.label[mention]) not in self._merged_into

    def _group_of(self, mention: int) -> Group:
        return self.placed.get(mention, int(self.label[mention]))

    def _merges_of(self, group: Group) -> set[int]:
        numbers = set()
        while group in self._merged_into:
            group, number = self._merged_into[group]
            numbers.add(number)
        return numbers
