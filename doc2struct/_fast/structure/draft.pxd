# A document between instructions and rows: blocks, which each pass tells more about.

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t

from doc2struct._fast.core.array cimport Array, append
from doc2struct._fast.core.instructions cimport H1, H6, NONE, Instructions, Run, Span, StringId
from doc2struct._fast.structure.markers cimport Marker, read_heading_number
from doc2struct._fast.structure.plan cimport HeaderRule, Plan


cdef enum Kind:
    TEXT, TITLE, TABLE, PICTURE, REDUNDANT
    FIRST_ITEM  # of a list
    # The rest go into the row of another block.
    ITEM, PREAMBLE, NOTE, POSTAMBLE
    JOINED  # reached through an earlier block's `next`

cdef enum Trait:
    AFTER_BREAK = 1  # only a forced line break parts it from the block before
    STARTS_PAGE = 2  # or, in a document that marks no pages, seems to
    NEAR_PAGE_TOP = 4
    RUN_IN = 8  # a heading that opens its paragraph
    SENTENCE = 16  # a heading in the form of one
    IN_CELLS = 32  # made of several cells of a row
    JOINS_TIGHTLY = 64  # no space parts it from the block that it continues
    HAS_SUCCESSOR = 128  # a numbered title whose next number comes later
    IS_CONTENTS = 256  # a table that lists headings
    CLOSED = 512  # it ends as a sentence does
    SUBSTANCE = 1024  # prose, a list or a table
    IN_SERIES = 2048  # its number and style fill a gap among numbered titles
    IS_LETTER = 4096  # its "I", "V" or "X" follows the letter before, so it is no numeral
    UNDERLINE_LOWERS = 8192  # a title of a document that underlines its lesser headings

# What decided a title or a redundant block.
cdef enum Reason:
    NO_REASON, BY_HEADER_RULE, BY_FURNITURE_RULE, BY_TAG, BY_STYLE
    AS_ARTIFACT, AS_RUNNING_LINE, AS_CONTINUED, AS_REPEATED_HEADING

cdef struct Block:
    Span text  # in the instructions' text
    int32_t first_run, end_run
    uint32_t styles  # flags that all of its words have
    uint32_t flags  # flags that any of its runs has
    float font_size, indent
    int32_t page, page_end
    int32_t next  # the block that continues it, or 0
    int32_t detail  # a Table, a rule, or an item's depth
    Span hits  # of a title's header rule, in the Matcher's hits
    Marker marker
    uint32_t marker_size  # bytes of a bullet or of a note's id
    uint16_t tag, list_depth
    uint16_t traits
    uint8_t kind, reason
    bint is_link  # all of it

cdef enum Axis:
    ROWS, COLUMNS

# A cell with text. It covers the lines from `start` up to `end` on each Axis.
cdef struct Cell:
    int32_t start[2]
    int32_t end[2]
    Span text
    int32_t first_run, end_run
    int32_t row_end  # on a row's first cell, until the table is cleaned: the next row's first
    uint32_t styles, flags
    uint8_t tight  # whether it is a number whose marks stand apart in `text`
    uint8_t note_size  # bytes at its end that were a note's id in a cell of their own

cdef struct Table:
    int32_t first_cell, end_cell
    int32_t size[2]
    int32_t header_rows
    uint32_t changed_by  # a bit for each Step
    bint has_row_spans
    bint ragged, merges_header, header_is_plain
    bint repeats_header  # of the table that it continues


@cython.final
cdef class Draft:
    cdef Instructions instructions
    cdef Plan plan
    cdef const Run* runs
    cdef const uint8_t* text
    cdef Array blocks, cells, tables
    cdef Array linked_runs  # the int32 indexes of those with a link or an anchor
    cdef float body_size  # the font size of most of the prose
    cdef uint32_t body_styles  # which are therefore no emphasis
    # Working space. Nothing in it outlives a pass.
    cdef Array spare_blocks, scratch, more_scratch

    cdef int begin(self, Instructions instructions, Plan plan) except -1


# A paragraph of the runs from `first` up to `end`.
cdef void describe(Draft draft, Block* block, int32_t first, int32_t end) noexcept nogil
# Cuts a block after `size` bytes, less any space there, and describes the rest.
cdef void split(Draft draft, Block* block, Py_ssize_t size, Block* rest) noexcept nogil
# The bytes that a paragraph opens with in bold, italics or underlined, before plainer text.
cdef Py_ssize_t lead_size(Draft draft, const Block* block) noexcept nogil


cdef inline Block* blocks_of(Draft draft) noexcept nogil:
    return <Block*>draft.blocks.data


cdef inline const uint8_t* text_of(Draft draft, const Block* block) noexcept nogil:
    return draft.text + block.text.start


cdef inline const uint8_t* end_of(Draft draft, const Block* block) noexcept nogil:
    return draft.text + block.text.start + block.text.size


cdef inline Table* table_of(Draft draft, const Block* block) noexcept nogil:
    return <Table*>draft.tables.data + block.detail


cdef inline Cell* cells_of(Draft draft) noexcept nogil:
    return <Cell*>draft.cells.data


cdef inline uint32_t span_end(Span span) noexcept nogil:
    return span.start + span.size


cdef inline bint is_small(Draft draft, const Block* block) noexcept nogil:
    return block.font_size < draft.body_size * 0.94


cdef inline bint is_large(Draft draft, const Block* block) noexcept nogil:
    return block.font_size > draft.body_size * 1.12


cdef inline bint is_set_aside(const Block* block) noexcept nogil:
    return block.kind == REDUNDANT or block.kind == JOINED


cdef inline Py_ssize_t following(Draft draft, Py_ssize_t index) noexcept nogil:
    """The next block that a reader reads, or the number of blocks."""
    index += 1
    while index < draft.blocks.count and is_set_aside(blocks_of(draft) + index):
        index += 1
    return index


cdef inline Py_ssize_t preceding(Draft draft, Py_ssize_t index) noexcept nogil:
    """The block that a reader read last, or -1."""
    index -= 1
    while index >= 0 and is_set_aside(blocks_of(draft) + index):
        index -= 1
    return index


cdef inline Block* last_piece(Draft draft, Block* block) noexcept nogil:
    while block.next:
        block = blocks_of(draft) + block.next
    return block


cdef inline void set_redundant(Block* block, Reason reason) noexcept nogil:
    block.kind, block.reason = REDUNDANT, reason


cdef inline Span header_text(Draft draft, const Table* table) noexcept nogil:
    """The text of a table's header cells, of which it must have some."""
    cdef const Cell* cells = cells_of(draft)
    cdef int32_t last = table.first_cell
    while last + 1 < table.end_cell and cells[last + 1].start[<int>ROWS] < table.header_rows:
        last += 1
    cdef uint32_t start = cells[table.first_cell].text.start
    return Span(start, span_end(cells[last].text) - start)


cdef inline Span string_of(Draft draft, StringId string) noexcept nogil:
    """In the instructions' `string_bytes`."""
    return (<Span*>draft.instructions.strings.data)[string]


cdef inline bint has_heading_tag(const Block* block) noexcept nogil:
    return H1 <= block.tag <= H6


cdef inline const HeaderRule* header_rule(Draft draft, int32_t index) noexcept nogil:
    return <HeaderRule*>draft.plan.header_rules.data + index


cdef inline int32_t rank_of(Draft draft, const Block* title) noexcept nogil:
    return header_rule(draft, title.detail).rank if title.reason == BY_HEADER_RULE else NONE


cdef inline Marker number_of(Draft draft, const Block* block) noexcept nogil:
    return read_heading_number(block.marker, text_of(draft, block), end_of(draft, block))


cdef inline int adopt_spare_blocks(Draft draft, Py_ssize_t copied) except -1 nogil:
    """A pass that adds blocks builds them in `spare_blocks`, and has `copied` so many there."""
    append(draft.spare_blocks, blocks_of(draft) + copied, draft.blocks.count - copied)
    draft.blocks.data, draft.spare_blocks.data = draft.spare_blocks.data, draft.blocks.data
    draft.blocks.count = draft.spare_blocks.count
    draft.blocks.capacity, draft.spare_blocks.capacity = (
        draft.spare_blocks.capacity, draft.blocks.capacity
    )
    draft.spare_blocks.count = 0
    return 0
