"""The table steps.

They work on the cells that have text, each a rectangle of rows and columns, and never on a full
grid.
"""

from libc.stdint cimport int32_t, uint8_t

from doc2struct._fast.core.chars cimport char_at, char_size, is_digit
from doc2struct._fast.core.instructions cimport CENTERED, RIGHT_ALIGNED, SUPERSCRIPT
from doc2struct._fast.structure.draft cimport COLUMNS, ROWS, Cell, Draft, Table, cells_of, span_end
from doc2struct._fast.structure.dropping cimport (
    EMPTY, LIKE_NEXT, LIKE_PREVIOUS, Tally, count_lines, drop_lines, fold_staggered_columns, settle,
)
from doc2struct._fast.structure.figures cimport (
    LONGEST_AMOUNT, is_amount, is_closing_mark, is_currency, is_opening_mark, is_year,
)
from doc2struct._fast.structure.header_rows cimport count_header_rows
from doc2struct._fast.structure.plan cimport (
    DROP_COLUMNS_LIKE_RIGHT, DROP_EMPTY_COLUMNS, DROP_EMPTY_ROWS,
    DROP_ROWS_LIKE_ABOVE, DROP_ROWS_LIKE_BELOW, JOIN_MARKS, MAKE_RECTANGULAR, MERGE_HEADER_ROWS,
)
from doc2struct._fast.structure.wording cimport has_letters, is_bracketed

cdef enum:
    LONGEST_NOTE_MARK = 8  # bytes
    NEARBY_CELLS = 40


cdef int clean_table(Draft draft, Table* table) except -1 nogil:
    cdef Tally tally
    cdef Py_ssize_t index
    cdef int step
    cdef bint changed, counted = False, merges = False
    for index in range(draft.plan.steps.count):
        step, changed = draft.plan.steps.data[index], False
        if step == MAKE_RECTANGULAR:
            changed = table.ragged
        elif step == MERGE_HEADER_ROWS:
            merges = True
        elif step == JOIN_MARKS:
            if counted:
                settle(draft, &tally)
            changed, counted = join_marks(draft, table), False
        else:
            if not counted:
                count_lines(draft, table, &tally)
            changed, counted = drop(draft, &tally, step), True
        table.changed_by |= changed << step
    if counted:
        settle(draft, &tally)
    count_header_rows(draft, table)
    if merges and table.header_rows > 1:
        table.merges_header = True
        table.changed_by |= 1 << MERGE_HEADER_ROWS
    return 0


cdef inline bint drop(Draft draft, Tally* tally, int step) noexcept nogil:
    if step == DROP_EMPTY_ROWS or step == DROP_EMPTY_COLUMNS:
        return drop_lines(tally, ROWS if step == DROP_EMPTY_ROWS else COLUMNS, EMPTY)
    if step == DROP_ROWS_LIKE_ABOVE or step == DROP_ROWS_LIKE_BELOW:
        return tally.table.has_row_spans and drop_lines(
            tally, ROWS, LIKE_PREVIOUS if step == DROP_ROWS_LIKE_ABOVE else LIKE_NEXT
        )
    if step == DROP_COLUMNS_LIKE_RIGHT:
        return drop_lines(tally, COLUMNS, LIKE_NEXT)
    cdef bint dropped = drop_lines(tally, COLUMNS, LIKE_PREVIOUS)
    return fold_staggered_columns(draft, tally) or dropped


cdef bint join_marks(Draft draft, Table* table) noexcept nogil:
    """A joined cell keeps its number's place, which leaves the mark's place empty."""
    cdef Cell* cells = cells_of(draft)
    cdef Cell* cell
    cdef Cell* previous = NULL
    cdef int32_t index, kept = table.first_cell
    cdef const uint8_t* text
    cdef const uint8_t* end
    cdef bint changed = False, after_opening = False
    for index in range(table.first_cell, table.end_cell):
        cell = cells + index
        text, end = draft.text + cell.text.start, draft.text + span_end(cell.text)
        if previous and previous.start[<int>ROWS] == cell.start[<int>ROWS]:
            if is_closing_mark(text, end) and takes_closing_mark(draft, previous, text[0]):
                absorb(previous, cell)
                changed = True
                continue
            if is_note_mark(draft, cell, previous) and not is_among_amounts(draft, table, cell):
                absorb(previous, cell)
                previous.note_size, changed = cell.text.size, True
                continue
            if after_opening and takes_opening_mark(text, end, draft.text + previous.text.start):
                absorb(cell, previous)
                changed = True
                kept -= 1
        if not cell.tight and is_spaced_amount(text, end):
            cell.tight = changed = True
        after_opening = is_opening_mark(text, end)
        previous = cells + kept
        if previous != cell:
            previous[0] = cell[0]
        kept += 1
    table.end_cell = kept
    return changed


cdef inline void absorb(Cell* number, const Cell* mark) noexcept nogil:
    cdef Py_ssize_t end = max(span_end(number.text), span_end(mark.text))
    number.text.start = min(number.text.start, mark.text.start)
    number.text.size = end - number.text.start
    number.tight = True


cdef inline bint is_note_mark(Draft draft, const Cell* cell, const Cell* previous) noexcept nogil:
    """A note's id just after a number: raised, or set flush against it as no number would be."""
    cdef const uint8_t* text = draft.text + cell.text.start
    cdef const uint8_t* end = text + cell.text.size
    if cell.text.size > LONGEST_NOTE_MARK or previous.note_size or (
        cell.start[<int>COLUMNS] > previous.end[<int>COLUMNS] + 1
    ):
        return False
    return (
        cell.styles & SUPERSCRIPT and not previous.styles & SUPERSCRIPT
        or previous.styles & RIGHT_ALIGNED and not cell.styles & (RIGHT_ALIGNED | CENTERED)
        and is_bracketed(text, end) and cell.text.size <= 4
        and cell.start[<int>COLUMNS] == previous.end[<int>COLUMNS]
    ) and is_amount(draft.text + previous.text.start, draft.text + span_end(previous.text))


cdef bint is_among_amounts(Draft draft, const Table* table, const Cell* mark) noexcept nogil:
    """Then "(65)" is a loss that is merely aligned otherwise."""
    cdef Py_ssize_t place = mark - cells_of(draft)
    cdef const Cell* first = cells_of(draft) + max(table.first_cell, place - NEARBY_CELLS)
    cdef const Cell* end = cells_of(draft) + min(table.end_cell, place + NEARBY_CELLS)
    cdef const uint8_t* text
    while first < end and not mark.styles & SUPERSCRIPT:
        text = draft.text + first.text.start
        if first.start[<int>COLUMNS] == mark.start[<int>COLUMNS] and is_digit(text[0]):
            if not first.styles & SUPERSCRIPT and is_amount(text, text + first.text.size):
                return True
        first += 1
    return False


cdef inline bint takes_opening_mark(
    const uint8_t* text, const uint8_t* end, const uint8_t* mark
) noexcept nogil:
    if text[0] == c'(' and end - text == 1:
        return mark[0] != c'('
    if end - text > LONGEST_AMOUNT or is_closing_mark(text, end) or is_currency(char_at(text)):
        return False
    return is_digit(text[0]) or not has_letters(text, end, 3)


cdef inline bint takes_closing_mark(Draft draft, const Cell* cell, uint8_t mark) noexcept nogil:
    cdef const uint8_t* text = draft.text + cell.text.start
    cdef const uint8_t* end = draft.text + span_end(cell.text)
    cdef int open_brackets = 0
    if end - text > 2 * LONGEST_AMOUNT or cell.note_size:
        return False
    if mark == c')':
        while text < end:
            open_brackets += (text[0] == c'(') - (text[0] == c')')
            text += 1
        text = draft.text + cell.text.start
    if open_brackets > 0:
        return True
    if is_opening_mark(text, end) or is_closing_mark(text, end) or (end - 1)[0] == c'%' == mark:
        return False
    # After a year or a word, "%" heads a column of its own.
    return is_digit((end - 1)[0]) and not is_year(end - min(end - text, 4), end) and (
        not has_letters(text, end, 3)
    ) or is_amount(text, end) or not has_letters(text, end, 3) and not is_digit(text[0])


cdef inline bint is_spaced_amount(const uint8_t* text, const uint8_t* end) noexcept nogil:
    if end - text < 3 or is_digit(text[0]) and is_digit((end - 1)[0]):
        return False
    return (
        (is_currency(char_at(text)) or text[0] == c'(') and text[char_size(text[0])] == c' '
        and text + char_size(text[0]) < end or (end - 1)[0] in b")%" and (end - 2)[0] == c' '
    ) and is_amount(text, end)
