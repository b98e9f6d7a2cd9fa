"""What speaks for and against two profiles being one person, under either method."""

from collections.abc import Sequence
from dataclasses import dataclass

from ldadual.columns.arrays import Index
from ldadual.query.portraits import in_common
from ldadual.query.topics import TopicReader, TopicShare
from ldadual.resolve.method import Problem
from ldadual.store.result import StoredResult

_SHARED = 8  # the most shared items to list of each kind


@dataclass
class Weighted:
    text: str
    weight: float


@dataclass
class Assessment:
    score: float  # the classifier's chance that the two are one person
    weights: dict[str, float]  # by kind of evidence: what it adds to the log-odds
    shared: dict[str, list[Weighted]]  # by kind: what both sides have, the weightiest first


def weigh_profiles(result: StoredResult, pairs: Sequence[tuple[Index, Index]]) -> list[Assessment]:
    """Weigh the evidence on each pair of profiles with the result's own classifier."""
    if not pairs:
        return []
    problem = Problem(
        result.corpus, result.topics, result.classifier, evidence=result.stored_evidence
    )
    weighings = result.method.explain(problem, result.persons, pairs)
    topics = TopicReader(result.corpus, result.topics)
    found = []
    for pair, each in zip(pairs, weighings, strict=True):
        shared = each.shared or _counted(result, pair)
        if "topics" not in shared:
            shared["topics"] = _shared_topics(*topics.main_topics(pair, None))
        found.append(_evidence(each.score, each.contributions, shared))
    return found


def _counted(result: StoredResult, pair: tuple[Index, Index]) -> dict[str, list[tuple[str, float]]]:
    """Count what two sides share. This serves a method that does not weigh single items."""
    common = in_common(result.corpus, *pair)
    return {
        kind: [(item.text, float(item.records)) for item in common[kind]]
        for kind in ("co-authors", "title words", "venues")
    }


def _shared_topics(one: list[TopicShare], other: list[TopicShare]) -> list[tuple[str, float]]:
    shares = {topic.topic: topic.share for topic in other}
    both = (topic for topic in one if topic.topic in shares)
    return [(", ".join(topic.words), min(topic.share, shares[topic.topic])) for topic in both]


def _evidence(
    score: float, weights: dict[str, float], shared: dict[str, list[tuple[str, float]]]
) -> Assessment:
    return Assessment(
        float(score),
        {kind: float(weights[kind]) for kind in sorted(weights, key=lambda k: -abs(weights[k]))},
        {
            kind: [
                Weighted(text, float(weight))
                for text, weight in sorted(items, key=lambda item: -item[1])[:_SHARED]
            ]
            for kind, items in shared.items()
        },
    )
