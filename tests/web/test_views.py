"""The data of the views, on invented records."""

import json

import pytest

from ldadual import Result
from ldadual.web import page
from ldadual.web.downloads import open_download
from ldadual.web.opened import Opened, shown
from ldadual.web.persons import person_view

CROWD = [f"Kim{chr(97 + n // 26)}{chr(97 + n % 26)} Member" for n in range(60)]


@pytest.fixture
def crowded(made_result):
    """Ann Oste and Bo Lund share a short paper, an erratum, and the end of a long list."""
    pair = ["Ann Oste", "Bo Lund"]
    records = [pair, [*CROWD, *pair], {"type": "erratum", "authors": pair}]
    merges = [(f"r000#{n}", other, 1) for n in (1, 2) for other in (f"r001#{60 + n}", f"r002#{n}")]
    return made_result(records, merges)


def test_co_authors_on_long_lists_are_counted_as_in_the_network(crowded):
    ann, bo = crowded.ids[0], crowded.ids[1]
    weights = {
        edge["source"] if edge["target"] == ann else edge["target"]: edge["weight"]
        for edge in Result(crowded).network(max_authors=None).edges
        if ann in edge.values()
    }
    view = person_view(Opened(crowded), {"id": ann, "by": "co-author", "is": bo})
    assert {each["id"]: each["records"] for each in view["person"]["coauthors"]} == weights
    assert len(weights) == 61 and weights[bo] == view["records"]["total"] == 2
    first = Result(crowded).show(ann).persons[0].coauthors[0]
    assert (first.text, first.records) == ("Bo Lund", 3)


def test_an_empty_limit_of_authors_leaves_out_no_work(crowded):
    for limit, edges, told in (("", 62 * 61 // 2, False), ("25", 1, True)):
        file, summary = open_download(Opened(crowded), "network.json", {"max_authors": limit})
        assert len(json.load(file)["network"]["links"]) == edges
        assert ("left out 1 work with more than 25 authors" in summary) == told


def test_only_what_may_be_an_address_is_hidden():
    record = {"title": "Folding@home.org at scale", "venue": "SETI@home.org", "name": "a@b.org"}
    assert shown(record) == record | {"name": "[e-mail]"}


@pytest.mark.parametrize(
    ("other", "error"),
    [('import "./a.js";\nexport const b = 1;', ValueError), ("const b = 1;", AssertionError)],
)
def test_modules_that_cannot_be_bundled_are_refused(other, error, monkeypatch):
    monkeypatch.setattr(page, "_asset", {"a.js": 'import { b } from "./b.js";', "b.js": other}.get)
    with pytest.raises(error):
        page.bundle("a.js")
