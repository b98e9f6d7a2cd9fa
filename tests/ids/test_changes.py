import csv
import io
import json

import pytest

from ldadual.ids.assignment import assign_ids
from ldadual.ids.changes import changes_since
from ldadual.output.export import export
from ldadual.output.tables import write_table


@pytest.fixture
def two_results(result_of):
    """s splits off t, r merges into m, g goes, c gains a mention, n is new and k stays as it is."""
    first = result_of({"a": "sm", "b": "sm", "c": "sr", "d": "g", "e": "ck"})
    return first, result_of({"a": "sm", "b": "sm", "c": "tm", "e": "ck", "f": "cn"}, first)


def rows(text):
    return [tuple(row) for row in csv.reader(io.StringIO(text))]


def expected(first, second):
    was, now = first.id, second.id
    return {
        ("merged", was["r"], "Bo Lund", now["m"], "0", "0", "1"),
        ("split", now["t"], "Ann Oste", was["s"], "1", "1", "0"),
        ("gone", was["g"], "Ann Oste", "", "0", "0", "1"),
        ("changed", now["s"], "Ann Oste", "", "2", "0", "1"),
        ("changed", now["m"], "Bo Lund", "", "3", "1", "0"),
        ("changed", now["c"], "Ann Oste", "", "2", "1", "0"),
        ("new", now["n"], "Bo Lund", "", "1", "1", "0"),
    }


def saved(result, folder):
    export(result.corpus, result.persons, result.ids, folder)
    result.ids.save(folder / "ids.npz")
    return folder


def test_every_kind_of_change_is_listed(two_results, tmp_path):
    first, second = two_results
    changes = changes_since(first.ids, second.ids)
    write_table(tmp_path / "changes.csv", changes.columns())
    header, *found = rows((tmp_path / "changes.csv").read_text())
    assert header == ("change", "person", "name", "other", "mentions", "gained", "lost")
    assert set(found) == expected(first, second)
    assert [row[0] for row in found] == ["merged", "split", "gone", *["changed"] * 3, "new"]
    assert changes.share == 3 / 9
    assert changes.summary() == (
        "persons: 1 merged, 1 split, 1 gone, 3 changed, 1 new; of 9 earlier mentions, "
        "2 changed person and 1 vanished (33.33% in all)"
    )


def test_in_a_first_result_all_are_new_and_in_a_repeated_one_none(result_of):
    first = result_of({"a": "xy"})
    changes = changes_since(None, first.ids)
    assert (changes.summary(), changes.share) == ("persons: 2 new", 0)
    changes = changes_since(first.ids, result_of({"a": "xy"}, first).ids)
    assert (len(changes.kind), changes.share) == (0, 0)


def test_ids_come_back_across_a_result_without_mentions(result_of, read_csv, tmp_path):
    first = result_of({"a": "x"})
    nobody = result_of({"a": ""}, first)
    assert changes_since(first.ids, nobody.ids).share == 1
    assert read_csv(saved(nobody, tmp_path) / "retired.csv")[0]["person"] == first.id["x"]
    again = result_of({"a": "x"}, nobody)
    assert again.id == first.id
    assert changes_since(nobody.ids, again.ids).summary() == "persons: 1 new"


def test_a_respelled_person_is_changed_but_no_mention_moves(corpus_of, persons_of):
    old, new = corpus_of([["A. Oste"]]), corpus_of([["Ann Oste"]])
    previous = assign_ids(old, persons_of(old, [0]))
    changes = changes_since(previous, assign_ids(new, persons_of(new, [0]), previous))
    assert (changes.counts()["changed"], list(changes.name), changes.moved) == (1, ["Ann Oste"], 0)


@pytest.mark.parametrize(
    "inside", [("", ""), ("mentions.csv", ""), ("", "mentions.csv"), ("mentions.csv",) * 2]
)
def test_diff_of_folders_or_tables_agrees_with_the_changes(cli, two_results, tmp_path, inside):
    before, after = (saved(r, tmp_path / name) for r, name in zip(two_results, "ab", strict=True))
    output = cli("diff", before / inside[0], after / inside[1])
    assert set(rows(output.stdout)[1:]) == expected(*two_results)
    assert "33.33%" in output.stderr


def test_diff_as_json(cli, two_results, tmp_path):
    before, after = (saved(r, tmp_path / name) for r, name in zip(two_results, "ab", strict=True))
    found = json.loads(cli("diff", before, after, "--json", "--quiet").stdout)
    assert found["mentions"] == {"earlier": 9, "moved": 3, "vanished": 1}
    assert {tuple(map(str, row.values())) for row in found["changes"]} == expected(*two_results)
    assert json.loads(cli("diff", before, before, "--json").stdout)["changes"] == []


def test_diff_needs_no_shared_ids_and_no_order_of_rows(cli, tmp_path):
    header = "record,position,name,person\n"
    (tmp_path / "a.csv").write_text(header + "x,1,Ann Oste,1\nx,2,Bo Lund,2\ny,1,Bo Lund,3\n")
    (tmp_path / "b.csv").write_text(header + "y,1,Bo Lund,1\nx,2,Ann Oste,2\nx,1,Bo Lund,1\n")
    assert rows(cli("diff", tmp_path / "a.csv", tmp_path / "b.csv").stdout)[1:] == [
        ("merged", "3", "Bo Lund", "1", "0", "0", "1"),
        ("changed", "1", "Bo Lund", "", "2", "1", "0"),
    ]


def test_diff_goes_by_position_if_a_table_has_no_names(cli, tmp_path):
    (tmp_path / "a.csv").write_text("record,position,person\nx,2,1\ny,1,1\n")
    (tmp_path / "b.csv").write_text(
        "record,position,name,person\nx,1,Ann Oste,a\nx,2,Bo Lund,b\ny,1,Bo Lund,b\n"
    )
    output = cli("diff", tmp_path / "a.csv", tmp_path / "b.csv")
    assert rows(output.stdout)[1:] == [("new", "a", "Ann Oste", "", "1", "1", "0")]


def test_diff_of_unrelated_runs_with_the_same_persons_is_empty(cli, result_of, tmp_path):
    direct = result_of({"a": "x", "b": "x"})
    grown = result_of({"a": "x", "b": "x"}, result_of({"a": "x"}))
    assert direct.id != grown.id
    output = cli("diff", saved(direct, tmp_path / "a"), saved(grown, tmp_path / "b"))
    assert len(rows(output.stdout)) == 1 and "no change" in output.stderr


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("x,one,Ann Oste,1\n", "position"),
        ("x,1,Ann Oste,1\nx,1,Ann Oste,2\n", "x#1"),
    ],
)
def test_diff_refuses_a_bad_table(cli, tmp_path, body, message):
    (tmp_path / "a.csv").write_text("record,position,name,person\n" + body)
    assert message in cli("diff", tmp_path / "a.csv", tmp_path / "a.csv", code=1).stderr
    assert "no result" in cli("diff", tmp_path, tmp_path, code=1).stderr
