"""The co-author network of the persons."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from ldadual.columns.arrays import Index
from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath, whole_file
from ldadual.output.graphs import Graph, writer_for
from ldadual.query.options import MAX_AUTHORS
from ldadual.query.ranking import Ranking
from ldadual.store.result import StoredResult


@dataclass(eq=False)
class Network:
    """Persons, and the numbers of works that each two of them share."""

    nodes: list[dict[str, Any]]  # the persons' rows of the ranking, in its order
    max_authors: int
    works_left_out: int  # those of the nodes' works that have too many authors to make edges
    _shared: sparse.coo_array  # nodes by nodes, above the diagonal

    @cached_property
    def edges(self) -> list[dict[str, Any]]:
        """`source` and `target`, which are persons' ids, and `weight`."""
        return [
            {"source": source, "target": target, "weight": weight}
            for source, target, weight in self._graph().named_edges()
        ]

    def write(self, path: StrPath) -> None:
        """Write .gexf, .graphml, Pajek's .net or VOSviewer's .json, as the ending says."""
        pieces = writer_for(path)(self._graph())
        with whole_file(path) as file:
            file.writelines(piece.encode() for piece in pieces)

    def summary(self) -> str:
        line = f"{len(self.nodes):,} persons and {self._shared.nnz:,} edges"
        if count := self.works_left_out:
            works = f"{count:,} work{'s' * (count > 1)}"
            line += f"; left out {works} with more than {self.max_authors:,} authors"
        return line

    def __repr__(self) -> str:
        return f"<Network of {self.summary()}>"

    def _graph(self) -> Graph:
        return Graph(self.nodes, self._shared.row, self._shared.col, self._shared.data)


def network(
    result: StoredResult,
    *,
    min_works: int = 1,
    top: int | None = None,
    max_authors: int = MAX_AUTHORS,
    since: int | None = None,
    until: int | None = None,
) -> Network:
    """The `top` persons by works among those with `min_works`, and the edges between them.

    A work with more than `max_authors` authors counts in its persons' figures, but makes no edges.
    """
    if max_authors < 1:
        raise UserError("--max-authors must be at least 1")
    ranking = Ranking(result, since, until)
    persons = ranking.top(top)
    persons = persons[ranking.figures.works[persons] >= min_works]
    figures, works = ranking.figures.take(persons).once, result.tables.works
    work = result.corpus.work[figures.record]
    small = works.most_authors[work] <= max_authors
    shared = _shared_works(figures.row[small], work[small], len(persons))
    return Network(ranking.rows(persons), max_authors, len(np.unique(work[~small])), shared)


def _shared_works(node: Index, work: Index, nodes: int) -> sparse.coo_array:
    shape = (nodes, int(work.max(initial=0)) + 1)
    wrote = sparse.csr_array((np.ones(len(node), np.int32), (node, work)), shape)
    shared = sparse.triu(wrote @ wrote.T, k=1, format="csr")
    shared.sort_indices()
    return shared.tocoo()
