"""Finds pictures, charts and drawings, so that their labels pass for neither tables nor titles."""

from libc.stdint cimport int32_t

from doc2struct._fast.core.array cimport push
from doc2struct._fast.layout.sheet cimport (
    BACKDROP, FLOWING, LABEL, NUMERIC, OBSTACLE, PICTURE, Item, Sheet, add_item, first_phrase,
    item_at,
)
from doc2struct._fast.pdf.geometry cimport (
    Box, area_of, height, holds_centre, near, overlaps, padded, union_of, width,
)
from doc2struct._fast.pdf.page cimport Fill, Picture

cdef enum:
    MOST_DRAWINGS = 64
    MOST_PICTURES = 256  # that shape a page; more are the tiles of one
    FEWEST_BARS = 3
    LONGEST_LABEL = 6  # words

cdef float SMALLEST_PICTURE = 2.5
cdef float SMALLEST_SHAPE = 1.5  # bullets, ticks and round corners are smaller
cdef float SMALLEST_DRAWING = 4.0
cdef float SHAPE_REACH = 1.5
cdef float LABEL_REACH = 2.0
cdef float MOST_INK = 0.12  # the share of a drawing that its text covers
cdef float SAME_EDGE = 0.6  # points


cdef int find_figures(Sheet sheet) except -1 nogil:
    cdef Box* shapes = <Box*>sheet.page.shapes.data
    cdef Py_ssize_t at
    add_pictures(sheet)
    sheet.boxes.count = 0
    for at in range(sheet.page.shapes.count):
        if max(width(shapes[at]), height(shapes[at])) > SMALLEST_SHAPE * sheet.body_size:
            if area_of(shapes[at]) < sheet.page.width * sheet.page.height / 3:
                gather(sheet, shapes[at])
    find_bars(sheet, True)
    find_bars(sheet, False)
    for at in range(sheet.boxes.count):
        add_drawing(sheet, (<Box*>sheet.boxes.data)[at])
    return 0


cdef int add_pictures(Sheet sheet) except -1 nogil:
    cdef Picture* pictures = <Picture*>sheet.page.pictures.data
    cdef int32_t at
    cdef Box box
    cdef bint backdrop
    for at in range(sheet.page.pictures.count):
        box = pictures[at].box
        backdrop = (
            min(width(box), height(box)) < SMALLEST_PICTURE * sheet.body_size
            or at >= MOST_PICTURES or not is_mostly_bare(sheet, box)
        )
        if not backdrop or pictures[at].src or pictures[at].alt:
            add_item(sheet, PICTURE, box, at)
            item_at(sheet, sheet.items.count - 1).traits = BACKDROP if backdrop else 0
        if not backdrop and holds_amounts(sheet, box):
            mark_labels(sheet, box)
    return 0


cdef bint is_mostly_bare(Sheet sheet, Box box) noexcept nogil:
    """Whether the box holds no prose and little other text."""
    cdef Py_ssize_t at, prose = 0, held = 0
    cdef float ink = 0
    cdef Item* phrase
    for at in range(first_phrase(sheet, box.y0), first_phrase(sheet, box.y1)):
        phrase = item_at(sheet, at)
        if holds_centre(box, phrase.box):
            ink += area_of(phrase.box)
            prose += phrase.traits & FLOWING != 0 and phrase.words > LONGEST_LABEL
            held += 1
    if held and area_of(box) > sheet.page.width * sheet.page.height / 2:
        return False
    return prose < 2 and ink < MOST_INK * area_of(box)


cdef bint holds_amounts(Sheet sheet, Box box) noexcept nogil:
    """Slides draw a chart as a picture, and set its values over it as text."""
    cdef Py_ssize_t at, amounts = 0
    cdef Item* phrase
    for at in range(first_phrase(sheet, box.y0), first_phrase(sheet, box.y1)):
        phrase = item_at(sheet, at)
        amounts += phrase.traits & NUMERIC != 0 and holds_centre(box, phrase.box)
    return amounts >= FEWEST_BARS


cdef int gather(Sheet sheet, Box box) except -1 nogil:
    """Add a box to the drawings, making one of all that it comes near."""
    cdef Box* drawings = <Box*>sheet.boxes.data
    cdef Py_ssize_t at = 0
    while at < sheet.boxes.count:
        if overlaps(padded(box, SHAPE_REACH * sheet.body_size), drawings[at]):
            box = union_of(box, drawings[at])
            sheet.boxes.count -= 1
            drawings[at] = drawings[sheet.boxes.count]
        else:
            at += 1
    if sheet.boxes.count < MOST_DRAWINGS:
        (<Box*>push(sheet.boxes))[0] = box
    return 0


cdef inline Box standing(Box box, bint upright) noexcept nogil:
    """A bar as if it stood on its base."""
    return box if upright else Box(box.y0, -box.x1, box.y1, -box.x0)


cdef inline bint are_neighbours(Box bar, Box other) noexcept nogil:
    if not near(width(bar), width(other), 2 * SAME_EDGE) or near(bar.x0, other.x0, SAME_EDGE):
        return False
    return (
        near(bar.y1, other.y1, SAME_EDGE) or near(bar.y0, other.y0, SAME_EDGE)
        or near(bar.y0, other.y1, SAME_EDGE) or near(bar.y1, other.y0, SAME_EDGE)
    )


cdef int find_bars(Sheet sheet, bint upright) except -1 nogil:
    """Bars have one thickness and one base, and differ in length."""
    cdef Fill* fills = <Fill*>sheet.bands.data
    cdef Py_ssize_t first = 0, at, lengths
    cdef Box bar, other, chart
    while first < sheet.bands.count:
        chart = fills[first].box
        bar = standing(chart, upright)
        lengths = 1
        at = first + 1
        while at < sheet.bands.count:
            other = standing(fills[at].box, upright)
            if not are_neighbours(bar, other):
                break
            lengths += not near(height(bar), height(other), SAME_EDGE)
            chart = union_of(chart, fills[at].box)
            bar = other
            at += 1
        if lengths >= FEWEST_BARS and 2 * lengths > at - first:
            gather(sheet, chart)
        first = at
    return 0


cdef int add_drawing(Sheet sheet, Box box) except -1 nogil:
    if min(width(box), height(box)) < SMALLEST_DRAWING * sheet.body_size:
        return 0
    if not is_mostly_bare(sheet, box):
        return 0
    mark_labels(sheet, box)
    return add_item(sheet, OBSTACLE, box, 0)


cdef void mark_labels(Sheet sheet, Box box) noexcept nogil:
    cdef Box around = padded(box, LABEL_REACH * sheet.body_size)
    cdef Py_ssize_t at
    cdef Item* phrase
    for at in range(first_phrase(sheet, around.y0), first_phrase(sheet, around.y1)):
        phrase = item_at(sheet, at)
        if holds_centre(box, phrase.box) or (
            overlaps(around, phrase.box) and phrase.words <= LONGEST_LABEL
            and not phrase.traits & FLOWING and phrase.size <= sheet.body_size + SAME_EDGE
        ):
            phrase.traits |= LABEL
