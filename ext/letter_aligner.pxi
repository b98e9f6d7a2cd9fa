# Relating two names by their letters as they are written. relating.pyx includes this file.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t
from libc.string cimport memcmp

import numpy as np

cdef enum:  # relations.Relation
    SAME, SPACING, MIDDLE_INITIAL, MIDDLE_DROPPED, TRANSLITERATION, NICKNAME, INITIAL
    SURNAME_DROPPED, FIRST_DROPPED, SWAPPED, TYPO, HALF_DROPPED, ONE_WORD, DOUBTFUL, CONFLICT

cdef enum:  # as in words.py
    IS_INITIAL = 1
    IS_PARTICLE = 2
    COMMON_GIVEN = 4
    COMMON_SURNAME = 8
    LATIN = 0
    MOST_WORDS = 10
    SHORTEST_TYPO = 4
    SHORTEST_CLIPPING = 3
    FAMILIES = 5
    COVERS = 16


cdef struct Part:  # some words of a name, as their places in `word`
    const int64_t* item
    int n


cdef inline Part part(const int64_t* item, int n) noexcept nogil:
    cdef Part made
    made.item, made.n = item, n
    return made


cdef inline Part after(Part whole, int skipped) noexcept nogil:
    return part(whole.item + skipped, whole.n - skipped)


cdef class LetterAligner:
    """Relates names by their letters as they are written. `Aligner` builds on it."""

    cdef const int64_t[::1] start, letter_start, sound, script
    cdef const int32_t[::1] word, suffix
    cdef const int32_t[:, ::1] families
    cdef const uint8_t[::1] letters, flags, compound
    cdef const uint32_t[::1] common_ends

    def __init__(self, words):
        """`words` is a words.NameWords."""
        self.start, self.word, self.suffix = words.start, words.word, words.suffix
        self.script, self.compound = words.script, words.compound.view(np.uint8)
        self.letters, self.letter_start = words.vocabulary.data, words.vocabulary.start
        self.sound, self.families, self.flags = words.sound, words.families, words.flags
        self.common_ends = words.common_ends

    cdef inline int32_t at(self, Part p, int place) noexcept nogil:
        return self.word[p.item[place]]

    cdef inline int length(self, int32_t w) noexcept nogil:
        return self.letter_start[w + 1] - self.letter_start[w]

    cdef inline const uint8_t* text(self, int32_t w) noexcept nogil:
        return &self.letters[self.letter_start[w]]

    cdef inline bint initial(self, int32_t w) noexcept nogil:
        return self.flags[w] & IS_INITIAL

    cdef inline bint starts(self, int32_t full, int32_t short) noexcept nogil:
        return self.length(short) <= self.length(full) and not memcmp(
            self.text(full), self.text(short), self.length(short)
        )

    cdef int count_letters(self, Part p) noexcept nogil:
        cdef int place, total = 0
        for place in range(p.n):
            total += self.length(self.at(p, place))
        return total

    cdef int count_initials(self, Part p) noexcept nogil:
        cdef int place, total = 0
        for place in range(p.n):
            total += self.initial(self.at(p, place))
        return total

    cdef bint same_letters(self, Part a, Part b) noexcept nogil:
        """The two are equal when their words are run together."""
        cdef int i = 0, j = 0, x = 0, y = 0
        while i < a.n and j < b.n:
            if self.text(self.at(a, i))[x] != self.text(self.at(b, j))[y]:
                return False
            x, y = x + 1, y + 1
            if x == self.length(self.at(a, i)):
                i, x = i + 1, 0
            if y == self.length(self.at(b, j)):
                j, y = j + 1, 0
        return i == a.n and j == b.n

    cdef bint joins(self, Part one, Part two) noexcept nogil:
        """The first word of `one` is the first two of `two`, run together."""
        if two.n < 2 or self.count_initials(part(two.item, 2)):
            return False
        return self.same_letters(part(one.item, 1), part(two.item, 2))

    cdef bint typo(self, int32_t a, int32_t b, int common) noexcept nogil:
        """One letter added, changed, or swapped with the next, unless both words are common."""
        if self.length(a) > self.length(b):
            a, b = b, a
        cdef int n = self.length(a), extra = self.length(b) - n, i = 0
        if n < SHORTEST_TYPO or extra > 1 or self.flags[a] & self.flags[b] & common:
            return False
        cdef const uint8_t* x = self.text(a)
        cdef const uint8_t* y = self.text(b)
        while i < n and x[i] == y[i]:
            i += 1
        if extra or i == n:
            return not memcmp(x + i, y + i + extra, n - i)
        if i + 1 < n and x[i] == y[i + 1] and x[i + 1] == y[i]:
            i += 1
        return not memcmp(x + i + 1, y + i + 1, n - i - 1)

    cdef bint clips(self, int32_t short, int32_t full) noexcept nogil:
        """Tell whether `short` is `full` cut off, as Chris is. A whole name like Wei is not."""
        cdef int kept = self.length(short), rest = self.length(full) - kept
        if kept < SHORTEST_CLIPPING or rest < 2 or not self.starts(full, short):
            return False
        if (rest >= 7 and kept > SHORTEST_CLIPPING) or not self.flags[short] & COMMON_GIVEN:
            return True
        if self.common_ends[full] >> rest & 1:
            return False
        return kept >= 5 or self.families[short, 0] >= 0

    cdef int given_word(self, int32_t a, int32_t b) noexcept nogil:
        if a == b:
            return SAME
        if self.length(a) > self.length(b):
            a, b = b, a
        if self.initial(a):
            return INITIAL if self.starts(b, a) else CONFLICT
        if self.sound[a] == self.sound[b]:
            return TRANSLITERATION
        cdef int i, j
        for i in range(FAMILIES):
            for j in range(FAMILIES):
                if 0 <= self.families[a, i] == self.families[b, j]:
                    return NICKNAME
        if self.clips(a, b):
            return NICKNAME
        return TYPO if self.typo(a, b, COMMON_GIVEN) else CONFLICT

    cdef bint first_half(self, Part a, Part b) noexcept nogil:
        """`a` starts with what may be half of a given name, and `b` with a whole one."""
        if a.n <= b.n or self.initial(self.at(a, 1)):
            return False
        return self.length(self.at(a, 0)) < self.length(self.at(b, 0))

    cdef int heads(self, Part a, Part b, bint middle) noexcept nogil:
        """Match the first words of two parts, and then their middle words."""
        cdef int best = self.given_word(self.at(a, 0), self.at(b, 0))
        if middle and best == INITIAL:
            best = MIDDLE_INITIAL
        if best in (NICKNAME, TYPO, DOUBTFUL) and self.compound[a.item[0]] != self.compound[b.item[0]]:
            best = CONFLICT  # half of Jia-Jie is no nickname of a whole given name
        if best == DOUBTFUL and (self.first_half(a, b) or self.first_half(b, a)):
            best = CONFLICT
        if best != CONFLICT:
            best = max(best, self.middle(after(a, 1), after(b, 1)))
        if self.joins(a, b):
            best = min(best, max(SPACING, self.middle(after(a, 1), after(b, 2))))
        if self.joins(b, a):
            best = min(best, max(SPACING, self.middle(after(a, 2), after(b, 1))))
        return best

    cdef int middle(self, Part a, Part b) noexcept nogil:
        """Each word of the shorter part matches one of the longer, in order."""
        if a.n > b.n:
            a, b = b, a
        if not a.n:
            return MIDDLE_DROPPED if b.n else SAME
        cdef int best = self.heads(a, b, True)
        if a.n < b.n:
            best = min(best, max(MIDDLE_DROPPED, self.middle(a, after(b, 1))))
        return best

    cdef int given(self, Part a, Part b) noexcept nogil:
        """Their first words agree, or the shorter part has lost its first words."""
        if a.n > b.n:
            a, b = b, a
        if a.n == 1 < b.n and self.at(a, 0) == self.at(b, 0) and self.compound[b.item[0]]:
            return HALF_DROPPED
        cdef int best = self.heads(a, b, False), cut, dropped
        # An initial may follow a lost first word only if that was an initial too.
        if a.n < b.n and (not self.initial(self.at(a, 0)) or self.initial(self.at(b, 0))):
            for cut in range(1, b.n):
                if self.at(a, 0) == self.at(b, cut):
                    dropped = HALF_DROPPED if self.compound[b.item[cut - 1]] else FIRST_DROPPED
                    best = min(best, max(dropped, self.middle(after(a, 1), after(b, cut + 1))))
        return best

    cdef Part before(self, Part name, int end, int64_t* room) noexcept nogil:
        """The words before `end`, less the particles after the first."""
        cdef int place, n = 0
        for place in range(end):
            if not place or not self.flags[self.at(name, place)] & IS_PARTICLE:
                room[n] = name.item[place]
                n += 1
        return part(room, n)

    cdef int surname_word(self, int32_t a, int32_t b) noexcept nogil:
        if a == b:
            return SAME
        if self.sound[a] == self.sound[b]:
            return TRANSLITERATION
        return TYPO if self.typo(a, b, COMMON_SURNAME) else CONFLICT

    cdef int by_surname(self, Part a, Part b) noexcept nogil:
        """Find the surname of `a` at the end of `b`, or inside it, and compare what precedes it."""
        cdef int64_t room_a[MOST_WORDS]
        cdef int64_t room_b[MOST_WORDS]
        cdef Part own = self.before(a, a.n - 1, room_a)
        cdef int32_t surname = self.at(a, a.n - 1)
        cdef int best = self.surname_word(surname, self.at(b, b.n - 1)), place, rest
        if best != CONFLICT:
            rest = self.given(own, self.before(b, b.n - 1, room_b))
            # A doubtful surname needs more than an initial to go on.
            best = CONFLICT if best == DOUBTFUL and rest > TRANSLITERATION else max(best, rest)
        if b.n > 2 and self.same_letters(after(a, a.n - 1), after(b, b.n - 2)):
            best = min(best, max(SPACING, self.given(own, part(b.item, b.n - 2))))
        if not self.flags[surname] & (IS_INITIAL | IS_PARTICLE):
            for place in range(1, b.n - 1):
                if self.at(b, place) == surname:
                    rest = self.given(own, self.before(b, place, room_b))
                    return min(best, max(SURNAME_DROPPED, rest))
        return best

    cdef bint swaps(self, Part a, Part b) noexcept nogil:
        """The first word of `a` is the surname of `b`, and the rest agree."""
        if self.at(a, 0) != self.at(b, b.n - 1):
            return False
        return self.same_letters(after(a, 1), part(b.item, b.n - 1))

    cdef bint shuffles(self, Part a, Part b) noexcept nogil:
        cdef int i, j, balance
        for i in range(a.n if a.n == b.n else 0):
            balance = 0
            for j in range(a.n):
                balance += (self.at(a, j) == self.at(a, i)) - (self.at(b, j) == self.at(a, i))
            if balance:
                return False
        return a.n == b.n

    cdef bint moves(self, Part a, Part b) noexcept nogil:
        """The initials that lead `a` stand for the words that end `b`: P. Nalini, Nalini Perumal."""
        cdef int count = 0, place
        while count < a.n and self.initial(self.at(a, count)):
            count += 1
        if not count or a.n != b.n or self.count_letters(after(a, count)) < 6:
            return False
        for place in range(a.n):
            if place < count:
                if not self.starts(self.at(b, a.n - count + place), self.at(a, place)):
                    return False
            elif self.at(a, place) != self.at(b, place - count):
                return False
        return True

    cdef int names(self, int32_t x, Part a, int32_t y, Part b) noexcept nogil:
        if a.n > b.n:
            a, b = b, a
        if not self.count_initials(a) and not self.count_initials(b):
            # Li Nan and Lin An have the same letters, and are two names.
            if self.same_letters(a, b) and (a.n < b.n or self.at(a, a.n - 1) == self.at(b, a.n - 1)):
                return SPACING
            if a.n > 1 and (self.swaps(a, b) or self.swaps(b, a) or self.shuffles(a, b)):
                return SWAPPED
        if a.n == 1:
            if b.n == 1 or self.initial(self.at(a, 0)):
                return CONFLICT
            return ONE_WORD if self.at(a, 0) in (self.at(b, 0), self.at(b, b.n - 1)) else CONFLICT
        cdef int best = min(self.by_surname(a, b), self.by_surname(b, a))
        return min(best, SWAPPED) if self.moves(a, b) or self.moves(b, a) else best

    cdef bint shortens(self, Part short, Part full) noexcept nogil:
        """Each word of `short` stands for one of `full`, in order."""
        if not short.n or not full.n:
            return not short.n
        cdef int32_t a = self.at(short, 0), b = self.at(full, 0)
        if self.length(a) <= self.length(b) and self.given_word(a, b) < DOUBTFUL:
            if self.shortens(after(short, 1), after(full, 1)):
                return True
        if self.joins(short, full) and self.shortens(after(short, 1), after(full, 2)):
            return True
        if self.joins(full, short) and self.shortens(after(short, 2), after(full, 1)):
            return True
        return self.shortens(short, after(full, 1))

    cdef bint covers(self, int32_t x, Part full, int32_t y, Part short, int relation) noexcept nogil:
        cdef int64_t room[MOST_WORDS]
        cdef int more = self.count_letters(full) - self.count_letters(short)
        if self.suffix[y] not in (0, self.suffix[x]) or more + (self.suffix[x] > self.suffix[y]) <= 0:
            return False
        return self.shortens(self.before(short, short.n, room), full)

    cdef Part whole(self, int32_t name, int64_t* room) noexcept nogil:
        cdef int place, n = self.start[name + 1] - self.start[name]
        for place in range(n):
            room[place] = self.start[name] + place
        return part(room, n)

    def relate(self, const int32_t[::1] left, const int32_t[::1] right):
        """For pairs of different names, (pairs, 2) codes: the relation, with COVERS set in the
        first if the left name covers the right, and in the second if the right covers the left.
        A negative suffix marks a name that is no person's, or has over MOST_WORDS words."""
        codes = np.full((left.shape[0], 2), CONFLICT, np.uint8)
        cdef uint8_t[:, ::1] code = codes
        cdef int64_t room_a[MOST_WORDS]
        cdef int64_t room_b[MOST_WORDS]
        cdef Py_ssize_t pair
        cdef int32_t x, y
        cdef int relation
        cdef Part a, b
        with nogil:
            for pair in range(left.shape[0]):
                x, y = left[pair], right[pair]
                if min(self.suffix[x], self.suffix[y]) < 0:
                    continue
                relation = SPACING
                if self.suffix[x] != self.suffix[y]:
                    relation = CONFLICT if self.suffix[x] and self.suffix[y] else MIDDLE_DROPPED
                if self.script[x] != self.script[y]:
                    if LATIN not in (self.script[x], self.script[y]):
                        continue
                    relation = max(relation, TRANSLITERATION)
                a, b = self.whole(x, room_a), self.whole(y, room_b)
                if a.n != 1 or b.n != 1 or self.at(a, 0) != self.at(b, 0):
                    relation = max(relation, self.names(x, a, y, b))
                if relation != CONFLICT:
                    code[pair, 0] = relation | COVERS * self.covers(x, a, y, b, relation)
                    code[pair, 1] = relation | COVERS * self.covers(y, b, x, a, relation)
        return codes
