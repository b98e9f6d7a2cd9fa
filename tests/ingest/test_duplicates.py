"""Copies that share an id, and records that are one work. All records are invented."""

import random

import pytest

from ldadual.ingest.assembly import build_corpus, judge, merge_corpora
from ldadual.ingest.duplicates.candidates import candidate_pairs
from ldadual.ingest.record import Author, Record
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


ABSTRACT = {"volume": "58", "pages": "S35"}
AT_MEETING = "Journal of Marine Research. Conference: 9th Northern Wetland Congress, Tarn"
COLUMN = {"title": "Notes from the harbour master", "authors": ["Oste, Alma"], "pages": "5"}
REPORT = UNPLACED | {"venue": None}
CHAPTER = REPORT | {"title": "Handbook of estuary sediment transport", "type": "chapter"}
CHINESE = {
    "title": "潮汐发电站对滩涂底栖生物群落的影响研究",
    "authors": ["林澄海"],
    "venue": "滨海研究",
}


@pytest.mark.parametrize(
    "ours, theirs",
    [
        ({"pages": "K29-K41"}, {"pages": "Suppl-41"}),
        ({"pages": "S12-S15"}, {"pages": "Suppl 2-5"}),
        ({"pages": "S12-S15"}, {"pages": "Suppl 2:S12-5"}),
        ({"pages": "S12-S15"}, {"pages": "2 Suppl-5"}),
        ({"pages": "III29-III41"}, {"pages": "III-29"}),
        ({"pages": "12S-15S"}, {"pages": "S12-5"}),
        ({"pages": "9-17"}, {"pages": "17-Sep"}),
        ({}, {"pages": "no pagination"}),
        ({}, {"pages": "(pp 742-748)"}),
        (ABSTRACT, ABSTRACT | {"volume": "1)"}),
        (ABSTRACT, ABSTRACT | {"volume": "(Suppl. 1)"}),
        (ABSTRACT, ABSTRACT | {"volume": "2"}),
        (ABSTRACT, ABSTRACT | {"volume": "Conference"}),
        (ABSTRACT, {"volume": "1)", "pages": None}),
        (ABSTRACT | {"issue": "3"}, ABSTRACT | {"issue": "3 SUPPL. 1"}),
        (ABSTRACT | {"issue": "3"}, ABSTRACT | {"issue": "1"}),
        (ABSTRACT, ABSTRACT | {"venue": AT_MEETING}),
        (ABSTRACT, UNPLACED | {"venue": AT_MEETING}),
        ({"pages": None}, {"pages": None, "venue": AT_MEETING.replace(". C", ".C")}),
        (UNPLACED | {"venue": "Northern Wetland Congress"}, ABSTRACT | {"venue": AT_MEETING}),
        ({}, UNPLACED | {"venue": "Journal of Marine Research.12 (3) (pp 742-748), 2019."}),
        ({"issue": "3"}, {"issue": "3-4", "pages": None}),
        (COLUMN | {"issue": "3"}, COLUMN | {"issue": "03"}),
        (CHINESE, CHINESE | UNPLACED),
        (REPORT | {"title": f"{TITLE} harbours"}, REPORT | {"title": f"{TITLE} harbors"}),
        (REPORT | {"doi": "10.1/a(b)"}, REPORT | {"doi": "10.1/a%28b%29/", "year": 2015}),
    ],
)
def test_a_databases_damage_hides_no_duplicate(corpus_of, ours, theirs):
    assert len(set(corpus_of([PAPER | ours, PAPER | theirs]).work)) == 1


@pytest.mark.parametrize(
    "ours, theirs",
    [
        (COLUMN | {"issue": "3"}, COLUMN | {"issue": "9"}),
        (COLUMN | {"issue": "March"}, COLUMN | {"issue": "June"}),
        (COLUMN | {"issue": "3"}, COLUMN | {"issue": "12"}),  # which is also its volume
        (COLUMN | {"issue": "3", "pages": "4-7"}, COLUMN | {"issue": "4", "pages": "4-7"}),
        (COLUMN | {"issue": "3", "pages": "C2"}, COLUMN | {"issue": "4", "pages": "C2"}),
        (COLUMN | {"volume": "12(3)"}, COLUMN | {"volume": "12(9)"}),
        (COLUMN | {"volume": "12"}, COLUMN | {"volume": "13"}),
        ({"issue": "3", "pages": None}, {"issue": "9", "pages": None}),
        (CHAPTER, CHAPTER),
        (CHAPTER, CHAPTER | {"type": "book"}),
        (CHAPTER | {"pages": "1-20"}, CHAPTER | {"pages": "21-44"}),
        (CHAPTER | {"doi": "10.1/b"}, CHAPTER | {"doi": "10.1/b", "title": "Estuary sediment"}),
        ({}, UNPLACED | {"venue": AT_MEETING}),
        (UNPLACED | {"venue": AT_MEETING}, UNPLACED | {"venue": AT_MEETING[:39] + " Reef Days"}),
        (
            CHINESE | UNPLACED,
            CHINESE | UNPLACED | {"title": CHINESE["title"].replace("底栖", "浮游")},
        ),
    ],
)
def test_columns_chapters_and_abstracts_stay_apart(corpus_of, ours, theirs):
    assert len(set(corpus_of([PAPER | ours, PAPER | theirs]).work)) == 2


@pytest.mark.parametrize("place", [REPORT, {"pages": None}, {"pages": "1-24"}, ABSTRACT])
def test_titles_one_word_apart_are_different_works(corpus_of, place):
    endings = (
        "in Iceland, in Ireland, in Niger, in Nigeria, in Austria, in Australia, in Slovakia, "
        "in Slovenia, and hepatitis A, and hepatitis B, and hepatitis C, and hyperglycemia, "
        "and hypoglycemia, of males, of females"
    ).split(", ")
    if place is not ABSTRACT:  # on one page of one volume, these pass for slips
        endings += ["in Sudan", "in South Sudan", "and adsorption", "and absorption"]
    papers = [PAPER | place | {"title": f"{TITLE} {ending}"} for ending in endings]
    work = corpus_of(papers).work.tolist()
    assert [endings[row] for row in work] == endings


def test_two_dblp_keys_are_two_works(save):
    entry = f"{{author = {{Bo Lund}}, title = {{{TITLE}}}, journal = {{Notes}}, year = 2019}}"
    text = "".join(f"@article{{{key}, {entry[1:]}\n" for key in ("a", "b"))
    assert len(set(ingest(save(text)).work)) == 1
    assert len(set(ingest(save(text.replace("@article{", "@article{DBLP:j/"))).work)) == 2


def test_the_pairs_to_compare_do_not_grow_with_the_square_of_the_records():
    """One team writes every paper in one year, with titles from a dozen words."""
    words = "tide reef rock sand marsh creep crane gauge wave dune salt mud".split()
    draw, team = random.Random(0), [Author("Lund, Bo"), Author("Oste, Alma")]
    titles = [" ".join(draw.sample(words, 7)) for _ in range(2000)]
    records = [Record(key=f"k{n}", title=t, authors=team, year=2019) for n, t in enumerate(titles)]
    assert len(candidate_pairs(build_corpus(records))[0]) < len(records) / 2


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


def wos_file(path, *records):
    """Each record is its `UT`, its title and its authors."""
    entries = (
        f"PT J\nAU {authors}\nTI {title}\nPY 2004\nUT {number}\nER\n\n"
        for number, title, authors in records
    )
    path.write_text(f"FN Web of Science\nVR 1.0\n{''.join(entries)}EF\n", encoding="utf-8")
    return path


def test_isi_and_wos_numbers_are_one_key(cli, tmp_path):
    isi, wos = (f"{prefix}:000990000000001" for prefix in ("ISI", "WOS"))
    old = wos_file(tmp_path / "old.txt", (isi, "Tides", "Lund, B\n   Oste, A"))
    new = wos_file(tmp_path / "new.txt", (wos, "Tides of the north", "Lund, BA\n   Oste, A"))
    assert list(ingest(old).keys) == [isi]  # stored ids rest on the key as it was read
    both = ingest([old, new])
    assert both.records == 1 and both.find_record(isi) == both.find_record(wos) == 0

    out, fixes = tmp_path / "out", tmp_path / "fixes.csv"
    other = wos_file(tmp_path / "other.txt", ("WOS:7", "Moths", "Velk, B"))
    fixes.write_text(f"action,mention,other\nsame,{isi}#2,WOS:7#1\n", encoding="utf-8")
    cli("run", old, other, "--out", out, "--corrections", fixes, "--iterations", 2)
    lund, oste, _ = persons(out).values()
    cli("update", new, "--out", out)
    assert persons(out) == {f"{wos}#1": lund, f"{wos}#2": oste, "WOS:7#1": oste}


@pytest.mark.parametrize("count", [3, 60])
def test_a_vendors_key_on_different_papers_joins_nothing(tmp_path, count):
    papers = [("WOS:000000000000000", f"Survey {n} of reefs", "Lund, B") for n in range(count)]
    assert len(set(ingest(wos_file(tmp_path / "all.txt", *papers, papers[0])).work)) == count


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
