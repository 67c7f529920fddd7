"""Tells rules, table rows, list markers, figures and fenced code from running text."""

from libc.stdint cimport uint64_t, uint8_t

from doc2struct._fast.core.array cimport push
from doc2struct._fast.core.chars cimport is_ascii_letter, is_digit, is_lower, is_upper
from doc2struct._fast.core.names cimport NameTable, add_name, find_name, padded_name_key
from doc2struct._fast.core.scan cimport (
    LANES, Lanes, find_padded, first_lane, lanes_and, lanes_are, lanes_below, lanes_load,
    lanes_mask, lanes_or, starts_with,
)
from doc2struct._fast.text.cursor cimport find_from, is_word, skip_run, skip_spaces, word_end
from doc2struct._fast.text.lines cimport (
    BOXED, CODE, GAPPED, HAS_BAR, HAS_STROKES, HAS_TABS, IN_TABLE, ROW, RULE, TEXT, Line, Lines,
    Piece, at_column, byte_of, char_in, column_of, is_attached, last_char, piece_of, width_of,
)

cdef enum:
    CELL_GAP = 3  # spaces that set cells apart, where two may only end a sentence
    SENTENCE_GAP = 2  # more than its other gaps, that a line may have after a full stop
    JUSTIFIED_SPREAD = 2  # by how much the gaps of a justified line differ
    WIDEST_JUSTIFIED_GAP = 7
    SHORTEST_STROKE = 4  # three dashes may be a nil figure
    LEADER_DOTS = 4  # three are an ellipsis
    LONGEST_TERM = 24  # columns; after a longer piece, a word in lower case is likely prose
    LONGEST_MARKER = 14
    LONGEST_BRACKETED = 5  # "(xviii)"
    LONGEST_CONNECTIVE = 7
    CONNECTIVE = 255  # a kind of word, beside the Markers that words can start

cdef NameTable words
for word_kind, listed in {
    DIVISION: b"item items part section article chapter note",
    NUMBER: b"exhibit schedule",
    CONNECTIVE: b"& a and as at before by for from in into of on or the to under with",
}.items():
    for listed_word in listed.split():
        add_name(&words, listed_word, word_kind)


cdef int classify(Lines lines) except -1 nogil:
    cdef Line* line = lines.first
    cdef Line* closer = line  # of the latest fence; `lines.last` if none follows
    while line < lines.last:
        line.text_left = line.indent
        if closer < lines.last and is_fence(line):
            closer = closing_fence(line, lines.last)
            if closer < lines.last:
                line = mark_code(line, closer)
                continue
        if line.chars[0] in b"-=_+|~:" and is_rule(line):
            line.kind = RULE
        else:
            find_marker(line)
            if line.traits & GAPPED:
                line.kind = BOXED if is_boxed(lines, line) else TEXT
                if line.kind == TEXT and is_row(lines, line):
                    line.kind = ROW
        line += 1
    return 0


cdef inline bint is_fence(const Line* line) noexcept nogil:
    """Three backquotes, and perhaps the name of a language."""
    cdef const uint8_t* end = at_column(line, line.right)
    return starts_with(line.chars, end, b"```") and width_of(line) <= LONGEST_MARKER and (
        word_end(line.chars, end) == end and (width_of(line) == 3 or last_char(line) != c'`')
    )


cdef Line* closing_fence(Line* line, const Line* last) noexcept nogil:
    line += 1
    while line < last and not (last_char(line) == c'`' and is_fence(line)):
        line += 1
    return line


cdef Line* mark_code(Line* line, Line* closer) noexcept nogil:
    """Mark the fences and all between them, and return the line after."""
    line.kind = closer.kind = RULE
    line += 1
    while line < closer:
        line.kind = CODE
        line += 1
    return closer + 1


cdef bint is_rule(const Line* line) noexcept nogil:
    cdef int index, run = 0, longest = 0, strokes = 0, size = width_of(line)
    cdef uint8_t byte = line.chars[0]
    if size >= CELL_GAP and byte == line.chars[1] == line.chars[2] and byte in b"-=_":
        if skip_run(line.chars, line.chars + size) == line.chars + size:
            return True
    for index in range(size):
        byte = line.chars[index]
        if byte in b"-=_~":
            run += 1
            strokes += 1
            longest = max(longest, run)
        elif byte in b" \t+|:":
            run = 0
        else:
            return False
    if longest >= CELL_GAP or (strokes > CELL_GAP and 2 * strokes + 1 >= size):
        return True
    # Shorter strokes are nil figures, unless they underline something as short.
    return strokes == size and is_attached(line) and (
        line.indent == (line - 1).indent and line.right == (line - 1).right
        and (line - 1).chars[0] != line.chars[0]
    )


cdef bint is_boxed(Lines lines, Line* line) noexcept nogil:
    """Whether a line has two bars or more. One is only a gap, or the side of a title's box."""
    cdef const uint8_t* end = at_column(line, line.right)
    cdef const uint8_t* at = find_padded(line.chars, end, c'|')
    cdef int bars = 0
    while at < end:
        if at[0] == c'|' and is_check_box(line, column_of(line, at)):
            at += 2
        else:
            bars += at[0] == c'|'
        at += 1
    if bars == 1 and width_of(line) > 2 and starts_with(end - 2, end, b" |"):
        drop_last_bar(lines, line)
    elif bars:
        line.traits |= HAS_BAR
    return bars > 1


cdef void drop_last_bar(Lines lines, Line* line) noexcept nogil:
    cdef int right = line.right - 1
    while char_in(line, right - 1) <= c' ':
        right -= 1
    line.end = byte_of(lines, line, right)
    line.right, line.text_left = right, min(line.text_left, right)


cdef inline bint is_check_box(const Line* line, int column) noexcept nogil:
    return char_in(line, column + 1) in b"Xx_ " and char_in(line, column + 2) == c'|' and (
        char_in(line, column - 1) == c' ' and char_in(line, column + 3) in b" .,;"
        and (line - 1).kind != BOXED
    )


cdef inline void find_marker(Line* line) noexcept nogil:
    cdef const uint8_t* at = line.chars
    cdef const uint8_t* end = at_column(line, line.right)
    if end - at > 2 and is_lower(at[0]) and is_lower(at[1]) and at[0] not in b"ivx":
        return
    cdef const uint8_t* stop = word_end(at, min(end, at + LONGEST_MARKER + 1))
    if stop - at > LONGEST_MARKER:
        return
    cdef const uint8_t* text = skip_spaces(stop, end)
    cdef int kind
    if end - at > 2 and at[0] in b"[(" and at[1] in b" Xx_" and at[2] in b"])" and at[1] != c'x':
        line.marker, text = BULLET, skip_spaces(at + 3, end)
    elif text < end and is_bullet(at, stop):
        line.marker = BULLET
    elif is_numbering(at, stop, text, end):
        line.marker = NUMBER
    elif text < end and is_upper(at[0]) and not is_lower(text[0]):
        kind = kind_of_word(at, stop)
        if kind and kind != CONNECTIVE:
            text = after_division_number(text, end)
            line.marker = kind if text != NULL else NO_MARKER
    if line.marker:
        line.text_left = line.indent + (text - at)


cdef inline bint is_bullet(const uint8_t* at, const uint8_t* end) noexcept nogil:
    if end - at == 1:
        return at[0] in b"-*+o"
    return at[0] in b"-*" and at[1] == at[0] and at[0] == (end - 1)[0] and end - at <= 4


cdef inline bint is_roman(const uint8_t* at, const uint8_t* end) noexcept nogil:
    while at < end and at[0] in b"ivxlIVXL":
        at += 1
    return at == end


cdef bint is_numbering(
    const uint8_t* at, const uint8_t* stop, const uint8_t* text, const uint8_t* end
) noexcept nogil:
    """Whether the word from `at` to `stop` numbers the text that starts at `text`."""
    cdef bint set_off = text - stop > 1 or (text > stop and stop[0] == c'\t')
    cdef int size = stop - at, digits = 0
    if at[0] in b"([{":
        return size > 2 and (stop - 1)[0] in b")]}" and (
            size <= 4 or is_roman(at + 1, stop - 1) or find_padded(at + 1, stop, c'(') < stop
        )
    if is_ascii_letter(at[0]):
        return size > 1 and (stop - 1)[0] in b".)/" and (size == 2 or is_roman(at, stop - 1))
    while digits < size and is_digit(at[digits]):
        digits += 1
    if not 0 < digits <= 3 or find_padded(at, stop, c',') < stop or (stop - 1)[0] == c'%':
        return False
    if size == digits + 1 and (stop - 1)[0] in b".)":
        return True
    return text < end and (set_off or (size > digits and at[digits] == c'.' and is_upper(text[0])))


cdef inline int kind_of_word(const uint8_t* at, const uint8_t* end) noexcept nogil:
    return find_name(&words, padded_name_key(at, end - at)) if end - at <= LONGEST_MARKER else 0


cdef const uint8_t* after_division_number(const uint8_t* at, const uint8_t* end) noexcept nogil:
    """Where the title starts after "7A." or "II --"; NULL if there is no such number."""
    if starts_with(at, end, b"no. "):
        at = skip_spaces(word_end(at, end), end)
    cdef const uint8_t* stop = at
    while stop < end and is_ascii_letter(stop[0]):
        stop += 1
    if not (is_digit(at[0]) or is_upper(at[0]) and (stop - at == 1 or is_roman(at, stop))):
        return NULL
    at = skip_spaces(word_end(at, end), end)
    while at < end:  # "Items 10, 11 and 12"
        stop = skip_spaces(word_end(at, end), end) if is_connective(at, word_end(at, end)) else at
        if stop == end or not is_digit(stop[0]) or (stop == at and (at - 2)[0] != c','):
            break
        at = skip_spaces(word_end(stop, end), end)
    stop = at
    while stop < end and stop[0] in b"-:.":
        stop += 1
    return skip_spaces(stop, end)


cdef bint is_figure(const uint8_t* start, const uint8_t* end) noexcept nogil:
    # In ASCII, a figure's signs come before the digits, and letters after them.
    cdef const uint8_t* at = find_from(start, end, c':')
    cdef bint digits = find_from(start, at, c'0') < at
    if at == end:
        return digits or (end - 1)[0] in b"-*%"
    if digits:
        # A note mark or a unit may follow: "12(a)", "4.2x", "310{2}".
        return end - at <= 2 or (end - at <= 2 * LONGEST_BRACKETED and (end - 1)[0] in b")]}" and (
            at[0] in b"[{" or (at - 1)[0] == c'(' and end - at <= LONGEST_BRACKETED
        ))
    return at == start and end - at <= 3 and (
        is_word(at, end, b"x") or is_word(at, end, b"n/a") or is_word(at, end, b"nm")
        or is_word(at, end, b"n/m") or (end - at == 1 and at[0] == c'_')
    )


cdef inline bint is_gap(const uint8_t* at, const uint8_t* end) noexcept nogil:
    """Whether two spaces, a tab or a leader of dots starts here."""
    if at[0] == c' ':
        return at[1] <= c' '
    if at[0] != c'.':
        return at[0] == c'\t'
    return end - at > 1 and (at[1] == c'.' or (
        end - at > 2 and at[1] == c' ' and at[2] == c'.' and (end - at == 3 or at[3] in b" .")
    ))


cdef inline const uint8_t* find_gap(const uint8_t* at, const uint8_t* end) noexcept nogil:
    cdef uint64_t mask
    cdef Lanes lanes, after, dots
    while at < end:
        lanes, after = lanes_load(at), lanes_load(at + 1)
        dots = lanes_or(lanes_are(after, c'.'), lanes_are(lanes_load(at + 2), c'.'))
        mask = lanes_mask(lanes_or(
            lanes_and(lanes_are(lanes, c' '), lanes_below(after, c'!')),
            lanes_or(lanes_are(lanes, c'\t'), lanes_and(lanes_are(lanes, c'.'), dots)),
        ))
        if not mask:
            at += LANES
        elif (at := at + first_lane(mask)) < end:
            if is_gap(at, end):
                return at
            at += 1
    return end


cdef inline const uint8_t* skip_gap(const uint8_t* at, const uint8_t* end) noexcept nogil:
    if at < end and at[0] == c'.':
        at = skip_run(at, end)
        # The last dot may be a decimal point: ". . . .25".
        if at < end and (at - 1)[0] == c'.' and (at - 2)[0] == c' ' and is_digit(at[0]):
            return at - 1
    return skip_spaces(at, end)


cdef inline const uint8_t* piece_end(const uint8_t* at, const uint8_t* end) noexcept nogil:
    """The end of the piece at `at`. A currency sign takes its number, however far off."""
    cdef const uint8_t* stop = at + 1
    cdef const uint8_t* after
    if at[0] in b"$(" and stop < end:
        after = skip_spaces(stop, end)
        if after < end and after[0] == c'(':
            after = skip_spaces(after + 1, end)
        stop = after if after < end and (is_digit(after[0]) or after[0] in b".-") else stop
    stop = find_gap(stop, end)
    # Dots between words, as in an ellipsis or a range, are text.
    while stop < end and stop[0] == c'.':
        after = stop
        while after < end and after[0] == c'.' and after - stop < LEADER_DOTS:
            after += 1
        if after - stop >= LEADER_DOTS or after - stop == 1 or after == end or (
            after[0] <= c' ' and not is_ascii_letter(after[1])
        ):
            break
        stop = find_gap(after, end)
    if stop < end and stop - at > 2 and (stop - 1)[0] == c'$' and (stop - 2)[0] == c' ':
        after = skip_spaces(stop, end)
        return stop - 2 if after < end and (is_digit(after[0]) or after[0] in b"(.-") else stop
    return stop


cdef int split_pieces(Lines lines, Line* line) except -1 nogil:
    cdef const uint8_t* at = line.chars
    cdef const uint8_t* end = at_column(line, line.right)
    cdef const uint8_t* gap
    cdef const uint8_t* stop
    if line.piece_count:
        return line.piece_count
    line.first_piece = lines.pieces.count
    while at < end:
        if line.piece_count and at[0] == c'.' and is_gap(at, end):
            at = skip_gap(at, end)
            continue
        stop = gap = piece_end(at, end)
        if line.traits & HAS_BAR and line.kind != BOXED:
            stop = gap = find_padded(at, gap, c'|')
            gap += gap < end and gap[0] == c'|'
        while stop > at and (stop - 1)[0] <= c' ':
            stop -= 1
        if stop > at:
            add_piece(lines, line, at, stop)
        at = skip_gap(gap, end)
    if not line.piece_count:
        (<Piece*>push(lines.pieces))[0] = Piece(line.indent, line.right, False)
        line.piece_count = 1
    elif line.marker and line.piece_count > 2:
        join_marker(lines, line)
    line.stub_pieces = max(line.stub_pieces, 1)
    return line.piece_count


cdef void join_marker(Lines lines, Line* line) noexcept nogil:
    """In a table of contents, a number set close to its title moves with it and is no column."""
    cdef Piece* first = <Piece*>lines.pieces.data + line.first_piece
    if first[1].left == line.text_left < first.right + CELL_GAP and not first[1].figure and (
        first[line.piece_count - 1].figure and line.stub_pieces > 1
    ):
        first[1].left = first.left
        line.first_piece += 1
        line.piece_count -= 1
        line.stub_pieces -= 1


cdef inline int add_piece(
    Lines lines, Line* line, const uint8_t* at, const uint8_t* stop
) except -1 nogil:
    cdef Piece piece = Piece(column_of(line, at), column_of(line, stop), 0)
    cdef Piece* before = <Piece*>lines.pieces.data + lines.pieces.count - 1
    if stop - at >= SHORTEST_STROKE and at[0] in b"-=" and is_stroke(at, stop):
        line.traits |= HAS_STROKES
        return 0
    piece.figure = is_figure(at, stop)
    if line.piece_count:
        if piece.figure and piece.left - before.right <= CELL_GAP and starts_range(line, before):
            before.right = piece.right
            return 0
        if not line.stub_pieces and (piece.figure or piece.left - before.right >= CELL_GAP):
            line.stub_pieces = line.piece_count
    (<Piece*>push(lines.pieces))[0] = piece
    line.piece_count += 1
    return 0


cdef bint is_stroke(const uint8_t* at, const uint8_t* end) noexcept nogil:
    while at < end and at[0] in b"-= ":
        at += 1
    return at == end


cdef inline bint starts_range(const Line* line, const Piece* piece) noexcept nogil:
    """Whether a piece is the "7.50 -" of "7.50 -  9.25"."""
    return piece.figure and char_in(line, piece.right - 1) == c'-' and (
        char_in(line, piece.right - 2) == c' ' and is_digit(char_in(line, piece.right - 3))
    )


cdef int is_row(Lines lines, Line* line) except -1 nogil:
    cdef int count = split_pieces(lines, line), index, gap
    cdef int gaps = 0, figures = 0, widest = 0, narrowest = line.right
    cdef Piece before, piece = piece_of(lines, line, count - 1)
    if line.marker == DIVISION and not line.traits & IN_TABLE and not (
        piece.figure or is_digit(last_char(line))
    ):
        return False  # with no page number, it is a heading with its answer beside it
    for index in range(1, count):
        before, piece = piece_of(lines, line, index - 1), piece_of(lines, line, index)
        if piece.left <= line.text_left and not (piece.figure and line.marker != DIVISION):
            continue
        gap = piece.left - before.right
        if line.traits & (HAS_TABS | HAS_BAR) and is_divided(line, before.right, piece.left):
            gap += WIDEST_JUSTIFIED_GAP
        elif not piece.figure and (char_in(line, before.right - 1) in b".:;?!" or (
            is_lower(char_in(line, piece.left)) and before.right - before.left > LONGEST_TERM
        )):
            gap = max(gap - SENTENCE_GAP, 2)
        gaps += 1
        figures += piece.figure
        widest, narrowest = max(widest, gap), min(narrowest, gap)
    if widest < CELL_GAP:
        return figures > 1 and figures == gaps
    if widest > WIDEST_JUSTIFIED_GAP or 2 * figures >= gaps:
        return True
    return widest - narrowest > JUSTIFIED_SPREAD or gaps < CELL_GAP


cdef bint is_divided(const Line* line, int left, int right) noexcept nogil:
    """Whether a gap holds a tab, or a bar that goes on in the line above or below."""
    cdef int column
    for column in range(left, right):
        if char_in(line, column) == c'\t' or char_in(line, column) == c'|' and (
            char_in(line - 1, column) in b"|+" or char_in(line + 1, column) in b"|+"
        ):
            return True
    return False


cdef inline bint is_connective(const uint8_t* at, const uint8_t* end) noexcept nogil:
    return kind_of_word(at, end) == CONNECTIVE and not (end - at == 1 and at[0] == c'A')


cdef bint ends_open(const uint8_t* start, const uint8_t* end) noexcept nogil:
    cdef const uint8_t* word = end
    if end == start:
        return False
    cdef uint8_t last = (end - 1)[0]
    if last == c',' or (last == c'-' and end - start > 1 and is_ascii_letter((end - 2)[0])):
        return True
    while word > start and (word - 1)[0] > c' ' and end - word < LONGEST_CONNECTIVE:
        word -= 1
    return word > start and is_connective(word, end)


cdef bint starts_with_connective(const Line* line) noexcept nogil:
    cdef const uint8_t* stop = word_end(line.chars, at_column(line, line.right))
    return is_connective(line.chars, stop) and not is_word(line.chars, stop, b"the")
