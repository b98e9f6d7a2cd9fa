"""The last part of `ingest`: finding the institutions of a corpus."""

import dataclasses
from collections import defaultdict
from itertools import pairwise

import numpy as np

from ldadual.columns.arrays import Index, Int32, counts_of, gather, offsets, ranked
from ldadual.columns.dictionary import Lists
from ldadual.columns.packed import distinct_pairs, pack
from ldadual.columns.strings import Strings
from ldadual.columns.texts import find_all, join, look_up, numbered
from ldadual.corpus import Corpus
from ldadual.corpus.affiliations import split_affiliations
from ldadual.corpus.institutions import Institutions, Links
from ldadual.institutions.addresses import FURTHER, MAIN, Addresses
from ldadual.institutions.grouping import Name, Usage, group
from ldadual.institutions.naming import Proposal, distinct_names, earlier_names
from ldadual.institutions.parts import places_of, units_of, words_of
from ldadual.institutions.places import Site, gazetteer
from ldadual.institutions.tokens import has_class


def with_institutions(corpus: Corpus, previous: Corpus | None = None) -> Corpus:
    """The corpus with its institutions, which keep the names that they had in `previous`."""
    if not len(_all_affiliations(corpus)):
        return corpus
    found = find_institutions(corpus, previous.institutions if previous else None)
    return dataclasses.replace(corpus, institutions=found)


def institutions_of(corpus: Corpus) -> Institutions:
    """Those that the corpus holds. One that holds none gets them now, once."""
    if corpus.institutions:
        return corpus.institutions
    if "found_institutions" not in vars(corpus):
        vars(corpus)["found_institutions"] = find_institutions(corpus)
    found: Institutions = vars(corpus)["found_institutions"]
    return found


def address_words(affiliations: Strings) -> Lists:
    """The words of any affiliations, as `Institutions.words` has them."""
    return words_of(Addresses.of(affiliations))


def _all_affiliations(corpus: Corpus) -> Strings:
    return join(corpus.affiliations, corpus.record_affiliations.values)


def find_institutions(corpus: Corpus, previous: Institutions | None = None) -> Institutions:
    listed = split_affiliations(_all_affiliations(corpus))
    if not len(listed.values):
        none, texts, lists = np.zeros(0, np.int32), listed.values, Lists.blank(0)
        links = Links(offsets(none), none, none, none)
        return Institutions(listed, links, texts, texts, none, lists, texts, texts, *[lists] * 3)
    addresses = Addresses.of(listed.values)
    sites, site = addresses.sites(Strings.of([""] * len(listed.values)))
    item = np.flatnonzero(has_class(addresses.role, MAIN + FURTHER))
    item = item[np.argsort(pack(addresses.address[item], addresses.role[item]), kind="stable")]
    spellings, spelling = numbered(addresses.texts(addresses.phrase[item]))
    usages, usage = _usages(addresses, item, spellings, spelling, sites, site)
    institution = np.array(group(usages), np.int32)

    members: dict[int, list[Usage]] = defaultdict(list)
    for number, member in zip(institution.tolist(), usages, strict=True):
        members[number].append(member)
    proposals = [_proposal(members[number]) for number in range(len(members))]
    codes = gazetteer().codes
    home = find_all(codes, Strings.of(each.country for each in proposals))
    for each, number in zip(proposals, home.tolist(), strict=True):
        each.country = gazetteer().names[number] if number >= 0 else ""
    located = find_all(codes, Strings.of(each.country for each in sites))[site]
    links = _links(addresses, item, institution[usage], spelling, located, home)
    earlier = earlier_names(listed.values, links, previous) if previous else {}
    names, rank = numbered(Strings.of(distinct_names(proposals, earlier)))
    links.institution = look_up(rank, links.institution)
    named = links.institution >= 0
    owner, spelled = distinct_pairs(links.institution[named], links.spelling[named])
    return Institutions(
        listed,
        links,
        names,
        Strings.of([""] * len(names)),
        home[np.argsort(rank)],
        Lists(spellings, offsets(counts_of(owner, len(names))), spelled),
        gazetteer().names,
        codes,
        units_of(addresses),
        places_of(addresses),
        words_of(addresses),
    )


def _usages(
    addresses: Addresses,
    item: Index,
    spellings: Strings,
    spelling: Int32,
    sites: list[Site],
    site: Int32,
) -> tuple[list[Usage], Int32]:
    """The distinct names at distinct sites, and which of them each of the items is."""
    tokens, phrase = addresses.tokens, addresses.phrase[item[ranked(spelling)[1]]]
    counted = tokens.term.index >= 0
    phrase_start = offsets(counted)[addresses.phrase_start]
    term, start = gather(tokens.term.index[counted], phrase_start, phrase)
    classes = gather(tokens.shape[counted], phrase_start, phrase)[0].tobytes().decode()
    table = list(tokens.term.values)
    terms = [table[each] for each in term.tolist()]
    kinds, bounds = addresses.kind[phrase].tobytes().decode(), pairwise(start.tolist())
    names = [
        Name(kind, tuple(terms[first:end]), classes[first:end], text)
        for kind, (first, end), text in zip(kinds, bounds, spellings, strict=True)
    ]
    number: dict[Site, int] = {}
    place = np.array([number.setdefault(each, len(number)) for each in sites], np.int32)[site]
    place, sites = place[addresses.address[item]], list(number)
    _, first, usage = ranked(pack(spelling, place))
    columns = spelling[first].tolist(), place[first].tolist(), counts_of(usage).tolist()
    return [Usage(names[n], sites[s], count) for n, s, count in zip(*columns, strict=True)], usage


def _proposal(usages: list[Usage]) -> Proposal:
    best = max(usages, key=lambda usage: usage.uses)
    country = next((usage.site.country for usage in usages if usage.site.country), "")
    return Proposal(best.name.text, best.site.city.title(), country, sum(u.uses for u in usages))


def _links(
    addresses: Addresses,
    item: Index,
    institution: Int32,
    spelling: Int32,
    located: Int32,
    home: Int32,
) -> Links:
    """`institution` and `spelling` are by item, `located` by address, and `home` by institution.

    An affiliation that names no institution gets one link, for the country of its first address.
    """
    count = len(addresses.start) - 1
    affiliation, country = addresses.affiliation[item], located[addresses.address[item]]
    country = np.where(country >= 0, country, home[institution])
    once = np.sort(ranked(pack(affiliation, institution))[1])
    bare = np.flatnonzero(counts_of(affiliation, count) == 0)
    first = np.where(np.diff(addresses.start)[bare] > 0, addresses.start[bare], -1)
    none = np.full(len(bare), -1, np.int32)
    owner = np.concatenate([affiliation[once], bare])
    order = np.argsort(owner, kind="stable")
    columns = (
        (institution, none),
        (country, look_up(located, look_up(addresses.address, first))),
        (spelling, none),
    )
    return Links(
        offsets(counts_of(owner, count)), *(np.append(a[once], b)[order] for a, b in columns)
    )
