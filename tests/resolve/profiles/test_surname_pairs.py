"""The kernels behind the proposals of two surnames, against plain twins."""

from collections import defaultdict
from itertools import combinations

import numpy as np
import pytest

from ldadual.columns.arrays import offsets
from ldadual.kernels.coauthors import drop_namesakes, pairs_by_key


def rows_of(start, items):
    return [items[a:b].tolist() for a, b in zip(start, start[1:], strict=False)]


@pytest.mark.parametrize("seed", range(20))
def test_pairs_by_key_agrees_with_a_plain_twin(seed):
    random, rows, most = np.random.default_rng(seed), 3 * seed, 3
    start = offsets(random.integers(5, size=rows))
    key = random.integers(-1, 8, size=start[-1], dtype=np.int32)
    group = np.sort(random.integers(4, size=rows, dtype=np.int32))
    person = random.integers(7, size=rows, dtype=np.int32)
    first = defaultdict(dict)
    for row, keys in enumerate(rows_of(start, key)):
        for each in set(keys) - {-1}:
            first[group[row], each].setdefault(person[row], row)
    expected = [
        [held[lower], held[higher], each]
        for (_, each), held in first.items()
        if len(held) <= most
        for lower, higher in combinations(sorted(held), 2)
    ]
    assert sorted(pairs_by_key(start, key, group, person, 8, most).T.tolist()) == sorted(expected)


@pytest.mark.parametrize("seed", range(10))
def test_drop_namesakes_agrees_with_a_plain_twin(seed):
    random, rows = np.random.default_rng(seed), 4 * seed
    start = offsets(random.integers(5, size=rows))
    other = random.integers(30, size=start[-1], dtype=np.int32)
    name = random.integers(4, size=30, dtype=np.int32)
    own = random.integers(-1, 4, size=rows, dtype=np.int32)
    expected = [
        [mention for mention in row if ours not in (-1, name[mention])]
        for ours, row in zip(own, rows_of(start, other), strict=True)
    ]
    assert drop_namesakes(start, other, own, name) == start[-1]
    assert rows_of(start, other) == expected
