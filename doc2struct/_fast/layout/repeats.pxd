from libc.stdint cimport int32_t

from doc2struct._fast.core.array cimport Array
from doc2struct._fast.core.instructions cimport Instructions


# The runs of a line that stands alone at the edge of a page.
cdef struct MarginLine:
    int32_t first, last
    float y


# Flags as ARTIFACT the lines, of those given, that both pages of a document have in one place.
cdef void mark_repeats(Instructions out, Array lines) noexcept nogil
