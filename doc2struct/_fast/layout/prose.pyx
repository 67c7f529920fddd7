"""Finds the phrases that are lines of wrapped prose, and how far apart such lines stand."""

from libc.string cimport memset

from doc2struct._fast.layout.sheet cimport (
    BULLETED, FLOWING, LEADER, MARKER, NUMBERED, NUMERIC, UPPER_START, Item, Sheet, item_at,
    same_size,
)
from doc2struct._fast.pdf.geometry cimport near, shared_width, width

cdef enum:
    LEADING_STEPS = 20  # to an em
    LEADING_BINS = 52
    MOST_NEIGHBOURS = 24  # phrases searched for the line below

cdef float USUAL_LEADING = 1.2
cdef float NARROWEST_PROSE = 7.0
cdef float DEEPEST_INDENT = 4.0
cdef float RAGGED_SHARE = 0.3  # of a line's width


cdef void mark_prose(Sheet sheet) noexcept nogil:
    cdef int used[LEADING_BINS]
    cdef Py_ssize_t at, best = 0
    cdef Item* upper
    cdef Item* lower
    cdef float steps
    memset(used, 0, sizeof(used))
    for at in range(sheet.phrase_count):
        upper = item_at(sheet, at)
        if width(upper.box) < NARROWEST_PROSE * upper.size or upper.traits & (NUMERIC | LEADER):
            continue
        lower = phrase_below(sheet, at)
        if lower and wraps_to(sheet, upper, lower):
            upper.traits |= FLOWING
            lower.traits |= FLOWING
            steps = (lower.baseline - upper.baseline) / upper.size * LEADING_STEPS + 0.5
            if 0 < steps < LEADING_BINS:
                used[<int>steps] += 1
    for at in range(LEADING_BINS):
        if used[at] > used[best]:
            best = at
    sheet.leading = <float>best / LEADING_STEPS if best else USUAL_LEADING


cdef Item* phrase_below(Sheet sheet, Py_ssize_t index) noexcept nogil:
    cdef Item* upper = item_at(sheet, index)
    cdef Item* lower
    cdef Py_ssize_t at
    for at in range(index + 1, min(sheet.phrase_count, index + MOST_NEIGHBOURS)):
        lower = item_at(sheet, at)
        if (lower.baseline - upper.baseline) * LEADING_STEPS >= LEADING_BINS * upper.size:
            break
        if shared_width(upper.box, lower.box) > 0 and lower.baseline > upper.box.y1:
            return lower
    return NULL


cdef inline bint wraps_to(Sheet sheet, const Item* upper, const Item* lower) noexcept nogil:
    return (
        not lower.traits & (UPPER_START | NUMERIC | BULLETED | NUMBERED | MARKER)
        and same_size(sheet, upper.size, lower.size)
        and near(upper.box.x0, lower.box.x0, DEEPEST_INDENT * upper.size)
        and lower.box.x1 - upper.box.x1 < RAGGED_SHARE * width(lower.box)
    )
