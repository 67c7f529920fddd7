"""Tells underlines from rules."""

from libc.stdint cimport int32_t

from doc2struct._fast.core.instructions cimport UNDERLINE
from doc2struct._fast.layout.sheet cimport NUMERIC, Item, Sheet, Stroke, item_at, word_after
from doc2struct._fast.layout.strokes cimport SAME_PLACE, first_stroke
from doc2struct._fast.pdf.geometry cimport mid_x

cdef enum:
    MOST_UNDERLINES = 32  # under one phrase

cdef float UNDERLINE_DEPTH = 0.28
cdef float UNDERLINE_OVERHANG = 0.4


cdef void mark_underlines(Sheet sheet) noexcept nogil:
    cdef Stroke* levels = <Stroke*>sheet.levels.data
    cdef Py_ssize_t index, first, at
    cdef Item* phrase
    for index in range(sheet.phrase_count if sheet.levels.count else 0):
        phrase = item_at(sheet, index)
        if phrase.traits & NUMERIC and not sheet.words[phrase.first].link:
            continue  # a line under an amount closes a sum
        first = first_stroke(sheet.levels, phrase.baseline - SAME_PLACE)
        for at in range(first, min(sheet.levels.count, first + MOST_UNDERLINES)):
            if levels[at].at > phrase.baseline + UNDERLINE_DEPTH * phrase.size:
                break
            if not levels[at].is_edge:
                underline(sheet, phrase, levels + at)


cdef void underline(Sheet sheet, const Item* phrase, Stroke* stroke) noexcept nogil:
    cdef float overhang = UNDERLINE_OVERHANG * phrase.size
    cdef int32_t at = phrase.first
    if stroke.start < phrase.box.x0 - overhang or stroke.end > phrase.box.x1 + overhang:
        return
    stroke.is_underline = True
    while at >= 0:
        if stroke.start <= mid_x(sheet.words[at].box) <= stroke.end:
            sheet.words[at].flags |= UNDERLINE
        at = word_after(sheet, at)
