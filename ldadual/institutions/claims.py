"""Use what else a corpus says about institutions: its sources' claims, and copies of papers.

A *claim* is an organisation that a source names beside the addresses, as in Web of Science's field
`C3` or by one of OpenAlex's ids. `identities.py` says what an *identity* is.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from ldadual.columns.arrays import (
    Index,
    Int32,
    UInt64,
    counts_of,
    gather,
    look_up,
    offsets,
    owners,
    ranked,
)
from ldadual.columns.dictionary import Labels, Lists
from ldadual.columns.packed import distinct_pairs
from ldadual.columns.strings import Strings
from ldadual.columns.texts import find_all, join_offsets, mix, row_sums
from ldadual.corpus import Corpus
from ldadual.corpus.institutions import ROR
from ldadual.corpus.source_institutions import SourceInstitution
from ldadual.institutions.addresses import Addresses, single_affiliations
from ldadual.institutions.tokens import Tokens, with_commas
from ldadual.institutions.votes import majority


@dataclass(eq=False)
class SourceClaims:
    """The organisations that the sources claim. They are told apart by id, or else by name."""

    corpus: Corpus
    listed: Lists  # as `Institutions.listed`
    organisations: list[SourceInstitution]
    organisation: Int32  # by value of `Corpus.source_institutions`
    tied: Int32  # by affiliation: the one organisation that is claimed for it, or -1
    countries: Labels  # by affiliation: that one's country code

    @classmethod
    def of(cls, corpus: Corpus, listed: Lists) -> "SourceClaims":
        claims = list(map(SourceInstitution.from_text, corpus.source_institutions.values))
        known = Labels.of([claim.id or f"{claim.name}\t{claim.country_code}" for claim in claims])
        organisations = [SourceInstitution()] * len(known.values)
        for number, claim in zip(known.index.tolist(), claims, strict=True):
            if not organisations[number].name:
                organisations[number] = claim
        affiliation = find_all(listed.values, Strings.of(claim.affiliation for claim in claims))
        codes = Labels.of([claim.country_code for claim in claims])
        tied, code = (majority(affiliation, x.index, len(listed.values))[0] for x in (known, codes))
        return cls(corpus, listed, organisations, known.index, tied, Labels(codes.values, code))

    def about(self, addresses: Addresses, item: Index, identity: Int32, city: Int32) -> Int32:
        """Find the organisation that is claimed for each chosen item, or -1.

        `identity` is by chosen item, and `city` by address. What is claimed for most items of an
        identity holds for all of them. An identity with no claim takes a claimed organisation with
        the same name in the same city.
        """
        affiliation, count = addresses.affiliation[item], int(identity.max(initial=-1)) + 1
        sole = counts_of(affiliation, len(self.tied))[affiliation] == 1
        own = np.where(sole, self.tied[affiliation], -1)
        voter, voted = np.array([*self._by_record(addresses, item, identity)]).reshape(-1, 2).T
        voter, voted = np.append(identity, voter).astype(int), np.append(own, voted).astype(int)
        same = self._in_ror(voter, voted, count)
        usual = majority(voter, look_up(same, voted), count)[0][identity]
        claimed = np.where(usual >= 0, usual, look_up(same, own))

        city, known = city[addresses.address[item]], np.flatnonzero(claimed >= 0)
        names = np.append(self._name_keys[claimed[known]], addresses.keys[item])
        place = ranked(mix([names, np.append(city[known], city)]))[2]
        bearer = majority(place[: len(known)], claimed[known], len(place))[0][place[len(known) :]]
        namesake = majority(identity, np.where(city >= 0, bearer, -1), count)[0][identity]
        return np.where(claimed >= 0, claimed, namesake)

    @cached_property
    def _name_keys(self) -> UInt64:
        """A hash of each organisation's name, comparable with `Addresses.keys`."""
        names = Tokens.of(with_commas(Strings.of(each.name for each in self.organisations)))
        return row_sums(names.hashes, names.start)

    def _in_ror(self, voter: Index, voted: Index, voters: int) -> Int32:
        """Map each organisation to the one with a ROR id that another source claims in its place.

        One without such a twin maps to itself. Otherwise two sources' claims would split an
        institution.
        """
        count = len(self.organisations)
        has_ror = np.array([each.id.startswith(ROR) for each in self.organisations], bool)[voted]
        with_ror = majority(voter, np.where(has_ror, voted, -1), voters)[0]
        twin = majority(np.where(has_ror, -1, voted), with_ror[voter], count)[0]
        return np.where(twin >= 0, twin, np.arange(count, dtype=np.int32))

    def _by_record(
        self, addresses: Addresses, item: Index, identity: Int32
    ) -> Iterator[tuple[int, int]]:
        """Pair identities with the organisations that are claimed for their whole records.

        An identity and an organisation with equal names are a pair. So are the last two that remain
        on a record. Web of Science also claims umbrellas, such as a state's system of universities.
        Those are recognised by remaining on records whose addresses are all paired.
        """
        corpus, listed, claimed = self.corpus, self.listed, self.corpus.source_institutions
        if not len(claimed.item):
            return
        keys = self._name_keys.tolist()
        spelled = set(zip(identity.tolist(), addresses.keys[item].tolist(), strict=True))
        given, untied = np.flatnonzero(corpus.affiliation >= 0), corpus.record_affiliations
        record, row = distinct_pairs(
            np.append(corpus.record[given], owners(untied.start)),
            np.append(corpus.affiliation[given], untied.item + len(corpus.affiliations)),
        )
        start = offsets(counts_of(addresses.affiliation[item], len(listed.values)))
        named, start = gather(identity, start, listed.item)
        named, start = gather(named, start[listed.start], row)
        found = _sets(named, start[offsets(counts_of(record, corpus.records))])
        left, umbrellas = Counter[tuple[int, int, bool]](), Counter[int]()
        for ours, theirs in zip(
            found, _sets(self.organisation[claimed.item], claimed.start), strict=True
        ):
            equal = _equal(ours, theirs, spelled, keys)
            yield from equal
            single = len(ours) == len(theirs) == 1
            ours, theirs = ours - {i for i, _ in equal}, theirs - {c for _, c in equal}
            if equal and not ours:
                umbrellas.update(theirs)
            elif len(ours) == len(theirs) == 1:
                left[ours.pop(), theirs.pop(), single] += 1
        for (one, claim, single), times in left.items():
            if (single or times > 1) and umbrellas[claim] < times:
                yield from [(one, claim)] * times


def _equal(
    ours: set[int], theirs: set[int], spelled: set[tuple[int, int]], keys: list[int]
) -> list[tuple[int, int]]:
    if len(ours) * len(theirs) > 10_000:  # a consortium's record, which says little
        return []
    return [(one, claim) for one in ours for claim in theirs if (one, keys[claim]) in spelled]


def _sets(values: Index, start: Index) -> Iterator[set[int]]:
    listed = values.tolist()
    return ({*listed[first:end]} - {-1} for first, end in pairwise(start.tolist()))


def in_copies(corpus: Corpus, listed: Lists, main: Int32) -> Iterator[tuple[int, int]]:
    """Yield the identities that two copies of a paper give for one author, in both orders.

    `main` is each affiliation's main identity. An identity that both copies give is paired with
    itself. Two different ones are paired only if each is the only one that the other copy lacks.
    """
    identity, start = main[listed.item], listed.start
    sides = [corpus.affiliation[corpus.works.mention], corpus.affiliation[corpus.works.counterpart]]
    if folded := corpus.folded:
        pieces = single_affiliations(folded.copies.affiliations)
        known = look_up(main, find_all(listed.values, pieces.values))
        mention = np.flatnonzero((folded.mention >= 0) & (folded.copies.affiliation >= 0))
        mention = mention[np.argsort(folded.mention[mention], kind="stable")]
        row = folded.copies.affiliation[mention] + len(listed)
        twice = np.flatnonzero(np.diff(folded.mention[mention]) == 0)
        sides = [np.append(side, row[twice + step]) for step, side in enumerate(sides)]
        identity, start = np.append(identity, known[pieces.item]), join_offsets(start, pieces.start)
    both = (sides[0] >= 0) & (sides[1] >= 0)
    rows = distinct_pairs(sides[0][both], sides[1][both])
    for one, other in zip(*(_sets(*gather(identity, start, side)) for side in rows), strict=True):
        yield from ((each, each) for each in one & other)
        if len(one - other) == len(other - one) == 1:
            pair = (one - other).pop(), (other - one).pop()
            yield from (pair, (pair[1], pair[0]))
