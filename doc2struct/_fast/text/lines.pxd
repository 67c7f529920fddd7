# A text as lines on a grid of fixed-width columns. Blank lines and EDGAR's tags are not lines:
# they are noted on the line that follows them.

cimport cython
from libc.stdint cimport int32_t, uint8_t

from doc2struct._fast.core.array cimport Array


cdef enum Kind:
    TEXT
    ROW  # has gaps such as stand between a table's cells
    RULE  # drawn with dashes or the like
    BOXED  # has bars between its cells
    CODE

# What stands before a line.
cdef enum Tag:
    NEW_PAGE = 1
    TABLE_START = 2
    TABLE_END = 4
    CAPTION_START = 8
    COLUMN_MARKS = 16
    NOTES_START = 32
    NOTES_END = 64
    TEXT_EDGE = 128
    NOTE_MARK = 256  # <F1>; this and the next are never noted on a line
    IGNORED_TAG = 512
    BOUNDARY = NEW_PAGE | TABLE_START | TABLE_END | CAPTION_START | NOTES_START | TEXT_EDGE

cdef enum Trait:
    IN_TABLE = 1  # by its tags
    IN_NOTES = 2
    GAPPED = 4  # has three spaces, two dots, a tab or a bar inside it
    HAS_TAGS = 8  # or terminal colour codes
    HAS_TABS = 16
    HAS_BAR = 32
    HAS_STROKES = 64  # underlines, beside its text, that belong to the line above
    RUNS_ON = 128  # looks wrapped in mid-sentence

cdef enum:
    CASELESS = 64  # "@", which stands in `chars` for a letter without case
    NO_SHADOW = -1
    ESCAPE = 27

cdef struct Line:
    # One ASCII byte a column, from `indent` to `right`. Unless the line is plain ASCII, this is a
    # shadow, in which each character is replaced by one of its kind. PADDING bytes may follow.
    const uint8_t* chars
    Py_ssize_t shadow  # where that starts in `Lines.shadows` and `Lines.origins`
    int32_t start, end  # bytes into the text, without the white space around
    int32_t indent, right  # columns
    int32_t text_left  # the column after a list marker or section number, else `indent`
    int32_t page  # page breaks before it
    int32_t stops  # with COLUMN_MARKS, where their columns start in `Lines.stops`
    int32_t first_piece, piece_count  # in `Lines.pieces`; no pieces until it is split
    int32_t stub_pieces  # those of them that make up its first cell, if it has a second
    uint8_t blanks  # blank lines before it
    uint8_t kind, tags, traits, marker

# A stretch of a line between gaps. Strokes and lone bars are gaps too.
cdef struct Piece:
    int32_t left, right
    bint figure


@cython.final
cdef class Lines:
    cdef const uint8_t* text  # borrowed
    cdef Py_ssize_t size
    cdef bint sgml
    cdef int tab_size
    # The lines are first[0] to last[-1]. An empty line with TEXT_EDGE stands at each end, and
    # `first` has that tag too. They stay in place until the next `split`.
    cdef Line* first
    cdef Line* last
    cdef bint has_tags

    cdef Array lines  # Line
    cdef Array pieces  # Piece
    cdef Array stops  # int32_t: the columns of <C> marks; each line's end with a 0
    cdef Array shadows  # bytes
    cdef Array origins  # int32_t: for each byte of `shadows`, its character's place in the text
    cdef Line next  # what is known of the line to come
    cdef bint page_is_empty, escapes_dashes

    # `page_is_empty` says that nothing stands on the page yet, so <PAGE> would not start another.
    cdef int split(
        self, const uint8_t* text, Py_ssize_t size, bint sgml, int tab_size, bint page_is_empty
    ) except -1 nogil


# The EDGAR tag that starts at `at`, or 0. Sets its size in bytes.
cdef int tag_at(const uint8_t* at, const uint8_t* end, int* size) noexcept nogil

# The size in bytes of the terminal colour code that starts at `at`, or 0.
cdef int colour_code_size(const uint8_t* at, const uint8_t* end) noexcept nogil

cdef bint is_wide(unsigned int code) noexcept nogil


cdef inline const uint8_t* at_column(const Line* line, int column) noexcept nogil:
    return line.chars + (column - line.indent)


cdef inline int column_of(const Line* line, const uint8_t* at) noexcept nogil:
    return line.indent + (at - line.chars)


cdef inline uint8_t char_in(const Line* line, int column) noexcept nogil:
    """The character in any column, inside the line or not."""
    return at_column(line, column)[0] if line.indent <= column < line.right else c' '


cdef inline int width_of(const Line* line) noexcept nogil:
    return line.right - line.indent


cdef inline uint8_t last_char(const Line* line) noexcept nogil:
    return char_in(line, line.right - 1)


cdef inline bint is_attached(const Line* line) noexcept nogil:
    """Whether it stands directly under the line before."""
    return not line.blanks and not line.tags & BOUNDARY


cdef inline Piece piece_of(Lines lines, const Line* line, int index) noexcept nogil:
    return (<Piece*>lines.pieces.data)[line.first_piece + index]


cdef inline int32_t byte_of(Lines lines, const Line* line, int column) noexcept nogil:
    """Where a column's character starts in the text."""
    if column >= line.right:
        return line.end
    if line.shadow == NO_SHADOW:
        return line.start + column - line.indent
    return (<int32_t*>lines.origins.data)[line.shadow + column - line.indent]
