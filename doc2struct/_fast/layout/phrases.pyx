"""Gathers words into phrases: what stands on one line with no gap wider than a word space."""

from libc.math cimport fabs
from libc.stdint cimport int32_t, uint32_t, uint8_t
from libc.string cimport memset

from doc2struct._fast.core.array cimport Array, extend, push
from doc2struct._fast.core.chars cimport is_ascii_letter, is_digit, is_letter, is_lower
from doc2struct._fast.core.instructions cimport SUPERSCRIPT
from doc2struct._fast.layout.lines cimport is_raised_over
from doc2struct._fast.layout.sheet cimport (
    BULLETED, DRAWN_BULLET, LEADER, NO_SPACE, PHRASE, RAISED_SIZE, TURNED, Item, Sheet,
    first_phrase, item_at, order_of, sort_by,
)
from doc2struct._fast.layout.strokes cimport stroke_cover
from doc2struct._fast.layout.wording cimport (
    first_char, is_amount, is_bullet_sign, is_closer, is_currency_sign, last_char, text_start,
    trailing_dots, traits_of,
)
from doc2struct._fast.pdf.geometry cimport (
    Box, box_at, height, near, overlaps, padded, union_of, width,
)
from doc2struct._fast.pdf.page cimport (
    JOINED, LEVEL, MONOSPACE, ROLE_CELL, ROLE_HEADER_CELL, SPACE_BEFORE, Word,
)

cdef enum:
    SHORTEST_LEADER = 4  # dots
    MOST_NEIGHBOURS = 24  # phrases searched for the one beside a bullet

cdef float AMOUNT_GAP = 0.42  # sets two amounts apart
cdef float WORD_GAP = 0.75
cdef float MONOSPACE_GAP = 1.0
cdef float JUSTIFIED_GAP = 3.0
cdef float GAP_PLAY = 0.04  # of a gap's width
cdef float SCANNED_PLAY = 0.25
cdef float BULLET_GAP = 4.0
cdef float LARGEST_BULLET = 0.5
cdef float CURRENCY_GAP = 12.0
cdef float CLOSER_GAP = 1.2
cdef float OVERLAP = 0.6  # of one word back over the last
cdef float SCRIPT_SHIFT = 0.55  # of a raised or lowered word
cdef float SAME_BASELINE = 0.25


cdef int find_phrases(Sheet sheet) except -1 nogil:
    sheet.next_word.count = 0
    extend(sheet.next_word, sheet.page.words.count)
    follow_drawing_order(sheet)
    join_neighbours(sheet)
    rank_phrases(sheet)
    mark_drawn_bullets(sheet, sheet.page.shapes)
    mark_drawn_bullets(sheet, sheet.page.fills)
    gather_turned(sheet)
    return 0


cdef inline Item phrase_of(Sheet sheet, int32_t index, int kind) noexcept nogil:
    cdef Word* word = sheet.words + index
    (<int32_t*>sheet.next_word.data)[index] = -1
    return Item(word.box, word.baseline, word.size, index, index, 1, index, 0, 0, 0, kind)


cdef inline void absorb(Sheet sheet, Item* phrase, const Item* tail) noexcept nogil:
    # The size and baseline are those of the bulk of the text, not of a mark or an initial.
    if width(tail.box) > width(phrase.box) or (
        phrase.size < tail.size and phrase.baseline < tail.baseline and phrase.words == 1
    ):
        if not sheet.words[tail.first].flags & SUPERSCRIPT:
            phrase.baseline, phrase.size = tail.baseline, tail.size
    (<int32_t*>sheet.next_word.data)[phrase.last] = tail.first
    phrase.box = union_of(phrase.box, tail.box)
    phrase.last = tail.last
    phrase.words += tail.words
    phrase.rank = min(phrase.rank, tail.rank)


cdef int follow_drawing_order(Sheet sheet) except -1 nogil:
    """Most files draw a line's words one after another: chain those, into `spare_items`."""
    cdef Item* phrase = NULL
    cdef Item word
    cdef int32_t at
    cdef Py_ssize_t dots = 0
    sheet.spare_items.count = 0
    for at in range(sheet.page.words.count):
        if sheet.words[at].turn != LEVEL:
            phrase = NULL
            continue
        if phrase and sheet.words[at].baseline != phrase.baseline and hangs(sheet, phrase, at):
            sheet.words[at].baseline = phrase.baseline
            sheet.words[at].box.y0, sheet.words[at].box.y1 = phrase.box.y0, phrase.box.y1
        word = phrase_of(sheet, at, PHRASE)
        if phrase and not sheet.page.has_right_to_left and goes_on(sheet, phrase, at):
            absorb(sheet, phrase, &word)
            if phrase.traits & LEADER:  # its spaces carry nothing
                sheet.words[at].flags = sheet.words[at].flags & ~SPACE_BEFORE | JOINED
        else:
            phrase = <Item*>push(sheet.spare_items)
            phrase[0] = word
            dots = 0
        dots = dots_so_far(sheet, sheet.words + at, dots)
        phrase.traits = LEADER if dots >= SHORTEST_LEADER else 0
    return 0


cdef inline bint hangs(Sheet sheet, const Item* phrase, int32_t index) noexcept nogil:
    """TeX hangs a sum, root or integral sign from a baseline well above its line's."""
    cdef const Word* word = sheet.words + index
    return (
        first_char(sheet, word) in (0x220F, 0x2211, 0x221A, 0x222B)
        and 0 < phrase.baseline - word.baseline < word.size
        and near(word.box.x0, phrase.box.x1, WORD_GAP * word.size)
    )


cdef inline Py_ssize_t dots_so_far(Sheet sheet, const Word* word, Py_ssize_t dots) noexcept nogil:
    cdef uint32_t last = sheet.text[word.text.start + word.text.size - 1]
    if last != c'.' and last < 0x80:  # a quick way out for nearly every word
        return 0
    cdef Py_ssize_t found = trailing_dots(sheet, word)
    return dots + found if found == word.text.size else found


cdef inline bint goes_on(Sheet sheet, const Item* phrase, int32_t index) noexcept nogil:
    cdef const Word* word = sheet.words + index
    cdef float size = max(word.size, phrase.size), gap = word.box.x0 - (word - 1).box.x1
    cdef float shift = 1 if word.flags & SUPERSCRIPT else SCRIPT_SHIFT
    if gap < -OVERLAP * size or fabs(word.baseline - phrase.baseline) > shift * size:
        return False
    if phrase.traits & LEADER and not trailing_dots(sheet, word):
        return False
    if is_space(sheet, word - 1, word, gap):
        return True
    return gap < JUSTIFIED_GAP * size and is_stretched(sheet, index, gap)


cdef inline bint is_space(
    Sheet sheet, const Word* left, const Word* right, float gap
) noexcept nogil:
    """Whether a gap is one that stands between the words of a phrase."""
    cdef float size = max(left.size, right.size)
    if gap > AMOUNT_GAP * size:
        if gap > (MONOSPACE_GAP if right.flags & MONOSPACE else WORD_GAP) * size:
            return False
        if is_figure(sheet, left) and is_figure(sheet, right):
            return False
    if gap > NO_SPACE * size and not is_ascii_letter(sheet.text[right.text.start]):
        if is_currency_sign(sheet, right) and is_figure(sheet, left):
            return False
        if is_large_amount(sheet, right) and is_large_amount(sheet, left):
            return False
    if left.element != right.element and gap > NO_SPACE * size and (
        right.role == ROLE_CELL or right.role == ROLE_HEADER_CELL
    ) and not right.flags & SUPERSCRIPT:
        return False
    return not (sheet.uprights.count and is_ruled_off(sheet, left, right))


cdef inline bint is_figure(Sheet sheet, const Word* word) noexcept nogil:
    if is_closer(sheet, word):
        return True
    return is_amount(sheet, word) and last_char(sheet, word) not in (c',', c'-', 0x2013)


cdef inline bint is_large_amount(Sheet sheet, const Word* word) noexcept nogil:
    """One with a comma before its thousands: no sentence has two in a row."""
    cdef const uint8_t* text = text_start(sheet, word)
    cdef Py_ssize_t at
    for at in range(1, <Py_ssize_t>word.text.size - 3):
        if text[at] == c',' and is_digit(text[at - 1]) and is_digit(text[at + 3]):
            return is_figure(sheet, word)
    return False


cdef bint is_ruled_off(Sheet sheet, const Word* left, const Word* right) noexcept nogil:
    return right.box.x0 > left.box.x1 and stroke_cover(
        sheet.uprights, left.box.x1 - 1, right.box.x0, right.box.y0, right.box.y1, False
    ) > 0.5


cdef bint is_stretched(Sheet sheet, int32_t index, float gap) noexcept nogil:
    """Justified prose has wide gaps too, but they equal their neighbours."""
    cdef const Word* word = sheet.words + index
    cdef uint32_t ending = last_char(sheet, word - 1)
    cdef bint pause = ending == c'.' or ending == c',' or ending == c':' or ending == c';'
    cdef float before = gap_before(sheet, index - 1), after = gap_before(sheet, index + 1)
    cdef float tolerance = (SCANNED_PLAY if sheet.page.scanned else GAP_PLAY) * gap
    if sheet.uprights.count and is_ruled_off(sheet, word - 1, word):
        return False
    if pause and before > 0 and gap < 2 * before and is_lower(first_char(sheet, word - 1)):
        return is_letter(first_char(sheet, word))
    if word.link and word.link == (word - 1).link and is_letter(first_char(sheet, word)):
        return True
    if not (is_lower(first_char(sheet, word)) or is_lower(first_char(sheet, word - 1))):
        return False
    return near(before, gap, tolerance) or near(after, gap, tolerance)


cdef inline float gap_before(Sheet sheet, Py_ssize_t index) noexcept nogil:
    cdef const Word* word = sheet.words + index
    if not 0 < index < sheet.page.words.count:
        return -1
    if not near(word.baseline, (word - 1).baseline, SAME_BASELINE * word.size):
        return -1
    return word.box.x0 - (word - 1).box.x1


cdef int join_neighbours(Sheet sheet) except -1 nogil:
    """Sort the chains into `items`, joining those that belong together whenever they were drawn."""
    cdef Item* chains = <Item*>sheet.spare_items.data
    cdef int32_t* order = order_of(sheet, sheet.spare_items, &chains.baseline)
    cdef Py_ssize_t start = 0, end, at, count = sheet.spare_items.count
    cdef Item* phrase
    cdef float baseline
    while start < count:
        end = start + count_level(sheet, chains, order + start, count - start, &baseline)
        sort_by(sheet, order + start, end - start, &chains.box.x0, sizeof(Item))
        phrase = NULL
        for at in range(start, end):
            if not (phrase and attach(sheet, phrase, chains + order[at])):
                phrase = <Item*>push(sheet.items)
                phrase[0] = chains[order[at]]
            phrase.baseline = baseline
        start = end
    sheet.phrase_count = sheet.items.count
    for at in range(sheet.phrase_count):
        item_at(sheet, at).traits |= traits_of(sheet, item_at(sheet, at))
    return 0


cdef Py_ssize_t count_level(
    Sheet sheet, const Item* chains, const int32_t* order, Py_ssize_t count, float* baseline
) noexcept nogil:
    """How many chains, from the first, stand on one baseline or are raised marks above it."""
    cdef const Item* chain
    cdef Py_ssize_t at = 1, main = 0
    while at < count:
        chain = chains + order[at]
        if main == 0 and is_raised_over(sheet, chains + order[0], chain):
            main = at
        elif chain.baseline - chains[order[main]].baseline > SAME_BASELINE * chain.size:
            break
        at += 1
    baseline[0] = chains[order[(main + at) // 2]].baseline
    return at


cdef bint attach(Sheet sheet, Item* phrase, const Item* tail) noexcept nogil:
    cdef Word* left = sheet.words + phrase.last
    cdef Word* right = sheet.words + tail.first
    cdef float size = max(left.size, right.size), gap = tail.box.x0 - phrase.box.x1
    cdef bint tight = gap < NO_SPACE * size
    if gap < -OVERLAP * size or (phrase.traits & LEADER and not trailing_dots(sheet, right)):
        return False
    if phrase.words == 1 and is_currency_sign(sheet, left) and is_amount(sheet, right):
        if gap > CURRENCY_GAP * size:
            return False
        tight = True
    elif tail.words == 1 and is_closer(sheet, right) and is_figure(sheet, left):
        if gap > CLOSER_GAP * size or is_ruled_off(sheet, left, right):
            return False
        tight = True
    elif phrase.words == 1 and is_bullet_sign(sheet, left) and not is_bullet_sign(sheet, right):
        if gap > BULLET_GAP * size or is_ruled_off(sheet, left, right):
            return False
        tight = False
    elif not is_space(sheet, left, right, gap):
        return False
    if right.size < RAISED_SIZE * left.size and left.baseline - right.baseline > NO_SPACE * size:
        right.flags |= SUPERSCRIPT
    if not sheet.page.has_right_to_left:
        right.flags &= ~(JOINED | SPACE_BEFORE)
        right.flags |= JOINED if tight else SPACE_BEFORE
    absorb(sheet, phrase, tail)
    phrase.traits = tail.traits
    return True


cdef int rank_phrases(Sheet sheet) except -1 nogil:
    """Number the phrases 0, 1, 2, ... in the order drawn."""
    cdef Py_ssize_t at, count = 0
    sheet.drawn.count = 0
    cdef int32_t* drawn = <int32_t*>extend(sheet.drawn, sheet.page.words.count)
    memset(drawn, -1, sheet.drawn.count * sizeof(int32_t))
    for at in range(sheet.phrase_count):
        drawn[item_at(sheet, at).rank] = at
    for at in range(sheet.drawn.count):
        if drawn[at] >= 0:
            drawn[count] = drawn[at]
            item_at(sheet, drawn[count]).rank = count
            count += 1
    sheet.drawn.count = count
    return 0


cdef void mark_drawn_bullets(Sheet sheet, Array drawn) noexcept nogil:
    cdef Py_ssize_t index, first, at
    cdef Item* phrase
    cdef Box box
    for index in range(drawn.count):
        box = box_at(drawn, index)[0]
        if near(width(box), height(box), 1) and 1 < width(box) < sheet.body_size:
            first = first_phrase(sheet, box.y1 - 1)
            for at in range(first, min(sheet.phrase_count, first + MOST_NEIGHBOURS)):
                phrase = item_at(sheet, at)
                if phrase.box.y0 < box.y0 and width(box) < LARGEST_BULLET * phrase.size and (
                    0 < phrase.box.x0 - box.x1 < BULLET_GAP / 2 * phrase.size
                ):
                    phrase.traits |= BULLETED | DRAWN_BULLET


cdef int gather_turned(Sheet sheet) except -1 nogil:
    """Words that run up, down or aslant stay in the order drawn, a cluster to a phrase."""
    cdef Item* phrase = NULL
    cdef Item word
    cdef int32_t at
    for at in range(sheet.page.words.count):
        if sheet.words[at].turn == LEVEL:
            phrase = NULL
            continue
        word = phrase_of(sheet, at, TURNED)
        if (
            phrase and sheet.words[at].turn == sheet.words[at - 1].turn
            and overlaps(padded(phrase.box, WORD_GAP * word.size), word.box)
            and not is_ruled_off(sheet, sheet.words + at - 1, sheet.words + at)
        ):
            absorb(sheet, phrase, &word)
        else:
            phrase = <Item*>push(sheet.items)
            phrase[0] = word
        phrase.rank = -1
        phrase.baseline = phrase.box.y1 - min(phrase.size, height(phrase.box)) / 2
    return 0
