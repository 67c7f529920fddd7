"""Decides whether a hyphen at the end of a line is part of the word.

There is no dictionary: the document's own spelling of the word elsewhere decides, and failing
that, whether the document breaks words at all.
"""

from libc.stdint cimport uint32_t, uint8_t
from libc.string cimport memcpy

from doc2struct._fast.core.array cimport Array
from doc2struct._fast.core.chars cimport (
    char_at, char_before, char_size, char_start, is_letter, is_lower, is_upper,
)
from doc2struct._fast.core.names cimport NameTable
from doc2struct._fast.layout.sheet cimport Sheet, item_at
from doc2struct._fast.layout.wording cimport first_char, is_among, last_char, text_start, word_list
from doc2struct._fast.pdf.page cimport SOFT_HYPHEN, Word

cdef extern from "<string.h>" nogil:
    void* memmem(const void* text, size_t size, const void* wanted, size_t wanted_size)

cdef enum:
    LONGEST_PART = 30  # bytes compared on each side
    RECENT_TEXT = 32768  # bytes searched
    RECENT_WORDS = 2048
    RECENT_LINES = 512
    LINES_A_COMPOUND = 30  # at the least, for each that a line end cuts
    SURE_HABIT = 4  # hyphens of one kind to one of the other
    SHORTEST_PART = 2
    SHORTEST_WORD = 4  # shorter syllables are often words too

cdef NameTable CONJUNCTIONS = word_list(b"and or to und oder et ou")
cdef NameTable PREFIXES = word_list(
    b"self- non- well- cross- third- long- short- high- low- full- year-"
)
cdef NameTable ENDINGS = word_list(
    b"tion tions sion sions ment ments ing ings ly ity ities ty ties ance ence ness able ible al"
    b" tive tives ture tures ous ed es er ers ful ized ization cal cally tional tial ple ples"
)


cdef inline bint is_ideographic(uint32_t code) noexcept nogil:
    """Of a script that is written without spaces."""
    return 0x2E80 <= code < 0xA000 or 0xFF00 <= code < 0xFFA0 or 0x0E00 <= code < 0x0F00


cdef Seam seam_between(
    Sheet sheet, const Word* ending, const Word* opening, Array written, Hyphenation* habit
) noexcept nogil:
    cdef uint32_t last = last_char(sheet, ending), first = first_char(sheet, opening)
    cdef const uint8_t* start = text_start(sheet, ending)
    cdef const uint8_t* dash = char_start(start + ending.text.size - 1)
    if is_ideographic(last) and is_ideographic(first):
        return TOUCHING
    if last not in (c'-', 0x2010, 0x2011, 0x2013, 0x2014, 0xAD, c'/') or dash == start:
        return SPACED
    if ending.flags & SOFT_HYPHEN or last == 0xAD:
        return MENDED
    if last not in (c'-', 0x2010) or not is_letter(char_before(dash)):
        return TOUCHING
    if is_among(sheet, opening, &CONJUNCTIONS):  # "short- and long-term"
        return SPACED
    if not (is_lower(first) if is_lower(char_before(dash)) else is_upper(first)):
        return TOUCHING
    return judge(sheet, ending, opening, dash, written, habit)


cdef Seam judge(
    Sheet sheet, const Word* ending, const Word* opening, const uint8_t* dash, Array written,
    Hyphenation* habit,
) noexcept nogil:
    cdef uint8_t spelt[2 * (LONGEST_PART + 4)]  # a last character may overrun by three bytes
    cdef const uint8_t* start = text_start(sheet, ending)
    cdef const uint8_t* head = dash
    cdef const uint8_t* tail = text_start(sheet, opening)
    cdef Py_ssize_t size = 0, head_size
    cdef Word letters = opening[0]
    while head > start and dash - head < LONGEST_PART and is_letter(char_before(head)):
        head = char_start(head - 1)
    while size < min(opening.text.size, LONGEST_PART) and is_letter(char_at(tail + size)):
        size += char_size(tail[size])
    head_size, letters.text.size = dash - head, size
    if min(head_size, size) < SHORTEST_PART:
        return TOUCHING
    # The first letter is left out of the search, so that its case does not matter.
    memcpy(spelt, head, head_size)
    spelt[head_size] = c'-'
    memcpy(spelt + head_size + 1, tail, size)
    if is_spelt(sheet, written, spelt + 1, head_size + size, False):
        habit.kept += 1
        return TOUCHING
    memcpy(spelt + head_size, tail, size)
    if is_among(sheet, &letters, &ENDINGS) or is_spelt(
        sheet, written, spelt + 1, head_size + size - 1, True
    ):
        habit.mended += 1
        return MENDED
    if is_among(sheet, ending, &PREFIXES) or is_upper(char_at(tail)):
        return TOUCHING
    if (head > start and char_before(head) == c'-') or (
        size < opening.text.size and tail[size] == c'-'
    ):  # a longer compound, as in "state-of-the-art"
        return MENDED if habit.mended > habit.kept and head_size < SHORTEST_WORD else TOUCHING
    if habit.mended:
        return MENDED if SURE_HABIT * habit.mended > habit.kept else TOUCHING
    return MENDED if breaks_words(sheet) and habit.kept < SURE_HABIT else TOUCHING


cdef bint is_spelt(
    Sheet sheet, Array written, const uint8_t* spelt, Py_ssize_t size, bint unbroken
) noexcept nogil:
    cdef Py_ssize_t recent = min(written.count, RECENT_TEXT), at
    cdef const Word* word
    if memmem(written.data + written.count - recent, recent, spelt, size):
        return True
    for at in range(min(sheet.page.words.count, RECENT_WORDS)):
        word = sheet.words + at
        if word.text.size > size and sheet.text[word.text.start + 1] == spelt[0]:
            if memmem(sheet.text + word.text.start + 1, size, spelt, size):
                return True
    return False


cdef bint breaks_words(Sheet sheet) noexcept nogil:
    """Whether more of the page's lines end in a hyphen than compounds would account for."""
    cdef Py_ssize_t at, broken = 0, count = min(sheet.phrase_count, RECENT_LINES)
    cdef const Word* word
    for at in range(count):
        word = sheet.words + item_at(sheet, at).last
        broken += word.text.size > SHORTEST_PART and last_char(sheet, word) == c'-'
    return broken > 2 and LINES_A_COMPOUND * broken > count
