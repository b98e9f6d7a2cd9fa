"""`match --records` says what `update` would."""

import csv
import io
import shutil

import pytest

from ldadual import Result
from ldadual.match import excerpt, records

STRANGER = {"key": "stranger", "title": "Moths", "authors": ["Quill Varnisher"]}


@pytest.fixture(scope="module")
def folder(cli, sample_records, write_records, tmp_path_factory):
    """It holds new records, a result that lacks them (`before`), and one updated with them."""
    folder = tmp_path_factory.mktemp("arrivals")
    new = [*sample_records[::25], STRANGER]
    old = write_records(folder / "old.jsonl", [r for r in sample_records if r not in new])
    (folder / "fixes.csv").write_text(
        "action,mention,other\ndifferent,invented/002#1,invented/003#1\n"
    )
    cli("run", old, "--out", folder / "before", "--corrections", folder / "fixes.csv")
    shutil.copytree(folder / "before", folder / "after", symlinks=True)
    cli("update", write_records(folder / "new.jsonl", new), "--out", folder / "after")
    return folder


def decided_by_update(folder, rows):
    earlier = {row["person"] for row in Result.open(folder / "before").persons()}
    person = {
        (row["record"], row["position"]): row["person"] if row["person"] in earlier else ""
        for row in Result.open(folder / "after").mentions()
    }
    return [person[row["record"], int(row["position"])] for row in rows]


def files_in(folder):
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}


def test_it_agrees_with_update_and_writes_nothing(folder, cli):
    files = files_in(folder)
    printed = cli("match", folder / "before", "--records", folder / "new.jsonl").stdout
    assert files_in(folder) == files
    rows = list(csv.DictReader(io.StringIO(printed)))
    assert len(rows) > 40
    assert [row["person"] for row in rows] == decided_by_update(folder, rows)
    assert printed.startswith("record,position,name,person,confidence\n")
    assert printed.endswith("\nstranger,1,Quill Varnisher,,\n")


def test_an_excerpt_gives_nearly_the_same(folder, monkeypatch):
    monkeypatch.setattr(records, "MOST_RECORDS_WHOLE", 0)
    monkeypatch.setattr(excerpt, "_OTHER_RECORDS", 20)
    rows = Result.open(folder / "before").match(records=folder / "new.jsonl")
    expected = decided_by_update(folder, rows)
    assert sum(row["person"] != person for row, person in zip(rows, expected, strict=True)) <= 1


@pytest.mark.parametrize("most", [0, 1000])
def test_a_known_record_and_another_paper_under_its_key(most, folder, sample_records, monkeypatch):
    monkeypatch.setattr(records, "MOST_RECORDS_WHOLE", most)
    result, known = Result.open(folder / "before"), sample_records[1]
    stored = [row["person"] for row in result.mentions() if row["record"] == known["key"]]
    assert [row["person"] for row in result.match(records=[known])] == stored
    [row] = result.match(records=[STRANGER | {"key": known["key"]}])
    assert (row["name"], row["person"]) == ("Quill Varnisher", "")


def test_several_files_follow_one_option_and_an_empty_one_is_refused(folder, cli, tmp_path):
    (bib := tmp_path / "a.bib").write_text("@article{a, author={Quill Varnisher}, title={Moths}}")
    printed = cli("match", folder / "before", "--records", folder / "new.jsonl", bib).stdout
    assert "\na,1,Quill Varnisher,," in printed and "\nstranger,1," in printed
    bib.write_text("")
    cli("match", folder / "before", "--records", bib, code=1)
