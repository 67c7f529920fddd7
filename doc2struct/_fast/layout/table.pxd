# A table while its columns, rows and cells are worked out.

cimport cython
from libc.stdint cimport int32_t, uint32_t, uint64_t

from doc2struct._fast.core.array cimport Array
from doc2struct._fast.layout.lines cimport line_at
from doc2struct._fast.layout.sheet cimport Item, Line, Sheet, item_at
from doc2struct._fast.pdf.geometry cimport Box, union_of, width

cdef enum:
    MOST_COLUMNS = 64  # a line's columns are the bits of one word
    MOST_HEADER_LINES = 12
    STUB = 1  # the bit of the first column

cdef struct Column:
    float x0, x1  # its cuts
    float text_x0, text_x1  # what its own text covers
    bint ruled  # a rule is drawn at x0

# What the table knows of each of its lines.
cdef struct Tier:
    uint64_t filled, numeric  # columns
    float divided  # the share of the table's width with a rule or band edge above this line
    int32_t row
    int32_t earliest  # the lowest rank on this line or below it
    bint follows  # drawn after every line above it, and they before every line below


@cython.final
cdef class Table:
    cdef Sheet sheet
    cdef Box box
    cdef bint is_grid
    cdef Py_ssize_t first, count  # in `sheet.lines`
    cdef Py_ssize_t header_lines
    cdef Py_ssize_t row_count, header_rows
    cdef Py_ssize_t column_count
    cdef Column columns[MOST_COLUMNS]
    cdef Array tiers  # Tier, one a line
    cdef Array rows  # Box
    cdef Array drafts  # Draft, the cells so far
    cdef Array owners  # int32_t: the draft at each place, from 1
    cdef Array chain  # int32_t, one an item: the next phrase of its draft; not counted
    cdef Array gathered  # int32_t


# A cell so far.
cdef struct Draft:
    Box box
    int32_t row, col
    int32_t rows, cols  # no rows once another has taken it in
    int32_t head, tail  # phrases
    uint32_t traits  # those that all its phrases have


cdef inline Line* table_line(Table table, Py_ssize_t index) noexcept nogil:
    return line_at(table.sheet, table.first + index)


cdef inline Tier* tier_at(Table table, Py_ssize_t index) noexcept nogil:
    return <Tier*>table.tiers.data + index


cdef inline uint64_t bit(Py_ssize_t column) noexcept nogil:
    return <uint64_t>1 << column


cdef inline int count_bits(uint64_t bits) noexcept nogil:
    cdef int count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


cdef inline int column_at(Table table, float x) noexcept nogil:
    cdef int column = 0
    while column + 1 < table.column_count and table.columns[column + 1].x0 <= x:
        column += 1
    return column


cdef inline bint is_stub_only(Table table, const Line* line) noexcept nogil:
    return line.count == 1 and line.box.x0 < table.box.x0 + width(table.box) / 8 and (
        line > table_line(table, 0) or line.box.x1 < table.box.x1 - width(table.box) / 8
    )


cdef inline Draft* draft_at(Table table, int32_t number) noexcept nogil:
    return <Draft*>table.drafts.data + number - 1


cdef inline int32_t* owner(Table table, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    return <int32_t*>table.owners.data + row * table.column_count + col


cdef inline Item* phrase_at(Table table, int32_t index) noexcept nogil:
    return item_at(table.sheet, index)


cdef inline void take_in(Table table, Draft* draft, const Draft* more) noexcept nogil:
    (<int32_t*>table.chain.data)[draft.tail] = more.head
    draft.tail = more.tail
    draft.box = union_of(draft.box, more.box)
    draft.traits &= more.traits
