"""Writes a page's blocks as instructions."""

cimport cython
from libc.math cimport round
from libc.stdint cimport int32_t, uint32_t, uint8_t
from libc.string cimport memcpy

from doc2struct._fast.core.array cimport Array, append, push, reserve
from doc2struct._fast.core.chars cimport encode_char
from doc2struct._fast.core.instructions cimport ASIDE, FIRST_LINE_INDENT, LIST_ITEM, NONE, Span
from doc2struct._fast.core.writer cimport Writer
from doc2struct._fast.layout.hyphens cimport MENDED, SPACED, Seam, seam_between
from doc2struct._fast.layout.lines cimport last_member, line_at, member
from doc2struct._fast.layout.repeats cimport MarginLine
from doc2struct._fast.layout.sheet cimport (
    BULLETED, DRAWN_BULLET, FIGURE, INDENT, LEADER, NO_SPACE, PHRASE, SIZE_STEPS, TABLE, Block,
    Cell, Item, Line, Sheet, block_at, push_index, same_size, word_after,
)
from doc2struct._fast.layout.wording cimport last_char, trailing_dots
from doc2struct._fast.pdf.bidi cimport order_logically
from doc2struct._fast.pdf.geometry cimport Box, union_of
from doc2struct._fast.pdf.page cimport (
    JOINED, RIGHT_TO_LEFT, SPACE_BEFORE, STYLE_FLAGS, Picture, Word, place_of,
)

cdef float PIXELS_PER_POINT = 4.0 / 3


@cython.final
cdef class Scribe:
    def __cinit__(self, Sheet sheet):
        self.sheet, self.writer = sheet, Writer()
        self.line, self.following = Array(sizeof(int32_t)), Array(sizeof(int32_t))
        self.text, self.margin_lines = Array(1), Array(sizeof(MarginLine))


cdef int write_blocks(Sheet sheet, Scribe scribe) except -1 nogil:
    cdef Py_ssize_t at = 0, end, first_run
    cdef Block* block
    scribe.writer.page = sheet.page.number
    scribe.link = scribe.writer.style.href = 0
    while at < sheet.blocks.count:
        block = block_at(sheet, at)
        end, first_run = at + 1, scribe.writer.runs.count
        scribe.writer.style.tag, scribe.writer.style.indent = block.tag, 0
        if block.kind == TABLE:
            write_table(scribe, block)
        elif block.kind == FIGURE:
            write_picture(sheet, scribe, block)
        else:
            while end < sheet.blocks.count and block_at(sheet, end).continues:
                end += 1
            write_paragraph(scribe, block, end - at)
        scribe.writer.end_block()
        if block.in_margin and sheet.page.number <= 2 and scribe.writer.runs.count > first_run:
            (<MarginLine*>push(scribe.margin_lines))[0] = MarginLine(
                first_run, scribe.writer.runs.count - 1, block.box.y1
            )
        at = end
    return 0


cdef inline int place(Sheet sheet, Scribe scribe, Box box, float confidence) except -1 nogil:
    if sheet.mirrored:
        box.x0, box.x1 = sheet.page.width - box.x1, sheet.page.width - box.x0
    return scribe.writer.place(place_of(sheet.page, box, confidence))


cdef int write_picture(Sheet sheet, Scribe scribe, const Block* block) except -1 nogil:
    cdef Picture* picture = <Picture*>sheet.page.pictures.data + block.first
    cdef Span src = (<Span*>sheet.page.strings.data)[picture.src]
    cdef Span alt = (<Span*>sheet.page.strings.data)[picture.alt]
    scribe.link = scribe.writer.style.href = scribe.writer.style.flags = 0
    scribe.writer.image(
        sheet.page.text.data + src.start, src.size, sheet.page.text.data + alt.start, alt.size
    )
    return place(sheet, scribe, block.box, NONE)


cdef int write_table(Scribe scribe, const Block* block) except -1 nogil:
    cdef Py_ssize_t at
    scribe.writer.begin_table()
    for at in range(block.first, block.first + block.count):
        write_cell(scribe.sheet, scribe, <Cell*>scribe.sheet.cells.data + at)
    return scribe.writer.end_table()


cdef int write_cell(Sheet sheet, Scribe scribe, const Cell* cell) except -1 nogil:
    cdef Line* lines = line_at(sheet, cell.first)
    cdef Line* following
    cdef Py_ssize_t at
    for at in range(cell.count):
        drop_leader(sheet, last_member(sheet, lines + at))
    scribe.writer.style.flags = cell.flags
    scribe.writer.begin_cell(cell.row, cell.col, cell.rows, cell.cols)
    for at in range(cell.count):
        if at == 0:
            read_line(sheet, lines, scribe.following)
        elif member(sheet, lines + at, 0).traits & BULLETED:
            scribe.writer.break_line()
        following = lines + at + 1 if at + 1 < cell.count else NULL
        write_line(sheet, scribe, following, cell.flags, lines[at].size)
    return scribe.writer.end_cell()


cdef void drop_leader(Sheet sheet, Item* phrase) noexcept nogil:
    """Dots that lead the eye from a label to its value are a rule, not text."""
    cdef int32_t at = phrase.first if phrase.traits & LEADER else -1, last = -1
    cdef Word* word
    while at >= 0:
        if trailing_dots(sheet, sheet.words + at) < sheet.words[at].text.size:
            last = at
        at = word_after(sheet, at)
    if last >= 0:
        phrase.last = last
        (<int32_t*>sheet.next_word.data)[last] = -1
        word = sheet.words + last
        if trailing_dots(sheet, word) > 1:
            word.text.size -= trailing_dots(sheet, word)


cdef int write_paragraph(Scribe scribe, const Block* parts, Py_ssize_t count) except -1 nogil:
    cdef Line* line = line_at(scribe.sheet, parts.first)
    cdef Line* following
    cdef uint32_t flags = parts.flags
    cdef Py_ssize_t part, at
    if parts.count > 1 and line.box.x0 > line[1].box.x0 + INDENT * line.size:
        flags |= FIRST_LINE_INDENT
    scribe.writer.style.indent = round(max(0, line.box.x0 - parts.left)) * PIXELS_PER_POINT
    if member(scribe.sheet, line, 0).traits & DRAWN_BULLET and not flags & ASIDE:
        scribe.writer.marks |= LIST_ITEM
    read_line(scribe.sheet, line, scribe.following)
    for part in range(count):
        for at in range(1, parts[part].count + 1):
            if at < parts[part].count:
                following = line_at(scribe.sheet, parts[part].first + at)
            elif part + 1 < count:
                following = line_at(scribe.sheet, parts[part + 1].first)
            else:
                following = NULL
            write_line(scribe.sheet, scribe, following, flags, parts.size)
    return 0


cdef int read_line(Sheet sheet, const Line* line, Array out) except -1 nogil:
    """List a line's words in reading order, each with SPACE_BEFORE or without."""
    cdef Py_ssize_t index
    cdef Item* phrase
    cdef int32_t at
    out.count = 0
    for index in range(line.count):
        phrase = member(sheet, line, index)
        at = phrase.first
        while at >= 0:
            push_index(out, at)
            if at == phrase.first or not sheet.words[at].flags & JOINED:
                sheet.words[at].flags |= SPACE_BEFORE
            at = word_after(sheet, at)
    if sheet.page.has_right_to_left and member(sheet, line, 0).kind == PHRASE:
        order_by_direction(sheet, <int32_t*>out.data, out.count)
    return 0


cdef int order_by_direction(Sheet sheet, int32_t* order, Py_ssize_t count) except -1 nogil:
    cdef Py_ssize_t at, balance = 0
    cdef Word* word
    cdef Box before
    if sheet.mirrored:
        for at in range(count // 2):
            order[at], order[count - 1 - at] = order[count - 1 - at], order[at]
    for at in range(count):
        word = sheet.words + order[at]
        balance += 1 if word.flags & RIGHT_TO_LEFT else -1
        if at:
            before = sheet.words[order[at - 1]].box
            if word.flags & JOINED and max(
                word.box.x0 - before.x1, before.x0 - word.box.x1
            ) < NO_SPACE * word.size:
                word.flags &= ~SPACE_BEFORE
    order_logically(
        sheet.page, order, count, balance > 0 or (sheet.mirrored and balance > -count)
    )
    sheet.text = sheet.page.text.data
    return 0


cdef int write_line(
    Sheet sheet, Scribe scribe, const Line* following, uint32_t flags, float size
) except -1 nogil:
    """Write the line that was read last, and read the one that follows it, if any."""
    cdef Seam seam = SPACED
    cdef Py_ssize_t start = 0, count = scribe.following.count
    cdef Word* ending
    cdef uint8_t encoded[4]
    scribe.line.count = 0
    append(scribe.line, scribe.following.data, count)
    cdef int32_t* order = <int32_t*>scribe.line.data
    if following:
        read_line(sheet, following, scribe.following)
        ending = sheet.words + order[count - 1]
        seam = seam_between(
            sheet, ending, sheet.words + (<int32_t*>scribe.following.data)[0],
            scribe.writer.text, &scribe.hyphenation,
        )
        if seam == MENDED:
            ending.text.size -= encode_char(last_char(sheet, ending), encoded)
    sheet.words[order[0]].flags &= ~SPACE_BEFORE
    while start < count:
        start += write_run(sheet, scribe, order + start, count - start, flags, size)
    return scribe.writer.end_line() if seam == SPACED else 0


cdef Py_ssize_t write_run(
    Sheet sheet, Scribe scribe, const int32_t* order, Py_ssize_t count, uint32_t flags, float size
) except -1 nogil:
    """Write the first words, as far as they share a style, and return how many they are."""
    cdef const Word* first = sheet.words + order[0]
    cdef const Word* word
    cdef Box box = first.box
    cdef float confidence = 0
    cdef Py_ssize_t at = 0
    cdef uint8_t* out
    scribe.text.count = 0
    while at < count:
        word = sheet.words + order[at]
        if (word.flags ^ first.flags) & STYLE_FLAGS or word.link != first.link or (
            word.size != first.size and not sheet.page.scanned
        ):
            break
        out = <uint8_t*>reserve(scribe.text, word.text.size + 1)
        out[0] = c' '
        out += word.flags & SPACE_BEFORE != 0
        memcpy(out, sheet.text + word.text.start, word.text.size)
        scribe.text.count = out + word.text.size - scribe.text.data
        box = union_of(box, word.box)
        confidence += word.confidence
        at += 1
    set_style(sheet, scribe, first, flags, size)
    scribe.writer.write(scribe.text.data, scribe.text.count)
    place(sheet, scribe, box, confidence / at if first.confidence >= 0 else NONE)
    return at


cdef inline int set_style(
    Sheet sheet, Scribe scribe, const Word* word, uint32_t flags, float size
) except -1 nogil:
    cdef Span link
    if not sheet.page.scanned:
        size = word.size
    elif same_size(sheet, size, sheet.body_size):
        size = sheet.body_size
    scribe.writer.style.flags = flags | word.flags & STYLE_FLAGS
    scribe.writer.style.font_size = round(size * SIZE_STEPS) / SIZE_STEPS * PIXELS_PER_POINT
    if word.link != scribe.link:
        scribe.link = word.link
        link = (<Span*>sheet.page.strings.data)[word.link]
        scribe.writer.style.href = (
            scribe.writer.out.add_string(sheet.text + link.start, link.size) if word.link else 0
        )
    return 0
