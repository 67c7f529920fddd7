"""Finds which way a page reads, and the size of most of its text."""

from libc.string cimport memset

from doc2struct._fast.core.chars cimport is_letter
from doc2struct._fast.layout.sheet cimport SIZE_STEPS, Sheet
from doc2struct._fast.layout.wording cimport first_char
from doc2struct._fast.pdf.geometry cimport Matrix, transform_boxes
from doc2struct._fast.pdf.page cimport RIGHT_TO_LEFT, Word

cdef enum:
    SIZE_BINS = 256

cdef float USUAL_SIZE = 10  # points


cdef int orient(Sheet sheet) except -1 nogil:
    cdef Py_ssize_t used[SIZE_BINS]
    cdef Py_ssize_t at, best = 0, balance = 0
    cdef Word* word
    memset(used, 0, sizeof(used))
    for at in range(sheet.page.words.count):
        word = sheet.words + at
        if 0 < word.size < SIZE_BINS // SIZE_STEPS - 1:
            used[<int>(word.size * SIZE_STEPS + 0.5)] += word.text.size
        if sheet.page.has_right_to_left:
            balance += 2 if word.flags & RIGHT_TO_LEFT else -is_letter(first_char(sheet, word))
    for at in range(SIZE_BINS):
        if used[at] > used[best]:
            best = at
    sheet.body_size = <float>best / SIZE_STEPS if best else USUAL_SIZE
    if balance > 0:
        mirror(sheet)
    return 0


cdef void mirror(Sheet sheet) noexcept nogil:
    cdef Matrix by = Matrix(-1, 0, 0, 1, sheet.page.width, 0)
    sheet.mirrored = True
    transform_boxes(sheet.page.words, &by)
    sheet.page.transform_drawings(&by)
