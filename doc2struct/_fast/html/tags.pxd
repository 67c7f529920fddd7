cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from doc2struct._fast.core.array cimport Array
from doc2struct._fast.core.memos cimport Memos
from doc2struct._fast.core.scan cimport (
    LANES, Lanes, first_lane, lanes_add, lanes_are, lanes_first, lanes_hash, lanes_load, lanes_mask,
    lanes_of, read_ahead,
)
from doc2struct._fast.html.context cimport Inheritance
from doc2struct._fast.html.effects cimport Slice, is_html_space
from doc2struct._fast.html.elements cimport Element
from doc2struct._fast.html.sheet cimport Sheet


# What stays known of an element while it is open.
cdef struct Identity:
    uint64_t name
    uint32_t traits
    uint8_t role, family
    uint8_t name_size  # LANES or more if its end tag is never to be matched at a glance
    uint8_t numbering  # a list's type: "1", "a", "A", "i" or "I"

# A start tag, read.
cdef struct Tag:
    Inheritance inheritance
    Identity identity
    float width, top  # px
    int32_t number  # a list's start or an item's value; 0 if absent
    uint16_t row_span, col_span

# The attributes that differ from one tag to the next; a tag with any is not memoized.
cdef struct Details:
    Slice id, name, href, src, alt

cdef struct Attribute:
    Slice name, value


@cython.final
cdef class TagReader:
    cdef object options
    cdef bint hide_hidden_attr, hide_visibility
    cdef int max_span
    cdef const uint8_t* end  # of the document
    cdef const uint8_t* last_load  # the last place from which LANES bytes may be read
    cdef const uint8_t* after  # the last tag read; NULL if the document ends within it
    cdef Details details  # of the last tag read, if it has any

    cdef Memos tag_memos, style_memos
    cdef Tag tag, number_fact
    cdef Element element
    cdef Array decoded
    cdef Sheet sheet

    cdef int begin(self, const uint8_t* start, const uint8_t* end, object options) except -1
    # `close` is the first ">", which may yet prove to be quoted, or NULL to remember nothing.
    cdef const Tag* parse(
        self, const uint8_t* start, const uint8_t* close, uint64_t hash
    ) except NULL nogil
    # Takes in the content of the <style> whose "<" is at `tag`.
    cdef int add_sheet(self, const uint8_t* tag, Slice content) except -1 nogil
    # An attribute's value with its references decoded, valid until the next call.
    cdef int decode(self, Slice* value) except -1 nogil
    cdef int _apply(self, int attribute, Slice value) except -1 nogil
    cdef int _apply_style(self, Slice value, bint padded) except -1 nogil

    cdef inline const Tag* read(self, const uint8_t* start) except NULL nogil:
        """The start tag whose "<" is at `start`, valid until the next call."""
        cdef const uint8_t* at = start
        cdef Lanes lanes, total = lanes_of(0)
        cdef uint64_t closes, hash
        cdef int size
        cdef const Tag* tag
        while True:
            if at > self.last_load:
                return self.parse(start, NULL, 0)
            read_ahead(at)
            lanes = lanes_load(at)
            closes = lanes_mask(lanes_are(lanes, c'>'))
            if closes:
                break
            total = lanes_add(total, lanes)
            at += LANES
        size = first_lane(closes)
        at += size
        hash = lanes_hash(lanes_add(total, lanes_first(lanes, size)))
        tag = <const Tag*>self.tag_memos.find(start, at - start, hash)
        if tag == NULL:
            return self.parse(start, at, hash)
        self.after = at + 1
        return tag


# Reads one attribute and returns where the next may start. At the tag's ">" or the document's
# end it leaves `name.start` NULL.
cdef const uint8_t* read_attribute(
    const uint8_t* at, const uint8_t* end, Attribute* attribute
) noexcept nogil


cdef inline Py_ssize_t length_of(Slice value) noexcept nogil:
    return value.end - value.start


cdef inline const uint8_t* name_end(const uint8_t* at, const uint8_t* end) noexcept nogil:
    while at < end and (at[0] > c'>' or not (is_html_space(at[0]) or at[0] in b"/>")):
        at += 1
    return at
