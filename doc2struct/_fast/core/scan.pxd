# Searching, comparing and hashing bytes. Every scan ends in a scalar tail, so none reads past
# `end`; a search that finds nothing returns `end`. Only those named "padded" need LANES readable
# bytes after their input.

from libc.stdint cimport int8_t, uint8_t, uint64_t
from libc.string cimport memcmp, memcpy


cdef extern from "simd.h" nogil:
    ctypedef struct Lanes:
        pass
    Lanes lanes_load(const uint8_t* at)
    void lanes_store(uint8_t* at, Lanes lanes)
    Lanes lanes_are(Lanes lanes, uint8_t byte)
    Lanes lanes_differ(Lanes a, Lanes b)
    Lanes lanes_below(Lanes lanes, int8_t limit)
    Lanes lanes_between(Lanes lanes, uint8_t low, uint8_t high)
    Lanes lanes_unprintable(Lanes lanes)
    Lanes lanes_unless(Lanes a, Lanes b)
    Lanes lanes_or(Lanes a, Lanes b)
    Lanes lanes_xor(Lanes a, Lanes b)
    Lanes lanes_and(Lanes a, Lanes b)
    Lanes lanes_of(uint8_t byte)
    Lanes lanes_first(Lanes lanes, size_t count)
    Lanes lanes_add(Lanes total, Lanes lanes)
    uint64_t lanes_hash(Lanes total)
    uint64_t lanes_mask(Lanes hits)
    int first_lane(uint64_t mask)
    int lanes_before(uint64_t mask)
    void read_ahead(const uint8_t* at)
    int lowest_bit "__builtin_ctzll" (uint64_t word)
    int count_bits "__builtin_popcountll" (uint64_t word)

cdef enum:
    LANES = 16

# False only in tests, which compare the results without memos, filters and unpadded SIMD scans.
cdef bint shortcuts


cdef inline const uint8_t* find_either(
    const uint8_t* at, const uint8_t* end, uint8_t one, uint8_t other
) noexcept nogil:
    cdef Lanes lanes
    cdef uint64_t mask
    if shortcuts:
        while end - at >= LANES:
            lanes = lanes_load(at)
            mask = lanes_mask(lanes_or(lanes_are(lanes, one), lanes_are(lanes, other)))
            if mask:
                return at + first_lane(mask)
            at += LANES
    while at < end and at[0] != one and at[0] != other:
        at += 1
    return at


cdef inline const uint8_t* find_byte(
    const uint8_t* at, const uint8_t* end, uint8_t byte
) noexcept nogil:
    return find_either(at, end, byte, byte)


cdef inline const uint8_t* find_pair(
    const uint8_t* at, const uint8_t* end, uint8_t first, uint8_t second, Py_ssize_t distance
) noexcept nogil:
    """Find `first` with `second` standing `distance` bytes after it."""
    cdef uint64_t mask
    if shortcuts:
        while end - at >= LANES + distance:
            mask = lanes_mask(lanes_and(
                lanes_are(lanes_load(at), first), lanes_are(lanes_load(at + distance), second)
            ))
            if mask:
                return at + first_lane(mask)
            at += LANES
    while end - at > distance:
        if at[0] == first and at[distance] == second:
            return at
        at += 1
    return end


cdef inline bint same_bytes(const uint8_t* a, const uint8_t* b, Py_ssize_t size) noexcept nogil:
    cdef Py_ssize_t at = 0
    cdef Lanes differences
    if size < LANES or not shortcuts:
        return memcmp(a, b, size) == 0
    differences = lanes_differ(lanes_load(a + size - LANES), lanes_load(b + size - LANES))
    while at < size - LANES:
        differences = lanes_or(differences, lanes_differ(lanes_load(a + at), lanes_load(b + at)))
        at += LANES
    return lanes_mask(differences) == 0


cdef inline int same_lanes(const uint8_t* a, const uint8_t* b) noexcept nogil:
    """How many of the next LANES bytes are alike before the first that differs."""
    return lanes_before(lanes_mask(lanes_differ(lanes_load(a), lanes_load(b))))


cdef inline int count_between(const uint8_t* at, uint8_t low, uint8_t high) noexcept nogil:
    """How many of the next LANES bytes are in a range before the first that is not."""
    return lanes_before(lanes_mask(lanes_are(lanes_between(lanes_load(at), low, high), 0)))


cdef inline bint same_padded(const uint8_t* a, const uint8_t* b, Py_ssize_t size) noexcept nogil:
    cdef Py_ssize_t at = size & -LANES
    cdef Lanes differences = lanes_first(
        lanes_xor(lanes_load(a + at), lanes_load(b + at)), size - at
    )
    while at:
        at -= LANES
        differences = lanes_or(differences, lanes_xor(lanes_load(a + at), lanes_load(b + at)))
    return lanes_mask(lanes_differ(differences, lanes_of(0))) == 0


cdef inline const uint8_t* find_between_padded(
    const uint8_t* at, const uint8_t* end, uint8_t low, uint8_t high
) noexcept nogil:
    cdef uint64_t mask
    while at < end:
        mask = lanes_mask(lanes_between(lanes_load(at), low, high))
        if mask:
            return min(at + first_lane(mask), end)
        at += LANES
    return end


cdef inline const uint8_t* find_padded(
    const uint8_t* at, const uint8_t* end, uint8_t byte
) noexcept nogil:
    return find_between_padded(at, end, byte, byte)


cdef inline void copy_padded(uint8_t* out, const uint8_t* text, Py_ssize_t size) noexcept nogil:
    """It may also write LANES bytes too many, which spares short texts a call."""
    lanes_store(out, lanes_load(text))
    if size > LANES:
        memcpy(out, text, size)


cdef inline uint64_t hash_padded(const uint8_t* at, Py_ssize_t size) noexcept nogil:
    cdef Lanes total = lanes_of(0)
    while size > LANES:
        total = lanes_add(total, lanes_load(at))
        at, size = at + LANES, size - LANES
    return lanes_hash(lanes_add(total, lanes_first(lanes_load(at), size)))


cdef inline uint64_t load_word(const uint8_t* at) noexcept nogil:
    cdef uint64_t word
    memcpy(&word, at, 8)
    return word


cdef inline uint64_t mix(uint64_t state, uint64_t value) noexcept nogil:
    state = (state ^ value) * 0x9E3779B97F4A7C15ULL
    return state ^ (state >> 32)


cdef inline uint64_t hash_bytes(const uint8_t* at, Py_ssize_t size) noexcept nogil:
    """Slower than `hash_padded`, but of 64 bits, and for any bytes."""
    cdef uint64_t low = size, high = 0
    cdef const uint8_t* end = at + size
    if size < 8:
        while at < end:
            low = low << 8 | at[0]
            at += 1
        return mix(low, 0)
    while end - at > 16:
        low = (low << 7 | low >> 57) + load_word(at)
        high = (high << 11 | high >> 53) + load_word(at + 8)
        at += 16
    if end - at > 8:
        low = mix(low, load_word(at))
    return mix(mix(low, high), load_word(end - 8))


cdef inline bint starts_with(
    const uint8_t* at, const uint8_t* end, const char* lower_case
) noexcept nogil:
    """Whether the text starts with an ASCII phrase, in any letter case."""
    cdef uint8_t byte
    if lower_case[0] and (at >= end or (at[0] ^ <uint8_t>lower_case[0]) & ~0x20):
        return False  # as most calls do, so this much is worth having inline
    while lower_case[0]:
        if at >= end:
            return False
        byte = at[0] | 0x20 if c'A' <= at[0] <= c'Z' else at[0]
        if byte != <uint8_t>lower_case[0]:
            return False
        at += 1
        lower_case += 1
    return True
