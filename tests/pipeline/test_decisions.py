"""The log of decisions outlasts rollbacks, nightly tables and changes to the records."""

import json
import os
from datetime import UTC, datetime

import pytest

from ldadual.store.decisions import log_path
from ldadual.store.pending import Pending, stored_rows
from ldadual.store.result import StoredResult
from tests.pipeline.folders import contents, report, write_corrections
from tests.pipeline.job import ANN, BO, CY, DI, TEAMS

ED = "Ed Pohl"


def decide(job, line):
    return Pending(job.out).add(StoredResult.open(job.out), [line.split(",")])


def stored(job):
    return stored_rows(StoredResult.open(job.out))


def undo(job, row):
    Pending(job.out).withdraw(StoredResult.open(job.out), [row.id])


def go_back_by_link(cli, out):
    (out / "current").unlink()
    (out / "current").symlink_to(os.readlink(out / "previous"))


def go_back_by_command(cli, out):
    cli("rollback", out)


@pytest.mark.parametrize("go_back", [go_back_by_command, go_back_by_link])
def test_going_back_makes_decisions_and_withdrawals_pending_again(go_back, job, cli):
    before = job.run(TEAMS)
    job.add(f"name,{before['r000#1']},Wrong")
    move, files = decide(job, "move,r000#1,new"), contents(job.out / "current", less=())
    undo(job, stored(job)[0])
    job.run(TEAMS[:4], "--max-change", 1)
    assert not Pending(job.out).decisions()

    go_back(cli, job.out)
    assert contents(job.out / "current", less=()) == files and job.persons() == before
    again, withdrawal = Pending(job.out).decisions()
    assert again.id == move.id and withdrawal.withdrawn
    after = job.run(TEAMS)
    assert after["r000#1"] not in before.values() and "Wrong" not in job.names().values()
    assert not Pending(job.out).decisions()


def test_a_quiet_night_after_a_move_to_a_new_person_keeps_the_way_back(job, cli):
    before = job.run(TEAMS)
    decide(job, "move,r000#1,new")
    assert job.run(TEAMS) == job.run(TEAMS) != before
    cli("rollback", job.out)
    assert job.persons() == before


def test_a_wrong_table_can_be_rolled_back(job, cli):
    before = job.run(TEAMS)
    kept, wrong = "move,r000#1,new", "move,r003#1,new"
    moved = job.add(kept)
    job.add(wrong, flag="--corrections")
    cli("rollback", job.out)
    assert [row.text for d in Pending(job.out).decisions() for row in d.rows] == [wrong]
    job.table.write_text(cli("corrections", job.out).stdout, "utf-8")
    assert job.run(TEAMS, "--corrections", job.table) == moved != before
    assert not Pending(job.out).decisions()


def test_rollback_goes_back_once_and_past_a_damaged_result(job, cli):
    before = job.run(TEAMS)
    assert "no result from before" in cli("rollback", job.out, code=1).stderr
    decide(job, "move,r000#1,new")
    moved = job.run(TEAMS)
    (job.out / "current" / "corrections.npz").write_bytes(b"damaged")
    cli("rollback", job.out)
    assert job.persons() == before
    assert "no result from before" in cli("rollback", job.out, code=1).stderr
    assert job.run(TEAMS) == moved


@pytest.mark.parametrize("flag", ["--add-corrections", "--corrections"])
def test_a_row_of_the_nightly_table_stays_undone(flag, job):
    before, table = job.run(TEAMS), write_corrections(job.table, "move,r000#1,new")
    moved = job.run(TEAMS, flag, table)
    undo(job, stored(job)[0])
    for _ in range(2):
        assert job.run(TEAMS, flag, table) == before
        assert report(job.out)["warnings"] == []
    table.write_text(f"action,mention,other,date\nmove,r000#1,new,{datetime.now(UTC).date()}\n")
    assert job.run(TEAMS, flag, table) == moved
    undo(job, stored(job)[0])
    assert job.run(TEAMS, flag, table) == before


def test_a_new_row_means_what_stood_there_in_the_result_that_the_user_saw(job):
    di = job.run(TEAMS)["r003#1"]
    table = write_corrections(job.table, f"move,r002#1,{di}")
    after = job.run([*TEAMS[:2], [CY, BO, ANN], *TEAMS[3:]], "--add-corrections", table)
    assert after["r002#3"] == di and after["r002#1"] == after["r000#3"]
    assert report(job.out)["warnings"] == []


def test_two_moves_with_one_text_are_two_decisions(job, cli):
    job.run(TEAMS)
    first = decide(job, "move,r000#1,new")
    shifted = [[BO, ANN, CY], *TEAMS[1:]]
    job.run(shifted)
    cli("rollback", job.out)
    job.run(shifted)
    second = decide(job, "move,r000#1,new")
    after = job.run(shifted)
    assert after["r000#1"] != after["r001#2"] and after["r000#2"] != after["r001#1"]

    ann, bo = stored(job)
    assert (ann.id, bo.id) == (first.rows[0].id, second.rows[0].id)
    assert ann.cells_in(StoredResult.open(job.out).corpus) == ("r000#2", "new")
    undo(job, ann)
    after = job.run(shifted)
    assert after["r000#1"] != after["r001#2"] and after["r000#2"] == after["r001#1"]


def test_a_pending_move_shows_on_its_mention_after_the_authors_shift(job, cli):
    job.run([[BO, ANN, CY], *TEAMS[1:]])
    job.run(TEAMS)
    decide(job, "move,r000#1,new")
    cli("rollback", job.out)
    [decision] = Pending(job.out).decisions()
    assert decision.rows[0].cells_in(StoredResult.open(job.out).corpus) == ("r000#2", "new")


@pytest.mark.parametrize("pending", [True, False])
def test_a_new_record_that_lists_both_persons_leaves_a_merge_standing(pending, job):
    before = job.run(TEAMS)
    row = f"merge,{before['r000#1']},{before['r003#1']}"
    if pending:
        decide(job, row)
    table = write_corrections(job.table, *[row] * (not pending))
    after = job.run([*TEAMS, [ANN, BO, CY, DI, ED]], "--add-corrections", table)
    assert after["r000#1"] == after["r003#1"] == before["r003#1"]
    assert after["r005#1"] != after["r005#4"]
    [warning], [notice] = report(job.out)["warnings"], report(job.out)["notices"]
    assert "leaves out r005#1" in warning
    assert (notice["kind"], notice["mentions"]) == ("left out", ["r005#1"])
    assert stored(job)[0].names == (ANN, DI)


def test_the_log_holds_each_correction_and_withdrawal_with_its_date_and_origin(job):
    job.run(TEAMS)
    job.add("move,r000#1,new")
    job.add("move,r000#1,new")
    undo(job, stored(job)[0])
    _, added, withdrawn = map(json.loads, log_path(job.out).read_bytes().splitlines())
    assert (added["origin"], withdrawn["origin"]) == ("table rows.csv", "workbench")
    assert withdrawn["withdrawn"] == [added["rows"][0]["id"]] and added["date"] <= withdrawn["date"]


def test_a_line_cut_off_by_a_kill_is_dropped_and_a_damaged_log_is_named(job, cli):
    job.run(TEAMS)
    first, log = decide(job, "move,r000#1,new"), log_path(job.out)
    log.write_bytes(log.read_bytes() + b'{"origin": "work')
    second = decide(job, "move,r003#1,new")
    assert [each.id for each in Pending(job.out).decisions()] == [first.id, second.id]
    moved = job.run(TEAMS)
    log.write_bytes(log.read_bytes().replace(b'"cells"', b'"ce\0ls"'))
    assert job.add(code=1) == moved and "decisions.jsonl" in job.said
    log.unlink()
    assert job.run(TEAMS) == moved and len(stored(job)) == 2
