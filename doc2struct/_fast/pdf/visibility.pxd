cimport cython

from doc2struct._fast.core.array cimport Array
from doc2struct._fast.pdf.canvas cimport Canvas
from doc2struct._fast.pdf.geometry cimport Box
from doc2struct._fast.pdf.locator cimport Locator
from doc2struct._fast.pdf.page cimport Page, Word


@cython.final
cdef class Sieve:
    cdef Locator locator
    cdef Array slots  # int32_t: a hash table of word indexes plus one
    cdef Py_ssize_t steps  # comparisons left for this page

    # Drops the words that a reader cannot see, and all but one copy of those drawn twice.
    # `first_glyphs` says for each word when it was drawn.
    cdef int drop_unseen(self, Canvas canvas, const Py_ssize_t* first_glyphs) except -1

    cdef bint touches_any(self, Box box, Array boxes) noexcept
    cdef bint lies_on_strips(self, Box box, Array rules) noexcept
    cdef void hide_inkless(self, Canvas canvas) noexcept
    cdef int hide_covered(self, Canvas canvas, const Py_ssize_t* first_glyphs) except -1
    cdef int hide_copies(self, Page page) except -1
    cdef Word* find_copy(self, Page page, const Word* word, unsigned int key) noexcept
