# Builds and paints a content stream's paths. Much is inline, since charts have millions.

from libc.math cimport fabsf, sqrtf
from libc.stdint cimport uint32_t

from doc2struct._fast.core.array cimport push
from doc2struct._fast.pdf.canvas cimport LINE, MOVE, WHITE_COLOR, Canvas, Point, Verb
from doc2struct._fast.pdf.geometry cimport Box, Matrix, intersection
from doc2struct._fast.pdf.page cimport UNKNOWN_COLOR
from doc2struct._fast.pdf.state cimport State


cdef enum:
    MAX_POINTS = 1_000_000  # of one path; later ones are left out

cdef struct Paint:
    Box clip
    uint32_t fill_color, stroke_color
    float line_width
    bint even_odd
    bint hides  # the fill is opaque and the clip is exactly its box


cdef Box bounds_of(const Point* points, Py_ssize_t count) noexcept
cdef bint is_rectangle(const Point* points, Py_ssize_t count) noexcept
cdef int fill_path(
    Canvas canvas, const Point* points, Py_ssize_t count, const Paint* paint
) except -1
cdef int stroke_path(
    Canvas canvas, const Point* points, Py_ssize_t count, const Paint* paint
) except -1


cdef inline int extend_path(
    Canvas canvas, const Matrix* ctm, const float* pairs, int count, Verb verb
) except -1:
    cdef float x, y
    cdef int at
    if verb == MOVE:
        canvas.subpath = canvas.path.count
    if canvas.path.count < MAX_POINTS:
        for at in range(count):
            x, y = pairs[2 * at], pairs[2 * at + 1]
            (<Point*>push(canvas.path))[0] = Point(
                x * ctm.a + y * ctm.c + ctm.e, x * ctm.b + y * ctm.d + ctm.f, verb
            )
    return 0


cdef inline int close_path(Canvas canvas) except -1:
    cdef Point start
    if canvas.subpath < canvas.path.count < MAX_POINTS:
        start = (<Point*>canvas.path.data)[canvas.subpath]
        (<Point*>push(canvas.path))[0] = Point(start.x, start.y, LINE)
    return 0


cdef inline int add_rectangle(Canvas canvas, const Matrix* ctm, const float* operands) except -1:
    cdef float x = operands[0], y = operands[1], x1 = x + operands[2], y1 = y + operands[3]
    cdef float[8] corners = [x, y, x1, y, x1, y1, x, y1]
    extend_path(canvas, ctm, corners, 1, MOVE)
    extend_path(canvas, ctm, corners + 2, 3, LINE)
    return close_path(canvas)


cdef inline int paint_path(
    Canvas canvas, const State* state, bint fills, bint strokes, bint even_odd
) except -1:
    cdef const Matrix* ctm = &state.ctm
    cdef Paint paint = Paint(
        state.clip, state.fill.color, state.stroke.color, state.line_width, even_odd,
        state.fill.alpha >= 1 and state.clip_is_box and not state.blends
        and state.fill.color != UNKNOWN_COLOR,
    )
    if fills and state.fill.alpha > 0 and canvas.path.count > 2:
        fill_path(canvas, <Point*>canvas.path.data, canvas.path.count, &paint)
    if strokes and state.stroke.alpha > 0 and canvas.path.count > 1:
        paint.line_width *= sqrtf(fabsf(ctm.a * ctm.d - ctm.b * ctm.c))
        stroke_path(canvas, <Point*>canvas.path.data, canvas.path.count, &paint)
    return 0


cdef inline int back_with_path(Canvas canvas, const State* state) except -1:
    """Note only that white text would show here."""
    if canvas.path.count and state.fill.color != WHITE_COLOR:
        canvas.add_backdrop(bounds_of(<Point*>canvas.path.data, canvas.path.count))
    return 0


cdef inline void clip_to_path(Canvas canvas, State* state) noexcept:
    cdef const Point* points = <Point*>canvas.path.data
    if canvas.path.count:
        state.clip = intersection(bounds_of(points, canvas.path.count), state.clip)
        state.clip_is_box &= is_rectangle(points, canvas.path.count)
