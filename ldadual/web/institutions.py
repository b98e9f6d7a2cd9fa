"""The data of an institution's page."""

from itertools import chain

import numpy as np

from ldadual.columns.arrays import Index
from ldadual.columns.table import as_rows
from ldadual.corrections.table import about_institutions
from ldadual.institutions import institutions_of
from ldadual.names.parsing import fold
from ldadual.query.filters import find_institution
from ldadual.query.institution_traits import addresses_of, institution_traits
from ldadual.web.descriptions import named
from ldadual.web.opened import Data, Opened, Params, page_of

_LISTED = 50  # persons and partners; the rankings, filtered by the institution, list them all
_MOVABLE = 2_000  # addresses that one dialog offers


def institution_view(opened: Opened, params: Params) -> Data:
    institution = find_institution(opened.result.institutions, params.get("key", ""))
    return {
        "institution": describe_institutions(opened, np.array([institution]), _LISTED)[0],
        "addresses": _addresses(opened, institution, params),
    }


def describe_institutions(opened: Opened, institutions: Index, most: int) -> list[Data]:
    """Describe each institution's figures, years, spellings, and `most` persons and partners."""
    found, spellings = opened.result.institutions, opened.result.institutions.spellings.values
    traits = institution_traits(opened.institutions, institutions, most)

    def describe(index: int) -> Data:
        persons = traits["persons"][index]
        links = named(opened.result, [person for person, _ in persons])
        return {
            "years": dict(sorted(traits["years"][index])),
            "spellings": [
                {"text": spellings[each], "works": works}
                for each, works in traits["spellings"][index]
            ],
            "top_persons": [
                link | {"works": works} for link, (_, works) in zip(links, persons, strict=True)
            ],
            "partners": [
                {"key": found.names[other], "name": found.names[other], "works": works}
                for other, works in traits["partners"][index]
            ],
        }

    return [row | describe(i) for i, row in enumerate(institution_rows(opened, institutions))]


def institution_rows(opened: Opened, institutions: Index) -> list[Data]:
    columns = opened.institutions.columns(institutions)
    name = columns.pop("institution")
    return as_rows({"key": name, "name": name, **columns})


def _addresses(opened: Opened, institution: int, params: Params) -> Data:
    """List a page of the affiliations that name the institution, narrowed by a spelling or words.

    It also says which of them a correction can split off without moving anything else.
    """
    spelling, words = params.get("spelling"), fold(params.get("has", "")).split()
    names = opened.kept("institution names", lambda: _names_ever(opened))
    rows = [
        {
            "key": row["affiliation"],
            "works": row["works"],
            # A row moves an address's first institution, unless the text is also a name.
            "movable": row["main"] and row["affiliation"].casefold() not in names,
        }
        for row in as_rows(addresses_of(opened.institutions, institution))
        if spelling in (None, row["spelling"])
        and all(word in fold(row["affiliation"]) for word in words)
    ]
    movable = [row for row in rows if row["movable"]]
    return page_of(rows, params, list) | {
        "movable": movable if len(movable) <= _MOVABLE else [],
        "spelling_movable": bool(spelling and not words)
        and _is_only_a_spelling(opened, str(spelling), institution, names),
    }


def _names_ever(opened: Opened) -> set[str]:
    """Collect the names that mean a whole institution in a correction, former names included."""
    result = opened.result
    said = about_institutions(result.corrections.rows) if result.corrections else []
    before = list(institutions_of(result.corpus).names) if said else []
    names = chain(result.institutions.names, before, (name for _, name in said))
    return {name.casefold() for name in names}


def _is_only_a_spelling(opened: Opened, text: str, institution: int, names: set[str]) -> bool:
    """Tell whether a row with this text would move just the addresses with that spelling."""
    found, folded = opened.result.institutions, text.casefold()
    alike = [row for row, each in enumerate(found.spellings.values) if each.casefold() == folded]
    bearers = set(found.links.institution[np.isin(found.links.spelling, alike)].tolist())
    return bearers == {institution} and folded not in names and found.affiliations.find(text) < 0
