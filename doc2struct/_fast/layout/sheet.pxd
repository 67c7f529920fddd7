# A page as layout sees it: words gathered into phrases, phrases into lines, lines into blocks.
#
# A right-to-left page is mirrored first, so "left" is always where reading starts. Distances
# in the stages' constants are in ems, multiples of the font size, unless they say otherwise.

cimport cython
from libc.stdint cimport int32_t, uint16_t, uint32_t, uint8_t

from doc2struct._fast.core.array cimport Array, push
from doc2struct._fast.core.instructions cimport ARTIFACT
from doc2struct._fast.pdf.geometry cimport Box, near
from doc2struct._fast.pdf.page cimport Page, Word


cdef enum:
    FLUSH = 1  # points between two edges that are aligned
    SIZE_STEPS = 4  # to a point, in which font sizes are told apart
    SHORTEST_PROSE = 3  # lines

cdef enum Kind:
    PHRASE  # level words with no wide gap among them
    TURNED  # words that do not run level
    PICTURE
    GRID  # a table with drawn rows and columns
    OBSTACLE  # a rule, band or drawing: no gutter runs through it

cdef enum Trait:
    NUMERIC = 1  # an amount, or a dash or "n/a" in place of one
    YEAR = 2  # or a date
    INTEGER = 4  # at most four bare digits, or a small Roman numeral
    BULLETED = 8  # starts with a bullet
    MARKER = 16  # nothing but a bullet or an item's number
    NUMBERED = 32  # starts with an item's number, such as "2." or "(a)"
    LOWER_START = 64
    UPPER_START = 128
    LEADER = 256  # ends in a row of dots
    FLOWING = 512  # a line of wrapped prose
    LABEL = 1024  # part of a chart or drawing
    TAKEN = 2048  # placed already: in a grid or a margin
    BACKDROP = 4096  # a picture with text over it, or too small to shape the page
    DRAWN_BULLET = 8192  # follows a bullet that is a shape, not a character

cdef struct Item:
    Box box
    float baseline, size
    # A phrase's words, chained by `Sheet.next_word`; a picture's index; a grid's block.
    int32_t first, last
    int32_t words
    int32_t rank  # in the order drawn
    int32_t sweep, series  # the same within a table's row, and a table, as drawn; else 0
    uint32_t traits
    uint8_t kind

# A joined rule, or the edge of a band of colour.
cdef struct Stroke:
    float at  # y of a level stroke, x of an upright one
    float start, end
    bint is_edge, is_underline

cdef struct Line:
    Box box
    float baseline, size
    int32_t first, count  # in `Sheet.members`

cdef struct Cell:
    int32_t row, col, rows, cols
    int32_t first, count  # in `Sheet.lines`
    uint32_t flags

cdef enum BlockKind:
    PARAGRAPH, TABLE, FIGURE

cdef struct Block:
    Box box
    float left, right  # of its column
    float size
    int32_t first, count  # lines of a paragraph, cells of a table, or a picture's index
    int32_t column  # the same for the blocks of one stretch of a column
    uint32_t flags  # for its runs
    uint16_t tag
    uint8_t kind
    bint in_margin
    bint continues  # the paragraph before it, from another column


@cython.final
cdef class Sheet:
    cdef Page page
    cdef Word* words
    cdef const uint8_t* text
    cdef bint mirrored
    cdef bint has_contents  # a list of contents has been found on it
    cdef float body_size  # the page's most used font size
    cdef float leading  # the usual distance between the baselines of its prose, in ems
    cdef int32_t column_count

    cdef Array next_word  # int32_t, one a word
    cdef Array items  # Item; phrases come first, by baseline
    cdef Py_ssize_t phrase_count
    cdef Array drawn  # int32_t: the phrase of each rank
    cdef Array levels, uprights  # Stroke, by `at`
    cdef Array bands  # Fill: coloured boxes, joined along their rows
    cdef Array members  # int32_t: the items of each line, from the left
    cdef Array lines  # Line
    cdef Array cells  # Cell
    cdef Array blocks  # Block, in reading order
    cdef Array grids  # Block

    # Scratch space: `spare` for the functions below, the others for one stage at a time.
    cdef Array spare, indexes, marks, spare_items, spare_strokes, spare_blocks, boxes

    cdef int begin(self, Page page) except -1


cdef float NO_SPACE  # words nearer than this touch
cdef float INDENT  # the least that shows
cdef float RAISED_SIZE  # the largest raised mark, as a share of its line's size
cdef float WIDE_RULE  # the share of a table's width that a rule across it covers

# Stably sorts indexes by a float in the records that they point at; `key` is the first record's.
cdef int sort_by(
    Sheet sheet, int32_t* indexes, Py_ssize_t count, const float* key, Py_ssize_t record_size
) except -1 nogil
# Makes `sheet.indexes` the order of an array's records by such a key.
cdef int32_t* order_of(Sheet sheet, Array records, const float* key) except NULL nogil


cdef inline Item* item_at(Sheet sheet, Py_ssize_t index) noexcept nogil:
    return <Item*>sheet.items.data + index


cdef inline Item* drawn_at(Sheet sheet, Py_ssize_t rank) noexcept nogil:
    return item_at(sheet, (<int32_t*>sheet.drawn.data)[rank])


cdef inline Block* block_at(Sheet sheet, Py_ssize_t index) noexcept nogil:
    return <Block*>sheet.blocks.data + index


cdef inline int32_t word_after(Sheet sheet, int32_t word) noexcept nogil:
    """The next word of the same phrase, or -1."""
    return (<int32_t*>sheet.next_word.data)[word]


cdef inline int push_index(Array array, Py_ssize_t index) except -1 nogil:
    (<int32_t*>push(array))[0] = index
    return 0


cdef inline int add_item(Sheet sheet, Kind kind, Box box, int32_t first) except -1 nogil:
    (<Item*>push(sheet.items))[0] = Item(
        box, box.y1, sheet.body_size, first, first, 0, -1, 0, 0, 0, kind
    )
    return 0


cdef inline Block new_block(BlockKind kind, Box box, int32_t first, int32_t count) noexcept nogil:
    return Block(box, box.x0, box.x1, 0, first, count, -1, 0, 0, kind, False, False)


cdef inline bint same_size(Sheet sheet, float a, float b) noexcept nogil:
    # OCR guesses sizes from the ink, which varies from line to line.
    return near(a, b, max(a, b) * (0.22 if sheet.page.scanned else 0.06))


cdef inline Py_ssize_t first_reaching(
    const float* key, Py_ssize_t record_size, Py_ssize_t count, float value
) noexcept nogil:
    """The index of the first of `count` sorted records whose key is at least `value`."""
    cdef Py_ssize_t low = 0, high = count, half
    while low < high:
        half = (low + high) // 2
        if (<float*>(<char*>key + half * record_size))[0] < value:
            low = half + 1
        else:
            high = half
    return low


cdef inline Py_ssize_t first_phrase(Sheet sheet, float y) noexcept nogil:
    """The index of the first phrase whose baseline is at or below y."""
    return first_reaching(&item_at(sheet, 0).baseline, sizeof(Item), sheet.phrase_count, y)


cdef inline bint is_furniture(const Block* block) noexcept nogil:
    return block.in_margin or block.flags & ARTIFACT
