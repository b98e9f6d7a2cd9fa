"""A backup is whole or not there, replaces only its own kind, and is as private as its folder."""

import itertools
import os
import shutil
import stat

import pytest

from ldadual import UserError
from ldadual.store.backup import backup
from ldadual.store.pending import Pending
from ldadual.store.result import StoredResult
from tests.pipeline.folders import QUICK, contents, one_persons_mentions


def decide(folder, number=0):
    row = "move", one_persons_mentions(folder)[number], "new"
    return Pending(folder).add(StoredResult.open(folder), [row]).id


def pending(folder):
    return [decision.id for decision in Pending(folder).decisions()]


def test_the_backup_of_another_folder_is_refused(cli, out, inputs, tmp_path):
    decision, other, copy = decide(out), tmp_path / "other", tmp_path / "copy"
    cli("backup", out, copy)
    cli("run", inputs / "first.jsonl", "--out", other, *QUICK)
    assert "backup of another bibliography" in cli("backup", other, copy, code=1).stderr
    assert pending(copy) == [decision] and contents(copy) == contents(out)


def test_decisions_that_only_the_backup_has_are_not_overwritten(cli, out, tmp_path):
    cli("backup", out, tmp_path / "copy")
    decision = decide(tmp_path / "copy")
    assert "1 pending decision" in cli("backup", out, tmp_path / "copy", code=1).stderr
    assert pending(tmp_path / "copy") == [decision]


@pytest.mark.parametrize("first_backup", [True, False])
def test_a_backup_that_is_stopped_at_any_rename(first_backup, cli, out, tmp_path, monkeypatch):
    old, copy, replace = tmp_path / "old", tmp_path / "copy", os.replace
    old.mkdir()
    applied = decide(out)
    if not first_backup:
        backup(out, old)
    cli("update", "--out", out)
    decision = decide(out, 1)

    for last in itertools.count(0, 2):
        renames = itertools.count()

        def replace_until_killed(*paths, last=last, renames=renames):
            if next(renames) >= last:
                raise KeyboardInterrupt
            replace(*paths)

        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(old, copy, symlinks=True)
        with monkeypatch.context() as patch:
            patch.setattr(os, "replace", replace_until_killed)
            try:
                backup(out, copy)
                break
            except KeyboardInterrupt:
                pass
        if contents(copy) == contents(out):
            assert pending(copy) == [decision]
        elif first_backup:
            with pytest.raises(UserError, match="no result here"):
                StoredResult.open(copy)
        else:
            assert contents(copy) == contents(old) and applied in pending(copy)
        backup(out, copy)
        assert contents(copy) == contents(out) and pending(copy) == [decision]
    assert last > 10


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes")
@pytest.mark.parametrize("private", ["folder", "export"])
def test_the_backup_of_private_data_is_private(private, cli, inputs, tmp_path):
    export, out = shutil.copy(inputs / "more.jsonl", tmp_path), tmp_path / "out"
    out.mkdir()
    os.chmod(*{"folder": (out, 0o700), "export": (export, 0o600)}[private])
    cli("run", export, "--out", out, *QUICK)
    decide(out)
    cli("backup", out, tmp_path / "copy")
    for folder in [tmp_path / "copy", *[out] * (private == "export")]:
        files = [path for path in folder.rglob("*") if path.is_file() and path.stat().st_size]
        assert {"decisions.jsonl", "corpus.npz"} <= {path.name for path in files}
        assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}
