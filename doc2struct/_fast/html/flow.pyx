"""Lays visible content out as lines, blocks, pages and cells, and hands it to the writer."""

cimport cython
from libc.stdint cimport int32_t, uint8_t
from libc.stdio cimport snprintf
from libc.string cimport memcmp, memset

from doc2struct._fast.core.array cimport Array, append, extend, push
from doc2struct._fast.core.chars cimport char_at, char_size, is_invisible, is_space
from doc2struct._fast.core.instructions cimport RULE_ABOVE, RULE_BELOW, Instructions, Run
from doc2struct._fast.core.scan cimport (
    LANES, Lanes, find_byte, lanes_are, lanes_load, lanes_mask, lanes_or,
)
from doc2struct._fast.core.symbols cimport TEXT_FONT, Font, shown_as
from doc2struct._fast.core.utf8 cimport is_valid
from doc2struct._fast.core.writer cimport Writer
from doc2struct._fast.html.context cimport Context, take_style
from doc2struct._fast.html.effects cimport (
    DEFAULT_FONT_SIZE, HIDDEN, INVISIBLE, KEEPS_NEWLINES, PREFORMATTED, Slice,
)
from doc2struct._fast.html.entities cimport Reference, append_decoded, read_reference
from doc2struct._fast.html.tags cimport Tag, length_of
from doc2struct._fast.text.reader cimport Mark, TextReader

cdef enum:
    NO_TOP = -1_000_000
    SHORTEST_WRAPPED_LINE = 40  # bytes
    LARGEST_ROMAN = 39
    LONGEST_ITEM_NUMBER = 16

cdef float SAME_LINE = 0.4, NEXT_LINE = 1.6  # font sizes between the tops of two boxes
cdef const char* ROMAN_UNITS[10]
ROMAN_UNITS[:] = [b"", b"i", b"ii", b"iii", b"iv", b"v", b"vi", b"vii", b"viii", b"ix"]


@cython.final
cdef class Flow:
    def __cinit__(self):
        self.writer = Writer()
        self.text_reader = TextReader()
        self.rows_covered = Array(sizeof(int32_t))
        self.preformatted = Array(1)
        self.marks = Array(sizeof(Mark))

    cdef int begin(self, const uint8_t* document, int tab_size, Instructions out) except -1:
        self.writer.begin(out)
        self.document = document
        self.text_reader.tab_size = tab_size
        self.due = NO_BREAK
        self.page_due = self.beside = self.blank_line = False
        self.placed_top, self.placed_line_start = NO_TOP, 0
        self.item_number = self.preformatted.count = self.marks.count = 0
        self.row_indent = -1
        return 0

    cdef int finish(self) except -1 nogil:
        self.end_preformatted()
        self.writer.page += self.page_due
        return self.writer.finish()

    cdef const uint8_t* text(
        self, const uint8_t* at, const uint8_t* end, const Context* context
    ) except NULL nogil:
        cdef const uint8_t* start = at
        cdef const uint8_t* stop
        cdef Reference next
        if context.traits & (HIDDEN | INVISIBLE | PREFORMATTED):
            stop = find_byte(at + 1, end, c'<')
            if not context.traits & (HIDDEN | INVISIBLE):
                self.preformat(at, stop, context)
            elif not context.traits & HIDDEN:
                self.writer.space = True
            return stop

        while at < end and (at[0] != c'<' or at == start):
            next = read_char(at, end)
            if next.code == c'\n' and context.traits & KEEPS_NEWLINES:
                self.line_break(context)
            elif is_space(next.code):
                self.writer.space = True
            elif not is_invisible(next.code):
                self._show(at, context)
                if context.font == TEXT_FONT and at[0] != c'&' and at[0] != c'<':
                    stop = find_line_end(at, end) if context.traits & KEEPS_NEWLINES else end
                    at = self.writer.write_until(at, stop, c'<', c'&')
                    continue
                self.writer.write_char(shown_as(<Font>context.font, next.code))
                if next.second_code:
                    self.writer.write_char(next.second_code)
            at = next.end
        return at

    cdef int _show(self, const uint8_t* at, const Context* context) except -1 nogil:
        """Get ready for something visible."""
        if self.writer.in_table and not self.writer.in_cell:
            self.writer.end_table()  # a browser, too, puts what is in no cell outside the table
        if self.due or self.page_due:
            self._catch_up()
        self.beside = self.blank_line = False
        take_style(&self.writer.style, context)
        self.writer.offset = at - self.document
        if self.row_indent >= 0:
            self.writer.style.indent += self.row_indent
            self.row_indent = -1
        if self.item_number:
            self._write_item_number()
        return 0

    cdef int _catch_up(self) except -1 nogil:
        if self.page_due and self.writer.runs.count:
            self.writer.page += 1
            self.due = NEW_BLOCK
        if self.due == NEW_BLOCK:
            self.writer.end_block()
        elif self.due == NEW_LINE:
            self.writer.break_line()
        elif self.due == WRAP:
            self.writer.end_line()
        self.due, self.page_due = NO_BREAK, False
        return 0

    cdef int _write_item_number(self) except -1 nogil:
        cdef char text[LONGEST_ITEM_NUMBER]
        cdef int number = self.item_number, size, index
        cdef uint8_t kind = self.item_numbering | 0x20
        if kind == c'a' and number <= 26:
            size = snprintf(text, sizeof(text), b"%c. ", c'a' + number - 1)
        elif kind == c'i' and number <= LARGEST_ROMAN:
            size = snprintf(
                text, sizeof(text), b"%.*s%s. ", number // 10, b"xxx", ROMAN_UNITS[number % 10]
            )
        else:
            size = snprintf(text, sizeof(text), b"%d. ", number)
        if self.item_numbering in b"AI":
            for index in range(size):
                text[index] -= 0x20 if text[index] >= c'a' else 0
        self.item_number = 0
        return self.writer.write(<uint8_t*>text, size)

    cdef int line_break(self, const Context* context) except -1 nogil:
        if context.traits & PREFORMATTED:
            return append(self.preformatted, b"\n", 1 if self.marks.count else 0)
        self.ask_for(NEW_BLOCK if self.blank_line else NEW_LINE)
        return 0

    cdef int rule(self) except -1 nogil:
        self.block_edge()
        if not self.writer.in_cell:
            self.writer.marks |= RULE_ABOVE
        elif self.writer.runs.count == self.writer.cell_start:
            self.writer.marks |= RULE_BELOW
        else:
            (<Run*>self.writer.runs.data)[self.writer.runs.count - 1].style.flags |= RULE_BELOW
        return 0

    cdef int image(
        self, const uint8_t* at, Slice src, Slice alt, const Context* context
    ) except -1 nogil:
        self.end_preformatted()
        self._show(at, context)
        return self.writer.image(src.start, length_of(src), alt.start, length_of(alt))

    cdef int anchor(self, Slice name, const Context* context) except -1 nogil:
        if context.traits & PREFORMATTED and self.marks.count:
            self._mark(NULL, context)
            (<Mark*>self.marks.data)[self.marks.count - 1].anchor = self.writer.out.add_string(
                name.start, length_of(name)
            )
            return 0
        return self.writer.anchor(name.start, length_of(name))

    cdef void place(self, float top, float font_size) noexcept nogil:
        """Pages converted from PDF place each line, or piece of one, by itself."""
        cdef float lines_down = (top - self.placed_top) / (font_size or DEFAULT_FONT_SIZE)
        cdef Py_ssize_t line_size = self.writer.text.count - self.placed_line_start
        self.placed_top = top
        if -SAME_LINE < lines_down < SAME_LINE:
            self.due = NO_BREAK
        else:
            self.placed_line_start = self.writer.text.count
            if not 0 < lines_down < NEXT_LINE:
                self.due = NEW_BLOCK
            else:
                self.due = WRAP if line_size >= SHORTEST_WRAPPED_LINE else NEW_LINE
        self.beside = self.writer.space = True

    cdef int preformat(
        self, const uint8_t* at, const uint8_t* end, const Context* context
    ) except -1 nogil:
        cdef const uint8_t* stop
        while at < end:
            # Each reference shifts the text against the document, so a mark follows it.
            stop = find_byte(at, end, c'&')
            if stop < end:
                stop = read_reference(stop, end, False).end
            self._mark(at, context)
            append_decoded(self.preformatted, at, stop, False)
            at = stop
        return 0

    cdef int _mark(self, const uint8_t* at, const Context* context) except -1 nogil:
        """Note what holds from here on. With `at` NULL the offset is filled in by the next."""
        cdef Mark* mark = <Mark*>self.marks.data + self.marks.count - 1
        cdef int32_t offset = at - self.document if at else mark.offset
        if self.marks.count == 0 or mark.at != self.preformatted.count:
            mark = <Mark*>push(self.marks)
            mark.at, mark.anchor = self.preformatted.count, 0
        mark.offset = offset
        take_style(&mark.style, context)
        return 0

    cdef int _write_preformatted(self) except -1 nogil:
        if self.writer.in_table and not self.writer.in_cell:
            self.writer.end_table()
        self.due = NEW_BLOCK
        self._catch_up()
        if is_valid(self.preformatted.data, self.preformatted.data + self.preformatted.count):
            self.text_reader.write(  # else the reader is about to give up on the document
                self.writer, self.preformatted.data, self.preformatted.count, True,
                <Mark*>self.marks.data, self.marks.count,
            )
        self.preformatted.count = self.marks.count = 0
        self.due = NEW_BLOCK
        return 0

    cdef int _place_cell(self, const Tag* tag) except -1 nogil:
        """Move on to the first column that no cell above reaches into."""
        cdef int32_t* covered = <int32_t*>self.rows_covered.data
        cdef Py_ssize_t missing, col
        if not self.row_open:
            self.begin_row()
        if not self.writer.in_table:
            self.writer.begin_table()
            self.row = self.rows_covered.count = 0
        if self.page_due:
            self._catch_up()
        while self.col < self.rows_covered.count and covered[self.col] > self.row:
            self.col += 1
        if tag.row_span > 1:
            missing = max(self.col + tag.col_span - self.rows_covered.count, 0)
            memset(extend(self.rows_covered, missing), 0, missing * sizeof(int32_t))
            for col in range(self.col, self.col + tag.col_span):
                (<int32_t*>self.rows_covered.data)[col] = self.row + tag.row_span
        return 0


cdef inline Reference read_char(const uint8_t* at, const uint8_t* end) noexcept nogil:
    if at[0] != c'&':
        return Reference(at + char_size(at[0]), char_at(at), 0)
    if end - at >= 6 and (memcmp(at, b"&nbsp;", 6) == 0 or memcmp(at, b"&#160;", 6) == 0):
        return Reference(at + 6, 0xA0, 0)  # by far the commonest
    return read_reference(at, end, False)


cdef const uint8_t* find_line_end(const uint8_t* at, const uint8_t* end) noexcept nogil:
    """The search may give up at markup, where writing stops anyway."""
    cdef Lanes lanes
    while end - at > LANES:
        lanes = lanes_load(at)
        if lanes_mask(lanes_are(lanes, c'\n')):
            break
        if lanes_mask(lanes_or(lanes_are(lanes, c'<'), lanes_are(lanes, c'&'))):
            return end
        at += LANES
    return find_byte(at, end, c'\n')
