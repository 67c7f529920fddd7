"""Collects rows until they leave as Arrow or as dicts."""

cimport cython
from libc.stdint cimport INT32_MAX, uint8_t
from libc.string cimport memcpy

from doc2struct._fast.core.array cimport Array, append, extend, refuse, zeroed
from doc2struct._fast.core.instructions cimport Span
from doc2struct._fast.rows.arrow cimport export_arrow
from doc2struct._fast.rows.dicts cimport export_dicts
from doc2struct._fast.rows.records cimport (
    BOX, FRACTION, INT16, INT32, INT64, MATRIX, STRING, STRINGS, Column, Layout, Records, is_null,
)

cdef enum:
    BUILT_IN_COLUMNS = 19

TYPE_NAMES = (b"title", b"text", b"textsmall", b"table", b"list", b"image", b"redundant")

cdef Row sample
cdef Column built_in[BUILT_IN_COLUMNS]  # as they lie in `sample`


cdef Column of_row(Layout layout, void* field) noexcept:
    return Column(layout, <uint8_t*>field, sizeof(Row))


built_in[:] = [
    of_row(INT32, &sample.id), of_row(INT16, &sample.level), of_row(STRING, &sample.type),
    of_row(STRING, &sample.text), of_row(MATRIX, &sample.matrix), of_row(STRINGS, &sample.cleaned),
    of_row(STRING, &sample.preamble), of_row(STRING, &sample.postamble),
    of_row(MATRIX, &sample.footnotes), of_row(INT16, &sample.header_rows),
    of_row(INT32, &sample.parent), of_row(STRING, &sample.rule), of_row(STRING, &sample.src),
    of_row(STRINGS, &sample.links), of_row(INT32, &sample.page), of_row(INT32, &sample.page_end),
    of_row(BOX, &sample.place), of_row(INT64, &sample.offset),
    of_row(FRACTION, &sample.place.confidence),
]


@cython.final
cdef class RowBatch:
    def __cinit__(self, Py_ssize_t rule_column_count):
        self.rule_column_count = rule_column_count
        self.rows = Array(sizeof(Row))
        self.text = Array(1)
        self.strings = Array(sizeof(Span))
        self.lists = Array(sizeof(Span))
        self.values = Array(sizeof(Span))
        self.columns = Array(sizeof(Column))
        for index, name in enumerate(TYPE_NAMES):
            self.type_names[index] = Span(self.text.count, len(name))
            append(self.text, <char*>name, len(name))

    cpdef clear(self):
        cdef Span last_name = self.type_names[<int>ROW_TYPES - 1]
        self.rows.count = self.strings.count = self.lists.count = self.values.count = 0
        self.text.count = last_name.start + last_name.size

    def __len__(self):
        return self.rows.count

    @property
    def nbytes(self):
        """The memory that the rows take."""
        spans = self.strings.count + self.lists.count + self.values.count
        return self.text.count + self.rows.count * sizeof(Row) + spans * sizeof(Span)

    def to_arrow(self, schema):
        """A copy of the rows as a pyarrow.RecordBatch. `schema` is from `schema.row_schema`."""
        return export_arrow(self._records(), schema)

    def to_dicts(self, dict template, out):
        """Append each row as a copy of `template`, whose first keys are the columns' names."""
        export_dicts(self._records(), template, out)

    cdef Records _records(self) except *:
        cdef Py_ssize_t count = BUILT_IN_COLUMNS + self.rule_column_count, index
        cdef Column* columns = <Column*>zeroed(self.columns, count)
        for index in range(count):
            columns[index] = self._column(index)
        return Records(
            self.rows.count, count, columns, self.text.data, <Span*>self.strings.data,
            <Span*>self.lists.data,
        )

    cdef Column _column(self, Py_ssize_t index) noexcept nogil:
        cdef Column column
        if index >= BUILT_IN_COLUMNS:
            return Column(
                STRING, self.values.data + (index - BUILT_IN_COLUMNS) * sizeof(Span),
                self.rule_column_count * sizeof(Span),
            )
        column = built_in[index]
        column.first = self.rows.data + (column.first - <uint8_t*>&sample)
        return column


cdef int extend_string(
    RowBatch batch, Span* string, const uint8_t* text, Py_ssize_t size
) except -1 nogil:
    cdef Py_ssize_t end = batch.text.count
    if end + string.size + size > INT32_MAX:
        refuse("the rows hold more than 2 GiB of text")
    if is_null(string[0]):
        string.start = end
    elif string.start + string.size != end:  # only the last string has room to grow
        extend(batch.text, string.size)
        memcpy(batch.text.data + end, batch.text.data + string.start, string.size)
        string.start = end
    string.size += size
    return append(batch.text, text, size)
