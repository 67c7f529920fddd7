"""Rebuilds right-to-left words from where their glyphs stand, whatever order drew them."""

cimport cython
from libc.math cimport fabsf
from libc.stdint cimport uint8_t, uint32_t
from libc.stdlib cimport qsort

from doc2struct._fast.core.array cimport Array, push
from doc2struct._fast.core.chars cimport is_space
from doc2struct._fast.pdf.canvas cimport APART, FIRST_MARK, PART, Canvas, Glyph, Pen, turn_of
from doc2struct._fast.pdf.font cimport NOTHING
from doc2struct._fast.pdf.page cimport LEVEL, is_right_to_left

import unicodedata

cdef enum:
    PLANE_SIZE = 0x10000

cdef enum Kind:
    UNKNOWN, NEUTRAL, SPACE, LETTER, MARK, FILLER, LATIN, DIGIT, UNIT, SIGN

cdef dict KINDS = {
    "R": LETTER, "AL": LETTER, "NSM": MARK, "BN": FILLER, "L": LATIN, "EN": DIGIT, "AN": DIGIT,
    "ET": UNIT, "ES": SIGN,
}
cdef uint8_t known_kinds[PLANE_SIZE]

# All in font sizes.
cdef float SAME_LINE = 0.6
cdef float CASCADE = 0.95  # between neighbours, where a script such as Nastaliq steps down
cdef float NEAR = 0.8  # a gap within a word, on a page that draws its spaces
cdef float TOUCHING = 0.12
cdef float MARK_OFFSET = 0.08  # from a mark's origin to the letter that it stands on
cdef float SAME_PLACE = 0.06

# A glyph with its PARTs.
cdef struct Cluster:
    float x0, x1, y, size
    float key  # its place in the line
    int first, count
    Kind kind


cdef int arrange_right_to_left(Canvas canvas, bint draws_spaces) except -1:
    cdef Arranger arranger = Arranger.__new__(Arranger)
    arranger.glyphs, arranger.pens = <Glyph*>canvas.glyphs.data, <Pen*>canvas.pens.data
    arranger.near = NEAR if draws_spaces else TOUCHING
    arranger.arrange(canvas.glyphs.count)
    canvas.glyphs = arranger.out
    return 0


@cython.final
cdef class Arranger:
    cdef const Glyph* glyphs
    cdef const Pen* pens
    cdef float near
    cdef Array line  # Cluster
    cdef Array out  # Glyph

    def __cinit__(self):
        self.line, self.out = Array(sizeof(Cluster)), Array(sizeof(Glyph))

    cdef int arrange(self, Py_ssize_t count) except -1:
        cdef Cluster cluster, last = Cluster(0, 0, 0, 0, 0, 0, 0, NEUTRAL)
        cdef Py_ssize_t at = 0
        while at < count:
            cluster = self.cluster_at(at, count)
            at += cluster.count
            if turn_of(self.pens + self.glyphs[cluster.first].pen) != LEVEL:
                self.flush()
                self.copy(&cluster, 0)
                continue
            if cluster.kind == MARK and self.line.count and is_above(&cluster, &last):
                cluster.key = cluster.x0 + max(MARK_OFFSET * cluster.size, width_of(&cluster) / 2)
                cluster.x1 = cluster.x0
            else:
                if self.line.count and not is_in_line(&cluster, &last):
                    self.flush()
                if self.line.count and follows(&cluster, &last):
                    cluster.key = max(cluster.key, last.key)
                last = cluster
            (<Cluster*>push(self.line))[0] = cluster
        return self.flush()

    cdef Cluster cluster_at(self, Py_ssize_t first, Py_ssize_t count) except *:
        cdef const Glyph* glyph = self.glyphs + first
        cdef Cluster cluster = Cluster(
            glyph.x, glyph.x + glyph.advance, glyph.y, self.pens[glyph.pen].size, glyph.x, first, 1,
            kind_of(glyph.code & ~PART),
        )
        while first + cluster.count < count and goes_on(glyph[cluster.count].code, &cluster):
            if cluster.kind in (MARK, FILLER, SPACE):
                cluster.kind = kind_of(glyph[cluster.count].code & ~PART)
            cluster.count += 1
        return cluster

    cdef int flush(self) except -1:
        cdef Cluster* line = <Cluster*>self.line.data
        cdef Py_ssize_t start = 0, end, count = self.line.count
        if not is_sorted(line, count):
            qsort(line, count, sizeof(Cluster), by_key)
        count = self.drop_copies(line, count)
        while start < count:
            end = level_stretch(line, start, count)
            self.write_stretch(line + start, end - start)
            start = end
        self.line.count = 0
        return 0

    cdef Py_ssize_t drop_copies(self, Cluster* line, Py_ssize_t count) noexcept:
        cdef Py_ssize_t at, kept = 0
        for at in range(count):
            if kept and self.is_copy(line + at, line + kept - 1):
                line[kept - 1].x1 = max(line[kept - 1].x1, line[at].x1)
            else:
                line[kept] = line[at]
                kept += 1
        return kept

    cdef bint is_copy(self, const Cluster* one, const Cluster* other) noexcept:
        cdef int at
        if one.count != other.count or (
            max(fabsf(one.x0 - other.x0), fabsf(one.y - other.y)) > SAME_PLACE * one.size
        ):
            return False
        for at in range(one.count):
            if self.glyphs[one.first + at].code != self.glyphs[other.first + at].code:
                return False
        return True

    cdef int write_stretch(self, const Cluster* line, Py_ssize_t count) except -1:
        cdef Py_ssize_t start = 0, end
        while start < count:
            if line[start].kind in (LETTER, MARK, FILLER):
                end = self.end_of_letters(line, start, count)
                self.write_letters(line + start, end - start)
            else:
                end = end_of_piece(line, start, count)
                self.copy(line + start, APART)
                for start in range(start + 1, end):
                    self.copy(line + start, 0)
            start = end
        return 0

    cdef Py_ssize_t end_of_letters(
        self, const Cluster* line, Py_ssize_t start, Py_ssize_t count
    ) noexcept:
        cdef Py_ssize_t end = start + 1
        cdef float right = line[start].x1
        while end < count and line[end].kind in (LETTER, MARK, FILLER):
            if line[end].kind != MARK and line[end].x0 - right > self.near * line[end].size:
                break
            right = max(right, line[end].x1)
            end += 1
        return end

    cdef int write_letters(self, const Cluster* letters, Py_ssize_t count) except -1:
        """Write them from the right, each followed by its marks, as one glyph."""
        cdef Py_ssize_t first = self.out.count, end = count, base, at
        cdef float right = letters[0].x1
        while end > 0:
            base = end - 1
            while base > 0 and letters[base].kind == MARK:
                base -= 1
            for at in range(base, end):
                self.copy(letters + at, PART)
                right = max(right, letters[at].x1)
            end = base
        cdef Glyph* glyph = <Glyph*>self.out.data + first
        glyph.x, glyph.advance = letters[0].x0, right - letters[0].x0
        glyph.code = glyph.code & ~PART | APART
        return 0

    cdef int copy(self, const Cluster* cluster, uint32_t flag) except -1:
        cdef Glyph glyph
        cdef int at
        for at in range(cluster.count):
            glyph = self.glyphs[cluster.first + at]
            glyph.y = cluster.y
            glyph.code |= flag if at == 0 else 0
            (<Glyph*>push(self.out))[0] = glyph
        return 0


cdef inline Kind kind_of(uint32_t code) except UNKNOWN:
    if code >= PLANE_SIZE:
        return FILLER if code == NOTHING else looked_up_kind(code)
    if known_kinds[code] == UNKNOWN:
        known_kinds[code] = looked_up_kind(code)
    return <Kind>known_kinds[code]


cdef Kind looked_up_kind(uint32_t code) except UNKNOWN:
    return SPACE if is_space(code) else KINDS.get(unicodedata.bidirectional(chr(code)), NEUTRAL)


cdef inline bint goes_on(uint32_t code, const Cluster* last) except -1:
    """The marks of left-to-right scripts are drawn after their letters, and stay there."""
    return code & PART or (
        last.kind == LATIN and code >= FIRST_MARK and not is_right_to_left(code)
        and kind_of(code) == MARK
    )


cdef inline float width_of(const Cluster* cluster) noexcept:
    return cluster.x1 - cluster.x0


cdef inline bint is_above(const Cluster* mark, const Cluster* last) noexcept:
    return fabsf(mark.y - last.y) < last.size


cdef inline bint follows(const Cluster* cluster, const Cluster* last) noexcept:
    """Whether it is drawn right after its left neighbour, even if kerned back under it."""
    return cluster.x1 > last.x0 + SAME_PLACE * last.size and cluster.x0 < last.x1 + last.size


cdef inline bint is_in_line(const Cluster* cluster, const Cluster* last) noexcept:
    cdef float size = max(cluster.size, last.size), step = fabsf(cluster.y - last.y)
    return step < SAME_LINE * size or (
        step < CASCADE * size and fabsf(cluster.x0 - last.x1) < NEAR * size
    )


cdef bint is_sorted(const Cluster* line, Py_ssize_t count) noexcept:
    cdef Py_ssize_t at
    for at in range(1, count):
        if line[at].key < line[at - 1].key:
            return False
    return True


cdef int by_key(const void* one, const void* other) noexcept nogil:
    cdef const Cluster* left = <Cluster*>one
    cdef const Cluster* right = <Cluster*>other
    return (left.key > right.key) - (left.key < right.key) or left.first - right.first


cdef Py_ssize_t level_stretch(Cluster* line, Py_ssize_t start, Py_ssize_t count) noexcept:
    """Put the letters up to the next wide gap on one baseline, and return where they end."""
    cdef Py_ssize_t end = start, votes = 0, at
    cdef float right = line[start].x1, baseline = line[start].y
    while end < count and line[end].x0 - right < line[end].size:
        right = max(right, line[end].x1)
        if line[end].kind != MARK:  # the majority, by Boyer and Moore's vote
            baseline = baseline if votes else line[end].y
            votes += 1 if fabsf(line[end].y - baseline) < SAME_PLACE * line[end].size else -1
        end += 1
    for at in range(start, end):
        if line[at].kind in (LETTER, MARK, FILLER):
            line[at].y = baseline
    return max(end, start + 1)


cdef Py_ssize_t end_of_piece(const Cluster* line, Py_ssize_t start, Py_ssize_t count) noexcept:
    """Latin letters and digits stay together with the punctuation among them, and a number with
    its unit and its sign. Any other character is a piece of its own."""
    cdef Py_ssize_t at = start + 1, end = start + 1
    cdef bint has_latin = line[start].kind == LATIN
    if not (has_latin or line[start].kind == DIGIT):
        return end
    while at < count and line[at].kind not in (SPACE, LETTER):
        if line[at].kind == SIGN and not has_latin and at + 1 < count:
            if line[at + 1].kind == DIGIT:
                break
        has_latin |= line[at].kind == LATIN
        if line[at].kind in (LATIN, DIGIT) or (at == end and line[at].kind in (UNIT, MARK)):
            end = at + 1
        at += 1
    return end
