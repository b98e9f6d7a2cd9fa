"""Exact collapsed Gibbs moves on the topic assignments of LDA-dual.

Legend. A token is a word or a name in a document; its side is 0 for words and 1 for names.
    z      the token's topic
    c_t    tokens of the document in topic t (the paper's n_dt + m_dt)
    n_tw   tokens of the term in topic t (n_tw or m_ta), b its prior (beta_w or gamma_a)
    r_t    1 / (n_t + sum of beta), or 1 / (m_t + sum of gamma), by side
Formulas 7 and 8 both read (c_t + alpha_t) (n_tw + b) r_t, with the token left out of the counts.
"""

cimport cython
from libc.math cimport exp, log, log2f
from libc.stdint cimport int32_t, int64_t, uint16_t, uint32_t, uint64_t

from counts cimport DENSE, SHORT, Row, add, count_of, entries, prefetch, remove

import numpy as np


cdef extern from "topic_loops.h" nogil:
    enum: LANES, SCORE_ONE, NO_SCORE
    int32_t rough_score(float)
    ctypedef struct Member:
        Row *row
        int32_t earlier
    int32_t score_dense(int32_t *, const int32_t *, const int32_t *, const int32_t *, int, int,
                        const Member *, int, int, int)
    double weigh_scores(float *, const int32_t *, int)
    double dot(const int32_t *, const double *, int)


cdef enum:
    LARGEST_GROUP = 256  # the scores of larger groups could overflow
    PLACING_GROUP = 16  # uncorrected proposals for larger groups favour small topics too much
    AHEAD = 48  # tokens between a row's prefetch and its use; 24 to 128 measured much the same
    SHORT_GROUP = 24
    CELLS_A_LINE = 16
    NO_TOPIC = 0xFFFF

cdef extern from *:
    """
    #define GOLDEN 0x9E3779B97F4A7C15ULL /* the step of SplitMix64 */
    #define MARGIN 1e-4 /* far more than rounding: a short cut is taken only this clear of a limit */
    """
    const uint64_t GOLDEN
    const double MARGIN

UNPLACED = NO_TOPIC
ROW_PADDING = LANES
HEADER_CELLS = sizeof(Row) // sizeof(uint32_t)
HISTOGRAM_WIDTH = SHORT


cdef struct Side:
    double *r
    double *r_less  # r_t with one token left out
    double *alpha_r
    int32_t *total_score
    int64_t *n
    int in_group  # tokens of the group that are on this side
    double prior_sum
    double alpha_r_sum
    double alpha_r_bound  # at least every alpha_t r_t, even with one token left out


@cython.final
cdef class Sampler:
    """Moves that change `topic` and `cells` in place, keeping one the count of the other.

    start (documents + 1): where each document's tokens start; its words precede its names.
    token_row (tokens): the cell at which the row of each token's term starts.
    first_name_row: rows from this cell on are those of names.
    topic (tokens): below `topics`, or UNPLACED in every token of a document yet to be placed.
    cells: rows with their headers set and no counts; the placed tokens are counted here.
    """

    cdef object owned
    cdef const int64_t *start
    cdef const uint32_t *token_row
    cdef uint16_t *topic
    cdef uint32_t *cells
    cdef uint32_t first_name_row
    cdef int64_t tokens
    cdef int topics, padded
    cdef uint64_t state
    cdef Side sides[2]
    cdef double *alpha
    cdef double *weight
    cdef float *proposal
    cdef int32_t *alpha_score
    cdef int32_t *score
    cdef int32_t *c
    cdef int32_t *used  # the topics of the open document
    cdef int used_count
    cdef int64_t group[LARGEST_GROUP + 1]  # tokens that are drawn together
    cdef readonly object totals  # (2, topics): n_t and m_t

    def __init__(self, const int64_t[::1] start, const uint32_t[::1] token_row,
                 uint32_t first_name_row, int topics, uint16_t[::1] topic, uint32_t[::1] cells):
        cdef int padded = (topics + LANES - 1) // LANES * LANES
        cdef double[:, ::1] reals = np.zeros((8, padded))
        cdef int32_t[:, ::1] integers = np.zeros((7, padded), np.int32)
        self.totals = np.zeros((2, topics), np.int64)
        cdef int64_t[:, ::1] totals = self.totals
        cdef int64_t i
        cdef int s
        self.owned = (start, token_row, topic, cells, reals, integers)
        self.start, self.tokens = &start[0], len(token_row)
        if self.tokens:
            self.token_row, self.topic, self.cells = &token_row[0], &topic[0], &cells[0]
        self.first_name_row, self.topics, self.padded = first_name_row, topics, padded
        self.alpha, self.weight = &reals[6, 0], &reals[7, 0]
        self.c, self.used, self.score = &integers[2, 0], &integers[3, 0], &integers[4, 0]
        self.alpha_score, self.proposal = &integers[5, 0], <float *> &integers[6, 0]
        integers[5, :] = NO_SCORE  # stays so in the padding
        for s in range(2):
            self.sides[s].r, self.sides[s].r_less = &reals[s, 0], &reals[2 + s, 0]
            self.sides[s].alpha_r, self.sides[s].total_score = &reals[4 + s, 0], &integers[s, 0]
            self.sides[s].n = &totals[s, 0]
        with nogil:
            for i in range(self.tokens):
                self.fetch_ahead(i)
                if self.topic[i] != NO_TOPIC:
                    add(self.row(i), self.topic[i])
                    self.side(i).n[self.topic[i]] += 1

    def set_priors(self, const float[::1] alpha, double beta_sum, double gamma_sum):
        """Call before the first move and after the priors change. Both sums are above 0."""
        cdef Side *side
        cdef int s, t
        for t in range(self.topics):
            self.alpha[t], self.alpha_score[t] = alpha[t], <int32_t> (log2f(alpha[t]) * SCORE_ONE)
        for s in range(2):
            side = &self.sides[s]
            side.prior_sum = gamma_sum if s else beta_sum
            side.alpha_r_sum = side.alpha_r_bound = 0
            for t in range(self.topics):
                side.alpha_r[t] = 0
                self.shift(side, t, 0)

    def place(self, const int32_t[::1] documents, uint64_t seed):
        """Give each unplaced document, in turn, one topic that suits it, as a start."""
        cdef int64_t d, i, first, length
        cdef int size, t
        self.state = seed
        with nogil:
            for d in range(documents.shape[0]):
                first = self.start[documents[d]]
                length = self.start[documents[d] + 1] - first
                size = min(length, <int64_t> PLACING_GROUP)
                for i in range(size):
                    self.group[i] = first + i * length // size
                t = self.propose(size, NO_TOPIC)
                for i in range(first, first + length):
                    self.put(i, t)

    def sweep(self, const int32_t[::1] documents, double group_rate, uint64_t seed,
              int32_t[:, ::1] histogram, int32_t[:, ::1] long_counts):
        """Redraw every token of the documents and, in a share `group_rate` of them, one group.

        For formula 9, a final c_t below HISTOGRAM_WIDTH adds 1 to histogram[t, c_t]; the others
        become rows (t, c_t) of `long_counts`. Returns the number of such rows.
        """
        cdef int64_t d, i, first, end, long_rows = 0
        cdef bint with_group
        cdef int k, t
        self.state = seed
        with nogil:
            for d in range(documents.shape[0]):
                first, end = self.start[documents[d]], self.start[documents[d] + 1]
                self.open(first, end)
                with_group = end > first and self.uniform() < group_rate
                i = first
                while i < end:
                    if self.used_count == 1:
                        i = self.pass_over_stayers(i, end, False)
                    elif self.used_count == 2:
                        i = self.pass_over_stayers(i, end, True)
                    if i < end:
                        self.fetch_row(i)
                        self.redraw_token(i)
                        i += 1
                if with_group:
                    self.redraw_group(first, end)
                for k in range(self.used_count):
                    t = self.used[k]
                    if self.c[t] < SHORT:
                        histogram[t, self.c[t]] += 1
                    else:
                        long_counts[long_rows, 0], long_counts[long_rows, 1] = t, self.c[t]
                        long_rows += 1
                self.close()
        return long_rows

    def log_likelihood(self, const int32_t[::1] documents):
        """The sum over the documents' tokens of ln sum_t theta_dt phi_tw (psi_ta for a name)."""
        cdef int64_t d, i, first, end
        cdef double alpha_sum = 0, product = 1, result = 0, mass
        cdef Row *row
        cdef Side *side
        cdef int k, t
        with nogil:
            for t in range(self.topics):
                alpha_sum += self.alpha[t]
            for d in range(documents.shape[0]):
                first, end = self.start[documents[d]], self.start[documents[d] + 1]
                self.open(first, end)
                for i in range(first, end):
                    self.fetch_ahead(i)
                    row, side = self.row(i), self.side(i)
                    mass = self.term_part(row, side) + row.prior * side.alpha_r_sum
                    for k in range(self.used_count):
                        t = self.used[k]
                        mass += self.c[t] * (count_of(row, t) + <double> row.prior) * side.r[t]
                    product *= mass / (end - first + alpha_sum)
                    if product < 1e-200:
                        result += log(product)
                        product = 1
                self.close()
        return result + log(product)

    cdef inline int64_t pass_over_stayers(self, int64_t i, int64_t end, bint two) noexcept nogil:
        """In a document with one topic or `two`, the first token from `i` on that might move.

        The others use up the same draws as in `redraw_token`. A packed row is taken at its worst,
        with all other tokens in the other topic, so that no branch here is hard to foresee.
        """
        cdef int64_t z = self.used[0], both = z ^ self.used[two], t
        cdef double b, stay, rest
        cdef uint64_t state = self.state
        cdef int32_t dense, n  # `dense` has all bits set or none
        cdef const Row *row
        cdef const Side *side
        while i < end:
            self.fetch_row(i)
            row, side = self.row(i), self.side(i)
            b, dense = row.prior, row.size >> 31
            rest = (row.frequency - 1 + b) * side.alpha_r_bound + b * side.alpha_r_sum
            if two:
                z = self.topic[i]
                t = z ^ both
                n = entries(row)[t & dense] & dense | (row.frequency - 1) & ~dense
                rest += self.c[t] * (n + b) * side.r[t]
            n = (entries(row)[z & dense] - 1) & dense
            stay = (self.c[z] - 1) * (n + b) * side.r_less[z]
            if (uniform_of(state + GOLDEN) + MARGIN) * (stay + rest) >= stay:
                break
            state += GOLDEN
            i += 1
        self.state = state
        return i

    cdef inline void redraw_token(self, int64_t i) noexcept nogil:
        """Formulas 7 and 8 as the sum of three parts, by topic:

        document, c_t (n_tw + b) r_t; term, n_tw alpha_t r_t; smoothing, b alpha_t r_t.
        The last two are only bounded here. Most draws keep z, and write nothing.
        """
        cdef Row *row = self.row(i)
        cdef Side *side = self.side(i)
        cdef int z = self.topic[i], k, t
        cdef double b = row.prior
        cdef double stay = (self.c[z] - 1) * (count_of(row, z) - 1 + b) * side.r_less[z]
        cdef double document = stay
        if self.used_count > 1:
            for k in range(self.used_count):
                t = self.used[k]
                self.weight[k] = 0 if t == z else self.c[t] * (count_of(row, t) + b) * side.r[t]
                document += self.weight[k]
        cdef double bound = (row.frequency - 1 + b) * side.alpha_r_bound + b * side.alpha_r_sum
        cdef double u = self.uniform() * (document + bound)
        if u >= stay:
            self.move_token(i, u, stay, document)

    cdef void move_token(self, int64_t i, double u, double stay, double document) noexcept nogil:
        """Finish a draw `u` that fell beyond `stay`, the document part of the token's own topic."""
        cdef Row *row = self.row(i)
        cdef Side *side = self.side(i)
        cdef int z = self.topic[i], t
        cdef double term = 0, smoothing
        remove(row, z)
        self.shift(side, z, -1)
        if u >= document:
            term, smoothing = self.term_part(row, side), row.prior * side.alpha_r_sum
            if u >= document + term + smoothing:
                # Rejected, in the bound's slack. Now that the true mass is known, one more will do.
                u = self.uniform() * (document + term + smoothing)
        if u < stay:
            t = z
        elif u < document:
            t = self.used[pick(self.weight, self.used_count, u - stay)]
        elif u < document + term:
            t = self.pick_in_row(row, side, u - document)
        else:
            t = pick(side.alpha_r, self.topics, (u - document - term) / row.prior)
        self.put(i, t)
        self.recount(z, t, 1)

    cdef inline double term_part(self, const Row *row, const Side *side) noexcept nogil:
        cdef const uint32_t *entry = entries(row)
        cdef double mass = 0
        cdef int k
        if row.size == DENSE:
            return dot(<const int32_t *> entry, side.alpha_r, self.padded)
        for k in range(row.size):
            mass += (entry[k] & 0xFFFF) * side.alpha_r[entry[k] >> 16]
        return mass

    cdef inline int pick_in_row(self, const Row *row, const Side *side, double u) noexcept nogil:
        cdef const uint32_t *entry = entries(row)
        cdef int k, t = 0
        if row.size == DENSE:
            for t in range(self.topics):
                u -= <int32_t> entry[t] * side.alpha_r[t]
                if u < 0:
                    break
        for k in range(row.size):
            t = entry[k] >> 16
            u -= (entry[k] & 0xFFFF) * side.alpha_r[t]
            if u < 0:
                break
        return t

    cdef void redraw_group(self, int64_t first, int64_t end) noexcept nogil:
        """Redraw together the tokens that share a topic with a token chosen at random.

        They keep their topic or take one that the document does not use. So the groups stay as
        they are, and the same one is as likely to be chosen afterwards. The proposal is close to
        the group's conditional distribution, and Metropolis-Hastings makes up the difference.
        """
        cdef int64_t i
        cdef int z = self.topic[first + <int64_t> (self.uniform() * (end - first))], size, k, t
        if self.c[z] > LARGEST_GROUP:
            return
        size = self.c[z]
        if size == end - first <= SHORT_GROUP:  # the usual case, in a loop of fixed length
            for k in range(SHORT_GROUP):
                self.group[k] = first + k
        else:
            k = 0
            for i in range(first, end):
                self.group[k] = i
                k += self.topic[i] == z
        t = self.propose(size, z)
        if self.c[t] > 0:
            return
        if self.uniform() * self.proposal[t] < self.odds(size, z, t) * self.proposal[z]:
            for k in range(size):
                remove(self.row(self.group[k]), z)
                add(self.row(self.group[k]), t)
                self.topic[self.group[k]] = t
            for k in range(2):
                self.shift(&self.sides[k], z, -self.sides[k].in_group)
                self.shift(&self.sides[k], t, self.sides[k].in_group)
            self.recount(z, t, size)

    cdef int propose(self, int size, int z) noexcept nogil:
        """Draw a topic for the group, now in `z`, by rough logarithms of the terms of `odds`.

        The weights left in `proposal` depend only on the tokens outside the group. The counts
        still hold the group, so the score of `z` is worked out apart, as `own`.
        """
        cdef Member dense[LARGEST_GROUP]
        cdef Member packed[LARGEST_GROUP]
        cdef Member member
        cdef int32_t *score = self.score
        cdef int32_t own = 0, absent
        cdef const uint32_t *entry
        cdef Row *row
        cdef Side *side
        cdef float b
        cdef int64_t words = 0, dense_rows = 0, k, j
        cdef int n
        for k in range(size):
            row = self.row(self.group[k])
            words += self.token_row[self.group[k]] < self.first_name_row
            member.row, member.earlier = row, row.seen
            row.seen += 1
            dense[dense_rows] = packed[k - dense_rows] = member
            dense_rows += row.size == DENSE
        self.sides[0].in_group, self.sides[1].in_group = words, size - words
        if z != NO_TOPIC:
            for k in range(2):
                side = &self.sides[k]
                own -= side.in_group * total_score(side, side.n[z] - side.in_group)
        own += score_dense(score, self.alpha_score, self.sides[0].total_score,
                           self.sides[1].total_score, words, size - words, dense, dense_rows,
                           0 if z == NO_TOPIC else z, self.padded)
        for k in range(size - dense_rows):
            # Scores are taken relative to a topic without the term, so those need no visit.
            row = packed[k].row
            entry, b, n, row.seen = entries(row), row.prior + packed[k].earlier, 0, 0
            absent = rough_score(b)
            for j in range(row.size):
                score[entry[j] >> 16] += rough_score((entry[j] & 0xFFFF) + b) - absent
                n = entry[j] & 0xFFFF if entry[j] >> 16 == <uint32_t> z else n
            own += rough_score(n - 1 - packed[k].earlier + row.prior) - absent
        for k in range(self.used_count):
            score[self.used[k]] = NO_SCORE
        if z != NO_TOPIC:
            score[z] = own + self.alpha_score[z]
        cdef double total = weigh_scores(self.proposal, score, self.padded)
        cdef double u = self.uniform() * total
        if z != NO_TOPIC and total - self.proposal[z] + MARGIN < u < self.proposal[z] - MARGIN:
            return z  # wherever it stands among the others
        return pick(self.proposal, self.topics, u)

    cdef double odds(self, int size, int z, int t) noexcept nogil:
        """Formula 3 with the group moved from `z` to `t`, over formula 3 as things are."""
        cdef double ratio = 1, log_ratio = 0, above, below
        cdef Row *row
        cdef Side *side
        cdef int k, earlier
        for k in range(size):
            row, side = self.row(self.group[k]), self.side(self.group[k])
            earlier = k if side == self.sides else k - self.sides[0].in_group
            above = (self.alpha[t] + k) * (side.n[z] - 1 - earlier + side.prior_sum)
            below = (self.alpha[z] + k) * (side.n[t] + earlier + side.prior_sum)
            above *= count_of(row, t) + row.seen + <double> row.prior
            below *= count_of(row, z) - 1 - row.seen + <double> row.prior
            row.seen += 1
            ratio *= above / below
            if not 1e-200 < ratio < 1e200:
                log_ratio += log(ratio)
                ratio = 1
        for k in range(size):
            self.row(self.group[k]).seen = 0
        return ratio * exp(log_ratio)

    cdef inline void open(self, int64_t first, int64_t end) noexcept nogil:
        cdef int64_t i
        cdef int t, same = 0
        if first == end:
            return
        t = self.topic[first]
        for i in range(first, end):
            same += self.topic[i] == t
        self.used[0], self.used_count, self.c[t] = t, 1, same
        if same < end - first:
            for i in range(first, end):
                if self.topic[i] != t:
                    self.count_in(self.topic[i], 1)

    cdef inline void close(self) noexcept nogil:
        cdef int k
        for k in range(self.used_count):
            self.c[self.used[k]] = 0
        self.used_count = 0

    cdef inline void count_in(self, int t, int tokens) noexcept nogil:
        if self.c[t] == 0:
            self.used[self.used_count] = t
            self.used_count += 1
        self.c[t] += tokens

    cdef inline void recount(self, int old, int new, int tokens) noexcept nogil:
        cdef int k = 0
        self.count_in(new, tokens)
        self.c[old] -= tokens
        if self.c[old] == 0:
            while self.used[k] != old:
                k += 1
            self.used_count -= 1
            self.used[k] = self.used[self.used_count]

    cdef inline void put(self, int64_t i, int t) noexcept nogil:
        self.topic[i] = t
        add(self.row(i), t)
        self.shift(self.side(i), t, 1)

    cdef inline void shift(self, Side *side, int t, int change) noexcept nogil:
        """Change n_t, and all that is derived from it."""
        side.n[t] += change
        side.total_score[t] = total_score(side, side.n[t])
        side.r[t] = 1 / (side.n[t] + side.prior_sum)
        side.r_less[t] = 1 / (max(side.n[t] - 1, 0) + side.prior_sum)
        side.alpha_r_sum += self.alpha[t] * side.r[t] - side.alpha_r[t]
        side.alpha_r[t] = self.alpha[t] * side.r[t]
        side.alpha_r_bound = max(side.alpha_r_bound, self.alpha[t] * side.r_less[t])

    cdef inline Row *row(self, int64_t i) noexcept nogil:
        return <Row *> (self.cells + self.token_row[i])

    cdef inline Side *side(self, int64_t i) noexcept nogil:
        return &self.sides[self.token_row[i] >= self.first_name_row]

    cdef inline void fetch_ahead(self, int64_t i) noexcept nogil:
        if i + AHEAD < self.tokens:
            prefetch(self.row(i + AHEAD))
            prefetch(entries(self.row(i + AHEAD)) + self.topic[i + AHEAD])

    cdef inline void fetch_row(self, int64_t i) noexcept nogil:
        """Prefetch a header, and half as far ahead a dense row, which a group's move reads."""
        cdef const Row *row
        cdef int64_t k, step
        if i + AHEAD < self.tokens:
            prefetch(self.row(i + AHEAD))
            row = self.row(i + AHEAD // 2)
            step = CELLS_A_LINE & (row.size >> 31)
            for k in range(1, 5):
                prefetch(<const uint32_t *> row + k * step)
            if self.topics > 4 * CELLS_A_LINE:
                prefetch(entries(row) + (self.topic[i + AHEAD // 2] & (row.size >> 31)))

    cdef inline double uniform(self) noexcept nogil:
        self.state += GOLDEN
        return uniform_of(self.state)


cdef inline double uniform_of(uint64_t x) noexcept nogil:
    """Turn a state of SplitMix64 into a number in [0, 1)."""
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9ULL
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBULL
    return <int64_t> ((x ^ (x >> 31)) >> 11) * (1.0 / 9007199254740992.0)


cdef inline int32_t total_score(const Side *side, int64_t n) noexcept nogil:
    """The score of a typical factor of rising(n + sum of beta, the group's size)."""
    return <int32_t> (log2f(n + side.prior_sum + 3) * SCORE_ONE)


cdef inline int pick(const cython.floating *weight, int size, double u) noexcept nogil:
    """The index at which the running sum passes `u`; rounding never gives one of weight 0."""
    cdef int k = 0
    cdef double block
    while k + 4 < size:
        block = (weight[k] + weight[k + 1]) + (weight[k + 2] + weight[k + 3])
        if u < block:
            break
        u -= block
        k += 4
    while k + 1 < size and u >= weight[k]:
        u -= weight[k]
        k += 1
    while k > 0 and weight[k] == 0:
        k -= 1
    return k
