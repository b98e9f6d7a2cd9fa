"""Grouping the names in a corpus's addresses into institutions.

Names with the same terms in one place are one *variant*. Rules then join variants of one country.
Each rule finds its pairs by a dictionary look-up, so the time is linear in the number of names.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from rapidfuzz.distance import OSA

from ldadual.institutions.places import Site
from ldadual.institutions.usages import SYSTEMS, Key, OrganisationName, Usage, key_of

_MOST_RIVALS = 50  # a name is compared with at most so many others under one rule
_ONE_CAMPUS = 25  # kilometres, as from Evanston to Chicago
_WORD = re.compile(r"\w+")
_SMALL = frozenset("of the for and at in s d l de del des da di do du et la und für fur".split())
# These patterns read the classes of a name's words, which `words.py` lists.
_NAMED_SCHOOL = re.compile("(N+)[GmQ]*I?[Gm]*")  # `Yale School of Law`
_ACRONYM = re.compile("[AM][PRK]?|AP?UP?|M?N")  # `MIT`, `KAIST Daejeon`, `RMIT University`, `Inria`
_TRAILING_UNIT = re.compile("U.*[LID]")  # `Oxford University Hertford College`


@dataclass(eq=False, slots=True)
class Variant:
    """The names that have the same terms, at one place.

    `name` and `site` are the most used ones. `key` includes the city if the name alone does not say
    which institution is meant.
    """

    key: Key
    name: OrganisationName
    site: Site
    uses: int = 0
    names: dict[str, OrganisationName] = field(default_factory=dict)
    parent: "Variant | None" = None

    @property
    def root(self) -> "Variant":
        """The variant that represents this one's group."""
        while self.parent:
            self = self.parent
        return self


Pairs = Iterator[tuple[Variant, Variant]]


def group(usages: list[Usage]) -> list[int]:
    """Number each usage's institution, from 0. A common name that has no place gets -1."""
    variant = _variants(usages)
    countries: dict[str, list[Variant]] = defaultdict(list)
    for each in sorted(dict.fromkeys(filter(None, variant)), key=lambda each: -each.uses):
        countries[each.site.country].append(each)
    for variants in countries.values():
        for rule in (_with_city, _respaced, _misspelt, _with_unit, _with_more_names, _acronyms):
            for one, other in rule(variants):
                if one.root is not other.root:
                    smaller, larger = sorted((one.root, other.root), key=lambda each: each.uses)
                    smaller.parent = larger
    numbers: dict[Variant, int] = {}
    return [numbers.setdefault(each.root, len(numbers)) if each else -1 for each in variant]


def alike(one: str, other: str) -> bool:
    """Tell whether two terms differ only by an ending or by a typo."""
    shorter, longer = (one, other) if len(one) < len(other) else (other, one)
    if longer.startswith(shorter):
        ending = longer[len(shorter) :]
        return len(shorter) > 4 and len(ending) < 6 and ending != "tech"
    return len(shorter) > 5 and OSA.distance(one, other) <= 1 + (len(shorter) > 9)


def _variants(usages: list[Usage]) -> list[Variant | None]:
    """Assign each usage to a variant. Usages with a proper name and a known place go first."""
    campuses: dict[tuple[str, Key], list[Site]] = defaultdict(list)
    for name, site, _ in usages:
        if site.latitude and site.city in name.key:
            campuses[site.country, name.key - {site.city}].append(site)
    found: list[Variant | None] = [None] * len(usages)
    known: dict[tuple[str, Key], list[Variant]] = defaultdict(list)
    seats: dict[tuple[str, Key], list[Site]] = defaultdict(list)
    order = [
        (name.kind.islower(), not site.latitude, not site.city, -uses)
        for name, site, uses in usages
    ]
    for number in sorted(range(len(usages)), key=order.__getitem__):
        name, site, uses = usages[number]
        key = name.key
        # `Caltech` looks like a common word, but has the terms of a proper name.
        if name.kind.islower() and "minist" not in key and not known.get((site.country, key)):
            if not site.city and name.is_common:
                continue
            if name.kind == "u":
                site = _main_site(seats[site.country, key], site, _ONE_CAMPUS)
            key |= {site.city}
        elif name.has_campuses and site.city:
            # `University of California, La Jolla` is `University of California San Diego`.
            named = campuses.get((site.country, key), ())
            if all(each.city != site.city for each in named):
                site = next((each for each in named if each.near(site, _ONE_CAMPUS)), site)
            site = _main_site(seats[site.country, key], site, 5 if key in SYSTEMS else _ONE_CAMPUS)
            key |= {site.city}
        namesakes = known[site.country, key]
        variant = _namesake_at(namesakes[:_MOST_RIVALS], name, site) if namesakes else None
        if not variant:
            namesakes.append(variant := Variant(key, name, site))
        variant.uses += uses
        variant.names[name.text] = name
        found[number] = variant
    return found


def _main_site(seats: list[Site], site: Site, kilometres: float) -> Site:
    """Return the first of a name's known sites that is close to `site`, or else add `site`."""
    for seat in seats[:_MOST_RIVALS]:
        if seat.near(site, kilometres):
            return seat
    seats.append(site)
    return site


def _namesake_at(namesakes: list[Variant], name: OrganisationName, site: Site) -> Variant | None:
    """Find the variant that a name at a site belongs to, among those with the same key."""
    for each in namesakes:
        if site.may_be_near(each.site):
            return each
    if name.kind == "U":  # `Miami University` is in Ohio, and `University of Miami` in Florida
        fitting = (
            e for e in namesakes if e.name.classes == name.classes or e.site.state == site.state
        )
        return next(fitting, None)
    # A hospital or a school named after a person may have namesakes in other cities.
    unique = name.kind in "OoBMA" or not {*name.classes}.isdisjoint("YKRP")
    suburb = name.kind != "H" and not site.latitude
    return namesakes[0] if unique or suburb else None


def _with_city(variants: list[Variant]) -> Pairs:
    """Pair `Radboud University`, in or near Nijmegen, with `Radboud University Nijmegen`."""
    plain: dict[Key, list[Variant]] = defaultdict(list)
    for each in variants:
        plain[each.key].append(each)
    for each in variants:
        if each.site.city in each.name.key:
            for other in plain.get(each.key - {each.site.city}, [])[:_MOST_RIVALS]:
                regional = "R" in other.name.classes and other.site.city != each.site.city
                if other.site.may_be_near(each.site) and not (other.name.has_campuses or regional):
                    yield each, other


def _respaced(variants: list[Variant]) -> Pairs:
    """Pair names that differ only in spaces: `Tsing Hua University`, `Tsinghua University`."""
    seen: dict[str, Variant] = {}
    for each in variants:
        other = seen.setdefault("".join(each.name.terms), each)
        if other.name.terms != each.name.terms and each.site.may_be_near(other.site):
            yield each, other


def _misspelt(variants: list[Variant]) -> Pairs:
    """Pair names that differ by a typo in one term, unless both terms are known words."""
    blocks: dict[tuple[Key, str], list[tuple[str, bool, Variant]]] = defaultdict(list)
    for each in variants:
        if len(each.key) < 2:
            continue
        for term, word_class in zip(each.name.terms, each.name.classes, strict=True):
            if word_class not in "UHILD" and len(term) > 4:
                block, unknown = blocks[each.key - {term}, term[0]], word_class in "NA"
                for rival, is_unknown, other in block:
                    slip = (unknown or is_unknown) and alike(term, rival)
                    if slip and each.site.may_be_near(other.site):
                        yield each, other
                        break
                if len(block) < _MOST_RIVALS:
                    block.append((term, unknown, each))


def _with_unit(variants: list[Variant]) -> Pairs:
    """Pair a name that includes a unit with the institution's own name.

    Examples are `Oxford University Hertford College`, `Yale School of Law` and `Pfizer Oncology`.
    """
    known = {each.key: each for each in reversed(variants)}
    for each in variants:
        _, kind, terms, classes, _ = each.name
        is_school = "sch" in terms or terms[1:] == ("med",)
        if kind == "U" and _TRAILING_UNIT.search(classes):
            ends = range(len(terms) - 1, max(classes.find("U"), 1), -1)
            keys, kinds = [key_of(terms[:end]) for end in ends], "U"
        elif is_school and (name := _NAMED_SCHOOL.fullmatch(classes)):
            keys, kinds = [key_of((*terms[: name.end(1)], "univ"))], "U"
        elif kind in "OANLI" and classes[:1] in ("N", "A") and classes[1:2] not in "AMPN":
            keys, kinds = [key_of(terms[:1])] * (len(terms[0]) > 2), "OA"
        else:
            continue
        for key in keys:
            other = known.get(key | {each.site.city}) or known.get(key)
            if other and other is not each and other.name.kind in kinds:
                near = other.name.kind == "O" or each.site.may_be_near(other.site)
                if near and not (key in SYSTEMS and kind == "U"):
                    yield each, other
                break


def _with_more_names(variants: list[Variant]) -> Pairs:
    """Pair a name with a longer one: `Ioffe Institute`, `A. F. Ioffe Physical Institute`.

    The shorter must contain a proper name. If it fits several frequent longer names, it joins none
    of those.
    """
    holders: dict[str, list[Variant]] = defaultdict(list)
    for each in variants:
        for term, word_class in zip(each.name.terms, each.name.classes, strict=True):
            if word_class in "NA":
                holders[term].append(each)
    for each in variants:
        _, kind, terms, _, key = each.name
        if kind not in "UHOIL" or len(terms) < 2:
            continue
        own = [holders[term] for term in terms if term in holders and term != each.site.city]
        longer = [
            other
            for other in min(own, key=len, default=[])[: 4 * _MOST_RIVALS]
            if key < other.key
            and other.name.kind in (kind if kind in "UH" else "OIL")
            and other.root is not each.root
            and each.site.may_be_near(other.site)
        ]
        if not longer:
            continue
        large = {other.root for other in longer if 3 * other.uses > each.uses}
        for other in longer:
            if (len(large) == 1 or other.root not in large) and _adds_little(each.name, other.name):
                yield each, other


def _adds_little(short: OrganisationName, long: OrganisationName) -> bool:
    """Tell whether the words that `long` adds leave it the same institution.

    A subject or an adjective makes another university or hospital, as in `Taiwan Normal
    University`.
    """
    pairs = zip(long.terms, long.classes, strict=True)
    added = "".join(word_class for term, word_class in pairs if term not in short.terms)
    if short.kind != "U":
        return short.kind != "H" or {*added}.isdisjoint("GmN")
    _, whole, after = " ".join(long.terms).partition(" ".join(short.terms))
    after_department = not after and not added.endswith(("Q", "n"))
    return (
        {*added} <= {*"PRK"} or bool(whole) and ({*added}.isdisjoint("GmQnH") or after_department)
    )


def _acronyms(variants: list[Variant]) -> Pairs:
    """Pair an acronym with the one name near it that has those initials, or that includes it."""
    short = [each for each in variants if _ACRONYM.fullmatch(each.name.classes)]
    wanted = {each.name.terms[0] for each in short if len(each.name.terms[0]) > 2}
    longer: dict[str, dict[Variant, None]] = defaultdict(dict)
    for each in variants if wanted else ():
        for name in each.names.values() if len(each.key) > 1 else ():
            words = [word for word in _WORD.findall(name.text) if word.lower() not in _SMALL]
            initials = "".join([word[0] for word in words]).lower()
            forms = [initials, initials + each.site.city[:1]]
            if name.classes.endswith(("P", "K")):
                forms.append(initials[:-1])
            for word in words[:1] + words[-1:]:
                if word.lower() in wanted and _is_short_form(word, name):
                    forms.append(word.lower())
            for form in wanted.intersection(forms):
                longer[form][each] = None
    for each in short:
        named = list(longer.get(each.name.terms[0], ()))[:_MOST_RIVALS]
        if fitting := [one for one in named if one.site.near(each.site) or not each.site.city]:
            best = fitting[0]
            if all(one.root is best.root or 4 * one.uses <= best.uses for one in fitting):
                yield each, best


def _is_short_form(word: str, name: OrganisationName) -> bool:
    """Tell whether a word at one end of a name abbreviates it: `Technion-Israel Institute`."""
    return word.lower() not in name.key or (name.kind in "UI" and name.text.startswith(word + "-"))
