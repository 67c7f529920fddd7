from doc2struct._fast.core.array cimport Array
from doc2struct._fast.layout.sheet cimport Sheet


# In points.
cdef float SAME_PLACE  # between the pieces of one stroke
cdef float DOUBLE_RULE  # between two rules that are one border

# Fills `levels`, `uprights` and `bands` from the page's rules and filled boxes.
cdef int join_strokes(Sheet sheet) except -1 nogil
# The index of the first stroke at or past a place.
cdef Py_ssize_t first_stroke(Array strokes, float at) noexcept nogil
# How much of start..end the strokes between two places cover, from 0 to 1.
cdef float stroke_cover(
    Array strokes, float low, float high, float start, float end, bint with_edges
) noexcept nogil
