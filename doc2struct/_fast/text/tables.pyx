"""Gathers a table's lines into rows, rejoining wrapped cells, and writes them."""

cimport cython
from libc.stdint cimport int32_t, uint32_t, uint8_t

from doc2struct._fast.core.array cimport Array, zeroed
from doc2struct._fast.core.casing cimport case_flags
from doc2struct._fast.core.chars cimport is_alphanumeric, is_lower
from doc2struct._fast.core.instructions cimport ALL_CAPS, HEADER_CELL, MAX_COLUMNS, NONE, RULE_BELOW
from doc2struct._fast.core.writer cimport Writer
from doc2struct._fast.text.cursor cimport skip_spaces, word_end
from doc2struct._fast.text.extents cimport Extent
from doc2struct._fast.text.grid cimport Grid, Part
from doc2struct._fast.text.lines cimport RULE, Line, at_column, char_in, column_of
from doc2struct._fast.text.pen cimport Pen
from doc2struct._fast.text.shapes cimport ends_open, is_note_mark

cdef enum:
    MOST_LINES_IN_BOX = 8
    SPARSEST = 32  # places for each one with text; a sparser grid is a drawing, and costly

cdef struct Slot:
    int32_t first, last  # the parts of this column's cell in the row being gathered, or NONE
    int32_t figures, texts  # in the column, through the table's body
    int32_t right  # how far its text reaches

# What one line holds, or a row so far.
cdef struct Row:
    const Part* first
    const Part* stop
    const Part* stub  # the latest part in the first column, or NULL
    bint has_values  # figures, in columns of figures
    bint has_others  # anything beside the stub


@cython.final
cdef class TableWriter:
    def __cinit__(self, Pen pen):
        self.pen = pen
        self.grid = Grid(pen.lines)
        self.slots = Array(sizeof(Slot))

    cdef int write(self, Writer writer, const Extent* table) except -1 nogil:
        self.table = table[0]
        self.grid.fill(table)
        if not 2 <= self.grid.column_count <= MAX_COLUMNS or (
            (table.stop - table.first) * self.grid.column_count > SPARSEST * self.grid.parts.count
        ):
            return False
        survey_columns(self)
        cdef const Part* end = <Part*>self.grid.parts.data + self.grid.parts.count
        cdef Row line, row = read_line(self, <Part*>self.grid.parts.data)
        cdef int32_t number = 0
        writer.begin_table()
        add_to_cells(self, &row)
        while row.stop < end:
            line = read_line(self, row.stop)
            if continues(self, &row, &line):
                row.stop, row.stub = line.stop, line.stub if line.stub != NULL else row.stub
                row.has_values |= line.has_values
                row.has_others |= line.has_others
            else:
                write_row(self, writer, &row, number)
                number += 1
                row = line
            add_to_cells(self, &line)
        write_row(self, writer, &row, number)
        writer.end_table()
        return True


cdef inline Slot* slot_of(TableWriter tables, const Part* part) noexcept nogil:
    return <Slot*>tables.slots.data + part.col


cdef int survey_columns(TableWriter tables) except -1 nogil:
    cdef Slot* slot = <Slot*>zeroed(tables.slots, tables.grid.column_count)
    cdef const Part* part
    cdef Py_ssize_t index
    for index in range(tables.grid.column_count):
        slot[index].first = NONE
    for index in range(tables.grid.parts.count):
        part = <Part*>tables.grid.parts.data + index
        if part.line >= tables.table.body:
            slot = slot_of(tables, part)
            slot.figures += part.figure
            slot.texts += not part.figure
            slot.right = max(slot.right, part.right)
    return 0


cdef inline bint holds_figures(const Slot* slot) noexcept nogil:
    return slot.figures >= slot.texts


cdef inline Row read_line(TableWriter tables, const Part* first) noexcept nogil:
    cdef const Part* end = <Part*>tables.grid.parts.data + tables.grid.parts.count
    cdef Row line = Row(first, first, NULL, False, False)
    if first.col == 0:
        line.stub = first
    cdef const Part* part = first
    cdef int words = 0, marks = 0
    while part < end and part.line == first.line:
        if part.col:
            line.has_others = True
            if not part.figure:
                words += 1
            elif is_note_mark(part.line, part.left, part.right):
                marks += 1
            else:
                line.has_values |= holds_figures(slot_of(tables, part))
        part += 1
    line.stop = part
    line.has_values |= marks > words
    return line


cdef inline void add_to_cells(TableWriter tables, const Row* line) noexcept nogil:
    cdef Part* parts = <Part*>tables.grid.parts.data
    cdef Slot* slot
    cdef int32_t index
    for index in range(line.first - parts, line.stop - parts):
        slot = slot_of(tables, parts + index)
        if slot.first == NONE:
            slot.first = index
        else:
            parts[slot.last].next = index
        slot.last = index


cdef inline uint8_t first_char(const Part* part) noexcept nogil:
    return char_in(part.line, part.left)


cdef inline bint part_ends_open(const Part* part) noexcept nogil:
    return ends_open(at_column(part.line, part.left), at_column(part.line, part.right))


cdef inline uint32_t part_case(const Part* part) noexcept nogil:
    return case_flags(at_column(part.line, part.left), part.right - part.left)


cdef inline bint ends_label(const Part* part) noexcept nogil:
    return char_in(part.line, part.right - 1) == c':'


cdef bint continues(TableWriter tables, const Row* row, const Row* line) noexcept nogil:
    """Whether a line holds more of the row above it. Each line of the headings is a row."""
    cdef const Line* at = line.first.line
    if at.blanks or (at - 1).kind == RULE or row.first.line < tables.table.body:
        return False
    if tables.table.boxed:
        return continues_in_box(tables, row, line)
    if row.has_values and line.has_values:
        return False
    if line.stub == NULL:
        return not falls_among_figures(tables, line) and (row.stub != NULL or not line.has_values)
    if row.stub == NULL:
        return not row.has_values and row.first.span == 1 and not holds_figures(
            slot_of(tables, row.first)
        )
    if is_note_mark(at, line.stub.left, line.stub.right) and not row.first.line.marker:
        return not line.has_values
    if ends_label(row.stub) or at.marker and not part_ends_open(row.stub):
        return False
    if not row.has_others:
        return continues_label(tables, row, line)
    if line.has_others and row.has_values:
        # Rows that blank lines set apart may wrap in several columns at once.
        if not is_attached_row(row) and not falls_among_figures(tables, line):
            return True
    elif part_ends_open(row.stub):
        return True
    if is_lower(first_char(line.stub)):
        return not is_lower(first_char(row.first)) or (
            not line.has_others and line.stub.left > row.first.left
        )
    return not line.has_others and line.stub.left > row.first.left and not ends_label(
        line.stub
    ) and is_last_of_item(tables, row, at)


cdef inline bint is_attached_row(const Row* row) noexcept nogil:
    return not row.first.line.blanks and (row.first.line - 1).kind != RULE and not (
        row.first.line.tags
    )


cdef bint falls_among_figures(TableWriter tables, const Row* line) noexcept nogil:
    """Whether a line would add words to a cell that holds a figure."""
    cdef const Part* part = line.first
    cdef const Slot* slot
    while part < line.stop:
        slot = slot_of(tables, part)
        if part.span > 1 or (slot.first != NONE and holds_figures(slot) and not part.figure and (
            (<Part*>tables.grid.parts.data)[slot.last].figure
        )):
            return True
        part += 1
    return False


cdef bint is_last_of_item(TableWriter tables, const Row* row, const Line* line) noexcept nogil:
    """Whether what follows a line starts afresh, no deeper than the row did."""
    return line + 1 == tables.table.stop or line[1].blanks or line[1].kind == RULE or (
        line[1].indent <= row.first.left
    )


cdef bint continues_label(TableWriter tables, const Row* row, const Row* line) noexcept nogil:
    """Whether a label without figures is wrapped, or heads the rows beneath it."""
    cdef const Part* above = row.stub
    cdef const Part* stub = line.stub
    cdef int word = 0
    if is_lower(first_char(stub)) or part_ends_open(above):
        return True
    if stub.left < above.left or part_case(above) == ALL_CAPS != part_case(stub):
        return False
    if first_char(stub) == c'(':
        return True
    while char_in(stub.line, stub.left + word) > c' ':
        word += 1
    cdef int room = slot_of(tables, stub).right - above.right - word
    cdef bint last = is_last_of_item(tables, row, stub.line)
    if stub.left == row.first.left:
        if 4 * room < above.right and row.first.line.blanks and stub.line[1].blanks:
            return True
        return room < 0 and (above != row.first or not part_case(above))
    if not line.has_others:
        return room <= 0
    return last and (2 * room < above.right or above != row.first) or (
        room <= 0 and stub.line[1].indent != stub.left
    )


cdef bint continues_in_box(TableWriter tables, const Row* row, const Row* line) noexcept nogil:
    """In a box, a line continues a row if it has fewer cells and brings no figure of its own."""
    cdef const Part* parts = <Part*>tables.grid.parts.data
    cdef const Part* part = line.first
    cdef const Slot* slot
    cdef bint ruled = (row.first.line - 1).kind == RULE and is_ruled_soon(tables, part.line)
    if not ruled:
        return False
    # A second label starts a second row, unless the first was cut off or only some cells go on.
    if line.stub != NULL and (row.stub == NULL or not row.stub.brimful):
        if row.first.line == tables.table.body or line.stop - part == tables.grid.column_count:
            return False
    while part < line.stop:
        slot = slot_of(tables, part)
        if slot.first == NONE:
            return False
        if part.figure and parts[slot.last].figure and not (
            parts[slot.last].brimful and not part.brimful and line.stub != NULL
        ):
            return False
        part += 1
    return True


cdef bint is_ruled_soon(TableWriter tables, const Line* line) noexcept nogil:
    cdef const Line* limit = min(tables.table.stop, line + MOST_LINES_IN_BOX)
    while line < limit and line.kind != RULE:
        line += 1
    return line < limit


cdef int write_row(
    TableWriter tables, Writer writer, const Row* row, int32_t number
) except -1 nogil:
    cdef const Part* parts = <Part*>tables.grid.parts.data
    cdef Slot* slots = <Slot*>tables.slots.data
    cdef const Line* below = (row.stop - 1).line + 1
    cdef uint32_t flags = HEADER_CELL if row.first.line < tables.table.body else 0
    cdef const Part* part
    cdef bint over_rule = below.kind == RULE and not below.blanks, ruled
    cdef int col = 0, span
    while col < tables.grid.column_count:
        span = 1
        if slots[col].first == NONE:
            writer.begin_cell(number, col, 1, 1)
            tables.pen.set_style(writer, flags, 0, 0)
            tables.pen.move_to(writer, row.first.line)
        else:
            part = parts + slots[col].first
            while span < part.span and slots[col + span].first == NONE:
                span += 1
            ruled = over_rule and char_in(below, (part.left + part.right) // 2) > c' '
            writer.begin_cell(number, col, 1, span)
            tables.pen.set_style(writer, flags | ruled * RULE_BELOW, 0 if col else part.left, 0)
            write_cell(tables, writer, part)
            slots[col].first = NONE
        col += span
    return 0


cdef inline int write_cell(TableWriter tables, Writer writer, const Part* part) except -1 nogil:
    cdef const Part* next
    if part.figure and (first_char(part) in b"$(" or char_in(part.line, part.right - 1) in b")%"):
        write_figure(tables, writer, part)
    else:
        tables.pen.copy(writer, part.line, part.left, part.right)
    while part.next:
        next = <Part*>tables.grid.parts.data + part.next
        if not joins_word(part, next):
            writer.end_line()
        tables.pen.copy(writer, next.line, next.left, next.right)
        part = next
    return 0


cdef int write_figure(TableWriter tables, Writer writer, const Part* part) except -1 nogil:
    """Close up the spaces that lined up a figure's signs: "$  (  50 )" becomes "$(50)"."""
    cdef const Line* line = part.line
    cdef const uint8_t* end = at_column(line, part.right)
    cdef const uint8_t* start = at_column(line, part.left)
    cdef const uint8_t* space = word_end(start, end)
    cdef const uint8_t* after
    while space < end:
        after = skip_spaces(space, end)
        if (space - 1)[0] in b"$(" or after[0] in b")%":
            tables.pen.copy(writer, line, column_of(line, start), column_of(line, space))
            start = after
        space = word_end(after, end)
    return tables.pen.copy(writer, line, column_of(line, start), part.right)


cdef bint joins_word(const Part* above, const Part* part) noexcept nogil:
    """After a hyphen; and ownership forms cut a word wherever its box ends."""
    if above.brimful:
        return part.left == above.left and (is_lower(first_char(part)) or part.figure)
    return char_in(above.line, above.right - 1) == c'-' and (
        is_alphanumeric(char_in(above.line, above.right - 2))
    )
