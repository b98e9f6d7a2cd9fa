"""Sparse matrices, where row r is at start[r]:start[r + 1]: counting, summing and multiplying."""

from libc.stdint cimport int32_t, int64_t, uint16_t

import numpy as np

cdef extern from *:
    """
    /* Wider registers change no sum here: each column is added up on its own, and in order. */
    #if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
    __attribute__((target_clones("avx2", "default")))
    #endif
    static void add_rows(
        float *restrict sum, const float *restrict dense, int64_t width, const int32_t *column,
        const float *value, int64_t first, int64_t end, int64_t last
    ) {
        enum { AHEAD = 12, LINE = 16 }; /* cells, chosen by timing; and floats in a cache line */
        for (int64_t j = 0; j < width; j++) sum[j] = 0;
        for (int64_t i = first; i < end; i++) {
            const float *soon = dense + width * column[i + AHEAD < last ? i + AHEAD : last];
            const float *row = dense + width * column[i];
            for (int64_t j = 0; j < width; j += LINE) __builtin_prefetch(soon + j);
            for (int64_t j = 0; j < width; j++) sum[j] += value[i] * row[j];
        }
    }
    """
    void add_rows(
        float*, const float*, int64_t, const int32_t*, const float*, int64_t, int64_t, int64_t
    ) noexcept nogil
    void __builtin_prefetch(const void*) noexcept nogil

cdef enum:
    AHEAD = 8  # steps between asking for memory and reading it; chosen by timing


def multiply(
    const int32_t[::1] start, const int32_t[::1] column, const float[::1] value,
    const float[:, ::1] dense, float[:, ::1] product,
):
    """Multiply a sparse matrix, which must not be empty, by `dense`. It sums in SciPy's order, but
    prefetches the rows of `dense`."""
    cdef Py_ssize_t row
    with nogil:
        for row in range(start.shape[0] - 1):
            add_rows(&product[row, 0], &dense[0, 0], dense.shape[1], &column[0], &value[0],
                     start[row], start[row + 1], column.shape[0] - 1)


def sum_rows(
    const int32_t[::1] start, const int32_t[::1] column, const float[::1] value,
    const int64_t[::1] group_start, const int32_t[::1] members, int32_t[::1] seen_at,
    int32_t[::1] new_start, int32_t[::1] new_column, float[::1] new_value,
):
    """Write, for each group of rows of a sparse matrix, the row that is their sum.

    `seen_at` is scratch, by column, all 0. A row's columns come in the order in which they were met.
    """
    cdef Py_ssize_t group, member, i
    cdef int32_t first = 0, end = 0
    with nogil:
        new_start[0] = 0
        for group in range(group_start.shape[0] - 1):
            for member in range(group_start[group], group_start[group + 1]):
                for i in range(start[members[member]], start[members[member] + 1]):
                    if seen_at[column[i]] > first:
                        new_value[seen_at[column[i]] - 1] += value[i]
                    elif value[i] != 0:
                        new_column[end], new_value[end] = column[i], value[i]
                        end += 1
                        seen_at[column[i]] = end
            new_start[group + 1] = first = end


def count_cells(
    const int32_t[::1] row, const uint16_t[:, ::1] column, int64_t[::1] start, Py_ssize_t columns
):
    """Count each (row, column), and return the columns and counts of a sparse matrix.

    Each row of `column` fills its own `columns` of the matrix, side by side. `start` comes as the
    offsets of each row's occurrences, and leaves as those of its cells.
    """
    cdef Py_ssize_t rows = start.shape[0] - 1, sides = column.shape[0], last = row.shape[0] - 1
    cdef Py_ssize_t r, i, side, first = 0, end, cells = 0, lowest, highest
    cdef int32_t[::1] cursor = np.array(start, np.int32), times = np.zeros(columns, np.int32)
    cdef uint16_t[:, ::1] by_row = np.empty((row.shape[0] + 1, sides), np.uint16)
    found = np.empty((2, sides * np.diff(start).clip(max=columns).sum() + 1), np.int32)
    cdef int32_t[:, ::1] cell = found
    with nogil:
        for i in range(row.shape[0]):
            __builtin_prefetch(&cursor[row[min(i + 4 * AHEAD, last)]])
            __builtin_prefetch(&by_row[cursor[row[min(i + 2 * AHEAD, last)]], 0])
            r = cursor[row[i]]
            for side in range(sides):
                by_row[r, side] = column[side, i]
            cursor[row[i]] = r + 1
        for r in range(rows):
            end = start[r + 1]
            for side in range(sides):
                lowest, highest = columns, -1
                for i in range(first, end):
                    times[by_row[i, side]] += 1
                    lowest, highest = min(lowest, by_row[i, side]), max(highest, by_row[i, side])
                for i in range(lowest, highest + 1):
                    cell[0, cells], cell[1, cells] = side * columns + i, times[i]
                    cells += times[i] > 0
                    times[i] = 0
            first, start[r + 1] = end, cells
    return found[0, :cells], found[1, :cells]


def neighbours(
    const int64_t[::1] start, const int32_t[::1] place, const int64_t[::1] place_start,
    const int32_t[::1] member, int32_t[::1] seen, int64_t[::1] new_start, int32_t[::1] found,
):
    """Write, for each member, the others that it shares a place with, the last one met first.

    `start` and `place` list each member's places, and `place_start` and `member` each place's
    members. `seen` is -1 for a member that counts, and above every member for the rest. `found`
    has room for one more than all meetings.
    """
    cdef Py_ssize_t i, j, first = 0, end = 0, last = place.shape[0] - 1
    cdef int32_t own, other
    with nogil:
        new_start[0] = 0
        for own in range(start.shape[0] - 1):
            seen[own] = max(seen[own], own)
            for i in range(start[own], start[own + 1]):
                __builtin_prefetch(&place_start[place[min(i + 2 * AHEAD, last)]])
                __builtin_prefetch(&member[place_start[place[min(i + AHEAD, last)]]])
                for j in range(place_start[place[i]], place_start[place[i] + 1]):
                    found[end] = other = member[j]
                    end += seen[other] < own
                    seen[other] = max(seen[other], own)
            for j in range((end - first) // 2):
                found[first + j], found[end - 1 - j] = found[end - 1 - j], found[first + j]
            new_start[own + 1] = first = end
