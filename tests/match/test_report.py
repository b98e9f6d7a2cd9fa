"""The staff report: totals, the user's own columns, and a checked report as the next roster.

All records are invented, apart from the small cases beside the checkout.
"""

import csv
import io

import pandas as pd
import pytest

import ldadual
from ldadual import Result, UserError
from ldadual.match.roster import read_roster
from tests.pipeline.folders import rows

QUICK = {"topics": 2, "chains": 1, "iterations": 2}
VELLAM = "Dept of Computing, Vellam University, Chennai, India"


def paper(year, citations, *names):
    authors = [{"name": name, "affiliation": VELLAM} for name in names]
    return {"year": year, "citations": citations, "authors": authors}


RECORDS = [
    paper(2019, 5, "Kalaivani, T.", "Tuuli Okkonen", "Iker Zabaleta", "Wiebe Brandsma"),
    paper(2021, 3, "Kalaivani, T.", "Iker Zabaleta"),
    paper(2022, 1, "Thirumalai, Kalaivani", "Iker Zabaleta"),
    paper(2023, 9, "Tuuli Okkonen"),
]
MERGES = [("r000#1", "r001#1", 1), ("r000#2", "r003#1", 1)]
MERGES += [("r000#3", "r001#2", 1), ("r000#3", "r002#2", 1)]
STAFF = """Staff no.,Title,Name,First name,Department,Joined,E-mail
007,Dr.,Thirumalai,Kalaivani,Computing,2021,kt@example.org
008,Prof.,Okkonen,Tuuli,computing; Physics,2010,
009,,Brattaker,Solveig,=Law,2024,
"""


@pytest.fixture
def report(made_result, cli, tmp_path):
    """Run `match` on `STAFF`, and give what it printed and the table of totals."""
    folder = made_result(RECORDS, MERGES).folder
    (tmp_path / "staff.csv").write_text(STAFF)

    def run(*options):
        files = "--roster", tmp_path / "staff.csv", "--totals", tmp_path / "totals.csv"
        printed = cli("match", folder, *files, *options).stdout
        return list(csv.DictReader(io.StringIO(printed))), rows(tmp_path / "totals.csv")

    return run


def figures(totals, key):
    names = key, "works", "fractional", "citations", "h_index"
    return [tuple(row[name] for name in names) for row in totals]


def test_a_row_gets_all_parts_of_its_person_and_keeps_its_own_columns(report, tmp_path):
    lines, totals = report("--works", tmp_path / "works.csv")
    assert sorted((line["row"], line["works"]) for line in lines) == [
        *[("1", "1"), ("1", "2")],
        *[("2", "2"), ("3", "")],
    ]
    assert figures(totals, "Staff no.") == [
        ("007", "3", "1.250", "9", "2"),
        ("008", "2", "1.250", "14", "2"),
        ("009", "0", "0.000", "0", "0"),
    ]
    works = rows(tmp_path / "works.csv")
    assert [(work["Staff no."], work["roster_Title"]) for work in works] == [
        *[("007", "Dr.")] * 3,
        *[("008", "Prof.")] * 2,
    ]
    assert lines[-1]["Department"] == totals[-1]["Department"] == "'=Law"
    assert "example.org" not in f"{lines}{totals}{works}"


def test_a_department_has_a_joint_paper_once_and_both_shares_of_it(report):
    totals = report("--by", "department")[1]
    assert figures(totals, "Department") == [
        ("'=Law", "0", "0.000", "0", "0"),
        ("Computing", "4", "2.500", "18", "3"),
        ("Physics", "2", "1.250", "14", "2"),
    ]
    assert [(row["staff"], row["found"]) for row in totals] == [("1", "0"), ("2", "2"), ("1", "1")]


@pytest.mark.parametrize(
    ("options", "works"),
    [
        (["--since", 2021, "--until", 2022], ["2", "0", "0"]),
        (["--employed"], ["2", "2", "0"]),
        (["--type", "review"], ["0", "0", "0"]),
        (["--institution", "Vellam University", "--country", "IN"], ["3", "2", "0"]),
    ],
)
def test_the_filters_change_the_figures_and_no_match(options, works, report):
    lines, totals = report(*options)
    assert [row["works"] for row in totals] == works
    assert sum(bool(line["person"]) for line in lines) == 3


def test_options_that_cannot_work_are_refused(made_result, tmp_path):
    result, roster = Result(made_result(RECORDS, MERGES)), [{"name": "Bo Lund", "Room": 1}]
    for options, message in (
        ({"by": "Room"}, "needs --totals"),
        ({"by": "Dept", "totals": tmp_path / "t.csv"}, "no column 'Dept' to group by; it has Room"),
        ({"employed": True}, "needs years"),
    ):
        with pytest.raises(UserError, match=message):
            result.match(roster, **options)
    result.match(roster, totals=tmp_path / "t.csv", works=tmp_path / "w.xlsx")
    assert figures(rows(tmp_path / "t.csv"), "Room") == [("1", "0", "0.000", "0", "0")]


@pytest.mark.parametrize("way", ["deleted", "marked", "emptied"])
def test_a_rejected_person_never_returns(way, made_result):
    result = Result(made_result(RECORDS, MERGES))
    lines = result.match(pd.read_csv(io.StringIO(STAFF), dtype=str))
    [wrong] = (line for line in lines if line["label"] == "Kalaivani, T.")
    if way == "deleted":
        lines.remove(wrong)
    else:
        wrong |= {"wrong": "x"} if way == "marked" else {"person": ""}
    again = result.match(lines[::-1])
    assert [(line["row"], line["label"], line["basis"], line["check"]) for line in again] == [
        (1, "Thirumalai, Kalaivani", "confirmed", ""),
        (2, "Okkonen, Tuuli", "confirmed", ""),
        (3, "", "", ""),
    ]
    assert result.match(again) == again and list(again[0]) == list(lines[0])


def test_a_checked_report_follows_new_records_merges_and_splits(cli, write_records, tmp_path):
    out, checked, table = tmp_path / "out", tmp_path / "checked.xlsx", tmp_path / "fix.csv"
    (tmp_path / "staff.csv").write_text(STAFF)

    def month(records, *corrections, roster=checked):
        table.write_text("\n".join(["action,mention,other", *corrections]))
        ldadual.run(write_records(tmp_path / "all.jsonl", records), out, corrections=table, **QUICK)
        lines = Result.open(out).match(roster)
        return [(line["row"], line["works"], line["basis"], line["check"]) for line in lines]

    joined = [f"same,{one},{other}" for one, other, _ in MERGES]
    month(RECORDS, *joined, roster=tmp_path / "staff.csv")
    cli("match", out, "--roster", tmp_path / "staff.csv", "-o", checked)
    more = [*RECORDS, paper(2024, 0, "Solveig Brattaker")]
    assert month(more, *joined, "same,r000#1,r002#1") == [
        (1, 3, "confirmed", ""),
        (2, 2, "confirmed", ""),
        (3, 1, "name", "new"),
    ]
    split = month(more, *joined[:1], "same,r000#1,r002#1", "move,r003#1,new")
    assert split[1] == (2, 1, "confirmed", "maybe more") and len(split) == 3


def test_a_part_that_the_last_run_split_off_stays_and_is_flagged(made_result):
    result = made_result(RECORDS, MERGES)
    kept, part = (result.ids[result.persons.label[mention]] for mention in (1, 3))
    (result.folder / "changes.csv").write_text(f"change,person,other\nsplit,{part},{kept}\n")
    roster = [{"name": "Tuuli Okkonen", "person": kept}]
    # These two share a byline, so the part cannot be hers.
    assert part in Result(result).match(roster)[0]["maybe"]
    part = result.ids[result.persons.label[result.corpus.find_mention("r002#1")]]
    (result.folder / "changes.csv").write_text(f"change,person,other\nsplit,{part},{kept}\n")
    _, second = Result(result).match(roster)
    assert second["person"] == part and "split from a confirmed person" in second["check"]


def test_an_office_s_own_column_called_person_is_only_passed_on(made_result):
    result = Result(made_result(RECORDS, MERGES))
    [line] = result.match([{"Name": "Tuuli Okkonen", "Person": "4711"}])
    assert (line["basis"], line["roster_Person"]) == ("name", "4711")
    with pytest.raises(UserError, match="'no' under person is no id"):
        result.match([line | {"person": "no"}])
    [gone] = result.match([line | {"person": "pbbbbbbbbbb", "offered": ""}])
    assert (gone["person"], gone["check"]) == (line["person"], "new; a confirmed person is gone")


def test_the_rosters_that_the_last_release_got_wrong(shared, tmp_path):
    def works(case, roster, **options):
        [export] = (shared / "faults/other" / case).glob("*.[ct][sx][vt]")
        ldadual.run(export, tmp_path / case, **QUICK, **options)
        found = Result.open(tmp_path / case).match(roster or export.with_name("staff.xlsx"))
        return sum(line["works"] or 0 for line in found)

    without_id = [{"Name": "Dr. Kalaivani Thirumalai", "Institution": "Vellam University"}]
    assert works("roster-fragment", None) == 10
    assert works("roster-fragment", without_id, ignore_ids=True) == 10
    assert works("roster-stranger", None) == 0
    for book in (shared / "faults/other/roster-columns").glob("*.xlsx"):
        assert works("roster-columns", book) == 3


def test_an_ambiguous_row_is_confirmed_only_once_the_user_has_chosen():
    one, other = "pk7d3mxq9tb", "pc4hs8wnr2f"
    line = {"row": 1, "name": "Wei Wang", "check": "ambiguous", "offered": f"{one} {other}"}

    def verdicts(*lines):
        (entry,) = read_roster([line | own for own in lines])
        return entry.confirmed, entry.rejected

    first, second = {"person": one}, {"person": other}
    assert verdicts(first, second) == ([], [])
    assert verdicts(first) == ([one], [other])
    assert verdicts(first | {"wrong": "OK"}, second | {"wrong": "X"}) == ([one], [other])
    assert verdicts(first | {"check": ""}, second | {"check": ""}) == ([one, other], [])
    with pytest.raises(UserError, match=r"row 1: it is unclear what '\?' under wrong means"):
        verdicts(first | {"wrong": "?"})


def test_a_line_of_totals_is_not_one_of_the_staff(report, tmp_path):
    (tmp_path / "staff.csv").write_text("No,Employee,Unit\n8,Tuuli Okkonen,\nTotal: 1,,\n")
    _, totals = report("--by", "Unit")
    assert [(row["staff"], row["found"]) for row in totals] == [("1", "1")]
