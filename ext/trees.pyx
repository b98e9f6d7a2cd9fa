"""Sums of decision trees, for a block of rows at a time and without a branch.

Each feature is first ranked among its thresholds, which makes it one byte. Every split is then put
to all rows of the block in vector registers. A tree's leaves are numbered from the left, and its
splits come in preorder. A row holds the first leaf of the subtree that it has reached, so it is at a
split exactly if it holds that split's first leaf, and going right replaces it by the right side's.
"""

from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport free, malloc


cdef extern from *:
    """
    #include <stdint.h>

    enum { BLOCK = 256 };

    typedef struct {
        int64_t features, rows, trees;
        const int64_t *threshold_start, *split_start;
        const float *threshold, *leaf_value;
        const int32_t *column;
        const uint8_t *rank, *first_leaf, *right_leaf;
    } Forest;

    #define WIDTH 16
    #define SUM_BLOCK sum_block
    #define TARGET
    #include "trees.h"

    #ifdef __x86_64__
    #define WIDTH 32
    #define SUM_BLOCK sum_block_avx2
    #define TARGET __attribute__((target("avx2")))
    #include "trees.h"
    #endif

    static void sum_block_here(
        const Forest *forest, const float *columns, int count, void *ranks, float *out, int wide
    ) {
    #ifdef __x86_64__
        if (wide && __builtin_cpu_supports("avx2")) {
            sum_block_avx2(forest, columns, count, ranks, out);
            return;
        }
    #endif
        sum_block(forest, columns, count, ranks, out);
    }
    """
    enum: BLOCK
    ctypedef struct Forest:
        int64_t features, rows, trees
        const int64_t *threshold_start
        const int64_t *split_start
        const float *threshold
        const float *leaf_value
        const int32_t *column
        const uint8_t *rank
        const uint8_t *first_leaf
        const uint8_t *right_leaf
    void sum_block_here(const Forest *, const float *, int, void *, float *, bint) noexcept nogil


def sum_leaves(
    const float[:, ::1] columns,
    const int64_t[::1] threshold_start,
    const float[::1] threshold,
    const int64_t[::1] split_start,
    const int32_t[::1] column,
    const uint8_t[::1] rank,
    const uint8_t[::1] first_leaf,
    const uint8_t[::1] right_leaf,
    const float[::1] leaf_value,
    float[::1] out,
    bint wide=True,
):
    """Write, for each row of `columns` (features x rows), the sum of the leaves that it reaches.

    `threshold` holds each feature's thresholds, ascending, at most 255. By split: `column` is twice
    its feature, plus one if a missing value goes right; `rank` is its threshold's place; the two
    leaves are the first ones of the split and of its right side. There is at least one split.
    `wide` allows AVX2 where the processor has it; the sums are the same.
    """
    cdef Forest forest
    forest.features, forest.rows = columns.shape[0], columns.shape[1]
    forest.trees = split_start.shape[0] - 1
    forest.threshold_start, forest.threshold = &threshold_start[0], &threshold[0]
    forest.split_start, forest.column, forest.rank = &split_start[0], &column[0], &rank[0]
    forest.first_leaf, forest.right_leaf = &first_leaf[0], &right_leaf[0]
    forest.leaf_value = &leaf_value[0]
    cdef Py_ssize_t first = 0, count
    cdef void *ranks = malloc(2 * forest.features * BLOCK)
    if ranks == NULL:
        raise MemoryError()
    with nogil:
        while first < forest.rows:
            count = min(<Py_ssize_t>BLOCK, forest.rows - first)
            sum_block_here(&forest, &columns[0, first], count, ranks, &out[first], wide)
            first += count
    free(ranks)
