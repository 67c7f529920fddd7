"""Collects what a page draws: glyphs, rules, fills, shapes and images."""

cimport cython
from libc.math cimport fabsf
from libc.stdint cimport int32_t, uint8_t, uint32_t
from libc.string cimport memcmp

from doc2struct._fast.core.array cimport Array, push, refuse
from doc2struct._fast.pdf.font cimport NOTHING
from doc2struct._fast.pdf.geometry cimport Box, Matrix, area_of, is_void, transform_boxes, union_of
from doc2struct._fast.pdf.page cimport (
    DOWNWARDS, LEVEL, SLANTED, UNKNOWN_COLOR, UPSIDE_DOWN, UPWARDS, Fill, Page, Picture, Rule,
)

cdef enum:
    MAX_BOXES = 20_000  # of each kind on a page; the rest merge into one shape

THIN = 3

cdef float FARTHEST = 1e7  # points
cdef float STRAIGHT = 0.996  # the cosine of five degrees


@cython.final
cdef class Canvas:
    def __cinit__(self):
        self.page = Page()
        self.glyphs = Array(sizeof(Glyph))
        self.pens = Array(sizeof(Pen))
        self.path = Array(sizeof(Point))
        self.covers = Array(sizeof(Cover))
        self.backdrops = Array(sizeof(Box))

    def begin(self, int32_t number, float width, float height):
        self.page.begin(number, width, height)
        self.glyphs.count = self.pens.count = self.path.count = self.subpath = 0
        self.covers.count = self.backdrops.count = 0
        self.painted = 0

    @property
    def glyph_count(self):
        return self.glyphs.count

    def erase_text(self, Py_ssize_t kept):
        """Keep only the first glyphs."""
        self.glyphs.count = min(max(kept, 0), self.glyphs.count)
        if kept <= 0:
            self.covers.count = 0

    cdef int32_t add_pen(self, const Pen* pen) except -1:
        cdef Py_ssize_t last = self.pens.count - 1
        if last >= 0 and memcmp(<Pen*>self.pens.data + last, pen, sizeof(Pen)) == 0:
            return last
        if last >= MAX_GLYPHS:
            refuse("a page has more than two million glyphs")
        (<Pen*>push(self.pens))[0] = pen[0]
        return last + 1

    cdef int add_cluster(self, Glyph glyph, str text) except -1:
        cdef Py_UCS4 character
        cdef uint32_t part = 0
        if self.glyphs.count + len(text) > MAX_GLYPHS:
            refuse("a page has more than two million glyphs")
        for character in text:
            glyph.code = <uint32_t>character | part
            (<Glyph*>push(self.glyphs))[0] = glyph
            part = PART
        if not text:
            glyph.code = NOTHING
            (<Glyph*>push(self.glyphs))[0] = glyph
        return 0

    cdef int replace_text(self, Py_ssize_t first, str text) except -1:
        cdef Glyph* glyphs = <Glyph*>self.glyphs.data
        cdef Py_ssize_t count = self.glyphs.count - first, same = 0
        if count <= 0:
            return 0
        while same < min(count, len(text)) and glyphs[first + same].code & ~PART == text[same]:
            same += 1
        if same == count == len(text):
            return 0
        if " " in text.strip():
            return spread_text(self, first, text)
        cdef Glyph whole = merged(glyphs + first, count, <Pen*>self.pens.data)
        self.glyphs.count = first
        return self.add_cluster(whole, text)

    cdef int add_image(self, Box box, int32_t number, str alt) except -1:
        if is_void(box):
            return 0
        if is_thin(box):
            return self.add_box(box, UNKNOWN_COLOR, False)
        if self.page.pictures.count >= MAX_BOXES:
            return self.add_shape(box)
        cdef Picture picture = Picture(box, 0, self.page.add_string(alt) if alt else 0, number)
        (<Picture*>push(self.page.pictures))[0] = picture
        return self.add_backdrop(box)

    cdef int add_backdrop(self, Box box) except -1:
        self.painted += 0 if is_void(box) else area_of(box)
        return add_or_merge(self.backdrops, box)

    cdef int add_box(self, Box box, uint32_t color, bint hides) except -1:
        if is_void(box):
            return 0
        if is_thin(box):
            if self.page.rules.count >= MAX_BOXES:
                return self.add_shape(box)
            (<Rule*>push(self.page.rules))[0] = Rule(box, color)
            return 0
        if self.page.fills.count >= MAX_BOXES:
            return self.add_shape(box)
        (<Fill*>push(self.page.fills))[0] = Fill(box, color)
        if hides and self.glyphs.count:
            (<Cover*>push(self.covers))[0] = Cover(box, self.glyphs.count)
        if color != WHITE_COLOR:
            return self.add_backdrop(box)
        self.painted += area_of(box)
        return 0

    cdef int add_shape(self, Box box) except -1:
        if not is_void(box):
            add_or_merge(self.page.shapes, box)
            self.add_backdrop(box)
        return 0

    cdef void transform(self, const Matrix* by) noexcept:
        cdef Glyph* glyph = <Glyph*>self.glyphs.data
        cdef Pen* pen = <Pen*>self.pens.data
        cdef Py_ssize_t at
        for at in range(self.glyphs.count):
            glyph[at].x, glyph[at].y = (
                glyph[at].x * by.a + glyph[at].y * by.c + by.e,
                glyph[at].x * by.b + glyph[at].y * by.d + by.f,
            )
        for at in range(self.pens.count):
            pen[at].dx, pen[at].dy = (
                pen[at].dx * by.a + pen[at].dy * by.c, pen[at].dx * by.b + pen[at].dy * by.d
            )
        transform_boxes(self.covers, by)
        transform_boxes(self.backdrops, by)

    def draw_text(self, clusters, direction, size, color, flags, font):
        """Add (text, x, y, advance) tuples that share a style."""
        cdef Pen pen = Pen(direction[0], direction[1], size, color, flags, 0, font, 0)
        cdef int32_t number = self.add_pen(&pen)
        for text, x, y, advance in clusters:
            if abs(x) + abs(y) + abs(advance) + abs(size) < FARTHEST:
                self.add_cluster(Glyph(x, y, advance, 0, number), text)

    def drawn_glyphs(self):
        """The glyphs as (character, x, y) tuples, for tests and debugging."""
        cdef Glyph* glyphs = <Glyph*>self.glyphs.data
        return [
            (chr(glyphs[at].code & CODE), glyphs[at].x, glyphs[at].y)
            for at in range(self.glyphs.count) if glyphs[at].code & CODE != NOTHING
        ]


cdef uint8_t turn_of(const Pen* pen) noexcept:
    if fabsf(pen.dx) > STRAIGHT:
        return LEVEL if pen.dx > 0 else UPSIDE_DOWN
    if fabsf(pen.dy) > STRAIGHT:
        return DOWNWARDS if pen.dy > 0 else UPWARDS
    return SLANTED


cdef Glyph merged(const Glyph* glyphs, Py_ssize_t count, const Pen* pens) noexcept:
    """The widest glyph, stretched over the others on its line. Marks, having no width, are not."""
    cdef Glyph whole = glyphs[0]
    cdef Py_ssize_t at
    for at in range(count):
        if glyphs[at].advance > whole.advance:
            whole = glyphs[at]
    cdef const Pen* pen = pens + whole.pen
    cdef float start = 0, end = whole.advance, x, y
    for at in range(count):
        x, y = glyphs[at].x - whole.x, glyphs[at].y - whole.y
        if glyphs[at].advance > 0 and fabsf(y * pen.dx - x * pen.dy) < pen.size * 0.9:
            start = min(start, x * pen.dx + y * pen.dy)
            end = max(end, x * pen.dx + y * pen.dy + glyphs[at].advance)
    return Glyph(whole.x + start * pen.dx, whole.y + start * pen.dy, end - start, 0, whole.pen)


cdef int spread_text(Canvas canvas, Py_ssize_t first, str text) except -1:
    """Deal the characters of several words out evenly over the glyphs that they replace."""
    cdef Glyph* glyphs = <Glyph*>canvas.glyphs.data + first
    cdef list places = [
        glyphs[at] for at in range(canvas.glyphs.count - first) if not glyphs[at].code & PART
    ]
    cdef Py_ssize_t count = len(places), length = len(text), index
    canvas.glyphs.count = first
    for index in range(count):
        share = text[index * length // count:(index + 1) * length // count]
        canvas.add_cluster(places[index], share)
    return 0


cdef int add_or_merge(Array boxes, Box box) except -1:
    cdef Box* last
    if boxes.count < MAX_BOXES:
        (<Box*>push(boxes))[0] = box
    else:
        last = <Box*>boxes.data + boxes.count - 1
        last[0] = union_of(last[0], box)
    return 0
