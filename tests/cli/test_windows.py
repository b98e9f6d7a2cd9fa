"""What Windows does differently, brought about on any system. tests/store has the result folder's
share, and `make windows-test` runs the real thing."""

import errno
import os
import subprocess
import sys

import psutil
import pytest

from ldadual.corpus.corpus import Corpus


def test_wildcards_are_expanded_but_a_files_own_name_is_no_pattern(cli, write_records, tmp_path):
    for number, name in enumerate(["saved [1].jsonl", "saved 1.jsonl", "other.jsonl"]):
        write_records(tmp_path / name, [{"key": f"k{number}", "authors": ["Ann Oste"]}])

    def keys(pattern):
        cli("ingest", tmp_path / pattern, "-o", tmp_path / "corpus.npz")
        return list(Corpus.load(tmp_path / "corpus.npz", mapped=False).keys)

    assert keys("saved*.jsonl") == ["k0", "k1"]
    assert keys("saved [1].jsonl") == keys("saved [?].*") == ["k0"]
    failed = cli("ingest", tmp_path / "*.ris", "-o", tmp_path / "corpus.npz", code=1)
    assert "*.ris" in failed.stderr


def test_redirected_output_is_utf8_whatever_the_code_page(tmp_path):
    command = [sys.executable, "-m", "ldadual", "show", "Šárka 王", "anyone"]
    as_windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    ended = subprocess.run(command, cwd=tmp_path, env=as_windows, capture_output=True)
    assert ended.returncode == 1 and "Šárka 王" in ended.stderr.decode()


@pytest.mark.skipif(sys.platform == "darwin", reason="psutil lists no mapped files there")
def test_a_stage_can_replace_the_earlier_file_that_it_reads(
    cli, write_records, tmp_path, monkeypatch
):
    replace = os.replace

    def unless_mapped(source, target):
        if os.path.realpath(target) in [part.path for part in psutil.Process().memory_maps()]:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", unless_mapped)
    monkeypatch.chdir(tmp_path)
    write_records("records.jsonl", [["Ann Oste", "Bo Lund"]] * 3)
    (tmp_path / "fixes.csv").write_text("action,mention,other\nmove,r000#1,new\n")
    resolve = "resolve-variants corpus.npz topics.npz profiles.npz -o persons.npz"
    resolve += " --corrections fixes.csv --save-corrections fixes.npz"
    again = "--previous-ids ids.npz --previous-persons persons.npz --previous-corrections fixes.npz"
    for command in (
        "ingest records.jsonl -o corpus.npz",
        "sample corpus.npz -o topics.npz",
        "sample corpus.npz --previous corpus.npz topics.npz -o topics.npz",
        "resolve-sharing corpus.npz topics.npz --corrections fixes.csv -o profiles.npz",
        resolve,
        "assign-ids corpus.npz persons.npz -o ids.npz",
        f"resolve-sharing corpus.npz topics.npz --corrections fixes.csv {again} -o profiles.npz",
        f"{resolve} {again}",
        "assign-ids corpus.npz persons.npz ids.npz -o ids.npz",
    ):
        cli(*command.split())
