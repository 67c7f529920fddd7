from libc.stdint cimport uint8_t, uint32_t

from doc2struct._fast.core.chars cimport char_at, char_before
from doc2struct._fast.core.names cimport NameTable
from doc2struct._fast.layout.sheet cimport Item, Line, Sheet
from doc2struct._fast.pdf.page cimport Word


cdef uint32_t traits_of(Sheet sheet, const Item* phrase) noexcept nogil
cdef bint is_amount(Sheet sheet, const Word* word) noexcept nogil
cdef bint is_bullet_sign(Sheet sheet, const Word* word) noexcept nogil
cdef bint is_currency_sign(Sheet sheet, const Word* word) noexcept nogil
# ")" or "%", which a table may set apart from its number.
cdef bint is_closer(Sheet sheet, const Word* word) noexcept nogil
# How many bytes of dots the word ends in.
cdef Py_ssize_t trailing_dots(Sheet sheet, const Word* word) noexcept nogil
# The value of a word of bare digits, else -1.
cdef int integer_value(Sheet sheet, const Word* word) noexcept nogil
# The value of its digits, with their sign and decimal point.
cdef float amount_value(Sheet sheet, const Word* word) noexcept nogil
cdef NameTable word_list(bytes words) noexcept
# Whether the word is in such a list, in any letter case and without its closing punctuation.
cdef bint is_among(Sheet sheet, const Word* word, const NameTable* listed) noexcept nogil
# Whether it ends a sentence, or in a colon.
cdef bint ends_clause(Sheet sheet, const Word* word) noexcept nogil
# Whether more must follow, as after "and" or a comma.
cdef bint ends_open(Sheet sheet, const Word* word) noexcept nogil
cdef bint starts_caption(Sheet sheet, const Line* line) noexcept nogil
# "Part", "Item", "Chapter" and the like.
cdef bint starts_division(Sheet sheet, const Line* line) noexcept nogil
# "Source:" or "Note:", as under a table or figure.
cdef bint starts_credit(Sheet sheet, const Line* line) noexcept nogil
# Whether its gaps are more than the one after the number of an item, heading or caption.
cdef bint has_columns(Sheet sheet, const Line* line) noexcept nogil


cdef inline const uint8_t* text_start(Sheet sheet, const Word* word) noexcept nogil:
    return sheet.text + word.text.start


cdef inline const uint8_t* text_end(Sheet sheet, const Word* word) noexcept nogil:
    return sheet.text + word.text.start + word.text.size


cdef inline uint32_t first_char(Sheet sheet, const Word* word) noexcept nogil:
    return char_at(text_start(sheet, word))


cdef inline uint32_t last_char(Sheet sheet, const Word* word) noexcept nogil:
    return char_before(text_end(sheet, word))
