"""Finds where a file draws cell after cell, as most do in a table.

A sweep goes from left to right across a few lines, and then the pen comes back. Several in a
series, each just under the last, are the rows of a table, however much their cells look like
columns of prose.
"""

from libc.stdint cimport int32_t

from doc2struct._fast.layout.sheet cimport FLOWING, FLUSH, Item, Sheet, drawn_at, same_size
from doc2struct._fast.pdf.geometry cimport Box, height, mid_x, near, shared_width, union_of, width

cdef enum:
    FEWEST_SWEEPS = 3
    MOST_COMPARED = 16  # phrases of each of two sweeps

cdef float TALLEST_CELL = 12.0
cdef float DEEPEST_STEP = 4.0  # down from a cell's last line to the next cell's first
cdef float WIDEST_GAP = 4.5  # between two sweeps
cdef float WIDEST_LEADING = 2.0  # within a cell
cdef float OVERLAP = 1.0  # of a sweep with the one above

cdef struct Sweep:
    int32_t start, second_cell, end  # ranks
    Box box


cdef void find_sweeps(Sheet sheet) noexcept nogil:
    cdef Sweep sweep, last = Sweep(0, 0, 0, Box(0, 0, 0, 0))
    cdef int32_t rank = 1, series = 0, count = 0, unmarked = 0
    while rank < sheet.drawn.count:
        if not steps_right(drawn_at(sheet, rank - 1), drawn_at(sheet, rank)):
            rank += 1
            continue
        sweep = follow(sheet, last.end, rank)
        if count and is_next(sheet, &last, &sweep):
            count += 1
        else:
            series, count, unmarked = sweep.start + 1, 1, sweep.start
        for rank in range(sweep.start, sweep.end):
            drawn_at(sheet, rank).sweep = sweep.start + 1
        if count >= FEWEST_SWEEPS:
            for rank in range(unmarked, sweep.end):
                drawn_at(sheet, rank).series = series
            unmarked = sweep.end
        last, rank = sweep, sweep.end + 1


cdef inline bint steps_right(const Item* phrase, const Item* following) noexcept nogil:
    return following.box.x0 > phrase.box.x1 and (
        -TALLEST_CELL < (following.baseline - phrase.baseline) / phrase.size < DEEPEST_STEP
    )


cdef Sweep follow(Sheet sheet, int32_t earliest, int32_t second_cell) noexcept nogil:
    """Go back up the first cell, then on until the pen returns over the last gap it crossed."""
    cdef Item* first = drawn_at(sheet, second_cell - 1)
    cdef Item* phrase
    cdef Sweep sweep = Sweep(second_cell - 1, second_cell, second_cell, first.box)
    cdef float gap_start = first.box.x1, gap_end = drawn_at(sheet, second_cell).box.x0
    while sweep.start > earliest:
        phrase = drawn_at(sheet, sweep.start - 1)
        if phrase.box.x1 > gap_end or not wraps_in_cell(sheet, phrase, first):
            break
        sweep.start, sweep.box, first = sweep.start - 1, union_of(sweep.box, phrase.box), phrase
    while sweep.end < sheet.drawn.count:
        first, phrase = drawn_at(sheet, sweep.end - 1), drawn_at(sheet, sweep.end)
        if steps_right(first, phrase):
            gap_start = first.box.x1
        elif phrase.box.x0 < gap_start or not (
            0 <= phrase.baseline - first.baseline < DEEPEST_STEP * phrase.size
        ):
            break
        sweep.end, sweep.box = sweep.end + 1, union_of(sweep.box, phrase.box)
    return sweep


cdef inline bint wraps_in_cell(Sheet sheet, const Item* upper, const Item* lower) noexcept nogil:
    return (
        0 < lower.baseline - upper.baseline < WIDEST_LEADING * upper.size
        and shared_width(upper.box, lower.box) > 0 and same_size(sheet, upper.size, lower.size)
    )


cdef bint is_next(Sheet sheet, const Sweep* last, const Sweep* sweep) noexcept nogil:
    cdef float size = drawn_at(sheet, sweep.start).size
    return (
        sweep.start == last.end and shared_width(last.box, sweep.box) > 0
        and max(height(last.box), height(sweep.box)) < TALLEST_CELL * size
        and -OVERLAP * size < sweep.box.y0 - last.box.y1 < WIDEST_GAP * size
        and share_a_column(sheet, last, sweep)
    )


cdef bint share_a_column(Sheet sheet, const Sweep* last, const Sweep* sweep) noexcept nogil:
    cdef int32_t upper, lower
    for lower in range(sweep.second_cell, min(sweep.end, sweep.second_cell + MOST_COMPARED)):
        for upper in range(last.second_cell, min(last.end, last.second_cell + MOST_COMPARED)):
            if are_aligned(drawn_at(sheet, upper), drawn_at(sheet, lower)):
                return True
    return False


cdef inline bint are_aligned(const Item* one, const Item* other) noexcept nogil:
    if near(one.box.x0, other.box.x0, FLUSH):
        return True
    if (one.traits | other.traits) & FLOWING:
        return near(mid_x(one.box), mid_x(other.box), FLUSH)
    return shared_width(one.box, other.box) > min(width(one.box), width(other.box)) / 2
