"""Tells what stands outside the running text."""

from libc.stdint cimport uint32_t
from libc.string cimport memmove

from doc2struct._fast.core.array cimport append
from doc2struct._fast.core.chars cimport is_digit
from doc2struct._fast.core.instructions cimport (
    ARTIFACT, ASIDE, BOLD, CAPTION, CENTERED, FOOTNOTE, NOT_HEADING,
)
from doc2struct._fast.layout.lines cimport first_word, last_word, line_at, member, starts_item
from doc2struct._fast.layout.sheet cimport (
    BULLETED, FIGURE, FLOWING, INTEGER, LABEL, PARAGRAPH, RAISED_SIZE, SHORTEST_PROSE, TABLE, YEAR,
    Block, Item, Line, Sheet, block_at, is_furniture,
)
from doc2struct._fast.layout.strokes cimport stroke_cover
from doc2struct._fast.layout.wording cimport first_char, starts_caption, starts_credit
from doc2struct._fast.pdf.geometry cimport mid_x, near, shared_width, width
from doc2struct._fast.pdf.page cimport ROLE_CAPTION, ROLE_CODE, ROLE_CONTENTS, ROLE_NOTE, Word

cdef enum:
    LONGEST_CAPTION = 3  # lines, if only its place shows it to be one

cdef float SMALLER = 0.95  # times the size of the text before
cdef float LARGEST_PROSE = 1.4  # times the most used size
cdef float PAGE_FOOT = 0.7  # of its height
cdef float MOSTLY = 0.8
cdef float CAPTION_GAP = 1.5
cdef float CENTRE_PLAY = 1.0
cdef float CENTRE_MARGIN = 2.0
cdef float NOTE_RULE = 3.0  # the length of the shortest rule over footnotes


cdef int assign_roles(Sheet sheet) except -1 nogil:
    cdef Py_ssize_t at
    cdef Block* block
    settle_body_size(sheet)
    for at in range(sheet.blocks.count):
        block = block_at(sheet, at)
        if block.kind == PARAGRAPH:
            block.flags |= flags_of(sheet, at)
    for at in range(1, sheet.blocks.count):
        share_page_number(block_at(sheet, at - 1), block_at(sheet, at))
    mark_footnotes(sheet)
    return sink_footnotes(sheet)


cdef void settle_body_size(Sheet sheet) noexcept nogil:
    """Notes or a table may outweigh a page's prose."""
    cdef Py_ssize_t at
    cdef float largest = sheet.body_size
    cdef Block* block
    cdef Line* line
    for at in range(0 if sheet.page.scanned else sheet.blocks.count):
        block = block_at(sheet, at)
        if block.kind == PARAGRAPH and block.count >= SHORTEST_PROSE:
            line = line_at(sheet, block.first + 1)
            if member(sheet, line, 0).traits & FLOWING and not last_word(sheet, line).flags & BOLD:
                if line.size < LARGEST_PROSE * sheet.body_size:
                    largest = max(largest, line.size)
    sheet.body_size = largest


cdef uint32_t flags_of(Sheet sheet, Py_ssize_t index) noexcept nogil:
    cdef Block* block = block_at(sheet, index)
    cdef Line* line = line_at(sheet, block.first)
    cdef Item* opening = member(sheet, line, 0)
    cdef int role = first_word(sheet, line).role
    cdef uint32_t flags = CENTERED if is_centred(sheet, block) else 0
    if role == ROLE_CAPTION or starts_caption(sheet, line):
        return flags | CAPTION | ASIDE | NOT_HEADING
    if is_under_picture(sheet, index):
        return flags | ASIDE | NOT_HEADING | (0 if is_remark(sheet, index) else CAPTION)
    if opening.traits & LABEL or starts_credit(sheet, line):
        return flags | ASIDE | NOT_HEADING
    if role == ROLE_NOTE:
        return flags | FOOTNOTE | ASIDE | NOT_HEADING
    if role == ROLE_CODE or role == ROLE_CONTENTS:
        return flags | NOT_HEADING
    if first_word(sheet, line).flags & ARTIFACT:
        return flags | ARTIFACT
    if block.in_margin and line.count == 1 and opening.traits & (INTEGER | YEAR) == INTEGER:
        return flags | ARTIFACT
    return flags


cdef inline void share_page_number(Block* one, Block* other) noexcept nogil:
    """What stands in the margin on the line of the page's number is a running line."""
    if one.in_margin and other.in_margin and near(one.box.y1, other.box.y1, one.size):
        one.flags |= other.flags & ARTIFACT
        other.flags |= one.flags & ARTIFACT


cdef bint is_centred(Sheet sheet, const Block* block) noexcept nogil:
    cdef Py_ssize_t at
    cdef Line* line
    cdef bint inset = False
    if is_list_item(sheet, block):  # which may happen to have equal margins
        return False
    for at in range(block.count):
        line = line_at(sheet, block.first + at)
        if not (
            near(mid_x(line.box), (block.left + block.right) / 2, CENTRE_PLAY * line.size)
            or near(mid_x(line.box), sheet.page.width / 2, CENTRE_PLAY * line.size / 2)
        ):
            return False
        inset |= line.box.x0 > block.left + CENTRE_MARGIN * line.size
    return inset and (block.count < 3 or width(line.box) != width((line - 1).box))


cdef bint is_list_item(Sheet sheet, const Block* block) noexcept nogil:
    """A number may also open a heading, unless it stands under that of another item."""
    cdef const Block* before = block - 1
    cdef Line* line = line_at(sheet, block.first)
    return member(sheet, line, 0).traits & BULLETED or (
        starts_item(sheet, line) and block > block_at(sheet, 0) and before.kind == PARAGRAPH
        and not before.flags & CENTERED and starts_item(sheet, line_at(sheet, before.first))
        and near(before.box.x0, block.box.x0, CENTRE_PLAY * block.size)
    )


cdef bint is_under_picture(Sheet sheet, Py_ssize_t index) noexcept nogil:
    cdef Block* block = block_at(sheet, index)
    cdef Block* above = block - 1
    return index > 0 and above.kind == FIGURE and (
        -1 < block.box.y0 - above.box.y1 < CAPTION_GAP * block.size
        and shared_width(block.box, above.box) > MOSTLY * width(block.box)
        and block.size < SMALLER * sheet.body_size and block.count <= LONGEST_CAPTION
        and not last_word(sheet, line_at(sheet, block.first + block.count - 1)).flags & BOLD
    )


cdef bint is_remark(Sheet sheet, Py_ssize_t index) noexcept nogil:
    """Whether the text under a picture gives its source, or the picture is named above."""
    cdef Block* block = block_at(sheet, index)
    return starts_credit(sheet, line_at(sheet, block.first)) or (
        index > 1 and (block - 2).flags & CAPTION and (index == 2 or (block - 3).kind == PARAGRAPH)
    )


cdef void mark_footnotes(Sheet sheet) noexcept nogil:
    """Notes are small, close a column, and start with a mark or under a short rule."""
    cdef Py_ssize_t end = sheet.blocks.count, start, at
    cdef Block* block
    while end > 0:
        block = block_at(sheet, end - 1)
        start = end - 1
        while start > 0 and is_like(sheet, block_at(sheet, start - 1), block):
            start -= 1
        if block.kind == PARAGRAPH and is_page_end(sheet, block):
            for at in range(start, end):
                if opens_notes(sheet, at, start):
                    flag_notes(block_at(sheet, at), end - at)
                    break
        while start and block_at(sheet, start - 1).column == block.column and not block.in_margin:
            start -= 1
        end = start


cdef void flag_notes(Block* blocks, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t at
    for at in range(count):
        if not blocks[at].flags & ARTIFACT:
            blocks[at].flags |= FOOTNOTE | ASIDE | NOT_HEADING


cdef inline bint is_like(Sheet sheet, const Block* block, const Block* note) noexcept nogil:
    return (
        block.kind == PARAGRAPH and block.column == note.column and not note.in_margin
        and not block.in_margin and block.size < SMALLER * sheet.body_size
    )


cdef inline bint is_page_end(Sheet sheet, const Block* block) noexcept nogil:
    return block.box.y1 > PAGE_FOOT * sheet.page.height


cdef bint opens_notes(Sheet sheet, Py_ssize_t index, Py_ssize_t first_small) noexcept nogil:
    cdef Block* block = block_at(sheet, index)
    cdef Line* line = line_at(sheet, block.first)
    cdef Word* word = first_word(sheet, line)
    cdef Block* before = block_at(sheet, first_small - 1) if first_small else block
    if block.size > SMALLER * sheet.body_size or before.kind == TABLE:
        return False
    if block.flags & (CAPTION | ARTIFACT):
        return False
    if block.in_margin:
        return word.size < RAISED_SIZE * line.size and member(sheet, line, 0).words > 2
    if is_digit(first_char(sheet, word)) or first_char(sheet, word) in (c'*', 0x2020, 0x2217):
        return not member(sheet, line, 0).traits & LABEL and (
            line.count > 1 or member(sheet, line, 0).words > 1
        )
    return index == first_small and stroke_cover(
        sheet.levels, block.box.y0 - 2 * block.size, block.box.y0, block.left,
        block.left + NOTE_RULE * block.size, False,
    ) > MOSTLY and stroke_cover(
        sheet.levels, block.box.y0 - 2 * block.size, block.box.y0, block.left, block.right, False
    ) < MOSTLY


cdef int sink_footnotes(Sheet sheet) except -1 nogil:
    cdef Py_ssize_t at, kept = 0, end = sheet.blocks.count
    while end > 0 and is_furniture(block_at(sheet, end - 1)):
        end -= 1
    sheet.spare_blocks.count = 0
    for at in range(end):
        if block_at(sheet, at).flags & FOOTNOTE:
            append(sheet.spare_blocks, block_at(sheet, at), 1)
        else:
            block_at(sheet, kept)[0] = block_at(sheet, at)[0]
            kept += 1
    memmove(block_at(sheet, kept), sheet.spare_blocks.data, (end - kept) * sizeof(Block))
    return 0
