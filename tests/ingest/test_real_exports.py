"""The real exports and labelled bibliographies that lie beside the checkout."""

import csv
import gzip
from itertools import islice

import pytest

from experiments import duplicates
from ldadual.ingest.assembly import build_corpus
from ldadual.ingest.formats.sources import open_sources
from ldadual.ingest.record import Aliases
from ldadual.ingest.stage import ingest

COUNTS = {
    "cochrane.txt": (128, 530),
    "crossref.json": (20, 57),
    "csl.json": (17, 55),
    "dblp-dump-2014.xml": (814, 2055),
    "dblp-dump-2026.xml": (131, 73),
    "dblp-dump-other-root.xml": (20, 42),
    "dblp-dump-with-person-records.xml": (529, 1595),
    "dblp-person-page-bin.xml": (7, 25),
    "dblp-person-page.xml": (11, 55),
    "dblp-search-no-hits.json": (0, 0),
    "dblp-search.json": (22, 74),
    "dblp-search.xml": (1329, 5399),
    "dblp.bib": (199, 798),
    "embase-by-row.csv": (91, 1720),
    "embase.csv": (125, 1460),
    "endnote.enw": (338, 1040),
    "endnote.xml": (125, 330),
    "googlescholar.ris": (10, 42),
    "ieee.csv": (41, 169),
    "lens.csv": (24, 145),
    "medline.txt": (19, 545),
    "openalex-page.json": (5, 6),
    "openalex-works.jsonl": (32, 114),
    "openalex.csv": (9, 49),
    "pubmed.csv": (183, 838),
    "pubmed.xml": (1, 10),
    "same-search-scopus.csv.xz": (153, 896),
    "same-search-wos.txt.xz": (150, 900),
    "scopus-2025.csv": (58, 343),
    "scopus-older.csv": (58, 213),
    "scopus.bib": (78, 496),
    "scopus.csv": (10, 54),
    "scopus.ris": (10, 54),
    "springer.csv": (100, 300),
    "webofscience.ris": (10, 49),
    "wos-plain.txt": (50, 250),
    "wos-tab-utf16.txt": (50, 250),
    "wos-tab.txt": (50, 250),
    "wos.bib": (41, 148),
    "wos.xls": (231, 933),
    "zotero.ris": (10, 33),
}


@pytest.mark.parametrize("name", COUNTS)
def test_counts_and_clean_spellings(shared, name):
    items = [item for source in open_sources(shared / "formats" / name) for item in source.items]
    records = [item for item in items if not isinstance(item, Aliases)]
    assert (len(records), sum(len(record.authors) for record in records)) == COUNTS[name]
    corpus = build_corpus(items)
    corpus.check()
    assert not [text for text in corpus.spellings if set(text) & set("\\{}&;[")]


def test_one_search_in_two_services(shared):
    corpus = ingest((shared / "formats").glob("same-search-*"))
    assert len(set(corpus.work)) == 203


@pytest.mark.parametrize("name, least", [("respiratory", 0.94), ("digital-work", 0.99)])
def test_labelled_duplicates_are_found_and_no_work_is_lost(shared, name, least):
    *_, found, lost = duplicates.score(shared / "duplicates" / name, False).strip("| ").split("|")
    assert float(found) >= least and int(lost) == 0


def test_the_layouts_of_web_of_science_give_the_same_authors(shared, records_of):
    def authors(name):
        found = records_of(ingest(shared / "formats" / name))
        return {key: (r.authors, r.affiliations, r.orcids, r.vendor) for key, r in found.items()}

    assert authors("wos-plain.txt") == authors("wos-tab.txt") == authors("wos-tab-utf16.txt")


@pytest.mark.parametrize("name", ["scopus.csv", "scopus-older.csv"])
def test_every_scopus_author_has_an_id_and_an_affiliation(shared, name):
    corpus = ingest(shared / "formats" / name)
    assert corpus.ids.vendor.min() >= 0 and corpus.affiliation.min() >= 0


@pytest.mark.parametrize(
    "name, mentions", [("han", 27_568), ("citeseer", 2_892), ("dblp-2025", 438_883)]
)
def test_labels_find_their_mentions(shared, name, mentions):
    folder = shared / "data" / name
    corpus = ingest(folder.glob("records.*"))
    first = dict(zip(corpus.keys, corpus.mention_start.tolist(), strict=False))
    spellings, spelling = list(corpus.spellings), corpus.spelling.tolist()
    assert corpus.mentions == mentions
    with gzip.open(folder / "truth.csv.gz", "rt", encoding="utf-8") as file:
        for key, position, labelled, *_ in islice(csv.reader(file), 1, 20_000):
            read = spellings[spelling[first[key] + int(position) - 1]]
            assert read.split() == labelled.removesuffix(" et al.").split()
