"""Slices a part of the page into level strips, and follows a gap down through them."""

cimport cython
from libc.stdint cimport int32_t

from doc2struct._fast.core.array cimport Array, push, reserve
from doc2struct._fast.layout.sheet cimport PHRASE, Item, Sheet, item_at, sort_by
from doc2struct._fast.pdf.geometry cimport Box

cdef float NARROWEST_GUTTER = 0.6
OVERHANG = 0.15


@cython.final
cdef class Order:
    def __cinit__(self, Sheet sheet):
        self.sheet = sheet
        self.items, self.ends = Array(sizeof(int32_t)), Array(sizeof(int32_t))
        self.strips, self.gutters = Array(sizeof(Strip)), Array(sizeof(Gutter))
        self.spare = Array(sizeof(int32_t))


cdef int find_strips(Order order, Py_ssize_t start, Py_ssize_t end) except -1 nogil:
    cdef Strip* strip = NULL
    cdef Item* item
    cdef Py_ssize_t at
    cdef float rim
    order.strips.count = order.gutters.count = 0
    for at in range(start, end):
        item = item_of(order, at)
        rim = OVERHANG * item.size if item.kind == PHRASE else 0
        if not strip or (item.box.y0 + rim >= strip.y1 and not is_afloat(item)):
            strip = <Strip*>push(order.strips)
            strip[0] = Strip(item.box.y0 + rim, item.box.y0, at, at, 0, 0, 0)
        if not is_afloat(item):
            strip.y1 = max(strip.y1, item.box.y1 - rim)
        strip.end = at + 1
    for at in range(order.strips.count):
        find_covered(order, strip_at(order, at))
    return 0


cdef int find_covered(Order order, Strip* strip) except -1 nogil:
    cdef float narrowest = NARROWEST_GUTTER * order.sheet.body_size
    cdef Gutter* covered = NULL
    cdef Py_ssize_t at, count = 0
    cdef Box box
    order.spare.count = 0
    cdef int32_t* items = <int32_t*>reserve(order.spare, strip.end - strip.start)
    for at in range(strip.start, strip.end):
        items[count] = (<int32_t*>order.items.data)[at]
        count += not is_afloat(item_of(order, at))
    sort_by(order.sheet, items, count, &item_at(order.sheet, 0).box.x0, sizeof(Item))
    strip.first_gap = order.gutters.count
    for at in range(count):
        box = item_at(order.sheet, items[at]).box
        if not covered or box.x0 - covered.x1 >= narrowest:
            covered = <Gutter*>push(order.gutters)
            covered[0] = Gutter(box.x0, box.x1, 0, 0)
        covered.x1 = max(covered.x1, box.x1)
    strip.end_gap = order.gutters.count
    return 0


cdef bint passes(Order order, Gutter* gutter, const Strip* strip) noexcept nogil:
    """Narrow a gap to the widest part of it that is open in a strip, if that is wide enough."""
    cdef Gutter* covered = <Gutter*>order.gutters.data
    cdef float start = gutter.x0, x0 = 0, x1 = 0, end
    cdef Py_ssize_t at
    for at in range(strip.first_gap, strip.end_gap + 1):
        end = min(covered[at].x0, gutter.x1) if at < strip.end_gap else gutter.x1
        if end - start > x1 - x0:
            x0, x1 = start, end
        if end == gutter.x1:
            break
        start = max(start, covered[at].x1)
    if x1 - x0 < NARROWEST_GUTTER * order.sheet.body_size:
        return False
    gutter.x0, gutter.x1 = x0, x1
    return True
