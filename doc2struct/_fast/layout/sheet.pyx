"""Holds a page's layout while it is worked out, and sorts its parts."""

cimport cython
from libc.stdint cimport int32_t
from libc.string cimport memcpy

from doc2struct._fast.core.array cimport Array, extend, reserve
from doc2struct._fast.pdf.geometry cimport Box
from doc2struct._fast.pdf.page cimport Fill, Page, Word

cdef enum:
    SHORT_RUN = 8  # sorted by insertion

NO_SPACE = 0.12
INDENT = 0.6
RAISED_SIZE = 0.85
WIDE_RULE = 0.85

cdef struct Keyed:
    float key
    int32_t index


@cython.final
cdef class Sheet:
    def __cinit__(self):
        self.next_word, self.drawn = Array(sizeof(int32_t)), Array(sizeof(int32_t))
        self.members, self.indexes = Array(sizeof(int32_t)), Array(sizeof(int32_t))
        self.items, self.spare_items = Array(sizeof(Item)), Array(sizeof(Item))
        self.levels, self.uprights = Array(sizeof(Stroke)), Array(sizeof(Stroke))
        self.blocks, self.grids = Array(sizeof(Block)), Array(sizeof(Block))
        self.spare_strokes, self.spare_blocks = Array(sizeof(Stroke)), Array(sizeof(Block))
        self.lines, self.cells = Array(sizeof(Line)), Array(sizeof(Cell))
        self.bands, self.boxes = Array(sizeof(Fill)), Array(sizeof(Box))
        self.spare, self.marks = Array(sizeof(Keyed)), Array(sizeof(int32_t))

    cdef int begin(self, Page page) except -1:
        self.page, self.words, self.text = page, <Word*>page.words.data, page.text.data
        self.items.count = self.members.count = self.lines.count = self.cells.count = 0
        self.blocks.count = self.grids.count = self.phrase_count = self.column_count = 0
        self.mirrored = self.has_contents = False
        return 0


cdef int sort_by(
    Sheet sheet, int32_t* indexes, Py_ssize_t count, const float* key, Py_ssize_t record_size
) except -1 nogil:
    if count < 2:
        return 0
    cdef Keyed* keyed = <Keyed*>reserve(sheet.spare, 2 * count)
    cdef Py_ssize_t at, run = SHORT_RUN
    for at in range(count):
        keyed[at] = Keyed((<float*>(<char*>key + indexes[at] * record_size))[0], indexes[at])
        sink(keyed + at - at % SHORT_RUN, at % SHORT_RUN)
    while run < count:
        at = 0
        while at + run < count:
            merge(keyed + at, run, min(2 * run, count - at), keyed + count)
            at += 2 * run
        run *= 2
    for at in range(count):
        indexes[at] = keyed[at].index
    return 0


cdef inline void sink(Keyed* run, Py_ssize_t at) noexcept nogil:
    cdef Keyed moved = run[at]
    while at and run[at - 1].key > moved.key:
        run[at] = run[at - 1]
        at -= 1
    run[at] = moved


cdef void merge(Keyed* keyed, Py_ssize_t half, Py_ssize_t count, Keyed* spare) noexcept nogil:
    cdef Py_ssize_t left = 0, right = half, out = 0
    if keyed[half - 1].key <= keyed[half].key:
        return
    memcpy(spare, keyed, half * sizeof(Keyed))
    while left < half:
        if right < count and keyed[right].key < spare[left].key:
            keyed[out] = keyed[right]
            right += 1
        else:
            keyed[out] = spare[left]
            left += 1
        out += 1


cdef int32_t* order_of(Sheet sheet, Array records, const float* key) except NULL nogil:
    cdef Py_ssize_t at
    sheet.indexes.count = 0
    cdef int32_t* order = <int32_t*>extend(sheet.indexes, records.count)
    for at in range(records.count):
        order[at] = at
    sort_by(sheet, order, records.count, key, records.item_size)
    return order
