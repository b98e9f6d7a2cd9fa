"""Authors' addresses that are tied to them by numbers, as in EBSCO's notes and ProQuest's text."""

import re
from collections.abc import Sequence

from ldadual.corpus.affiliations import EMAIL
from ldadual.ingest.formats.addresses import Byline, add_in_order
from ldadual.ingest.record import Author

# `Lund, Bo 1,2; Email Address: bo@example.org; Oste, Al 2; Affiliations: 1: Reef Lab; 2: Tide Lab`.
# Some databases put spaces where this has semicolons.
_AFFILIATIONS = re.compile(r"(?:Author )?Affiliations?: +(?=1 ?:)")
_NEXT_LABEL = re.compile(r"[;.] +[A-Z][\w/ -]{2,30}: ")
_NUMBER = re.compile(r"(?:^|[; ] )(\d{1,4}) ?: ")
_NUMBERS_AND_EMAIL = re.compile(
    rf" ?(\d+(?:, ?\d+)*)?(?:;? (?:Email Address: )?({EMAIL.pattern}))?"
)
# PsycINFO and CINAHL give one address.
_FIRST_AUTHORS = re.compile(r"First Author & Affiliation: [^;]*; ")
_TYPE = re.compile(r"\b(?:Document|Publication) Type: ([^.;:]*)")


def add_noted_addresses(authors: Sequence[Author], note: str) -> list[str]:
    """Give the authors the addresses in EBSCO's note. Return those that belong to no author."""
    if authors and (first := _FIRST_AUTHORS.search(note)):
        if not authors[0].affiliation:
            Byline(authors[:1]).add_addresses([_NEXT_LABEL.split(note[first.end() :], 1)[0]])
        return []
    names, *rest = _AFFILIATIONS.split(note, 1)
    _, *parts = _NUMBER.split(rest[0] if rest else "")
    if parts:
        parts[-1] = _NEXT_LABEL.split(parts[-1], 1)[0]
    places = dict(zip(parts[::2], (part.strip(" ;") for part in parts[1::2]), strict=True))
    numbers, at = [], 0
    for author in authors:  # the note names them as the record does, and in the same order
        found = names.find(author.name, at)
        after = found >= 0 and _NUMBERS_AND_EMAIL.match(names, at := found + len(author.name))
        numbers.append(re.findall(r"\d+", after[1] or "") if after else [])
        author.email = author.email or (after and after[2]) or ""
    return add_numbered_addresses(authors, numbers, places)


def add_numbered_addresses(
    authors: Sequence[Author], numbers: list[list[str]], places: dict[str, str]
) -> list[str]:
    """Give each author the `places` that its `numbers` name. Return the places left over."""
    add_in_order(authors, [[places[n] for n in own if n in places] for own in numbers])
    used = {number for own in numbers for number in own}
    return [place for number, place in places.items() if number not in used]


def noted_types(note: str) -> list[str]:
    return _TYPE.findall(note)
