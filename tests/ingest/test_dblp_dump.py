"""The short cut for dblp's dump gives what the XML parser gives, or gives way to it."""

import random

import pytest

from ldadual.errors import UserError
from ldadual.ingest.formats import dblp_dump
from ldadual.ingest.stage import ingest

FIELDS = [
    "<author>Bo Lund</author>",
    "<author>Zo&euml; O&apos;Oste 0002</author>",
    '<author orcid="0000-0002-1825-0097" pid="1/2">Ida  Kolm </author>',
    '<author aux="x">others</author>',
    "<author>et al.</author>",
    "<author/>",
    "<author>Eva <i>Dalm</i></author>",
    "<editor>Al Oste</editor>",
    "<title>Tides &amp;amp; <i>reefs<sub>2</sub></i> &lt;3 > &#233;&#x4e2d;</title>",
    "<title> Kelp\n\tbeds e\u0301 </title>",
    "<year>2001</year>",
    "<year></year>",
    "<journal>Reef  Letters</journal>",
    "<booktitle></booktitle>",
    "<school>Tide School</school>",
    '<ee type="oa">https://doi.org/10.1000/A%20b</ee>',
    "<ee>https://reef.example/doi</ee>",
    "<doi>10.1000/c</doi>",
    "<pages>1-2</pages>",
]
RECORDS = [
    '<article mdate="2020-01-01" key="k/{}">{}</article>',
    '<phdthesis key="k/&eacute;{}">\n{}\n</phdthesis>',
    '<www key="homepages/{}">{}</www>',
    '<www key="homepages/{}" publtype="disambiguation">{}</www>',
    '<www key="page/{}">{}</www>',
]
SLIPS = [
    *"<>&\"'/= \n\1\ufffe",
    *("&nothing;", "&#0;", "&#97;", "&#xD800;", "&Tab;", "]]>", "<!-- a -->", "<![CDATA[<]]>"),
    *("<i>", "</i>", "<www></www>", "<data/>", ' key="2"', ' xmlns="a"', "<i>1</i>", "a" * 2_001),
]


def dump(draw):
    records = (
        draw.choice(RECORDS).format(number, "".join(draw.choices(FIELDS, k=draw.randrange(8))))
        for number in range(4)
    )
    return "<dblp>\n" + "\n".join(records) + "\n</dblp>\n"


@pytest.fixture
def both_ways(monkeypatch):
    """Checks that a file is read, or refused, alike. Says whether the short cut took it."""
    table_of = dblp_dump.table_of

    def check(path):
        outcomes, tables = [], []

        def noting(*given):
            tables.append(table_of(*given))
            return tables[-1]

        for way in (noting, lambda *given: None):
            monkeypatch.setattr(dblp_dump, "table_of", way)
            try:
                outcomes.append(ingest(path).digest)
            except UserError as error:
                outcomes.append(str(error))
            if not any(tables):
                return False
        assert outcomes[0] == outcomes[1], path.read_text(errors="replace")
        return True

    return check


def test_plain_records_take_the_short_cut(both_ways, save):
    draw = random.Random(0)
    assert all(both_ways(save(dump(draw))) for _ in range(30))


def test_a_slip_anywhere_changes_nothing_between_the_two(both_ways, save):
    draw, taken = random.Random(1), []
    for slip in SLIPS * 4:
        text = dump(draw)
        place = draw.randrange(len(text))
        taken.append(both_ways(save(text[:place] + slip + text[place + draw.randrange(2) :])))
    assert any(taken) and not all(taken)


def test_a_real_dump_takes_the_short_cut(both_ways, shared):
    assert both_ways(shared / "formats" / "dblp-dump-2026.xml")
