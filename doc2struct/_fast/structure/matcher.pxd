cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t

from doc2struct._fast.core.array cimport Array
from doc2struct._fast.core.instructions cimport Span
from doc2struct._fast.core.memos cimport Memos


# A pattern that matched. One that gives several columns' values has a Hit for each.
cdef struct Hit:
    int32_t pattern
    int32_t end  # bytes of the text, to the end of the match
    int32_t column  # NONE if it gives no value
    Span value  # in `Matcher.texts`
    int64_t ordinal  # the numbers in its groups, in their natural order

cdef struct Edge:
    uint32_t code
    uint16_t parent  # 0 for a free slot
    uint16_t child


# Texts must lie in an Array.
@cython.final
cdef class Matcher:
    cdef object patterns  # a rules.patterns.Patterns
    cdef list compiled  # its patterns
    cdef bint is_empty, folds_case

    # A trie of line beginnings, grown on demand. A node stands for the patterns that can still
    # match; `nodes` holds them with the beginning itself.
    cdef list nodes
    cdef Array edges
    cdef uint16_t openings[128]  # the root's children by ASCII byte, since most walks end there
    # The patterns that the trie cannot judge are tried on lines with one of these bytes.
    cdef bint tries_every_line
    cdef Array telltales

    cdef Memos memos  # a line's Span of `hits`; None until there is one
    cdef dict readings  # what a pattern's groups come to
    cdef Array texts, hits
    cdef const Hit* found  # by the last call of `find`

    # Forgets what it has learnt, if that has grown large. Values of earlier Hits go with it.
    cdef int trim(self) except -1
    # False only if no pattern matches this text or any that starts with it.
    cdef bint may_match(self, const uint8_t* text, Py_ssize_t size) noexcept nogil
    # Returns the number of Hits in `found`, in the order of the patterns.
    cdef Py_ssize_t find(self, const uint8_t* text, Py_ssize_t size) except -1 nogil

    cdef int _forget_lines(self) except -1
    cdef int _forget_beginnings(self) except -1
    cdef uint16_t _grow(self, Edge edge) except 0
    cdef int _ask(self, const uint8_t* text, Py_ssize_t size, Edge last, Span* hits
                  ) except -1 with gil
    cdef int _add_hits(self, Py_ssize_t pattern, object match, Py_ssize_t end) except -1
