"""Copies records into one block of memory and hands it to pyarrow by the C data interface."""

from libc.stdint cimport INT32_MAX, int16_t, int32_t, int64_t, uint8_t, uint64_t, uintptr_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from doc2struct._fast.core.array cimport refuse
from doc2struct._fast.core.instructions cimport Span
from doc2struct._fast.core.scan cimport LANES, copy_padded, count_bits, lowest_bit
from doc2struct._fast.rows.records cimport (
    BOX, FLOAT, INT16, INT32, INT64, MATRIX, STRING, STRINGS, Column, Records, first_word,
    holds_null,
)

import pyarrow

cdef enum:
    ALIGNMENT = 16
    BOX_SIDES = 4
    MOST_LEVELS = 3  # arrays that make up one column
    MOST_BUFFERS = 3
    WORD_BITS = 64

cdef struct ArrowArray:
    int64_t length, null_count, offset, n_buffers, n_children
    const void** buffers
    ArrowArray** children
    ArrowArray* dictionary
    void (*release)(ArrowArray*) noexcept nogil
    void* private_data

# An array with the room for what it points to.
cdef struct Node:
    ArrowArray array
    const void* buffers[MOST_BUFFERS]
    ArrowArray* child

# What a column holds.
cdef struct Survey:
    uint64_t* valid  # a bit a row, and set bits after the last
    Py_ssize_t nulls, lists, strings, bytes

cdef struct Block:
    uint8_t* free_space
    const uint8_t* zeros  # shared by the columns that are all null

cdef object import_batch = pyarrow.RecordBatch._import_from_c


cdef object export_arrow(Records records, object schema):
    cdef ArrowArray root
    cdef void* scratch = malloc(records.column_count * (sizeof(Survey) + bitmap_size(&records)))
    if scratch == NULL:
        raise MemoryError
    try:
        with nogil:
            build(&records, <Survey*>scratch, &root)
    finally:
        free(scratch)
    try:
        return import_batch(<uintptr_t>&root, schema)
    finally:
        if root.release:
            root.release(&root)


cdef inline Py_ssize_t bitmap_size(const Records* records) noexcept nogil:
    return (records.count // WORD_BITS + 1) * sizeof(uint64_t)


cdef int build(const Records* records, Survey* surveys, ArrowArray* root) except -1 nogil:
    """The bitmaps of the surveys go after them."""
    cdef Py_ssize_t zeros = (records.count + 1) * sizeof(int64_t), total = zeros, index
    cdef uint8_t* bitmaps = <uint8_t*>(surveys + records.column_count)
    cdef Survey* survey
    cdef Block block
    for index in range(records.column_count):
        survey = surveys + index
        survey[0] = Survey(<uint64_t*>(bitmaps + index * bitmap_size(records)), 0, 0, 0, 0)
        measure(records, records.columns[index], survey)
        if max(survey.bytes, survey.strings) > INT32_MAX:
            refuse("a column of the rows holds more than 2 GiB")
        total += room_for(records, records.columns[index], survey)
    cdef void* memory = malloc(total + sizeof(Node) + 4 * ALIGNMENT)
    if memory == NULL:
        raise MemoryError
    block.free_space = <uint8_t*>memory
    block.zeros = <uint8_t*>memset(take(&block, zeros), 0, zeros)

    root[0] = new_node(&block, records.count, 1).array
    root.release, root.private_data = release_root, memory
    root.n_children = records.column_count
    root.children = <ArrowArray**>take(&block, records.column_count * sizeof(ArrowArray*))
    for index in range(records.column_count):
        root.children[index] = &write_column(
            &block, records, records.columns[index], surveys + index
        ).array
    return 0


cdef void release_root(ArrowArray* array) noexcept nogil:
    free(array.private_data)
    array.release = NULL


cdef void release_child(ArrowArray* array) noexcept nogil:
    """pyarrow keeps the root for as long as any column lives, so the root owns everything."""
    array.release = NULL


cdef void measure(const Records* records, Column column, Survey* survey) noexcept nogil:
    cdef Py_ssize_t row, size = 0
    cdef Span span, inner
    if column.layout == BOX or column.layout == FLOAT:
        find_nulls(records.count, column, survey)
    else:  # a constant layout makes the loop tight
        find_nulls(records.count, Column(INT32, column.first, column.stride), survey)
    if column.layout == STRING and survey.nulls < records.count:
        for row in range(records.count):
            size += span_at(column, row).size
        survey.bytes = size
    elif column.layout > STRING:
        row = next_value(survey.valid, 0)
        while row < records.count:
            span = span_at(column, row)
            if column.layout == STRINGS:
                measure_strings(records, span, survey)
            else:
                survey.lists += span.size
                for inner in records.lists[span.start:span.start + span.size]:
                    measure_strings(records, inner, survey)
            row = next_value(survey.valid, row + 1)


cdef inline Span span_at(Column column, Py_ssize_t row) noexcept nogil:
    return (<const Span*>(column.first + row * column.stride))[0]


cdef inline void find_nulls(Py_ssize_t count, Column column, Survey* survey) noexcept nogil:
    cdef Py_ssize_t word, row
    cdef uint64_t nulls
    for word in range(count // WORD_BITS + 1):
        nulls, row = 0, min((word + 1) * WORD_BITS, count)
        while row > word * WORD_BITS:
            row -= 1
            nulls = 2 * nulls + holds_null(column.layout, column.first + row * column.stride)
        survey.valid[word] = ~nulls
        survey.nulls += count_bits(nulls)


cdef inline Py_ssize_t next_value(const uint64_t* valid, size_t row) noexcept nogil:
    """The first row from `row` on that is not null, or the number of rows."""
    while not valid[row // WORD_BITS] >> row % WORD_BITS:
        row = (row // WORD_BITS + 1) * WORD_BITS
    return row + lowest_bit(valid[row // WORD_BITS] >> row % WORD_BITS)


cdef inline void measure_strings(const Records* records, Span span, Survey* survey) noexcept nogil:
    cdef Py_ssize_t size = 0
    cdef Span string
    for string in records.strings[span.start:span.start + span.size]:
        size += string.size
    survey.strings += span.size
    survey.bytes += size


cdef Py_ssize_t room_for(
    const Records* records, Column column, const Survey* survey
) noexcept nogil:
    cdef Py_ssize_t room = MOST_LEVELS * (sizeof(Node) + (MOST_BUFFERS + 2) * ALIGNMENT)
    if survey.nulls == records.count:
        return room
    cdef Py_ssize_t words = BOX_SIDES + 1 if column.layout == BOX else 1 + (column.layout == INT64)
    words = words * records.count + survey.lists + survey.strings
    return room + bitmap_size(records) + words * sizeof(int32_t) + survey.bytes + LANES


cdef inline void* take(Block* block, Py_ssize_t size) noexcept nogil:
    cdef uint8_t* taken = block.free_space
    block.free_space += (size + ALIGNMENT - 1) // ALIGNMENT * ALIGNMENT
    return taken


cdef Node* new_node(Block* block, Py_ssize_t length, int buffer_count) noexcept nogil:
    cdef Node* node = <Node*>memset(take(block, sizeof(Node)), 0, sizeof(Node))
    node.array.length, node.array.n_buffers = length, buffer_count
    node.array.buffers, node.array.release = node.buffers, release_child
    node.buffers[1] = block.zeros  # a third, of text, may be NULL while it is empty
    return node


cdef Node* new_child(Block* block, Node* parent, Py_ssize_t length, int buffer_count
                     ) noexcept nogil:
    cdef Node* node = new_node(block, length, buffer_count)
    parent.child = &node.array
    parent.array.n_children, parent.array.children = 1, &parent.child
    return node


cdef Node* write_column(
    Block* block, const Records* records, Column column, const Survey* survey
) noexcept nogil:
    cdef Node* node = new_node(block, records.count, 3 if column.layout == STRING else 2)
    cdef Node* lists = NULL
    cdef Node* leaves = node
    if column.layout == MATRIX:
        lists = new_child(block, node, survey.lists, 2)
        leaves = new_child(block, lists, survey.strings, 3)
    elif column.layout == STRINGS:
        leaves = new_child(block, node, survey.strings, 3)
    elif column.layout == BOX:
        leaves = new_child(block, node, BOX_SIDES * (records.count - survey.nulls), 2)

    node.array.null_count = survey.nulls
    if survey.nulls == records.count:
        node.buffers[0] = block.zeros
        return node
    if survey.nulls:
        node.buffers[0] = memcpy(
            take(block, bitmap_size(records)), survey.valid, bitmap_size(records)
        )
    if column.layout >= STRING:
        write_strings(block, records, column, survey, node, lists, leaves)
    elif column.layout == BOX:
        write_boxes(block, records.count, column, node, leaves)
    else:
        node.buffers[1] = write_numbers(block, records.count, column)
    return node


cdef void* write_numbers(Block* block, Py_ssize_t count, Column column) noexcept nogil:
    cdef void* out = take(block, count * (8 if column.layout == INT64 else 4))
    cdef Py_ssize_t row
    if column.layout == INT16:
        for row in range(count):
            (<int16_t*>out)[row] = first_word(column.first + row * column.stride)
    elif column.layout == INT64:
        for row in range(count):
            (<int64_t*>out)[row] = first_word(column.first + row * column.stride)
    else:  # or the bits of a float
        for row in range(count):
            (<int32_t*>out)[row] = first_word(column.first + row * column.stride)
    return out


cdef int32_t* new_offsets(Block* block, Node* node) noexcept nogil:
    cdef int32_t* offsets = <int32_t*>take(block, (node.array.length + 1) * sizeof(int32_t))
    node.buffers[1] = offsets
    offsets[0] = 0
    return offsets


cdef void write_boxes(
    Block* block, Py_ssize_t count, Column column, Node* node, Node* leaves
) noexcept nogil:
    cdef int32_t* offsets = new_offsets(block, node)
    cdef float* sides = <float*>take(block, leaves.array.length * sizeof(float))
    cdef const uint8_t* value
    cdef Py_ssize_t row
    leaves.buffers[1] = sides
    for row in range(count):
        value = column.first + row * column.stride
        offsets[row + 1] = offsets[row]
        if not holds_null(BOX, value):
            memcpy(sides + offsets[row], value, BOX_SIDES * sizeof(float))
            offsets[row + 1] += BOX_SIDES


cdef struct StringWriter:
    const uint8_t* text
    uint8_t* bytes
    int32_t* offsets
    Py_ssize_t count, size


cdef inline void put_string(StringWriter* out, Span string) noexcept nogil:
    """A null's Span has size 0, so it needs no case of its own."""
    copy_padded(out.bytes + out.size, out.text + (string.start if string.size else 0), string.size)
    out.size += string.size
    out.count += 1
    out.offsets[out.count] = out.size


cdef void write_strings(
    Block* block, const Records* records, Column column, const Survey* survey, Node* node,
    Node* lists, Node* leaves,
) noexcept nogil:
    cdef StringWriter out = StringWriter(
        records.text, <uint8_t*>take(block, survey.bytes + LANES), new_offsets(block, leaves), 0, 0
    )
    cdef Py_ssize_t row, count = records.count, list_count = 0
    cdef Span span, inner, string
    leaves.buffers[2] = out.bytes
    if column.layout == STRING:
        for row in range(count):
            put_string(&out, span_at(column, row))
        return
    cdef int32_t* row_offsets = new_offsets(block, node)
    cdef int32_t* list_offsets = new_offsets(block, lists) if lists else NULL
    for row in range(count):
        span = span_at(column, row)
        if span.size and lists:
            for inner in records.lists[span.start:span.start + span.size]:
                for string in records.strings[inner.start:inner.start + inner.size]:
                    put_string(&out, string)
                list_count += 1
                list_offsets[list_count] = out.count
        elif span.size:
            for string in records.strings[span.start:span.start + span.size]:
                put_string(&out, string)
        row_offsets[row + 1] = list_count if lists else out.count
