"""Lays out a document's pages, one at a time, and writes them as instructions."""

cimport cython

from doc2struct._fast.core.instructions cimport Instructions
from doc2struct._fast.layout.figures cimport find_figures
from doc2struct._fast.layout.flow cimport find_blocks
from doc2struct._fast.layout.grids cimport find_grids
from doc2struct._fast.layout.headings cimport weigh_headings
from doc2struct._fast.layout.hyphens cimport Hyphenation
from doc2struct._fast.layout.joins cimport join_across_columns
from doc2struct._fast.layout.orientation cimport orient
from doc2struct._fast.layout.outline cimport Outline, tag_headings
from doc2struct._fast.layout.phrases cimport find_phrases
from doc2struct._fast.layout.prose cimport mark_prose
from doc2struct._fast.layout.repeats cimport mark_repeats
from doc2struct._fast.layout.roles cimport assign_roles
from doc2struct._fast.layout.scribe cimport Scribe, write_blocks
from doc2struct._fast.layout.sheet cimport Sheet
from doc2struct._fast.layout.strips cimport Order
from doc2struct._fast.layout.strokes cimport join_strokes
from doc2struct._fast.layout.sweeps cimport find_sweeps
from doc2struct._fast.layout.table cimport Table
from doc2struct._fast.layout.underlines cimport mark_underlines
from doc2struct._fast.pdf.page cimport Page


@cython.final
cdef class Layout:
    cdef Sheet sheet
    cdef Order order
    cdef Table table
    cdef Outline outline
    cdef Scribe scribe
    cdef bint run_in_headings

    def __cinit__(self):
        self.sheet = Sheet()
        self.order, self.table = Order(self.sheet), Table(self.sheet)
        self.outline, self.scribe = Outline(), Scribe(self.sheet)

    def begin(self, Instructions out, list bookmarks, bint run_in_headings):
        """Start a document. A bookmark is (level from 1, title, page from 1, y or -1)."""
        self.scribe.writer.begin(out)
        self.outline.begin(bookmarks)
        self.run_in_headings = run_in_headings
        self.scribe.hyphenation = Hyphenation(0, 0)
        self.scribe.margin_lines.count = 0

    def add_page(self, Page page):
        """Take the next page. The caller then reuses it."""
        self.sheet.begin(page)
        with nogil:
            orient(self.sheet)
            join_strokes(self.sheet)
            find_phrases(self.sheet)
            mark_prose(self.sheet)
            find_sweeps(self.sheet)
            mark_underlines(self.sheet)
            find_figures(self.sheet)
            find_grids(self.sheet, self.table)
            find_blocks(self.sheet, self.order, self.table)
            assign_roles(self.sheet)
            join_across_columns(self.sheet)
            tag_headings(self.sheet, self.outline)
            weigh_headings(self.sheet, self.run_in_headings)
            write_blocks(self.sheet, self.scribe)

    def finish(self):
        self.scribe.writer.finish()
        if self.scribe.writer.page == 2:
            mark_repeats(self.scribe.writer.out, self.scribe.margin_lines)
