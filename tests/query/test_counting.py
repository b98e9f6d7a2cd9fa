"""Types, retractions, groups and cut lists, on invented records with known figures."""

from dataclasses import replace

import numpy as np
import pytest

from ldadual import Result, UserError
from ldadual.columns.dictionary import Labels

ANN, BO, CY = (
    {"name": name, "orcid": f"0009-0000-0000-00{number}"}
    for name, number in (("Ann Oste", 17), ("Bo Lund", 25), ("Cy Dorn", 33))
)
GROUP = {"name": "The Reef Consortium", "group": True}


def figures(result, names, **options):
    return {
        row["name"]: tuple(row[name] for name in names.split()) for row in result.authors(**options)
    }


@pytest.fixture
def typed(made_result):
    records = [
        {"type": "article", "year": 2001, "citations": 5, "authors": [ANN, BO], "retracted": True},
        {"type": "review", "year": 2002, "citations": 3, "authors": [ANN], "issue": "4"},
        {"type": "erratum", "year": 2003, "citations": 4, "authors": [ANN, CY]},
        {"type": "retraction", "year": 2020, "citations": 9, "authors": [ANN, BO]},
    ]
    return made_result(records)


def test_notices_are_no_works_unless_they_are_asked_for(typed):
    result, names = Result(typed), "works citations h_index last_year retracted works_by_spelling"
    assert figures(result, names) == {
        "Ann Oste": (2, 8, 2, 2002, 1, 2),
        "Bo Lund": (1, 5, 1, 2001, 1, 1),
    }
    assert figures(result, "works citations", type="erratum") == {
        "Ann Oste": (1, 4),
        "Cy Dorn": (1, 4),
    }
    assert figures(result, "works", type=["review", "retraction"], until=2010) == {"Ann Oste": (1,)}
    assert result.authors(type="book") == []
    with pytest.raises(UserError, match="unknown type 'paper'"):
        result.authors(type="paper")


def test_every_table_and_command_counts_alike(typed, ask, cli):
    result = Result(typed)
    persons = [(row["records"], row["works"], row["spellings"]) for row in result.persons()]
    assert persons == [(4, 2, ["Ann Oste"]), (2, 1, ["Bo Lund"]), (1, 0, ["Cy Dorn"])]
    assert [edge["weight"] for edge in result.network().edges] == [1]
    assert [edge["weight"] for edge in result.network(type=["article", "retraction"]).edges] == [2]
    assert [row["works"] for row in result.match([ANN, CY])] == [2, 0]
    assert [row["works"] for row in result.match([ANN, CY], type="erratum")] == [1, 1]
    assert len(ask("authors", typed, "--type", "Review", "--type", "erratum")) == 2
    assert "retracted" in cli("authors", typed.folder).stdout
    assert [(row["type"], row["retracted"], row["issue"]) for row in result.records()[:2]] == [
        ("article", True, ""),
        ("review", False, "4"),
    ]


def test_a_group_takes_no_place_and_no_share(made_result):
    result = Result(made_result([[GROUP, ANN, BO, GROUP | {"name": "Tide Group"}], [CY, GROUP]]))
    counted = figures(result, "fractional first_author last_author")
    assert counted["Ann Oste"] == (0.5, 1, 0) and counted["Bo Lund"] == (0.5, 0, 1)
    assert counted["Cy Dorn"] == (1, 1, 0) and counted["Tide Group"] == (0, 0, 0)


def test_groups_alone_on_a_byline_count_as_persons_do(made_result):
    result = Result(made_result([[GROUP]]))
    assert [*figures(result, "works fractional first_author").values()] == [(1, 1, 1)]


@pytest.mark.parametrize(
    "cut", [{"authors": [ANN, BO], "truncated": True}, {"authors": [ANN, BO, "et al."]}]
)
def test_a_cut_list_has_no_last_author(cut, made_result):
    counted = figures(Result(made_result([cut])), "first_author last_author")
    assert (counted["Ann Oste"], counted["Bo Lund"]) == ((1, 0), (0, 0))


def test_a_works_copies_are_judged_together(corpus_of, made_result):
    corpus = corpus_of(
        [
            {"type": "erratum", "authors": [ANN, BO], "truncated": True},
            {"type": "article", "authors": [ANN, BO], "retracted": True},
        ]
    )
    pair = {"duplicate": np.array([1], np.int32), "record": np.array([0], np.int32)}
    corpus = replace(corpus, works=replace(corpus.works, **pair, reason=Labels.of(["title"])))
    counted = figures(Result(made_result(corpus)), "works last_author retracted")
    assert counted["Bo Lund"] == (1, 1, 1)
