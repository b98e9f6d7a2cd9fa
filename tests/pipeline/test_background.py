"""Large files are written while later steps run. Here every file counts as large."""

import errno
import time

import pytest

from ldadual.files.artifacts import Artifact, cannot_write
from ldadual.store import cache
from tests.pipeline.folders import STEPS, contents, done, report


@pytest.fixture
def save(monkeypatch):
    """`save(before)` makes each later saving of an artifact call `before(path)` first."""
    monkeypatch.setattr(cache, "LARGE", 0)
    plain = Artifact.save

    def patch(before):
        monkeypatch.setattr(Artifact, "save", lambda self, path: before(path) or plain(self, path))

    return patch


def test_a_slow_disk_changes_neither_the_result_nor_the_order_of_its_steps(
    cli, save, run, inputs, out
):
    run(inputs / "all.jsonl", "--jobs", 1)
    expected = contents(out)
    cli("rollback", out)
    save(lambda path: time.sleep(0.1))
    run(inputs / "all.jsonl", "--jobs", 2)
    assert contents(out) == expected
    assert [step["stage"] for step in report(out)["stages"]] == STEPS


@pytest.mark.parametrize("file", ["topics.npz", "ids.npz"])
def test_a_full_disk_publishes_nothing_and_the_next_run_goes_on(file, save, run, inputs, out):
    def fail(path):
        if path.name == file:
            raise cannot_write(path, OSError(errno.ENOSPC, "No space left on device"))

    before = contents(out, less=())
    save(fail)
    assert "No space left" in run(inputs / "all.jsonl", "--jobs", 2, code=1).stderr
    assert contents(out, less=()) == before
    save(lambda path: None)
    run(inputs / "all.jsonl", "--jobs", 2)
    assert done(out)[0] == ("sample" if file == "topics.npz" else "assign-ids")
