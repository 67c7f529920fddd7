"""Finds where a table's header ends. Merging a row of data into it would be a loss, so every
row after the first needs evidence of its own."""

from libc.stdint cimport UINT32_MAX, int32_t, uint8_t, uint32_t
from libc.string cimport memset

from doc2struct._fast.core.chars cimport char_at, is_digit
from doc2struct._fast.core.instructions cimport (
    BOLD, CENTERED, HEADER_CELL, ITALIC, RULE_BELOW, SUPERSCRIPT, UNDERLINE,
)
from doc2struct._fast.core.scan cimport find_padded
from doc2struct._fast.structure.draft cimport COLUMNS, ROWS, Cell, Draft, Table, cells_of, span_end
from doc2struct._fast.structure.figures cimport is_amount, is_currency, is_year
from doc2struct._fast.structure.wording cimport has_digit, is_bracketed

cdef enum:
    MOST_HEADER_ROWS = 12
    LONGEST_PLAIN_HEADING = 40  # bytes
    LONGEST_HEADING = 250
    HEADER_STYLES = BOLD | CENTERED | UNDERLINE | ITALIC

# The cells that start in one row. The stub is the one in the first column.
cdef struct Profile:
    int32_t row, cells, years, longest
    uint32_t styles  # that all cells but the stub have
    bint has_stub, stub_is_aside, stub_is_number, has_label_stub
    bint has_amount, has_digit, has_currency
    bint spans_columns, reaches_down, all_header_cells


cdef void count_header_rows(Draft draft, Table* table) noexcept nogil:
    cdef Profile rows[MOST_HEADER_ROWS + 1]
    cdef int count = profile_rows(draft, table, rows), first = 0, last = 0, body, index
    table.header_rows, table.header_is_plain = 0, False
    while last < count and rows[last].all_header_cells:
        last += 1
    if last:
        table.header_rows = rows[last - 1 if last < count else 0].row + 1
        return

    body = 0
    while body < count and not rows[body].has_amount:
        body += 1
    while first < body and rows[first].cells == 0:
        first += 1
    if first == body or first == count - 1 or rows[first].longest > LONGEST_HEADING:
        return
    if not is_header(rows + first, rows + min(body, count - 1), body < count, table):
        return
    last = first
    for index in range(first + 1, min(body, count - 1)):
        if rows[index].cells == 0:  # a section's label, unless more of the header follows
            continue
        if index > last + 1 and rows[index].has_stub and not rows[index].years:
            break
        if not extends_header(rows + last, rows + index, rows + min(body, count - 1), body < count):
            break
        last = index
    if last + 1 < body and rows[last + 1].cells == 0 and rows[last + 1].stub_is_aside:
        last += 1
    table.header_rows = rows[last].row + 1


cdef bint is_header(
    const Profile* row, const Profile* body, bint has_amounts, Table* table
) noexcept nogil:
    if row.has_label_stub and not has_amounts or row.stub_is_number:
        return False
    if row.styles & ~body.styles & (HEADER_STYLES | RULE_BELOW) or row.styles & BOLD:
        return True
    if not row.has_stub or row.years == row.cells or row.spans_columns:
        return has_amounts or row.longest <= LONGEST_PLAIN_HEADING
    if row.has_label_stub:
        return False
    table.header_is_plain = True
    if has_amounts and table.size[<int>COLUMNS] > 2:
        return True
    return not row.has_digit and row.longest <= LONGEST_PLAIN_HEADING


cdef bint extends_header(
    const Profile* above, const Profile* row, const Profile* body, bint has_amounts
) noexcept nogil:
    if row.longest > LONGEST_HEADING:
        return False
    if above.reaches_down or row.years == row.cells and not above.has_stub:
        return True
    if row.styles & above.styles & ~body.styles & BOLD:
        return True
    if above.spans_columns and row.cells > above.cells and (has_amounts or not row.has_stub):
        return True
    if not has_amounts:
        return False
    if not row.has_stub or row.stub_is_aside:
        return True
    if above.styles & RULE_BELOW and not above.spans_columns:
        return False
    if above.has_stub or row.years:
        return not above.has_stub
    cdef bint ends_header = (
        row + 1 == body or row.styles & ~body.styles & (HEADER_STYLES | RULE_BELOW)
    )
    return ends_header and (not row.has_digit or row.styles & above.styles & HEADER_STYLES)


cdef int profile_rows(Draft draft, const Table* table, Profile* rows) noexcept nogil:
    """Describe the first rows that have text, up to the first with an amount or one past it."""
    cdef const Cell* cell
    cdef Profile* row = NULL
    cdef int count = 0
    cdef int32_t index
    for index in range(table.first_cell, table.end_cell):
        cell = cells_of(draft) + index
        if row == NULL or cell.start[<int>ROWS] != row.row:
            if count == 1 and cell.start[<int>COLUMNS] == 0 and numbers_name_columns(row, cell):
                row.has_amount = False
            if count > MOST_HEADER_ROWS or row and row.has_amount and not row.all_header_cells:
                break
            row = <Profile*>memset(rows + count, 0, sizeof(Profile))
            row.row, row.styles, row.all_header_cells = cell.start[<int>ROWS], UINT32_MAX, True
            count += 1
        add_cell(draft, row, cell)
    return count


cdef inline bint numbers_name_columns(const Profile* first, const Cell* stub) noexcept nogil:
    """As models or grades do: with no label, in a header's style, over a row that has a label."""
    return not first.has_stub and not first.has_currency and first.cells > 2 and (
        first.styles & (BOLD | UNDERLINE) & ~stub.styles or first.styles & RULE_BELOW
    )


cdef inline void add_cell(Draft draft, Profile* row, const Cell* cell) noexcept nogil:
    cdef const uint8_t* text = draft.text + cell.text.start
    cdef const uint8_t* end = draft.text + span_end(cell.text)
    row.all_header_cells &= cell.styles & HEADER_CELL != 0
    row.reaches_down |= cell.end[<int>ROWS] > row.row + 1 and row.row == 0
    if cell.start[<int>COLUMNS] == 0:
        row.has_stub = True
        row.stub_is_aside = is_bracketed(text, end)
        row.stub_is_number = end - text <= 2 and is_digit(text[0]) and is_digit((end - 1)[0])
        row.has_label_stub = (end - 1)[0] == c':'
        return
    row.cells += 1
    row.styles &= cell.styles | cell.flags & RULE_BELOW
    row.longest = max(row.longest, cell.text.size)
    row.spans_columns |= cell.end[<int>COLUMNS] > cell.start[<int>COLUMNS] + 1
    row.years += end - text >= 4 and (is_year(text, end) or is_year(end - 4, end))
    row.has_digit |= has_digit(text, min(end, text + LONGEST_HEADING))
    row.has_currency |= is_currency(char_at(text))
    row.has_amount |= not is_column_note(text, end, cell) and (
        is_amount(text, end) or not cell.styles & HEADER_STYLES and is_measure(text, end)
    )


cdef inline bint is_measure(const uint8_t* text, const uint8_t* end) noexcept nogil:
    """An amount and its unit, such as "$1.2 billion" or "3.8 years"."""
    cdef const uint8_t* space = find_padded(text, end, c' ')
    return space < end and find_padded(space + 1, end, c' ') == end and is_amount(text, space) and (
        is_currency(char_at(text)) or find_padded(text, space, c'.') < space - 1
    )


cdef inline bint is_column_note(const uint8_t* text, const uint8_t* end, const Cell* cell
                                ) noexcept nogil:
    """A raised mark, or such as "(1)" or "(000)" set in the header's own style."""
    return end - text <= 5 and (
        cell.styles & SUPERSCRIPT or cell.styles & CENTERED and is_bracketed(text, end)
    )
