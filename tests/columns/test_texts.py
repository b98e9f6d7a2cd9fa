"""The string kernels against plain Python."""

import random
from itertools import pairwise

import numpy as np
import pytest

from ldadual.columns import texts as columns
from ldadual.columns.dictionary import Lists
from ldadual.columns.strings import Strings


def random_texts(seed):
    draw = random.Random(seed)
    return ["".join(draw.choices("ab\0é湛😀", k=draw.randint(0, 3))) for _ in range(seed * 7)]


def plain_hash(text):
    value = 0xCBF29CE484222325
    for byte in text.encode():
        value = (value ^ byte) * 0x100000001B3 % 2**64
    for factor in (0xFF51AFD7ED558CCD, 0xC4CEB9FE1A85EC53):
        value = (value ^ value >> 33) * factor % 2**64
    return value ^ value >> 33


@pytest.mark.parametrize("seed", range(0, 40, 3))
def test_kernels_equal_their_plain_twins(seed):
    texts = random_texts(seed)
    strings, rows = columns.column_of(texts), np.arange(len(texts))
    assert list(strings) == texts
    assert columns.hashes(strings).tolist() == list(map(plain_hash, texts))
    assert columns.first_equal(strings).tolist() == list(map(texts.index, texts))
    assert columns.sort_rows(strings, rows).tolist() == sorted(rows, key=texts.__getitem__)
    spaced = [text.replace("a", " ") for text in texts]
    assert columns.spaces_in(Strings.of(spaced)).tolist() == [text.count(" ") for text in spaced]
    assert list(strings.take(rows[::-2])) == texts[::-2]
    parts = [Strings.of(part) for part in (texts[:5], [], texts[5:])]
    assert list(columns.take_joined(parts, rows[::-2])) == texts[::-2]
    table, index = columns.numbered(strings)
    assert list(table) == sorted(set(texts) - {""})
    assert [table[i] if i >= 0 else "" for i in index] == texts
    wanted = random_texts(5)
    assert columns.find_all(table, Strings.of(wanted)).tolist() == list(map(table.find, wanted))


def test_strings_that_start_alike_for_over_eight_bytes_are_sorted_stably():
    texts = [start + end for end in random_texts(30) for start in ("", "a" * 7, "a" * 8, "é" * 5)]
    rows = np.arange(len(texts))[::-1]
    found = columns.sort_rows(Strings.of(texts), rows)
    assert found.tolist() == sorted(rows, key=texts.__getitem__)


@pytest.mark.parametrize("seed", range(0, 40, 3))
def test_runs_are_those_that_translating_and_splitting_each_string_gives(seed):
    texts, table = random_texts(seed), bytes.maketrans(b"ab", b"\0B")
    runs, first = columns.runs_in(Strings.of(texts), np.frombuffer(table, np.uint8))
    expected = [text.replace("b", "B").replace("a", " ").replace("\0", " ") for text in texts]
    found = [list(runs)[a:b] for a, b in pairwise(first)]
    assert found == [text.split() for text in expected]


@pytest.mark.parametrize("row", [-1, 2])
@pytest.mark.parametrize("operation", [Strings.take, columns.sort_rows])
def test_a_bad_row_never_reaches_a_kernel(operation, row):
    with pytest.raises(IndexError):
        operation(Strings.of(["a", "b"]), np.array([row]))


def test_tidy_gives_one_line_of_composed_text():
    assert columns.tidy(" Zoe\u0308\xa0\n Harnevik\0\ud800") == "Zoë Harnevik"


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("separator", ["a", "bé"])
def test_splitting_and_gluing_agree_with_plain_python(seed, separator):
    texts = random_texts(seed)
    split = Lists.split(Strings.of(texts), separator)
    expected = [[part for part in text.split(separator) if part] for text in texts]
    assert list(map(split.texts, range(len(split)))) == expected
    glued = columns.glued(Strings.of(texts), Strings.of([separator]), Strings.of(texts[::-1]))
    assert list(glued) == [separator.join(pair) for pair in zip(texts, texts[::-1], strict=True)]


@pytest.mark.parametrize("later", [0, 3, 150])
def test_texts_are_found_in_a_sorted_table_as_in_any_other(later):
    draw = random.Random(later)
    texts = ["".join(draw.choices("abé", k=draw.randrange(6))) for _ in range(400)]
    rest = texts[-later:] if later < 10 else sorted(set(texts[-later:]))
    both = sorted(set(texts[:300])) + rest[:later] + ["c", "c"]
    assert columns.first_equal(Strings.of(both)).tolist() == list(map(both.index, both))
