"""`rewrite`, checked with our own readers and with independent ones. All records are invented,
apart from the real exports beside the checkout."""

import csv
import gzip
import io
import lzma
import re
import zipfile

import bibtexparser
import openpyxl
import pytest
import rispy
import wosfile

import ldadual
from ldadual.ingest.formats.sources import open_sources
from ldadual.ingest.stage import ingest
from ldadual.rewrite.names import style_of, styled
from tests.ingest.samples import SAMPLES, VENDORS

COVERED = ("bibtex", "ris", "wos", "scopus", "medline", "embase-rows", "table")
TEXTS = {name: text for name, text in SAMPLES.items() if name.split()[0] in COVERED} | VENDORS
NAMESAKES = [{"title": t, "authors": ["Ilka Brünnholt", "Sanne van der Kolm"]} for t in ("A", "B")]
QUICK = {"topics": 2, "chains": 1, "iterations": 2}


@pytest.fixture
def result_of(made_result, write_records, tmp_path):
    """A result in which namesakes with more works have the plain labels, so that the authors of
    the samples are `Brünnholt-2` and `van der Kolm-2`."""

    def make(*paths):
        corpus = ingest([*paths, write_records(tmp_path / "namesakes.jsonl", NAMESAKES)])
        merges = [(f"r000#{position}", f"r001#{position}", 0.9) for position in (1, 2)]
        return ldadual.Result(made_result(corpus, merges))

    return make


@pytest.fixture
def save(tmp_path):
    def write(content, name="export"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


def records_in(path):
    return [record for source in open_sources(path) for record in source.items]


def less_names(record):
    details = [(author.affiliation, author.orcid, author.group) for author in record.authors]
    return record.key, record.title, record.venue, record.year, record.doi, details


@pytest.mark.parametrize("sample", TEXTS)
def test_every_name_changes_and_nothing_else(sample, result_of, save, tmp_path):
    path = save(TEXTS[sample])
    [written] = result_of(path).rewrite(path, tmp_path / "clean")
    text = written.read_text()
    assert "Brünnholt-2" in text and not re.search(r"(nnholt|Kolm)(?!-2)", text), text
    assert list(map(less_names, records_in(written))) == list(map(less_names, records_in(path)))
    nameless = [line for line in TEXTS[sample].splitlines() if not re.search("nnholt|Kolm", line)]
    assert {line for line in nameless if "Marie/" not in line} <= set(text.splitlines())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_encoding_line_ends_and_compression_stay(encoding, result_of, save, tmp_path):
    plain = save(SAMPLES["wos"], "plain")
    packed = save(gzip.compress(SAMPLES["wos"].replace("\n", "\r\n").encode(encoding)))
    first, second = result_of(plain).rewrite([plain, packed], tmp_path / "clean")
    expected = first.read_text().replace("\n", "\r\n").encode(encoding)
    assert gzip.decompress(second.read_bytes()) == expected


def test_a_workbook_keeps_its_other_cells_and_gains_no_formula(result_of, save, tmp_path):
    book = openpyxl.Workbook()
    for row in (["My papers"], ["Authors", "Title", "Year"], ["Ilka Brünnholt", "=Tides", 2019]):
        book.active.append(row)
    book.active["B3"].data_type, book.active["A2"].font = "s", openpyxl.styles.Font(bold=True)
    book.create_sheet("Notes").append(["Ask Ilka Brünnholt"])
    book.save(path := tmp_path / "papers.xlsx")
    [written] = result_of(path).rewrite(path, tmp_path / "clean")
    papers, notes = openpyxl.load_workbook(written).worksheets
    cells = [(cell.value, cell.data_type) for cell in papers[3]]
    assert cells == [("Brünnholt-2, Ilka", "s"), ("=Tides", "s"), (2019, "n")]
    assert papers["A2"].font.bold and notes["A1"].value == "Ask Ilka Brünnholt"


def test_an_archive_comes_back_as_one(result_of, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "exports.zip", "w") as archive:
        archive.writestr("a/one.ris", SAMPLES["ris"])
        archive.writestr("two.nbib", SAMPLES["medline"])
    [written] = result_of(path).rewrite(path, tmp_path / "clean")
    with zipfile.ZipFile(written) as archive:
        assert "AU  - Brünnholt-2, Ilka\n" in archive.read("a/one.ris").decode()
        assert "AU  - Brünnholt-2 I\n" in archive.read("two.nbib").decode()


def test_a_name_cannot_break_bibtex(result_of, save, tmp_path):
    table = save('Authors,Title,DOI\n"=Lu}nd% & Co\\, Bo and",Tides,10.1/a\n', "table")
    path = save("@misc{k, author = {Lund, B}, title = {Tides}, doi = {10.1/a}}\n@misc{j, year=1}")
    [written] = result_of(path, table).rewrite(path, tmp_path / "clean")
    library = bibtexparser.parse_file(written)
    assert len(library.entries) == 2 and not library.failed_blocks
    assert not set(library.entries[0]["author"]) & set("%&\\=")


def test_refusals_leave_nothing_written(cli, result_of, save, tmp_path):
    known, clean = save(SAMPLES["ris"], "known.ris"), tmp_path / "clean"
    result_of(known)
    other = save("Authors,Title\nBo Lund,Counting reefs\n", "other.csv")

    def refusal(*inputs, output=clean):
        failed = cli("rewrite", tmp_path / "made", known, *inputs, "-o", output, code=1)
        assert not clean.exists() and known.read_text() == SAMPLES["ris"]
        return failed.stderr

    assert "line 2: the result lacks the record 'Counting reefs'" in refusal(other)
    assert "pubmed cannot be rewritten" in refusal(save(SAMPLES["pubmed"]))
    assert "the file is empty" in refusal(save(""))
    assert "never overwritten" in refusal(output=tmp_path)
    cli("rewrite", tmp_path / "made", other, "-o", clean, "--keep-unknown")
    assert (clean / "other.csv").read_text() == other.read_text()


@pytest.mark.parametrize(
    "name", ["Lund, Bo A.", "Lund, B.A.", "Lund, BA", "Lund B.A.", "Lund BA", "B.A. Lund"]
)
def test_each_style_is_told_and_written(name):
    assert styled("Lund, Bo A.", style_of([name])) == name


def test_initials_that_run_together_all_stay(result_of, save, tmp_path):
    path = save('PMID,Authors,Citation,Journal/Book\n7,"Lund BA, Oste A, Velk JM.",,Notes\n')
    [written] = result_of(path).rewrite(path, tmp_path / "clean")
    assert "Lund BA; Oste A; Velk JM" in written.read_text()


def wos_names(path):
    records = list(wosfile.records_from(str(path)))
    linked = [name for record in records for name in record.author_address or () if name]
    listed = [[name for record in records for name in record.get(tag, ())] for tag in ("AU", "AF")]
    assert {name for name in linked if name.count(",") == 1 and len(name) < 25} <= set(listed[1])
    return listed


def ris_names(path):
    return [[name for entry in rispy.load(path, encoding="utf-8-sig") for name in entry["authors"]]]


def bibtex_names(path):
    library = bibtexparser.parse_file(path)
    entries = library.entries + [block.ignore_error_block for block in library.failed_blocks]
    bylines = [f.value for entry in entries for f in entry.fields if f.key.lower() == "author"]
    return [[name for byline in bylines for name in byline.split(" and ")]]


def medline_names(path):
    text = path.read_text().replace("\n      ", " ")
    return [re.findall(rf"^(?:{tag}|CN) *- (.*)", text, re.MULTILINE) for tag in ("AU", "FAU")]


def scopus_names(path):
    """Also as litstudy takes them: up to the second comma of each author with affiliations."""
    data = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    columns = "Authors", "Author full names", "Author(s) ID", "Authors with affiliations"
    *lists, affiliated = ([x for row in rows for x in row[c].split("; ") if x] for c in columns)
    return [*lists, [", ".join(entry.split(", ")[:2]) for entry in affiliated]]


def distinct(names):
    """As bibliometrix counts them: in capitals, and less commas and full stops."""
    return len({re.sub("[.,]", "", name).upper() for name in names})


def test_independent_readers_count_persons_and_each_work_once(sample_data, tmp_path):
    inputs = [sample_data / "scopus.csv", sample_data / "wos.txt"]
    result = ldadual.disambiguate(inputs, **QUICK)
    persons = len(result.persons())
    assert distinct(scopus_names(inputs[0])[1] + wos_names(inputs[1])[1]) != persons

    scopus, wos = result.rewrite(inputs, tmp_path, drop_duplicates=True)
    both = scopus_names(scopus)[0] + wos_names(wos)[0]
    assert distinct(both) == persons and len(both) == sum(p["works"] for p in result.persons())
    assert len(set(map(distinct, scopus_names(scopus)))) == 1
    works = {record["work"] for record in result.records()}
    assert len(records_in(scopus)) + len(records_in(wos)) == len(works) < len(result.records())


REAL = {
    "wos-plain.txt": wos_names,
    "wos-tab.txt": wos_names,
    "wos-tab-utf16.txt": wos_names,
    "scopus.ris": ris_names,
    "zotero.ris": ris_names,
    "wos.bib": bibtex_names,
    "scopus.bib": bibtex_names,
    "dblp.bib": bibtex_names,
    "medline.txt": medline_names,
    "scopus.csv": scopus_names,
    "same-search-scopus.csv.xz": scopus_names,
}


@pytest.mark.parametrize("name", REAL)
def test_independent_readers_count_the_persons_of_real_exports(shared, name, tmp_path):
    result = ldadual.disambiguate(shared / "formats" / name, **QUICK)
    [written] = result.rewrite(shared / "formats" / name, tmp_path)
    assert set(map(distinct, REAL[name](written))) == {len(result.persons())}


def test_an_old_excel_export_comes_back_as_xlsx(shared, tmp_path):
    result = ldadual.disambiguate(shared / "formats/wos.xls", **QUICK)
    [written] = result.rewrite(shared / "formats/wos.xls", tmp_path)
    header, *rows = openpyxl.load_workbook(written).active.values
    names = [name for row in rows for name in row[header.index("Authors")].split("; ")]
    assert written.name == "wos.xlsx" and distinct(names) == len(result.persons())
