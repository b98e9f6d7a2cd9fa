"""How long a curator waits for the workbench. A server is asked what its page would ask."""

import json
import random
import subprocess
import time
from collections import defaultdict
from contextlib import contextmanager
from statistics import median
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import psutil

from tests.benchmarks.bench import heading, row

_FIRST_OPENED = ("summary", "authors", "shared", "merged", "topics", "review", "duplicates")
_SAMPLE = 4  # the persons with most works, and as many from anywhere in the ranking
_MOVES = 10


class Server:
    """A running workbench, and the seconds that each kind of job has taken on it."""

    def __init__(self, address, process):
        self.address, self.process, self.waits = address, process, defaultdict(list)

    @contextmanager
    def timed(self, job):
        started = time.perf_counter()
        yield
        self.waits[job].append(time.perf_counter() - started)

    def view(self, job, name, **params):
        with self.timed(job):
            return self.get(f"views/{name}?{urlencode(params)}")["data"]

    def get(self, path):
        return json.load(urlopen(f"{self.address}api/{path}"))

    def post(self, path, **body):
        headers = {"Content-Type": "application/json"}
        request = Request(f"{self.address}api/{path}", json.dumps(body).encode(), headers)
        return json.load(urlopen(request))


@contextmanager
def served(program, folder):
    command = [*map(str, program), "serve", str(folder), "--no-browser"]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            server = Server(process.stdout.readline().strip(), process)
            urlopen(server.address).read()
            server.waits["`serve`, until its page has loaded"] = [time.perf_counter() - started]
            yield server
        finally:
            process.terminate()


def pages(bench):
    """Each version serves its own result, and is asked for the same records and names."""
    waits, gigabytes, records = [], [], None
    for commit in bench.versions:
        with served(bench.program(commit), bench.full_run(bench.large, commit)[0]) as server:
            _browse(server)
            records = records or _sample(server)
            _look_up(server, records)
            waits.append(server.waits)
            gigabytes.append(psutil.Process(server.process.pid).memory_info().rss / 1e9)
    _print(bench, "In the workbench", waits)
    row(
        "The server's memory after all that, with mapped files",
        *(f"{each:.2f} GB" for each in gigabytes),
    )


def _browse(server):
    for name in _FIRST_OPENED:
        server.view(f"The view `{name}`, first opened", name)
    for sort in ("fractional", "name"):
        server.view(f"The authors by `{sort}`, first opened", "authors", sort=sort)
    for page in (2, 30, 400):
        server.view("Another page of authors", "authors", page=page)
        server.view("A page of authors since 2010", "authors", page=page, since=2010)


def _sample(server):
    """A record of each sampled person, with the person's mention on it."""
    ranking, draw = server.get("views/authors")["data"], random.Random(0)
    persons = ranking["rows"][:_SAMPLE]
    for _ in range(_SAMPLE):
        page = 1 + draw.randrange(ranking["total"]) // ranking["size"]
        persons.append(draw.choice(server.get(f"views/authors?page={page}")["data"]["rows"]))
    pages = (server.get(f"views/person?id={person['id']}")["data"] for person in persons)
    return [page["records"]["rows"][0] for page in pages]


def _look_up(server, records):
    for number, record in enumerate(records):
        name, size = record["spelling"], "large" if number < _SAMPLE else "typical"
        person = server.view(f"A {size} person's page", "person", id=record["mention"])["person"]
        server.view("A record's page", "record", key=record["key"])
        queries = {
            "a name": name,
            "a name's first three letters": name[:3],
            "a mistyped name": f"{name[:-1]}q{name[-1]}",
            "an id": person["id"],
            "a title": record["title"],
        }
        for kind, query in queries.items():
            server.view(f"A search for {kind}", "search", q=query)
    for one, other in zip(records[:3], records[1:], strict=False):
        server.view("Two persons side by side", "compare", a=one["mention"], b=other["mention"])


def apply(bench):
    """Move ten papers and apply that, over and over, in a copy of the result.

    The next update's process starts when the last has ended, and is ready after a second. So the
    wait is longer if ten decisions and Apply follow at once, which only a program can do.
    """
    waits = []
    for commit in bench.versions:
        copy = bench.copy(bench.full_run("university", commit)[0], "applied")
        with served(bench.program(commit), copy) as server:
            server.waits.clear()
            for page, (pause, when) in enumerate([(0, "at once"), (1, "a second later")] * 3, 1):
                _decide_moves(server, page)
                time.sleep(pause)
                with server.timed(f"Apply, for ten moves, {when}"):
                    _apply(server)
            waits.append(server.waits)
    _print(bench, "On `university`", waits)


def _decide_moves(server, page):
    """Move a paper of each of ten persons to a new person."""
    result = server.get("state")["state"]["result"]
    for person in server.get(f"views/authors?page={page}")["data"]["rows"][:_MOVES]:
        record = server.get(f"views/person?id={person['id']}")["data"]["records"]["rows"][0]
        server.post("decide", result=result, rows=[["move", record["mention"], "new"]])


def _apply(server):
    """Wait until the update has ended, and the page has shown what it changed."""
    state = server.post("apply")["state"]
    while state["applying"]["running"]:
        time.sleep(0.05)
        state = server.get("state")["state"]
    assert not (state["applying"]["error"] or state["pending"]), state["applying"]
    server.get("views/changes")


def _print(bench, title, waits):
    """Print each job's median, for this code and perhaps for the commit to compare with."""
    others = bench.versions[1:]
    heading(title, "Now", *(f"`{commit}`" for commit in others), *["Times as fast"] * len(others))
    for job in waits[0]:
        now, *then = (median(each[job]) for each in waits)
        row(job, *(f"{each:.3f} s" for each in (now, *then)), *(f"{t / now:.2f}" for t in then))
