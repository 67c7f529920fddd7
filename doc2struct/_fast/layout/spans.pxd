from libc.stdint cimport int32_t

from doc2struct._fast.layout.table cimport Table


# Lets the drafts of cells grow over the empty places that they span.
cdef void find_spans(Table table) noexcept nogil
# Widens a cell towards these columns, as far as they are free.
cdef void claim(Table table, int32_t number, int first, int last) noexcept nogil
