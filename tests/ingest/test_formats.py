"""Every format: what is taken from it, how it may be saved, and damage to it."""

import json
import random

import pytest

from ldadual.errors import UserError
from ldadual.ingest.formats.tagged_vendors import TAGGED_VENDORS
from ldadual.ingest.options import FORMATS
from ldadual.ingest.stage import ingest
from tests.ingest.samples import ORCID, SAMPLES
from tests.sweeps import sweep

# The key, whether there are affiliations, an ORCID and a PubMed id, and the vendor's author id.
TAKEN = {
    "jsonl": ("k1", True, True, True, "id:2"),
    "csl-json": ("k1", True, True, True, ""),
    "openalex": ("W1", True, True, True, "openalex:A2"),
    "openalex page": ("W1", True, True, True, "openalex:A2"),
    "dblp-json": ("a/1", False, False, False, ""),
    "dblp-xml": ("a/1", False, True, False, ""),
    "bibtex": ("k1", False, False, False, ""),
    "bibtex of wos": ("WOS:01", True, True, False, "wos:A-2-2010"),
    "ris": ("10.1234/a1", False, False, False, ""),
    "wos": ("WOS:01", True, True, True, "wos:A-2-2010"),
    "wos table": ("WOS:01", True, True, True, "wos:A-2-2010"),
    "scopus": ("2-s2.0-1", True, False, True, "scopus:70002"),
    "pubmed": ("pmid:77", True, True, True, ""),
    "medline": ("pmid:77", True, True, True, ""),
    "endnote": ("10.1234/a1", False, False, False, ""),
    "endnote xml": ("10.1234/a1", False, False, False, ""),
    "cochrane": ("CN-01", False, False, True, ""),
    "embase-rows": ("10.1234/a1", True, False, True, ""),
    "openalex-text": ("10.1234/a1", True, True, True, "openalex:A2"),
    "ovid": ("77", True, True, True, ""),
    "ovid-labels": ("601", True, False, False, ""),
    "proquest": ("901", True, False, False, ""),
    **dict.fromkeys(("refworks", "noteexpress", "cnki"), ("10.1234/a1", False, False, False, "")),
    "table": ("k1", True, True, True, ""),
}
XML = ("dblp-xml", "pubmed", "endnote xml")
# Nothing marks the end of a record in these, so a lone one that is cut off looks whole.
OPEN_ENDED = ("table", "medline", "endnote", "embase-rows", *TAGGED_VENDORS)
each_sample = pytest.mark.parametrize("sample", SAMPLES)


def test_every_format_has_a_sample():
    assert {sample.split()[0] for sample in SAMPLES} == set(FORMATS)


@each_sample
def test_what_is_taken(read, sample):
    key, affiliations, orcid, pubmed, vendor = TAKEN[sample]
    found = read(SAMPLES[sample])
    assert list(found) == [key] and found == read(SAMPLES[sample], format=sample.split()[0])
    record = found[key]
    assert (record.title, record.venue) == ("Tides of porous rock", "Marine Notes")
    assert (record.year, record.doi, record.pubmed) == (2019, "10.1234/a1", 77 * pubmed)
    assert record.names == ["ilka brunnholt", "sannevander kolm"]
    assert record.affiliations == (["Reef Lab", "Tide Lab"] if affiliations else ["", ""])
    assert (record.orcids, record.vendor[1]) == (["", ORCID * orcid], vendor)


@each_sample
def test_saved_on_windows(read, sample):
    text = SAMPLES[sample]
    for encoding in ("utf-8-sig", "utf-16", "gb18030" if sample == "cnki" else "cp1252"):
        assert read(f"\n{text}\n".replace("\n", "\r\n").encode(encoding)) == read(text), encoding


@pytest.mark.parametrize("sample", [name for name in SAMPLES if name not in XML])
def test_files_joined_end_to_end(read, sample):
    assert read(f"\ufeff{SAMPLES[sample]}\n" * 2) == read(SAMPLES[sample])


@pytest.mark.parametrize("sample", [name for name in SAMPLES if name not in OPEN_ENDED])
def test_a_file_cut_off_is_refused(refusal, sample):
    text = SAMPLES[sample]
    assert "line " in refusal(text[: len(text) * 9 // 10 - 8], format=sample.split()[0])


@pytest.mark.parametrize("sample", ["medline", "cochrane", "embase-rows", "proquest"])
def test_a_second_record_that_is_cut_off_is_refused(refusal, sample):
    text = SAMPLES[sample]
    assert "cut off" in refusal(f"{text}\n{text[: text.index('Sanne')]}")


@pytest.mark.parametrize("wrong", FORMATS)
def test_a_wrong_format_option_is_no_empty_success(refusal, wrong):
    assert refusal("Notes on tides, by nobody.\n", format=wrong)


def test_one_paper_in_every_format_is_read_once_as_dblp_has_it(save, records_of):
    paths = [save(text, name) for name, text in SAMPLES.items()]
    corpus = ingest(paths)
    assert records_of(corpus)["a/1"].dblp == ["dblp:8/1", "dblp:9/1-1"] and corpus.records == 1
    assert ingest(paths[::-1]).digest == corpus.digest


def test_the_older_scopus_layout_with_a_row_longer_than_its_header(only):
    record = only(
        "Authors,Author(s) ID,Title,Authors with affiliations,Funding Text 1,PubMed ID,EID\n"
        '"Okvale T.R., Velkamp O., Jr., Wei LI",70001;70002;70003;,Tides,'
        '"Okvale, T.R., Reef Lab; Dock 2; Velkamp, O., Jr.; Wei, LI, Tide Lab",a,b,77,2-s2.0-1\n'
    )
    assert record.names == ["t r okvale", "o velkamp,jr", "l i wei"]
    assert record.affiliations == ["Reef Lab; Dock 2", "", "Tide Lab"]
    assert (record.vendor[2], record.pubmed) == ("scopus:70003", 77)


def test_web_of_science_gives_an_id_to_no_author_in_doubt(only):
    record = only(
        "AU\tTI\tCA\tC1\tRP\tOI\n"
        "Lund, B; Lund, BA; Oste, Al\tTides\tReef Survey\tReef Lab; Tide Lab\t"
        f"Oste, A (corresponding author), Tide Lab.\tLund, Bo/{ORCID}; Oste, Ana/{ORCID}\n"
    )
    assert record.orcids == ["", "", "", ""] and record.names[3] == "reef survey,group"
    assert record.affiliations == ["", "", "Tide Lab", ""]


def test_an_address_shared_by_many_authors_cannot_fill_the_memory(refusal):
    assert "addresses add up" in refusal(f"AU\tTI\tC1\n{'Lund, B; ' * 600}\tTides\t{'x' * 90_000}")


def test_pubmed_books_and_groups(only):
    record = only(
        "<PubmedArticleSet><PubmedBookArticle><BookDocument><PMID>5</PMID>"
        "<Book><BookTitle>Reefs</BookTitle><PubDate><Year>1993</Year></PubDate>"
        '<AuthorList Type="editors"><Author><LastName>Itor</LastName></Author></AuthorList></Book>'
        '<ArticleTitle>Tides</ArticleTitle><AuthorList Type="authors">'
        "<Author><LastName>Velkamp</LastName><Initials>OA</Initials><Suffix>Jr</Suffix></Author>"
        "<Author><CollectiveName>Reef Survey</CollectiveName></Author>"
        "</AuthorList></BookDocument></PubmedBookArticle></PubmedArticleSet>"
    )
    assert (record.title, record.venue, record.year) == ("Tides", "Reefs", 1993)
    assert record.names == ["o a velkamp,jr", "reef survey,group"]


@pytest.mark.parametrize(
    "line, cause",
    [
        ('{"authors": [', "malformed JSON"),
        ('{"title": "Tides"}', 'the record has no "authors"'),
        ('{"authors": "Bo Lund"}', '"authors" is text; expected a list'),
        ('{"authors": [{"name": " "}]}', 'an author has no "name"'),
        ("7", "a record is a number; expected an object"),
        ('{"authors": ' + "[" * 100_000, "the JSON is nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_json_line_stops_the_run_or_is_skipped(read, refusal, line, cause):
    text = f"{SAMPLES['jsonl']}{line}\n" + '{"key": "k2", "authors": ["Bo Lund"]}\n'
    assert refusal(text).startswith(f"line 2: {cause}")
    assert list(read(text, skip_bad=True)) == ["k1", "k2"]


def test_a_long_json_list_streams_and_keeps_its_line_numbers(read, refusal, monkeypatch):
    items = [{"id": n, "title": 'é"\\', "author": [{"literal": "Bo Lund"}]} for n in range(30)]
    text = json.dumps([*items, {"id": "x", "author": 1.5e-7}], indent=0)
    line = text.count("\n", 0, text.rindex("{")) + 1
    for size in (1, 5, 1000):
        monkeypatch.setattr("ldadual.files.text._CHUNK", size)
        assert refusal(text).startswith(f"line {line}: ")
        assert len(read(text, skip_bad=True)) == 30


def mutated(data, draw):
    data = bytearray(data)
    for _ in range(draw.randint(1, 3)):
        at, length = draw.randrange(len(data)), draw.choice((0, 1, 1, 4, 30))
        other = draw.randrange(len(data))
        marks = bytes(draw.choices(b"{}[]()<>&;,.\"'\\\n\t\0@%$#-/ 0\xff", k=draw.randint(1, 2)))
        data[at : at + length] = draw.choice((b"", marks, marks, data[other : other + 20]))
    return bytes(data)


def with_another_value(value, draw):
    """A copy of a JSON value with one part of another type."""
    if isinstance(value, dict | list) and value and draw.random() < 0.85:
        key = draw.choice(list(value) if isinstance(value, dict) else range(len(value)))
        copy = value.copy()
        copy[key] = with_another_value(value[key], draw)
        return copy
    return draw.choice((None, True, 7, 1e300, "", "\ud800", [], [None], [[]], {}, {"name": {}}))


@each_sample
def test_a_damaged_file_gives_a_corpus_or_one_line(save, sample):
    draw, text = random.Random(sample), SAMPLES[sample]
    trials = sweep(60 if sample in XML else 25, 200)  # most damage to XML is refused at once
    damaged = [mutated(text.encode(), draw) for _ in range(trials)]
    if text.startswith(("[", '{"')):
        values = (with_another_value(json.loads(text), draw) for _ in range(sweep(15, 100)))
        damaged += map(json.dumps, values)
    outcomes = set()
    for content in damaged:
        try:
            ingest(save(content), skip_bad=draw.random() < 0.3).check()
            outcomes.add("read")
        except UserError as error:
            assert "\n" not in str(error)
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize("ampersand", ["&", "&amp;", "&amp;amp;", "& amp;"])
@pytest.mark.parametrize(
    "text",
    [
        "@article{k1, author = {Lund, Bo}, title = {Tides}, affiliations = {ADDRESS}}",
        "TY  - JOUR\nAU  - Lund, Bo\nTI  - Tides\nAD  - ADDRESS\nER  - \n",
        "Authors,Title,Affiliations,Authors with affiliations,EID\n"
        'Lund B.,Tides,"ADDRESS","Lund B., ADDRESS",2-s2.0-1\n',
        'Author,Title,Affiliation\nBo Lund,Tides,"ADDRESS"\n',
    ],
    ids=["bibtex", "ris", "scopus", "table"],
)
def test_an_escaped_ampersand_does_not_end_an_address(text, ampersand, only):
    joined = " & amp;" if " " in ampersand else ampersand
    address = f"Sand {ampersand} Mud Lab, Reef A{joined}M University, Norway"
    record = only(text.replace("ADDRESS", address))
    assert record.affiliations == ["Sand & Mud Lab, Reef A&M University, Norway"]


def test_scopus_keeps_the_affiliations_of_authors_that_it_cut_off(save):
    reef, dune = "Reef Lab, Bergen, Norway", "Dune Institute, Nairobi, Kenya"
    corpus = ingest(
        save(
            "Authors,Title,Affiliations,Authors with affiliations,EID\n"
            f'Lund B.; Oste A.,Tides,"{reef}; {dune}","Lund B., {reef}; Oste A., {reef}",2-s2.0-1\n'
        )
    )
    assert [corpus.affiliations[row] for row in corpus.affiliation] == [reef, reef]
    assert corpus.record_affiliations.texts(0) == [dune]
