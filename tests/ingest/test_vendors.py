"""Vendors' tables, workbooks and archives. All records are invented."""

import csv
import gzip
import io
import random
import zipfile

import openpyxl
import pytest

from ldadual.errors import UserError
from ldadual.files.tables import read_table
from ldadual.ingest.formats import vendors
from ldadual.ingest.stage import ingest
from tests.ingest.samples import SAMPLES, VENDORS
from tests.ingest.test_formats import mutated
from tests.sweeps import sweep

BARE = ("SpringerLink", "PubMed", "Covidence", "RefWorks", "Pure", "CNKI", "EBSCO", "ProQuest")
NO_AFFILIATIONS = (*BARE, "Lens", "SciVal", "Publish or Perish")
NO_CITATIONS = (*BARE, "Embase", "Ovid")
each_vendor = pytest.mark.parametrize("vendor", VENDORS)


def rows_of(text):
    return list(csv.reader(io.StringIO(text), delimiter="\t" if "\t" in text else ","))


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([int(cell) if cell.isdigit() else cell for cell in row])
    book.save(saved)
    return saved.getvalue()


def archive(members):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in members.items():
            packed.writestr(name, content)
    return saved.getvalue()


def test_every_vendor_has_a_sample():
    assert {vendor.name for vendor in vendors.VENDORS} <= set(VENDORS)


@each_vendor
def test_what_is_taken(save, records_of, vendor):
    corpus = ingest(save(VENDORS[vendor]))
    [record] = records_of(corpus).values()
    assert (record.title, record.venue) == ("Tides of porous rock", "Marine Notes")
    assert (record.year, record.doi) == (2019, "10.1234/a1")
    assert [(name[0], name.split()[-1]) for name in record.names] == [
        ("i", "brunnholt"),
        ("s", "kolm"),
    ]
    tied = ["", ""] if vendor in NO_AFFILIATIONS else ["Reef Lab", "Tide Lab"]
    assert record.affiliations == tied
    assert corpus.citations[0] == (-1 if vendor in NO_CITATIONS else 3)


@each_vendor
def test_a_vendors_table_saved_again_with_its_columns_moved(read, vendor):
    saved = io.StringIO()
    csv.writer(saved, delimiter=";").writerows(row[::-1] for row in rows_of(VENDORS[vendor]))
    assert read(saved.getvalue().encode("utf-8-sig")) == read(VENDORS[vendor])


def test_every_sheet_of_papers_is_read(read, caplog):
    sheets = {f"s{n}": rows_of(text) for n, text in enumerate(VENDORS.values())}
    for number, rows in enumerate(sheets.values()):
        rows[-1] = [cell.replace("a1", f"b{number}") for cell in rows[-1]]
        rows[-1] = [cell.replace("2-s2.0-1", f"2-s2.0-{number}") for cell in rows[-1]]
    found = read(workbook(counts=[["Author", "Papers"], ["Bo Lund", "3"]], **sheets))
    assert [record.year for record in found.values()] == [2019] * len(VENDORS)
    assert "sheet counts: left out" in caplog.text


def test_a_bad_row_of_a_sheet_is_told_by_its_number(save):
    rows = [["Authors", "Title", "Year"], ["Bo Lund", "Two\nlines", "2019"], ["Al", "Reefs", "x7"]]
    with pytest.raises(UserError, match="sheet papers: row 3: "):
        ingest(save(workbook(papers=rows)))


def test_a_users_table_may_be_a_workbook(save):
    path = save(workbook(staff=[["Our staff"], [], ["Name", "K"], ["Bo Lund", "2"]]))
    assert list(read_table(path, required=["name", "k"])) == [(4, ["Bo Lund", "2"])]


def test_an_archive_gives_what_its_files_do(save, read, records_of):
    files = {
        "a/one.ris": SAMPLES["ris"].encode(),
        "two.txt.gz": gzip.compress(SAMPLES["wos"].encode()),
        "three.xlsx": workbook(papers=rows_of(VENDORS["Lens"])),
    }
    loose = records_of(ingest([save(content, name) for name, content in files.items()]))
    assert read(archive(files | {"__MACOSX/._one.ris": "\0", "paper.pdf": "%PDF"})) == loose


@pytest.mark.parametrize(
    "content, cause",
    [
        (lambda: archive({}), "holds no files"),
        (lambda: archive({"a.ris": SAMPLES["ris"]})[:-30], "cut off or damaged"),
        (lambda: archive({"inner.zip": archive({"a.ris": SAMPLES["ris"]})}), "inside another"),
        (lambda: archive({f"{n}.ris": "" for n in range(31)}), "more than 30 files"),
        (lambda: archive({"a.ris": SAMPLES["ris"] * 9000}), "unpacks to more"),
        (lambda: archive({"a.gz": gzip.compress(b"\n" * 2_000_000)}), "unpacks to more"),
        (lambda: workbook(papers=[["Authors"], *[["Bo Lund" * 4000]] * 100]), "unpacks to more"),
        (lambda: workbook(), "the workbook is empty"),
    ],
)
def test_limits_on_archives_and_workbooks(save, monkeypatch, content, cause):
    monkeypatch.setattr("ldadual.files.parts.MOST_BYTES_REGARDLESS", 1_000_000)
    monkeypatch.setattr("ldadual.files.parts.MOST_MEMBERS", 30)
    with pytest.raises(UserError, match=cause):
        ingest(save(content()))


def test_a_stray_cell_in_a_far_corner_cannot_fill_the_memory(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "Authors", "x"
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(UserError, match="a cell far outside the table"):
        ingest(tmp_path / "far.xlsx")


def test_reading_a_workbook_stops_at_the_limit_of_memory(tmp_path, monkeypatch):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["GZ100000"] = "Authors", "x"
    book.save(tmp_path / "wide.xlsx")
    monkeypatch.setattr("ldadual.files.parts.MOST_WORKBOOK_MEMORY", 100_000_000)
    with pytest.raises(UserError, match="more than 100,000,000 bytes of memory"):
        ingest(tmp_path / "wide.xlsx")


@pytest.mark.parametrize("sample", ["medline", "endnote", "cochrane", "embase-rows"])
def test_the_limits_on_a_record_hold_in_tagged_formats(refusal, sample):
    assert "2,000 characters" in refusal(SAMPLES[sample].replace("Ilka", "Ilka" * 600))
    assert "100,000 characters" in refusal(SAMPLES[sample].replace("Tides", "Tides" * 30_000))
    assert "5,000,000 characters" in refusal(SAMPLES[sample] + f"{'x' * 999}\n" * 5100)


def outcomes_of(save, contents):
    outcomes = set()
    for content in contents:
        try:
            ingest(save(content)).check()
            outcomes.add("read")
        except UserError as error:
            assert "\n" not in str(error)
            outcomes.add("refused")
    return outcomes


@each_vendor
def test_a_damaged_table_gives_a_corpus_or_one_line(save, vendor):
    draw = random.Random(vendor)
    damaged = (mutated(VENDORS[vendor].encode(), draw) for _ in range(sweep(15, 100)))
    assert outcomes_of(save, damaged) == {"read", "refused"}


def test_a_damaged_archive_or_workbook_gives_a_corpus_or_one_line(save):
    draw, book = random.Random(0), workbook(papers=rows_of(VENDORS["Lens"]))
    packed = archive({"a.ris": SAMPLES["ris"], "b.txt": SAMPLES["wos"]})
    damaged = [packed, *(mutated(packed, draw) for _ in range(100))]
    damaged += [mutated(book, draw) for _ in range(10)]
    with zipfile.ZipFile(io.BytesIO(book)) as opened:
        parts = {name: opened.read(name) for name in opened.namelist()}
    sheet = "xl/worksheets/sheet2.xml"
    damaged += [archive(parts | {sheet: mutated(parts[sheet], draw)}) for _ in range(10)]
    assert outcomes_of(save, damaged) == {"read", "refused"}
