# Lines: the phrases that stand side by side in one column or cell.

from libc.stdint cimport int32_t

from doc2struct._fast.layout.sheet cimport (
    BULLETED, LOWER_START, MARKER, NUMBERED, NUMERIC, YEAR, Item, Line, Sheet, item_at,
)
from doc2struct._fast.pdf.page cimport Word


# Adds the lines that these phrases form, and reorders the indexes.
cdef int add_lines(Sheet sheet, int32_t* phrases, Py_ssize_t count) except -1 nogil
# Whether a phrase is a small mark on the line of one with a lower baseline.
cdef bint is_raised_over(Sheet sheet, const Item* mark, const Item* text) noexcept nogil


cdef inline Line* line_at(Sheet sheet, Py_ssize_t index) noexcept nogil:
    return <Line*>sheet.lines.data + index


cdef inline Item* member(Sheet sheet, const Line* line, Py_ssize_t place) noexcept nogil:
    return item_at(sheet, (<int32_t*>sheet.members.data)[line.first + place])


cdef inline Item* last_member(Sheet sheet, const Line* line) noexcept nogil:
    return member(sheet, line, line.count - 1)


cdef inline Word* first_word(Sheet sheet, const Line* line) noexcept nogil:
    return sheet.words + member(sheet, line, 0).first


cdef inline Word* last_word(Sheet sheet, const Line* line) noexcept nogil:
    return sheet.words + last_member(sheet, line).last


cdef inline bint starts_lower(Sheet sheet, const Line* line) noexcept nogil:
    return member(sheet, line, 0).traits & LOWER_START


cdef inline bint is_marked(Sheet sheet, const Line* line) noexcept nogil:
    """Whether its first phrase is only the bullet or number of the rest."""
    return line.count > 1 and member(sheet, line, 0).traits & MARKER != 0


cdef inline bint is_in_series(Sheet sheet, const Line* line, const Line* other) noexcept nogil:
    """Whether the file draws two lines as parts of one table."""
    return 0 != member(sheet, line, 0).series == member(sheet, other, 0).series


cdef inline bint is_in_sweep(Sheet sheet, const Line* line, const Line* other) noexcept nogil:
    """Whether it draws them as parts of one row."""
    return is_in_series(sheet, line, other) and (
        member(sheet, line, 0).sweep == member(sheet, other, 0).sweep
    )


cdef inline int count_values(Sheet sheet, const Line* line) noexcept nogil:
    """How many amounts follow the line's first phrase."""
    cdef int at, values = 0
    for at in range(1, line.count):
        values += member(sheet, line, at).traits & (NUMERIC | YEAR) == NUMERIC
    return values


cdef inline float pitch_above(const Line* line) noexcept nogil:
    """From the baseline of the line before, in ems."""
    return (line.baseline - (line - 1).baseline) / max(line.size, (line - 1).size, 1)


cdef inline float gap_above(const Line* line) noexcept nogil:
    """The white space under the line before, in ems."""
    return (line.box.y0 - (line - 1).box.y1) / max(min(line.size, (line - 1).size), 1)


cdef inline bint starts_item(Sheet sheet, const Line* line) noexcept nogil:
    return member(sheet, line, 0).traits & (NUMBERED | BULLETED | MARKER)
