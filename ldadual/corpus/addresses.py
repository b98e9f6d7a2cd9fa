"""The parts of an affiliation: its institution, other units, places and country.

Vendors order and abbreviate them differently, so each part has a key that is the same for
`Univ Tubingen` and `University of Tübingen`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ldadual.columns.arrays import (
    Bool,
    Index,
    Int32,
    Int64,
    counts_of,
    gather,
    offsets,
    owners,
    ranked,
)
from ldadual.columns.dictionary import Labels, Lists
from ldadual.columns.strings import Strings
from ldadual.columns.texts import replace
from ldadual.corpus.countries import country_named
from ldadual.corpus.words import STOP_WORDS
from ldadual.names.parsing import fold

# These are Web of Science's abbreviations. A word that starts with `adm-inistr`, read without the
# hyphen, is cut to `adm`; one that starts with an entry without a hyphen is cut to that entry.
_ABBREVIATIONS = """
acad adm-inistr adv-anc aeronaut aerosp affiliat agr-ic anal-y anat-om anesthes anim-al anthropol
appl-ied archaeol architect assoc astron astrophys atmospher automat biochem bioengn biol-og biomed
biophys biotechnol bot-an calif cardiol cardiovasc cent-ral chem-i clin-i coll-eg commun comp-ut
conservat corp-orat dent-al dermatol dev-elop dis-eas div-isi ecol-og econ educ elect-r endocrinol
environm epidemiol evolut exp-erim fac-ul fac-olt fed-era fis-ic gastroenterol gen-eral genet
geog-ra geol geophys geosci grad-uat gynecol hematol hist-or hosp immunol ind-ustr infect informat
innovat inst-it int-ernation invest ist-itut lab-ora manage mat-er math-em mech-an med-ic med-ec
microbiol minist mol-ec nac-ion nat-ur naz-ion neurol neurosci nucl nutr observ obstet oncol
ophthalmol pathol pediat pharm phys physiol polytech prov-inc psychiat psychol publ quim radiol
rehabil res-earch sch-ool sci-en serv-ic stat-ist surg syst tech technol telecommun theoret univ
vet-erin zool
"""
# Short forms that are not the start of their word.
_CONTRACTIONS = {
    "dept": "department departments departamento departement dipartimento dep dpto dipartment",
    "ctr": "center centre centro centers centres centrum zentrum",
    "natl": "national",
    "hlth": "health",
    "engn": "engineering eng engg",
    "fdn": "foundation fundacion fondazione",
    "univ": "u uniwersytet",
    "manage": "mgmt",
    "ltd": "limited",
    "co": "company",
    "govt": "government",
    "st": "saint",
}
# The part with the highest rank is the institution.
_RANKS = {
    6: "univ",
    5: "acad polytech politecn politecnico hochschule ecole cnrs csic cnr",
    4: "hosp hop osped ospedale klinikum inc ltd corp gmbh co llc museum minist council agency",
    3: "inst ist coll observ fdn clin",
    2: "ctr lab sch",
    1: "dept fac div unit grp group program programme sect section chair serv",
}
_UNIT, _LABORATORY, _UNIVERSITY = 1, 2, 6

_SHORT_FORM = {word: short for short, words in _CONTRACTIONS.items() for word in words.split()}
_CUT_TO = {stem.replace("-", ""): stem.partition("-")[0] for stem in _ABBREVIATIONS.split()}
_STEM = re.compile("|".join(sorted(_CUT_TO, key=len, reverse=True)))
_RANK = {word: rank for rank, words in _RANKS.items() for word in words.split()}
_WORD = re.compile(r"[^\W_]+")
_POSTCODE = re.compile(r"\d[\d-]{2,}\d|\b[A-Z]\d[A-Z] ?\d[A-Z]\d\b|\b[A-Z]{1,2}\d\w? \d[A-Z]{2}\b")
_STREET = frozenset("rd road ave avenue av street str blvd rue box pob dr drive lane".split())
_TOWNS = ("coll pk", "coll park", "coll stn", "coll station", "coll state", "pk univ", "park univ")
_LONGEST = 2000  # letters; a longer text is cut, since no real address is that long


class Part(NamedTuple):
    key: str  # its words, abbreviated and sorted, between spaces
    text: str  # as it is written


class Address(NamedTuple):
    institution: Part | None
    units: tuple[Part, ...]  # departments, laboratories, and other institutions that it names
    places: tuple[Part, ...]  # streets, cities, regions and postcodes
    country: str  # its usual English name, or ''


class _Segment(NamedTuple):
    """One segment of an address: the text between two commas."""

    part: Part
    rank: int
    places: tuple[Part, ...]  # if it is a place: its words, and its postcode
    numbered: bool


@dataclass(eq=False)
class Addresses:
    """Many addresses, parsed together because most of their segments recur."""

    parts: list[Part]
    institution: Int32  # by address: one of the parts, or -1
    units: tuple[Int32, Int64]  # parts, and each address's offsets
    places: tuple[Int32, Int64]
    country: Labels

    @classmethod
    def of(cls, texts: Strings) -> "Addresses":
        long = np.flatnonzero(np.diff(texts.start) > _LONGEST)
        texts = replace(texts, long, Strings.of(text[:_LONGEST] for text in texts.take(long)))
        pieces = Lists.split(texts, ",", str.strip)
        segments = list(map(_segment, pieces.values))
        parts = [segment.part for segment in segments]
        rank = np.array([segment.rank for segment in segments], np.int32)
        numbered = np.array([segment.numbered for segment in segments], bool)

        filled = np.flatnonzero(np.diff(pieces.start))
        last, endings = pieces.start[filled + 1] - 1, Labels.blank(len(texts)).index.copy()
        endings[filled] = pieces.item[last]
        country = Labels(pieces.values, endings).take(np.arange(len(texts))).cleaned(_country)
        kept = np.array([bool(part.key) for part in parts], bool)[pieces.item]
        kept[last] &= (country.index[filled] < 0) | numbered[pieces.item[last]]
        item, owner = pieces.item[kept], owners(pieces.start)[kept]

        named, chief = _organisations(owner, rank[item], numbered[item])
        institution = np.full(len(texts), -1, np.int32)
        institution[owner[chief]] = item[chief]
        unit = named & (item != institution[owner])
        units = item[unit], offsets(counts_of(owner[unit], len(texts)))
        first_place = len(parts)
        parts += [place for segment in segments for place in segment.places]
        place_start = offsets(np.array([len(segment.places) for segment in segments], np.int64))
        each = np.arange(first_place, len(parts), dtype=np.int32)
        place, start = gather(each, place_start, item[~named])
        places = place, start[offsets(counts_of(owner[~named], len(texts)))]
        return cls(parts, institution, units, places, country)

    def __iter__(self) -> Iterator[Address]:
        def rows(item: Int32, start: Int64) -> Iterator[tuple[Part, ...]]:
            listed = [self.parts[part] for part in item.tolist()]
            return (tuple(listed[first:end]) for first, end in pairwise(start.tolist()))

        chiefs = (self.parts[part] if part >= 0 else None for part in self.institution.tolist())
        countries = map(self.country.text, range(len(self.country)))
        return map(Address, chiefs, rows(*self.units), rows(*self.places), countries)

    @cached_property
    def keys(self) -> Labels:
        """The key of each part."""
        return Labels.of([part.key for part in self.parts])


def parse_address(text: str) -> Address:
    return next(iter(Addresses.of(Strings.of([text]))))


def _organisations(address: Int32, rank: Int32, numbered: Bool) -> tuple[Bool, Index]:
    """Tell which segments name organisations, and choose each address's institution among them."""
    _, first, row = ranked(address)
    place, length = np.arange(len(row)) - first[row], counts_of(row)
    # The places follow the last organisation or, if no word marks one, the first segment.
    end = np.maximum.reduceat(place * (rank > 0), first) + 1
    # In `Dept, MIT, Boston`, the segment between the department and the city is the institution.
    only_units = (np.maximum.reduceat(rank, first) == _UNIT) & (rank[first] > 0)
    end += only_units & (end < length - 1) & ~numbered.take(first + end, mode="clip")
    named = place < end[row]
    # A name without a word such as `Univ`, like CERN or IBM, ranks just above a laboratory.
    standing = np.where(named, np.where((rank > 0) | numbered, rank, _LABORATORY + 0.5), -1)
    best = np.flatnonzero(standing == np.maximum.reduceat(standing, first)[row])
    return named, best[ranked(row[best])[1]]


_country = lru_cache(maxsize=1 << 14)(country_named)


@lru_cache(maxsize=1 << 17)
def _segment(text: str) -> _Segment:
    words = list(filter(None, map(_abbreviated, _WORD.findall(fold(text).replace("'", "")))))
    part = Part(" ".join(sorted(set(words))), text.rstrip("."))
    numbered = not part.key.replace(" ", "").isalpha()
    rank = max(filter(None, map(_RANK.get, words)), default=0)
    if 0 < rank < _UNIVERSITY and _RANK.get(words[0]) in (_UNIT, _LABORATORY):
        rank = _UNIT  # `Centre for Clinical Trials`
    if part.key in _TOWNS:
        rank = 0
    if (
        rank
        and numbered
        and (len(words) <= 3 and _POSTCODE.search(text) or _STREET.intersection(words))
    ):
        rank = 0  # `CO 80208 USA`, `100 University Ave`
    if not numbered:
        return _Segment(part, rank, (part,), False)
    name = " ".join(w for w in part.key.split() if w.isalpha() and len(w) > 2 and w != "usa")
    places = [Part(name, " ".join(w for w in text.split() if w.isalpha()))] if name else []
    places += [Part(re.sub("[ -]", "", code).lower(), code) for code in _POSTCODE.findall(text)]
    return _Segment(part, rank, tuple(places), True)


@lru_cache(maxsize=1 << 17)
def _abbreviated(word: str) -> str:
    if word in _SHORT_FORM:
        return _SHORT_FORM[word]
    if word in STOP_WORDS or word in ("y", "e", "d", "l", "degli", "studi"):
        return ""
    return _CUT_TO[stem[0]] if (stem := _STEM.match(word)) else word
