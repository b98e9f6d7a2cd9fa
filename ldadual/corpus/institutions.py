"""The institutions and countries of a corpus, as `ldadual.institutions` finds them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ldadual.columns.arrays import Int32, Int64, ascending, gather, owners, take_rows
from ldadual.columns.checks import expect, expect_indices, expect_offsets
from ldadual.columns.dictionary import Lists
from ldadual.columns.strings import Strings

if TYPE_CHECKING:
    from ldadual.corpus.corpus import Corpus

ROR = "https://ror.org/"  # how an id of the Research Organization Registry starts


@dataclass(eq=False)
class AffiliationLinks:
    """What each affiliation names, with its main institution first. It has at least one link."""

    start: Int64  # each affiliation's offsets into the other columns
    institution: Int32
    country: Int32
    spelling: Int32  # the institution as this affiliation writes it, in `spellings.values`


class AffiliationRows(NamedTuple):
    """The rows of affiliations.csv: one for each link of each affiliation of each mention."""

    record: Int32
    mention: Int32  # -1 for an affiliation that is tied to no author
    affiliation: Int32
    institution: Int32
    country: Int32


@dataclass(eq=False)
class Institutions:
    """In an index column, -1 means none."""

    # A row for each of `Corpus.affiliations`, then for each of `Corpus.record_affiliations.values`.
    listed: Lists
    links: AffiliationLinks

    # By institution, in the order of the names, which are distinct.
    names: Strings
    ror: Strings  # `https://ror.org/...`, or empty
    country: Int32
    spellings: Lists

    # By country, in the order of the names.
    country_names: Strings
    country_codes: Strings

    # By affiliation, as evidence about persons. All spellings of a unit or place have one value.
    units: Lists  # departments, laboratories and parent bodies
    places: Lists  # streets, cities, regions and postcodes
    words: Lists  # the terms of all its words but its country's

    @property
    def affiliations(self) -> Strings:
        """The distinct affiliations, sorted."""
        return self.listed.values

    def rows(self, corpus: "Corpus") -> AffiliationRows:
        """In the order of the records. A record's untied affiliations follow its authors'."""
        untied = corpus.record_affiliations
        mention = np.flatnonzero(corpus.affiliation >= 0).astype(np.int32)
        record = np.searchsorted(corpus.mention_start, mention, side="right").astype(np.int32) - 1
        row = np.append(corpus.affiliation[mention], untied.item + len(corpus.affiliations))
        mention = np.append(mention, np.full(len(untied.item), -1, np.int32))
        record, order = ascending(np.append(record, owners(untied.start)))
        affiliation, start = gather(self.listed.item, self.listed.start, row[order])
        link_start, link = take_rows(self.links.start, affiliation)
        listing = owners(link_start)
        owner = owners(start)[listing]
        found = self.links.institution[link], self.links.country[link]
        return AffiliationRows(record[owner], mention[order][owner], affiliation[listing], *found)

    def check(self, rows: int) -> None:
        what, links, count = "institutions", self.links, len(self.names)
        self.listed.check(what, rows)
        for by_affiliation in (self.units, self.places, self.words):
            by_affiliation.check(what, len(self.affiliations))
        self.spellings.check(what, count)
        for texts in (self.names, self.ror):
            texts.check(what, count)
        for texts in (self.country_names, self.country_codes):
            texts.check(what, len(self.country_names))
        expect_offsets(links.start, len(self.affiliations), len(links.institution), what)
        expect(bool(np.diff(links.start).all()), what)
        expect_indices(self.country, count, len(self.country_names), what, lowest=-1)
        for column, table in (
            (links.institution, self.names),
            (links.country, self.country_names),
            (links.spelling, self.spellings.values),
        ):
            expect_indices(column, int(links.start[-1]), len(table), what, lowest=-1)
