"""A page's rules and bands of colour, joined from the pieces in which files draw them."""

from libc.stdint cimport int32_t, uint32_t

from doc2struct._fast.core.array cimport Array, append, push
from doc2struct._fast.layout.sheet cimport Sheet, Stroke, first_reaching, order_of, sort_by
from doc2struct._fast.pdf.geometry cimport (
    Box, height, holds_centre, mid_x, mid_y, near, padded, shared_width, union_of, width,
)
from doc2struct._fast.pdf.page cimport Fill, Rule

cdef enum:
    MOST_STROKES = 4000  # in one direction; a page with more is a drawing
    MOST_BANDS = 600
    MOST_STROKES_MET = 256  # in one query; a table has far fewer between two lines
    WHITE = 0xFCFCFC  # the bits that are set in any colour too pale to see

SAME_PLACE, DOUBLE_RULE = 1.3, 4

# In points.
cdef float LONGEST_BREAK = 1.6
cdef float WIDEST_SPACER = 5
cdef float SHORTEST_STROKE = 3.5


cdef int join_strokes(Sheet sheet) except -1 nogil:
    join_bands(sheet)
    collect_rules(sheet, True)
    join(sheet, sheet.levels, LONGEST_BREAK)
    collect_rules(sheet, False)
    join(sheet, sheet.uprights, DOUBLE_RULE)  # they may pause between its two lines
    add_band_edges(sheet)
    return 0


cdef inline bint is_white(uint32_t color) noexcept nogil:
    return color & WHITE == WHITE


cdef int join_bands(Sheet sheet) except -1 nogil:
    cdef Fill* fills = <Fill*>sheet.page.fills.data
    cdef Fill* band = NULL
    cdef Py_ssize_t at
    sheet.bands.count = 0
    for at in range(sheet.page.fills.count):
        if is_white(fills[at].color):
            continue
        if band and band.color == fills[at].color and extends(band.box, fills[at].box):
            band.box = union_of(band.box, fills[at].box)
        else:
            band = <Fill*>push(sheet.bands)
            band[0] = fills[at]
    if sheet.bands.count > MOST_BANDS:
        sheet.bands.count = 0
    return 0


cdef inline bint extends(Box band, Box box) noexcept nogil:
    """Whether the box lies within the band's row, and touches it."""
    if shared_width(band, box) < -WIDEST_SPACER:
        return False
    if near(band.y0, box.y0, SAME_PLACE) and near(band.y1, box.y1, SAME_PLACE):
        return True
    return band.y0 <= box.y0 and box.y1 <= band.y1 and shared_width(band, box) >= width(box)


cdef int collect_rules(Sheet sheet, bint level) except -1 nogil:
    cdef Rule* rules = <Rule*>sheet.page.rules.data
    cdef Py_ssize_t at
    cdef Box box
    sheet.spare_strokes.count = 0
    for at in range(sheet.page.rules.count):
        box = rules[at].box
        if (width(box) >= height(box)) != level:
            continue
        if (not level or is_white(rules[at].color)) and not shows(sheet, rules + at):
            continue
        (<Stroke*>push(sheet.spare_strokes))[0] = (
            Stroke(mid_y(box), box.x0, box.x1, False, False) if level
            else Stroke(mid_x(box), box.y0, box.y1, False, False)
        )
    return 0


cdef bint shows(Sheet sheet, const Rule* rule) noexcept nogil:
    """A white rule shows only on colour. A thin cell in a band of its own colour is no rule."""
    cdef Fill* bands = <Fill*>sheet.bands.data
    cdef bint white = is_white(rule.color)
    cdef Py_ssize_t at
    for at in range(sheet.bands.count):
        if white:
            if holds_centre(padded(bands[at].box, LONGEST_BREAK), rule.box):
                return True
        elif bands[at].color == rule.color and extends(bands[at].box, rule.box):
            return False
    return not white


cdef int join(Sheet sheet, Array out, float longest_break) except -1 nogil:
    """Sort `spare_strokes` into `out`, making one of those that touch end to end."""
    cdef Stroke* pieces = <Stroke*>sheet.spare_strokes.data
    cdef int32_t* order = order_of(sheet, sheet.spare_strokes, &pieces.at)
    cdef Py_ssize_t start = 0, end, count = sheet.spare_strokes.count
    cdef Stroke joined
    cdef float place
    out.count = 0
    while start < count:
        place = pieces[order[start]].at
        end = start + 1
        while end < count and pieces[order[end]].at - place <= SAME_PLACE:
            end += 1
        sort_by(sheet, order + start, end - start, &pieces.start, sizeof(Stroke))
        while start < end:
            joined = pieces[order[start]]
            joined.at = place
            start += 1
            while start < end and pieces[order[start]].start <= joined.end + longest_break:
                joined.end = max(joined.end, pieces[order[start]].end)
                start += 1
            if joined.end - joined.start >= SHORTEST_STROKE:
                (<Stroke*>push(out))[0] = joined
    if out.count > MOST_STROKES:
        out.count = 0
    return 0


cdef int add_band_edges(Sheet sheet) except -1 nogil:
    cdef Fill* bands = <Fill*>sheet.bands.data
    cdef Py_ssize_t at
    cdef Stroke* strokes
    cdef int32_t* order
    if not sheet.bands.count:
        return 0
    sheet.spare_strokes.count = 0
    append(sheet.spare_strokes, sheet.levels.data, sheet.levels.count)
    for at in range(sheet.bands.count):
        add_edge(sheet, bands + at, bands[at].box.y0, -SAME_PLACE)
        add_edge(sheet, bands + at, bands[at].box.y1, SAME_PLACE)
    strokes = <Stroke*>sheet.spare_strokes.data
    order = order_of(sheet, sheet.spare_strokes, &strokes.at)
    sheet.levels.count = 0
    for at in range(sheet.spare_strokes.count):
        (<Stroke*>push(sheet.levels))[0] = strokes[order[at]]
    return 0


cdef int add_edge(Sheet sheet, const Fill* band, float y, float outwards) except -1 nogil:
    """An edge shows unless the same colour goes on beyond it."""
    cdef Fill* other = <Fill*>sheet.bands.data
    cdef Py_ssize_t at
    for at in range(sheet.bands.count):
        if (
            other[at].box.y0 < y + outwards / 4 < other[at].box.y1
            and other[at].color == band.color
            and shared_width(other[at].box, band.box) > width(band.box) / 2
        ):
            return 0
    (<Stroke*>push(sheet.spare_strokes))[0] = Stroke(y, band.box.x0, band.box.x1, True, False)
    return 0


cdef Py_ssize_t first_stroke(Array strokes, float at) noexcept nogil:
    return first_reaching(&(<Stroke*>strokes.data).at, sizeof(Stroke), strokes.count, at)


cdef float stroke_cover(
    Array strokes, float low, float high, float start, float end, bint with_edges
) noexcept nogil:
    cdef Stroke* found = <Stroke*>strokes.data
    cdef Py_ssize_t first = first_stroke(strokes, low), at
    cdef float best = 0, covered = 0, place = low
    for at in range(first, min(strokes.count, first + MOST_STROKES_MET)):
        if found[at].at > high:
            break
        if found[at].is_underline or (found[at].is_edge and not with_edges):
            continue
        if found[at].at != place:
            place, covered = found[at].at, 0
        covered += max(0, min(end, found[at].end) - max(start, found[at].start))
        best = max(best, covered)
    return min(1, best / (end - start)) if end > start else 0
