import numpy as np
import pytest
from scipy import sparse

from ldadual.columns.arrays import group_by
from ldadual.columns.sparse import counted_cells, rows_between, summed_rows, times


@pytest.mark.parametrize("seed", range(10))
def test_summed_rows_are_a_product_with_the_memberships(seed):
    rng = np.random.default_rng(seed)
    matrix = (rng.random((9, 6)) * (rng.random((9, 6)) < 0.4)).astype(np.float32)
    group = rng.integers(5, size=9)
    summed = summed_rows(sparse.csr_array(matrix), *group_by(group, 5))
    expected = (group == np.arange(5)[:, None]) @ matrix
    assert summed.nnz == np.count_nonzero(expected)
    np.testing.assert_allclose(summed.toarray(), expected, rtol=1e-6)


@pytest.mark.parametrize("width", [0, 1, 17, 64])
def test_the_product_is_scipys(width):
    rng = np.random.default_rng(width)
    cells = (rng.random((9, 40)) * (rng.random((9, 40)) < 0.4)).astype(np.float32)
    matrix, dense = sparse.csr_array(cells), rng.random((40, width), np.float32)
    np.testing.assert_allclose(times(matrix, dense), matrix @ dense, rtol=1e-6)


@pytest.mark.parametrize("count", [0, 5, 400])
def test_counted_cells_are_a_histogram(count):
    rng = np.random.default_rng(count)
    row, column = rng.integers(9, size=count), rng.integers(6, size=count, dtype=np.uint16)
    expected = np.bincount(6 * row + column, minlength=60).reshape(10, 6)
    counted = counted_cells(row.astype(np.int32), np.bincount(row, minlength=10), column, 6)
    assert counted.toarray().tolist() == expected.tolist()
    assert counted.has_canonical_format and counted.nnz == np.count_nonzero(expected)


@pytest.mark.parametrize(("first", "end"), [(0, 0), (0, 2), (3, 20), (20, 20)])
def test_rows_between_are_a_slice_that_shares_its_cells(first, end):
    matrix = sparse.csr_array(np.random.default_rng(0).integers(3, size=(20, 5)))
    rows = rows_between(matrix, first, end)
    assert np.array_equal(rows.toarray(), matrix.toarray()[first:end])
    assert np.shares_memory(rows.data, matrix.data) == (first < end)
