"""The shortcuts for plain names give what the full rules give. Every name here is invented."""

import random

import numpy as np
import pytest

from ldadual.columns.strings import Strings
from ldadual.ids.surnames import split_name, split_names
from ldadual.ingest import author_names, bylines
from ldadual.names import ornaments, parsing

ORDINARY = "Lund Bo Oste Ånn Müller Ng Li van De A A. D D. B. MD".split()
TELLING = [
    *bylines._GROUP_WORDS,
    *ornaments._SURE_DEGREES,
    *ornaments._LIKELY_DEGREES,
    *ornaments._EDITORS,
    *parsing._NOT_PLAIN,
    *"task-force et-al and-others none null ed ph-d bsc anonymous ks 0001".split(),
]


@pytest.fixture(scope="module")
def spellings():
    draw = random.Random(0)

    def part():
        words = (draw.choice(draw.choice([ORDINARY, ORDINARY, TELLING])) for _ in range(3))
        cased = [word.replace("-", " ").title() if word in TELLING else word for word in words]
        return draw.choice("   -").join(cased[: draw.randint(1, 3)])

    publishers = ["Assoc Comp, Machinery", "Iop, Publishing"]
    return publishers + [draw.choice([", ", ", ", " "]).join([part(), part()]) for _ in range(8000)]


def test_reading_an_author(spellings):
    assert sum(map(bool, map(bylines._PLAIN.fullmatch, spellings))) > 1000
    assert list(map(bylines.author_named, spellings)) == list(map(bylines._read_name, spellings))


def test_parsing_a_column_and_voting_on_its_order(spellings, monkeypatch):
    def parsed():
        columns = author_names._parse(None, (Strings.of(spellings), np.arange(len(spellings)) % 3))
        return [*map(list, columns), list(map(parsing.order_shown, spellings))]

    quickly = parsed()
    for module in (author_names, parsing):
        monkeypatch.setattr(module, "plain_words", lambda spelling, order: None)
    assert quickly == parsed()


def test_splitting_a_column_for_labels(spellings):
    inverted = [spelling for spelling in spellings if "," in spelling]
    names = [parsing.parse_name(text, group=row % 9 == 0) for row, text in enumerate(inverted)]
    columns = split_names(Strings.of(inverted), Strings.of(name.form for name in names))
    assert list(zip(*columns, strict=True)) == list(map(split_name, inverted, names))
