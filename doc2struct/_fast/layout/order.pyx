"""Finds the reading order: cuts the page along its gutters, the tallest first."""

from libc.stdint cimport int32_t
from libc.string cimport memcpy

from doc2struct._fast.layout.gutters cimport judge
from doc2struct._fast.layout.sheet cimport (
    OBSTACLE, TAKEN, Item, Sheet, Stroke, add_item, item_at, push_index, sort_by,
)
from doc2struct._fast.layout.strips cimport (
    Gutter, Order, find_strips, item_of, length, passes, strip_at,
)
from doc2struct._fast.pdf.geometry cimport Box, mid_x

cdef enum:
    MOST_CUTS = 24  # one within another
    MOST_OPEN = 48  # gaps followed at once
    MOST_TRIED = 512  # gaps followed in one part of the page

cdef float SHORTEST_OBSTACLE = 4.0


cdef int find_order(Sheet sheet, Order order) except -1 nogil:
    cdef Py_ssize_t at
    cdef Stroke* rule
    for at in range(sheet.levels.count):
        rule = <Stroke*>sheet.levels.data + at
        if not rule.is_underline and rule.end - rule.start > SHORTEST_OBSTACLE * sheet.body_size:
            add_item(sheet, OBSTACLE, Box(rule.start, rule.at, rule.end, rule.at), 0)
    order.items.count = order.ends.count = 0
    for at in range(sheet.items.count):
        if not item_at(sheet, at).traits & TAKEN:
            push_index(order.items, at)
    sort_by(
        sheet, <int32_t*>order.items.data, order.items.count, &item_at(sheet, 0).box.y0,
        sizeof(Item),
    )
    return divide(order, 0, order.items.count, 0)


cdef int divide(Order order, Py_ssize_t start, Py_ssize_t end, int depth) except -1 nogil:
    cdef Gutter best = Gutter(0, 0, 0, 0)
    cdef Py_ssize_t top, bottom, cut
    if start == end:
        return 0
    if depth < MOST_CUTS:
        find_strips(order, start, end)
        find_gutter(order, &best)
    if best.start == best.end:
        return push_index(order.ends, end)
    top, bottom = strip_at(order, best.start).start, strip_at(order, best.end - 1).end
    cut = part(order, top, bottom, (best.x0 + best.x1) / 2)
    divide(order, start, top, depth + 1)
    divide(order, top, cut, depth + 1)
    divide(order, cut, bottom, depth + 1)
    return divide(order, bottom, end, depth + 1)


cdef Py_ssize_t part(Order order, Py_ssize_t start, Py_ssize_t end, float x) except -1 nogil:
    """Move the items left of x before the others, and return where those start."""
    cdef int32_t* items = <int32_t*>order.items.data
    cdef Py_ssize_t at, cut = start
    order.spare.count = 0
    for at in range(start, end):
        if mid_x(item_of(order, at).box) < x:
            items[cut] = items[at]
            cut += 1
        else:
            push_index(order.spare, items[at])
    memcpy(items + cut, order.spare.data, order.spare.count * sizeof(int32_t))
    return cut


cdef void find_gutter(Order order, Gutter* best) noexcept nogil:
    cdef Gutter* covered = <Gutter*>order.gutters.data
    cdef Gutter followed[MOST_OPEN]
    cdef Gutter gutter
    cdef Py_ssize_t index, at, count = 0, tried = 0
    for index in range(order.strips.count):
        count = drop_closed(followed, count, index)
        for at in range(strip_at(order, index).first_gap + 1, strip_at(order, index).end_gap):
            gutter = Gutter(covered[at - 1].x1, covered[at].x0, index, index + 1)
            if count == MOST_OPEN or is_followed(followed, count, &gutter):
                continue
            tried += 1
            if tried > MOST_TRIED:
                return
            while gutter.end < order.strips.count and passes(
                order, &gutter, strip_at(order, gutter.end)
            ):
                gutter.end += 1
            while gutter.start and passes(order, &gutter, strip_at(order, gutter.start - 1)):
                gutter.start -= 1
            followed[count] = gutter
            count += 1
            if length(order, &gutter) > length(order, best):
                judge(order, gutter, best)


cdef inline Py_ssize_t drop_closed(Gutter* gutters, Py_ssize_t count, int strip) noexcept nogil:
    cdef Py_ssize_t at, kept = 0
    for at in range(count):
        gutters[kept] = gutters[at]
        kept += gutters[at].end > strip
    return kept


cdef inline bint is_followed(
    const Gutter* gutters, Py_ssize_t count, const Gutter* gap
) noexcept nogil:
    cdef Py_ssize_t at
    for at in range(count):
        if gap.x0 <= gutters[at].x0 and gutters[at].x1 <= gap.x1:
            return True
    return False
