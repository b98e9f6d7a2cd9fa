"""The hard rules of merging, kept apart from every score, and the result that merges add up to."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, TypeVar

import numpy as np

from ldadual.columns.arrays import Bool, Index, Int32, Int64, offsets, ranked
from ldadual.columns.packed import distinct_pairs, pack, unpack
from ldadual.corpus import Corpus
from ldadual.kernels import joining as kernel
from ldadual.names.index import Related, find_related
from ldadual.names.words import NameWords
from ldadual.resolve.resolution import Constraints, Links, Marks, Resolution

Kind = TypeVar("Kind", bound=Resolution)


class Doubt(IntEnum):
    """What speaks against joining two profiles, whatever their evidence."""

    NONE = 0
    ODD_SPELLING = 1  # two of their names are at odds, but two others agree
    DOUBTFUL_CONFLICT = 2  # that is the nearest relation between their names
    FORBIDDEN = 3  # by a hard rule


@dataclass(eq=False)
class Rules:
    """What limits merging among some mentions: their names, and marks that tell them apart."""

    related: Related
    name: Int32  # by mention
    marks: Marks  # with dense scopes and values

    @classmethod
    def among(cls, corpus: Corpus, related: Related, marks: Marks, mentions: Index) -> "Rules":
        """The rules for `mentions`, which ascend. A record is a scope, and its mentions differ."""
        at = np.searchsorted(mentions, marks.mention)
        present = np.flatnonzero(np.append(mentions, np.int64(-1))[at] == marks.mention)
        record = corpus.record[mentions]
        doubled = np.flatnonzero(_in_runs(record))
        mention = np.concatenate([doubled, at[present]])
        scope = np.concatenate([record[doubled], -1 - marks.scope[present]])
        value = np.concatenate([doubled, marks.value[present]])
        dense = Marks(mention.astype(np.int32), ranked(scope)[2], ranked(value)[2])
        return cls(related, corpus.name[mentions], dense)

    def fullest_names(self, profile: Int32, profiles: int) -> tuple[Int64, Int32]:
        """Each profile's names, less those that another of them covers. -1 is no profile."""
        held = profile >= 0
        owner, name = distinct_pairs(profile[held], self.name[held])
        keep = kernel.uncovered(self.related, offsets(np.bincount(owner, minlength=profiles)), name)
        return offsets(np.bincount(owner[keep], minlength=profiles)), name[keep]

    def joiner(self, profile: Int32, name_start: Int64, name: Int32) -> kernel.Joiner:
        """A union-find over profiles with the given fullest names."""
        owner = profile[self.marks.mention]
        held = np.flatnonzero(owner >= 0)
        pairs, first, _ = ranked(pack(owner[held], self.marks.scope[held]))
        holder, scope = unpack(pairs)
        mark_start = offsets(np.bincount(holder, minlength=len(name_start) - 1))
        scopes = int(self.marks.scope.max(initial=0)) + 1
        value = self.marks.value[held[first]]
        return kernel.Joiner(self.related, name_start, name, mark_start, scope, value, scopes)

    def possible(self, profile: Int32, links: Links) -> Bool:
        """Which links between mentions can be made, in order, starting from `profile`."""
        profiles = int(profile.max(initial=-1)) + 1
        joiner = self.joiner(profile, *self.fullest_names(profile, profiles))
        wary = np.zeros(len(links), np.uint8)
        return joiner.join(profile[links.left], profile[links.right], wary)


def labels_of(mentions: int, merges: Links) -> Int32:
    """The group of each mention after `merges`, numbered by first mention."""
    merges.check(mentions, "merges")
    return kernel.labels(mentions, merges.left, merges.right)


def spanning(mentions: int, links: Links) -> Links:
    """The links that join two groups when made in order. No rule is applied."""
    links.check(mentions, "links")
    joining = np.empty(len(links), np.bool_)
    kernel.labels(mentions, links.left, links.right, joining.view(np.uint8))
    return links.take(joining)


def join(
    corpus: Corpus,
    constraints: Constraints,
    made: Links,
    proposed: Links,
    related: Related | None = None,
) -> Links:
    """The proposed links that can be made, in order, after those already `made`.

    None is redundant, and none puts together two mentions of one record, conflicting names or
    differing marks.
    """
    proposed.check(corpus.mentions, "links")
    label = labels_of(corpus.mentions, made)
    touched = np.zeros(corpus.mentions, bool)
    touched[label[proposed.left]] = touched[label[proposed.right]] = True
    mentions = np.flatnonzero(touched[label])
    if related is None:
        crossing = corpus.name[proposed.left] != corpus.name[proposed.right]
        crossed = crossing.any() or np.any(corpus.name[made.left] != corpus.name[made.right])
        related = find_related(NameWords.of(corpus)) if crossed else Related.none(len(corpus.names))
    rules = Rules.among(corpus, related, constraints.marks, mentions)
    local = np.zeros(corpus.mentions, np.int32)
    local[mentions] = np.arange(len(mentions))
    return proposed.take(rules.possible(ranked(label[mentions])[2], proposed.through(local)))


def resolution_of(
    kind: type[Kind],
    corpus: Corpus,
    merges: Links,
    near_misses: Links,
    *,
    parameters: dict[str, Any],
    inputs: dict[str, str],
) -> Kind:
    """The groups that `merges` make, with each mention's confidence."""
    merges.check(corpus.mentions, "merges")
    label, confidence = kernel.replay(corpus.mentions, merges.left, merges.right, merges.score)
    return kind(
        label=label,
        confidence=confidence,
        merges=merges,
        near_misses=near_misses.take(label[near_misses.left] != label[near_misses.right]),
        parameters=parameters,
        inputs=inputs,
    )


def _in_runs(values: Index) -> Bool:
    """Which values equal a neighbour."""
    equal = values[1:] == values[:-1]
    return np.append(equal, False)[: len(values)] | np.append(False, equal)[: len(values)]
