# Copies stretches of lines to a Writer, with their styles, offsets, pages and link targets.

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t

from doc2struct._fast.core.array cimport Array
from doc2struct._fast.core.instructions cimport StringId, Style
from doc2struct._fast.core.writer cimport Writer
from doc2struct._fast.text.lines cimport NO_SHADOW, Line, Lines, at_column


cdef enum:
    COLUMN_PX = 8  # a character's width in a browser's default fixed-width font

# What HTML markup says of preformatted text, from one position up to the next mark.
cdef struct Mark:
    Py_ssize_t at  # bytes into the text; marks are in order and the first is at 0
    int32_t offset  # of that byte in the document
    Style style
    StringId anchor  # a link target that lands here


@cython.final
cdef class Pen:
    # What the layout adds to the markup's style.
    cdef uint32_t flags
    cdef int indent  # columns
    cdef uint16_t tag  # 0 keeps the markup's

    cdef Lines lines
    cdef const Mark* marks  # borrowed
    cdef Py_ssize_t mark_count
    cdef Py_ssize_t mark  # the one last used
    cdef Py_ssize_t anchored  # marks whose link targets have been written
    cdef Mark plain  # stands in where there is no markup
    cdef bint is_even  # one mark with an offset and no link target holds throughout
    cdef int32_t first_page
    cdef Array name  # a copy of a link target's name

    cdef void begin(self, Writer writer, const Mark* marks, Py_ssize_t mark_count) noexcept nogil
    # Takes the page and offset of a line, for a cell that gets no text.
    cdef int move_to(self, Writer writer, const Line* line) except -1 nogil
    cdef int finish(self, Writer writer) except -1 nogil
    cdef int _copy_any(self, Writer writer, const Line* line, int left, int right) except -1 nogil

    cdef inline void set_style(
        self, Writer writer, uint32_t flags, int indent, uint16_t tag
    ) noexcept nogil:
        """For the text copied next."""
        self.flags, self.indent, self.tag = flags, indent, tag
        self._add_layout(&writer.style, &self.marks.style)

    cdef inline void _add_layout(self, Style* style, const Style* marked) noexcept nogil:
        style.flags = marked.flags | self.flags
        style.indent = marked.indent + self.indent * COLUMN_PX
        style.tag = self.tag or marked.tag

    cdef inline int copy(
        self, Writer writer, const Line* line, int left, int right
    ) except -1 nogil:
        cdef const uint8_t* text = at_column(line, left)
        writer.page = self.first_page + line.page
        if self.is_even and line.shadow == NO_SHADOW and line.indent <= left < right <= line.right:
            if text[0] > c' ' and text[right - left - 1] > c' ':
                writer.offset = self.marks.offset + (text - self.lines.text)
                return writer.write_padded(text, right - left)
        return self._copy_any(writer, line, left, right)
