"""Counting, grouping, matching and sorting whole numbers, by their bits and not by comparing."""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport qsort
from libc.string cimport memset

import numpy as np


cdef extern from *:
    int __builtin_clzll(unsigned long long) noexcept nogil
    void __builtin_prefetch(const void*) noexcept nogil

cdef enum:
    # All were chosen by timing.
    MOST_BITS = 11
    SMALL_PILE = 16
    LOOK_AHEAD = 8
    # A hash table of few keys may have this many buckets. They fit in the processor's cache, and
    # most searches then end at an empty one.
    CACHED_BUCKETS = 1 << 17
    AHEAD = 32  # steps between asking for memory and reading it

ctypedef fused Item:
    uint8_t
    uint16_t
    uint32_t
    uint64_t


def look_up(const Item[:] values, const int32_t[::1] index, uint64_t missing, Item[::1] out):
    """Write `values[index]`, with `missing` for -1. Returns False if any other index is outside."""
    cdef Py_ssize_t i
    cdef bint sound = True
    with nogil:
        for i in range(index.shape[0]):
            if <uint64_t> index[i] < <uint64_t> values.shape[0]:
                out[i] = values[index[i]]
            else:
                out[i] = <Item> missing
                sound &= index[i] == -1
    return sound


def put(const int32_t[::1] values, const int32_t[::1] index, int32_t[::1] out):
    """Write `out[index] = values`, passing over -1. Returns False if any other index is outside."""
    cdef Py_ssize_t i
    cdef bint sound = True
    with nogil:
        for i in range(index.shape[0]):
            if <uint64_t> index[i] < <uint64_t> out.shape[0]:
                out[index[i]] = values[i]
            else:
                sound &= index[i] == -1
    return sound


def follow(const int64_t[::1] wanted, const int64_t[::1] table, int32_t[::1] found):
    """Write the index in `table` of each value that stands just after the last one found."""
    cdef Py_ssize_t i, at, first = 0
    with nogil:
        for i in range(wanted.shape[0]):
            for at in range(first, min(first + LOOK_AHEAD, table.shape[0])):
                if table[at] == wanted[i]:
                    found[i], first = at, at + 1
                    break


def count(const int32_t[::1] label, int64_t[::1] counts):
    """Add one to `counts` at each label."""
    cdef Py_ssize_t i
    with nogil:
        for i in range(label.shape[0]):
            __builtin_prefetch(&counts[label[min(i + AHEAD, label.shape[0] - 1)]])
            counts[label[i]] += 1


def mark(const int32_t[::1] label, uint8_t[::1] found):
    """Set `found` at each label but -1. Returns False if any other is outside."""
    cdef Py_ssize_t i
    cdef bint sound = True
    with nogil:
        for i in range(label.shape[0]):
            if <uint64_t> label[i] < <uint64_t> found.shape[0]:
                found[label[i]] = True
            else:
                sound &= label[i] == -1
    return sound


def spread(const int64_t[::1] start, int32_t[::1] owner):
    """Write the row of each item. `owner` is all 0, and has room for one more."""
    cdef Py_ssize_t i
    cdef int32_t row = 0
    with nogil:
        for i in range(1, start.shape[0]):
            owner[start[i] - start[0]] += 1
        for i in range(owner.shape[0]):
            row += owner[i]
            owner[i] = row


def place(const int32_t[::1] label, int32_t[::1] cursor, int32_t[::1] members):
    """Write each index to `members` at its label's `cursor`, which then moves on."""
    cdef Py_ssize_t i
    with nogil:
        for i in range(label.shape[0]):
            members[cursor[label[i]]] = i
            cursor[label[i]] += 1


cdef int ascending(const void* first, const void* second) noexcept nogil:
    cdef int32_t a = (<const int32_t*> first)[0], b = (<const int32_t*> second)[0]
    return (a > b) - (a < b)


def tally(int64_t[::1] start, int32_t[::1] value, int32_t[::1] times):
    """In place, leave of each row its distinct values, ascending, and write how many `times` it
    had each. Returns the number of values left."""
    cdef Py_ssize_t row, i, first = 0, end, kept = 0
    with nogil:
        for row in range(start.shape[0] - 1):
            end = start[row + 1]
            for i in range(first + 1, end):
                if value[i] < value[i - 1]:
                    qsort(&value[first], end - first, sizeof(int32_t), ascending)
                    break
            for i in range(first, end):
                if i > first and value[i] == value[kept - 1]:
                    times[kept - 1] += 1
                else:
                    value[kept], times[kept] = value[i], 1
                    kept += 1
            first, start[row + 1] = end, kept
    return kept


cdef inline uint64_t bucket(int64_t key, uint64_t buckets) noexcept nogil:
    return (<uint64_t> key * 0x9E3779B97F4A7C15ULL >> 32) * buckets >> 32


def chain_keys(const int64_t[::1] keys):
    """A hash table for `find_keys`: each bucket's first key, and each key's next, or -1."""
    buckets = max(2 * keys.shape[0] + 1, min(64 * keys.shape[0], CACHED_BUCKETS))
    table = np.full(buckets, -1, np.int32), np.empty(keys.shape[0], np.int32)
    cdef int32_t[::1] first = table[0], following = table[1]
    cdef Py_ssize_t i, place
    with nogil:
        for i in range(keys.shape[0]):
            place = bucket(keys[i], first.shape[0])
            following[i], first[place] = first[place], i
    return table


def find_keys(const int64_t[::1] probes, const int64_t[::1] keys, table):
    """The indices of every probe and key that are equal, as two rows."""
    cdef const int32_t[::1] first = table[0], following = table[1]
    cdef int32_t[::1] head = np.empty(probes.shape[0], np.int32)
    cdef Py_ssize_t i, key, count = 0
    with nogil:
        for i in range(probes.shape[0]):
            head[i] = first[bucket(probes[i], first.shape[0])]
        for i in range(probes.shape[0]):
            key, head[i] = head[i], -1
            while key >= 0:
                if keys[key] == probes[i]:
                    head[i] = max(head[i], key)
                    count += 1
                key = following[key]
    pairs = np.empty((2, count), np.int32)
    cdef int32_t[:, ::1] pair = pairs
    with nogil:
        count = 0
        for i in range(probes.shape[0]):
            key = head[i]
            while key >= 0:
                if keys[key] == probes[i]:
                    pair[0, count], pair[1, count] = i, key
                    count += 1
                key = following[key]
    return pairs


def has_keys(const int64_t[::1] probes, const int64_t[::1] keys, table, uint8_t[::1] found):
    """Out: `found`, whether each probe equals a key."""
    cdef const int32_t[::1] first = table[0], following = table[1]
    cdef Py_ssize_t i, key
    with nogil:
        for i in range(probes.shape[0]):
            key = first[bucket(probes[i], first.shape[0])]
            while key >= 0 and keys[key] != probes[i]:
                key = following[key]
            found[i] = key >= 0


def rank(const int32_t[::1] values, Py_ssize_t limit):
    """The sorted distinct values, the first index of each, and the rank of every value.

    All are from 0 up to `limit`. A bit for each possible value stands in for sorting.
    """
    cdef uint64_t[::1] bits = np.zeros(limit // 64 + 1, np.uint64)
    cdef int32_t[::1] before = np.empty(bits.shape[0], np.int32)
    cdef Py_ssize_t i
    cdef int32_t count = 0, value
    with nogil:
        for i in range(values.shape[0]):
            bits[values[i] >> 6] |= 1ULL << (values[i] & 63)
        for i in range(bits.shape[0]):
            before[i], count = count, count + ones(bits[i])
    found = np.empty(count, np.int32), np.empty(count, np.int32), np.empty(len(values), np.int32)
    cdef int32_t[::1] distinct = found[0], first = found[1], ranks = found[2]
    with nogil:
        for i in range(values.shape[0] - 1, -1, -1):
            value = values[i]
            ranks[i] = before[value >> 6] + ones(bits[value >> 6] & ((1ULL << (value & 63)) - 1))
            first[ranks[i]] = i
        for i in range(count):
            distinct[i] = values[first[i]]
    return found


cdef inline int32_t ones(uint64_t bits) noexcept nogil:
    """Count the set bits. Not every processor that a wheel must run on has an instruction for it."""
    bits -= bits >> 1 & 0x5555555555555555ULL
    bits = (bits & 0x3333333333333333ULL) + (bits >> 2 & 0x3333333333333333ULL)
    return ((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56


cdef void sort_part(
    int64_t* key, int32_t* item, int64_t* spare_key, int32_t* spare_item, Py_ssize_t length
) noexcept nogil:
    """Deal the keys into piles by their leading bits, and sort each pile. `item` may be NULL."""
    cdef int32_t ends[(1 << MOST_BITS) + 1]
    cdef int64_t lowest = key[0], highest = key[0]
    cdef Py_ssize_t i, at, piles, falls = 0
    for i in range(1, length):
        lowest, highest = min(lowest, key[i]), max(highest, key[i])
        falls += key[i] < key[i - 1]
    if not falls:
        return
    cdef uint64_t span = <uint64_t> highest - <uint64_t> lowest
    cdef int bits = min(<int> MOST_BITS, 64 - __builtin_clzll(length))
    cdef int shift = max(0, 64 - __builtin_clzll(span) - bits)
    piles = (span >> shift) + 1
    memset(ends, 0, (piles + 1) * sizeof(int32_t))
    for i in range(length):
        ends[(<uint64_t> key[i] - <uint64_t> lowest >> shift) + 1] += 1
    for i in range(piles):
        ends[i + 1] += ends[i]
    for i in range(length):
        at = <uint64_t> key[i] - <uint64_t> lowest >> shift
        spare_key[ends[at]] = key[i]
        if item:
            spare_item[ends[at]] = item[i]
        ends[at] += 1
    at = 0
    for i in range(piles if shift else 0):
        if ends[i] - at > SMALL_PILE:
            sort_part(spare_key + at, spare_item + at if item else NULL, key + at,
                      item + at if item else NULL, ends[i] - at)
        at = ends[i]
    # Putting the keys back one by one, each in its place, sorts the small piles.
    for i in range(length):
        at = i
        while at and key[at - 1] > spare_key[i]:
            key[at] = key[at - 1]
            if item:
                item[at] = item[at - 1]
            at -= 1
        key[at] = spare_key[i]
        if item:
            item[at] = spare_item[i]


def sort(int64_t[::1] keys, int32_t[::1] items):
    """Sort `keys` in place, stably, and `items` with them, unless there are none."""
    cdef int64_t[::1] spare_keys = np.empty(keys.shape[0], np.int64)
    cdef int32_t[::1] spare_items = np.empty(items.shape[0] + 1, np.int32)
    cdef int32_t* item = &items[0] if items.shape[0] else NULL
    if keys.shape[0]:
        with nogil:
            sort_part(&keys[0], item, &spare_keys[0], &spare_items[0], keys.shape[0])
