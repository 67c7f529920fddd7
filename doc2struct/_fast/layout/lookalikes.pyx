"""Tells tables from the charts, diagrams, formulas and frames that look like them."""

from libc.stdint cimport uint32_t, uint64_t

from doc2struct._fast.layout.lines cimport first_word, member
from doc2struct._fast.layout.sheet cimport (
    BULLETED, FLOWING, LABEL, NUMERIC, PHRASE, WIDE_RULE, YEAR, Item, Line, Sheet,
)
from doc2struct._fast.layout.strokes cimport stroke_cover
from doc2struct._fast.layout.table cimport STUB, Table, column_at, count_bits, table_line, tier_at
from doc2struct._fast.layout.wording cimport amount_value, first_char, last_char
from doc2struct._fast.pdf.geometry cimport Box, height, near
from doc2struct._fast.pdf.page cimport ROLE_CELL, ROLE_CODE, ROLE_HEADER_CELL

cdef enum:
    LONGEST_ROW = 15  # lines of prose, on average; more make a page's frame
    FEWEST_TEXT_ROWS = 3
    FEWEST_TICKS = 4


cdef bint is_drawn_table(Table table) noexcept nogil:
    """Charts, diagrams and the frames of pages are meshes too."""
    cdef Py_ssize_t index, at, labels = 0, phrases = 0, prose = 0, columned = 0, crossed = 0
    cdef Py_ssize_t filled = 0, drawn_rows = 1
    cdef uint64_t columns = 0
    cdef Line* line
    cdef Item* phrase
    for index in range(table.count):
        line = table_line(table, index)
        columns |= tier_at(table, index).filled
        if ends_row(table, index):
            columned += count_bits(columns) > 1
            filled += count_bits(columns)
            columns = 0
        drawn_rows += tier_at(table, index).divided > 0
        prose += member(table.sheet, line, 0).traits & FLOWING != 0
        for at in range(line.count):
            phrase = member(table.sheet, line, at)
            labels += phrase.traits & LABEL != 0
            crossed += is_struck(table.sheet, phrase)
        phrases += line.count
    return (
        table.row_count > 1 and table.column_count > 1 and columned > 0
        and (columned > 1 or count_bits(tier_at(table, 0).filled) > 1)
        and not has_ticks(table) and 2 * labels <= phrases and 6 * crossed <= phrases
        and prose < LONGEST_ROW * table.row_count and (drawn_rows > 1 or 2 * prose < table.count)
        and (table.header_lines or not is_axis(table))
        and 5 * filled >= table.row_count * table.column_count
    )


cdef inline bint ends_row(Table table, Py_ssize_t index) noexcept nogil:
    return index + 1 == table.count or tier_at(table, index + 1).row != tier_at(table, index).row


cdef bint is_struck(Sheet sheet, const Item* phrase) noexcept nogil:
    """A chart's grid runs through its labels; a table's never does."""
    cdef Box box = phrase.box
    cdef float rim = height(box) / 3
    return phrase.kind == PHRASE and (
        stroke_cover(sheet.levels, box.y0 + rim, box.y1 - rim, box.x0, box.x1, False) > 0.5
        or stroke_cover(sheet.uprights, box.x0 + rim, box.x1 - rim, box.y0, box.y1, False) > 0.5
    )


cdef bint is_aligned_table(Sheet sheet, Table table) noexcept nogil:
    cdef Py_ssize_t index, at, phrases = 0, labels = 0, clashes = 0, bullets = 0, formulas = 0
    cdef Py_ssize_t rows = 0, valued = 0, ruled = 0, tagged = 0
    cdef uint64_t filled = 0, numeric = 0
    cdef Py_ssize_t last_cells = table_line(table, table.count - 1).count
    cdef Line* line
    cdef Item* phrase
    for index in range(table.count):
        line = table_line(table, index)
        for at in range(line.count):
            phrase = member(sheet, line, at)
            labels += phrase.traits & LABEL != 0
            bullets += phrase.traits & BULLETED != 0
            formulas += is_formula(sheet, phrase)
        phrases += line.count
        clashes += line.count - count_bits(tier_at(table, index).filled)
        ruled += tier_at(table, index).divided > WIDE_RULE
        tagged += first_word(sheet, line).role in (ROLE_CELL, ROLE_HEADER_CELL)
        filled |= tier_at(table, index).filled
        numeric |= tier_at(table, index).numeric
        if ends_row(table, index):
            rows += count_bits(filled) > 1
            valued += count_bits(filled) > 1 and numeric & ~<uint64_t>STUB != 0
            filled = numeric = 0
    rows += table.header_lines > 0 and table_line(table, table.header_lines - 1).count == 1
    if rows < 2 or 3 * labels > phrases or 4 * clashes > phrases or 4 * formulas > phrases:
        return False
    if has_ticks(table) or (table.row_count == 2 and 3 * table.column_count > 4 * last_cells + 2):
        return False
    if 2 * tagged > table.count or ruled:
        return True
    if is_axis(table) or 3 * bullets > 2 * phrases:
        return False
    return rows >= FEWEST_TEXT_ROWS or valued > 1 or (
        table.column_count > 2 and (valued > 0 or table.header_lines > 0)
    )


cdef bint is_formula(Sheet sheet, const Item* phrase) noexcept nogil:
    cdef uint32_t code = first_char(sheet, sheet.words + phrase.first)
    cdef uint32_t last = last_char(sheet, sheet.words + phrase.last)
    return (
        code == c'=' or last == c'=' or 0x2200 <= code < 0x2212 or 0x1D400 <= code < 0x1D800
        or sheet.words[phrase.first].role == ROLE_CODE
    )


cdef bint has_ticks(Table table) noexcept nogil:
    """Whether the first column counts down in even steps, as the scale of a chart does."""
    cdef Py_ssize_t index, ticks = 0, others = 0
    cdef float value, last = 0, step = 0
    cdef Item* phrase
    for index in range(table.count):
        phrase = member(table.sheet, table_line(table, index), 0)
        if phrase.traits & (NUMERIC | YEAR) != NUMERIC or column_at(table, phrase.box.x1) > 0:
            continue
        value = amount_value(table.sheet, table.sheet.words + phrase.first)
        if ticks > 1 and not near(last - value, step, step / 100):
            others += 1
            continue
        ticks = ticks + 1 if value < last else 1
        step, last = last - value, value
    return ticks >= FEWEST_TICKS and ticks > 2 * others and (
        last <= 0 or 3 * table.count > 4 * ticks + 6
    )


cdef bint is_axis(Table table) noexcept nogil:
    """Lone numbers down one side, with others strewn beside them, are a chart."""
    cdef Py_ssize_t index, lone = 0, filled = 0
    for index in range(table.count):
        filled += count_bits(tier_at(table, index).filled)
        lone += table_line(table, index).count == 1 and tier_at(table, index).numeric != 0
    return 3 * lone > table.count or 3 * filled < table.row_count * table.column_count
