"""Finds the words near a box, without looking at all of a page's words."""

cimport cython

from doc2struct._fast.core.array cimport Array, push
from doc2struct._fast.pdf.geometry cimport Box, intersection, is_void, union_of
from doc2struct._fast.pdf.page cimport Page, Word

cdef enum:
    GROUP = 16
    MAX_STEPS = 20_000_000  # past which no more words are found


@cython.final
cdef class Locator:
    def __cinit__(self):
        self.groups = Array(sizeof(Box))

    cdef int index(self, Page page) except -1:
        cdef const Word* words = <Word*>page.words.data
        cdef Box* box = NULL
        cdef Py_ssize_t at
        self.groups.count, self.word_count, self.steps = 0, page.words.count, MAX_STEPS
        for at in range(page.words.count):
            if at % GROUP == 0:
                box = <Box*>push(self.groups)
                box[0] = words[at].box
            box[0] = union_of(box[0], words[at].box)
        return 0

    cdef Py_ssize_t next_near(self, Box box, Py_ssize_t word) noexcept:
        while word < self.word_count and self.steps > 0:
            self.steps -= 1
            if word % GROUP or not is_void(
                intersection((<Box*>self.groups.data)[word // GROUP], box)
            ):
                return word
            word += GROUP
        return self.word_count
