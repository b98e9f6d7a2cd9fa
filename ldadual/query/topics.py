"""Describe topics in words. Only the first chain is used, as chains number topics differently."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ldadual.columns.arrays import Index, group_by, offsets, owners
from ldadual.corpus import Corpus
from ldadual.ids.overlaps import count_pairs
from ldadual.query.portraits import name_spellings, records_of
from ldadual.query.tallies import leading
from ldadual.topics.model import Topics

# Above this many records, an even sample tells a topic's top words, and a look-up stays quick.
_SAMPLED_RECORDS = 200_000
_WORDS = 6


@dataclass
class TopicShare:
    topic: int
    share: float  # of a profile's title words, or of all the corpus's tokens
    words: list[str]


@dataclass
class Topic(TopicShare):
    authors: list[str]


def describe_topics(corpus: Corpus, topics: Topics, *, top: int) -> list[Topic]:
    """Every topic in use with its `top` words and authors, the largest first."""
    counts = topics.name_counts(corpus)
    names = _top_rows(owners(counts.indptr), counts.indices, counts.data, topics.topics, top)
    spelling = name_spellings(corpus)
    return [
        Topic(**vars(each), authors=list(corpus.spellings.take(spelling[names[each.topic]])))
        for each in topic_shares(corpus, topics, top)
    ]


def topic_shares(corpus: Corpus, topics: Topics, top: int) -> list[TopicShare]:
    """Every topic in use with its share of all tokens and its `top` words, the largest first."""
    tokens = np.bincount(topics.assignments[0], minlength=topics.topics)
    words = _top_words(corpus, topics, top)
    return [
        TopicShare(topic, float(tokens[topic] / tokens.sum()), words[topic])
        for topic in np.argsort(-tokens, kind="stable").tolist()
        if tokens[topic]
    ]


def top_persons(corpus: Corpus, topics: Topics, label: Index, top: int) -> list[Index]:
    """By topic, the `top` persons with most mentions in it. `label` is each mention's person."""
    # A record's last tokens are its names.
    shift = (topics.document_start(corpus) - corpus.mention_start)[1:]
    topic = topics.assignments[0][np.arange(corpus.mentions) + shift[corpus.record]]
    return _top_rows(*count_pairs(label, topic), topics.topics, top)


@dataclass(eq=False)
class TopicReader:
    """Tells the topics of a few profiles without counting the whole corpus."""

    corpus: Corpus
    topics: Topics

    def main_topics(self, profiles: Sequence[Index], most: int | None) -> list[list[TopicShare]]:
        """The `most` topics that each profile's title words are most often in."""
        if not profiles:
            return []
        profile = owners(offsets(np.array([len(mentions) for mentions in profiles])))
        records = records_of(self.corpus, np.concatenate(profiles))
        start, _, topic = self.topics.title_topics(self.corpus, records)
        profile = profile[owners(start)]
        totals = np.bincount(profile, minlength=len(profiles)).tolist()
        return [
            [TopicShare(topic, count / total, self._words[topic]) for topic, count in counts]
            for counts, total in zip(
                leading(profile, topic, len(profiles), most), totals, strict=True
            )
        ]

    @cached_property
    def _words(self) -> list[list[str]]:
        return _top_words(self.corpus, self.topics, _WORDS)


def _top_words(corpus: Corpus, topics: Topics, top: int) -> list[list[str]]:
    """Rank each topic's title words by their count, times the topic's share of that word.

    By count alone, a few words such as "data" and "based" would lead in most topics.
    """
    records = np.arange(0, corpus.records, 1 + corpus.records // _SAMPLED_RECORDS)
    _, word, topic = topics.title_topics(corpus, records)
    word, topic, count = count_pairs(word, topic)
    weight = count * (count / np.bincount(word, count)[word])
    tops = _top_rows(word, topic, weight, topics.topics, top)
    return [list(corpus.vocabulary.take(words)) for words in tops]


def _top_rows(
    row: Index, column: Index, value: NDArray[Any], columns: int, top: int
) -> list[Index]:
    """Find the rows of each column's `top` largest values. The cells must be sorted by row."""
    start, cells = group_by(column, columns)
    return [
        row[own[np.argsort(-value[own], kind="stable")[:top]]]
        for own in np.split(cells, start[1:-1])
    ]
