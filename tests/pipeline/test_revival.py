"""Persons, ids and labels come back when records return, and when a row is withdrawn."""

from itertools import permutations

import pytest

from tests.pipeline.folders import contents, identities, persons, rows, write_corrections
from tests.pipeline.job import TEAMS


def records_of_lone_authors(out, count):
    found = list(persons(out).items())
    ids = [person for _, person in found]
    keys = (mention.partition("#")[0] for mention, person in found if ids.count(person) == 1)
    return list(dict.fromkeys(keys))[:count]


@pytest.mark.parametrize("newcomer", ["never", "on the short night", "on the return"])
def test_ids_and_labels_return_after_a_short_export(
    newcomer, run, out, bibliography, write_records, tmp_path
):
    before, missing = identities(out), records_of_lone_authors(out, 4)
    new = [{"key": "new", "title": "Lichens on basalt", "authors": ["Flo Garn", "Ulf Ziv"]}]
    short = [record for record in bibliography if record["key"] not in missing]
    run(write_records(tmp_path / "short.jsonl", short + new * (newcomer == "on the short night")))
    assert len(rows(out / "retired.csv")) >= 4
    run(write_records(tmp_path / "whole.jsonl", bibliography + new * (newcomer != "never")))
    assert before.items() <= identities(out).items()
    assert rows(out / "retired.csv") == []


def test_ids_and_labels_return_to_records_that_an_update_removed(
    cli, out, bibliography, write_records, tmp_path
):
    before, missing = identities(out), records_of_lone_authors(out, 2)
    for key in missing:
        (tmp_path / "gone.txt").write_text(key)
        cli("update", "--remove", tmp_path / "gone.txt", "--out", out)
    for key in missing:
        back = [record for record in bibliography if record["key"] == key]
        cli("update", write_records(tmp_path / "back.jsonl", back), "--out", out)
    assert identities(out) == before


def test_a_run_refuses_to_drop_over_a_tenth_of_the_records(
    run, out, bibliography, write_records, tmp_path
):
    before, files = identities(out), contents(out, less=())
    short = write_records(tmp_path / "short.jsonl", bibliography[:53])
    said = run(short, code=3).stderr
    assert "lacks 7 of the 60 earlier records" in said and "--max-change 1" in said
    assert "would refuse" in run(short, "--dry-run").stderr
    assert contents(out, less=()) == files
    run(write_records(short, bibliography[:54]))
    run(write_records(short, bibliography[:6]), "--max-change", 1)
    run(write_records(short, bibliography))
    assert identities(out) == before


def test_records_under_new_keys_are_not_dropped(run, out, bibliography, write_records, tmp_path):
    before = set(persons(out).values())
    renamed = [record | {"key": f"new/{record['key']}"} for record in bibliography]
    run(write_records(tmp_path / "renamed.jsonl", renamed))
    assert set(persons(out).values()) == before


@pytest.mark.parametrize("newcomer", [False, True])
def test_chained_merges_can_be_withdrawn_in_any_order(newcomer, job):
    records = [*TEAMS, ["Flo Garn"]]
    first = job.run(records)
    before = identities(job.out)
    ann, di, flo = first["r000#1"], first["r003#1"], first["r005#1"]
    merges = f"merge,{ann},{di}", f"merge,{di},{flo}"
    for night, (kept, _) in enumerate(permutations(merges)):
        for merge in merges:
            job.add(merge)
        assert {job.persons()[m] for m in ("r000#1", "r003#1", "r005#1")} == {flo}
        if newcomer:
            records.append([f"Ulf Ziv{'ab'[night]}"])
            job.run(records)
        _, gone, into = kept.split(",")
        expected = {m: into if person == gone else person for m, person in first.items()}
        assert expected.items() <= job.add(kept, flag="--corrections").items()
        assert rows(job.out / "retired.csv") == [{"person": gone, "successor": into}]
        job.add(flag="--corrections")
        assert before.items() <= identities(job.out).items()
        assert rows(job.out / "retired.csv") == []


@pytest.mark.parametrize("action", ["same", "different"])
@pytest.mark.parametrize("newcomer", [False, True])
def test_an_answer_to_a_review_question_can_be_withdrawn(
    action, newcomer, cli, run, out, bibliography, write_records, tmp_path
):
    """These are the resolver's closest calls, which the earlier result could most easily sway."""
    before, person, table = identities(out), persons(out), tmp_path / "rows.csv"
    cli("review", out, "-o", table)
    pairs = [(row["mention"], row["other"]) for row in rows(table)]
    a, b = next((a, b) for a, b in pairs if (person[a] == person[b]) == (action == "different"))
    cli("update", "--corrections", write_corrections(table, f"{action},{a},{b}"), "--out", out)
    assert persons(out) != person
    path = write_records(tmp_path / "all.jsonl", bibliography + [["Flo Garn"]] * newcomer)
    if newcomer:
        run(path)
    run(path, "--corrections", write_corrections(table))
    assert before.items() <= identities(out).items()
