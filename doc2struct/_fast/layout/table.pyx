"""Holds a table while its columns, rows and cells are worked out."""

cimport cython
from libc.stdint cimport int32_t

from doc2struct._fast.core.array cimport Array
from doc2struct._fast.layout.sheet cimport Sheet
from doc2struct._fast.pdf.geometry cimport Box


@cython.final
cdef class Table:
    def __cinit__(self, Sheet sheet):
        self.sheet = sheet
        self.tiers, self.rows = Array(sizeof(Tier)), Array(sizeof(Box))
        self.drafts, self.owners = Array(sizeof(Draft)), Array(sizeof(int32_t))
        self.chain, self.gathered = Array(sizeof(int32_t)), Array(sizeof(int32_t))
