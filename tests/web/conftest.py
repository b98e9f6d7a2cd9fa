"""Results to browse and correct. All their records are invented."""

import shutil
import threading

import pytest

from ldadual.web.server import open_server

REEFS = "Tidal reefs of the northern shelf"
ORCID = "0000-0002-1825-0097"
SKARVIK = "Dept of Marine Biology, Univ Skarvik, Norway"
MARKUP = '<img src=x onerror="window.ran=1"></script><script>window.ran=1</script>'


def _record(key, title, year, *authors, **more):
    return {"key": key, "title": title, "year": year, "authors": list(authors), **more}


def export_records():
    """What a vendor's export has and the sample data lacks: affiliations, DOIs and duplicates."""
    oste = {"name": "Oste, Ann", "orcid": ORCID, "affiliation": SKARVIK, "email": "ann@example.org"}
    moved = oste | {"affiliation": "Coastal Inst, Tromdal, Norway. Email: a.oste@example.org"}
    namesake = {"name": "Oste, A.", "orcid": "0000-0002-1694-233X"}
    lund, teng = "Lund, Bo", "Teng, Łucja"
    reefs = {"venue": "Shelf Research", "volume": "12", "pages": "101-119"}
    return [
        _record("reefs", REEFS, 2015, oste, lund, teng, doi="10.5555/reefs", citations=9, **reefs),
        _record("reefs-copy", REEFS.upper(), 2015, "Oste, A.", "Lund, B.", "Teng, Ł.", **reefs),
        _record("reefs-2", f"Algae on the {REEFS.lower()}", 2018, oste, lund, citations=2),
        _record("kelp", "Kelp forests in winter", 2021, moved, lund, teng, citations=4),
        _record("mail", "Folding@home.org for kelp", 2022, "Ostensen, Annika", "Oste, Anton"),
        _record("brief", "Glaciers and gravel", 1971, namesake, "Иван Тесков", "王小明"),
        # One ORCID on two names is sure to make a question.
        *(
            _record(f"={MARKUP}{n}", f"{MARKUP} {n}", 2020, venue=MARKUP)
            | {"authors": [{"name": f"{name} {MARKUP}", "orcid": "0000-0001-5109-3700"}]}
            for n, name in enumerate(("Cy", "Dag"))
        ),
    ]


@pytest.fixture(scope="session")
def export_result(cli, write_records, tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    cli("run", write_records(folder / "<b>.jsonl", export_records()), "--out", folder / "out")
    return folder / "out"


@pytest.fixture
def out(sample_result, tmp_path):
    """The sample data's result, to change."""
    return shutil.copytree(sample_result, tmp_path / "out", symlinks=True)


@pytest.fixture
def export_out(export_result, tmp_path):
    return shutil.copytree(export_result, tmp_path / "export", symlinks=True)


@pytest.fixture
def serving():
    """`serving(folder)` starts the workbench's server in this process, and gives its address."""
    servers = []

    def start(folder):
        server, workbench, address = open_server(folder, 0)
        threading.Thread(target=server.run, daemon=True).start()
        servers.append((server, workbench))
        return address

    yield start
    for server, workbench in servers:
        workbench.applying.stop()
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(lambda server=server: server.asyncore.close_all(server._map))
