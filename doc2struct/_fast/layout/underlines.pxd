from doc2struct._fast.layout.sheet cimport Sheet


# Marks the strokes that are underlines, and flags the words above them.
cdef void mark_underlines(Sheet sheet) noexcept nogil
