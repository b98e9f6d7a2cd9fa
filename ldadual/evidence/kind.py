"""The interface of a kind of evidence: a table of tokens, each mention's tokens, and texts."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ldadual.columns.arrays import (
    Float32,
    Index,
    Int32,
    Int64,
    counts_of,
    gather,
    look_up,
    offsets,
    owners,
)
from ldadual.columns.dictionary import Lists
from ldadual.columns.packed import distinct_pairs
from ldadual.columns.strings import Strings
from ldadual.corpus import Corpus, WordLists
from ldadual.evidence.background import Background

MEASURES = ("cosine", "shared", "lift", "contrast")  # as comparing.overlaps gives them

# The three constants below were chosen by hand. No token counts as rarer than `_RAREST`, so that
# weights mean the same in corpora of any size.
_RAREST = 1e-4
# A tiny corpus shows little of how common a token is, so this many records are added.
_UNSEEN_RECORDS = 100
_LONGEST_ROW = 64  # tokens


def no_lists() -> WordLists:
    return WordLists(np.zeros(1, np.int64), np.zeros(0, np.int32))


@dataclass(eq=False)
class Table:
    """The tokens of one kind of evidence with their weights, computed once for a corpus."""

    weight: Float32  # by token
    chance: Float32  # by token: the share of records that hold it
    lists: WordLists = field(default_factory=no_lists)  # the rows of tokens, if the corpus has none
    # by token, unless the corpus has them
    texts: Strings = field(default_factory=lambda: Strings.of([]))

    @classmethod
    def of(cls, corpus: Corpus, counts: NDArray[Any], lists: WordLists | None = None) -> "Table":
        """Weigh tokens by their rarity, where `counts` says how many records hold each."""
        chance = chance_of(corpus, counts).clip(max=0.9)
        weight = -np.log(chance)
        return cls(weight.astype(np.float32), chance.astype(np.float32), lists or no_lists())

    @classmethod
    def of_rarest(cls, corpus: Corpus, column: Lists, most: int = _LONGEST_ROW) -> "Table":
        """Take as tokens each record's `most` rarest items that another record has too."""
        if not len(column.item):
            return cls.of(corpus, np.zeros(0))
        counts = counts_of(column.item, len(column.values))
        shared = counts[column.item] > 1
        lists = rarest_first(owners(column.start)[shared], column.item[shared], counts, len(column))
        start, token, _ = first_tokens(lists, np.arange(len(column)), most)
        return cls.of(corpus, counts, WordLists(start.astype(np.int64), token.astype(np.int32)))


class Rows(NamedTuple):
    """The tokens of some mentions."""

    start: Index
    token: Index
    times: Float32 | None = None  # how much of each token is held; by default, one


@dataclass(eq=False)
class Mentions:
    """Some mentions, with what several kinds need to know of them."""

    background: Background
    mention: Index
    profile: Int32  # each mention's profile after the previous pass, for the whole corpus

    @property
    def corpus(self) -> Corpus:
        return self.background.corpus

    @cached_property
    def record(self) -> Int32:
        return look_up(self.corpus.record, self.mention)

    @cached_property
    def coauthors(self) -> tuple[Int64, Int32, Float32]:
        return self.background.coauthors(self.mention)

    @cached_property
    def coauthor_names(self) -> Int32:
        return look_up(self.corpus.name, self.coauthors[1])


class Kind(ABC):
    """One kind of token that two profiles can share."""

    NAME: ClassVar[str]  # its features start with this
    SUBJECT: ClassVar[str]  # what a curator is told that they are about
    IMPORTANCE: ClassVar[float] = 0  # the weight of its cosine in `local`, which ranks the rivals
    MEASURED: ClassVar[tuple[str, ...]] = ("cosine", "shared", "lift")  # a feature each
    DIRECTION: ClassVar[int] = 1  # -1 if its features speak against one person
    LISTED: ClassVar[bool] = True  # `explain` lists the shared tokens

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(f"{self.NAME}_{measure}" for measure in self.MEASURED)

    def columns(
        self, measures: dict[str, Float32], earlier: dict[str, Float32]
    ) -> dict[str, Float32]:
        """Derive this kind's features from the pairs' `MEASURES` and the `earlier` features."""
        return {f"{self.NAME}_{measure}": measures[measure] for measure in self.MEASURED}

    @abstractmethod
    def table(self, background: Background) -> Table:
        """Count and weigh the tokens of a whole corpus."""

    @abstractmethod
    def rows(self, table: Table, mentions: Mentions) -> Rows:
        """Return a row of tokens for each mention. It is not called if the table is empty."""

    def text(self, table: Table, mentions: Mentions, token: int) -> str:
        """Put a token of these mentions into words. Every `LISTED` kind implements this."""
        raise NotImplementedError


def chance_of(corpus: Corpus, counts: NDArray[Any]) -> NDArray[Any]:
    """Estimate the chance that a record holds a token, from how many in the corpus do."""
    return counts.astype(np.float64) / (max(corpus.records, 1) + _UNSEEN_RECORDS) + _RAREST


def rarest_first(row: Index, token: Index, counts: NDArray[Any], rows: int) -> WordLists:
    """Sort each row's distinct tokens by their `counts`, the rarest first."""
    by_rarity = np.argsort(counts, kind="stable").astype(np.int32)
    rank = np.empty_like(by_rarity)
    rank[by_rarity] = np.arange(len(rank))
    row, ranks = distinct_pairs(row, rank[token])
    return WordLists(offsets(counts_of(row, rows)), by_rarity[ranks])


def first_tokens(lists: WordLists, rows: Index, most: int = _LONGEST_ROW) -> Rows:
    """Take up to `most` tokens from the start of each row. Row -1 is empty."""
    token, start = gather(lists.word, lists.start, rows, most)
    return Rows(start, token)


def token_counts(lists: WordLists, uses: Index, tokens: int) -> Float32:
    """How often each token occurs, if each row is used `uses` times."""
    return np.bincount(lists.word, np.repeat(uses, np.diff(lists.start)), tokens).astype("f4")


def uses_of(index: Index, values: int) -> Int64:
    """How often each value occurs in a column where -1 means none."""
    return np.bincount(index + 1, minlength=values + 1)[1:]
