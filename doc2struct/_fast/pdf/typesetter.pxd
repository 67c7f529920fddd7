cimport cython
from libc.stdint cimport int32_t, uint8_t

from doc2struct._fast.pdf.canvas cimport Canvas
from doc2struct._fast.pdf.geometry cimport Box, Matrix
from doc2struct._fast.pdf.state cimport Marking, State


@cython.final
cdef class Typesetter:
    cdef Canvas canvas
    cdef Matrix line  # the text line matrix
    cdef float cursor  # along the line, in text space
    cdef int32_t pen  # -1 once anything that it depends on may have changed
    # These hold as long as the pen does.
    cdef Box seen  # where a glyph's middle must lie to show
    cdef float dx, dy, scale  # the pen's direction; points for an advance of 1

    # `shift` is the number before the string in a TJ array.
    cdef int show(
        self, const State* state, const Marking* marking, float shift, const uint8_t* text,
        Py_ssize_t size,
    ) except -1
    cdef int choose_pen(self, const State* state, const Marking* marking) except -1
