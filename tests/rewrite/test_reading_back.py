"""What `combine` writes, ldadual itself reads again. All records are invented."""

import json

import pytest

from ldadual.ingest.stage import ingest

PAGES = {"UNSP 104417": "UNSP 104417", "S10\u00a0–\u00a0S14": "S10-S14", "xi": "xi", "23-+": "23"}


@pytest.mark.parametrize("ending", [".txt", ".csv", ".ris"])
def test_works_without_a_title_and_odd_pages_come_back(ending, result_of, save, tmp_path):
    records = [
        {"key": f"k{n}", "authors": ["Bo Lund"], "year": 2000 + n, "pages": pages}
        for n, pages in enumerate(PAGES)
    ]
    source = save("\n".join(map(json.dumps, records)), "own.jsonl")
    result_of(source).combine(source, tmp_path / f"all{ending}")
    corpus = ingest(tmp_path / f"all{ending}")
    rows = corpus.year.argsort().tolist()
    assert [corpus.titles[row] for row in rows] == [""] * len(PAGES)
    # Scopus's table has a single page as a range.
    assert [corpus.pages.text(row).removesuffix("-23") for row in rows] == list(PAGES.values())
