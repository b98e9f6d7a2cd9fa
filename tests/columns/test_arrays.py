from collections import Counter
from functools import partial

import numpy as np
import pytest

from ldadual.columns.arrays import (
    among,
    ascending,
    counts_of,
    distinct,
    gather,
    group_by,
    locate,
    look_up,
    matches,
    occurring,
    offsets,
    owners,
    ranked,
    renumber,
    scattered,
    take_rows,
    tallied,
    values_by_group,
)


@pytest.mark.parametrize("seed", range(20))
def test_row_operations_agree_with_lists(seed):
    rng = np.random.default_rng(seed)
    rows = [rng.integers(100, size=rng.integers(4)).tolist() for _ in range(rng.integers(1, 9))]
    items = np.array([item for row in rows for item in row], np.int64)
    start = offsets(np.array([len(row) for row in rows]))

    assert owners(start).tolist() == [number for number, row in enumerate(rows) for _ in row]
    wanted = rng.integers(len(rows), size=rng.integers(12))
    taken, where = take_rows(start, wanted)
    found = [items[where[a:b]].tolist() for a, b in zip(taken, taken[1:], strict=False)]
    assert found == [rows[number] for number in wanted]


def test_no_rows():
    start = offsets(np.zeros(0, np.int64))
    assert start.tolist() == [0]
    assert owners(start).size == 0


def test_groups_keep_their_members_order_and_may_be_empty():
    start, members = group_by(np.array([2, 0, 2, 0, 2]), 4)
    assert start.tolist() == [0, 2, 2, 5, 5]
    assert members.tolist() == [1, 3, 0, 2, 4]


@pytest.mark.parametrize("seed", range(20))
def test_counting_and_grouping_agree_with_plain_python(seed):
    label, value = np.random.default_rng(seed).integers(7, size=(2, 3 * seed), dtype=np.int32)
    assert counts_of(label, 3).tolist() == np.bincount(label, minlength=3).tolist()
    assert group_by(label, 0)[1].tolist() == sorted(range(len(label)), key=label.__getitem__)
    start, values, times = values_by_group(label, value)
    found = list(zip(zip(owners(start), values, strict=True), times, strict=True))
    assert found == sorted(Counter(zip(label, value, strict=True)).items())


@pytest.mark.parametrize("seed", range(6))
def test_scattering_keeps_the_last_value_of_each_index(seed):
    values, index = np.random.default_rng(seed).integers(-1, 9, size=(2, 4 * seed))
    last = dict(zip(index, values, strict=True))
    assert scattered(values, index, 9).tolist() == [last.get(row, -1) for row in range(9)]


@pytest.mark.parametrize("index", [[0, 2], [0, -2], [0]])
def test_nothing_is_scattered_to_or_from_outside(index):
    with pytest.raises(IndexError):
        scattered(np.array([5, 6]), np.array(index), 2)


def test_a_negative_label_never_reaches_the_kernel():
    with pytest.raises(ValueError, match="negative"):
        group_by(np.array([1, -1]), 2)


def test_renumbering_follows_first_appearance():
    assert renumber(np.array([70, -3, 70, 5, -3])).tolist() == [0, 1, 0, 2, 1]


@pytest.mark.parametrize("seed", range(10))
def test_matches_are_all_the_equal_pairs(seed):
    rng = np.random.default_rng(seed)
    values = rng.integers(-(2**63), 2**63 - 1, 12)
    probes, entries = rng.choice(values, 3 * seed), rng.choice(values, 30 - 3 * seed)
    found = [pair for part in matches(probes, entries) for pair in zip(*part, strict=True)]
    assert sorted(found) == list(zip(*np.nonzero(probes[:, None] == entries), strict=True))


@pytest.mark.parametrize("kind", [np.int16, np.int32, np.int64, np.uint32, np.uint64])
@pytest.mark.parametrize("count", [0, 1, 17, 5000])
def test_sorting_agrees_with_numpy_however_the_values_crowd(kind, count):
    rng, limits = np.random.default_rng(count), np.iinfo(kind)
    spread = rng.integers(limits.min, limits.max, count, kind, endpoint=True)
    for values in (spread, spread >> rng.integers(0, limits.bits, count, kind), spread % 3):
        unique, first, rank, times = np.unique(values, True, True, True)
        ordered, order = ascending(values)
        assert order.tolist() == np.argsort(values, kind="stable").tolist()
        assert ordered.dtype == kind and ordered.tolist() == sorted(values.tolist())
        found = (distinct(values), *ranked(values), *tallied(values))
        for ours, theirs in zip(found, (unique, unique, first, rank, unique, times), strict=True):
            assert ours.tolist() == theirs.tolist()
        assert among(values, spread[::2]).tolist() == np.isin(values, spread[::2]).tolist()


def test_fractions_are_refused_and_not_cut_to_whole_numbers():
    with pytest.raises(TypeError):
        distinct(np.array([0.25, 0.5]))


def test_gathering_can_cut_rows_short_and_then_takes_minus_one_for_none():
    item, start = gather(np.arange(10, 16), np.array([0, 1, 1, 6]), np.array([2, -1, 1, 0]), 2)
    assert (item.tolist(), start.tolist()) == ([11, 12, 10], [0, 2, 2, 2, 3])


@pytest.mark.parametrize(
    ("start", "row", "most"),
    [
        ([0, 3], -1, None),
        ([0, 3], -2, 1),
        ([0, 3], 1, 1),
        ([0, 4], 0, 1),
        ([2, 1], 0, 1),
        ([-1, 1], 0, 1),
    ],
)
def test_no_row_is_gathered_from_outside_the_items(start, row, most):
    with pytest.raises(IndexError):
        gather(np.arange(3), np.array(start), np.array([row]), most)


def test_falling_offsets_never_reach_the_kernel():
    with pytest.raises(ValueError, match="falling"):
        owners(np.array([0, 9, 2]))


@pytest.mark.parametrize("kind", ["?", "i2", "f4", "u8"])
def test_looking_up_is_indexing_with_a_value_for_minus_one(kind):
    random = np.random.default_rng(0)
    values = random.integers(3, size=80).astype(kind)[::2]
    index = random.integers(-1, 40, 60, np.int32)
    found = look_up(values, index, 1)
    assert found.dtype == values.dtype
    assert found.tolist() == [values[row] if row >= 0 else 1 for row in index]
    assert occurring(index, 41).tolist() == [group in index for group in range(41)]
    for operation in (partial(look_up, values), partial(occurring, groups=40)):
        with pytest.raises(IndexError):
            operation(np.append(index, np.int32(41)))


@pytest.mark.parametrize("seed", range(6))
def test_values_are_located_whether_or_not_they_keep_their_order(seed):
    random = np.random.default_rng(seed)
    table = random.permutation(400).astype(np.uint64) << np.uint64(55)
    wanted = np.delete(table, [*random.integers(400, size=10), *range(200, 200 + 5 * seed)])
    wanted = np.insert(wanted, random.integers(300, size=9), np.append(table[:4], table[:5] + 1))
    wanted = wanted if seed % 3 else random.permutation(wanted)
    place = {value: row for row, value in enumerate(table.tolist())}
    assert locate(wanted, table).tolist() == [place.get(value, -1) for value in wanted.tolist()]


@pytest.mark.parametrize("limit", [1, 64, 5000, 1 << 30])
def test_ranking_agrees_with_numpy_for_dense_values_and_sparse(limit):
    values = np.random.default_rng(limit).integers(limit, size=300, dtype=np.int32)
    expected = np.unique(values, return_index=True, return_inverse=True)
    assert [part.tolist() for part in ranked(values)] == [part.tolist() for part in expected]
