# What one page shows, as flat arrays: all that layout knows of a PDF page or a scan.
#
# Coordinates are points from the top left of the crop box, with y growing downwards, on the page
# turned so that most of its text reads level. `place_of` leads back to the page as displayed.

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t

from doc2struct._fast.core.array cimport Array
from doc2struct._fast.core.instructions cimport Place, Span
from doc2struct._fast.pdf.geometry cimport Box, Matrix, transformed


# Besides these, `Word.flags` holds the instructions' BOLD, ITALIC, SUPERSCRIPT and ARTIFACT.
cpdef enum WordFlag:
    STYLE_FLAGS = 0xFFFFFF  # the bits that mean the same in a `Style`
    MONOSPACE = 0x1000000
    SPACE_BEFORE = 0x2000000  # the file draws a space, or leaves a gap, before the word
    JOINED = 0x4000000  # goes on from the word before it in another style, with no gap
    RIGHT_TO_LEFT = 0x8000000  # holds letters of a right-to-left script
    SOFT_HYPHEN = 0x10000000  # ends in a "-" that the file marks as a mere line-end hyphen
    INVISIBLE = 0x20000000  # leaves no ink; such a word is dropped, or kept without this flag

cdef enum:
    UNKNOWN_COLOR = 0x808081  # of patterns, shadings, palettes and slivers of images

# The way that a word's baseline runs.
cdef enum Turn:
    LEVEL, DOWNWARDS, UPSIDE_DOWN, UPWARDS, SLANTED

# What a tagged PDF says of content. ROLE_H1 to ROLE_H6 equal the block tags H1 to H6.
cpdef enum Role:
    NO_ROLE, ROLE_H1, ROLE_H2, ROLE_H3, ROLE_H4, ROLE_H5, ROLE_H6
    ROLE_PARAGRAPH, ROLE_LIST_LABEL, ROLE_LIST_BODY, ROLE_HEADER_CELL, ROLE_CELL
    ROLE_CAPTION, ROLE_FIGURE, ROLE_NOTE, ROLE_CONTENTS, ROLE_CODE

# Glyphs in one style on one baseline, with no space or gap among them.
cdef struct Word:
    Box box  # level words reach 0.8 sizes above the baseline and 0.2 below
    float baseline  # its y; its x for a word that runs upwards or downwards
    float size  # of the font, in points
    Span text  # in `Page.text`: UTF-8 in logical order, never empty
    uint32_t flags
    uint32_t color  # 0xRRGGBB
    int32_t link  # in `Page.strings`; 0 for none
    int32_t element  # the same for all words of one tagged paragraph, heading or cell; else 0
    float confidence  # of OCR, 0 to 1; else NONE
    uint16_t font  # the same for one typeface throughout the document
    uint8_t turn  # Turn
    uint8_t role  # Role

# A level or upright stroke, or a filled box thin enough to be one. The box has its thickness.
# The sides of a stroked rectangle are four rules. Pieces are not joined.
cdef struct Rule:
    Box box
    uint32_t color

# A filled rectangle, perhaps with round corners.
cdef struct Fill:
    Box box
    uint32_t color

cdef struct Picture:
    Box box
    int32_t src, alt  # in `Page.strings`; 0 for none
    int32_t image  # its object's number; 0 if it has none


@cython.final
cdef class Page:
    cdef readonly int32_t number  # from 1
    cdef readonly float width, height
    cdef Matrix to_display
    cdef readonly bint scanned  # the words come from OCR, so their sizes are estimates
    cdef bint has_right_to_left  # some word does
    cdef readonly Py_ssize_t characters, unmapped  # drawn; those of them with no known meaning

    # All in the order drawn. Layout may reorder and change them.
    cdef Array words  # Word
    cdef Array rules  # Rule
    cdef Array fills  # Fill
    cdef Array pictures  # Picture: images and, on request, drawings; not the image of a scan
    cdef Array shapes  # Box, of each path with curves or slanted lines, as charts have

    cdef Array text
    cdef Array strings  # Span, in `text`; the first is empty

    cpdef begin(self, int32_t number, float width, float height)
    cpdef int32_t add_string(self, str text) except -1
    # Turns the page, but not its words, so that text with this Turn is level. Returns the turning.
    cdef Matrix turn_back(self, int turn) noexcept
    # Moves all but the words.
    cdef void transform_drawings(self, const Matrix* by) noexcept nogil


# How far a level word's box reaches above and below its baseline, in font sizes.
cdef float ASCENT, DESCENT


cdef inline bint is_right_to_left(uint32_t code) noexcept nogil:
    """Whether the character lies in the blocks that Unicode keeps for right-to-left scripts."""
    return (
        0x590 <= code <= 0x8FF or 0xFB1D <= code <= 0xFDFF or 0xFE70 <= code <= 0xFEFC
        or 0x10800 <= code <= 0x10FFF or 0x1E800 <= code <= 0x1EFFF
    )


cdef inline Place place_of(Page page, Box box, float confidence) noexcept nogil:
    """Where a box lies on the page as displayed, for `Writer.place`."""
    box = transformed(box, &page.to_display)
    return Place(box.x0, box.y0, box.x1, box.y1, confidence)
