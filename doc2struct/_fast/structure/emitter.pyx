"""Writes a finished draft's blocks as rows."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t
from libc.string cimport memcmp

from doc2struct._fast.core.array cimport append, push
from doc2struct._fast.core.instructions cimport CAPTION, NONE, Place, Run, Span, StringId
from doc2struct._fast.rows.batch cimport (
    IMAGE_ROW, LIST_ROW, REDUNDANT_ROW, SMALL_TEXT_ROW, TABLE_ROW, TEXT_ROW, TITLE_ROW, Row,
    RowType, add_words, extend_string,
)
from doc2struct._fast.rows.records cimport is_null, null_span
from doc2struct._fast.structure.draft cimport (
    AS_REPEATED_HEADING, FIRST_ITEM, ITEM, JOINED, JOINS_TIGHTLY, NOTE, PICTURE, POSTAMBLE,
    PREAMBLE, REDUNDANT, TABLE, TEXT, TITLE, Block, Draft, blocks_of, following, header_text,
    is_small, preceding, string_of, table_of, text_of,
)
from doc2struct._fast.structure.lists cimport following_in_list
from doc2struct._fast.structure.matrices cimport spend, write_table
from doc2struct._fast.structure.nesting cimport Section, close_for, prepare_nesting
from doc2struct._fast.structure.reasons cimport write_reason
from doc2struct._fast.structure.rule_columns cimport fill_rule_columns

cdef enum:
    TABLE_ALLOWANCE = 256 << 20  # bytes
    TABLE_GROWTH = 16
    RECENT_LINKS = 16  # of a row, among which a link is not repeated

cdef const uint8_t* DIGITS = b"0123456789"  # a list is under 20 deep


@cython.final
cdef class Emitter:
    cdef int emit(self) except -1 nogil:
        cdef const Block* block
        cdef Py_ssize_t index, first = NONE
        cdef Span text = null_span()
        extend_string(self.batch, &text, self.draft.text, self.draft.instructions.text.count)
        self.base, self.first_row, self.outline.depth = text.start, self.batch.rows.count, 0
        self.budget = TABLE_ALLOWANCE + <int64_t>TABLE_GROWTH * text.size
        self.caption_taken, self.link = NONE, 0
        prepare_nesting(self.draft)
        for index in range(self.draft.blocks.count):
            block = blocks_of(self.draft) + index
            if block.kind == TEXT or block.kind == REDUNDANT:
                self._paragraph(block)
            elif block.kind == TITLE:
                self._title(block)
            elif block.kind == PICTURE:
                self._picture(index)
            elif block.kind == FIRST_ITEM:
                self._list(index)
            elif block.kind == PREAMBLE and first == NONE:
                first = index
            elif block.kind == TABLE:
                self._table(index if first == NONE else first, index)
                first = NONE
            elif block.kind == JOINED and block.reason == AS_REPEATED_HEADING:
                self._repeated_header(block)
        return 0

    cdef void _begin(self, RowType type) noexcept nogil:
        cdef Row* row = &self.row
        row.type = self.batch.type_names[<int>type]
        row.header_rows = row.page = row.page_end = row.offset = NONE
        row.text = row.preamble = row.postamble = row.rule = row.src = null_span()
        row.cleaned = row.links = row.matrix = row.footnotes = null_span()
        row.place = Place(0, 0, -1, -1, NONE)
        self.is_covering, self.confident_bytes = False, 0
        self.draft.scratch.count = 0

    cdef int _finish(self, RowType type, const Block* block) except -1 nogil:
        cdef int32_t depth = self.outline.depth
        cdef Py_ssize_t parent = self.outline.sections[depth - 1].row if depth else NONE
        if self.draft.scratch.count:
            self._gather_links()
        self.row.id, self.row.level = self.batch.rows.count - self.first_row, depth
        self.row.parent = parent - self.first_row if depth else NONE
        (<Row*>push(self.batch.rows))[0] = self.row
        return fill_rule_columns(self.draft, self.batch, type, block, parent)

    cdef int _cover(self, const Block* block) except -1 nogil:
        """Take a block's pages, box and links into the row's. Links wait in `scratch`."""
        cdef const Run* run = self.draft.runs + block.first_run
        cdef const int32_t* linked = <int32_t*>self.draft.linked_runs.data
        cdef const Place* places = <Place*>self.draft.instructions.places.data
        cdef Py_ssize_t index, placed = self.draft.instructions.places.count
        cdef StringId href = 0
        if not self.is_covering:
            self.is_covering = True
            self.row.page = block.page or NONE
            if run.offset != NONE:
                self.row.offset = run.offset + max(<int64_t>block.text.start - run.text.start, 0)
        self.row.page_end = max(self.row.page_end, self.row.page, block.page_end or NONE)
        while self.link and linked[self.link - 1] >= block.first_run:
            self.link -= 1
        while self.link < self.draft.linked_runs.count and linked[self.link] < block.end_run:
            run = self.draft.runs + linked[self.link]
            if linked[self.link] >= block.first_run and run.style.href not in (0, href):
                href = run.style.href
                append(self.draft.scratch, &href, sizeof(StringId))
            self.link += 1
        for index in range(block.first_run, min(block.end_run, placed)):
            self._widen(self.draft.runs + index, places + index)
        return 0

    cdef void _widen(self, const Run* run, const Place* place) noexcept nogil:
        cdef Place* box = &self.row.place
        if place.confidence >= 0 and run.text.size:
            self.confident_bytes += run.text.size
            box.confidence = max(box.confidence, 0)
            box.confidence += (
                (place.confidence - box.confidence) * run.text.size / self.confident_bytes
            )
        if place.x1 < place.x0 or (run.page or NONE) != self.row.page:
            return
        if box.x1 < box.x0:
            box.x0, box.y0, box.x1, box.y1 = place.x0, place.y0, place.x1, place.y1
        box.x0, box.y0 = min(box.x0, place.x0), min(box.y0, place.y0)
        box.x1, box.y1 = max(box.x1, place.x1), max(box.y1, place.y1)

    cdef int _gather_links(self) except -1 nogil:
        cdef const uint8_t* strings = self.draft.instructions.string_bytes.data
        cdef Span links = Span(self.batch.strings.count, 0), link
        cdef Span* known
        cdef Py_ssize_t index, earlier
        for index in range(self.draft.scratch.count // sizeof(StringId)):
            link = string_of(self.draft, (<StringId*>self.draft.scratch.data)[index])
            if link.size == 0 or strings[link.start] == c'#':
                continue
            spend(&self.budget, link.size)  # one link can hold any number of rows
            for earlier in range(min(links.size, <uint32_t>RECENT_LINKS)):
                known = <Span*>self.batch.strings.data + self.batch.strings.count - 1 - earlier
                if known.size == link.size and not memcmp(
                    self.batch.text.data + known.start, strings + link.start, link.size
                ):
                    break
            else:
                known = <Span*>push(self.batch.strings)
                known[0] = null_span()
                extend_string(self.batch, known, strings + link.start, link.size)
                links.size += 1
        if links.size:
            self.row.links = links
        return 0

    cdef int _read(self, Span* out, const Block* block, Py_ssize_t skipped) except -1 nogil:
        """Add the text of a block, less its first bytes, and of those that continue it."""
        cdef const uint8_t* text
        cdef Py_ssize_t size
        cdef bint parted = False
        while True:
            self._cover(block)
            text, size = text_of(self.draft, block) + skipped, block.text.size - skipped
            if size and text[0] == c' ':
                text, size = text + 1, size - 1
            if out.size == 0:
                out[0] = Span(self.base + (text - self.draft.text), size)
            else:
                extend_string(self.batch, out, b" ", parted and not block.traits & JOINS_TIGHTLY)
                extend_string(self.batch, out, text, size)
            if not block.next:
                return 0
            block, skipped, parted = blocks_of(self.draft) + block.next, 0, True

    cdef int _add_line(self, Span* out, const Block* block) except -1 nogil:
        if not is_null(out[0]):
            add_words(self.batch, out, b"\n")
        return self._read(out, block, 0)

    cdef int _add_pair(self, Span first, const Block* block) except -1 nogil:
        cdef Span text = null_span()
        self._read(&text, block, block.marker_size)
        (<Span*>push(self.batch.lists))[0] = Span(self.batch.strings.count, 2)
        append(self.batch.strings, &first, 1)
        return append(self.batch.strings, &text, 1)

    cdef int _paragraph(self, const Block* block) except -1 nogil:
        cdef RowType type = (
            REDUNDANT_ROW if block.kind == REDUNDANT
            else SMALL_TEXT_ROW if is_small(self.draft, block) else TEXT_ROW
        )
        self._begin(type)
        self._read(&self.row.text, block, 0)
        if type == REDUNDANT_ROW:
            write_reason(self.draft, block, self.batch, &self.row.rule)
        return self._finish(type, block)

    cdef int _title(self, const Block* block) except -1 nogil:
        cdef Section section = close_for(self.draft, &self.outline, block)
        section.row = self.batch.rows.count
        self._begin(TITLE_ROW)
        self._read(&self.row.text, block, 0)
        write_reason(self.draft, block, self.batch, &self.row.rule)
        self._finish(TITLE_ROW, block)
        self.outline.sections[self.outline.depth] = section
        self.outline.depth += 1
        return 0

    cdef int _copy_caption(self, Py_ssize_t first, Py_ssize_t last, bint below) except -1 nogil:
        """Captions stand below images and above tables, as a rule; the other side comes second."""
        cdef const Block* blocks = blocks_of(self.draft)
        cdef Py_ssize_t before = preceding(self.draft, first), after = following(self.draft, last)
        cdef bint has_before = is_caption(self.draft, before) and before != self.caption_taken
        cdef bint has_after = is_caption(self.draft, after)
        if has_after and (below or not has_before):
            before = self.caption_taken = after
        elif not has_before:
            return 0
        self.row.text = Span(self.base + blocks[before].text.start, blocks[before].text.size)
        return 0

    cdef int _picture(self, Py_ssize_t index) except -1 nogil:
        cdef const Block* block = blocks_of(self.draft) + index
        cdef const uint8_t* strings = self.draft.instructions.string_bytes.data
        cdef StringId string = self.draft.runs[block.first_run].src
        cdef Span src = string_of(self.draft, string), alt = string_of(self.draft, string + 1)
        self._begin(IMAGE_ROW)
        self._cover(block)
        self._copy_caption(index, index, True)
        if is_null(self.row.text) and alt.size:
            extend_string(self.batch, &self.row.text, strings + alt.start, alt.size)
        if src.size:
            extend_string(self.batch, &self.row.src, strings + src.start, src.size)
        return self._finish(IMAGE_ROW, block)

    cdef int _list(self, Py_ssize_t index) except -1 nogil:
        cdef const Block* blocks = blocks_of(self.draft)
        cdef const Block* first = blocks + index
        cdef Span depth
        self._begin(LIST_ROW)
        self.row.matrix = Span(self.batch.lists.count, 0)
        while blocks + index == first or (
            index < self.draft.blocks.count and blocks[index].kind == ITEM
        ):
            depth = null_span()
            extend_string(self.batch, &depth, b"1", blocks[index].detail >= 10)
            extend_string(self.batch, &depth, DIGITS + blocks[index].detail % 10, 1)
            self._add_pair(depth, blocks + index)
            self.row.matrix.size += 1
            index = following_in_list(self.draft, index)
        return self._finish(LIST_ROW, first)

    cdef int _table(self, Py_ssize_t first, Py_ssize_t index) except -1 nogil:
        cdef const Block* blocks = blocks_of(self.draft)
        cdef const Block* block = blocks + index
        cdef Py_ssize_t at = first, last = index
        cdef Span notes, note_id
        cdef const Section* section
        self._begin(TABLE_ROW)
        while at < index:
            self._add_line(&self.row.preamble, blocks + at)
            at = following(self.draft, at)
        while True:
            self._cover(blocks + at)
            if not blocks[at].next:
                break
            at = blocks[at].next
        write_table(self.draft, self.batch, self.base, block, &self.row, &self.budget)

        notes, at = Span(self.batch.lists.count, 0), following(self.draft, index)
        while at < self.draft.blocks.count and blocks[at].kind in (NOTE, POSTAMBLE):
            if blocks[at].kind == POSTAMBLE:
                self._add_line(&self.row.postamble, blocks + at)
            else:
                note_id = Span(self.base + blocks[at].text.start, blocks[at].marker_size)
                self._add_pair(note_id, blocks + at)
                notes.size += 1
            last, at = at, following(self.draft, at)
        if notes.size:
            self.row.footnotes = notes
        self._copy_caption(first, last, False)
        if self.outline.depth and self.draft.plan.title_from_section and is_null(self.row.text):
            section = self.outline.sections + self.outline.depth - 1
            if section.has_one_table:
                self.row.text = (<Row*>self.batch.rows.data)[section.row].text
        return self._finish(TABLE_ROW, block)

    cdef int _repeated_header(self, const Block* block) except -1 nogil:
        cdef Block header = block[0]
        header.text, header.next = header_text(self.draft, table_of(self.draft, block)), 0
        header.end_run, header.page_end = header.first_run + 1, header.page
        while header.end_run < block.end_run and (
            self.draft.runs[header.end_run].text.start < header.text.start + header.text.size
        ):
            header.end_run += 1
        header.kind = REDUNDANT
        return self._paragraph(&header)


cdef inline bint is_caption(Draft draft, Py_ssize_t index) noexcept nogil:
    return 0 <= index < draft.blocks.count and blocks_of(draft)[index].kind == TEXT and (
        blocks_of(draft)[index].flags & CAPTION
    )
