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
from ldadual.rewrite import exports, tables
from ldadual.rewrite.styles import style_of, styled
from tests.ingest.samples import SAMPLES, VENDORS
from tests.rewrite import other_tools

COVERED = ("bibtex", "ris", "wos", "scopus", "medline", "embase-rows", "table")
TEXTS = {name: text for name, text in SAMPLES.items() if name.split()[0] in COVERED} | VENDORS
QUICK = {"topics": 2, "chains": 1, "iterations": 2}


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


def test_a_stray_byte_in_utf8_stays_as_it_is(result_of, save, tmp_path):
    path = save(SAMPLES["ris"].encode().replace(b"ER  -", b"N1  - 3\x964\nER  -", 1))
    (written,) = result_of(path).rewrite(path, tmp_path / "clean")
    assert b"N1  - 3\x964" in written.read_bytes() and "Brünnholt".encode() in written.read_bytes()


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
    "name",
    "Lund, Bo A.|Lund, B.A.|Lund, B. A.|Lund, BA|Lund B.A.|Lund BA|B.A. Lund|B. A. Lund|BA Lund"
    "|Bo A. Lund|LUND BA|LUND, BO A.".split("|"),
)
def test_each_style_is_told_and_written(name):
    assert styled("Lund, Bo A.", style_of([name])) == name


def test_initials_that_run_together_all_stay(result_of, save, tmp_path):
    path = save('PMID,Authors,Citation,Journal/Book\n7,"Lund BA, Oste A, Velk JM.",,Notes\n')
    [written] = result_of(path).rewrite(path, tmp_path / "clean")
    assert '"Lund BA, Oste A, Velk JM."' in written.read_text()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Ilka Brünnholt and Bo Lund", "Ilka Brünnholt-2 and Bo Lund"),
        ("Brünnholt I.K., Lund B.", "Brünnholt-2 I.K., Lund B."),
        ("BRÜNNHOLT I|LUND B", "BRÜNNHOLT-2 I|LUND B"),
        ("Brünnholt, Ilka;Lund, Bo;et al.", "Brünnholt-2, Ilka;Lund, Bo;et al."),
    ],
)
def test_a_users_own_table_keeps_its_style(before, after, result_of, save, tmp_path):
    path = save(f'Authors,Title\n"{before}",Tides\n')
    [written] = result_of(path).rewrite(path, tmp_path / "clean")
    assert written.read_text() == f'Authors,Title\n"{after}",Tides\n'


def test_a_table_that_bibliometrix_saved_keeps_its_style_and_citations(result_of, save, tmp_path):
    table = (
        "AU,AF,TI,SO,PY,VL,BP,UT,CR,SR_FULL\n"
        'BRÜNNHOLT{0} I;LUND BA,"BRÜNNHOLT{0}, ILKA;LUND, BO A.",TIDES,MARINE NOTES,2019,4,11,'
        'WOS:000990000000001,,"BRÜNNHOLT{0} I, 2019, MAR NOTES"\n'
        'OSTE A,"OSTE, ANN",REEFS,MARINE NOTES,2020,5,1,WOS:000990000000002,"VELK B, 1999, REEF REP'
        ';BRÜNNHOLT{0} I, 2019, MAR NOTES, V4, P11","OSTE A, 2020, MAR NOTES"\n'
    )
    path = save(table.format(""))
    [written] = result_of(path).rewrite(path, tmp_path / "clean")
    assert written.read_text() == table.format("-2")


def wos_record(number, author, year, more=""):
    short = f"{author.partition(', ')[0]}, {''.join(filter(str.isupper, author.split(', ')[1]))}"
    return (
        f"PT J\nAU {short}\nAF {author}\nTI Paper {'abcdef'[number] * 9}\nSO MARINE NOTES\n{more}"
        f"J9 MAR NOTES\nPY {year}\nUT WOS:00099000000000{number}\nER\n\n"
    )


def test_references_follow_the_first_authors_of_the_records_they_cite(result_of, save, tmp_path):
    cited = (
        "Brünnholt I, 2018, MAR NOTES, V4, P11, DOI 10.1234/A",
        "van der Kolm S., 2019, MAR NOTES, V5, P21",
        "BRÜNNHOLT I, 2020, MAR NOTES",
    )
    others = "Brünnholt I, 2018, REEF REP, V4, P12", "Brünnholt I, 2001, MAR NOTES, V1, P1"
    records = [
        wos_record(0, "Brünnholt, Ilka", 2018, "VL 4\nBP 11\nDI 10.1234/a\n"),
        wos_record(1, "van der Kolm, Sanne", 2019, "VL 5\nBP 21\n"),
        wos_record(2, "Brünnholt, Ines", 2020),
        wos_record(3, "Lund, Bo", 2021, "CR " + "\n   ".join(cited + others) + "\n"),
    ]
    header = "FN Clarivate Analytics Web of Science\nVR 1.0\n"
    path = save(header + "".join(records) + "EF\n")
    result = result_of(path)
    [written] = result.rewrite(path, tmp_path / "clean")
    assert other_tools.wos_citations(path) == other_tools.wos_citations(written) == 3
    assert all(reference in written.read_text() for reference in others)
    # The cited records need not be rewritten in the same call.
    [alone] = result.rewrite(save(header + records[3], "alone"), tmp_path / "clean")
    assert alone.read_text().removeprefix(header) in written.read_text()


def test_scopus_references_follow_too(result_of, save, tmp_path):
    table = (
        "Authors,Title,Year,Source title,Volume,Page start,Page end,References,EID\n"
        "Brünnholt{0} I.; Lund B.,Tides of porous rock,2019,Marine Notes,4,11,14,,2-s2.0-1\n"
        'Oste A.,Reefs,2020,Marine Notes,5,1,9,"A manual of tides; Brünnholt{0} I.; Lund B., Tides '
        "of porous rock, Mar. Notes, 4, pp. 11-14, (2019); Brünnholt I., Other tides, Mar. Notes, "
        '4, pp. 15-19, (2019)",2-s2.0-2\n'
    )
    path = save(table.format(""))
    [written] = result_of(path).rewrite(path, tmp_path / "clean")
    assert written.read_text() == table.format("-2")


def test_persons_stay_apart_where_only_a_to_z_are_initials(result_of, save, tmp_path):
    names = ["Demirel, Özge Fikriye", "Demirel, Funda", "Demirel, Şebnem", "Demirel, İrem"]
    path = save("".join(f"@misc{{k{n}, author = {{{x}}}}}\n" for n, x in enumerate(names)))
    path.write_text(path.read_text() + "@misc{k, author = {Oste, Åke}}\n")
    [written] = result_of(path).rewrite(path, tmp_path / "clean")
    [read] = bibtex_names(written)
    assert len({re.sub("[^A-Z]", "", name) for name in read}) == 5 and "Oste, Åke" in read


def test_persons_stay_apart_where_the_last_word_is_the_surname(result_of, save, tmp_path):
    names = "Łucja Morawik; Żaneta Morawik; Piet van der Aalsen; Paul Aalsen; Jan van Dalm"
    path = save(f"Lens ID,Title,Author/s\n000-000-000-000-001,Tides,{names}\n")
    [written] = result_of(path).rewrite(path, tmp_path / "clean")
    read = written.read_text().split(",")[-1].strip().split("; ")
    parts = [name.rpartition(" ") for name in read]
    assert len({(last, re.sub("[^A-Z]", "", first)) for first, _, last in parts}) == 5
    assert read[-1] == "Jan van Dalm"


def test_the_fullest_copy_of_a_work_is_kept(result_of, save, tmp_path):
    bare = save("TY  - JOUR\nAU  - Lund, Bo\nAU  - Oste, A\nTI  - Tides\nDO  - 10.1234/a\nER  - \n")
    full = save("Authors,Title,DOI,Abstract\nBo Lund,Tides,10.1234/a,They turn.\n", "full")
    written = result_of(bare, full).rewrite([bare, full], tmp_path / "clean", drop_duplicates=True)
    assert ["Tides" in path.read_text() for path in written] == [False, True]


def test_nothing_is_written_if_a_record_would_get_other_authors(
    result_of, save, tmp_path, monkeypatch
):
    path = save("Authors,Title\nIlka Brünnholt,Tides\nIlka Brünnholt,Reefs\n")
    result = result_of(path)
    monkeypatch.setattr(tables._Columns, "_list", lambda *_: "Ilka Brünnholt-2")
    with pytest.raises(exports.MisreadError, match=r"line \d: .* authors 'Ilka Brünnholt-2'"):
        result.rewrite(path, tmp_path / "clean")
    assert not (tmp_path / "clean").exists()


def test_a_list_that_its_own_style_would_garble_gets_semicolons(result_of, save, tmp_path):
    other = save('Authors,Title,DOI\n"Lund, Bo Arne; Oste, Ann Kari",Tides,10.1234/a\n', "other")
    path = save('Authors,Title,DOI\n"Lund, Bo, Oste, A.",Tides,10.1234/a\n')
    [written] = result_of(other, path).rewrite(path, tmp_path / "clean")
    assert '"Lund, Bo Arne; Oste, Ann Kari"' in written.read_text()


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


def test_a_real_export_keeps_its_local_citations(shared, tmp_path):
    path = shared / "formats/same-search-wos.txt.xz"
    [written] = ldadual.disambiguate(path, **QUICK).rewrite(path, tmp_path)
    assert other_tools.wos_citations(written) == other_tools.wos_citations(path) > 100


def test_an_old_excel_export_comes_back_as_xlsx(shared, tmp_path):
    result = ldadual.disambiguate(shared / "formats/wos.xls", **QUICK)
    [written] = result.rewrite(shared / "formats/wos.xls", tmp_path)
    header, *rows = openpyxl.load_workbook(written).active.values
    names = [name for row in rows for name in row[header.index("Authors")].split("; ")]
    assert written.name == "wos.xlsx" and distinct(names) == len(result.persons())
