cimport cython
from libc.stdint cimport int32_t, uint8_t, uint64_t

from doc2struct._fast.core.array cimport Array


# A run of words that opens some wording, or one word that is ignored or ends a name.
cdef struct Phrase:
    uint64_t key  # a hash of the words; 0 in a free slot
    int32_t term  # of a title that has just these words, or NONE
    int32_t opening_term  # of a title that opens with them, or NONE


# Texts must lie in an Array.
@cython.final
cdef class Glossary:
    cdef Array phrases  # a hash table, never more than half full
    cdef Py_ssize_t used
    cdef bint skips_names
    cdef uint8_t may_be_special[256]  # by a word's hash; it spares most words a look-up

    cdef int _add_words(self, words, uint64_t kind) except -1
    cdef int _add(self, bytes title, int32_t term, bint is_opening) except -1
    cdef Phrase* _claim(self, uint64_t key) except NULL
    cdef Phrase* _slot(self, uint64_t key) noexcept nogil
    cdef bint _is_special(self, uint64_t word, uint64_t kind) noexcept nogil
    cdef uint64_t _next_word(self, const uint8_t** at, const uint8_t* end) noexcept nogil
    cdef int32_t _term(
        self, const uint8_t* at, const uint8_t* end, bint ends_in_name
    ) noexcept nogil
    cdef int32_t find(self, const uint8_t* text, Py_ssize_t size) noexcept nogil
