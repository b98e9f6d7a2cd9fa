"""Replay a log of merges, so that every profile that ever existed is one slice of one array."""

from libc.stdint cimport int32_t


cdef inline int32_t root_of(int32_t[::1] parent, int32_t mention) noexcept nogil:
    while parent[mention] != mention:
        parent[mention] = parent[parent[mention]]
        mention = parent[mention]
    return mention


def replay(
    const int32_t[::1] left,  # in (merges)
    const int32_t[::1] right,  # in (merges)
    int32_t[::1] parent,  # scratch (mentions): starts as 0, 1, 2, ...
    int32_t[::1] size,  # scratch (mentions): starts as ones
    int32_t[::1] place,  # out (mentions): starts as zeros
    int32_t[::1] first,  # out (merges): the place at which the larger side starts
    int32_t[::1] larger,  # out (merges): its size
    int32_t[::1] smaller,  # out (merges): the size of the side that follows it
    int32_t[::1] absorbed,  # scratch (merges)
):
    """Give each mention a place. Returns False if a merge joins a profile to itself."""
    cdef Py_ssize_t merge, mention, merges = left.shape[0]
    cdef int32_t big, small, used = 0
    with nogil:
        for merge in range(merges):
            big, small = root_of(parent, left[merge]), root_of(parent, right[merge])
            if big == small:
                with gil:
                    return False
            if size[small] > size[big]:
                big, small = small, big
            first[merge], absorbed[merge] = big, small
            larger[merge], smaller[merge] = size[big], size[small]
            parent[small] = big
            size[big] += size[small]
        for mention in range(parent.shape[0]):
            if parent[mention] == mention:
                place[mention] = used
                used += size[mention]
        # Backwards, the root of a merge's larger side already has its place.
        for merge in range(merges - 1, -1, -1):
            first[merge] = place[first[merge]]
            place[absorbed[merge]] = first[merge] + larger[merge]
    return True
