"""Tracks the open elements: what each inherits, which end tags are implied, which are ignored.

No tree is built. Every decision looks at a bounded number of elements, whatever the depth.
"""

cimport cython
from libc.stdint cimport UINT8_MAX, int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from doc2struct._fast.core.array cimport Array, append, grow, zeroed
from doc2struct._fast.core.instructions cimport LIST_ITEM
from doc2struct._fast.html.context cimport Context
from doc2struct._fast.html.effects cimport (
    BLOCK, CLOSES_PARAGRAPH, FLEX_ROW, FORMATTING, GAP_AFTER, GAP_BEFORE, HAS_DETAILS, HIDDEN,
    IN_GRID, IN_PARAGRAPH, INVISIBLE, IS_EMPTY, OVERLONG, PAGE_AFTER, PAGE_BEFORE, PLACED,
    SIDE_BY_SIDE, UNNUMBERED, Slice,
)
from doc2struct._fast.html.elements cimport (
    CELL, DEFINITION, HEADING, ITEM, LINE_END, LINK, NUMBERED, PARAGRAPH, PICTURE, PLAIN, ROOT, ROW,
    ROW_GROUP, RULE, TABLE, Element, element_named, family_named,
)
from doc2struct._fast.html.flow cimport NEW_BLOCK, NEW_LINE, Flow
from doc2struct._fast.html.tags cimport Details, Tag, TagReader, length_of

cdef enum:
    MOST_REOPENED = 8  # elements that carry on after a misplaced end tag
    LONGEST_LABEL = 40  # bytes in a box that shares its line with the next, such as a bullet

cdef int UL = family_named(b"ul"), OL = family_named(b"ol"), DL = family_named(b"dl")
cdef int TABLES = family_named(b"table"), TBODY = family_named(b"tbody")
cdef int TR = family_named(b"tr"), TD = family_named(b"td"), P = family_named(b"p")


@cython.final
cdef class Tree:
    def __cinit__(self):
        self.flow = Flow()
        self.tags = TagReader()
        self.frames = Array(sizeof(Frame))
        self.src = Array(1)

    cdef int begin(self) except -1:
        self.top, self.depth, self.indexed = <Frame*>zeroed(self.frames, 1), 0, 0
        self.top.own.name_size = UINT8_MAX
        memset(self.innermost, 0, sizeof(self.innermost))
        return 0

    cdef int _grow(self) except -1 nogil:
        self.frames.count = self.depth + 1
        grow(self.frames, 1)
        self.top = <Frame*>self.frames.data + self.depth
        return 0

    cdef void _index(self) noexcept nogil:
        cdef Frame* frame
        while self.indexed < self.depth:
            self.indexed += 1
            frame = <Frame*>self.frames.data + self.indexed
            frame.outer = self.innermost[frame.own.family]
            self.innermost[frame.own.family] = self.indexed

    cdef int32_t _scope(self) noexcept nogil:
        """No end tag, written or implied, reaches past a cell or a table."""
        return max(self.innermost[TABLES], self.innermost[TD])

    cdef int open_any(self, const Tag* tag, const uint8_t* source) except -1 nogil:
        self._index()
        if self._must_close_first(tag):
            self.held = tag[0]  # closing may read other tags
            tag = &self.held
            self._close_implied(tag)
        self._push_any(tag, source)
        if not self.top.context.traits & HIDDEN:
            if tag.identity.traits & HAS_DETAILS:
                self._note_details()
            self._enter(tag)
        return self.pop() if tag.identity.traits & IS_EMPTY else 0

    cdef int _push_any(self, const Tag* tag, const uint8_t* source) except -1 nogil:
        self._push(tag, source)
        self._index()
        if (self.top - 1).own.traits & FLEX_ROW:
            self.top.own.traits |= SIDE_BY_SIDE | GAP_AFTER
        return 0

    cdef int _enter(self, const Tag* tag) except -1 nogil:
        cdef Frame* frame = self.top
        cdef int role = frame.own.role
        frame.count = self.flow.writer.text.count
        if frame.own.traits & PAGE_BEFORE:
            self.flow.end_page()
        if TABLE <= role <= CELL:
            return self._enter_table_part(tag)
        if role == LINE_END:
            return self.flow.line_break(&frame.context)
        if frame.own.traits & PLACED:
            self.flow.place(tag.top, frame.context.style.font_size)
        elif frame.own.traits & BLOCK:
            self.flow.block_edge()
        elif frame.own.traits & GAP_BEFORE:
            self.flow.writer.space = True

        if role == RULE:
            self.flow.rule()
        elif role == ITEM:
            self._enter_item(tag)
        elif role == NUMBERED:
            frame.count = max(tag.number - 1, 0)
        return 0

    cdef int _leave(self) except -1 nogil:
        cdef const Frame* frame = self.top
        cdef uint32_t traits = frame.own.traits
        if traits & IN_GRID:
            if frame.own.role == CELL:
                self.flow.end_cell()
            elif frame.own.role == ROW:
                self.flow.row_open = False
            elif frame.own.role == TABLE:
                self.flow.end_table()
        elif frame.own.role == CELL:
            self.flow.stand_beside()
        elif traits & BLOCK:
            self.flow.end_block()
            if frame.own.role == ITEM:
                self.flow.item_number = 0
                self.flow.writer.marks &= ~LIST_ITEM
        elif traits & GAP_AFTER:
            self.flow.writer.space = True
        if traits & SIDE_BY_SIDE and 0 < self.flow.writer.text.count - frame.count <= LONGEST_LABEL:
            self.flow.stand_beside()
        return self.flow.end_page() if traits & PAGE_AFTER else 0

    cdef int _enter_table_part(self, const Tag* tag) except -1 nogil:
        cdef Frame* frame = self.top
        cdef const Frame* table = <Frame*>self.frames.data + self.innermost[TABLES]
        if frame.own.role == TABLE:
            self.flow.end_preformatted()
            if not self.flow.writer.in_cell and frame.outer == 0:
                frame.own.traits |= IN_GRID
                self.flow.begin_table()
            self.flow.ask_for(NEW_BLOCK)
        elif not table.own.traits & IN_GRID:
            if frame.own.role == ROW:
                self.flow.ask_for(NEW_LINE)
        elif frame.own.role == CELL:
            self._enter_cell(tag)
        else:
            frame.own.traits |= IN_GRID
            if frame.own.role == ROW:
                self.flow.begin_row()
        return 0

    cdef int _enter_item(self, const Tag* tag) except -1 nogil:
        cdef Frame* numbered = <Frame*>self.frames.data + self.innermost[OL]
        self.flow.writer.marks |= LIST_ITEM
        self.flow.item_number = 0
        if self.innermost[OL] > self.innermost[UL]:
            numbered.count = tag.number or numbered.count + 1
            if not self.top.context.traits & UNNUMBERED:
                self.flow.item_number = numbered.count
                self.flow.item_numbering = tag.identity.numbering or numbered.own.numbering
        return 0

    cdef int _note_details(self) except -1 nogil:
        cdef Context* context = &self.top.context
        cdef Details details = self.tags.details
        if length_of(details.id):
            self.tags.decode(&details.id)
            self.flow.anchor(details.id, context)
        if length_of(details.name) and self.top.own.role == LINK:
            self.tags.decode(&details.name)
            self.flow.anchor(details.name, context)
        if length_of(details.href):
            self.tags.decode(&details.href)
            context.style.href = self.flow.writer.out.add_string(
                details.href.start, length_of(details.href)
            )
        if self.top.own.role == PICTURE and not context.traits & INVISIBLE:
            self.src.count = 0
            if details.src.start:
                self.tags.decode(&details.src)
                append(self.src, details.src.start, length_of(details.src))
            details.src = Slice(self.src.data, self.src.data + self.src.count)
            if details.alt.start == NULL:
                details.alt = Slice(details.src.end, details.src.end)
            self.tags.decode(&details.alt)
            self.flow.image(self.top.source, details.src, details.alt, context)
        return 0

    cdef bint _must_close_first(self, const Tag* tag) noexcept nogil:
        cdef int role = tag.identity.role, parent = self.top.own.role
        cdef int32_t table = self.innermost[TABLES]
        if role == CELL:
            return table and parent != ROW
        if role == ROW or role == ROW_GROUP:
            return table and parent != TABLE and (parent != ROW_GROUP or role != ROW)
        if role == TABLE:
            return table > self.innermost[TD]
        if role == LINK:
            return self.innermost[tag.identity.family] > self._scope()
        if role == ITEM or role == DEFINITION or role == HEADING:
            return True
        return tag.identity.traits & CLOSES_PARAGRAPH and self.top.context.traits & IN_PARAGRAPH

    cdef int _close_implied(self, const Tag* tag) except -1 nogil:
        cdef int role = tag.identity.role
        cdef int32_t table = self.innermost[TABLES]
        cdef int32_t sibling = self.innermost[tag.identity.family]
        if role == CELL:
            self._pop_to(max(table, self.innermost[TBODY], self.innermost[TR]))
        elif role == ROW:
            self._pop_to(max(table, self.innermost[TBODY]))
        elif role == ROW_GROUP:
            self._pop_to(table)
        elif role == TABLE:
            self._pop_to(table - 1)
        elif role == LINK or role == HEADING and self.top.own.role == HEADING:
            self._close_at(sibling)
        elif role == ITEM and sibling > max(self._scope(), self.innermost[UL], self.innermost[OL]):
            self._close_at(sibling)
        elif role == DEFINITION and sibling > max(self._scope(), self.innermost[DL]):
            self._close_at(sibling)
        if tag.identity.traits & CLOSES_PARAGRAPH and self.top.context.traits & IN_PARAGRAPH:
            self._close_at(self.innermost[P])
        return 0

    cdef int close(self, uint64_t name) except -1 nogil:
        cdef Element element = element_named(name)
        cdef const Frame* frames = <Frame*>self.frames.data
        self._index()
        cdef int32_t index = self.innermost[element.family]
        cdef int tries = MOST_REOPENED
        if TABLE <= element.role <= CELL:
            return self._pop_to(index - 1) if index >= max(self.innermost[TABLES], 1) else 0
        while element.role == PLAIN and index and frames[index].own.name != name and tries:
            index, tries = frames[index].outer, tries - 1
        if index > self._scope() and tries and element.role != ROOT:
            return self._close_at(index)
        if not self.top.context.traits & HIDDEN:
            if element.role == PARAGRAPH:
                self.flow.ask_for(NEW_BLOCK)
            elif element.role == LINE_END:
                self.flow.line_break(&self.top.context)
        return 0

    cdef int _pop_to(self, int32_t index) except -1 nogil:
        while self.depth > index:
            self.pop()
        return 0

    cdef int _close_at(self, int32_t index) except -1 nogil:
        """Close one element. As in a browser, formatting left open within it carries on, and
        so does a block within a misplaced inline element."""
        cdef const Frame* closed = <Frame*>self.frames.data + index
        cdef Frame kept[MOST_REOPENED]
        cdef const uint8_t* after = self.tags.after
        cdef Details details = self.tags.details
        cdef int count = 0, within
        cdef uint32_t survivors = FORMATTING
        if self.depth - index > MOST_REOPENED:
            survivors = 0
        elif not closed.own.traits & (BLOCK | CLOSES_PARAGRAPH):
            survivors |= BLOCK
        while self.depth > index:
            if self.top.own.traits & survivors and not self.top.own.traits & (HIDDEN | OVERLONG):
                kept[count] = self.top[0]
                count += 1
                self.top.own.traits = 0  # so that it leaves no break behind
            self.pop()
        self.pop()
        for within in range(count - 1, -1, -1):
            self._push_any(self.tags.read(kept[within].source), kept[within].source)
            self.top.count = kept[within].count
            if self.top.own.role == LINK:
                self.top.context.style.href = kept[within].context.style.href
        self.tags.after, self.tags.details = after, details
        return 0
