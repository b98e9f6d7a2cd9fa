"""The shortcuts for large corpora give what the plain way gives."""

from collections import Counter
from itertools import product

import numpy as np
import pytest

from ldadual.columns.strings import Strings
from ldadual.ids import pieces
from ldadual.ids.assignment import assign_ids
from ldadual.ids.display_names import display_names
from ldadual.ids.overlaps import count_pairs
from ldadual.ids.surnames import split_name, split_names
from ldadual.ids.trail import Trail
from ldadual.names.parsing import parse_name


@pytest.mark.parametrize("groups", [1, 20, 1000])
def test_pairs_are_counted_as_a_counter_does(groups):
    left, right = np.random.default_rng(groups).integers(0, [groups, 3], (200, 2)).T
    *pair, count = count_pairs(left, right)
    found = list(zip(zip(*pair, strict=True), count, strict=True))
    assert found == sorted(Counter(zip(left, right, strict=True)).items())


@pytest.fixture
def two_nights(corpus_of, persons_of, sample_records):
    """Gives the second night's corpus and both nights' ids. A surname makes a person."""
    retitled = sample_records[10] | {"title": "Lichens on basalt"}
    corpora = corpus_of(sample_records[:60]), corpus_of([retitled, *sample_records[11:90]])

    def assign():
        ids = [None]
        for corpus in corpora:
            surnames = [corpus.names[name].split()[-1] for name in corpus.name]
            persons = persons_of(corpus, np.unique(surnames, return_inverse=True)[1])
            ids.append(assign_ids(corpus, persons, ids[-1]))
        return corpora[1], *ids[1:]

    return assign


def test_the_size_of_the_pieces_changes_nothing(two_nights, monkeypatch):
    whole = [ids.digest for ids in two_nights()[1:]]
    monkeypatch.setattr(pieces, "ROWS", 3)
    assert [ids.digest for ids in two_nights()[1:]] == whole


def test_what_is_taken_over_equals_what_is_worked_out_anew(two_nights):
    corpus, _, ids = two_nights()
    names = display_names(corpus.spellings, corpus.forms, corpus.spelling, ids.label)
    assert list(ids.names) == list(names)
    for field, column in vars(Trail.of(corpus)).items():
        if isinstance(column, np.ndarray):
            assert np.array_equal(getattr(ids.trail, field), column), field


def test_a_plain_name_with_a_comma_is_split_as_any_other():
    words = "Oste Søren Ann-Mei Oste-Jr Ks Ph D. Ed Eds Phd Msc Dr Jr Ma Van".split()
    shapes = "{}, {} {}", "{} {}, {}"
    spellings = [shape.format(*three) for shape in shapes for three in product(words, repeat=3)]
    names = list(map(parse_name, spellings))
    found = split_names(Strings.of(spellings), Strings.of(name.form for name in names))
    assert list(zip(*found, strict=True)) == list(map(split_name, spellings, names))
