"""A network as GEXF, GraphML, Pajek's .net or VOSviewer's JSON. Each writer yields text."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from ldadual.columns.table import Row
from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath, whole_file
from ldadual.query.network import Collaborations
from ldadual.runtime.progress import log

# The columns of a ranking that a node carries, where it has them.
_TEXTS = ("name", "orcid", "source_ids", "affiliation", "country", "institution", "ror")
_COUNTS = ("works", "first_author", "last_author", "citations", "h_index", "persons", "retracted")
_YEARS = ("first_year", "last_year", "active_years")
_TYPES = (  # as both XML formats name them
    dict.fromkeys(_TEXTS, "string")
    | dict.fromkeys(_COUNTS + _YEARS, "long")
    | dict.fromkeys(("fractional", "international"), "double")
)
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_EDGES_A_CHUNK = 1 << 16


class Network(Collaborations):
    """A graph as Python programs get it."""

    @cached_property
    def edges(self) -> list[Row]:
        """A dict an edge: its `source` and `target`, as the nodes' ids, and its `weight`."""
        return [
            {"source": source, "target": target, "weight": weight}
            for source, target, weight in _edges(self, self.ids)
        ]

    def write(self, path: StrPath) -> None:
        """Write .gexf, .graphml, Pajek's .net or VOSviewer's .json, as the ending says."""
        pieces = writer_for(path)(self)
        with whole_file(path) as file:
            file.writelines(piece.encode() for piece in pieces)

    def __repr__(self) -> str:
        return f"<Network of {self.summary()}>"


def _edges(graph: Collaborations, names: Sequence[Any]) -> Iterator[tuple[Any, Any, int]]:
    """Yield each edge as the `names` of its two nodes, and its weight."""
    for first in range(0, len(graph.weight), _EDGES_A_CHUNK):
        columns = (graph.source, graph.target, graph.weight)
        piece = zip(*(c[first : first + _EDGES_A_CHUNK].tolist() for c in columns), strict=True)
        yield from ((names[one], names[other], weight) for one, other, weight in piece)


def writer_for(path: StrPath) -> Callable[[Collaborations], Iterator[str]]:
    writers = {".gexf": _gexf, ".graphml": _graphml, ".net": _pajek, ".json": _vosviewer}
    if (ending := Path(path).suffix.lower()) not in writers:
        raise UserError(f"{path}: unknown ending; a network is written as {', '.join(writers)}")
    return writers[ending]


def _types(graph: Collaborations) -> dict[str, str]:
    return {name: kind for name, kind in _TYPES.items() if graph.nodes and name in graph.nodes[0]}


def _labels(graph: Collaborations) -> list[str]:
    """Return a unique name for each node."""
    return [node.get("label", key) for node, key in zip(graph.nodes, graph.ids, strict=True)]


def _xml(value: object) -> str:
    """Escape a value for an element's text, or for an attribute in double quotes."""
    return escape(_NOT_IN_XML.sub(" ", str(value)), {'"': "&quot;"})


def _values(node: Row, names: Iterable[str]) -> Iterator[tuple[str, str]]:
    return ((name, _xml(node[name])) for name in names if node[name] not in (None, ""))


def _gexf(graph: Collaborations) -> Iterator[str]:
    types, ids = _types(graph), [*map(_xml, graph.ids)]
    yield _DECLARATION + '<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n'
    yield '<graph mode="static" defaultedgetype="undirected">\n<attributes class="node">\n'
    for name, kind in types.items():
        yield f'<attribute id="{name}" title="{name}" type="{kind}"/>\n'
    yield "</attributes>\n<nodes>\n"
    for node, key, label in zip(graph.nodes, ids, _labels(graph), strict=True):
        values = "".join(f'<attvalue for="{n}" value="{v}"/>' for n, v in _values(node, types))
        yield f'<node id="{key}" label="{_xml(label)}"><attvalues>{values}</attvalues></node>\n'
    yield "</nodes>\n<edges>\n"
    for number, (source, target, weight) in enumerate(_edges(graph, ids)):
        yield f'<edge id="{number}" source="{source}" target="{target}" weight="{weight}"/>\n'
    yield "</edges>\n</graph>\n</gexf>\n"


def _graphml(graph: Collaborations) -> Iterator[str]:
    """Write GraphML. `name` holds the unique label, because igraph identifies a node by it."""
    types = dict.fromkeys(("label", "name", "display_name"), "string") | _types(graph)
    ids = [*map(_xml, graph.ids)]
    yield _DECLARATION + '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for name, kind in types.items():
        yield f'<key id="{name}" for="node" attr.name="{name}" attr.type="{kind}"/>\n'
    yield '<key id="weight" for="edge" attr.name="weight" attr.type="double"/>\n'
    yield '<graph edgedefault="undirected">\n'
    for node, key, label in zip(graph.nodes, ids, _labels(graph), strict=True):
        named = node | {"label": label, "name": label, "display_name": node.get("name", label)}
        data = "".join(f'<data key="{n}">{value}</data>' for n, value in _values(named, types))
        yield f'<node id="{key}">{data}</node>\n'
    for source, target, weight in _edges(graph, ids):
        data = f'<data key="weight">{weight}</data>'
        yield f'<edge source="{source}" target="{target}">{data}</edge>\n'
    yield "</graph>\n</graphml>\n"


def _pajek(graph: Collaborations) -> Iterator[str]:
    """Write Pajek's format, in which a node has only a number and a label without double quotes.

    Pajek reads only files whose lines end as on Windows, and takes one for UTF-8 only if it starts
    with a byte-order mark. The mark stands before a comment, since NetworkX would not know a
    keyword after it.
    """
    labels = [label.replace('"', "'") for label in _labels(graph)]
    if not all(map(str.isascii, labels)):
        yield "\ufeff% UTF-8\r\n"
    yield f"*Vertices {len(labels)}\r\n"
    yield from (f'{number} "{label}"\r\n' for number, label in enumerate(labels, 1))
    yield "*Edges\r\n"
    edges = _edges(graph, range(1, len(labels) + 1))
    yield from (f"{one} {other} {weight}\r\n" for one, other, weight in edges)


def _vosviewer(graph: Collaborations) -> Iterator[str]:
    """Write VOSviewer's JSON. All items need every weight, so a count with gaps becomes a score."""
    if len(graph.nodes) < 3 or not len(graph.weight):
        log.warning("warning: VOSviewer opens only a network with three nodes and an edge")
    types = _types(graph)
    counts = [name for name in (*_COUNTS, "fractional") if name in types]
    weights = [name for name in counts if all(node[name] is not None for node in graph.nodes)]
    scores = [name for name in types if name not in (*weights, *_TEXTS)]
    items = (
        {
            "id": key,
            "label": label,
            "description": "<br>".join(escape(node[n]) for n in _TEXTS if node.get(n)),  # HTML
            "weights": {name: node[name] for name in weights},
            "scores": {name: node[name] for name in scores if node[name] is not None},
        }
        for node, key, label in zip(graph.nodes, graph.ids, _labels(graph), strict=True)
    )
    links = (
        {"source_id": source, "target_id": target, "strength": weight}
        for source, target, weight in _edges(graph, graph.ids)
    )
    for opening, objects in (('{"network": {"items": [', items), ('\n], "links": [', links)):
        yield opening
        for number, each in enumerate(objects):
            yield f"{',' if number else ''}\n{json.dumps(each)}"
    yield "\n]}}\n"
