# Rows and columns go by the counts of cells on them. The cells themselves move only at `settle`.

from libc.stdint cimport int32_t

from doc2struct._fast.structure.draft cimport Axis, Draft, Table


cdef enum Needless:
    EMPTY, LIKE_PREVIOUS, LIKE_NEXT

# A row or a column.
cdef struct Line:
    int32_t starts, ends  # cells whose first line it is, and whose last
    int32_t latest_start  # of the cells whose last line it is
    int32_t new_start, new_end  # where a step puts a cell that starts here, or ends before this
    int32_t due_start, due_end  # the same for all steps since the cells last moved
    int32_t clash  # the nearest column to its left that has another cell in one of its rows
    bint has_body

cdef struct Tally:
    Table* table
    Line* lines[2]  # for each Axis, with one past the last; in the draft's scratch
    int32_t settled_size[2]  # the table's size when the cells last moved


cdef int count_lines(Draft draft, Table* table, Tally* tally) except -1 nogil
cdef void settle(Draft draft, Tally* tally) noexcept nogil

# These return whether the table changed.
cdef bint drop_lines(Tally* tally, Axis axis, Needless needless) noexcept nogil
cdef bint fold_staggered_columns(Draft draft, Tally* tally) noexcept nogil
