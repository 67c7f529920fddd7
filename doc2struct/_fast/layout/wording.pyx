"""What layout can tell from the spelling of a word or phrase."""

from libc.stdint cimport int32_t, uint32_t, uint8_t
from libc.string cimport memchr, memset

from doc2struct._fast.core.casing cimport is_minor_word
from doc2struct._fast.core.chars cimport (
    Py_UNICODE_ISDECIMAL, ascii_lower, char_at, char_before, char_size, is_digit, is_letter,
    is_lower, is_upper,
)
from doc2struct._fast.core.instructions cimport BOLD, SUPERSCRIPT
from doc2struct._fast.core.names cimport NameTable, add_name, find_name, name_key
from doc2struct._fast.layout.lines cimport first_word, member
from doc2struct._fast.layout.sheet cimport (
    BULLETED, INTEGER, LOWER_START, MARKER, NUMBERED, NUMERIC, UPPER_START, YEAR, Item, Line, Sheet,
    word_after,
)
from doc2struct._fast.pdf.page cimport JOINED, ROLE_CELL, ROLE_LIST_LABEL, Word
from doc2struct._fast.structure.figures cimport (
    is_closing_mark, is_currency, is_opening_mark, is_year,
)
from doc2struct._fast.structure.markers cimport Marker, is_bullet, is_enumerated, read_marker
from doc2struct._fast.structure.wording cimport (
    ELLIPSIS, closing_mark, ends_sentence, is_dash, starts_in_lower_case,
)

cdef enum:
    LONGEST_LISTED = 24  # bytes
    LONGEST_AMOUNT = 5  # words, as in "$ ( 1 234 )"
    LONGEST_NUMBERING = 9  # bytes
    LONGEST_INTEGER = 4

cdef float WIDEST_MARKER_GAP = 5.0

cdef NameTable NO_VALUE = word_list(b"n/a na n.a nm n/m n.m nil (x)")
cdef NameTable UNITS = word_list(b"bps bp pts pt pp x")
cdef NameTable CONNECTIVES = word_list(b"& including")  # besides the minor words of titles
cdef NameTable CAPTION_WORDS = word_list(
    b"figure fig table tab chart graph diagram plate photo map illustration scheme listing"
    b" abbildung abb tabelle tableau figura tabla tabella tabela cuadro"
)
cdef NameTable DIVISIONS = word_list(b"item part chapter section article note appendix exhibit")
cdef NameTable CREDIT_WORDS = word_list(b"source sources note notes")


cdef NameTable word_list(bytes words) noexcept:
    cdef NameTable table
    memset(&table, 0, sizeof(table))
    for word in words.split():
        add_name(&table, word, True)
    return table


cdef uint32_t traits_of(Sheet sheet, const Item* phrase) noexcept nogil:
    cdef const Word* word = sheet.words + phrase.first
    cdef const uint8_t* text = text_start(sheet, word)
    cdef uint32_t code = char_at(text), traits = 0
    if is_lower(code) or is_upper(code):
        traits = LOWER_START if starts_in_lower_case(text, text + word.text.size) else UPPER_START
    cdef bint alone = phrase.words == 1
    cdef int value = integer_value(sheet, word)
    if is_bullet_sign(sheet, word):
        traits |= BULLETED | (MARKER if alone else 0)
    elif is_numbering(sheet, word) or word.role == ROLE_LIST_LABEL:
        traits = NUMBERED | (MARKER if alone else 0)
    elif alone and is_outline_number(sheet, word):
        traits |= MARKER
    if alone and (value >= 0 or is_roman(text, word.text.size)):
        traits |= INTEGER
    if phrase.words <= LONGEST_AMOUNT and is_numeric(sheet, phrase):
        traits |= NUMERIC | (YEAR if is_date(sheet, word) or is_day_and_year(sheet, phrase) else 0)
    return traits


cdef bint is_date(Sheet sheet, const Word* word) noexcept nogil:
    """Such as "2024", "2003-04" or "12/26/03"."""
    cdef const uint8_t* text = text_start(sheet, word)
    cdef Py_ssize_t at, slashes = 0
    for at in range(word.text.size):
        slashes += text[at] == c'/'
    return slashes == 2 or is_year(text, text_end(sheet, word))


cdef inline bint is_day_and_year(Sheet sheet, const Item* phrase) noexcept nogil:
    """Such as "30, 2023", where a narrow header wraps after the month."""
    cdef const Word* last = sheet.words + phrase.last
    return phrase.words == 2 and last_char(sheet, sheet.words + phrase.first) == c',' and (
        is_year(text_start(sheet, last), text_end(sheet, last))
    )


cdef bint is_numeric(Sheet sheet, const Item* phrase) noexcept nogil:
    cdef int32_t at = phrase.first
    cdef const Word* word
    cdef bint found = False
    while at >= 0:
        word = sheet.words + at
        at = word_after(sheet, at)
        if is_amount(sheet, word) or is_among(sheet, word, &NO_VALUE):
            found = True
        elif is_letter(first_char(sheet, word)) and not word.flags & SUPERSCRIPT:
            if not (found and is_among(sheet, word, &UNITS)):
                return False
    return found


cdef bint is_amount(Sheet sheet, const Word* word) noexcept nogil:
    cdef const uint8_t* at = text_start(sheet, word)
    cdef const uint8_t* end = text_end(sheet, word)
    cdef int digits = 0, letters = 0, dashes = 0
    cdef uint32_t code
    while at < end:
        code = char_at(at)
        at += char_size(at[0])
        if is_letter(code):
            letters += 1
            if letters > 1 or not digits:  # one may follow, as in "52K"
                return False
        digits += is_digit(code) or (code >= 0x80 and Py_UNICODE_ISDECIMAL(code))
        dashes += is_dash(code)
    return digits or dashes


cdef bint is_bullet_sign(Sheet sheet, const Word* word) noexcept nogil:
    """A bullet, or a symbol font's character that has no Unicode meaning, on its own."""
    cdef uint32_t code = first_char(sheet, word)
    return code >= 0x80 and <uint32_t>char_size(sheet.text[word.text.start]) == word.text.size and (
        is_bullet(code) or 0xF000 <= code <= 0xF0FF
    )


cdef bint is_numbering(Sheet sheet, const Word* word) noexcept nogil:
    """As in "2.", "b)", "(iv)" and "[12]"."""
    cdef const uint8_t* text = text_start(sheet, word)
    cdef Py_ssize_t size = word.text.size
    if text[0] == c'[' and text[size - 1] == c']':
        return 0 < size - 2 < LONGEST_INTEGER and all_digits(text + 1, size - 2)
    cdef Marker marker = read_marker(text, text + size)
    return is_enumerated(marker) and marker.size == size


cdef bint is_outline_number(Sheet sheet, const Word* word) noexcept nogil:
    """What numbers a section or a note when a gap follows it: "7", "2.1", "B.3", "*" or a dash."""
    cdef const uint8_t* text = text_start(sheet, word)
    cdef Py_ssize_t at, digits = 0
    cdef uint32_t code = char_at(text)
    if word.text.size > LONGEST_NUMBERING:
        return False
    if not is_digit(code) and not is_letter(code):
        return code == last_char(sheet, word) and not is_currency_sign(sheet, word)
    for at in range(word.text.size):
        digits = digits + 1 if is_digit(text[at]) else 0
        if digits >= LONGEST_INTEGER or not (digits or text[at] == c'.' or at == 0):
            return False
    return True


cdef bint all_digits(const uint8_t* text, Py_ssize_t size) noexcept nogil:
    cdef Py_ssize_t at
    for at in range(size):
        if not is_digit(text[at]):
            return False
    return True


cdef bint is_roman(const uint8_t* text, Py_ssize_t size) noexcept nogil:
    cdef Py_ssize_t at
    for at in range(size):
        if ascii_lower(text[at]) not in b"ivx":
            return False
    return size < LONGEST_NUMBERING


cdef int integer_value(Sheet sheet, const Word* word) noexcept nogil:
    cdef const uint8_t* text = text_start(sheet, word)
    cdef int value = 0
    cdef Py_ssize_t at
    if word.text.size > LONGEST_INTEGER or not all_digits(text, word.text.size):
        return -1
    for at in range(word.text.size):
        value = 10 * value + text[at] - c'0'
    return value


cdef float amount_value(Sheet sheet, const Word* word) noexcept nogil:
    cdef const uint8_t* text = text_start(sheet, word)
    cdef float value = 0, scale = 0
    cdef Py_ssize_t at
    for at in range(min(word.text.size, LONGEST_LISTED)):
        if is_digit(text[at]):
            value = 10 * value + text[at] - c'0'
            scale *= 10
        elif text[at] == c'.':
            scale = 1
    value /= max(scale, 1)
    return -value if is_dash(char_at(text)) else value


cdef bint is_currency_sign(Sheet sheet, const Word* word) noexcept nogil:
    """Such as "$" or "US$"."""
    return is_currency(last_char(sheet, word)) and is_opening_mark(
        text_start(sheet, word), text_end(sheet, word)
    )


cdef bint is_closer(Sheet sheet, const Word* word) noexcept nogil:
    return is_closing_mark(text_start(sheet, word), text_end(sheet, word))


cdef Py_ssize_t trailing_dots(Sheet sheet, const Word* word) noexcept nogil:
    cdef const uint8_t* start = text_start(sheet, word)
    cdef const uint8_t* at = start + word.text.size
    cdef uint32_t code
    while at > start:
        code = char_before(at)
        if code != c'.' and code != ELLIPSIS:
            break
        at -= 1 if code == c'.' else 3
    return start + word.text.size - at


cdef bint is_among(Sheet sheet, const Word* word, const NameTable* listed) noexcept nogil:
    cdef const uint8_t* text = text_start(sheet, word)
    cdef Py_ssize_t size = word.text.size
    size -= size > 1 and text[size - 1] in b".:"
    return size <= LONGEST_LISTED and find_name(listed, name_key(text, size))


cdef bint ends_clause(Sheet sheet, const Word* word) noexcept nogil:
    if word.flags & SUPERSCRIPT and word > sheet.words:
        word -= 1
    cdef const uint8_t* start = text_start(sheet, word)
    cdef const uint8_t* end = text_end(sheet, word)
    return ends_sentence(start, end) or closing_mark(start, end) == c':'


cdef bint ends_open(Sheet sheet, const Word* word) noexcept nogil:
    cdef uint32_t code = last_char(sheet, word)
    if code == c',' or code == c'/' or (code == c'-' and word.text.size > 1):
        return True
    if code in b".:" or code == c'A' and word.text.size == 1:  # a name, as in "Class A"
        return False
    return is_minor_word(text_start(sheet, word), word.text.size) or (
        is_among(sheet, word, &CONNECTIVES)
    )


cdef int32_t second_word(Sheet sheet, const Line* line, int32_t word) noexcept nogil:
    word = word_after(sheet, word)
    return member(sheet, line, 1).first if word < 0 and line.count > 1 else word


cdef bint starts_caption(Sheet sheet, const Line* line) noexcept nogil:
    cdef int32_t first = member(sheet, line, 0).first
    cdef const Word* word = sheet.words + first
    cdef int32_t second = second_word(sheet, line, first), third
    if second < 0 or not is_among(sheet, word, &CAPTION_WORDS):
        return False
    if last_char(sheet, word) == c':':
        return True
    word = sheet.words + second
    if not is_reference(sheet, word):
        return False
    # "Table 2 shows" starts a sentence.
    third = word_after(sheet, second)
    return (
        third < 0 or last_char(sheet, word) in b".:" or sheet.words[third].flags & JOINED
        or not is_lower(first_char(sheet, sheet.words + third))
    )


cdef bint is_reference(Sheet sheet, const Word* word) noexcept nogil:
    """The number of a figure or table: "3", "A.1" or "IV"."""
    cdef const uint8_t* text = text_start(sheet, word)
    cdef Py_ssize_t size = word.text.size - (last_char(sheet, word) in b".:"), at
    for at in range(min(size, LONGEST_INTEGER)):
        if is_digit(text[at]):
            return memchr(text, c')', size) == NULL and text[size - 1] != c','
    return size > 0 and is_upper(text[0]) and (size == 1 or is_roman(text, size))


cdef bint starts_division(Sheet sheet, const Line* line) noexcept nogil:
    return is_among(sheet, sheet.words + member(sheet, line, 0).first, &DIVISIONS)


cdef bint starts_credit(Sheet sheet, const Line* line) noexcept nogil:
    cdef const Word* word = sheet.words + member(sheet, line, 0).first
    return last_char(sheet, word) == c':' and is_among(sheet, word, &CREDIT_WORDS)


cdef bint has_columns(Sheet sheet, const Line* line) noexcept nogil:
    if line.count < 2:
        return False
    cdef Item* first = member(sheet, line, 0)
    cdef Item* second = member(sheet, line, 1)
    if line.count == 2 and first.traits & MARKER and not second.traits & NUMERIC:
        return second.box.x0 - first.box.x1 > WIDEST_MARKER_GAP * line.size or (
            first.traits & NUMERIC and sheet.words[first.first].role == ROLE_CELL
        )
    if line.count == 2 and first.words == 2 and not second.traits & (NUMERIC | INTEGER):
        if first_word(sheet, line).flags & BOLD and starts_division(sheet, line):
            return False
    return not starts_caption(sheet, line)
