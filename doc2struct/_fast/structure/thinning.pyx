"""Keeps bold sentences, cover pages and signatures from flooding the outline."""

from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memset

from doc2struct._fast.core.instructions cimport (
    ALL_CAPS, CENTERED, LIST_ITEM, NONE, PROPER_CASE, SET_OFF,
)
from doc2struct._fast.core.scan cimport find_padded, mix, starts_with
from doc2struct._fast.structure.draft cimport (
    BY_HEADER_RULE, BY_STYLE, BY_TAG, CLOSED, JOINED, JOINS_TIGHTLY, NO_REASON, PICTURE, RUN_IN,
    SENTENCE, STARTS_PAGE, SUBSTANCE, TABLE, TEXT, TITLE, Block, Draft, blocks_of, end_of,
    following, is_large, is_set_aside, number_of, preceding, text_of,
)
from doc2struct._fast.structure.markers cimport BULLET
from doc2struct._fast.structure.prominence cimport prominence
from doc2struct._fast.structure.wording cimport EMPHASIS, has_check_box, has_letters, is_bracketed

cdef enum:
    SHORTEST_PROSE = 80  # bytes
    LONGEST_SIGNATURE = 200
    LONGEST_FIELD = 800
    SIGNATURE_LINES = 3
    FEWEST_IN_SERIES = 2  # sentences in one style, before they count as headings
    STYLE_SLOTS = 64
    MOST_FRAGMENTS = 5  # short lines in a row; more make a cover page, a form or an address
    MOST_STACKED = 3
    LONGEST_FORM = 100  # blocks
    FEWEST_FIELDS = 3
    FEWEST_TAGGED = 3


cdef void mark_substance(Draft draft) noexcept nogil:
    cdef Py_ssize_t index
    for index in range(draft.blocks.count):
        if is_substance(draft, blocks_of(draft) + index):
            blocks_of(draft)[index].traits |= SUBSTANCE


cdef inline bint is_substance(Draft draft, const Block* block) noexcept nogil:
    """What a section is made of, as against the labels and boxes of a form."""
    cdef const uint8_t* text = text_of(draft, block)
    cdef const uint8_t* end = end_of(draft, block)
    if block.kind != TEXT:
        return block.kind != TITLE and block.kind != PICTURE
    if is_bracketed(text, end) and not block.marker.kind:
        return False
    if block.text.size >= SHORTEST_PROSE:
        return not block.styles & CENTERED and (
            block.traits & CLOSED or not has_check_box(text, end)
        )
    if block.flags & LIST_ITEM or block.marker.kind == BULLET:
        return True
    if block.styles & (EMPHASIS | CENTERED | ALL_CAPS) & ~draft.body_styles:
        return False
    if block.styles & PROPER_CASE:  # "Not Applicable." is an answer, "Acme Pumps Inc." a name
        return block.traits & CLOSED and not ends_in_initials(text, end)
    return has_letters(text, end, 1)


cdef inline bint ends_in_initials(const uint8_t* text, const uint8_t* end) noexcept nogil:
    return end - text > 4 and (
        (end - 3)[0] == c'.' or starts_with(end - 4, end, b"inc.")
        or starts_with(end - 4, end, b"ltd.") or starts_with(end - 4, end, b" co.")
    )


cdef int thin_out_headings(Draft draft) except -1 nogil:
    demote_around_signatures(draft)
    keep_only_series_of_sentences(draft)
    thin_out_fragments(draft)
    thin_out_form(draft)
    defer_to_tags(draft)
    return tidy_title_stacks(draft)


cdef void demote(Draft draft, Py_ssize_t index) noexcept nogil:
    cdef Block* block = blocks_of(draft) + index
    if block.reason != BY_STYLE or block.flags & SET_OFF:
        return
    block.kind, block.reason = TEXT, NO_REASON
    if block.traits & RUN_IN and block[1].kind == TEXT:
        block.next, block[1].kind = index + 1, JOINED
        if text_of(draft, block + 1) == end_of(draft, block):
            block[1].traits |= JOINS_TIGHTLY


cdef void demote_around_signatures(Draft draft) noexcept nogil:
    """The short lines above and below a signature name whoever signs."""
    cdef const Block* blocks = blocks_of(draft)
    cdef Py_ssize_t index, above, below
    cdef int _
    for index in range(draft.blocks.count):
        if not is_signature(draft, blocks + index):
            continue
        demote(draft, index)
        above, below = preceding(draft, index), following(draft, index)
        for _ in range(SIGNATURE_LINES):
            if above >= 0 and not blocks[above].traits & SUBSTANCE:
                demote(draft, above)
                above = preceding(draft, above)
            if below < draft.blocks.count and blocks[below].page == blocks[index].page and (
                blocks[index].kind != TABLE and not heads_prose(draft, below)
            ):
                demote(draft, below)
                below = following(draft, below)


cdef inline bint is_signature(Draft draft, const Block* block) noexcept nogil:
    """A conformed one, "/s/" and a name."""
    cdef const uint8_t* at = text_of(draft, block)
    cdef const uint8_t* end = end_of(draft, block)
    if block.text.size > LONGEST_SIGNATURE or is_set_aside(block):
        return False
    return starts_with(find_padded(at, end, c'/'), end, b"/s/") or starts_with(at, end, b"by:")


cdef bint heads_prose(Draft draft, Py_ssize_t index) noexcept nogil:
    cdef Py_ssize_t after = following(draft, index)
    return blocks_of(draft)[index].styles & EMPHASIS and after < draft.blocks.count and (
        blocks_of(draft)[after].text.size > LONGEST_SIGNATURE
    )


cdef void keep_only_series_of_sentences(Draft draft) noexcept nogil:
    """One bold sentence is emphasis. Several, each over its own text, are a list of topics."""
    cdef Block* blocks = blocks_of(draft)
    cdef int32_t counts[STYLE_SLOTS]
    cdef Py_ssize_t first = 0, end, index
    while first < draft.blocks.count:
        memset(counts, 0, sizeof(counts))
        end = first
        while end < draft.blocks.count and (end == first or blocks[end].reason != BY_HEADER_RULE):
            if is_sentence_title(blocks + end):
                counts[style_slot(draft, blocks + end)] += 1
            end += 1
        for index in range(first, end):
            if is_sentence_title(blocks + index):
                if counts[style_slot(draft, blocks + index)] < FEWEST_IN_SERIES:
                    demote(draft, index)
        first = end


cdef inline bint is_sentence_title(const Block* block) noexcept nogil:
    return block.kind == TITLE and block.traits & SENTENCE


cdef inline size_t style_slot(Draft draft, const Block* block) noexcept nogil:
    return mix(0, prominence(draft, block)) % STYLE_SLOTS


cdef void thin_out_fragments(Draft draft) noexcept nogil:
    cdef const Block* blocks = blocks_of(draft)
    cdef Py_ssize_t first = 0, index, fragments = 0
    for index in range(draft.blocks.count):
        if is_set_aside(blocks + index):
            continue
        if blocks[index].reason == BY_STYLE or not (
            blocks[index].traits & SUBSTANCE or blocks[index].kind == TITLE
        ):
            fragments += blocks[index].kind != PICTURE
            continue
        if fragments > MOST_FRAGMENTS:
            thin_out(draft, first, index, blocks[index].kind != TITLE)
        first, fragments = index + 1, 0
    if fragments > MOST_FRAGMENTS:
        thin_out(draft, first, draft.blocks.count, False)


cdef void thin_out(Draft draft, Py_ssize_t first, Py_ssize_t end, bint leads_in) noexcept nogil:
    """Keep only the largest heading and, if text follows, those that lead into it."""
    cdef Block* blocks = blocks_of(draft)
    cdef Py_ssize_t index, largest = NONE, stacked = 0
    for index in range(first, end):
        if blocks[index].reason == BY_STYLE and is_large(draft, blocks + index) and (
            largest == NONE or claim_to_title(draft, index) > claim_to_title(draft, largest)
        ):
            largest = index
    for index in range(end - 1, first - 1, -1):
        if blocks[index].reason == BY_STYLE:
            stacked += 1
            if index != largest and not (leads_in and stacked <= MOST_STACKED):
                demote(draft, index)
        elif blocks[index].kind == TEXT:
            leads_in &= stacked == 0 and end - index == 1 and blocks[index].styles & EMPHASIS != 0
        leads_in &= not blocks[index].traits & STARTS_PAGE


cdef float claim_to_title(Draft draft, Py_ssize_t index) noexcept nogil:
    """Its size. But on a form, what is filled in over a caption comes before what is printed."""
    cdef const Block* block = blocks_of(draft) + index
    cdef Py_ssize_t after = following(draft, index)
    if after < draft.blocks.count and is_caption_of_blank(draft, blocks_of(draft) + after):
        return 2 * block.font_size
    return block.font_size


cdef inline bint is_caption_of_blank(Draft draft, const Block* block) noexcept nogil:
    return block.kind == TEXT and block.styles & CENTERED and (
        is_bracketed(text_of(draft, block), end_of(draft, block))
    )


cdef void thin_out_form(Draft draft) noexcept nogil:
    """A first page of check boxes and captioned blanks is a form."""
    cdef const Block* blocks = blocks_of(draft)
    cdef Py_ssize_t index, end = 0, fields = 0
    for index in range(min(draft.blocks.count, LONGEST_FORM)):
        if blocks[index].page > max(blocks[0].page, 1) or blocks[index].reason == BY_HEADER_RULE:
            break
        if is_field(draft, blocks + index):
            end, fields = index + 1, fields + 1
    if fields >= FEWEST_FIELDS:
        thin_out(draft, 0, end, False)


cdef bint is_field(Draft draft, const Block* block) noexcept nogil:
    return is_caption_of_blank(draft, block) or block.text.size <= LONGEST_FIELD and (
        has_check_box(text_of(draft, block), end_of(draft, block))
    )


cdef void defer_to_tags(Draft draft) noexcept nogil:
    """Where tags mark most headings, Title Case alone marks none."""
    cdef const Block* blocks = blocks_of(draft)
    cdef Py_ssize_t index, tagged = 0, inferred = 0
    for index in range(draft.blocks.count):
        tagged += blocks[index].reason == BY_TAG
        inferred += blocks[index].reason == BY_STYLE
    for index in range(draft.blocks.count if tagged >= FEWEST_TAGGED and tagged > inferred else 0):
        if not blocks[index].styles & (EMPHASIS | ALL_CAPS) and not is_large(draft, blocks + index):
            demote(draft, index)


cdef int tidy_title_stacks(Draft draft) except -1 nogil:
    """Of centred lines in a row, such as a company, a statement and its date, one is the title."""
    cdef Block* blocks = blocks_of(draft)
    cdef Block* block
    cdef Py_ssize_t index, above = NONE
    for index in range(draft.blocks.count):
        block = blocks + index
        if is_set_aside(block):
            continue
        if block.kind != TITLE or not block.styles & CENTERED:
            above = NONE
        elif above != NONE and draft.plan.preamble.find(text_of(draft, block), block.text.size):
            demote(draft, index)
        else:
            if above != NONE and blocks[above].page == block.page and (
                prominence(draft, blocks + above) <= prominence(draft, block)
                and not number_of(draft, blocks + above).kind
            ):
                demote(draft, above)
            above = index
    return 0
