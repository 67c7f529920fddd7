"""Instructions as records, so that they leave as Arrow and as dicts the way that rows do."""

cimport cython
from libc.stdint cimport INT32_MAX, uint8_t

from doc2struct._fast.core.array cimport Array, append, extend, refuse
from doc2struct._fast.core.casing cimport case_flags
from doc2struct._fast.core.instructions cimport (
    IMAGE, NONE, Instructions, Place, Run, Span, StringId, tag_name,
)
from doc2struct._fast.rows.arrow cimport export_arrow
from doc2struct._fast.rows.dicts cimport export_dicts
from doc2struct._fast.rows.records cimport (
    BOX, FLOAT, FRACTION, INT16, INT32, INT64, STRING, Column, Layout, Records, null_span,
)


@cython.final
cdef class RunRecords:
    def __cinit__(self, Py_ssize_t count):
        """So many records, of nulls."""
        cdef Span null = null_span()
        cdef Py_ssize_t index
        self.records, self.text = Array(sizeof(Record)), Array(1)
        cdef Record* first = <Record*>extend(self.records, count)
        for index in range(count):
            first[index] = Record(
                NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE, 0,
                null, null, null, null, null, null, Place(0, 0, -1, -1, NONE),
            )
        self.columns[:] = [
            of_record(INT32, &first.block), of_record(INT32, &first.line),
            of_record(INT32, &first.row), of_record(INT32, &first.col),
            of_record(STRING, &first.span), of_record(STRING, &first.text),
            of_record(INT32, &first.flags), of_record(FRACTION, &first.font_size),
            of_record(FLOAT, &first.indent), of_record(STRING, &first.href),
            of_record(STRING, &first.tag), of_record(STRING, &first.src),
            of_record(STRING, &first.anchor), of_record(INT16, &first.list_depth),
            of_record(INT32, &first.page), of_record(BOX, &first.place),
            of_record(INT64, &first.offset), of_record(FRACTION, &first.place.confidence),
        ]

    def to_arrow(self, schema):
        return export_arrow(self._view(), schema)

    def to_dicts(self, dict template):
        dicts = []
        export_dicts(self._view(), template, dicts)
        return dicts

    cdef Records _view(self) noexcept:
        cdef const Column* columns = self.columns
        return Records(self.records.count, COLUMN_COUNT, columns, self.text.data, NULL, NULL)

    cdef Span add_text(self, const uint8_t* text, Py_ssize_t size) except *:
        if self.text.count + size > INT32_MAX:
            refuse("the instructions hold more than 2 GiB of text and links")
        append(self.text, text, size)
        return Span(self.text.count - size, size)


cdef inline Column of_record(Layout layout, void* field) noexcept:
    return Column(layout, <uint8_t*>field, sizeof(Record))


def records_of(Instructions instructions not None, chosen):
    """`chosen` is a range of the runs' indexes."""
    cdef RunRecords out = RunRecords(len(chosen))
    cdef Py_ssize_t number, index = chosen.start, step = chosen.step
    cdef dict names = {}
    for number in range(out.records.count):
        if not 0 <= index < instructions.runs.count:
            raise IndexError(index)
        fill(out, <Record*>out.records.data + number, instructions, index, names)
        index += step
    return out


cdef int fill(
    RunRecords out, Record* record, Instructions instructions, Py_ssize_t index, dict names
) except -1:
    cdef Run run = (<Run*>instructions.runs.data)[index]
    cdef const uint8_t* text = instructions.text.data + run.text.start
    record.block, record.line, record.row = run.block, run.line, run.row
    record.col = NONE if run.row == NONE else run.col
    record.flags = run.style.flags | case_flags(text, run.text.size)
    record.font_size, record.indent = run.style.font_size or NONE, run.style.indent
    record.list_depth = run.style.list_depth
    record.page, record.offset = run.page or NONE, run.offset
    if run.style.flags & IMAGE:
        run.text = (<Span*>instructions.strings.data)[run.src + 1]
        text = instructions.string_bytes.data + run.text.start
    record.text = out.add_text(text, run.text.size)
    record.href = copy_string(out, instructions, run.style.href)
    record.src = copy_string(out, instructions, run.src)
    record.anchor = copy_string(out, instructions, run.anchor)
    if run.style.tag:
        record.tag = shared_name(out, tag_name(run.style.tag), names)
    if run.row_span + run.col_span > 2:
        record.span = shared_name(out, f"{run.row_span}x{run.col_span}", names)
    if index < instructions.places.count:
        record.place = (<Place*>instructions.places.data)[index]
    return 0


cdef inline Span copy_string(RunRecords out, Instructions instructions, StringId string) except *:
    cdef Span span = (<Span*>instructions.strings.data)[string]
    if span.size == 0:
        return null_span()
    return out.add_text(instructions.string_bytes.data + span.start, span.size)


cdef inline Span shared_name(RunRecords out, str name, dict names) except *:
    cdef bytes encoded
    cdef Span span
    if (known := names.get(name)) is not None:
        span.start, span.size = known
        return span
    encoded = name.encode()
    span = out.add_text(encoded, len(encoded))
    names[name] = span.start, span.size
    return span
