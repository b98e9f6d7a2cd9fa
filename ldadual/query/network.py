"""Who works with whom: the numbers of works that persons, institutions or countries share."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from ldadual.columns.arrays import Index, Int32, distinct, group_by, owners, ranked
from ldadual.columns.table import Row, as_rows
from ldadual.errors import UserError
from ldadual.kernels import matrices
from ldadual.query.ranking import Ranking
from ldadual.query.sql import select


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


def shared_works(
    member: Index, work: Index, other_work: Index, other: Index
) -> tuple[Int32, Int32, Int32]:
    """Count the works that each `member` shares with each `other`, in order of the members.

    This is a product of sparse matrices and not a join, which would list 9 million rows for each
    paper of 3,000 authors.
    """
    works, _, numbered = ranked(np.concatenate([work, other_work]))
    work, other_work = np.split(numbered, [len(work)])
    others, _, other = ranked(other)
    work_start, by_work = group_by(other_work, len(works))
    member_start, by_member = group_by(member, 0)
    meetings = np.bincount(member, np.diff(work_start)[work])
    most = int(np.minimum(meetings, len(others)).sum())
    if most > np.iinfo(np.int32).max:
        raise MemoryError
    start = np.empty(len(member_start), np.int32)
    found, count = np.empty(most, np.int32), np.empty(most, np.float32)
    matrix = work_start.astype(np.int32), other[by_work], np.ones(len(other), np.float32)
    scratch = np.zeros(len(others), np.int32)
    matrices.sum_rows(*matrix, member_start, work[by_member], scratch, start, found, count)
    return owners(start), others[found[: start[-1]]], count[: start[-1]].astype(np.int32)
