"""The profiles of a few blocks while they are being merged, each summed from its mentions."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from ldadual.columns.arrays import (
    Float32,
    Index,
    Int32,
    Int64,
    ascending,
    group_by,
    owners,
    ranked,
)
from ldadual.columns.sparse import summed_rows
from ldadual.evidence import careers
from ldadual.evidence.tables import Evidence
from ldadual.evidence.topic_space import WIDTH
from ldadual.kernels import comparing, joining
from ldadual.resolve.profiles.batch import Batch, Known
from ldadual.resolve.resolution import Marks


@dataclass(eq=False)
class State:
    """Profiles, block by block, and the largest first in each.

    Every column but `profile` is by profile.
    """

    batch: Batch
    profile: Int32  # by mention of the batch; -1 once its block is settled
    block: Int32
    leader: Int32  # the mention that names the profile in links
    size: Int32
    tokens: sparse.csr_array
    topics: Float32  # summed vectors: of titles and venues, then of co-authors
    careers: Float32  # as `evidence.careers` has them

    @classmethod
    def of(
        cls,
        evidence: Evidence,
        known: Known,
        marks: Marks,
        mentions: Int32,
        profile: Int32,
        block: Int32,
    ) -> "State":
        """Sum the sorted `mentions` into profiles. `profile` and `block` are by mention."""
        corpus = evidence.corpus
        order = group_by(block, 0)[1]
        tokens, coauthor_topics = evidence.tokens(mentions[order], known.profile)
        start = tokens.indptr.astype(np.int32)
        token, origin = comparing.localise(
            start, tokens.indices.astype(np.int32, copy=False), block[order]
        )
        record = corpus.record[mentions[order]]
        singles = cls(
            Batch.of(evidence, known, marks, mentions, block, origin),
            ascending(order)[1],
            block[order],
            mentions[order],
            np.ones(len(mentions), np.int32),
            sparse.csr_array((tokens.data, token, start), (len(mentions), len(origin))),
            np.hstack([evidence.space.of_text(corpus, record), coauthor_topics]),
            careers.of_mentions(corpus, mentions[order]),
        )
        _, first, group = ranked(profile[order])
        return singles.regrouped(first[group])[0]

    def __len__(self) -> int:
        return len(self.size)

    def regrouped(self, into: Index) -> tuple["State", Int32]:
        """Put each profile into the one that `into` names, or drop it for -1.

        Also gives the old number of each new profile.
        """
        kept = np.flatnonzero(into >= 0)
        size = np.bincount(into[kept], self.size[kept], len(self)).astype(np.int32)
        heads = np.flatnonzero(size).astype(np.int32)
        heads = heads[np.lexsort((self.leader[heads], -size[heads], self.block[heads]))]
        number = np.full(len(self) + 1, -1, np.int32)
        number[heads] = np.arange(len(heads))
        new = np.append(number[into], np.int32(-1))
        start, members = group_by(new[kept], len(heads))
        members = kept[members].astype(np.int32)
        parts = (np.ones(len(kept), np.float32), members, start.astype(np.int32))
        total = sparse.csr_array(parts, (len(heads), len(self)))
        state = replace(
            self,
            profile=new[self.profile],
            block=self.block[heads],
            leader=self.leader[heads],
            size=size[heads],
            tokens=summed_rows(self.tokens, start, members),
            topics=total @ self.topics,
            careers=careers.merged(self.careers, total),
        )
        return state, heads

    @cached_property
    def names(self) -> tuple[Int64, Int32]:
        """Offsets and items of each profile's fullest names."""
        return self.batch.rules.fullest_names(self.profile, len(self))

    @cached_property
    def joiner(self) -> joining.Joiner:
        """What the hard rules say of joining two profiles. It remembers the joins made with it."""
        return self.batch.rules.joiner(self.profile, *self.names)

    @cached_property
    def name(self) -> Int32:
        """The rarest of each profile's fullest names, as its number in `batch.names`."""
        start, names = self.names
        owner, bearers = owners(start), self.batch.names.bearers[names]
        fewest = np.flatnonzero(bearers == np.minimum.reduceat(bearers, start[:-1])[owner])
        return names[fewest[np.diff(owner[fewest], prepend=-1) > 0]]

    @property
    def text_topics(self) -> Float32:
        return self.topics[:, :WIDTH]

    @property
    def coauthor_topics(self) -> Float32:
        return self.topics[:, WIDTH:]
