import csv
import shutil

import pytest

from ldadual.resolve.resolution import Cause
from ldadual.store.result import StoredResult

ANNS = [["Ann Oste"]] * 8
# Persons of 4, 2, 1 and 1 mentions.
MERGES = [
    ("r000#1", "r001#1", 1.0),
    ("r002#1", "r003#1", 0.9),
    ("r001#1", "r003#1", 0.8),
    ("r004#1", "r005#1", 0.65),
]
MISSES = [("r005#1", "r003#1", 0.3), ("r004#1", "r000#1", 0.1), ("r006#1", "r007#1", 0.45)]


def rows_of(path):
    with open(path, newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def answer(path, actions):
    """Fill in the actions of some rows, by number."""
    rows = rows_of(path)
    with open(path, "w", newline="", encoding="utf-8") as file:
        table = csv.DictWriter(file, rows[0])
        table.writeheader()
        table.writerows(
            row | {"action": actions.get(n, row["action"])} for n, row in enumerate(rows)
        )


def test_questions_are_ranked_by_doubt_times_mentions_at_stake(made_result, ask, cli):
    result = made_result(ANNS, MERGES, MISSES)
    questions = ask("review", result)["questions"]
    assert [
        (q["kind"], q["doubt"], q["at_stake"], q["mention"], q["other"]) for q in questions
    ] == [
        ("split", 0.3, 2, "r004#1", "r000#1"),
        ("split", 0.45, 1, "r006#1", "r007#1"),
        ("merge", 0.2, 2, "r000#1", "r002#1"),
        ("merge", 0.35, 1, "r004#1", "r005#1"),
        ("merge", 0.1, 1, "r002#1", "r003#1"),
    ]
    text = cli("review", result.folder, "--limit", 2).stdout
    assert "r007#1" in text and "r002#1" not in text


def test_doubtful_pairs_with_different_surnames_lead(made_result, ask):
    records = [*ANNS, ["Ilsabet Quorbin"], ["Ilsabet Marvendt"], ["Ode Vim"], ["Ode Tesk"]]
    doubtful, unlikely = ("r008#1", "r009#1", 0.3), ("r010#1", "r011#1", 0.05)
    misses = [*MISSES, *((*miss, Cause.OTHER_SURNAME) for miss in (doubtful, unlikely))]
    questions = ask("review", made_result(records, MERGES, misses))["questions"]
    assert [questions[place]["mention"] for place in (0, 1, -1)] == ["r008#1", "r004#1", "r010#1"]


def test_what_a_rule_or_a_correction_settles_is_not_asked(made_result, ask):
    records = [*ANNS[:4], ["Ann F. Oste"], ["Ann M. Oste"], ["Ann Oste", "Ann Oste"]]
    misses = [("r000#1", "r002#1", 0.4), ("r004#1", "r005#1", 0.4), ("r006#1", "r006#2", 0.4)]
    corrections = ["same,r000#1,r001#1,", "different,r001#1,r002#1,"]
    result = made_result(records, [], [*misses, ("r002#1", "r003#1", 0.1)], corrections)
    assert [(q["mention"], q["other"]) for q in ask("review", result)["questions"]] == [
        ("r002#1", "r003#1")
    ]


def test_the_file_keeps_stored_rows_and_leaves_actions_empty(made_result, cli, tmp_path):
    stored = ["different,r006#1,r007#1,asked her", "same,gone#1,r000#1,"]
    result, path = made_result(ANNS, MERGES, MISSES, stored), tmp_path / "questions.csv"
    assert cli("review", result.folder, "-o", path, "--quiet").output == ""
    assert path.read_text().splitlines()[:3] == ["action,mention,other,note", *stored]
    assert [row["action"] for row in rows_of(path)[2:]] == [""] * 4


def test_answers_that_no_run_has_stored_are_not_overwritten(made_result, cli, tmp_path):
    folder, path = made_result(ANNS, MERGES, MISSES).folder, tmp_path / "questions.csv"
    cli("review", folder, "-o", path)
    cli("review", folder, "-o", path)
    answer(path, {0: "same"})
    assert "holds answers" in cli("review", folder, "-o", path, code=1).stderr
    assert rows_of(path)[0]["action"] == "same"


def test_keys_that_a_spreadsheet_would_compute_come_back_unchanged(cli, write_records, tmp_path):
    records = [
        {"key": key, "authors": [{"name": name, "orcid": "0000-0002-1825-0097"}]}
        for key, name in {"=1+1": "Ann Oste", '-a,"b"': "Ann Lund"}.items()
    ]
    path, out = write_records(tmp_path / "in.jsonl", records), tmp_path / "out"
    cli("run", path, "--out", out)
    cli("review", out, "-o", tmp_path / "questions.csv")
    (row,) = rows_of(tmp_path / "questions.csv")
    assert not any(cell.startswith(("=", "-")) for cell in row.values())
    cli("explain", out, row["mention"], row["other"])
    answer(tmp_path / "questions.csv", {0: "different"})
    cli("run", path, "--out", out, "--corrections", tmp_path / "questions.csv")
    assert StoredResult.open(out).corrections.rows[0].applied


@pytest.mark.parametrize("actions", [{}, {0: "same"}, {0: "different"}])
def test_only_answered_rows_act_and_are_not_asked_again(
    cli, ask, sample_result, sample_data, tmp_path, actions
):
    out, path = shutil.copytree(sample_result, tmp_path / "out", symlinks=True), tmp_path / "q.csv"
    cli("review", out, "-o", path)
    asked = rows_of(path)[0]["mention"], rows_of(path)[0]["other"]
    answer(path, actions)
    cli("run", sample_data / "records.xml", "--out", out, "--corrections", path)

    again = [{q["mention"], q["other"]} for q in ask("review", out, "--limit", 9999)["questions"]]
    assert (set(asked) in again) == (not actions)
    if actions:
        told = ask("explain", out, *asked)
        assert (told["together"], told["cause"]) == (actions[0] == "same", "correction")
    else:
        assert rows_of(out / "mentions.csv") == rows_of(sample_result / "mentions.csv")
