from libc.stdint cimport int32_t

from doc2struct._fast.layout.sheet cimport Sheet
from doc2struct._fast.layout.strips cimport Gutter, Order
from doc2struct._fast.pdf.geometry cimport Box


cdef enum:
    LONGEST_CELL = 10  # lines

cdef struct Side:
    Box box
    float baseline  # of its last line
    float smallest, largest  # font sizes
    int32_t lines, phrases, rules, prose, numbers, markers, bullets, labels, figures
    int32_t lowest, highest  # ranks
    int32_t series, swept  # the last series of sweeps here, and the phrases in any

cdef struct Sides:
    Side left, right
    int32_t returns  # how often the drawing goes back from right to left
    int32_t paired  # lines with text on both sides
    int32_t worded  # of those, the ones that go on with words


cdef void survey(Sheet sheet, Order order, const Gutter* gutter, Sides* sides) noexcept nogil
# Whether the file draws one side before the other.
cdef bint is_sequential(const Sides* sides) noexcept nogil
cdef bint are_twin_columns(Sheet sheet, const Sides* sides) noexcept nogil
# `sections` is how many the whole gap has.
cdef bint are_columns(Sheet sheet, const Sides* sides, int sections) noexcept nogil
