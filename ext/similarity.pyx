"""The paper's name distance and its five features (section IV-A), for lists of pairs.

The functions keep what they know about the left side until that changes, so pairs should come
grouped by their left side.
"""

cimport cython
from libc.math cimport NAN
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.stdlib cimport abs

import numpy as np

# The columns of `parts`. Equal numbers mean equal text; 0 is no middle name.
cdef enum:
    NAME, LAST, FIRST, FIRST_INITIAL, MIDDLE, MIDDLE_INITIALS

cdef enum:
    FAR = 1 << 20


@cython.final
cdef class Distances:
    """Spelling `s` is `letter[start[s]:start[s + 1]]`: 1 to 64 numbers below `alphabet`."""

    cdef const int64_t[::1] start
    cdef const int32_t[::1] letter
    cdef const int32_t[:, ::1] parts
    cdef uint64_t[::1] places  # by letter: where it stands in the pattern, a bit a place

    def __init__(self, start, letter, parts, Py_ssize_t alphabet):
        self.start, self.letter, self.parts = start, letter, parts
        self.places = np.zeros(alphabet, np.uint64)

    cdef inline bint near(self, int32_t a, int32_t b) noexcept nogil:
        """Tell whether one of the paper's four rules gives two spellings the distance 0.5."""
        cdef const int32_t *x = &self.parts[a, 0]
        cdef const int32_t *y = &self.parts[b, 0]
        if x[LAST] != y[LAST]:
            return x[NAME] == y[NAME]
        if x[FIRST] != y[FIRST]:
            return x[NAME] == y[NAME] or x[FIRST] == y[FIRST_INITIAL] or y[FIRST] == x[FIRST_INITIAL]
        return (
            x[NAME] == y[NAME] or x[MIDDLE] == y[MIDDLE] or x[MIDDLE] == 0 or y[MIDDLE] == 0
            or x[MIDDLE] == y[MIDDLE_INITIALS] or y[MIDDLE] == x[MIDDLE_INITIALS]
        )

    cdef int fewest_edits(self, int32_t a, const int32_t *others, int count) noexcept nogil:
        """The least edit distance from `a` to any of `others`, by Myers's bit-parallel method."""
        cdef const int32_t *pattern = &self.letter[self.start[a]]
        cdef const int32_t *text
        cdef uint64_t *places = &self.places[0]
        cdef int length = self.start[a + 1] - self.start[a], best = FAR, size, edits, i, other
        cdef uint64_t rises, falls, matches, diagonal, up, down
        for i in range(length):
            places[pattern[i]] |= <uint64_t>1 << i
        for other in range(count):
            text = &self.letter[self.start[others[other]]]
            size = self.start[others[other] + 1] - self.start[others[other]]
            if abs(size - length) >= best:
                continue
            rises, falls, edits = ~<uint64_t>0, 0, length
            for i in range(size):
                matches = places[text[i]] | falls
                diagonal = (((matches & rises) + rises) ^ rises) | matches
                up, down = falls | ~(diagonal | rises), diagonal & rises
                edits += <int>((up >> (length - 1)) & 1) - <int>((down >> (length - 1)) & 1)
                up = (up << 1) | 1
                rises, falls = (down << 1) | ~(diagonal | up), up & diagonal
            best = min(best, edits)
        for i in range(length):
            places[pattern[i]] = 0
        return best

    def between(self, const int32_t[::1] left, const int32_t[::1] right):
        """The name distance of each pair of spellings."""
        distances = np.zeros(left.shape[0], np.float32)
        cdef float[::1] distance = distances
        cdef Py_ssize_t pair
        with nogil:
            for pair in range(left.shape[0]):
                if left[pair] != right[pair] and self.near(left[pair], right[pair]):
                    distance[pair] = 0.5
                else:
                    distance[pair] = self.fewest_edits(left[pair], &right[pair], 1)
        return distances


@cython.final
cdef class Coauthors:
    """Compares the co-authors X of one mention with the co-authors Y of others."""

    cdef Distances distances
    cdef const int64_t[::1] mention_start
    cdef const int32_t[::1] record, spelling
    cdef int32_t[::1] x, y, partner, tried  # the last two by place in X
    # By spelling: its copies in X and how many are matched; whether it is near one of X, and its
    # fewest edits from one (-1 until known), both valid for the mention in `seen`.
    cdef int32_t[::1] copies, matched, seen, has_near, edits
    cdef int x_size, y_size

    def __init__(self, Distances distances, mention_start, record, spelling):
        self.distances = distances
        self.mention_start, self.record, self.spelling = mention_start, record, spelling
        longest = np.diff(mention_start).max(initial=1)
        self.x, self.y, self.partner, self.tried = np.zeros((4, longest), np.int32)
        by_spelling = np.zeros((5, distances.parts.shape[0]), np.int32)
        self.copies, self.matched, self.seen, self.has_near, self.edits = by_spelling
        self.seen[:] = -1

    cdef int gather(self, int32_t mention, int32_t *into) noexcept nogil:
        cdef int32_t record = self.record[mention], count = 0
        cdef int64_t other
        for other in range(self.mention_start[record], self.mention_start[record + 1]):
            if other != mention:
                into[count] = self.spelling[other]
                count += 1
        return count

    cdef bint near_x(self, int32_t spelling, int32_t mention) noexcept nogil:
        cdef int i
        if self.seen[spelling] != mention:
            self.seen[spelling], self.has_near[spelling], self.edits[spelling] = mention, False, -1
            for i in range(self.x_size):
                if self.distances.near(self.x[i], spelling):
                    self.has_near[spelling] = True
                    break
        return self.has_near[spelling]

    cdef bint augment(self, int place, int search) noexcept nogil:
        """Find a near partner in X for a co-author of Y, moving others aside if need be."""
        cdef int i
        for i in range(self.x_size):
            if self.tried[i] < search and self.distances.near(self.x[i], self.y[place]):
                self.tried[i] = search
                if self.partner[i] < 0 or self.augment(self.partner[i], search):
                    self.partner[i] = place
                    return True
        return False

    cdef int near_matches(self, int waiting) noexcept nogil:
        """Match the first `waiting` of Y to those of X that no equal spelling took."""
        cdef int i, found = 0
        for i in range(self.x_size):
            self.partner[i], self.tried[i] = -1, FAR if self.matched[self.x[i]] else -1
            self.matched[self.x[i]] -= self.matched[self.x[i]] > 0
        for i in range(waiting):
            found += self.augment(i, i)
        return found

    cdef void compare_one(self, int32_t mention, float *dice, float *distance) noexcept nogil:
        cdef int equal = 0, waiting = 0, fewest = FAR, i
        cdef int32_t other
        for i in range(self.y_size):
            other = self.y[i]
            if self.matched[other] < self.copies[other]:
                self.matched[other] += 1
                equal += 1
            elif self.near_x(other, mention):
                self.y[waiting] = other
                waiting += 1
        if equal or waiting:
            dice[0] = <float>(2 * equal + self.near_matches(waiting)) / (self.x_size + self.y_size)
            distance[0] = 0 if equal else 0.5
            return
        for i in range(self.y_size):
            other = self.y[i]
            if self.edits[other] < 0:
                self.edits[other] = self.distances.fewest_edits(other, &self.x[0], self.x_size)
            fewest = min(fewest, self.edits[other])
        dice[0], distance[0] = 0, fewest

    def compare(
        self, const int32_t[::1] left, const int32_t[::1] right, float[:] dice, float[:] distance
    ):
        """Write features 1 and 5 of each pair of mentions; NaN if either has no co-author."""
        cdef Py_ssize_t pair
        cdef int i
        with nogil:
            for pair in range(left.shape[0]):
                if pair == 0 or left[pair] != left[pair - 1]:
                    for i in range(self.x_size):
                        self.copies[self.x[i]] = 0
                    self.x_size = self.gather(left[pair], &self.x[0])
                    for i in range(self.x_size):
                        self.copies[self.x[i]] += 1
                self.y_size = self.gather(right[pair], &self.y[0])
                if self.x_size and self.y_size:
                    self.compare_one(left[pair], &dice[pair], &distance[pair])
                else:
                    dice[pair] = distance[pair] = NAN


def sparse_dots(
    const int64_t[::1] start,
    const int32_t[::1] word,
    const float[::1] weight,
    Py_ssize_t vocabulary,
    const int32_t[::1] left,
    const int32_t[::1] right,
    float[:] out,
):
    """Write the dot product of each pair of sparse rows; NaN if either is empty."""
    cdef float[::1] spread = np.zeros(vocabulary, np.float32)
    cdef Py_ssize_t pair
    cdef int64_t begin = 0, end = 0, item
    cdef float total
    with nogil:
        for pair in range(left.shape[0]):
            if pair == 0 or left[pair] != left[pair - 1]:
                for item in range(begin, end):
                    spread[word[item]] = 0
                begin, end = start[left[pair]], start[left[pair] + 1]
                for item in range(begin, end):
                    spread[word[item]] = weight[item]
            total = 0 if begin < end and start[right[pair]] < start[right[pair] + 1] else NAN
            for item in range(start[right[pair]], start[right[pair] + 1]):
                total += spread[word[item]] * weight[item]
            out[pair] = total


def add_dots(
    const float[:, ::1] rows, const int32_t[::1] left, const int32_t[::1] right, float[:] out
):
    """Add the dot product of each pair of dense rows to `out`."""
    cdef Py_ssize_t pair, column, lane, width = rows.shape[1], whole = width - width % 8
    cdef const float *a
    cdef const float *b
    cdef float lanes[8]  # separate sums, which the compiler may keep in one vector
    with nogil:
        for pair in range(left.shape[0]):
            a, b = &rows[left[pair], 0], &rows[right[pair], 0]
            for lane in range(8):
                lanes[lane] = 0
            for column in range(0, whole, 8):
                for lane in range(8):
                    lanes[lane] += a[column + lane] * b[column + lane]
            for column in range(whole, width):
                out[pair] += a[column] * b[column]
            out[pair] += (
                (lanes[0] + lanes[1]) + (lanes[2] + lanes[3])
                + ((lanes[4] + lanes[5]) + (lanes[6] + lanes[7]))
            )
