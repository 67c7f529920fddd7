from doc2struct._fast.layout.sheet cimport Sheet


# Brings together the parts of paragraphs that columns cut.
cdef void join_across_columns(Sheet sheet) noexcept nogil
