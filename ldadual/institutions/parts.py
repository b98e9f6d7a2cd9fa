"""The units, places and words of each affiliation, which are evidence about its author."""

import numpy as np

from ldadual.columns.arrays import Bool, Index, UInt64, counts_of, gather, offsets, owners, ranked
from ldadual.columns.dictionary import Lists
from ldadual.columns.texts import numbered, row_sums
from ldadual.institutions.addresses import CANDIDATE, INSTITUTION, PLACE, UNIT, Addresses
from ldadual.institutions.tokens import has_class


def units_of(addresses: Addresses, chosen: Index) -> Lists:
    """List each affiliation's organisations other than its institutions, which are `chosen`."""
    units = has_class(addresses.role, UNIT + CANDIDATE + INSTITUTION)
    units[chosen] = False
    everything = np.ones(len(addresses.tokens.shape), bool)
    return _parts(addresses, units, everything)


def places_of(addresses: Addresses) -> Lists:
    """List each affiliation's places. A postcode or house number is listed on its own."""
    shape = addresses.tokens.shape
    words, numbers = ~has_class(shape, "#nKcZs1"), shape == ord("#")
    return _parts(addresses, addresses.role == ord(PLACE), words, numbers)


def words_of(addresses: Addresses) -> Lists:
    """List the terms of each affiliation, except for those of its country."""
    tokens = addresses.tokens
    words = Lists.split(tokens.term.values, " ")
    kind = np.zeros(len(addresses.phrase_start), np.uint8)
    kind[addresses.phrase] = addresses.kind
    country = (tokens.shape == ord("K")) & (kind[owners(addresses.phrase_start)] == ord("K"))
    term = np.where(country, -1, tokens.term.index)
    item, start = gather(words.item, words.start, term, most=len(words.item))
    item, start = gather(item, start[addresses.phrase_start], addresses.phrase)
    return Lists(words.values, start[addresses.start], item).without_repeats()


def _parts(addresses: Addresses, items: Bool, *selections: Bool) -> Lists:
    """List for each affiliation the texts of the wanted `items`, once for each selection.

    A selection marks the tokens that count. Texts with the same terms get one value.
    """
    tokens, phrase_start = addresses.tokens, addresses.phrase_start
    phrase, hashes = addresses.phrase[items], tokens.hashes
    keys: list[UInt64] = []
    bounds: list[Index] = []
    for selected in selections:
        keys.append(row_sums(hashes * selected, phrase_start)[phrase])
        before, token = offsets(selected), np.append(np.flatnonzero(selected), np.int64(0))
        bounds.append(token[[before[phrase_start[phrase]], before[phrase_start[phrase + 1]] - 1]])
    key, (first, last) = np.column_stack(keys).ravel(), np.stack(bounds, axis=2).reshape(2, -1)
    given = np.flatnonzero(key)
    _, leading, part = ranked(key[given])
    values, value = numbered(tokens.spanned(first[given[leading]], last[given[leading]]))
    owner = addresses.affiliation[items][given // len(selections)]
    start = offsets(counts_of(owner, len(addresses.start) - 1))
    return Lists(values, start, value[part]).without_repeats()
