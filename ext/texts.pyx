"""Columns of strings: hash, number, sort and gather them without a Python object each.

String i is data[start[i]:start[i + 1]]. Bytes of UTF-8 compare as code points do.
"""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcmp, memcpy


cdef inline uint64_t _hash(const uint8_t* text, int64_t length) noexcept nogil:
    # FNV-1a with MurmurHash3's finaliser. Derived keys are made of it, so it must never change.
    cdef uint64_t h = 0xCBF29CE484222325ULL
    cdef int64_t i
    for i in range(length):
        h = (h ^ text[i]) * 0x100000001B3ULL
    h = (h ^ (h >> 33)) * 0xFF51AFD7ED558CCDULL
    h = (h ^ (h >> 33)) * 0xC4CEB9FE1A85EC53ULL
    return h ^ (h >> 33)


cdef inline int64_t _compare(
    const uint8_t* data, const int64_t* start, int32_t a, int32_t b
) noexcept nogil:
    cdef int64_t length_a = start[a + 1] - start[a], length_b = start[b + 1] - start[b]
    cdef int order = memcmp(data + start[a], data + start[b], min(length_a, length_b))
    return order if order else length_a - length_b


cdef inline const uint8_t* _first(const uint8_t[::1] data) noexcept nogil:
    return &data[0] if data.shape[0] else <const uint8_t*>b""


def hash_each(const uint8_t[::1] data, const int64_t[::1] start, uint64_t[::1] hashes):
    """Out: `hashes`, one a string."""
    cdef const uint8_t* text = _first(data)
    cdef Py_ssize_t i
    with nogil:
        for i in range(hashes.shape[0]):
            hashes[i] = _hash(text + start[i], start[i + 1] - start[i])


def first_equal(
    const uint8_t[::1] data, const int64_t[::1] start, int32_t[::1] slots, int32_t[::1] first
):
    """Out: `first`, the lowest index of a string equal to each.

    `slots` is scratch, all -1, whose length is a power of two above the number of strings.
    """
    cdef const uint8_t* text = _first(data)
    cdef uint64_t slot, mask = slots.shape[0] - 1
    cdef int32_t i
    with nogil:
        for i in range(first.shape[0]):
            slot = _hash(text + start[i], start[i + 1] - start[i]) & mask
            while slots[slot] >= 0 and _compare(text, &start[0], slots[slot], i) != 0:
                slot = (slot + 1) & mask
            if slots[slot] < 0:
                slots[slot] = i
            first[i] = slots[slot]


cdef void _sort(
    const uint8_t* data, const int64_t* start, int32_t* rows, int32_t* spare, int64_t count
) noexcept nogil:
    cdef int64_t half = count // 2, left = 0, right = half, out = 0
    if count < 2:
        return
    _sort(data, start, rows, spare, half)
    _sort(data, start, rows + half, spare, count - half)
    if _compare(data, start, rows[half - 1], rows[half]) <= 0:
        return
    memcpy(spare, rows, half * sizeof(int32_t))
    while left < half:
        if right < count and _compare(data, start, rows[right], spare[left]) < 0:
            rows[out] = rows[right]
            right += 1
        else:
            rows[out] = spare[left]
            left += 1
        out += 1


def sort_rows(
    const uint8_t[::1] data, const int64_t[::1] start, int32_t[::1] rows, int32_t[::1] spare
):
    """Sort `rows` by their strings, stably; in linear time if only a short tail is out of order.

    `spare` is scratch, as long as `rows`.
    """
    cdef const uint8_t* text = _first(data)
    if rows.shape[0]:
        with nogil:
            _sort(text, &start[0], &rows[0], &spare[0], rows.shape[0])


def gather(
    const uint8_t[::1] data,
    const int64_t[::1] start,
    const int32_t[::1] rows,
    int64_t width,
    uint8_t[::1] taken,
):
    """Out: `taken`, the `rows` laid end to end. Offsets count items of `width` bytes."""
    cdef int64_t length, used = 0
    cdef Py_ssize_t i
    with nogil:
        for i in range(rows.shape[0]):
            length = (start[rows[i] + 1] - start[rows[i]]) * width
            if length:
                memcpy(&taken[used], &data[start[rows[i]] * width], length)
                used += length
