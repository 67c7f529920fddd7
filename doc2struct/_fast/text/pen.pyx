"""Copies stretches of lines to a Writer."""

cimport cython
from libc.stdint cimport int32_t, uint8_t

from doc2struct._fast.core.array cimport Array, append
from doc2struct._fast.core.instructions cimport Span
from doc2struct._fast.core.scan cimport find_either
from doc2struct._fast.core.writer cimport Writer
from doc2struct._fast.text.lines cimport (
    ESCAPE, HAS_TAGS, NOTE_MARK, Line, Lines, byte_of, colour_code_size, tag_at,
)


@cython.final
cdef class Pen:
    def __cinit__(self, Lines lines):
        self.lines = lines
        self.name = Array(1)

    cdef void begin(self, Writer writer, const Mark* marks, Py_ssize_t mark_count) noexcept nogil:
        self.plain.style = writer.style
        self.marks = marks if mark_count else &self.plain
        self.mark_count = max(mark_count, 1)
        self.mark = self.anchored = self.flags = self.indent = self.tag = 0
        self.is_even = mark_count <= 1 and self.marks.offset >= 0 and not self.marks.anchor
        self.first_page = writer.page
        writer.style = self.marks.style

    cdef int _copy_any(self, Writer writer, const Line* line, int left, int right) except -1 nogil:
        cdef int32_t start = byte_of(self.lines, line, left), end = byte_of(self.lines, line, right)
        if line.traits & HAS_TAGS:
            return copy_without_tags(self, writer, start, end)
        return copy_bytes(self, writer, start, end)

    cdef int move_to(self, Writer writer, const Line* line) except -1 nogil:
        writer.page = self.first_page + line.page
        return take_style(self, writer, line.start)

    cdef int finish(self, Writer writer) except -1 nogil:
        write_anchors(self, writer, self.mark_count)
        writer.style = self.plain.style
        writer.page = self.first_page + self.lines.last.page
        return writer.end_block()


cdef int copy_without_tags(Pen pen, Writer writer, int32_t start, int32_t stop) except -1 nogil:
    cdef const uint8_t* text = pen.lines.text
    cdef const uint8_t* end = text + stop
    cdef const uint8_t* at = find_either(text + start, end, c'<', ESCAPE)
    cdef int size, tag
    while at < end:
        size = colour_code_size(at, end)
        tag = tag_at(at, end, &size) if at[0] == c'<' and pen.lines.sgml else 0
        if size:
            copy_bytes(pen, writer, start, at - text)
            start = at + size - text
        if tag == NOTE_MARK and (at + size == end or at[size] not in b"(*["):
            # <F1> becomes "(1)", unless the filer has put a visible mark after it.
            take_style(pen, writer, at - text)
            writer.write_char(c'(')
            writer.write(at + 2, size - 3)
            writer.write_char(c')')
        elif tag and tag != NOTE_MARK:
            writer.space = True
        at = find_either(at + 1, end, c'<', ESCAPE)
    return copy_bytes(pen, writer, start, stop)


cdef inline int copy_bytes(Pen pen, Writer writer, Py_ssize_t at, Py_ssize_t end) except -1 nogil:
    cdef Py_ssize_t stop
    while at < end:
        take_style(pen, writer, at)
        stop = min(end, pen.marks[pen.mark + 1].at) if pen.mark + 1 < pen.mark_count else end
        writer.write(pen.lines.text + at, stop - at)
        at = stop
    return 0


cdef inline int take_style(Pen pen, Writer writer, Py_ssize_t at) except -1 nogil:
    if pen.mark_count > 1:
        pen.mark = mark_at(pen, at)
    if pen.anchored <= pen.mark:
        write_anchors(pen, writer, pen.mark + 1)
    cdef const Mark* mark = pen.marks + pen.mark
    if not pen.is_even:
        writer.style = mark.style
        pen._add_layout(&writer.style, &mark.style)
    writer.offset = mark.offset + (at - mark.at) if mark.offset >= 0 else mark.offset
    return 0


cdef Py_ssize_t mark_at(Pen pen, Py_ssize_t at) noexcept nogil:
    """The last mark that starts at or before a byte. A table's cells go back and forth."""
    cdef Py_ssize_t low = 0, high = pen.mark_count, middle
    while high - low > 1:
        middle = (low + high) // 2
        if pen.marks[middle].at <= at:
            low = middle
        else:
            high = middle
    return low


cdef int write_anchors(Pen pen, Writer writer, Py_ssize_t stop) except -1 nogil:
    cdef Span span
    while pen.anchored < stop:
        if pen.marks[pen.anchored].anchor:
            span = (<Span*>writer.out.strings.data)[pen.marks[pen.anchored].anchor]
            pen.name.count = 0
            append(pen.name, writer.out.string_bytes.data + span.start, span.size)
            writer.anchor(pen.name.data, span.size)
        pen.anchored += 1
    return 0
