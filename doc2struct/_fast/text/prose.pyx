"""Writes paragraphs, headings, list items and code, with the styles that their layout shows."""

cimport cython
from libc.stdint cimport uint32_t, uint8_t

from doc2struct._fast.core.chars cimport char_at, char_before, is_alphanumeric
from doc2struct._fast.core.instructions cimport (
    BOLD, CENTERED, FIRST_LINE_INDENT, FOOTNOTE, H1, NOT_HEADING, RULE_ABOVE, UNDERLINE,
)
from doc2struct._fast.core.scan cimport starts_with
from doc2struct._fast.core.writer cimport Writer
from doc2struct._fast.text.breaks cimport (
    LONGEST_HEADING, Block, continues, group_end, heading_level, is_centered, is_indented_code,
    is_underlined, wrap_width,
)
from doc2struct._fast.text.cursor cimport skip_run
from doc2struct._fast.text.lines cimport (
    CASELESS, CODE, IN_NOTES, RULE, Line, Lines, at_column, char_in, column_of, is_wide, last_char,
)
from doc2struct._fast.text.pen cimport Pen
from doc2struct._fast.text.shapes cimport case_of


@cython.final
cdef class ProseWriter:
    def __cinit__(self, Pen pen):
        self.pen = pen

    cdef int write(self, Writer writer, const Line* first, const Line* stop) except -1 nogil:
        cdef const Line* end
        while first < stop:
            if first.kind == RULE:
                writer.marks |= RULE_ABOVE if first.chars[0] != c'`' else 0
                first += 1
                continue
            end = group_end(&self.setting, first, stop)
            if first.kind == CODE or is_indented_code(&self.setting, first, end):
                self.write_code(writer, first, end)
            else:
                write_group(self, writer, first, end)
            first = end
        return 0

    cdef int write_code(self, Writer writer, const Line* first, const Line* stop) except -1 nogil:
        self.pen.set_style(writer, NOT_HEADING, first.indent, 0)
        while first < stop:
            self.pen.copy(writer, first, first.indent, first.right)
            writer.end_line()
            first += 1
        return writer.end_block()


cdef int write_group(
    ProseWriter prose, Writer writer, const Line* first, const Line* stop
) except -1 nogil:
    cdef Block block = Block(first, first, 1, wrap_width(&prose.setting, first, stop), False)
    cdef const Line* line = first + 1
    while line < stop:
        if line.kind != RULE:
            if continues(&prose.setting, &block, line):
                block.last = line
                block.count += 1
            else:
                write_block(prose, writer, &block, line)
                block = Block(line, line, 1, block.width, False)
        line += 1
    return write_block(prose, writer, &block, stop)


cdef int write_block(
    ProseWriter prose, Writer writer, const Block* block, const Line* stop
) except -1 nogil:
    cdef const Line* line = block.first
    cdef const Line* above = NULL
    cdef int level = heading_level(&prose.setting, line) if line.chars[0] == c'#' else 0
    cdef uint32_t flags = block_flags(prose, block)
    cdef int indent = 0 if flags & CENTERED else max(line.indent - prose.setting.margin, 0)
    prose.pen.set_style(writer, flags, indent, H1 + level - 1 if level else 0)
    while line < stop:
        if line.kind != RULE:
            if above != NULL and not joins_word(prose.pen.lines, above, line):
                writer.end_line()
            if line + 1 < stop and line[1].kind == RULE:
                write_underlined(prose.pen, writer, line)
            else:
                prose.pen.copy(writer, line, after_stroke(line) + level, line.right)
            above = line
        line += 1
    return writer.end_block()


cdef inline int after_stroke(const Line* line) noexcept nogil:
    """Where the words start, if a form's blank or the rule under a signature comes first."""
    cdef const uint8_t* end = at_column(line, line.right)
    if line.chars[0] != c'-' or not starts_with(line.chars, end, b"----"):
        return line.indent
    cdef const uint8_t* words = skip_run(line.chars, end)
    return column_of(line, words) if (words - 1)[0] == c' ' else line.indent


cdef uint32_t block_flags(ProseWriter prose, const Block* block) noexcept nogil:
    cdef const Line* first = block.first
    cdef uint32_t flags = FOOTNOTE if first.traits & IN_NOTES else 0
    if block.count <= LONGEST_HEADING and is_centered(&prose.setting, first) and (
        is_centered(&prose.setting, block.last) and (block.count == 1 or case_of(first))
    ):
        return flags | CENTERED
    return flags | (FIRST_LINE_INDENT if block.last.indent < first.indent else 0)


cdef inline bint joins_word(Lines lines, const Line* above, const Line* line) noexcept nogil:
    """Whether a line goes on without a space: after a hyphen, or in Chinese or Japanese."""
    cdef const uint8_t* end = at_column(line, line.right)
    if last_char(above) == c'-':
        return is_alphanumeric(char_in(above, above.right - 2)) and not (
            starts_with(line.chars, end, b"and ") or starts_with(line.chars, end, b"or ")
        )
    return line.chars[0] == CASELESS and is_unspaced(char_at(lines.text + line.start)) and (
        is_unspaced(char_before(lines.text + above.end))
    )


cdef inline bint is_unspaced(uint32_t code) noexcept nogil:
    """Korean is wide too, but has spaces between its words."""
    return is_wide(code) and not 0xAC00 <= code <= 0xD7A3


cdef int write_underlined(Pen pen, Writer writer, const Line* line) except -1 nogil:
    cdef const Line* rule = line + 1
    cdef int left = max(rule.indent, line.indent), right = min(rule.right, line.right)
    cdef uint32_t flags = pen.flags
    if is_underlined(line) or left >= right:
        left, right = line.indent, line.right
    while char_in(line, left - 1) > c' ':
        left -= 1
    while char_in(line, right) > c' ':
        right += 1
    pen.copy(writer, line, line.indent, left)
    # A double rule marks a weightier heading than a single one.
    cdef uint32_t weight = BOLD if rule.chars[0] == c'=' else 0
    pen.set_style(writer, flags | UNDERLINE | weight, pen.indent, pen.tag)
    pen.copy(writer, line, left, right)
    pen.set_style(writer, flags, pen.indent, pen.tag)
    return pen.copy(writer, line, right, line.right)
