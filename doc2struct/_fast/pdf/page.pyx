"""Holds what one page shows."""

cimport cython
from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memmove

from doc2struct._fast.core.array cimport Array, append, push, zeroed
from doc2struct._fast.core.instructions cimport Span
from doc2struct._fast.pdf.geometry cimport (
    Box, Matrix, area_of, box_at, box_of, holds, intersection, is_void, matrix_of, transform_boxes,
)

cdef float MARGIN = 0.1  # of the page, where stamps and page numbers stand
ASCENT, DESCENT = 0.8, 0.2


@cython.final
cdef class Page:
    def __cinit__(self):
        self.words = Array(sizeof(Word))
        self.rules = Array(sizeof(Rule))
        self.fills = Array(sizeof(Fill))
        self.pictures = Array(sizeof(Picture))
        self.shapes = Array(sizeof(Box))
        self.text = Array(1)
        self.strings = Array(sizeof(Span))
        self.begin(1, 0, 0)

    cpdef begin(self, int32_t number, float width, float height):
        self.number, self.width, self.height = number, width, height
        self.to_display = Matrix(1, 0, 0, 1, 0, 0)
        self.scanned = self.has_right_to_left = False
        self.characters = self.unmapped = 0
        self.words.count = self.rules.count = self.fills.count = 0
        self.pictures.count = self.shapes.count = self.text.count = 0
        zeroed(self.strings, 1)

    cpdef int32_t add_string(self, str text) except -1:
        cdef Span span = add_text(self, text)
        (<Span*>push(self.strings))[0] = span
        return self.strings.count - 1

    cdef Matrix turn_back(self, int turn) noexcept:
        cdef float width = self.width, height = self.height
        cdef Matrix by
        if turn == UPSIDE_DOWN:
            by = self.to_display = Matrix(-1, 0, 0, -1, width, height)
        else:
            self.width, self.height = height, width
            if turn == DOWNWARDS:
                by, self.to_display = Matrix(0, -1, 1, 0, 0, width), Matrix(0, 1, -1, 0, width, 0)
            else:
                by, self.to_display = Matrix(0, 1, -1, 0, height, 0), Matrix(0, -1, 1, 0, 0, height)
        self.transform_drawings(&by)
        return by

    cdef void transform_drawings(self, const Matrix* by) noexcept nogil:
        transform_boxes(self.rules, by)
        transform_boxes(self.fills, by)
        transform_boxes(self.pictures, by)
        transform_boxes(self.shapes, by)

    def begin_scan(self, float width, float height, to_display):
        """Empty the page for what OCR reads in an image of this size, in points."""
        self.begin(self.number, width, height)
        self.scanned = True
        self.to_display = matrix_of(to_display)

    def add_word(
        self, str text not None, float x0, float x1, float baseline, float size, uint32_t flags,
        float confidence,
    ):
        """Add a level word that stands apart from its neighbours."""
        if not text:
            raise ValueError("a word has text")
        if any([is_right_to_left(character) for character in text]):
            flags |= RIGHT_TO_LEFT
            self.has_right_to_left = True
        cdef Box box = Box(x0, baseline - ASCENT * size, x1, baseline + DESCENT * size)
        cdef Span span = add_text(self, text)
        (<Word*>push(self.words))[0] = Word(
            box, baseline, size, span, flags | SPACE_BEFORE, 0, 0, 0, confidence, 0, LEVEL, NO_ROLE
        )

    def add_rule(self, box):
        (<Rule*>push(self.rules))[0] = Rule(box_of(box), 0)

    def add_picture(self, box, str src, str alt):
        (<Picture*>push(self.pictures))[0] = Picture(box_of(box), 0, 0, 0)
        self.label_picture(self.pictures.count - 1, src, alt)

    def label_picture(self, Py_ssize_t index, str src, str alt):
        """Set a picture's source, and add to its alt text."""
        if not 0 <= index < self.pictures.count:
            raise IndexError(index)
        cdef Picture* picture = <Picture*>self.pictures.data + index
        if src:
            picture.src = self.add_string(src)
        if alt:
            known = text_of(self, (<Span*>self.strings.data)[picture.alt])
            picture.alt = self.add_string(f"{known} ({alt})" if known else alt)

    def clear_drawing(self, box):
        """Remove the rules, fills and shapes within a box."""
        remove_within(self.rules, box_of(box))
        remove_within(self.fills, box_of(box))
        remove_within(self.shapes, box_of(box))

    @property
    def display_matrix(self):
        cdef Matrix matrix = self.to_display
        return matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f

    @property
    def word_count(self):
        return self.words.count

    @property
    def shape_count(self):
        return self.shapes.count

    def body_word_count(self):
        """The words within the margins, but for those of a slanting watermark."""
        cdef Box body = Box(
            MARGIN * self.width, MARGIN * self.height,
            (1 - MARGIN) * self.width, (1 - MARGIN) * self.height,
        )
        cdef const Word* words = <Word*>self.words.data
        cdef Py_ssize_t at, count = 0
        for at in range(self.words.count):
            count += words[at].turn != SLANTED and not is_void(intersection(words[at].box, body))
        return count

    def picture_share(self):
        """The area of pictures, also of those cut in strips or used as patterns, as a share."""
        cdef float area = 0
        cdef Py_ssize_t at
        for at in range(self.pictures.count):
            area += area_of((<Picture*>self.pictures.data)[at].box)
        for at in range(self.fills.count):
            if (<Fill*>self.fills.data)[at].color == UNKNOWN_COLOR:
                area += area_of((<Fill*>self.fills.data)[at].box)
        for at in range(self.rules.count):
            if (<Rule*>self.rules.data)[at].color == UNKNOWN_COLOR:
                area += area_of((<Rule*>self.rules.data)[at].box)
        return area / max(self.width * self.height, 1)

    def images(self):
        """The object numbers of the pictures; 0 for one that has none."""
        return [(<Picture*>self.pictures.data)[at].image for at in range(self.pictures.count)]

    def contents(self):
        """The arrays as lists of dicts."""
        words = [(<Word*>self.words.data)[at] for at in range(self.words.count)]
        for word in words:
            word["text"] = text_of(self, word["text"])
            word["link"] = text_of(self, (<Span*>self.strings.data)[word["link"]])
        return {
            "words": words,
            "rules": [(<Rule*>self.rules.data)[at] for at in range(self.rules.count)],
            "fills": [(<Fill*>self.fills.data)[at] for at in range(self.fills.count)],
            "pictures": [(<Picture*>self.pictures.data)[at] for at in range(self.pictures.count)],
            "shapes": [(<Box*>self.shapes.data)[at] for at in range(self.shapes.count)],
        }


cdef void remove_within(Array items, Box box) noexcept:
    cdef Py_ssize_t at, kept = 0
    for at in range(items.count):
        if not holds(box, box_at(items, at)[0]):
            memmove(box_at(items, kept), box_at(items, at), items.item_size)
            kept += 1
    items.count = kept


cdef Span add_text(Page page, str text) except *:
    cdef bytes encoded = text.encode(errors="replace")
    append(page.text, <char*>encoded, len(encoded))
    return Span(page.text.count - len(encoded), len(encoded))


cdef str text_of(Page page, Span span):
    return (<char*>page.text.data + span.start)[:span.size].decode()
