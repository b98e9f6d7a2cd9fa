"""Linking the phrases of addresses to the organisations of a registry."""

import numpy as np

from ldadual.columns.arrays import Int32, counts_of, look_up, ranked
from ldadual.institutions.addresses import Addresses
from ldadual.institutions.exact_names import ExactNames
from ldadual.institutions.geography import Geography
from ldadual.institutions.places import Site
from ldadual.institutions.registry import Registry
from ldadual.institutions.similar_names import most_similar
from ldadual.institutions.usages import Usages
from ldadual.institutions.votes import majority

_LEAST_LINKED = 0.1  # the share of a group that must be linked for the rest to follow


def link(
    registry: Registry,
    addresses: Addresses,
    sites: list[Site],
    site: Int32,
    usages: Usages,
    groups: Int32,
) -> Int32:
    """Link each item to an organisation of the registry, or to -1.

    `site` is by address, and `groups` by usage. A name that the registry lacks gets the
    organisation of the rest of its group. Failing that, it gets the one whose name is most like the
    group's commonest.
    """
    listed, usage, count = usages.listed, usages.usage, int(groups.max(initial=-1)) + 1
    # An address that gives no place is taken to be where the corpus usually has its names.
    geography, site = Geography(registry, sites + [each.site for each in listed]), site.copy()
    site[addresses.address[usage >= 0]] = len(sites) + usage[usage >= 0]
    exact = ExactNames(addresses, site, geography).organisations()

    group = look_up(groups, usage)
    usual, votes = majority(group, exact, count)
    lacking = votes < _LEAST_LINKED * counts_of(group[group >= 0], count)
    order = np.argsort([-each.uses for each in listed], kind="stable")
    order = order[groups[order] >= 0]
    commonest = order[ranked(groups[order])[1]][lacking]
    uses = counts_of(exact[exact >= 0], len(registry.ids))
    names = [listed[each].name for each in commonest]
    usual[lacking] = most_similar(names, len(sites) + commonest, geography, uses)
    return np.where(exact >= 0, exact, look_up(usual, group))
