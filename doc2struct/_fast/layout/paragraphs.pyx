"""Finds where one paragraph ends and the next begins."""

from libc.stdint cimport int32_t, uint32_t

from doc2struct._fast.core.array cimport push
from doc2struct._fast.core.chars cimport is_letter, is_lower
from doc2struct._fast.core.instructions cimport BOLD, ITALIC, NOT_HEADING, SUPERSCRIPT, UNDERLINE
from doc2struct._fast.layout.lines cimport (
    first_word, is_marked, last_member, last_word, line_at, member, pitch_above, starts_item,
    starts_lower,
)
from doc2struct._fast.layout.sheet cimport (
    BULLETED, DRAWN_BULLET, FLOWING, FLUSH, INDENT, INTEGER, LABEL, LOWER_START, MARKER, NUMBERED,
    NUMERIC, PARAGRAPH, UPPER_START, Block, Item, Line, Sheet, block_at, new_block, same_size,
    word_after,
)
from doc2struct._fast.layout.strokes cimport stroke_cover
from doc2struct._fast.layout.wording cimport (
    ends_clause, ends_open, first_char, last_char, starts_caption, starts_credit, starts_division,
)
from doc2struct._fast.pdf.geometry cimport Box, mid_x, near, shared_width, union_of, width
from doc2struct._fast.pdf.page cimport JOINED, ROLE_H1, ROLE_H6, Word

cdef enum:
    LONG_LINE = 9  # words

cdef float EXTRA_LEADING = 0.22  # beyond the usual, which makes a gap
cdef float TIGHT_LEADING = 1.3  # never a gap
cdef float WIDEST_LEADING = 2.5
cdef float DISPLAY_LEADING = 1.6
cdef float LOOSE_LEADING = 1.85
cdef float DISPLAY_SIZE = 1.2  # times the body's
cdef float MARK_SIZE = 0.8  # times the line's: a note's number
cdef float FULL_RULE = 0.9  # of the line's width
cdef float APART = 6.0
cdef float WORD_SPACE = 0.9  # generous, since ragged lines are not always filled
cdef float UNBREAKABLE = 9.0
cdef float NARROW_STACK = 0.6  # of the column's width
cdef float WIDEST_CHARACTER = 1.2  # where a script breaks lines anywhere
cdef uint32_t FIRST_IDEOGRAPH = 0x2E80


cdef int add_paragraphs(Sheet sheet, Py_ssize_t start, Py_ssize_t end, Box column) except -1 nogil:
    cdef Py_ssize_t stack_end, first, at
    cdef Box stack
    while start < end:
        stack_end = start + 1
        while stack_end < end and is_stacked(sheet, stack_end, start, end):
            stack_end += 1
        stack = measure_stack(sheet, start, stack_end, column)
        first = start
        for at in range(start + 1, stack_end):
            if starts_paragraph(sheet, line_at(sheet, at), at - first, at + 1 == stack_end, stack):
                add_parts(sheet, first, at, column)
                first = at
        add_parts(sheet, first, stack_end, column)
        start = stack_end
    return 0


cdef int add_parts(Sheet sheet, Py_ssize_t start, Py_ssize_t end, Box column) except -1 nogil:
    """Add a paragraph, or two if it is one line with a text at each end."""
    cdef Line line = line_at(sheet, start)[0]
    cdef Item* phrase = last_member(sheet, &line)
    cdef Py_ssize_t at
    if end > start + 1 or line.count != 2 or starts_division(sheet, &line) or (
        (member(sheet, &line, 0).traits | phrase.traits) & (MARKER | NUMERIC | INTEGER)
        or phrase.box.x0 - member(sheet, &line, 0).box.x1 < APART * line.size
    ):
        return add_paragraph(sheet, start, end, column)
    for at in range(line.count):
        phrase = member(sheet, &line, at)
        (<Line*>push(sheet.lines))[0] = Line(
            phrase.box, phrase.baseline, phrase.size, line.first + at, 1
        )
        add_paragraph(sheet, sheet.lines.count - 1, sheet.lines.count, column)
    return 0


cdef int add_entries(Sheet sheet, Py_ssize_t start, Py_ssize_t end, Box column) except -1 nogil:
    cdef Py_ssize_t at
    cdef Line* line
    for at in range(start, end):
        line = line_at(sheet, at)
        if at + 1 < end and is_stacked(sheet, at + 1, start, end) and (
            member(sheet, line + 1, 0).traits & LOWER_START
            or ends_open(sheet, last_word(sheet, line))
        ):
            continue
        add_paragraph(sheet, start, at + 1, column)
        block_at(sheet, sheet.blocks.count - 1).flags |= NOT_HEADING
        start = at + 1
    return 0


cdef int add_paragraph(Sheet sheet, Py_ssize_t start, Py_ssize_t end, Box column) except -1 nogil:
    cdef Block block = new_block(PARAGRAPH, line_at(sheet, start).box, start, end - start)
    cdef Py_ssize_t at
    for at in range(start, end):
        block.box = union_of(block.box, line_at(sheet, at).box)
        block.size += line_at(sheet, at).size / block.count
    block.left, block.right, block.column = column.x0, column.x1, sheet.column_count
    (<Block*>push(sheet.blocks))[0] = block
    return 0


cdef inline bint is_full_prose(Sheet sheet, const Line* line, const Line* below) noexcept nogil:
    return (
        last_member(sheet, line).traits & FLOWING and line.box.x1 > below.box.x1 - line.size
        and near(line.box.x0, below.box.x0, 1) and pitch_above(below) < DISPLAY_LEADING
        and width(below.box) > NARROW_STACK * width(line.box)
        and not differ(last_word(sheet, line), first_word(sheet, below))
    )


cdef inline bint reads_on(Sheet sheet, const Line* line) noexcept nogil:
    """Whether the words show that a line goes on from the one above."""
    cdef const Word* ending = last_word(sheet, line - 1)
    if starts_lower(sheet, line) or is_full_prose(sheet, line - 1, line):
        return not ends_clause(sheet, ending)
    return pitch_above(line) < LOOSE_LEADING and not starts_item(sheet, line) and (
        width((line - 1).box) > NARROW_STACK * width(line.box) and ends_open(sheet, ending)
    )


cdef bint is_stacked(
    Sheet sheet, Py_ssize_t index, Py_ssize_t start, Py_ssize_t end
) noexcept nogil:
    """Whether a line follows the one above with no gap, rule or change of size."""
    cdef Line* line = line_at(sheet, index)
    cdef float pitch = pitch_above(line), usual = sheet.leading
    cdef int32_t element = first_word(sheet, line).element
    if pitch > WIDEST_LEADING or shared_width(line.box, (line - 1).box) < 0:
        return False
    if element and element == last_word(sheet, line - 1).element and pitch < DISPLAY_LEADING:
        return True
    if not same_size(sheet, line.size, (line - 1).size) and not same_size(
        sheet, first_word(sheet, line).size, last_word(sheet, line - 1).size
    ):
        return False
    if sheet.levels.count and stroke_cover(
        sheet.levels, (line - 1).box.y1, line.box.y0, line.box.x0, line.box.x1, False
    ) > FULL_RULE and not starts_lower(sheet, line):
        return False
    if reads_on(sheet, line):
        return pitch < max(usual, DISPLAY_LEADING) + 2 * EXTRA_LEADING or (
            index + 1 < end and near(pitch, pitch_above(line + 1), EXTRA_LEADING)
        )
    if index - 1 > start:
        usual = pitch_above(line - 1)
        usual = max(usual, min(sheet.leading, usual + EXTRA_LEADING))
    elif line.size > DISPLAY_SIZE * sheet.body_size:
        usual = max(usual, DISPLAY_LEADING - EXTRA_LEADING)
    elif index + 1 < end and starts_lower(sheet, line + 1):
        usual = pitch_above(line + 1)
    return pitch < max(usual + EXTRA_LEADING, TIGHT_LEADING)


cdef Box measure_stack(Sheet sheet, Py_ssize_t start, Py_ssize_t end, Box column) noexcept nogil:
    """The width that these lines wrap at: their own if they are prose, else the column's."""
    cdef Box stack = line_at(sheet, start).box
    cdef Py_ssize_t at, wrapped = 0
    for at in range(start + 1, end):
        stack = union_of(stack, line_at(sheet, at).box)
        wrapped += is_letter(first_char(sheet, first_word(sheet, line_at(sheet, at)))) and not (
            member(sheet, line_at(sheet, at), 0).traits & (UPPER_START | NUMBERED)
        )
    if wrapped > 1 or width(stack) > NARROW_STACK * width(column) and end - start > 2:
        return stack
    return column


cdef bint is_short(
    Sheet sheet, const Line* line, const Line* following, float right
) noexcept nogil:
    cdef Word* word = first_word(sheet, following)
    cdef int32_t at = word_after(sheet, member(sheet, following, 0).first)
    cdef float needed = width(word.box)
    while at >= 0 and sheet.words[at].flags & JOINED:
        needed = sheet.words[at].box.x1 - word.box.x0
        at = word_after(sheet, at)
    if first_char(sheet, word) >= FIRST_IDEOGRAPH:
        needed = min(needed, WIDEST_CHARACTER * word.size)
    return line.box.x1 + needed + WORD_SPACE * line.size < right


cdef bint starts_paragraph(
    Sheet sheet, const Line* line, Py_ssize_t above, bint is_last, Box stack
) noexcept nogil:
    """`above` is how many lines the paragraph has so far; `is_last` ends the stack."""
    cdef const Line* last = line - 1
    cdef Item* opening = member(sheet, line, 0)
    cdef Word* word = sheet.words + opening.first
    cdef Word* ending = last_word(sheet, last)
    cdef bint centred = are_centred(line, is_last)
    cdef float right = stack.x1 + (last.box.x0 - stack.x0 if centred else 0)
    cdef bint short = is_short(sheet, last, line, right), closed = ends_clause(sheet, ending)
    if opening.traits & BULLETED or is_marked(sheet, line):
        return True
    if opening.traits & NUMBERED and is_cut_phrase(sheet, line, above):
        return False
    if opening.traits & NUMBERED and (short or closed or starts_item(sheet, line - above)):
        return short or closed or line.box.x0 < last.box.x0 + (line.size if above == 1 else -1)
    if is_heading(word) != is_heading(ending):
        return True
    if opening.traits & LOWER_START:
        return short and (
            closed or is_under_bullet(sheet, line, line - above)
            or above > 1 and line.box.x0 < last.box.x0 - INDENT * line.size
            or above == 1 and width(last.box) < width(line.box) / 2 and differ(ending, word)
        )
    if word.element and ending.element and word.element != ending.element and (short or closed):
        return True
    if (starts_caption(sheet, line) or starts_credit(sheet, line)) and (short or closed):
        return True
    if word.flags & SUPERSCRIPT or word.size < MARK_SIZE * line.size and opening.words > 1:
        return True
    if changes_style(sheet, last, line) and last_char(sheet, ending) != c',':
        return True
    if starts_caption(sheet, line - above) and (not closed or above == 1):
        return False
    if ends_open(sheet, ending) and not opening.traits & LABEL:
        return False
    if short and not closed and not ending.flags & BOLD and not centred and (
        is_lower(first_char(sheet, ending)) or last_member(sheet, last).words >= LONG_LINE
    ):
        # Words that may not be parted, such as "$0.7 billion", leave a line short.
        short = last.box.x1 < stack.x1 - UNBREAKABLE * line.size or width(last.box) < (
            NARROW_STACK * width(stack)
        )
    if short:
        return not is_display(sheet, last, line)
    if centred and width(last.box) < width(stack) - 2 * line.size:
        return False
    return is_indented(sheet, line, above, closed)


cdef inline bint are_centred(const Line* line, bint is_last) noexcept nogil:
    """Whether a line is centred under the one above, and not merely outdented from it."""
    cdef Box above = (line - 1).box
    return (
        near(mid_x(line.box), mid_x(above), line.size / 2)
        and not near(line.box.x0, above.x0, line.size / 2)
        and (is_last or line.box.x0 > above.x0 or not near(line.box.x0, line[1].box.x0, FLUSH))
    )


cdef inline bint is_heading(const Word* word) noexcept nogil:
    return ROLE_H1 <= word.role <= ROLE_H6


cdef inline bint is_under_bullet(Sheet sheet, const Line* line, const Line* item) noexcept nogil:
    return member(sheet, item, 0).traits & BULLETED and line.box.x0 < item.box.x0 + FLUSH and (
        not member(sheet, item, 0).traits & DRAWN_BULLET
    )


cdef inline bint is_cut_phrase(Sheet sheet, const Line* line, Py_ssize_t above) noexcept nogil:
    """As in "the sum of / (1) cash", outside a list."""
    return (
        not starts_item(sheet, line - above) and near(line.box.x0, (line - 1).box.x0, FLUSH)
        and (above > 1 or last_member(sheet, line - 1).words >= LONG_LINE)
        and ends_open(sheet, last_word(sheet, line - 1))
    )


cdef bint is_indented(Sheet sheet, const Line* line, Py_ssize_t above, bint closed) noexcept nogil:
    cdef float shift = (line.box.x0 - (line - 1).box.x0) / line.size
    return above > 1 and (
        shift > INDENT or shift < -INDENT and (closed or starts_item(sheet, line - above))
    )


cdef bint is_display(Sheet sheet, const Line* last, const Line* line) noexcept nogil:
    """Large titles are broken by hand, well before the margin."""
    return (
        line.size > DISPLAY_SIZE * sheet.body_size and not starts_division(sheet, line)
        and not ends_clause(sheet, last_word(sheet, last))
    )


cdef inline bint differ(const Word* a, const Word* b) noexcept nogil:
    return (a.flags ^ b.flags) & (BOLD | ITALIC | UNDERLINE) or (
        a.color != b.color and not a.link and not b.link
    )


cdef bint changes_style(Sheet sheet, const Line* last, const Line* line) noexcept nogil:
    """Whether a whole line in one style stands against a line that starts or ends in another."""
    cdef Word* ending = last_word(sheet, last)
    cdef Word* opening = first_word(sheet, line)
    if ending.flags & SUPERSCRIPT and ending > sheet.words:
        ending -= 1
    if not differ(ending, opening):
        return False
    if is_uniform(sheet, last, ending) and ending.flags & BOLD:
        return True
    return is_uniform(sheet, line, opening) and (
        ends_clause(sheet, ending) and opening.flags & BOLD
        or (opening.flags & BOLD or ending.color != opening.color)
        and is_uniform(sheet, last, ending)
    )


cdef bint is_uniform(Sheet sheet, const Line* line, const Word* like) noexcept nogil:
    cdef int32_t place, at
    for place in range(is_marked(sheet, line), line.count):
        at = member(sheet, line, place).first
        while at >= 0:
            if differ(sheet.words + at, like) and not sheet.words[at].flags & SUPERSCRIPT:
                return False
            at = word_after(sheet, at)
    return True
