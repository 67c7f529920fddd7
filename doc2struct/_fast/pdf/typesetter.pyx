"""Places the glyphs of a content stream's strings."""

cimport cython
from libc.math cimport fabsf, sqrtf
from libc.stdint cimport uint8_t, uint32_t

from doc2struct._fast.core.array cimport Array, refuse, reserve
from doc2struct._fast.core.instructions cimport BOLD, ITALIC
from doc2struct._fast.pdf.canvas cimport MAX_GLYPHS, Glyph, Pen
from doc2struct._fast.pdf.font cimport SEVERAL, Font, Metric, metric_of
from doc2struct._fast.pdf.geometry cimport Box, Matrix, product
from doc2struct._fast.pdf.page cimport INVISIBLE
from doc2struct._fast.pdf.state cimport Marking, State

cdef enum RenderMode:
    FILL, STROKE, FILL_AND_STROKE, NEITHER
    CLIPS  # added to any of those

cdef float HALF = 0.5, THOUSANDTH = 0.001
cdef float SLANT = 0.12  # a shear that passes for italics
cdef float BODY = 0.3  # font sizes from the baseline to the middle of a letter
cdef float LARGEST = 1e4  # points, of a font size or an advance


@cython.final
cdef class Typesetter:
    cdef int show(
        self, const State* state, const Marking* marking, float shift, const uint8_t* text,
        Py_ssize_t size,
    ) except -1:
        cdef float em = state.font_size * state.stretch
        cdef float cursor = self.cursor - shift * THOUSANDTH * em
        self.cursor = cursor
        if size == 0 or state.font == NULL:
            return 0
        if self.pen < 0:
            self.choose_pen(state, marking)
        if self.canvas.glyphs.count + size > MAX_GLYPHS:
            refuse("a page has more than two million glyphs")

        cdef Matrix to_page = product(&self.line, &state.ctm)
        cdef float x = to_page.e + state.rise * to_page.c, y = to_page.f + state.rise * to_page.d
        cdef Font font = <Font>state.font
        cdef Array glyphs = self.canvas.glyphs
        cdef Glyph* out = <Glyph*>reserve(glyphs, size)
        # Copies, which the compiler can keep in registers while glyphs are written.
        cdef Glyph glyph = Glyph(0, 0, 0, 0, self.pen)
        cdef Box seen = self.seen
        cdef float dx = self.dx, dy = self.dy, scale = self.scale
        cdef float spacing = state.char_space * state.stretch
        cdef Metric metric
        cdef uint32_t code
        cdef Py_ssize_t at = 0, step = 1 + font.two_byte
        while at + step <= size:
            code = text[at] << 8 | text[at + 1] if step == 2 else text[at]
            at += step
            metric = metric_of(font, code)[0]
            glyph.x, glyph.y = x + cursor * to_page.a, y + cursor * to_page.b
            glyph.advance, glyph.code = metric.advance * scale, metric.code
            cursor += metric.advance * em + spacing
            if step == 1 and code == c' ':
                cursor += state.word_space * state.stretch
            if not is_within(&glyph, dx, dy, &seen):
                continue
            if glyph.code & SEVERAL:
                glyphs.count = out - <Glyph*>glyphs.data
                self.canvas.add_cluster(glyph, font.texts[glyph.code & ~SEVERAL])
                out = <Glyph*>reserve(glyphs, size)
            else:
                out[0] = glyph
                out += 1
        glyphs.count, self.cursor = out - <Glyph*>glyphs.data, cursor
        return 0

    cdef int choose_pen(self, const State* state, const Marking* marking) except -1:
        cdef Matrix to_page = product(&self.line, &state.ctm)
        cdef Pen pen = pen_of(state, marking, &to_page)
        self.dx, self.dy = pen.dx, pen.dy
        self.scale = state.font_size * state.stretch * (to_page.a * pen.dx + to_page.b * pen.dy)
        self.seen = visible_origins(state.clip, &pen)
        if marking.hidden or not 0 < pen.size < LARGEST:
            self.seen = Box(0, 0, -1, -1)
        self.pen = self.canvas.add_pen(&pen)
        return 0


cdef inline Box visible_origins(Box clip, const Pen* pen) noexcept:
    """Where the middle of a glyph's baseline can lie for some of its body to be in the clip."""
    cdef float reach = BODY * pen.size, up_x = pen.dy * reach, up_y = -pen.dx * reach
    if clip.x1 <= clip.x0 or clip.y1 <= clip.y0:
        return Box(0, 0, -1, -1)
    return Box(
        clip.x0 - up_x - reach, clip.y0 - up_y - reach,
        clip.x1 - up_x + reach, clip.y1 - up_y + reach,
    )


cdef inline bint is_within(const Glyph* glyph, float dx, float dy, const Box* box) noexcept:
    """False too for what is not a number, so that later stages see only finite ones."""
    cdef float half = glyph.advance * HALF, x = glyph.x + half * dx, y = glyph.y + half * dy
    return box.x0 <= x <= box.x1 and box.y0 <= y <= box.y1 and fabsf(half) < LARGEST


cdef Pen pen_of(const State* state, const Marking* marking, const Matrix* to_page) noexcept:
    cdef float length = sqrtf(to_page.a * to_page.a + to_page.b * to_page.b)
    cdef Pen pen = Pen(1, 0, 0, 0, 0, marking.element, (<Font>state.font).number, marking.role)
    if length > 0:
        if state.font_size * state.stretch < 0:
            length = -length
        pen.dx, pen.dy = to_page.a / length, to_page.b / length
    cdef float height = fabsf(to_page.c * pen.dy - to_page.d * pen.dx)
    pen.size = height * fabsf(state.font_size) * (<Font>state.font).scale
    pen.flags = (<Font>state.font).flags | marking.flags
    if fabsf(to_page.c * pen.dx + to_page.d * pen.dy) > SLANT * height:
        pen.flags |= ITALIC

    cdef int mode = state.render_mode % CLIPS
    cdef bint fills = (mode == FILL or mode == FILL_AND_STROKE) and state.fill.alpha > 0
    cdef bint strokes = (mode == STROKE or mode == FILL_AND_STROKE) and state.stroke.alpha > 0
    pen.color = state.fill.color if fills else state.stroke.color
    if fills and strokes:
        pen.flags |= BOLD
        pen.color = min(state.fill.color, state.stroke.color)
    elif not (fills or strokes or state.render_mode >= CLIPS):
        pen.flags |= INVISIBLE
    return pen
