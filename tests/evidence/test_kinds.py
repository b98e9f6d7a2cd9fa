"""What each kind of evidence finds in common, and what it is worth. All records are invented."""

import numpy as np
import pytest

from ldadual.classifier.classifier import shipped_classifier
from ldadual.evidence.kinds import KINDS
from ldadual.evidence.tables import Evidence
from ldadual.resolve.profiles.features import needs_of
from ldadual.resolve.profiles.weights import compare_sets, weigh
from ldadual.runtime.workers import Workers
from ldadual.topics import sample

SHORT = "Univ Tarnwick, Dept Marine Geol, Tarnwick 40312, Peoples R China"
LONG = "Department of Marine Geology, University of Tarnwick, Tarnwick 40312, China"
ELSEWHERE = "Univ Ostrava Nueva, Dept Music, Ostrava Nueva, Chile"


@pytest.fixture(scope="module")
def compared(corpus_of, sample_records):
    """`compared(one, other)` gives the features and the weighing of two records of Y. Wang, which
    have those fields. Around them is the sample data, with affiliations."""
    around = [
        record
        | {
            "authors": [
                {"name": name, "affiliation": f"Univ Town{n % 50}, Peru"}
                for name in record["authors"]
            ]
        }
        for n, record in enumerate(sample_records[::3])
    ]

    def compare(*sides):
        records = []
        for key, title, side in zip("ab", ("Reef sediments", "Lute strings"), sides, strict=True):
            own = {name: side[name] for name in ("affiliation", "email") if name in side}
            authors = [{"name": "Y. Wang", **own}, *side.get("others", [])]
            records.append({"key": key, "title": title, "year": 2015, "authors": authors} | side)
        corpus, classifier = corpus_of(records + around), shipped_classifier()
        evidence = Evidence.build(corpus, sample(corpus), needs_of(classifier), Workers(1))
        pair = tuple(np.array([corpus.find_mention(f"{key}#1")]) for key in "ab")
        label = np.arange(corpus.mentions, dtype=np.int32)
        row = next(compare_sets(evidence, classifier.features, label, [pair])).features[0]
        features = dict(zip(classifier.features, row, strict=True))
        return features, weigh(evidence, classifier, label, [pair])[0]

    return compare


def test_the_shipped_classifier_gets_every_kind():
    assert needs_of(shipped_classifier()).kinds == KINDS


def test_one_address_in_two_vendors_styles_has_the_same_parts(compared):
    features, weighing = compared({"affiliation": SHORT}, {"affiliation": LONG})
    for part in ("institution", "unit", "place"):
        assert features[f"address_{part}_cosine"] > 0.9
    assert features["address_years_clash"] == 0
    assert [text for text, _ in weighing.shared["countries"]] == ["China"]
    assert "Tarnwick" in weighing.shared["institutions"][0][0]
    assert weighing.score > 0.5


def test_any_of_several_affiliations_counts(compared):
    features, _ = compared({"affiliation": [ELSEWHERE, SHORT]}, {"affiliation": LONG})
    assert features["address_institution_shared"] > 0 == features["address_years_clash"]


def test_another_affiliation_in_the_same_year_says_more_than_a_missing_one(compared):
    other, against = compared({"affiliation": SHORT}, {"affiliation": ELSEWHERE})
    missing, silent = compared({"affiliation": SHORT}, {})
    assert other["address_years_clash"] > 0 == other["address_institution_cosine"]
    assert np.isnan(missing["address_institution_cosine"])
    assert against.score < silent.score


def test_a_move_counts_less_against_one_person_than_two_countries_at_once(compared):
    here, there = {"affiliation": SHORT}, {"affiliation": ELSEWHERE}
    moved, after = compared(here, there | {"year": 2016})
    both, at_once = compared(here, there)
    assert moved["year_gap_elsewhere"] == 1
    assert both["address_years_abroad"] > moved["address_years_abroad"]
    assert after.score > at_once.score


def test_a_co_author_who_moved_too_links_two_institutions(compared):
    def paper(place, co_author):
        return {"affiliation": place, "others": [{"name": co_author, "affiliation": place}]}

    along, _ = compared(paper(SHORT, "Bram Ostrev"), paper(ELSEWHERE, "Bram Ostrev"))
    alone, _ = compared(paper(SHORT, "Bram Ostrev"), paper(ELSEWHERE, "Una Kelmora"))
    assert along["address_circle_shared"] > 0 == alone["address_circle_shared"]


@pytest.mark.parametrize(
    ("one", "other", "subject", "text"),
    [
        ({"email": "yw@tarnwick.example"}, None, "e-mail", "the same address"),
        ({"abstract": "Hyperpycnal"}, None, "abstract words", "hyperpycnal"),
        ({"references": ["10.5555/invented.1"]}, None, "references", "works outside"),
        ({"references": ["b"]}, {}, "citations of each other", "a and b"),
        (
            {"affiliations": [SHORT]},
            {"others": [{"name": "Bram Ostrev", "affiliation": LONG}]},
            "affiliations on the records",
            "tarnwick",
        ),
    ],
)
def test_what_is_shared_is_shown_and_raises_the_score(compared, one, other, subject, text):
    _, weighing = compared(one, one if other is None else other)
    assert text in " ".join(item for item, _ in weighing.shared[subject]).lower()
    assert "@" not in str(weighing)
    assert weighing.score > compared({}, {})[1].score
