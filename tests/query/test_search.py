from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ldadual.columns.strings import Strings
from ldadual.query.search import Search, _word_matches

ORCID = "0000-0002-1825-0097"
OSTE = {"name": "Oste, Ann", "orcid": ORCID, "affiliation": "Univ Skarvik"}
RECORDS = [
    {"title": "Algae on tidal reefs", "authors": [OSTE, "Łucja Bjørnåker"], "doi": "10.5555/a"},
    {"title": "Tidal reefs", "authors": ["Annika Ostensen"], "doi": "10.5555/ab"},
    {"title": "Reefs, tidal", "authors": ["Annika Ostensen", "王小明"], "year": 2024},
    {"title": "1984", "authors": [{"name": "A. Oste", "affiliation": "Univ Skarvik Hospital"}]},
    {"title": "Kelp", "authors": ["Ann Oste Lund", "Sam Kelpie"]},
]


@pytest.fixture
def found(made_result):
    """`found(query)` lists each group: its kind, its names or keys, and how many are exact."""
    result = made_result(RECORDS, [("r001#1", "r002#1", 0.9)])

    def find(query, of=None):
        texts = {"persons": result.ids.names, "records": result.corpus.keys}
        texts["institutions"] = result.institutions.names
        groups = Search(result).find(query.replace("ID", result.ids[0].upper()), of)
        return [(hits.by, list(texts[hits.of].take(hits.items)), hits.exact) for hits in groups]

    return find


def test_identifiers_find_just_what_they_name(found):
    for query in ("ID", "r000#1", ORCID, f"https://orcid.org/{ORCID}"):
        assert found(query) == [("id", ["Oste, Ann"], 1)]
    assert found("https://doi.org/10.5555/A") == [("doi", ["r000"], 1)]
    assert found("r003") == [("key", ["r003"], 1)]


def test_an_exact_name_comes_before_whole_words_and_their_starts(found):
    for query in ("ann oste", "OSTE, Ann"):
        assert found(query) == [
            ("name", ["Oste, Ann", "Ann Oste Lund", "Annika Ostensen"], 1),
            ("near", ["A. Oste"], 0),
        ]
    assert found("bjornaker luc") == [("name", ["Łucja Bjørnåker"], 0)]
    assert found("小明") == [("name", ["王小明"], 0)]
    assert found("Anika Ostensen") == [("near", ["Annika Ostensen"], 0)]


def test_titles_and_affiliations(found):
    assert found("tidal REEFS.") == [("title", ["r001", "r002", "r000"], 1)]
    assert found("tidal alg") == [("title", ["r000"], 0)]
    assert found("1984") == [("title", ["r003"], 1)]
    assert found("univ skarvik", "persons") == [("affiliation", ["Oste, Ann", "A. Oste"], 1)]
    by, names, exact = found("univ skarvik")[0]
    assert (by, names[0], exact) == ("institution", "Univ Skarvik", 1)
    assert found("Oste, Ann skarvik") == [("both", ["Oste, Ann", "A. Oste"], 0)]
    assert found("oste hospital") == [("both", ["A. Oste"], 0)]
    assert found("kelp") == [("title", ["r004"], 1), ("name", ["Sam Kelpie"], 0)]
    assert found("kelp", "persons") == [("name", ["Sam Kelpie"], 0)]


def test_nothing_is_found_without_a_failure(found):
    for query in ("", " ", ".", "#", "(*", "\x00", "\ud800", "zzz " * 200, "10.5555/none"):
        assert found(query) == []


@pytest.fixture
def wangs(made_result):
    names = [
        "Wei Wang",
        "W. Wang",
        "Xin Wang",
        "Wang Wu",
        "Ivo Aldo Ciampi",
        "I. Ciampi",
        "Ada Ciampi",
    ]
    corpus = [[name] for name in names] + [[{"name": "Bo Lund", "id": "57190000001"}]]
    result = made_result(corpus)
    search = Search(result)
    return lambda query: {
        hits.by: [*result.ids.names.take(hits.items)] for hits in search.find(query, "persons")
    }


def test_initials_find_the_persons_whose_given_names_they_start(wangs):
    for query in ("W. Wang", "Wang W", "Wang, W.", "w. wang"):
        assert wangs(query) == {"name": ["W. Wang", "Wei Wang"]}
    assert wangs("wang w") == {"name": ["W. Wang", "Wei Wang", "Wang Wu"]}
    for query in (
        "Ciampi IA",
        "Ciampi, I.A.",
        "IA Ciampi",
        "ciampi ia",
        "CIAMPI IA",
        "I. A. Ciampi",
    ):
        assert wangs(query) == {"name": ["Ivo Aldo Ciampi"], "near": ["I. Ciampi"]}


def test_a_vendors_id_is_found_without_its_scheme(wangs, ask, tmp_path):
    for query in ("57190000001", "id:57190000001", "https://example.org/author?id=57190000001"):
        assert wangs(query) == {"id": ["Bo Lund"]}
        assert ask("show", tmp_path / "made", query)["persons"][0]["name"] == "Bo Lund"


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(
    st.lists(st.text("abé ", max_size=9)),
    st.lists(st.text("abé", min_size=1, max_size=2), min_size=1, max_size=3),
)
def test_each_typed_word_must_start_a_word_of_its_own(texts, words):
    def fits(text):
        choices = permutations(text.split(), len(words))
        return any(all(map(str.startswith, choice, words)) for choice in choices)

    found = _word_matches(Strings.of(texts), words)[0]
    assert sorted(found) == [row for row, text in enumerate(texts) if fits(text)]
