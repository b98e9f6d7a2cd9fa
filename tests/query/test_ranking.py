"""`authors`, on invented records whose figures can be worked by hand."""

import csv
import random
from dataclasses import replace

import numpy as np
import openpyxl
import pytest

from ldadual import Result
from ldadual.columns.dictionary import Labels

ORCID = "0000-0002-1825-0097"
REEF = "Reef Institute, Nordhavn, Norway"
ANN = {"name": "Ann Oste", "affiliation": f"{REEF}. ann@example.org", "orcid": ORCID, "id": "7"}
RECORDS = [
    {"year": 2001, "citations": 9, "authors": [ANN, "Bo Lund"]},
    {"year": 2004, "citations": 2, "authors": ["Bo Lund", "Cy Dorn", "=Di Vale", ANN]},
    {"year": 2004, "citations": 1, "authors": [{"name": "A. Oste", "affiliation": "Elsewhere"}]},
    {"authors": ["Ann Oste"]},
]
MERGES = [("r000#1", "r001#4", 1), ("r000#1", "r002#1", 1), ("r000#2", "r001#1", 1)]


@pytest.fixture
def result(made_result):
    return made_result(RECORDS, MERGES[1:])  # the ORCID makes the first


def picked(row, names):
    return tuple(row[name] for name in names.split())


def test_a_persons_figures(result, ask):
    ann, bo, *others = ask("authors", result)
    assert picked(ann, "label works fractional first_author last_author") == (
        ("Oste, Ann", 3, 1.75, 2, 1)
    )
    assert picked(ann, "citations h_index first_year last_year active_years") == (
        (12, 2, 2001, 2004, 2)
    )
    assert picked(ann, "orcid source_ids affiliation") == (ORCID, "id:7", REEF)
    assert picked(ann, "main_spelling works_by_spelling persons_by_spelling") == ("Ann Oste", 3, 2)
    assert picked(bo, "works citations h_index orcid") == (2, 11, 2, "")
    (namesake,) = (row for row in others if row["label"] == "Oste-2, Ann")
    assert picked(namesake, "citations h_index first_year active_years") == (None,) * 4


def test_a_work_counts_once_with_its_highest_citations(corpus_of, made_result):
    corpus = corpus_of(
        [
            {"citations": 3, "authors": ["Ann Oste"]},
            {"citations": 8, "year": 2001, "authors": ["Ann Oste", "Bo Lund"]},
        ]
    )
    pair = {"duplicate": np.array([1], np.int32), "record": np.array([0], np.int32)}
    corpus = replace(corpus, works=replace(corpus.works, **pair, reason=Labels.of(["title"])))
    result = Result(made_result(corpus, [("r000#1", "r001#1", 1)]))
    ann, bo = result.authors(sort="label", since=2001)[::-1]
    assert picked(ann, "records works fractional citations works_by_spelling") == (2, 1, 0.5, 8, 1)
    assert picked(bo, "works last_author citations") == (1, 1, 8)
    assert [picked(row, "work citations") for row in result.records()] == [("r000", 3), ("r000", 8)]
    assert [edge["weight"] for edge in result.network().edges] == [1]


def test_the_h_index_is_what_its_definition_says(made_result):
    draw = random.Random(0)
    counts = {name: [draw.randrange(9) for _ in range(draw.randrange(1, 9))] for name in "ABCDEFG"}
    records = [
        {"citations": count, "authors": [{"name": f"Ann {name}ee", "id": name}]}
        for name in counts
        for count in counts[name]
    ]
    same = [n for n in range(1, len(records)) if records[n]["authors"] == records[n - 1]["authors"]]
    result = made_result(records, [(f"r{n - 1:03}#1", f"r{n:03}#1", 1) for n in same])
    for row in Result(result).authors():
        cited = counts[row["source_ids"][-1]]
        assert row["h_index"] == max(h for h in range(9) if sum(c >= h for c in cited) >= h)


def test_years_limit_what_counts_and_empty_cells_sort_last(result, ask):
    late = ask("authors", result, "--since", 2002, "--top", 1)
    assert [picked(row, "label works citations works_by_spelling") for row in late] == [
        ("Oste, Ann", 2, 3, 1)
    ]
    assert len(ask("authors", result, "--until", 2001)) == 2
    assert ask("authors", result, "--since", 2030) == []
    cited = [row["citations"] for row in ask("authors", result, "--sort", "citations")]
    assert cited == [12, 11, 2, 2, None]
    years = [row["first_year"] for row in ask("authors", result, "--sort", "first_year")]
    assert years == [2001, 2001, 2004, 2004, None]


def test_years_far_apart_sort_in_order(made_result):
    years = [1999, 1936, 2024, 1965, 2003]
    records = [
        {"year": year, "authors": [f"Ann {name}"]}
        for year, name in zip(years, "BCDFG", strict=True)
    ]
    result = Result(made_result(records))
    assert [row["first_year"] for row in result.authors(sort="first_year")] == sorted(years)
    assert [row["last_year"] for row in result.authors(sort="last_year")] == sorted(years)[::-1]


def test_the_table_shows_what_counting_by_spelling_gives(result, cli):
    assert "3 as Ann Oste (2 persons)" in cli("authors", result.folder).stdout


def test_files_hold_the_same_rows_as_text(result, ask, cli, tmp_path):
    rows = ask("authors", result)
    for name in ("a.csv", "a.xlsx"):
        cli("authors", result.folder, "-o", tmp_path / name)
    table = list(csv.DictReader((tmp_path / "a.csv").read_text("utf-8").splitlines()))
    header, *sheet = openpyxl.load_workbook(tmp_path / "a.xlsx").active.rows
    assert list(table[0]) == [cell.value for cell in header] == list(rows[0])
    assert [row["citations"] for row in table] == [str(row["citations"] or "") for row in rows]
    assert [row[8].value for row in sheet] == [row["citations"] for row in rows]
    assert "'=Di Vale" in [row["name"] for row in table]
    assert ("=Di Vale", "s") in [(row[1].value, row[1].data_type) for row in sheet]
    assert "@" not in str(rows)


def test_the_ranking_has_the_columns_of_persons_csv(sample_result, ask):
    result = Result.open(sample_result)
    ranked = {row["person"]: row for row in ask("authors", sample_result)}
    assert all(row.items() <= ranked[row["person"]].items() for row in result.persons())
    with open(sample_result / "persons.csv", encoding="utf-8", newline="") as file:
        assert [row["label"] for row in csv.DictReader(file)] == [
            row["label"] for row in result.persons()
        ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "a.txt"], "unknown ending"),
        (["-o", "{}/persons.csv"], "belongs to a result"),
        (["-o", "{}/current/persons.csv"], "belongs to a result"),
        (["--since", "2010", "--until", "2005"], "later than"),
    ],
)
def test_refusals(arguments, message, sample_result, cli):
    given = [argument.format(sample_result) for argument in arguments]
    assert message in cli("authors", sample_result, *given, code=1).stderr


def test_the_main_affiliation_is_at_the_most_frequent_institution(made_result):
    places = [
        "Hillcrest College, Castlemere, Ireland",
        "Hillcrest College, Castlemere, Ireland",
        "Univ Nordhavn, Dept Zool, Nordhavn, Norway",
        "Department of Zoology, University of Nordhavn, Nordhavn, Norway",
        "Univ Nordhavn, Dept Zool, Nordhavn, Norway",
    ]
    records = [[{"name": "Ann Oste", "affiliation": place}, "Bo Lund"] for place in places]
    merges = [("r000#1", f"r00{number}#1", 1) for number in range(1, 5)]
    ann, bo, *_ = Result(made_result(records, merges)).authors()
    assert picked(ann, "affiliation country") == (places[2], "Norway")
    assert picked(bo, "affiliation country") == ("", "")
