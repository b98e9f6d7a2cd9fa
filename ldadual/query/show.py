"""The persons behind a name, an id or a mention."""

import re
from dataclasses import dataclass, replace

import numpy as np

from ldadual.columns.arrays import Index, distinct
from ldadual.errors import UserError
from ldadual.ids.artifact import id_texts
from ldadual.query.lookup import (
    find_label,
    find_mention,
    find_name,
    find_person,
    mentions_named,
    near_names,
)
from ldadual.query.portraits import Portrait, members_of, portray
from ldadual.query.topics import TopicReader, TopicShare
from ldadual.runtime.workers import Workers
from ldadual.store.result import StoredResult

_MAIN_TOPICS = 3
_NUMBERED = re.compile(
    r"-[0-9]+(,|$)"
)  # a label without a number is also a name, and shows all of it


@dataclass
class Person(Portrait):
    id: str
    label: str
    confidence: float  # the mean of its mentions'
    topics: list[TopicShare]


@dataclass
class Found:
    query: str
    note: str  # how the query was understood, where that is not plain
    persons: list[Person]  # the largest first
    near_names: list[str]


def show(result: StoredResult, query: str, *, records: int | None = None) -> Found:
    """The persons that `query` stands for. Of several, each lists at most `records` records."""
    result.load_all()
    corpus, query = result.corpus, query.strip()
    note, by_name = "", False
    if (person := find_person(result.ids, query)) >= 0:
        persons = np.array([person])
        if result.ids[person] != query.lower():
            note = f"{query} is retired; its records went to {result.ids[person]}."
    elif _NUMBERED.search(query) and (person := find_label(result, query)) >= 0:
        persons = np.array([person])
    else:
        mentions = _mentions_by_key(result, query)
        if not len(mentions):
            mentions = mentions_named(corpus, find_name(corpus, query))
            by_name = True
        if not len(mentions) and (person := find_label(result, query)) >= 0:
            mentions = np.flatnonzero(result.persons.label == person)
        if not len(mentions):
            near = near_names(corpus, query)
            hint = f"; near names: {'; '.join(near)}" if near else ""
            raise UserError(f"no name, id or mention {query!r} in this result{hint}")
        persons = distinct(result.persons.label[mentions])
    records = records if len(persons) > 1 else None
    described, near = Workers().side_by_side(
        lambda: describe_persons(result, persons, TopicReader(corpus, result.topics), records),
        lambda: near_names(corpus, query) if by_name else [],
    )
    return Found(query, note, sorted(described, key=lambda person: -person.mentions), near)


def describe_persons(
    result: StoredResult, persons: Index, reader: TopicReader, records: int | None
) -> list[Person]:
    members = members_of(result.persons.label, persons)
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


def _mentions_by_key(result: StoredResult, query: str) -> Index:
    """The mention written `KEY#POSITION`, or those that carry an ORCID or a source's own id."""
    ids = result.corpus.ids
    if (value := ids.values.find(query)) >= 0:
        return np.flatnonzero((ids.dblp == value) | (ids.orcid == value) | (ids.vendor == value))
    mention = find_mention(result.corpus, query)
    return np.array([mention] if mention >= 0 else [], np.int64)
