"""The `ingest` command: its inputs, its summary and its failures. All names are invented."""

import bz2
import gzip
import lzma
import re
from pathlib import Path

import pytest

from ldadual.corpus import Corpus
from ldadual.files import text as textfiles
from ldadual.ingest import record
from ldadual.ingest.formats import json_stream, latex, xml_stream
from ldadual.ingest.options import FIELDS, FORMATS
from ldadual.ingest.stage import ingest, input_files
from tests.ingest.samples import SAMPLES

XML = SAMPLES["dblp-xml"].encode()


@pytest.mark.parametrize("compress", [bytes, gzip.compress, lzma.compress, bz2.compress])
def test_compression_and_standard_input_change_nothing(cli, save, tmp_path, compress):
    cli("ingest", save(XML, "plain/stdin"), "-o", tmp_path / "plain.npz")
    cli("ingest", save(compress(XML), "packed/stdin"), "-o", tmp_path / "packed.npz")
    cli("ingest", "-", "-o", tmp_path / "piped.npz", input=compress(XML))
    assert len({path.read_bytes() for path in tmp_path.glob("*.npz")}) == 1
    assert Corpus.load(tmp_path / "piped.npz").mentions == 2


@pytest.mark.parametrize(
    "content, cause",
    [
        *((pack(XML)[:150], "cut off") for pack in (gzip.compress, lzma.compress, bz2.compress)),
        (gzip.compress(XML)[:-8] + bytes(8), "damaged"),
        (b"<html><title>503</title></html>", "HTML page"),
        (b'{"error": "Too many requests"}', "failed download"),
        (b" \n", "empty"),
        (b"PK\x03\x04tides", "cut off or damaged"),
        (b"<?xml version='1.0' encoding='tide'?><dblp/>", "unknown encoding tide"),
    ],
    ids=range(9),
)
def test_a_failure_is_one_line_and_leaves_the_output(cli, save, content, cause):
    path, output = save(content, "papers.xml"), save("earlier", "corpus.npz")
    (line,) = cli("ingest", path, "-o", output, code=1).stderr.splitlines()
    assert line.startswith(f"error: {path}: ") and cause in line
    assert output.read_text() == "earlier" and len(list(output.parent.iterdir())) == 2


def test_a_missing_input_and_an_input_as_output(cli, save, tmp_path):
    assert "cannot read" in cli("ingest", tmp_path / "no", "-o", tmp_path / "c", code=1).stderr
    path = save(XML)
    cli("ingest", path, "-o", path, code=2)
    assert path.read_bytes() == XML


def test_the_summary_says_what_was_read_and_skipped(cli, save, tmp_path):
    text = "key,authors,title,year\nk1,Zoë Kolm,Tides,2019\nk1,Zoë Kolm; Bo Lund,Tides,2019\n"
    path = save(f"{text}k2,,,\nk3,Bo Lund,Reefs,99\n".encode("cp1252"))
    arguments = ("ingest", path, "--skip-bad", "-o", tmp_path / "corpus.npz")
    result = cli(*arguments)
    assert result.stdout == "" and result.stderr.splitlines() == [
        f"warning: {path}: not UTF-8, so read as cp1252, which gives 'Zoë Kolm'; if that is wrong, "
        "save it as UTF-8, or name a bibliography's encoding with --encoding",
        f"skipped {path}: line 5: cannot tell the year from '99'; write it with four digits",
        f"{path}: table, 3 records, 1 skipped; mentions with affiliation 0%, e-mail 0%, ORCID 0%",
        "read 2 records, 2 mentions and 2 names",
        "records kept: 1 without authors, 1 without a title, 1 without a year, 2 without a venue",
        "1 duplicate record read once",
        "1 bad record skipped",
    ]
    assert cli(*arguments, "--quiet").output == ""


def test_skipping_every_record_is_a_failure(cli, save, tmp_path):
    result = cli("ingest", save('{"authors": 1}\n'), "--skip-bad", "-o", tmp_path / "c", code=1)
    assert "no record is left" in result.stderr


@pytest.mark.parametrize(
    "name, encoding",
    [
        *[("Łukawiec, Paweł", "cp1250"), ("Осте, Анна", "cp1251"), ("Åkervall, Søren", "cp1252")],
        *[("Παπάς, Νίκος", "cp1253"), ("Yılmaz, Ayşe", "cp1254"), ("欧阳晓东", "gbk")],
        *[("山田 太郎", "cp932"), ("김민수", "cp949"), ("Zoë Kolm", "utf-16-be")],
        *[(name, "cp1252") for name in ("Guimarães, Ana", "Lévêque, Anne", "Oste, Bjørn")],
        ("Oste, Małgorzata", "cp1250"),
    ],
)
def test_a_file_in_a_code_page_gives_the_right_names(read, name, encoding):
    text = "key,authors\n" + "".join(f'{key},"{name}"\n' for key in "abc")
    assert read(text.encode(encoding))["a"].authors == [name]


@pytest.mark.parametrize("name", ["Åkervall, Søren", "林澄海", "Осте, Анна"])
@pytest.mark.parametrize("sample", [30, 1000])
def test_a_stray_byte_leaves_the_rest_of_utf8_whole(read, caplog, monkeypatch, name, sample):
    monkeypatch.setattr(textfiles, "_SAMPLE", sample)
    found = read(f'key,authors\na,"{name}"\n'.encode() + b"b,Bo Lund\nc,Ann Duvarn\xe9\n")
    assert (found["a"].authors, found["c"].authors) == ([name], ["Ann Duvarné"])
    assert "Ann Duvarné" in caplog.text


@pytest.mark.parametrize("opening, closing", [("", "\n"), ("[\n", "]")])
def test_a_record_of_json_just_past_the_limit_is_refused(refusal, monkeypatch, opening, closing):
    monkeypatch.setattr(textfiles, "LONGEST_LINE", 100_000)
    monkeypatch.setattr(json_stream, "LONGEST_RECORD", 100_000)
    record = f'{{"authors": [], "unread": "{"x" * 100_001}"}}'
    assert "longer than" in refusal(opening + record + closing)


def test_the_encoding_option_overrides_the_guess(only, refusal):
    content = "authors\nŁucja Wąs\n".encode("cp1250")
    assert only(content, encoding="cp1250").authors == ["Łucja Wąs"]
    assert refusal(content, encoding="utf-8").startswith("line 2: not utf-8 text")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_may_be_longer_than_the_sample_that_tells_its_encoding(read, monkeypatch, encoding):
    text = "key,authors\n" + "".join(f"{number},𠮷巧伦\n" for number in range(40))
    for size in range(100, 112):
        monkeypatch.setattr(textfiles, "_SAMPLE", size)
        assert [r.authors for r in read(text.encode(encoding)).values()] == [["𠮷巧伦"]] * 40


def test_an_endless_line_is_refused(refusal, monkeypatch):
    monkeypatch.setattr(textfiles, "LONGEST_LINE", 100_000)
    assert "line 2: longer than" in refusal(gzip.compress(b"authors\n" + b"x" * 300_000))


def test_a_folder_gives_its_bibliographies(save, tmp_path):
    for name in ("in/b.xml", "in/deeper/a", "in/.hidden", "in/dblp.dtd", "in/README", "other/c"):
        save(XML, name)
    (tmp_path / "in/link").symlink_to(tmp_path / "other")
    assert [path.name for path in input_files(tmp_path / "in")] == ["b.xml", "a"]
    assert list(ingest(tmp_path / "in").sources) == ["a"]


def test_each_file_has_its_own_prevailing_order(save, records_of):
    paths = [
        save("key,authors\nmedical,Wei LI; Okvale TR; Morlund T\n", "medical"),
        save("key,authors\nfull,Wei LI; Tavi Morlund\n", "full"),
    ]
    found = records_of(ingest(paths))
    assert (found["medical"].names[0], found["full"].names[0]) == ("l i wei", "wei li")
    assert found["medical"].authors[0] == found["full"].authors[0] == "Wei LI"
    assert records_of(ingest(paths, name_order="given-first"))["medical"].names[0] == "wei li"


def test_the_manual_names_every_format_field_and_limit():
    page = (Path(__file__).parents[2] / "docs/input-formats.md").read_text()
    assert not [name for name in (*FORMATS, *FIELDS) if f"`{name}`" not in page]
    limits = {
        value
        for module in (record, latex, xml_stream, textfiles)
        for name, value in vars(module).items()
        if re.match("LONGEST_|MOST_|DEEPEST_", name)
    }
    assert not [limit for limit in limits if f" {limit:,} " not in page]


def test_no_escape_character_of_a_key_reaches_the_terminal(cli, save, tmp_path):
    path = save("key,authors,title\na\x1b[2J,Bo Lund,Tides\na\x1b[2J,Al Oste,Kelp\n")
    warned = cli("ingest", path, "-o", tmp_path / "corpus.npz").stderr
    failed = cli("ingest", path, "-o", tmp_path / "c", "--column", "title=\x1b[2J", code=1).stderr
    assert "different papers" in warned and "\x1b" not in warned
    assert "no column is called \\u001b[2J" in failed
