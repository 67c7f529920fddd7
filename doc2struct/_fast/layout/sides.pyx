"""Tells from what stands on each side of a gap whether it divides two columns of the page.

The gap between two columns of a table looks like a gutter. What tells them apart is that prose
wraps from line to line, and that a file mostly draws one column of prose after the other but a
table row by row.
"""

from libc.stdint cimport INT32_MAX
from libc.string cimport memset

from doc2struct._fast.layout.sheet cimport (
    BULLETED, FLOWING, LABEL, MARKER, NUMERIC, PHRASE, Item, Sheet, drawn_at, item_at,
)
from doc2struct._fast.layout.strips cimport Gutter, Order, is_afloat, item_of, strip_at
from doc2struct._fast.pdf.geometry cimport Box, height, near, union_of, width

cdef enum:
    FEWEST_LISTED = 5  # lines
    LINES_A_RETURN = 6  # at the least, in columns drawn one after the other
    SURE_PROSE = 6  # lines

cdef float WIDE_GUTTER = 3.0
cdef float NARROWEST_COLUMN = 12.0
cdef float CARD_CONTRAST = 1.3  # between two font sizes
cdef float NARROWER = 0.4  # the least share of its twin's width that a column has


cdef void survey(Sheet sheet, Order order, const Gutter* gutter, Sides* sides) noexcept nogil:
    cdef Box gap = Box(
        gutter.x0, strip_at(order, gutter.start).y0, gutter.x1, strip_at(order, gutter.end - 1).y1
    )
    cdef Py_ssize_t at, crossings = 0
    cdef Item* item
    cdef Item* other
    memset(sides, 0, sizeof(Sides))
    sides.left.lowest = sides.right.lowest = INT32_MAX
    for at in range(strip_at(order, gutter.start).start, strip_at(order, gutter.end - 1).end):
        item = item_of(order, at)
        if is_afloat(item):
            continue
        if item.box.x0 < gutter.x0:
            tally(&sides.left, item)
            continue
        tally(&sides.right, item)
        if item.kind != PHRASE:
            continue
        if item.rank + 1 < sheet.drawn.count:
            sides.returns += is_left_of(drawn_at(sheet, item.rank + 1), gap)
        if item.rank > 0:
            crossings += is_left_of(drawn_at(sheet, item.rank - 1), gap)
        other = item - 1 if item > item_at(sheet, 0) else item
        if other.baseline == item.baseline and other.box.x0 < gutter.x0:
            sides.paired += 1
            sides.worded += not item.traits & NUMERIC
    # The pen may come back by way of a further column.
    sides.returns = max(sides.returns, crossings - 1)


cdef inline bint is_left_of(const Item* phrase, Box gap) noexcept nogil:
    return phrase.box.x0 < gap.x0 and gap.y0 <= phrase.baseline <= gap.y1 + 1


cdef inline void tally(Side* side, const Item* item) noexcept nogil:
    if item.kind != PHRASE:
        side.figures += height(item.box) > 0
        side.rules += height(item.box) == 0
        return
    side.box = union_of(side.box, item.box) if side.phrases else item.box
    side.lines += not side.phrases or not near(side.baseline, item.baseline, item.size / 2)
    side.baseline = item.baseline
    side.smallest = min(side.smallest, item.size) if side.phrases else item.size
    side.largest = max(side.largest, item.size)
    side.phrases += 1
    side.series = max(side.series, item.series)
    side.swept += item.series != 0
    side.prose += item.traits & FLOWING != 0
    side.numbers += item.traits & NUMERIC != 0
    side.markers += item.traits & MARKER != 0
    side.bullets += item.traits & BULLETED != 0
    side.labels += item.traits & LABEL != 0
    side.lowest, side.highest = min(side.lowest, item.rank), max(side.highest, item.rank)


cdef bint is_sequential(const Sides* sides) noexcept nogil:
    return sides.right.highest < sides.left.lowest or (
        LINES_A_RETURN * sides.returns
        <= min(sides.left.phrases, sides.right.phrases, LINES_A_RETURN + sides.paired)
    )


cdef inline bint is_prose(const Side* side) noexcept nogil:
    return side.prose >= SURE_PROSE and 2 * side.prose >= side.phrases - side.markers - side.labels


cdef bint are_twin_columns(Sheet sheet, const Sides* sides) noexcept nogil:
    """Prose on both sides, in whatever order it was drawn."""
    cdef float left = width(sides.left.box), right = width(sides.right.box)
    return (
        is_prose(&sides.left) and is_prose(&sides.right)
        and min(left, right) > max(NARROWEST_COLUMN * sheet.body_size, NARROWER * max(left, right))
    )


cdef bint are_columns(Sheet sheet, const Sides* sides, int sections) noexcept nogil:
    cdef const Side* left = &sides.left
    cdef const Side* right = &sides.right
    cdef int fewest = min(left.lines, right.lines)
    if not (left.phrases or left.figures) or not (right.phrases or right.figures):
        return False
    if left.series == right.series and is_swept(left) and is_swept(right):
        return False
    if 3 * left.markers > 2 * left.phrases and left.phrases < LONGEST_CELL and not left.figures:
        return False
    if is_figure(left) or is_figure(right):
        return not (is_scale(left) or is_scale(right))
    if is_card(left) and is_card(right) and (
        right.box.x0 - left.box.x1 > WIDE_GUTTER * sheet.body_size
    ):
        return True
    if not is_sequential(sides) or are_values(right, sides):
        return False
    if sections > 2 and max(left.lines, right.lines) < LONGEST_CELL and sides.paired:
        return False
    if min(left.prose, right.prose) >= 2 or is_prose(left) or is_prose(right):
        return True
    if max(left.prose, right.prose) >= 3 and 2 * sides.worded >= sides.paired:
        return True
    if fewest < 2 or 2 * left.numbers > left.phrases and 2 * sides.worded < right.phrases:
        return False
    if left.rules + right.rules and min(left.numbers, right.numbers) < 2 * fewest // 3 + 2:
        return False
    if 2 * sides.paired < fewest and sections == 1 and fewest > 2:
        return 2 * sides.worded >= sides.paired
    if fewest < FEWEST_LISTED and (
        left.box.x1 + WIDE_GUTTER * sheet.body_size > right.box.x0 or sections > 1
    ):
        return False
    # Lists side by side, or tables. OCR reads any table column by column.
    return sides.paired > 1 and 4 * sides.worded > 3 * sides.paired and not sheet.page.scanned and (
        sections <= 2
    )


cdef inline bint are_values(const Side* right, const Sides* sides) noexcept nogil:
    """Numbers on the lines of the text to their left are its rows' values."""
    return (
        2 * right.numbers > right.phrases and not right.prose
        and 3 * (sides.paired - sides.worded) >= 2 * right.lines
    )


cdef inline bint is_swept(const Side* side) noexcept nogil:
    return 2 * side.swept > side.phrases


cdef inline bint is_card(const Side* side) noexcept nogil:
    """A few lines in plainly different sizes, as on a slide. A table keeps to one size."""
    return (
        1 < side.lines < LONGEST_CELL and side.largest > CARD_CONTRAST * side.smallest
        and not side.rules and 2 * side.numbers < side.phrases and not side.labels
    )


cdef inline bint is_figure(const Side* side) noexcept nogil:
    return side.figures and side.phrases - side.labels - side.prose <= 2 * side.figures + 2


cdef inline bint is_scale(const Side* side) noexcept nogil:
    """The labels beside a chart are part of it."""
    return not side.figures and 2 * (side.labels + side.numbers) > side.phrases
