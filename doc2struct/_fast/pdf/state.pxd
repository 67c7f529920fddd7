# The state of a content stream's interpreter.

from cpython.object cimport PyObject
from libc.stdint cimport int32_t, uint16_t, uint32_t

from doc2struct._fast.pdf.geometry cimport Box, Matrix
from doc2struct._fast.pdf.page cimport UNKNOWN_COLOR


cdef enum:
    MAX_NESTING = 100_000  # of saved states, and of marked content

cdef enum Space:
    DEVICE  # grey, RGB or CMYK, by the number of operands
    TINT
    OTHER

cdef struct Ink:
    uint32_t color
    Space space
    float alpha

# The graphics state, which `q` saves and `Q` restores.
cdef struct State:
    Matrix ctm  # to the page as displayed
    Box clip
    bint clip_is_box
    bint blends  # a blend mode or soft mask lets what lies below show through
    Ink fill, stroke
    float line_width
    PyObject* font  # a Font that the reader keeps alive, or NULL
    float font_size, char_space, word_space, stretch, leading, rise
    int render_mode

# What the open marked-content sequences say.
cdef struct Marking:
    uint32_t flags  # ARTIFACT
    int32_t element
    uint16_t role
    bint hidden  # optional content that is switched off
    PyObject* alt  # a str that the reader keeps alive, or NULL


cdef inline uint32_t color_byte(float part) noexcept:
    return 255 if part >= 1 else <uint32_t>(part * 255 + 0.5) if part > 0 else 0


cdef inline uint32_t packed_color(float red, float green, float blue) noexcept:
    return color_byte(red) << 16 | color_byte(green) << 8 | color_byte(blue)


cdef inline void set_color(Ink* ink, const float* parts, int count) noexcept:
    cdef float light
    if ink.space == TINT and count == 1:
        ink.color = packed_color(1 - parts[0], 1 - parts[0], 1 - parts[0])
    elif ink.space == DEVICE and count == 1:
        ink.color = packed_color(parts[0], parts[0], parts[0])
    elif ink.space == DEVICE and count == 3:
        ink.color = packed_color(parts[0], parts[1], parts[2])
    elif ink.space == DEVICE and count == 4:
        light = 1 - parts[3]
        ink.color = packed_color(
            (1 - parts[0]) * light, (1 - parts[1]) * light, (1 - parts[2]) * light
        )
    else:
        ink.color = UNKNOWN_COLOR
