"""Mentions that constraints have joined so far, and what forbids joining two such groups."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

import numpy as np

from ldadual.columns.arrays import Bool, distinct, gather
from ldadual.corpus import Corpus
from ldadual.corrections.author_ids import name_words
from ldadual.names.parsing import Name
from ldadual.names.relations import conflict, covers
from ldadual.resolve.resolution import FIRST_CORRECTION_SCOPE, Cause, Links, Marks

# Marks express cannot-links. Row n of the corrections, from 0, has the scope FIRST_CORRECTION_SCOPE
# + n, in which its `mention` is marked LEAVES and its `other` STAYS.
CURATED_SCOPE, ORCID_SCOPE = range(FIRST_CORRECTION_SCOPE)
LEAVES, STAYS = 0, 1


def cause_of_scope(scope: int) -> Cause:
    """Name the rule that keeps apart two mentions whose marks differ in this scope."""
    return {CURATED_SCOPE: Cause.CURATED_ID, ORCID_SCOPE: Cause.ORCID}.get(scope, Cause.CORRECTION)


class Clash(NamedTuple):
    """Why two groups cannot join, and a node of each that shows it."""

    cause: Cause
    ours: int
    theirs: int
    scope: int = -1


@dataclass(eq=False)
class _Group:
    nodes: list[int]
    # maps each record to the group's mention on it
    records: dict[int, int] = field(default_factory=dict)
    # maps each spelling to a mention that has it
    spellings: dict[int, int] = field(default_factory=dict)
    marks: dict[int, tuple[int, int]] = field(default_factory=dict)  # by scope: value and node


class Groups:
    """A union-find for the few mentions whose constraints must be checked one by one.

    A node is a mention or, if negative, a stand-in for a person that corrections name by id.
    """

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._groups: dict[int, _Group] = {}

    def together(self, a: int, b: int) -> bool:
        return self._group(a) is self._group(b)

    def leader(self, node: int) -> int:
        """Return a node that represents the whole group, until the group is next joined."""
        return self._group(node).nodes[0]

    def any_mention(self, node: int) -> int:
        """Return the node if it is a mention, or else a mention of its group, or else -1."""
        return node if node >= 0 else next(iter(self._group(node).records.values()), -1)

    def was_sent_away(self, node: int) -> bool:
        """Tell whether the group holds the mention in the column `mention` of a `different` row."""
        return any(
            scope >= FIRST_CORRECTION_SCOPE and value == LEAVES
            for scope, (value, _) in self._group(node).marks.items()
        )

    def mark(self, node: int, scope: int, value: int) -> None:
        self._group(node).marks.setdefault(scope, (value, node))

    def join(self, a: int, b: int) -> None:
        if self.together(a, b):
            return
        small, large = sorted((self._group(b), self._group(a)), key=lambda group: len(group.nodes))
        large.nodes += small.nodes
        large.records.update(small.records)
        large.spellings.update(small.spellings)
        large.marks.update(small.marks)
        self._groups.update(dict.fromkeys(small.nodes, large))

    def clash(self, a: int, b: int, *, names: bool = False) -> Clash | None:
        """Find a rule that forbids joining two groups. Names are compared only with `names`."""
        ours, theirs = self._group(a), self._group(b)
        for scope in sorted(ours.marks.keys() & theirs.marks.keys(), reverse=True):
            (value, node), (other_value, other) = ours.marks[scope], theirs.marks[scope]
            if value != other_value:
                return Clash(cause_of_scope(scope), node, other, scope)
        for record in sorted(ours.records.keys() & theirs.records.keys()):
            return Clash(Cause.SAME_RECORD, ours.records[record], theirs.records[record])
        return self._name_clash(ours, theirs) if names else None

    def share_word(self, a: int, b: int) -> bool:
        """Whether a name of one group has a whole word in common with a name of the other."""
        ours, theirs = (
            {word for name in self._names(self._group(node)) for word in name_words(name)}
            for node in (a, b)
        )
        return not ours.isdisjoint(theirs)

    def share_coauthor(self, a: int, b: int) -> bool:
        """Whether the two groups have a co-author in common, by surname and first initial."""
        return not self._coauthors(self._group(a)).isdisjoint(self._coauthors(self._group(b)))

    def _coauthors(self, group: _Group) -> set[tuple[str, str]]:
        corpus = self._corpus
        listed = gather(corpus.spelling, corpus.mention_start, np.array([*group.records]))[0]
        others = np.setdiff1d(distinct(listed), [*group.spellings])
        names = map(Name.from_form, corpus.forms.take(others))
        return {(name.surname, name.words[0][0]) for name in names if not name.group}

    def _name_clash(self, ours: _Group, theirs: _Group) -> Clash | None:
        """Find a conflict of names that joining would add. Those within one group are ignored."""
        if ours.spellings.keys() <= theirs.spellings.keys():
            return None
        first, second = self._names(ours), self._names(theirs)
        both = [*first, *second]
        for a, b in product(_brought(first, second, both), _brought(second, first, both)):
            if conflict(a, b):
                return Clash(Cause.NAME_CONFLICT, first[a], second[b])
        return None

    def _names(self, group: _Group) -> dict[Name, int]:
        forms = self._corpus.forms
        return {Name.from_form(forms[spelling]): m for spelling, m in group.spellings.items()}

    def _group(self, node: int) -> _Group:
        if node not in self._groups:
            group = self._groups[node] = _Group([node])
            if node >= 0:
                group.records[int(self._corpus.record[node])] = node
                group.spellings[int(self._corpus.spelling[node])] = node
        return self._groups[node]


def groups_among(corpus: Corpus, links: Links, marks: Marks, wanted: Bool) -> Groups:
    """Build the groups that `links` make among the `wanted` mentions, with their marks."""
    groups, links = Groups(corpus), links.take(wanted[links.left])
    for left, right in zip(links.left.tolist(), links.right.tolist(), strict=True):
        groups.join(left, right)
    rows = np.column_stack([marks.mention, marks.scope, marks.value])
    for mark in rows[wanted[marks.mention]].tolist():
        groups.mark(*mark)
    return groups


def _brought(side: Iterable[Name], other_side: Iterable[Name], both: list[Name]) -> list[Name]:
    """List the names of one side that the other lacks, and that no fuller name covers."""
    shared = {name.key for name in other_side}
    return [
        name
        for name in side
        if name.key not in shared and not any(covers(full, name) for full in both)
    ]
