"""Giving each institution a name that no other has, and that it keeps from night to night."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from ldadual.columns.arrays import Index, Int32, counts_of, look_up, owners, tallied
from ldadual.columns.packed import pack, unpack
from ldadual.columns.strings import Strings
from ldadual.columns.texts import find_all
from ldadual.corpus.institutions import ROR, AffiliationLinks, Institutions
from ldadual.institutions.identities import Identities
from ldadual.institutions.places import Site, country_names
from ldadual.institutions.usages import SYSTEMS, Key, OrganisationName, Usage

# What may precede a name without belonging to it: `Also at`, or a footnote's letter or number.
_LEADING_NOISE = re.compile(
    r"^(?:(?i:also|at|from|and|affiliated|to|of|du|del) |[a-z] |\d+(?=[A-Z][a-z]))+(?=.)"
)
_ABBREVIATED = re.compile(r"(?i)\b(?:univ|inst|hosp|natl?|ctr|acad|akad|coll|sch|tu|uc|technol)\b")


class Proposal(NamedTuple):
    """What an institution could be called, and what tells it from others of that name."""

    name: str
    city: str
    country: str  # its code
    size: int  # its number of addresses
    ror: str = ""

    def choices(self) -> Iterator[str]:
        yield self.name
        for place in (self.city, country_names().get(self.country)):
            if place and place not in self.name:
                yield f"{self.name} ({place})"
        yield from (f"{self.name} ({number})" for number in count(2))


def proposals_for(found: Identities, identities: Index, institution: Int32) -> list[Proposal]:
    """Propose a name for each of `identities`. `institution` is each chosen item's index there."""
    # A unit that stands in for an institution gives it a name only if it has no other.
    spelled = found.spelling >= 0
    unnamed = counts_of(institution[spelled], len(identities)) == 0
    usage = np.where(spelled | unnamed[institution], found.usages.usage[found.item], -1)
    pairs, uses = tallied(pack(institution[usage >= 0], usage[usage >= 0]))
    members: list[list[Usage]] = [[] for _ in identities]
    for owner, each, times in zip(*(c.tolist() for c in (*unpack(pairs), uses)), strict=True):
        name, site, _ = found.usages.listed[each]
        members[owner].append(Usage(name, site, times))
    proposals, registry = [], found.registry
    sizes = counts_of(institution).tolist()
    for identity, usages, size in zip(identities.tolist(), members, sizes, strict=True):
        own = _from_spellings(usages, size) if usages else Proposal("", "", "", size)
        if registry and (number := identity - found.first_linked) >= 0:
            country = registry.country.text(number) or own.country
            own = Proposal(registry.names[number], own.city, country, size, registry.ids[number])
        elif identity >= found.first_claimed:
            claimed, id, country, _ = found.claims.organisations[identity - found.first_claimed]
            ror = id * id.startswith(ROR)
            own = Proposal(claimed or own.name or id, own.city, country or own.country, size, ror)
        proposals.append(own)
    return proposals


def _from_spellings(usages: list[Usage], size: int) -> Proposal:
    """Propose the fullest spelling of the commonest name, with its city if the name needs one."""
    name, site, _ = usages[0]
    if len(usages) > 1:
        name, site = _commonest(usages)
    text = _LEADING_NOISE.sub("", " ".join(name.text.split()))
    text += '"' * (text.count('"') % 2)  # a phrase ends with its last word, before any quote
    city = site.name or site.city.title()
    if city and _needs_city(name):
        text = f"{text}, {city}"
    return Proposal(text, city, site.country, size)


def _commonest(usages: list[Usage]) -> tuple[OrganisationName, Site]:
    """Return the fullest spelling of the commonest name, and the commonest site."""
    keys: dict[Key, int] = defaultdict(int)
    texts: dict[str, int] = defaultdict(int)
    sites: dict[Site, int] = defaultdict(int)
    city_weight = 4 if _needs_city(usages[0].name) else 1
    for name, site, uses in usages:
        keys[name.key] += uses * (city_weight if site.city in name.key else 1)
        texts[name.text] += uses
        sites[site] += uses if site.country else 0
    key = max(keys, key=keys.__getitem__)
    fullest = max(
        dict.fromkeys(name for name, _, _ in usages if name.key == key),
        key=lambda name: (
            not name.text.isupper(),
            not _ABBREVIATED.search(name.text),
            texts[name.text],
        ),
    )
    return fullest, max(sites, key=sites.__getitem__)


def _needs_city(name: OrganisationName) -> bool:
    return name.is_common or name.key in SYSTEMS


def distinct_names(proposals: list[Proposal], earlier: dict[int, str]) -> list[str]:
    """Choose a different name for each proposal.

    An institution keeps its `earlier` name, unless ROR has another for it. Of the rest, those with
    a ROR id choose first, and then the larger ones.
    """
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


def earlier_names(
    affiliations: Strings, links: AffiliationLinks, previous: Institutions
) -> dict[int, str]:
    """Give each `previous` name to the institution that now has most of its affiliations."""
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
