"""Finding the names of a registry in addresses, with the same terms in any order.

A *match* is a run of an address's words whose terms are those of a registry's name. It starts or
ends where a phrase does, and may cross commas. Each phrase takes the best match that covers it.
"""

from typing import NamedTuple

import numpy as np

from ldadual.columns.arrays import (
    Bool,
    Float64,
    Index,
    Int32,
    ascending,
    counts_of,
    found_in,
    offsets,
    owners,
)
from ldadual.columns.strings import Strings
from ldadual.columns.texts import find_all, rows_with
from ldadual.institutions.addresses import Addresses
from ldadual.institutions.geography import SAME_TOWN, Geography, Proximity
from ldadual.institutions.places import states
from ldadual.institutions.tokens import bag_hashes, has_class
from ldadual.institutions.usages import SYSTEMS
from ldadual.institutions.votes import clear_best

_MOST_TERMS = 16

# These weights add up to a match's score, which must be above 0. They were set by hand.
_TERM, _MOST_COUNTED_TERMS = 0.5, 8
_NEAR, _FAR, _ABROAD, _COMPANY_ABROAD = 1.0, -0.3, -3.0, -0.8
_CITY_ADDED = -0.6  # the name has the address's city, which the phrase lacks
_SYSTEM = 0.9  # a campus beats the system of universities that it belongs to
_ACRONYM, _ACRONYM_OF_A_PART, _IN_CAPITALS = -0.7, -0.2, 0.4
_INACTIVE = -0.3
_SAME_LETTERS, _SAME_FIRST_TERM, _MAIN_NAME = 0.15, 0.15, 0.1
_POPULAR = 0.03  # times the logarithm of the number of phrases linked to the organisation
_LEAD = 0.04  # the best organisation must be this far ahead of the next
# The cost of each word of the phrase that the match leaves out, by the word's class.
_LEFT_OUT = {"GQmY": 1.2, "UHOBILD": 0.6, "KRPcnZM": 0.15}
_OTHER_LEFT_OUT = 0.7


class Matches(NamedTuple):
    first: Index  # among the words
    end: Index
    name: Index  # in the registry
    with_city: Bool  # the name has the address's city too


class ExactNames:
    """Matches the words of addresses with a registry's names. Words with no term are skipped.

    `site` is each address's index into `geography.sites`.
    """

    def __init__(self, addresses: Addresses, site: Int32, geography: Geography) -> None:
        self.addresses, self.site, self.geography = addresses, site, geography
        self.registry, tokens = geography.registry, addresses.tokens
        token, item = addresses.tokens_of(addresses.kind != ord("S"))
        kept = (tokens.term.index[token] >= 0) & (tokens.shape[token] != ord("#"))

        # By word.
        self.token, self.item = token[kept], item[kept]
        self.shape = tokens.shape[self.token]
        self.opens = np.diff(self.item, prepend=-1, append=-1) != 0
        self.hash_before = np.append(np.uint64(0), np.cumsum(tokens.hashes[self.token]))

        # By item. An address may start with a name that looks like a place.
        self.start = offsets(counts_of(self.item, len(addresses.kind)))
        cities = bag_hashes(Strings.of(each.city for each in geography.sites))
        self.city = cities[site[addresses.address]]
        self.is_place = has_class(addresses.kind, "PK")
        self.is_place[addresses.first_item] &= np.diff(self.start)[addresses.first_item] < 2

    def organisations(self) -> Int32:
        """Find for each item the organisation that it names, or -1."""
        matches, items = self._matches(), len(self.is_place)
        where = self.site[self.addresses.address[self.item[matches.first]]]
        organisation = self.registry.owner[matches.name]
        proximity, left_out = self.geography.between(where, organisation), self._left_out(matches)
        company = self._is_brand(matches)
        score = self._scores(matches, proximity, left_out, company)
        enough = (score > 0) & self._says_enough(matches, proximity, left_out, company)
        good = np.flatnonzero(enough & ~self._breaks_a_name(matches))

        good = good[~self._ends_with_its_parent(Matches._make(each[good] for each in matches))]

        first, last = self.item[matches.first[good]], self.item[matches.end[good] - 1]
        start = offsets(last - first + 1)
        match = owners(start)
        covered = first[match] + np.arange(len(match)) - start[match]
        organisation, score = organisation[good[match]], score[good[match]]
        best = clear_best(covered, organisation, score, items, 0, _LEAD)
        uses = counts_of(best[best >= 0], len(self.registry.ids))
        score += _POPULAR * np.log1p(uses[organisation])
        return clear_best(covered, organisation, score, items, 0, _LEAD)

    def _matches(self) -> Matches:
        """Find every run of words whose terms are those of a name in the registry."""
        keys, name = ascending(self.registry.index.key.view(np.int64))

        def look_up(first: Index, end: Index, city: np.ndarray | None = None) -> Matches:
            key = self.hash_before[end] - self.hash_before[first]
            run, entry = found_in((key if city is None else key + city).view(np.int64), keys)
            return Matches(first[run], end[run], name[entry], np.full(len(run), city is not None))

        city = self.city
        whole = np.flatnonzero(~self.is_place & (np.diff(self.start) > 0) & (city != 0))
        found = [look_up(self.start[whole], self.start[whole + 1], city[whole])]
        address, naming = self.addresses.address[self.item], offsets(~self.is_place[self.item])
        for length in range(1, min(_MOST_TERMS, len(address)) + 1):
            first = np.flatnonzero(address[: len(address) - length + 1] == address[length - 1 :])
            end = first + length
            closes = self.opens[end] & (self.item[first] == self.item[end - 1])
            wanted = (self.opens[first] | closes) & (naming[end] > naming[first])
            found.append(look_up(first[wanted], end[wanted]))
        return Matches(*map(np.concatenate, zip(*found, strict=True)))

    def _left_out(self, matches: Matches) -> Float64:
        """Add up the cost of the words that each match leaves out of its first and last phrase."""
        first, end, last_item = matches.first, matches.end, self.item[matches.end - 1]
        cost = np.full(256, _OTHER_LEFT_OUT)
        for classes, each in _LEFT_OUT.items():
            cost[list(classes.encode())] = each
        spent = np.append(0.0, np.cumsum(cost[self.shape]))
        left, right = self.start[self.item[first]], self.start[last_item + 1]
        # A place before a name changes it, as in `Hong Kong Baptist`. A parent's acronym doesn't.
        parent = (self.shape[first] == ord("M")) | (self.shape[left] == ord("M"))
        before = np.maximum(spent[first] - spent[left], _OTHER_LEFT_OUT * (first - left) * ~parent)
        return before + (spent[right] - spent[end]) * ~self.is_place[last_item]

    def _is_brand(self, matches: Matches) -> Bool:
        """Tell whether a company's name starts the phrase, as in `Acme Research Europe`."""
        first, registry = matches.first, self.registry
        brand = registry.company[registry.owner[matches.name]] & self.opens[first]
        brand &= has_class(self.addresses.tokens.name_shape[self.token[first]], "NA")
        return brand & ~has_class(self.addresses.kind[self.item[first]], "UH")

    def _is_short(self, matches: Matches) -> Bool:
        terms = matches.end - matches.first + matches.with_city
        return self.registry.acronym[matches.name] | (terms == 1)

    def _has_term(self, word: Index, term: Index) -> Bool:
        """Tell for pairs of a word and a term of the registry whether the word has that term."""
        ours, theirs = self.addresses.tokens.term, self.registry.index.terms
        return (
            find_all(ours.values, theirs.values)[theirs.item[term]] == ours.index[self.token[word]]
        )

    def _scores(
        self, matches: Matches, proximity: Proximity, left_out: Float64, brand: Bool
    ) -> Float64:
        (first, end, name, with_city), (abroad, far, nearness) = matches, proximity
        registry, index = self.registry, self.registry.index
        organisation = registry.owner[name]
        score = _TERM * np.minimum(end - first, _MOST_COUNTED_TERMS) + _CITY_ADDED * with_city
        score -= left_out * (1 + self._is_short(matches)) * np.where(brand, 0.1, 1)
        score += _NEAR * nearness + _FAR * far + np.where(brand, _COMPANY_ABROAD, _ABROAD) * abroad
        score += _INACTIVE * ~registry.active[organisation]

        letters = np.append(np.uint64(0), np.cumsum(self.addresses.tokens.literal[self.token]))
        score += _SAME_LETTERS * (letters[end] - letters[first] == index.literal[name])
        score += _SAME_FIRST_TERM * self._has_term(first, index.terms.start[name])
        score += _MAIN_NAME * (np.diff(registry.owner, prepend=-1) > 0)[name]

        systems = Strings.of([*map(" ".join, SYSTEMS), *(f"univ {state}" for state in states())])
        key = self.hash_before[end] - self.hash_before[first]
        score += _SYSTEM * (with_city & np.isin(key, bag_hashes(systems)))
        score -= _SYSTEM * (rows_with(registry.names, b" System") & ~registry.company)[organisation]

        as_acronym = _ACRONYM + _ACRONYM_OF_A_PART * np.isin(organisation, registry.child)
        as_acronym += _IN_CAPITALS * (~far & ~abroad & has_class(self.shape[first], "AM"))
        return score + registry.acronym[name] * as_acronym

    def _says_enough(
        self, matches: Matches, proximity: Proximity, left_out: Float64, brand: Bool
    ) -> Bool:
        """Tell which matches are specific enough to be trusted.

        A name of common words must be in the same town, or have several terms. A short name must be
        in the same country.
        """
        (first, end, name, with_city), (abroad, far, nearness) = matches, proximity
        index, short = self.registry.index, self._is_short(matches)
        _, key, bearers = np.unique(index.key, return_inverse=True, return_counts=True)
        sole = (bearers[key[name]] == 1) | (self.addresses.kind[self.item[first]] == ord("u"))
        least = np.where(~sole & (far | (nearness > 0)), 5, 3)
        sure = (nearness >= SAME_TOWN) | (end - first >= least)
        enough = index.distinctive[name] | (sure & ~abroad & ~short & (left_out < 0.5))
        one_word = self.registry.acronym[name] & (end - first == 1)
        enough &= ~one_word | has_class(self.shape[first], "AMN")
        # `Universität Frankfurt` in one Frankfurt is not that of the other.
        enough &= ~far | ~self._has_own_city(matches)
        # Beside a university, a name that only starts like a company's is a unit: `Jacobs School`.
        address, kind = self.addresses.address, self.addresses.kind
        academic = np.isin(address[self.item[first]], address[kind == ord("U")])
        enough &= ~academic | (left_out < 0.5) | has_class(kind[self.item[first]], "UHO")
        return enough & ~(short & abroad & ~brand) & ~(with_city & far)

    def _ends_with_its_parent(self, matches: Matches) -> Bool:
        """Tell whether a match spans a unit and then its parent, which is the one that counts.

        An academy is no such parent: its institutes count as themselves.
        """
        organisation, item = self.registry.owner[matches.name], self.item[matches.first]
        last = self.item[matches.end - 1]
        whole = (item == last) & self.opens[matches.first] & self.opens[matches.end]
        whole &= has_class(self.addresses.kind[item], "UIL")
        named = np.full(len(self.is_place), -1, np.int32)
        named[item[whole]] = organisation[whole]
        return (item != last) & self.registry.is_part_of(organisation, named[last])

    def _has_own_city(self, matches: Matches) -> Bool:
        """Tell whether one of the matched words is the address's city."""
        city = self.city[self.item] == self.addresses.tokens.hashes[self.token]
        before = offsets(city)
        return before[matches.end] > before[matches.first]

    def _breaks_a_name(self, matches: Matches) -> Bool:
        """Tell whether a match takes only a part of a name, or spans two separate names."""
        first, end, name, _ = matches
        kind, first_item, last_item = self.addresses.kind, self.item[first], self.item[end - 1]
        crosses = first_item != last_item
        in_order = self._has_term(end - 1, self.registry.index.terms.start[name + 1] - 1)
        broken = crosses & self.is_place[last_item] & ~in_order

        # A university's unit counts as the university, even if the registry lists it.
        universities, units = (offsets(has_class(kind, kinds)) for kinds in ("U", "DLIil"))
        has_university = universities[last_item + 1] > universities[first_item]
        broken |= has_university & (units[last_item + 1] > units[first_item])

        # `Taiwan University` is not in `Taiwan University of Science`.
        left, right = self.start[first_item], self.start[last_item + 1]
        heads = offsets(has_class(self.shape, "UHOBILD"))
        single = has_class(kind[first_item], "UH") & ~crosses & (heads[right] - heads[left] == 1)
        goes_on = (end < right) & has_class(self.shape.take(end, mode="clip"), "GQmn")
        starts_earlier = (first > left) & has_class(self.shape[first - 1], "QmNP")
        return broken | (single & (goes_on | starts_earlier))
