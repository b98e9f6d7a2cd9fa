"""Topics in words. Chains number their topics differently, so all of this is of the first chain."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from ldadual.arrays import Index, offsets, owners
from ldadual.corpus import Corpus
from ldadual.report.portraits import leading, name_spellings, records_of
from ldadual.topics.model import Topics

# Above this many records, an even sample tells a topic's top words, and a look-up stays quick.
_SAMPLED_RECORDS = 200_000
_WORDS = 6


@dataclass
class Topic:
    topic: int
    share: float  # of all tokens
    words: list[str]
    authors: list[str]


@dataclass
class TopicShare:
    topic: int
    share: float  # of a profile's title words
    words: list[str]


def describe_topics(corpus: Corpus, topics: Topics, *, top: int) -> list[Topic]:
    """Every topic in use with its `top` words and authors, the largest first."""
    tokens = np.bincount(topics.assignments[0], minlength=topics.topics)
    words = _top_terms(topics.word_counts(corpus), top)
    names = _top_terms(topics.name_counts(corpus), top)
    spelling = name_spellings(corpus)
    return [
        Topic(
            topic=topic,
            share=float(tokens[topic] / tokens.sum()),
            words=[corpus.vocabulary[word] for word in words[topic]],
            authors=[corpus.spellings[spelling[name]] for name in names[topic]],
        )
        for topic in np.argsort(-tokens, kind="stable").tolist()
        if tokens[topic]
    ]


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
        corpus = self.corpus
        records = np.arange(0, corpus.records, 1 + corpus.records // _SAMPLED_RECORDS)
        _, word, topic = self.topics.title_topics(corpus, records)
        top = leading(topic, word, self.topics.topics, _WORDS)
        return [[corpus.vocabulary[word] for word, _ in words] for words in top]


def _top_terms(counts: csr_array, top: int) -> list[Index]:
    """The most frequent rows of each column."""
    columns = counts.tocsc()
    return [
        columns.indices[begin:end][np.argsort(-columns.data[begin:end], kind="stable")[:top]]
        for begin, end in zip(columns.indptr, columns.indptr[1:], strict=False)
    ]
