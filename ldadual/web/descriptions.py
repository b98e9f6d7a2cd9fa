"""Persons and records as the views show them."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ldadual.columns.arrays import Index, offsets, owners, take_rows
from ldadual.columns.strings import Strings
from ldadual.corpus import Corpus
from ldadual.ids.artifact import id_texts
from ldadual.query.portraits import MAIN, coauthors_of, known_id_columns, leading, records_of
from ldadual.store.result import StoredResult
from ldadual.web.opened import Data, Opened

_TOPICS = 3  # of a person
_AUTHORS = 8  # of a record in a list


def named(result: StoredResult, persons: Index | Sequence[int]) -> list[Data]:
    """Enough for a link to each person."""
    persons = np.asarray(persons, np.int64)
    ids, names = id_texts(result.ids.number[persons]), result.ids.names.take(persons)
    return [{"id": text, "name": name} for text, name in zip(ids, names, strict=True)]


def describe_persons(opened: Opened, persons: Index, most: int | None = MAIN) -> list[Data]:
    return describe_profiles(opened, [opened.search.members(person) for person in persons], most)


def describe_profiles(
    opened: Opened, profiles: Sequence[Index], most: int | None = MAIN
) -> list[Data]:
    """Each person, or part of one, with its `most` co-authors, venues and affiliations, or all."""
    if not profiles:
        return []
    result, count = opened.result, len(profiles)
    corpus, label = result.corpus, result.persons.label
    mentions = np.concatenate(profiles)
    profile = owners(offsets(np.array([len(own) for own in profiles])))
    record = records_of(corpus, mentions)
    year = np.where(corpus.year[record] > 0, corpus.year[record], -1)

    def counted(table: Strings, item: Index, most: int | None) -> list[list[Data]]:
        return [
            [{"text": table[value], "records": records} for value, records in own]
            for own in leading(profile, item, count, most)
        ]

    row, coauthor = coauthors_of(corpus, mentions)
    coauthors = leading(profile[row], label[coauthor], count, most)
    links = iter(named(result, [person for own in coauthors for person, _ in own]))
    id_columns = (*known_id_columns(corpus, mentions), corpus.ids.vendor[mentions])
    ids = zip(*(counted(corpus.ids.values, column, MAIN) for column in id_columns), strict=True)
    columns: dict[str, list] = {
        "mentions": [len(own) for own in profiles],
        "confidence": [float(result.persons.confidence[own].mean()) for own in profiles],
        "spellings": counted(corpus.spellings, corpus.spelling[mentions], None),
        "years": [dict(sorted(own)) for own in leading(profile, year, count)],
        "coauthors": [
            [
                {"id": link["id"], "text": link["name"], "records": records}
                for (_, records), link in zip(own, links, strict=False)
            ]
            for own in coauthors
        ],
        "venues": counted(corpus.venues, corpus.venue[record], most),
        "affiliations": _affiliations(result, mentions, profile, year, most),
        "known_ids": [[known["text"] for kind in own for known in kind] for own in ids],
        "topics": [
            [", ".join(topic.words) for topic in own]
            for own in opened.topics.main_topics(profiles, _TOPICS)
        ],
    }
    return [
        person | {name: column[index] for name, column in columns.items()}
        for index, person in enumerate(named(result, label[[own[0] for own in profiles]]))
    ]


def _affiliations(
    result: StoredResult, mentions: Index, profile: Index, year: Index, most: int | None
) -> list[list[Data]]:
    """Each profile's main affiliations, each with its records by year."""
    profiles = int(profile[-1]) + 1
    if not len(result.corpus.affiliations):
        return [[] for _ in range(profiles)]
    lists = result.corpus.mention_affiliations
    start, items = take_rows(lists.start, mentions)
    row, item = owners(start), lists.item[items]
    bounds = pairwise(np.searchsorted(profile[row], np.arange(profiles + 1)))
    described = []
    for own, (first, end) in zip(leading(profile[row], item, profiles, most), bounds, strict=True):
        entries = []
        for value, records in own:
            years = year[row[first:end][item[first:end] == value]]
            known, counts = np.unique(years[years > 0], return_counts=True)
            by_year = dict(zip(known.tolist(), counts.tolist(), strict=True))
            entries.append({"text": lists.values[value], "records": records, "years": by_year})
        described.append(entries)
    return described


def describe_record(opened: Opened, record: int | np.integer) -> Data:
    """With the persons of its first authors, and the number of records that its work has."""
    corpus, result = opened.result.corpus, opened.result
    entry = describe_copy(corpus, record)
    persons = result.persons.label[corpus.mention_start[record] :][: len(entry["authors"])]
    for author, text in zip(entry["authors"], id_texts(result.ids.number[persons]), strict=True):
        author["id"] = text
    return entry | {"copies": 1 + int(np.sum(corpus.works.record == corpus.work[record]))}


def describe_copy(corpus: Corpus, record: int | np.integer) -> Data:
    """A record as its file has it."""
    spellings = corpus.spelling[slice(*corpus.mention_start[record : record + 2])]
    return brief_record(corpus, record) | {
        "doi": corpus.dois[record],
        "volume": corpus.volume.text(record),
        "pages": corpus.pages.text(record),
        "citations": int(corpus.citations[record]) if corpus.citations[record] >= 0 else None,
        "source": corpus.sources[corpus.source[record]],
        "authors": [{"name": name} for name in corpus.spellings.take(spellings[:_AUTHORS])],
        "author_count": len(spellings),
    }


def brief_record(corpus: Corpus, record: int | np.integer) -> Data:
    venue = corpus.venue[record]
    return {
        "key": corpus.keys[record],
        "title": corpus.titles[record],
        "year": int(corpus.year[record]) or None,
        "venue": corpus.venues[venue] if venue >= 0 else "",
    }


def describe_mentions(opened: Opened, mentions: Index, *, brief: bool = False) -> list[Data]:
    """Each mention with its record."""
    corpus, confidence = opened.result.corpus, opened.result.persons.confidence
    return [
        (brief_record(corpus, record) if brief else describe_record(opened, record))
        | {
            "mention": f"{corpus.keys[record]}#{mention - corpus.mention_start[record] + 1}",
            "spelling": corpus.spellings[corpus.spelling[mention]],
            "confidence": float(confidence[mention]),
        }
        | ({} if brief else {"affiliations": affiliations_of(opened, mention)})
        for mention, record in zip(mentions, records_of(corpus, mentions), strict=True)
    ]


def affiliations_of(opened: Opened, mention: int | np.integer) -> list[str]:
    corpus = opened.result.corpus
    return corpus.mention_affiliations.texts(mention) if len(corpus.affiliations) else []


def latest_first(opened: Opened, mentions: Index) -> Index:
    corpus = opened.result.corpus
    return mentions[np.lexsort((mentions, -corpus.year[records_of(corpus, mentions)]))]
