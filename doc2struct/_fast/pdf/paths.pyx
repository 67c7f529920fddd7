"""Sorts what a path paints into boxes, which may be rules or bands, and other shapes."""

from libc.math cimport fabsf

from doc2struct._fast.pdf.canvas cimport LINE, MOVE, THIN, Canvas, Point, is_thin
from doc2struct._fast.pdf.geometry cimport (
    Box, area_of, height, holds, intersection, union_of, width,
)

cdef float THICK_STROKE = 6  # points; a wider line is a band
cdef float HAIRLINE = 0.25
cdef float ASKEW = 0.5  # points that a level line may rise
cdef float STRAIGHT_SHARE = 0.6  # of a box's perimeter, where its corners are round
cdef float FILLED_SHARE = 0.95  # of its area


cdef Box bounds_of(const Point* points, Py_ssize_t count) noexcept:
    cdef Box box = Box(points[0].x, points[0].y, points[0].x, points[0].y)
    cdef Py_ssize_t at
    for at in range(1, count):
        box = union_of(box, Box(points[at].x, points[at].y, points[at].x, points[at].y))
    return box


cdef inline bint is_square_to_page(const Point* start, const Point* end) noexcept:
    return end.verb == LINE and min(fabsf(end.x - start.x), fabsf(end.y - start.y)) <= ASKEW


cdef inline Py_ssize_t subpath_size(const Point* points, Py_ssize_t count) noexcept:
    cdef Py_ssize_t size = 1
    while size < count and points[size].verb != MOVE:
        size += 1
    return size


cdef inline float signed_area(const Point* points, Py_ssize_t count) noexcept:
    cdef float twice = 0, x = points[0].x, y = points[0].y
    cdef Py_ssize_t at
    for at in range(2, count):
        twice += (points[at - 1].x - x) * (points[at].y - y)
        twice -= (points[at].x - x) * (points[at - 1].y - y)
    return twice / 2


cdef bint is_rectangle(const Point* points, Py_ssize_t count) noexcept:
    cdef Py_ssize_t at
    while count and points[count - 1].verb == MOVE:
        count -= 1
    if not 4 <= count <= 6:
        return False
    for at in range(1, count):
        if not is_square_to_page(points + at - 1, points + at):
            return False
    return (
        min(fabsf(points[3].x - points[0].x), fabsf(points[3].y - points[0].y)) <= ASKEW
        and (count < 6 or fabsf(points[4].x - points[0].x) + fabsf(points[4].y - points[0].y) < 1)
    )


cdef bint is_rounded_box(const Point* points, Py_ssize_t count, Box box) noexcept:
    cdef float straight = 0
    cdef Py_ssize_t at
    for at in range(1, count):
        if is_square_to_page(points + at - 1, points + at):
            straight += fabsf(points[at].x - points[at - 1].x)
            straight += fabsf(points[at].y - points[at - 1].y)
    return (
        straight >= STRAIGHT_SHARE * 2 * (width(box) + height(box))
        and fabsf(signed_area(points, count)) >= FILLED_SHARE * area_of(box)
    )


cdef inline bint is_sliver(Box box) noexcept:
    """Long and thin, as a border with mitred ends is."""
    return is_thin(box) and max(width(box), height(box)) >= 4 * THIN


cdef int fill_path(
    Canvas canvas, const Point* points, Py_ssize_t count, const Paint* paint
) except -1:
    cdef Py_ssize_t at = 0, size
    cdef Box box, shape
    cdef bint has_shape = False, exact
    cdef bint alone = subpath_size(points, count) >= count - 1
    if not alone and fill_frame(canvas, points, count, paint):
        return 0
    while at < count:
        size = subpath_size(points + at, count - at)
        if size > 2:
            box = bounds_of(points + at, size)
            exact = is_rectangle(points + at, size)
            if exact or is_sliver(box) or is_rounded_box(points + at, size, box):
                canvas.add_box(
                    intersection(box, paint.clip), paint.fill_color,
                    paint.hides and exact and alone,
                )
            else:
                shape = union_of(shape, box) if has_shape else box
                has_shape = True
        at += size
    return canvas.add_shape(intersection(shape, paint.clip)) if has_shape else 0


cdef bint fill_frame(
    Canvas canvas, const Point* points, Py_ssize_t count, const Paint* paint
) except -1:
    """Paint a box with a hole in it as its four sides, if the path is that."""
    cdef Py_ssize_t first = subpath_size(points, count), second
    second = subpath_size(points + first, count - first)
    if first < 4 or second < 4 or first + second < count - 1:
        return False
    cdef Box outer = bounds_of(points, first), inner = bounds_of(points + first, second), side
    if not (is_rounded_box(points, first, outer) and is_rounded_box(points + first, second, inner)):
        return False
    if holds(inner, outer):
        outer, inner = inner, outer
    if not holds(outer, inner) or not (
        paint.even_odd or signed_area(points, first) * signed_area(points + first, second) < 0
    ):
        return False
    cdef Box[4] sides = [
        Box(outer.x0, outer.y0, outer.x1, inner.y0), Box(outer.x0, inner.y1, outer.x1, outer.y1),
        Box(outer.x0, outer.y0, inner.x0, outer.y1), Box(inner.x1, outer.y0, outer.x1, outer.y1),
    ]
    for side in sides:
        if side.x1 > side.x0 and side.y1 > side.y0:
            canvas.add_box(intersection(side, paint.clip), paint.fill_color, False)
    return True


cdef int stroke_path(
    Canvas canvas, const Point* points, Py_ssize_t count, const Paint* paint
) except -1:
    cdef Py_ssize_t at = 0, size, end
    cdef Box box, shape
    cdef bint has_shape = False, square
    while at < count:
        size = subpath_size(points + at, count - at)
        box = bounds_of(points + at, size)
        square = True
        for end in range(at + 1, at + size):
            square &= is_square_to_page(points + end - 1, points + end)
        if square or is_rounded_box(points + at, size, box):
            for end in range(at + 1, at + size):
                if is_square_to_page(points + end - 1, points + end):
                    stroke_line(canvas, bounds_of(points + end - 1, 2), paint)
        else:
            shape = union_of(shape, box) if has_shape else box
            has_shape = True
        at += size
    return canvas.add_shape(intersection(shape, paint.clip)) if has_shape else 0


cdef int stroke_line(Canvas canvas, Box line, const Paint* paint) except -1:
    cdef float thick = max(paint.line_width, HAIRLINE)
    cdef float half = (thick if thick > THICK_STROKE else min(thick, THIN - ASKEW)) / 2
    if width(line) > height(line):
        line.y0, line.y1 = line.y0 - half, line.y1 + half
    elif line.y1 > line.y0:
        line.x0, line.x1 = line.x0 - half, line.x1 + half
    else:
        return 0
    return canvas.add_box(intersection(line, paint.clip), paint.stroke_color, False)
