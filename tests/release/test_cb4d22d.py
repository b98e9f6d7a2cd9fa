"""What users stored with the first release opens, carries on, and is not rewritten."""

import shlex
from pathlib import Path

import numpy as np
import pytest

import ldadual
from ldadual.classifier import classifier
from ldadual.evaluation.metrics import b3
from tests.pipeline.folders import contents, persons, rows

RELEASE = "cb4d22d"
QUICK = ["--chains", "1", "--iterations", "20", "--topics", "8"]  # as in make_cb4d22d.py
# Each result, with the inputs and options of its last run or update.
RESULTS = {
    "profiles": "first.jsonl",
    "paper": "first.jsonl --method paper",
    "updated": "first.jsonl later.jsonl",
    "own-profiles": "first.jsonl --classifier profiles-classifier.json",
    "own-paper": "first.jsonl --method paper --classifier paper-classifier.json",
}
# Every command that reads a result, and something that it must print or write to `made`.
READING = {
    "show {out} {person}": "{person}",
    "show {out} 'wei chen' --json": "Wei Chen",
    "explain {out} invented/001#1 invented/002#2": "Wei Chen",
    "explain {out} invented/001#1 invented/003#2 --json": "Jun Li",
    "topics {out}": "quer",
    "review {out} -o made": "action,mention,other",
    "report {out} -o made": "Wei Chen",
    "diff profiles/previous {out}": "change,person",
    "evaluate {out} truth.csv": "shared",
    "export {out}/corpus.npz {out}/persons.npz {out}/ids.npz -o made": "{person}",
    "assign-ids {out}/corpus.npz {out}/persons.npz {out}/ids.npz -o ids.npz": "persons: ",
}


def written(path):
    files = path.iterdir() if path.is_dir() else [path] if path.exists() else []
    return "".join(file.read_text(encoding="utf-8") for file in files)


def assert_corrections_hold(out):
    person, table = persons(Path(out)), Path(f"{out}-fixes.csv")
    for row in rows(table)[:-1] if table.exists() else []:
        other = person.get(row["other"], row["other"])
        assert other in person.values()
        assert (person[row["mention"]] == other) == (row["action"] == "same"), row
    if table.exists():
        notes = [row.note for row in ldadual.Corrections.load(f"{out}/corrections.npz").rows]
        assert notes == [row["note"] for row in rows(table)]


def assert_no_id_is_lost(before, out, least_kept):
    after = persons(out)
    assert len(before.items() & after.items()) >= least_kept * len(before)
    retired = {row["person"] for row in rows(out / "retired.csv")}
    assert set(before.values()) <= retired | set(after.values())


@pytest.mark.parametrize("out", RESULTS)
def test_every_reading_command_opens_a_result(out, released, cli):
    before = contents(released / out / "current", less=())
    words = {"out": out, "person": persons(released / out)["invented/001#1"]}
    for number, (command, expected) in enumerate(READING.items()):
        made = f"made{number}"
        said = cli(*shlex.split(command.replace("made", made).format(**words)))
        output = said.stdout + said.stderr + "".join(map(written, released.glob(f"{made}*")))
        assert expected.format(**words) in output, command
    assert contents(released / out / "current", less=()) == before


@pytest.mark.parametrize("out", RESULTS)
def test_update_and_then_run_carry_on(out, released, cli):
    before, files = persons(released / out), contents(released / out / "current", less=())
    assert_corrections_hold(out)
    cli("update", "unseen.jsonl", "--out", out)
    assert contents(released / out / "previous", less=()) == files
    assert_no_id_is_lost(before, released / out, least_kept=0.97)
    assert_corrections_hold(out)
    cli("run", "unseen.jsonl", *RESULTS[out].split(), *QUICK, "--out", out)
    assert_no_id_is_lost(before, released / out, least_kept=0.9)
    assert_corrections_hold(out)


@pytest.mark.parametrize("out", ["profiles", "paper"])
def test_run_carries_on(out, released, cli):
    before, files = persons(released / out), contents(released / out / "current", less=())
    cli("run", "later.jsonl", *RESULTS[out].split(), *QUICK, "--out", out)
    assert contents(released / out / "previous", less=()) == files
    assert_no_id_is_lost(before, released / out, least_kept=0.9)
    assert_corrections_hold(out)


@pytest.mark.parametrize("out", ["own-profiles", "own-paper"])
def test_a_users_own_classifier_still_serves(out, released, cli):
    cli("run", *RESULTS[out].split(), *QUICK, "--out", "again")
    then, now = (ldadual.Persons.load(f"{folder}/persons.npz") for folder in (out, "again"))
    assert b3(then.label, now.label).f1 > 0.9


def test_an_older_classifier_advises_training_once_and_is_stored_migrated(released, cli):
    classifier._advise_training.cache_clear()
    assert cli("update", "unseen.jsonl", "--out", "own-profiles").stderr.count("train-class") == 1
    classifier._advise_training.cache_clear()
    assert "train-class" not in cli("update", "later.jsonl", "--out", "own-profiles").stderr


@pytest.mark.parametrize("method", ["profiles", "paper"])
def test_the_stages_go_on_from_stored_files(method, released, cli):
    cli("train-classifier", f"{method}-pairs.npz", "--folds", "0", "-o", "trained.json")
    stored = [f"own-{method}/{name}.npz" for name in ("corpus", "topics", "profiles")]
    trained = ["--method", method, "--classifier", "trained.json"]
    cli("resolve-sharing", *stored[:2], *trained, "-o", "profiles.npz")
    assert 50 < ldadual.Profiles.load("profiles.npz").groups < 300

    own = ["--classifier", f"{method}-classifier.json"]
    cli("resolve-variants", *stored, *own, "-o", "persons.npz")
    then, now = map(ldadual.Persons.load, (f"own-{method}/persons.npz", "persons.npz"))
    assert b3(then.label, now.label).f1 > 0.9


def test_sampling_resumes_from_a_checkpoint(released, cli):
    options = ["--chains", "1", "--iterations", "60", "--topics", "8"]
    checkpoint = ["--checkpoint", "topics.checkpoint"]
    said = cli("sample", "profiles/corpus.npz", *options, *checkpoint, "-o", "topics.npz").stderr
    assert "resuming after iteration" in said
    then, now = map(ldadual.Topics.load, ("resumed-topics.npz", "topics.npz"))
    assert np.array_equal(now.assignments, then.assignments)
