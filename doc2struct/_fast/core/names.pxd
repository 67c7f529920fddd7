# Names, such as those of tags and CSS properties, become integers, in any letter case.

from libc.stdint cimport uint8_t, uint64_t

from doc2struct._fast.core.scan cimport load_word, mix


cdef enum:
    NAME_SLOTS = 512

cdef struct NameTable:
    uint64_t keys[NAME_SLOTS]
    uint8_t values[NAME_SLOTS]


cdef inline uint64_t lower_case_bits() noexcept nogil:
    return 0x2020202020202020ULL


cdef inline uint64_t name_key(const uint8_t* name, Py_ssize_t size) noexcept nogil:
    """A short name's own bytes, or a 64-bit hash of a long one's."""
    cdef uint64_t key = 0
    cdef const uint8_t* end = name + size
    if size < 8:
        while end > name:
            end -= 1
            key = key << 8 | end[0] | 0x20
        return key
    while end - name > 8:
        key = mix(key, load_word(name) | lower_case_bits())
        name += 8
    return mix(key + size, load_word(end - 8) | lower_case_bits())


cdef inline uint64_t padded_name_key(const uint8_t* name, Py_ssize_t size) noexcept nogil:
    """The same key, if eight bytes may be read."""
    if size >= 8:
        return name_key(name, size)
    return (load_word(name) | lower_case_bits()) & ((1ULL << 8 * size) - 1)


cdef inline size_t name_slot(const NameTable* table, uint64_t key) noexcept nogil:
    cdef size_t slot = mix(0, key) % NAME_SLOTS
    while table.keys[slot] and table.keys[slot] != key:
        slot = (slot + 1) % NAME_SLOTS
    return slot


cdef inline int find_name(const NameTable* table, uint64_t key) noexcept nogil:
    """The name's value, or 0."""
    return table.values[name_slot(table, key)]


cdef inline void add_name(NameTable* table, bytes name, uint8_t value) noexcept:
    cdef uint64_t key = name_key(name, len(name))
    cdef size_t slot = name_slot(table, key)
    table.keys[slot], table.values[slot] = key, value
