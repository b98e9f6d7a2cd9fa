"""Institutions, countries and their filters, on invented records."""

from string import ascii_lowercase

import networkx as nx
import pytest

from ldadual import Result, UserError

NORDHAVN = "University of Nordhavn, Nordhavn, Norway"
NORDHAVN_TOO = "Department of Zoology, University of Nordhavn, Nordhavn, Norway"
SKARVIK = "Skarvik Institute of Technology, Skarvik, Norway"
HILLCREST = "Hillmère College, Castlemere, Ireland"


def author(name, *places):
    orcid = f"0009-0000-0000-00{ {'Ann Oste': 17, 'Bo Lund': 25, 'Cy Dorn': 33}[name] }"
    return {"name": name, "orcid": orcid, "affiliation": "; ".join(places)}


RECORDS = [
    {"year": 2001, "citations": 9}
    | {"authors": [author("Ann Oste", NORDHAVN), author("Bo Lund", NORDHAVN_TOO, HILLCREST)]},
    {"year": 2005, "citations": 2}
    | {"authors": [author("Ann Oste", NORDHAVN), author("Cy Dorn", SKARVIK)]},
    {"year": 2006, "authors": [author("Cy Dorn")], "affiliations": [HILLCREST]},
    {"year": 2007, "authors": [author("Ann Oste")]},
    {"type": "erratum", "authors": [author("Cy Dorn", SKARVIK)]},
]
UNIVERSITY, INSTITUTE, COLLEGE = (each.split(",")[0] for each in (NORDHAVN, SKARVIK, HILLCREST))
FIGURES = ("works", "fractional", "citations", "h_index", "persons", "international")


@pytest.fixture
def stored(made_result):
    return made_result(RECORDS)


def figures(rows, names=FIGURES):
    return {next(iter(row.values())): tuple(row[name] for name in names) for row in rows}


def test_a_work_counts_once_for_a_place_and_its_fractions_add_up(stored, ask, cli):
    assert figures(ask("institutions", stored)) == {
        COLLEGE: (2, 1.5, 9, 1, 1, 0.5),
        UNIVERSITY: (2, 1, 11, 2, 2, 0.5),
        INSTITUTE: (1, 0.5, 2, 1, 1, 0),
    }
    assert figures(ask("countries", stored, "--sort", "citations")) == {
        "Norway": (2, 1.5, 11, 2, 3, 0.5),
        "Ireland": (2, 1.5, 9, 1, 1, 0.5),
    }
    assert "of 4 works, 1 (25.0%) have no address" in cli("countries", stored.folder).stderr
    assert Result(stored).coverage(since=2007) == {
        "works": 1,
        "without_address": 1,
        "unresolved": 0,
    }


def test_filters_keep_the_works_that_a_person_wrote_there(stored):
    def works(**filters):
        return {row["name"]: row["works"] for row in Result(stored).authors(**filters)}

    assert works(institution="university of NORDHAVN") == {"Ann Oste": 2, "Bo Lund": 1}
    assert works(country="IE") == {"Bo Lund": 1, "Cy Dorn": 1}
    assert works(country=["Republic of Ireland", "USA", "U.K."]) == works(country="Ireland")
    assert works(institution=[INSTITUTE, COLLEGE], country="norway") == {"Bo Lund": 1, "Cy Dorn": 1}
    assert Result(stored).match([{"name": "Ann Oste"}], country="Norway")[0]["works"] == 2
    with pytest.raises(UserError, match=f"no institution 'Nordhavn'; near names: {UNIVERSITY}"):
        works(institution="Nordhavn")


def test_a_country_lists_its_institutions_and_an_institution_its_partners(stored):
    result, names = Result(stored), ("works", "fractional")
    assert figures(result.institutions(country="Ireland"), names) == {COLLEGE: (2, 1.5)}
    assert [*figures(result.institutions(institution=INSTITUTE))] == [INSTITUTE, UNIVERSITY]
    assert figures(result.countries(institution=COLLEGE), ["works"]) == {
        "Ireland": (2,),
        "Norway": (1,),
    }


@pytest.mark.parametrize(
    ("ending", "read"),
    [("gexf", nx.read_gexf), ("graphml", nx.read_graphml), ("net", nx.read_pajek)],
)
def test_networks_of_places(ending, read, stored, cli, tmp_path):
    path = tmp_path / f"network.{ending}"
    cli("network", stored.folder, "--of", "institutions", "-o", path)
    assert set(map(frozenset, read(path).edges())) == {
        frozenset((UNIVERSITY, other)) for other in (COLLEGE, INSTITUTE)
    }
    edges = Result(stored).network(of="countries").edges
    assert edges == [{"source": "Ireland", "target": "Norway", "weight": 1}]


def test_a_long_list_of_authors_joins_places_unless_a_limit_is_given(made_result):
    crowd = [{"name": f"Kim{letter} Member", "affiliation": SKARVIK} for letter in ascii_lowercase]
    result = Result(made_result([[*crowd, author("Bo Lund", HILLCREST)]]))
    assert result.network().edges == result.network(of="countries", max_authors=25).edges == []
    assert [edge["weight"] for edge in result.network(of="countries").edges] == [1]


def test_the_tables(stored):
    result = Result(stored)
    assert [row["institution"] for row in result.persons()] == [UNIVERSITY, UNIVERSITY, INSTITUTE]
    untied = [row for row in result.affiliations() if row["position"] is None]
    assert [[*row.values()] for row in untied] == [
        ["r002", None, HILLCREST, COLLEGE, "Ireland", "IE"]
    ]


def test_a_result_without_addresses_has_no_places(made_result, ask):
    stored = made_result([["Ann Oste"]])
    assert ask("institutions", stored) == ask("countries", stored) == []


def test_an_unknown_institution_is_looked_for_among_the_spellings_too(made_result):
    stored = made_result([{"authors": [author("Ann Oste", NORDHAVN, "Univ Nordhavn, Norway")]}])
    with pytest.raises(UserError, match=f"near names: {UNIVERSITY}$"):
        Result(stored).authors(institution="Univ Nrdhvn")
