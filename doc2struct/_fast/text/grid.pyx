"""Cuts a table's lines into parts, and gives each part its columns."""

cimport cython
from libc.math cimport fabs
from libc.stdint cimport int32_t, uint8_t

from doc2struct._fast.columns.finder cimport Column, ColumnFinder, Interval
from doc2struct._fast.core.array cimport Array, append, push, zeroed
from doc2struct._fast.core.chars cimport is_digit
from doc2struct._fast.core.instructions cimport MAX_COLUMNS
from doc2struct._fast.core.scan cimport find_padded
from doc2struct._fast.text.extents cimport Extent
from doc2struct._fast.text.lines cimport (
    COLUMN_MARKS, HAS_STROKES, HAS_TABS, RULE, Line, Lines, Piece, at_column, char_in, column_of,
    last_char, piece_of,
)
from doc2struct._fast.text.shapes cimport is_figure, split_pieces

cdef enum:
    LONGEST_NOTE_MARK = 4  # "(12)"
    CENTERING_ERROR = 3  # columns


@cython.final
cdef class Grid:
    def __cinit__(self, Lines lines):
        self.lines = lines
        self.finder = ColumnFinder()
        self.parts = Array(sizeof(Part))
        self.stretches = Array(sizeof(Part))
        self.cuts = Array(sizeof(int32_t))

    cdef int fill(self, const Extent* table) except -1 nogil:
        self.parts.count = self.stretches.count = 0
        if table.boxed:
            return fill_box(self, table)
        cdef Line* line = table.first
        while line < table.stop:
            if line.kind != RULE and not line.piece_count:
                split_pieces(self.lines, line)
            line += 1
        if is_tab_separated(self, table):
            return fill_in_order(self, table)
        cut_lines(self, table)
        find_columns(self, table)
        return widen_headings(self, table)


cdef inline int add_part(
    Array parts, const Line* line, int left, int right, bint figure
) except -1 nogil:
    cdef Part* part = <Part*>push(parts)
    part.line, part.left, part.right, part.figure = line, left, right, figure
    part.col, part.span, part.next, part.brimful = 0, 1, 0, False
    return 0


cdef inline bint holds_figure(const Line* line, int left, int right) noexcept nogil:
    return is_figure(at_column(line, left), at_column(line, right))


cdef int cut_lines(Grid grid, const Extent* table) except -1 nogil:
    cdef Line* line = table.first
    cdef int index
    trust_marks(grid, table)
    while line < table.stop:
        for index in range(line.piece_count):
            cut_piece(grid, line, piece_of(grid.lines, line, index), line < table.body)
        line += 1
    return 0


cdef int trust_marks(Grid grid, const Extent* table) except -1 nogil:
    """Keep the <C> marks that stand after a space on every row."""
    cdef const Line* line = table.first
    cdef const Line* row
    cdef const int32_t* stop
    grid.cuts.count = 0
    while line < table.stop and not line.tags & COLUMN_MARKS:
        line += 1
    if line == table.stop:
        return 0
    stop = <int32_t*>grid.lines.stops.data + line.stops
    while stop[0]:
        row = line
        while row < table.stop and (row.piece_count < 2 or char_in(row, stop[0] - 1) <= c' '):
            row += 1
        if row == table.stop:
            append(grid.cuts, stop, 1)
        stop += 1
    return 0


cdef inline int cut_piece(Grid grid, const Line* line, Piece piece, bint heading) except -1 nogil:
    """Add a piece, cut where one space is all that parts two cells."""
    cdef int left = piece.left, column = piece.left + 1
    cdef const uint8_t* space
    if piece.figure or heading or (line.piece_count > 1 and has_cut(grid, piece)):
        while column < piece.right:
            space = find_padded(at_column(line, column), at_column(line, piece.right), c' ')
            if space == at_column(line, piece.right):
                break
            column = column_of(line, space) + 1
            if space[1] > c' ' and (space - 1)[0] > c' ' and (space - 1)[0] not in b"$(" and (
                is_ruled_apart(line, column) if heading and line[1].kind == RULE
                else not heading and has_cut(grid, Piece(column - 1, column + 1, False))
                or piece.figure and parts_figures(line, column, piece.right)
            ):
                add_part(
                    grid.stretches, line, left, column - 1, holds_figure(line, left, column - 1)
                )
                left = column
    if left > piece.left:
        piece.figure = holds_figure(line, left, piece.right)
    return add_part(grid.stretches, line, left, piece.right, piece.figure)


cdef inline bint has_cut(Grid grid, Piece piece) noexcept nogil:
    cdef const int32_t* cuts = <int32_t*>grid.cuts.data
    cdef Py_ssize_t index
    for index in range(grid.cuts.count):
        if cuts[index] > piece.left:
            return cuts[index] < piece.right
    return False


cdef inline bint is_ruled_apart(const Line* line, int column) noexcept nogil:
    return char_in(line + 1, column - 1) == c' ' and line[1].indent < column < line[1].right and (
        char_in(line + 1, column) > c' ' or char_in(line + 1, column - 2) > c' '
    )


cdef bint parts_figures(const Line* line, int column, int right) noexcept nogil:
    """Whether the space before a column parts two numbers, unlike that of "6 3/4" or "5 (1)"."""
    cdef uint8_t before = char_in(line, column - 2), first = char_in(line, column)
    cdef int end = column
    while end < right and char_in(line, end) != c' ':
        if char_in(line, end) == c'/':
            return False
        end += 1
    if not (is_digit(before) or before in b")%"):
        return False
    return is_digit(first) or first in b"$." or (first == c'(' and end - column > LONGEST_NOTE_MARK)


cdef bint is_tab_separated(Grid grid, const Extent* table) noexcept nogil:
    """Rows with as many cells each, parted by tabs, need not line up."""
    cdef const Line* line = table.first
    cdef int index
    while line < table.stop:
        if line.kind != RULE:
            if not line.traits & HAS_TABS or line.piece_count != table.first.piece_count:
                return False
            for index in range(1, line.piece_count):
                if char_in(line, piece_of(grid.lines, line, index).left - 1) != c'\t':
                    return False
        line += 1
    return True


cdef int fill_in_order(Grid grid, const Extent* table) except -1 nogil:
    cdef const Line* line = table.first
    cdef Piece piece
    cdef int index
    grid.column_count = line.piece_count
    while line < table.stop:
        for index in range(line.piece_count):
            piece = piece_of(grid.lines, line, index)
            (<Part*>push(grid.parts))[0] = Part(
                line, piece.left, piece.right, index, 1, 0, piece.figure, False
            )
        line += 1
    return 0


cdef int find_columns(Grid grid, const Extent* table) except -1 nogil:
    cdef Part* part
    cdef Interval* interval
    cdef Py_ssize_t index
    grid.finder.intervals.count = 0
    for index in range(grid.stretches.count):
        part = <Part*>grid.stretches.data + index
        interval = <Interval*>push(grid.finder.intervals)
        interval.left, interval.right = part.left, part.right
        interval.line = part.line - table.first
        interval.weak = part.line < table.body or (part.line.piece_count == 1 and not part.figure)
        if part.line < table.body and (
            part.line[1].kind == RULE or part.line[1].traits & HAS_STROKES
        ):
            reach_along_rule(grid, index, interval)
    grid.column_count = grid.finder.find(1)
    for index in range(grid.stretches.count):
        part = <Part*>grid.stretches.data + index
        interval = <Interval*>grid.finder.intervals.data + index
        place_part(grid, part, interval, part.line < table.body)
    return 0


cdef void reach_along_rule(Grid grid, Py_ssize_t index, Interval* interval) noexcept nogil:
    """A heading covers all that the stroke under it does, if no other heading shares that."""
    cdef const Part* part = <Part*>grid.stretches.data + index
    cdef const Line* rule = part.line + 1
    cdef int left = (part.left + part.right) // 2, right = left
    cdef int floor = (part - 1).right if index and (part - 1).line == part.line else -1
    cdef int ceiling = rule.right + 1
    if index + 1 < grid.stretches.count and part[1].line == part.line:
        ceiling = part[1].left
    if char_in(rule, left) not in b"-=_":
        return
    while left >= floor and char_in(rule, left - 1) > c' ':
        left -= 1
    while right <= ceiling and char_in(rule, right) > c' ':
        right += 1
    # A stroke from the margin rules off the whole table.
    if left >= floor and right <= ceiling and (
        2 * left >= part.left or part.left - left < 2 * (right - part.right) + CENTERING_ERROR
        and floor >= 0
    ) and (left > CENTERING_ERROR or right - left < 2 * (part.right - part.left)):
        interval.left, interval.right = min(left, part.left), max(right, part.right)


cdef inline int place_part(
    Grid grid, Part* part, const Interval* interval, bint heading
) except -1 nogil:
    cdef const Column* columns = <Column*>grid.finder.columns.data
    cdef int col = interval.first, column, cut
    if heading or (interval.weak and col):
        return keep_part(grid, part, col, interval.last - col + 1)
    if col < interval.last and not interval.weak:
        for column in range(col + 1, interval.last + 1):
            cut = cut_before(part, columns + column)
            if cut:
                keep_front(grid, part, cut, col)
                col = column
        col = interval.last if part.figure else col
    return keep_part(grid, part, col, 1)


cdef int keep_front(Grid grid, Part* part, int cut, int col) except -1 nogil:
    """Keep what lies before a cut, and leave the rest in `part`."""
    cdef Part front = part[0]
    front.right = cut - 1
    while char_in(part.line, front.right - 1) <= c' ':
        front.right -= 1
    front.figure = holds_figure(part.line, front.left, front.right)
    part.left, part.figure = cut, holds_figure(part.line, cut, part.right)
    return keep_part(grid, &front, col, 1)


cdef int cut_before(const Part* part, const Column* column) noexcept nogil:
    """Where a part that runs into a column holds that column's cell, or 0."""
    cdef int cut, end, gutter = <int>(column - 1).right
    for cut in range(max(gutter, part.left + 2), min(<int>column.right, part.right)):
        if char_in(part.line, cut - 1) == c' ' and char_in(part.line, cut) > c' ' and (
            char_in(part.line, cut - 2) != c'$' and char_in(part.line, cut - 3) != c'$'
        ):
            end = min(<int>column.right + 1, part.right)
            if cut == <int>column.left or (end == part.right and holds_figure(part.line, cut, end)):
                return cut
    return 0


cdef inline int keep_part(Grid grid, const Part* part, int col, int span) except -1 nogil:
    """Add a part, as more of the one before if they share a cell."""
    cdef Part* kept = <Part*>grid.parts.data + grid.parts.count - 1
    if grid.parts.count and kept.line == part.line and kept.col + kept.span > col:
        kept.right = part.right
        kept.figure &= part.figure
    else:
        kept = <Part*>push(grid.parts)
        kept[0] = part[0]
        kept.col, kept.span = col, span
    return 0


cdef int widen_headings(Grid grid, const Extent* table) except -1 nogil:
    cdef Part* first = <Part*>grid.parts.data
    cdef Part* end = first + grid.parts.count
    cdef Part* stop
    while first < end and first.line < table.body:
        stop = first
        while stop < end and stop.line == first.line:
            stop += 1
        first += first.col == 0
        if first < stop and heads_groups(grid, first, stop, end, table):
            share_columns(grid, first, stop - first)
        first = stop
    return 0


cdef bint heads_groups(
    Grid grid, const Part* first, const Part* stop, const Part* end, const Extent* table
) noexcept nogil:
    """Whether a line's headings, with no strokes to show it, each stand over as many columns."""
    cdef const Column* columns = <Column*>grid.finder.columns.data
    cdef int index, count = stop - first, group = (grid.column_count - 1) // count
    cdef const Column* own = columns + first.col
    cdef const Part* part
    cdef bint over_years = stop < end and stop.line < table.body and (
        stop.figure or stop + 1 < end and stop[1].figure
    )
    if group < 2 or group * count != grid.column_count - 1:
        return False
    if count == 1 and char_in(first.line, first.left) == c'(' and last_char(first.line) == c')':
        if first.span > 1 or first.right - first.left > own.right - own.left + CENTERING_ERROR:
            return True
    if count == 1 and first.line[1].kind != RULE and first.span > 2 and first.span + 1 == group:
        return True
    for index in range(count):
        part = first + index
        if part.col <= index * group or part.col + part.span > (index + 1) * group + 1:
            return False
        if not is_amid(part, columns + 1 + index * group, group) or (
            part.span == 1 and group % 2 and not over_years
        ):
            return False
    return True


cdef bint is_amid(const Part* part, const Column* columns, int count) noexcept nogil:
    cdef float left = columns[0].left, right = columns[count - 1].right
    return fabs((part.left + part.right) - (left + right)) * count <= (right - left) * 0.75


cdef void share_columns(Grid grid, Part* first, int count) noexcept nogil:
    cdef int index, group = (grid.column_count - 1) // count
    for index in range(count):
        first[index].col, first[index].span = 1 + index * group, group


cdef int fill_box(Grid grid, const Extent* table) except -1 nogil:
    """Cells lie between bars: by count if every line has as many, else by position."""
    cdef const Line* line = table.first
    cdef int column, width = 0, bars = count_bars(table.first)
    cdef bint regular = True
    while line < table.stop:
        if line.kind != RULE:
            width = max(width, line.right)
            regular &= count_bars(line) == bars
        line += 1
    cdef int32_t* bars_before = <int32_t*>zeroed(grid.cuts, width + 2)
    line = table.first
    while line < table.stop and not regular:
        for column in range(line.indent, line.right if line.kind != RULE else 0):
            bars_before[column + 1] |= char_in(line, column) == c'|'
        line += 1
    for column in range(1, width + 2):
        bars_before[column] += bars_before[column - 1]
    grid.column_count = 1 + (bars if regular else bars_before[width + 1])
    line = table.first
    while line < table.stop:
        if line.kind != RULE:
            cut_at_bars(grid, line, NULL if regular else bars_before)
        line += 1
    drop_empty_side(grid)
    return 0


cdef int count_bars(const Line* line) noexcept nogil:
    cdef int column, count = 0
    for column in range(line.indent, line.right):
        count += char_in(line, column) == c'|'
    return count


cdef int cut_at_bars(Grid grid, const Line* line, const int32_t* bars_before) except -1 nogil:
    cdef int start = line.indent, column, left, right, index = 0
    cdef Part* part
    for column in range(line.indent, line.right + 1):
        if column < line.right and char_in(line, column) != c'|':
            continue
        left, right = start, column
        while left < right and char_in(line, left) <= c' ':
            left += 1
        while left < right and char_in(line, right - 1) <= c' ':
            right -= 1
        if left < right:
            add_part(grid.parts, line, left, right, holds_figure(line, left, right))
            part = <Part*>grid.parts.data + grid.parts.count - 1
            part.brimful = left == start and right == column and column < line.right
            part.col = bars_before[start] if bars_before != NULL else index
            if bars_before != NULL:
                part.span = min(bars_before[column] - part.col + 1, MAX_COLUMNS)
        start = column + 1
        index += 1
    return 0


cdef void drop_empty_side(Grid grid) noexcept nogil:
    """Nothing stands outside a box's own sides."""
    cdef Part* parts = <Part*>grid.parts.data
    cdef Py_ssize_t index
    cdef int first = 1, stop = 0
    for index in range(grid.parts.count):
        first, stop = min(first, parts[index].col), max(stop, parts[index].col + parts[index].span)
    for index in range(grid.parts.count):
        parts[index].col -= first
    grid.column_count = max(stop - first, 1)
