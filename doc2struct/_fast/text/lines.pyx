"""Splits text into lines, takes EDGAR's tags out, and lays each line on a grid of columns."""

cimport cython
from libc.stdint cimport INT32_MAX, UINT8_MAX, int32_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memset

from doc2struct._fast.core.array cimport PADDING, Array, extend, push, refuse, reserve
from doc2struct._fast.core.chars cimport (
    char_at, char_size, is_digit, is_invisible, is_letter, is_lower, is_space, is_upper,
)
from doc2struct._fast.core.scan cimport (
    LANES, Lanes, find_padded, first_lane, lanes_and, lanes_are, lanes_first, lanes_load,
    lanes_mask, lanes_or, lanes_unprintable, shortcuts, starts_with,
)
from doc2struct._fast.text.cursor cimport is_word, skip_spaces

cdef enum:
    LAST_TAB_STOP = 1024  # past this column a tab is one column wide, which bounds the shadows
    LONGEST_TAG = 10
    MOST_STOPS = 64


@cython.final
cdef class Lines:
    def __cinit__(self):
        self.lines = Array(sizeof(Line))
        self.pieces = Array(sizeof(Piece))
        self.stops = Array(sizeof(int32_t))
        self.shadows = Array(1)
        self.origins = Array(sizeof(int32_t))

    cdef int split(
        self, const uint8_t* text, Py_ssize_t size, bint sgml, int tab_size, bint page_is_empty
    ) except -1 nogil:
        cdef const uint8_t* at = text
        if size > INT32_MAX // 2:
            refuse("the document holds more than 1 GiB of text")
        self.text, self.size, self.sgml, self.tab_size = text, size, sgml, tab_size
        self.page_is_empty, self.has_tags, self.escapes_dashes = page_is_empty, False, False
        self.lines.count = self.pieces.count = self.stops.count = 0
        self.shadows.count = self.origins.count = 0
        memset(&self.next, 0, sizeof(Line))
        add_edge(self)
        while at < text + size:
            at = read_any_line(self, read_plain_lines(self, at) if shortcuts else at)
        add_edge(self)
        return point_to_chars(self)


cdef int add_edge(Lines lines) except -1 nogil:
    lines.next.tags |= TEXT_EDGE
    cdef Line* line = <Line*>push(lines.lines)
    line[0] = lines.next
    line.chars, line.shadow = b"", NO_SHADOW
    return 0


cdef int point_to_chars(Lines lines) except -1 nogil:
    lines.first = <Line*>lines.lines.data + 1
    lines.last = <Line*>lines.lines.data + lines.lines.count - 1
    cdef Line* line = lines.first
    while line < lines.last:
        if line.shadow != NO_SHADOW:
            line.chars = lines.shadows.data + line.shadow
        line += 1
    return 0


cdef inline Line* add_line(Lines lines) except NULL nogil:
    cdef Line* line = <Line*>push(lines.lines)
    line[0] = lines.next
    lines.next.tags = lines.next.blanks = 0
    lines.page_is_empty = False
    return line


cdef inline void add_blank(Lines lines) noexcept nogil:
    lines.next.blanks += lines.next.blanks < UINT8_MAX


cdef inline const uint8_t* skip_dash_escape(Lines lines, const uint8_t* at) noexcept nogil:
    """A document cut out of a signed submission keeps "- " before each line that starts with "-".

    Only an escaped rule proves that, since a list's item may start with a minus sign.
    """
    cdef const uint8_t* end = lines.text + lines.size
    if at[0] != c'-' or not starts_with(at, end, b"- -") or starts_with(at, end, b"- - - "):
        return at
    lines.escapes_dashes |= starts_with(at, end, b"- --")
    return at + 2 if lines.escapes_dashes else at


cdef inline Lanes gaps_at(const uint8_t* at) noexcept nogil:
    """Where three spaces, a bar or a pair of dots start, in printable ASCII."""
    cdef Lanes first = lanes_load(at), second = lanes_load(at + 1), third = lanes_load(at + 2)
    cdef Lanes spaces = lanes_are(lanes_or(first, lanes_or(second, third)), c' ')
    cdef Lanes dots = lanes_or(lanes_are(second, c'.'), lanes_are(third, c'.'))
    return lanes_or(
        lanes_or(spaces, lanes_are(first, c'|')), lanes_and(lanes_are(first, c'.'), dots)
    )


cdef inline bint has_gap(const uint8_t* at, const uint8_t* end) noexcept nogil:
    cdef Py_ssize_t size = end - at - ((end - 1)[0] == c'.')  # what follows is no part of the line
    while size > LANES:
        if lanes_mask(gaps_at(at)):
            return True
        at, size = at + LANES, size - LANES
    return lanes_mask(lanes_first(gaps_at(at), size)) != 0


cdef const uint8_t* read_plain_lines(Lines lines, const uint8_t* start) except NULL nogil:
    """Read lines of printable ASCII in place, and return where the first other one starts."""
    cdef const uint8_t* limit = lines.text + max(lines.size - PADDING - LANES, 0)
    cdef const uint8_t* origin
    cdef const uint8_t* end
    cdef Lanes lanes
    cdef uint64_t stops
    while start < limit:
        end = origin = skip_dash_escape(lines, start)
        while True:
            lanes = lanes_load(end)
            stops = lanes_mask(lanes_or(lanes_unprintable(lanes), lanes_are(lanes, c'<')))
            if stops:
                end += first_lane(stops)
                break
            end += LANES
            if end >= limit:
                return start
        if end[0] != c'\n' and end[0] != c'\r':
            break
        add_plain_line(lines, origin, end)
        start = end + 1 + (end[0] == c'\r' and end[1] == c'\n')
    return start


cdef inline int add_plain_line(
    Lines lines, const uint8_t* origin, const uint8_t* end
) except -1 nogil:
    cdef const uint8_t* first = skip_spaces(origin, end)
    if first == end:
        add_blank(lines)
        return 0
    while (end - 1)[0] == c' ':
        end -= 1
    cdef Line* line = add_line(lines)
    line.chars, line.shadow = first, NO_SHADOW
    line.start, line.end = first - lines.text, end - lines.text
    line.indent, line.right = first - origin, end - origin
    line.traits |= GAPPED * has_gap(first, end)
    return 0


cdef const uint8_t* read_any_line(Lines lines, const uint8_t* at) except NULL nogil:
    cdef const uint8_t* end = lines.text + lines.size
    cdef Line* line = NULL
    cdef int column = 0, size, tag, width
    cdef bint tagged = False
    cdef uint32_t code
    cdef uint8_t shown
    at = skip_dash_escape(lines, at)
    while at < end and at[0] != c'\n' and at[0] != c'\r' and at[0] != c'\f':
        code, size = char_at(at), char_size(at[0])
        tag = tag_at(at, end, &size) if code == c'<' and lines.sgml else 0
        shown, width = stand_in(code), 1
        if tag:
            tagged, width = True, size
            shown = c'*' if tag == NOTE_MARK else c' '
            size += note_tag(lines, tag, at, size, column)
        elif code == ESCAPE and colour_code_size(at, end):
            tagged, width, size = True, 0, colour_code_size(at, end)
        elif code == c'\t' and column < LAST_TAB_STOP:
            width = lines.tab_size - column % lines.tab_size
        elif code >= 0x80:
            width = 0 if is_invisible(code) or is_combining(code) else 1 + is_wide(code)
        if shown > c' ' and width and line == NULL:
            line = begin_shadow(lines, at, column)
        if line != NULL:
            extend_shadow(lines, line, at, size, shown, width)
        at += size
        column += width
    if line != NULL:
        finish_shadow(lines, line, tagged)
    elif not tagged:
        add_blank(lines)
    if at < end and at[0] == c'\f':
        start_page(lines)
    return at + (at < end) + (end - at > 1 and at[0] == c'\r' and at[1] == c'\n')


cdef Line* begin_shadow(Lines lines, const uint8_t* at, int column) except NULL nogil:
    cdef Line* line = add_line(lines)
    line.shadow, line.start, line.indent = lines.shadows.count, at - lines.text, column
    return line


cdef inline int extend_shadow(
    Lines lines, Line* line, const uint8_t* at, int size, uint8_t shown, int width
) except -1 nogil:
    cdef uint8_t* shadow = <uint8_t*>extend(lines.shadows, width)
    cdef int32_t* origins = <int32_t*>extend(lines.origins, width)
    cdef int index
    for index in range(width):
        shadow[index], origins[index] = shown, at - lines.text
    if shown > c' ' and width:
        if width == 2 and shown != c'-':
            shadow[0] = CASELESS  # so that one wide stop is not taken for a leader of dots
        line.right = line.indent + lines.shadows.count - line.shadow
    if shown > c' ' and (width or line.end == at - lines.text):
        line.end = at + size - lines.text
    return 0


cdef int finish_shadow(Lines lines, Line* line, bint tagged) except -1 nogil:
    lines.shadows.count = lines.origins.count = line.shadow + width_of(line)
    cdef const uint8_t* end = <uint8_t*>memset(reserve(lines.shadows, PADDING), c' ', PADDING)
    cdef const uint8_t* chars = end - width_of(line)
    line.traits |= HAS_TAGS * tagged | GAPPED * has_gap(chars, end)
    if find_padded(chars, end, c'\t') < end:
        line.traits |= GAPPED | HAS_TABS
    return 0


cdef inline uint8_t stand_in(uint32_t code) noexcept nogil:
    """The ASCII character that plays the same part in a layout."""
    if c' ' <= code < 0x7F or code == c'\t':
        return code
    if is_space(code):
        return c' '
    if is_letter(code):
        return c'q' if is_lower(code) else c'Q' if is_upper(code) else CASELESS
    if 0x2010 <= code <= 0x2015 or code in (0x2212, 0x2500, 0x2501):
        return c'-'
    if 0x2500 <= code <= 0x257F:
        return c'|' if code in (0x2502, 0x2503, 0x2551) else c'=' if code == 0x2550 else c'+'
    if 0xA2 <= code <= 0xA5 or 0x20A0 <= code <= 0x20BF:
        return c'$'
    if 0x2018 <= code <= 0x201F or code in (0xAB, 0xBB, 0x300C, 0x300D):
        return c'"'
    if code in (0x2026, 0x3002, 0xFF01, 0xFF1F, 0x61F, 0x964):
        return c'.'
    if 0x25A0 <= code <= 0x27BF or code in (0xB7, 0x2020, 0x2021, 0x2022, 0x2023, 0x2043):
        return c'*'
    return CASELESS


cdef inline bint is_combining(uint32_t code) noexcept nogil:
    return 0x300 <= code <= 0x36F or 0x200C <= code <= 0x200F or 0xFE00 <= code <= 0xFE0F


cdef bint is_wide(unsigned int code) noexcept nogil:
    """East Asian characters and emoji, which take two columns."""
    return code >= 0x1100 and (
        code <= 0x115F or 0x2E80 <= code <= 0xA4CF or 0xAC00 <= code <= 0xD7A3
        or 0xF900 <= code <= 0xFAFF or 0xFF01 <= code <= 0xFF60 or 0x1F300 <= code <= 0x1FAFF
        or 0x20000 <= code <= 0x3FFFD
    )


cdef int tag_at(const uint8_t* at, const uint8_t* end, int* size) noexcept nogil:
    cdef bint closes = end - at > 1 and at[1] == c'/'
    cdef const uint8_t* name = at + 1 + closes
    cdef int length = 0, tag = 0
    while name + length < end and length < LONGEST_TAG and name[length] != c'>':
        length += 1
    if name + length >= end or name[length] != c'>':
        return 0
    cdef const uint8_t* name_end = name + length
    if is_word(name, name_end, b"c") or is_word(name, name_end, b"s"):
        tag = IGNORED_TAG if closes else COLUMN_MARKS
    elif is_word(name, name_end, b"page"):
        tag = IGNORED_TAG if closes else NEW_PAGE
    elif is_word(name, name_end, b"table"):
        tag = TABLE_END if closes else TABLE_START
    elif is_word(name, name_end, b"caption"):
        tag = IGNORED_TAG if closes else CAPTION_START
    elif is_word(name, name_end, b"fn"):
        tag = NOTES_END if closes else NOTES_START
    elif is_word(name, name_end, b"r") or is_word(name, name_end, b"legend"):
        tag = IGNORED_TAG
    elif 2 <= length <= 3 and name[0] | 0x20 == c'f':
        if is_digit(name[1]) and is_digit(name[length - 1]):
            tag = IGNORED_TAG if closes else NOTE_MARK
    if tag:
        size[0] = name + length + 1 - at
    return tag


cdef int colour_code_size(const uint8_t* at, const uint8_t* end) noexcept nogil:
    cdef int size = 2
    if not starts_with(at, end, b"\x1b["):
        return 0
    while at + size < end and (is_digit(at[size]) or at[size] == c';'):
        size += 1
    return size + 1 if at + size < end and at[size] in b"mK" else 0


cdef void start_page(Lines lines) noexcept nogil:
    lines.next.page += 1
    lines.next.tags |= NEW_PAGE
    lines.page_is_empty = True


cdef int note_tag(Lines lines, int tag, const uint8_t* at, int size, int column) except -1 nogil:
    """Pass a tag on to the line to come. Returns how many bytes after it belong to it."""
    cdef Line* line = &lines.next
    lines.has_tags = True
    if tag == COLUMN_MARKS:
        add_stop(lines, column)
    elif tag == NOTES_START:
        line.traits |= IN_NOTES
    elif tag & (TABLE_START | TABLE_END | CAPTION_START | NOTES_END | NEW_PAGE):
        line.traits &= ~IN_NOTES
    if tag & (TABLE_START | CAPTION_START | COLUMN_MARKS):
        line.traits |= IN_TABLE
    elif tag == TABLE_END:
        line.traits &= ~IN_TABLE
    line.tags |= tag & UINT8_MAX
    if tag != NEW_PAGE:
        return 0
    if not lines.page_is_empty:
        start_page(lines)
    return counter_size(at + size, lines.text + lines.size)


cdef int add_stop(Lines lines, int column) except -1 nogil:
    if not lines.next.tags & COLUMN_MARKS:
        lines.next.stops = lines.stops.count
        (<int32_t*>push(lines.stops))[0] = 0
    elif column and lines.stops.count - lines.next.stops < MOST_STOPS:
        (<int32_t*>push(lines.stops))[0] = 0
        (<int32_t*>lines.stops.data)[lines.stops.count - 2] = column
    return 0


cdef int counter_size(const uint8_t* start, const uint8_t* end) noexcept nogil:
    """The size of the sheet number that may follow <PAGE>, which is no part of the page."""
    cdef const uint8_t* at = start
    while at < end and at[0] in b" \t":
        at += 1
    while at < end and is_digit(at[0]):
        at += 1
    while at < end and at[0] in b" \t":
        at += 1
    return at - start if at == end or at[0] in b"\r\n" else 0
