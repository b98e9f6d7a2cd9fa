"""How the persons of two results share mentions, and which later person continues which."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from ldadual.columns.arrays import (
    Bool,
    Index,
    Int32,
    Int64,
    counts_of,
    look_up,
    ranked,
    scattered,
    tallied,
)
from ldadual.columns.packed import pack, unpack


@dataclass(eq=False)
class Overlaps:
    """Each pair of an earlier and a later person with mentions in common, and how many."""

    old: Int32
    new: Int32
    count: Int64
    old_size: Int64  # by earlier person: its mentions, found again or not
    new_size: Int64

    @classmethod
    def between(cls, before: Index, after: Index, mention: Index, persons: int = 0) -> "Overlaps":
        """Count overlaps from each mention's person, and each later mention's earlier one or -1.

        If some earlier mentions have no person, give the number of earlier `persons`.
        """
        earlier = look_up(before, mention)
        found = earlier >= 0
        old, new, count = count_pairs(earlier[found], after[found])
        return cls(old, new, count, counts_of(before + 1, persons + 1)[1:], counts_of(after))

    def take(self, pairs: Bool) -> "Overlaps":
        return Overlaps(
            self.old[pairs], self.new[pairs], self.count[pairs], self.old_size, self.new_size
        )

    def largest_parts(self, *merits: Index | Bool) -> Int32:
        """Find for each earlier person the later one that holds most of it, or -1.

        `merits` have a value for each pair, and outrank the number of mentions. In a tie, a later
        person that took no more from anyone else is preferred.
        """
        best_claim = np.zeros(len(self.new_size), np.int64)
        np.maximum.at(best_claim, self.new, self.count)
        unrivalled = self.count == best_claim[self.new]
        pair = best_of(
            self.old, len(self.old_size), *merits, self.count, unrivalled, self.new_size[self.new]
        )
        return look_up(self.new, pair)

    def origins(self, *merits: Bool) -> Int32:
        """Find for each later person the earlier one that gave it most mentions, or -1.

        `merits` have a value for each pair, and outrank the number of mentions.
        """
        pair = best_of(self.new, len(self.new_size), *merits, self.count, self.old_size[self.old])
        return look_up(self.old, pair)

    def predecessors(self, part: Index, *merits: Bool) -> Int32:
        """Find for each later person the earlier one that it continues, or -1.

        Each earlier person follows its largest `part`. If several follow the same, the one that
        gave most mentions is continued.
        """
        followed = part[self.old] == self.new
        return self.take(followed).origins(*(merit[followed] for merit in merits))


def count_pairs(left: Index, right: Index) -> tuple[Int32, Int32, Int64]:
    """Return the distinct pairs of two columns of indices, sorted, and how often each occurs."""
    if len(left) <= left.max(initial=0):
        pairs, count = tallied(pack(left, right))
        return *unpack(pairs), count
    # Most items with one `left` also have one `right`, as a person's mentions have one spelling.
    # Those are only counted, and the few others are sorted.
    usual = scattered(right, left, left.max() + 1)
    odd = np.flatnonzero(look_up(usual, left) != right)
    pairs, count = tallied(pack(left[odd], right[odd]))
    usual_count = counts_of(left) - counts_of(left[odd], len(usual))
    used = np.flatnonzero(usual_count).astype(np.int32)
    at = np.searchsorted(pack(used, usual[used]), pairs)
    odd_left, odd_right = unpack(pairs)
    return (
        np.insert(used, at, odd_left),
        np.insert(usual[used], at, odd_right),
        np.insert(usual_count[used], at, count),
    )


def members_of(label: Int32, groups: Collection[int]) -> dict[int, Int32]:
    """Find the mentions of a few groups in one pass. A mention with the group -1 has none."""
    wanted = np.zeros(max(label.max(initial=0), max(groups, default=0)) + 2, bool)
    wanted[list(groups)] = True
    mentions = np.flatnonzero(wanted[label]).astype(np.int32)
    mentions = mentions[np.argsort(label[mentions], kind="stable")]
    ordered = sorted(groups)
    parts = np.split(mentions, np.searchsorted(label[mentions], ordered[1:]))
    return dict(zip(ordered, parts, strict=False))


def best_of(group: Index, groups: int, *merits: Index | Bool) -> Int64:
    """Find each group's first item of the highest merit, or -1. Later merits break ties."""
    best = np.full(groups, -1)
    # a shortcut for groups of one item, which most are
    alone = (counts_of(group, groups) == 1)[group]
    best[group[alone]] = np.flatnonzero(alone)
    items = np.flatnonzero(~alone)
    for merit in merits:
        own, highest = merit[items].astype(np.int64), np.full(groups, np.iinfo(np.int64).min)
        np.maximum.at(highest, group[items], own)
        items = items[own == highest[group[items]]]
    chosen, first, _ = ranked(group[items])
    best[chosen] = items[first]
    return best
