"""What the kinds of evidence build on: the corpus, its names, its topics and who wrote together."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ldadual.columns.arrays import (
    Bool,
    Float32,
    Float64,
    Index,
    Int32,
    Int64,
    counts_of,
    gather,
    group_by,
    look_up,
    occurring,
    offsets,
)
from ldadual.columns.checks import expect_indices
from ldadual.columns.texts import find_all
from ldadual.corpus import Corpus
from ldadual.corpus.teams import TEAM, in_team, team_sizes
from ldadual.evidence.address_parts import AddressParts
from ldadual.evidence.topic_refinement import topic_space
from ldadual.evidence.topic_space import TopicSpace
from ldadual.kernels import coauthors, lists, matrices
from ldadual.names.carried import carried_related, carried_words
from ldadual.names.commonness import Commonness
from ldadual.names.index import Focus, Related, find_related
from ldadual.names.shared_words import SharedWords
from ldadual.names.words import NameWords, finest_forms
from ldadual.runtime.memory import release_memory
from ldadual.runtime.spill import spilled
from ldadual.runtime.workers import Workers
from ldadual.topics.model import Topics

_FULL_WEIGHT_TEAM = 10  # the longest list whose co-authors count in full; chosen by hand


class KnownNames(NamedTuple):
    """The names of an earlier corpus, related by the same rules."""

    corpus: Corpus
    words: NameWords
    related: Related


Recall = Callable[[], KnownNames | None]


@dataclass(eq=False)
class Background:
    corpus: Corpus
    name_words: NameWords  # kept for the next update
    related: Related
    commonness: Commonness
    shared_words: SharedWords
    space: TopicSpace
    team_start: Int64  # by record
    team: Int32  # the mentions that count as co-authors

    @staticmethod
    def of(
        corpus: Corpus,
        topics: Topics,
        workers: Workers,
        focus: Focus | None = None,
        known: Recall | None = None,
    ) -> "Background":
        """With a `focus`, names outside it may not be known to be related. `known` saves time."""
        team = np.flatnonzero(in_team(corpus)).astype(np.int32)
        teams = spilled((offsets(team_sizes(corpus)), team))
        del team
        space, names, addresses = workers.side_by_side(
            lambda: spilled(topic_space(corpus, topics, teams, workers)),
            lambda: _of_names(corpus, focus, known, workers),
            lambda: AddressParts.of(corpus),
        )
        release_memory()
        words, related, commonness, shared_words = names
        background = Background(corpus, words, related, commonness, shared_words, space, *teams)
        background.address_parts = addresses
        return background

    @cached_property
    def repeats(self) -> Bool:
        """Mark the mentions that repeat an earlier name of their record."""
        corpus, short = self.corpus, look_up(self.commonness.short, self.corpus.name)
        return lists.repeats(self.related, corpus.mention_start, corpus.name, short)

    @cached_property
    def name_mentions(self) -> Int32:
        return counts_of(self.corpus.name, len(self.corpus.names)).astype(np.int32)

    @property
    def word_of_names(self) -> tuple[Int32, Int32]:
        """Each name's given name, and its surname."""
        return self.commonness.given, self.commonness.surname

    @cached_property
    def word_mentions(self) -> list[Float64]:
        """How split the names with each given name could be, and those with each surname.

        It is the sum, over those names, of the logarithm of the number of mentions.
        """
        mentions = np.log(self.name_mentions.clip(1))
        return [np.bincount(word, mentions).astype(np.float64) for word in self.word_of_names]

    @cached_property
    def address_parts(self) -> AddressParts:
        return AddressParts.of(self.corpus)

    def coauthors(self, mentions: Index) -> tuple[Int64, Int32, Float32]:
        """Offsets, mentions and weights of each mention's co-authors, less those of its name.

        Where several records list one work, only one of an author's mentions on them has any.
        """
        corpus = self.corpus
        record = look_up(corpus.record, mentions)
        other, start = gather(self.team, self.team_start, record)
        name = look_up(corpus.name, mentions)
        if len(corpus.works.mention):
            name[corpus.counterpart[mentions] != mentions] = -1
        other = other[: coauthors.drop_namesakes(start, other, name, corpus.name)]
        authors = look_up(corpus.mention_start, record + 1) - look_up(corpus.mention_start, record)
        weight = np.sqrt(np.minimum(1, _FULL_WEIGHT_TEAM / authors)).astype(np.float32)
        return start, other, np.repeat(weight, np.diff(start))

    def met_by(self, mentions: Index, profile: Int32, profiles: int) -> Bool:
        """Mark the profiles that are in the team of some record of these `mentions`."""
        corpus = self.corpus
        records = np.flatnonzero(occurring(look_up(corpus.record, mentions), corpus.records))
        return occurring(look_up(profile, gather(self.team, self.team_start, records)[0]), profiles)

    def graph(self, profile: Int32, size: Int64, around: Index) -> tuple[Int64, Int32]:
        """Offsets and members: who wrote with whom, among the profiles of two mentions or more.

        Only the co-authors of the mentions `around` have their rows.
        """
        corpus, wanted = self.corpus, size > 1
        expect_indices(profile, corpus.mentions, len(size), "profiles")
        seen = np.where(wanted, np.int32(-1), np.int32(len(size)))
        wanted &= self.met_by(around, profile, len(size))
        kept = np.flatnonzero(look_up(wanted, profile))
        record = corpus.record.take(kept)
        authors = look_up(np.diff(corpus.mention_start).astype(np.int32), record)
        short = authors <= TEAM
        start, order = group_by(profile.take(kept)[short], len(size))
        graph = np.empty_like(start), np.empty(authors[short].sum() + 1, np.int32)
        record = look_up(record[short], order)
        matrices.neighbours(start, record, corpus.mention_start, profile, seen, *graph)
        return graph[0], graph[1][: graph[0][-1]]


def _of_names(
    corpus: Corpus, focus: Focus | None, known: Recall | None, workers: Workers
) -> list[Any]:
    """Their `NameWords`, `Related`, `Commonness` and `SharedWords`."""
    forms, old = finest_forms(corpus), known() if known else None
    if old is None:
        words = spilled(NameWords.of_forms(forms))
        related = find_related(words, focus, workers)
    else:
        old_name = find_all(finest_forms(old.corpus), forms)
        words = spilled(carried_words(forms, old.words, old_name))
        related = spilled(carried_related(words, old.related, old_name, workers))
    # Relating names uses every thread and much memory, so these wait for it.
    counts = workers.side_by_side(
        lambda: spilled(Commonness.of(corpus, words)), lambda: spilled(SharedWords.of(words))
    )
    return [words, related, *counts]
