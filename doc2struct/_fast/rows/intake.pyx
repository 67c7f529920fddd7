"""Makes records of a user's own instructions, given as dicts or as Arrow arrays.

A fault raises ValueError with the instruction's number.
"""

from libc.math cimport fabs
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uintptr_t

from doc2struct._fast.core.instructions cimport Place, Span
from doc2struct._fast.rows.records cimport BOX, FLOAT, FRACTION, STRING, Column
from doc2struct._fast.rows.runs cimport RunRecords

from collections.abc import Mapping
from numbers import Real

from doc2struct import schema


cdef extern from "Python.h":
    bint PyIndex_Check(object value)
    Py_ssize_t PyNumber_AsSsize_t(object value, void* overflow) except? -1  # clips if NULL

cdef enum:
    ID_COLUMNS = 2  # `block` and `line`, whose values are only compared
    BOX_SIDES = 4
    LARGEST_LENGTH = 10_000_000  # px or points

cdef dict PLACES = {field.name: place for place, field in enumerate(schema.INSTRUCTION_FIELDS)}


def records_from_dicts(list dicts):
    cdef RunRecords out = RunRecords(len(dicts))
    cdef dict ids = {}
    cdef Py_ssize_t number = 0
    try:
        for number in range(out.records.count):
            take_dict(out, number, as_dict(dicts[number]), ids)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"instruction {number}: {error}") from None
    return out


cdef dict as_dict(record):
    if type(record) is dict:
        return record
    if not isinstance(record, Mapping):
        raise TypeError(f"expected a dict, not {type(record).__name__}")
    return dict(record)


cdef int take_dict(RunRecords out, Py_ssize_t number, dict record, dict ids) except -1:
    cdef Column column
    cdef void* field
    cdef int place
    if "text" not in record and "src" not in record:
        raise ValueError("it has neither `text` nor `src`")
    for key, value in record.items():
        if value is None or (place := PLACES.get(key, -1)) < 0:
            continue
        column = out.columns[place]
        field = field_of(column, number)
        if place < ID_COLUMNS:
            (<int32_t*>field)[0] = ids.setdefault(value, len(ids))
        elif column.layout == STRING:
            (<Span*>field)[0] = take_string(out, value, key)
        elif column.layout == BOX:
            take_box(<Place*>field, value)
        elif column.layout == FLOAT or column.layout == FRACTION:
            (<float*>field)[0] = length(as_number(value, key), key)
        elif PyIndex_Check(value):
            (<int32_t*>field)[0] = integer(PyNumber_AsSsize_t(value, NULL), key)
        else:
            raise TypeError(f"`{key}` must be an integer, not {value!r}")
    return 0


cdef inline void* field_of(Column column, Py_ssize_t number) noexcept:
    return <void*>(column.first + number * column.stride)


cdef inline Span take_string(RunRecords out, value, key) except *:
    if not isinstance(value, str):
        raise TypeError(f"`{key}` must be a string, not {type(value).__name__}")
    cdef bytes encoded = str.encode(value, "utf-8", "replace")
    return out.add_text(encoded, len(encoded))


cdef int take_box(Place* place, box) except -1:
    cdef double sides[BOX_SIDES]
    cdef int index
    if len(box) != BOX_SIDES:
        raise ValueError("`bbox` must hold four numbers")
    for index in range(BOX_SIDES):
        sides[index] = as_number(box[index], "bbox")
    return set_box(place, sides)


cdef int set_box(Place* place, const double* sides) except -1:
    cdef float x0 = length(sides[0], "bbox"), y0 = length(sides[1], "bbox")
    cdef float x1 = length(sides[2], "bbox"), y1 = length(sides[3], "bbox")
    place.x0, place.y0, place.x1, place.y1 = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
    return 0


cdef inline double as_number(value, key) except? -1:
    if not isinstance(value, (float, int, Real)):
        raise TypeError(f"`{key}` must be a number, not {value!r}")
    return value


cdef inline float length(double value, key) except? -1:
    if not fabs(value) <= LARGEST_LENGTH:
        raise ValueError(f"`{key}` must be a number up to {LARGEST_LENGTH}, not {value}")
    return value


cdef inline int32_t integer(int64_t value, key) except -1:
    if not 0 <= value <= INT32_MAX:
        raise ValueError(f"`{key}` must be an integer from 0 to {INT32_MAX}, not {value}")
    return value


def records_from_arrow(dict arrays, Py_ssize_t count):
    """The arrays must be valid, `count` long, and of the types that `interchange` casts them to."""
    cdef RunRecords out = RunRecords(count)
    for name, array in arrays.items():
        take_array(out, out.columns[PLACES[name]], array, name)
    return out


cdef inline void* start_of(buffer) except? NULL:
    return NULL if buffer is None else <void*><uintptr_t>buffer.address


cdef int take_array(RunRecords out, Column column, array, str name) except -1:
    buffers = array.buffers()
    cdef const uint8_t* valid = <const uint8_t*>start_of(buffers[0])
    cdef const int64_t* words = <const int64_t*>start_of(buffers[1])  # or offsets, or doubles
    cdef const void* items = start_of(buffers[len(buffers) - 1])
    cdef Py_ssize_t number = 0, at, first = array.offset
    cdef Py_ssize_t first_side = array.values.offset if column.layout == BOX else 0
    cdef void* field
    try:
        for number in range(out.records.count):
            at, field = first + number, field_of(column, number)
            if valid and not valid[at // 8] >> at % 8 & 1:
                continue
            if column.layout == STRING:
                (<Span*>field)[0] = out.add_text(
                    <const uint8_t*>items + words[at], words[at + 1] - words[at]
                )
            elif column.layout == BOX:
                if words[at + 1] - words[at] != BOX_SIDES:
                    raise ValueError("`bbox` must hold four numbers")
                set_box(<Place*>field, <const double*>items + first_side + words[at])
            elif column.layout == FLOAT or column.layout == FRACTION:
                (<float*>field)[0] = length((<const double*>words)[at], name)
            else:
                (<int32_t*>field)[0] = integer(words[at], name)
    except ValueError as error:
        raise ValueError(f"instruction {number}: {error}") from None
    return 0
