"""The institutions of a corpus and the other parts of its affiliations, laid out as evidence."""

from dataclasses import dataclass

import numpy as np

from ldadual.columns.arrays import Index, Int32, gather, offsets, owners, ranked
from ldadual.columns.dictionary import Lists
from ldadual.columns.packed import distinct_pairs, pack
from ldadual.columns.strings import Strings
from ldadual.columns.texts import join
from ldadual.corpus import Corpus
from ldadual.institutions import institutions_of


@dataclass(eq=False)
class AddressParts:
    """Each column has a row for each of `Corpus.affiliations`, and then for each affiliation that
    is tied to no author."""

    institutions: Lists
    units: Lists  # each stands twice: as such, and as a unit of its institution
    places: Lists
    countries: Lists
    words: Lists
    held: tuple[Int32, Int32]  # each name with each of its rows

    @classmethod
    def of(cls, corpus: Corpus) -> "AddressParts":
        found = institutions_of(corpus)
        links, units = found.links, found.units

        def column(texts: Strings, start: Index, item: Int32) -> Lists:
            """From the items of each single affiliation, less any -1, to those of each row."""
            start = offsets(item >= 0)[start]
            item, start = gather(item[item >= 0], start, found.listed.item)
            return Lists(texts, start[found.listed.start], item)

        main_institution = links.institution[links.start[:-1]]
        within = main_institution[owners(units.start)] + 1
        _, example, unit_within = ranked(pack(units.item, within))
        unit_texts = join(units.values, units.values.take(units.item[example]))
        both = np.column_stack([units.item, unit_within + len(units.values)]).ravel()
        affiliated = np.flatnonzero(corpus.affiliation >= 0)
        return cls(
            column(found.names, links.start, links.institution),
            column(unit_texts, 2 * units.start, both),
            column(found.places.values, found.places.start, found.places.item),
            column(found.country_names, links.start, links.country),
            column(found.words.values, found.words.start, found.words.item),
            distinct_pairs(corpus.name[affiliated], corpus.affiliation[affiliated]),
        )
