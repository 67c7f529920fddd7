"""Infers headings from their style and from what follows them."""

from libc.stdint cimport int32_t, uint8_t, uint32_t

from doc2struct._fast.core.array cimport append, zeroed
from doc2struct._fast.core.chars cimport char_at, char_size, is_lower
from doc2struct._fast.core.instructions cimport (
    ALL_CAPS, BODY_TEXT, BOLD, CAPTION, CENTERED, FOOTNOTE, ITALIC, LIST_ITEM, NONE, NOT_HEADING,
    PROPER_CASE, RIGHT_ALIGNED, SET_OFF, SUPERSCRIPT, UNDERLINE, Run, Span,
)
from doc2struct._fast.core.scan cimport find_padded, starts_with
from doc2struct._fast.structure.draft cimport (
    AFTER_BREAK, BY_STYLE, BY_TAG, CLOSED, IN_CELLS, IN_SERIES, JOINED, RUN_IN, SENTENCE,
    SUBSTANCE, TEXT, TITLE, Block, Draft, adopt_spare_blocks, blocks_of, end_of, following,
    has_heading_tag, is_large, is_small, last_piece, lead_size, number_of, preceding, rank_of,
    split, string_of, text_of,
)
from doc2struct._fast.structure.markers cimport (
    BULLET, NAMED_NUMBER, SECTION_NUMBER, TYPED_BULLET, Marker, comes_next, has_leaders,
    is_enumerated, page_reference,
)
from doc2struct._fast.structure.prominence cimport is_more_than_acronym
from doc2struct._fast.structure.series cimport find_missing_titles
from doc2struct._fast.structure.thinning cimport mark_substance, thin_out_headings
from doc2struct._fast.structure.wording cimport (
    EMPHASIS, closing_mark, ends_with_joining_word, has_check_box, has_digit, has_letters,
    has_more_words_than, has_word, is_bracketed, is_dash, last_char, opens_with_joining_word,
    starts_in_lower_case,
)

cdef enum:
    LONGEST_TAGGED = 300  # bytes
    LONGEST_PHRASE = 200
    LONGEST_PLAIN = 90
    LONGEST_RUN_IN = 100
    LONGEST_SENTENCE = 800
    LONGEST_LEAD_IN = 60  # of a heading that ends in a colon
    SHORTEST_RUN_ON = 30  # of the text after a run-in heading
    SHORTEST_WRAPPED = 50
    MOST_PHRASE_WORDS = 5  # with a full stop, more make a sentence
    MOST_RUN_IN_WORDS = 9
    MOST_LINES = 3
    TITLE_STYLES = EMPHASIS | ALL_CAPS | PROPER_CASE
    FULL_LINE = 900  # bytes times the font size, of a line of display type


cdef int infer_headings(Draft draft) except -1 nogil:
    cdef Block* block
    cdef Py_ssize_t index
    if draft.plan.header_styles & EMPHASIS:
        split_run_in_headings(draft, 0)
    mark_substance(draft)
    for index in range(draft.blocks.count):
        block = blocks_of(draft) + index
        if not is_free(block):
            continue
        if has_heading_tag(block):
            if block.text.size <= LONGEST_TAGGED and has_word(
                text_of(draft, block), end_of(draft, block)
            ):
                block.kind, block.reason = TITLE, BY_TAG
                join_further_lines(draft, index)
        elif is_styled(draft, block) and has_form_of_heading(draft, block):
            join_further_lines(draft, index)
            if heads_something(draft, index):
                block.kind, block.reason = TITLE, BY_STYLE
    thin_out_headings(draft)
    return complete_series(draft) if find_missing_titles(draft) else 0


cdef int complete_series(Draft draft) except -1 nogil:
    """Between titles "B." and "D.", a line or lead-in "C." in their style is a title too."""
    cdef Block* block
    cdef Py_ssize_t index
    split_run_in_headings(draft, IN_SERIES)
    for index in range(draft.blocks.count):
        block = blocks_of(draft) + index
        if block.traits & IN_SERIES and is_free(block) and is_styled(draft, block):
            if has_form_of_heading(draft, block):
                block.kind, block.reason = TITLE, BY_STYLE
    return 0


cdef inline bint is_free(const Block* block) noexcept nogil:
    return block.kind == TEXT and not (
        block.styles & NOT_HEADING or block.flags & (CAPTION | FOOTNOTE)
    )


cdef inline uint32_t heading_styles(Draft draft, const Block* block) noexcept nogil:
    cdef uint32_t styles = block.styles & draft.plan.header_styles & ~draft.body_styles
    return styles & ~UNDERLINE if block.is_link else styles


cdef inline bint is_set_off(Draft draft, const Block* block) noexcept nogil:
    return draft.plan.header_styles and (block.flags & SET_OFF or is_large(draft, block))


cdef inline bint stands_out(Draft draft, const Block* block) noexcept nogil:
    return heading_styles(draft, block) & EMPHASIS or is_set_off(draft, block)


cdef inline bint is_styled(Draft draft, const Block* block) noexcept nogil:
    return (heading_styles(draft, block) or is_set_off(draft, block)) and (
        block.text.size <= LONGEST_SENTENCE and not block.flags & BODY_TEXT
    )


cdef int split_run_in_headings(Draft draft, uint32_t traits) except -1 nogil:
    """Of the blocks that have all these traits."""
    cdef Py_ssize_t count = draft.blocks.count, index, size, copied = 0
    cdef int32_t* moved = <int32_t*>zeroed(draft.scratch, count * sizeof(int32_t))
    cdef Block halves[2]
    draft.spare_blocks.count = 0
    for index in range(count):
        moved[index] = draft.spare_blocks.count + index - copied
        if traits & ~blocks_of(draft)[index].traits:
            continue
        size = run_in_size(draft, blocks_of(draft) + index)
        if size == 0:
            continue
        halves[0] = blocks_of(draft)[index]
        split(draft, halves, size, halves + 1)
        halves[0].traits |= RUN_IN
        if heading_styles(draft, halves) & EMPHASIS and has_form_of_heading(draft, halves):
            append(draft.spare_blocks, blocks_of(draft) + copied, index - copied)
            append(draft.spare_blocks, halves, 2)
            copied = index + 1
    if copied:
        adopt_spare_blocks(draft, copied)
        for index in range(draft.blocks.count):
            blocks_of(draft)[index].next = moved[blocks_of(draft)[index].next]
    return 0


cdef inline Py_ssize_t run_in_size(Draft draft, const Block* block) noexcept nogil:
    """The bytes of a heading that opens the paragraph, with the mark that closes it; or 0."""
    if not block.flags & ~block.styles & EMPHASIS or block.flags & (LIST_ITEM | BODY_TEXT):
        return 0
    if not is_free(block) or has_heading_tag(block):
        return 0
    if block.marker.kind and block.marker.kind != SECTION_NUMBER and not block.traits & IN_SERIES:
        return 0  # an item of a list
    cdef Py_ssize_t size = lead_size(draft, block)
    cdef const uint8_t* text = text_of(draft, block)
    cdef const uint8_t* end = end_of(draft, block)
    cdef const uint8_t* rest = text + size
    if size == 0 or size > LONGEST_SENTENCE:
        return 0
    cdef uint32_t mark = closing_mark(text, rest)
    cdef bint closed = mark in b".:?" or is_dash(mark) or fills_first_line(draft, block, size)
    while rest < end and (rest[0] in b" .:" or is_dash(char_at(rest))):
        closed |= rest[0] != c' ' and (rest[0] != c'-' or rest + 1 < end and rest[1] in b" -")
        rest += char_size(rest[0])
    if not closed or end - rest < SHORTEST_RUN_ON or is_lower(char_at(rest)):
        return 0
    if size > LONGEST_RUN_IN and mark != c'.':
        return 0
    if not (block.next or block.traits & CLOSED or (end - 1)[0] == c':'):
        return 0
    return rest - text - ((rest - 1)[0] == c' ')


cdef bint fills_first_line(Draft draft, const Block* block, Py_ssize_t size) noexcept nogil:
    cdef const Run* first = draft.runs + block.first_run
    cdef const Run* run = first
    while run.text.start < block.text.start + size and run + 1 < draft.runs + block.end_run:
        run += 1
    return run.line == first.line + 1 and (run - 1).line == first.line and run.col == NONE


cdef bint has_form_of_heading(Draft draft, Block* block) noexcept nogil:
    """Also sets the SENTENCE trait."""
    cdef const uint8_t* text = text_of(draft, block)
    cdef const uint8_t* end = end_of(draft, last_piece(draft, block))
    if is_ruled_out(draft, block, text, end):
        return False
    if is_sentence(draft, block, text, end):
        block.traits |= SENTENCE
        return heading_styles(draft, block) & (BOLD | ITALIC) and not is_small(draft, block)
    return stands_out(draft, block) or is_plain_heading(draft, block, text, end)


cdef inline bint is_ruled_out(
    Draft draft, const Block* block, const uint8_t* text, const uint8_t* end
) noexcept nogil:
    cdef uint32_t last = last_char(text, end)
    if block.marker.kind in (BULLET, TYPED_BULLET) or block.flags & LIST_ITEM:
        return True
    if not block.marker.kind and (starts_in_lower_case(text, end) or is_bracketed(text, end)):
        return True
    if block.is_link and (not is_large(draft, block) or links_within(draft, block)):
        return True
    if last in b",;" and (block.traits & RUN_IN or not goes_on_after_break(draft, block)):
        return True
    if last == c':' and block.text.size > LONGEST_LEAD_IN:
        return True
    if text[0] == c'[' and has_typed_box(text, end):
        return True
    if draft.runs[block.first_run].style.flags & SUPERSCRIPT:  # a note
        return True
    cdef const uint8_t* page = page_reference(text, end)
    if page < end and (has_leaders(text, page) or block.traits & IN_CELLS):
        return True
    return not has_letters(text, end, 2) or has_check_box(text, end) or is_blank_answer(text, end)


cdef inline bint is_blank_answer(const uint8_t* text, const uint8_t* end) noexcept nogil:
    """What a form says where it has nothing to say, often in bold."""
    cdef Py_ssize_t size = end - text - ((end - 1)[0] == c'.')
    return (
        size == 3 and starts_with(text, end, b"n/a")
        or size == 4 and starts_with(text, end, b"none")
        or size == 14 and starts_with(text, end, b"not applicable")
    )


cdef inline bint links_within(Draft draft, const Block* block) noexcept nogil:
    cdef Span href = string_of(draft, draft.runs[block.end_run - 1].style.href)
    return href.size > 0 and draft.instructions.string_bytes.data[href.start] == c'#'


cdef inline bint is_contents_entry(Draft draft, const Block* block) noexcept nogil:
    """A number and then a link to a place in the document."""
    return links_within(draft, block) and number_of(draft, block).kind


cdef inline bint has_typed_box(const uint8_t* text, const uint8_t* end) noexcept nogil:
    """Such as "[X]" or "[ ]"."""
    cdef const uint8_t* box = find_padded(text, end, c'[')
    return starts_with(box, end, b"[ ") or starts_with(box, end, b"[x]") or (
        starts_with(box, end, b"[_") or starts_with(box, end, b"[\xe2\x9c")  # a tick
    )


cdef inline bint goes_on_after_break(Draft draft, const Block* block) noexcept nogil:
    return block + 1 < blocks_of(draft) + draft.blocks.count and block[1].traits & AFTER_BREAK


cdef inline bint is_sentence(
    Draft draft, const Block* block, const uint8_t* text, const uint8_t* end
) noexcept nogil:
    if is_set_off(draft, block) and block.text.size <= LONGEST_TAGGED and (
        block.flags & SET_OFF or (end - 1)[0] != c'.'
    ):
        return False
    if block.next or block.text.size > LONGEST_PHRASE:
        return True
    if block.styles & (PROPER_CASE | ALL_CAPS) and block.text.size <= LONGEST_RUN_IN:
        return is_notice(block, text, end)
    return block.traits & CLOSED and has_more_words_than(
        text + block.marker.size, end,
        MOST_RUN_IN_WORDS if block.traits & RUN_IN or block.marker.kind else MOST_PHRASE_WORDS,
    )


cdef inline bint is_notice(
    const Block* block, const uint8_t* text, const uint8_t* end
) noexcept nogil:
    """A sentence in bold capitals, such as a board's advice on how to vote."""
    if ~block.styles & (BOLD | ALL_CAPS) or block.traits & RUN_IN or block.marker.kind:
        return False
    return closing_mark(text, end) == c'.' and has_more_words_than(text, end, MOST_RUN_IN_WORDS)


cdef inline bint is_plain_heading(
    Draft draft, const Block* block, const uint8_t* text, const uint8_t* end
) noexcept nogil:
    """One that only its capitals, its Title Case or its centring set apart."""
    cdef uint32_t last = closing_mark(text, end)
    if block.styles & RIGHT_ALIGNED or is_small(draft, block) or block.traits & IN_CELLS:
        return False
    if is_contents_entry(draft, block) or has_typed_box(text, end):
        return False
    if block.styles & ALL_CAPS:
        return is_more_than_acronym(draft, block) and (
            last != c'.' or block.marker.kind or block.text.size <= LONGEST_LEAD_IN
        )
    if block.text.size > LONGEST_PLAIN or last in b".:!" or ends_with_joining_word(text, end):
        return False
    if number_of(draft, block).kind:
        return True
    cdef bint is_date_or_address = has_digit(text, end) and find_padded(text, end, c',') < end
    return find_padded(text, end, c':') == end and not is_date_or_address


cdef void join_further_lines(Draft draft, Py_ssize_t index) noexcept nogil:
    cdef Block* last = blocks_of(draft) + index
    cdef Block* block = last + 1
    cdef Py_ssize_t end = min(index + MOST_LINES, draft.blocks.count)
    for index in range(index + 1, end):
        if last.next or last.traits & RUN_IN or block.next or not is_free(block):
            return
        if block.text.size > LONGEST_PHRASE or not block.styles & TITLE_STYLES:
            return
        if not (is_title_of_number(draft, last, block) or wraps_into(draft, last, block)):
            return
        if number_of(draft, block).kind:
            return
        last.next, block.kind = index, JOINED
        last, block = block, block + 1


cdef bint is_title_of_number(Draft draft, const Block* above, const Block* block) noexcept nogil:
    """As the line below "ARTICLE IV" is."""
    if block.page != above.page or (block.styles ^ above.styles) & CENTERED:
        return False
    if has_heading_tag(block) or above.styles & RIGHT_ALIGNED:
        return False
    if not block.styles & (EMPHASIS | ALL_CAPS | CENTERED):
        return False
    cdef Marker number = number_of(draft, above)
    return number.kind == NAMED_NUMBER and number.size + 1 >= above.text.size and (
        not is_bracketed(text_of(draft, block), end_of(draft, block))
    )


cdef bint wraps_into(Draft draft, const Block* above, const Block* block) noexcept nogil:
    if block.tag != above.tag or block.font_size != above.font_size:
        return False
    if (block.styles ^ above.styles) & (EMPHASIS | ALL_CAPS | CENTERED):
        return False
    cdef bint is_long = above.text.size >= SHORTEST_WRAPPED and not above.styles & CENTERED
    if block.traits & AFTER_BREAK and (has_heading_tag(above) or is_long):
        return True
    if ends_with_joining_word(text_of(draft, above), end_of(draft, above)):
        return True
    if has_heading_tag(above) or above.traits & CLOSED or block.page != above.page:
        return False
    return opens_with_joining_word(text_of(draft, block), end_of(draft, block)) or (
        is_display_type(draft, above) and above.text.size * above.font_size >= FULL_LINE
    )


cdef inline bint is_display_type(Draft draft, const Block* block) noexcept nogil:
    return block.font_size >= 1.5 * draft.body_size or (
        block.styles & ALL_CAPS and is_large(draft, block)
    )


cdef bint heads_something(Draft draft, Py_ssize_t index) noexcept nogil:
    cdef Block* blocks = blocks_of(draft)
    cdef const Block* block = blocks + index
    cdef Py_ssize_t after = following(draft, index), before = preceding(draft, index)
    if block.traits & RUN_IN:
        return True
    if after == draft.blocks.count:
        return stands_out(draft, block) and not block.traits & SENTENCE and (
            before < 0 or blocks[before].traits & SUBSTANCE or blocks[before].kind == TITLE
        )
    if block.traits & SENTENCE:
        return blocks[after].kind == TEXT and blocks[after].traits & SUBSTANCE and (
            not stands_out(draft, blocks + after)
        )
    if stands_out(draft, block):
        return True
    # Capitals alone are weak evidence, and Title Case weaker.
    if block.styles & ALL_CAPS or number_of(draft, block).kind:
        if may_be_subheading(draft, block, blocks + after):
            after = min(following(draft, after), draft.blocks.count - 1)
        return blocks[after].traits & SUBSTANCE or block.styles & CENTERED
    if before >= 0 and blocks[before].kind == TEXT:
        if not last_piece(draft, blocks + before).traits & CLOSED:
            return False
    return blocks[after].traits & SUBSTANCE


cdef inline bint may_be_subheading(
    Draft draft, const Block* block, const Block* below
) noexcept nogil:
    """Under a numbered line, only one that opens another series: the next is an item like it."""
    if not is_styled(draft, below):
        return False
    if rank_of(draft, below) != NONE:  # it may stand under "EXHIBIT 21", but not under "NONE"
        return number_of(draft, block).kind == NAMED_NUMBER
    return not is_enumerated(block.marker) or not comes_next(block.marker, below.marker) and (
        below.marker.value == 1 or below.marker.roman == 1
    )
