"""dblp's XML and JSON, and its author ids. All names are invented."""

import json
import subprocess
import sys

import pytest

from ldadual.ingest.formats import xml_stream
from ldadual.ingest.stage import ingest


def article(*authors, key="a/1", body="<title>Tides</title>"):
    tagged = (name if name.startswith("<") else f"<author>{name}</author>" for name in authors)
    return f'<article key="{key}">{"".join(tagged)}{body}</article>\n'


def www(key, *authors, attributes=""):
    names = "".join(f"<author>{name}</author>" for name in authors)
    return f'<www key="{key}" {attributes}>{names}<title>Home Page</title></www>\n'


def dump(*records, prolog=""):
    return f"{prolog}<dblp>\n{''.join(records)}</dblp>\n"


@pytest.mark.parametrize(
    "prolog",
    [
        "",
        '<?xml version="1.0" encoding="ISO-8859-1"?>\n<!DOCTYPE dblp SYSTEM "dblp.dtd">\n',
        '\n<?xml version="1.0"?><!DOCTYPE other SYSTEM "C:\\Users\\me\\other.dtd">',
        '<!DOCTYPE dblp [<!ENTITY uuml "&#252;"> <!-- a > in a comment -->]>',
    ],
)
def test_named_entities_need_no_dtd(read, prolog):
    found = read(dump(article("Ilka Br&uuml;nnholt", key="a/&uuml;"), prolog=prolog))
    assert found["a/ü"].authors == ["Ilka Brünnholt"]


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8", "utf-8-sig", "utf-16"])
def test_xml_saved_again_under_its_old_declaration(only, encoding):
    text = dump(article("Ilka Brünnholt"), prolog='<?xml version="1.0" encoding="ISO-8859-1"?>')
    assert only(text.encode(encoding)).authors == ["Ilka Brünnholt"]


def test_an_unknown_entity_is_a_bad_record_with_its_line(read, refusal):
    text = dump(article("Bo Lund"), article("A &nosuch; B", key="a/2"), prolog="<!DOCTYPE dblp>\n")
    assert refusal(text).startswith("line 4: unknown entity &nosuch;")
    assert list(read(text, skip_bad=True)) == ["a/1"]


@pytest.mark.parametrize("size", [5, 1 << 16])
def test_only_the_record_with_an_unknown_entity_is_skipped(read, refusal, monkeypatch, size):
    monkeypatch.setattr("ldadual.files.text._CHUNK", size)
    bad = [article("B&no;", key="b/1"), article("Bo", key="b/&no;"), article(body="<i>&no;</i>")]
    good = [article("Bo Lund", key=f"g/{n}") for n in range(3)]
    text = dump(*(record for pair in zip(good, bad, strict=True) for record in pair))
    assert list(read(text.replace("\n", ""), skip_bad=True)) == ["g/0", "g/1", "g/2"]
    assert "after 99 others" in refusal(dump(*good, *bad * 50), skip_bad=True)


def test_entities_in_comments_and_cdata_are_left_alone(only):
    title = "<!-- &nosuch; <![CDATA[ --><title><![CDATA[R&D; &uuml; <b>]]> &amp;uuml;</title>"
    assert only(dump(article(body=title))).title == "R&D; &uuml; <b> &uuml;"


def test_text_is_whole_wherever_the_chunks_end(read, monkeypatch):
    body = "<title>A<![CDATA[&lt;]]><i>b</i> &eacute;</title>"
    text = dump(*(article("Br&uuml;nnholt", key=f"a/{n}", body=body) for n in range(9)))
    whole = read(text)
    for size in (1, 3, 7, 64):
        monkeypatch.setattr("ldadual.files.text._CHUNK", size)
        assert read(text) == whole
    assert len(whole) == 9 and whole["a/0"].title == "A&lt;b é"


@pytest.mark.parametrize(
    "declarations, cause",
    [
        ('<!ENTITY a "xx"><!ENTITY e "&a;&a;">', "must be plain text"),
        ('<!ENTITY e "&e;">', "must be plain text"),
        (f'<!ENTITY e "{"x" * 101}">', "at most 100 characters"),
        ('<!ENTITY e SYSTEM "{folder}/other">', "never opened"),
        ('<!ENTITY % e SYSTEM "file://{folder}/other"> %e;', "never opened"),
    ],
)
def test_an_entity_that_expands_or_names_a_file_is_refused(refusal, save, declarations, cause):
    folder = save("Bo Lund", "other").parent
    prolog = f"<!DOCTYPE dblp [{declarations.format(folder=folder)}]>"
    assert cause in refusal(dump(article("&e;"), prolog=prolog))


def test_a_dtd_beside_the_file_is_not_opened(refusal, save):
    dtd = save('<!ENTITY own "Bo Lund">', "own.dtd")
    assert "unknown entity" in refusal(
        dump(article("&own;"), prolog=f'<!DOCTYPE a SYSTEM "{dtd}">')
    )


@pytest.mark.parametrize(
    "markup, title",
    [
        ("Storing CO<sub>2</sub> in <i>porous</i> rock.", "Storing CO2 in porous rock."),
        ("<i>k</i>-Trees", "k-Trees"),
        ("<i>Two</i> <i>words</i>", "Two words"),
    ],
)
def test_a_title_is_read_through_its_markup(only, markup, title):
    assert only(dump(article(body=f"<title>{markup}</title>"))).title == title


def test_fields(only):
    author = '<author pid="9/1" orcid="0000-0002-1694-233x">Bo Lund</author>'
    body = "<editor>Ed Itor</editor><year>2019</year><journal>Reefs</journal>"
    body += "<ee>https://example.org/1</ee><ee>https://doi.org/10.1234/A%3C1</ee>"
    record = only(dump(article(author, "et al.", body=body)))
    assert (record.names, record.dblp) == (["bo lund", "et al,group"], ["dblp:9/1", ""])
    assert (record.orcids, record.doi) == (["0000-0002-1694-233X", ""], "10.1234/a<1")
    assert (record.year, record.venue) == (2019, "Reefs")


@pytest.mark.parametrize(
    "text, cause",
    [
        (dump(article("Bo Lund"), article("Bo Lund"))[:-30], "line 3: the XML is cut off"),
        (dump(article("Bo & Lund")), "line 2: malformed XML"),
        (dump(article(body="<i>" * 300 + "</i>" * 300)), "line 2: malformed XML: Excessive depth"),
        ("<!DOCTYPE html>\n<html><body>429</body></html>", "this is an HTML page"),
        ('<feed xmlns="urn:x"><entry/></feed>', "XML with the root <feed> holds no"),
        ("<result><hit><info><author>Bo</author></info></hit></result>", "line 1: this hit is not"),
    ],
)
def test_bad_xml_is_refused_with_its_place(refusal, text, cause):
    assert refusal(text).startswith(cause)


def test_an_endless_record_is_refused(refusal, monkeypatch):
    monkeypatch.setattr(xml_stream, "MOST_TAGS", 1000)
    assert "a record has more than" in refusal(dump(article(body="<a/>" * 150_000)))


def ids_by_spelling(path):
    corpus = ingest(path)
    return [
        (corpus.spellings[spelling], corpus.ids.values[own], bool(corpus.ids.curated[own]))
        if own >= 0
        else (corpus.spellings[spelling], None, False)
        for spelling, own in zip(corpus.spelling, corpus.ids.dblp, strict=True)
    ]


def test_a_homonym_number_is_an_id_and_a_bare_name_beside_it_is_a_bin(save):
    bare, alone = '<author pid="9/1">Tavi Morlund</author>', '<author pid="8/1">Bo Lund</author>'
    assert ids_by_spelling(save(dump(article("Tavi Morlund 0001", bare, alone)))) == [
        ("Tavi Morlund", "dblp:Tavi Morlund 0001", True),
        ("Tavi Morlund", None, False),
        ("Bo Lund", "dblp:8/1", False),
    ]


def test_homonym_numbers_change_nothing_but_ids(save):
    numbered = ingest(save(dump(article("Tavi Morlund 0002", "Bo Lund 0001"))))
    bare = ingest(save(dump(article("Tavi Morlund", "Bo Lund"))))
    for table in ("spellings", "forms", "names", "vocabulary"):
        assert list(getattr(numbered, table)) == list(getattr(bare, table))


@pytest.mark.parametrize("key, person", [("homepages/9/1", "dblp:9/1"), ("www/org/1", None)])
def test_only_a_home_page_joins_spellings(save, key, person):
    records = article("Bo Lund"), article("Bo Kolm", key="a/2"), www(key, "Bo Lund", "Bo Kolm")
    found = ids_by_spelling(save(dump(*records)))
    assert found == [("Bo Lund", person, bool(person)), ("Bo Kolm", person, bool(person))]


def test_a_pid_names_a_numbered_spelling_everywhere_and_a_bin_nobody(save):
    records = (
        article('<author pid="9/1-1">Bo Lund 0001</author>', '<author pid="7/7">Al Oste</author>'),
        article("Bo Lund 0001", key="a/2"),
        www("homepages/7/7", "Al Oste", attributes='publtype="disambiguation"'),
    )
    assert [own for _, own, _ in ids_by_spelling(save(dump(*records)))] == [
        *("dblp:9/1-1", None, "dblp:9/1-1")
    ]


def test_search_results_as_json(read):
    sole = {"@pid": "9/1", "text": "Dara O&apos;Pellwick 0001"}
    hits = [
        {"info": {"key": "a/1", "authors": {"author": sole}, "venue": ["Reefs", "LNCS"]}},
        {"info": {"key": "a/2", "authors": {"author": ["Bo Lund", "Al Oste"]}, "year": "2019"}},
    ]
    found = read(json.dumps({"result": {"hits": {"hit": hits}}}, indent=1))
    assert (found["a/1"].authors, found["a/1"].dblp) == (["Dara O'Pellwick"], ["dblp:9/1"])
    assert (found["a/1"].venue, found["a/2"].authors) == ("Reefs", ["Bo Lund", "Al Oste"])


def test_half_a_million_records_with_entities_trip_no_guard(save):
    record = '<book key="{}"><author>Br&uuml;nnh&ouml;lt</author></book>\n'
    corpus = ingest(save(dump(*map(record.format, range(500_000)))))
    assert (corpus.records, list(corpus.spellings)) == (500_000, ["Brünnhölt"])


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
def test_memory_stays_flat_over_a_million_home_pages(save):
    page = '<www key="homepages/{0}"><author>Bo Lund{0}</author></www>\n'
    small = save(dump(article("Bo Lund")), "small")
    large = save(dump(*map(page.format, range(1_000_000)), article("Bo Lund")), "large")
    program = (
        "import re, sys; from ldadual import Workers, ingest\n"
        "for path in sys.argv[1:]:\n"
        "    records = ingest(path, workers=Workers(2)).records\n"
        "    print(records, re.search(r'VmHWM:\\s*(\\d+)', open('/proc/self/status').read())[1])"
    )
    output = subprocess.check_output([sys.executable, "-c", program, small, large], text=True)
    _, before, records, after = map(int, output.split())
    assert records == 1 and after - before < 60_000  # kilobytes: the pieces that are under way


def test_the_summary_counts_web_pages(cli, save, tmp_path):
    path = save(f"<dblp>{article('Bo Lund')}{www('www/org/1', 'Bo Lund')}</dblp>")
    said = cli("ingest", path, "-o", tmp_path / "corpus.npz").stderr
    assert "1 record, 1 www or person record (not publications)" in said
