"""The kernels of ext/comparing.pyx against dense arithmetic."""

import numpy as np
import pytest
from scipy import sparse

from ldadual.columns.arrays import group_by, offsets
from ldadual.evidence.topic_space import unit_rows
from ldadual.kernels import comparing
from ldadual.resolve.profiles.features import RIVALRY, TOPIC_WEIGHT

PROFILES, TOKENS, KINDS = 30, 40, 3


@pytest.fixture
def made():
    class Made:
        random = np.random.default_rng(3)
        present = random.random((PROFILES, TOKENS)) < 0.2
        counts = (present * random.choice([0.5, 1, 4], present.shape)).astype(np.float32)
        matrix = sparse.csr_array(counts)
        kind = random.integers(0, KINDS, TOKENS).astype(np.uint8)
        weight, chance = random.uniform(0.1, 0.9, (2, TOKENS)).astype(np.float32) * [[5], [1]]
        weight, chance = weight.astype(np.float32), chance.astype(np.float32)
        size = np.sort(random.integers(1, 7, PROFILES)).astype(np.int32)[::-1].copy()
        left, right = (side.astype(np.int32) for side in np.triu_indices(PROFILES, 1))
        value, totals = comparing.normalise(
            matrix.indptr, matrix.indices, matrix.data, kind, weight, KINDS
        )
        rows = (matrix.indptr, matrix.indices, value)
        of_kind = kind[:, None] == np.arange(KINDS)
        raw = np.minimum(counts, np.sqrt(counts)) * weight
        unit = raw / np.sqrt(1 + raw**2 @ of_kind)[:, kind]

    return Made


def test_normalise(made):
    assert np.allclose(made.value, made.unit[made.present])
    assert np.allclose(made.totals, [made.counts, made.counts.clip(max=1)] @ made.of_kind)


def test_overlaps(made):
    a, b = made.counts[made.left], made.counts[made.right]
    block_size = np.full(PROFILES, made.size.sum(), np.int32)
    rest = block_size[0] - made.size[made.left] - made.size[made.right] + 5
    in_left = a / (made.size[made.left, None] + 2)
    in_rest = (made.counts.sum(axis=0) - a - b) / rest[:, None]
    expected = [
        made.unit[made.left] * made.unit[made.right],
        made.weight * np.minimum(1, np.minimum(a, b)),
        b * np.log1p(in_left / made.chance),
        b * np.log1p(in_left / (made.chance + in_rest)),
    ]
    described = (made.kind, made.weight, made.chance, made.size, block_size)
    found = comparing.overlaps(
        made.rows, made.matrix.data, *described, made.left, made.right, KINDS
    )
    assert np.allclose(found, [(part @ made.of_kind).T for part in expected], atol=1e-5)


def test_bridges(made):
    edges = made.random.random((TOKENS, TOKENS)) < 0.05
    graph, share = sparse.csr_array(edges), 1 / np.sqrt(1 + edges.sum(axis=1))
    reach = ((made.present * share) @ edges)[made.left] * made.present[made.right]
    found = comparing.bridges(*made.rows[:2], graph.indptr, graph.indices, made.left, made.right)
    first_few = made.present & (made.present.cumsum(axis=1) <= 8)
    further = ((made.present * share) @ edges) @ ((first_few * share) @ edges).T
    expected = [(reach > 0).sum(axis=1), reach @ share, further[made.left, made.right]]
    assert np.allclose(found, expected, atol=1e-5)


def test_localise_keeps_tokens_equal_within_a_block_only(made):
    block = np.arange(PROFILES, dtype=np.int32) // 7
    token, origin = comparing.localise(*made.rows[:2], block)
    assert np.array_equal(origin[token], made.matrix.indices)
    of_item = np.repeat(block, np.diff(made.matrix.indptr))
    assert (
        len(origin) == len(set(zip(of_item, made.matrix.indices, strict=True))) == len(set(token))
    )


def nearest(made, budget):
    vector = unit_rows(made.random.normal(size=(PROFILES, 16)).astype(np.float32))
    slot = (np.arange(PROFILES) % 3).astype(np.int32)
    related = np.array([[1, 1, 1], [1, 1, 0], [1, 0, 1]], bool)
    postings = sparse.csr_array((made.value, *made.rows[1::-1])).tocsc()
    partners, summary = comparing.nearest(
        made.rows,
        (postings.indptr, postings.indices, postings.data),
        np.ones(TOKENS, np.float32),
        vector,
        made.size,
        (np.arange(PROFILES + 1), slot),
        (offsets(related.sum(axis=1)), np.nonzero(related)[1].astype(np.int32)),
        group_by(slot, 3),
        np.arange(PROFILES, dtype=np.int32),
        4,
        budget,
    )
    rival = related[slot][:, slot] & ~np.eye(PROFILES, dtype=bool)
    return partners, dict(zip(RIVALRY, summary.T, strict=True)), rival, vector


def test_nearest(made):
    partners, summary, rival, vector = nearest(made, 1000)
    local, topic = made.unit @ made.unit.T, vector @ vector.T
    both = np.where(rival, local + TOPIC_WEIGHT * topic, -9)
    assert np.array_equal(partners[:, :4], np.argsort(0.1 / made.size - both)[:, :4])
    assert np.array_equal(made.size[partners[:, 4]], (rival * made.size).max(axis=1))
    expected = {
        "rivals": rival.sum(axis=1),
        "rival_mentions": rival @ made.size,
        "loners": rival @ (made.size == 1).astype(int),
        "strangers": (rival & (made.size >= 3) & (topic < 0.15)).sum(axis=1),
        "mean_topic": (rival * topic).sum(axis=1) / rival.sum(axis=1),
        "best_local": (rival * local).max(axis=1),
        "second_both": np.sort(both)[:, -2],
    }
    for name, column in expected.items():
        assert np.allclose(summary[name], column, atol=1e-5), name
    left, right = made.left, made.right
    assert np.allclose(comparing.dots(vector, vector, left, right), topic[left, right], atol=1e-6)


def test_nearest_on_a_small_budget_still_offers_only_rivals(made):
    partners, summary, rival, _ = nearest(made, 5)
    row, column = np.nonzero(partners >= 0)
    assert len(row) > 4 * PROFILES and rival[row, partners[row, column]].all()
    assert np.abs(summary["rivals"] - rival.sum(axis=1)).max() <= 1


def test_shared_tokens_are_those_of_several_rows_and_come_both_ways(made):
    held = made.present & (np.arange(PROFILES) < 8)[:, None]
    rows = sparse.csr_array(made.counts * held)
    given = rows.indptr, rows.indices, 3 * rows.data, rows.data
    kept, counts, postings = comparing.shared_tokens(*given, TOKENS)
    expected = made.counts * held * (held.sum(axis=0) > 1)
    assert 0 < len(counts) == np.count_nonzero(expected) < rows.nnz
    assert (3 * counts).tolist() == kept[2].tolist()
    for layout, arrays in ((sparse.csr_array, kept), (sparse.csc_array, postings)):
        matrix = layout(arrays[::-1], held.shape)
        assert matrix.has_canonical_format and matrix.toarray().tolist() == (3 * expected).tolist()


def test_translated_rows_lose_the_tokens_that_have_no_translation(made):
    into = (np.arange(TOKENS) % 5 - 2).astype(np.int32)
    start, item = comparing.translated(*made.rows[:2], into)
    found = [row.tolist() for row in np.split(item, start[1:-1])]
    assert found == [[new for new in into[row] if new >= 0] for row in made.present]
