from doc2struct._fast.layout.table cimport Table
from doc2struct._fast.pdf.geometry cimport Box


# Takes these lines, and finds where their header ends and their columns lie.
cdef int measure_table(
    Table table, Py_ssize_t first, Py_ssize_t count, const Box* grid
) except -1 nogil
