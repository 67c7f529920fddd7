# An array of structs seen as columns: what the Arrow and dict exports read.

from libc.stdint cimport UINT32_MAX, int32_t, uint8_t, uint32_t
from libc.string cimport memcpy

from doc2struct._fast.core.instructions cimport Place, Span


cdef enum Layout:
    INT16, INT32, INT64  # all held as int32, null if negative
    FLOAT  # never null
    FRACTION  # a float, null if negative
    BOX  # a Place
    STRING  # a Span in `text`
    STRINGS  # a Span in `strings`
    MATRIX  # a Span in `lists`

# A column's values stand `stride` bytes apart.
cdef struct Column:
    Layout layout
    const uint8_t* first
    Py_ssize_t stride

cdef struct Records:
    Py_ssize_t count, column_count
    const Column* columns
    const uint8_t* text
    const Span* strings  # in `text`
    const Span* lists  # in `strings`


cdef inline Span null_span() noexcept nogil:
    return Span(UINT32_MAX, 0)


cdef inline bint is_null(Span span) noexcept nogil:
    return span.start == <uint32_t>UINT32_MAX


cdef inline int32_t first_word(const uint8_t* value) noexcept nogil:
    cdef int32_t word
    memcpy(&word, value, sizeof(word))
    return word


cdef inline bint holds_null(Layout layout, const uint8_t* value) noexcept nogil:
    """The sign bit tells for a number, and for a Span, since none starts past INT32_MAX."""
    if layout == BOX:
        return (<const Place*>value).x1 < (<const Place*>value).x0
    return layout != FLOAT and first_word(value) < 0
