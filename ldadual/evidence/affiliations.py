"""Affiliations, part by part: a mention's own, and those of everybody on its record."""

from dataclasses import replace
from typing import ClassVar

import numpy as np

from ldadual.columns.arrays import Float32, Index, counts_of, distinct, gather, offsets, owners
from ldadual.columns.dictionary import Lists
from ldadual.columns.packed import distinct_pairs
from ldadual.columns.strings import Strings
from ldadual.columns.texts import join
from ldadual.evidence.background import Background
from ldadual.evidence.kind import (
    Kind,
    Mentions,
    Rows,
    Table,
    first_tokens,
    rarest_first,
)

_RARE_NAME = np.log(5)  # expected bearers; chosen by hand


class AddressPart(Kind):
    """One sort of part, of all a mention's affiliations. It is as common as the names that have it,
    so that a busy author's own laboratory stays rare."""

    PART: ClassVar[str]  # a field of `AddressParts`

    def table(self, background: Background) -> Table:
        corpus = background.corpus
        if not len(corpus.affiliations):
            return Table.of(corpus, np.zeros(0))
        parts: Lists = getattr(background.address_parts, self.PART)
        name, affiliation = background.address_parts.held
        token, start = gather(parts.item, parts.start, affiliation)
        names = counts_of(distinct_pairs(name[owners(start)], token)[1], len(parts.values))
        counts = names * (corpus.records / max(len(distinct(name)), 1))
        lists = rarest_first(owners(parts.start), parts.item, counts, len(parts))
        return replace(Table.of(corpus, counts, lists), texts=parts.values)

    def rows(self, table: Table, mentions: Mentions) -> Rows:
        return first_tokens(table.lists, mentions.corpus.affiliation[mentions.mention])

    def text(self, table: Table, mentions: Mentions, token: int) -> str:
        return table.texts[token]


class Institution(AddressPart):
    NAME, SUBJECT, IMPORTANCE, PART = "address_institution", "institutions", 0.3, "institutions"


class Unit(AddressPart):
    NAME, SUBJECT, IMPORTANCE, PART = "address_unit", "departments", 0.3, "units"


class Place(AddressPart):
    NAME, SUBJECT, IMPORTANCE, PART = "address_place", "places", 0.15, "places"
    MEASURED = ("cosine", "shared")


class Country(AddressPart):
    NAME, SUBJECT, PART, MEASURED = "address_country", "countries", "countries", ("shared",)


class AddressWord(AddressPart):
    """The abbreviated words of all parts, for addresses that are alike without a part in common."""

    NAME, SUBJECT, IMPORTANCE, PART = "address_word", "affiliation words", 0.2, "words"
    MEASURED = ("cosine", "lift")


class TeamAddress(Kind):
    """The institutions, units and places of a record's authors, and those tied to no author."""

    NAME, SUBJECT, IMPORTANCE = "address_team", "affiliations on the records", 0.25

    def table(self, background: Background) -> Table:
        corpus, untied = background.corpus, background.corpus.record_affiliations
        if not len(corpus.affiliations) and not len(untied.values):
            return Table.of(corpus, np.zeros(0))
        team = background.team[corpus.affiliation[background.team] >= 0]
        record, text = distinct_pairs(
            np.append(corpus.record[team], owners(untied.start)),
            np.append(corpus.affiliation[team], untied.item + len(corpus.affiliations)),
        )
        parts = background.address_parts
        records: list[Index] = []
        tokens: list[Index] = []
        texts = Strings.of([])
        for column in (parts.institutions, parts.units, parts.places):
            token, start = gather(column.item, column.start, text)
            records.append(record[owners(start)])
            tokens.append(token + len(texts))
            texts = join(texts, column.values)
        row, token = distinct_pairs(np.concatenate(records), np.concatenate(tokens))
        counts = counts_of(token, len(texts)) * (corpus.records / max(len(distinct(record)), 1))
        table = Table.of(corpus, counts, rarest_first(row, token, counts, corpus.records))
        return replace(table, texts=texts)

    def rows(self, table: Table, mentions: Mentions) -> Rows:
        return first_tokens(table.lists, mentions.record)

    def text(self, table: Table, mentions: Mentions, token: int) -> str:
        return table.texts[token]


class CoauthorInstitution(Kind):
    """A mention's institutions, and those that its co-authors give on any record. Two profiles at
    different places share one if some co-authors of the one have worked at the other's place."""

    NAME, SUBJECT, LISTED = "address_circle", "co-authors who moved too", False
    MEASURED = ("cosine", "shared")

    def table(self, background: Background) -> Table:
        """Its lists have a row for each name, and then one for each affiliation."""
        corpus, parts = background.corpus, background.address_parts
        institutions, (name, affiliation) = parts.institutions, parts.held
        token, start = gather(institutions.item, institutions.start, affiliation)
        if not len(token):
            return Table.of(corpus, np.zeros(0))
        name, token = distinct_pairs(name[owners(start)], token)
        counts = counts_of(token, len(institutions.values)) * (corpus.records / len(distinct(name)))
        # A common name stands for several persons, whose institutions say nothing of a move.
        rare = background.commonness.bearers[name] <= _RARE_NAME
        rare &= counts_of(name)[name] > 1
        row = np.append(name[rare], owners(institutions.start) + len(corpus.names))
        token = np.append(token[rare], institutions.item)
        rows = len(corpus.names) + len(institutions)
        return Table.of(corpus, counts, rarest_first(row, token, counts, rows))

    def rows(self, table: Table, mentions: Mentions) -> Rows:
        corpus, start = mentions.corpus, mentions.coauthors[0]
        own = corpus.affiliation[mentions.mention]
        own = np.where(own >= 0, own + len(corpus.names), -1)
        found = first_tokens(table.lists, np.insert(mentions.coauthor_names, start[:-1], own), 8)
        mention, token = distinct_pairs(
            owners(found.start[start + np.arange(len(start))]), found.token
        )
        return Rows(offsets(counts_of(mention, len(own))), token)


class AffiliatedYear(Kind):
    """The years in which a profile gives an affiliation. Persons move, but one who is in two places
    in the same years usually names both."""

    NAME, SUBJECT, LISTED = "address_years", "other places in the same years", False
    MEASURED, DIRECTION = ("clash", "abroad"), -1

    def table(self, background: Background) -> Table:
        corpus = background.corpus
        years = int(corpus.year.max(initial=0)) + 2 if len(corpus.affiliations) else 0
        return Table(np.ones(years, np.float32), np.ones(years, np.float32))

    def rows(self, table: Table, mentions: Mentions) -> Rows:
        """A mention's year and the next, so that two years in a row are half the same."""
        corpus = mentions.corpus
        year = corpus.year[mentions.record].astype(np.int32)
        known = (year > 0) & (corpus.affiliation[mentions.mention] >= 0)
        return Rows(2 * offsets(known), np.column_stack([year, year + 1])[known].ravel())

    def columns(
        self, measures: dict[str, Float32], earlier: dict[str, Float32]
    ) -> dict[str, Float32]:
        """The years that both have, if they share no institution; and if they share no country."""
        return {
            feature: measures["shared"] * (earlier.get(f"{kind.NAME}_shared", 0) == 0)
            for feature, kind in zip(self.features, (Institution, Country), strict=True)
        }
