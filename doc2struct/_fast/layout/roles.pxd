from doc2struct._fast.layout.sheet cimport Sheet


# Flags captions, notes, labels and running lines, and moves the notes to the foot of the page.
cdef int assign_roles(Sheet sheet) except -1 nogil
