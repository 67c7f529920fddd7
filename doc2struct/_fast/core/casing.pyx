"""Tells CAPITALS and Title Case from the case of a sentence."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from doc2struct._fast.core.chars cimport char_at, char_size, is_alphanumeric, is_lower, is_upper
from doc2struct._fast.core.instructions cimport ALL_CAPS, PROPER_CASE
from doc2struct._fast.core.names cimport NameTable, add_name, find_name, padded_name_key
from doc2struct._fast.core.scan cimport (
    Lanes, count_between, lanes_are, lanes_before, lanes_below, lanes_between, lanes_first,
    lanes_load, lanes_mask, lanes_or, lanes_unless,
)

cdef enum:
    LONGEST_MINOR_WORD = 7

cdef NameTable minor_words
for minor_word in (
    b"a about after against among an and as at before between by de during for from in into its"
    b" of on or our over per than that the this through to under upon versus via vs with within"
).split():
    add_name(&minor_words, minor_word, True)


cdef bint is_minor_word(const uint8_t* word, Py_ssize_t size) noexcept nogil:
    return size <= LONGEST_MINOR_WORD and find_name(&minor_words, padded_name_key(word, size))


cdef uint32_t case_flags(const uint8_t* text, Py_ssize_t size) noexcept nogil:
    cdef const uint8_t* end = text + size
    cdef const uint8_t* word
    cdef bint any_upper = False, any_lower = False, word_start = True
    cdef uint32_t code
    while text < end:
        code = char_at(text)
        if is_lower(code):
            any_lower = True
            if word_start and not is_marker(text, end):
                word = text
                text += min(count_between(text, c'a', c'z'), end - text)
                while text < end and is_lower(char_at(text)):
                    text += char_size(text[0])
                if not any_upper or not is_minor_word(word, text - word):
                    return 0
                word_start = False
                continue
        any_upper |= is_upper(code)
        word_start = code == c' ' or (word_start and not is_alphanumeric(code))
        text += char_size(text[0])
        if not word_start and code < 0x80:
            text = skip_capitalized(text, end, &any_upper, &any_lower)
    if not any_upper:
        return 0
    return PROPER_CASE if any_lower else ALL_CAPS


cdef inline const uint8_t* skip_capitalized(
    const uint8_t* at, const uint8_t* end, bint* any_upper, bint* any_lower
) noexcept nogil:
    """Pass over the rest of a word, and the next ASCII ones that start in capitals or digits."""
    cdef Lanes lanes, starts, spaces
    cdef uint64_t stops = 0
    cdef Py_ssize_t size
    while at < end and not stops:
        lanes, starts = lanes_load(at), lanes_load(at + 1)
        starts = lanes_or(lanes_between(starts, c'A', c'Z'), lanes_between(starts, c'0', c'9'))
        spaces = lanes_unless(lanes_are(lanes, c' '), starts)
        stops = lanes_mask(lanes_or(spaces, lanes_below(lanes, 0)))
        size = min(lanes_before(stops), end - at)
        lanes = lanes_first(lanes, size)
        any_upper[0] |= lanes_mask(lanes_between(lanes, c'A', c'Z')) != 0
        any_lower[0] |= lanes_mask(lanes_between(lanes, c'a', c'z')) != 0
        at += size
    return at


cdef inline bint is_marker(const uint8_t* text, const uint8_t* end) noexcept nogil:
    """A letter that numbers something, as in "(a)", is no word."""
    return end - text > 1 and text[1] == c')'
