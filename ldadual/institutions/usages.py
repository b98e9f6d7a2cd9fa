"""The names that may be institutions, each at the sites where the corpus has it."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ldadual.columns.arrays import Index, Int32, UInt8, counts_of, gather, ranked
from ldadual.columns.dictionary import Labels, Lists, used_rows
from ldadual.columns.packed import pack
from ldadual.columns.texts import numbered
from ldadual.institutions.addresses import CANDIDATE, INSTITUTION, Addresses
from ldadual.institutions.places import Site, states
from ldadual.institutions.tokens import has_class

Key = frozenset[str]

# Names that the institutions of several cities share, besides those of American states.
SYSTEMS = {
    frozenset(terms.split())
    for terms in """
        california univ; texas univ; california state univ; newyork state univ; quebec univ;
        london univ; ireland natl univ; fed inst swiss tech; indian inst tech; inst natl tech; infn;
        indian inst management; educ indian inst res sci; indian informat inst tech;
        azad islamic univ; all india inst med sci
    """.split(";")
}
_USUAL = 0.9  # a name with this share of its uses in one country or city is taken to be there


class OrganisationName(NamedTuple):
    """One spelling of an organisation's name."""

    text: str
    kind: str
    terms: tuple[str, ...]
    classes: str  # of the terms
    key: Key  # the terms that identify it, with compounds taken apart

    @property
    def is_common(self) -> bool:
        """Whether it is so short and plain that many cities have one: `Institute of Physics`."""
        return self.kind.islower() and len(self.key) < 3

    @property
    def has_campuses(self) -> bool:
        """Whether only its city says which institution it is, as with `University of Alabama`."""
        return self.key in SYSTEMS or (
            self.classes in ("UR", "RU") and not self.key.isdisjoint(states())
        )


class Usage(NamedTuple):
    """A name at a site, and how many addresses have it there."""

    name: OrganisationName
    site: Site
    uses: int


@dataclass(eq=False)
class Usages:
    """The phrases that may be the institution of their address."""

    listed: list[Usage]
    usage: Int32  # by item of the addresses; -1 for one that is no candidate
    spelling: Labels  # by item

    @classmethod
    def of(cls, addresses: Addresses, sites: list[Site], site: Int32) -> "Usages":
        """`site` is each address's, among the distinct `sites`."""
        item = np.flatnonzero(has_class(addresses.role, INSTITUTION + CANDIDATE))
        _, first, phrase = ranked(addresses.phrase[item])
        texts, text = numbered(addresses.texts(item[first]))
        example, text = item[first[ranked(text)[1]]], text[phrase]
        terms = terms_of(*addresses.tokens.terms(addresses.phrase_start), addresses.phrase[example])
        kinds = addresses.kind[example].tobytes().decode()
        names = [
            _name(text, kind, *each) for text, kind, each in zip(texts, kinds, terms, strict=True)
        ]

        site = site[addresses.address[item]]
        _, first, rank = ranked(pack(text, site))
        rows = zip(
            text[first].tolist(), site[first].tolist(), counts_of(rank).tolist(), strict=True
        )
        listed = [Usage(names[name], sites[place], uses) for name, place, uses in rows]
        usage, spelling = np.full((2, len(addresses.phrase)), -1, np.int32)
        usage[item], spelling[item] = rank, text
        return cls(_with_usual_sites(listed), usage, Labels(texts, spelling))


def terms_of(terms: Lists, classes: UInt8, rows: Index) -> list[tuple[tuple[str, ...], str]]:
    """Convert some rows of what `Tokens.terms` returns to tuples of terms, with their classes."""
    term, start = gather(terms.item, terms.start, rows)
    letters = gather(classes, terms.start, rows)[0].tobytes().decode()
    used, moved = used_rows(len(terms.values), term)
    texts = np.array(list(terms.values.take(used)), object)[moved[term]].tolist()
    return [(tuple(texts[at:end]), letters[at:end]) for at, end in pairwise(start.tolist())]


def key_of(terms: tuple[str, ...]) -> Key:
    key = frozenset(" ".join(terms).split())
    return key - {"univ"} if "polytech" in key else key


def _name(text: str, kind: str, terms: tuple[str, ...], classes: str) -> OrganisationName:
    """Make a name, dropping a country or an acronym at either end if the rest is a whole name."""
    if len(terms) > 2 and classes[-1] == "K" and not {*classes}.isdisjoint("NAP"):
        terms, classes = terms[:-1], classes[:-1]
    if "A" in classes and not text.isupper():
        for at, rest in ((-1, slice(-1)), (0, slice(1, None))):
            while len(terms) > 2 and classes[at] == "A" and _spare(terms[at], terms[rest], classes):
                terms, classes = terms[rest], classes[rest]
    return OrganisationName(text, kind, terms, classes, key_of(terms))


def _spare(acronym: str, terms: tuple[str, ...], classes: str) -> bool:
    """Tell whether an acronym can go: the rest has a proper name, or is what it abbreviates."""
    strays = sum(term[0] not in acronym for term in terms)
    own = "NYPR" if "U" in classes and classes[-1] == "A" and acronym.strip("ivx") else "NY"
    return not {*classes}.isdisjoint(own) or strays <= (len(terms) > 3)


def _with_usual_sites(usages: list[Usage]) -> list[Usage]:
    """Place a name that lacks its country or city where the corpus nearly always has it."""
    lacking = {name.key for name, site, _ in usages if _is_vague(site) and not name.is_common}
    seen: dict[Key, Counter[Site]] = defaultdict(Counter)
    for name, site, uses in usages:
        if site.country and not site.guessed and name.key in lacking:
            seen[name.key][site] += uses
    usual: dict[tuple[Key, str], Site] = {}
    for key, sites in seen.items():
        countries, cities = Counter[str](), Counter[str]()
        for site, uses in sites.items():
            countries[site.country] += uses
            cities[site.country] += uses * bool(site.city)
        for site, uses in sites.items():
            if site.city and uses >= _USUAL * cities[site.country]:
                usual[key, site.country] = site
        country, uses = countries.most_common(1)[0]
        if uses >= _USUAL * countries.total():
            usual[key, ""] = usual.get((key, country), Site(country))

    def placed(usage: Usage) -> Usage:
        name, site, uses = usage
        return Usage(name, usual.get((name.key, "" if site.guessed else site.country), site), uses)

    return [
        placed(usage) if usage.name.key in seen and _is_vague(usage.site) else usage
        for usage in usages
    ]


def _is_vague(site: Site) -> bool:
    return site.guessed or not (site.city and site.country)
