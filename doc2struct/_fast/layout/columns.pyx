"""Finds a table's columns, from its rules and from the gaps that run down its text."""

from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memset

from doc2struct._fast.core.array cimport zeroed
from doc2struct._fast.layout.header cimport count_header_lines
from doc2struct._fast.layout.lines cimport count_values, gap_above, member
from doc2struct._fast.layout.sheet cimport FLUSH, MARKER, NUMBERED, NUMERIC, Item, Line, Stroke
from doc2struct._fast.layout.strokes cimport DOUBLE_RULE, first_stroke, stroke_cover
from doc2struct._fast.layout.table cimport (
    MOST_COLUMNS, MOST_HEADER_LINES, Column, Table, bit, column_at, table_line, tier_at,
)
from doc2struct._fast.pdf.geometry cimport Box, height, mid_x, mid_y, union_of, width

cdef enum:
    BINS = 768  # across the table
    FEWEST_SPLIT_LINES = 3  # that divide a ruled column

cdef float WIDE_BAND = 0.5
cdef float STAGGER = 0.2  # by which the lines of cells centred on each other overlap
cdef float SHORTEST_UPRIGHT = 0.8

# How many lines of the table do what, at each x.
cdef struct Profile:
    float origin, scale
    int32_t covered[BINS + 2]  # have text there
    int32_t body[BINS + 2]  # the same, below the header
    int32_t split[BINS + 2]  # have a gap there that is not open down the whole table
    int32_t stretch[BINS + 2]  # the number of the covered stretch there


cdef int measure_table(
    Table table, Py_ssize_t first, Py_ssize_t count, const Box* grid
) except -1 nogil:
    cdef Py_ssize_t at
    table.first, table.count, table.is_grid = first, count, grid != NULL
    table.box = table_line(table, 0).box
    for at in range(1, count):
        table.box = union_of(table.box, table_line(table, at).box)
    zeroed(table.tiers, count)
    for at in range(1, count):
        tier_at(table, at).divided = division_above(table, table_line(table, at))
    table.header_lines = count_header_lines(table)
    cut_at_gaps(table)
    if grid:
        cut_at_rules(table, grid[0])
        table.box = union_of(table.box, grid[0])
    else:
        join_exclusive_columns(table)
        cut_off_labels(table)
    measure_columns(table)
    return 0


cdef float division_above(Table table, const Line* line) noexcept nogil:
    cdef float top = mid_y((line - 1).box), bottom = mid_y(line.box)
    cdef Box box = table.box
    cdef float cover = stroke_cover(table.sheet.levels, top, bottom, box.x0, box.x1, True)
    if 0 < cover < WIDE_BAND:  # a patch of colour within a row divides nothing
        return stroke_cover(table.sheet.levels, top, bottom, box.x0, box.x1, False)
    return cover


cdef inline int bin_of(const Profile* profile, float x) noexcept nogil:
    x = (x - profile.origin) * profile.scale
    return <int>min(x, BINS) if x > 0 else 0


cdef inline void count_over(int32_t* counts, int start, int end) noexcept nogil:
    counts[start] += 1
    counts[max(end, start + 1)] -= 1


cdef void take_profile(Table table, Profile* profile) noexcept nogil:
    cdef Py_ssize_t index, at
    cdef Line* line
    cdef Item* phrase
    cdef int start, end
    memset(profile, 0, sizeof(Profile))
    profile.origin, profile.scale = table.box.x0, BINS / max(width(table.box), 1)
    for index in range(table.count):
        line = table_line(table, index)
        for at in range(line.count if line.count > 1 else 0):
            phrase = member(table.sheet, line, at)
            start, end = bin_of(profile, phrase.box.x0), bin_of(profile, phrase.box.x1)
            count_over(profile.covered, start, end)
            if index >= table.header_lines:
                count_over(profile.body, start, end)
    for at in range(1, BINS + 1):
        profile.covered[at] += profile.covered[at - 1]
        profile.body[at] += profile.body[at - 1]
        profile.stretch[at] = profile.stretch[at - 1] + (
            profile.covered[at] > 0 and profile.covered[at - 1] == 0
        )
    for index in range(table.count):
        line = table_line(table, index)
        for at in range(1, line.count):
            start = bin_of(profile, member(table.sheet, line, at - 1).box.x1)
            end = bin_of(profile, member(table.sheet, line, at).box.x0)
            if 0 < start < end and profile.stretch[start - 1] == profile.stretch[end]:
                count_over(profile.split, start, end)
    for at in range(1, BINS + 1):
        profile.split[at] += profile.split[at - 1]


cdef inline bint is_gap(const Profile* profile, int at) noexcept nogil:
    """Open all the way down, or crossed only by cells that span it."""
    return not profile.covered[at] or profile.split[at] > 2 * profile.body[at]


cdef void cut_at_gaps(Table table) noexcept nogil:
    cdef Profile profile
    cdef int at = 0, start
    take_profile(table, &profile)
    table.column_count = 0
    add_cut(table, table.box.x0, False)
    while at < BINS and is_gap(&profile, at):
        at += 1
    while at < BINS:
        start = at
        while at < BINS and is_gap(&profile, at):
            at += 1
        if start < at < BINS:
            add_cut(table, profile.origin + clearest(&profile, start, at) / profile.scale, False)
        at += 1


cdef float clearest(const Profile* profile, int start, int end) noexcept nogil:
    """The middle of the last stretch of a gap that the least text crosses."""
    cdef int at, best = start, last = start
    cdef int64_t lowest = crossing(profile, start)
    for at in range(start + 1, end):
        if crossing(profile, at) < lowest or (crossing(profile, at) == lowest and last < at - 1):
            lowest, best = crossing(profile, at), at
        if crossing(profile, at) == lowest:
            last = at
    return (best + last + 1) / 2.0


cdef inline int64_t crossing(const Profile* profile, int at) noexcept nogil:
    return <int64_t>profile.body[at] * (MOST_HEADER_LINES + 1) + profile.covered[at]


cdef inline void add_cut(Table table, float x, bint ruled) noexcept nogil:
    cdef Py_ssize_t at = table.column_count
    if at == MOST_COLUMNS:
        return
    while at and table.columns[at - 1].x0 > x:
        table.columns[at] = table.columns[at - 1]
        at -= 1
    table.columns[at].x0, table.columns[at].ruled = x, ruled
    table.column_count += 1


cdef void remove_cut(Table table, Py_ssize_t column) noexcept nogil:
    table.column_count -= 1
    while column < table.column_count:
        table.columns[column] = table.columns[column + 1]
        column += 1


cdef void join_exclusive_columns(Table table) noexcept nogil:
    """Neighbours that are never filled at one height are one column, aligned in two ways."""
    cdef uint64_t beside[MOST_COLUMNS]
    cdef uint64_t filled = 0, above, group = 0
    cdef Py_ssize_t index, at, column
    cdef Line* line
    memset(beside, 0, sizeof(beside))
    for index in range(table.count):
        line = table_line(table, index)
        above, filled = filled if index and gap_above(line) < -STAGGER else 0, 0
        for at in range(line.count):
            filled |= bit(column_at(table, mid_x(member(table.sheet, line, at).box)))
        for column in range(table.column_count):
            if (filled | above) & bit(column):
                beside[column] |= filled | above
    at = 0
    for column in range(table.column_count):
        if column == 0 or beside[column] & group:
            group = 0
            at += 1
        else:
            remove_cut(table, at)
        group |= bit(column)


cdef void cut_off_labels(Table table) noexcept nogil:
    """Labels that never share a baseline with their values are a column all the same."""
    cdef float values = table.box.x1, labels = table.box.x0
    cdef float indented = table.box.x0 + width(table.box) / 8
    cdef Py_ssize_t index
    cdef Line* line
    for index in range(table.header_lines, table.count):
        line = table_line(table, index)
        if line.count > 1 and (line.box.x0 > indented or count_values(table.sheet, line)):
            values = min(values, line.box.x0)
        elif line.box.x0 < indented:
            labels = max(labels, line.box.x1)
    if table.box.x0 < labels < values < table.box.x1 and values > indented:
        add_cut(table, (labels + values) / 2, False)


cdef void cut_at_rules(Table table, Box grid) noexcept nogil:
    """Add the drawn cuts, and keep only those gaps that plainly divide a drawn column."""
    cdef Stroke* uprights = <Stroke*>table.sheet.uprights.data
    cdef Py_ssize_t at
    cdef float last = table.box.x0 - DOUBLE_RULE
    for at in range(first_stroke(table.sheet.uprights, table.box.x0), table.sheet.uprights.count):
        if uprights[at].at >= table.box.x1:
            break
        if uprights[at].at - last > DOUBLE_RULE and (
            min(uprights[at].end, grid.y1) - max(uprights[at].start, grid.y0)
            > SHORTEST_UPRIGHT * height(table_line(table, 0).box)
        ):
            last = uprights[at].at
            add_cut(table, last, True)
    at = 1
    while at < table.column_count:
        if table.columns[at].ruled or divides_column(table, at):
            at += 1
        else:
            remove_cut(table, at)


cdef bint divides_column(Table table, Py_ssize_t column) noexcept nogil:
    cdef float cut = table.columns[column].x0, start = table.columns[column - 1].x0
    cdef float end = table.box.x1
    cdef Py_ssize_t index, at, body, both = 0, used = 0, crossed = 0
    cdef Line* line
    cdef Item* phrase
    cdef bint left, right
    if parts_amounts(table, column):
        return True
    for at in range(table.column_count - 1, column, -1):
        if table.columns[at].ruled:
            end = table.columns[at].x0
    for index in range(table.header_lines, table.count):
        line = table_line(table, index)
        left = right = False
        for at in range(line.count):
            phrase = member(table.sheet, line, at)
            crossed += line.count > 1 and phrase.box.x0 < cut < phrase.box.x1
            if start < mid_x(phrase.box) < cut:
                left |= phrase.traits & (MARKER | NUMERIC) != MARKER
            right |= cut < mid_x(phrase.box) < end
        both += left and right
        used += right
    body = table.count - table.header_lines
    return both >= min(FEWEST_SPLIT_LINES, max(body, 2)) and 2 * both > used and (
        4 * crossed < both and 4 * both > body
    )


cdef bint parts_amounts(Table table, Py_ssize_t column) noexcept nogil:
    """Whether the gap keeps parting two amounts that no rule parts: a cell holds only one."""
    cdef float cut = table.columns[column].x0
    cdef Py_ssize_t index, at, parted = 0
    cdef Line* line
    cdef Item* left
    cdef Item* right
    for index in range(table.header_lines, table.count):
        line = table_line(table, index)
        for at in range(1, line.count):
            left, right = member(table.sheet, line, at - 1), member(table.sheet, line, at)
            parted += (
                left.box.x1 <= cut <= right.box.x0
                and right.traits & (NUMERIC | NUMBERED) == NUMERIC
                and column_at(table, mid_x(right.box)) == column
                and (left.traits & NUMERIC != 0 or at == 1 and not left.traits & MARKER)
                and not has_ruled_cut(table, left.box.x1, right.box.x0)
            )
    return parted > 1


cdef bint has_ruled_cut(Table table, float start, float end) noexcept nogil:
    cdef int column
    for column in range(column_at(table, start - FLUSH) + 1, column_at(table, end + FLUSH) + 1):
        if table.columns[column].ruled:
            return True
    return False


cdef void measure_columns(Table table) noexcept nogil:
    cdef Py_ssize_t index, at
    cdef Column* column
    cdef Line* line
    cdef Item* phrase
    cdef int place
    for at in range(table.column_count):
        column = table.columns + at
        column.x1 = column[1].x0 if at + 1 < table.column_count else table.box.x1
        column.text_x0, column.text_x1 = column.x1, column.x0
    for index in range(table.count):
        line = table_line(table, index)
        for at in range(line.count):
            phrase = member(table.sheet, line, at)
            place = column_at(table, phrase.box.x0 if line.count == 1 else mid_x(phrase.box))
            column = table.columns + place
            tier_at(table, index).filled |= bit(place)
            if phrase.traits & NUMERIC:
                tier_at(table, index).numeric |= bit(place)
            if index >= table.header_lines and line.count > 1 and (
                column.x0 <= phrase.box.x0 and phrase.box.x1 <= column.x1
            ):
                column.text_x0 = min(column.text_x0, phrase.box.x0)
                column.text_x1 = max(column.text_x1, phrase.box.x1)
    for at in range(table.column_count):
        column = table.columns + at
        if column.text_x0 > column.text_x1:
            column.text_x0 = (3 * column.x0 + column.x1) / 4
            column.text_x1 = (column.x0 + 3 * column.x1) / 4
