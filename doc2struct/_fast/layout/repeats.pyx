"""Finds the running lines of a two-page document, whose repeats are too few to count on."""

from libc.stdint cimport uint32_t

from doc2struct._fast.core.array cimport Array
from doc2struct._fast.core.instructions cimport ARTIFACT, BODY_TEXT, Instructions, Run, Span
from doc2struct._fast.core.scan cimport same_bytes
from doc2struct._fast.layout.sheet cimport FLUSH
from doc2struct._fast.pdf.geometry cimport near

cdef enum:
    MOST_LINES = 100  # since each is compared with each


cdef void mark_repeats(Instructions out, Array lines) noexcept nogil:
    cdef const MarginLine* found = <MarginLine*>lines.data
    cdef Run* runs = <Run*>out.runs.data
    cdef Py_ssize_t earlier, later
    for later in range(min(lines.count, MOST_LINES)):
        for earlier in range(later):
            if are_twins(out, found + earlier, found + later):
                flag(runs, found + later)
                if runs[found[earlier].first].style.flags & BODY_TEXT:  # else it may be the title
                    flag(runs, found + earlier)


cdef bint are_twins(
    Instructions out, const MarginLine* one, const MarginLine* other
) noexcept nogil:
    cdef const Run* runs = <Run*>out.runs.data
    cdef Span text = text_of(runs, one), again = text_of(runs, other)
    return (
        runs[one.first].page < runs[other.first].page and near(one.y, other.y, FLUSH)
        and text.size == again.size
        and same_bytes(out.text.data + text.start, out.text.data + again.start, text.size)
    )


cdef inline Span text_of(const Run* runs, const MarginLine* line) noexcept nogil:
    cdef uint32_t start = runs[line.first].text.start
    return Span(start, runs[line.last].text.start + runs[line.last].text.size - start)


cdef inline void flag(Run* runs, const MarginLine* line) noexcept nogil:
    cdef Py_ssize_t at
    for at in range(line.first, line.last + 1):
        runs[at].style.flags |= ARTIFACT
