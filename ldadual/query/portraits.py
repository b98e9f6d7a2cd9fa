"""Profiles in a curator's terms: spellings, years, co-authors, venues, topics and records."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ldadual.columns.arrays import Index, group_by, offsets, owners, take_rows
from ldadual.columns.packed import pack, unpack
from ldadual.columns.strings import Strings
from ldadual.columns.texts import look_up
from ldadual.corpus import Corpus
from ldadual.ids.overlaps import count_pairs

MAIN = 5  # co-authors, venues and affiliations in a portrait
# Of a record with thousands of authors only the first count as main co-authors.
_LEADING_AUTHORS = 50


@dataclass
class Counted:
    text: str
    records: int


@dataclass
class Mention:
    """A mention with its record."""

    mention: str
    spelling: str
    year: int | None
    venue: str
    title: str


@dataclass
class Portrait:
    name: str  # the most frequent spelling
    mentions: int
    spellings: list[Counted]
    years: dict[int, int]  # records by year, in order
    coauthors: list[Counted]
    venues: list[Counted]
    affiliations: list[Counted]
    known_ids: list[str]
    records: list[Mention]  # the latest first


def describe_mention(corpus: Corpus, mention: int | np.integer) -> Mention:
    return describe_mentions(corpus, np.array([mention]))[0]


def describe_mentions(corpus: Corpus, mentions: Index) -> list[Mention]:
    record = records_of(corpus, mentions)
    positions = (mentions - corpus.mention_start[record] + 1).tolist()
    return list(
        map(
            Mention,
            map("{}#{}".format, corpus.keys.take(record), positions),
            corpus.spellings.take(corpus.spelling[mentions]),
            [year or None for year in corpus.year[record].tolist()],
            [corpus.venues[venue] if venue >= 0 else "" for venue in corpus.venue[record].tolist()],
            corpus.titles.take(record),
        )
    )


def records_of(corpus: Corpus, mentions: Index) -> Index:
    """`corpus.record[mentions]`, without building that column for a few mentions."""
    return np.asarray(np.searchsorted(corpus.mention_start, mentions, side="right") - 1)


def coauthors_of(corpus: Corpus, mentions: Index) -> tuple[Index, Index]:
    """Each co-author's mention, and before it the index into `mentions` that it goes with."""
    record = records_of(corpus, mentions)
    first = corpus.mention_start[record]
    start = offsets(np.minimum(corpus.mention_start[record + 1] - first, _LEADING_AUTHORS))
    row = owners(start)
    coauthor = (first - start[:-1])[row] + np.arange(len(row))
    others = coauthor != mentions[row]
    return row[others], coauthor[others]


def known_id_columns(corpus: Corpus, mentions: Index) -> tuple[Index, Index]:
    """The curated dblp id and the ORCID of each mention, into `corpus.ids.values`, or -1."""
    dblp = corpus.ids.dblp[mentions]
    curated = look_up(corpus.ids.curated, dblp, False)
    return np.where(curated, dblp, -1), corpus.ids.orcid[mentions]


def portray(
    corpus: Corpus, profiles: Sequence[Index], records: int | None = None
) -> list[Portrait]:
    """A portrait of each profile, with its latest `records` records, or all."""
    if not profiles:
        return []
    start = offsets(np.array([len(profile) for profile in profiles]))
    mentions, profile = np.concatenate(profiles), owners(start)
    record = records_of(corpus, mentions)
    year = corpus.year[record].astype(np.int32)

    def counted(table: Strings, item: Index, most: int | None = MAIN) -> list[list[Counted]]:
        return _worded(leading(profile, item, len(profiles), most), table.__getitem__)

    row, coauthor = coauthors_of(corpus, mentions)
    spelling = corpus.spelling[coauthor]
    coauthor_name = corpus.spelling_name[spelling]
    spelled = dict(zip(coauthor_name.tolist(), spelling.tolist(), strict=True))
    coauthors = _worded(
        leading(profile[row], coauthor_name, len(profiles), MAIN),
        lambda name: corpus.spellings[spelled[name]],
    )
    spellings = counted(corpus.spellings, corpus.spelling[mentions], None)
    venues = counted(corpus.venues, corpus.venue[record])
    affiliations = counted(corpus.affiliations, corpus.affiliation[mentions])
    dblp, orcid = (counted(corpus.ids.values, ids) for ids in known_id_columns(corpus, mentions))
    years = leading(profile, np.where(year > 0, year, -1), len(profiles))
    latest = mentions[np.lexsort((mentions, -year, profile))]
    shown = np.arange(len(latest)) - start[profile] < (len(latest) if records is None else records)
    described, first = describe_mentions(corpus, latest[shown]), offsets(shown)[start]
    return [
        Portrait(
            name=spellings[index][0].text,
            mentions=len(profiles[index]),
            spellings=spellings[index],
            years=dict(sorted(years[index])),
            coauthors=coauthors[index],
            venues=venues[index],
            affiliations=affiliations[index],
            known_ids=[known.text for known in dblp[index] + orcid[index]],
            records=described[first[index] : first[index + 1]],
        )
        for index in range(len(profiles))
    ]


def in_common(corpus: Corpus, left: Index, right: Index) -> dict[str, list[Counted]]:
    """By kind, what two profiles share, with its count on the side that has less of it."""

    def items(mentions: Index) -> tuple[Index, ...]:
        record = records_of(corpus, mentions)
        words = corpus.title_words.word[take_rows(corpus.title_words.start, record)[1]]
        coauthors = corpus.spelling[coauthors_of(corpus, mentions)[1]]
        return coauthors, words, corpus.venue[record], corpus.affiliation[mentions]

    tables = {
        "co-authors": corpus.spellings,
        "title words": corpus.vocabulary,
        "venues": corpus.venues,
        "affiliations": corpus.affiliations,
    }
    common = {}
    for (kind, table), *sides in zip(tables.items(), items(left), items(right), strict=True):
        keys = [corpus.spelling_name[side] if table is corpus.spellings else side for side in sides]
        shown = dict(zip(keys[0].tolist(), sides[0].tolist(), strict=True))
        both = Counter(keys[0].tolist()) & Counter(keys[1].tolist())
        common[kind] = [Counted(table[shown[key]], n) for key, n in both.most_common() if key >= 0]
    return common


def name_spellings(corpus: Corpus) -> Index:
    """The most frequent spelling of each name."""
    uses = np.bincount(corpus.spelling, minlength=len(corpus.spellings))
    best = np.zeros(len(corpus.names), np.int64)
    np.maximum.at(best, corpus.spelling_name, pack(uses, np.arange(len(uses))))
    return unpack(best)[1]


def leading(
    group: Index, item: Index, groups: int, most: int | None = None
) -> list[list[tuple[int, int]]]:
    """Each group's `most` most frequent items, with their counts. An item of -1 is none."""
    known = item >= 0
    owner, value, count = count_pairs(group[known], item[known])
    order = np.lexsort((-count, owner))
    if most is not None:
        order = order[np.arange(len(order)) - np.searchsorted(owner, owner) < most]
    start = np.searchsorted(owner[order], np.arange(groups + 1)).tolist()
    found = list(zip(value[order].tolist(), count[order].tolist(), strict=True))
    return [found[first:end] for first, end in pairwise(start)]


def members_of(label: Index, groups: Index) -> list[Index]:
    """The mentions of each of `groups`, in one pass over `label`."""
    wanted, index = np.unique(groups, return_inverse=True)
    slot = np.full(int(label.max(initial=0)) + 1, -1, np.int32)
    slot[wanted] = np.arange(len(wanted))
    mentions = np.flatnonzero((slot >= 0)[label])
    start, members = group_by(slot[label[mentions]], len(wanted))
    return [mentions[members[start[row] : start[row + 1]]] for row in index]


def _worded(counts: list[list[tuple[int, int]]], text: Callable[[int], str]) -> list[list[Counted]]:
    return [[Counted(text(item), count) for item, count in group] for group in counts]
