"""Finds which of a table's cells span columns or rows."""

from libc.math cimport fabs
from libc.stdint cimport int32_t

from doc2struct._fast.layout.sheet cimport LOWER_START, NUMERIC, Item, Stroke
from doc2struct._fast.layout.strokes cimport first_stroke, stroke_cover
from doc2struct._fast.layout.table cimport (
    Draft, Table, column_at, draft_at, owner, phrase_at, take_in,
)
from doc2struct._fast.pdf.geometry cimport Box, mid_x, mid_y, near

cdef float RULE_PLAY = 4.5  # points between a cut and the rules that draw it
cdef float OFF_CENTRE = 1.0
cdef float WIDEST_WRAP = 0.6  # between the lines of one cell


cdef void find_spans(Table table) noexcept nogil:
    cdef int32_t number
    for number in range(1, table.drafts.count + 1):
        widen(table, number)
    for number in range(1, table.drafts.count + 1):
        if table.is_grid or draft_at(table, number).row < table.header_rows:
            deepen(table, number)
    for number in range(1, table.drafts.count + 1):
        if draft_at(table, number).rows:
            heighten(table, number)


cdef inline Box row_box(Table table, Py_ssize_t row) noexcept nogil:
    return (<Box*>table.rows.data)[row]


cdef void claim(Table table, int32_t number, int first, int last) noexcept nogil:
    cdef Draft* draft = draft_at(table, number)
    while draft.col > first and not owner(table, draft.row, draft.col - 1)[0]:
        draft.col -= 1
        draft.cols += 1
        owner(table, draft.row, draft.col)[0] = number
    while draft.col + draft.cols <= last and not owner(table, draft.row, draft.col + draft.cols)[0]:
        owner(table, draft.row, draft.col + draft.cols)[0] = number
        draft.cols += 1


cdef void widen(Table table, int32_t number) noexcept nogil:
    cdef Draft* draft = draft_at(table, number)
    cdef bint in_header = draft.row < table.header_rows
    if table.is_grid and (in_header or draft.col > 0) and widen_to_rules(table, number):
        return
    if in_header and not widen_to_underline(table, number) and draft.row + 1 < table.header_rows:
        widen_to_centre(table, number)


cdef inline bint is_walled(Table table, Py_ssize_t col, float y0, float y1) noexcept nogil:
    cdef float x = table.columns[col].x0
    return stroke_cover(table.sheet.uprights, x - RULE_PLAY, x + RULE_PLAY, y0, y1, False) > 0.5


cdef bint widen_to_rules(Table table, int32_t number) noexcept nogil:
    """Fill the drawn cell around a text, if it is alone there."""
    cdef Draft* draft = draft_at(table, number)
    cdef int first = draft.col, last = draft.col + draft.cols - 1, col
    while first > 0 and not is_walled(table, first, draft.box.y0, draft.box.y1):
        first -= 1
    while last + 1 < table.column_count and not is_walled(
        table, last + 1, draft.box.y0, draft.box.y1
    ):
        last += 1
    for col in range(first, last + 1):
        if owner(table, draft.row, col)[0] not in (0, number):
            return False
        if col > first and draft.row >= table.header_rows and (
            not is_walled(table, col, table.box.y0, table.box.y1)
        ):
            return False
        if col > first and not table.columns[col].ruled and not near(
            mid_x(draft.box), (table.columns[first].x0 + table.columns[last].x1) / 2,
            2 * OFF_CENTRE * table.sheet.body_size,
        ):
            return False
    claim(table, number, first, last)
    return True


cdef bint widen_to_underline(Table table, int32_t number) noexcept nogil:
    """A header spans the columns that its own short rule runs over."""
    cdef Draft* draft = draft_at(table, number)
    cdef Py_ssize_t row = draft.row, at
    cdef Stroke* rule
    cdef int first, last, col
    if row + 1 >= table.row_count:
        return False
    for at in range(first_stroke(table.sheet.levels, mid_y(draft.box)), table.sheet.levels.count):
        rule = <Stroke*>table.sheet.levels.data + at
        if rule.at > mid_y(row_box(table, row + 1)):
            break
        if rule.is_edge or rule.is_underline or not rule.start < mid_x(draft.box) < rule.end:
            continue
        first, last = column_at(table, rule.start), column_at(table, rule.end)
        first += rule.start > column_centre(table, first)
        last -= rule.end < column_centre(table, last)
        for col in range(first, last + 1):
            if owner(table, row, col)[0] not in (0, number):
                return False
        if first == 0 and last + 1 == table.column_count:
            return False
        claim(table, number, first, last)
        return True
    return False


cdef inline float column_centre(Table table, int col) noexcept nogil:
    return (table.columns[col].text_x0 + table.columns[col].text_x1) / 2


cdef void widen_to_centre(Table table, int32_t number) noexcept nogil:
    """A header spans the most free columns that it stands centred over."""
    cdef Draft* draft = draft_at(table, number)
    cdef int low = draft.col, high = draft.col + draft.cols - 1, first, last
    cdef int best_first = low, best_last = high
    cdef float size = phrase_at(table, draft.head).size
    cdef float best = off_centre(table, draft, low, high), miss
    if low == 0 or (draft.cols == 1 and is_stacked(table, draft)):
        return
    while low > 1 and not owner(table, draft.row, low - 1)[0]:
        low -= 1
    while high + 1 < table.column_count and not owner(table, draft.row, high + 1)[0]:
        high += 1
    for first in range(low, draft.col + 1):
        for last in range(draft.col + draft.cols - 1, high + 1):
            miss = off_centre(table, draft, first, last)
            if not has_room(table, draft, first, last):
                continue
            if miss < best - size * OFF_CENTRE or (
                miss < max(best, size * OFF_CENTRE * 1.5) and last - first > best_last - best_first
            ):
                best, best_first, best_last = miss, first, last
    claim(table, number, best_first, best_last)


cdef bint has_room(Table table, const Draft* draft, int first, int last) noexcept nogil:
    """Whether the outer columns are nearer to this header than to the next one in its row."""
    cdef int col
    cdef Draft* other
    cdef float x
    for col in range(1, table.column_count):
        if owner(table, draft.row, col)[0] and not first <= col <= last:
            other = draft_at(table, owner(table, draft.row, col)[0])
            x = column_centre(table, first if col < first else last)
            if other > draft and fabs(mid_x(other.box) - x) < fabs(mid_x(draft.box) - x):
                return False
    return True


cdef inline float off_centre(Table table, const Draft* draft, int first, int last) noexcept nogil:
    cdef float centre = (table.columns[first].text_x0 + table.columns[last].text_x1) / 2
    return fabs(centre - mid_x(draft.box))


cdef bint is_stacked(Table table, const Draft* draft) noexcept nogil:
    """Whether a header is the upper line of the one below it."""
    cdef int32_t number = owner(table, draft.row + 1, draft.col)[0]
    if not number:
        return False
    cdef Box below = draft_at(table, number).box
    cdef float size = phrase_at(table, draft.head).size
    return not is_ruled_below(table, draft, draft.row) and below.y0 - draft.box.y1 < size and (
        near(mid_x(below), mid_x(draft.box), size / 2) or near(below.x1, draft.box.x1, size / 2)
        or near(below.x0, draft.box.x0, size / 4)
    )


cdef bint is_ruled_below(Table table, const Draft* draft, Py_ssize_t row) noexcept nogil:
    cdef Box box = row_box(table, row)
    cdef float top = mid_y(box), bottom = box.y1 + table.sheet.body_size
    cdef float x = mid_x(draft.box)
    if row + 1 < table.row_count:
        top = max(top, box.y1 - table.sheet.body_size / 2)
        bottom = row_box(table, row + 1).y0 + table.sheet.body_size / 2
    return stroke_cover(table.sheet.levels, top, bottom, x - 1, x + 1, table.is_grid) > 0


cdef bint is_open_below(Table table, const Draft* draft, Py_ssize_t row) noexcept nogil:
    """Whether a cell may reach from this row into the next."""
    if row + 1 == table.header_rows or is_ruled_below(table, draft, row):
        return False
    if row < table.header_rows:
        return True
    # In the body, only where a rule stops short of the cell.
    return table.is_grid and stroke_cover(
        table.sheet.levels, mid_y(row_box(table, row)), mid_y(row_box(table, row + 1)),
        table.box.x0, table.box.x1, False,
    ) > 0 and is_walled_in(table, draft)


cdef bint is_walled_in(Table table, const Draft* draft) noexcept nogil:
    cdef float x = mid_x(draft.box)
    return stroke_cover(
        table.sheet.levels, draft.box.y1, table.box.y1 + RULE_PLAY, x - 1, x + 1, False
    ) > 0


cdef void deepen(Table table, int32_t number) noexcept nogil:
    """Let a cell run down over empty places, and take in the rest of its text."""
    cdef Draft* draft = draft_at(table, number)
    cdef Draft* below
    cdef Py_ssize_t row = draft.row + draft.rows
    cdef int32_t other
    while draft.rows and row < table.row_count and is_open_below(table, draft, row - 1):
        other = sole_owner(table, draft, row)
        if other < 0:
            return
        if other:
            below = draft_at(table, other)
            if not goes_on_in(table, draft, below):
                return
            take_in(table, draft, below)
            below.rows = 0
            if below.cols > draft.cols:
                claim(table, number, below.col, below.col + below.cols - 1)
                release(table, below, row)
        occupy(table, number, row)
        draft.rows += 1
        row += 1


cdef int32_t sole_owner(Table table, const Draft* draft, Py_ssize_t row) noexcept nogil:
    """The one cell in this row under a cell's columns, 0 for none, or -1 for several."""
    cdef int32_t found = owner(table, row, draft.col)[0]
    cdef int col
    for col in range(draft.col + 1, draft.col + draft.cols):
        if owner(table, row, col)[0] != found:
            return -1
    return found


cdef bint goes_on_in(Table table, const Draft* draft, const Draft* below) noexcept nogil:
    cdef Item* last = phrase_at(table, draft.tail)
    cdef Item* first = phrase_at(table, below.head)
    cdef int col
    if below.cols != draft.cols:
        if draft.rows > 1 or draft.row >= table.header_rows:
            return False
        for col in range(below.col, below.col + below.cols):
            if not draft.col <= col < draft.col + draft.cols and owner(table, draft.row, col)[0]:
                return False
    if draft.row < table.header_rows:
        return True
    if below.box.y0 - draft.box.y1 >= WIDEST_WRAP * last.size or below.traits & NUMERIC:
        return False
    return first.rank == last.rank + 1 or first.traits & LOWER_START


cdef inline void occupy(Table table, int32_t number, Py_ssize_t row) noexcept nogil:
    cdef Draft* draft = draft_at(table, number)
    cdef int col
    for col in range(draft.col, draft.col + draft.cols):
        owner(table, row, col)[0] = number


cdef inline void release(Table table, const Draft* draft, Py_ssize_t row) noexcept nogil:
    cdef int col
    for col in range(draft.col, draft.col + draft.cols):
        owner(table, row, col)[0] = 0


cdef void heighten(Table table, int32_t number) noexcept nogil:
    cdef Draft* draft = draft_at(table, number)
    while (
        draft.row > 0 and sole_owner(table, draft, draft.row - 1) == 0
        and is_open_below(table, draft, draft.row - 1)
    ):
        draft.row -= 1
        draft.rows += 1
        occupy(table, number, draft.row)
