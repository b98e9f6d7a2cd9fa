"""The data of the rankings of authors, institutions and countries, and of their networks."""

from functools import partial

import numpy as np

from ldadual.columns.arrays import Index
from ldadual.columns.table import as_rows
from ldadual.errors import UserError
from ldadual.query.network import Collaborations
from ldadual.query.options import PLACE_SORTS
from ldadual.query.places import Places, address_counts, countries_named
from ldadual.query.ranking import Ranking
from ldadual.web.opened import Data, Opened, Params, page_of

_ROWS_A_PAGE = 50
_NODES = 25  # of a network that is drawn
_SUGGESTED = 500  # institutions that the filter's box completes; it takes any other too
_AUTHOR_COLUMNS = (
    *"name works fractional first_author last_author citations h_index first_year".split(),
    *"last_year affiliation institution country works_by_spelling retracted".split(),
)
_PLACE_COLUMNS = [name for name in PLACE_SORTS if name not in ("name", "active_years")]


def ranking_view(of: str, opened: Opened, params: Params) -> Data:
    ranking = opened.ranking(of, params)
    order = ranked(ranking, params)
    listed = page_of(order, params, partial(ranking_rows, ranking), _ROWS_A_PAGE)
    return listed | ranking_facts(opened) | {"coverage": coverage(ranking)}


def ranked(ranking: Ranking, params: Params) -> Index:
    return ranking.order(params.get("sort", "works"), reverse=bool(params.get("order")))


def ranking_rows(ranking: Ranking, members: Index) -> list[Data]:
    """Describe these members. Pages link to a person by `id`, and to a place by `key`, its name."""
    columns = ranking.columns(members)
    first = columns[ranking.KEY]
    if not isinstance(ranking, Places):
        return as_rows({"id": first, **{name: columns[name] for name in _AUTHOR_COLUMNS}})
    names = [*_PLACE_COLUMNS, *["country"] * (ranking.KEY == "institution")]
    return as_rows({"key": first, "name": first, **{name: columns[name] for name in names}})


def coverage(ranking: Ranking) -> dict[str, int] | None:
    return ranking.coverage() if isinstance(ranking, Places) else None


def ranking_facts(opened: Opened) -> Data:
    """Find which optional columns the rankings have, and the choices that their filters offer."""

    def find() -> Data:
        corpus, found = opened.result.corpus, opened.result.institutions
        largest = np.argsort(-address_counts(found), kind="stable")[:_SUGGESTED]
        return {
            "cited": bool(np.any(corpus.citations >= 0)),
            "retracted": bool(np.any(corpus.retracted)),
            "choices": {
                "type": list(corpus.type.values),
                "untyped": opened.works.count(opened.works.type < 0)
                if len(corpus.type.values)
                else 0,
                "institution": list(found.names.take(largest)),
                "country": countries_named(found),
            },
        }

    return opened.kept("ranking facts", find)


def network_view(opened: Opened, params: Params) -> Data:
    """The institutions or countries with most works, and the works that each two of them share."""
    ranking = opened.ranking(params.get("of", "institutions"), params)
    if not isinstance(ranking, Places):
        raise UserError("the network of persons is among the downloads")
    graph = Collaborations.of(ranking, min_works=1, top=_NODES, max_authors=None)
    return {
        "nodes": [
            {"key": name, "name": name, "works": node["works"]}
            for name, node in zip(graph.ids, graph.nodes, strict=True)
        ],
        "edges": as_rows({"source": graph.source, "target": graph.target, "weight": graph.weight}),
        "most": _NODES,
        "total": len(ranking.order()),
        "coverage": ranking.coverage(),
        "choices": ranking_facts(opened)["choices"],
    }
