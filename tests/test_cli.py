"""What holds for every command: a light start, one-line failures, quiet pipes."""

import os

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
