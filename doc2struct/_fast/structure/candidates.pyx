"""Finds the lines that header rules match, and tells headings from sentences that open alike."""

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memset

from doc2struct._fast.core.array cimport append, extend
from doc2struct._fast.core.casing cimport case_flags
from doc2struct._fast.core.chars cimport (
    ascii_lower, char_at, char_size, char_start, is_ascii_letter, is_digit, is_lower, is_upper,
)
from doc2struct._fast.core.instructions cimport (
    ALL_CAPS, CENTERED, NONE, NOT_HEADING, PROPER_CASE, Span,
)
from doc2struct._fast.core.scan cimport starts_with
from doc2struct._fast.structure.draft cimport (
    IN_CELLS, REDUNDANT, RUN_IN, TEXT, Block, Draft, adopt_spare_blocks, blocks_of, end_of,
    has_heading_tag, header_rule, is_large, lead_size, split, text_of,
)
from doc2struct._fast.structure.markers cimport has_leaders, page_reference
from doc2struct._fast.structure.matcher cimport Hit
from doc2struct._fast.structure.plan cimport HeaderRule
from doc2struct._fast.structure.wording cimport (
    EMPHASIS, breaks_off, ends_sentence, has_letters, has_more_words_than, has_word, is_dash,
    last_char, starts_in_lower_case,
)

cdef enum:
    LONGEST_HEADING = 300  # bytes
    LONGEST_PLAIN_HEADING = 220
    SHORTEST_SENTENCE = 60
    LONGEST_ABBREVIATION = 3
    TITLE_LETTERS = 5
    LONGEST_JOINING_WORD = 7
    PROSE = 0  # in place of a heading's size

# What speaks for a candidate against others with its number.
cdef enum Evidence:
    BASE = 20
    EMPHASIZED = 8
    CAPITALS = 3
    SET_APART = 2  # centred or large
    HAS_TITLE = 5
    ENDS_IN_NUMBER = -12
    AFTER_UNFINISHED_SENTENCE = -10
    OPENS_PLAIN_PARAGRAPH = -4


cdef int find_candidates(Draft draft) except -1 nogil:
    cdef Py_ssize_t index, copied = 0
    cdef Block block, rest
    draft.scratch.count = draft.spare_blocks.count = 0
    for index in range(draft.blocks.count):
        if may_match(draft, blocks_of(draft) + index):
            append(draft.spare_blocks, blocks_of(draft) + copied, index - copied)
            block, copied = blocks_of(draft)[index], index + 1
            while may_match(draft, &block) and consider(draft, &block, &rest):
                append(draft.spare_blocks, &block, 1)
                block = rest
            append(draft.spare_blocks, &block, 1)
    return adopt_spare_blocks(draft, copied) if copied else 0


cdef inline bint may_match(Draft draft, const Block* block) except -1 nogil:
    """A pattern that ends in "$" may match its lead alone."""
    if block.kind != TEXT or block.styles & NOT_HEADING:
        return False
    if draft.plan.headers.may_match(text_of(draft, block), block.text.size):
        return True
    cdef Py_ssize_t lead = lead_size(draft, block)
    return lead > 0 and draft.plan.headers.may_match(text_of(draft, block), lead)


cdef bint consider(Draft draft, Block* block, Block* rest) except -1 nogil:
    """Add a candidate if the block is or opens with one; return whether it left a `rest`."""
    cdef const uint8_t* text = text_of(draft, block)
    cdef Py_ssize_t lead = lead_size(draft, block), size = block.text.size
    cdef Block heading
    cdef Candidate candidate
    if size > LONGEST_HEADING:
        size = char_start(text + LONGEST_HEADING) - text
    if try_rules(draft, block, size, lead, &heading, rest, &candidate) or (
        0 < lead < size and try_rules(draft, block, lead, lead, &heading, rest, &candidate)
    ):
        size, block[0] = block.text.size, heading
        candidate.block = draft.spare_blocks.count
        (<Candidate*>extend(draft.scratch, sizeof(Candidate)))[0] = candidate
        return heading.text.size < size
    return False


cdef bint try_rules(
    Draft draft, Block* block, Py_ssize_t searched, Py_ssize_t lead, Block* heading, Block* rest,
    Candidate* candidate,
) except -1 nogil:
    cdef Py_ssize_t count = draft.plan.headers.find(text_of(draft, block), searched)
    cdef Py_ssize_t first = draft.plan.headers.found - <Hit*>draft.plan.headers.hits.data
    cdef Py_ssize_t end = first + count, stop, size
    cdef Hit hit
    while first < end:
        hit = (<Hit*>draft.plan.headers.hits.data)[first]
        stop = first + 1
        while stop < end and (<Hit*>draft.plan.headers.hits.data)[stop].pattern == hit.pattern:
            stop += 1
        size = heading_size(draft, block, hit.end, lead, header_rule(draft, hit.pattern))
        if size == PROSE:
            if header_rule(draft, hit.pattern).rank != NONE and hit.end:
                block.styles |= NOT_HEADING
        else:
            heading[0] = block[0]
            if has_word(text_of(draft, block) + size, end_of(draft, block)):
                split(draft, heading, size, rest)
                heading.traits |= RUN_IN
            if fits(draft, heading, header_rule(draft, hit.pattern)):
                memset(candidate, 0, sizeof(Candidate))
                candidate.rule, candidate.ordinal = hit.pattern, hit.ordinal
                candidate.hits = Span(first, stop - first)
                weigh(draft, heading, hit.end, candidate)
                return True
        first = stop
    return False


cdef bint fits(Draft draft, const Block* heading, const HeaderRule* rule) noexcept nogil:
    cdef uint32_t styles = heading.styles
    if rule.requires & ~styles or rule.tag and rule.tag != heading.tag:
        return False
    if heading.font_size < rule.min_size - 0.01:
        return False
    return not rule.takes_any_style or styles & draft.plan.header_styles or has_heading_tag(heading)


cdef Py_ssize_t heading_size(
    Draft draft, const Block* block, Py_ssize_t matched, Py_ssize_t lead, const HeaderRule* rule
) except -1 nogil:
    """The bytes of the block that are its heading, or PROSE."""
    cdef const uint8_t* text = text_of(draft, block)
    cdef const uint8_t* end = end_of(draft, block)
    cdef const uint8_t* title = skip_separators(text + matched, end)
    cdef const uint8_t* stop
    cdef bint emphasized = block.styles & EMPHASIS & ~draft.body_styles or has_heading_tag(block)
    if title == end or matched == 0:
        return block.text.size if block.text.size <= LONGEST_HEADING else PROSE
    if rule.numbering:
        stop = inner_heading(draft, title, end, rule)
        if stop:
            return trimmed(text, stop)
    if lead >= matched and (text + lead > title or not rule.numbering):
        stop = skip_separators(text + lead, end)
        if starts_in_lower_case(stop, end) or last_char(text, text + lead) == c',' or (
            text[lead] == c','
        ):
            return PROSE
        if not reads_as_sentence(text, text + matched, text + lead, True):
            return trimmed(text, stop) if lead <= LONGEST_HEADING else PROSE
    if emphasized and block.text.size <= LONGEST_HEADING:
        return PROSE if reads_as_sentence(text, text + matched, end, True) else block.text.size

    stop = title_end(title, at_most(text, end, LONGEST_PLAIN_HEADING), end)
    if stop == NULL or reads_as_sentence(text, text + matched, stop, False):
        return PROSE
    if stop < end and not rule.numbering:
        return PROSE
    return trimmed(text, stop)


cdef inline const uint8_t* at_most(
    const uint8_t* start, const uint8_t* end, Py_ssize_t size
) noexcept nogil:
    return char_start(start + size) if end - start > size else end


cdef inline Py_ssize_t trimmed(const uint8_t* text, const uint8_t* stop) noexcept nogil:
    return stop - text - ((stop - 1)[0] == c' ')


cdef inline bint is_separator(uint32_t code) noexcept nogil:
    return code in b" .:|" or is_dash(code)


cdef inline const uint8_t* skip_separators(const uint8_t* at, const uint8_t* end) noexcept nogil:
    while at < end and is_separator(char_at(at)):
        at += char_size(at[0])
    return at


cdef const uint8_t* inner_heading(
    Draft draft, const uint8_t* at, const uint8_t* end, const HeaderRule* outer
) except? NULL nogil:
    """Where a heading of a lower rank starts on the same line, as in "Part I Item 1"."""
    cdef Py_ssize_t index
    cdef const HeaderRule* rule
    cdef const uint8_t* stop = at_most(at, end, LONGEST_HEADING)
    if outer.rank != 0:
        return NULL
    while at < stop:
        for index in range(draft.plan.headers.find(at, stop - at)):
            rule = header_rule(draft, draft.plan.headers.found[index].pattern)
            if rule.numbering and rule.rank > outer.rank:
                return at
        while at < stop and at[0] != c' ':
            if is_lower(at[0]) and (at - 1)[0] == c' ' or at[0] == c',':
                return NULL
            at += 1
        at = skip_separators(at, stop)
    return NULL


cdef bint reads_as_sentence(
    const uint8_t* text, const uint8_t* at, const uint8_t* end, bint emphasized
) noexcept nogil:
    """Whether the words after a match go on as in "Item 7 describes" or "Item 7, Liquidity,"."""
    cdef const uint8_t* title = skip_separators(at, end)
    cdef bint only_space = title == at or title == at + 1 and at[0] == c' '
    cdef bint parted = not only_space or is_separator(last_char(text, at))
    if title >= end:
        return False
    cdef bint cased = case_flags(title, end - title) != 0
    cdef bint long_or_closed = ends_sentence(text, end) or end - text >= SHORTEST_SENTENCE
    if joins_numbers(title, end):
        return not emphasized and not cased and long_or_closed and not case_flags(
            char_start(min(title + 2 * LONGEST_JOINING_WORD, end - 1)), 1
        ) and has_more_words_than(text, end, 20)
    if starts_in_lower_case(title, end):
        return long_or_closed and not (parted and emphasized) or last_char(text, end) == c','
    if starts_with(title, end, b"of ") or title[0] in b");":
        return True
    if title[0] == c',':
        return not cased or not emphasized and long_or_closed
    if emphasized or cased:
        return last_char(text, end) in b",;" and not emphasized
    return not parted and long_or_closed and has_more_words_than(text, end, 12)


cdef bint joins_numbers(const uint8_t* at, const uint8_t* end) noexcept nogil:
    """As in "Items 1 and 2" or "Items 10, 11 and 12"."""
    cdef const uint8_t* start = at
    while at < end and at - start <= LONGEST_JOINING_WORD and (
        is_ascii_letter(at[0]) and is_lower(at[0]) or at[0] in b",&"
    ):
        at += 1
    if starts_with(at, end, b" item"):
        return at > start and start[0] != c','
    return at > start and end - at > 1 and at[0] == c' ' and is_digit(at[1])


cdef const uint8_t* title_end(
    const uint8_t* title, const uint8_t* limit, const uint8_t* end
) noexcept nogil:
    """Where a title in plain type ends: at a full stop, where capitals give way, or with the line.

    NULL if that is past `limit`.
    """
    cdef const uint8_t* at = title
    cdef const uint8_t* word = title
    cdef int words = 0
    cdef bint capitals = True
    while at < limit:
        if at[0] == c' ':
            if at + 1 < end and closes_title(word, at) and is_upper(char_at(at + 1)):
                if is_body_text(at + 1, end):
                    return at
            word, words = at + 1, words + has_letters(word, at, 3)
        elif capitals and is_lower(at[0]) and at[0] < 0x80:
            capitals = False
            if words and word < at and is_body_text(word, end):
                return word
        at += 1
    return end if limit == end else NULL


cdef inline bint closes_title(const uint8_t* word, const uint8_t* end) noexcept nogil:
    """A word with a full stop or a colon, unlike "Inc." or "U.S."."""
    return (end - 1)[0] in b".:" and not is_abbreviation(word, end - 1) and (
        is_ascii_letter((end - 2)[0]) and (end - 3)[0] != c'.'
    )


cdef inline bint is_abbreviation(const uint8_t* word, const uint8_t* end) noexcept nogil:
    """Of three letters, more are words that end a title: "Governing Law", "Use", "Tax"."""
    if end - word != LONGEST_ABBREVIATION:
        return end - word < LONGEST_ABBREVIATION
    return (
        starts_with(word, end, b"inc") or starts_with(word, end, b"ltd")
        or starts_with(word, end, b"mrs") or starts_with(word, end, b"sec")
        or starts_with(word, end, b"reg") or starts_with(word, end, b"nos")
    )


cdef inline bint is_body_text(const uint8_t* at, const uint8_t* end) noexcept nogil:
    if end - at > LONGEST_HEADING:
        return True
    return not case_flags(at, end - at) or not has_more_words_than(at, end, 2) and (
        (end - 1)[0] == c'.' and (starts_with(at, end, b"no") or starts_with(at, end, b"omitted"))
    )


cdef void weigh(
    Draft draft, const Block* heading, Py_ssize_t matched, Candidate* candidate
) noexcept nogil:
    cdef const uint8_t* text = text_of(draft, heading)
    cdef const uint8_t* end = end_of(draft, heading)
    cdef const uint8_t* title = min(text + matched, end)
    cdef const uint8_t* page = page_reference(title, end)
    cdef const Block* before = <Block*>draft.spare_blocks.data + draft.spare_blocks.count
    cdef int letters = 0
    candidate.score = BASE
    if heading.styles & EMPHASIS or has_heading_tag(heading):
        candidate.score += EMPHASIZED
    elif heading.traits & RUN_IN:
        candidate.score += OPENS_PLAIN_PARAGRAPH
    if heading.styles & ALL_CAPS:
        candidate.score += CAPITALS
    if heading.styles & CENTERED or is_large(draft, heading):
        candidate.score += SET_APART
    if page < end:
        candidate.score += ENDS_IN_NUMBER
        candidate.is_entry = has_leaders(title, page) or heading.traits & IN_CELLS and (
            draft.runs[heading.end_run - 1].text.start >= page - draft.text
        )
    while title < end and letters < TITLE_LETTERS:
        if is_ascii_letter(title[0]):
            candidate.title = candidate.title << 8 | ascii_lower(title[0])
            letters += 1
        title += 1
    if letters:
        candidate.score += HAS_TITLE

    while before > <Block*>draft.spare_blocks.data:
        before -= 1
        if before.kind == TEXT and before.text.size >= SHORTEST_SENTENCE:
            if not before.styles & (EMPHASIS | ALL_CAPS | PROPER_CASE | CENTERED):
                if breaks_off(text_of(draft, before), end_of(draft, before)):
                    candidate.score += AFTER_UNFINISHED_SENTENCE
        if before.kind != REDUNDANT:
            break
