"""Union-find over profiles that refuses what the hard rules forbid."""

from libc.stdint cimport int32_t, int64_t, uint8_t
from related cimport (
    CONFLICT, COVERS, DOUBTFUL, RELATION_BITS, SAME, Outline, Related, find, outlines_of,
    related_of, relation_code,
)

import numpy as np

cdef extern from *:
    void __builtin_prefetch(const void*) noexcept nogil

cdef struct Node:  # what `replay` holds of an item, in one line of the processor's cache
    int32_t parent
    int32_t size
    double gain

cdef enum:
    AHEAD = 16  # steps between asking for memory and reading it; chosen by timing

cdef enum:  # resolve.joining.Doubt
    NO_DOUBT, ODD_SPELLING, DOUBTFUL_CONFLICT, FORBIDDEN


cdef bint plain(const Outline* outline, int32_t a, int32_t b) noexcept nogil:
    """Tell whether a conflict is beyond doubt: the names line up, or their initials or suffixes
    clash. Any other two may just be odd in different ways, as one rotated and one misspelled."""
    cdef Outline x = outline[a], y = outline[b]
    if x.initial_and_surname == y.initial_and_surname or 0 <= x.first_word == y.first_word:
        return True
    if min(x.suffix, y.suffix) < 0 or (x.suffix and y.suffix and x.suffix != y.suffix):
        return True
    return x.initials & y.initials not in (x.initials, y.initials)


cdef class Lists:
    """One linked list a profile, over the items of offset-delimited rows. -1 ends a list."""

    cdef int32_t[::1] head, after

    def __init__(self, const int64_t[::1] start):
        cdef Py_ssize_t rows = start.shape[0] - 1, row
        self.head = np.full(rows, -1, np.int32)
        self.after = np.arange(1, start[rows] + 1, dtype=np.int32)
        for row in range(rows):
            if start[row] < start[row + 1]:
                self.head[row] = start[row]
                self.after[start[row + 1] - 1] = -1

    cdef void unite(self, int32_t into, int32_t other, const uint8_t[::1] dropped) noexcept nogil:
        """Give `into` the items of both lists that are not dropped."""
        cdef int32_t item, following, kept = -1, side
        for side in range(2):
            item = self.head[other if side else into]
            while item >= 0:
                following = self.after[item]
                if not dropped[item]:
                    self.after[item] = kept
                    kept = item
                item = following
        self.head[into] = kept


cdef class Joiner:
    """Profiles with their fullest names and their marks (one value a scope)."""

    cdef Related related
    cdef object related_arrays
    cdef Lists names, marks
    cdef const int32_t[::1] name, scope, value
    cdef int32_t[::1] parent, value_in_scope
    cdef uint8_t[::1] name_dropped, name_shared, mark_dropped

    def __init__(self, related, name_start, name, mark_start, scope, value, Py_ssize_t scopes):
        self.related_arrays = related
        self.related = related_of(related)
        self.names, self.marks = Lists(name_start), Lists(mark_start)
        self.name, self.scope, self.value = name, scope, value
        self.parent = np.arange(len(name_start), dtype=np.int32)
        self.value_in_scope = np.full(scopes, -1, np.int32)
        self.name_dropped = np.zeros(len(name), np.uint8)
        self.name_shared = np.zeros(len(name), np.uint8)
        self.mark_dropped = np.zeros(len(scope), np.uint8)

    cdef void _weigh_names(self, int32_t a, int32_t b) noexcept nogil:
        """Flag each name of `a` that `b` holds too, or covers."""
        cdef int32_t i = self.names.head[a], j
        while i >= 0:
            self.name_dropped[i] = self.name_shared[i] = False
            j = self.names.head[b]
            while j >= 0:
                if self.name[i] == self.name[j]:
                    self.name_shared[i] = True
                    self.name_dropped[i] |= i > j
                elif relation_code(&self.related, self.name[j], self.name[i]) & COVERS:
                    self.name_dropped[i] = True
                j = self.names.after[j]
            i = self.names.after[i]

    cdef int _name_doubt(self, int32_t a, int32_t b) noexcept nogil:
        """How much the fullest names of the two speak against one person."""
        self._weigh_names(a, b)
        self._weigh_names(b, a)
        cdef int32_t i = self.names.head[a], j
        cdef int relation, nearest = CONFLICT, farthest = SAME
        while i >= 0:
            j = self.names.head[b]
            while j >= 0:
                if self.name[i] == self.name[j]:
                    if not (self.name_dropped[i] and self.name_dropped[j]):
                        nearest = SAME
                elif not (self.name_dropped[i] or self.name_dropped[j]):
                    relation = relation_code(&self.related, self.name[i], self.name[j])
                    relation &= RELATION_BITS
                    nearest = min(nearest, relation)
                    if not (self.name_shared[i] or self.name_shared[j]):
                        if relation == CONFLICT:
                            if plain(self.related.outline, self.name[i], self.name[j]):
                                return FORBIDDEN
                        farthest = max(farthest, relation)
                j = self.names.after[j]
            i = self.names.after[i]
        if farthest < DOUBTFUL:
            return NO_DOUBT
        if nearest == CONFLICT:
            return FORBIDDEN
        return DOUBTFUL_CONFLICT if nearest == DOUBTFUL else ODD_SPELLING

    cdef inline int _doubt(self, int32_t a, int32_t b) noexcept nogil:
        return self._name_doubt(a, b) if a != b and self._marks_agree(a, b) else FORBIDDEN

    cdef void _lay_out_marks(self, int32_t a, bint clear) noexcept nogil:
        cdef int32_t i = self.marks.head[a]
        while i >= 0:
            self.value_in_scope[self.scope[i]] = -1 if clear else self.value[i]
            self.mark_dropped[i] = False
            i = self.marks.after[i]

    cdef bint _marks_agree(self, int32_t a, int32_t b) noexcept nogil:
        cdef int32_t j = self.marks.head[b], other
        cdef bint agree = True
        if j < 0:
            return True
        self._lay_out_marks(a, False)
        while j >= 0 and agree:
            other = self.value_in_scope[self.scope[j]]
            agree = other < 0 or other == self.value[j]
            self.mark_dropped[j] = other >= 0
            j = self.marks.after[j]
        self._lay_out_marks(a, True)
        return agree

    def doubts(self, const int32_t[::1] left, const int32_t[::1] right):
        """Return the `rules.Doubt` against joining each pair, without joining any."""
        answers = np.zeros(left.shape[0], np.uint8)
        cdef uint8_t[::1] answer = answers
        cdef Py_ssize_t link
        cdef int32_t a, b
        with nogil:
            for link in range(left.shape[0]):
                a, b = find(&self.parent[0], left[link]), find(&self.parent[0], right[link])
                answer[link] = self._doubt(a, b)
        return answers

    def join(self, const int32_t[::1] left, const int32_t[::1] right, const uint8_t[::1] wary):
        """Make the links in order, where allowed, and say which were made.

        A wary link was judged on the profiles as they were, so it is made only if its right side
        is still as it was and its left side has not been absorbed.
        """
        answers = np.zeros(left.shape[0], np.bool_)
        cdef uint8_t[::1] answer = answers.view(np.uint8)
        cdef uint8_t[::1] grown = np.zeros(self.parent.shape[0], np.uint8)
        cdef Py_ssize_t link
        cdef int32_t a, b
        with nogil:
            for link in range(left.shape[0]):
                a, b = find(&self.parent[0], left[link]), find(&self.parent[0], right[link])
                if a == b or (wary[link] and (a != left[link] or b != right[link] or grown[b])):
                    continue
                if self._doubt(a, b) != FORBIDDEN:
                    self.names.unite(a, b, self.name_dropped)
                    if self.marks.head[b] >= 0:
                        self.marks.unite(a, b, self.mark_dropped)
                    self.parent[b] = a
                    grown[a] = answer[link] = True
        return answers


def plain_conflicts(const int32_t[::1] outline, const int32_t[::1] left, const int32_t[::1] right):
    """Tell for each pair of conflicting names whether no third name could reconcile them."""
    cdef const Outline* table = outlines_of(outline)
    return np.array([plain(table, a, b) for a, b in zip(left, right)], np.bool_)


def uncovered(related, const int64_t[::1] start, const int32_t[::1] name):
    """Flag each name that no other name in its row covers."""
    cdef Related table = related_of(related)
    answers = np.ones(name.shape[0], np.bool_)
    cdef uint8_t[::1] answer = answers.view(np.uint8)
    cdef Py_ssize_t row, i, j
    with nogil:
        for row in range(start.shape[0] - 1):
            for i in range(start[row], start[row + 1]):
                for j in range(start[row], start[row + 1]):
                    if relation_code(&table, name[j], name[i]) & COVERS:
                        answer[i] = False
    return answers


def nearest_relation(
    related, const int64_t[::1] start, const int32_t[::1] name, const int32_t[::1] left,
    const int32_t[::1] right,
):
    """For each pair of rows, the nearest relation between a name of one and a name of the other.
    It is DOUBTFUL at the farthest."""
    cdef Related table = related_of(related)
    answers = np.full(left.shape[0], DOUBTFUL, np.uint8)
    cdef uint8_t[::1] answer = answers
    cdef Py_ssize_t pair, i, j
    cdef uint8_t relation
    with nogil:
        for pair in range(left.shape[0]):
            for i in range(start[left[pair]], start[left[pair] + 1]):
                for j in range(start[right[pair]], start[right[pair] + 1]):
                    relation = relation_code(&table, name[i], name[j]) & RELATION_BITS
                    answer[pair] = min(answer[pair], relation)
    return answers


def bounded_sets(Py_ssize_t items, const int32_t[::1] left, const int32_t[::1] right, int most):
    """The root of each item after joining pairs in order, unless a set would pass `most` items."""
    roots = np.arange(items, dtype=np.int32)
    cdef int32_t[::1] parent = roots, size = np.ones(items, np.int32)
    cdef Py_ssize_t pair, item
    cdef int32_t a, b
    with nogil:
        for pair in range(left.shape[0]):
            a, b = find(&parent[0], left[pair]), find(&parent[0], right[pair])
            if a != b and size[a] + size[b] <= most:
                parent[b] = a
                size[a] += size[b]
        for item in range(items):
            parent[item] = find(&parent[0], item)
    return roots


def labels(
    Py_ssize_t items, const int32_t[::1] left, const int32_t[::1] right, uint8_t[::1] joined=None
):
    """The group of each item once the pairs are joined. Groups are numbered by first item.

    Out, if it is given: for each pair, whether it `joined` two groups.
    """
    found = np.arange(items, dtype=np.int32)
    cdef int32_t[::1] parent = found  # never higher than the item
    cdef Py_ssize_t i
    cdef int32_t a, b, groups = 0
    with nogil:
        for i in range(left.shape[0]):
            __builtin_prefetch(&parent[left[min(i + AHEAD, left.shape[0] - 1)]])
            __builtin_prefetch(&parent[right[min(i + AHEAD, left.shape[0] - 1)]])
            a, b = find(&parent[0], left[i]), find(&parent[0], right[i])
            parent[max(a, b)] = min(a, b)
            if joined is not None:
                joined[i] = a != b
        for i in range(items):
            a = parent[i]
            parent[i] = groups if a == i else parent[a]
            groups += a == i
    return found


def replay(
    Py_ssize_t items, const int32_t[::1] left, const int32_t[::1] right, const float[::1] score
):
    """Return each item's group, and its confidence: the share of its group that is expected to
    belong with it.

    A merge with score p gives each item on one side p companions for each item on the other.
    `gain` holds such sums relative to an item's parent, so a merge costs O(1).
    """
    labels, shares = np.full(items, -1, np.int32), np.empty(items, np.float32)
    cdef int32_t[::1] label = labels
    cdef float[::1] share = shares
    cdef double[::1] room = np.empty(2 * items + 1)
    cdef Node* node = <Node*> &room[0]
    cdef Py_ssize_t link, item, last = left.shape[0] - 1
    cdef int32_t a, b, groups = 0
    cdef double companions
    with nogil:
        for item in range(items):
            node[item] = Node(item, 1, 0)
        for link in range(left.shape[0]):
            __builtin_prefetch(&node[left[min(link + 2 * AHEAD, last)]])
            __builtin_prefetch(&node[right[min(link + 2 * AHEAD, last)]])
            __builtin_prefetch(&node[node[left[min(link + AHEAD, last)]].parent])
            __builtin_prefetch(&node[node[right[min(link + AHEAD, last)]].parent])
            a, b = left[link], right[link]
            while node[a].parent != a:
                a = node[a].parent
            while node[b].parent != b:
                b = node[b].parent
            if a == b:
                continue
            if node[a].size < node[b].size:
                a, b = b, a
            node[a].gain += <double> score[link] * node[b].size
            node[b].gain += <double> score[link] * node[a].size - node[a].gain
            node[b].parent = a
            node[a].size += node[b].size
        for item in range(items):
            __builtin_prefetch(&node[node[min(item + 2 * AHEAD, items - 1)].parent])
            a = node[node[min(item + AHEAD, items - 1)].parent].parent
            __builtin_prefetch(&node[a])
            __builtin_prefetch(&label[a])
            a = item
            companions = 1 + node[a].gain
            while node[a].parent != a:
                a = node[a].parent
                companions += node[a].gain
            if label[a] < 0:
                label[a] = groups
                groups += 1
            label[item] = label[a]
            share[item] = min(1, max(0, companions / node[a].size))
    return labels, shares
