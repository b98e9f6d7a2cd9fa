"""The Makefile, in a copy that uses this environment instead of making its own."""

import gzip
import http.server
import json
import os
import re
import shutil
import threading
import time

import pytest

from tests.pipeline.folders import STAGES, one_persons_mentions, persons, write_corrections
from tests.programs import BIN, ROOT, shell


@pytest.fixture
def make(tmp_path):
    shutil.copy(ROOT / "Makefile", tmp_path)
    shutil.copytree(ROOT / "sample_data", tmp_path / "sample_data")
    return lambda arguments, **more: shell(
        f"make INSTALLED= BIN='{BIN}' {arguments}", tmp_path, no_proxy="127.0.0.1", **more
    )


def stages_in(output):
    return re.findall(r"/ldadual ([a-z-]+)", output)


def test_demo_shows_the_three_problems_and_the_scores(make):
    printed = make("demo")
    assert "3 persons for Wei Chen" in printed
    assert re.search(r"spellings +Robert Kessandry \(\d+\); Bob Kessandry", printed)
    assert "2 persons for T. Valmark" in printed
    assert re.search(r"^shared +[01]\.\d+", printed, re.MULTILINE)


def test_the_pipeline_redoes_only_what_is_stale_and_clean_spares_what_lasts(
    make, sample_records, write_records, tmp_path
):
    (tmp_path / "my exports").mkdir()
    first = write_records(tmp_path / "my exports" / "a b.jsonl", sample_records[:50])
    second = write_records(tmp_path / "my exports" / "c.jsonl", sample_records[50:60])
    given, work = "INPUT='my exports'", tmp_path / "work" / "stages"
    assert stages_in(make(given)) == STAGES
    before = persons(work)

    assert stages_in(make(given)) == []
    assert stages_in(make(f"-n {given} METHOD=paper")) == STAGES[1:]
    assert stages_in(make("-n")) == STAGES
    a, b, *_ = one_persons_mentions(work)
    write_corrections(tmp_path / "c.csv", f"different,{a},{before[a]}")
    assert stages_in(make(f"{given} CORRECTIONS=c.csv")) == STAGES[2:]
    assert persons(work)[a] != persons(work)[b] == before[b]

    given += " CORRECTIONS=c.csv"
    second.rename(tmp_path / "away")
    assert stages_in(make(f"-n {given}")) == STAGES
    (tmp_path / "away").rename(second)
    assert stages_in(make(f"-n {given}")) == []
    os.utime(first, (time.time(), time.time()))
    assert stages_in(make(f"-n {given}")) == STAGES

    for name in ("out/ids.npz", "work/dblp/out/ids.npz"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
    make("clean")
    assert sorted(path.name for path in work.glob("[!.]*")) == ["corrections.npz", "ids.npz"]
    assert len(list(tmp_path.rglob("out/ids.npz"))) == 2


@pytest.fixture
def mirror(sample_data):
    """A server on loopback with a small dump at /whole, and half of it at /cut."""
    dump = gzip.compress((sample_data / "records.xml").read_bytes())

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path in ("/whole", "/cut") else 404)
            self.send_header("Content-Length", str(len(dump)))
            self.end_headers()
            self.wfile.write(dump if self.path == "/whole" else dump[: len(dump) // 2])

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_dblp_runs_on_a_whole_download_only(make, mirror, sample_result, tmp_path):
    assert "404" in make(f"dblp DBLP_URL={mirror}/missing", code=2)
    assert "incomplete" in make(f"dblp DBLP_URL={mirror}/cut", code=2)
    assert not (tmp_path / "work/dblp/dblp.xml.gz").exists()
    make(f"dblp DBLP_URL={mirror}/whole")
    assert persons(tmp_path / "work/dblp/out") == persons(sample_result)


def test_ror_keeps_a_whole_download_only(make, mirror, sample_data, tmp_path):
    def releases(path):
        files = [{"links": {"self": f"{mirror}/{path}"}}]
        (tmp_path / "releases.json").write_text(json.dumps({"hits": {"hits": [{"files": files}]}}))
        return (tmp_path / "releases.json").as_uri()

    dump = tmp_path / "work/ror/ror-data.zip"
    assert "incomplete" in make(f"ror ROR_URL={releases('cut')}", code=2)
    assert not dump.exists()
    assert "--registry work/ror/ror-data.zip" in make(f"ror ROR_URL={releases('whole')}")
    assert gzip.decompress(dump.read_bytes()) == (sample_data / "records.xml").read_bytes()
