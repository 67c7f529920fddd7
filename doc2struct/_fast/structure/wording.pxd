# What a line's own characters say about it. Each function takes its start and its end,
# which lie in an Array.

from libc.stdint cimport uint8_t, uint32_t

from doc2struct._fast.core.casing cimport is_minor_word
from doc2struct._fast.core.chars cimport (
    char_at, char_size, char_start, is_alphanumeric, is_letter, is_lower, is_upper,
)
from doc2struct._fast.core.instructions cimport BOLD, ITALIC, UNDERLINE
from doc2struct._fast.core.scan cimport find_between_padded, find_padded, starts_with


cdef enum:
    EMPHASIS = BOLD | ITALIC | UNDERLINE
    EN_DASH = 0x2013
    EM_DASH = 0x2014
    ELLIPSIS = 0x2026
    MINUS = 0x2212


cdef inline bint is_dash(uint32_t code) noexcept nogil:
    return code == c'-' or 0x2010 <= code <= 0x2015 or code == MINUS


cdef inline bint has_word(const uint8_t* at, const uint8_t* end) noexcept nogil:
    while at < end:
        if is_alphanumeric(char_at(at)):
            return True
        at += char_size(at[0])
    return False


cdef inline bint has_digit(const uint8_t* at, const uint8_t* end) noexcept nogil:
    return find_between_padded(at, end, c'0', c'9') < end


cdef inline bint has_letters(const uint8_t* at, const uint8_t* end, int count) noexcept nogil:
    while at < end and count:
        count -= is_letter(char_at(at)) != 0
        at += char_size(at[0])
    return count == 0


cdef inline bint has_more_words_than(
    const uint8_t* at, const uint8_t* end, int count
) noexcept nogil:
    while at < end and count:
        count -= at[0] == c' '
        at += 1
    return count == 0


cdef inline bint starts_in_lower_case(const uint8_t* at, const uint8_t* end) noexcept nogil:
    """As the middle of a sentence does, but not a name such as "eBook"."""
    if at == end or not is_lower(char_at(at)):
        return False
    at += char_size(at[0])
    return at == end or not is_upper(char_at(at))


cdef inline uint32_t last_char(const uint8_t* start, const uint8_t* end) noexcept nogil:
    return char_at(char_start(end - 1)) if end > start else 0


cdef inline uint32_t closing_mark(const uint8_t* start, const uint8_t* end) noexcept nogil:
    """The last character within any closing quotes and brackets."""
    cdef uint32_t last
    while (last := last_char(start, end)) in (c')', c']', c'"', c"'", 0xBB, 0x2019, 0x201D):
        end = char_start(end - 1)
    return last


cdef inline bint ends_sentence(const uint8_t* start, const uint8_t* end) noexcept nogil:
    # The others are the Arabic question mark, and full stops of Urdu, Devanagari and Chinese.
    return closing_mark(start, end) in (c'.', c'!', c'?', 0x61F, 0x6D4, 0x964, 0x3002)


cdef inline bint breaks_off(const uint8_t* start, const uint8_t* end) noexcept nogil:
    """Whether the line ends where a sentence could not."""
    cdef uint32_t last = closing_mark(start, end)
    return is_alphanumeric(last) or last in (c',', c'%', c'$', c'&', c'/') or is_dash(last)


cdef inline bint is_bracketed(const uint8_t* start, const uint8_t* end) noexcept nogil:
    return end - start > 2 and start[0] in b"([" and (end - 1)[0] in b")]"


cdef inline bint ends_with_joining_word(const uint8_t* start, const uint8_t* end) noexcept nogil:
    """As no heading does, unless it goes on in the next line."""
    cdef const uint8_t* word = end
    if last_char(start, end) in b",;&":
        return True
    while word > start and (word - 1)[0] != c' ':
        word -= 1
    return word > start and end - word > 1 and is_minor_word(word, end - word)


cdef inline bint opens_with_joining_word(const uint8_t* text, const uint8_t* end) noexcept nogil:
    """As no heading does, unless it began in the line before."""
    return starts_with(text, end, b"of ") or starts_with(text, end, b"and ")


cdef inline bint has_check_box(const uint8_t* at, const uint8_t* end) noexcept nogil:
    while (at := find_padded(at, end, 0x98)) < end:  # the second byte of U+2600 to U+263F
        if 0x2610 <= char_at(char_start(at)) <= 0x2612:
            return True
        at += 1
    return False
