"""Which works count. Every ranking, network and staff report takes the same filter."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz import fuzz, process

from ldadual.columns.arrays import Bool, Index, owners
from ldadual.columns.strings import Strings
from ldadual.corpus.institutions import Institutions
from ldadual.errors import UserError
from ldadual.names.parsing import fold
from ldadual.query.works import WorkFigures
from ldadual.record_types import TYPES
from ldadual.runtime.progress import log


@dataclass
class Filter:
    """The attributes are named as the commands' options are. Of several values, any may fit."""

    since: int | None = None
    until: int | None = None
    type: Sequence[str] = ()
    institution: Sequence[str] = ()
    country: Sequence[str] = ()

    def __post_init__(self) -> None:
        self.type, self.institution, self.country = (
            (values,) if isinstance(values, str) else tuple(values or ())
            for values in (self.type, self.institution, self.country)
        )
        if self.since is not None and self.until is not None and self.since > self.until:
            raise UserError(f"--since {self.since} is later than --until {self.until}")
        if unknown := [name for name in self.type if name not in TYPES]:
            raise UserError(f"unknown type {unknown[0]!r}; choose from {', '.join(TYPES)}")

    def records(self, works: WorkFigures) -> Bool | None:
        """Tell which records' works have a wanted year and type. None means that all pass.

        As a query, this took a third of the time of a filtered page on three million records.
        """
        if self.since is None and self.until is None and not self.type:
            return None
        passes = np.ones(works.corpus.records, bool)
        if self.since is not None:
            passes &= works.year >= max(self.since, 0)
        if self.until is not None:
            passes &= (works.year <= self.until) & (works.year >= 0)
        if self.type:
            if untyped := works.count(works.type < 0):
                log.warning(
                    f"warning: --type leaves out {untyped:,} works whose source gives no type"
                )
            types = [works.corpus.type.values.find(name) for name in self.type]
            passes &= np.isin(works.type, types) & (works.type >= 0)
        return passes

    def places(self, found: Institutions) -> dict[str, list[int]]:
        """Look up the numbers of the wanted places, keyed by "institution" and "country"."""
        places = {}
        if self.institution:
            places["institution"] = [find_institution(found, name) for name in self.institution]
        if self.country:
            places["country"] = [_find_country(found, name) for name in self.country]
        return places


def find_institution(found: Institutions, text: str) -> int:
    """The institution that has `text` as its name, its ROR id or one of its spellings."""
    if (exact := found.names.find(text)) >= 0:
        return exact
    spelled = found.spellings.values.take(found.spellings.item), owners(found.spellings.start)
    ror = Strings.of(url.rpartition("/")[2] for url in found.ror)
    tables = [(found.names, None), (found.ror, None), (ror, None), spelled]
    return _find("institution", text, tables)


def _find_country(found: Institutions, text: str) -> int:
    """The country with this name or code, or with another name for it, such as `USA` or `UK`."""
    from ldadual.institutions.places import COUNTRY, gazetteer, places_named  # slow to import

    (entry,) = gazetteer().find(Strings.of([re.sub("[^a-z]", "", fold(text))]))
    places = places_named(int(entry)) if entry >= 0 and found.country_names.find(text) < 0 else ()
    code = next((place.country for place in places if place.kind == COUNTRY), text)
    return _find("country", code, [(found.country_names, None), (found.country_codes, None)])


def _find(what: str, text: str, tables: Sequence[tuple[Strings, Index | None]]) -> int:
    """Find the one thing that `text` names, first as typed, then ignoring case and accents.

    Each table is its texts and the thing of each row, or None if that is the row's own number. The
    first table holds the names.
    """
    names = tables[0][0]
    for read in (str.strip, lambda name: fold(name.strip())):
        for texts, owner in tables:
            typed = read(text)
            rows = [row for row, each in enumerate(texts) if each and read(each) == typed]
            found = sorted({row if owner is None else int(owner[row]) for row in rows})
            if len(found) == 1:
                return found[0]
            if found:
                listed = "; ".join(names[each] for each in found[:5])
                raise UserError(f"the {what} {text!r} is ambiguous; give one of: {listed}")
    named = {name: name for name in names}
    for texts, owner in tables:
        if owner is not None:
            named = dict(zip(texts, names.take(owner), strict=True)) | named
    hits = process.extract(text, list(named), scorer=fuzz.WRatio, processor=fold, score_cutoff=70)
    near = dict.fromkeys(named[spelling] for spelling, _, _ in hits)
    hint = f"; near names: {'; '.join(near)}" if near else ""
    raise UserError(f"this result has no {what} {text!r}{hint}")
