"""Giving each institution a name that no other has, and that it keeps from night to night."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np

from ldadual.columns.arrays import Int32, owners, tallied
from ldadual.columns.packed import pack, unpack
from ldadual.columns.strings import Strings
from ldadual.columns.texts import find_all, look_up
from ldadual.corpus.institutions import Institutions, Links


@dataclass
class Proposal:
    """What an institution could be called, and what tells it from others of that name."""

    name: str
    city: str
    country: str
    size: int  # its affiliations
    fixed: bool = False  # the name is the registry's, and replaces an earlier one

    def choices(self) -> Iterator[str]:
        yield self.name
        yield from (f"{self.name} ({place})" for place in (self.city, self.country) if place)
        yield from (f"{self.name} ({number})" for number in count(2))


def distinct_names(proposals: list[Proposal], earlier: dict[int, str]) -> list[str]:
    """A name for each. Those with an `earlier` name choose first, and then the larger ones."""
    names, taken = [""] * len(proposals), set()
    kept = {
        n: name
        for n, name in earlier.items()
        if not proposals[n].fixed or name.startswith(proposals[n].name)
    }
    for number, name in kept.items():
        names[number] = name
        taken.add(name.casefold())
    waiting: dict[tuple[str, str, str], Iterator[str]] = {}
    for number in sorted(range(len(proposals)), key=lambda n: -proposals[n].size):
        if not names[number]:
            each = proposals[number]
            choices = waiting.setdefault((each.name, each.city, each.country), each.choices())
            names[number] = next(name for name in choices if name.casefold() not in taken)
            taken.add(names[number].casefold())
    return names


def earlier_names(affiliations: Strings, links: Links, previous: Institutions) -> dict[int, str]:
    """Each earlier name goes to the institution that has most of its affiliations now."""
    affiliation = owners(links.start)
    then = find_all(previous.affiliations, affiliations)[affiliation]
    link = previous.links.start[then] + np.arange(len(then)) - links.start[affiliation]
    link[(then < 0) | (link >= previous.links.start[then + 1])] = -1
    old: Int32 = look_up(previous.links.institution, link)
    both = (old >= 0) & (links.institution >= 0)
    pairs, shared = tallied(pack(links.institution[both], old[both]))
    names, kept, used = list(previous.names), dict[int, str](), set()
    for now, before in zip(
        *(side.tolist() for side in unpack(pairs[np.argsort(-shared, kind="stable")])), strict=True
    ):
        if now not in kept and before not in used:
            kept[now] = names[before]
            used.add(before)
    return kept
