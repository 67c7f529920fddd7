"""Fills instructions on behalf of every adapter."""

cimport cython
from libc.stdint cimport INT32_MAX, UINT8_MAX, uint8_t, uint32_t, uint64_t
from libc.string cimport memcmp, memset

from doc2struct._fast.core.array cimport append, push, refuse, reserve
from doc2struct._fast.core.chars cimport char_at, char_size, encode_char, is_invisible, is_space
from doc2struct._fast.core.instructions cimport (
    IMAGE, LIST_ITEM, NONE, PAGE_END, SUPERSCRIPT, Instructions, Place, Run, Span, Style,
)
from doc2struct._fast.core.scan cimport (
    LANES, Lanes, count_between, first_lane, lanes_and, lanes_are, lanes_before, lanes_below,
    lanes_between, lanes_load, lanes_mask, lanes_of, lanes_or, lanes_store, lanes_unless,
    read_ahead, shortcuts,
)
from doc2struct._fast.core.superscripts cimport separate_superscripts

cdef enum:
    CHUNK = 4096  # bytes of text copied between checks for room
    DELETE = 0x7F


cdef inline Py_ssize_t copy_plain(
    const uint8_t* text, Py_ssize_t readable, uint8_t* out, uint8_t stop, uint8_t other_stop
) noexcept nogil:
    """Copy printable ASCII and lone white space: CHUNK bytes at most, and LANES too many."""
    cdef Py_ssize_t size = 0, last_load = min(readable - LANES - 1, CHUNK - LANES)
    cdef Lanes lanes, blanks, stops
    cdef uint64_t mask
    if shortcuts:
        while size <= last_load:
            read_ahead(text + size)
            lanes = lanes_load(text + size)
            blanks = lanes_below(lanes, c'!')
            lanes_store(
                out + size, lanes_or(lanes_unless(lanes, blanks), lanes_and(blanks, lanes_of(c' ')))
            )
            stops = lanes_and(blanks, lanes_below(lanes_load(text + size + 1), c'!'))
            stops = lanes_or(stops, lanes_or(lanes_are(lanes, stop), lanes_are(lanes, other_stop)))
            mask = lanes_mask(lanes_or(stops, lanes_between(lanes, DELETE, UINT8_MAX)))
            if mask:
                return size + first_lane(mask)
            size += LANES
    while size < min(readable, CHUNK) and c' ' < text[size] < DELETE and (
        text[size] != stop and text[size] != other_stop
    ):
        out[size] = text[size]
        size += 1
    return size


@cython.final
cdef class Writer:
    cdef int begin(self, Instructions out) except -1:
        out.clear()
        self.out, self.runs, self.text = out, out.runs, out.text
        memset(&self.style, 0, sizeof(Style))
        memset(&self.pending, 0, sizeof(Run))
        self.pending.row = self.pending.col = self.offset = NONE
        self.pending.row_span = self.pending.col_span = 1
        self.page = self.last_page = 1
        self.marks = self.line_start = self.cell_start = 0
        self.space = self.run_open = self.line_open = self.block_open = False
        self.in_table = self.in_cell = self.line_has_superscript = False
        return 0

    cdef int finish(self) except -1 nogil:
        self.end_table()
        if self.runs.count and self.page > self.last_page:
            (<Run*>self.runs.data)[self.runs.count - 1].style.flags |= PAGE_END
        return 0

    cdef int write(self, const uint8_t* text, Py_ssize_t size) except -1 nogil:
        if size > 0:
            self.write_until(text, text + size, DELETE, DELETE)
        return 0

    cdef int write_padded(self, const uint8_t* text, Py_ssize_t size) except -1 nogil:
        cdef const uint8_t* end = text + size
        cdef Lanes lanes
        cdef uint64_t pairs
        cdef Span* span = prepare_run(self, 0)
        cdef uint8_t* out = make_room(self, size)
        while True:
            lanes = lanes_load(text)
            lanes_store(out, lanes)
            pairs = lanes_mask(lanes_are(lanes_or(lanes, lanes_load(text + 1)), c' '))
            if (pairs == 0) & (end - text > LANES):  # one branch, and no wait for the mask
                text, out = text + LANES, out + LANES
            elif (size := lanes_before(pairs)) < end - text:
                text, out = text + size + count_between(text + size + 1, c' ', c' '), out + size
            else:
                break
        end_text(self, span, out + (end - text))
        return 0

    cdef int write_char(self, uint32_t code) except -1 nogil:
        cdef Span* span
        cdef uint8_t* out
        if is_space(code):
            self.space = True
        elif not is_invisible(code):
            span = prepare_run(self, 0)
            out = make_room(self, 0)
            end_text(self, span, out + encode_char(code, out))
        return 0

    cdef const uint8_t* write_until(
        self, const uint8_t* start, const uint8_t* end, uint8_t stop, uint8_t other_stop
    ) except NULL nogil:
        cdef const uint8_t* at = skip_unseen(self, start, end)
        cdef Span* span = NULL
        cdef uint8_t* out
        cdef Py_ssize_t size
        cdef bint ends_in_space
        while at < end and at[0] != stop and at[0] != other_stop:
            if span == NULL:
                span = prepare_run(self, at - start)
            out = make_room(self, CHUNK)
            if at[0] < 0x80:
                size = copy_plain(at, end - at, out, stop, other_stop)
            else:
                size = encode_char(char_at(at), out)
            ends_in_space = at[size - 1] <= c' '
            end_text(self, span, out + size - ends_in_space)
            self.space = ends_in_space
            at = skip_unseen(self, at + size, end)
        return at

    cdef int image(
        self, const uint8_t* src, Py_ssize_t src_size, const uint8_t* alt, Py_ssize_t alt_size
    ) except -1 nogil:
        # An image is a line of its own, so that text on both sides stays in order.
        cdef uint32_t item = self.marks & LIST_ITEM
        self.end_line()
        cdef Run* run = self._add_run()
        run.style.flags |= IMAGE
        run.src = self.out.add_string(src, src_size)
        self.out.add_string(alt, alt_size)
        self.marks = item
        self.pending.line += 1
        self.block_open = True
        return 0

    cdef int anchor(self, const uint8_t* name, Py_ssize_t size) except -1 nogil:
        cdef Span* names
        if self.pending.anchor and self.pending.anchor == self.out.strings.count - 1:
            append(self.out.string_bytes, b"\n", 1)
            append(self.out.string_bytes, name, size)
            names = <Span*>self.out.strings.data + self.pending.anchor
            names.size += size + 1
        else:
            self.pending.anchor = self.out.add_string(name, size)
        self.run_open = False
        return 0

    cdef int place(self, Place place) except -1 nogil:
        cdef Place* known
        if self.runs.count == 0:
            return 0
        while self.out.places.count < self.runs.count:
            (<Place*>push(self.out.places))[0] = Place(0, 0, -1, -1, NONE)
        known = <Place*>self.out.places.data + self.runs.count - 1
        if known.x1 >= known.x0:
            place.x0, place.y0 = min(known.x0, place.x0), min(known.y0, place.y0)
            place.x1, place.y1 = max(known.x1, place.x1), max(known.y1, place.y1)
        if known.confidence >= 0 and not 0 <= place.confidence < known.confidence:
            place.confidence = known.confidence
        known[0] = place
        return 0

    cdef int _separate_superscripts(self) except -1 nogil:
        self.line_has_superscript = False
        return separate_superscripts(self.out, self.line_start)

    cdef int begin_table(self) except -1 nogil:
        self.end_table()
        self.in_table = True
        self.cell_start = self.runs.count
        self.pending.row = self.pending.col = 0
        return 0

    cdef int end_table(self) except -1 nogil:
        self.end_cell()
        self.in_table = False
        self.pending.row = self.pending.col = NONE
        self.pending.row_span = self.pending.col_span = 1
        return self.end_block()


cdef inline const uint8_t* skip_unseen(
    Writer writer, const uint8_t* at, const uint8_t* end
) noexcept nogil:
    while at < end and not c' ' < at[0] < DELETE:
        if is_space(char_at(at)):
            writer.space = True
        elif not is_invisible(char_at(at)):
            break
        at += char_size(at[0])
    return at


cdef inline uint8_t* make_room(Writer writer, Py_ssize_t size) except NULL nogil:
    """Where text goes, after any space that is due. It may overshoot by LANES bytes."""
    cdef uint8_t* out = <uint8_t*>reserve(writer.text, size + LANES + 1)
    cdef bint space = writer.space
    out[0] = c' '
    return out + space


cdef inline void end_text(Writer writer, Span* span, const uint8_t* end) noexcept nogil:
    writer.space = False
    writer.text.count = end - writer.text.data
    span.size = writer.text.count - span.start


cdef inline Span* prepare_run(Writer writer, Py_ssize_t skipped) except NULL nogil:
    """The text of the run that the next visible character belongs to."""
    cdef Run* run = <Run*>writer.runs.data + writer.runs.count - 1
    if (
        writer.run_open and run.page == writer.page and not writer.marks
        and memcmp(&writer.run_style, &writer.style, sizeof(Style)) == 0
    ):
        return &run.text
    if writer.text.count >= INT32_MAX // 2:
        refuse("the document holds more than 1 GiB of text")
    if not writer.line_open:
        writer.line_start = writer.runs.count
        writer.space = writer.text.count > 0
    elif writer.space:
        run.text.size += 1
    writer.text.count = make_room(writer, 0) - writer.text.data
    run = writer._add_run()
    writer.run_style = writer.style
    if skipped and run.offset != NONE:
        run.offset += skipped
    writer.space = False
    writer.run_open = writer.line_open = writer.block_open = True
    writer.line_has_superscript |= writer.style.flags & SUPERSCRIPT
    return &run.text
