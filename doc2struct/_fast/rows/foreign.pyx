"""Writes the records of a user's own adapter as instructions. Nothing in them is trusted."""

cimport cython
from libc.stdint cimport INT32_MAX, UINT16_MAX, uint8_t, uint16_t, uint32_t

from doc2struct._fast.core.casing cimport case_flags
from doc2struct._fast.core.chars cimport is_digit
from doc2struct._fast.core.instructions cimport (
    ALL_CAPS, IMAGE, MAX_COLUMNS, MAX_LIST_DEPTH, NONE, PAGE_BREAK, PROPER_CASE, Instructions,
    Span, tag_id,
)
from doc2struct._fast.core.writer cimport Writer
from doc2struct._fast.rows.runs cimport Record, RunRecords

cdef enum:
    MOST_SKIPPED_ROWS = 1000


def write_records(RunRecords records not None, Instructions out not None):
    """A fault raises ValueError with the instruction's number."""
    cdef Copyist copyist = Copyist(records, out)
    try:
        copyist.write_all(records.records.count)
    except ValueError as error:
        raise ValueError(f"instruction {copyist.number}: {error}") from None


@cython.final
@cython.internal
cdef class Copyist:
    cdef Writer writer
    cdef const Record* records
    cdef const uint8_t* text
    cdef Py_ssize_t number  # of the record at hand
    cdef dict tags  # the ids of those met so far

    def __cinit__(self, RunRecords records, Instructions out):
        self.records, self.text = <Record*>records.records.data, records.text.data
        self.writer, self.tags = Writer(), {}
        self.writer.begin(out)

    cdef int write_all(self, Py_ssize_t count) except -1:
        cdef const Record* records = self.records
        cdef const Record* previous
        cdef Py_ssize_t first = 0, end
        while first < count and not flags_of(records + first) & PAGE_BREAK:
            first += 1
        if first == count:
            self.writer.page = self.writer.last_page = 0
        first = 0
        while first < count:
            end, previous = first + 1, NULL
            while end < count and share_block(records + first, records + end):
                end += 1
            for self.number in self._reading_order(first, end):
                self._write(records + self.number, previous)
                previous = records + self.number
            self.writer.end_table()
            first = end
        return self.writer.finish()

    cdef object _reading_order(self, Py_ssize_t first, Py_ssize_t end):
        cdef Py_ssize_t index, n
        for index in range(first + 1, end if self.records[first].row != NONE else first):
            if place_in_table(self.records + index) < place_in_table(self.records + index - 1):
                places = [(place_in_table(self.records + n), n) for n in range(first, end)]
                return [place[1] for place in sorted(places)]
        return range(first, end)

    cdef inline const uint8_t* _at(self, Span string) noexcept:
        return self.text + (string.start if string.size else 0)

    cdef int _write(self, const Record* record, const Record* previous) except -1:
        cdef Writer writer = self.writer
        cdef Span text = record.text, src = record.src
        if record.row != NONE:
            self._enter_cell(record, previous)
        if previous and record.line != previous.line:
            writer.end_line()
        self._take_position(record)
        self._take_style(record)
        if record.anchor.size:
            writer.anchor(self._at(record.anchor), record.anchor.size)
        cdef Py_ssize_t runs = writer.runs.count
        writer.run_open = False
        if src.size or flags_of(record) & IMAGE:
            writer.image(self._at(src), src.size, self._at(text), text.size)
        else:
            writer.write(self._at(text), text.size)
        if record.place.confidence > 1:
            raise ValueError("`confidence` must be from 0 to 1")
        if writer.runs.count > runs and (
            record.place.x1 >= record.place.x0 or record.place.confidence >= 0
        ):
            writer.place(record.place)
        return 0

    cdef int _take_position(self, const Record* record) except -1:
        cdef Writer writer = self.writer
        if record.page != NONE:
            writer.page = record.page
        elif writer.runs.count and flags_of(record) & PAGE_BREAK:
            writer.page += writer.page < INT32_MAX
        if writer.runs.count == 0:
            writer.last_page = writer.page
        if record.offset + <Py_ssize_t>record.text.size > INT32_MAX:
            raise ValueError(f"`offset` must leave the text's end within {INT32_MAX} bytes")
        writer.offset = record.offset
        return 0

    cdef int _take_style(self, const Record* record) except -1:
        cdef Writer writer = self.writer
        cdef Span href = record.href
        cdef uint32_t flags = flags_of(record) & ~(IMAGE | PROPER_CASE)
        if flags & ALL_CAPS:  # it stays only where the text does not show it
            flags &= ~case_flags(self._at(record.text), record.text.size)
        writer.style.flags, writer.style.indent = flags, record.indent
        writer.style.font_size = max(record.font_size, 0)
        writer.style.list_depth = min(max(record.list_depth, 0), MAX_LIST_DEPTH)
        writer.style.tag = self._tag(record.tag)
        writer.style.href = writer.out.add_string(self._at(href), href.size) if href.size else 0
        return 0

    cdef uint16_t _tag(self, Span tag) except? 0:
        cdef bytes name = self._at(tag)[:tag.size]
        if (known := self.tags.get(name)) is None:
            known = self.tags[name] = tag_id(name.decode().lower() or None)
        return known

    cdef int _enter_cell(self, const Record* record, const Record* previous) except -1:
        cdef Writer writer = self.writer
        cdef int row = record.row, col = max(record.col, 0), row_span = 1, col_span = 1
        cdef const uint8_t* at = self._at(record.span)
        cdef const uint8_t* end = at + record.span.size
        if previous == NULL:
            writer.begin_table()
        elif row == writer.pending.row and col == writer.pending.col:
            return 0
        if row - writer.pending.row > MOST_SKIPPED_ROWS or row > INT32_MAX - UINT16_MAX:
            raise ValueError(f"`row` skips more than {MOST_SKIPPED_ROWS} rows")
        if col > MAX_COLUMNS:
            raise ValueError(f"`col` must be an integer from 0 to {MAX_COLUMNS}, not {col}")
        if at < end:
            row_span = read_span(&at, end)
            at += 1
            col_span = read_span(&at, end) if at < end and (at - 1)[0] in b"xX" else 0
            if row_span == 0 or col_span == 0 or at < end:
                given = self._at(record.span)[:record.span.size].decode()
                raise ValueError(f"`span` must look like \"2x3\", not {given!r}")
        return writer.begin_cell(row, col, row_span, col_span)


cdef inline uint32_t flags_of(const Record* record) noexcept:
    return max(record.flags, 0)


cdef inline bint share_block(const Record* one, const Record* other) noexcept:
    """Without a `block`, cells still make one table, but other runs are a paragraph each."""
    return one.block == other.block and (one.row == NONE) == (other.row == NONE) and (
        one.block != NONE or one.row != NONE
    )


cdef inline Py_ssize_t place_in_table(const Record* record) noexcept:
    return <Py_ssize_t>record.row << 32 | max(record.col, 0)


cdef int read_span(const uint8_t** at, const uint8_t* end) noexcept:
    cdef int span = 0
    while at[0] < end and is_digit(at[0][0]):
        span = min(span * 10 + at[0][0] - c'0', <int>MAX_COLUMNS)
        at[0] += 1
    return span
