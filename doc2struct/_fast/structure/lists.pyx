"""Gathers marked paragraphs into lists, and tells each item's depth."""

from libc.stdint cimport int32_t, uint8_t

from doc2struct._fast.core.instructions cimport (
    CAPTION, CENTERED, FIRST_LINE_INDENT, FOOTNOTE, LIST_ITEM, NONE,
)
from doc2struct._fast.structure.draft cimport (
    AFTER_BREAK, CLOSED, FIRST_ITEM, ITEM, JOINED, TEXT, Block, Draft, blocks_of, end_of,
    last_piece, text_of,
)
from doc2struct._fast.structure.markers cimport (
    BULLET, SECTION_NUMBER, TYPED_BULLET, UNMARKED, Marker, comes_next, is_enumerated,
)
from doc2struct._fast.structure.wording cimport breaks_off, last_char, starts_in_lower_case

cdef enum:
    DEEPEST = 16
    SAME_INDENT = 5  # px
    LONGEST_ASIDE = 200  # bytes
    MOST_LOOKAHEAD = 50  # blocks, for the second item of a series

# One depth of the list so far.
cdef struct Level:
    Marker marker  # of its last item
    float indent

cdef struct List:
    Level levels[DEEPEST]
    int depth  # of its last item


cdef int mark_lists(Draft draft) except -1 nogil:
    cdef Py_ssize_t index = following_in_list(draft, -1)
    while index < draft.blocks.count:
        if opens_list(draft, index):
            index = gather_list(draft, index)
        else:
            index = following_in_list(draft, index)
    return 0


cdef inline Marker marker_of(Draft draft, Py_ssize_t index) noexcept nogil:
    cdef const Block* block = blocks_of(draft) + index
    cdef Marker marker = block.marker
    if not marker.kind:
        return marker
    cdef bint stands_apart = block.styles & CENTERED or block.flags & (CAPTION | FOOTNOTE)
    if marker.kind == SECTION_NUMBER or stands_apart:
        marker.kind = UNMARKED
    elif marker.size == block.text.size and not is_text(draft, following_in_list(draft, index)):
        marker.kind = UNMARKED
    return marker


cdef inline bint is_text(Draft draft, Py_ssize_t index) noexcept nogil:
    return index < draft.blocks.count and blocks_of(draft)[index].kind == TEXT


cdef bint opens_list(Draft draft, Py_ssize_t index) noexcept nogil:
    """A bullet is proof. A number, a letter or a dash needs another of its series."""
    if not is_text(draft, index):
        return False
    cdef Marker marker = marker_of(draft, index), later
    cdef int32_t gap = 0, _
    if blocks_of(draft)[index].flags & LIST_ITEM or marker.kind == BULLET:
        return True
    for _ in range(MOST_LOOKAHEAD if marker.kind else 0):
        index = following_in_list(draft, index)
        if not is_text(draft, index) or gap > draft.plan.max_gap_rows:
            break
        later = marker_of(draft, index)
        if is_sibling(marker, later):
            return True
        gap = 0 if later.kind else gap + 1
    return False


cdef inline bint is_sibling(Marker earlier, Marker later) noexcept nogil:
    if not later.kind or later.form != earlier.form:
        return False
    return not is_enumerated(later) or comes_next(earlier, later)


cdef inline bint is_unmarked(Draft draft, Py_ssize_t index) noexcept nogil:
    return is_text(draft, index) and not (
        blocks_of(draft)[index].flags & LIST_ITEM or marker_of(draft, index).kind
    )


cdef Py_ssize_t gather_list(Draft draft, Py_ssize_t first) noexcept nogil:
    """Return the block after the list."""
    cdef Block* blocks = blocks_of(draft)
    cdef Py_ssize_t index = first, item, after, gap
    cdef List found
    cdef Block* tail
    cdef bint between
    found.depth, found.levels[0].marker.value = NONE, 0
    while True:
        item = index
        index = add_item(draft, &found, item)
        tail = last_piece(draft, blocks + item)

        after, gap = index, 0
        while gap <= draft.plan.max_gap_rows and is_unmarked(draft, after):
            after, gap = following_in_list(draft, after), gap + 1
        between = gap <= draft.plan.max_gap_rows and is_text(draft, after) and (
            belongs(draft, &found, after)
        )
        gap = gap if between else min(gap, draft.plan.max_tail_rows)
        while gap and continues_item(draft, blocks + item, tail, index, after if between else NONE):
            tail.next, blocks[index].kind = index, JOINED
            tail = last_piece(draft, tail)
            index, gap = following_in_list(draft, index), gap - 1
        if not between or gap:
            break
    blocks[first].kind = FIRST_ITEM
    make_depths_relative(draft, first, index)
    return index


cdef bint belongs(Draft draft, const List* found, Py_ssize_t index) noexcept nogil:
    cdef Marker marker = marker_of(draft, index)
    cdef int depth
    if blocks_of(draft)[index].flags & LIST_ITEM or marker.kind == BULLET:
        return True
    for depth in range(found.depth + 1):
        if is_sibling(found.levels[depth].marker, marker):
            return True
    if marker.kind == TYPED_BULLET:
        return blocks_of(draft)[index].indent > found.levels[0].indent or opens_list(draft, index)
    return marker.value == 1 or marker.roman == 1


cdef Py_ssize_t add_item(Draft draft, List* found, Py_ssize_t index) noexcept nogil:
    """Return the block after the item's first paragraph."""
    cdef Block* block = blocks_of(draft) + index
    cdef Marker marker = marker_of(draft, index)
    cdef Py_ssize_t after = following_in_list(draft, index)
    found.depth = depth_of(found, marker, block.indent)
    if marker.value and marker.roman:  # "(i)" is now known to be a letter or a numeral
        if found.levels[found.depth].marker.value + 1 == marker.value and marker.value > 1:
            marker.roman = 0
        else:
            marker.value = 0
    found.levels[found.depth] = Level(marker, block.indent)
    if found.depth + 1 < DEEPEST:
        found.levels[found.depth + 1].marker.value = 0
    block.kind = ITEM
    block.detail = block.list_depth + DEEPEST if block.list_depth else found.depth
    block.marker_size = marker.size if marker.kind in (BULLET, TYPED_BULLET) else 0
    if marker.kind and marker.size == block.text.size and not block.next:
        block.next, blocks_of(draft)[after].kind = after, JOINED
        return following_in_list(draft, after)
    return after


cdef int depth_of(const List* found, Marker marker, float indent) noexcept nogil:
    cdef int depth
    cdef const Level* level
    for depth in range(found.depth, -1, -1):
        level = found.levels + depth
        if carries_on(level, marker, indent):
            return depth
    depth = found.depth
    while depth >= 0 and indent < found.levels[depth].indent - SAME_INDENT:
        depth -= 1
    if depth >= 0 and indent < found.levels[depth].indent + SAME_INDENT and (
        marker.form == found.levels[depth].marker.form and marker.roman != 1 or depth < found.depth
    ):
        return depth
    return min(depth + 1, DEEPEST - 1)


cdef inline bint carries_on(const Level* level, Marker marker, float indent) noexcept nogil:
    if not is_sibling(level.marker, marker):
        return False
    if not is_enumerated(marker):
        return abs(indent - level.indent) < SAME_INDENT
    return marker.roman != 1 or indent <= level.indent + SAME_INDENT  # "(i)" set in under "(h)"


cdef bint continues_item(
    Draft draft, const Block* item, const Block* tail, Py_ssize_t index, Py_ssize_t next_item
) noexcept nogil:
    cdef const Block* block = blocks_of(draft) + index
    cdef const uint8_t* text = text_of(draft, block)
    cdef const uint8_t* end = end_of(draft, block)
    if block.flags & CAPTION or block.styles & CENTERED:
        return False
    if item.list_depth:
        return block.list_depth >= item.list_depth
    if starts_in_lower_case(text, end) and breaks_off(text_of(draft, tail), end_of(draft, tail)):
        return True
    if block.indent > item.indent + SAME_INDENT and not block.flags & FIRST_LINE_INDENT:
        return True
    if next_item == NONE:
        return False
    cdef Marker marker = marker_of(draft, next_item)
    if is_enumerated(marker):
        return marker.value > 1 and marker.roman != 1 or marker.roman > 1
    # A paragraph that introduces the bullets below it, or stands further out, is not within one.
    if last_char(text, end) == c':' or block.indent <= item.indent - SAME_INDENT:
        return False
    cdef bint is_set_in = block.indent > 0 and not block.flags & FIRST_LINE_INDENT
    cdef bint completes_item = not tail.traits & CLOSED and block.text.size < LONGEST_ASIDE
    return (
        is_set_in or completes_item or block.traits & AFTER_BREAK or starts_in_lower_case(text, end)
    )


cdef void make_depths_relative(Draft draft, Py_ssize_t first, Py_ssize_t end) noexcept nogil:
    """Depths start at 0 and go down by one at a time, whatever the source's own."""
    cdef Block* blocks = blocks_of(draft)
    cdef int32_t given[DEEPEST]
    cdef int32_t depth = NONE
    cdef Py_ssize_t index
    for index in range(first, end):
        if blocks[index].kind == ITEM or blocks[index].kind == FIRST_ITEM:
            while depth > 0 and given[depth - 1] >= blocks[index].detail:
                depth -= 1
            if depth < 0 or blocks[index].detail > given[depth] and depth < DEEPEST - 1:
                depth += 1
            given[depth], blocks[index].detail = blocks[index].detail, depth
