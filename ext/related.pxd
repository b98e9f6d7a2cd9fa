# What the kernels that join mentions share: names.index.Related as a struct, and union-find.

from libc.stdint cimport int32_t, int64_t, uint8_t


cdef enum:
    SAME = 0
    DOUBTFUL = 13  # as in relations.Relation
    CONFLICT = 14
    RELATION_BITS = 15
    COVERS = 16  # relations.COVERS: the row's name covers the column's


cdef struct Outline:  # relations.outlines
    int32_t first_word, initial_and_surname, initials, suffix


cdef struct Related:
    const int64_t* start  # by name
    const int32_t* name  # ascending within a row
    const uint8_t* code
    const Outline* outline  # by name


cdef inline int relation_code(const Related* related, int32_t a, int32_t b) noexcept nogil:
    if a == b:
        return SAME
    cdef int64_t low = related.start[a], high = related.start[a + 1], middle
    while low < high:
        middle = (low + high) >> 1
        if related.name[middle] < b:
            low = middle + 1
        else:
            high = middle
    if low < related.start[a + 1] and related.name[low] == b:
        return related.code[low]
    return CONFLICT


cdef inline const Outline* outlines_of(const int32_t[::1] outline) noexcept:
    return <const Outline*> &outline[0] if outline.shape[0] else NULL


cdef inline Related related_of(arrays):
    cdef const int64_t[::1] start = arrays[0]
    cdef const int32_t[::1] name = arrays[1]
    cdef const uint8_t[::1] code = arrays[2]
    cdef Related related
    related.outline = outlines_of(arrays[3])
    related.start = &start[0]
    related.name = &name[0] if name.shape[0] else NULL
    related.code = &code[0] if code.shape[0] else NULL
    return related


cdef inline int32_t find(int32_t* parent, int32_t item) noexcept nogil:
    while parent[item] != item:
        parent[item] = parent[parent[item]]
        item = parent[item]
    return item
