"""The tables that users write, as they save them. All names are invented."""

import gzip
import random

import pytest

from ldadual.errors import UserError
from ldadual.files.tables import (
    FORMULA_STARTS,
    escape_cell,
    read_keys,
    read_table,
    unescape_cell,
    whole_number,
)

CLEAN = 'record,person,note\nk1,Zoë,"a, b"\nk2,p2,\n'


@pytest.fixture
def rows(tmp_path):
    def read(content):
        path = tmp_path / "table"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_table(path, required=("record", "person"), optional=("note", "absent")))

    return read


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        gzip.compress(CLEAN.encode(), mtime=0),
        CLEAN.replace("ë", "e\u0308"),
        "sep=;\nrecord;person;note\nk1;Zoë;a, b\nk2;p2\n",
        "record\tperson\tnote\t\nk1\tZoë\ta, b\t\nk2\tp2\t\t\n",
        'My labels,,\n,,\n Note ,PERSON,Record\n\n"a, b", Zoë ,k1\n,,\n,p2,k2',
        'record, person, note\nk1, Zoë, "a, b"\n\ufeffrecord,person,note\nk2, p2,\n',
    ],
)
def test_a_table_reads_the_same_however_it_is_saved(rows, content):
    assert [cells for _, cells in rows(content)] == [
        ["k1", "Zoë", "a, b", ""],
        ["k2", "p2", "", ""],
    ]


def test_rows_know_their_lines(rows):
    found = rows('Title\nrecord,person\n\nk1,"two\nlines"\nk2,p2\n')
    assert [line for line, _ in found] == [4, 6]


def test_valid_utf8_is_never_left_to_a_guess(rows):
    assert rows(f"record,person\nk1,{'弓钵瓜惫' * 5}\n")[0].cells[1] == "弓钵瓜惫" * 5


def test_quotes_between_tabs_may_be_text(rows):
    found = rows('record\tperson\tnote\nk1\t"Bo" Lund\tx\nk2\t"Bo ""B"" Lund"\t"y\nz"\n')
    assert [row.cells[1:3] for row in found] == [['"Bo" Lund', "x"], ['Bo "B" Lund', "y\nz"]]


@pytest.mark.parametrize(
    "content, message",
    [
        ("record,name\nk1,x\n", "no header with the columns record, person"),
        ("record,person\nk1,Lund, Bo\n", "line 2: 3 cells under 2 headers"),
        ('record,person\nk1,"Lund\nk2,p2\n', "line 2: a quotation mark is never closed"),
        ("record,person,Person\nk1,a,b\n", "line 1: two columns are called person"),
        (b"PK\x03\x04 and so on", "workbook is cut off or damaged"),
    ],
)
def test_a_doubtful_table_is_refused_with_the_cause(rows, content, message):
    with pytest.raises(UserError, match=message):
        rows(content)


@pytest.mark.parametrize(
    "content",
    ["a/1\r\n\r\n -b \r\n", '# withdrawn\n"a/1"\n\'-b\n', "Title;Key\nTides;a/1\nReefs;'-b\n"],
)
def test_keys_come_one_a_line_or_in_a_column(tmp_path, content):
    (tmp_path / "keys").write_bytes(content.encode("utf-8-sig"))
    assert read_keys(tmp_path / "keys") == ["a/1", "-b"]


def test_whole_numbers():
    cells = ("3", "3.0", "3,00", "3.5", "1,000", "-1", "", "x")
    assert list(map(whole_number, cells)) == [3, 3, 3, None, None, None, None, None]


def test_escaping_is_reversible_and_leaves_no_formula():
    draw = random.Random(0)
    for _ in range(2000):
        text = "".join(draw.choices("='+-@\ta ", k=draw.randint(0, 4)))
        escaped = escape_cell(text)
        assert unescape_cell(escaped) == text
        assert not escaped.startswith(tuple("=+-@\t"))
        assert escaped == text or text.lstrip("'")[0] in FORMULA_STARTS
    assert escape_cell("'t Kolm, Sanne") == "'t Kolm, Sanne"
