"""Laying out tables from columns of strings, where string `i` is `data[start[i]:start[i + 1]]`."""

from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memcpy


def holding(
    const uint8_t[::1] data, const int64_t[::1] start, const uint8_t[::1] wanted, uint8_t[::1] out
):
    """For each string, the bitwise OR of its bytes' entries in `wanted` (256 entries)."""
    cdef Py_ssize_t row, at
    cdef uint8_t found
    with nogil:
        for row in range(out.shape[0]):
            found = 0
            for at in range(start[row], start[row + 1]):
                found |= wanted[data[at]]
            out[row] = found


def place(
    const uint8_t[::1] data,
    const int64_t[::1] start,
    const int32_t[::1] rows,
    const uint8_t[::1] prefix,
    const uint8_t[::1] margin,
    int64_t[::1] cursor,
    uint8_t[::1] out,
):
    """Copy `prefix` and then string `rows[i]` to `out` at `cursor[i]`, and move that cursor on.

    `margin[i]` bytes on each side of the string are left as they are.
    """
    cdef Py_ssize_t i, at
    cdef int64_t first, length
    with nogil:
        for i in range(rows.shape[0]):
            for at in range(prefix.shape[0]):
                out[cursor[i] + at] = prefix[at]
            cursor[i] += prefix.shape[0] + margin[i]
            first = start[rows[i]]
            length = start[rows[i] + 1] - first
            if length:
                memcpy(&out[cursor[i]], &data[first], length)
            cursor[i] += length + margin[i]
