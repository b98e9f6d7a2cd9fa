"""Decisions wait on disk, are refused when they contradict, and are applied once."""

import pytest

from ldadual import update
from ldadual.corrections.notices import Contradiction
from ldadual.errors import UserError
from ldadual.store.pending import Pending, stored_rows
from ldadual.store.result import StoredResult
from tests.pipeline.folders import contents, one_persons_mentions, persons


@pytest.fixture
def decide(out):
    def add(*lines):
        return Pending(out).add(StoredResult.open(out), [x.split(",") for x in lines], "a note")

    return add


def alone(out, mention):
    return list(persons(out).values()).count(persons(out)[mention]) == 1


def test_a_nightly_run_applies_a_decision_though_its_position_shifts(
    decide, run, out, sample_records, write_records
):
    decide("move,invented/001#1,new")
    records = [record | {"authors": record["authors"][::-1]} for record in sample_records[:60]]
    run(write_records(out.with_name("shifted.jsonl"), records))
    assert alone(out, f"invented/001#{len(sample_records[0]['authors'])}")
    [row] = stored_rows(StoredResult.open(out))
    assert row.note == "a note" and row.date and not Pending(out).decisions()


def test_a_failure_a_dry_run_and_a_backup_keep_the_decisions(decide, cli, out, tmp_path):
    mention, before = one_persons_mentions(out)[0], contents(out, less=())
    decision = decide(f"move,{mention},new")
    cli("update", "--out", out, "--max-change", 0, code=3)
    cli("update", "--out", out, "--dry-run")
    cli("backup", out, tmp_path / "copy")
    assert contents(out, less=()) == before
    for folder in (out, tmp_path / "copy"):
        assert [pending.id for pending in Pending(folder).decisions()] == [decision.id]
        cli("update", "--out", folder)
        assert alone(folder, mention)


def test_what_cannot_hold_is_refused_when_it_is_decided(decide, out):
    a, b, c = one_persons_mentions(out)[:3]
    keys = [mention.partition("#")[0] for mention in (a, b, c)]
    decide(f"same,{a},{b}", f"duplicate,{keys[0]},{keys[1]}", f"duplicate,{keys[1]},{keys[2]}")
    for row, reason in (
        (f"different,{b},{a}", "both the same and different"),
        (f"move,invented/001#1,{persons(out)['invented/001#2']}", "on one record"),
        (f"distinct,{keys[0]},{keys[2]}", "both one work and two"),
        ("move,nothing#1,new", "no mention nothing#1"),
        (f"duplicate,{keys[0]},nothing", "no record nothing"),
        ("name,pbbbbbbbbbb,Ann", "no person pbbbbbbbbbb"),
    ):
        with pytest.raises(UserError, match=reason):
            decide(row)
    assert len(Pending(out).decisions()) == 1


def test_pending_and_stored_decisions_can_be_undone(decide, cli, out):
    before, (a, b) = persons(out), one_persons_mentions(out)[:2]
    decide(f"move,{a},new")
    Pending(out).drop(decide(f"move,{b},new").id)
    cli("update", "--out", out)
    assert alone(out, a) and not alone(out, b)
    result = StoredResult.open(out)
    Pending(out).withdraw(result, [row.id for row in stored_rows(result)])
    cli("update", "--out", out)
    assert persons(out) == before


def test_decisions_made_and_undone_during_a_run_wait_for_the_next(decide, out):
    a, b = one_persons_mentions(out)[:2]
    first, later = decide(f"move,{a},new"), []

    def meanwhile(step):
        if not later:
            later.append(decide(f"move,{b},new"))
            Pending(out).drop(first.id)

    update([], out, progress=meanwhile)
    assert alone(out, a) and not alone(out, b)
    move, withdrawal = Pending(out).decisions()
    assert move.id == later[0].id and withdrawal.withdrawn == [first.rows[0].id]
    update([], out)
    assert alone(out, b) and not alone(out, a) and not Pending(out).decisions()


def test_a_decision_that_is_sent_twice_is_made_once(decide, out):
    row = f"move,{one_persons_mentions(out)[0]},new"
    assert decide(row).id == decide(row).id and len(Pending(out).decisions()) == 1


def test_a_refusal_tells_which_decision_is_in_the_way(decide, out):
    a, b = one_persons_mentions(out)[:2]
    first = decide(f"same,{a},{b}")
    with pytest.raises(Contradiction) as refused:
        decide(f"different,{b},{a}")
    notice = refused.value.notice.as_json()
    assert notice["kind"] == "same and different" and notice["mentions"] == [b]
    assert notice["in_the_way"] == [first.rows[0].id]
