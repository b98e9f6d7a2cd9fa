"""Which profiles are compared in each pass, and how blocks are packed into tasks.

Each function gives the block of every profile, or -1 for one that has no rival.
"""

import numpy as np

from ldadual.columns.arrays import (
    Bool,
    Float32,
    Int32,
    Int64,
    ascending,
    chunks,
    counts_of,
    distinct,
    found_in,
    group_by,
    look_up,
    occurring,
    offsets,
    owners,
    ranked,
    take_rows,
    values_by_group,
)
from ldadual.columns.packed import distinct_pairs, pack, unpack
from ldadual.evidence.tables import Evidence
from ldadual.kernels.joining import bounded_sets
from ldadual.runtime.spill import spilled
from ldadual.runtime.workers import Workers

TASK_MENTIONS = 20_000
# Far names are compared where they share a co-author, or if they are rare and have few profiles.
# The second limits hold where both names have affiliations to be judged by.
# All were chosen by hand.
_FEW_PAIRS = np.array([4, 40])
_RARE = np.log([2, 200])  # expected bearers
_LARGEST_FAR_BLOCK = 24  # profiles


class HeldNames:
    """The names that each profile holds.

    If only some profiles are `asking`, those that cannot be their rivals are left out for speed.
    """

    def __init__(self, evidence: Evidence, profile: Int32, asking: Bool | None = None) -> None:
        self.evidence, self.profile = evidence, profile
        related, name, names = evidence.related, evidence.corpus.name, len(evidence.corpus.names)
        self.commonest = np.full(int(profile.max(initial=-1)) + 1, -1, np.int32)
        self._related = owners(related.start), related.name
        if asking is not None and not asking.all():
            # A rival holds a name of an asking profile, or a name that is related to one.
            wanted = occurring(name[look_up(asking, profile)], names)
            a, b = self._related
            touched = np.flatnonzero(look_up(wanted, a) | look_up(wanted, b))
            self._related = a[touched], b[touched]
            wanted[a[touched]] = True
            holding = occurring(profile[np.flatnonzero(look_up(wanted, name))], len(asking))
            kept = np.flatnonzero(look_up(holding, profile))
            profile, name = profile[kept], name[kept]
        start, self.name, count = values_by_group(profile, name)
        self.owner = owners(start)
        highest = np.zeros_like(self.commonest)
        np.maximum.at(highest, self.owner, count)
        most = np.flatnonzero(count == highest[self.owner])
        most = most[np.diff(self.owner[most], prepend=-1) > 0]
        self.commonest[self.owner[most]] = self.name[most]
        self._size = np.bincount(self.owner, count, len(self.commonest))
        self.holders = counts_of(self.name, names)

    @property
    def home(self) -> Int32:
        """By profile: the initial and surname of its commonest name."""
        return self.evidence.commonness.short[self.commonest]

    def by_name(self) -> Int32:
        """Profiles that mostly repeat a name on its record wait for the next pass.

        Such a mention is often an author listed twice. It cannot join that author, and if it took
        part from the start, it would gather a share of the author's other records.
        """
        repeated = counts_of(self.profile[self.evidence.repeats], len(self.commonest))
        return np.where(2 * repeated > self._size, np.int32(-1), self.commonest)

    def by_initial(self, asking: Bool) -> Int32:
        """Profiles with one initial and surname, if their names relate to an asking one's."""
        (a, b), short = self._related, self.evidence.commonness.short
        asked = np.bincount(self.name[asking[self.owner]], minlength=len(short)) > 0
        rivalled = asked & (self.holders > 1)
        rivalled[a[(short[a] == short[b]) & (asked[a] | asked[b])]] = True
        taking_part = np.bincount(self.owner, rivalled[self.name], len(asking)) > 0
        return np.where(taking_part, self.home, np.int32(-1))

    def by_far_names(self, asking: Bool, seen: Bool, workers: Workers) -> Int32:
        """Small sets of profiles linked by related names with another initial or surname.

        Such links chain through a whole large corpus, so the strongest are made first, and those
        that would make a set too large are dropped.
        """
        commonness, home = self.evidence.commonness, self.home
        (a, b), short = self._related, commonness.short
        away = distinct(self.name[short[self.name] != home[self.owner]])
        is_away = np.bincount(away, minlength=len(short)) > 0
        far = (a < b) & ((short[a] != short[b]) | is_away[a] | is_away[b])
        a, b = np.append(a[far], away), np.append(b[far], away)
        asked = np.bincount(self.name[asking[self.owner]], minlength=len(short)) > 0
        a, b = a[asked[a] | asked[b]], b[asked[a] | asked[b]]
        bearers = np.maximum(commonness.bearers[a], commonness.bearers[b])
        corpus, placed = self.evidence.corpus, np.zeros(len(short), np.uint8)
        placed[corpus.name[corpus.affiliation >= 0]] = 1
        limit = placed[a] & placed[b]
        few = (self.holders[a] * self.holders[b] <= _FEW_PAIRS[limit]) & (bearers <= _RARE[limit])
        rarest_first = np.flatnonzero(few)[np.argsort(bearers[few], kind="stable")]
        linked = self._linked(a, b, seen, workers.here)
        left, right = np.hstack([linked, self._all_pairs(a[rarest_first], b[rarest_first])])
        keep = (home[left] != home[right]) & (asking[left] | asking[right])
        return bounded_sets(len(home), left[keep], right[keep], _LARGEST_FAR_BLOCK)

    def _all_pairs(self, a: Int32, b: Int32) -> Int32:
        start, held = group_by(self.name, len(self.holders))
        first_start, first = take_rows(start, a)
        second_start, second = take_rows(start, b[owners(first_start)])
        return self.owner[held[np.array([first[owners(second_start)], second])]]

    def _linked(self, a: Int32, b: Int32, seen: Bool, threads: Workers) -> Int32:
        """The pairs of profiles, under names `a` and `b`, that share co-authors' names, in falling
        order of those names' weight."""
        keys, holder = self._coauthors(np.append(a, b), seen, threads)
        by_name = np.searchsorted(keys, pack(np.arange(len(self.holders) + 1), 0))
        count = np.diff(by_name)
        a, b = np.where(count[a] > count[b], [b, a], [a, b])
        order = ascending(b)[1]
        a, b = a[order], b[order]

        def sharing(_: None, edges: Int64) -> tuple[Int64, Float32]:
            start, items = take_rows(by_name, a[edges])
            coauthor = unpack(keys[items])[1]
            probes = pack(b[edges][owners(start)], coauthor)
            probe, entry = found_in(probes, keys)
            weight = self.evidence.tables[0].weight[coauthor[probe]]
            return pack(holder[items[probe]], holder[entry]), weight

        pairs, weights = zip(*threads.map(sharing, None, chunks(2 * count[a])), strict=True)
        linked, _, place = ranked(np.concatenate(pairs))
        linked = linked[np.argsort(-np.bincount(place, np.concatenate(weights)), kind="stable")]
        return np.array(unpack(linked))

    def _coauthors(self, names: Int32, seen: Bool, threads: Workers) -> tuple[Int64, Int32]:
        """List sorted pairs of a name and a co-author's name, and a profile that has each pair."""
        name = self.evidence.corpus.name
        involved = np.bincount(names, minlength=len(self.holders)) > 0
        shown = np.flatnonzero(seen & look_up(involved, name)).astype(np.int32)
        start, members = group_by(name[shown], len(involved))
        used = np.flatnonzero(involved)

        def listed(_: object, chunk: Int64) -> tuple[Int64, Int32]:
            mentions = shown[members[take_rows(start, used[chunk])[1]]]
            team_start, other, _ = self.evidence.coauthors(mentions)
            mention = mentions[owners(team_start)]
            key, _, rank = ranked(pack(look_up(name, mention), look_up(name, other)))
            held, holder = distinct_pairs(rank, look_up(self.profile, mention))
            return key[held], holder

        parts = threads.map(listed, None, chunks(8 * np.diff(start)[used]))
        keys, holders = zip(*parts, strict=True)
        return spilled(np.concatenate(keys)), spilled(np.concatenate(holders))


def tasks(block: Int32, profile: Int32, asking: Bool, seen: Bool) -> list[Int32]:
    """The `seen` mentions of whole blocks, ascending, for the blocks that have a pair to score."""
    blocks = int(block.max(initial=-1)) + 1
    rivalled = (counts_of(block[block >= 0], blocks) > 1) & occurring(block[asking], blocks)
    taking_part = look_up(rivalled, block, False)
    mentions = np.flatnonzero(look_up(taking_part, profile) & seen).astype(np.int32)
    of_mention = look_up(block, look_up(profile, mentions))
    task = look_up((offsets(counts_of(of_mention)) // TASK_MENTIONS).astype(np.int32), of_mention)
    start, members = group_by(task, 0)
    mentions = spilled(look_up(mentions, members))
    return [mentions[a:b] for a, b in zip(start, start[1:], strict=False) if a < b]
