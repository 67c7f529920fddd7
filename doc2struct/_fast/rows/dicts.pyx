"""Builds Python dicts straight from records."""

cimport cython
from cpython.list cimport PyList_Append, PyList_New, PyList_SET_ITEM
from cpython.ref cimport Py_INCREF, PyObject
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_DecodeUTF8, PyUnicode_New
from libc.stdint cimport UINT8_MAX, uint8_t, uint64_t
from libc.string cimport memcpy

from doc2struct._fast.core.array cimport Array, extend
from doc2struct._fast.core.instructions cimport NONE, Place, Span
from doc2struct._fast.core.scan cimport find_between_padded, load_word
from doc2struct._fast.rows.records cimport (
    BOX, FLOAT, FRACTION, STRING, STRINGS, Column, Layout, Records, first_word, holds_null,
)

cdef extern from "Python.h":
    int PyGC_Disable()
    int PyGC_Enable()

cdef enum:
    RECENT = 64
    LARGEST_ASCII = 0x7F


def template_of(names):
    """A dict of Nones. As an object's attributes, its copies share their keys, which saves two
    thirds of their memory."""
    template = vars(type("Row", (), {})())
    for name in names:
        template[name] = None
    return template


cdef inline str decoded(const uint8_t* text, Py_ssize_t size):
    """Most text is ASCII, which needs only a copy. Python shares strings of one character."""
    cdef const uint8_t* end = text + size
    if size == 1 or find_between_padded(text, end, LARGEST_ASCII + 1, UINT8_MAX) < end:
        return PyUnicode_DecodeUTF8(<char*>text, size, NULL)
    cdef str string = PyUnicode_New(size, LARGEST_ASCII)
    memcpy(PyUnicode_DATA(string), text, size)
    return string


@cython.final
@cython.internal
cdef class Values:
    """Types, inherited values and spanning cells repeat one Span, and so can share one str."""

    cdef Records records
    cdef Span recent_spans[RECENT]
    cdef PyObject* recent[RECENT]  # borrowed from the rows

    cdef inline object string(self, Span span):
        cdef size_t slot = span.start % RECENT
        if span.size == 0:
            return ""
        cdef Span known = self.recent_spans[slot]
        if known.start == span.start and known.size == span.size:
            return <object>self.recent[slot]
        string = decoded(self.records.text + span.start, span.size)
        self.recent_spans[slot], self.recent[slot] = span, <PyObject*>string
        return string

    cdef list sequence(self, Span span, bint nested):
        cdef list items = PyList_New(span.size)
        cdef Py_ssize_t index
        for index in range(span.size):
            if nested:
                item = self.sequence(self.records.lists[span.start + index], False)
            else:
                item = self.string(self.records.strings[span.start + index])
            Py_INCREF(item)
            PyList_SET_ITEM(items, index, item)
        return items

    cdef inline object value(self, Layout layout, const uint8_t* held):
        cdef const Place* place = <const Place*>held
        if layout == STRING:
            return self.string((<const Span*>held)[0])
        if layout > STRING:
            return self.sequence((<const Span*>held)[0], layout != STRINGS)
        if layout == BOX:
            return [place.x0, place.y0, place.x1, place.y1]
        if layout == FRACTION or layout == FLOAT:
            return (<const float*>held)[0]
        return first_word(held)


cdef inline Py_ssize_t list_changes(
    const Records* records, Py_ssize_t row, Py_ssize_t earlier, Py_ssize_t* changed
) noexcept:
    """List the columns that differ from those of an earlier row, which had no lists."""
    cdef Py_ssize_t index, count = 0
    cdef const Column* column
    cdef const uint8_t* held
    cdef uint64_t difference
    for index in range(records.column_count):
        column = records.columns + index
        held = column.first + row * column.stride
        difference = load_word(held) ^ load_word(column.first + earlier * column.stride)
        difference <<= 32 * (column.layout < STRING)  # a number has four bytes
        changed[count] = index
        count += not holds_null(BOX, held) if column.layout == BOX else difference != 0
    return count


cdef int export_dicts(Records records, dict template, object out) except -1:
    """Most of a row is as in the row before, so each starts as a copy of the last without lists.

    A copy of one with lists would give the garbage collector more to follow.
    """
    cdef Values values = Values.__new__(Values)
    cdef list names = list(template)
    cdef dict record, model = template
    cdef Array changes = Array(sizeof(Py_ssize_t))
    cdef Py_ssize_t* changed = <Py_ssize_t*>extend(changes, records.column_count)
    cdef Py_ssize_t row, index, count = records.column_count, model_row = NONE
    cdef Column column
    cdef const uint8_t* held
    cdef bint has_lists
    if len(names) < count:
        raise ValueError("the template lacks some of the columns")
    values.records = records
    for index in range(count):
        changed[index] = index
    # None of this can be garbage, and no Python code runs until the collector is back.
    cdef bint was_collecting = PyGC_Disable()
    try:
        for row in range(records.count):
            record, has_lists = model.copy(), False
            if model_row != NONE:
                count = list_changes(&records, row, model_row, changed)
            for index in changed[:count]:
                column = records.columns[index]
                held = column.first + row * column.stride
                if not holds_null(column.layout, held):
                    record[names[index]] = values.value(column.layout, held)
                    has_lists |= column.layout > STRING or column.layout == BOX
                elif model_row != NONE:
                    record[names[index]] = None
            if not has_lists:
                model, model_row = record, row
            PyList_Append(out, record)
    finally:
        if was_collecting:
            PyGC_Enable()
    return 0
