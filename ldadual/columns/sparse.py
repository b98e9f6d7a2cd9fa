"""Sparse matrices as plain arrays that can be stored and mapped, and their products and sums."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ldadual.columns.arrays import Float32, Int32, Int64, offsets
from ldadual.columns.checks import expect, expect_indices, expect_offsets
from ldadual.kernels import matrices


@dataclass(eq=False)
class SparseRows:
    """A CSR matrix. The entries of row `r` are at `start[r]:start[r + 1]` in `column`, `value`."""

    start: Int32
    column: Int32
    value: Float32
    shape: Int64

    @classmethod
    def of(cls, matrix: sparse.csr_array) -> "SparseRows":
        start, column = (
            part.astype(np.int32, copy=False) for part in (matrix.indptr, matrix.indices)
        )
        return cls(start, column, matrix.data, np.array(matrix.shape, np.int64))

    @cached_property
    def matrix(self) -> sparse.csr_array:
        """A SciPy matrix that shares these arrays."""
        return sparse.csr_array((self.value, self.column, self.start), tuple(self.shape))

    def __getitem__(self, rows: Any) -> sparse.csr_array:
        return self.matrix[rows]

    def check(self, what: str, rows: int, columns: int) -> None:
        expect(self.shape.tolist() == [rows, columns], what)
        expect_offsets(self.start, rows, len(self.value), what)
        expect_indices(self.column, len(self.value), columns, what)


def times(matrix: sparse.csr_array, dense: Float32, out: Float32 | None = None) -> Float32:
    """Compute exactly `matrix @ dense`, but more quickly when `dense` exceeds the CPU's cache.

    The product is written to `out`, if that is given.
    """
    shape = (matrix.shape[0], dense.shape[1])
    out = np.empty(shape, np.result_type(matrix.dtype, dense.dtype)) if out is None else out
    expect(out.shape == shape, "shape of a product")
    if matrix.dtype != np.float32 or not matrix.nnz or not dense.size:
        out[:] = matrix @ dense
        return out
    rows = SparseRows.of(matrix)
    rows.check("a sparse matrix", shape[0], len(dense))
    matrices.multiply(rows.start, rows.column, rows.value, np.ascontiguousarray(dense), out)
    return out


def counted_cells(
    row: Int32, row_counts: Int64, column: NDArray[np.uint16], columns: int
) -> sparse.csr_array:
    """Build a matrix that counts how often each pair of row and column occurs.

    `row_counts` are the `counts_of(row)`. If `column` has several rows, each gives a matrix of so
    many `columns`, and they stand side by side.
    """
    column, start = np.atleast_2d(column), offsets(row_counts)
    expect_indices(column.T, start[-1], columns, "columns")
    cells = matrices.count_cells(row, column, start, columns)
    shape = len(row_counts), len(column) * columns
    return sparse.csr_array((cells[1], cells[0], start.astype(np.int32)), shape)


def rows_between(matrix: sparse.csr_array, first: int, end: int) -> sparse.csr_array:
    """Do as `matrix[first:end]` does, but share the cells instead of copying them."""
    start = matrix.indptr[first : end + 1]
    rows = sparse.csr_array((end - first, matrix.shape[1]), dtype=matrix.dtype)
    cells = slice(start[0], start[-1])  # the constructor would copy a small part of an array
    rows.data, rows.indices = matrix.data[cells], matrix.indices[cells]
    rows.indptr = start - start[0]
    return rows


def summed_rows(matrix: sparse.csr_array, start: Int64, members: Int32) -> sparse.csr_array:
    """Sum the rows of each group into one row. `start` and `members` list the groups."""
    indptr, indices = (i.astype(np.int32, copy=False) for i in (matrix.indptr, matrix.indices))
    expect_indices(members, start[-1], matrix.shape[0], "members")
    cells = int(np.sum(indptr[members + 1] - indptr[members]))
    new = np.empty(len(start), np.int32), np.empty(cells, np.int32), np.empty(cells, np.float32)
    scratch = np.zeros(matrix.shape[1], np.int32)
    matrices.sum_rows(indptr, indices, matrix.data, start, members, scratch, *new)
    end = new[0][-1]
    return sparse.csr_array((new[2][:end], new[1][:end], new[0]), (len(start) - 1, matrix.shape[1]))
