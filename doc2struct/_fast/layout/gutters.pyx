"""Finds the part of a gap, if any, that runs between columns and not through a table."""

from libc.stdint cimport INT32_MAX, int32_t

from doc2struct._fast.layout.sheet cimport (
    BULLETED, FLUSH, NUMERIC, OBSTACLE, PHRASE, UPPER_START, Item,
)
from doc2struct._fast.layout.sides cimport (
    LONGEST_CELL, Sides, are_columns, are_twin_columns, is_sequential, survey,
)
from doc2struct._fast.layout.strips cimport (
    Gutter, Order, Strip, gap_over, item_of, length, passes, strip_at,
)
from doc2struct._fast.pdf.geometry cimport height, mid_x, near

cdef enum:
    FEWEST_ROWS = 4
    LONGEST_HEADING = 3  # strips
    LONGEST_ROW = 6  # lines, on average

cdef float ROW_GAP = 0.5
cdef float HEADER_GAP = 0.8
cdef float SECTION_GAP = 0.5
cdef float WIDE_SECTION_GAP = 2.0


cdef void judge(Order order, Gutter gutter, Gutter* best) noexcept nogil:
    cdef Sides sides
    cdef int sections = 0
    gutter.start = trimmed(order, &gutter, gutter.start, 1)
    gutter.end = trimmed(order, &gutter, gutter.end, -1)
    cdef Gutter section = gutter
    survey(order.sheet, order, &gutter, &sides)
    if starts_rows(order, &gutter, &sides):
        return
    if not is_sequential(&sides) and are_twin_columns(order.sheet, &sides):
        best[0] = gutter
        return
    rank_strips(order, &gutter)
    while section.start < gutter.end:
        section.start = section_end(order, &gutter, section.start)
        sections += 1
    section.start = gutter.start
    while section.start < gutter.end:
        section.end = section_end(order, &gutter, section.start)
        if length(order, &section) > length(order, best):
            survey(order.sheet, order, &section, &sides)
            if are_columns(order.sheet, &sides, sections) and not (
                is_header(order, &section, &sides) or is_ruled_row(order, &section, &sides)
            ):
                best[0] = section
        section.start = section.end


cdef int32_t trimmed(Order order, const Gutter* gutter, int32_t edge, int step) noexcept nogil:
    """Where a gap ends without the lines on its left that stand nearer to the wide text beyond.

    They are a heading at its foot, or a paragraph's last line at its head.
    """
    cdef int32_t cut = edge, best = edge
    if not 0 < edge < order.strips.count:
        return edge
    cdef float widest = max(gap_over(order, edge), SECTION_GAP) + SECTION_GAP
    for _ in range(min(LONGEST_HEADING, gutter.end - gutter.start - 1)):
        if strip_end(order, min(cut, cut + step)) > gutter.x0:
            break
        cut += step
        if gap_over(order, cut) > widest:
            best, widest = cut, gap_over(order, cut)
    return best


cdef inline float strip_end(Order order, int32_t index) noexcept nogil:
    cdef Strip* strip = strip_at(order, index)
    return (<Gutter*>order.gutters.data)[strip.end_gap - 1].x1 if (
        strip.end_gap > strip.first_gap
    ) else 0


cdef bint starts_rows(Order order, const Gutter* gutter, const Sides* sides) noexcept nogil:
    """Whether wrapped texts keep starting level on both sides, as the cells of a table do."""
    cdef Py_ssize_t index, at, rows = 0
    cdef Strip* strip
    cdef Item* item
    cdef int started
    if not sides.left.prose and not sides.right.prose:
        return False
    for index in range(gutter.start + 1, gutter.end):
        strip = strip_at(order, index)
        started = 0
        for at in range(strip.start, strip.end):
            item = item_of(order, at)
            if item.kind != PHRASE:
                continue
            if item.box.y0 > strip.y0 + item.size:
                break
            if item.traits & (UPPER_START | BULLETED) == UPPER_START and (
                strip.y0 - (strip - 1).y1 > (order.sheet.leading - 1 + ROW_GAP) * item.size
            ):
                started |= 1 if item.box.x0 < gutter.x0 else 2
        rows += started == 3
    return rows >= FEWEST_ROWS and rows * LONGEST_ROW > max(sides.left.lines, sides.right.lines)


cdef bint is_header(Order order, const Gutter* section, const Sides* sides) noexcept nogil:
    """A few lines that stand on a rule or band name the columns of a table."""
    cdef Py_ssize_t at
    cdef Strip* below = strip_at(order, section.end)
    cdef Item* item
    if max(sides.left.lines, sides.right.lines) >= LONGEST_CELL:
        return False
    if section.end == order.strips.count or sides.left.figures or sides.right.figures:
        return False
    if below.y0 - (below - 1).y1 > HEADER_GAP * order.sheet.body_size:
        return False
    for at in range(below.start, below.end):
        item = item_of(order, at)
        if item.kind == OBSTACLE and height(item.box) == 0 or item.traits & NUMERIC:
            return True
    return False


cdef bint is_ruled_row(Order order, const Gutter* section, const Sides* sides) noexcept nogil:
    """A few lines are a table's row if their columns go on beyond a rule or the edge of a band."""
    if max(sides.left.lines, sides.right.lines) >= LONGEST_CELL:
        return False
    return not (sides.left.figures or sides.right.figures) and (
        goes_on_past_rule(order, section[0], section.start - 1, -1, sides.right.box.x0)
        or goes_on_past_rule(order, section[0], section.end, 1, sides.right.box.x0)
    )


cdef bint goes_on_past_rule(
    Order order, Gutter gap, Py_ssize_t index, int step, float right_start
) noexcept nogil:
    cdef Py_ssize_t at, rules = 0
    cdef Strip* strip
    cdef Item* item
    cdef bint left = False, right = False
    for _ in range(LONGEST_CELL):
        if not 0 <= index < order.strips.count:
            break
        strip = strip_at(order, index)
        index += step
        if strip.y1 <= strip.y0 and not (left or right):
            rules += 1
            continue
        if not rules or not passes(order, &gap, strip):
            break
        for at in range(strip.start, strip.end):
            item = item_of(order, at)
            left |= item.kind == PHRASE and item.box.x0 < gap.x0
            right |= item.kind == PHRASE and near(item.box.x0, right_start, FLUSH)
    return left and right


cdef void rank_strips(Order order, const Gutter* gutter) noexcept nogil:
    cdef int32_t lowest = INT32_MAX
    cdef Py_ssize_t index, at
    for index in range(gutter.end - 1, gutter.start - 1, -1):
        for at in range(strip_at(order, index).start, strip_at(order, index).end):
            if item_of(order, at).rank >= 0:
                lowest = min(lowest, item_of(order, at).rank)
        strip_at(order, index).lowest_below = lowest


cdef int32_t section_end(Order order, const Gutter* gutter, int32_t start) noexcept nogil:
    """A section ends at a level gap, if both its sides are drawn before all that follows."""
    cdef int32_t left = -1, right = -1, index
    cdef Py_ssize_t at
    cdef Strip* strip
    cdef Item* item
    cdef float gap
    for index in range(start, gutter.end):
        strip = strip_at(order, index)
        if left >= 0 and right >= 0 and max(left, right) < strip.lowest_below:
            gap = gap_over(order, index)
            if gap > WIDE_SECTION_GAP or (
                gap > SECTION_GAP and left < right and strip.end_gap > strip.first_gap
                and (<Gutter*>order.gutters.data)[strip.first_gap].x0 < gutter.x0
            ):
                return index
        for at in range(strip.start, strip.end):
            item = item_of(order, at)
            if mid_x(item.box) < gutter.x0:
                left = max(left, item.rank)
            else:
                right = max(right, item.rank)
    return gutter.end
