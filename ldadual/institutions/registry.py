"""ROR's registry of research organisations: reading its dump, and the index that is kept of it."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ldadual.columns.arrays import Bool, Float32, Index, Int32, UInt8, UInt64, offsets, owners
from ldadual.columns.checks import expect, expect_indices
from ldadual.columns.dictionary import Labels, Lists
from ldadual.columns.packed import pack
from ldadual.columns.strings import Strings
from ldadual.columns.texts import find_all, row_sums, tidy
from ldadual.corpus.institutions import ROR
from ldadual.errors import UserError
from ldadual.files.artifacts import Artifact, StrPath
from ldadual.files.parts import text_parts
from ldadual.ingest.formats.json_stream import values_in
from ldadual.institutions.places import gazetteer, locate
from ldadual.institutions.tokens import Tokens, has_class, with_commas
from ldadual.institutions.words import NAMING, letters
from ldadual.version import VERSION

_QUALIFIER = re.compile(r" \([^()]*\)$")  # as in `Acme (Norway)`


class Organisation(NamedTuple):
    """What is used of one record of the dump."""

    id: str
    names: list[str]  # the one to display comes first
    acronyms: list[str]
    country: str
    city: str
    latitude: float
    longitude: float
    active: bool
    company: bool
    parents: list[str]


@dataclass(eq=False)
class NameIndex:
    """A registry's names as `Tokens` reads them. It is built again by each version of ldadual."""

    terms: Lists
    classes: UInt8  # by term
    key: UInt64  # the sum of `Tokens.hashes`
    literal: UInt64  # the sum of `Tokens.literal`
    distinctive: Bool  # whether the name has a word that is not common

    @classmethod
    def of(cls, tokens: Tokens) -> "NameIndex":
        key = row_sums(tokens.hashes, tokens.start)
        literal = row_sums(tokens.literal * (tokens.term.index >= 0), tokens.start)
        naming = row_sums(has_class(tokens.shape, NAMING + "M").astype(int), tokens.start)
        return cls(*tokens.terms(tokens.start), key, literal, naming > 0)


@dataclass(kw_only=True, eq=False)
class Registry(Artifact):
    """ROR's organisations and their names. `parameters` has the version that built the `index`."""

    KIND = "registry"

    # By organisation, in the order of the ids.
    ids: Strings
    names: Strings
    country: Labels
    city: Labels  # its term
    latitude: Float32  # 0 if it is not known
    longitude: Float32
    active: Bool
    company: Bool

    # By pair of an organisation and a parent.
    child: Int32
    parent: Int32

    # By name of any kind.
    spellings: Strings
    owner: Int32
    acronym: Bool
    index: NameIndex

    @classmethod
    def of(cls, path: StrPath) -> "Registry":
        """Read ROR's data dump, as a ZIP archive or as the JSON in it, or load a stored index."""
        if Path(path).suffix != ".npz":
            return cls._from_dump(path)
        stored = cls.load(path)
        if stored.parameters.get("version") == VERSION:
            return stored
        index = NameIndex.of(Tokens.of(with_commas(stored.spellings)))
        return replace(stored, parameters={"version": VERSION}, index=index)

    @classmethod
    def _from_dump(cls, path: StrPath) -> "Registry":
        found = sorted({each.id: each for each in _organisations(path)}.values())
        if not found:
            raise UserError(f"{path}: not ROR's data dump; give its ZIP file or the JSON in it")
        spelled = [
            dict.fromkeys(each.acronyms, True) | {_QUALIFIER.sub("", n): False for n in each.names}
            for each in found
        ]
        spelled = [dict(sorted(names.items(), key=lambda name: name[1])) for names in spelled]
        spellings = Strings.of(name for names in spelled for name in names)
        start = offsets(np.array(list(map(len, spelled))))
        tokens = Tokens.of(with_commas(spellings))
        # A record without a city may have one in its names.
        cities = gazetteer().find(Strings.of(letters(each.city) for each in found)).tolist()
        named = np.where(tokens.name_shape == ord("P"), tokens.entry, -1).tolist()
        bounds = pairwise(tokens.start[start])
        sites = [
            locate([e for e in ([city] if each.city else named[at:end]) if e >= 0], each.country)
            for each, city, (at, end) in zip(found, cities, bounds, strict=True)
        ]
        exact = [each if each.latitude else site for each, site in zip(found, sites, strict=True)]
        ids = Strings.of(each.id for each in found)
        parents = Lists.of([each.parents for each in found])
        parent = find_all(ids, parents.values)[parents.item]
        return cls(
            parameters={"version": VERSION},
            ids=ids,
            names=Strings.of(each.names[0] for each in found),
            country=Labels.of([each.country for each in found]),
            city=Labels.of([site.city for site in sites]),
            latitude=np.array([each.latitude for each in exact], np.float32),
            longitude=np.array([each.longitude for each in exact], np.float32),
            active=np.array([each.active for each in found], bool),
            company=np.array([each.company for each in found], bool),
            child=owners(parents.start)[parent >= 0],
            parent=parent[parent >= 0],
            spellings=spellings,
            owner=owners(start),
            acronym=np.array([short for names in spelled for short in names.values()], bool),
            index=NameIndex.of(tokens),
        )

    def is_part_of(self, child: Index, parent: Index) -> Bool:
        """Tell for each pair whether ROR lists `parent` as a parent of `child`. -1 is none."""
        listed = np.isin(pack(child.clip(0), parent.clip(0)), pack(self.child, self.parent))
        return listed & (child >= 0) & (parent >= 0)

    def check(self) -> None:
        count, names, index = len(self.ids), len(self.spellings), self.index
        for column in (self.ids, self.names, self.country, self.city):
            column.check("organisations", count)
        self.spellings.check("names", names)
        index.terms.check("names", names)
        for side in (self.child, self.parent):
            expect_indices(side, len(self.child), count, "parents")
        expect_indices(self.owner, names, count, "names")
        for columns, length in (
            ((self.latitude, self.longitude, self.active, self.company), count),
            ((self.acronym, index.key, index.literal, index.distinctive), names),
            ((index.classes,), len(index.terms.item)),
        ):
            expect(all(len(each) == length for each in columns), "lengths")


def _organisations(path: StrPath) -> Iterator[Organisation]:
    """Read the first JSON file. An archive may hold the same data in two schemas, and as CSV."""
    with closing(text_parts(path, encoding="utf-8")) as parts:
        if file := next((part for part in parts if part.head.lstrip().startswith("[")), None):
            for line, record in values_in(file):
                try:
                    if record["status"] != "withdrawn":
                        yield _organisation(record if "names" in record else _in_schema_2(record))
                except (LookupError, TypeError, AttributeError, ValueError):
                    raise file.error(line, "not a record of ROR's data dump") from None


def _organisation(record: dict[str, Any]) -> Organisation:
    if not record["id"].startswith(ROR):
        raise ValueError
    names = sorted(record["names"], key=lambda name: "ror_display" not in name["types"])
    acronyms = [tidy(name["value"]) for name in names if name["types"] == ["acronym"]]
    others = [tidy(name["value"]) for name in names if name["types"] != ["acronym"]]
    place = record["locations"][0]["geonames_details"] if record["locations"] else {}
    return Organisation(
        tidy(record["id"]),
        [others[0], *others[1:]],
        acronyms,
        tidy(place.get("country_code") or ""),
        tidy(place.get("name") or ""),
        float(place.get("lat") or 0),
        float(place.get("lng") or 0),
        record["status"] == "active",
        "company" in map(str.lower, record["types"]),
        [tidy(each["id"]) for each in record["relationships"] if each["type"].lower() == "parent"],
    )


def _in_schema_2(record: dict[str, Any]) -> dict[str, Any]:
    """Convert a record of schema 1, which dumps had until 2025, to schema 2."""
    others = [record["name"], *(each["label"] for each in record["labels"]), *record["aliases"]]
    names = [{"value": name, "types": []} for name in others]
    names += [{"value": name, "types": ["acronym"]} for name in record["acronyms"]]
    address = (record["addresses"] or [{}])[0]
    place = address | record["country"] | {"name": address.get("city")}
    return record | {"names": names, "locations": [{"geonames_details": place}]}
