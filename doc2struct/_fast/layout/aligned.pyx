"""Finds the tables that only the alignment of their text shows."""

from libc.stdint cimport int32_t, uint32_t

from doc2struct._fast.layout.columns cimport measure_table
from doc2struct._fast.layout.contents cimport is_contents
from doc2struct._fast.layout.lines cimport (
    count_values, gap_above, is_in_series, is_in_sweep, is_marked, last_member, last_word, line_at,
    member, starts_lower,
)
from doc2struct._fast.layout.lookalikes cimport is_aligned_table
from doc2struct._fast.layout.rows cimport find_rows
from doc2struct._fast.layout.sheet cimport (
    FLOWING, FLUSH, LABEL, LOWER_START, MARKER, NUMERIC, WIDE_RULE, YEAR, Item, Line, Sheet,
    block_at, word_after,
)
from doc2struct._fast.layout.strokes cimport stroke_cover
from doc2struct._fast.layout.table cimport Table
from doc2struct._fast.layout.wording cimport (
    ends_clause, has_columns, last_char, starts_caption, starts_credit,
)
from doc2struct._fast.pdf.geometry cimport Box, mid_x, mid_y, near, shared_width, union_of, width

cdef enum:
    LONGEST_LONE_CELL = 6  # words
    MOST_LABEL_LINES = 5  # between two rows
    MOST_LINES_ABOVE = 6  # above the first line with columns

cdef float WIDEST_ROW_GAP = 2.7
cdef float WIDEST_RULED_GAP = 7.0
cdef float NEW_TABLE_GAP = 0.9
cdef float HEADER_GAP = 1.0
cdef float WIDE_HEADER_GAP = 1.6
cdef float WRAP_GAP = 0.55
cdef float TITLE_SIZE = 1.15  # times the table's

# A table so far.
cdef struct Growth:
    Box box
    Py_ssize_t last  # its last line with columns
    float stub_end  # where the second column starts
    bint has_values


cdef int find_aligned(
    Sheet sheet, Table table, Py_ssize_t start, Py_ssize_t end, Stretch* found
) except -1 nogil:
    cdef Py_ssize_t at = start, first, last
    cdef Growth growth
    cdef Line* line
    cdef bint left_over
    while at < end:
        line = line_at(sheet, at)
        if not has_columns(sheet, line) or (at > start and ends_prose(sheet, line)):
            at += 1
            continue
        grow(sheet, &growth, at, end)
        if is_contents(sheet, at, growth.last + 1):
            found[0] = Stretch(at, growth.last + 1, CONTENTS)
            return 0
        first = header_start(sheet, &growth, start, at)
        left_over = first == start and growth.last == at and is_left_over(sheet, line)
        if growth.last > at or left_over or (first < at and may_be_only_row(sheet, line)):
            last = wrapped_end(sheet, &growth, end)
            measure_table(table, first, last - first, NULL)
            find_rows(table)
            if left_over or is_aligned_table(sheet, table):
                found[0] = Stretch(first, last, TABULAR)
                return 0
        at = growth.last + 1
    found[0] = Stretch(end, end, NO_SHAPE)
    return 0


cdef bint ends_prose(Sheet sheet, const Line* line) noexcept nogil:
    """Whether the line above wraps to this one, whose gap is then only a wide space."""
    return (
        line.count == 2 and (line - 1).count == 1 and starts_lower(sheet, line)
        and member(sheet, line, 0).traits & FLOWING and not has_values(sheet, line)
        and gap_above(line) < WRAP_GAP and (line - 1).box.x1 > member(sheet, line, 1).box.x0
    )


cdef inline bint may_be_only_row(Sheet sheet, const Line* line) noexcept nogil:
    """A numbered clause has gaps too, but then runs on as a sentence."""
    return line.count > 2 and not (
        is_marked(sheet, line) and last_member(sheet, line).words > LONGEST_LONE_CELL
    )


cdef bint is_left_over(Sheet sheet, const Line* line) noexcept nogil:
    """Whether a lone row opens the page, and so may end a table from the page before."""
    return (
        sheet.page.number > 1 and count_values(sheet, line) > 1
        and not member(sheet, line, 0).traits & (NUMERIC | LABEL)
        and (not sheet.blocks.count or block_at(sheet, sheet.blocks.count - 1).in_margin)
    )


cdef inline Item* first_value(Sheet sheet, const Line* line) noexcept nogil:
    """The phrase after the label, which may have a number of its own."""
    cdef bint numbered = line.count > 2 and member(sheet, line, 0).traits & MARKER
    return member(sheet, line, 2 if numbered and not member(sheet, line, 1).traits & NUMERIC else 1)


cdef inline bint has_values(Sheet sheet, const Line* line) noexcept nogil:
    return count_values(sheet, line) > 0


cdef inline float rule_above(Sheet sheet, const Line* line, Box box) noexcept nogil:
    cdef float top = mid_y((line - 1).box)
    return stroke_cover(sheet.levels, top, mid_y(line.box), box.x0, box.x1, True)


cdef void grow(Sheet sheet, Growth* growth, Py_ssize_t first, Py_ssize_t end) noexcept nogil:
    cdef Line* line = line_at(sheet, first)
    cdef Py_ssize_t at
    growth[0] = Growth(line.box, first, first_value(sheet, line).box.x0, has_values(sheet, line))
    for at in range(first + 1, end):
        line = line_at(sheet, at)
        if gap_above(line) > WIDEST_ROW_GAP and not is_in_series(sheet, line, line - 1) and (
            gap_above(line) > WIDEST_RULED_GAP or rule_above(sheet, line, growth.box) < WIDE_RULE
            or growth.has_values
        ):
            return
        if not has_columns(sheet, line):
            if starts_caption(sheet, line) or starts_credit(sheet, line):
                return
            continue
        if not belongs(sheet, growth, at):
            return
        if line.box.x0 < growth.box.x0 - 2 * line.size or not growth.has_values:
            growth.stub_end = first_value(sheet, line).box.x0
        elif line.box.x0 < growth.stub_end - 2 * line.size:
            growth.stub_end = min(growth.stub_end, first_value(sheet, line).box.x0)
        growth.box = union_of(growth.box, line.box)
        growth.last = at
        growth.has_values |= has_values(sheet, line)


cdef bint belongs(Sheet sheet, const Growth* growth, Py_ssize_t index) noexcept nogil:
    """Whether a line with columns, and the plain lines before it, go on with the table."""
    cdef Line* row = line_at(sheet, index)
    cdef Line* last = line_at(sheet, growth.last)
    cdef Line* line
    cdef Box box = union_of(growth.box, row.box)
    cdef Py_ssize_t at, labels = 0, long_lines = 0
    cdef float widest_gap = gap_above(row)
    cdef bint is_header = growth.has_values and not row_has_values(sheet, index)
    if is_in_sweep(sheet, row, last) or (not growth.has_values and is_in_series(sheet, row, last)):
        return True
    for at in range(growth.last + 1, index):
        line = line_at(sheet, at)
        widest_gap = max(widest_gap, gap_above(line))
        if line.size > TITLE_SIZE * max(row.size, last.size):
            return False
        if line.box.x0 > box.x0 + width(box) / 8 and not crosses(sheet, line, last, row):
            continue
        labels += not member(sheet, line, 0).traits & LOWER_START
        if is_prose(sheet, line, last, row, box):
            long_lines += 1
            if is_header or long_lines > 1 or not is_section_label(sheet, line, box):
                return False
    if labels > MOST_LABEL_LINES and growth.has_values:
        return False
    if is_header and widest_gap > NEW_TABLE_GAP and is_over_values(sheet, row, last):
        return False
    return lines_up(sheet, last, row) or (not growth.has_values and widest_gap < HEADER_GAP)


cdef bint row_has_values(Sheet sheet, Py_ssize_t index) noexcept nogil:
    """They may stand on a lower line than the wrapped text beside them."""
    cdef Line* top = line_at(sheet, index)
    cdef Py_ssize_t at
    for at in range(index + 1, min(index + MOST_LABEL_LINES, sheet.lines.count)):
        if is_in_sweep(sheet, line_at(sheet, at), top) and has_values(sheet, line_at(sheet, at)):
            return True
    return has_values(sheet, top)


cdef bint crosses(
    Sheet sheet, const Line* line, const Line* above, const Line* below
) noexcept nogil:
    """Whether a line runs from the first column into the second."""
    cdef float stub_end = max(member(sheet, above, 0).box.x1, member(sheet, below, 0).box.x1)
    cdef float start = min(first_value(sheet, above).box.x0, first_value(sheet, below).box.x0)
    return line.box.x0 < min(stub_end, start - line.size) and line.box.x1 > start + line.size


cdef bint is_prose(
    Sheet sheet, const Line* line, const Line* above, const Line* below, Box box
) noexcept nogil:
    if crosses(sheet, line, above, below):
        return True
    return line.count > 1 and gap_above(line) > WRAP_GAP or (
        last_char(sheet, last_word(sheet, line)) == c'.' and gap_above(line) > NEW_TABLE_GAP
    )


cdef bint is_section_label(Sheet sheet, const Line* line, Box box) noexcept nogil:
    cdef uint32_t ending = last_char(sheet, last_word(sheet, line))
    if ending == c'.' or line.count > 1 or gap_above(line + 1) > NEW_TABLE_GAP:
        return False
    return gap_above(line) < WRAP_GAP or line.box.x1 < box.x0 + 0.8 * width(box)


cdef bint is_over_values(Sheet sheet, const Line* row, const Line* last) noexcept nogil:
    """Whether a line of words stands where the line before it has amounts."""
    return has_values(sheet, last) and (
        last_member(sheet, last).traits & NUMERIC or row.count != last.count
    )


cdef bint lines_up(Sheet sheet, const Line* above, const Line* below) noexcept nogil:
    """Whether one line's gaps leave room for the other's."""
    cdef Py_ssize_t upper = 1, lower = 1
    cdef float start, end
    if shared_width(above.box, below.box) < 0:
        return gap_above(below) < HEADER_GAP
    if below.box.x0 >= member(sheet, above, 1).box.x0 - below.size:
        return True
    if above.box.x0 >= member(sheet, below, 1).box.x0 - below.size:
        return True
    while upper < above.count and lower < below.count:
        start = max(member(sheet, above, upper - 1).box.x1, member(sheet, below, lower - 1).box.x1)
        end = min(member(sheet, above, upper).box.x0, member(sheet, below, lower).box.x0)
        if end > start:
            return True
        if member(sheet, above, upper).box.x0 == end:
            upper += 1
        else:
            lower += 1
    return above.box.x1 < member(sheet, below, 1).box.x0 or (
        below.box.x1 < member(sheet, above, 1).box.x0
    ) or has_values(sheet, above) and has_values(sheet, below)


cdef Py_ssize_t header_start(
    Sheet sheet, const Growth* growth, Py_ssize_t start, Py_ssize_t first
) noexcept nogil:
    """Take in the lines above that name several columns, or start a wrapped header or label."""
    cdef Py_ssize_t highest = max(start, first - MOST_LINES_ABOVE)
    cdef Line* line
    cdef Line* top = line_at(sheet, first)
    cdef bint headless = top.box.x0 < growth.box.x0 + 4 * top.size and (
        has_values(sheet, top) or member(sheet, top, 0).traits & NUMERIC
    )
    while first > highest:
        line = line_at(sheet, first - 1)
        if gap_above(line + 1) > (
            WIDE_HEADER_GAP if headless or is_ruled_name(sheet, growth, line) else HEADER_GAP
        ):
            break
        if starts_caption(sheet, line) or line.size > TITLE_SIZE * top.size:
            break
        if is_over_columns(sheet, growth, line):
            if not headless and rule_above(sheet, line + 1, growth.box) > 0.97:
                break
            headless = False
        elif headless and names_columns(sheet, line, top):
            return first - 1
        elif not is_top_of_row(sheet, line, top) and not is_label_above(
            sheet, growth, line, headless, first - 1 > start
        ):
            break
        first -= 1
    return first


cdef inline bint is_ruled_name(Sheet sheet, const Growth* growth, const Line* line) noexcept nogil:
    """Whether a line stands on a rule that runs over only some of the columns."""
    return rule_above(sheet, line + 1, line.box) > WIDE_RULE > rule_above(
        sheet, line + 1, growth.box
    )


cdef bint is_over_columns(Sheet sheet, const Growth* growth, const Line* line) noexcept nogil:
    cdef Box box = growth.box
    cdef Line* last = line_at(sheet, growth.last)
    if line.box.x0 < min(member(sheet, last, 0).box.x1, growth.stub_end - line.size):
        return False
    if line.box.x0 < box.x0 + 2 * line.size or line.box.x1 > box.x1 + 4 * line.size:
        return False
    if member(sheet, line, 0).words > 5 and last_char(sheet, last_word(sheet, line)) == c'.':
        return False
    # What is centred on the whole table is its title.
    return not near(mid_x(line.box), mid_x(box), 1.5 * line.size) or (
        0 < rule_above(sheet, line + 1, box) < WIDE_RULE
    )


cdef bint names_columns(Sheet sheet, const Line* line, const Line* row) noexcept nogil:
    """Whether a line with no gaps has a word just where each of the row's cells starts."""
    cdef Py_ssize_t matched = 1
    cdef int32_t at = member(sheet, line, 0).first
    while at >= 0 and matched < row.count:
        matched += near(sheet.words[at].box.x0, member(sheet, row, matched).box.x0, FLUSH)
        at = word_after(sheet, at)
    return matched == row.count > 2


cdef bint is_top_of_row(Sheet sheet, const Line* line, const Line* row) noexcept nogil:
    """Whether a line starts a tall cell of the row, or is the label of its bare amounts."""
    if not is_in_sweep(sheet, line, row) or ends_clause(sheet, last_word(sheet, line)):
        return False
    if member(sheet, row, 0).traits & (NUMERIC | YEAR) == NUMERIC and line.box.x1 < row.box.x0:
        return True
    return gap_above(line + 1) < 0 and line.size == row.size


cdef bint is_label_above(
    Sheet sheet, const Growth* growth, const Line* line, bint headless, bint has_line_above
) noexcept nogil:
    if line.count > 1 or line.box.x1 > growth.stub_end or gap_above(line + 1) > WRAP_GAP:
        return False
    if member(sheet, line + 1, 0).traits & LOWER_START:
        return line[1].box.x0 < growth.stub_end - 4 * line.size
    if not headless:
        return (
            member(sheet, line, 0).rank + 1 == member(sheet, line + 1, 0).rank
            and line.size == line[1].size and gap_above(line + 1) < WRAP_GAP / 2
            and near(line.box.x0, line[1].box.x0, line.size)
            and not ends_clause(sheet, last_word(sheet, line))
            and not rule_above(sheet, line + 1, line.box)
        )
    if not has_line_above:
        return False
    return gap_above(line) < HEADER_GAP and is_over_columns(sheet, growth, line - 1) or (
        rule_above(sheet, line, growth.box) > WIDE_RULE and gap_above(line) > WRAP_GAP
    )


cdef Py_ssize_t wrapped_end(Sheet sheet, const Growth* growth, Py_ssize_t end) noexcept nogil:
    """Take in the lines that the last row's cells wrap to."""
    cdef Py_ssize_t at = growth.last + 1
    cdef Line* last = line_at(sheet, growth.last)
    cdef Line* line
    while at < end:
        line = line_at(sheet, at)
        if not growth.has_values and is_in_series(sheet, line, last) and (
            line.box.x1 < growth.box.x1 + line.size
        ):
            at += 1
            continue
        if gap_above(line) > WRAP_GAP or crosses(sheet, line, last, last) or line.count > 1:
            break
        if line.box.x0 < growth.stub_end - line.size:
            if rule_above(sheet, line, growth.box) or not (
                member(sheet, line, 0).traits & LOWER_START or gap_above(line) < 0
                or member(sheet, line, 0).rank < last_member(sheet, last).rank
            ):
                break
        elif rule_above(sheet, line, line.box) and not member(sheet, line, 0).traits & NUMERIC:
            break
        at += 1
    return at
