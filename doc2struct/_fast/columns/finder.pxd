# Columns from the stretches of ink on each line, in any unit. Push intervals, line by line and
# left to right, then call `find`.

cimport cython
from libc.stdint cimport int32_t

from doc2struct._fast.core.array cimport Array


cdef struct Interval:
    float left, right  # finite, with left <= right
    int32_t line
    bint weak  # a heading or a lone label: it may span columns, so it does not shape them
    # Set by `find`: the columns that it covers. Neighbours on a line either start in one column,
    # as parts of one cell, or share none.
    int32_t first, last
    int32_t bin, end_bin  # the finder's own

cdef struct Column:
    float left, right
    bint weak  # only weak intervals lie in it
    # Of the gutter on its right: lines with text on each side, and intervals that cross it.
    int32_t witnesses, bridges, weak_bridges


@cython.final
cdef class ColumnFinder:
    cdef Array intervals  # Interval; the caller empties and fills it
    cdef Array columns  # Column, left to right

    cdef Array depths  # int32_t: how many intervals cover each bin
    cdef Array owners  # int32_t: the first column that ends after each bin's left edge
    cdef float origin, scale  # bin = (x - origin) * scale

    # Returns the number of columns. Gutters narrower than `resolution` may go unseen.
    cdef int find(self, float resolution) except -1 nogil
