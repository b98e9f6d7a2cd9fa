import json
import os
import subprocess
import sys

import pytest

from ldadual.files.output import inert, json_lines, table

HOSTILE = "a\x1b[2Jb\x07c\x9bd\u202ee"


def test_control_characters_are_written_as_escapes():
    assert inert(f"{HOSTILE}\n Zoë") == r"a\u001b[2Jb\u0007c\u009bd\u202ee\u000a Zoë"


def test_json_keeps_the_text_and_holds_no_control_character():
    text = "\n".join(json_lines({"title": HOSTILE}))
    assert json.loads(text) == {"title": HOSTILE}
    assert text.replace("\n", "").isprintable()


def test_a_table_aligns_wide_letters_and_leaves_numbers_as_written():
    assert table([("王伟", "1e5", 7), ("Wei", "007", 12)]).split("\n") == [
        "王伟  1e5   7",
        "Wei   007  12",
    ]


def test_no_command_prints_a_control_character(made_result, cli):
    authors = [f"Ann {HOSTILE}", f"Bo {HOSTILE}"]
    records = [
        {"key": f"k{HOSTILE}{n}", "title": HOSTILE, "venue": HOSTILE, "authors": authors}
        | {"year": 2000 + 5 * n}  # or they would be duplicates
        for n in (1, 2)
    ]
    result = made_result(records)
    one, other = map(result.corpus.mention_key, (0, 2))
    folder = made_result(records, [(one, other, 0.6)]).folder
    for command, *arguments in (["show", one], ["explain", one, other], ["topics"], ["review"]):
        text = cli(command, folder, *arguments).stdout
        assert "Ann a" in text
        assert text.replace("\n", "").isprintable()


@pytest.mark.parametrize("arguments", [["show", "Wei Chen"], ["topics", "--json"]])
def test_a_closed_pipe_ends_a_command_quietly(sample_result, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "ldadual", arguments[0], sample_result, *arguments[1:]]
    ended = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_a_table_has_ruled_headers_and_wraps_the_columns_that_have_a_width():
    assert table([("a", "one two three", 5), ("", "", 10)], ["", "A", "n"], [None, 7, None]) == (
        "    A          n\n--  -------  ---\na   one two    5\n    three\n              10"
    )
