# Instructions as records, the form in which they leave for Python and come back from it.

cimport cython
from libc.stdint cimport int32_t, uint8_t

from doc2struct._fast.core.array cimport Array
from doc2struct._fast.core.instructions cimport Place, Span
from doc2struct._fast.rows.records cimport Column, Records


cdef enum:
    COLUMN_COUNT = 18

cdef struct Record:
    int32_t block, line, row, col, flags, list_depth, page, offset
    float font_size, indent
    Span span, text, href, tag, src, anchor
    Place place


@cython.final
cdef class RunRecords:
    cdef Array records  # Record; it never grows, so the columns stay true
    cdef Array text
    cdef Column columns[COLUMN_COUNT]  # in the order of `schema.INSTRUCTION_FIELDS`

    cdef Span add_text(self, const uint8_t* text, Py_ssize_t size) except *
    cdef Records _view(self) noexcept
