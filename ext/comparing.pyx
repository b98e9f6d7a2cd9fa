"""Comparing profiles: finding each one's nearest rivals, and measuring what two have in common.

A profile is a row of tokens (co-authors, words, venues, topics) with counts, and a unit vector.
Tokens are numbered apart for each block, so sharing one implies sharing a block.
"""

from libc.math cimport log1pf, sqrtf
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

import numpy as np

# The columns of `nearest`'s summary, as features.RIVALRY names them.
cdef enum:
    RIVALS, RIVAL_MENTIONS, RIVAL_NAMES, LARGEST, LONERS, SOLID, STRANGERS, MEAN_TOPIC, MEAN_LOCAL
    BEST_LOCAL, SECOND_LOCAL, BEST_TOPIC, SECOND_TOPIC, BEST_BOTH, SECOND_BOTH, SUMMARY

cdef enum:
    FEW_MEMBERS = 8
    FEW_NEIGHBOURS = 40
    UNSEEN_MENTIONS = 5  # added to the rest of a block, since a small one shows little

cdef float TOPIC_WEIGHT = 0.5  # features.TOPIC_WEIGHT
cdef float FAINT = 0.06  # past the budget, a rival needs this much in common to be ranked


cdef extern from "ranking_loops.h" nogil:
    float dot(const float*, const float*, int64_t)
    void dot_each(const float*, int64_t, int64_t, const int32_t*, int64_t, float*)
    int64_t add_touched(
        const int32_t*, const float*, int64_t, float, int32_t, int32_t*, float*, int32_t*
    )


cdef inline float damped(float count) noexcept nogil:
    return count if count <= 1 else sqrtf(count)


cdef inline void keep_two(float* best, float value) noexcept nogil:
    if value > best[0]:
        best[1] = best[0]
        best[0] = value
    elif value > best[1]:
        best[1] = value


def localise(const int32_t[::1] start, const int32_t[::1] token, const int32_t[::1] block):
    """Number the tokens afresh in each block. Rows come block by block.

    Returns the new token of each item and the old token of each new one.
    """
    renumbered, origins = np.empty(token.shape[0], np.int32), np.empty(token.shape[0], np.int32)
    cdef int32_t[::1] new = renumbered, origin = origins
    # A hash table of new tokens plus one. A block uses only as much as it needs, which stays cached.
    cdef int32_t[::1] slots = np.zeros(2 * token.shape[0] + 1, np.int32)
    cdef int32_t count = 0, first
    cdef Py_ssize_t row = 0, end, i, size, slot
    with nogil:
        while row < block.shape[0]:
            end = row + 1
            while end < block.shape[0] and block[end] == block[row]:
                end += 1
            first, size = count, 2 * <Py_ssize_t> (start[end] - start[row]) + 1
            for i in range(start[row], start[end]):
                slot = (<uint64_t> token[i] * 0x9E3779B97F4A7C15ULL >> 32) * size >> 32
                while slots[slot] > first and origin[slots[slot] - 1] != token[i]:
                    slot = slot + 1 if slot + 1 < size else 0
                if slots[slot] <= first:
                    origin[count] = token[i]
                    count += 1
                    slots[slot] = count
                new[i] = slots[slot] - 1
            row = end
    return renumbered, origins[:count].copy()


def described(const int32_t[::1] token, const int64_t[::1] first, weights, chances):
    """Find each token's kind, and look up its weight and its chance in that kind's arrays.

    `first` has the first token of each kind. The last kind has no arrays, and gets zeros.
    """
    cdef const float* tables[2][256]
    cdef const float[::1] table
    cdef Py_ssize_t i, k, last = first.shape[0] - 1, count = token.shape[0]
    for i, arrays in enumerate((weights, chances)):
        for k in range(last):
            table = arrays[k]
            tables[i][k] = &table[0] if table.shape[0] else NULL
    kinds, figures = np.zeros(count, np.uint8), np.zeros((2, count), np.float32)
    cdef uint8_t[::1] kind = kinds
    cdef float[:, ::1] figure = figures
    # With plain pointers, the compiler counts many tokens at once.
    cdef const int32_t* tokens = &token[0] if count else NULL
    cdef uint8_t* counted = &kind[0] if count else NULL
    cdef int32_t lowest
    with nogil:
        for k in range(1, last + 1):
            lowest = first[k]
            for i in range(count):
                counted[i] += tokens[i] >= lowest
        for i in range(count):
            k = kind[i]
            if k < last:
                figure[0, i] = tables[0][k][token[i] - first[k]]
                figure[1, i] = tables[1][k][token[i] - first[k]]
    return kinds, figures


def normalise(
    const int32_t[::1] start,
    const int32_t[::1] token,
    const float[::1] count,
    const uint8_t[::1] kind,
    const float[::1] weight,
    Py_ssize_t kinds,
):
    """Each item's weighted value, at unit length within its row and kind. Also how many tokens of
    each kind each row has, with and without repeats, as (2, rows, kinds)."""
    values = np.empty(token.shape[0], np.float32)
    totals = np.zeros((2, start.shape[0] - 1, kinds), np.float32)
    cdef float[::1] value = values, squares = np.zeros(kinds, np.float32)
    cdef float[:, :, ::1] total = totals
    cdef Py_ssize_t row, i, k
    with nogil:
        for row in range(start.shape[0] - 1):
            for k in range(kinds):
                squares[k] = 1  # so that a few weak tokens do not make a perfect match
            for i in range(start[row], start[row + 1]):
                value[i] = damped(count[i]) * weight[token[i]]
                squares[kind[token[i]]] += value[i] * value[i]
                total[0, row, kind[token[i]]] += count[i]
                total[1, row, kind[token[i]]] += min(<float> 1, count[i])
            for k in range(kinds):
                squares[k] = 1 / sqrtf(squares[k])
            for i in range(start[row], start[row + 1]):
                value[i] *= squares[kind[token[i]]]
    return values, totals


def shared_tokens(
    const int32_t[::1] start, const int32_t[::1] token, const float[::1] value,
    const float[::1] count, Py_ssize_t tokens,
):
    """Drop the tokens that only one row holds, since they add to no comparison.

    Returns their offsets, tokens and values; their counts; and the transpose of the first three.
    """
    cdef Py_ssize_t rows = start.shape[0] - 1, row, i, at, kept = 0
    posting_starts = np.zeros(tokens + 2, np.int32)
    cdef int32_t[::1] cursor = posting_starts
    cdef uint8_t[::1] shared = np.empty(tokens, np.uint8)
    with nogil:
        for i in range(token.shape[0]):
            cursor[token[i] + 2] += 1
        for i in range(tokens):
            shared[i] = cursor[i + 2] > 1
            cursor[i + 2] = cursor[i + 1] + shared[i] * cursor[i + 2]
    starts = np.zeros(rows + 1, np.int32)
    numbers = np.empty((2, cursor[tokens + 1] + 1), np.int32)
    reals = np.empty((3, cursor[tokens + 1] + 1), np.float32)
    cdef int32_t[::1] new_start = starts, new_token = numbers[0], posted = numbers[1]
    cdef float[::1] new_value = reals[0], new_count = reals[1], posted_value = reals[2]
    with nogil:
        for row in range(rows):
            for i in range(start[row], start[row + 1]):
                new_token[kept], new_value[kept], new_count[kept] = token[i], value[i], count[i]
                kept += shared[token[i]]
            new_start[row + 1] = kept
            for i in range(new_start[row], kept):
                at = cursor[new_token[i] + 1]
                posted[at], posted_value[at], cursor[new_token[i] + 1] = row, new_value[i], at + 1
    numbers, reals = numbers[:, :kept], reals[:, :kept]
    postings = posting_starts[: tokens + 1], numbers[1], reals[2]
    return (starts, numbers[0], reals[0]), reals[1], postings


def translated(const int32_t[::1] start, const int32_t[::1] token, const int32_t[::1] into):
    """Map each token through `into`, dropping negative ones. Return the new offsets and items."""
    starts, items = np.zeros(start.shape[0], np.int32), np.empty(token.shape[0], np.int32)
    cdef int32_t[::1] new_start = starts, item = items
    cdef Py_ssize_t row, i, kept = 0
    with nogil:
        for row in range(start.shape[0] - 1):
            for i in range(start[row], start[row + 1]):
                item[kept] = into[token[i]]
                kept += item[kept] >= 0
            new_start[row + 1] = kept
    return starts, items[:kept]


def nearest(
    rows, postings, const float[::1] importance, const float[:, ::1] vector,
    const int32_t[::1] size, slots, neighbours, holders, const int32_t[::1] asked,
    Py_ssize_t wanted, Py_ssize_t budget,
):
    """The `wanted` nearest rivals of each asked profile, its largest rival, and a summary of all.

    A slot is a name in a block. `slots` lists each profile's, `neighbours` each slot's related
    slots and `holders` each slot's profiles; a rival holds a neighbouring slot. `postings` is the
    transpose of `rows`. Both it and `holders` list large profiles first, and only about `budget`
    of each are visited, so the time for a profile is bounded however large its block.
    """
    cdef const int32_t[::1] row_start = rows[0], token = rows[1]
    cdef const int32_t[::1] posting_start = postings[0], posted = postings[1]
    cdef const float[::1] value = rows[2], posted_value = postings[2]
    cdef const int64_t[::1] slot_start = slots[0], near_start = neighbours[0]
    cdef const int64_t[::1] holder_start = holders[0]
    cdef const int32_t[::1] slot = slots[1], near = neighbours[1], holder = holders[1]
    cdef Py_ssize_t profiles = size.shape[0], width = vector.shape[1]
    cdef Py_ssize_t slot_count = holder_start.shape[0] - 1
    partners = np.full((asked.shape[0], wanted + 1), -1, np.int32)
    summaries = np.zeros((asked.shape[0], SUMMARY), np.float32)
    cdef int32_t[:, ::1] partner = partners
    cdef float[:, ::1] summary = summaries
    cdef float[::1] local = np.zeros(profiles, np.float32), rank = np.zeros(wanted, np.float32)
    cdef int32_t[::1] touched = np.empty(profiles + 1, np.int32)
    cdef int32_t[::1] rivals = np.empty(profiles, np.int32)
    cdef float[::1] topics = np.empty(profiles, np.float32)
    cdef int32_t[::1] seen = np.full(profiles, -1, np.int32), met = np.full(profiles, -1, np.int32)
    cdef int32_t[::1] open_to = np.full(slot_count, -1, np.int32)
    cdef int32_t[::1] opened = np.empty(slot_count, np.int32)
    cdef Py_ssize_t ask, i, j, n_touched, n_opened, n_rivals, n_listed, total, quota, place
    cdef int32_t a, b, s
    cdef float scale, topic, score, unlisted
    cdef float out[SUMMARY]
    with nogil:
        for ask in range(asked.shape[0]):
            a = asked[ask]
            for i in range(SUMMARY):
                out[i] = 0
            n_touched = n_opened = n_rivals = total = 0
            for i in range(slot_start[a], slot_start[a + 1]):
                for j in range(near_start[slot[i]], near_start[slot[i] + 1]):
                    s = near[j]
                    if open_to[s] != a and holder_start[s] < holder_start[s + 1]:
                        open_to[s], opened[n_opened] = a, s
                        n_opened += 1
                        total += holder_start[s + 1] - holder_start[s]
            met[a] = a
            unlisted = 0
            for i in range(n_opened):
                s = opened[i]
                j = holder_start[s + 1] - holder_start[s]
                quota = j if total <= budget else min(j, 1 + j * budget // total)
                unlisted += j - quota
                for j in range(holder_start[s], holder_start[s] + quota):
                    if met[holder[j]] != a:
                        met[holder[j]], rivals[n_rivals], local[holder[j]] = a, holder[j], 0
                        n_rivals += 1
            n_listed = n_rivals

            # `local` is right for the listed rivals and the touched, and is never read for others.
            for i in range(row_start[a], row_start[a + 1] if n_listed else 0):
                scale = value[i] * importance[token[i]]
                j = posting_start[token[i]]
                quota = min(posting_start[token[i] + 1], j + budget) if scale > 0 else j
                if not unlisted:
                    for j in range(j, quota):
                        local[posted[j]] += scale * posted_value[j]
                    continue
                n_touched += add_touched(&posted[j], &posted_value[j], quota - j, scale, a,
                                         &seen[0], &local[0], &touched[n_touched])
            for i in range(n_touched):
                b = touched[i]
                if local[b] < FAINT:
                    continue
                for j in range(slot_start[b], slot_start[b + 1]):
                    if met[b] != a and open_to[slot[j]] == a:
                        met[b], rivals[n_rivals] = a, b
                        n_rivals += 1

            # Those left unlisted are the smallest, and are counted as single mentions.
            out[RIVALS] = n_listed + unlisted
            out[RIVAL_MENTIONS] = out[LONERS] = unlisted
            out[RIVAL_NAMES] = n_opened
            out[BEST_TOPIC] = out[SECOND_TOPIC] = out[BEST_BOTH] = out[SECOND_BOTH] = -1
            dot_each(&vector[0, 0], width, a, &rivals[0], n_rivals, &topics[0])
            for i in range(n_rivals):
                b, topic = rivals[i], topics[i]
                score = local[b] + TOPIC_WEIGHT * topic
                keep_two(&out[BEST_LOCAL], local[b])
                keep_two(&out[BEST_TOPIC], topic)
                keep_two(&out[BEST_BOTH], score)
                if i < n_listed:
                    out[RIVAL_MENTIONS] += size[b]
                    out[LONERS] += size[b] == 1
                    out[SOLID] += size[b] >= 3
                    out[STRANGERS] += size[b] >= 3 and topic < 0.15
                    out[MEAN_TOPIC] += topic / n_listed
                    out[MEAN_LOCAL] += local[b] / n_listed
                    if size[b] > out[LARGEST]:
                        out[LARGEST], partner[ask, wanted] = size[b], b
                score -= 0.1 / size[b]  # a larger profile is likelier, other things being equal
                place = min(i, wanted)
                while place > 0 and rank[place - 1] < score:
                    if place < wanted:
                        rank[place], partner[ask, place] = rank[place - 1], partner[ask, place - 1]
                    place -= 1
                if place < wanted:
                    rank[place], partner[ask, place] = score, b
            for i in range(SUMMARY):
                summary[ask, i] = out[i]
    return partners, summaries


def overlaps(
    rows, const float[::1] count, const uint8_t[::1] kind, const float[::1] weight,
    const float[::1] chance, const int32_t[::1] size, const int32_t[::1] block_size,
    const int32_t[::1] left, const int32_t[::1] right, Py_ssize_t kinds,
):
    """What each pair shares, as (4, kinds, pairs). Pairs with one left side should come together.

    The first two are the cosine and the weight of the shared tokens. The third, summed over the
    right side's items, is the logarithm of how much likelier the left side makes each than `chance`
    does. The fourth is the same against `chance` and the rest of the block together, so it is low
    for what the namesakes have too. `block_size` is by profile, and counts mentions as `size` does.
    """
    cdef const int32_t[::1] start = rows[0], token = rows[1]
    cdef const float[::1] value = rows[2]
    results = np.zeros((4, kinds, left.shape[0]), np.float32)
    cdef float[:, :, ::1] result = results
    cdef int32_t[::1] where = np.full(kind.shape[0], -1, np.int32)
    cdef Py_ssize_t pair, i, j, k
    cdef int32_t a = -1, t
    cdef float[::1] in_block = np.zeros(kind.shape[0], np.float32)
    cdef float rest, in_left, in_rest
    with nogil:
        for i in range(token.shape[0]):
            in_block[token[i]] += count[i]
        for pair in range(left.shape[0]):
            if left[pair] != a:
                a = left[pair]
                for i in range(start[a], start[a + 1]):
                    where[token[i]] = i
            rest = block_size[a] - size[a] - size[right[pair]] + UNSEEN_MENTIONS
            for j in range(start[right[pair]], start[right[pair] + 1]):
                t = token[j]
                i = where[t]
                if start[a] <= i < start[a + 1]:
                    k = kind[t]
                    result[0, k, pair] += value[i] * value[j]
                    result[1, k, pair] += weight[t] * min(<float> 1, min(count[i], count[j]))
                    in_left = count[i] / (size[a] + 2)
                    in_rest = max(<float> 0, in_block[t] - count[i] - count[j]) / rest
                    result[2, k, pair] += count[j] * log1pf(in_left / chance[t])
                    result[3, k, pair] += count[j] * log1pf(in_left / (chance[t] + in_rest))
    return results


def bridges(
    const int32_t[::1] start, const int32_t[::1] member, const int32_t[::1] graph_start,
    const int32_t[::1] graph, const int32_t[::1] left, const int32_t[::1] right,
):
    """For each pair, how many members of the right row are neighbours of the left row's members,
    the same with each path weighed down by the degrees of its ends, and that weight for paths one
    step longer, from the first few members and neighbours only. As (3, pairs)."""
    results = np.zeros((3, left.shape[0]), np.float32)
    cdef float[:, ::1] result = results
    cdef float[::1] reach = np.zeros(graph_start.shape[0], np.float32)
    cdef Py_ssize_t pair, i, j
    cdef int32_t a = -1, x
    cdef float share
    with nogil:
        for pair in range(left.shape[0]):
            if left[pair] != a:
                if a >= 0:
                    for i in range(start[a], start[a + 1]):
                        for j in range(graph_start[member[i]], graph_start[member[i] + 1]):
                            reach[graph[j]] = 0
                a = left[pair]
                for i in range(start[a], start[a + 1]):
                    x = member[i]
                    share = 1 / sqrtf(1 + graph_start[x + 1] - graph_start[x])
                    for j in range(graph_start[x], graph_start[x + 1]):
                        reach[graph[j]] += share
            for i in range(start[right[pair]], start[right[pair] + 1]):
                x = member[i]
                share = 1 / sqrtf(1 + graph_start[x + 1] - graph_start[x])
                if reach[x] > 0:
                    result[0, pair] += 1
                    result[1, pair] += reach[x] * share
                if i < start[right[pair]] + FEW_MEMBERS:
                    j = graph_start[x]
                    for j in range(j, min(graph_start[x + 1], j + FEW_NEIGHBOURS)):
                        result[2, pair] += reach[graph[j]] * share
    return results


def dots(
    const float[:, ::1] first, const float[:, ::1] second, const int32_t[::1] left,
    const int32_t[::1] right,
):
    """The dot product of `first[left]` and `second[right]`, row by row."""
    results = np.empty(left.shape[0], np.float32)
    cdef float[::1] result = results
    cdef Py_ssize_t pair
    with nogil:
        for pair in range(left.shape[0]):
            result[pair] = dot(&first[left[pair], 0], &second[right[pair], 0], first.shape[1])
    return results
