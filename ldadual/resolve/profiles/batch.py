"""The part of the corpus that merging a few blocks needs, small enough to send to a worker."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ldadual.columns.arrays import (
    Float32,
    Float64,
    Index,
    Int32,
    Int64,
    UInt8,
    counts_of,
    gather,
    group_by,
    look_up,
    offsets,
    owners,
    ranked,
    scattered,
    take_rows,
)
from ldadual.columns.packed import distinct_pairs, pack
from ldadual.evidence.kind import Kind
from ldadual.evidence.tables import Evidence
from ldadual.names.index import Related
from ldadual.resolve.resolution import Marks
from ldadual.resolve.rules import Rules
from ldadual.runtime.spill import spilled
from ldadual.runtime.workers import Workers

# A name's share of split namesakes starts from this much of none, in the logarithm of mentions.
_UNSPLIT = 3  # chosen by hand


@dataclass(eq=False)
class Known:
    """The corpus as the previous pass left it."""

    profile: Int32  # by mention
    size: Int64  # by profile
    graph_start: Int64
    graph: Int32
    name_profiles: Int32  # by name: how many profiles hold it
    # How split the names with each given name are, and those with each surname. It is the sum, over
    # those names, of the logarithm of `name_profiles`.
    word_profiles: tuple[Float64, ...]

    @classmethod
    def of(
        cls,
        evidence: Evidence,
        profile: Int32,
        size: Int64,
        around: Index,
        workers: Workers | None = None,
    ) -> "Known":
        """The co-author graph is built only as far as the mentions `around` need it."""
        graph, splits = (workers or Workers(1)).side_by_side(
            lambda: spilled(evidence.graph(profile, size, around)),
            lambda: _splits(evidence, profile, size),
        )
        return cls(profile, size, *graph, *splits)


def _splits(evidence: Evidence, profile: Int32, size: Int64) -> tuple[Int32, tuple[Float64, ...]]:
    """Count `Known.name_profiles` and `Known.word_profiles`."""
    corpus = evidence.corpus
    one = scattered(corpus.name, profile, len(size))  # of each profile's names; few have others
    odd = np.flatnonzero(look_up(one, profile) != corpus.name)
    others = distinct_pairs(profile[odd], corpus.name[odd])[1]
    profiles = counts_of(np.append(one[size > 0], others), len(corpus.names))
    split = np.log(profiles.clip(1))
    by_word = (np.bincount(word, split).astype(np.float64) for word in evidence.word_of_names)
    return profiles.astype(np.int32), tuple(by_word)


@dataclass(eq=False)
class Names:
    """The names of a batch, renumbered in the corpus's order. Each column has a row a name."""

    number: Int32  # in the corpus
    traits: Float32  # as `Commonness` has them
    calibration: Float32
    profiles: Int32
    mentions: Int32
    # How split the other names with its first word, or with its surname, are.
    given_splits: Float32
    surname_splits: Float32

    @classmethod
    def of(cls, evidence: Evidence, known: Known, names: Int32) -> "Names":
        profiles, mentions = known.name_profiles[names], evidence.name_mentions[names]
        split, could_be = np.log(profiles.clip(1)), np.log(mentions.clip(1))
        words = (word[names] for word in evidence.word_of_names)
        given_splits, surname_splits = (
            ((splits[word] - split) / (most[word] - could_be + _UNSPLIT)).astype(np.float32)
            for word, splits, most in zip(
                words, known.word_profiles, evidence.word_mentions, strict=True
            )
        )
        return cls(
            names,
            evidence.commonness.traits.take(names, axis=0),
            evidence.calibration.take(names, axis=0),
            profiles,
            mentions,
            given_splits,
            surname_splits,
        )

    @property
    def bearers(self) -> Float32:
        """The logarithm of the number of persons who are expected to bear each name."""
        return self.traits[:, 0]


@dataclass(eq=False)
class Graph:
    """The co-author graph around a batch. Only the batch's co-authors list their neighbours."""

    node: Int32  # by token: the co-author's node, or -1 for a token of another kind
    start: Int32
    neighbour: Int32

    @classmethod
    def of(cls, known: Known, coauthor: Int32) -> "Graph":
        """`coauthor` gives the profile that each token stands for, or -1."""
        held = np.flatnonzero(coauthor >= 0)
        node = np.full(len(coauthor), -1, np.int32)
        profiles, _, profile = ranked(coauthor[held])
        neighbours, start = gather(known.graph, known.graph_start, profiles)
        nodes, _, number = ranked(np.append(profiles, neighbours))
        node[held], degree = number[profile], np.zeros(len(nodes), np.int64)
        degree[number[: len(profiles)]] = np.diff(start)
        return cls(node, offsets(degree).astype(np.int32), number[len(profiles) :])


@dataclass(eq=False)
class Batch:
    """What stays fixed while some blocks are merged. Tokens are numbered apart for each block."""

    kinds: tuple[Kind, ...]
    records: int  # in the corpus
    distinct_names: int  # in the corpus
    mentions: Int32  # ascending
    names: Names
    rules: Rules  # in the numbers of `names`
    origin: Int32  # by token: its number in the evidence
    kind: UInt8
    weight: Float32
    chance: Float32
    graph: Graph
    block_names: Int64  # each name of each block, as a packed pair, ascending
    neighbours: tuple[Int64, Int32]  # by those: itself, and the related names of its block

    @classmethod
    def of(
        cls,
        evidence: Evidence,
        known: Known,
        marks: Marks,
        mentions: Int32,
        block: Int32,
        origin: Int32,
    ) -> "Batch":
        """`block` is by mention, and `origin` gives each token's number in the evidence."""
        rules = Rules.among(evidence.corpus, evidence.related, marks, mentions)
        names, _, name = ranked(rules.name)
        rules.related, rules.name = _related_among(evidence.related, names), name
        coauthor = np.maximum(origin - np.int32(evidence.first_token[-1]), -1)
        in_block, held = distinct_pairs(block, rules.name)
        return cls(
            evidence.kinds,
            evidence.corpus.records,
            len(evidence.corpus.names),
            mentions,
            Names.of(evidence, known, names),
            rules,
            origin,
            *evidence.describe(origin, known.size),
            Graph.of(known, coauthor),
            pack(in_block, held),
            _neighbours(rules.related, in_block, held),
        )

    @cached_property
    def importance(self) -> Float32:
        """The importance of each token's kind of evidence."""
        return np.array([kind.IMPORTANCE for kind in self.kinds], np.float32)[self.kind]


def _related_among(related: Related, names: Int32) -> Related:
    """Keep the relations among the sorted `names`, and renumber each name by its place."""
    start, items = take_rows(related.start, names)
    place = np.searchsorted(names, related.name[items]).astype(np.int32)
    kept = names.take(place, mode="clip") == related.name[items]
    outline = related.outline.reshape(len(related.start) - 1, -1)[names].ravel()
    return Related(offsets(kept)[start], place[kept], related.code[items[kept]], outline)


def _neighbours(related: Related, block: Int32, name: Int32) -> tuple[Int64, Int32]:
    pairs = pack(block, name)
    start, items = take_rows(related.start, name)
    owner = np.concatenate([np.arange(len(pairs), dtype=np.int32), owners(start)])
    wanted = np.concatenate([pairs, pack(block[owners(start)], related.name[items])])
    found = np.searchsorted(pairs, wanted).clip(max=len(pairs) - 1).astype(np.int32)
    present = pairs[found] == wanted
    start, order = group_by(owner[present], len(pairs))
    return start, found[present][order]
