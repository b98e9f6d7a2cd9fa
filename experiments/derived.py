"""Labelled bibliographies of many shapes, cut from a larger one.

A classifier that has met one corpus learns how ambiguous that corpus's names are. These differ in
size, in how they were collected, in how names are written and in which fields they have, so it
has to read the ambiguity from the names and the profiles instead.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.random import Generator

from experiments.consortia import invented_papers
from experiments.moves import abroad_at_once, careers
from experiments.renaming import Words, renamed_mentions
from ldadual.columns.arrays import Index, Int32, Int64, distinct, take_rows
from ldadual.columns.packed import distinct_pairs
from ldadual.corpus import Corpus
from ldadual.names.commonness import Commonness
from ldadual.names.parsing import PARTICLES, Name
from ldadual.names.words import NameWords

Row = dict[str, Any]


@dataclass(frozen=True)
class Recipe:
    source: str
    collected: str  # the name of a method of `Source`
    amount: int
    initials: float = 0.0  # the share of records whose given names are cut to initials
    middle: bool = True  # whether cut names keep their middle initials
    # The fields left out, between spaces. Without "ties", affiliations are the record's and not
    # its authors'; without "later-affiliations", only the first author has one.
    without: str = ""
    consortia: int = 0  # how many invented ones are added
    renamed: float = 0.0  # the share of persons who get a second surname
    abroad: int = 0  # how many persons take the name of one who is in another country at the time
    free: bool = False  # whether free labels take the place of the source's own


@dataclass
class Collection:
    records: Index
    lent: dict[int, int] = field(default_factory=dict)  # another's spelling, by person
    searched: set[int] = field(default_factory=set)  # mentions cut to an initial and a surname
    renamed: dict[int, Words] = field(default_factory=dict)  # by mention


@dataclass(eq=False)
class Source:
    corpus: Corpus
    person: Int32  # by mention; -1 if unlabelled
    rows: dict[str, Row] = field(default_factory=dict)  # by key, if it was read from JSON Lines

    @cached_property
    def commonness(self) -> Commonness:
        return Commonness.of(self.corpus, NameWords.of(self.corpus))

    @cached_property
    def sizes(self) -> Int64:
        return np.bincount(self.person[self.person >= 0])

    def whole(self, _: int, random: Generator) -> Collection:
        return Collection(np.arange(self.corpus.records))

    def at_random(self, records: int, random: Generator) -> Collection:
        """A thin sample, as in a reading list."""
        chosen = random.choice(
            self.corpus.records, min(records, self.corpus.records), replace=False
        )
        return Collection(chosen)

    def by_venue(self, records: int, random: Generator) -> Collection:
        """Whole venues, as in a society's library or a search by subject."""
        size = np.bincount(self.corpus.venue + 1)[1:]
        venues = random.permutation(
            np.flatnonzero((size <= records) & (size >= min(records / 30, 300)))
        )
        venues = venues[: np.searchsorted(np.cumsum(size[venues]), records) + 1]
        return Collection(np.flatnonzero(np.isin(self.corpus.venue, venues)))

    def by_author(self, authors: int, random: Generator) -> Collection:
        """All the records of some busy authors, as on their pages."""
        busy = np.flatnonzero(self.sizes >= (100 if authors < 10 else 30))
        return self._records_of(np.isin(self.person, random.choice(busy, authors, replace=False)))

    def by_crawl(self, authors: int, random: Generator) -> Collection:
        """The pages of one busy author's co-authors, and of theirs, as in an institute's list."""
        chosen = random.choice(np.flatnonzero(self.sizes >= 150), 1)
        while True:
            collection = self._records_of(np.isin(self.person, chosen))
            if len(chosen) >= authors:
                return collection
            met = distinct(self.person[np.isin(self.corpus.record, collection.records)])
            met = random.permutation(np.setdiff1d(met[(met >= 0) & (self.sizes[met] >= 8)], chosen))
            chosen = np.append(chosen, met[: min(authors - len(chosen), 5 * len(chosen))])

    def by_name(self, names: int, random: Generator) -> Collection:
        """What a search for some shared names finds."""
        name = self.corpus.name
        shared = np.flatnonzero(self._persons_under(name) >= 2)
        chosen = random.choice(shared, min(names, len(shared)), replace=False)
        return self._records_of(np.isin(name, chosen) & (self.person >= 0))

    def by_initial(self, names: int, random: Generator) -> Collection:
        """What a search for some initials and surnames finds, with those names written so."""
        return self._by_initial(names, random, self.person >= 0)

    def by_initial_established(self, names: int, random: Generator) -> Collection:
        """The same, of authors with several records only."""
        return self._by_initial(names, random, np.append(self.sizes, np.int64(0))[self.person] >= 5)

    def by_lent_name(self, names: int, random: Generator) -> Collection:
        """A search for common names, simulated by lending each to persons with rare ones."""
        corpus, bearers = self.corpus, np.exp(self.commonness.bearers)
        two_words = self.commonness.traits[:, -2:] == (2, 0)
        common = np.flatnonzero((bearers >= 1) & two_words.all(axis=1))
        weight = np.sqrt(bearers[common])
        borrowed = np.full(len(self.sizes) + 1, -1)
        scale = random.uniform(0.3, 1.5)
        for name in random.choice(common, names, replace=False, p=weight / weight.sum()):
            borrowers = random.choice(
                np.flatnonzero(self.sizes), 2 + random.poisson(scale * bearers[name])
            )
            borrowed[borrowers] = np.argmax(corpus.spelling_name == name)
        collection = self._records_of(borrowed[self.person] >= 0)
        collection.lent = {int(p): borrowed[p] for p in np.flatnonzero(borrowed >= 0)}
        return collection

    def _lend_some(self, collection: Collection, random: Generator) -> None:
        """By free labels no rare name is ever shared. Make a few so, the commoner the likelier."""
        mentions = take_rows(self.corpus.mention_start, collection.records)[1]
        persons, first = np.unique(self.person[mentions], return_index=True)
        free = (persons >= 0) & ~np.isin(persons, list(collection.lent))
        persons, example = persons[free], mentions[first[free]]
        bearers = np.exp(self.commonness.bearers[self.corpus.name[example]])
        lenders = np.flatnonzero(random.random(len(persons)) < 0.015 + 0.2 * bearers**0.7)
        borrowers = random.permutation(np.delete(persons, lenders))
        collection.lent |= dict(
            zip(borrowers.tolist(), self.corpus.spelling[example[lenders]], strict=False)
        )

    def _by_initial(self, names: int, random: Generator, eligible: Any) -> Collection:
        short = self.commonness.short[self.corpus.name]
        persons = self._persons_under(np.where(eligible, short, short.max() + 1))[:-1]
        weight = np.where(persons >= 4, persons.clip(max=60) ** 2.0, 0)
        chosen = random.choice(len(persons), names, replace=False, p=weight / weight.sum())
        mentions = np.flatnonzero(np.isin(short, chosen) & eligible)
        return Collection(distinct(self.corpus.record[mentions]), searched=set(mentions.tolist()))

    def _persons_under(self, key: Index) -> Int64:
        labelled = self.person >= 0
        keys = distinct_pairs(key[labelled], self.person[labelled])[0]
        return np.bincount(keys, minlength=key.max() + 1)

    def _records_of(self, mentions: Any) -> Collection:
        return Collection(distinct(self.corpus.record[mentions]))

    def derive(self, recipe: Recipe, seed: int) -> list[tuple[Row, Int32]]:
        """Each record in our JSON Lines form, with its mentions' persons."""
        corpus, random = self.corpus, np.random.default_rng(seed)
        collection = getattr(self, recipe.collected)(recipe.amount, random)
        if recipe.source == "free":
            self._lend_some(collection, random)
        mentions = take_rows(corpus.mention_start, collection.records)[1]
        if recipe.abroad:
            found = careers(corpus, self.person, mentions)
            pairs = abroad_at_once(corpus, found, recipe.abroad)
            collection.lent |= {a: corpus.spelling[found[b].mentions[0]] for a, b in pairs}
        if recipe.renamed:
            given = self.person, mentions, recipe.renamed, random
            collection.renamed = renamed_mentions(corpus, *given)
        rows = []
        for row in np.sort(collection.records):
            own = range(corpus.mention_start[row], corpus.mention_start[row + 1])
            cut = random.random() < recipe.initials
            names = [self._written(collection, mention, cut, recipe.middle) for mention in own]
            record = self.rows.get(corpus.keys[row]) or self._row(row)
            authors = [a | {"name": n} for a, n in zip(record["authors"], names, strict=True)]
            record = _without(record | {"authors": authors}, recipe.without.split())
            rows.append((record, self.person[own.start : own.stop]))
        return [*rows, *invented_papers(rows, recipe.consortia, random)]

    def _written(self, collection: Collection, mention: int, cut: bool, middle: bool) -> str:
        """A mention's name in the collection, with its given names `cut` to initials or not."""
        spelling = self.corpus.spelling[mention]
        if mention in collection.searched:
            cut, middle = True, False
        else:
            spelling = collection.lent.get(self.person[mention], spelling)
        if mention in collection.renamed:
            *given, surname = collection.renamed[mention]
        elif cut and not (name := Name.from_form(self.corpus.forms[spelling])).group:
            *given, surname = name.words
        else:
            return self.corpus.spellings[spelling]
        if cut:
            given = given[:1] + [word for word in given[1:] if middle and word not in PARTICLES]
        words = (f"{word[0]}." if cut or len(word) == 1 else word for word in given)
        return " ".join(word.capitalize() for word in (*words, surname))

    def _row(self, row: int) -> Row:
        corpus = self.corpus
        return {
            "key": corpus.keys[row],
            "title": corpus.titles[row],
            "venue": corpus.venues[corpus.venue[row]] if corpus.venue[row] >= 0 else "",
            "year": int(corpus.year[row]),
            "authors": [{}] * int(corpus.mention_start[row + 1] - corpus.mention_start[row]),
        }


def _without(record: Row, left_out: list[str]) -> Row:
    authors = [{k: v for k, v in a.items() if k not in left_out} for a in record["authors"]]
    if "ties" in left_out:
        given = (author.pop("affiliation", "") for author in authors)
        record = record | {"affiliations": list(dict.fromkeys(filter(None, given)))}
    if "later-affiliations" in left_out:
        for author in authors[1:]:
            author.pop("affiliation", "")
    return {k: v for k, v in record.items() if v and k not in left_out} | {"authors": authors}
