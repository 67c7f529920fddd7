# What a table cell holds: an amount, a year, or a mark that belongs to the amount beside it.

from libc.stdint cimport uint8_t, uint32_t

from doc2struct._fast.core.chars cimport char_at, char_size, is_ascii_letter, is_digit, is_upper
from doc2struct._fast.structure.wording cimport is_dash


cdef enum:
    LONGEST_AMOUNT = 32  # bytes
    LONGEST_MARK = 10
    LONGEST_NOTE_ID = 3


cdef inline bint is_currency(uint32_t code) noexcept nogil:
    return code == c'$' or 0xA2 <= code <= 0xA5 or 0x20A0 <= code <= 0x20C0


cdef inline const uint8_t* without_notes(const uint8_t* start, const uint8_t* end) noexcept nogil:
    """The end of a cell's text before any "(a)" or "*" that follows something else."""
    cdef const uint8_t* at
    while end - start > 1:
        at = end - 1
        if at[0] == c')':
            while at > start and at[0] != c'(' and end - at < LONGEST_NOTE_ID + 1:
                at -= 1
            if at[0] != c'(' or at == start or is_currency(char_at(start)) and at - start <= 4:
                break
        elif at[0] not in b" *":
            break
        end = at
    return end


cdef inline bint is_year(const uint8_t* start, const uint8_t* end) noexcept nogil:
    return (
        end - start >= 4 and (start[0] == c'1' and start[1] == c'9'
                              or start[0] == c'2' and start[1] == c'0')
        and is_digit(start[2]) and is_digit(start[3])
        and (end - start == 4 or not is_digit(start[4]) and start[4] not in b".,%")
    )


cdef inline bint is_amount(const uint8_t* at, const uint8_t* end) noexcept nogil:
    """A number with its marks, or a dash for none. A year is not an amount."""
    cdef uint32_t code
    cdef bint counts = False
    if end - at > LONGEST_AMOUNT or is_ascii_letter(at[0]) or is_year(at, end):
        return False
    end = without_notes(at, end)
    while at < end:
        code = char_at(at)
        if is_digit(code) or is_dash(code):
            counts = True
        elif not (code in b",.()% +x" or is_currency(code)):
            return False
        at += char_size(at[0])
    return counts


cdef inline bint is_opening_mark(const uint8_t* at, const uint8_t* end) noexcept nogil:
    """Such as "$", "(", "$(" or "US$"."""
    if end - at > LONGEST_MARK or is_digit((end - 1)[0]):
        return False
    cdef const uint8_t* start = at
    while at < end and at - start < 3 and at[0] < 0x80 and is_upper(at[0]):
        at += 1
    if at == end or at > start and not is_currency(char_at(at)):
        return False
    while at < end and (at[0] in b"( " or is_currency(char_at(at))):
        at += char_size(at[0])
    return at == end


cdef inline bint is_closing_mark(const uint8_t* at, const uint8_t* end) noexcept nogil:
    """Such as ")", "%", ")%" or "%(a)"."""
    if end - at > LONGEST_MARK or at[0] not in b")%":
        return False
    end = without_notes(at, end)
    while at < end and at[0] in b")% ":
        at += 1
    return at == end
