"""The workbench's guards, answers and process, without a browser."""

import json
import re
import socket
import subprocess
import sys
import time
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import psutil
import pytest

from ldadual.store.result import StoredResult
from ldadual.web.server import application
from ldadual.web.workbench import VIEWS, Workbench
from tests.web.conftest import SKARVIK

HOST, SECRET = "127.0.0.1:8123", "5ec7e7"


def client_of(folder):
    """`ask(path, **params)` gets and `ask(path, json=...)` posts, as the page does."""
    client = application(Workbench(folder), HOST, SECRET).test_client()

    def ask(path, json=None, headers=None, secret=SECRET, **params):
        return client.open(
            f"/{secret}/{path}".replace("//", "/"),
            base_url=f"http://{HOST}",
            method="GET" if json is None else "POST",
            json=json,
            headers=headers,
            query_string=params,
            buffered=True,  # reads and closes a download
        )

    return ask


@pytest.fixture(scope="module")
def ask(export_result):
    return client_of(export_result)


def view(ask, name, **params):
    answer = ask(f"api/views/{name}", **params)
    assert answer.status_code == 200, answer.text
    return answer.json["data"]


@pytest.mark.parametrize("path", ["", "api/state", "download/persons.csv", "api/apply", "nothing"])
def test_every_request_needs_the_secret_and_our_own_host_and_origin(ask, path):
    body = {} if path == "api/apply" else None
    assert ask(path, body, {"Origin": f"http://{HOST}"}).status_code != 403
    for secret in ("", SECRET[:-1], SECRET + "0", "é"):
        assert ask(path, body, secret=secret).status_code == 403
    for header, value in [
        ("Host", "example.org:8123"),
        ("Host", "127.0.0.1:8124"),
        ("Origin", "http://127.0.0.1:8124"),
        ("Origin", "null"),
    ]:
        refusal = ask(path, body, {header: value})
        assert refusal.status_code == 403 and SECRET not in refusal.text


@pytest.mark.parametrize(
    "path", ["download/corpus.npz", "download/run.json", "download/..%2Fpersons.csv", "static/x"]
)
def test_no_other_file_is_served(ask, path):
    assert ask(path).status_code in (400, 404)


def test_no_answer_holds_an_email_address(ask, export_result):
    result = StoredResult.open(export_result)
    ids = list(result.ids.texts())
    views = (f"api/views/{name}" for name in VIEWS if name != "institution")
    paths = ["", "download/report.html", *views]
    answers = [ask(path, q="kelp", id=ids[0], key="mail", a=ids[0], b=ids[1]) for path in paths]
    answers += [ask("api/views/person", id=person) for person in ids]
    answers += [ask("api/views/institution", key=name) for name in result.institutions.names]
    assert {answer.status_code for answer in answers} == {200}
    text = "".join(answer.text for answer in answers)
    assert (
        "Coastal Inst" in text and "Folding@home.org for kelp" in text and "example.org" not in text
    )


@pytest.mark.parametrize(
    ("name", "params", "words"),
    [
        ("authors", {"page": "0"}, "whole number"),
        ("authors", {"sort": "age"}, "Cannot sort by 'age'"),
        ("authors", {"since": "2020", "until": "2010"}, "later than"),
        ("record", {"key": "nothing"}, "no record 'nothing'"),
        ("compare", {"a": "reefs#1", "b": "reefs#9"}, "'reefs#9'"),
        ("duplicates", {"kind": "all"}, "'all'"),
    ],
)
def test_a_mistyped_address_gets_its_reason(ask, name, params, words):
    answer = ask(f"api/views/{name}", **params)
    assert answer.status_code == 400 and words in answer.text


@pytest.mark.parametrize(
    "rows", [None, [], [["move"]], [["move", 1, 2]], [["fly", "kelp#1", "new"]]]
)
def test_a_malformed_decision_is_refused(export_out, rows):
    ask = client_of(export_out)
    seen = ask("api/state").json["state"]["result"]
    assert ask("api/decide", {"result": seen, "rows": rows}).status_code == 400
    assert ask("api/state").json["state"]["pending"] == []


def test_a_person_is_shown_whole_and_its_records_can_be_narrowed(ask):
    page = view(ask, "person", id="kelp#1")
    person = page["person"]
    assert page["figures"] == {"works": 3, "citations": 15, "h_index": 2, "retracted": 0}
    assert [(each["text"], each["years"]) for each in person["workplaces"]] == [
        ("Univ Skarvik", {"2015": 1, "2018": 1}),
        ("Coastal Inst", {"2021": 1}),
    ]
    lund, teng = person["coauthors"]
    assert view(ask, "person", id=lund["id"])["person"]["name"] == "Lund, Bo"
    [other] = page["similar"]  # the A. Oste of 1971 may be Ann, and Annika Ostensen cannot
    assert "1971" in other["years"]

    def keys(**params):
        return [row["key"] for row in view(ask, "person", id="kelp#1", **params)["records"]["rows"]]

    assert keys() == ["kelp", "reefs-2", "reefs", "reefs-copy"]
    assert keys(order="cited") == ["reefs", "kelp", "reefs-2", "reefs-copy"]
    assert keys(has="ALGAE") == ["reefs-2"]
    for kind, value, expected in [
        ("affiliation", SKARVIK, ["reefs-2", "reefs"]),
        ("spelling", "Oste, A.", ["reefs-copy"]),
        ("venue", "Shelf Research", ["reefs", "reefs-copy"]),
        ("co-author", teng["id"], ["kelp", "reefs", "reefs-copy"]),
        ("venue", "No such venue", []),
    ]:
        assert keys(**{"by": kind, "is": value}) == expected


def test_pages_hold_every_record_once(sample_result):
    ask = client_of(sample_result)
    top = view(ask, "authors")["rows"][0]
    pages = [view(ask, "person", id=top["id"], page=page)["records"] for page in (1, 2)]
    mentions = {row["mention"] for page in pages for row in page["rows"]}
    assert 25 < len(mentions) == top["works"] == pages[0]["total"]
    assert view(ask, "person", id=top["id"], page=99)["records"] == pages[1]


def test_a_result_without_records_opens(cli, tmp_path):
    (tmp_path / "none.jsonl").write_text(
        '{"key": "a", "title": "Nobody wrote this", "authors": []}'
    )
    cli("run", tmp_path / "none.jsonl", "--out", tmp_path / "out")
    ask = client_of(tmp_path / "out")
    for name in VIEWS.keys() - {"person", "record", "institution"}:
        view(ask, name, q="nobody wrote")
    assert ask("download/report.html").status_code == 200


def test_a_busy_port_and_a_missing_result_are_one_line(cli, export_result, tmp_path):
    assert "no result here" in cli("serve", tmp_path, code=1).stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}" in cli("serve", export_result, "--port", port, code=1).stderr


def test_a_process_that_was_launched_early_applies_later_decisions_too(export_out):
    workbench = Workbench(export_out)
    workbench.prepares_updates, others = True, set(psutil.Process().children())

    def move(mention):
        workbench.decide(workbench.current()[0], [("move", mention, "new")], "", "")
        workbench.state()
        return set(psutil.Process().children()) - others

    try:
        persons = len(workbench.current()[1].result.ids)
        workbench.state()
        assert len(waiting := set(psutil.Process().children()) - others) == 1
        assert move("kelp#2") == move("kelp#3") == waiting
        workbench.apply()
        while workbench.applying.status["running"]:
            time.sleep(0.02)
        assert len(workbench.current()[1].result.ids) == persons + 2
        (unused,) = move("reefs-2#1") - waiting
    finally:
        workbench.applying.stop()
    assert not unused.is_running()


def test_a_decision_outlives_a_killed_server(export_out):
    command = [sys.executable, "-m", "ldadual", "serve", export_out, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            assert urlsplit(address).hostname == "127.0.0.1"
            assert re.fullmatch("/[0-9a-f]{32}/", urlsplit(address).path)
            seen = json.load(urlopen(f"{address}api/state"))["state"]["result"]
            body = json.dumps({"result": seen, "rows": [["move", "kelp#2", "new"]], "note": "why"})
            urlopen(
                Request(f"{address}api/decide", body.encode(), {"Content-Type": "application/json"})
            )
        finally:
            server.kill()
    [decision] = client_of(export_out)("api/state").json["state"]["pending"]
    assert (decision["note"], decision["rows"][0]["mention"]) == ("why", "kelp#2")
