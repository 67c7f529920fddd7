"""Gathers phrases into lines."""

from libc.stdint cimport int32_t

from doc2struct._fast.core.array cimport append, push
from doc2struct._fast.layout.sheet cimport (
    NO_SPACE, RAISED_SIZE, Item, Line, Sheet, item_at, sort_by,
)
from doc2struct._fast.pdf.geometry cimport Box, near, shared_width, union_of, width

cdef float BASELINE_DRIFT = 0.42  # within one line
cdef float WIDEST_MARK = 4.0
cdef float RAISED_DRIFT = 0.62
cdef float TOUCHING_DRIFT = 0.8  # of a mark that stands right by the text


cdef int add_lines(Sheet sheet, int32_t* phrases, Py_ssize_t count) except -1 nogil:
    cdef Item* items = item_at(sheet, 0)
    cdef Item* main
    cdef Item* item
    cdef Py_ssize_t start = 0, end
    cdef Box box
    sort_by(sheet, phrases, count, &items.baseline, sizeof(Item))
    while start < count:
        main = items + phrases[start]
        box = main.box
        end = start + 1
        while end < count and shares_line(sheet, main, items + phrases[end]):
            item = items + phrases[end]
            box = union_of(box, item.box)
            if width(item.box) > width(main.box):
                main = item
            end += 1
        sort_by(sheet, phrases + start, end - start, &items.box.x0, sizeof(Item))
        (<Line*>push(sheet.lines))[0] = Line(
            box, main.baseline, main.size, sheet.members.count, end - start
        )
        append(sheet.members, phrases + start, end - start)
        start = end
    return 0


cdef inline bint shares_line(Sheet sheet, const Item* upper, const Item* lower) noexcept nogil:
    return is_raised_over(sheet, upper, lower) or (
        lower.baseline - upper.baseline <= BASELINE_DRIFT * min(upper.size, lower.size)
    )


cdef bint is_raised_over(Sheet sheet, const Item* mark, const Item* text) noexcept nogil:
    cdef float drift = (text.baseline - mark.baseline) / text.size
    if mark.size >= RAISED_SIZE * text.size or width(mark.box) >= WIDEST_MARK * text.size:
        return False
    if near(mark.box.x0, text.box.x1, NO_SPACE * text.size):
        return drift <= TOUCHING_DRIFT
    # A word of the body is no mark, though a heading in another column stands a little lower.
    return drift <= RAISED_DRIFT and (
        mark.size < sheet.body_size or shared_width(mark.box, text.box) > -text.size
    )
