"""Fixtures for every test: the shared data, the sample data, the commands, small corpora."""

import gc
import html
import json
import os
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from ldadual.cli import cli as commands

ROOT = Path(__file__).parent.parent

pytest_plugins = ["tests.chosen_persons", "tests.made_results"]

# With xdist these start first, so that no core is left alone with a long file at the end.
SLOWEST = ("pipeline/test_faults.py", "web/browser/", "test_makefile.py", "runtime/", "pipeline/")


def pytest_collection_modifyitems(items):
    def rank(item):
        name = item.nodeid.removeprefix("tests/")
        return next((n for n, start in enumerate(SLOWEST) if name.startswith(start)), len(SLOWEST))

    items.sort(key=rank)
    gc.freeze()  # the collector need not visit the libraries and the tests again and again


@pytest.fixture(scope="session", autouse=True)
def no_waiting_for_the_disk():
    """No test cuts the power. The commands that tests start as processes still call `fsync`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", lambda descriptor: None)
        yield


@pytest.fixture(scope="session")
def shared():
    """The folder of labelled bibliographies and real exports that lies beside the checkout."""
    folder = ROOT.parent / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("needs the labelled data and real exports in ../shared")
    return folder


@pytest.fixture(scope="session")
def sample_data():
    """The folder with the invented records.xml and truth.csv."""
    return ROOT / "sample_data"


@pytest.fixture(scope="session")
def cli():
    """`cli("ingest", path, "-o", out)` runs a command in this process and returns click's result.

    It must exit with `code` (None for any), without a traceback, and a failure must end standard
    error with its one line.
    """

    def run(*arguments, code=0, input=None):
        result = CliRunner().invoke(
            commands, list(map(str, arguments)), input, catch_exceptions=False, prog_name="ldadual"
        )
        assert code in (None, result.exit_code), result.output
        if result.exit_code not in (0, 2):
            assert result.stderr.splitlines()[-1].startswith("error: "), result.stderr
        return result

    return run


@pytest.fixture(scope="session")
def write_records():
    """`write_records(path, records)` writes invented records as JSON Lines and returns the path.

    A record is a dict in that form, whose authors may be plain strings, or just a list of authors.
    The key of the n-th record defaults to r000, r001 and so on.
    """

    def write(path, records):
        with open(path, "w", encoding="utf-8") as file:
            for number, record in enumerate(records):
                fields = record if isinstance(record, dict) else {"authors": record}
                authors = [{"name": a} if isinstance(a, str) else a for a in fields["authors"]]
                print(json.dumps({"key": f"r{number:03}", **fields, "authors": authors}), file=file)
        return path

    return write


@pytest.fixture(scope="session")
def corpus_of(write_records, tmp_path_factory):
    """`corpus_of([["Ann Oste", "Bo Lund"], {"title": ..., "authors": [...]}])` is a Corpus."""
    from ldadual.ingest.stage import ingest

    path = tmp_path_factory.mktemp("invented") / "records.jsonl"
    return lambda records: ingest([write_records(path, records)])


@pytest.fixture(scope="session")
def sample_corpus(sample_data):
    from ldadual.ingest.stage import ingest

    return ingest([sample_data / "records.xml"])


@pytest.fixture(scope="session")
def sample_result(cli, sample_data, tmp_path_factory):
    """The folder of a default `run` on the sample data. To change it, copy it with its links."""
    out = tmp_path_factory.mktemp("sample") / "out"
    cli("run", sample_data / "records.xml", "--out", out)
    return out


@pytest.fixture(scope="session")
def sample_records(sample_data):
    """The sample data, oldest first, in the form that `write_records` takes."""
    text = (sample_data / "records.xml").read_text()
    return [
        {
            "key": key,
            "authors": [html.unescape(name) for name in re.findall("<author>(.*)</", body)],
            **dict(zip(("title", "year", "venue"), re.findall(">(.*)</", body)[-3:], strict=True)),
        }
        for _, key, body in re.findall(r'<(\w+) key="(.*?)">(.*?)</\1>', text, re.DOTALL)
    ]
