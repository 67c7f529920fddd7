"""Drops a table's needless rows and columns.

A line goes only if every cell on it keeps another, so no step can lose a value.
"""

from libc.stdint cimport int32_t

from doc2struct._fast.core.array cimport zeroed
from doc2struct._fast.core.instructions cimport NONE
from doc2struct._fast.structure.draft cimport (
    COLUMNS, ROWS, Axis, Cell, Draft, Table, cells_of, span_end,
)
from doc2struct._fast.structure.figures cimport is_amount


cdef int count_lines(Draft draft, Table* table, Tally* tally) except -1 nogil:
    cdef Py_ssize_t count = <Py_ssize_t>table.size[<int>ROWS] + table.size[<int>COLUMNS] + 2
    cdef Line* rows = <Line*>zeroed(draft.scratch, count * sizeof(Line))
    cdef Line* columns = rows + table.size[<int>ROWS] + 1
    cdef const Cell* cell = cells_of(draft) + table.first_cell
    cdef const Cell* end = cells_of(draft) + table.end_cell
    while cell < end:
        count_cell(rows, cell, ROWS)
        count_cell(columns, cell, COLUMNS)
        cell += 1
    tally.table, tally.lines[<int>ROWS], tally.lines[<int>COLUMNS] = table, rows, columns
    mark_settled(tally, ROWS)
    mark_settled(tally, COLUMNS)
    return 0


cdef inline void count_cell(Line* lines, const Cell* cell, Axis axis) noexcept nogil:
    cdef Line* last = lines + cell.end[<int>axis] - 1
    lines[cell.start[<int>axis]].starts += 1
    last.ends += 1
    last.latest_start = max(last.latest_start, cell.start[<int>axis])


cdef inline void mark_settled(Tally* tally, Axis axis) noexcept nogil:
    cdef Line* lines = tally.lines[<int>axis]
    cdef int32_t index
    tally.settled_size[<int>axis] = tally.table.size[<int>axis]
    for index in range(tally.table.size[<int>axis] + 1):
        lines[index].due_start = lines[index].due_end = index


cdef void settle(Draft draft, Tally* tally) noexcept nogil:
    move_cells(draft, tally, ROWS)
    move_cells(draft, tally, COLUMNS)


cdef inline void move_cells(Draft draft, Tally* tally, Axis axis) noexcept nogil:
    cdef const Line* lines = tally.lines[<int>axis]
    cdef Cell* cell = cells_of(draft) + tally.table.first_cell
    cdef const Cell* end = cells_of(draft) + tally.table.end_cell
    if tally.settled_size[<int>axis] == tally.table.size[<int>axis]:
        return
    while cell < end:
        cell.start[<int>axis] = lines[cell.start[<int>axis]].due_start
        cell.end[<int>axis] = lines[cell.end[<int>axis]].due_end
        cell += 1
    mark_settled(tally, axis)


cdef bint drop_lines(Tally* tally, Axis axis, Needless needless) noexcept nogil:
    """Where no cell starts, a line only repeats the one before. It repeats the next unless it is
    some cell's last chance of a place."""
    cdef Line* line = tally.lines[<int>axis]
    cdef int32_t index, covering = 0, kept = 0, last_kept = NONE
    for index in range(tally.table.size[<int>axis]):
        covering += line.starts
        line.new_start = kept
        if covering == 0:
            kept += needless != EMPTY
        elif needless == EMPTY or needless == LIKE_PREVIOUS and line.starts or (
            needless == LIKE_NEXT and line.ends and line.latest_start > last_kept
        ):
            kept, last_kept = kept + 1, index
        covering -= line.ends
        line += 1
        line.new_end = kept
    return renumber(tally, axis, kept)


cdef bint fold_staggered_columns(Draft draft, Tally* tally) noexcept nogil:
    """Make one column of neighbours that never clash in a row and that belong together: a cell
    spans both, or one holds only the other's heading. Sloppy spans leave many such."""
    cdef Line* lines = tally.lines[<int>COLUMNS]
    cdef int32_t index, covering = 0, kept = 0, group = 0
    cdef bint group_has_body = False, group_is_empty = True
    settle(draft, tally)
    note_clashes(draft, tally.table, lines)
    for index in range(tally.table.size[<int>COLUMNS]):
        if group_is_empty or lines[index].clash >= group or covering + lines[index].starts == 0 or (
            covering == 0 and group_has_body == lines[index].has_body
        ):
            group, group_has_body, kept = index, False, kept + 1
        lines[index].new_start, lines[index + 1].new_end = kept - 1, kept
        group_has_body |= lines[index].has_body
        group_is_empty = covering + lines[index].starts == 0
        covering += lines[index].starts - lines[index].ends
    return renumber(tally, COLUMNS, kept)


cdef void note_clashes(Draft draft, const Table* table, Line* lines) noexcept nogil:
    cdef const Cell* cell
    cdef int32_t index, start, end, row = NONE, previous_end = 0
    cdef bint in_body = False
    for index in range(table.size[<int>COLUMNS] + 1):
        lines[index].clash, lines[index].has_body = NONE, False
    for index in range(table.first_cell, table.end_cell):
        cell = cells_of(draft) + index
        start, end = cell.start[<int>COLUMNS], cell.end[<int>COLUMNS]
        if cell.start[<int>ROWS] == row:
            lines[start].clash = max(lines[start].clash, previous_end - 1)
        if cell.end[<int>ROWS] - cell.start[<int>ROWS] > 1:  # it meets the cells of later rows
            lines[start].clash, lines[end].clash = start - 1, end - 1
        row, previous_end = cell.start[<int>ROWS], end
        in_body = in_body or start > 0 and is_amount(
            draft.text + cell.text.start, draft.text + span_end(cell.text)
        )
        lines[start].has_body |= in_body or start == 0
    if not in_body:
        for index in range(table.size[<int>COLUMNS]):
            lines[index].has_body = True


cdef bint renumber(Tally* tally, Axis axis, int32_t kept) noexcept nogil:
    """Carry a step's new places into the counts, which only ever move to an earlier line."""
    cdef Line* lines = tally.lines[<int>axis]
    cdef Line* last
    cdef int32_t index, starts, ends, latest_start, size = tally.table.size[<int>axis]
    if kept == size:
        return False
    lines[size].new_start = kept
    for index in range(tally.settled_size[<int>axis] + 1):
        lines[index].due_start = lines[lines[index].due_start].new_start
        lines[index].due_end = lines[lines[index].due_end].new_end
    for index in range(size):
        starts, ends = lines[index].starts, lines[index].ends
        latest_start = lines[index].latest_start
        lines[index].starts = lines[index].ends = lines[index].latest_start = 0
        lines[lines[index].new_start].starts += starts
        last = lines + max(lines[index + 1].new_end - 1, 0)
        last.ends += ends
        last.latest_start = max(last.latest_start, lines[latest_start].new_start)
    tally.table.size[<int>axis] = kept
    return True
