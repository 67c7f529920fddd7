"""Turns a page's margins and columns into blocks."""

from libc.stdint cimport int32_t

from doc2struct._fast.core.array cimport append, push
from doc2struct._fast.core.instructions cimport ASIDE, NOT_HEADING
from doc2struct._fast.layout.aligned cimport CONTENTS, TABULAR, Stretch, find_aligned
from doc2struct._fast.layout.cells cimport build_cells
from doc2struct._fast.layout.lines cimport add_lines, line_at
from doc2struct._fast.layout.order cimport find_order
from doc2struct._fast.layout.paragraphs cimport add_entries, add_paragraph, add_paragraphs
from doc2struct._fast.layout.sheet cimport (
    FIGURE, FLOWING, GRID, INTEGER, NUMERIC, PHRASE, PICTURE, TABLE, TAKEN, TURNED, YEAR, Block,
    Item, Sheet, block_at, item_at, new_block, order_of, push_index, sort_by,
)
from doc2struct._fast.layout.strips cimport Order
from doc2struct._fast.layout.table cimport Table
from doc2struct._fast.pdf.geometry cimport Box, mid_y, union_of

cdef enum:
    MOST_MARGIN_PHRASES = 3
    LONGEST_PART_TITLE = 3  # lines between two stretches of contents

# Shares of the page's height.
cdef float TOP_MARGIN = 0.12
cdef float BOTTOM_MARGIN = 0.14

cdef float MARGIN_GAP = 0.8
cdef float SAME_LINE = 0.7
cdef float APART = 5.0  # the parts of a running line
cdef float NUMBER_APART = 1.0
cdef float LARGEST_RUNNING = 1.3  # times the body's size


cdef int find_blocks(Sheet sheet, Order order, Table table) except -1 nogil:
    cdef Py_ssize_t head = take_margin(sheet, True), foot = take_margin(sheet, False)
    cdef Py_ssize_t at, start = 0, end
    add_margin(sheet, 0, head)
    find_order(sheet, order)
    for at in range(order.ends.count):
        end = (<int32_t*>order.ends.data)[at]
        add_column(sheet, table, <int32_t*>order.items.data + start, end - start)
        start = end
    return add_margin(sheet, sheet.phrase_count - foot, sheet.phrase_count)


cdef Py_ssize_t take_margin(Sheet sheet, bint top) noexcept nogil:
    """Set aside the first or last line if it stands alone at the edge; return its phrases."""
    cdef Py_ssize_t count = 0, step = 1 if top else -1, at, amounts = 0
    cdef Item* edge = item_at(sheet, 0 if top else max(sheet.phrase_count - 1, 0))
    cdef Item* item
    while count < sheet.phrase_count and (
        step * (edge[step * count].baseline - edge.baseline) < SAME_LINE * edge.size
    ):
        item = edge + step * count
        count += 1
        amounts += item.traits & (NUMERIC | INTEGER) == NUMERIC or item.traits & YEAR != 0
        if item.traits & (TAKEN | FLOWING) or (
            item.size > LARGEST_RUNNING * sheet.body_size and not item.traits & INTEGER
        ):
            return 0
    if not 0 < count <= MOST_MARGIN_PHRASES or count == sheet.phrase_count or amounts > 1:
        return 0
    if edge.box.y1 > TOP_MARGIN * sheet.page.height if top else (
        edge.box.y0 < (1 - BOTTOM_MARGIN) * sheet.page.height
    ):
        return 0
    item = edge + step * count
    if item.series and item.sweep == edge.sweep:
        return 0
    if step * (item.baseline - edge.baseline) < (sheet.leading + MARGIN_GAP) * min(
        edge.size, item.size
    ):
        return 0
    for at in range(count):
        edge[step * at].traits |= TAKEN
    return count


cdef int add_margin(Sheet sheet, Py_ssize_t start, Py_ssize_t end) except -1 nogil:
    """Each part of a running line is a block, so that a page's number stands alone."""
    cdef Py_ssize_t at, first = 0
    cdef Item* item
    cdef Item* before
    sheet.indexes.count = 0
    for at in range(start, end):
        push_index(sheet.indexes, at)
    cdef int32_t* parts = <int32_t*>sheet.indexes.data
    sort_by(sheet, parts, end - start, &item_at(sheet, 0).box.x0, sizeof(Item))
    for at in range(1, end - start + 1):
        if at < end - start:
            item, before = item_at(sheet, parts[at]), item_at(sheet, parts[at - 1])
            if item.box.x0 - before.box.x1 < item.size * (
                NUMBER_APART if start and (item.traits | before.traits) & INTEGER else APART
            ):
                continue
        add_lone(sheet, parts + first, at - first).in_margin = True
        first = at
    return 0


cdef Block* add_lone(Sheet sheet, int32_t* items, Py_ssize_t count) except NULL nogil:
    cdef Py_ssize_t first = sheet.lines.count
    add_lines(sheet, items, count)
    add_paragraph(sheet, first, sheet.lines.count, Box(0, 0, sheet.page.width, 0))
    return block_at(sheet, sheet.blocks.count - 1)


cdef int add_column(Sheet sheet, Table table, int32_t* items, Py_ssize_t count) except -1 nogil:
    cdef Py_ssize_t at, phrases = 0, first_block = sheet.blocks.count, first_line, end_line, cut
    cdef Box column = Box(sheet.page.width, sheet.page.height, 0, 0)
    cdef Item* item
    sheet.column_count += 1
    for at in range(count):
        item = item_at(sheet, items[at])
        if item.kind == PHRASE or item.kind == GRID:
            column = union_of(column, item.box)
        if item.kind == PHRASE:
            items[phrases] = items[at]
            phrases += 1
        elif item.kind == GRID:
            (<Block*>push(sheet.blocks))[0] = (<Block*>sheet.grids.data)[item.first]
        elif item.kind == PICTURE:
            (<Block*>push(sheet.blocks))[0] = new_block(FIGURE, item.box, item.first, 1)
        elif item.kind == TURNED:
            add_lone(sheet, items + at, 1).flags = ASIDE | NOT_HEADING
    cdef bint has_inserts = sheet.blocks.count > first_block
    first_line = sheet.lines.count
    add_lines(sheet, items, phrases)
    end_line = sheet.lines.count
    for at in range(first_block, sheet.blocks.count):
        if block_at(sheet, at).kind == TABLE:  # no other table reaches across a grid
            cut = first_line
            while cut < end_line and line_at(sheet, cut).baseline < mid_y(block_at(sheet, at).box):
                cut += 1
            add_text(sheet, table, first_line, cut, column)
            first_line = cut
    add_text(sheet, table, first_line, end_line, column)
    for at in range(first_block, sheet.blocks.count):
        block_at(sheet, at).column = sheet.column_count
    if has_inserts:
        sort_blocks(sheet, first_block)
    return 0


cdef int add_text(
    Sheet sheet, Table table, Py_ssize_t start, Py_ssize_t end, Box column
) except -1 nogil:
    cdef Stretch found
    cdef bint in_contents = False
    cdef Block block
    while start < end:
        find_aligned(sheet, table, start, end, &found)
        if found.shape == CONTENTS and in_contents and found.start - start <= LONGEST_PART_TITLE:
            found.start = start
        in_contents = found.shape == CONTENTS
        sheet.has_contents |= in_contents
        add_paragraphs(sheet, start, found.start, column)
        if found.shape == TABULAR:
            build_cells(table, &block)
            (<Block*>push(sheet.blocks))[0] = block
        elif found.shape == CONTENTS:
            add_entries(sheet, found.start, found.end, column)
        start = found.end
    return 0


cdef int sort_blocks(Sheet sheet, Py_ssize_t first) except -1 nogil:
    cdef Py_ssize_t at, count = sheet.blocks.count - first
    sheet.spare_blocks.count = 0
    append(sheet.spare_blocks, block_at(sheet, first), count)
    cdef Block* blocks = <Block*>sheet.spare_blocks.data
    cdef int32_t* order = order_of(sheet, sheet.spare_blocks, &blocks.box.y0)
    for at in range(count):
        block_at(sheet, first + at)[0] = blocks[order[at]]
    return 0
