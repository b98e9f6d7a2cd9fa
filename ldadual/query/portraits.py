"""Profiles in a curator's terms: spellings, years, co-authors, venues, topics and records."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ldadual.columns.arrays import (
    Index,
    gather,
    locate,
    look_up,
    offsets,
    owners,
    ranked,
    take_rows,
)
from ldadual.columns.packed import pack, unpack
from ldadual.columns.strings import Strings
from ldadual.corpus import Corpus
from ldadual.query.tallies import Counts, leading, shared_works

MAIN = 5  # co-authors, venues and affiliations in a portrait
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
    """List the co-authors of `mentions`, as indices into `mentions` and the co-authors' mentions.

    This serves as evidence and not as a count, so it takes only the first authors of a long list.
    """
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


class Traits:
    """The mentions of some profiles, and what occurs most often among each profile's."""

    def __init__(self, corpus: Corpus, profiles: Sequence[Index]) -> None:
        self.corpus, self.profiles = corpus, len(profiles)
        self.start = offsets(np.array([len(profile) for profile in profiles]))
        self.mentions, self.profile = np.concatenate(profiles), owners(self.start)
        self.record = records_of(corpus, self.mentions)
        self.year = np.where(corpus.year[self.record] > 0, corpus.year[self.record], -1)

    def tally(self, most: int | None, **more: tuple[Index, ...]) -> dict[str, list[Counts]]:
        """Count each profile's spellings and years, and its `most` frequent other traits, by kind.

        Those are venues, known ids, and the kinds in `more`, each given as the columns `profile`,
        `item` and optionally `count` that `leading` takes.
        """
        corpus, profile = self.corpus, self.profile
        dblp, orcid = known_id_columns(corpus, self.mentions)
        limited = {"venues": corpus.venue[self.record], "dblp": dblp, "orcid": orcid}
        unlimited = {"spellings": corpus.spelling[self.mentions], "years": self.year}
        kinds = {kind: (profile, item) for kind, item in (limited | unlimited).items()} | more
        limits = dict.fromkeys((*unlimited, "by_year"))
        return {
            kind: leading(group, item, self.profiles, limits.get(kind, most), *count)
            for kind, (group, item, *count) in kinds.items()
        }


def portray(
    corpus: Corpus, profiles: Sequence[Index], records: int | None = None
) -> list[Portrait]:
    """A portrait of each profile, with its latest `records` records, or all."""
    if not profiles:
        return []
    traits = Traits(corpus, profiles)
    mentions, profile, start = traits.mentions, traits.profile, traits.start
    coauthors, spelled = _coauthor_names(traits)
    affiliations = profile, corpus.affiliation[mentions]
    tally = traits.tally(MAIN, coauthors=coauthors, affiliations=affiliations)
    latest = mentions[np.lexsort((mentions, -traits.year, profile))]
    shown = np.arange(len(latest)) - start[profile] < (len(latest) if records is None else records)
    described, first = describe_mentions(corpus, latest[shown]), offsets(shown)[start]

    def counted(kind: str, index: int, texts: Strings) -> list[Counted]:
        return [Counted(texts[item], count) for item, count in tally[kind][index]]

    return [
        Portrait(
            name=corpus.spellings[tally["spellings"][index][0][0]],
            mentions=len(profiles[index]),
            spellings=counted("spellings", index, corpus.spellings),
            years=dict(sorted(tally["years"][index])),
            coauthors=[
                Counted(corpus.spellings[spelled[name]], count)
                for name, count in tally["coauthors"][index]
            ],
            venues=counted("venues", index, corpus.venues),
            affiliations=counted("affiliations", index, corpus.affiliations),
            known_ids=[
                corpus.ids.values[i] for i, _ in tally["dblp"][index] + tally["orcid"][index]
            ],
            records=described[first[index] : first[index + 1]],
        )
        for index in range(len(profiles))
    ]


def _coauthor_names(traits: Traits) -> tuple[tuple[Index, ...], dict[int, int]]:
    """Count how often each name is a co-author of each profile. Also give each name a spelling."""
    corpus, record = traits.corpus, traits.record
    records = record[::-1][np.sort(ranked(record[::-1])[1])][::-1]
    spelling, start = gather(corpus.spelling, corpus.mention_start, records)
    name = corpus.spelling_name[spelling]
    profile, beside, count = shared_works(traits.profile, record, records[owners(start)], name)
    own_name = corpus.spelling_name[corpus.spelling[traits.mentions]]
    np.subtract.at(count, locate(pack(traits.profile, own_name), pack(profile, beside)), 1)
    names, last, _ = ranked(name[::-1])
    spelled = dict(zip(names.tolist(), spelling[::-1][last].tolist(), strict=True))
    return (profile, beside, count), spelled


def in_common(corpus: Corpus, left: Index, right: Index) -> dict[str, list[Counted]]:
    """List what two profiles share, by kind, each with the smaller of its two counts."""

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
