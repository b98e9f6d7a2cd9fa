"""`network`: each format is read back by NetworkX, or held to the rules of VOSviewer's reader."""

import codecs
import json
from collections import Counter, defaultdict
from itertools import combinations

import networkx as nx
import pytest

from ldadual import Result

AWKWARD = 'Zoë <b>&amp; "Z" O\\Harn'
RECORDS = [
    {"citations": 4, "authors": [{"name": AWKWARD, "affiliation": "R&D <Lab>"}, "Bo Lund"]},
    {"authors": [AWKWARD, "Bo Lund", "Cy Dorn"]},
    {"authors": ["Di Vale"]},
]
MERGES = [("r000#1", "r001#1", 1), ("r000#2", "r001#2", 1)]


@pytest.fixture
def written(made_result, cli, tmp_path):
    """`written(ending)` gives the file, and the rows of the ranking."""
    result = made_result(RECORDS, MERGES)

    def write(ending):
        cli("network", result.folder, "-o", tmp_path / f"network{ending}")
        return tmp_path / f"network{ending}", Result(result).authors(sort="label")

    return write


@pytest.mark.parametrize(
    ("ending", "read"), [(".gexf", nx.read_gexf), (".graphml", nx.read_graphml)]
)
def test_xml_formats(ending, read, written):
    path, (cy, zoe, bo, di) = written(ending)
    graph = read(path)
    assert not graph.is_directed() and len(graph) == 4
    node = graph.nodes[zoe["person"]]
    node["name"] = node.pop("display_name", node["name"])
    assert node.items() <= zoe.items()
    assert (node["name"], node["affiliation"], node["works"]) == (AWKWARD, "R&D <Lab>", 2)
    assert {"label", "citations", "h_index", "fractional"} <= node.keys()
    assert "citations" not in graph.nodes[di["person"]]
    weights = {other: edge["weight"] for other, edge in graph[zoe["person"]].items()}
    assert weights == {bo["person"]: 2, cy["person"]: 1}


def test_namesakes_have_names_of_their_own_in_graphml(made_result, tmp_path):
    Result(made_result([["Ann Oste"], ["Ann Oste"]])).network(tmp_path / "n.graphml")
    names = nx.get_node_attributes(nx.read_graphml(tmp_path / "n.graphml"), "name")
    assert sorted(names.values()) == ["Oste, Ann", "Oste-2, Ann"]


def test_pajek(written):
    path, rows = written(".net")
    assert path.read_bytes().startswith(codecs.BOM_UTF8)
    graph = nx.Graph(nx.read_pajek(path))
    assert sorted(graph) == [row["label"] for row in rows]
    assert graph.size("weight") == 4 and graph[rows[1]["label"]]["Lund, Bo"]["weight"] == 2


def test_vosviewer(written):
    path, rows = written(".JSON")
    network = json.loads(path.read_bytes())["network"]
    items = {item["id"]: item for item in network["items"]}
    assert [items[row["person"]]["label"] for row in rows] == [row["label"] for row in rows]
    assert len({tuple(item["weights"]) for item in items.values()}) == 1
    assert all(weight >= 0 for item in items.values() for weight in item["weights"].values())
    assert items[rows[1]["person"]]["scores"]["citations"] == 4
    assert "R&amp;D &lt;Lab&gt;" in items[rows[1]["person"]]["description"]
    assert sorted(link["strength"] for link in network["links"]) == [1, 1, 2]
    assert {link[end] for link in network["links"] for end in ("source_id", "target_id")} < {*items}


@pytest.mark.parametrize(("min_works", "top", "most"), [(1, None, 25), (15, None, 3), (1, 9, 4)])
def test_edges_are_the_works_that_two_persons_share(min_works, top, most, sample_result):
    result, authors = Result.open(sample_result), defaultdict(list)
    kept = {row["person"] for row in result.authors(top=top) if row["works"] >= min_works}
    for mention in result.mentions():
        authors[mention["record"]].append(mention["person"])
    small = [kept.intersection(team) for team in authors.values() if len(team) <= most]
    large = [team for team in authors.values() if len(team) > most and kept.intersection(team)]

    network = result.network(min_works=min_works, top=top, max_authors=most)
    assert {node["person"] for node in network.nodes} == kept
    assert {frozenset((e["source"], e["target"])): e["weight"] for e in network.edges} == Counter(
        frozenset(pair) for team in small for pair in combinations(team, 2)
    )
    assert network.works_left_out == len(large)


def test_the_command_counts_what_it_leaves_out(made_result, cli, tmp_path):
    folder, path = made_result(RECORDS, MERGES).folder, tmp_path / "n.gexf"
    said = cli("network", folder, "-o", path, "--max-authors", 2).stderr
    assert "left out 1 work with more than 2 authors" in said
    cli("network", folder, "-o", path, "--min-works", 9)
    assert len(nx.read_gexf(path)) == 0
    assert "unknown ending" in cli("network", folder, "-o", tmp_path / "n.png", code=1).stderr
