"""Ordinary slips lose no id and no correction."""

import csv
import os
import shutil

import pytest

from tests.pipeline.folders import (
    contents,
    one_persons_mentions,
    persons,
    report,
    write_corrections,
)


@pytest.fixture
def moved(cli, out, tmp_path):
    """A mention that a stored row has moved to a person of its own."""
    mention = one_persons_mentions(out)[0]
    table = write_corrections(tmp_path / "move.csv", f"move,{mention},new")
    cli("update", "--add-corrections", table, "--out", out)
    return mention


@pytest.mark.parametrize("every_link", [False, True])
def test_without_its_links_a_folder_keeps_its_results(every_link, moved, cli, run, out, inputs):
    before, stored = persons(out), sorted(out.glob(".ldadual/result-*"))
    for link in list(out.iterdir()):
        if link.name == "current" or (every_link and link.is_symlink()):
            link.unlink()
    assert "Wei Chen" in cli("show", out, "Wei Chen").stdout
    assert "going on from" in run(inputs / "all.jsonl", "--dry-run").stderr
    assert [(out / link).resolve() for link in ("previous", "current")] == stored
    run(inputs / "first.jsonl")
    assert persons(out) == before and f"move,{moved},new" in cli("corrections", out).stdout


def test_a_dry_run_after_going_back_deletes_nothing(moved, run, out, inputs):
    withdrawn = (out / "current").resolve()
    (out / "current").unlink()
    (out / "current").symlink_to(os.readlink(out / "previous"))
    run(inputs / "all.jsonl", "--dry-run")
    assert (withdrawn / "ids.npz").exists()


def test_lost_corrections_stop_every_command_that_would_drop_them(moved, cli, run, out, inputs):
    (out / "current" / "corrections.npz").unlink()
    before = contents(out, less=())
    for failed in (
        run(inputs / "all.jsonl", code=1),
        cli("update", inputs / "more.jsonl", "--out", out, code=1),
        cli("corrections", out, code=1),
        cli("backup", out, out.with_name("backup"), code=1),
    ):
        assert "corrections.npz is missing" in failed.stderr
    assert contents(out, less=()) == before
    run(inputs / "first.jsonl", "--corrections", out.with_name("move.csv"))
    assert persons(out) == persons(out / "previous")


def test_a_second_backup_restores_the_second_result(cli, run, out, inputs, tmp_path):
    first = contents(out)
    cli("backup", out, tmp_path / "backup")
    run(inputs / "all.jsonl")
    second = contents(out)
    cli("backup", out, tmp_path / "backup")
    assert contents(tmp_path / "backup" / "previous") == first
    assert "not a backup" in cli("backup", tmp_path / "backup", out, code=1).stderr
    shutil.rmtree(out)
    cli("backup", tmp_path / "backup", out)
    assert contents(out) == second
    run(inputs / "all.jsonl")
    assert contents(out)["mentions.csv"] == second["mentions.csv"]


def test_a_row_follows_a_preprint_into_its_journal(moved, run, out, sample_records, write_records):
    key, person = moved.partition("#")[0], persons(out)[moved]
    journal = {"key": "journal/1", "year": 2031, "venue": "Journal of Later Things"}
    records = [r | journal if r["key"] == key else r for r in sample_records[:60]]
    run(write_records(out.with_name("later.jsonl"), records))
    mine = [mention for mention, found in persons(out).items() if found == person]
    assert mine == [moved.replace(key, "journal/1")] and report(out)["warnings"] == []


@pytest.mark.parametrize("flag", ["--warnings-only", "--quiet"])
def test_a_row_that_no_longer_applies_is_heard_of(flag, moved, cli, out, tmp_path):
    (tmp_path / "gone.txt").write_text(moved.partition("#")[0])
    said = cli("update", "--remove", tmp_path / "gone.txt", "--out", out, flag).stderr
    [warning] = report(out)["warnings"]
    assert f"move,{moved},new" in warning and "has gone" in warning
    assert said == ("" if flag == "--quiet" else f"warning: {warning}\n")


def test_withdrawn_rows_are_a_warning_and_can_be_had_back(moved, cli, out, tmp_path):
    empty = write_corrections(tmp_path / "empty.csv")
    said = cli("update", "--corrections", empty, "--out", out, "--warnings-only").stderr
    assert said == f"warning: empty.csv withdraws the stored row move,{moved},new\n"
    assert moved in one_persons_mentions(out)
    table = cli("corrections", out / "previous").stdout
    assert [row["action"] for row in csv.DictReader(table.splitlines())] == ["move"]
    (tmp_path / "back.csv").write_text(table)
    cli("update", "--add-corrections", tmp_path / "back.csv", "--out", out)
    assert list(persons(out).values()).count(persons(out)[moved]) == 1
