"""Finds page numbers, running headers and footers, and links back to the contents.

A pattern or a repeat is only a suspicion; the proof is standing at the edge of a page.
"""

from libc.stdint cimport int32_t, uint8_t, uint64_t

from doc2struct._fast.core.array cimport extend, zeroed
from doc2struct._fast.core.chars cimport (
    ascii_lower, char_start, is_alphanumeric, is_ascii_letter, is_digit,
)
from doc2struct._fast.core.instructions cimport (
    ALL_CAPS, ARTIFACT, BODY_TEXT, BOLD, CENTERED, NONE, PAGE_BREAK, PAGE_END, RIGHT_ALIGNED,
    RULE_ABOVE, UNDERLINE, Span,
)
from doc2struct._fast.core.scan cimport (
    find_between_padded, find_either, hash_padded, mix, starts_with,
)
from doc2struct._fast.structure.draft cimport (
    AS_ARTIFACT, AS_CONTINUED, AS_RUNNING_LINE, BY_FURNITURE_RULE, CLOSED, NEAR_PAGE_TOP, PICTURE,
    REDUNDANT, STARTS_PAGE, TABLE, TEXT, Block, Draft, blocks_of, end_of, has_heading_tag, is_large,
    is_small, set_redundant, table_of, text_of,
)
from doc2struct._fast.structure.figures cimport is_year
from doc2struct._fast.structure.plan cimport FurnitureRule
from doc2struct._fast.structure.wording cimport (
    ends_sentence, has_digit, has_letters, has_more_words_than, has_word, is_dash, last_char,
)

cdef enum:
    DEPTH = 5  # blocks from an edge within which furniture may stand
    LONGEST_LINE = 250  # bytes
    MOST_TABLE_ROWS = 4
    PAGES_BETWEEN_REPEATS = 2  # facing pages take turns
    BEYOND_DOUBT = 8  # repeats
    LONGEST_ANSWER = 20  # bytes of a sentence such as "Not applicable."
    LONGEST_NUMERAL = 6
    FEWEST_NUMBERED_PAGES = 3
    SHORTEST_PAGE = 400  # bytes
    LARGEST_NUMBER = 100_000

# A short block near the edge of a page.
cdef struct Suspect:
    uint64_t shape, exact  # hashes of its letters, and of all its text
    Suspect* next  # of its shape
    int32_t block, page, numbers  # the last is their sum
    int32_t distance  # other blocks between it and the edge
    int32_t repeats  # in its series
    bint at_top, is_first, counts_pages

# A line's shape is the sum of these, which takes no branch for what is not a letter.
cdef uint64_t letter_hashes[256]
cdef int byte
for byte in range(256):
    if byte >= 0x80 or is_ascii_letter(byte):
        letter_hashes[byte] = mix(mix(0, ascii_lower(byte)), 0)


cdef int mark_furniture(Draft draft) except -1 nogil:
    cdef Py_ssize_t count = draft.blocks.count, index, start = 0
    cdef Block* blocks = blocks_of(draft)
    cdef int32_t page = 0
    cdef bint paged = mark_page_starts(draft)
    for index in range(count):
        mark_anywhere(draft, blocks + index)
    if not paged:
        return 0

    draft.scratch.count = 0
    for index in range(1, count + 1):
        if index == count or blocks[index].traits & STARTS_PAGE:
            add_suspects(draft, index - 1, start - 1, page, False)
            add_suspects(draft, start, index, page, True)
            start, page = index, page + 1
    cdef Suspect* suspects = <Suspect*>draft.scratch.data
    count = draft.scratch.count // sizeof(Suspect)
    compare_shapes(draft, suspects, count)
    return judge(draft, suspects, count)


cdef bint mark_page_starts(Draft draft) noexcept nogil:
    """Return whether the document has pages at all."""
    cdef Block* blocks = blocks_of(draft)
    cdef Py_ssize_t index, run = 0
    cdef bint paged = draft.instructions.places.count > 0
    for index in range(draft.blocks.count):
        # A break's flag may have fallen on an empty cell before the block.
        while run <= blocks[index].first_run:
            if index and draft.runs[run].style.flags & (PAGE_BREAK | RULE_ABOVE):
                blocks[index].traits |= STARTS_PAGE
                paged = True
            run += 1
        run = max(run, blocks[index].end_run)
    if draft.runs[draft.instructions.runs.count - 1].style.flags & PAGE_END:
        return True
    return paged or infer_page_starts(draft)


cdef bint infer_page_starts(Draft draft) noexcept nogil:
    """In a document that marks no pages, lone numbers that count up a page apart end them."""
    cdef Block* blocks = blocks_of(draft)
    cdef Py_ssize_t index, series = 0, last = NONE, before_last = NONE
    cdef int32_t number, last_number = NONE
    cdef bint found = False
    for index in range(draft.blocks.count):
        number = lone_number(draft, blocks + index)
        if number == NONE:
            continue
        if last != NONE and number == last_number + 1 and (
            blocks[index].text.start - blocks[last].text.start >= SHORTEST_PAGE
        ):
            series += 1
        else:
            series = 1
        if series >= FEWEST_NUMBERED_PAGES:
            found = True
            blocks[before_last + 1].traits |= STARTS_PAGE
            blocks[last + 1].traits |= STARTS_PAGE
            if index + 1 < draft.blocks.count:
                blocks[index + 1].traits |= STARTS_PAGE
        before_last, last, last_number = last, index, number
    return found


cdef int32_t lone_number(Draft draft, const Block* block) noexcept nogil:
    cdef const uint8_t* text = text_of(draft, block)
    cdef const uint8_t* end = end_of(draft, block)
    if block.kind != TEXT or block.text.size > LONGEST_NUMERAL + 1 or has_heading_tag(block):
        return NONE
    if has_letters(text, end, 1) or not has_digit(text, end) or is_year(text, end):
        return NONE
    return sum_of_numbers(text, end) if last_char(text, end) not in b".)%" else NONE


cdef int mark_anywhere(Draft draft, Block* block) except -1 nogil:
    """What needs no edge: a line that is no number could not be content by chance."""
    cdef const uint8_t* text = text_of(draft, block)
    cdef const uint8_t* end = end_of(draft, block)
    if block.styles & ARTIFACT and block.kind != PICTURE:
        set_redundant(block, AS_ARTIFACT)
    elif block.kind == TEXT and block.text.size <= LONGEST_LINE:
        if block.is_link or not has_digit(text, end) and not is_numeral(text, end):
            mark_by_pattern(draft, block)
    return 0


cdef inline bint is_numeral(const uint8_t* at, const uint8_t* end) noexcept nogil:
    cdef int letters = 0
    while at < end:
        if is_ascii_letter(at[0]):
            letters += 1
            if ascii_lower(at[0]) not in b"ivxl":
                return False
        at += 1
    return letters > 0


cdef bint mark_by_pattern(Draft draft, Block* block) except -1 nogil:
    cdef const FurnitureRule* rules = <FurnitureRule*>draft.plan.furniture_rules.data
    cdef Py_ssize_t index
    cdef int32_t rule
    for index in range(draft.plan.furniture.find(text_of(draft, block), block.text.size)):
        rule = draft.plan.furniture.found[index].pattern
        if block.is_link or not rules[rule].only_if_link:
            set_redundant(block, BY_FURNITURE_RULE)
            block.detail = rule
            return True
    return False


cdef int add_suspects(
    Draft draft, Py_ssize_t index, Py_ssize_t stop, int32_t page, bint at_top
) except -1 nogil:
    cdef Block* block
    cdef Suspect* suspect
    cdef int32_t distance = 0
    while index != stop and distance < DEPTH:
        block = blocks_of(draft) + index
        if block.kind != PICTURE and block.kind != REDUNDANT:
            if block.text.size > LONGEST_LINE or block.kind == TABLE and (
                table_of(draft, block).end_cell - table_of(draft, block).first_cell
                > 2 * MOST_TABLE_ROWS
            ):
                break
            suspect = <Suspect*>extend(draft.scratch, sizeof(Suspect))
            suspect[0] = Suspect(
                shape=shape_of(text_of(draft, block), end_of(draft, block)) << 1 | at_top,
                exact=hash_padded(text_of(draft, block), block.text.size),
                block=index, page=page, distance=distance, at_top=at_top,
                numbers=sum_of_numbers(text_of(draft, block), end_of(draft, block)),
                next=NULL, repeats=1, is_first=True, counts_pages=False,
            )
            if at_top and page:
                block.traits |= NEAR_PAGE_TOP
            distance += 1
        index += 1 if at_top else -1
    return 0


cdef uint64_t shape_of(const uint8_t* at, const uint8_t* end) noexcept nogil:
    cdef uint64_t shape = 0
    cdef const uint8_t* last_word = end
    while last_word > at and (last_word - 1)[0] in b"ivx":
        last_word -= 1
    if last_word > at and (last_word - 1)[0] == c' ':  # a page's Roman numeral
        end = last_word
    while at < end:
        shape += letter_hashes[at[0]]
        at += 1
    return shape


cdef int32_t sum_of_numbers(const uint8_t* at, const uint8_t* end) noexcept nogil:
    cdef int32_t total = 0, number
    while (at := find_between_padded(at, end, c'0', c'9')) < end:
        number = 0
        while at < end and is_digit(at[0]):
            number = min(number * 10 + at[0] - c'0', <int32_t>LARGEST_NUMBER)
            at += 1
        total += number
    return total


cdef int compare_shapes(Draft draft, Suspect* suspects, Py_ssize_t count) except -1 nogil:
    """Link the suspects of each shape, in order, and find the series among them."""
    cdef size_t slots = 2, slot
    cdef Py_ssize_t index
    while slots < 2 * count:
        slots *= 2
    cdef Suspect** firsts = <Suspect**>zeroed(draft.more_scratch, slots * sizeof(Suspect*))
    for index in range(count - 1, -1, -1):
        slot = mix(0, suspects[index].shape) & (slots - 1)
        while firsts[slot] and firsts[slot].shape != suspects[index].shape:
            slot = (slot + 1) & (slots - 1)
        suspects[index].next, firsts[slot] = firsts[slot], suspects + index
    for slot in range(slots):
        if firsts[slot] and firsts[slot].next:
            find_series(firsts[slot])
            adopt_strays(firsts[slot])
    return 0


cdef void find_series(Suspect* first) noexcept nogil:
    """A series is one line on page after page, the same but for a number that counts them."""
    cdef Suspect* last = NULL
    cdef int32_t repeats
    cdef bint counts_pages
    while first:
        first.is_first = last == NULL or first.exact != last.exact
        last, repeats, counts_pages = first, 1, False
        while last.next and repeats_on(last, last.next):
            repeats += last.next.page > last.page
            counts_pages |= last.next.numbers != last.numbers
            # Of two on its first page, the one further from the edge is the heading.
            last.next.is_first = last.is_first and last.next.page == last.page
            last.is_first &= not last.next.is_first
            last = last.next
        while first != last.next:
            first.repeats, first.counts_pages = repeats, counts_pages
            first = first.next


cdef inline bint repeats_on(const Suspect* earlier, const Suspect* later) noexcept nogil:
    cdef int32_t pages = later.page - earlier.page
    return pages <= PAGES_BETWEEN_REPEATS + 1 and (
        later.exact == earlier.exact or 0 <= later.numbers - earlier.numbers <= pages + 1
    )


cdef void adopt_strays(Suspect* first) noexcept nogil:
    """A line that runs beyond doubt also runs where pages without it break its series."""
    cdef Suspect* suspect = first
    cdef int32_t count = 0, longest = 0
    cdef bint all_alike = True
    if first.shape <= 1:  # bare numbers
        return
    while suspect:
        count, longest = count + 1, max(longest, suspect.repeats)
        all_alike &= suspect.exact == first.exact
        suspect = suspect.next
    if longest >= BEYOND_DOUBT or all_alike and count >= BEYOND_DOUBT and longest > 1:
        while first:
            first.repeats = count
            first = first.next


cdef int judge(Draft draft, const Suspect* suspects, Py_ssize_t count) except -1 nogil:
    cdef const Suspect* suspect
    cdef Block* block
    cdef Py_ssize_t index
    cdef int kept = 0  # blocks of content between the suspect and the edge
    cdef bint numbered = False
    for index in range(count):
        suspect = suspects + index
        block = blocks_of(draft) + suspect.block
        if suspect.distance == 0:
            kept, numbered = 0, False
        if block.kind == REDUNDANT:
            continue
        if (kept == 0 or kept == 1 and suspect.repeats >= FEWEST_NUMBERED_PAGES) and (
            not numbered and is_page_label(draft, block, suspect)
        ):
            numbered = not has_letters(text_of(draft, block), end_of(draft, block), 1)
        elif kept <= 2 and is_running(draft, block, suspect, kept):
            if not (suspect.is_first and may_be_heading(draft, block, suspect)):
                set_redundant(block, AS_RUNNING_LINE)
        elif kept <= 2 and says_continued(draft, block):
            set_redundant(block, AS_CONTINUED)
        else:
            kept += 1
    return 0


cdef bint is_page_label(Draft draft, Block* block, const Suspect* suspect) except -1 nogil:
    cdef const uint8_t* text = text_of(draft, block)
    if suspect.at_top and suspect.page == 0 and not draft.instructions.places.count:
        return False
    if suspect.repeats < BEYOND_DOUBT and (text[0] == c'0' or is_year(text, end_of(draft, block))):
        if not has_letters(text, end_of(draft, block), 1):
            return False
    return mark_by_pattern(draft, block)


cdef bint is_running(Draft draft, Block* block, const Suspect* suspect, int kept) except -1 nogil:
    cdef const uint8_t* text = text_of(draft, block)
    cdef const uint8_t* end = end_of(draft, block)
    if suspect.repeats < draft.plan.repeat_threshold or not has_word(text, end):
        return False
    if not suspect.at_top and not suspect.counts_pages and is_note(draft, block):
        return suspect.repeats >= BEYOND_DOUBT and text[0] == c'*'  # a legend, as in contracts
    if suspect.repeats >= BEYOND_DOUBT:
        return kept < 2 or has_letters(text, end, 1)
    if kept or suspect.counts_pages and is_year(text, end):
        return False
    if suspect.counts_pages and suspect.at_top and (
        block.styles & BOLD or draft.plan.headers.find(text, block.text.size)
    ):
        return False  # "Section 5" and "Section 6" may well open pages that follow one another
    if not suspect.at_top and not block.styles & (CENTERED | RIGHT_ALIGNED):
        if block.text.size < LONGEST_ANSWER and ends_sentence(text, end):
            return False
    return not draft.plan.postamble.find(text, block.text.size)


cdef inline bint is_note(Draft draft, const Block* block) except -1 nogil:
    """A note that several pages cite is printed on each of them."""
    cdef const uint8_t* text = text_of(draft, block)
    cdef const uint8_t* end = end_of(draft, block)
    return block.traits & CLOSED and has_more_words_than(text, end, 2) and (
        draft.plan.footnote.find(text, block.text.size) > 0
    )


cdef bint may_be_heading(Draft draft, const Block* block, const Suspect* suspect) except -1 nogil:
    """A running header often repeats the heading that it first was."""
    if not suspect.at_top or suspect.counts_pages or block.kind != TEXT:
        return False
    if suspect.page and is_small(draft, block) and not block.styles & BOLD:
        return False
    return not says_continued(draft, block) and (
        suspect.page == 0 and not block.styles & BODY_TEXT
        or block.styles & (BOLD | UNDERLINE | ALL_CAPS | CENTERED)
        or has_heading_tag(block) or is_large(draft, block)
        or draft.plan.headers.find(text_of(draft, block), block.text.size) > 0
    )


cdef bint says_continued(Draft draft, const Block* block) noexcept nogil:
    """The word closes the line after a bracket, comma or dash. In brackets, more asides may
    follow, as in "(continued on next page)" or "(continued) (unaudited)"."""
    cdef const uint8_t* text = text_of(draft, block)
    cdef const uint8_t* end = end_of(draft, block)
    cdef const uint8_t* words_end = end
    cdef const uint8_t* at
    cdef const char* names = <char*>draft.plan.names.data
    cdef const Span* words = <Span*>draft.plan.continued_words.data
    cdef Span word
    while words_end > text and not is_alphanumeric(last_char(text, words_end)):
        words_end = char_start(words_end - 1)
    for word in words[:draft.plan.continued_words.count]:
        if words_end - text >= word.size and starts_with(
            words_end - word.size, end, names + word.start
        ):
            at = words_end - word.size
            at -= at > text and (at - 1)[0] == c' '
            if at == text or (at - 1)[0] in b"([," or is_dash(last_char(text, at)):
                return True
    at = text if (end - 1)[0] in b")]" else end
    while (at := find_either(at, end, c'(', c'[') + 1) < end:
        for word in words[:draft.plan.continued_words.count]:
            if starts_with(at, end, names + word.start) and not is_ascii_letter(at[word.size]):
                return True
    return False
