"""The data of the views, on invented records."""

import json

import pytest

from ldadual import Result
from ldadual.web import page
from ldadual.web.downloads import open_download
from ldadual.web.institutions import institution_view
from ldadual.web.opened import Opened, shown
from ldadual.web.persons import person_view, search_view
from ldadual.web.rankings import ranking_view
from tests.query.test_places import COLLEGE, INSTITUTE, NORDHAVN, NORDHAVN_TOO, RECORDS, UNIVERSITY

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


def counted(items, name="name", count="works"):
    return {item[name]: item[count] for item in items}


def test_an_institutions_page_counts_each_work_once(made_result):
    opened = Opened(made_result(RECORDS))
    view = institution_view(opened, {"key": UNIVERSITY.upper()})
    institution = view["institution"]
    assert (institution["key"], institution["works"]) == (UNIVERSITY, 2)
    assert institution["years"] == {2001: 1, 2005: 1}
    assert counted(institution["spellings"], "text") == {UNIVERSITY: 2}
    assert counted(institution["top_persons"]) == {"Ann Oste": 2, "Bo Lund": 1}
    assert counted(institution["partners"]) == {COLLEGE: 1, INSTITUTE: 1}
    assert counted(view["addresses"]["rows"], "key") == {NORDHAVN: 2, NORDHAVN_TOO: 1}
    narrowed = institution_view(opened, {"key": UNIVERSITY, "has": "zool"})["addresses"]
    assert counted(narrowed["movable"], "key") == {NORDHAVN_TOO: 1}
    with_erratum = institution_view(opened, {"key": INSTITUTE})["institution"]
    assert counted(with_erratum["top_persons"]) == {"Cy Dorn": 1}

    (found,) = search_view(opened, {"q": "hillmere coll", "of": "institutions"})["groups"]
    assert counted(found["rows"]) == {COLLEGE: 2}
    listed = ranking_view("persons", opened, {"institution": f"\n{INSTITUTE}\n{COLLEGE}"})
    assert counted(listed["rows"]) == {"Cy Dorn": 2, "Bo Lund": 1}
    assert listed["choices"]["country"] == ["Ireland", "Norway"]


def test_nothing_is_offered_for_splitting_off_that_would_move_the_whole(made_result):
    short = "Univ Nordhavn, Nordhavn, Norway"
    records = [
        [{"name": "Ann Oste", "affiliation": each}] for each in (NORDHAVN, short, UNIVERSITY)
    ]
    opened = Opened(made_result(records))

    def addresses(**params):
        return institution_view(opened, {"key": UNIVERSITY, **params})["addresses"]

    movable = {NORDHAVN: True, short: True, UNIVERSITY: False}
    assert counted(addresses()["rows"], "key", "movable") == movable
    assert addresses(spelling="Univ Nordhavn")["spelling_movable"]
    assert not addresses(spelling=UNIVERSITY)["spelling_movable"]


def test_a_persons_addresses_are_grouped_by_institution(made_result):
    addresses = [NORDHAVN, f"{NORDHAVN_TOO}; {NORDHAVN}", "Bergen, Norway"]
    ann = {"name": "Ann Oste", "orcid": "0009-0000-0000-0017"}
    records = [
        {"year": year, "authors": [ann | {"affiliation": address}]}
        for year, address in enumerate(addresses, 2001)
    ]
    opened = Opened(made_result(records))
    view = person_view(opened, {"id": "r000#1", "by": "institution", "is": UNIVERSITY})
    assert view["person"]["workplaces"] == [
        {"key": UNIVERSITY, "text": UNIVERSITY, "records": 2, "years": {2001: 1, 2002: 1}},
        {"text": "Bergen, Norway", "records": 1, "years": {2003: 1}},
    ]
    assert [row["year"] for row in view["records"]["rows"]] == [2002, 2001]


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
