cimport cython

from doc2struct._fast.core.array cimport Array
from doc2struct._fast.pdf.geometry cimport Box
from doc2struct._fast.pdf.page cimport Page


@cython.final
cdef class Locator:
    cdef Array groups  # Box, around each GROUP words in a row
    cdef Py_ssize_t word_count
    cdef Py_ssize_t steps  # comparisons left

    cdef int index(self, Page page) except -1
    # The first word from this one on that may lie in the box; `word_count` or more if none does.
    cdef Py_ssize_t next_near(self, Box box, Py_ssize_t word) noexcept
