"""Finds which words a reader sees: not hidden, not covered, and each only once."""

cimport cython
from libc.math cimport fabsf
from libc.stdint cimport int32_t, uint8_t, uint32_t
from libc.string cimport memcmp

from doc2struct._fast.core.array cimport Array, zeroed
from doc2struct._fast.core.instructions cimport BOLD
from doc2struct._fast.pdf.canvas cimport WHITE_COLOR, Canvas, Cover
from doc2struct._fast.pdf.geometry cimport (
    Box, area_of, box_at, height, holds, intersection, is_void, width,
)
from doc2struct._fast.pdf.locator cimport Locator
from doc2struct._fast.pdf.page cimport INVISIBLE, JOINED, SPACE_BEFORE, Page, Rule, Word

cdef enum:
    UNSEEN = 0x40000000  # in a word's flags
    MAX_STEPS = 20_000_000  # past which words are simply kept
    MAX_PROBES = 64
    CELL = 32  # points; words are hashed by the square that they start in

cdef float COPY_OFFSET = 0.15  # font sizes between the copies of overprinted or shadowed text
cdef float STRIPS_SHARE = 0.6  # of a word
cdef float MAX_COPY_OFFSET = 3  # points


@cython.final
cdef class Sieve:
    def __cinit__(self):
        self.locator = Locator()
        self.slots = Array(sizeof(int32_t))

    cdef int drop_unseen(self, Canvas canvas, const Py_ssize_t* first_glyphs) except -1:
        cdef Word* words = <Word*>canvas.page.words.data
        cdef Py_ssize_t at, kept = 0
        self.steps = MAX_STEPS
        self.hide_covered(canvas, first_glyphs)
        self.hide_inkless(canvas)
        self.hide_copies(canvas.page)
        for at in range(canvas.page.words.count):
            if words[at].flags & UNSEEN:
                if at + 1 < canvas.page.words.count:
                    words[at + 1].flags = words[at + 1].flags & ~JOINED | SPACE_BEFORE
                continue
            words[at].flags &= ~INVISIBLE
            if kept < at:
                words[kept] = words[at]
            kept += 1
        canvas.page.words.count = kept
        return 0

    cdef bint touches_any(self, Box box, Array boxes) noexcept:
        cdef Py_ssize_t at
        for at in range(boxes.count - 1, -1, -1):
            self.steps -= 1
            if self.steps < 0 or not is_void(intersection(box_at(boxes, at)[0], box)):
                return True
        return False

    cdef bint lies_on_strips(self, Box box, Array rules) noexcept:
        """Gradients and scans are often drawn as strips, each of which passes for a rule."""
        cdef const Rule* rule = <Rule*>rules.data
        cdef float covered = 0
        cdef Box shared
        cdef Py_ssize_t at
        self.steps -= rules.count
        if self.steps < 0:
            return True
        for at in range(rules.count):
            shared = intersection(rule[at].box, box)
            if rule[at].color != WHITE_COLOR and not is_void(shared):
                covered += area_of(shared)
        return covered > STRIPS_SHARE * area_of(box)

    cdef void hide_inkless(self, Canvas canvas) noexcept:
        """Invisible text is the text layer of a scan or of outlines, if it lies on them."""
        cdef Page page = canvas.page
        cdef Word* word
        cdef Py_ssize_t at
        cdef bint is_backed
        for at in range(page.words.count):
            word = <Word*>page.words.data + at
            if word.flags & INVISIBLE:
                is_backed = (
                    self.touches_any(word.box, page.pictures)
                    or self.touches_any(word.box, page.shapes)
                )
            else:
                is_backed = (
                    word.color != WHITE_COLOR or self.touches_any(word.box, canvas.backdrops)
                )
            if not (is_backed or self.lies_on_strips(word.box, page.rules)):
                word.flags |= UNSEEN

    cdef int hide_covered(self, Canvas canvas, const Py_ssize_t* first_glyphs) except -1:
        """Scans may hide their text layer under a blank and then the image: that stays."""
        cdef Page page = canvas.page
        cdef Word* words = <Word*>page.words.data
        cdef const Cover* cover
        cdef Py_ssize_t index, at
        if canvas.covers.count:
            self.locator.index(page)
        for index in range(canvas.covers.count):
            cover = <Cover*>canvas.covers.data + index
            at = self.locator.next_near(cover.box, 0)
            while at < page.words.count:
                if first_glyphs[at] < cover.glyphs and holds(cover.box, body_of(words + at)):
                    if not self.touches_any(words[at].box, page.pictures):
                        words[at].flags |= UNSEEN
                at = self.locator.next_near(cover.box, at + 1)
        return 0

    cdef int hide_copies(self, Page page) except -1:
        cdef Py_ssize_t size = 16, at
        cdef Word* word
        cdef Word* first
        cdef uint32_t text, slot
        cdef float reach
        cdef int x, y, probes
        while size < 4 * page.words.count:
            size *= 2
        cdef int32_t* slots = <int32_t*>zeroed(self.slots, size)
        for at in range(page.words.count):
            word = <Word*>page.words.data + at
            if word.flags & UNSEEN:
                continue
            text, reach, first = text_key(page, word), copy_reach(word), NULL
            for x in range(cell_of(word.box.x0 - reach), cell_of(word.box.x0 + reach) + 1):
                for y in range(cell_of(word.box.y0 - reach), cell_of(word.box.y0 + reach) + 1):
                    if first == NULL:
                        first = self.find_copy(page, word, place_key(text, x, y))
            if first:
                absorb(first, word)
                continue
            slot = place_key(text, cell_of(word.box.x0), cell_of(word.box.y0))
            for probes in range(MAX_PROBES):
                if slots[(slot + probes) & (size - 1)] == 0:
                    slots[(slot + probes) & (size - 1)] = at + 1
                    break
        return 0

    cdef inline Word* find_copy(self, Page page, const Word* word, unsigned int key) noexcept:
        cdef float reach = copy_reach(word)
        cdef Word* other
        cdef int32_t index
        cdef int probes
        for probes in range(MAX_PROBES):
            index = (<int32_t*>self.slots.data)[(key + probes) & (self.slots.count - 1)]
            if index == 0:
                break
            other = <Word*>page.words.data + index - 1
            if (
                fabsf(other.box.x0 - word.box.x0) <= reach
                and fabsf(other.box.y0 - word.box.y0) <= reach
                and other.text.size == word.text.size
                and memcmp(
                    page.text.data + other.text.start, page.text.data + word.text.start,
                    word.text.size,
                ) == 0
            ):
                return other
        return NULL


cdef inline Box body_of(const Word* word) noexcept:
    """The word's box, less the room that glyphs leave around their ink."""
    cdef float side = 0.05 * word.size, top = 0.1 * word.size
    return Box(word.box.x0 + side, word.box.y0 + top, word.box.x1 - side, word.box.y1 - top)


cdef inline float copy_reach(const Word* word) noexcept:
    cdef float narrow = min(width(word.box), height(word.box)) / 2
    return min(COPY_OFFSET * word.size, narrow, MAX_COPY_OFFSET)


cdef inline int cell_of(float position) noexcept:
    return <int>(position / CELL)


cdef inline uint32_t text_key(Page page, const Word* word) noexcept:
    cdef const uint8_t* text = page.text.data + word.text.start
    return word.text.size << 16 | text[0] << 8 | text[word.text.size - 1]


cdef inline uint32_t place_key(uint32_t text, uint32_t x, uint32_t y) noexcept:
    return (text * 0x9E3779B1u + x * 0x85EBCA6Bu + y * 0xC2B2AE35u) >> 9


cdef inline void absorb(Word* first, Word* copy) noexcept:
    """Printing a word again, a hair to one side, makes it bold. The top copy gives the colour."""
    copy.flags |= UNSEEN
    if copy.flags & INVISIBLE:
        return
    if first.color == copy.color and fabsf(first.box.x0 - copy.box.x0) > 0.01 * copy.size:
        first.flags |= BOLD
    first.color = copy.color
