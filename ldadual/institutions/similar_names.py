"""Link a name that the registry lacks to the registry's most similar name."""

import numpy as np
from scipy import sparse

from ldadual.columns.arrays import (
    Float64,
    Index,
    Int32,
    ascending,
    counts_of,
    gather,
    look_up,
    offsets,
    owners,
)
from ldadual.columns.dictionary import Lists
from ldadual.columns.packed import pack
from ldadual.columns.texts import find_all, row_sums
from ldadual.institutions.geography import SAME_TOWN, Geography
from ldadual.institutions.grouping import alike
from ldadual.institutions.usages import OrganisationName, terms_of
from ldadual.institutions.votes import clear_best

# A candidate must share one of the name's rarest words. A word is skipped if too many names in the
# country have it.
_RAREST_WORDS, _MOST_BEARERS, _MOST_CANDIDATES = 2, 500, 12
_LEAST_OVERLAP = 0.35

# The best candidate must score `_LEAST`, and be `_LEAD` ahead. All weights were set by hand.
_LEAST, _LEAD = 0.72, 0.05
_NEAR, _FAR, _INACTIVE, _POPULAR, _COMMON_WORDS_ELSEWHERE = 0.05, -0.15, -0.02, 0.015, -0.2

# By class, the weight of a word if both names have it, only the address's, or only the registry's.
_SUBJECT = (0.4, 0.5, 0.4)
_WORTH = (
    dict.fromkeys("NAc", (1.0, 0.6, 0.2))
    | dict.fromkeys("PRKY", (0.6, 0.3, 0.4))
    | dict.fromkeys("UHOBILDM", (0.3, 0.3, 0.3))
)
_MISSPELT = 0.7  # a misspelt word has this share of its weight
_OWN_CITY, _OTHER_KIND, _SUBJECT_OF_UNIVERSITY, _NAME_FROM_AFAR = 0.05, 1.5, 0.9, 0.4


def most_similar(
    names: list[OrganisationName], site: Index, geography: Geography, uses: Index
) -> Int32:
    """Find the organisation of each name at its site, or -1.

    `uses` says how often each organisation is linked already.
    """
    registry, index = geography.registry, geography.registry.index
    query, entry = _candidates(names, site, geography)
    organisation = registry.owner[entry]
    _, far, nearness = geography.between(site[query], organisation)
    score = _NEAR * nearness + _FAR * far + _INACTIVE * ~registry.active[organisation]
    score += _POPULAR * np.log1p(uses[organisation])
    score += _COMMON_WORDS_ELSEWHERE * (~index.distinctive[entry] & (nearness < SAME_TOWN))
    for row, (terms, classes) in enumerate(terms_of(index.terms, index.classes, entry)):
        cities = {geography.sites[site[query[row]]].city, registry.city.text(organisation[row])}
        score[row] += _likeness(names[query[row]], terms, classes, cities, nearness[row] > 0)
    return clear_best(query, organisation, score, len(names), _LEAST, _LEAD)


def _candidates(
    names: list[OrganisationName], site: Index, geography: Geography
) -> tuple[Index, Index]:
    """Pair each name with the few names of the registry whose rare words overlap with it most."""
    registry, terms = geography.registry, geography.registry.index.terms
    words = Lists.split(terms.values, " ")
    word, start = gather(words.item, words.start, terms.item)
    theirs = Lists(words.values, start[terms.start], word).without_repeats()
    most = np.log(1 + len(theirs))
    rarity = most - np.log(counts_of(theirs.item, len(words.values)).clip(1))
    ours = Lists.of([sorted(name.key) for name in names])
    row, word = owners(ours.start), find_all(words.values, ours.values)[ours.item]
    weight, known = look_up(rarity, word, 0), word >= 0

    rare = _leading(row, weight, _RAREST_WORDS)
    rare = rare[known[rare]]
    probe, entry = _bearers(theirs, word[rare], site[row[rare]], geography)
    query, width = row[rare][probe], len(words.values)
    asked = sparse.csr_array((weight[known], (row[known], word[known])), (len(names), width))
    held = sparse.csr_array(
        (np.ones(len(theirs.item)), theirs.item, theirs.start), (len(theirs), width)
    )
    shared = asked[query].multiply(held[entry]).sum(axis=1)
    overlap = 0.6 * shared / row_sums(np.where(known, weight, 0.8 * most), ours.start)[query]
    overlap += 0.4 * shared / row_sums(rarity[theirs.item], theirs.start)[entry]
    _, far, nearness = geography.between(site[query], registry.owner[entry])
    overlap += 0.15 * nearness - 0.1 * far - registry.acronym[entry]
    kept = _leading(query, overlap, _MOST_CANDIDATES)
    kept = kept[overlap[kept] > _LEAST_OVERLAP]
    return query[kept], entry[kept]


def _bearers(names: Lists, word: Index, site: Index, geography: Geography) -> tuple[Index, Index]:
    """Pair each word with the names that have it, within its site's country if that is known."""
    holder = owners(names.start)
    home = geography.organisation_country[geography.registry.owner[holder]]
    entries, order = ascending(pack(names.item, home + 1))
    country = geography.site_country[site] + 1
    low = np.searchsorted(entries, pack(word, country))
    high = np.searchsorted(entries, pack(word + (country == 0), country + (country > 0)))
    start = offsets(np.where(high - low <= _MOST_BEARERS, high - low, 0))
    probe = owners(start)
    return probe, holder[order[low[probe] + np.arange(len(probe)) - start[probe]]]


def _leading(row: Index, score: Float64, most: int) -> Index:
    """Return the indices of each row's `most` highest scores."""
    order = np.lexsort((-score, row))
    return order[np.arange(len(order)) - np.searchsorted(row[order], row[order]) < most]


def _likeness(
    name: OrganisationName, terms: tuple[str, ...], classes: str, cities: set[str], near: bool
) -> float:
    """Score two names from 0 to 1: the weight of their shared words over that of all words."""
    if "".join(name.terms) == "".join(terms):
        return 1
    ours, theirs = _words(name.terms, name.classes), _words(terms, classes)
    spare = {word: word_class for word, word_class in theirs.items() if word not in ours}
    gain = cost = 0.0
    for word, word_class in ours.items():
        shared, lacking, _ = _WORTH.get(word_class, _SUBJECT)
        if word in theirs:
            gain += shared
        elif twin := next(
            (each for each in spare.items() if _is_twin(word, word_class, *each)), None
        ):
            del spare[twin[0]]
            gain += _MISSPELT * shared
        else:
            cost += _OWN_CITY if word in cities else _decisive(name, word, word_class) or lacking
    for word, word_class in spare.items():
        usual = _WORTH.get(word_class, _SUBJECT)[2]
        if word_class == "N":  # a patron, as in `Otto von Guericke University`
            usual = _NAME_FROM_AFAR if not near else usual / 2 if name.kind == "U" else usual
        cost += _OWN_CITY if word in cities and near else _decisive(name, word, word_class) or usual
    return gain / (gain + cost)


def _words(terms: tuple[str, ...], classes: str) -> dict[str, str]:
    """Map each word to its class, with compounds taken apart."""
    return {word: each for term, each in zip(terms, classes, strict=True) for word in term.split()}


def _is_twin(word: str, word_class: str, other: str, other_class: str) -> bool:
    """Tell whether one word misspells or abbreviates another. Two known towns never do."""
    shortened = len(word) > 2 and other.startswith(word) and word_class in "NA"
    return (
        word[0] == other[0]
        and word_class + other_class != "PP"
        and (shortened or alike(word, other))
    )


def _decisive(name: OrganisationName, word: str, word_class: str) -> float:
    """Return the cost of a word that makes it another institution if only one name has it, or 0."""
    if word in ("univ", "hosp"):
        return _OTHER_KIND
    return _SUBJECT_OF_UNIVERSITY if name.kind == "U" and word_class in "GmQ" else 0
