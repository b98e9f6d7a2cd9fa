"""What holds for every command: a light start, one-line failures, quiet pipes."""

import os
import shutil

import pytest

from ldadual.cli import COMMANDS
from ldadual.version import VERSION
from tests.programs import shell


def test_help_lists_every_command_and_imports_nothing_heavy(tmp_path):
    printed = shell("python -X importtime -m ldadual --help", tmp_path)
    assert all(f"\n  {name} " in printed for name in COMMANDS)
    imported = {line.split()[-1] for line in printed.splitlines() if line.startswith("import time")}
    assert "click" in imported
    assert not imported & {"numpy", "scipy", "sklearn", "lxml", "tqdm", "distributed"}


def test_version(cli):
    assert VERSION in cli("--version").stdout


@pytest.mark.parametrize("arguments", [["nosuch"], ["run"], ["run", "a.xml", "-o", "o", "-j", "0"]])
def test_a_usage_error_exits_2(arguments, cli):
    assert "Usage:" in cli(*arguments, code=2).stderr


def test_a_missing_input_exits_1_with_one_line(cli, tmp_path):
    said = cli("run", tmp_path / "nosuch.xml", "--out", tmp_path / "out", code=1).stderr
    assert said.count("\n") == 1 and "nosuch.xml" in said


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_standard_output_exits_1_with_one_line(sample_result):
    said = shell("ldadual show . 'Wei Chen' > /dev/full", sample_result, code=1)
    assert said == "error: No space left on device\n"


@pytest.mark.parametrize(
    "command",
    [
        "resolve-sharing corpus.npz topics.npz -o topics.npz",
        "resolve-variants corpus.npz topics.npz profiles.npz -o corpus.npz",
        "resolve-sharing corpus.npz topics.npz -o x --corrections f.csv --save-corrections f.csv",
        "featurize corpus.npz topics.npz --corrections f.csv -o f.csv",
        "assign-ids corpus.npz persons.npz ids.npz -o x --changes ids.npz",
    ],
)
def test_an_output_never_replaces_an_input(command, cli, sample_result, tmp_path, monkeypatch):
    folder = shutil.copytree(sample_result / "current", tmp_path / "stages")
    (folder / "f.csv").write_text("action,mention,other\nsame,invented/001#1,invented/002#2\n")
    before = {path: path.read_bytes() for path in folder.glob("*.*")}
    monkeypatch.chdir(folder)
    assert "is also an input" in cli(*command.split(), code=2).stderr
    assert {path: path.read_bytes() for path in folder.glob("*.*")} == before


def test_an_output_replaces_neither_a_published_table_nor_a_pipe(cli, sample_result, tmp_path):
    out = shutil.copytree(sample_result, tmp_path / "out", symlinks=True)
    stages = [out / f"{name}.npz" for name in ("corpus", "persons", "ids")]
    assert "belongs to a result" in cli("export", *stages, "-o", out, code=1).stderr
    assert all(table.is_symlink() for table in out.glob("*.csv"))
    os.mkfifo(tmp_path / "pipe")
    assert "a pipe or device" in cli("review", out, "-o", tmp_path / "pipe", code=1).stderr
    assert (tmp_path / "pipe").is_fifo()


def test_a_file_for_a_folder_and_a_folder_for_a_file(cli, sample_result):
    assert "give the folder" in cli("topics", sample_result / "mentions.csv", code=1).stderr
    assert "its mentions.csv" in cli("evaluate", sample_result, sample_result, code=1).stderr
