"""Choosing which phrases of an address are its institutions."""

import numpy as np

from ldadual.columns.arrays import Index, Int32, counts_of, look_up, ranked
from ldadual.columns.packed import distinct_pairs
from ldadual.columns.texts import mix
from ldadual.institutions.addresses import INSTITUTION, PLACE, Addresses
from ldadual.institutions.registry import Registry
from ldadual.institutions.tokens import has_class
from ldadual.institutions.votes import majority

# A phrase's score starts from its kind. It gains 1 for each doubling of its number of uses.
_SCORE_BY_KIND = {
    **{"U": 60, "u": 40, "H": 20, "B": 12, "O": 4, "I": 4, "h": 4, "A": 3, "L": 2},
    **{"o": 1, "b": 1, "N": 0, "i": 0, "l": -2, "M": -3},
}
_SCORE_OF_OTHER_KINDS = -6
_MOST_DOUBLINGS = 4
_SCORE_IF_LINKED = 12
_PART_SHARE = 0.6  # a part names its whole in more than this share of its addresses

# A unit's host must be named in this share of the unit's addresses that name any institution, and
# this many times as often as the unit occurs without one.
_HOST_SHARE, _HOSTED_TO_ALONE = 0.8, 2
_LEAST_FOR_COMMON_NAME = 3  # addresses; one is enough for a unit with a name of its own


def wholes(addresses: Addresses, identity: Int32) -> Int32:
    """Find for each identity the more frequent one that most of its addresses also name, or -1.

    That leads from an institute to its research centre, and from a long name to an acronym such as
    CERN.
    """
    item, count = np.flatnonzero(identity >= 0), int(identity.max(initial=-1)) + 1
    uses = counts_of(identity[item], count)
    item = item[has_class(addresses.kind[item], "OoIiLlAN")]
    # A name of common words, such as `Institute of Physics`, is never the whole.
    size = uses * (counts_of(identity[item[has_class(addresses.kind[item], "OoILAN")]], count) > 0)
    address, named = distinct_pairs(addresses.address[item], identity[item])
    order = np.lexsort((-size[named], address))
    address, named = address[order], named[order]
    largest = named[np.searchsorted(address, address)]
    whole, support = majority(named, np.where(size[largest] > size[named], largest, -1), count)
    return np.where((support > 1) & (support > _PART_SHARE * uses), whole, -1)


def choose(
    addresses: Addresses, identity: Int32, organisation: Int32, registry: Registry | None
) -> Index:
    """Choose the items that are institutions, with each address's main one first.

    `identity` says what each item stands for, and `organisation` is its index in the registry, or
    -1. An institution recurs with many different units, so a frequent name is the likelier one.
    """
    linked = organisation >= 0
    leading = np.zeros(len(identity), bool)
    leading[addresses.first_item] = True
    item = np.flatnonzero((identity >= 0) & ((addresses.role != ord(PLACE)) | leading))
    kind, address, identity = addresses.kind[item], addresses.address[item], identity[item]
    by_kind = np.full(256, float(_SCORE_OF_OTHER_KINDS))
    by_kind[list(map(ord, _SCORE_BY_KIND))] = list(_SCORE_BY_KIND.values())
    doublings = np.log2(counts_of(identity)[identity]).clip(max=_MOST_DOUBLINGS)
    score = by_kind[kind] + doublings * ~has_class(kind, "UH")
    score += _SCORE_IF_LINKED * (linked[item] & (kind != ord("B")))
    order = np.lexsort((-score, address))
    best = np.diff(address[order], prepend=-1) > 0
    item, further = item[order], linked[item[order]] & has_class(kind[order], "IO")
    if registry:
        unit, chief = (
            organisation[item],
            organisation[item][np.flatnonzero(best)[np.cumsum(best) - 1]],
        )
        further &= ~registry.is_part_of(unit, chief) & ~registry.is_part_of(chief, unit)
    return item[best | further | (addresses.role[item] == ord(INSTITUTION))]


def hosts(addresses: Addresses, city: Int32, chosen: Index, identity: Int32) -> tuple[Index, Int32]:
    """Find the institution of addresses that give only a unit or a street.

    It is the university, hospital or academy that the other addresses of their city nearly always
    give with that unit. `city` is by address. Returns the units' items, and their hosts.
    """
    kind, address = addresses.kind, addresses.address
    main = np.full(len(city), -1)
    main[address[chosen[::-1]]] = chosen[::-1]
    main_kind = look_up(kind, main, 0)
    host = np.where(has_class(main_kind, "UuHB"), look_up(identity, main), -1)
    item = np.flatnonzero((city[address] >= 0) & ~has_class(kind, "UuHOBMPK&+"))
    address = address[item]
    key = ranked(mix([addresses.keys[item], city[address]]))[2]
    usual, support = majority(key, host[address], len(item), _HOST_SHARE)
    alone = counts_of(key[host[address] < 0], len(item))
    least = np.where(has_class(kind[item], "ILANS"), 1, _LEAST_FOR_COMMON_NAME)
    needed = np.maximum(_HOSTED_TO_ALONE * alone[key], least)
    asking = (host[address] < 0) & ((main[address] == item) | has_class(main_kind[address], "\0il"))
    found = np.flatnonzero(asking & (support[key] >= needed))
    found = found[np.argsort(-support[key[found]], kind="stable")]
    found = found[ranked(address[found])[1]]
    return item[found], usual[key[found]]
