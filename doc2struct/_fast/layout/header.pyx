"""Finds how many of a table's first lines name its columns."""

from doc2struct._fast.core.instructions cimport BOLD
from doc2struct._fast.layout.lines cimport count_values, first_word, is_in_sweep, last_word
from doc2struct._fast.layout.sheet cimport WIDE_RULE, Line, Sheet
from doc2struct._fast.layout.table cimport (
    MOST_HEADER_LINES, Table, is_stub_only, table_line, tier_at,
)
from doc2struct._fast.layout.wording cimport first_char, last_char
from doc2struct._fast.pdf.geometry cimport mid_x, width
from doc2struct._fast.pdf.page cimport ROLE_HEADER_CELL

cdef enum:
    MOST_TEXT_HEADER_LINES = 5


cdef Py_ssize_t count_header_lines(Table table) noexcept nogil:
    cdef Py_ssize_t most = min(table.count, MOST_HEADER_LINES), end = 0, at
    cdef bint columned = False
    while end < most and first_word(table.sheet, table_line(table, end)).role == ROLE_HEADER_CELL:
        if last_word(table.sheet, table_line(table, end)).role != ROLE_HEADER_CELL:
            break
        end += 1
    if 0 < end < most:
        return end
    end = 0
    while end < most and not is_data(table.sheet, table_line(table, end)):
        end += 1
    if end == most or not is_mostly_values(table, end):
        return count_text_header_lines(table)
    # A rule across the table, under the names of the columns, ends the header.
    for at in range(1, end + 1):
        columned |= table_line(table, at - 1).count > 1
        if columned and tier_at(table, at).divided > WIDE_RULE and starts_at_stub(table, at):
            if at == end or table_line(table, at).count == 1 or at + 1 < end and at > 1:
                return before_labels(table, at)
    if end and not tier_at(table, end).divided and is_bold(table, end):
        # Numbers that name columns, in the middle of the header.
        at = end + 1
        while at < most and is_bold(table, at) and not tier_at(table, at).divided:
            at += 1
        if at < most and tier_at(table, at).divided > WIDE_RULE and table.is_grid:
            return at
    if not columned and end + 2 < table.count and is_set_off(table, end):
        return end + 1
    while end and (is_stub_only(table, table_line(table, end - 1)) or opens_row(table, end - 1)):
        end -= 1
    return before_labels(table, end)


cdef bint is_data(Sheet sheet, const Line* line) noexcept nogil:
    """Enough of them to be a row of data."""
    return 3 * count_values(sheet, line) >= max(line.count - 1, 1)


cdef inline bint starts_at_stub(Table table, Py_ssize_t index) noexcept nogil:
    return table_line(table, index).box.x0 < table.box.x0 + width(table.box) / 4


cdef inline bint opens_row(Table table, Py_ssize_t index) noexcept nogil:
    """Whether a line is the top of the row whose amounts stand on the next."""
    cdef Line* line = table_line(table, index)
    return is_in_sweep(table.sheet, line, line + 1) and not is_bold(table, index) and (
        not tier_at(table, index + 1).divided
    )


cdef Py_ssize_t before_labels(Table table, Py_ssize_t end) noexcept nogil:
    """A section's label may stand between the columns' names and the first rule or band."""
    cdef Py_ssize_t at
    cdef Line* line
    for at in range(end - 1, 0, -1):
        line = table_line(table, at)
        if line.count > 1 or first_char(table.sheet, first_word(table.sheet, line)) == c'(':
            break
        if last_char(table.sheet, last_word(table.sheet, line)) == c':':
            if line.box.x0 < mid_x(table.box) and (line - 1).count > 1:
                end = at
        elif not is_stub_only(table, line):
            break
        if tier_at(table, at).divided and is_stub_only(table, line):
            end = at
    return end


cdef bint is_mostly_values(Table table, Py_ssize_t start) noexcept nogil:
    cdef Py_ssize_t at, balance = 0
    for at in range(start, table.count):
        if table_line(table, at).count > 1:
            balance += 2 if is_data(table.sheet, table_line(table, at)) else -1
    return balance > 0


cdef bint is_set_off(Table table, Py_ssize_t index) noexcept nogil:
    """Whether a first line of numbers names the columns: it alone is bold, or ruled off."""
    if is_bold(table, index) and not is_bold(table, index + 1):
        return not starts_at_stub(table, index) or tier_at(table, index + 1).divided > WIDE_RULE
    return (
        tier_at(table, index + 1).divided > WIDE_RULE and tier_at(table, index + 2).divided == 0
        and index > 0
    )


cdef inline bint is_bold(Table table, Py_ssize_t index) noexcept nogil:
    cdef Line* line = table_line(table, index)
    return first_word(table.sheet, line).flags & last_word(table.sheet, line).flags & BOLD


cdef Py_ssize_t count_text_header_lines(Table table) noexcept nogil:
    cdef Py_ssize_t at, bold = 0, most = min(table.count, MOST_TEXT_HEADER_LINES + 1)
    cdef bint columned = False
    while bold < most and is_bold(table, bold):
        bold += 1
    for at in range(1, most):
        columned |= table_line(table, at - 1).count > 1
        if columned and tier_at(table, at).divided > WIDE_RULE:
            return at if at <= bold or not table.is_grid else 0
    while 0 < bold < most and is_stub_only(table, table_line(table, bold - 1)):
        bold -= 1
    return bold if bold < most else 0
