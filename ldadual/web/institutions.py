"""The data of an institution's page."""

from collections.abc import Sequence

import numpy as np

from ldadual.columns.arrays import Index
from ldadual.columns.table import as_rows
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
    """Each with its figures, years and spellings, and its `most` persons and partners."""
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
    """A page of the affiliations that name the institution, narrowed by a spelling or by words."""
    words = fold(params.get("has", "")).split()
    rows = [
        row
        for row in as_rows(addresses_of(opened.institutions, institution))
        if params.get("spelling") in (None, row["spelling"])
        and all(word in fold(row["affiliation"]) for word in words)
    ]

    def describe(own: Sequence[Data]) -> list[Data]:
        return [
            {"key": row["affiliation"], "works": row["works"], "main": row["main"]} for row in own
        ]

    movable = [row for row in rows if row["main"]]
    return page_of(rows, params, describe) | {
        "movable": describe(movable) if len(movable) <= _MOVABLE else None
    }
