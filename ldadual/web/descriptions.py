"""Persons and records as the views show them."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ldadual.columns.arrays import Bool, Index, gather, owners, take_rows
from ldadual.columns.packed import distinct_pairs, pack
from ldadual.columns.strings import Strings
from ldadual.corpus import Corpus
from ldadual.ids.artifact import id_texts
from ldadual.query.portraits import MAIN, Traits, records_of
from ldadual.query.tallies import shared_works
from ldadual.store.result import StoredResult
from ldadual.web.opened import Data, Opened

_TOPICS = 3  # of a person
_AUTHORS = 8  # of a record in a list


def named(result: StoredResult, persons: Index | Sequence[int]) -> list[Data]:
    """Return each person's id and name, which is enough for a link."""
    persons = np.asarray(persons, np.int64)
    ids, names = id_texts(result.ids.number[persons]), result.ids.names.take(persons)
    return [{"id": text, "name": name} for text, name in zip(ids, names, strict=True)]


def describe_persons(opened: Opened, persons: Index, most: int | None = MAIN) -> list[Data]:
    return describe_profiles(opened, [opened.search.members(person) for person in persons], most)


def describe_profiles(
    opened: Opened, profiles: Sequence[Index], most: int | None = MAIN
) -> list[Data]:
    """Describe persons, or parts of them, given as their mentions.

    Each lists its `most` frequent co-authors, venues and affiliations, or all of them.
    """
    if not profiles:
        return []
    result, corpus = opened.result, opened.result.corpus
    traits, person = Traits(corpus, profiles), result.persons.label[[own[0] for own in profiles]]
    place, affiliation = _affiliations(result, traits.mentions)
    at, workplace = _workplaces(result, place, affiliation)
    by_year = np.where(traits.year[at] > 0, pack(workplace, traits.year[at]), -1)
    tally = traits.tally(
        most,
        coauthors=_coauthors(opened, traits, person),
        vendor=(traits.profile, corpus.ids.vendor[traits.mentions]),
        affiliations=(traits.profile[place], affiliation),
        workplaces=(traits.profile[at], workplace),
        by_year=(traits.profile[at], by_year),
    )
    links = iter(named(result, [other for own in tally["coauthors"] for other, _ in own]))
    topics = opened.topics.main_topics(profiles, _TOPICS)

    def describe(index: int) -> Data:
        def counted(kind: str, texts: Strings) -> list[Data]:
            return [{"text": texts[item], "records": n} for item, n in tally[kind][index]]

        years = defaultdict[int, dict[int, int]](dict)
        for packed, records in sorted(tally["by_year"][index]):
            years[packed >> 32][packed & 0xFFFFFFFF] = records
        known = (tally[kind][index][:MAIN] for kind in ("dblp", "orcid", "vendor"))
        return {
            "mentions": len(profiles[index]),
            "confidence": float(result.persons.confidence[profiles[index]].mean()),
            "spellings": counted("spellings", corpus.spellings),
            "years": dict(sorted(tally["years"][index])),
            "coauthors": [
                {"id": link["id"], "text": link["name"], "records": works}
                for (_, works), link in zip(tally["coauthors"][index], links, strict=False)
            ],
            "venues": counted("venues", corpus.venues),
            "affiliations": counted("affiliations", result.institutions.affiliations),
            "workplaces": [
                _workplace(result, item) | {"records": n, "years": years[item]}
                for item, n in tally["workplaces"][index]
            ],
            "known_ids": [corpus.ids.values[value] for kind in known for value, _ in kind],
            "topics": [", ".join(topic.words) for topic in topics[index]],
        }

    return [link | describe(index) for index, link in enumerate(named(result, person))]


def _coauthors(opened: Opened, traits: Traits, person: Index) -> tuple[Index, ...]:
    """Return three columns: a profile, a co-author, and the works that they share.

    The counts are those of the network. `person` is each profile's own, who is no co-author.
    """
    corpus, counts = traits.corpus, opened.works.is_work[traits.record]
    profile, work = distinct_pairs(traits.profile[counts], corpus.work[traits.record[counts]])
    copies = corpus.works.duplicate[np.isin(corpus.works.record, work)]
    records = np.union1d(work, copies)
    authors, start = gather(opened.result.persons.label, corpus.mention_start, records)
    profile, other, works = shared_works(
        profile, work, *distinct_pairs(corpus.work[records][owners(start)], authors)
    )
    return profile, np.where(other == person[profile], -1, other), works


def _affiliations(result: StoredResult, mentions: Index) -> tuple[Index, Index]:
    """List the affiliations of `mentions`, as indices into `mentions` and affiliations."""
    listed, row = result.institutions.listed, result.corpus.affiliation[mentions]
    affiliation, start = gather(listed.item, listed.start, row, most=len(listed.item))
    return owners(start), affiliation


def _workplaces(result: StoredResult, place: Index, affiliation: Index) -> tuple[Index, Index]:
    """Turn the two columns of `_affiliations` into indices of mentions and their institutions.

    An affiliation that names no institution stands for itself, numbered after the institutions.
    """
    found = result.institutions
    start, link = take_rows(found.links.start, affiliation)
    row, institution = owners(start), found.links.institution[link]
    item = np.where(institution >= 0, institution, len(found.names) + affiliation[row])
    return distinct_pairs(place[row], item)


def _workplace(result: StoredResult, item: int) -> Data:
    found = result.institutions
    if item < len(found.names):
        return {"key": found.names[item], "text": found.names[item]}
    return {"text": found.affiliations[item - len(found.names)]}


def at_institution(result: StoredResult, mentions: Index, institution: int) -> Bool:
    """Tell which mentions gave an address at the institution."""
    at, workplace = _workplaces(result, *_affiliations(result, mentions))
    return np.isin(np.arange(len(mentions)), at[workplace == institution])


def describe_record(opened: Opened, record: int | np.integer) -> Data:
    """Describe a record, with its first authors' persons and its work's number of records."""
    corpus, result = opened.result.corpus, opened.result
    entry = describe_copy(corpus, record)
    persons = result.persons.label[corpus.mention_start[record] :][: len(entry["authors"])]
    for author, text in zip(entry["authors"], id_texts(result.ids.number[persons]), strict=True):
        author["id"] = text
    return entry | {"copies": 1 + int(np.sum(corpus.works.record == corpus.work[record]))}


def describe_copy(corpus: Corpus, record: int | np.integer) -> Data:
    """Describe a record as its file has it, without persons."""
    spellings = corpus.spelling[slice(*corpus.mention_start[record : record + 2])]
    return brief_record(corpus, record) | {
        "doi": corpus.dois[record],
        "volume": corpus.volume.text(record),
        "issue": corpus.issue.text(record),
        "pages": corpus.pages.text(record),
        "type": corpus.type.text(record),
        "retracted": bool(corpus.retracted[record]),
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
    """Describe each mention with its record. `brief` leaves out authors and affiliations."""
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
    row = opened.result.corpus.affiliation[mention]
    return opened.result.institutions.listed.texts(row) if row >= 0 else []


def latest_first(opened: Opened, mentions: Index) -> Index:
    corpus = opened.result.corpus
    return mentions[np.lexsort((mentions, -corpus.year[records_of(corpus, mentions)]))]
