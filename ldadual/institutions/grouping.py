"""Which of the names in a corpus's addresses are one institution."""

from typing import NamedTuple

from ldadual.institutions.places import Site

_NAMING = frozenset("NAKRPcY")  # the classes of words that tell one organisation from another


class Name(NamedTuple):
    kind: str
    terms: tuple[str, ...]
    classes: str  # of the terms
    text: str


class Usage(NamedTuple):
    """A name at a site, and how many affiliations have it there."""

    name: Name
    site: Site
    uses: int


def group(usages: list[Usage]) -> list[int]:
    groups: dict[tuple, int] = {}
    found = []
    for name, site, _ in usages:
        terms = set(name.terms)
        if name.kind.islower():
            terms.add(site.city)
        found.append(groups.setdefault((site.country, frozenset(terms)), len(groups)))
    return found
