"""Holds a document's instructions, and shows them to Python as a sequence of dicts."""

cimport cython
from libc.stdint cimport INT32_MAX, UINT16_MAX, uint8_t, uint16_t

from doc2struct._fast.core.array cimport Array, append, push, refuse, zeroed

from collections.abc import Sequence

DICTS_AT_A_TIME = 1024

cdef list tag_names = [None, "h1", "h2", "h3", "h4", "h5", "h6"]
cdef dict tag_ids = {name: number for number, name in enumerate(tag_names)}


cdef uint16_t tag_id(str name) except? 0:
    if name not in tag_ids and len(tag_names) <= UINT16_MAX:
        tag_ids[name] = len(tag_names)
        tag_names.append(name)
    return tag_ids.get(name, NO_TAG)


cdef str tag_name(uint16_t tag):
    return tag_names[tag]


@cython.final
cdef class Instructions:
    """Styled runs of text with their place in lines and tables: a sequence of dicts."""

    def __cinit__(self):
        self.runs = Array(sizeof(Run))
        self.text = Array(1)
        self.places = Array(sizeof(Place))
        self.strings = Array(sizeof(Span))
        self.string_bytes = Array(1)
        self.clear()

    cpdef clear(self):
        self.runs.count = self.text.count = self.places.count = self.string_bytes.count = 0
        zeroed(self.strings, 1)
        self.doc_type, self.problems, self.facts = None, [], {}

    cdef StringId add_string(self, const uint8_t* text, Py_ssize_t size) except -1 nogil:
        if self.string_bytes.count + size >= INT32_MAX // 2:
            refuse("the document holds more than 1 GiB of links and image sources")
        (<Span*>push(self.strings))[0] = Span(self.string_bytes.count, size)
        append(self.string_bytes, text, size)
        return self.strings.count - 1

    def __len__(self):
        return self.runs.count

    def __getitem__(self, key):
        from doc2struct.interchange import instructions_to_dicts
        chosen = range(self.runs.count)[key]
        if isinstance(chosen, range):
            return instructions_to_dicts(self, chosen)
        return instructions_to_dicts(self, range(chosen, chosen + 1))[0]

    def __iter__(self):
        for first in range(0, len(self), DICTS_AT_A_TIME):
            yield from self[first:first + DICTS_AT_A_TIME]

    def __eq__(self, other):
        return list(self) == list(other) if isinstance(other, Sequence) else NotImplemented

    def __repr__(self):
        return f"<Instructions: {self.runs.count} runs>"

    def first_lines(self, Py_ssize_t count, Py_ssize_t longest):
        """Those of the first `count` lines with text that have at most `longest` bytes."""
        cdef const Run* runs = <Run*>self.runs.data
        cdef Py_ssize_t first = 0, last, size
        lines = []
        while first < self.runs.count and count > 0:
            last = first
            while last + 1 < self.runs.count and runs[last + 1].line == runs[first].line:
                last += 1
            size = runs[last].text.start + runs[last].text.size - runs[first].text.start
            if 0 < size <= longest:
                lines.append((<char*>self.text.data + runs[first].text.start)[:size].decode())
            count -= size > 0
            first = last + 1
        return lines

    def to_arrow(self):
        """The instructions as a pyarrow.Table, with `doc_type` and `problems` as metadata."""
        from doc2struct.interchange import instructions_to_arrow
        return instructions_to_arrow(self)

    def __arrow_c_stream__(self, requested_schema=None):
        return self.to_arrow().__arrow_c_stream__(requested_schema)


Sequence.register(Instructions)
