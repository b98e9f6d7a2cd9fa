"""Who works with whom: the numbers of works that persons, institutions or countries share."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from ldadual.columns.arrays import Index, distinct
from ldadual.columns.table import Row, as_rows
from ldadual.errors import UserError
from ldadual.query.ranking import Ranking
from ldadual.query.sql import select
from ldadual.query.tallies import shared_works


@dataclass(eq=False)
class Collaborations:
    """Members of a ranking, and the number of works that each two of them share."""

    members: str  # what the members are called
    nodes: list[Row]  # their rows of the ranking, in its order
    source: Index  # by edge, into `nodes`
    target: Index
    weight: Index
    max_authors: int | None
    works_left_out: int  # those of the nodes' works that have too many authors to make edges

    @classmethod
    def of(
        cls, ranking: Ranking, *, min_works: int, top: int | None, max_authors: int | None
    ) -> Self:
        """The `top` members by works among those with `min_works`, and the edges between them.

        A work with more than `max_authors` authors counts in the figures, but makes no edges.
        """
        if max_authors is not None and max_authors < 1:
            raise UserError("--max-authors must be at least 1")
        members = ranking.order("works", top, min_works)
        credits = ranking.credits.of_members(members)
        large = ranking.works.most_authors[credits.record] > (max_authors or np.inf)
        small = credits.where(credits.counted & ~large)
        pairs = shared_works(small.member, small.work, small.work, small.member)
        edges = select(
            "SELECT source, target, weight FROM pairs WHERE source < target ORDER BY ALL",
            pairs=dict(zip(("source", "target", "weight"), pairs, strict=True)),
        )
        return cls(
            members=ranking.MEMBERS,
            nodes=as_rows(ranking.columns(members)),
            **edges,
            max_authors=max_authors,
            works_left_out=len(distinct(credits.work[credits.counted & large])),
        )

    @cached_property
    def ids(self) -> list[str]:
        """The first column of each node's row."""
        return [next(iter(node.values())) for node in self.nodes]

    def summary(self) -> str:
        line = f"{len(self.nodes):,} {self.members} and {len(self.weight):,} edges"
        if count := self.works_left_out:
            works = f"{count:,} work{'s' * (count > 1)}"
            line += f"; left out {works} with more than {self.max_authors:,} authors"
        return line
