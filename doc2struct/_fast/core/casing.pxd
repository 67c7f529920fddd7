from libc.stdint cimport uint8_t, uint32_t


# Texts must lie in an Array, or be padded as one is.

# ALL_CAPS, PROPER_CASE or neither.
cdef uint32_t case_flags(const uint8_t* text, Py_ssize_t size) noexcept nogil

# Whether a word is one that Title Case leaves small, such as "of", in any letter case.
cdef bint is_minor_word(const uint8_t* word, Py_ssize_t size) noexcept nogil
