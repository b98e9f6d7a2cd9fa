import pytest

from ldadual.corpus import Corpus
from ldadual.institutions import institutions_of, with_institutions


def test_rows_follow_the_records_with_untied_affiliations_last(corpus_of):
    two = "Reef Univ, Bergen, Norway; Tide Univ, Lund, Sweden and Kelp Univ, Turku, Finland"
    corpus = corpus_of(
        [
            {"authors": ["Bo Lund", {"name": "Ann Oste", "affiliation": two}]},
            {"authors": ["Bo Lund"]},
            {"authors": [{"name": "Bo Lund", "affiliation": "Oslo, Norway"}]},
        ]
    )
    found = institutions_of(corpus)
    names, countries = [*found.names, ""], list(found.country_names)
    assert [
        (r, m, names[i], countries[c]) for r, m, _, i, c in zip(*found.rows(corpus), strict=True)
    ] == [
        (0, 1, "Reef Univ", "Norway"),
        (0, 1, "Tide Univ", "Sweden"),
        (0, 1, "Kelp Univ", "Finland"),
        (2, 3, "", "Norway"),
    ]


def test_they_are_stored_with_the_corpus(corpus_with, named_in, tmp_path):
    corpus_with(["Dept Biol, Reef Univ, 5020 Bergen, Norway"]).save(tmp_path / "corpus.npz")
    corpus = Corpus.load(tmp_path / "corpus.npz")
    assert named_in(corpus) == [[("Reef Univ", "NO")]]
    assert corpus.institutions.units.texts(0) == ["Dept Biol"]
    assert corpus.institutions.places.texts(0) == ["Bergen", "5020"]


def test_a_corpus_without_affiliations_stays_as_it_is(corpus_of):
    corpus = corpus_of([["Ann Oste"]])
    assert with_institutions(corpus) is corpus
    assert not len(institutions_of(corpus).rows(corpus).record)
    institutions_of(corpus).check(0)


@pytest.mark.parametrize(
    "text", ["---", "&", "and", "(", "7", "of the", "x" * 5000, "é" * 1500, "&&&"]
)
def test_any_text_gets_a_row(corpus_with, text):
    corpus = corpus_with([text])
    corpus.check()
    assert len(corpus.institutions.rows(corpus).record) == 1
