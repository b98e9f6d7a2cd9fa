import os
import shutil

import pytest

from ldadual.store.folder import Destination
from ldadual.store.result import StoredResult
from tests.pipeline.folders import QUICK, contents, done, persons


def test_a_busy_folder_exits_4_and_can_still_be_read(cli, run, out, inputs):
    with Destination.hold(out):
        assert "busy" in run(inputs / "all.jsonl", code=4).stderr
        cli("update", inputs / "more.jsonl", "--out", out, code=4)
        cli("show", out, "Wei Chen")
    run(inputs / "all.jsonl")


def test_an_update_finds_a_folder_busy_with_its_first_run(cli, inputs, tmp_path):
    with Destination.hold(tmp_path):
        cli("update", inputs / "more.jsonl", "--out", tmp_path, code=4)


def test_two_results_are_kept_and_the_folder_can_move(cli, run, out, inputs, tmp_path):
    run(inputs / "more.jsonl", "--max-change", 1)
    second = contents(out)
    run(inputs / "all.jsonl")
    third, moved = contents(out), out.rename(tmp_path / "moved")
    assert sorted(os.listdir(moved / ".ldadual"))[-3:] == ["lock", "result-2", "result-3"]
    assert (contents(moved / "previous"), contents(moved)) == (second, third)


def test_a_reader_keeps_its_result_while_a_run_publishes(run, out, inputs):
    result = StoredResult.open(out)
    assert result.corpus.records == 60
    run(inputs / "all.jsonl")
    assert len(result.ids.label) == result.corpus.mentions
    assert StoredResult.open(out).corpus.records == 66


def test_a_users_own_files_are_left_alone(run, out, inputs):
    names = ["corrections.csv", "classifier.json", "work/a.txt", "result-1/a.txt", ".hidden"]
    for name in names:
        (out / name).parent.mkdir(exist_ok=True)
        (out / name).unlink(missing_ok=True)
        (out / name).write_text("mine")
    run(inputs / "all.jsonl", "--method", "paper")
    run(inputs / "all.jsonl")
    assert {(out / name).read_text() for name in names} == {"mine"}


@pytest.mark.parametrize("name", ["mentions.csv", "ids.npz", "current/a.txt", "previous"])
def test_a_users_file_in_a_results_place_is_refused(name, run, inputs, tmp_path):
    mine = tmp_path / "out" / name
    mine.parent.mkdir(parents=True)
    mine.write_text("mine")
    assert "move it away" in run(inputs / "first.jsonl", code=1).stderr
    assert mine.read_text() == "mine"


def test_a_table_saved_over_its_link_is_not_lost(run, out, inputs):
    (out / "persons.csv").unlink()
    (out / "persons.csv").write_text("my notes")
    assert "persons.csv is not as ldadual made it" in run(inputs / "all.jsonl", code=1).stderr
    (out / "persons.csv").rename(out / "notes.csv")
    run(inputs / "all.jsonl")
    assert (out / "persons.csv").is_symlink()


def test_out_must_be_a_folder(run, inputs, tmp_path):
    (tmp_path / "out").write_text("mine")
    assert "not a folder" in run(inputs / "first.jsonl", code=1).stderr


def test_a_copy_made_without_links_goes_on_like_the_original(cli, run, out, inputs, tmp_path):
    run(inputs / "all.jsonl")
    copy = shutil.copytree(out, tmp_path / "copy")
    for folder in (out, copy):
        cli("run", inputs / "first.jsonl", "--out", folder, *QUICK)
    assert contents(copy) == contents(out)
    assert contents(copy / "previous") == contents(out / "previous")


def test_a_lost_store_is_not_taken_for_a_fresh_start(run, out, inputs):
    shutil.rmtree(out / ".ldadual")
    assert "leads nowhere" in run(inputs / "first.jsonl", code=1).stderr
    (out / "current").unlink()
    run(inputs / "first.jsonl")
    assert persons(out)


def test_stages_that_followed_a_withdrawn_result_are_not_used(cli, run, out, inputs, tmp_path):
    twin = shutil.copytree(out, tmp_path / "twin", symlinks=True)
    run(inputs / "more.jsonl", "--max-change", 1)
    run(inputs / "all.jsonl", "--dry-run")
    (out / "current").unlink()
    (out / "current").symlink_to((out / "previous").readlink())
    run(inputs / "all.jsonl")
    cli("run", inputs / "all.jsonl", "--out", twin, *QUICK)
    assert contents(out) == contents(twin) and done(out) == done(twin)
