"""What Windows refuses, injected: links, and replacing or deleting a file that is in use."""

import errno
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from ldadual.files import links
from ldadual.store.layout import stored_results
from ldadual.store.pending import Pending
from ldadual.store.result import StoredResult
from tests.pipeline.folders import QUICK, contents, identities, one_persons_mentions, persons


@pytest.fixture
def without_links(monkeypatch):
    def refuse(*arguments, **options):
        raise OSError(errno.EPERM, "A required privilege is not held by the client")

    @contextmanager
    def refusing():
        with monkeypatch.context() as patch:
            patch.setattr(os, "symlink", refuse)
            patch.setattr(os, "link", refuse)
            yield

    return refusing


@pytest.fixture
def in_use(monkeypatch):
    """Within `in_use(file)`, neither the file nor a folder above it can be renamed or deleted."""

    @contextmanager
    def holding(file):
        def guarded(change):
            def call(*paths, **options):
                if any(file.is_relative_to(Path(path).absolute()) for path in paths):
                    raise PermissionError(errno.EACCES, "Access is denied")
                return change(*paths, **options)

            return call

        with monkeypatch.context() as patch:
            patch.setattr(links, "_RETRY_SECONDS", ())
            for name in ("replace", "rename", "unlink"):
                patch.setattr(os, name, guarded(getattr(os, name)))
            yield

    return holding


@pytest.fixture
def plain(without_links, cli, out, tmp_path):
    """The result of first.jsonl, in a folder that was made without links."""
    with without_links():
        cli("backup", out, tmp_path / "plain")
    return tmp_path / "plain"


def tables(folder):
    return {name: text for name, text in contents(folder).items() if name.endswith(".csv")}


def test_a_night_without_links_gives_what_it_gives_with_them(
    without_links, cli, out, inputs, tmp_path
):
    first, plain = tables(out), tmp_path / "plain"

    def night(folder):
        row = "move", one_persons_mentions(folder)[0], "new"
        Pending(folder).add(StoredResult.open(folder), [row])
        cli("update", inputs / "more.jsonl", "--out", folder)

    night(out)
    with without_links():
        cli("run", inputs / "first.jsonl", "--out", plain, *QUICK)
        night(plain)
        assert tables(plain) == tables(out)
        assert "new," in cli("diff", plain / "previous", plain).stdout
        assert "1.000" in cli("evaluate", plain / "current", plain / "mentions.csv").stdout
        cli("backup", plain, tmp_path / "copy")
        cli("rollback", plain)
    assert tables(plain) == first and len(Pending(plain).decisions()) == 1
    assert tables(tmp_path / "copy") == tables(out)
    assert not any(path.is_symlink() for path in plain.rglob("*"))


def skip_links(folder, names):
    return [name for name in names if Path(folder, name).is_symlink()]


def links_as_text(source, target):
    shutil.copytree(source, target, ignore=skip_links)
    for link in filter(Path.is_symlink, source.iterdir()):
        (target / link.name).write_text(os.readlink(link), "utf-8")


@pytest.mark.parametrize(
    "copy",
    [
        shutil.copytree,
        links_as_text,
        lambda source, target: shutil.copytree(source, target, ignore=skip_links),
        lambda source, target: shutil.copytree(source, target, symlinks=True),
    ],
    ids=["followed", "as text", "skipped", "kept"],
)
def test_a_folder_made_with_links_goes_on_without(copy, without_links, cli, out, inputs, tmp_path):
    copy(out, moved := tmp_path / "moved")
    cli("update", inputs / "more.jsonl", "--out", out)
    with without_links():
        assert len(StoredResult.open(moved).ids.label) == len(persons(out / "previous"))
        cli("update", inputs / "more.jsonl", "--out", moved)
    assert tables(moved) == tables(out)


def test_a_folder_made_without_links_goes_on_with_them(plain, cli, out, inputs):
    for folder in (out, plain):
        cli("update", inputs / "more.jsonl", "--out", folder)
    assert contents(plain) == contents(out) and (plain / "mentions.csv").is_symlink()
    assert contents(plain / "previous") == contents(out / "previous")


@pytest.mark.parametrize("command", ["update", "rollback"])
def test_a_table_open_in_excel_is_named_and_nothing_is_lost(
    command, plain, without_links, in_use, cli, inputs
):
    update = "update", inputs / "more.jsonl", "--out", plain
    with without_links():
        if command == "rollback":
            cli(*update)
        row = "move", one_persons_mentions(plain)[0], "new"
        Pending(plain).add(StoredResult.open(plain), [row])
        before, arguments = tables(plain), update if command == "update" else (command, plain)
        with in_use(plain / "persons.csv"):
            said = cli(*arguments, code=1).stderr
        assert f"{plain / 'persons.csv'}: cannot write" in said and "Excel" in said
        assert tables(plain) == before == tables(StoredResult.open(plain).folder)
        assert len(Pending(plain).decisions()) == 1
        cli(*arguments)
    assert before != tables(plain) == tables(StoredResult.open(plain).folder)


def test_a_mapped_result_stays_whole_and_is_deleted_later(
    plain, without_links, in_use, cli, inputs
):
    oldest, before = StoredResult.open(plain).folder, identities(plain)
    with without_links():
        with in_use(oldest / "corpus.npz"):
            cli("update", inputs / "more.jsonl", "--out", plain)
            cli("run", inputs / "first.jsonl", "--out", plain, *QUICK)
        assert identities(oldest) == before and StoredResult.open(oldest).corpus.records == 60
        cli("update", inputs / "more.jsonl", "--out", plain)
    assert len(stored_results(plain)) == 2 and not oldest.exists()
