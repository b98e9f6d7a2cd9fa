"""Who wrote with whom: the co-authors of mentions, and the persons that have one in common."""

from libc.stdint cimport int32_t, int64_t

import numpy as np

cdef extern from *:
    void __builtin_prefetch(const void*) noexcept nogil

cdef enum:
    AHEAD = 16  # steps between asking for memory and reading it; chosen by timing


def drop_namesakes(
    int64_t[::1] start, int32_t[::1] other, const int32_t[::1] own_name, const int32_t[::1] name
):
    """In place, drop from each row of `other` mentions those whose `name` is the row's `own_name`.
    A row whose own name is -1 is emptied. Returns the number of mentions left."""
    cdef Py_ssize_t row, i, first = 0, end, kept = 0, last = other.shape[0] - 1
    with nogil:
        for row in range(own_name.shape[0]):
            end = start[row + 1]
            for i in range(first, end if own_name[row] >= 0 else first):
                __builtin_prefetch(&name[other[min(i + 4 * AHEAD, last)]])
                other[kept] = other[i]
                kept += name[other[i]] != own_name[row]
            first, start[row + 1] = end, kept
    return kept


def pairs_by_key(
    const int64_t[::1] start, const int32_t[::1] key, const int32_t[::1] group,
    const int32_t[::1] person, Py_ssize_t keys, int32_t most,
):
    """Pair the rows of one `group` that hold the same key, once for each two persons and key.

    Rows come group by group, and have a `person` each. Keys are below `keys`, and -1 is none. A key
    that more than `most` persons of a group hold gives no pair. Returns three rows: the first row
    of the lower person, that of the higher, and the key.
    """
    # An entry gathers the rows of one key in the present group.
    cdef int32_t[::1] entry_of = np.zeros(keys, np.int32)
    cdef int32_t[::1] entry_key = np.empty(key.shape[0], np.int32)
    cdef int32_t[::1] holders = np.empty(key.shape[0], np.int32)
    cdef int32_t[:, ::1] rows = np.empty((key.shape[0], most), np.int32)
    pairs = np.empty((3, key.shape[0] * most // 2 + 1), np.int32)
    cdef int32_t[:, ::1] pair = pairs
    cdef Py_ssize_t row, i, j, entry, entries = 0, found = 0, last = key.shape[0] - 1
    cdef int32_t one, two
    with nogil:
        for row in range(group.shape[0]):
            for i in range(start[row], start[row + 1]):
                __builtin_prefetch(&entry_of[max(key[min(i + AHEAD, last)], 0)])
                if key[i] < 0:
                    continue
                entry = entry_of[key[i]]
                if entry >= entries or entry_key[entry] != key[i]:
                    entry = entry_of[key[i]] = entries
                    entry_key[entry], holders[entry] = key[i], 0
                    entries += 1
                for j in range(min(holders[entry], most)):
                    if person[rows[entry, j]] == person[row]:
                        break
                else:
                    if holders[entry] < most:
                        rows[entry, holders[entry]] = row
                    holders[entry] += 1
            if row + 1 < group.shape[0] and group[row + 1] == group[row]:
                continue
            for entry in range(entries):
                for i in range(holders[entry] if holders[entry] <= most else 0):
                    for j in range(i):
                        one, two = rows[entry, i], rows[entry, j]
                        if person[one] > person[two]:
                            one, two = two, one
                        pair[0, found], pair[1, found], pair[2, found] = one, two, entry_key[entry]
                        found += 1
            entries = 0
    return pairs[:, :found]
