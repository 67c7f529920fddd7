cimport cython
from libc.stdint cimport int32_t

from doc2struct._fast.core.array cimport Array
from doc2struct._fast.core.writer cimport Writer
from doc2struct._fast.layout.hyphens cimport Hyphenation
from doc2struct._fast.layout.sheet cimport Sheet


@cython.final
cdef class Scribe:
    cdef Sheet sheet
    cdef Writer writer
    cdef Hyphenation hyphenation
    cdef Array line, following  # int32_t: the words of two lines, in reading order
    cdef Array text  # of one run
    cdef Array margin_lines  # MarginLine, of the first two pages
    cdef int32_t link  # of the page's strings, the one in `writer.style.href`


# Writes the page's blocks as instructions.
cdef int write_blocks(Sheet sheet, Scribe scribe) except -1 nogil
