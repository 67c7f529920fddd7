"""Spreads a cleaned table's cells into a rectangular matrix."""

from libc.stdint cimport INT16_MAX, int32_t, int64_t, uint8_t, uint32_t
from libc.string cimport memset

from doc2struct._fast.core.array cimport extend, push
from doc2struct._fast.core.chars cimport char_at, char_before, is_alphanumeric
from doc2struct._fast.core.instructions cimport Span
from doc2struct._fast.rows.batch cimport Row, RowBatch, add_words, extend_string
from doc2struct._fast.rows.records cimport null_span
from doc2struct._fast.structure.draft cimport (
    COLUMNS, ROWS, Block, Cell, Draft, Table, blocks_of, cells_of, table_of,
)
from doc2struct._fast.structure.figures cimport is_amount, is_currency

cdef enum Doubt:
    STRAY_MARKS = 1
    SPANNING_AMOUNTS = 2


cdef int write_table(
    Draft draft, RowBatch batch, uint32_t base, const Block* block, Row* row, int64_t* budget
) except -1 nogil:
    cdef const Table* table = table_of(draft, block)
    cdef uint32_t steps = 0, doubts = 0
    cdef bint continued = block.next != 0
    row.header_rows = 1 if table.merges_header else min(table.header_rows, INT16_MAX)
    row.matrix = Span(batch.lists.count, 0)
    while True:
        table = table_of(draft, block)
        doubts |= write_part(draft, batch, base, table, budget)
        steps |= table.changed_by
        if not block.next:
            break
        block = blocks_of(draft) + block.next
    row.matrix.size = batch.lists.count - row.matrix.start

    cdef Py_ssize_t index
    cdef int step
    row.cleaned = Span(batch.strings.count, 0)
    for index in range(draft.plan.steps.count):
        step = draft.plan.steps.data[index]
        if steps & 1 << step:
            steps &= ~(1 << step)
            add_name(batch, <char*>draft.plan.names.data + draft.plan.step_names[step].start)
    if continued:
        add_name(batch, b"joined_across_pages")
    if doubts & STRAY_MARKS:
        add_name(batch, b"unresolved:stray_marks")
    if doubts & SPANNING_AMOUNTS:
        add_name(batch, b"unresolved:spanning_amounts")
    row.cleaned.size = batch.strings.count - row.cleaned.start
    return 0


cdef int add_name(RowBatch batch, const char* name) except -1 nogil:
    cdef Span* string = <Span*>push(batch.strings)
    string[0] = null_span()
    return add_words(batch, string, name)


cdef inline int doubts_about(Draft draft, const Cell* cell) noexcept nogil:
    """Of a cell below the header."""
    cdef const uint8_t* text = draft.text + cell.text.start
    cdef int32_t left = cell.start[<int>COLUMNS]
    if cell.text.size == 1 and text[0] in b"$()%":
        return STRAY_MARKS
    if cell.end[<int>COLUMNS] > left + 1 and left and is_amount(text, text + cell.text.size):
        return SPANNING_AMOUNTS
    return 0


cdef int write_part(
    Draft draft, RowBatch batch, uint32_t base, const Table* table, int64_t* budget
) except -1 nogil:
    """Return the Doubts about it."""
    cdef int32_t columns = table.size[<int>COLUMNS], index, top, bottom, doubts = 0
    # Rows that go: a repeated header, or all of a merged one but its last.
    cdef int32_t skipped = table.header_rows if table.repeats_header else (
        table.header_rows - 1 if table.merges_header else 0
    )
    cdef int64_t rows = table.size[<int>ROWS] - skipped
    cdef const Cell* cell = cells_of(draft) + table.first_cell
    cdef const Cell* end = cells_of(draft) + table.end_cell
    cdef Span* place
    spend(budget, rows * columns * sizeof(Span))
    cdef Py_ssize_t first = batch.strings.count
    cdef Span* places = <Span*>extend(batch.strings, rows * columns)
    cdef Span* lines = <Span*>extend(batch.lists, rows)
    memset(places, 0, rows * columns * sizeof(Span))
    for index in range(rows):
        lines[index] = Span(first + index * <Py_ssize_t>columns, columns)
    while cell < end:
        top, bottom = max(cell.start[<int>ROWS] - skipped, 0), cell.end[<int>ROWS] - skipped
        place = places + top * <Py_ssize_t>columns + cell.start[<int>COLUMNS]
        if bottom == top + 1 and cell.end[<int>COLUMNS] == cell.start[<int>COLUMNS] + 1 and not (
            cell.tight or place.size
        ):
            place[0] = Span(base + cell.text.start, cell.text.size)
        elif bottom > 0 or not table.repeats_header:
            put_cell(draft, batch, base, cell, places + top * <Py_ssize_t>columns,
                     max(bottom - top, 1), columns, table.merges_header and top == 0, budget)
        if cell.start[<int>ROWS] >= table.header_rows:
            doubts |= doubts_about(draft, cell)
        cell += 1
    return doubts


cdef int put_cell(
    Draft draft, RowBatch batch, uint32_t base, const Cell* cell, Span* places, int32_t rows,
    int32_t columns, bint stacks, int64_t* budget,
) except -1 nogil:
    """Where another cell already stands, this one's text is added if it `stacks`, as in a merged
    header, or if it would else be lost."""
    cdef int32_t left = cell.start[<int>COLUMNS], right = cell.end[<int>COLUMNS], col, _
    cdef Span text = Span(base + cell.text.start, cell.text.size)
    cdef Span* first = places + left
    cdef bint placed = False
    if cell.tight:
        text = null_span()
        append_tight(draft, batch, cell, &text)
    spend(budget, (<int64_t>rows * (right - left) - 1) * (text.size + 1))
    for _ in range(rows):
        for col in range(left, right):
            if places[col].size == 0:
                places[col], placed = text, True
            elif stacks:
                placed = stack_on(draft, batch, places + col, cell, budget)
        places, stacks = places + columns, False
    return 0 if placed else stack_on(draft, batch, first, cell, budget)


cdef bint stack_on(
    Draft draft, RowBatch batch, Span* place, const Cell* cell, int64_t* budget
) except -1 nogil:
    spend(budget, place.size)
    extend_string(batch, place, b" ", 1)
    if cell.tight:
        append_tight(draft, batch, cell, place)
    else:
        extend_string(batch, place, draft.text + cell.text.start, cell.text.size)
    return True


cdef int append_tight(Draft draft, RowBatch batch, const Cell* cell, Span* out) except -1 nogil:
    """The cell's text without the spaces between a number and its marks."""
    cdef const uint8_t* start = draft.text + cell.text.start
    cdef const uint8_t* note = start + cell.text.size - cell.note_size
    cdef const uint8_t* end = note - (cell.note_size > 0)
    cdef bint bare = cell.note_size > 0 and is_alphanumeric(char_at(note))
    cdef const uint8_t* at = start + 1
    while at < end:
        if at[0] == c' ' and (
            at[1] in b")%" or (at - 1)[0] == c'(' or is_currency(char_before(at))
        ):
            extend_string(batch, out, start, at - start)
            start = at + 1
        at += 1
    extend_string(batch, out, start, end - start)
    if cell.note_size:
        extend_string(batch, out, b"(", bare)
        extend_string(batch, out, note, cell.note_size)
        extend_string(batch, out, b")", bare)
    return 0
