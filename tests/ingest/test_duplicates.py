"""Copies that share an id, and records that are one work. All records are invented."""

import random

import pytest

from ldadual.ingest.assembly import judge, merge_corpora
from ldadual.ingest.stage import ingest
from tests.ingest.samples import ORCID
from tests.pipeline.folders import persons, rows

TITLE = "Salt marsh creep under rising tides in northern estuaries"
PAPER = {
    "title": TITLE,
    "authors": ["Lund, Bo Arne", "Oste, Alma", "van der Kolm, Sanne"],
    "venue": "Journal of Marine Research",
    "year": 2019,
    "volume": "12",
    "pages": "742-748",
}
UNPLACED = {"volume": None, "pages": None}
ONE_WORK = {
    "capitals and initials": {"title": TITLE.upper(), "authors": ["LUND BA", "OSTE A", "KOLM S"]},
    "abbreviated venue and pages": {"venue": "J. Mar. Res.", "pages": "742-8"},
    "a slip in the title": {"title": TITLE.replace("estuaries", "estuarys")},
    "a subtitle": {"title": f"{TITLE}: a survey"},
    "a database's note": {"title": f"{TITLE}. [Review] [42 refs]"},
    "a shortened list": {"authors": ["Lund, B."]},
    "no authors": {"authors": []},
    "no volume or pages": UNPLACED,
    "no venue": {"venue": None},
    "no year": {"year": None},
    "online the year before": UNPLACED | {"year": 2018},
    "pages made a date by a spreadsheet": {"pages": "07-Aug"},
    "a DOI on one": {"doi": "10.1/a"},
}
TWO_WORKS = {
    "a conference paper": UNPLACED | {"venue": "Conference on Marine Research", "year": 2018},
    "one in the same year": UNPLACED | {"venue": "Proceedings of the Reef Symposium"},
    "a reprint": {"venue": "Reef Letters", "volume": "3", "pages": "10-16"},
    "a second part": {"title": f"{TITLE}. Part II", "pages": None},
    "an erratum": {"title": f"Erratum: {TITLE}", "pages": None},
    "a correction": {"title": f"{TITLE} (vol 12, pg 742, 2019)", "pages": None},
    "a reply": {"title": f"{TITLE} - Reply", "pages": None},
    "another word": {"title": TITLE.replace("northern", "tropical"), "pages": None},
    "other authors": {"authors": ["Velk, Bram", "Teng, Ruolan"], "pages": None},
    "other pages": {"pages": "801-809"},
}


@pytest.mark.parametrize("case", ONE_WORK | TWO_WORKS)
def test_what_is_one_work(corpus_of, case):
    corpus = corpus_of([PAPER, PAPER | (ONE_WORK | TWO_WORKS)[case]])
    assert corpus.records == 2 and len(set(corpus.work)) == (1 if case in ONE_WORK else 2)


@pytest.mark.parametrize(
    "ours, theirs",
    [
        ({"title": "Editorial", "pages": "1"}, {"title": "Editorial", "pages": "1", "volume": 13}),
        (UNPLACED | {"title": "The year in review"}, UNPLACED | {"title": "The year in review"}),
        (UNPLACED, UNPLACED | {"year": 2020}),
        (UNPLACED | {"title": f"{TITLE} I"}, UNPLACED | {"title": f"{TITLE} II"}),
        (UNPLACED | {"doi": "10.1/a"}, UNPLACED | {"doi": "10.1/b"}),
    ],
)
def test_series_and_yearly_items_stay_apart(corpus_of, ours, theirs):
    assert len(set(corpus_of([PAPER | ours, PAPER | theirs]).work)) == 2


def test_two_dblp_keys_are_two_works(save):
    entry = f"{{author = {{Bo Lund}}, title = {{{TITLE}}}, journal = {{Notes}}, year = 2019}}"
    text = "".join(f"@article{{{key}, {entry[1:]}\n" for key in ("a", "b"))
    assert len(set(ingest(save(text)).work)) == 1
    assert len(set(ingest(save(text.replace("@article{", "@article{DBLP:j/"))).work)) == 2


def test_a_record_without_pages_does_not_bridge_two_works(corpus_of):
    assert len(set(corpus_of([PAPER, PAPER | UNPLACED, PAPER | {"pages": "801-809"}]).work)) == 2


def test_copies_are_combined_field_by_field(corpus_of, records_of):
    short = [{"name": "Lund, B", "orcid": ORCID, "affiliation": "Reef Lab"}, "Oste, Alma"]
    full = [{"name": "Lund, Bo Arne", "affiliation": "Tide Lab"}, "Oste, A.", "Velk, Bram"]
    corpus = corpus_of(
        [
            {"title": TITLE, "doi": "10.1/a", "authors": short, "citations": 9, "year": 2019},
            {"title": TITLE, "doi": "10.1/A", "authors": full, "citations": 4, "venue": "Notes"},
        ]
    )
    [record] = records_of(corpus).values()
    assert record.authors == ["Lund, Bo Arne", "Oste, Alma", "Velk, Bram"]
    assert set(corpus.mention_affiliations.texts(0)) == {"Reef Lab", "Tide Lab"}
    assert (record.orcids[0], record.year, record.venue) == (ORCID, 2019, "Notes")
    assert corpus.citations.tolist() == [9]
    assert corpus.find_mention("r000#2") == corpus.find_mention("r001#2") == 1


@pytest.mark.parametrize("doi, pages", [("10.1/x.suppl_1", None), ("10.1/x", "S12")])
def test_a_supplements_doi_joins_nothing(corpus_of, doi, pages):
    titles = [TITLE, TITLE.replace("creep", "birds"), "Counting reefs from the air"]
    abstracts = [PAPER | {"title": title, "doi": doi, "pages": pages} for title in titles]
    for count in (2, 3):
        assert len(set(corpus_of(abstracts[:count]).work)) == count


@pytest.mark.parametrize("seed", range(5))
def test_neither_the_order_of_files_nor_an_update_changes_the_works(write_records, tmp_path, seed):
    draw = random.Random(seed)
    changes = draw.sample([*(ONE_WORK | TWO_WORKS).values(), *[{"doi": "10.1/a"}] * 4], 12)
    records = [PAPER | change | {"key": f"k{n}"} for n, change in enumerate(changes)]
    paths = [write_records(tmp_path / f"{n}.jsonl", records[n::3]) for n in range(3)]
    whole = ingest(paths)
    assert whole.duplicate_rows() and ingest(paths[::-1]).digest == whole.digest
    assert merge_corpora(ingest(paths[1:]), ingest(paths[0])).digest == whole.digest


def test_verdicts_overrule_both_kinds_and_can_be_taken_back(corpus_of):
    other = {"title": "Counting reefs", "authors": ["Bo Lund"]}
    corpus = corpus_of([PAPER | {"doi": "10.1/a"}, PAPER | {"doi": "10.1/a"}, other, PAPER])
    assert [row[3][:10] for row in corpus.duplicate_rows()] == ["same DOI", "same title"]
    apart = [("distinct", *pair.split()) for pair in ("r000 r001", "r000 r003", "r001 r003")]
    judged = judge(corpus, [*apart, ("duplicate", "r002", "r003")])
    assert judged.duplicate_rows() == [("r002", "records.jsonl", "r003", "correction")]
    assert judge(judged, []).digest == corpus.digest


def test_a_result_through_updates_and_corrections(cli, write_records, tmp_path):
    out, fixes = tmp_path / "out", tmp_path / "fixes.csv"
    common = PAPER | {"authors": ["Wang, W.", "Li, J."]}
    reefs = {"title": "Counting reefs", "authors": ["Wang, W."], "doi": "10.1/r"}
    first = [common | {"key": "a"}, reefs | {"key": "b"}]
    fixes.write_text("action,mention,other\nsame,b#1,a#1\n")
    old = write_records(tmp_path / "old.jsonl", first)
    cli("run", old, "--out", out, "--corrections", fixes, "--chains", 1, "--iterations", 2)
    wang = persons(out)["b#1"]

    fuller = reefs | {"key": "d", "authors": ["Velk, Bram", "Wang, Wei"]}
    swapped = common | {"key": "c", "authors": ["Li, J.", "Wang, W."]}
    cli("update", write_records(tmp_path / "new.jsonl", [swapped, fuller]), "--out", out)
    assert [list(row.values()) for row in rows(out / "duplicates.csv")] == [
        ["b", "old.jsonl", "d", "same DOI"],
        ["c", "new.jsonl", "a", "same title, authors, year, venue, volume and pages"],
    ]
    now = persons(out)
    assert now["d#2"] == now["a#1"] == now["c#2"] == wang
    assert now["a#2"] == now["c#1"]
    assert {row["works"] for row in rows(out / "persons.csv") if row["person"] == wang} == {"2"}

    fixes.write_text("action,mention,other\ndistinct,a,c\n")
    cli("update", "--out", out, "--add-corrections", fixes)
    cli("update", write_records(tmp_path / "more.jsonl", [["Al Oste"]]), "--out", out)
    assert [row["duplicate"] for row in rows(out / "duplicates.csv")] == ["b"]
