"""Giving each institution a name that no other has, and that it keeps from night to night."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from ldadual.columns.arrays import Index, Int32, counts_of, owners, tallied
from ldadual.columns.packed import pack, unpack
from ldadual.columns.strings import Strings
from ldadual.columns.texts import find_all, look_up
from ldadual.corpus.institutions import ROR, Institutions, Links
from ldadual.institutions.identities import Identities
from ldadual.institutions.places import Site, country_names
from ldadual.institutions.usages import SYSTEMS, Usage

_NO_PART = re.compile(
    r"^(?:(?i:also|at|from|and|affiliated|to|of|du|del) |[a-z] |\d+(?=[A-Z][a-z]))+(?=.)"
)
_ABBREVIATED = re.compile(r"(?i)\b(?:univ|inst|hosp|natl?|ctr|acad|akad|coll|sch|tu|uc|technol)\b")


class Proposal(NamedTuple):
    """What an institution could be called, and what tells it from others of that name."""

    name: str
    city: str
    country: str  # its code
    size: int  # its addresses
    ror: str = ""

    def choices(self) -> Iterator[str]:
        yield self.name
        for place in (self.city, country_names().get(self.country)):
            if place and place not in self.name:
                yield f"{self.name} ({place})"
        yield from (f"{self.name} ({number})" for number in count(2))


def proposals_for(found: Identities, identities: Index, institution: Int32) -> list[Proposal]:
    """One for each of the `identities`. `institution` says which of them each chosen item has."""
    # Units that stand for an institution name it only if nothing else does.
    spelled = found.spelling >= 0
    unnamed = counts_of(institution[spelled], len(identities)) == 0
    usage = np.where(spelled | unnamed[institution], found.usages.usage[found.item], -1)
    pairs, uses = tallied(pack(institution[usage >= 0], usage[usage >= 0]))
    members: list[list[Usage]] = [[] for _ in identities]
    for owner, each, times in zip(*(c.tolist() for c in (*unpack(pairs), uses)), strict=True):
        members[owner].append(found.usages.listed[each]._replace(uses=times))
    proposals, registry = [], found.registry
    sizes = counts_of(institution).tolist()
    for identity, usages, size in zip(identities.tolist(), members, sizes, strict=True):
        own = _from_spellings(usages, size) if usages else Proposal("", "", "", size)
        if registry and (number := identity - found.first_linked) >= 0:
            country = registry.country.text(number) or own.country
            own = Proposal(registry.names[number], own.city, country, size, registry.ids[number])
        elif identity >= found.first_claimed:
            name, id, country, _ = found.claims.organisations[identity - found.first_claimed]
            ror = id * id.startswith(ROR)
            own = Proposal(name or own.name or id, own.city, country or own.country, size, ror)
        proposals.append(own)
    return proposals


def _from_spellings(usages: list[Usage], size: int) -> Proposal:
    """The fullest spelling of the commonest name. One that needs its city to be told gets it."""
    name, site, _ = usages[0]
    if len(usages) > 1:
        keys, texts, sites = Counter[frozenset[str]](), Counter[str](), Counter[Site]()
        for name, site, uses in usages:
            keys[name.key] += uses * (4 if site.city in name.key and _needs_city(usages[0]) else 1)
            texts[name.text] += uses
            sites[site] += uses * (1 if site.country else 0)
        key, site = keys.most_common(1)[0][0], sites.most_common(1)[0][0]
        spelled = [each.name for each in usages if each.name.key == key]
        name = max(
            spelled,
            key=lambda n: (not n.text.isupper(), not _ABBREVIATED.search(n.text), texts[n.text]),
        )
    text, city = _NO_PART.sub("", " ".join(name.text.split())), site.name or site.city.title()
    text += '"' * (text.count('"') % 2)  # a phrase ends with its last word, before any quote
    if city and _needs_city(Usage(name, site, 1)):
        text = f"{text}, {city}"
    return Proposal(text, city, site.country, size)


def _needs_city(usage: Usage) -> bool:
    return usage.name.is_common or usage.name.key in SYSTEMS


def distinct_names(proposals: list[Proposal], earlier: dict[int, str]) -> list[str]:
    """A name for each. Those with an `earlier` one keep it, unless ROR has another for them.
    Of the rest, the larger ones choose first."""
    names = [""] * len(proposals)
    for number, name in earlier.items():
        if not proposals[number].ror or name.startswith(proposals[number].name):
            names[number] = name
    taken = set(map(str.casefold, names))
    waiting: dict[tuple[str, str, str], Iterator[str]] = {}
    for number in sorted(
        range(len(names)), key=lambda n: (not proposals[n].ror, -proposals[n].size)
    ):
        if not (name := names[number]):
            name = proposals[number].name
            if name.casefold() in taken:
                choices = waiting.setdefault(proposals[number][:3], proposals[number].choices())
                name = next(choice for choice in choices if choice.casefold() not in taken)
            names[number] = name
            taken.add(name.casefold())
    return names


def earlier_names(affiliations: Strings, links: Links, previous: Institutions) -> dict[int, str]:
    """Each earlier name goes to the institution that has most of its affiliations now."""
    affiliation = owners(links.start)
    then = find_all(previous.affiliations, affiliations)[affiliation]
    link = previous.links.start[then] + np.arange(len(then)) - links.start[affiliation]
    link[(then < 0) | (link >= previous.links.start[then + 1])] = -1
    old = look_up(previous.links.institution, link)
    both = (old >= 0) & (links.institution >= 0)
    pairs, shared = tallied(pack(links.institution[both], old[both]))
    now, before = unpack(pairs[np.argsort(-shared, kind="stable")])
    unused, kept = dict(enumerate(previous.names)), dict[int, str]()
    for heir, owner in zip(now.tolist(), before.tolist(), strict=True):
        if heir not in kept and owner in unused:
            kept[heir] = unused.pop(owner)
    return kept
