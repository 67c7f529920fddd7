"""Joins the running text across columns."""

from libc.stdint cimport uint32_t
from libc.string cimport memmove

from doc2struct._fast.core.instructions cimport ASIDE, BOLD, NOT_HEADING
from doc2struct._fast.layout.lines cimport first_word, last_word, line_at, member
from doc2struct._fast.layout.paragraphs cimport is_short
from doc2struct._fast.layout.sheet cimport (
    BULLETED, FLOWING, INDENT, LOWER_START, MARKER, NUMBERED, PARAGRAPH, SHORTEST_PROSE, Block,
    Line, Sheet, block_at, is_furniture, same_size,
)
from doc2struct._fast.layout.wording cimport ends_clause
from doc2struct._fast.pdf.geometry cimport near, shared_width, width
from doc2struct._fast.pdf.page cimport Word

cdef enum:
    MOST_ASIDES = 24  # between the parts of a paragraph

cdef float LEADING_PLAY = 0.1
cdef float NARROWEST_COLUMN = 7.0


cdef void join_across_columns(Sheet sheet) noexcept nogil:
    cdef Py_ssize_t at
    for at in range(1, sheet.blocks.count):
        join_to_first_part(sheet, at)


cdef inline bint is_running_text(const Block* block) noexcept nogil:
    return block.kind == PARAGRAPH and not block.flags & ASIDE and not is_furniture(block)


cdef void join_to_first_part(Sheet sheet, Py_ssize_t index) noexcept nogil:
    """Move a paragraph's second part up behind its first, past whatever stands between."""
    cdef Block block = block_at(sheet, index)[0]
    cdef Block* before
    cdef Py_ssize_t at
    cdef bint is_nearest = True
    if not is_running_text(&block):
        return
    for at in range(index - 1, max(index - 1 - MOST_ASIDES, -1), -1):
        before = block_at(sheet, at)
        if not is_running_text(before):
            continue
        if before.column == block.column and (at + 1 == index or not is_nearest):
            return
        if not before[1].continues and goes_on(sheet, before, &block, is_nearest):
            block.continues = True
            memmove(before + 2, before + 1, (index - at - 1) * sizeof(Block))
            before[1] = block
            return
        is_nearest = False


cdef bint goes_on(
    Sheet sheet, const Block* before, const Block* block, bint is_nearest
) noexcept nogil:
    """`is_nearest` says that no running text comes between the two."""
    cdef Line* last = line_at(sheet, before.first + before.count - 1)
    cdef Line* line = line_at(sheet, block.first)
    cdef Word* ending = last_word(sheet, last)
    cdef Word* opening = first_word(sheet, line)
    cdef uint32_t traits = member(sheet, line, 0).traits
    if not same_size(sheet, last.size, line.size) or traits & (BULLETED | NUMBERED | MARKER):
        return False
    if (before.flags | block.flags) & NOT_HEADING or width(last.box) < NARROWEST_COLUMN * last.size:
        return False
    if opening.element and opening.element == ending.element:
        return True
    if ends_clause(sheet, ending):
        return False
    if is_next_line(sheet, last, line) and not (ending.flags ^ opening.flags) & BOLD:
        return traits & LOWER_START or not is_short(sheet, last, line, before.right)
    if not is_nearest:
        return False
    if traits & LOWER_START:
        return before.count > 1 or not is_short(sheet, last, line, before.right)
    return (
        block.box.x0 > before.box.x1 and block.box.y0 < last.box.y0
        and (before.count > 1 or block.count > 1) and is_tall(sheet, before)
        and not (ending.flags | opening.flags) & BOLD and ending.color == opening.color
        and line.box.x0 < block.box.x0 + INDENT * line.size
        and not is_short(sheet, last, line, before.right)
    )


cdef inline bint is_next_line(Sheet sheet, const Line* last, const Line* line) noexcept nogil:
    """As where a paragraph widens again under a sidebar or picture."""
    return member(sheet, last, 0).traits & FLOWING and shared_width(last.box, line.box) > 0 and (
        near(line.baseline - last.baseline, sheet.leading * line.size, LEADING_PLAY * line.size)
    )


cdef inline bint is_tall(Sheet sheet, const Block* block) noexcept nogil:
    """Whether its column is more than a short label."""
    return block.count >= SHORTEST_PROSE or (
        block > block_at(sheet, 0) and (block - 1).column == block.column
        and block.count + (block - 1).count > SHORTEST_PROSE
    )
