"""Chooses the headings that rules name from among contents entries, repeats and references."""

from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport qsort

from doc2struct._fast.core.array cimport append, zeroed
from doc2struct._fast.core.instructions cimport ALL_CAPS, NONE, NOT_HEADING, PROPER_CASE, Span
from doc2struct._fast.structure.candidates cimport Candidate, find_candidates
from doc2struct._fast.structure.draft cimport (
    AFTER_BREAK, AS_REPEATED_HEADING, BY_HEADER_RULE, CLOSED, IS_CONTENTS, JOINED, NEAR_PAGE_TOP,
    RUN_IN, TABLE, TEXT, TITLE, Block, Draft, Table, adopt_spare_blocks, blocks_of, cells_of,
    end_of, following, header_rule, preceding, set_redundant, table_of, text_of,
)
from doc2struct._fast.structure.links cimport index_targets, is_linked_to, links_onward
from doc2struct._fast.structure.markers cimport has_leaders, page_reference
from doc2struct._fast.structure.matcher cimport Hit
from doc2struct._fast.structure.plan cimport ORDERED, RESTARTING, UNNUMBERED, HeaderRule
from doc2struct._fast.structure.wording cimport (
    EMPHASIS, ends_with_joining_word, is_bracketed, opens_with_joining_word,
)

cdef enum:
    SHORTEST_BODY = 100  # bytes of a paragraph that no table of contents holds
    FEWEST_ENTRIES = 3
    LONGEST_TITLE = 250
    SHORTEST_TITLE = 5  # so that "None." is an answer
    # More evidence, beside that in `candidates`.
    LINKED_TO = 15
    FOLLOWED_BY_BODY = 6
    ABOVE_CONTENTS = -6
    SOUND_ALONE = 22  # the score that a heading needs to stand out of order


cdef int mark_rule_headings(Draft draft) except -1 nogil:
    if draft.plan.headers.is_empty:
        return 0
    find_candidates(draft)
    cdef Candidate* candidates = <Candidate*>draft.scratch.data
    cdef Py_ssize_t count = draft.scratch.count // sizeof(Candidate), index
    if count == 0:
        return 0
    weigh_surroundings(draft, candidates, count)
    mark_contents(draft, candidates, count)
    choose(draft, candidates, count, False)
    assign_scopes(draft, candidates, count)
    choose(draft, candidates, count, True)
    for index in range(count):
        settle(draft, candidates + index)
    restore_first_heading(draft, candidates, count)
    for index in range(count):
        if candidates[index].chosen:
            join_title(draft, candidates + index)
    return 0


cdef inline const HeaderRule* rule_of(Draft draft, const Candidate* candidate) noexcept nogil:
    return header_rule(draft, candidate.rule)


cdef int weigh_surroundings(Draft draft, Candidate* candidates, Py_ssize_t count) except -1 nogil:
    cdef const Block* blocks = blocks_of(draft)
    cdef Candidate* candidate
    cdef Py_ssize_t index, before, after
    index_targets(draft)
    cdef bint opens_with_inner, above_contents, leads_to_body = False
    for index in range(count - 1, -1, -1):
        candidate = candidates + index
        before = preceding(draft, candidate.block)
        candidate.is_entry |= links_onward(draft, blocks + candidate.block)
        after = following(draft, candidate.block)
        opens_with_inner = index + 1 < count and candidate[1].block == after and (
            NONE < rule_of(draft, candidate).rank < rule_of(draft, candidate + 1).rank
        )
        above_contents = after < draft.blocks.count and (
            blocks[after].traits & IS_CONTENTS
            or blocks[after].styles & NOT_HEADING and cites_page(draft, blocks + after)
            or opens_with_inner and candidate[1].title and cites_page(draft, blocks + after)
        )
        if above_contents:  # links to it lead back to the contents
            candidate.score += ABOVE_CONTENTS
        elif is_linked_to(
            draft, blocks[before].end_run if before >= 0 else 0, blocks[candidate.block].end_run
        ):
            candidate.score += LINKED_TO
        leads_to_body = has_body(draft, candidates, count, index) or (
            leads_to_body and opens_with_inner and not (above_contents or candidate[1].is_entry)
        )
        if leads_to_body:
            candidate.score += FOLLOWED_BY_BODY
    return 0


cdef inline bint cites_page(Draft draft, const Block* block) noexcept nogil:
    return page_reference(text_of(draft, block), end_of(draft, block)) < end_of(draft, block)


cdef bint has_body(
    Draft draft, const Candidate* candidates, Py_ssize_t count, Py_ssize_t index
) noexcept nogil:
    cdef Py_ssize_t end = candidates[index + 1].block if index + 1 < count else draft.blocks.count
    cdef Py_ssize_t at
    for at in range(candidates[index].block + 1, end):
        if is_body(blocks_of(draft) + at):
            return True
    return False


cdef inline bint is_body(const Block* block) noexcept nogil:
    cdef bint is_long = block.text.size >= SHORTEST_BODY
    if block.kind == TABLE:
        return is_long and not block.traits & IS_CONTENTS
    return block.kind == TEXT and not block.styles & (ALL_CAPS | PROPER_CASE) and (
        is_long or block.traits & CLOSED
    )


cdef int by_number(const void* one, const void* other) noexcept nogil:
    cdef const Candidate* a = (<const Candidate**>one)[0]
    cdef const Candidate* b = (<const Candidate**>other)[0]
    if a.rule != b.rule or a.scope != b.scope:
        return a.rule - b.rule or a.scope - b.scope
    return a.block - b.block if a.ordinal == b.ordinal else 1 if a.ordinal > b.ordinal else -1


cdef inline bint same_number(const Candidate* a, const Candidate* b) noexcept nogil:
    return a.rule == b.rule and a.scope == b.scope and a.ordinal == b.ordinal


cdef Candidate** sort_by_number(
    Draft draft, Candidate* candidates, Py_ssize_t count
) except NULL nogil:
    """The result is followed by room for as many pointers again, and one more, all NULL."""
    cdef Candidate** order = <Candidate**>zeroed(
        draft.more_scratch, (2 * count + 1) * sizeof(Candidate*)
    )
    cdef Py_ssize_t index
    for index in range(count):
        order[index] = candidates + index
    qsort(order, count, sizeof(Candidate*), by_number)
    return order


cdef int mark_contents(Draft draft, Candidate* candidates, Py_ssize_t count) except -1 nogil:
    """Headings in a row with no text beneath them, most of which come again, are a contents."""
    cdef Candidate** order = sort_by_number(draft, candidates, count)
    cdef Py_ssize_t index, first = 0, end, again
    for index in range(count):
        order[index].previous = NONE
        if index and same_number(order[index - 1], order[index]) and (
            rule_of(draft, order[index]).numbering or order[index - 1].title == order[index].title
        ):
            order[index].previous = order[index - 1] - candidates
            order[index - 1].comes_again = True
            order[index - 1].is_entry |= points_to(draft, order[index - 1], order[index])
    while first < count:
        end = first + 1
        while end < count and not has_body(draft, candidates, count, end - 1) and (
            is_new_since(draft, candidates, end, first)
        ):
            end += 1
        again = 0
        for index in range(first, end):
            again += candidates[index].comes_again or candidates[index].is_entry
        if again >= FEWEST_ENTRIES and 3 * again >= 2 * (end - first) and is_listing(
            draft, candidates + first, end - first
        ):
            for index in range(first, end):
                candidates[index].is_entry |= candidates[index].comes_again or (
                    not has_body(draft, candidates, count, index)
                )
        first = end
    return 0


cdef bint points_to(Draft draft, const Candidate* entry, const Candidate* heading) noexcept nogil:
    """However short the contents, an entry is the later heading's words and a page number."""
    cdef const Block* blocks = blocks_of(draft)
    return entry.title and entry.title == heading.title and (
        cites_page(draft, blocks + entry.block) and not cites_page(draft, blocks + heading.block)
    )


cdef inline bint is_new_since(
    Draft draft, const Candidate* candidates, Py_ssize_t index, Py_ssize_t first
) noexcept nogil:
    """A contents ends where a heading that it lists comes again."""
    cdef const Candidate* candidate = candidates + index
    return candidate.previous < first or rule_of(draft, candidate).numbering == RESTARTING and (
        candidates[candidate.previous].title != candidate.title
    )


cdef bint is_listing(Draft draft, const Candidate* candidates, Py_ssize_t count) noexcept nogil:
    """Not just one heading under another, as a chapter's first section is."""
    cdef Py_ssize_t index, siblings = 0
    for index in range(1, count):
        siblings += candidates[index].rule == candidates[index - 1].rule
    return siblings > 0


cdef void assign_scopes(Draft draft, Candidate* candidates, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t index
    cdef int32_t scope = 0
    for index in range(count):
        if rule_of(draft, candidates + index).numbering == RESTARTING:
            candidates[index].scope = scope
        elif candidates[index].chosen and rule_of(draft, candidates + index).numbering:
            scope += 1


cdef int choose(
    Draft draft, Candidate* candidates, Py_ssize_t count, bint restarting
) except -1 nogil:
    """Choose for the rules whose numbers restart, or for all the others."""
    cdef Candidate** order = sort_by_number(draft, candidates, count)
    cdef Py_ssize_t first = 0, end
    cdef int numbering
    while first < count:
        end = first + 1
        while end < count and order[end].rule == order[first].rule:
            end += 1
        numbering = rule_of(draft, order[first]).numbering
        if (numbering == RESTARTING) == restarting:
            if numbering == ORDERED or numbering == RESTARTING:
                choose_rising(candidates, count, order + first, end - first, order + count)
            choose_rest(order + first, end - first, numbering)
        first = end
    return 0


cdef void choose_rising(
    Candidate* candidates, Py_ssize_t count, Candidate** order, Py_ssize_t size, Candidate** best
) noexcept nogil:
    """Choose the series of rising numbers with the most evidence in all.

    Numbers are taken in order. `best` is a Fenwick tree over places in the document, which gives
    the best series that ends before a place.
    """
    cdef Py_ssize_t first = 0, end, index, place
    cdef Candidate* candidate
    cdef Candidate* before
    for place in range(count + 1):
        best[place] = NULL
    while first < size:
        end = first + 1
        while end < size and same_number(order[first], order[end]):
            end += 1
        for index in range(first, end):
            candidate = order[index]
            before = best_before(best, candidate - candidates)
            candidate.total = max(candidate.score, 1) + (before.total if before else 0)
            candidate.previous = before - candidates if before else NONE
        for index in range(first, end):
            place = order[index] - candidates + 1
            while place <= count and not order[index].is_entry:
                best[place] = better(best[place], order[index])
                place += place & -place
        first = end
    candidate = best_before(best, count)
    while candidate:
        candidate.chosen = True
        candidate = candidates + candidate.previous if candidate.previous != NONE else NULL


cdef Candidate* best_before(Candidate** best, Py_ssize_t place) noexcept nogil:
    cdef Candidate* found = NULL
    while place:
        found = better(found, best[place])
        place &= place - 1
    return found


cdef inline Candidate* better(Candidate* one, Candidate* other) noexcept nogil:
    """Of two alike, the earlier: the later is a running header."""
    if one == NULL or other == NULL:
        return one if one else other
    return one if one.total > other.total or one.total == other.total and one < other else other


cdef void choose_rest(Candidate** order, Py_ssize_t size, int numbering) noexcept nogil:
    """A number that has no heading yet takes its best candidate, wherever that stands."""
    cdef Py_ssize_t first = 0, end, index
    cdef Candidate* best
    while first < size:
        end, best = first, NULL
        while end < size and same_number(order[first], order[end]):
            if not order[end].is_entry and (best == NULL or outweighs(order[end], best)):
                best = order[end]
            end += 1
        if best and (numbering != ORDERED and numbering != RESTARTING or best.score >= SOUND_ALONE):
            best.chosen = True
        for index in range(first, end):
            if best and not order[index].is_entry and (
                numbering == UNNUMBERED or numbering != ORDERED and is_another(best, order[index])
            ):
                order[index].chosen = True
        first = end


cdef inline bint outweighs(const Candidate* one, const Candidate* other) noexcept nogil:
    return one.chosen or not other.chosen and one.score > other.score


cdef inline bint is_another(const Candidate* chosen, const Candidate* candidate) noexcept nogil:
    """Under another title, and as well founded, the same number is a heading of its own."""
    return (
        chosen.title and candidate.title and chosen.title != candidate.title
        and candidate.score >= max(chosen.score - LINKED_TO, SOUND_ALONE + FOLLOWED_BY_BODY)
    )


cdef void settle(Draft draft, const Candidate* candidate) noexcept nogil:
    cdef Block* block = blocks_of(draft) + candidate.block
    if candidate.chosen:
        block.kind, block.reason = TITLE, BY_HEADER_RULE
        block.detail, block.hits = candidate.rule, candidate.hits
    elif candidate.is_entry:
        block.styles |= NOT_HEADING
    elif block.traits & NEAR_PAGE_TOP and not block.traits & RUN_IN and candidate.title == 0:
        set_redundant(block, AS_REPEATED_HEADING)


cdef int restore_first_heading(
    Draft draft, Candidate* candidates, Py_ssize_t count
) except -1 nogil:
    """Where inner headings come before the first outer one, as Items do in a report that prints
    "Part I" only in its contents, a copy of the contents' entry heads them."""
    cdef Candidate* inner = NULL
    cdef Candidate* outer = NULL
    cdef Py_ssize_t index
    cdef Block heading
    for index in range(count):
        if candidates[index].chosen and rule_of(draft, candidates + index).numbering:
            if inner == NULL:
                inner = candidates + index
            elif NONE < rule_of(draft, candidates + index).rank < rule_of(draft, inner).rank:
                outer = candidates + index
                break
    if outer == NULL or not find_entry(draft, inner.block, outer, &heading):
        return 0
    append(draft.spare_blocks, blocks_of(draft), inner.block)
    append(draft.spare_blocks, &heading, 1)
    adopt_spare_blocks(draft, inner.block)
    for index in range(inner - candidates, count):
        candidates[index].block += 1
    return 0


cdef bint find_entry(
    Draft draft, Py_ssize_t place, const Candidate* outer, Block* heading
) except -1 nogil:
    """Make `heading` of the last contents entry that is numbered before `outer`."""
    cdef const Block* block
    cdef const Table* table
    cdef Py_ssize_t index, cell
    heading[0] = blocks_of(draft)[place]
    heading.kind, heading.traits = TEXT, 0
    for index in range(place):
        block = blocks_of(draft) + index
        if block.kind == TEXT and block.styles & NOT_HEADING and not block.traits & CLOSED:
            take_entry(draft, block.text, outer, heading)
        elif block.kind == TABLE and block.traits & IS_CONTENTS:
            table = table_of(draft, block)
            for cell in range(table.first_cell, table.end_cell):
                take_entry(draft, cells_of(draft)[cell].text, outer, heading)
    return heading.kind == TITLE


cdef int take_entry(Draft draft, Span text, const Candidate* outer, Block* heading) except -1 nogil:
    cdef const uint8_t* start = draft.text + text.start
    cdef const uint8_t* end = start + text.size
    cdef const Hit* hit
    cdef Py_ssize_t index, hits = 0
    if has_leaders(start, page_reference(start, end)) or text.size > SHORTEST_BODY:
        return 0
    for index in range(draft.plan.headers.find(start, text.size)):
        hit = draft.plan.headers.found + index
        if hit.pattern == outer.rule and hit.ordinal < outer.ordinal:
            hits += 1
            heading.kind, heading.detail = TITLE, outer.rule
            heading.text = Span(text.start, text.size - ((end - 1)[0] == c' '))
            heading.hits = Span(hit + 1 - hits - <Hit*>draft.plan.headers.hits.data, hits)
    return 0


cdef void join_title(Draft draft, const Candidate* candidate) noexcept nogil:
    """Take in the lines that hold a heading's title, or the rest of it."""
    cdef Block* last = blocks_of(draft) + candidate.block
    cdef Block* block
    cdef const HeaderRule* rule = rule_of(draft, candidate)
    cdef bint lacks_title = candidate.title == 0 and rule.numbering != UNNUMBERED
    cdef Py_ssize_t index = candidate.block + 1
    cdef const uint8_t* text
    cdef const uint8_t* end
    while index < draft.blocks.count and not last.traits & RUN_IN:
        block = blocks_of(draft) + index
        text, end = text_of(draft, block), end_of(draft, block)
        if block.kind != TEXT or block.text.size > LONGEST_TITLE or block.page != last.page:
            return
        if block.styles & NOT_HEADING or block.marker.kind:
            return
        if lacks_title:
            if not is_title_of(block, last, rule) or is_bracketed(text, end) and text[0] == c'(':
                return
        elif not is_rest_of(draft, block, last):
            return
        last.next, block.kind = index, JOINED
        last, index, lacks_title = block, index + 1, False


cdef bint is_rest_of(Draft draft, const Block* block, const Block* heading) noexcept nogil:
    if (block.styles ^ heading.styles) & (EMPHASIS | ALL_CAPS):
        return False
    if ends_with_joining_word(text_of(draft, heading), end_of(draft, heading)):
        return True
    if not block.styles & (EMPHASIS | ALL_CAPS) or heading.traits & CLOSED:
        return False
    return opens_with_joining_word(text_of(draft, block), end_of(draft, block)) or (
        block.traits & AFTER_BREAK and heading.text.size >= SHORTEST_BODY // 2
    )


cdef inline bint is_title_of(
    const Block* block, const Block* label, const HeaderRule* rule
) noexcept nogil:
    if rule.rank == 0 and not block.traits & AFTER_BREAK:  # such a heading often has no title
        return False
    if label.styles & EMPHASIS:
        return block.styles & EMPHASIS
    return block.styles & (EMPHASIS | ALL_CAPS | PROPER_CASE) and block.text.size > SHORTEST_TITLE
