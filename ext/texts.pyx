"""Columns of strings: hash, number, sort and gather them without a Python object each.

String i is data[start[i]:start[i + 1]]. Bytes of UTF-8 compare as code points do.
"""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcmp, memcpy

cdef extern from *:
    void __builtin_prefetch(const void*) noexcept nogil

cdef enum:
    BATCH = 24  # strings whose memory is asked for before it is read; chosen by timing

ctypedef fused Item:
    uint8_t
    uint16_t
    int32_t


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


def count_byte(const uint8_t[::1] data, const int64_t[::1] start, uint8_t byte, int64_t[::1] counts):
    """Out: `counts`, how often each string holds the `byte`."""
    cdef Py_ssize_t i, at, count
    with nogil:
        for i in range(counts.shape[0]):
            count = 0
            for at in range(start[i], start[i + 1]):
                count += data[at] == byte
            counts[i] = count


def stir(uint64_t[::1] numbers):
    """Spread each number's bits, in place. Stored hashes are made so, and it must never change."""
    cdef Py_ssize_t i
    cdef uint64_t h
    with nogil:
        for i in range(numbers.shape[0]):
            h = numbers[i] * 0x9E3779B97F4A7C15ULL
            h = (h ^ (h >> 29)) * 0xBF58476D1CE4E5B9ULL
            numbers[i] = h ^ (h >> 32)


def first_equal(
    const uint8_t[::1] data, const int64_t[::1] start, int32_t[::1] slots, int32_t[::1] first
):
    """Out: `first`, the lowest index of a string equal to each.

    `slots` is scratch, all -1, whose length is a power of two above the number of strings.
    """
    cdef const uint8_t* text = _first(data)
    cdef uint64_t slot, mask = slots.shape[0] - 1
    cdef uint64_t wanted[BATCH]
    cdef Py_ssize_t batch, begin, end, i
    with nogil:
        for batch in range((first.shape[0] + BATCH - 1) // BATCH):
            begin, end = batch * BATCH, min((batch + 1) * BATCH, first.shape[0])
            for i in range(begin, end):
                wanted[i - begin] = _hash(text + start[i], start[i + 1] - start[i]) & mask
                __builtin_prefetch(&slots[wanted[i - begin]])
            for i in range(end - begin):
                __builtin_prefetch(text + start[max(slots[wanted[i]], 0)])
            for i in range(begin, end):
                slot = wanted[i - begin]
                while slots[slot] >= 0 and _compare(text, &start[0], slots[slot], i) != 0:
                    slot = (slot + 1) & mask
                if slots[slot] < 0:
                    slots[slot] = i
                first[i] = slots[slot]


def ascending_rows(const uint8_t[::1] data, const int64_t[::1] start):
    """The number of strings, from the first on, that ascend with no two equal."""
    cdef const uint8_t* text = _first(data)
    cdef int32_t count = min(1, start.shape[0] - 1)
    with nogil:
        while count < start.shape[0] - 1 and _compare(text, &start[0], count - 1, count) < 0:
            count += 1
    return count


def search(const uint8_t[::1] data, const int64_t[::1] start, int32_t table, int32_t[::1] found):
    """Find each later string among the first `table`, which ascend. Out: its index there, or -1.

    It first looks just past the last one found, so an ascending run takes linear time.
    """
    cdef const uint8_t* text = _first(data)
    cdef int32_t i, low = 0, high, middle
    with nogil:
        for i in range(table, start.shape[0] - 1):
            if low < table and _compare(text, &start[0], low, i) == 0:
                found[i - table], low = low, low + 1
                continue
            low, high = 0, table
            while low < high:
                middle = low + (high - low) // 2
                if _compare(text, &start[0], middle, i) < 0:
                    low = middle + 1
                else:
                    high = middle
            found[i - table] = -1
            if low < table and _compare(text, &start[0], low, i) == 0:
                found[i - table], low = low, low + 1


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


def leading_bytes(
    const uint8_t[::1] data, const int64_t[::1] start, const int32_t[::1] rows, uint64_t[::1] keys
):
    """Out: `keys`, the first eight bytes of each row's string, as numbers that sort alike."""
    cdef Py_ssize_t i, at
    cdef uint64_t key
    with nogil:
        for i in range(rows.shape[0]):
            key = 0
            for at in range(start[rows[i]], start[rows[i]] + 8):
                key = key << 8 | (data[at] if at < start[rows[i] + 1] else 0)
            keys[i] = key


def split_runs(
    const uint8_t[::1] data, const int64_t[::1] start, const uint8_t[::1] table,
    uint8_t[::1] letters, int64_t[::1] run_start, int64_t[::1] first_run,
):
    """Translate the strings' bytes by `table`, and split them where it gives 0.

    Out: the runs between those places, as `letters` and `run_start`, and each string's `first_run`.
    The first two need room for one letter and one run more than there can be.
    """
    cdef Py_ssize_t i, at, kept = 0, runs = 0
    cdef bint inside, was_inside
    with nogil:
        for i in range(start.shape[0] - 1):
            first_run[i], was_inside = runs, False
            # This loop has no `if`, since the processor cannot predict where a word ends.
            for at in range(start[i], start[i + 1]):
                inside = table[data[at]] != 0
                letters[kept], run_start[runs] = table[data[at]], kept
                runs += inside > was_inside
                kept += inside
                was_inside = inside
        first_run[start.shape[0] - 1], run_start[runs] = runs, kept


def measure(
    const int64_t[::1] start, const int32_t[::1] rows, int64_t items, int64_t most,
    int64_t[::1] first, int64_t[::1] taken_start,
):
    """Out: where each of `rows` starts, and their offsets if laid end to end, each cut to `most`.

    Row -1 is empty. Returns False if a row is not among those of `start`, or outside the `items`.
    """
    cdef Py_ssize_t i, row
    cdef int64_t end
    cdef bint sound = True
    with nogil:
        taken_start[0] = 0
        for i in range(rows.shape[0]):
            row, first[i], end = rows[i], 0, 0
            if 0 <= row < start.shape[0] - 1:
                first[i], end = start[row], start[row + 1]
            sound &= -1 <= row < start.shape[0] - 1 and 0 <= first[i] <= end <= items
            taken_start[i + 1] = taken_start[i] + min(end - first[i], most)
    return sound


def gather(
    const uint8_t[::1] data, const int64_t[::1] first, const int64_t[::1] taken_start,
    int64_t width, uint8_t[::1] taken,
):
    """Out: `taken`, the rows that were measured. Offsets count items of `width` bytes."""
    cdef const uint8_t* items = _first(data)
    cdef Py_ssize_t i, length, run = 0, last = first.shape[0] - 1
    with nogil:
        for i in range(first.shape[0]):
            __builtin_prefetch(items + first[min(i + BATCH, last)] * width)
            length = taken_start[i + 1] - taken_start[run]
            if i < last and first[i + 1] == first[run] + length:
                continue  # rows that follow each other are copied together
            if length:
                memcpy(&taken[taken_start[run] * width], items + first[run] * width, length * width)
            run = i + 1


def append_rows(
    const Item[::1] items, const int64_t[::1] start, const int32_t[::1] rows, int32_t shift,
    int64_t[::1] cursor, Item[::1] out,
):
    """Copy the items of ragged row `rows[i]`, plus `shift`, to `out` at `cursor[i]`, and move that
    cursor on. Row -1 is empty."""
    cdef Py_ssize_t i, item, first, length, at
    with nogil:
        for i in range(rows.shape[0]):
            if rows[i] >= 0:
                first, at = start[rows[i]], cursor[i]
                length = start[rows[i] + 1] - first
                for item in range(length):
                    out[at + item] = items[first + item] + shift
                cursor[i] = at + length
