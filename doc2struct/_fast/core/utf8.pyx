"""Checks that bytes are UTF-8 without making a string of them."""

from libc.stdint cimport uint8_t

from doc2struct._fast.core.chars cimport char_size
from doc2struct._fast.core.scan cimport (
    LANES, Lanes, lanes_below, lanes_load, lanes_mask, lanes_or, read_ahead, shortcuts,
)


def is_utf8(const uint8_t[::1] data):
    cdef const uint8_t* at = &data[0] if data.shape[0] else <const uint8_t*>b""
    cdef bint valid
    with nogil:
        valid = is_valid(at, at + data.shape[0])
    return valid


cdef bint is_valid(const uint8_t* at, const uint8_t* end) noexcept nogil:
    at = skip_ascii(at, end)
    while at < end and is_character(at, end):
        at += char_size(at[0])
        if at < end and at[0] < 0x80:
            at = skip_ascii(at, end)
    return at == end


cdef inline const uint8_t* skip_ascii(const uint8_t* at, const uint8_t* end) noexcept nogil:
    cdef Lanes first_half, second_half
    if shortcuts:
        while end - at >= 4 * LANES:
            read_ahead(at)
            first_half = lanes_or(lanes_load(at), lanes_load(at + LANES))
            second_half = lanes_or(lanes_load(at + 2 * LANES), lanes_load(at + 3 * LANES))
            if lanes_mask(lanes_below(lanes_or(first_half, second_half), 0)):
                break
            at += 4 * LANES
    while at < end and at[0] < 0x80:
        at += 1
    return at


cdef inline bint is_character(const uint8_t* at, const uint8_t* end) noexcept nogil:
    """The well-formed sequences of more than one byte, as in the Unicode standard's table 3-7."""
    cdef uint8_t lead = at[0]
    cdef int size = char_size(lead), index
    cdef uint8_t lowest = 0xA0 if lead == 0xE0 else 0x90 if lead == 0xF0 else 0x80
    cdef uint8_t highest = 0x9F if lead == 0xED else 0x8F if lead == 0xF4 else 0xBF
    if not 0xC2 <= lead <= 0xF4 or end - at < size or not lowest <= at[1] <= highest:
        return False
    for index in range(2, size):
        if at[index] & 0xC0 != 0x80:
            return False
    return True
