"""Tells source code and terminal output from running text."""

from libc.stdint cimport uint8_t, uint64_t

from doc2struct._fast.core.chars cimport is_ascii_letter, is_digit, is_lower, is_upper
from doc2struct._fast.core.scan cimport (
    Lanes, lanes_are, lanes_before, lanes_between, lanes_load, lanes_mask, lanes_or, starts_with,
)
from doc2struct._fast.text.lines cimport RULE, Line, at_column, char_in

cdef enum:
    CODE_SAMPLE = 200  # lines
    CODE_SHARE = 3  # one line in this many must look like code


cdef bint is_code(const Line* first, const Line* stop) noexcept nogil:
    cdef Py_ssize_t index, count = min(stop - first, CODE_SAMPLE), found = 0
    for index in range(count):
        found += first[index].kind != RULE and looks_like_code(first + index)
    return found and found * CODE_SHARE >= count


cdef bint looks_like_code(const Line* line) noexcept nogil:
    cdef const uint8_t* at = line.chars
    cdef const uint8_t* end = at_column(line, line.right)
    cdef uint8_t second = char_in(line, line.indent + 1)
    if (end - 1)[0] in b"{[\\" or at[0] == c'}' or (at[0] == c'<' and not is_upper(second)):
        return True
    if (at[0] == c'/' and second in b"/*") or starts_with(at, end, b">>>") or (
        at[0] in b"$#%" and is_lower(char_in(line, line.indent + 1 + (second == c' ')))
    ):
        return True
    while (at := find_sign(at + 1, end)) + 1 < end:
        if at[0] == c'=':
            if (at - 1)[0] != c'=' and at[1] != c'=':
                return True
        elif at[0] == c'(':
            # "holder(s)" is prose.
            if is_lower((at - 1)[0]) and not (end - at > 2 and at[2] == c')' or is_digit(at[1])):
                return True
        elif at[0] == c'_' or (at[0] == c':' and at[1] == c':'):
            if is_ascii_letter((at - 1)[0]) and (at[1] == c':' or is_ascii_letter(at[1])):
                return True
        elif at[0] == c'"' and at[1] == c':':
            return True
        elif at[0] == c'-' == at[1] and (at - 1)[0] == c' ' and end - at > 2 and is_lower(at[2]):
            return True
    return False


cdef inline const uint8_t* find_sign(const uint8_t* at, const uint8_t* end) noexcept nogil:
    """The next of the signs that `looks_like_code` asks about, or a place at or past `end`."""
    cdef Lanes lanes, signs
    cdef uint64_t mask = 0
    while at < end and not mask:
        lanes = lanes_load(at)
        signs = lanes_or(lanes_between(lanes, c':', c'='), lanes_between(lanes, c'"', c'('))
        mask = lanes_mask(lanes_or(signs, lanes_or(lanes_are(lanes, c'_'), lanes_are(lanes, c'-'))))
        at += lanes_before(mask)
    return at
