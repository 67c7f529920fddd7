"""Knows a list of contents, which stands in columns but is no table."""

from libc.stdint cimport uint8_t

from doc2struct._fast.core.chars cimport is_digit
from doc2struct._fast.core.names cimport NameTable
from doc2struct._fast.layout.lines cimport first_word, last_member, line_at, member
from doc2struct._fast.layout.sheet cimport INTEGER, LEADER, NUMERIC, YEAR, Item, Line, Sheet
from doc2struct._fast.layout.wording cimport (
    has_columns, integer_value, is_among, text_start, word_list,
)
from doc2struct._fast.pdf.page cimport ROLE_CONTENTS

cdef enum:
    FEWEST_ENTRIES = 4  # of a list of contents without leaders

# What heads its columns.
cdef NameTable PAGE_WORDS = word_list(b"page pages")
cdef NameTable ENTRY_WORDS = word_list(b"part chapter section")


cdef bint is_contents(Sheet sheet, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    """Titles, each with a page number no lower than the last."""
    cdef Py_ssize_t at, entries = 0, others = 0, falls = 0, led = 0
    cdef int page, last_page = 0
    cdef Line* line
    cdef Item* number
    cdef Item* title
    for at in range(start, end):
        line = line_at(sheet, at)
        if not has_columns(sheet, line):
            continue
        number, title = last_member(sheet, line), member(sheet, line, line.count - 2)
        if line.count > 3 or not is_page_number(sheet, number) or (
            title.traits & NUMERIC and not title.traits & LEADER
        ):
            if at == start and not is_page_heading(sheet, line):
                return False
            others += line.count > 2 or number.traits & NUMERIC != 0
            continue
        page = integer_value(sheet, sheet.words + number.first)
        falls += 0 <= page < last_page
        last_page = max(page, 0)
        entries += 1
        led += title.traits & LEADER != 0 or sheet.words[title.first].role == ROLE_CONTENTS
    return (
        (entries >= FEWEST_ENTRIES or entries > 0 and (led == entries or sheet.has_contents))
        and 8 * falls <= entries and 4 * others <= entries
    )


cdef bint is_page_number(Sheet sheet, const Item* phrase) noexcept nogil:
    """Such as "12", "xi" or "F-3"."""
    cdef const uint8_t* text = text_start(sheet, sheet.words + phrase.first)
    cdef Py_ssize_t size = sheet.words[phrase.first].text.size
    if phrase.traits & INTEGER:
        return not phrase.traits & YEAR
    return phrase.words == 1 and 2 < size < 7 and text[1] == c'-' and is_digit(text[size - 1])


cdef bint is_page_heading(Sheet sheet, const Line* line) noexcept nogil:
    cdef Item* last = last_member(sheet, line)
    return is_among(sheet, sheet.words + last.first, &PAGE_WORDS) or (
        line.count == 2 and is_among(sheet, first_word(sheet, line), &ENTRY_WORDS)
    )
