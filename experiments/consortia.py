"""Invented consortia, whose members are labelled persons of a real bibliography.

The labelled sets that are trained on have no papers with hundreds of authors. These show a
classifier that all of a member's papers share one list of co-authors, so that having none of them
in common with another profile says little.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from ldadual.columns.arrays import Int32

Row = dict[str, Any]
_FIELDS = ("name", "affiliation")


def invented_papers(
    real: list[tuple[Row, Int32]], consortia: int, random: Generator
) -> Iterator[tuple[Row, Int32]]:
    """The papers of so many consortia, with their authors' persons.

    A consortium borrows its titles from one venue of the `real` records, and its members from the
    authors there, so two consortia of one venue share some.
    """
    by_venue = defaultdict(list)
    for row, persons in real:
        by_venue[row.get("venue")].append((row, persons))
    venues = sorted(by_venue.values(), key=len)[-max(consortia // 3, 1) :]
    for number in range(consortia):
        venue = venues[random.integers(len(venues))]
        authors = {
            person: {field: author[field] for field in _FIELDS if field in author}
            for row, persons in (venue[index] for index in random.permutation(len(venue)))
            for author, person in zip(row["authors"], persons.tolist(), strict=True)
            if person >= 0
        }
        size = min(int(np.exp(random.uniform(np.log(40), np.log(500)))), len(authors) // 2)
        members = random.choice(list(authors), size, replace=False)
        members = members[np.argsort([authors[m]["name"].split()[-1] for m in members])]
        papers = int(np.exp(random.uniform(np.log(2), np.log(40))))
        # Each member joins and leaves at a time of its own; most stay throughout.
        joins, leaves = random.uniform(-3, 1, size), random.uniform(0, 4, size)
        first_year = max(row.get("year") or 0 for row, _ in venue) - random.integers(0, 8)
        for paper, time in enumerate(np.sort(random.random(papers))):
            listed = members[(joins <= time) & (time <= leaves)]
            borrowed = venue[random.integers(len(venue))][0]
            row = {field: borrowed[field] for field in ("title", "venue") if field in borrowed} | {
                "key": f"invented/{number}/{paper}",
                "year": int(first_year + time * papers / 5),
                "authors": [authors[member] for member in listed],
            }
            yield row, listed.astype(np.int32)
