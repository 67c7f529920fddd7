from libc.stdint cimport int32_t, uint32_t

from doc2struct._fast.structure.draft cimport Block, Draft


cdef enum:
    DEEPEST = 64

# A title whose section is still open.
cdef struct Section:
    int32_t rank  # of its rule, or NONE
    uint32_t prominence
    uint32_t form  # of its number, or 0
    bint has_successor  # a later title carries its numbering on
    bint holds_peers  # titles in its own style stand under it, or under its predecessor
    bint starts_page
    int32_t only_page  # the one that it keeps to, or NONE
    Py_ssize_t row  # in the batch
    bint has_one_table  # before the next title

cdef struct Outline:
    Section sections[DEEPEST]
    int32_t depth  # open sections


# Learns what the whole document says of its titles' order.
cdef void prepare_nesting(Draft draft) noexcept nogil

# Closes the sections that a title ends, and returns its own, not yet opened.
cdef Section close_for(Draft draft, Outline* outline, const Block* title) noexcept nogil
