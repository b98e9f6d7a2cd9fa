"""The persons behind a name, an id or a mention."""

from dataclasses import dataclass, replace

import numpy as np

from ldadual.columns.arrays import Index, distinct
from ldadual.errors import UserError
from ldadual.ids.artifact import id_texts
from ldadual.ids.overlaps import members_of
from ldadual.query.lookup import (
    find_label,
    find_name,
    mentions_named,
    mentions_with_id,
    near_names,
    persons_identified,
    retirement,
)
from ldadual.query.portraits import Portrait, portray
from ldadual.query.topics import TopicReader, TopicShare
from ldadual.runtime.workers import Workers
from ldadual.store.result import StoredResult

_MAIN_TOPICS = 3


@dataclass
class Person(Portrait):
    id: str
    label: str
    confidence: float  # the mean of its mentions'
    topics: list[TopicShare]


@dataclass
class Answer:
    query: str
    note: str  # how the query was understood, where that is not plain
    persons: list[Person]  # the largest first
    near_names: list[str]


def show(result: StoredResult, query: str, *, records: int | None = None) -> Answer:
    """The persons that `query` stands for. Of several, each lists at most `records` records."""
    result.load_all()
    corpus, query = result.corpus, query.strip()
    persons, by_name = persons_identified(result, query), False
    if not len(persons):
        mentions = mentions_named(corpus, find_name(corpus, query))
        if not len(mentions) and (person := find_label(result, query)) >= 0:
            mentions = np.flatnonzero(result.persons.label == person)
        if not (by_name := len(mentions) > 0):
            mentions = mentions_with_id(corpus, query, bare=True)
        persons = distinct(result.persons.label[mentions])
    if not len(persons):
        near = near_names(corpus, query)
        hint = f"; near names: {'; '.join(near)}" if near else ""
        raise UserError(f"no name, id or mention {query!r} in this result{hint}")
    records = records if len(persons) > 1 else None
    described, near = Workers().side_by_side(
        lambda: describe_persons(result, persons, TopicReader(corpus, result.topics), records),
        lambda: near_names(corpus, query) if by_name else [],
    )
    described.sort(key=lambda person: -person.mentions)
    return Answer(query, retirement(result.ids, query), described, near)


def describe_persons(
    result: StoredResult, persons: Index, reader: TopicReader, records: int | None
) -> list[Person]:
    mentions_of = members_of(result.persons.label, persons.tolist())
    members = [mentions_of[person] for person in persons.tolist()]
    portraits = portray(result.corpus, members, records)
    topics = reader.main_topics(members, _MAIN_TOPICS)
    ids, labels = id_texts(result.ids.number[persons]), result.labels
    return [
        Person(
            **vars(replace(portrait, name=result.ids.names[person])),
            id=id_,
            label=labels[person],
            confidence=float(result.persons.confidence[mentions].mean()),
            topics=shares,
        )
        for person, id_, mentions, portrait, shares in zip(
            persons, ids, members, portraits, topics, strict=True
        )
    ]
