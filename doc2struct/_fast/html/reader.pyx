"""The tokenizer: one pass from HTML's bytes to instructions, with no token list and no tree."""

cimport cython
from libc.stdint cimport INT32_MAX, uint8_t, uint64_t
from libc.string cimport memcmp, memset

from doc2struct._fast.core.array cimport Array, refuse
from doc2struct._fast.core.chars cimport is_ascii_letter
from doc2struct._fast.core.instructions cimport Instructions
from doc2struct._fast.core.names cimport NameTable, add_name, find_name, name_key
from doc2struct._fast.core.scan cimport (
    LANES, Lanes, find_byte, find_pair, first_lane, lanes_and, lanes_are, lanes_load, lanes_mask,
    lanes_of, lanes_or, read_ahead, same_lanes, shortcuts, starts_with,
)
from doc2struct._fast.core.utf8 cimport is_valid
from doc2struct._fast.html.effects cimport (
    HAS_DETAILS, HIDDEN, IS_EMPTY, KEEPS_NEWLINES, PREFORMATTED, SKIPS_CONTENT, Slice,
    skip_spaces,
)
from doc2struct._fast.html.elements cimport (
    PAGE_MARK, TABLE, TABLE_CAPTION, TEXT_FACT, TEXT_TABLE_MARK, element_named,
)
from doc2struct._fast.html.entities cimport append_decoded
from doc2struct._fast.html.tags cimport Attribute, Tag, length_of, name_end, read_attribute
from doc2struct._fast.html.tree cimport Frame, Tree

cdef enum:
    FACT_COUNT = 5
    LONGEST_FACT = 4096  # bytes of markup
    LONGEST_CHARACTER = 4
    WINDOW = 32768
    SPACE_MATTERS = HIDDEN | KEEPS_NEWLINES | PREFORMATTED

FACT_NAMES = (
    "DocumentType", "EntityCentralIndexKey", "EntityRegistrantName", "DocumentPeriodEndDate",
    "CurrentFiscalYearEndDate",
)
cdef NameTable facts_wanted
for number, fact_name in enumerate(FACT_NAMES, 1):
    add_name(&facts_wanted, f"dei:{fact_name}".encode(), number)

cdef uint64_t SCRIPT = name_key(b"script", 6), STYLE = name_key(b"style", 5)


@cython.final
cdef class HtmlReader:
    cdef Tree tree
    cdef const uint8_t* end
    cdef const uint8_t* unclosed  # markup that swallows the rest of the document
    cdef bint end_tag_missing  # searching for another would make the pass quadratic
    cdef const uint8_t* facts[FACT_COUNT]  # where each one's content starts
    cdef Array fact_text
    cdef bint in_text_table

    def __cinit__(self):
        self.tree = Tree()
        self.fact_text = Array(1)

    def read(self, const uint8_t[::1] data, options, Instructions out):
        """Fill `out` and return the text of inline XBRL's cover facts; None if it is not UTF-8."""
        cdef bint is_utf8
        cdef const uint8_t* start = &data[0] if data.shape[0] else <const uint8_t*>b""
        if data.shape[0] > INT32_MAX:
            refuse("the document is larger than 2 GiB")
        self.end = start + data.shape[0]
        self.unclosed = NULL
        self.end_tag_missing = self.in_text_table = False
        memset(self.facts, 0, sizeof(self.facts))
        self.tree.begin()
        self.tree.flow.begin(start, options.text.tab_size, out)
        self.tree.tags.begin(start, self.end, options.html)
        with nogil:
            is_utf8 = self._read_windows(start)
        if not is_utf8:
            return None
        if self.unclosed:
            out.problems.append(
                f"unclosed_markup: the markup that starts at byte {self.unclosed - start} never"
                " ends, so nothing after it shows; the file may be cut"
            )
        return {
            FACT_NAMES[index]: self._fact_text(self.facts[index])
            for index in range(FACT_COUNT) if self.facts[index]
        }

    cdef bint _read_windows(self, const uint8_t* at) except -1 nogil:
        """Each window is checked just after it is read, since a pass of its own would wait on
        memory. Until then bad bytes do no harm, unless they cut the last character short."""
        cdef const uint8_t* start = max(at, self.end - LONGEST_CHARACTER)
        while start > at and start[0] & 0xC0 == 0x80:
            start -= 1
        if not is_valid(start, self.end):
            return False
        while self.end - at > 1:
            start, at = at, self._read(self.tree, at, at + min(self.end - at - 1, WINDOW))
            if not is_valid(start, at):
                return False
        if at < self.end:
            self.tree.flow.text(at, self.end, &self.tree.top.context)
        self.tree.flow.finish()
        return True

    cdef const uint8_t* _read(
        self, Tree tree, const uint8_t* at, const uint8_t* stop
    ) except NULL nogil:
        """Read the tokens that start before `stop`, and return where the last ends."""
        cdef const uint8_t* end = self.end
        cdef const Tag* tag
        cdef int size
        while at < stop:
            if at[0] != c'<':
                if at[0] <= c' ' and not tree.top.context.traits & SPACE_MATTERS:
                    tree.flow.writer.space = True
                    at += 1
                else:
                    at = tree.flow.text(at, end, &tree.top.context)
            elif at[1] == c'/':
                size = closing_size(tree.top, at + 2) if at + 2 < tree.tags.last_load else 0
                if size:
                    at += size + 3
                    tree.pop()
                else:
                    at = self._end_tag(at)
            elif is_ascii_letter(at[1]):
                tag = tree.tags.read(at)
                if tag.identity.traits & (SKIPS_CONTENT | HAS_DETAILS) or (
                    tree.tags.after == NULL or tree.top.context.traits & PREFORMATTED
                ):
                    at = self._unusual_start_tag(at, tag)
                else:
                    tree.open(tag, at)
                    at = tree.tags.after
            elif at[1] == c'!' or at[1] == c'?':
                at = self._comment(at)
            else:
                at = tree.flow.text(at, end, &tree.top.context)
        return at

    cdef const uint8_t* _unusual_start_tag(
        self, const uint8_t* at, const Tag* tag
    ) except NULL nogil:
        cdef const uint8_t* after = self.tree.tags.after
        if after == NULL:
            return self._swallow_rest(at)
        if tag.identity.traits & SKIPS_CONTENT:
            return after if tag.identity.traits & IS_EMPTY else self._skip_content(at, after, tag)
        if tag.identity.role == TEXT_FACT:
            self._note_fact(self.tree.tags.details.name, tag, after)
        elif self.tree.top.context.traits & PREFORMATTED and self._is_text_mark(
            tag.identity.role, after
        ):
            self.tree.flow.preformat(at, after, &self.tree.top.context)
            return after
        self.tree.open_any(tag, at)
        return after

    cdef const uint8_t* _end_tag(self, const uint8_t* start) except NULL nogil:
        cdef const uint8_t* at = start + 2
        cdef const Frame* top = self.tree.top
        cdef Attribute attribute
        cdef uint64_t name
        if at == self.end or not is_ascii_letter(at[0]):
            return self._comment(start)
        at = name_end(at, self.end)
        name = name_key(start + 2, at - start - 2)
        while True:
            at = read_attribute(at, self.end, &attribute)
            if attribute.name.start == NULL:
                break
        if at == self.end:
            return self._swallow_rest(start)
        if top.context.traits & PREFORMATTED and self._is_text_mark(element_named(name).role, NULL):
            self.tree.flow.preformat(start, at + 1, &top.context)
        else:
            self.tree.close(name)
        return at + 1

    cdef bint _is_text_mark(self, int role, const uint8_t* after) noexcept nogil:
        """Whether a tag within <pre> is EDGAR's mark-up of text, such as a table with no rows."""
        if role == TABLE and after:
            after = skip_spaces(after, self.end)
            self.in_text_table = not (
                starts_with(after, self.end, b"<t") or starts_with(after, self.end, b"<col")
            )
        elif role == TABLE and self.in_text_table:
            self.in_text_table = False
            return True
        return role == PAGE_MARK or self.in_text_table and (
            role == TABLE or role == TABLE_CAPTION or role == TEXT_TABLE_MARK
        )

    cdef const uint8_t* _comment(self, const uint8_t* start) noexcept nogil:
        """Also a doctype, a processing instruction and the standard's "bogus comment"."""
        cdef const uint8_t* at = start + 2
        cdef bint dashed = starts_with(start, self.end, b"<!--")
        while True:
            at = find_byte(at, self.end, c'>')
            if at == self.end:
                return self._swallow_rest(start)
            at += 1
            if not dashed or memcmp(at - 3, b"--", 2) == 0 or memcmp(at - 4, b"--!", 3) == 0:
                return at

    cdef const uint8_t* _skip_content(
        self, const uint8_t* start, const uint8_t* after, const Tag* tag
    ) except NULL nogil:
        cdef const uint8_t* at = after
        cdef Py_ssize_t size = tag.identity.name_size
        cdef uint64_t name = tag.identity.name
        cdef bint is_code = name == SCRIPT or name == STYLE
        while is_code or not self.end_tag_missing:
            at = find_end_tag(at, self.end, start[size], size)
            if self.end - at <= size + 2:
                break
            at += 2
            if name_key(at, size) == name and name_end(at + size, at + size + 1) == at + size:
                if name == STYLE:
                    self.tree.tags.add_sheet(start, Slice(after, at - 2))
                return self._comment(at - 2)
        if is_code:
            return self._swallow_rest(start)
        # A browser would show nothing more, but no author meant a title to be the whole page.
        self.end_tag_missing = True
        return find_byte(after, self.end, c'<')

    cdef const uint8_t* _swallow_rest(self, const uint8_t* start) noexcept nogil:
        self.unclosed = start
        return self.end

    cdef void _note_fact(self, Slice name, const Tag* tag, const uint8_t* content) noexcept nogil:
        cdef int number
        if tag.identity.traits & (HAS_DETAILS | IS_EMPTY) == HAS_DETAILS and name.start:
            number = find_name(&facts_wanted, name_key(name.start, length_of(name)))
            if number and self.facts[number - 1] == NULL:
                self.facts[number - 1] = content

    cdef str _fact_text(self, const uint8_t* at):
        """Facts are often hidden, so their text is read apart from the page's."""
        cdef const uint8_t* end = at + min(self.end - at, LONGEST_FACT)
        cdef const uint8_t* tag
        cdef int depth = 1
        self.fact_text.count = 0
        while at < end and depth:
            tag = find_byte(at, end, c'<')
            append_decoded(self.fact_text, at, tag, False)
            depth += starts_with(tag, end, b"<ix:nonnumeric")
            depth -= starts_with(tag, end, b"</ix:nonnumeric")
            at = find_byte(tag, end, c'>')
            at += at < end
        text = (<char*>self.fact_text.data)[:self.fact_text.count].decode("utf-8", "ignore")
        return " ".join(text.split())


cdef inline const uint8_t* find_end_tag(
    const uint8_t* at, const uint8_t* end, uint8_t last_letter, Py_ssize_t size
) noexcept nogil:
    """The next "</" that may go on with a name of this size and last letter."""
    cdef Lanes opens, letters
    cdef uint64_t mask
    while end - at > LANES + size and shortcuts:
        read_ahead(at)
        opens = lanes_and(lanes_are(lanes_load(at), c'<'), lanes_are(lanes_load(at + 1), c'/'))
        letters = lanes_or(lanes_load(at + size + 1), lanes_of(0x20))
        mask = lanes_mask(lanes_and(opens, lanes_are(letters, last_letter | 0x20)))
        if mask:
            return at + first_lane(mask)
        at += LANES
    return find_pair(at, end, c'<', c'/', 1)


cdef inline int closing_size(const Frame* frame, const uint8_t* name) noexcept nogil:
    """The size of an end tag's name if it spells the open element's exactly, as most do; else 0.

    It is taken from the document, so that reading on need not wait for the start tag's memo.
    """
    cdef uint64_t closes = lanes_mask(lanes_are(lanes_load(name), c'>'))
    cdef int size = first_lane(closes) if closes else 0
    if size ^ frame.own.name_size or same_lanes(frame.source + 1, name) < size:
        return 0
    return size
