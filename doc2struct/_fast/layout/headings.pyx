"""Tells the structure stage what only the page shows about headings.

That stage sees weight, size and capitals. Here are colour, typeface, spacing and place.
"""

from doc2struct._fast.core.chars cimport is_letter
from doc2struct._fast.core.instructions cimport (
    ARTIFACT, BODY_TEXT, BOLD, CENTERED, ITALIC, NOT_HEADING, SET_OFF, SUPERSCRIPT,
)
from doc2struct._fast.layout.lines cimport (
    first_word, is_marked, last_member, last_word, line_at, member,
)
from doc2struct._fast.layout.paragraphs cimport is_uniform
from doc2struct._fast.layout.sheet cimport (
    BULLETED, FLOWING, INTEGER, LOWER_START, NUMERIC, PARAGRAPH, Block, Line, Sheet, block_at,
)
from doc2struct._fast.layout.wording cimport (
    ends_clause, ends_open, first_char, last_char, starts_division,
)
from doc2struct._fast.pdf.geometry cimport mid_x, near, shared_width, width
from doc2struct._fast.pdf.page cimport MONOSPACE, Word

cdef enum:
    LONGEST_HEADING = 3  # lines
    LONGEST_COLOURED = 14  # words
    LONGEST_MIXED = 6  # words of a heading in two styles
    LONGEST_BYLINE = 8  # blocks

# Times the size of the text beside it.
cdef float LARGE = 1.17
cdef float DISPLAY = 1.4
cdef float LARGEST_KICKER = 1.7
cdef float SMALL = 0.88

cdef float FULL_LINE = 0.8  # of its paragraph's width
cdef float WIDEST_GAP = 3.0  # under a heading
cdef float PAGE_HEAD = 0.075  # of its height
cdef float TITLE_ZONE = 0.25


cdef void weigh_headings(Sheet sheet, bint run_in_headings) noexcept nogil:
    cdef Py_ssize_t at
    cdef Block* block
    cdef Block* below
    for at in range(sheet.blocks.count):
        block = block_at(sheet, at)
        if block.kind != PARAGRAPH or block.flags & (NOT_HEADING | ARTIFACT) or block.tag:
            continue
        below = block + 1 if at + 1 < sheet.blocks.count and not block[1].in_margin else NULL
        if below and is_chapter_number(sheet, block, below):
            below.continues = True
            block.flags |= SET_OFF
        elif below and is_chapter_label(sheet, block, below):
            block.flags |= SET_OFF
        elif is_body_text(sheet, block, below) or (not run_in_headings and runs_in(sheet, block)):
            block.flags |= BODY_TEXT
        elif below and is_set_off(sheet, block, below):
            block.flags |= SET_OFF
    if sheet.page.number == 1:
        mark_byline(sheet)


cdef inline Word* opening_of(Sheet sheet, const Block* block) noexcept nogil:
    return first_word(sheet, line_at(sheet, block.first))


cdef inline Word* ending_of(Sheet sheet, const Block* block) noexcept nogil:
    return last_word(sheet, line_at(sheet, block.first + block.count - 1))


cdef inline bint is_just_above(const Block* block, const Block* below) noexcept nogil:
    return shared_width(block.box, below.box) > 0 and (
        -block.size < below.box.y0 - block.box.y1 < WIDEST_GAP * max(block.size, below.size)
    )


cdef bint is_chapter_number(Sheet sheet, const Block* block, const Block* below) noexcept nogil:
    cdef Line* line = line_at(sheet, block.first)
    return (
        block.count == 1 and line.count == 1 and member(sheet, line, 0).traits & INTEGER
        and below.kind == PARAGRAPH and is_just_above(block, below)
        and min(block.size, below.size) > DISPLAY * sheet.body_size
        and is_letter(first_char(sheet, opening_of(sheet, below)))
    )


cdef bint is_chapter_label(Sheet sheet, const Block* block, const Block* below) noexcept nogil:
    """Such as "Chapter 7", over the chapter's title."""
    cdef Line* line = line_at(sheet, block.first)
    return (
        block.count == 1 and line.count == 1 and member(sheet, line, 0).words == 2
        and not block.in_margin and below.kind == PARAGRAPH and below.count <= LONGEST_HEADING
        and below.size > block.size and is_just_above(block, below) and starts_division(sheet, line)
    )


cdef bint is_body_text(Sheet sheet, const Block* block, const Block* below) noexcept nogil:
    cdef bint bold = ending_of(sheet, block).flags & BOLD
    cdef bint large = block.size > LARGE * sheet.body_size
    if block.in_margin and block.box.y0 > sheet.page.height / 2:
        return True
    if block.in_margin and block.box.y1 < PAGE_HEAD * sheet.page.height and not bold and not large:
        return True
    if not bold and (block.size < SMALL * sheet.body_size or block.count > 2 * LONGEST_HEADING):
        return block.count == 1 or not opening_of(sheet, block).flags & (BOLD | ITALIC) or (
            ending_of(sheet, block).flags & ITALIC
        )
    if not bold and not large and block.count > 1:
        if is_wrapped(sheet, block):
            return not ends_clause(sheet, ending_of(sheet, block))
        if ends_open(sheet, ending_of(sheet, block)):
            return True
    # A small line over the page's title names the series or the section that it is in.
    return (
        below != NULL and below.kind == PARAGRAPH and block.count == 1
        and block.box.y1 < TITLE_ZONE * sheet.page.height and below.size > DISPLAY * block.size
        and is_just_above(block, below) and not starts_division(sheet, line_at(sheet, block.first))
        and block.size < LARGEST_KICKER * sheet.body_size
    )


cdef inline bint is_wrapped(Sheet sheet, const Block* block) noexcept nogil:
    cdef Line* line = line_at(sheet, block.first + block.count - 1)
    return last_member(sheet, line).traits & FLOWING and (
        width(line.box) > FULL_LINE * width(block.box)
    )


cdef bint runs_in(Sheet sheet, const Block* block) noexcept nogil:
    """Whether emphasis opens a paragraph that goes on in plain type."""
    cdef Line* line = line_at(sheet, block.first)
    return (
        (block.count > 1 or member(sheet, line, 0).words > LONGEST_MIXED)
        and not ending_of(sheet, block).flags & (BOLD | SUPERSCRIPT)
        and not has_one_style(sheet, block)
    )


cdef bint has_one_style(Sheet sheet, const Block* block) noexcept nogil:
    cdef Line* line = line_at(sheet, block.first)
    cdef const Word* like = sheet.words + member(sheet, line, is_marked(sheet, line)).first
    cdef Py_ssize_t index
    for index in range(block.count):
        if not is_uniform(sheet, line + index, like):
            return False
    return True


cdef bint is_set_off(Sheet sheet, const Block* block, const Block* below) noexcept nogil:
    cdef Line* line = line_at(sheet, block.first)
    cdef Word* opening = sheet.words + last_member(sheet, line).first
    cdef Word* text
    if block.count > LONGEST_HEADING or block.continues or below.continues or sheet.page.scanned:
        return False
    if member(sheet, line, 0).traits & (LOWER_START | BULLETED) or opening.link:
        return False
    if last_member(sheet, line).traits & NUMERIC or line.count > 1 + is_marked(sheet, line):
        return False
    if last_char(sheet, ending_of(sheet, block)) in b".,;" or not has_one_style(sheet, block):
        return False
    if block.size > DISPLAY * sheet.body_size:
        return below.kind != PARAGRAPH or below.size < block.size
    if below.kind != PARAGRAPH or not is_just_above(block, below) or not is_prose(sheet, below):
        return False
    if block.size > LARGE * below.size:
        return True
    text = ending_of(sheet, below)
    return (
        block.count == 1 and last_member(sheet, line).words <= LONGEST_COLOURED
        and block.size > SMALL * below.size and not opening.flags & (MONOSPACE | ITALIC)
        and is_letter(first_char(sheet, opening)) and hangs_together(sheet, block, below)
        and (
            opening.color != text.color and opening.color != opening_of(sheet, below).color
            or opening.font != text.font and opening.font == ending_of(sheet, block).font
            and opening.font != opening_of(sheet, below).font and not opening.flags & BOLD
        )
    )


cdef inline bint is_prose(Sheet sheet, const Block* block) noexcept nogil:
    return not block.flags & NOT_HEADING and (
        last_member(sheet, line_at(sheet, block.first)).traits & (FLOWING | BULLETED)
        or block.count > 1 or last_char(sheet, ending_of(sheet, block)) in b".:"
    )


cdef bint hangs_together(Sheet sheet, const Block* block, const Block* below) noexcept nogil:
    """A heading stands no farther from its text than from what is above it."""
    cdef const Block* above = block - 1
    return block == block_at(sheet, 0) or above.column != block.column or (
        block.box.y0 - above.box.y1 > below.box.y0 - block.box.y1 - 1
    )


cdef void mark_byline(Sheet sheet) noexcept nogil:
    """The centred lines under a document's title give its authors, publisher and date."""
    cdef Py_ssize_t at, title = 0
    cdef Block* block
    for at in range(sheet.blocks.count):
        block = block_at(sheet, at)
        if block.size > block_at(sheet, title).size and not block.flags & NOT_HEADING:
            title = at
    for at in range(title + 1, min(sheet.blocks.count, title + LONGEST_BYLINE)):
        block = block_at(sheet, at)
        if not block_at(sheet, title).flags & CENTERED or block.kind != PARAGRAPH:
            return
        if not is_centred_on(block, block_at(sheet, title)) or block.size * LARGE > block_at(
            sheet, title
        ).size:
            return
        if at + 1 == sheet.blocks.count or block.count > 1 or block[1].flags & CENTERED or (
            block[1].kind == PARAGRAPH and ending_of(sheet, block + 1).flags & BOLD
        ):
            block.flags = block.flags & ~SET_OFF | BODY_TEXT


cdef inline bint is_centred_on(const Block* block, const Block* title) noexcept nogil:
    return near(mid_x(block.box), mid_x(title.box), block.size)
