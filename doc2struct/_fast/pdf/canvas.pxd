# What a page's content draws, before glyphs become words. Both the content-stream reader and
# PyMuPDF's extraction draw here. Coordinates are those of the page as displayed.

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t

from doc2struct._fast.core.array cimport Array
from doc2struct._fast.pdf.geometry cimport Box, Matrix, height, width
from doc2struct._fast.pdf.page cimport Page


cdef enum:
    WHITE_COLOR = 0xFFFFFF
    PART = 0x400000  # in a glyph's code: more text of the glyph before it
    APART = 0x800000  # in a glyph's code: it starts a word even with no gap before it
    CODE = PART - 1  # the character in a glyph's code
    MAX_GLYPHS = 2_000_000  # a page
    FIRST_MARK = 0x300  # of the combining accents; no character before it needs special care
    LAST_MARK = 0x36F

cdef struct Pen:
    float dx, dy  # the baseline's direction, of length 1
    float size
    uint32_t color
    uint32_t flags  # those of a word
    int32_t element
    uint16_t font
    uint16_t role

cdef struct Glyph:
    float x, y  # its origin on the baseline
    float advance
    uint32_t code  # a character or NOTHING, perhaps with PART or APART
    int32_t pen

cdef enum Verb:
    MOVE, LINE, CURVE

cdef struct Point:
    float x, y
    Verb verb  # how the path gets here; control points are CURVE too

# An opaque rectangle, drawn after this many glyphs.
cdef struct Cover:
    Box box
    Py_ssize_t glyphs


@cython.final
cdef class Canvas:
    cdef readonly Page page  # takes rules, fills, shapes and pictures at once
    cdef Array glyphs  # Glyph
    cdef Array pens  # Pen
    cdef Array path  # Point
    cdef Py_ssize_t subpath  # where the last one starts in `path`
    cdef readonly double painted  # the area of all that is painted, however much of it overlaps
    cdef Array covers  # Cover
    cdef Array backdrops  # Box: all that is painted in another colour than white

    cdef int32_t add_pen(self, const Pen* pen) except -1
    # One glyph that stands for any number of characters.
    cdef int add_cluster(self, Glyph glyph, str text) except -1
    # Gives the glyphs from `first` on the text that the file says they stand for.
    cdef int replace_text(self, Py_ssize_t first, str text) except -1
    cdef int add_image(self, Box box, int32_t number, str alt) except -1
    cdef int add_backdrop(self, Box box) except -1
    cdef int add_box(self, Box box, uint32_t color, bint hides) except -1
    cdef int add_shape(self, Box box) except -1
    # Moves the glyphs, covers and backdrops by a rotation.
    cdef void transform(self, const Matrix* by) noexcept


cdef float THIN  # points; a filled box no thicker than this is a rule

cdef uint8_t turn_of(const Pen* pen) noexcept


cdef inline bint is_thin(Box box) noexcept:
    return min(width(box), height(box)) <= THIN
