# How adapters fill instructions. Set `style`, `page` and `offset`, then write text: the writer
# collapses white space, starts a run when the style changes, and numbers lines and blocks.

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t

from doc2struct._fast.core.array cimport Array, push, refuse
from doc2struct._fast.core.instructions cimport (
    LINE_BREAK, MAX_COLUMNS, PAGE_BREAK, Instructions, Place, Run, Span, Style,
)


@cython.final
cdef class Writer:
    cdef Instructions out
    cdef Style style  # of the text written next
    cdef int32_t page  # of the text written next; a rise sets PAGE_BREAK
    cdef int32_t offset  # in the document, of the first byte of the text written next
    cdef uint32_t marks  # flags for the next run alone, such as LIST_ITEM and RULE_ABOVE
    cdef bint space  # whether a space is due if the line goes on

    cdef Array runs, text  # those of `out`
    cdef Run pending  # the block, line, cell and anchor of the next run
    cdef Style run_style  # of the open run, without its marks
    cdef int32_t last_page
    cdef Py_ssize_t line_start, cell_start  # their first runs
    cdef bint run_open, line_open, block_open, in_table, in_cell, line_has_superscript

    # Empties `out` and starts on page 1 with a plain style and no offset.
    cdef int begin(self, Instructions out) except -1
    cdef int finish(self) except -1 nogil

    # Text must be valid UTF-8.
    cdef int write(self, const uint8_t* text, Py_ssize_t size) except -1 nogil
    # A quicker `write` for printable ASCII, with no space at its ends and 32 readable bytes after.
    cdef int write_padded(self, const uint8_t* text, Py_ssize_t size) except -1 nogil
    cdef int write_char(self, uint32_t code) except -1 nogil
    # Writes up to the first of two ASCII signs, and returns where it stopped.
    cdef const uint8_t* write_until(
        self, const uint8_t* start, const uint8_t* end, uint8_t stop, uint8_t other_stop
    ) except NULL nogil
    cdef int image(
        self, const uint8_t* src, Py_ssize_t src_size, const uint8_t* alt, Py_ssize_t alt_size
    ) except -1 nogil
    # A link target that lands on the next run.
    cdef int anchor(self, const uint8_t* name, Py_ssize_t size) except -1 nogil
    # Widens the last run's box to take this one in; the lower confidence stays.
    cdef int place(self, Place place) except -1 nogil

    cdef int begin_table(self) except -1 nogil
    cdef int end_table(self) except -1 nogil

    cdef inline int end_line(self) except -1 nogil:
        """End a wrapped line, which reads on after a space. To join a hyphenated word, write on."""
        self.space = False
        if self.line_open:
            if self.line_has_superscript:
                self._separate_superscripts()
            self.pending.line += 1
            self.run_open = self.line_open = False
        return 0

    cdef inline int break_line(self) except -1 nogil:
        """End a line that the author ended."""
        self.end_line()
        if self.runs.count > self.cell_start if self.in_table else self.block_open:
            self.marks |= LINE_BREAK
        return 0

    cdef inline int end_block(self) except -1 nogil:
        """End a paragraph. Within a table it is a forced break in the cell."""
        if self.in_table:
            return self.break_line()
        self.end_line()
        self.pending.block += self.block_open
        self.block_open = False
        self.marks &= ~LINE_BREAK
        return 0

    cdef inline int begin_cell(
        self, int32_t row, int32_t col, int row_span, int col_span
    ) except -1 nogil:
        """Cells come in reading order; one that gets no text gets a placeholder."""
        if self.in_cell:
            self.end_cell()
        if col > MAX_COLUMNS - col_span:
            refuse("a table has more than 16,384 columns")
        self.pending.row, self.pending.col = row, col
        self.pending.row_span, self.pending.col_span = row_span, col_span
        self.cell_start = self.runs.count
        self.in_cell = True
        return 0

    cdef inline int end_cell(self) except -1 nogil:
        self.end_line()
        self.marks &= ~LINE_BREAK
        if self.in_cell and self.runs.count == self.cell_start:
            self._add_run()
            self.pending.line += 1
            self.block_open = True
        self.in_cell = False
        return 0

    cdef inline Run* _add_run(self) except NULL nogil:
        cdef Run* run = <Run*>push(self.runs)
        run.style = self.style
        run.style.flags |= self.marks | (PAGE_BREAK if self.page > self.last_page else 0)
        run.text = Span(self.text.count, 0)
        run.block, run.line = self.pending.block, self.pending.line
        run.row, run.col = self.pending.row, self.pending.col
        run.row_span, run.col_span = self.pending.row_span, self.pending.col_span
        run.page = self.last_page = self.page
        run.offset, run.anchor, run.src = self.offset, self.pending.anchor, 0
        self.marks = self.pending.anchor = 0
        return run

    cdef int _separate_superscripts(self) except -1 nogil
