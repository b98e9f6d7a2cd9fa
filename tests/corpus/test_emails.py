"""E-mail addresses are stored only as hashes. All records are invented."""

import dataclasses

import numpy as np
import pytest

from ldadual.columns.dictionary import Labels
from ldadual.columns.strings import Strings
from ldadual.corpus import Corpus
from ldadual.corpus.emails import Owner, hashed, stored_hashes
from ldadual.ingest.assembly import merge_corpora
from ldadual.ingest.stage import ingest

AUTHORS = [
    {"name": "Bo Lund", "email": "Bo.Lund@reef.example"},
    {"name": "Al Oste <office@reef.example>"},
    {"name": "Cy Vale", "affiliation": "Reef Lab, Tarnholm. E-mail: x7@reef.example"},
]
ADDRESSES = ["bo.lund@reef.example", "office@reef.example", "x7@reef.example"]


def test_no_address_is_stored_and_a_title_stays_whole(tmp_path):
    title = "Folding@home.org counts tides"
    corpus = ingest([{"title": title, "authors": AUTHORS}])
    corpus.save(tmp_path / "corpus.npz")
    assert b"example" not in (tmp_path / "corpus.npz").read_bytes()
    assert [corpus.email.text(m) for m in range(3)] == list(hashed(ADDRESSES))
    assert corpus.email_owner.tolist() == [Owner.AUTHOR, Owner.OFFICE, Owner.UNKNOWN]
    assert (corpus.titles[0], list(corpus.affiliations)) == (title, ["Reef Lab, Tarnholm"])


def test_the_hashes_are_those_that_stored_ids_rest_on():
    clear = Labels.of(["", *ADDRESSES])
    assert np.array_equal(stored_hashes(Labels(hashed(clear.values), clear.index)), clear.hashes())


@pytest.fixture
def migrated(tmp_path, monkeypatch):
    """A corpus that was stored in format 2, with addresses in all three places."""
    authors = [{"name": "Al Oste"}, {"name": "Bo Lund", "affiliation": "Reef Lab"}, "Cy Vale"]
    old = dataclasses.replace(
        ingest([{"key": "a", "authors": authors}]),
        email=Labels.of(ADDRESSES),
        spellings=Strings.of(["Al Oste <al@reef.example>", "Bo Lund", "Cy Vale"]),
        forms=Strings.of(["al oste al reef example", "bo lund", "cy vale"]),
        affiliations=Strings.of(["Reef Lab. Electronic address: bo@reef.example."]),
    )
    with monkeypatch.context() as patch:
        patch.setattr(Corpus, "FORMAT", 2)
        old.save(tmp_path / "old.npz")
    return Corpus.load(tmp_path / "old.npz")


def test_an_older_corpus_loses_its_addresses_as_it_loads(migrated, tmp_path):
    migrated.save(tmp_path / "new.npz")
    assert b"example" not in (tmp_path / "new.npz").read_bytes()
    assert (migrated.spellings[0], migrated.affiliations[0]) == ("Al Oste", "Reef Lab")
    assert list(migrated.email.values) == list(hashed(ADDRESSES))


def test_its_addresses_equal_those_of_an_update(migrated):
    merged = merge_corpora(migrated, ingest([{"key": "b", "authors": AUTHORS}]))
    assert merged.email.index[:3].tolist() == merged.email.index[3:].tolist()
