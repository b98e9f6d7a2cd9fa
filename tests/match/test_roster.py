"""`match --roster`, on invented records."""

import csv
import io

import openpyxl
import pandas as pd
import pytest

from ldadual import Result, UserError

ORCID = "0000-0002-1825-0097"
REEF = "Department of Zoology, Reef University, Nordhavn, Norway"
HILL = "School of Law, Hillcrest College, Castlemere, Ireland"
RECORDS = [
    {
        "title": "=Corals",
        "year": 2001,
        "doi": "10.5555/a",
        "authors": [{"name": "Wei Chen", "affiliation": REEF, "orcid": ORCID}, "Marit Haldovik"],
    },
    {"title": "Kelp", "year": 2004, "authors": [{"name": "W. Chen", "affiliation": REEF}]},
    {
        "doi": "10.5555/c",
        "authors": [{"name": "Wei Chen", "affiliation": HILL, "email": "wc@example.org"}],
    },
    {"authors": [{"name": "Wei Chen", "affiliation": HILL}]},
]


@pytest.fixture
def result(made_result):
    return made_result(RECORDS, [("r000#1", "r001#1", 1), ("r002#1", "r003#1", 1)])


def id_at(result, mention):
    return result.ids[result.persons.label[result.corpus.find_mention(mention)]]


def test_whatever_a_row_knows_picks_its_namesake(result):
    reef, hill = id_at(result, "r000#1"), id_at(result, "r002#1")
    cases = [
        ({"name": "Chen, Wei", "affiliation": "Reef Univ"}, reef),
        ({"name": "Wei Chen", "affiliation": "Sch Law, Hillcrest Coll"}, hill),
        ({"name": "WEI CHEN", "affiliation": "Hillcrest College"}, hill),
        ({"name": "Wei Chen", "orcid": f"https://orcid.org/{ORCID}"}, reef),
        ({"name": "Wei Chen", "email": "WC@example.org"}, hill),
        ({"name": "W Chen", "doi": "https://doi.org/10.5555/C"}, hill),
        ({"name": "Wei Lund", "orcid": ORCID}, reef),  # a changed surname
        ({"name": "Dr. M. Haldovik"}, id_at(result, "r000#2")),
        ({"name": "Solveig Brattaker", "affiliation": REEF}, ""),
        ({"name": "Wen Chen", "affiliation": REEF}, ""),
        ({"name": None}, ""),
    ]
    found = Result(result).match(pd.DataFrame([row for row, _ in cases]))
    assert [(row["row"], row["person"]) for row in found] == [
        (number, person) for number, (_, person) in enumerate(cases, 1)
    ]


def test_an_ambiguous_row_lists_its_persons_and_says_so(result, cli, tmp_path):
    (roster := tmp_path / "staff.csv").write_text("Name;Room\nWei Chen;1\n@Nobody Here;2\n")
    ended = cli("match", result.folder, "--roster", roster)
    header, *both, nobody = csv.reader(io.StringIO(ended.stdout))
    assert header[:5] == ["row", "name", "person", "confidence", "works"]
    assert {row[2] for row in both} == {id_at(result, "r000#1"), id_at(result, "r002#1")}
    assert all(float(row[3]) < 0.6 and row[4] == "2" for row in both)
    assert nobody[:5] == ["2", "'@Nobody Here", "", "", ""]
    assert "ambiguous: row 1;" in ended.stderr


def test_each_rows_works_are_written_as_text(result, cli, tmp_path):
    (roster := tmp_path / "staff.csv").write_text(
        "name,affiliation,=A1\nWei Chen,Reef University\n"
    )
    for name in ("works.csv", "works.xlsx"):
        cli("match", result.folder, "--roster", roster, "--works", tmp_path / name)
    works = pd.read_csv(tmp_path / "works.csv")
    assert works[["work", "year", "title"]].values.tolist() == [
        ["r001", 2004, "Kelp"],
        ["r000", 2001, "'=Corals"],
    ]
    sheet = openpyxl.load_workbook(tmp_path / "works.xlsx").active
    cells = [(cell.value, cell.data_type) for cell in (sheet["G3"], sheet["M1"])]
    assert cells == [("=Corals", "s"), ("=A1", "s")]


@pytest.mark.parametrize(
    ("text", "more", "message"),
    [
        ("who,where\nA,B\n", [], "name"),
        ("", [], "no header"),
        ("name\n", [], "no rows"),
        ("name\nWei Chen\n", ["--works", "works.pdf"], "unknown ending"),
    ],
)
def test_a_fault_is_told_in_one_line(text, more, message, sample_result, cli, tmp_path):
    (roster := tmp_path / "staff.csv").write_text(text)
    [line] = cli("match", sample_result, "--roster", roster, *more, code=1).stderr.splitlines()
    assert message in line


def test_neither_the_roster_nor_the_result_is_overwritten(sample_result, cli, tmp_path):
    (roster := tmp_path / "staff.csv").write_text("name\nWei Chen\n")
    cli("match", sample_result, "--roster", roster, "--works", roster, code=2)
    cli("match", sample_result, "--roster", roster, "-o", sample_result / "persons.csv", code=1)
    with pytest.raises(UserError, match="a roster or records"):
        Result.open(sample_result).match()
