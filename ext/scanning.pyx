"""Cut the plainest XML into names and values, and give up on anything else.

    text    = (space record)* space
    record  = "<" name attribute* ">" (space field)* space "</" name ">"
    field   = "<" name attribute* ("/>" | ">" content "</" name ">")
    content = (character | "<" style ">" content "</" style ">")*

An attribute is one space, a name, "=", and a value in double quotes. A name is letters and digits
in ASCII. Entities are the caller's concern. Whatever this accepts is well-formed.
"""

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memchr, memcmp, memcpy

cpdef enum:
    ATTRIBUTE  # of the next record or field
    RECORD
    FIELD
    STYLED_FIELD  # it holds tags, such as <i>, which its value is without

cdef enum:
    LONGEST_STYLE = 3  # letters, as in `sub`
    DEEPEST_STYLE = 8
    MOST_ATTRIBUTES = 16


cdef struct Scan:
    const uint8_t* at  # the text ends with a NUL, which every rule stops at
    const uint8_t* end
    int64_t nodes
    uint8_t* kind
    uint8_t* names
    int64_t* name_start
    uint8_t* values
    int64_t* value_start
    int64_t value_end


def scan(
    bytes text, uint8_t[::1] kind, uint8_t[::1] names, int64_t[::1] name_start,
    uint8_t[::1] values, int64_t[::1] value_start,
):
    """Out: the kind, name and value of each node. Returns their number, or -1 if it gave up.

    Every array is longer than `text`, but `kind` and the offsets need only a third of that.
    """
    cdef const uint8_t* first = text
    cdef Scan s = Scan(
        first, first + len(text), 0, &kind[0], &names[0], &name_start[0], &values[0],
        &value_start[0], 0,
    )
    name_start[0] = value_start[0] = 0
    with nogil:
        skip_space(&s)
        while s.at < s.end:
            if not record(&s):
                s.nodes = -1
                break
            skip_space(&s)
    return s.nodes


cdef bint record(Scan* s) noexcept nogil:
    cdef const uint8_t* name = s.at + 1
    cdef int64_t length = opening(s)
    if not (length and attributes(s) and take(s, b">")):
        return False
    emit(s, RECORD, name, length)
    skip_space(s)
    while not closing(s, name, length):
        if not field(s):
            return False
        skip_space(s)
    return True


cdef bint field(Scan* s) noexcept nogil:
    cdef const uint8_t* name = s.at + 1
    cdef int64_t length = opening(s)
    cdef int styles = 0
    if not (length and attributes(s)):
        return False
    cdef bint empty = take(s, b"/")
    if not (take(s, b">") and (empty or content(s, name, length, 0, &styles))):
        return False
    emit(s, STYLED_FIELD if styles else FIELD, name, length)
    return True


cdef bint content(
    Scan* s, const uint8_t* name, int64_t length, int depth, int* styles
) noexcept nogil:
    """Read up to and including the tag that closes `name`."""
    cdef const uint8_t* tag
    cdef int64_t style
    while True:
        tag = <const uint8_t*> memchr(s.at, b"<", s.end - s.at)
        if tag == NULL:
            return False
        memcpy(s.values + s.value_end, s.at, tag - s.at)
        s.value_end += tag - s.at
        s.at = tag
        if closing(s, name, length):
            return True
        style = opening(s)
        if not (0 < style <= LONGEST_STYLE and depth < DEEPEST_STYLE and take(s, b">")):
            return False
        styles[0] += 1
        if memcmp(tag + 1, b"www", 3) == 0 or memcmp(tag + 1, b"hit", 3) == 0:
            return False  # records of dblp's
        if not content(s, tag + 1, style, depth + 1, styles):
            return False


cdef bint attributes(Scan* s) noexcept nogil:
    cdef const uint8_t* name
    cdef int64_t length, node, first = s.nodes
    while take(s, b" "):
        name, length = s.at, word(s)
        if not (length and take(s, b"=") and take(s, b'"')) or s.nodes - first == MOST_ATTRIBUTES:
            return False
        if length >= 3 and memcmp(name, b"xml", 3) == 0:
            return False
        for node in range(first, s.nodes):
            if s.name_start[node + 1] - s.name_start[node] == length:
                if memcmp(s.names + s.name_start[node], name, length) == 0:
                    return False
        while not take(s, b'"'):
            if s.at[0] in b"<\t\n\0":
                return False
            s.values[s.value_end] = s.at[0]
            s.value_end += 1
            s.at += 1
        emit(s, ATTRIBUTE, name, length)
    return True


cdef inline int64_t opening(Scan* s) noexcept nogil:
    """Pass `<` and a name. Gives the name's length, or 0."""
    return word(s) if take(s, b"<") else 0


cdef inline bint closing(Scan* s, const uint8_t* name, int64_t length) noexcept nogil:
    if s.end - s.at < length + 3 or s.at[0] != b"<" or s.at[1] != b"/":
        return False
    if memcmp(s.at + 2, name, length) or s.at[length + 2] != b">":
        return False
    s.at += length + 3
    return True


cdef inline int64_t word(Scan* s) noexcept nogil:
    cdef const uint8_t* first = s.at
    while c"a" <= s.at[0] | 32 <= c"z" or (s.at > first and c"0" <= s.at[0] <= c"9"):
        s.at += 1
    return s.at - first


cdef inline bint take(Scan* s, uint8_t wanted) noexcept nogil:
    cdef bint found = s.at[0] == wanted
    s.at += found
    return found


cdef inline void skip_space(Scan* s) noexcept nogil:
    while s.at[0] in b" \t\n":
        s.at += 1


cdef inline void emit(Scan* s, uint8_t kind, const uint8_t* name, int64_t length) noexcept nogil:
    """End a node, whose value is what has been written since the one before."""
    memcpy(s.names + s.name_start[s.nodes], name, length)
    s.kind[s.nodes] = kind
    s.nodes += 1
    s.name_start[s.nodes], s.value_start[s.nodes] = s.name_start[s.nodes - 1] + length, s.value_end
