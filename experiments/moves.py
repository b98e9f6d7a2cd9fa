"""Labelled persons who move, and pairs of persons who are in different countries at once."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from ldadual.columns.arrays import Index, Int32
from ldadual.columns.dictionary import Lists
from ldadual.corpus import Corpus
from ldadual.evidence.address_parts import AddressParts

_SAME_YEARS = 2  # two persons are in their countries at once if both publish in so many years


@dataclass
class Career:
    """Where and when a labelled person published, by the mentions that have an affiliation."""

    mentions: list[int] = field(default_factory=list)
    years: list[int] = field(default_factory=list)
    institutions: list[set[int]] = field(default_factory=list)
    countries: set[int] = field(default_factory=set)
    venues: Counter[int] = field(default_factory=Counter)

    @property
    def has_moved(self) -> bool:
        """Whether the mentions up to some year share no institution with those after it."""
        for year in sorted(set(self.years))[:-1]:
            held: tuple[set[int], set[int]] = set(), set()
            for own_year, institutions in zip(self.years, self.institutions, strict=True):
                held[own_year > year].update(institutions)
            if not held[0] & held[1]:
                return True
        return False


def careers(corpus: Corpus, person: Int32, mentions: Index) -> dict[int, Career]:
    """The careers of the labelled persons among the `mentions`."""
    parts = AddressParts.of(corpus)
    found: defaultdict[int, Career] = defaultdict(Career)
    for mention in mentions[person[mentions] >= 0].tolist():
        record, affiliation = corpus.record[mention], corpus.affiliation[mention]
        institutions = _items(parts.institutions, affiliation)
        if institutions and corpus.year[record]:
            career = found[int(person[mention])]
            career.mentions.append(mention)
            career.years.append(int(corpus.year[record]))
            career.institutions.append(institutions)
            career.countries |= _items(parts.countries, affiliation)
            career.venues[int(corpus.venue[record])] += 1
    return found


def abroad_at_once(corpus: Corpus, found: dict[int, Career], most: int) -> list[tuple[int, int]]:
    """Draw pairs of persons who mostly write for one venue, in the same years, from different
    countries and never together. No person is in two pairs."""
    by_venue = defaultdict(list)
    for person, career in found.items():
        if career.countries and len(set(career.years)) >= _SAME_YEARS:
            by_venue[career.venues.most_common(1)[0][0]].append(person)
    pairs, paired = [], set[int]()
    for persons in by_venue.values():
        for pair in combinations(persons, 2):
            one, other = (found[person] for person in pair)
            if (
                paired.isdisjoint(pair)
                and one.countries.isdisjoint(other.countries)
                and len(set(one.years) & set(other.years)) >= _SAME_YEARS
                and set(corpus.record[one.mentions]).isdisjoint(corpus.record[other.mentions])
            ):
                paired.update(pair)
                pairs.append(pair)
    return [pairs[row] for row in np.random.default_rng(0).permutation(len(pairs))[:most]]


def _items(column: Lists, row: int) -> set[int]:
    return set(column.item[column.start[row] : column.start[row + 1]].tolist() if row >= 0 else ())
