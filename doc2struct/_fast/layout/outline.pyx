"""Finds the headings that a file declares, in its structure tags and its bookmarks."""

from operator import itemgetter

cimport cython
from libc.stdint cimport int32_t, uint16_t, uint32_t, uint8_t
from libc.string cimport memcmp

from doc2struct._fast.core.array cimport Array, push, reserve
from doc2struct._fast.core.chars cimport char_at, char_size, encode_char, is_letter
from doc2struct._fast.core.instructions cimport H6, NOT_HEADING, Span
from doc2struct._fast.layout.lines cimport last_word, line_at, member
from doc2struct._fast.layout.sheet cimport PARAGRAPH, Block, Line, Sheet, block_at, word_after
from doc2struct._fast.pdf.page cimport ROLE_H1, ROLE_H6

cdef extern from "Python.h" nogil:
    uint32_t Py_UNICODE_TOLOWER(uint32_t code)

cdef enum:
    LONGEST_HEADING = 3  # lines; authors give heading styles to whole paragraphs too
    MOST_BOOKMARKS = 256  # on one page
    LONGEST_NUMBER = 4  # letters, as in "VIII", which a bookmark may leave out

cdef struct Bookmark:
    int32_t page
    uint16_t tag  # 0 once found
    Span title


@cython.final
cdef class Outline:
    def __cinit__(self):
        self.bookmarks, self.titles, self.letters = Array(sizeof(Bookmark)), Array(1), Array(1)

    cdef int begin(self, list bookmarks) except -1:
        cdef bytes encoded
        cdef Py_ssize_t start
        self.bookmarks.count = self.titles.count = self.reached = 0
        for level, title, page, _ in sorted(bookmarks, key=itemgetter(2)):
            encoded, start = title.encode(errors="replace"), self.titles.count
            add_letters(self.titles, <uint8_t*><char*>encoded, len(encoded))
            (<Bookmark*>push(self.bookmarks))[0] = Bookmark(
                page, min(level, H6), Span(start, self.titles.count - start)
            )
        return 0


cdef int add_letters(Array out, const uint8_t* text, Py_ssize_t size) except -1 nogil:
    """Titles are compared by their letters alone, in lower case."""
    cdef const uint8_t* end = text + size
    cdef uint32_t code
    while text < end:
        code = char_at(text)
        text += char_size(text[0])
        if is_letter(code):
            out.count += encode_char(Py_UNICODE_TOLOWER(code), <uint8_t*>reserve(out, 4))
    return 0


cdef int tag_headings(Sheet sheet, Outline outline) except -1 nogil:
    cdef Bookmark* bookmarks = <Bookmark*>outline.bookmarks.data
    cdef Py_ssize_t at, count = 0, total = outline.bookmarks.count
    cdef Block* block
    while outline.reached < total and bookmarks[outline.reached].page < sheet.page.number:
        outline.reached += 1
    bookmarks += outline.reached
    total = min(total - outline.reached, MOST_BOOKMARKS)
    while count < total and bookmarks[count].page == sheet.page.number:
        count += 1
    for at in range(sheet.blocks.count):
        block = block_at(sheet, at)
        if block.kind != PARAGRAPH or block.count > LONGEST_HEADING or block.flags & NOT_HEADING:
            continue
        if count and not block.continues:
            spell(sheet, block, outline.letters)
            block.tag = take_bookmark(outline, bookmarks, count)
        if not block.tag:
            block.tag = declared_tag(sheet, block)
    return 0


cdef uint16_t declared_tag(Sheet sheet, const Block* block) noexcept nogil:
    cdef int role = last_word(sheet, line_at(sheet, block.first + block.count - 1)).role
    return role if ROLE_H1 <= role <= ROLE_H6 else 0


cdef int spell(Sheet sheet, const Block* block, Array letters) except -1 nogil:
    cdef Py_ssize_t index, place
    cdef Line* line
    cdef int32_t at
    letters.count = 0
    for index in range(block.count):
        line = line_at(sheet, block.first + index)
        for place in range(line.count):
            at = member(sheet, line, place).first
            while at >= 0:
                add_letters(
                    letters, sheet.text + sheet.words[at].text.start, sheet.words[at].text.size
                )
                at = word_after(sheet, at)
    return 0


cdef uint16_t take_bookmark(Outline outline, Bookmark* bookmarks, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t at, extra
    cdef Span title
    cdef uint16_t tag
    for at in range(count):
        title, tag = bookmarks[at].title, bookmarks[at].tag
        extra = outline.letters.count - title.size
        if tag and 0 <= extra <= LONGEST_NUMBER and 2 * extra < title.size and memcmp(
            outline.letters.data + extra, outline.titles.data + title.start, title.size
        ) == 0:
            bookmarks[at].tag = 0
            return tag
    return 0
