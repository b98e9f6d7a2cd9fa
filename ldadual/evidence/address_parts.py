"""The affiliations of a corpus, taken apart once for the kinds of evidence that use them."""

from dataclasses import dataclass

import numpy as np

from ldadual.columns.arrays import Index, Int32, gather, group_by, owners, ranked
from ldadual.columns.dictionary import Lists
from ldadual.columns.packed import distinct_pairs, pack, unpack
from ldadual.columns.strings import Strings
from ldadual.columns.texts import column_of, glued, join, numbered
from ldadual.corpus import Corpus
from ldadual.corpus.addresses import Addresses
from ldadual.corpus.affiliations import split_affiliations


@dataclass(eq=False)
class AddressParts:
    """A row for each of `Corpus.affiliations`, then for each affiliation that is tied to no author.

    Parts that differ only as vendors' abbreviations do are one, under the first of their texts.
    """

    institutions: Lists
    units: Lists  # each stands twice: as such, and as a unit of its institution
    places: Lists
    countries: Lists
    words: Lists
    held: tuple[Int32, Int32]  # each name with each of its rows

    @classmethod
    def of(cls, corpus: Corpus) -> "AddressParts":
        single = split_affiliations(join(corpus.affiliations, corpus.record_affiliations.values))
        addresses = Addresses.of(single.values)
        keys, countries = addresses.keys, addresses.country
        texts = column_of(part.text for part in addresses.parts)
        chief, located = (np.flatnonzero(i >= 0) for i in (addresses.institution, countries.index))
        # Each is a column of addresses, and one of their parts.
        institutions = chief, addresses.institution[chief]
        units, places = (
            (owners(start), item) for item, start in (addresses.units, addresses.places)
        )

        def column(address: Index, part: Index) -> Lists:
            return _column(single, address, keys.index[part], texts, part)

        unit, within = keys.index[units[1]], keys.index[addresses.institution[units[0]]]
        pairs, _, pair = ranked(pack(unit, within))
        slashed = (keys.values.take(side) for side in unpack(pairs))
        both = numbered(join(keys.values, glued(next(slashed), Strings.of(["/"]), next(slashed))))[
            1
        ]
        unit_key = both[np.append(unit, len(keys.values) + pair)]

        words = Lists.split(keys.values, " ")
        address, part = np.hstack([institutions, units, places])
        word, start = gather(words.item, words.start, keys.index[part])
        country = countries.index[located]
        affiliated = np.flatnonzero(corpus.affiliation >= 0)
        held = distinct_pairs(corpus.name[affiliated], corpus.affiliation[affiliated])
        return cls(
            column(*institutions),
            _column(single, np.tile(units[0], 2), unit_key, texts, np.tile(units[1], 2)),
            column(*places),
            _column(single, located, country, countries.values, country),
            _column(single, address[owners(start)], word, words.values, word),
            held,
        )


def _column(single: Lists, address: Index, key: Index, texts: Strings, text: Index) -> Lists:
    """For each row of `single`, the parts of its addresses, numbered in the order of their keys.

    The other columns are by part of an address. A key's first `text` stands for all.
    """
    _, first, item = ranked(key)
    start, order = group_by(address, len(single.values))
    item, start = gather(item[order], start, single.item)
    return Lists(texts.take(text[first]), start[single.start], item)
