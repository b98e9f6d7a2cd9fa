"""A file that is read in pieces gives what it gives when it is read whole."""

import json
import logging
import random

import pytest

import ldadual
from ldadual.errors import UserError
from ldadual.ingest import inputs, pieces
from ldadual.ingest.formats import dblp_xml
from ldadual.ingest.stage import ingest
from ldadual.runtime.workers import Workers

COUNT = 1_500
DECOY = '</article>\n<article key="none">'


def objects():
    draw = random.Random(0)
    names = [f"{given} {surname}" for given in ("Bo", "Zoë", "A.") for surname in ("Lund", "Oste")]
    return [
        {"key": f"k{n}", "title": f"Tide {n} " + "reef " * 30, "authors": draw.sample(names, 2)}
        for n in range(COUNT)
    ]


def json_lines():
    return [json.dumps(fields) for fields in objects()]


def xml_lines():
    """A record a line. Comments and CDATA hold what looks like the place between two records."""
    lines = ['<?xml version="1.0"?>', '<!DOCTYPE dblp [<!ENTITY mine "é">]>', "<dblp>"]
    for n, fields in enumerate(objects()):
        authors = "".join(f"<author>{name}</author>" for name in fields["authors"])
        extra = {1: f"<!-- {DECOY} -->", 2: f"<![CDATA[{DECOY}]]>"}.get(n % 5, "&mine;")
        title = f"<title>{fields['title']}{extra.replace(chr(10), ' ')}</title>"
        lines.append(f'<article key="{fields["key"]}">{authors}{title}</article>')
    return [*lines, "</dblp>"]


@pytest.fixture
def cut_small(monkeypatch):
    """Calling it makes pieces small, and gives the list that they are noted in."""

    def cut(size=1_000, longest=pieces.LONGEST_PIECE):
        made = []

        def noting(source):
            for piece in pieces.pieces_of(source):
                made.append(piece)
                yield piece

        for module in (pieces, inputs):
            monkeypatch.setattr(module, "PIECE", size)
        monkeypatch.setattr(pieces, "LONGEST_PIECE", longest)
        monkeypatch.setattr(inputs, "pieces_of", noting)
        return made

    return cut


@pytest.mark.parametrize("lines, jobs", [(json_lines, 1), (xml_lines, 1), (xml_lines, 2)])
def test_pieces_give_the_same_corpus(save, cut_small, lines, jobs):
    path = save("\n".join(lines()))
    whole = ingest(path)
    made = cut_small()
    assert ingest(path, workers=Workers(jobs)).digest == whole.digest
    assert whole.records == COUNT and len(made) > 2


@pytest.mark.parametrize(
    "opening, closing", [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?a ", "?>")]
)
def test_no_cut_is_made_inside_markup(opening, closing):
    assert not dblp_xml.last_cut(f"<article>{opening}{DECOY}{closing}")
    assert dblp_xml.last_cut(f"<article>{opening}{closing}{DECOY}")


@pytest.mark.parametrize(
    "lines, fault",
    [
        (json_lines, '{"authors": 5}'),
        (json_lines, '{"authors": ['),
        (xml_lines, '<article key="x"><title>&nothing;</title></article>'),
        (xml_lines, '<article key="x"><title></article>'),
    ],
)
def test_a_fault_in_a_late_piece_is_told_with_its_line_in_the_file(save, cut_small, lines, fault):
    text = lines()
    text[1_199] = text[1_400] = fault
    path, messages = save("\n".join(text)), []
    for _ in range(2):
        with pytest.raises(UserError, match="input: line 1200: ") as caught:
            ingest([path, path.with_name("missing")], workers=Workers(1))
        messages.append(str(caught.value))
        cut_small()
    assert messages[0] == messages[1]


def test_warnings_come_back_from_other_processes_in_order(save, cut_small, caplog):
    text = json_lines()
    text[9] = text[1_199] = "{"
    paths = [save("\n".join(text), "a"), save("authors,title\nBo Lund,Reefs\n", "b")]
    cut_small()
    with caplog.at_level(logging.INFO, "ldadual"):
        assert ingest(paths, skip_bad=True, workers=Workers(2)).records == COUNT - 1
    assert caplog.messages[0].startswith(f"skipped {paths[0]}: line 10: ")
    assert caplog.messages[1].startswith(f"skipped {paths[0]}: line 1200: ")
    assert caplog.messages[2].startswith(f"{paths[0]}: jsonl, 1,498 records, 2 skipped")
    assert caplog.messages[3].startswith(f"{paths[1]}: table, 1 record")


def test_a_long_file_that_cannot_be_cut_is_streamed(save, cut_small):
    paths = [save(json.dumps(objects(), indent=1), "a"), save('{"authors": ["Al Oste"]}', "b")]
    whole = ingest(paths)
    made = cut_small(longest=100_000)
    assert ingest(paths, workers=Workers(1)).digest == whole.digest
    assert [piece.streamed for piece in made] == [True, False]


def test_the_summary_gives_the_share_of_mentions_with_each_field(save, caplog):
    authors = [
        {"name": "Bo Lund", "affiliation": "Reef Lab", "email": "bo@reef.example"},
        {"name": "Al Oste", "affiliation": "Tide Lab", "orcid": "0000-0002-1825-0097"},
        {"name": "Ida Kolm", "affiliation": "Tide Lab", "orcid": "0000-0002-1825-0098"},
        "Eva Dalm",
    ]
    with caplog.at_level(logging.INFO, "ldadual"):
        ingest(save(json.dumps({"authors": authors, "affiliations": ["Kelp Lab"]})))
    assert caplog.messages[0].endswith(
        "mentions with affiliation 75%, e-mail 25%, ORCID 25%; "
        "1 record with affiliations tied to no author"
    )


def test_records_in_memory_give_what_their_file_gives(save, records_of):
    from_file = ldadual.ingest(save("\n".join(json_lines()[:20])))
    assert records_of(ingest(objects()[:20])) == records_of(from_file)
    with pytest.raises(UserError, match='records: line 2: the record has no "authors"'):
        ingest([{"authors": []}, {"title": "Tides"}])
