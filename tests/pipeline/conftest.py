import shutil

import pytest

from tests.pipeline.folders import QUICK
from tests.pipeline.job import Job


@pytest.fixture(scope="session")
def inputs(sample_records, write_records, tmp_path_factory):
    """A folder with first.jsonl, more.jsonl, and all.jsonl, which holds both."""
    folder = tmp_path_factory.mktemp("inputs")
    for name, rows in (("first", slice(60)), ("more", slice(60, 66)), ("all", slice(66))):
        write_records(folder / f"{name}.jsonl", sample_records[rows])
    return folder


@pytest.fixture(scope="session")
def first_result(cli, inputs, tmp_path_factory):
    out = tmp_path_factory.mktemp("first") / "out"
    cli("run", inputs / "first.jsonl", "--out", out, *QUICK)
    return out


@pytest.fixture
def out(first_result, tmp_path):
    """A test's own copy of the result of first.jsonl."""
    return shutil.copytree(first_result, tmp_path / "out", symlinks=True)


@pytest.fixture
def run(cli, tmp_path):
    """`run` into the test's own folder, with little sampling."""
    return lambda *more, **expected: cli(
        "run", "--out", tmp_path / "out", *QUICK, *more, **expected
    )


@pytest.fixture
def job(cli, write_records, tmp_path):
    return Job(cli, write_records, tmp_path)


@pytest.fixture(scope="session")
def bibliography(sample_records):
    """The records of `out`."""
    return sample_records[:60]
