"""Finds the tables whose rows and columns are drawn."""

from libc.stdint cimport int32_t

from doc2struct._fast.core.array cimport extend, push
from doc2struct._fast.layout.cells cimport build_cells
from doc2struct._fast.layout.columns cimport measure_table
from doc2struct._fast.layout.contents cimport is_contents
from doc2struct._fast.layout.lines cimport add_lines, line_at, member
from doc2struct._fast.layout.lookalikes cimport is_drawn_table
from doc2struct._fast.layout.rows cimport find_rows
from doc2struct._fast.layout.sheet cimport (
    FLOWING, GRID, MARKER, NUMERIC, TAKEN, TURNED, WIDE_RULE, Block, Item, Line, Sheet, Stroke,
    add_item, first_phrase, item_at, push_index,
)
from doc2struct._fast.layout.strokes cimport first_stroke, stroke_cover
from doc2struct._fast.layout.table cimport Table, table_line
from doc2struct._fast.layout.wording cimport starts_caption, starts_credit
from doc2struct._fast.pdf.geometry cimport (
    Box, height, holds_centre, mid_y, shared_width, union_of, width,
)

cdef enum:
    MOST_OPEN_HEADER_LINES = 2
    MOST_GRIDS = 256
    LONGEST_TITLE_ROW = 9  # words

cdef float TOUCH = 2.5  # points
cdef float NARROWEST_COLUMN = 5  # points
cdef float FULL_BLEED = 0.95  # of the page's width: such a band is its background
cdef float SMALLEST_GRID = 1.2
cdef float HEADER_REACH = 1.1
cdef float WIDEST_STUB_GAP = 12.0

# Rules that touch one another.
cdef struct Mesh:
    Box box
    float top, bottom  # of the upright rules inside it


cdef int find_grids(Sheet sheet, Table table) except -1 nogil:
    cdef Py_ssize_t at, tried = 0
    cdef Mesh mesh
    if not sheet.uprights.count or not sheet.levels.count:
        return 0
    connect(sheet)
    for at in range(sheet.uprights.count):
        mesh.box = (<Box*>sheet.boxes.data)[at]
        if min(width(mesh.box), height(mesh.box)) < SMALLEST_GRID * sheet.body_size:
            continue
        tried += 1
        if tried <= MOST_GRIDS and find_inner_uprights(sheet, &mesh):
            try_grid(sheet, table, &mesh)
    return 0


cdef inline int32_t root_of(int32_t* parents, int32_t at) noexcept nogil:
    while parents[at] != at:
        parents[at] = parents[parents[at]]
        at = parents[at]
    return at


cdef int connect(Sheet sheet) except -1 nogil:
    """Make `boxes` hold each mesh's box at its first upright, and an empty one at the others."""
    cdef Stroke* uprights = <Stroke*>sheet.uprights.data
    cdef Stroke* level
    cdef int32_t at, index, root, other
    sheet.marks.count = sheet.boxes.count = 0
    cdef int32_t* parents = <int32_t*>extend(sheet.marks, sheet.uprights.count)
    cdef Box* boxes = <Box*>extend(sheet.boxes, sheet.uprights.count)
    for at in range(sheet.uprights.count):
        parents[at] = at
        boxes[at] = Box(uprights[at].at, uprights[at].start, uprights[at].at, uprights[at].end)
    for index in range(sheet.levels.count):
        level = <Stroke*>sheet.levels.data + index
        root = -1
        for at in range(first_stroke(sheet.uprights, level.start - TOUCH), sheet.uprights.count):
            if uprights[at].at > level.end + TOUCH or level.is_underline:
                break
            if not uprights[at].start - TOUCH <= level.at <= uprights[at].end + TOUCH:
                continue
            if level.is_edge and level.end - level.start > FULL_BLEED * sheet.page.width:
                break
            other = root_of(parents, at)
            if root < 0:
                root = other
                boxes[root] = union_of(boxes[root], Box(level.start, level.at, level.end, level.at))
            elif other != root:
                parents[other] = root
                boxes[root] = union_of(boxes[root], boxes[other])
                boxes[other].x1 = boxes[other].x0
    return 0


cdef bint find_inner_uprights(Sheet sheet, Mesh* mesh) noexcept nogil:
    cdef Stroke* upright
    cdef Py_ssize_t at, first = first_stroke(sheet.uprights, mesh.box.x0 + NARROWEST_COLUMN)
    mesh.top, mesh.bottom = mesh.box.y1, mesh.box.y0
    for at in range(first, sheet.uprights.count):
        upright = <Stroke*>sheet.uprights.data + at
        if upright.at > mesh.box.x1 - NARROWEST_COLUMN:
            break
        if upright.start >= mesh.box.y0 and upright.end <= mesh.box.y1 and stroke_cover(
            sheet.levels, upright.start - TOUCH, upright.end + TOUCH, mesh.box.x0, mesh.box.x1, True
        ) > WIDE_RULE / 2:
            mesh.top, mesh.bottom = min(mesh.top, upright.start), max(mesh.bottom, upright.end)
    # Boxes that lines connect have no rule across them all.
    return mesh.bottom > mesh.top and stroke_cover(
        sheet.levels, mesh.box.y0 - TOUCH, mesh.box.y1 + TOUCH, mesh.box.x0, mesh.box.x1, True
    ) > WIDE_RULE


cdef int try_grid(Sheet sheet, Table table, Mesh* mesh) except -1 nogil:
    cdef Py_ssize_t first = sheet.lines.count, end, members = sheet.members.count
    take_in_stub(sheet, mesh)
    for _ in range(MOST_OPEN_HEADER_LINES):
        take_in_header(sheet, mesh)
    gather_lines(sheet, mesh.box)
    end = sheet.lines.count
    cdef Py_ssize_t start = skip_title(sheet, mesh, first, end)
    end = skip_notes(sheet, mesh, start, end)
    if end - start >= 2 and not is_contents(sheet, start, end):
        measure_table(table, start, end - start, &mesh.box)
        find_rows(table)
        if is_drawn_table(table):
            return add_grid(sheet, table)
    sheet.lines.count, sheet.members.count = first, members
    return 0


cdef int gather_lines(Sheet sheet, Box box) except -1 nogil:
    cdef Py_ssize_t at
    cdef Item* item
    sheet.indexes.count = 0
    for at in range(sheet.items.count):
        item = item_at(sheet, at)
        if item.kind <= TURNED and not item.traits & TAKEN and holds_centre(box, item.box):
            push_index(sheet.indexes, at)
    return add_lines(sheet, <int32_t*>sheet.indexes.data, sheet.indexes.count)


cdef void take_in_stub(Sheet sheet, Mesh* mesh) noexcept nogil:
    """Some tables draw a grid around their values alone, with the rows' labels beside it."""
    cdef Py_ssize_t at, rows = 0, labelled = 0
    cdef float left = mesh.box.x0
    cdef Item* phrase
    cdef Item* before
    for at in range(max(1, first_phrase(sheet, mesh.box.y0)), first_phrase(sheet, mesh.box.y1)):
        phrase = item_at(sheet, at)
        before = phrase - 1
        if not holds_centre(mesh.box, phrase.box) or (
            before.baseline == phrase.baseline and holds_centre(mesh.box, before.box)
        ):
            continue
        rows += 1
        if (
            before.baseline == phrase.baseline and phrase.traits & NUMERIC
            and not before.traits & (FLOWING | NUMERIC | TAKEN)
            and mesh.box.x0 - before.box.x1 < WIDEST_STUB_GAP * before.size
        ):
            labelled += 1
            left = min(left, before.box.x0)
    if labelled > 2 and 3 * labelled > 2 * rows:
        mesh.box.x0 = left


cdef void take_in_header(Sheet sheet, Mesh* mesh) noexcept nogil:
    """The columns' names may stand above the grid, each over its own column."""
    cdef Py_ssize_t at, names = 0
    cdef float top = mesh.box.y0, y = (mesh.top + mesh.bottom) / 2
    cdef Item* phrase
    for at in range(
        first_phrase(sheet, top - HEADER_REACH * sheet.body_size), first_phrase(sheet, top)
    ):
        phrase = item_at(sheet, at)
        if shared_width(phrase.box, mesh.box) <= 0:
            continue
        if phrase.traits & (TAKEN | FLOWING | MARKER) or stroke_cover(
            sheet.uprights, phrase.box.x0 + TOUCH, phrase.box.x1 - TOUCH, y - 1, y + 1, False
        ):
            return
        names += 1
        top = min(top, phrase.box.y0)
    if names > 1:
        mesh.box.y0 = mesh.top = top


cdef Py_ssize_t skip_title(
    Sheet sheet, Mesh* mesh, Py_ssize_t first, Py_ssize_t end
) noexcept nogil:
    """A frame may hold the table's title too, above the columns."""
    cdef Py_ssize_t at = first
    cdef bint title = False
    while at < end and mid_y(line_at(sheet, at).box) < mesh.top:
        title |= is_remark(sheet, line_at(sheet, at))
        at += 1
    while at > first and line_at(sheet, at - 1).count > 1 and not starts_caption(
        sheet, line_at(sheet, at - 1)
    ):
        at -= 1
    if not title or at == first:
        return first
    mesh.box.y0 = line_at(sheet, at - 1).box.y1
    return at


cdef Py_ssize_t skip_notes(
    Sheet sheet, Mesh* mesh, Py_ssize_t first, Py_ssize_t end
) noexcept nogil:
    cdef Py_ssize_t at
    for at in range(first, end):
        if mid_y(line_at(sheet, at).box) > mesh.bottom and is_remark(sheet, line_at(sheet, at)):
            mesh.box.y1 = line_at(sheet, at).box.y0
            return at
    return end


cdef bint is_remark(Sheet sheet, const Line* line) noexcept nogil:
    return starts_caption(sheet, line) or starts_credit(sheet, line) or (
        line.count == 1 and member(sheet, line, 0).words > LONGEST_TITLE_ROW
    )


cdef int add_grid(Sheet sheet, Table table) except -1 nogil:
    cdef Py_ssize_t index, at
    cdef int32_t rank = -1
    cdef Item* phrase
    cdef Block block
    for index in range(table.count):
        for at in range(table_line(table, index).count):
            phrase = member(sheet, table_line(table, index), at)
            phrase.traits |= TAKEN
            rank = max(rank, phrase.rank)
    build_cells(table, &block)
    (<Block*>push(sheet.grids))[0] = block
    add_item(sheet, GRID, table.box, sheet.grids.count - 1)
    item_at(sheet, sheet.items.count - 1).rank = rank
    return 0
