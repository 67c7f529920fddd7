"""Tells the lines of a table that start a row from those that a cell wraps to."""

from libc.stdint cimport INT32_MAX, int32_t, uint64_t

from doc2struct._fast.core.array cimport push
from doc2struct._fast.core.instructions cimport BOLD, ITALIC, SUPERSCRIPT
from doc2struct._fast.layout.lines cimport (
    first_word, is_in_series, is_in_sweep, last_word, member, pitch_above, starts_lower,
)
from doc2struct._fast.layout.sheet cimport BULLETED, LEADER, LOWER_START, NUMERIC, Item, Line, Sheet
from doc2struct._fast.layout.table cimport (
    STUB, Column, Table, Tier, count_bits, table_line, tier_at,
)
from doc2struct._fast.layout.wording cimport ends_open, first_char, last_char
from doc2struct._fast.pdf.geometry cimport Box, near, union_of, width
from doc2struct._fast.pdf.page cimport Word

cdef float STAGGERED = 0.8  # baselines this close belong to cells centred on each other
cdef float WIDEST_WRAP = 1.65
cdef float BLANK_LINE = 1.9
cdef float TIGHTER = 0.9  # a wrapped line's distance, as a share of a row's
cdef float PADDED = 1.35  # rows this far apart wrap more tightly
cdef float PITCH_PLAY = 0.06
cdef float WORD_SPACE = 0.3
cdef float ROW_RULE = 0.5  # of the table's width

# How a table sets its rows apart.
cdef struct Habit:
    bint ruled  # by a rule or a change of colour, every one
    bint drawn_by_rows
    bint drawn_by_cells  # a wrapped cell is finished before the next is begun
    bint numeric
    float pitch  # the least distance between two lines of values


cdef int find_rows(Table table) except -1 nogil:
    cdef Py_ssize_t at, start = 0, end = 0
    cdef Box* row = NULL
    cdef uint64_t filled = 0, numeric = 0
    cdef bint records = False
    cdef Tier* tier
    mark_drawing_order(table)
    cdef Habit habit = habit_of(table)
    table.rows.count = table.header_rows = 0
    for at in range(table.count):
        tier = tier_at(table, at)
        if at == end:
            start, end = at, band_end(table, at)
            records = not habit.ruled or holds_records(table, start, end)
        if at == start or starts_row(table, &habit, at, records, filled, numeric):
            row = <Box*>push(table.rows)
            row[0] = table_line(table, at).box
            filled = numeric = 0
        row[0] = union_of(row[0], table_line(table, at).box)
        filled |= tier.filled
        numeric |= tier.numeric
        tier.row = table.rows.count - 1
        if at < table.header_lines:
            table.header_rows = table.rows.count
    table.row_count = table.rows.count
    return 0


cdef Py_ssize_t band_end(Table table, Py_ssize_t at) noexcept nogil:
    """Where the next rule, or the end of the header, comes."""
    at += 1
    while at < table.count and at != table.header_lines and not tier_at(table, at).divided:
        at += 1
    return at


cdef void mark_drawing_order(Table table) noexcept nogil:
    cdef int32_t highest = -1, lowest = INT32_MAX
    cdef Py_ssize_t index, at
    cdef Line* line
    for index in range(table.count - 1, -1, -1):
        line = table_line(table, index)
        for at in range(line.count):
            if member(table.sheet, line, at).rank >= 0:
                lowest = min(lowest, member(table.sheet, line, at).rank)
        tier_at(table, index).earliest = lowest
    for index in range(table.count):
        line = table_line(table, index)
        tier_at(table, index).follows = highest < tier_at(table, index).earliest
        for at in range(line.count):
            highest = max(highest, member(table.sheet, line, at).rank)


cdef inline bint is_valued(const Tier* tier) noexcept nogil:
    return tier.numeric & ~<uint64_t>STUB != 0


cdef Habit habit_of(Table table) noexcept nogil:
    cdef Py_ssize_t at, rules = 0, valued = 0, columned = 0, following = 0, openings = 0
    cdef Habit habit = Habit(False, False, False, False, 0)
    cdef float pitch
    cdef Tier* tier
    for at in range(table.header_lines, table.count):
        tier = tier_at(table, at)
        valued += is_valued(tier)
        columned += count_bits(tier.filled) > 1
        if at > table.header_lines:
            rules += tier.divided > (0 if table.is_grid else ROW_RULE)
            following += tier.follows
            habit.drawn_by_cells |= not tier.follows and not table.is_grid and is_in_sweep(
                table.sheet, table_line(table, at), table_line(table, at - 1)
            )
            openings += tier.filled & STUB != 0 and not has_wrapped_cell(table, at)
            pitch = pitch_above(table_line(table, at))
            if is_valued(tier) and is_valued(tier - 1) and pitch > STAGGERED:
                habit.pitch = min(habit.pitch, pitch) if habit.pitch else pitch
    habit.numeric = 2 * valued > columned
    if habit.numeric:
        habit.ruled = (rules > 1 or table.is_grid) and 3 * rules + 3 > 2 * valued
    else:
        habit.ruled = table.is_grid or (rules > 0 and 3 * rules >= openings)
    habit.drawn_by_rows = 3 * following > openings and not table.sheet.page.scanned
    return habit


cdef bint holds_records(Table table, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    """Whether the lines between two rules are several rows after all."""
    cdef uint64_t valued = 0
    cdef bint reopened = not table.is_grid  # a label has begun since the first values
    cdef Py_ssize_t at, whole = 0, spaced = 0
    cdef Tier* tier
    for at in range(start, end):
        tier = tier_at(table, at)
        if tier.filled & STUB and tier.filled != STUB and not has_wrapped_cell(table, at):
            whole += tier.follows and count_bits(tier.filled) == table.column_count
            spaced += at > start and pitch_above(table_line(table, at)) > BLANK_LINE and (
                tier.follows or count_bits(tier.filled) == table.column_count
            )
        reopened |= valued != 0 and tier.filled & STUB != 0 and not has_wrapped_cell(table, at)
        if reopened and valued & tier.numeric:
            return True
        valued |= tier.numeric & ~<uint64_t>STUB
    return spaced > 0 or (whole > 2 and whole == end - start)


cdef bint has_wrapped_cell(Table table, Py_ssize_t index) noexcept nogil:
    cdef Line* line = table_line(table, index)
    cdef Py_ssize_t at
    for at in range(line.count):
        if member(table.sheet, line, at).traits & (LOWER_START | NUMERIC) == LOWER_START:
            return True
    return False


cdef bint starts_row(
    Table table, const Habit* habit, Py_ssize_t at, bint records, uint64_t filled, uint64_t numeric
) noexcept nogil:
    """`filled` and `numeric` are the columns of the row so far."""
    cdef Tier* tier = tier_at(table, at)
    cdef Line* line = table_line(table, at)
    cdef float pitch = pitch_above(line)
    cdef bint same_sweep = is_in_sweep(table.sheet, line, line - 1)
    if at < table.header_lines:
        if same_sweep and pitch < STAGGERED:
            return False
        return not table.is_grid or tier.filled != (tier - 1).filled
    if habit.drawn_by_cells and tier.follows and filled != STUB and not same_sweep:
        if is_in_series(table.sheet, line, line - 1):
            return True
    if not records:
        return not table.is_grid and tier.filled & tier_at(table, at - 1).filled & STUB and (
            filled == STUB and are_two_labels(table.sheet, line)
        )
    if tier.numeric & numeric:
        return True
    if pitch < STAGGERED or (filled != STUB and same_sweep):
        return False
    if pitch > BLANK_LINE and count_bits(tier.filled) == table.column_count:
        return True
    if habit.drawn_by_rows and not tier.follows:
        return False
    if filled == STUB:
        return not (tier.filled & STUB == 0 and pitch < WIDEST_WRAP) and (
            not label_wraps(table.sheet, table, habit, at)
        )
    if pitch > WIDEST_WRAP:
        return True
    if tier.filled == STUB:
        return not label_trails(table.sheet, table, habit, at)
    if not tier.filled & STUB:
        return is_valued(tier) and numeric & ~<uint64_t>STUB != 0
    if is_valued(tier) and not numeric:
        return not label_wraps(table.sheet, table, habit, at)
    return is_valued(tier) or not starts_lower(table.sheet, line) or starts_lower(
        table.sheet, line - 1
    )


cdef bint are_two_labels(Sheet sheet, const Line* line) noexcept nogil:
    """Whether anything shows that the label on this line is not the rest of the one above."""
    cdef Item* above = member(sheet, line - 1, 0)
    cdef Item* below = member(sheet, line, 0)
    cdef Word* ending = sheet.words + above.last
    cdef Word* opening = sheet.words + below.first
    if ending.element and opening.element:
        return ending.element != opening.element
    if last_char(sheet, ending) == c':' or above.traits & LEADER or below.traits & BULLETED:
        return True
    return not below.traits & LOWER_START and not ending.flags & SUPERSCRIPT and (
        (ending.flags ^ opening.flags) & (BOLD | ITALIC)
    )


cdef bint label_wraps(Sheet sheet, Table table, const Habit* habit, Py_ssize_t at) noexcept nogil:
    """Whether the label on the line above goes on here, or heads a section of the table."""
    cdef Line* line = table_line(table, at)
    cdef Item* above = member(sheet, line - 1, 0)
    cdef Item* below = member(sheet, line, 0)
    cdef Word* ending = sheet.words + above.last
    cdef Word* opening = sheet.words + below.first
    cdef float pitch = pitch_above(line)
    if pitch > WIDEST_WRAP:
        return False
    if below.traits & LOWER_START or ends_open(sheet, ending):
        return last_char(sheet, ending) != c':'
    if are_two_labels(sheet, line):
        return False
    if ending.element or pitch < TIGHTER * habit.pitch:
        return True
    if habit.pitch > PADDED and near(pitch, habit.pitch, PITCH_PLAY):
        return False
    return above.box.x1 + WORD_SPACE * above.size + width(opening.box) > stub_end(table) and (
        above.words > 2 and below.box.x0 > above.box.x0 - 1
    )


cdef inline float stub_end(Table table) noexcept nogil:
    cdef Column* stub = table.columns
    return max(stub.text_x1, stub.x1 - 2 * table.sheet.body_size)


cdef bint label_trails(Sheet sheet, Table table, const Habit* habit, Py_ssize_t at) noexcept nogil:
    """Whether a lone label ends the row above it, whose values stand on its first line."""
    cdef Line* line = table_line(table, at)
    if not tier_at(table, at - 1).filled & STUB:
        return False
    if member(sheet, line, 0).traits & LOWER_START or (
        first_char(sheet, first_word(sheet, line)) == c'('
        and last_char(sheet, last_word(sheet, line)) == c')'
    ):
        return True
    if last_char(sheet, last_word(sheet, line)) == c':':
        return False
    return label_wraps(sheet, table, habit, at) and (
        at + 1 == table.count or pitch_above(line) < TIGHTER * pitch_above(line + 1)
        or ends_open(sheet, sheet.words + member(sheet, line - 1, 0).last)
    )
