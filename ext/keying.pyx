"""Polynomial hashes of words and of their parts. Word i is data[start[i]:start[i + 1]].

A hash is the sum of each byte times BASE to the power of its place, modulo 2 ** 64. So the hash of
a prefix, of a deletion or of several joined words equals that of a word with the same letters.
"""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

import numpy as np

cdef uint64_t BASE = 0x100000001B3  # FNV's prime; any large odd number would do
cdef uint64_t INVERSE = pow(<object> BASE, -1, 1 << 64)


def prefixes(const uint8_t[::1] data, const int64_t[::1] start, const int64_t[::1] letters):
    """Hash each word's first so many `letters`, or all if it is shorter."""
    hashes = np.zeros(letters.shape[0], np.int64)
    cdef uint64_t[::1] out = hashes.view(np.uint64)
    cdef Py_ssize_t word, at
    with nogil:
        for word in range(letters.shape[0]):
            for at in range(min(start[word] + letters[word], start[word + 1]), start[word], -1):
                out[word] = out[word] * BASE + data[at - 1]
    return hashes


def by_letter(const uint8_t[::1] data, const int64_t[::1] start, bint with_rest):
    """For each letter, hash the part of its word before it. `with_rest` adds the part after it,
    which gives the word with that letter deleted."""
    hashes = np.empty(data.shape[0], np.int64)
    cdef uint64_t[::1] out = hashes.view(np.uint64)
    cdef Py_ssize_t word, at
    cdef uint64_t total, power, rest
    with nogil:
        for word in range(start.shape[0] - 1):
            total, power, rest = 0, 1, 0
            for at in range(start[word], start[word + 1]):
                out[at] = total
                total += data[at] * power
                power *= BASE
            if not with_rest:
                continue
            for at in range(start[word + 1] - 1, start[word] - 1, -1):
                power *= INVERSE
                out[at] += rest * power
                rest = rest * BASE + data[at]
    return hashes


def joined(
    const uint8_t[::1] data, const int64_t[::1] start, const int32_t[::1] words,
    const int64_t[::1] first, const int64_t[::1] end,
):
    """Hash each run `words[first:end]`, as if it were written without spaces."""
    hashes = np.zeros(first.shape[0], np.int64)
    cdef uint64_t[::1] out = hashes.view(np.uint64)
    cdef Py_ssize_t run, item, at
    with nogil:
        for run in range(first.shape[0]):
            for item in range(end[run] - 1, first[run] - 1, -1):
                for at in range(start[words[item] + 1], start[words[item]], -1):
                    out[run] = out[run] * BASE + data[at - 1]
    return hashes
