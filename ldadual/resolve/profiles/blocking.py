"""Which profiles are compared in each pass, and how blocks are packed into tasks.

Each function gives the block of every profile, or -1 for one that has no rival.
"""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from ldadual.arrays import (
    Bool,
    Index,
    Int32,
    Int64,
    distinct,
    group_by,
    matches,
    offsets,
    owners,
    take_rows,
)
from ldadual.resolve.profiles.evidence import Evidence

TASK_MENTIONS = 20_000
# Far names with more pairs of profiles than this are compared only where they share a co-author.
_FEW_PAIRS = 4


class HeldNames:
    """The names that each profile holds."""

    def __init__(self, evidence: Evidence, profile: Int32) -> None:
        self.evidence, self.profile = evidence, profile
        pairs, count = np.unique(
            profile.astype(np.int64) << 32 | evidence.corpus.name, return_counts=True
        )
        self.owner, self.name = (pairs >> 32).astype(np.int32), pairs.astype(np.int32)
        start = offsets(np.bincount(self.owner))
        self.commonest = self.name[np.lexsort((-count, self.owner))[start[:-1]]]
        self.holders = np.bincount(self.name, minlength=len(evidence.corpus.names))

    @property
    def home(self) -> Int32:
        """By profile: the initial and surname of its commonest name."""
        return self.evidence.commonness.short[self.commonest]

    def by_name(self) -> Int32:
        return self.commonest

    def by_initial(self, asking: Bool) -> Int32:
        """Profiles with one initial and surname, if their names relate to an asking one's."""
        related, short = self.evidence.related, self.evidence.commonness.short
        row = owners(related.start)
        near = short[row] == short[related.name]
        asked = np.bincount(self.name[asking[self.owner]], minlength=len(short)) > 0
        rivalled = asked & (self.holders > 1)
        near &= asked[row] | asked[related.name]
        rivalled[row[near]] = True
        taking_part = np.bincount(self.owner, rivalled[self.name], len(asking)) > 0
        return np.where(taking_part, self.home, np.int32(-1))

    def by_far_names(self, asking: Bool) -> Int32:
        """Sets of profiles linked by related names with another initial or surname."""
        related, short, home = self.evidence.related, self.evidence.commonness.short, self.home
        a, b = owners(related.start), related.name
        away = distinct(self.name[short[self.name] != home[self.owner]])
        is_away = np.bincount(away, minlength=len(short)) > 0
        far = (a < b) & ((short[a] != short[b]) | is_away[a] | is_away[b])
        a, b = np.append(a[far], away), np.append(b[far], away)
        asked = np.bincount(self.name[asking[self.owner]], minlength=len(short)) > 0
        a, b = a[asked[a] | asked[b]], b[asked[a] | asked[b]]
        few = self.holders[a] * self.holders[b] <= _FEW_PAIRS
        left, right = np.hstack([self._all_pairs(a[few], b[few]), self._linked(a[~few], b[~few])])
        keep = (home[left] != home[right]) & (asking[left] | asking[right])
        links = (np.ones(keep.sum(), bool), (left[keep], right[keep]))
        graph = sparse.coo_array(links, (len(home), len(home)))
        return connected_components(graph, directed=False)[1].astype(np.int32)

    def _all_pairs(self, a: Int32, b: Int32) -> Int32:
        start, held = group_by(self.name, len(self.holders))
        first_start, first = take_rows(start, a)
        second_start, second = take_rows(start, b[owners(first_start)])
        return self.owner[held[np.array([first[owners(second_start)], second])]]

    def _linked(self, a: Int32, b: Int32) -> Int32:
        """The pairs of profiles, under names `a` and `b`, that share a co-author's name."""
        evidence, name = self.evidence, self.evidence.corpus.name
        involved = np.bincount(np.append(a, b), minlength=len(self.holders)) > 0
        mentions = np.flatnonzero(involved[name])
        mentions = mentions[np.argsort(name[mentions], kind="stable")]
        start, other, _ = evidence.coauthors(mentions)
        mention, coauthor = mentions[owners(start)], name[other]
        by_name = offsets(np.bincount(name[mention], minlength=len(involved)))
        busier = np.diff(by_name)[a] > np.diff(by_name)[b]
        a, b = np.where(busier, b, a), np.where(busier, a, b)
        start, items = take_rows(by_name, a)
        probes = b[owners(start)].astype(np.int64) << 32 | coauthor[items]
        entries = name[mention].astype(np.int64) << 32 | coauthor
        probes, asker = _without_repeats(probes, self.profile[mention[items]])
        entries, holder = _without_repeats(entries, self.profile[mention])
        found = [np.array([asker[i], holder[j]]) for i, j in matches(probes, entries)]
        return np.hstack([np.zeros((2, 0), np.int32), *found])


def tasks(block: Int32, profile: Int32, asking: Bool) -> list[Int32]:
    """The mentions of whole blocks, ascending, for the blocks that have a pair to score."""
    blocks = int(block.max(initial=-1)) + 2
    rivalled = np.bincount(block + 1, minlength=blocks) > 1
    rivalled &= np.bincount(block + 1, asking, blocks) > 0
    rivalled[0] = False
    mentions = np.flatnonzero(rivalled[block + 1][profile]).astype(np.int32)
    of_mention = block[profile[mentions]]
    task = offsets(np.bincount(of_mention))[of_mention] // TASK_MENTIONS
    start, members = group_by(task, 0)
    return [mentions[members[a:b]] for a, b in zip(start, start[1:], strict=False) if a < b]


def _without_repeats(key: Int64, profile: Index) -> tuple[Int64, Index]:
    order = np.lexsort((profile, key))
    key, profile = key[order], profile[order]
    first = np.ones(len(key), bool)
    first[1:] = (key[1:] != key[:-1]) | (profile[1:] != profile[:-1])
    return key[first], profile[first]
