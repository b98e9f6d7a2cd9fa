"""What users stored with the second release opens whole, and carries on."""

import json
import shlex
from pathlib import Path

import pytest

import ldadual
from ldadual.store.cache import content_hash
from ldadual.store.decisions import Log
from ldadual.store.pending import Pending
from ldadual.store.result import StoredResult
from tests.pipeline.folders import contents, persons, rows

RELEASE = "cdc488d"
# As in make_cdc488d.py.
RUN = "scopus.csv wos.txt mail.jsonl later.jsonl --chains 1 --iterations 20 --topics 8"
OPTIONS = {"curated": "", "paper": "--method paper", "backup": ""}
# Every command that reads a result, and something that it must print or write to `made`.
READING = {
    "show {out} 'ann oste'": "Tides in narrow fjords",
    "explain {out} m1#1 m1#2": "Bo Lund",
    "authors {out} -o made.csv": "Oste, Ann",
    "network {out} -o made.gexf": "Oste, Ann",
    "rewrite {out} scopus.csv -o made": "Chen-2",
    "match {out} --records unseen.jsonl": "m4,1,Ann Oste,p",
    "topics {out}": "quer",
    "review {out} -o made": "action,mention,other",
    "report {out} -o made": "Ann Oste",
    "diff own/previous {out}": "change,person",
    "export {out}/corpus.npz {out}/persons.npz {out}/ids.npz -o made": "Ann Oste",
}


@pytest.mark.parametrize("out", ["curated", "paper", "own"])
def test_every_reading_command_opens_a_result(out, released, cli):
    before = contents(released / out / "current", less=())
    for number, (command, expected) in enumerate(READING.items()):
        made = f"made{number}-"
        said = cli(*shlex.split(command.replace("made", made).format(out=out)))
        files = [*released.glob(f"{made}*"), *released.glob(f"{made}/*")]
        written = "".join(file.read_text("utf-8") for file in files if file.is_file())
        assert expected in said.stdout + written, command
    assert contents(released / out / "current", less=()) == before


@pytest.mark.parametrize("out", ["curated", "paper"])
def test_the_stored_corrections_are_printed_as_they_were(out, released, cli):
    assert cli("corrections", out).stdout == Path(f"{out}-stored.csv").read_text("utf-8")


@pytest.mark.parametrize("out", OPTIONS)
@pytest.mark.parametrize("command", ["update", "run"])
def test_ids_corrections_and_pending_decisions_carry_on(command, out, released, cli):
    origin = "curated" if out == "backup" else out
    if out == "backup":
        out = "restored"
        cli("backup", "backup", out)
    before = persons(released / out)
    options = f"{RUN} {OPTIONS[origin]}".split() if command == "run" else []
    cli(command, "unseen.jsonl", *options, "--out", out)

    after = persons(released / out)
    names = {row["person"]: row["name"] for row in rows(released / out / "persons.csv")}
    retired = {row["person"]: row["successor"] for row in rows(released / out / "retired.csv")}
    assert len(before.items() & after.items()) >= 0.85 * len(before)
    assert set(before.values()) <= {*retired, *names}

    decided = json.loads(Path(f"{origin}-decisions.json").read_text())
    assert after[decided["moved"]] == decided["into"] != before[decided["moved"]]
    assert names[decided["into"]] == "Pending Name"
    assert names[decided["applied"]] == "Applied Name"
    assert names[decided["renamed"]] != "Renamed Person"

    move, move_out, merge, _, same, different, _, distinct, _ = rows(f"{origin}-fixes.csv")
    assert after[move["mention"]] == retired.get(move["other"], move["other"])  # ids may join it
    assert after[move_out["mention"]] == before[move_out["mention"]]
    assert merge["mention"] in retired and merge["other"] in names
    assert after[same["mention"]] == after[same["other"]]
    assert after[different["mention"]] != after[different["other"]]
    work = {row["record"]: row["work"] for row in rows(released / out / "records.csv")}
    assert work["m1"] == work["m2"]
    assert work[distinct["mention"]] != work[distinct["other"]]


def test_stored_and_pending_corrections_migrate_into_the_log(released, cli):
    def texts(rows):
        return [row.text for row in rows]

    def pending():
        return [(d.note, texts(d.rows), d.withdrawn) for d in Pending("curated").decisions()]

    stored, waiting = texts(StoredResult.open("curated").corrections.rows), pending()
    assert [note for note, _, _ in waiting] == ["pending move", "pending name", ""]
    cli("update", "--out", "curated")
    assert not pending() and not Path("curated/.ldadual/pending").exists()

    log = Log(Path("curated"), None, None)
    origins = [decision.origin for decision in log.decisions]
    assert origins == ["table curated-fixes.csv"] + ["workbench"] * 4
    kept = [text for text in stored if "Renamed Person" not in text]
    assert texts(log.in_force) == [*kept, *waiting[0][1], *waiting[1][1]]
    cli("rollback", "curated")
    assert pending() == waiting


def test_a_rollback_keeps_the_decision_that_the_release_applied(released, cli):
    cli("rollback", "curated")
    notes = [row.note for decision in Pending("curated").decisions() for row in decision.rows]
    assert notes == ["applied", "pending move", "pending name"]


def test_a_backup_of_the_release_is_replaced_only_by_its_own_folder(released, cli):
    # The archive's run.json had its paths edited after the backup had noted its hash.
    Path("backup/.ldadual/backup").write_text(content_hash(Path("backup/run.json")), "ascii")
    cli("run", "mail.jsonl", "--out", "other", "--iterations", 2)
    assert "another bibliography" in cli("backup", "other", "backup", code=1).stderr
    cli("backup", "curated", "backup")
    assert len(Pending("backup").decisions()) == 3


def test_a_users_classifier_and_pairs_still_serve(released, cli):
    before = persons(released / "own")
    cli("update", "unseen.jsonl", "--out", "own")
    assert len(before.items() & persons(released / "own").items()) >= 0.97 * len(before)

    cli("train-classifier", "pairs.npz", "--folds", "0", "-o", "trained.json")
    for classifier in ("own-classifier", "trained"):
        cli("run", *RUN.split(), "--classifier", f"{classifier}.json", "--out", classifier)
        assert 35 <= ldadual.Persons.load(f"{classifier}/persons.npz").groups <= 50
