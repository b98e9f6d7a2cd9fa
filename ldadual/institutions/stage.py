"""The last part of `ingest`: finding the institutions of a corpus."""

import dataclasses

import numpy as np

from ldadual.columns.arrays import Index, Int32, counts_of, look_up, offsets, ranked
from ldadual.columns.dictionary import Lists
from ldadual.columns.packed import distinct_pairs, pack
from ldadual.columns.strings import Strings
from ldadual.columns.texts import find_all, join, numbered
from ldadual.corpus import Corpus
from ldadual.corpus.institutions import AffiliationLinks, Institutions
from ldadual.institutions.addresses import Addresses, single_affiliations
from ldadual.institutions.identities import Identities
from ldadual.institutions.naming import distinct_names, earlier_names, proposals_for
from ldadual.institutions.parts import places_of, units_of, words_of
from ldadual.institutions.places import WITHIN_CHINA, gazetteer
from ldadual.institutions.registry import Registry


def with_institutions(
    corpus: Corpus, registry: Registry | None = None, previous: Institutions | None = None
) -> Corpus:
    """Add its institutions to a corpus. They keep the names that they had in `previous`."""
    if not has_affiliations(corpus):
        return corpus
    return dataclasses.replace(corpus, institutions=find_institutions(corpus, registry, previous))


def has_affiliations(corpus: Corpus) -> bool:
    return bool(len(corpus.affiliations) or len(corpus.record_affiliations.values))


def institutions_of(corpus: Corpus) -> Institutions:
    """Return a corpus's stored institutions. For an older corpus, they are found on first use."""
    if corpus.institutions:
        return corpus.institutions
    if "found_institutions" not in vars(corpus):
        vars(corpus)["found_institutions"] = find_institutions(corpus)
    found: Institutions = vars(corpus)["found_institutions"]
    return found


def address_words(affiliations: Strings) -> Lists:
    """List the terms of any affiliations, as `Institutions.words` does for a corpus's."""
    return words_of(Addresses.of(affiliations))


def find_institutions(
    corpus: Corpus, registry: Registry | None = None, previous: Institutions | None = None
) -> Institutions:
    joined = join(corpus.affiliations, corpus.record_affiliations.values)
    if not len(joined):
        none, lists = np.zeros(0, np.int32), Lists.blank(0)
        links = AffiliationLinks(offsets(none), none, none, none)
        return Institutions(lists, links, joined, joined, none, lists, joined, joined, *[lists] * 3)
    listed = single_affiliations(joined)
    addresses = Addresses.of(listed.values)
    found = Identities(corpus, listed, addresses, registry)
    used, _, institution = ranked(found.identity)
    proposals = proposals_for(found, used, institution)

    # An institution's country is the registry's, or else that of most of its addresses.
    codes = gazetteer().codes
    located = find_all(codes, Strings.of(site.country for site in found.sites))[found.site]
    country = located[addresses.address[found.item]]
    home = find_all(codes, Strings.of(each.country for each in proposals))
    within = np.isin(home, find_all(codes, Strings.of(WITHIN_CHINA)))[institution]
    china = find_all(codes, Strings.of(["CN"]))
    guessed = np.array([site.guessed for site in found.sites], bool)[found.site]
    doubtful = (country < 0) | (guessed[addresses.address[found.item]] & (home[institution] >= 0))
    country = np.where(doubtful | (within & (country == china)), home[institution], country)
    links = _links(addresses, found.item, [institution, country, found.spelling], located)

    earlier = earlier_names(listed.values, links, previous) if previous else {}
    names, rank = numbered(Strings.of(distinct_names(proposals, earlier)))
    links.institution, order = look_up(rank, links.institution), np.argsort(rank)
    return Institutions(
        listed,
        links,
        names,
        Strings.of(each.ror for each in proposals).take(order),
        home[order],
        spellings_in(links, found.usages.spelling.values, len(names)),
        gazetteer().names,
        codes,
        units_of(addresses, found.item[found.spelling >= 0]),
        places_of(addresses),
        words_of(addresses),
    )


def spellings_in(links: AffiliationLinks, spellings: Strings, institutions: int) -> Lists:
    """Each institution's spellings."""
    named = (links.spelling >= 0) & (links.institution >= 0)
    owner, spelling = distinct_pairs(links.institution[named], links.spelling[named])
    return Lists(spellings, offsets(counts_of(owner, institutions)), spelling)


def _links(
    addresses: Addresses, item: Index, columns: list[Int32], located: Int32
) -> AffiliationLinks:
    """Build each affiliation's links. `columns` has each item's institution, country and spelling.

    An affiliation that names no institution gets one link, with the first country that it names.
    `located` has the country of each address.
    """
    count, affiliation = len(addresses.start) - 1, addresses.affiliation[item]
    once = np.sort(ranked(pack(affiliation, columns[0]))[1])
    bare = np.flatnonzero(counts_of(affiliation, count) == 0)
    none, country = np.full(len(bare), -1, np.int32), np.full(count, -1, np.int32)
    known = np.flatnonzero(located >= 0)
    holder, first, _ = ranked(addresses.affiliation[addresses.first_item[known]])
    country[holder] = located[known[first]]
    owner = np.concatenate([affiliation[once], bare])
    order = np.argsort(owner, kind="stable")
    both = zip(columns, (none, country[bare], none), strict=True)
    return AffiliationLinks(
        offsets(counts_of(owner, count)), *(np.append(a[once], b)[order] for a, b in both)
    )
