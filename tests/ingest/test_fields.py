"""The fields that a corpus may lack. All records are invented."""

import json

import numpy as np
import pytest

from ldadual.corpus import Corpus
from ldadual.corpus.emails import hashed
from ldadual.ingest.assembly import merge_corpora
from ldadual.ingest.record import reference_id
from ldadual.ingest.stage import ingest

BARE = {"key": "a", "title": "Tides", "authors": [{"name": "Bo Lund"}, {"name": "Al Oste"}]}
FULL = BARE | {
    "authors": [
        {"name": "Bo Lund", "email": "Bo@Reef.example"},
        {"name": "Al Oste"},
    ],
    "affiliations": ["Reef Lab. Electronic address: bo@reef.example."],
    "keywords": ["Salt Marshes", "salt marshes.", "creep"],
    "abstract": "The marshes crept inland.",
    "references": ["b", "Oste A, 2001, MAR NOTES, V1, P2, DOI 10.1/C", "PMID: 7", "Unknown"],
    "citations": 0,
    "volume": 12,
    "pages": "3-9",
}


@pytest.fixture
def corpus_with(save):
    return lambda *records: ingest(save("".join(f"{json.dumps(r)}\n" for r in records)))


def test_every_field_is_read_and_stored(corpus_with, tmp_path):
    corpus_with(FULL, BARE | {"key": "b", "title": "Reefs"}).save(tmp_path / "corpus.npz")
    corpus = Corpus.load(tmp_path / "corpus.npz")
    assert [corpus.email.text(m) for m in range(4)] == [*hashed(["bo@reef.example"]), "", "", ""]
    assert corpus.record_affiliations.texts(0) == ["Reef Lab"]
    assert corpus.keywords.texts(0) == ["salt marshes", "creep"]
    assert set(corpus.keyword_words.texts(0)) == {"salt", "marshes", "creep"}
    assert corpus.abstract.texts(0) == ["marshes", "crept", "inland"]
    assert corpus.citations.tolist() == [0, -1]
    assert (corpus.volume.text(0), corpus.pages.text(0)) == ("12", "3-9")
    assert not any(text in (tmp_path / "corpus.npz").read_bytes() for text in (b"NOTES", b"The "))


def test_a_corpus_that_lacks_them_stores_nothing_and_has_them_empty(corpus_with, tmp_path):
    corpus_with(BARE).save(tmp_path / "corpus.npz")
    with np.load(tmp_path / "corpus.npz") as arrays:
        assert arrays.files[-1] == "origins.aliases.start"
    corpus = Corpus.load(tmp_path / "corpus.npz")
    assert (corpus.citations.tolist(), corpus.email.index.tolist()) == ([-1], [-1, -1])
    assert corpus.keywords.texts(0) == corpus.mention_affiliations.texts(1) == []
    assert (corpus.work.tolist(), corpus.counterpart.tolist()) == ([0], [0, 1])


def test_they_leave_alone_what_older_classifiers_and_ids_rest_on(corpus_with):
    bare, full = corpus_with(BARE), corpus_with(FULL)
    assert list(full.vocabulary) == list(bare.vocabulary)
    assert full.fingerprint[0] == bare.fingerprint[0] == bare.revision[0] != full.revision[0]
    assert corpus_with(FULL | {"citations": 5}).revision[0] == full.revision[0]


@pytest.mark.parametrize("given", ["Reef Lab; Tide Lab", ["Reef Lab", None, "Tide Lab"]])
def test_each_affiliation_stands_apart(corpus_with, given):
    corpus = corpus_with({"authors": ["Al Oste", {"name": "Bo Lund", "affiliation": given}]})
    assert list(corpus.affiliations) == ["Reef Lab; Tide Lab"]
    assert [corpus.mention_affiliations.texts(m) for m in (0, 1)] == [[], ["Reef Lab", "Tide Lab"]]


def test_references_lead_to_the_records_that_an_update_brings(corpus_with):
    later = [{"key": "b"}, {"key": "c", "doi": "10.1/c"}, {"key": "d", "pmid": 7}]
    corpus = merge_corpora(corpus_with(FULL), corpus_with(*(r | {"authors": []} for r in later)))
    assert corpus.cited[corpus.references.item].tolist() == [1, 2, 3, -1]


def test_equal_references_have_one_id():
    assert reference_id("LUND B, 2001, MAR NOTES") == reference_id("Lund B., 2001, Mar. Notes")
    assert reference_id("Lund B, DOI [10.1/a]") == reference_id("https://doi.org/10.1/A")
    assert reference_id("r/12") != reference_id("r1/2")


def test_a_bad_count_of_citations_is_refused(refusal):
    assert '"citations" is' in refusal(json.dumps(BARE | {"citations": -3}))
