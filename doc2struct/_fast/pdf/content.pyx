"""Interprets content streams. Like a viewer, it passes over what it does not understand."""

cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from doc2struct._fast.core.array cimport Array, push, refuse
from doc2struct._fast.pdf.budget cimport CALL_WORK, Budget
from doc2struct._fast.pdf.canvas cimport CURVE, LINE, MAX_GLYPHS, MOVE, Canvas
from doc2struct._fast.pdf.font cimport Font
from doc2struct._fast.pdf.geometry cimport (
    Box, Matrix, box_of, intersection, matrix_of, product, transformed,
)
from doc2struct._fast.pdf.markings cimport Markings
from doc2struct._fast.pdf.paths cimport (
    add_rectangle, back_with_path, clip_to_path, close_path, extend_path, paint_path,
)
from doc2struct._fast.pdf.state cimport DEVICE, MAX_NESTING, OTHER, TINT, Ink, State, set_color
from doc2struct._fast.pdf.syntax cimport (
    BYTE_KINDS, HEX_VALUES, NOT_HEX, NUMERIC, REGULAR, WHITE, Cursor, decode_name, open_cursor,
    read_hex, read_literal, read_number, read_object, skip_comment, skip_inline_image, skip_regular,
)
from doc2struct._fast.pdf.typesetter cimport Typesetter
from doc2struct._fast.pdf cimport operators as Op

cdef enum:
    MAX_OPERANDS = 8
    MAX_FORM_DEPTH = 32
    GLYPH_WORK = 16  # what a character takes on its way to the rows
    LONE_GLYPH_SIZE = 10
    SLOTS = 61  # a prime

# A string operand, which ends at `end` in the reader's `strings`, after a TJ array's number.
cdef struct Piece:
    float shift
    Py_ssize_t end

cdef enum Resource:
    FONT, GRAPHICS_STATE, COLOR_SPACE

# A resource that was looked up, by its kind and short name packed into one integer.
cdef struct Slot:
    uint64_t key
    PyObject* value

cdef dict SPACES = {
    "DeviceGray": DEVICE, "DeviceRGB": DEVICE, "DeviceCMYK": DEVICE, "CalGray": DEVICE,
    "CalRGB": DEVICE, "ICCBased": DEVICE, "Separation": TINT, "DeviceN": TINT,
}
cdef Matrix IDENTITY = Matrix(1, 0, 0, 1, 0, 0)
cdef Box UNIT_SQUARE = Box(0, 0, 1, 1)


cdef inline bint read_lone_glyph(const uint8_t* at, uint8_t* code) noexcept:
    """Match "<0026> Tj" and a line end: browsers and Qt show most of their glyphs one by one."""
    if memcmp(at + 5, b"> Tj\n", 5) != 0 or at[0] != c'<':
        return False
    cdef const uint8_t* values = HEX_VALUES
    code[0], code[1] = values[at[1]] << 4 | values[at[2]], values[at[3]] << 4 | values[at[4]]
    return not (values[at[1]] | values[at[2]] | values[at[3]] | values[at[4]]) & NOT_HEX


@cython.final
cdef class ContentReader:
    """Draws content streams on a canvas. See `adapters.pdf.resources` for what it looks up."""

    cdef readonly Py_ssize_t faults  # tokens of the last page that are no PDF
    cdef Budget budget
    cdef bint text_only
    cdef Canvas canvas
    cdef Typesetter typesetter
    cdef State state
    cdef Markings markings
    cdef Array saved  # State
    cdef Py_ssize_t saved_floor  # how many of them the current form must leave alone
    cdef object resources
    cdef list forms  # those being drawn
    cdef dict kept  # the objects that structs point to, by id
    cdef Slot slots[SLOTS]
    cdef bint clips  # the current path becomes the clip once painted

    cdef float operands[MAX_OPERANDS]
    cdef Array strings, pieces  # bytes, Piece
    cdef const uint8_t* names[2]
    cdef int name_count
    cdef object properties

    def __cinit__(self):
        self.typesetter, self.markings = Typesetter(), Markings()
        self.saved = Array(sizeof(State))
        self.strings, self.pieces = Array(1), Array(sizeof(Piece))

    def read(
        self, data, resources, Canvas canvas not None, to_page, Budget budget not None,
        bint text_only=False,
    ):
        """Draw a page's content; `to_page` is the matrix from its default user space."""
        self.canvas = self.typesetter.canvas = canvas
        self.budget, self.text_only = budget, text_only
        self.markings.reset(canvas, budget)
        memset(&self.state, 0, sizeof(State))
        memset(self.operands, 0, sizeof(self.operands))  # an operator may lack some
        self.state.ctm = matrix_of(to_page)
        self.state.clip = Box(0, 0, canvas.page.width, canvas.page.height)
        self.state.clip_is_box = True
        self.state.fill.alpha = self.state.stroke.alpha = 1
        self.state.line_width = self.state.stretch = 1
        self.saved.count = self.saved_floor = self.faults = self.clips = 0
        self.forms, self.kept = [], {}
        self.set_line(IDENTITY)
        try:
            self.run(data, resources)
        finally:
            self.forms = self.kept = self.resources = self.properties = None
            budget.spend(GLYPH_WORK * canvas.glyphs.count)

    cdef int run(self, data, resources) except -1:
        cdef Cursor cursor
        open_cursor(&cursor, data)
        self.budget.spend(len(data))
        self.use(resources)
        self.interpret(&cursor)
        while self.markings.sequences.count > self.markings.floor:
            self.markings.end()
        return 0

    cdef int use(self, resources) except -1:
        self.resources = resources
        memset(self.slots, 0, sizeof(self.slots))
        self.strings.count = self.pieces.count = self.name_count = self.canvas.path.count = 0
        self.typesetter.pen = -1
        return 0

    cdef int interpret(self, Cursor* cursor) except -1:
        cdef const uint8_t* kinds = BYTE_KINDS
        cdef const uint8_t* at = cursor.at
        cdef const uint8_t* end = cursor.end
        cdef uint32_t operator
        cdef double number
        cdef float shift = 0
        cdef unsigned int count = 0
        cdef uint8_t kind
        cdef uint8_t code[2]
        while at < end:
            kind = kinds[at[0]]
            if kind == NUMERIC:
                at = read_number(at, &number)
                self.operands[count % MAX_OPERANDS] = number
                shift += <float>number
                count += 1
            elif kind == REGULAR:
                operator = 0
                while kinds[at[0]] == REGULAR:
                    operator = operator << 8 | at[0]
                    at += 1
                if operator == Op.MOVE_TEXT:
                    self.move_line(self.operands[0], self.operands[1])
                else:
                    cursor.at = at
                    self.perform(operator, count, shift, cursor)
                    at = cursor.at
                shift = count = self.name_count = self.strings.count = self.pieces.count = 0
            elif kind == WHITE:
                at += 1
                continue
            elif end - at >= LONE_GLYPH_SIZE and read_lone_glyph(at, code):
                self.typesetter.show(&self.state, &self.markings.current, 0, code, 2)
                self.faults += self.state.font == NULL
                at += LONE_GLYPH_SIZE
                shift = count = self.name_count = self.strings.count = self.pieces.count = 0
            else:
                cursor.at = at + 1
                if self.read_delimited(at[0], cursor):
                    self.add_piece(shift)
                    shift = 0
                at = cursor.at
            at += at[0] == c' ' or at[0] == c'\n'
        return 0

    cdef inline int add_piece(self, float shift) except -1:
        """Strings with no number between them are shown as one, if no code can straddle them."""
        cdef Piece* pieces = <Piece*>self.pieces.data
        cdef Py_ssize_t last = self.pieces.count - 1
        if shift == 0 and last >= 0 and pieces[last].end % 2 == 0:
            pieces[last].end = self.strings.count
        elif self.pieces.count < MAX_GLYPHS:
            (<Piece*>push(self.pieces))[0] = Piece(shift, self.strings.count)
        else:
            refuse("an operator has more than two million strings")
        return 0

    cdef inline bint read_delimited(self, uint8_t opener, Cursor* cursor) except -1:
        """Read an operand, and say whether it was a string."""
        if opener == c'(':
            read_literal(cursor, self.strings)
            return True
        if opener == c'<' and cursor.at[0] != c'<':
            read_hex(cursor, self.strings)
            return True
        if opener == c'/':
            self.names[self.name_count > 0] = cursor.at
            self.name_count = 2 if self.name_count else 1
            cursor.at = skip_regular(cursor.at, BYTE_KINDS)
        elif opener == c'<':
            cursor.at -= 1
            self.properties = read_object(cursor)
            self.budget.spend(CALL_WORK)
        elif opener == c'%':
            cursor.at = skip_comment(cursor.at, cursor.end)
        return False

    cdef str name(self, int index):
        if index >= self.name_count:
            return ""
        self.budget.spend(CALL_WORK)
        cdef const uint8_t* name = self.names[index]
        return decode_name(name, skip_regular(name, BYTE_KINDS) - name)

    cdef PyObject* keep(self, value) except NULL:
        self.kept[id(value)] = value
        return <PyObject*>value

    cdef inline int perform(self, uint32_t op, int count, float shift, Cursor* cursor) except -1:
        cdef const float* operands = self.operands
        cdef Matrix matrix
        if op == Op.LINE_TO:
            extend_path(self.canvas, &self.state.ctm, operands, 1, LINE)
        elif op == Op.MOVE_TO:
            extend_path(self.canvas, &self.state.ctm, operands, 1, MOVE)
        elif op == Op.SHOW or op == Op.SHOW_SPACED:
            self.show(True, shift)
        elif op == Op.SAVE:
            if self.saved.count >= MAX_NESTING:
                refuse("a page nests more than 100,000 graphics states")
            (<State*>push(self.saved))[0] = self.state
        elif op == Op.RESTORE:
            if self.saved.count > self.saved_floor:
                self.saved.count -= 1
                self.state = (<State*>self.saved.data)[self.saved.count]
                self.typesetter.pen = -1
        elif op == Op.TRANSFORM:
            memcpy(&matrix, operands, sizeof(Matrix))
            self.state.ctm = product(&matrix, &self.state.ctm)
            self.typesetter.pen = -1
        elif op == Op.RECTANGLE:
            add_rectangle(self.canvas, &self.state.ctm, operands)
        elif op == Op.CLOSE_PATH:
            close_path(self.canvas)
        elif op == Op.CURVE_TO:
            extend_path(self.canvas, &self.state.ctm, operands, 3, CURVE)
        elif op == Op.CURVE_FROM_HERE or op == Op.CURVE_TO_THERE:
            extend_path(self.canvas, &self.state.ctm, operands, 2, CURVE)
        elif op == Op.CLIP or op == Op.CLIP_EVEN_ODD:
            self.clips = True
        elif op == Op.END_PATH:
            self.paint(False, False, False)
        elif op == Op.FILL or op == Op.FILL_OLD or op == Op.FILL_EVEN_ODD:
            self.paint(True, False, op == Op.FILL_EVEN_ODD)
        elif op == Op.BEGIN_TEXT:
            self.set_line(IDENTITY)
        elif op != Op.END_TEXT:
            self.typesetter.pen = -1
            self.change_style(op, count, cursor)
        return 0

    cdef int change_style(self, uint32_t op, int count, Cursor* cursor) except -1:
        cdef Matrix matrix
        if op in (Op.FILL_GRAY, Op.FILL_RGB, Op.FILL_CMYK):
            self.state.fill.space = DEVICE
            set_color(&self.state.fill, self.operands, count)
        elif op in (Op.STROKE_GRAY, Op.STROKE_RGB, Op.STROKE_CMYK):
            self.state.stroke.space = DEVICE
            set_color(&self.state.stroke, self.operands, count)
        elif op in (Op.FILL_COLOR, Op.FILL_COLOR_NAMED):
            set_color(&self.state.fill, self.operands, count)
        elif op in (Op.STROKE_COLOR, Op.STROKE_COLOR_NAMED):
            set_color(&self.state.stroke, self.operands, count)
        elif op == Op.FILL_SPACE:
            self.set_color_space(&self.state.fill)
        elif op == Op.STROKE_SPACE:
            self.set_color_space(&self.state.stroke)
        elif op == Op.LINE_WIDTH:
            self.state.line_width = self.operands[0]
        elif op == Op.TEXT_MATRIX:
            memcpy(&matrix, self.operands, sizeof(Matrix))
            self.set_line(matrix)
        elif op == Op.FONT:
            self.state.font_size = self.operands[0]
            self.state.font = self.find(FONT)
        elif op == Op.CHAR_SPACE:
            self.state.char_space = self.operands[0]
        elif op == Op.WORD_SPACE:
            self.state.word_space = self.operands[0]
        elif op == Op.STRETCH:
            self.state.stretch = self.operands[0] / 100
        elif op == Op.LEADING:
            self.state.leading = self.operands[0]
        elif op == Op.RISE:
            self.state.rise = self.operands[0]
        elif op == Op.RENDER_MODE:
            self.state.render_mode = <int>self.operands[0] if 0 <= self.operands[0] < 8 else 0
        elif op == Op.GRAPHICS_STATE:
            self.set_graphics_state(<tuple?>self.find(GRAPHICS_STATE))
        elif op not in (
            Op.DASH, Op.LINE_CAP, Op.LINE_JOIN, Op.MITER_LIMIT, Op.FLATNESS,
            Op.INTENT, Op.POINT, Op.POINT_WITH_PROPERTIES, Op.BEGIN_LENIENT, Op.END_LENIENT,
        ):
            self.draw(op, cursor)
        return 0

    cdef int draw(self, uint32_t op, Cursor* cursor) except -1:
        if op in (Op.STROKE, Op.CLOSE_AND_STROKE):
            if op == Op.CLOSE_AND_STROKE:
                close_path(self.canvas)
            self.paint(False, True, False)
        elif op in (Op.BOTH, Op.BOTH_EVEN_ODD, Op.CLOSE_AND_BOTH, Op.CLOSE_AND_BOTH_EVEN_ODD):
            if op in (Op.CLOSE_AND_BOTH, Op.CLOSE_AND_BOTH_EVEN_ODD):
                close_path(self.canvas)
            self.paint(True, True, op in (Op.BOTH_EVEN_ODD, Op.CLOSE_AND_BOTH_EVEN_ODD))
        elif op == Op.MOVE_TEXT_AND_LEAD:
            self.state.leading = -self.operands[1]
            self.move_line(self.operands[0], self.operands[1])
        elif op in (Op.NEXT_LINE, Op.SHOW_ON_NEXT_LINE, Op.SPACE_AND_SHOW):
            if op == Op.SPACE_AND_SHOW:
                self.state.word_space, self.state.char_space = self.operands[0], self.operands[1]
            self.move_line(0, -self.state.leading)
            self.show(False, 0)
        elif op == Op.BEGIN_MARKING:
            self.markings.begin(self.name(0), None, None)
        elif op == Op.BEGIN_MARKING_WITH_PROPERTIES:
            self.markings.begin(self.name(0), self.name(1) or self.properties, self.resources)
            self.properties = None
        elif op == Op.END_MARKING:
            self.markings.end()
        elif op == Op.OBJECT:
            self.draw_object()
        elif op == Op.INLINE_IMAGE:
            skip_inline_image(cursor)
            self.draw_image(0)
        elif op == Op.SHADING:
            if self.shows_graphics():
                self.canvas.add_backdrop(self.state.clip)
        else:
            self.faults += 1
        return 0

    # Text

    cdef inline void set_line(self, Matrix line) noexcept:
        self.typesetter.line, self.typesetter.cursor, self.typesetter.pen = line, 0, -1

    cdef inline void move_line(self, float x, float y) noexcept:
        cdef Matrix* line = &self.typesetter.line
        line.e += x * line.a + y * line.c
        line.f += x * line.b + y * line.d
        self.typesetter.cursor = 0

    cdef inline int show(self, bint shifts, float last_shift) except -1:
        cdef const Piece* pieces = <Piece*>self.pieces.data
        cdef Py_ssize_t at, start = 0
        for at in range(self.pieces.count):
            self.typesetter.show(
                &self.state, &self.markings.current, pieces[at].shift if shifts else 0,
                self.strings.data + start, pieces[at].end - start,
            )
            start = pieces[at].end
        if last_shift != 0:
            self.typesetter.show(&self.state, &self.markings.current, last_shift, NULL, 0)
        if self.state.font == NULL and start:
            self.faults += 1
        return 0

    # Resources

    cdef PyObject* find(self, Resource kind) except NULL:
        cdef const uint8_t* name = self.names[0] if self.name_count else <const uint8_t*>b""
        cdef const uint8_t* end = skip_regular(name, BYTE_KINDS)
        cdef uint64_t key = kind + 1
        if end - name >= <Py_ssize_t>sizeof(key):
            return self.look_up(kind)
        while name < end:
            key = key << 8 | name[0]
            name += 1
        cdef Slot* slot = self.slots + key % SLOTS
        if slot.key != key:
            slot.value = self.look_up(kind)
            slot.key = key
        return slot.value

    cdef PyObject* look_up(self, Resource kind) except NULL:
        if kind == FONT:
            found = <Font?>self.resources.font(self.name(0))
        elif kind == GRAPHICS_STATE:
            found = self.resources.graphics_state(self.name(0))
        else:
            found = SPACES.get(self.resources.color_space(self.name(0)), OTHER)
        return self.keep(found)

    cdef int set_color_space(self, Ink* ink) except -1:
        ink.space = <object>self.find(COLOR_SPACE)
        ink.color = 0
        return 0

    cdef int set_graphics_state(self, tuple changes) except -1:
        fill_alpha, stroke_alpha, line_width, blends, font, font_size = changes
        self.state.blends |= <bint>blends
        if fill_alpha is not None:
            self.state.fill.alpha = fill_alpha
        if stroke_alpha is not None:
            self.state.stroke.alpha = stroke_alpha
        if line_width is not None:
            self.state.line_width = line_width
        if font is not None:
            self.state.font, self.state.font_size = self.keep(<Font?>font), font_size
        return 0

    # Paths, images and forms

    cdef inline bint shows_graphics(self) noexcept:
        return not (self.text_only or self.markings.current.hidden)

    cdef int paint(self, bint fills, bint strokes, bint even_odd) except -1:
        if (fills or strokes) and self.shows_graphics():
            paint_path(self.canvas, &self.state, fills, strokes, even_odd)
        elif fills and self.text_only:
            back_with_path(self.canvas, &self.state)
        if self.clips:
            clip_to_path(self.canvas, &self.state)
            self.typesetter.pen = -1
        self.canvas.path.count = self.canvas.subpath = self.clips = 0
        return 0

    cdef int draw_image(self, int number) except -1:
        cdef Box box = intersection(transformed(UNIT_SQUARE, &self.state.ctm), self.state.clip)
        if self.shows_graphics():
            alt = <str>self.markings.current.alt if self.markings.current.alt else ""
            self.budget.spend(GLYPH_WORK * len(alt))
            self.canvas.add_image(box, number, alt)
        return 0

    cdef int draw_object(self) except -1:
        found = None if self.markings.current.hidden else self.resources.xobject(self.name(0))
        if found is None:
            return 0
        if found.is_image:
            return self.draw_image(found.number)
        if found.number in self.forms:
            return 0
        if len(self.forms) >= MAX_FORM_DEPTH:
            refuse("a page nests forms more than 32 deep")
        self.forms.append(found.number)
        self.draw_form(found)
        self.forms.pop()
        return 0

    cdef int draw_form(self, form) except -1:
        cdef State outer = self.state
        cdef Py_ssize_t saved_floor = self.saved_floor, marking_floor = self.markings.floor
        cdef Matrix matrix = matrix_of(form.matrix)
        resources = self.resources
        self.state.ctm = product(&matrix, &outer.ctm)
        if form.box:
            self.state.clip = intersection(
                transformed(box_of(form.box), &self.state.ctm), outer.clip
            )
        self.state.blends |= outer.fill.alpha < 1
        self.saved_floor, self.markings.floor = self.saved.count, self.markings.sequences.count
        self.run(form.content, form.resources or resources)
        self.saved.count = self.saved_floor
        self.state, self.saved_floor, self.markings.floor = outer, saved_floor, marking_floor
        return self.use(resources)
