# Moving along a line's `chars`. These read up to LANES bytes past `end`, which padding allows.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport strlen

from doc2struct._fast.core.scan cimport (
    LANES, find_between_padded, first_lane, lanes_are, lanes_below, lanes_load, lanes_mask,
    lanes_or, starts_with,
)


cdef inline const uint8_t* find_from(
    const uint8_t* at, const uint8_t* end, uint8_t least
) noexcept nogil:
    """The first character that is `least` or a later one in ASCII."""
    cdef uint64_t mask
    while at < end:
        mask = lanes_mask(lanes_are(lanes_below(lanes_load(at), least), 0))
        if mask:
            return min(at + first_lane(mask), end)
        at += LANES
    return end


cdef inline const uint8_t* skip_run(const uint8_t* at, const uint8_t* end) noexcept nogil:
    """Pass over a character's repeats, and spaces among them."""
    cdef uint8_t byte = at[0]
    cdef uint64_t mask
    while at < end:
        mask = lanes_mask(lanes_are(
            lanes_or(lanes_are(lanes_load(at), byte), lanes_are(lanes_load(at), c' ')), 0
        ))
        if mask:
            return min(at + first_lane(mask), end)
        at += LANES
    return end


cdef inline const uint8_t* skip_spaces(const uint8_t* at, const uint8_t* end) noexcept nogil:
    return find_from(at, end, c'!')


cdef inline const uint8_t* word_end(const uint8_t* at, const uint8_t* end) noexcept nogil:
    return find_between_padded(at, end, 0, c' ')


cdef inline bint is_word(const uint8_t* at, const uint8_t* end, const char* word) noexcept nogil:
    return <size_t>(end - at) == strlen(word) and starts_with(at, end, word)
