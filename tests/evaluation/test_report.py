import json
import subprocess
import sys

import pytest

from ldadual.evaluation.report import evaluate

TRUTH = """record,position,name,person
a,1,Wei Chen,x
b,1,Wei Chen,x
c,1,Wei Chen,x
d,1,Wei Chen,y
e,1,WEI CHEN,y
a,2,Bo Lund,z
"""
FOUND = "record,position,person\na,1,1\nb,1,1\nc,1,2\nd,1,2\ne,1,2\na,2,3\nunlabelled,1,1\n"


@pytest.fixture
def tables(tmp_path):
    def write(found=FOUND, truth=TRUTH):
        (tmp_path / "found.csv").write_text(found)
        (tmp_path / "truth.csv").write_text(truth)
        return tmp_path / "found.csv", tmp_path / "truth.csv"

    return write


def test_scores_worked_by_hand(tables):
    scored = evaluate(*tables())
    assert scored.mentions == 6 and scored.vendor is None
    assert scored.scores["pairwise"] == scored.scores["shared"] == (0.5, 0.5, 0.5)
    assert scored.scores["variants"] == (1, 1, 1)
    assert scored.baseline["pairwise"][:2] == (3 / 6, 3 / 4)
    assert scored.names == [("Wei Chen", 5, 2, 2, 0.5, 0.5, 0.5)]


def test_the_command_prints_a_table_or_json(cli, tables):
    lines = [line.split() for line in cli("evaluate", *tables(), "--by-name").stdout.splitlines()]
    assert ["shared", "0.500", "0.500", "0.500", "0.600"] in lines
    assert ["Wei", "Chen", "5", "2", "2", "0.500", "0.500", "0.500"] in lines
    printed = json.loads(cli("evaluate", *tables(), "--json").stdout)
    assert printed["baseline"]["shared"] == {"precision": 0.5, "recall": 0.75, "f1": 0.6}
    assert "names" not in printed


@pytest.mark.parametrize(
    ("found", "truth", "message"),
    [
        (FOUND.replace("d,1,2", "d,1,"), TRUTH, "1 of 6 labelled mentions have no person here"),
        (FOUND + "b,1,4\n", TRUTH, "found.csv:9: b#1 already has a row, on line 3"),
        ("record,position,person\n", TRUTH, "6 of 6"),
        (FOUND, FOUND, "give every mention a name"),
    ],
)
def test_tables_that_do_not_fit_are_refused(found, truth, message, cli, tables):
    assert message in cli("evaluate", *tables(found, truth), code=1).stderr


def test_it_agrees_with_the_reference_scorer_on_real_records(cli, shared, tmp_path):
    data, scorer = shared / "data" / "arnetminer", shared / "tools" / "score.py"
    quick = ("--method", "paper", "--iterations", 5)
    cli("run", data / "records.jsonl.gz", "--out", tmp_path, *quick)
    truth = data / "truth.csv.gz"
    ours = json.loads(cli("evaluate", tmp_path, truth, "--json").stdout)
    for scores, found in ((ours, tmp_path / "mentions.csv"), (ours["baseline"], "--by-name")):
        theirs = json.loads(subprocess.check_output([sys.executable, scorer, truth, found]))
        assert {measure: scores[measure] for measure in ("b3", "shared", "variants")} == theirs


def test_a_result_scored_on_the_ids_that_made_it_gets_a_warning(cli, tmp_path):
    records = "".join(
        f'<article key="k{n}"><author>Wei Chen 000{n % 2 + 1}</author><author>Bo Lund</author>'
        "<title>Tidal reefs</title></article>"
        for n in range(6)
    )
    (tmp_path / "in.xml").write_text(f"<dblp>{records}</dblp>")
    bound, free = tmp_path / "bound", tmp_path / "free"
    cli("run", tmp_path / "in.xml", "--out", bound, "--method", "paper")
    cli("run", tmp_path / "in.xml", "--out", free, "--method", "paper", "--ignore-ids")
    for arguments in ((bound,), (bound / "mentions.csv", free / "corpus.npz")):
        result = cli("evaluate", *arguments, "--json")
        assert "made with the dblp ids" in result.stderr and "--ignore-ids" in result.stderr
        printed = json.loads(result.stdout)
        assert printed["made_with_truth"] and printed["b3"]["f1"] == 1

    result = cli("evaluate", free, "--json")
    assert not result.stderr and json.loads(result.stdout)["b3"]["f1"] < 1
    (tmp_path / "copy.csv").write_bytes((bound / "mentions.csv").read_bytes())
    assert "cannot tell" in cli("evaluate", tmp_path / "copy.csv", bound / "corpus.npz").stderr
    assert "give TRUTH" in cli("evaluate", tmp_path / "copy.csv", code=1).stderr
    assert "no such table" in cli("evaluate", tmp_path / "typo", code=1).stderr
    assert "no orcid ids" in cli("evaluate", free, "--ids", "orcid", code=1).stderr


def test_a_vendors_ids_are_a_truth_or_a_rival(cli, tmp_path):
    vendor = ["11", "11", "12"]  # it splits the one Ann Oste
    rows = [f'"Oste A.","Oste, Ann ({v})",{v},Reefs {n},2-s2.0-{n}' for n, v in enumerate(vendor)]
    header = "Authors,Author full names,Author(s) ID,Title,EID"
    (tmp_path / "scopus.csv").write_text("\n".join([header, *rows]))
    out = tmp_path / "out"
    cli("run", tmp_path / "scopus.csv", "--out", out, "--method", "paper")
    assert evaluate(out).made_with_truth
    cli("run", tmp_path / "scopus.csv", "--out", out, "--method", "paper", "--ignore-ids")
    against = evaluate(out)
    assert (against.truth, against.vendor, against.made_with_truth) == ("vendor", None, False)
    assert against.baseline["pairwise"][:2] == (1 / 3, 1)

    keys = [line.split(",")[0] for line in (out / "mentions.csv").read_text().splitlines()[1:]]
    labels = tmp_path / "labels.csv"
    labels.write_text("record,position,person\n" + "".join(f"{key},1,ann\n" for key in keys))
    assert evaluate(out, labels).vendor["pairwise"][:2] == (1, 1 / 3)
    assert "F1, vendor's ids" in cli("evaluate", out, labels).stdout
