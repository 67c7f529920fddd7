# Boxes and matrices on a page, whose y grows downwards.

from libc.math cimport fabs

from doc2struct._fast.core.array cimport Array


cdef struct Box:
    float x0, y0, x1, y1

cdef struct Matrix:
    float a, b, c, d, e, f  # (x, y) goes to (a x + c y + e, b x + d y + f)


cdef inline bint near(float a, float b, float tolerance) noexcept nogil:
    return fabs(a - b) <= tolerance


cdef inline float width(Box box) noexcept nogil:
    return box.x1 - box.x0


cdef inline float height(Box box) noexcept nogil:
    return box.y1 - box.y0


cdef inline float mid_x(Box box) noexcept nogil:
    return (box.x0 + box.x1) / 2


cdef inline float mid_y(Box box) noexcept nogil:
    return (box.y0 + box.y1) / 2


cdef inline float area_of(Box box) noexcept nogil:
    return width(box) * height(box)


cdef inline bint is_void(Box box) noexcept nogil:
    return not (box.x0 <= box.x1 and box.y0 <= box.y1)


cdef inline Box padded(Box box, float by) noexcept nogil:
    return Box(box.x0 - by, box.y0 - by, box.x1 + by, box.y1 + by)


cdef inline Box union_of(Box one, Box other) noexcept nogil:
    return Box(
        min(one.x0, other.x0), min(one.y0, other.y0), max(one.x1, other.x1), max(one.y1, other.y1)
    )


cdef inline Box intersection(Box box, Box limits) noexcept nogil:
    """Where `box` has no number, the limit stands."""
    return Box(
        box.x0 if box.x0 > limits.x0 else limits.x0, box.y0 if box.y0 > limits.y0 else limits.y0,
        box.x1 if box.x1 < limits.x1 else limits.x1, box.y1 if box.y1 < limits.y1 else limits.y1,
    )


cdef inline float shared_width(Box a, Box b) noexcept nogil:
    return min(a.x1, b.x1) - max(a.x0, b.x0)


cdef inline bint overlaps(Box a, Box b) noexcept nogil:
    return a.x0 < b.x1 and b.x0 < a.x1 and a.y0 < b.y1 and b.y0 < a.y1


cdef inline bint holds(Box outer, Box inner) noexcept nogil:
    return (
        outer.x0 <= inner.x0 and outer.y0 <= inner.y0
        and inner.x1 <= outer.x1 and inner.y1 <= outer.y1
    )


cdef inline bint holds_centre(Box outer, Box inner) noexcept nogil:
    """Whether the inner box's centre lies in the outer one."""
    return outer.x0 <= mid_x(inner) <= outer.x1 and outer.y0 <= mid_y(inner) <= outer.y1


cdef inline Matrix product(const Matrix* first, const Matrix* then) noexcept nogil:
    return Matrix(
        first.a * then.a + first.b * then.c, first.a * then.b + first.b * then.d,
        first.c * then.a + first.d * then.c, first.c * then.b + first.d * then.d,
        first.e * then.a + first.f * then.c + then.e, first.e * then.b + first.f * then.d + then.f,
    )


cdef inline Box transformed(Box box, const Matrix* by) noexcept nogil:
    """The smallest box around the image of a box."""
    cdef float ax0 = by.a * box.x0, ax1 = by.a * box.x1, cy0 = by.c * box.y0, cy1 = by.c * box.y1
    cdef float bx0 = by.b * box.x0, bx1 = by.b * box.x1, dy0 = by.d * box.y0, dy1 = by.d * box.y1
    return Box(
        min(ax0, ax1) + min(cy0, cy1) + by.e, min(bx0, bx1) + min(dy0, dy1) + by.f,
        max(ax0, ax1) + max(cy0, cy1) + by.e, max(bx0, bx1) + max(dy0, dy1) + by.f,
    )


cdef inline Box* box_at(Array items, Py_ssize_t index) noexcept nogil:
    """The array's items must each start with a Box."""
    return <Box*>(items.data + index * items.item_size)


cdef inline void transform_boxes(Array items, const Matrix* by) noexcept nogil:
    cdef Py_ssize_t at
    for at in range(items.count):
        box_at(items, at)[0] = transformed(box_at(items, at)[0], by)


cdef inline Box box_of(corners) except *:
    return Box(corners[0], corners[1], corners[2], corners[3])


cdef inline Matrix matrix_of(values) except *:
    return Matrix(values[0], values[1], values[2], values[3], values[4], values[5])
