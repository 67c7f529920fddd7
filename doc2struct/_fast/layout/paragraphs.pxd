from doc2struct._fast.layout.sheet cimport Line, Sheet
from doc2struct._fast.pdf.geometry cimport Box
from doc2struct._fast.pdf.page cimport Word


# Adds the paragraphs that these lines of a column form.
cdef int add_paragraphs(Sheet sheet, Py_ssize_t start, Py_ssize_t end, Box column) except -1 nogil
# Adds a paragraph for each entry of a list of contents.
cdef int add_entries(Sheet sheet, Py_ssize_t start, Py_ssize_t end, Box column) except -1 nogil
cdef int add_paragraph(Sheet sheet, Py_ssize_t start, Py_ssize_t end, Box column) except -1 nogil
# Whether the first word of the next line would have fitted on this one.
cdef bint is_short(Sheet sheet, const Line* line, const Line* following, float right) noexcept nogil
# Whether the line's words, after any number, are in the style of this one.
cdef bint is_uniform(Sheet sheet, const Line* line, const Word* like) noexcept nogil
