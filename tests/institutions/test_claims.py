"""The corpus as evidence: the sources' own institutions, and copies of a paper."""

from ldadual.corpus.source_institutions import SourceInstitution
from ldadual.ingest.assembly import build_corpus
from ldadual.ingest.record import Author, Record
from ldadual.institutions import with_institutions

OLD, NEW = "Kelmar Polytech, Bergen, Norway", "Reef Univ, Bergen, Norway"


def record(key, affiliation, *claims, **fields):
    authors = [Author("Ann Oste", affiliation=affiliation)]
    return Record(key=key, authors=authors, institutions=[each.text for each in claims], **fields)


def main_names(named_in, *records):
    return [rows[0][0] for rows in named_in(with_institutions(build_corpus(records)))]


def test_a_unified_name_joins_spellings_and_an_umbrella_is_left_out(named_in):
    reef, umbrella = SourceInstitution("Reef University"), SourceInstitution("Fjord System")
    records = record("a", OLD, reef), record("b", NEW, umbrella, reef), record("c", OLD)
    assert main_names(named_in, *records) == ["Reef University"] * 3


def test_a_ror_id_of_the_source_is_kept_without_a_registry():
    claim = SourceInstitution("Reef University", "https://ror.org/0reef", "NO", "Kelmar Polytech")
    found = with_institutions(build_corpus([record("a", "Kelmar Polytech", claim)])).institutions
    assert (found.names[0], found.ror[0], found.country_codes[found.country[0]]) == claim[:3]


def test_two_sources_claims_on_one_institution_are_one(named_in):
    with_id = SourceInstitution("Universitas Reef", "https://ror.org/0reef", "NO", NEW)
    unified = SourceInstitution("Reef University")
    records = record("a", NEW, with_id), record("b", f"Dept Biol, {NEW}", unified)
    assert main_names(named_in, *records, record("c", OLD, unified)) == ["Universitas Reef"] * 3


def test_a_unified_name_takes_that_spelling_from_another_source_in_its_city(named_in):
    records = record("a", OLD, SourceInstitution("Reef University")), record("b", NEW)
    far = record("c", "Reef Univ, Lund, Sweden")
    assert main_names(named_in, *records, far) == ["Reef University"] * 2 + ["Reef Univ"]


def test_one_authors_addresses_in_two_copies_are_one_place(named_in):
    paper = {"title": "The growth of kelp in northern fjords", "year": 2001, "doi": "10.1/kelp"}
    other = record("c", f"Dept Biol, {NEW}")
    assert len({*main_names(named_in, record("a", OLD), record("b", NEW), other)}) == 2
    copies = record("a", OLD, **paper), record("b", NEW, **paper)
    assert main_names(named_in, *copies, other, record("d", OLD)) == ["Reef Univ"] * 3
