"""The manual's commands and examples run as written."""

import io
import re
import runpy
import shlex
import shutil

import click
import pandas as pd
import pytest

import ldadual
from ldadual.cli import COMMANDS
from ldadual.cli import cli as commands
from tests.pipeline.folders import persons, report, rows
from tests.programs import BIN, ROOT, code_blocks, shell

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_command_reference_is_what_help_prints():
    written = runpy.run_path(str(ROOT / "docs/write_commands.py"))["reference"]()
    assert (ROOT / "docs/commands.md").read_text(encoding="utf-8") == written, "run `make docs`"


def examples_in(text):
    """The arguments of each line that is a call of ldadual, up to any pipe or redirection."""
    lines = re.findall(r"^[ $]*(?:\S*/)?ldadual ([a-z].*)", text.replace("\\\n", " "), re.MULTILINE)
    found = [shlex.split(re.split(r" [|>]", line)[0], comments=True) for line in lines]
    return [arguments for arguments in found if arguments[0] in COMMANDS]


def parse(name, *arguments):
    root = click.Context(commands)
    commands.get_command(root, name).make_context(name, list(arguments), root)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_commands_help_has_an_example(name, cli):
    assert name in [arguments[0] for arguments in examples_in(cli(name, "--help").stdout)]


def test_every_command_in_the_manual_parses():
    examples = [found for page in PAGES for found in examples_in(page.read_text(encoding="utf-8"))]
    assert len(examples) > len(COMMANDS)
    for arguments in examples:
        if "--help" not in arguments:
            parse(*arguments)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_make_targets_exist(page):
    text = page.read_text(encoding="utf-8")
    links = re.findall(r"\]\((?!https?:)([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []
    targets = re.search(r"^\.PHONY: (.*)", (ROOT / "Makefile").read_text(), re.MULTILINE)[1]
    named = re.findall(r"(?:`|^ {4}|^)make ([a-z-]+)(?=`|$| +#| [A-Z]+=)", text, re.MULTILINE)
    assert set(named) <= set(targets.split())


def test_the_python_examples_run(sample_data, tmp_path, monkeypatch):
    shutil.copytree(sample_data, tmp_path / "sample_data")
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("".join(code_blocks("docs/python.md", "python")), names)
    assert persons(tmp_path / "tables") == persons(tmp_path / "out")
    first, second = map(names["corpus"].find_mention, ["invented/001#1", "invented/002#2"])
    assert names["persons"].label[first] != names["persons"].label[second]

    assert {row["source"] for row in rows(tmp_path / "both" / "records.csv")} == {
        "records 1",
        "records 2",
    }
    joined, corrected = names["joined"], names["corrected"]
    assert joined[names["inventors"].columns].equals(names["inventors"])
    assert joined["person"].factorize()[0].tolist() == [0, 1, 2, 2, 3, 0]
    assert corrected.groupby("label")["work"].nunique().tolist() == [2, 2, 2]


def test_the_python_page_lists_every_public_name():
    tables = (ROOT / "docs/python.md").read_text().partition("## Functions")[2]
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", tables, re.MULTILINE))
    assert sorted(re.findall(r"`(\w+)", first_cells)) == sorted(ldadual.__all__)
    assert all(callable(getattr(ldadual, name)) for name in ldadual.__all__)


def test_the_nightly_page_from_crontab_to_backup(sample_records, write_records, tmp_path):
    [makefile], [crontab] = (code_blocks("docs/nightly.md", kind) for kind in ("make", "crontab"))
    start, dry_run, update, go_back, back_up, restore = code_blocks("docs/nightly.md", "sh")
    folder, out = tmp_path / "bibliography", tmp_path / "bibliography" / "out"
    (folder / "exports").mkdir(parents=True)
    (folder / "Makefile").write_text(makefile)
    (tmp_path / "ldadual").mkdir()
    (tmp_path / "ldadual" / ".venv").symlink_to(BIN.parent)

    def night(records, code=0):
        write_records(folder / "exports" / "records.jsonl", records)
        assert "%" not in crontab  # which cron would take for a new line
        job = crontab.split(maxsplit=5)[5]
        return shell(job, tmp_path, code=code, HOME=str(tmp_path), PATH="/usr/bin:/bin")

    shell(start, folder)
    assert night(sample_records[:60]) == ""
    first = persons(out)
    assert (folder / "report.html").exists() and rows(next((folder / "history").iterdir()))
    assert "--max-change 0.05" in night(sample_records[:20], code=2)  # make's own code
    assert "\ngone," in shell(dry_run, folder)

    write_records(folder / "new.jsonl", sample_records[60:62])
    (folder / "retracted.txt").write_text(sample_records[0]["key"])
    shell(update, folder)
    assert len(rows(out / "records.csv")) == 61
    shell(go_back, folder)
    assert persons(out) == first

    (folder / "corrections.csv").write_text("action,mention,other\nmove,gone#1,new\n")
    [warning] = night(sample_records[:61]).splitlines()
    assert warning.endswith("there is no record gone")
    second = persons(out)
    shell(back_up, folder)
    shutil.rmtree(out)
    shell(restore, folder)
    assert persons(folder / "restored") == second != first == persons(folder / "backup/previous")
    assert report(folder / "restored")["warnings"] == [warning.removeprefix("warning: ")]


def test_the_readmes_commands_run(cli, sample_data, tmp_path, monkeypatch):
    shutil.copytree(sample_data, tmp_path / "sample_data")
    monkeypatch.chdir(tmp_path)
    first_use = next(filter(None, map(examples_in, code_blocks("README.md", "sh"))))
    for arguments in first_use:
        cli(*arguments)
    assert rows(tmp_path / "out/duplicates.csv")
    assert all((tmp_path / name).stat().st_size for name in ("coauthors.gexf", "combined.txt"))


def test_the_tutorial_runs_and_prints_what_it_shows(cli, sample_data, tmp_path, monkeypatch):
    shutil.copytree(sample_data, tmp_path / "sample_data")
    monkeypatch.chdir(tmp_path)
    commands = examples_in("".join(code_blocks("docs/tutorial.md", "sh")))
    printed = "".join(cli(*arguments).stdout for arguments in commands)
    [ranking] = code_blocks("docs/tutorial.md", "text")
    assert ranking in printed
    written = ("ranking.xlsx", "coauthors.gexf", "coauthors.json", "combined.txt")
    assert all((tmp_path / name).stat().st_size for name in written)


def test_the_staff_tutorial_runs_and_writes_what_it_shows(cli, sample_data, tmp_path, monkeypatch):
    shutil.copytree(sample_data, tmp_path / "sample_data")
    monkeypatch.chdir(tmp_path)
    for arguments in examples_in("".join(code_blocks("docs/staff-tutorial.md", "sh"))):
        cli(*arguments)
    found, departments = code_blocks("docs/staff-tutorial.md", "text")
    shown = pd.read_csv(io.StringIO(found), dtype=str)
    assert pd.read_excel("found.xlsx", engine="openpyxl", dtype=str)[shown.columns].equals(shown)
    assert (tmp_path / "departments.csv").read_text(encoding="utf-8-sig") == departments
    again = pd.read_excel("found-2.xlsx", engine="openpyxl")
    assert list(again["basis"].dropna()) == ["confirmed"] * 3 and again["check"].isna().all()
