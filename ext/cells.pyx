"""Laying out tables from columns of strings, where string `i` is `data[start[i]:start[i + 1]]`."""

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport free, malloc, realloc
from libc.string cimport memcpy

cdef extern from *:
    void __builtin_prefetch(const void*) noexcept nogil

cpdef enum:
    # What a byte does to a text that holds it.
    QUOTED = 1  # the text gets quotation marks
    REPLACED = 2  # the byte is written as its escape
    FORMULA = 4  # after any apostrophes at the start, it earns the text one more
    LONGEST_ESCAPE = 6

cdef enum:
    AHEAD = 8  # rows between asking for memory and reading it; chosen by timing
    QUOTE = 34
    APOSTROPHE = 39

cdef struct Column:
    const uint8_t* data
    const int64_t* start
    const int32_t* rows
    const uint8_t* prefix
    int64_t prefix_length
    bint is_text


def lay_out(
    columns, prefixes, Py_ssize_t lines, const uint8_t[::1] effect, const uint8_t[:, ::1] escape,
    bint always_quoted,
):
    """Return `lines` lines as bytes.

    A column is `data`, `start`, each line's string or -1 for an empty one, and whether those are
    texts, which `effect` applies to. Each column's cells follow its entry in `prefixes`. The rows
    of `escape` are by byte, and padded with zeros.
    """
    cdef const uint8_t[::1] data
    cdef const int64_t[::1] start
    cdef const int32_t[::1] rows
    cdef Py_ssize_t count = len(columns), line, c, i, used = 0, room = 1 << 20, length
    cdef Column* column = <Column*> malloc(count * sizeof(Column))
    cdef uint8_t* out = <uint8_t*> malloc(room)
    cdef uint8_t* larger = out
    cdef const uint8_t* text
    cdef int32_t row
    cdef Column own
    try:
        if column == NULL or out == NULL:
            raise MemoryError()
        for c in range(count):
            data, start, rows, column[c].is_text = columns[c]
            column[c].data = &data[0] if data.shape[0] else <const uint8_t*> b""
            column[c].start, column[c].rows = &start[0], &rows[0]
            column[c].prefix, column[c].prefix_length = prefixes[c], len(prefixes[c])
        with nogil:
            for line in range(lines):
                for c in range(count):
                    own = column[c]
                    row = own.rows[min(line + 2 * AHEAD, lines - 1)]
                    __builtin_prefetch(own.start + row)
                    row = own.rows[min(line + AHEAD, lines - 1)]
                    __builtin_prefetch(own.data + own.start[max(row, 0)])
                    row, text, length = own.rows[line], own.data, 0
                    if row >= 0:
                        text += own.start[row]
                        length = own.start[row + 1] - own.start[row]
                    i = used + own.prefix_length + LONGEST_ESCAPE * length + 3
                    if i > room:
                        room, larger = 2 * i, <uint8_t*> realloc(out, 2 * i)
                        if larger == NULL:
                            with gil:
                                raise MemoryError()
                        out = larger
                    for i in range(own.prefix_length):
                        out[used + i] = own.prefix[i]
                    used += own.prefix_length
                    if own.is_text:
                        used += write_text(
                            text, length, &effect[0], &escape[0, 0], always_quoted, out + used
                        )
                    else:
                        for i in range(length):
                            out[used + i] = text[i]
                        used += length
        return PyBytes_FromStringAndSize(<char*> out, used)
    finally:
        free(column)
        free(out)


cdef inline Py_ssize_t write_text(
    const uint8_t* text, Py_ssize_t length, const uint8_t* effect, const uint8_t* escape,
    bint quoted, uint8_t* out,
) noexcept nogil:
    """Write one cell, and return its length."""
    cdef Py_ssize_t i, j, used = 0, first = 0
    cdef uint8_t found = 0, byte
    for i in range(length):
        out[i], byte = text[i], text[i]
        found |= effect[byte]
    if not found and not quoted:
        return length
    quoted = quoted or found & QUOTED
    if quoted:
        out[0], used = QUOTE, 1
    if found & FORMULA:
        while text[first] == APOSTROPHE:
            first += 1
        if effect[text[first]] & FORMULA:
            out[used], used = APOSTROPHE, used + 1
    if found & REPLACED:
        for i in range(length):
            if not effect[text[i]] & REPLACED:
                out[used], used = text[i], used + 1
                continue
            for j in range(text[i] * LONGEST_ESCAPE, (text[i] + 1) * LONGEST_ESCAPE):
                if escape[j]:
                    out[used], used = escape[j], used + 1
    elif length:
        memcpy(out + used, text, length)
        used += length
    if quoted:
        out[used], used = QUOTE, used + 1
    return used
