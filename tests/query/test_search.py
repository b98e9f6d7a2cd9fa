from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ldadual.columns.strings import Strings
from ldadual.query.search import Search, _with_words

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
    assert found("univ skarvik") == [("affiliation", ["Oste, Ann", "A. Oste"], 1)]
    assert found("Oste, Ann skarvik") == [("both", ["Oste, Ann", "A. Oste"], 0)]
    assert found("oste hospital") == [("both", ["A. Oste"], 0)]
    assert found("kelp") == [("title", ["r004"], 1), ("name", ["Sam Kelpie"], 0)]
    assert found("kelp", "persons") == [("name", ["Sam Kelpie"], 0)]


def test_nothing_is_found_without_a_failure(found):
    for query in ("", " ", ".", "#", "(*", "\x00", "\ud800", "zzz " * 200, "10.5555/none"):
        assert found(query) == []


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(
    st.lists(st.text("abé ", max_size=9)),
    st.lists(st.text("abé", min_size=1, max_size=5), min_size=1, max_size=2),
)
def test_scanning_bytes_agrees_with_splitting_words(texts, words):
    with patch("ldadual.query.search._PIECE", 4):
        rows, whole = _with_words(Strings.of(texts), words)
    starts = [all(any(own.startswith(w) for own in text.split()) for w in words) for text in texts]
    assert rows.tolist() == np.flatnonzero(starts).tolist()
    assert whole.tolist() == [set(words) <= set(texts[row].split()) for row in rows]
