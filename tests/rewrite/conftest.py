import pytest

import ldadual
from ldadual.ingest.stage import ingest

NAMESAKES = [{"title": t, "authors": ["Ilka Brünnholt", "Sanne van der Kolm"]} for t in ("A", "B")]


@pytest.fixture
def result_of(made_result, write_records, tmp_path):
    """A result in which namesakes with more works have the plain labels, so that the authors of
    the samples are `Brünnholt-2` and `van der Kolm-2`."""

    def make(*paths):
        corpus = ingest([*paths, write_records(tmp_path / "namesakes.jsonl", NAMESAKES)])
        merges = [(f"r000#{position}", f"r001#{position}", 0.9) for position in (1, 2)]
        return ldadual.Result(made_result(corpus, merges))

    return make


@pytest.fixture
def save(tmp_path):
    def write(content, name="export"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write
