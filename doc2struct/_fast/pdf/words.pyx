"""Joins a page's glyphs into words."""

cimport cython
from libc.math cimport fabsf
from libc.stdint cimport int32_t, uint8_t, uint32_t
from libc.string cimport memcmp

from doc2struct._fast.core.array cimport Array, append, push, reserve
from doc2struct._fast.core.chars cimport encode_char, is_letter, is_space
from doc2struct._fast.core.instructions cimport BOLD, NONE, SUPERSCRIPT, Span
from doc2struct._fast.pdf.canvas cimport (
    APART, CODE, FIRST_MARK, LAST_MARK, PART, Canvas, Glyph, Pen, turn_of,
)
from doc2struct._fast.pdf.font cimport NOTHING
from doc2struct._fast.pdf.geometry cimport (
    Box, Matrix, box_of, holds_centre, matrix_of, product, transformed,
)
from doc2struct._fast.pdf.locator cimport Locator
from doc2struct._fast.pdf.page cimport (
    ASCENT, DESCENT, DOWNWARDS, JOINED, LEVEL, RIGHT_TO_LEFT, SLANTED, SOFT_HYPHEN, SPACE_BEFORE,
    UPWARDS, Page, Word, is_right_to_left,
)
from doc2struct._fast.pdf.rtl cimport arrange_right_to_left
from doc2struct._fast.pdf.visibility cimport Sieve

import unicodedata

cdef enum:
    SOFT_HYPHEN_CODE = 0xAD
    REPLACEMENT = 0xFFFD
    TRACKING_SAMPLE = 12  # glyphs
    MIN_TRACKED = 4
    LONGEST_RUN = 32

# All in font sizes.
cdef float WORD_GAP = 0.125  # on a page that draws no spaces
cdef float WORD_GAP_AMONG_SPACES = 0.17
cdef float NO_GAP = 0.03  # a drawn space that leaves less parts nothing
cdef float SAME_BASELINE = 0.12
cdef float SAME_LINE = 0.7
cdef float STEP_BACK = 0.3  # behind the last glyph's origin, as kerning and accents go
cdef float SAME_PLACE = 0.08
cdef float MAX_TRACKING = 0.7
cdef float RAISED = 0.18

cdef float SMALLER = 0.88  # a superscript's size, against its neighbour's
cdef float SIDEWAYS_SHARE = 0.6  # of the glyphs, for the page to be turned
cdef float SPACE_SHARE = 0.05  # of the glyphs, on a page that draws its spaces

# TeX and others draw these over a letter instead of using an accented one.
cdef dict ACCENTS = {
    ord(spacing): ord(combining) for spacing, combining in zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
    )
}

# The word being built, measured along and across its baseline.
cdef struct Draft:
    const Pen* pen  # NULL before the first word
    float start, end, across
    float last_start  # of its last glyph
    uint32_t last_code
    uint32_t flags
    Py_ssize_t text_start, first_glyph
    bint has_marks


@cython.final
cdef class WordBuilder:
    cdef Page page
    cdef Sieve sieve
    cdef Locator locator
    cdef Array first_glyphs  # Py_ssize_t, for each word
    cdef Draft draft
    cdef float word_gap, tracking
    cdef Py_ssize_t untracked_until  # a glyph

    def __cinit__(self):
        self.sieve, self.locator = Sieve(), Locator()
        self.first_glyphs = Array(sizeof(Py_ssize_t))

    def build(self, Canvas canvas not None, list links not None, to_page):
        """Complete the canvas's page. A link is a box, which `to_page` places, and its target."""
        self.page = canvas.page
        self.first_glyphs.count = 0
        cdef Matrix turning = turn_level(canvas)
        cdef bint draws_spaces = survey(canvas)
        if self.page.has_right_to_left:
            arrange_right_to_left(canvas, draws_spaces)
        self.word_gap = WORD_GAP_AMONG_SPACES if draws_spaces else WORD_GAP
        self.join(<Glyph*>canvas.glyphs.data, canvas.glyphs.count, <Pen*>canvas.pens.data)
        self.sieve.drop_unseen(canvas, <Py_ssize_t*>self.first_glyphs.data)
        mark_superscripts(<Word*>self.page.words.data, self.page.words.count)
        cdef Matrix placing = matrix_of(to_page)
        placing = product(&placing, &turning)
        if links:
            self.locator.index(self.page)
        for corners, href in links:
            self.link(transformed(box_of(corners), &placing), self.page.add_string(href))

    cdef void link(self, Box box, int32_t target) noexcept:
        cdef Word* words = <Word*>self.page.words.data
        cdef Py_ssize_t at = self.locator.next_near(box, 0)
        while at < self.page.words.count:
            if holds_centre(box, words[at].box):
                words[at].link = target
            at = self.locator.next_near(box, at + 1)

    cdef int join(self, const Glyph* glyphs, Py_ssize_t count, const Pen* pens) except -1:
        cdef Draft* draft = &self.draft
        cdef Array text = self.page.text
        cdef const Glyph* glyph
        cdef const Pen* pen
        cdef float along, across, space = -1  # the advance of a space that was just drawn
        cdef Py_ssize_t at = -1
        draft.pen, self.tracking, self.untracked_until = NULL, 0, 0
        while at + 1 < count:
            at += 1
            glyph = glyphs + at
            if is_space(glyph.code & CODE):
                space = 0 if glyph.code & (PART | APART) else max(glyph.advance, 0)
                continue
            pen = pens + glyph.pen
            along = glyph.x * pen.dx + glyph.y * pen.dy
            across = glyph.y * pen.dx - glyph.x * pen.dy
            if (
                pen == draft.pen and space < 0 and glyph.code < 0x7F and across == draft.across
                and fabsf(along - draft.end) < SAME_PLACE * pen.size
                and not ((glyph.code == c'`') | (draft.last_code >= 0x7F))
            ):
                draft.last_start, draft.end = along, along + glyph.advance
                (<uint8_t*>push(text))[0] = draft.last_code = glyph.code
                at = self.take_letters(glyphs, at + 1, count) - 1
            elif glyph.code & PART and space < 0 and draft.pen:
                self.write(glyph.code & CODE)
            else:
                self.place(glyphs, at, count, pen, along, across, space)
            space = -1
        return self.close()

    cdef inline Py_ssize_t take_letters(
        self, const Glyph* glyphs, Py_ssize_t at, Py_ssize_t count
    ) except -1:
        """Add the rest of a level word's small ASCII letters at once, and return where they end."""
        cdef Draft* draft = &self.draft
        cdef const Glyph* last = glyphs + at - 1
        cdef float end = draft.end, reach = SAME_PLACE * draft.pen.size
        cdef Py_ssize_t taken = 0, most = min(count - at, LONGEST_RUN)
        cdef uint8_t* out = <uint8_t*>reserve(self.page.text, most)
        if draft.pen.dx != 1 or draft.pen.dy != 0:
            return at
        while (
            taken < most and c'a' <= last[1].code <= c'z' and last[1].pen == last.pen
            and last[1].y == last.y and fabsf(last[1].x - end) < reach
        ):
            last += 1
            out[taken], end = last.code, last.x + last.advance
            taken += 1
        self.page.text.count += taken
        draft.last_start, draft.end, draft.last_code = last.x, end, last.code
        return at + taken

    cdef int place(
        self, const Glyph* glyphs, Py_ssize_t at, Py_ssize_t count, const Pen* pen, float along,
        float across, float space,
    ) except -1:
        """Add a glyph that does not plainly go on from the last one."""
        cdef Draft* draft = &self.draft
        cdef uint32_t code = glyphs[at].code & CODE, lead = SPACE_BEFORE
        cdef float advance = glyphs[at].advance, gap = along - draft.end, size
        if draft.pen and self.is_on_line(pen, along, across):
            size = max(pen.size, draft.pen.size)
            if space < 0 and gap < -SAME_PLACE * size and self.overprint(code, along, advance):
                return 0
            if not is_same_style(pen, draft.pen):
                self.tracking = 0
            elif space < 0 and gap > (SAME_PLACE + self.tracking) * size:
                self.learn_tracking(glyphs, at, count, pen)
            if space < 0 and gap <= (self.word_gap + self.tracking) * size or (
                space > 0 and -SAME_PLACE * size < gap < NO_GAP * size and space > 4 * NO_GAP * size
            ):
                lead = JOINED
        else:
            self.tracking = 0
        if (
            lead != JOINED or glyphs[at].code & APART
            or fabsf(across - draft.across) > SAME_BASELINE * pen.size and not is_mark(code)
            or pen != draft.pen and not (is_same_style(pen, draft.pen) or is_mark(code))
        ):
            self.close()
            draft[0] = Draft(pen, along, along, across, along, 0, lead, self.page.text.count, at, 0)
        elif is_same_style(pen, draft.pen):
            draft.pen = pen
        if code != SOFT_HYPHEN_CODE or advance > 0:
            self.write(code)
        draft.last_start, draft.end = along, max(draft.end, along + advance)
        return 0

    cdef inline bint is_on_line(self, const Pen* pen, float along, float across) noexcept:
        cdef const Pen* last = self.draft.pen
        cdef float size = max(pen.size, last.size)
        return (
            pen.dx * last.dx + pen.dy * last.dy > 0.999
            and fabsf(across - self.draft.across) < SAME_LINE * size
            and along > self.draft.last_start - STEP_BACK * size
        )

    cdef bint overprint(self, uint32_t code, float along, float advance) except -1:
        """Absorb a glyph that lies on the last one as its copy, its accent or its successor."""
        cdef Draft* draft = &self.draft
        cdef uint32_t last = draft.last_code
        cdef float width = draft.end - draft.last_start
        cdef float overlap = min(draft.end, along + advance) - max(draft.last_start, along)
        cdef uint8_t encoded[4]
        if last == 0 or overlap < min(width, advance) * 0.6:
            return False
        if code == last and fabsf(along - draft.last_start) < SAME_PLACE * draft.pen.size:
            draft.flags |= BOLD
        elif is_letter(code) and last == SOFT_HYPHEN_CODE:  # one at which the line did not break
            self.page.text.count -= 1
            self.write(code)
            draft.last_start, draft.end = along, along + advance
        elif is_letter(last) and code in ACCENTS:
            self.write(ACCENTS[code])
        elif is_letter(code) and last in ACCENTS:
            self.page.text.count -= encode_char(last, encoded)
            self.write(c'i' if code == ord("ı") else code)
            self.write(ACCENTS[last])
            draft.last_start, draft.end = along, along + advance
        else:
            return False
        return True

    cdef void learn_tracking(
        self, const Glyph* glyphs, Py_ssize_t at, Py_ssize_t count, const Pen* pen
    ) noexcept:
        """After a lone letter, see whether the letters ahead are all set as widely."""
        cdef Draft* draft = &self.draft
        cdef float gap, narrowest = MAX_TRACKING
        cdef Py_ssize_t ahead, gaps = 0
        if draft.start != draft.last_start or at < self.untracked_until or pen.dx != 1:
            return
        for ahead in range(at, min(at + TRACKING_SAMPLE, count)):
            if glyphs[ahead].pen != glyphs[at - 1].pen or glyphs[ahead].y != glyphs[at - 1].y:
                break
            if is_letter(glyphs[ahead].code) and is_letter(glyphs[ahead - 1].code):
                gap = (glyphs[ahead].x - glyphs[ahead - 1].x - glyphs[ahead - 1].advance) / pen.size
                if gap > MAX_TRACKING * 2:
                    break
                if gap < self.word_gap / 2:
                    return
                gaps += 1
                narrowest = min(narrowest, gap)
        if gaps >= MIN_TRACKED - 1 and narrowest < MAX_TRACKING:
            self.tracking = narrowest
        else:
            self.untracked_until = at + 2

    cdef inline int write(self, uint32_t code) except -1:
        cdef Array text = self.page.text
        if code == NOTHING:
            return 0
        self.draft.last_code = code
        if code == SOFT_HYPHEN_CODE:
            code = c'-'
        elif code >= FIRST_MARK:
            self.draft.has_marks |= is_mark(code)
            self.draft.flags |= RIGHT_TO_LEFT if is_right_to_left(code) else 0
        code = encode_char(code, <uint8_t*>reserve(text, 4))
        text.count += code
        return 0

    cdef int close(self) except -1:
        cdef Draft* draft = &self.draft
        cdef const Pen* pen = draft.pen
        cdef Array text = self.page.text
        if pen == NULL or text.count == draft.text_start:
            return 0
        if draft.has_marks:
            compose(text, draft.text_start)
        cdef Matrix along_to_page = Matrix(pen.dx, pen.dy, -pen.dy, pen.dx, 0, 0)
        cdef Word* word = <Word*>push(self.page.words)
        word.box = transformed(
            Box(
                draft.start, draft.across - ASCENT * pen.size,
                draft.end, draft.across + DESCENT * pen.size,
            ),
            &along_to_page,
        )
        word.turn = LEVEL if pen.dx == 1 else turn_of(pen)
        if word.turn == DOWNWARDS or word.turn == UPWARDS:
            word.baseline = draft.start * pen.dx - draft.across * pen.dy
        else:
            word.baseline = draft.start * pen.dy + draft.across * pen.dx
        word.text = Span(draft.text_start, text.count - draft.text_start)
        word.flags = pen.flags | draft.flags
        if draft.last_code == SOFT_HYPHEN_CODE:
            word.flags |= SOFT_HYPHEN
        word.size, word.color, word.font = pen.size, pen.color, pen.font
        word.element, word.role, word.link, word.confidence = pen.element, pen.role, 0, NONE
        (<Py_ssize_t*>push(self.first_glyphs))[0] = draft.first_glyph
        return 0


cdef inline bint is_mark(uint32_t code) noexcept:
    return FIRST_MARK <= code <= LAST_MARK


cdef inline bint is_same_style(const Pen* one, const Pen* other) noexcept:
    return one == other or fabsf(one.size - other.size) < 0.02 * one.size and (
        memcmp(&one.color, &other.color, sizeof(Pen) - 3 * sizeof(float)) == 0
    )


cdef int compose(Array text, Py_ssize_t start) except -1:
    cdef bytes composed = unicodedata.normalize(
        "NFC", (<char*>text.data)[start:text.count].decode()
    ).encode()
    text.count = start
    return append(text, <char*>composed, len(composed))


cdef bint survey(Canvas canvas) noexcept:
    """Count the page's characters, and say whether it draws its spaces."""
    cdef const Glyph* glyphs = <Glyph*>canvas.glyphs.data
    cdef Py_ssize_t at, spaces = 0, unmapped = 0
    cdef uint32_t code
    for at in range(canvas.glyphs.count):
        code = glyphs[at].code & CODE
        spaces += code == c' '
        if code >= FIRST_MARK:
            unmapped += code == REPLACEMENT or 0xE000 <= code <= 0xF8FF
            canvas.page.has_right_to_left |= is_right_to_left(code)
    canvas.page.characters, canvas.page.unmapped = canvas.glyphs.count - spaces, unmapped
    return spaces > SPACE_SHARE * canvas.glyphs.count


cdef Matrix turn_level(Canvas canvas) noexcept:
    """Turn a page whose text mostly runs sideways or upside down, and return the turning."""
    cdef Glyph* glyphs = <Glyph*>canvas.glyphs.data
    cdef Pen* pens = <Pen*>canvas.pens.data
    cdef Py_ssize_t[SLANTED + 1] counts = [0, 0, 0, 0, 0]
    cdef Py_ssize_t at
    cdef int turn
    cdef Matrix by
    for at in range(canvas.pens.count):
        if pens[at].dx != 1:
            break
    else:
        return canvas.page.to_display
    for at in range(canvas.glyphs.count):
        counts[turn_of(pens + glyphs[at].pen)] += 1
    for turn in range(<int>DOWNWARDS, <int>SLANTED):
        if counts[turn] > SIDEWAYS_SHARE * canvas.glyphs.count:
            by = canvas.page.turn_back(turn)
            canvas.transform(&by)
            return by
    return canvas.page.to_display


cdef void mark_superscripts(Word* words, Py_ssize_t count) noexcept:
    cdef Py_ssize_t at, base = 0
    for at in range(1, count):
        if is_raised(words + at, words + base, words[at].box.x0 - words[at - 1].box.x1):
            words[at].flags |= SUPERSCRIPT
            continue
        if at == base + 1 and is_raised(
            words + base, words + at, words[at].box.x0 - words[base].box.x1
        ):
            words[base].flags |= SUPERSCRIPT
        base = at


cdef inline bint is_raised(const Word* word, const Word* base, float gap) noexcept:
    """A drop cap is no base: the text beside it is less than half its size."""
    cdef float rise = base.baseline - word.baseline
    return (
        RAISED * base.size < rise < SAME_LINE * base.size
        and 0.4 * base.size < word.size < SMALLER * base.size
        and word.turn == base.turn == LEVEL
        and -STEP_BACK * base.size < gap < 0.6 * base.size
    )
