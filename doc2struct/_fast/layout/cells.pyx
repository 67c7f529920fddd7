"""Puts a table's phrases into cells."""

from libc.stdint cimport int32_t, uint32_t

from doc2struct._fast.core.array cimport push, reserve, zeroed
from doc2struct._fast.core.instructions cimport HEADER_CELL
from doc2struct._fast.layout.lines cimport add_lines, member
from doc2struct._fast.layout.sheet cimport (
    FLUSH, NUMERIC, PHRASE, TABLE, Block, Cell, Item, Sheet, new_block, push_index, word_after,
)
from doc2struct._fast.layout.spans cimport claim, find_spans
from doc2struct._fast.layout.table cimport (
    Column, Draft, Table, column_at, draft_at, owner, phrase_at, table_line, take_in, tier_at,
)
from doc2struct._fast.pdf.geometry cimport mid_x, near
from doc2struct._fast.pdf.page cimport JOINED, MONOSPACE, Word

cdef float WIDE_SPACE = 0.37


cdef int build_cells(Table table, Block* block) except -1 nogil:
    draft_cells(table)
    find_spans(table)
    block[0] = new_block(TABLE, table.box, table.sheet.cells.count, 0)
    add_cells(table)
    block.count = table.sheet.cells.count - block.first
    return 0


cdef int draft_cells(Table table) except -1 nogil:
    cdef Py_ssize_t index, at
    cdef int32_t phrase, rest
    zeroed(table.owners, table.row_count * table.column_count)
    table.drafts.count = 0
    for index in range(table.count):
        for at in range(table_line(table, index).count):
            phrase = member(table.sheet, table_line(table, index), at) - phrase_at(table, 0)
            while phrase >= 0:
                rest = -1
                if index < table.header_lines and not table.is_grid:
                    part_names(table.sheet, table, phrase, &rest)
                add_phrase(table, tier_at(table, index).row, phrase)
                phrase = rest
    return 0


cdef int part_names(Sheet sheet, Table table, int32_t index, int32_t* rest) except -1 nogil:
    """The names of narrow columns may be only a space apart: make the first a phrase alone."""
    cdef Item whole = phrase_at(table, index)[0]
    cdef int32_t last = whole.first, at = word_after(sheet, last)
    while at >= 0 and not is_between_columns(table, sheet.words + last, sheet.words + at):
        last, at = at, word_after(sheet, at)
    if at < 0 or whole.kind != PHRASE:
        return 0
    (<int32_t*>sheet.next_word.data)[last] = -1
    phrase_at(table, index).last, phrase_at(table, index).box.x1 = last, sheet.words[last].box.x1
    whole.first, whole.box.x0 = at, sheet.words[at].box.x0
    rest[0] = sheet.items.count
    (<Item*>push(sheet.items))[0] = whole
    return 0


cdef bint is_between_columns(Table table, const Word* left, const Word* right) noexcept nogil:
    cdef int col = column_at(table, mid_x(right.box))
    cdef Column* column = table.columns + col
    if col == 0 or right.flags & JOINED:
        return False
    if left.box.x1 > column.text_x0 or right.box.x0 < (column - 1).text_x1:
        return False
    if table_line(table, table.header_lines - 1).count == 1:
        if near(right.box.x0, column.text_x0, FLUSH):
            return True
    return (
        column_at(table, mid_x(left.box)) != col and not left.flags & MONOSPACE
        and right.box.x0 - left.box.x1 > WIDE_SPACE * left.size
    )


cdef int add_phrase(Table table, int32_t row, int32_t place) except -1 nogil:
    cdef Item* phrase = phrase_at(table, place)
    cdef int first = column_at(table, phrase.box.x0), last = column_at(table, phrase.box.x1)
    cdef int home = column_at(table, mid_x(phrase.box))
    cdef Column* columns = table.columns
    while first < home and not reaches(columns + first, phrase, columns[first + 1].ruled):
        first += 1
    while last > home and not reaches(columns + last, phrase, columns[last].ruled):
        last -= 1
    if row >= table.header_rows:
        # A long label overhangs the empty cells beside it, and an amount is in one column.
        if first == 0 and not phrase.traits & NUMERIC:
            home = 0
        if home == 0 or phrase.traits & NUMERIC:
            first = last = home
    cdef Draft draft = Draft(phrase.box, row, home, 1, 1, place, place, phrase.traits)
    reserve(table.chain, table.sheet.items.count)
    cdef int32_t* slot = owner(table, row, home)
    if slot[0]:
        take_in(table, draft_at(table, slot[0]), &draft)
    else:
        (<Draft*>push(table.drafts))[0] = draft
        slot[0] = table.drafts.count
    if row < table.header_rows or table.is_grid:
        claim(table, slot[0], first, last)
    return 0


cdef inline bint reaches(const Column* column, const Item* phrase, bint ruled) noexcept nogil:
    if ruled:
        return min(phrase.box.x1, column.x1) - max(phrase.box.x0, column.x0) > phrase.size
    return min(phrase.box.x1, column.text_x1) - max(phrase.box.x0, column.text_x0) > phrase.size / 2


cdef int add_cells(Table table) except -1 nogil:
    """Write the cells out in reading order, less the rows in which none starts."""
    cdef int32_t* renumbered = <int32_t*>zeroed(table.sheet.marks, table.row_count + 1)
    cdef Py_ssize_t at, row, col
    cdef Draft* draft
    for at in range(table.drafts.count):
        draft = draft_at(table, at + 1)
        if draft.rows:
            renumbered[draft.row + 1] = 1
    for row in range(table.row_count):
        renumbered[row + 1] += renumbered[row]
    for row in range(table.row_count):
        for col in range(table.column_count if renumbered[row + 1] > renumbered[row] else 0):
            if not owner(table, row, col)[0]:
                (<Cell*>push(table.sheet.cells))[0] = Cell(
                    renumbered[row], col, 1, 1, 0, 0, HEADER_CELL if row < table.header_rows else 0
                )
                continue
            draft = draft_at(table, owner(table, row, col)[0])
            if draft.row == row and draft.col == col:
                add_cell(table, draft, renumbered[row], renumbered[row + draft.rows])
    return 0


cdef int add_cell(Table table, const Draft* draft, int32_t row, int32_t end_row) except -1 nogil:
    cdef int32_t place = draft.head, first = table.sheet.lines.count
    cdef uint32_t flags = HEADER_CELL if draft.row < table.header_rows else 0
    table.gathered.count = 0
    while True:
        push_index(table.gathered, place)
        if place == draft.tail:
            break
        place = (<int32_t*>table.chain.data)[place]
    add_lines(table.sheet, <int32_t*>table.gathered.data, table.gathered.count)
    (<Cell*>push(table.sheet.cells))[0] = Cell(
        row, draft.col, end_row - row, draft.cols, first, table.sheet.lines.count - first, flags
    )
    return 0
