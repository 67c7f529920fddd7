"""Gathers a table's cells, and tells data from layout."""

from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memset

from doc2struct._fast.core.array cimport push
from doc2struct._fast.core.chars cimport is_digit
from doc2struct._fast.core.instructions cimport (
    BOLD, CENTERED, H1, H6, HEADER_CELL, IMAGE, LINE_BREAK, LIST_ITEM, NONE, SUPERSCRIPT, Run,
)
from doc2struct._fast.structure.draft cimport (
    COLUMNS, IS_CONTENTS, ROWS, TABLE, Block, Cell, Draft, Table, blocks_of, cells_of, header_rule,
    span_end, table_of,
)
from doc2struct._fast.structure.figures cimport is_amount
from doc2struct._fast.structure.markers cimport SECTION_NUMBER, Marker, page_reference, read_marker
from doc2struct._fast.structure.paragraphs cimport add_paragraphs, add_pictures
from doc2struct._fast.structure.plan cimport HeaderRule
from doc2struct._fast.structure.wording cimport (
    EMPHASIS, ends_sentence, has_digit, has_letters, has_more_words_than, has_word, is_bracketed,
)

cdef enum:
    SHORTEST_PROSE = 60  # bytes
    LONGEST_HEADING = 300
    MOST_FURNITURE = 6  # blocks between the parts of a table
    LONGEST_MARKER = 8
    SHORTEST_RULE = 5
    PAGE_OF_PROSE = 1500
    PARAGRAPHS_OF_A_PAGE = 3

cdef enum Headings:
    NO_HEADINGS, SOME_HEADINGS, CONTENTS

# The cells from `first` up to `end`: whole rows.
cdef struct Stretch:
    int32_t first, end

# What a stretch's rows are like.
cdef struct Census:
    int32_t rows, lone, marked, amounts, widest
    bint has_header_cells, has_flow
    int64_t size, largest_page, lone_pages


cdef int add_grid(Draft draft, int32_t first, int32_t end) except -1 nogil:
    cdef Stretch whole = Stretch(draft.cells.count, 0)
    cdef Table extent
    cdef bint has_pictures = gather_cells(draft, first, end, &extent)
    whole.end = draft.cells.count
    if whole.end == whole.first:
        return add_pictures(draft, first, end) if has_pictures else 0
    if has_pictures:
        add_pictures(draft, first, cells_of(draft)[whole.first].first_run)

    cdef Stretch part = Stretch(whole.first, whole.first)
    cdef int32_t row_end
    cdef Py_ssize_t first_block = draft.blocks.count, index
    cdef Headings headings = count_headings(draft, whole)
    if draft.plan.unwrap_layout and headings == SOME_HEADINGS:
        while part.end < whole.end:
            row_end = next_row(draft, part.end)
            if is_heading_row(draft, Stretch(part.end, row_end)):
                add_part(draft, part, NULL)
                add_flow(draft, Stretch(part.end, row_end))
                part.first = row_end
            part.end = row_end
    part.end = whole.end
    add_part(draft, part, &extent if part.first == whole.first else NULL)
    if headings == CONTENTS:
        for index in range(first_block, draft.blocks.count):
            blocks_of(draft)[index].traits |= IS_CONTENTS
    if has_pictures:
        add_pictures(draft, cells_of(draft)[whole.end - 1].end_run, end)
    return 0


cdef bint gather_cells(Draft draft, int32_t first, int32_t end, Table* extent) except -1 nogil:
    """Note the grid's size, empty cells and all, and return whether it has images."""
    cdef const Run* run
    cdef Cell* cell = NULL
    cdef int32_t index, row = NONE, col = NONE, rows = 0, columns = 0
    cdef int32_t block = draft.runs[first].block  # each further one is a row: see `goes_on_below`
    cdef int32_t filled_row = NONE, row_start = 0
    cdef int64_t area = 0
    cdef bint has_pictures = False
    for index in range(first, end):
        run = draft.runs + index
        if run.col != col or run.row + run.block - block != row:
            row, col, cell = run.row + run.block - block, run.col, NULL
            rows, columns = max(rows, row + 1), max(columns, col + run.col_span)
            area += run.row_span * <int64_t>run.col_span
        if run.text.size == 0:
            has_pictures |= run.style.flags & IMAGE != 0
            continue
        if cell == NULL:
            if row != filled_row:
                if is_typed_rule(draft, run):
                    continue
                filled_row, row_start = row, draft.cells.count
            cell = <Cell*>push(draft.cells)
            cells_of(draft)[row_start].row_end = draft.cells.count
            cell.start[<int>ROWS], cell.end[<int>ROWS] = row, row + run.row_span
            cell.start[<int>COLUMNS], cell.end[<int>COLUMNS] = col, col + run.col_span
            cell.text.start, cell.first_run = run.text.start, index
            cell.tight = cell.note_size = 0
            cell.styles = cell.flags = run.style.flags
        elif not run.style.flags & SUPERSCRIPT:
            cell.styles &= run.style.flags
        cell.flags |= run.style.flags
        cell.text.size, cell.end_run = span_end(run.text) - cell.text.start, index + 1
    extent.size[<int>ROWS], extent.size[<int>COLUMNS] = rows, columns
    extent.ragged = area < rows * <int64_t>columns
    return has_pictures


cdef inline bint is_typed_rule(Draft draft, const Run* run) noexcept nogil:
    """Old filings draw the lines of a table in hyphens and equals signs."""
    cdef const uint8_t* at = draft.text + run.text.start
    cdef const uint8_t* end = at + run.text.size
    while at < end and at[0] in b"-=":
        at += 1
    return at == end and run.text.size >= SHORTEST_RULE


cdef bint goes_on_below(Draft draft, int32_t end) noexcept nogil:
    cdef const Run* above = draft.runs + end - 1
    cdef const Run* run = above + 1
    cdef const Run* stop = draft.runs + draft.instructions.runs.count
    cdef const uint8_t* text
    cdef int32_t amounts = 0, counted = 0
    while run < stop and run.block == above.block + 1:
        if run.row != 0 or run.page != above.page:
            return False
        text = draft.text + run.text.start
        if run.col > counted and run.text.size and has_digit(text, text + run.text.size):
            amounts, counted = amounts + is_amount(text, text + run.text.size), run.col
        run += 1
    return amounts >= 2 and (run - 1).col + (run - 1).col_span == above.col + above.col_span


cdef inline int32_t next_row(Draft draft, int32_t first_cell) noexcept nogil:
    return cells_of(draft)[first_cell].row_end


cdef inline const uint8_t* start_of(Draft draft, int32_t cell) noexcept nogil:
    return draft.text + cells_of(draft)[cell].text.start


cdef inline const uint8_t* stop_of(Draft draft, int32_t cell) noexcept nogil:
    return draft.text + span_end(cells_of(draft)[cell].text)


cdef bint is_heading_row(Draft draft, Stretch row) except -1 nogil:
    """Whether the row opens with a heading's tag, or with the words of a ranked header rule."""
    cdef const Cell* cell = cells_of(draft) + row.first
    cdef const uint8_t* text = start_of(draft, row.first)
    cdef Py_ssize_t size = stop_of(draft, row.end - 1) - text, index
    cdef const HeaderRule* rule
    if H1 <= draft.runs[cell.first_run].style.tag <= H6:
        return row.end - row.first == 1
    if row.end - row.first > 3:
        return False
    while size > LONGEST_HEADING or size < stop_of(draft, row.end - 1) - text and (
        text[size] & 0xC0 == 0x80
    ):
        size = min(size - 1, LONGEST_HEADING)
    for index in range(draft.plan.headers.find(text, size)):
        rule = header_rule(draft, draft.plan.headers.found[index].pattern)
        if rule.rank != NONE and draft.plan.headers.found[index].end > 0:
            if rule.numbering or row.end - row.first == 1:
                return True
    return False


cdef Headings count_headings(Draft draft, Stretch whole) except? NO_HEADINGS nogil:
    cdef Stretch row = Stretch(whole.first, whole.first)
    cdef int32_t headings = 0, entries = 0
    while row.end < whole.end:
        row = Stretch(row.end, next_row(draft, row.end))
        if is_heading_row(draft, row):
            headings += 1
            entries += points_elsewhere(draft, row)
    if headings == 0:
        return NO_HEADINGS
    return CONTENTS if entries and 4 * entries >= headings else SOME_HEADINGS


cdef bint points_elsewhere(Draft draft, Stretch row) noexcept nogil:
    cdef const Cell* cells = cells_of(draft)
    cdef const uint8_t* last = start_of(draft, row.end - 1)
    cdef const uint8_t* end = stop_of(draft, row.end - 1)
    cdef int32_t run
    cdef bint is_prose = end - last >= SHORTEST_PROSE and ends_sentence(last, end)
    for run in range(cells[row.first].first_run, cells[row.end - 1].end_run):
        if is_prose and run > cells[row.end - 1].first_run:  # a link amid a paragraph is a citation
            break
        if draft.runs[run].style.href and draft.runs[run].text.size:
            return not H1 <= draft.runs[run].style.tag <= H6
    return row.end - row.first > 1 and (
        is_amount(last, end) or end - last < SHORTEST_PROSE and page_reference(last - 1, end) < end
    )


cdef int add_part(Draft draft, Stretch part, const Table* extent) except -1 nogil:
    if part.first == part.end:
        return 0
    cdef Census census = take_census(draft, part)
    if census.rows == 1 and draft.plan.single_row_to_text and not (
        census.amounts and is_left_over(draft, part, census.widest)
    ):
        return add_flow(draft, part)
    if not draft.plan.unwrap_layout or census.rows == 1:
        return add_table(draft, part, extent)
    if is_layout(&census):
        return add_flow(draft, part)

    cdef Stretch data = trim_prose(draft, part, census.rows)
    add_flow(draft, Stretch(part.first, data.first))
    add_table(draft, data, extent if data.end - data.first == part.end - part.first else NULL)
    return add_flow(draft, Stretch(data.end, part.end))


cdef bint is_left_over(Draft draft, Stretch row, int32_t width) noexcept nogil:
    """Whether a lone row fits a table that ended the page before."""
    cdef int32_t page = draft.runs[cells_of(draft)[row.first].first_run].page
    cdef Py_ssize_t index
    cdef Block* block
    for index in range(draft.blocks.count - 1, max(draft.blocks.count - MOST_FURNITURE, 0) - 1, -1):
        block = blocks_of(draft) + index
        if block.kind == TABLE:
            return block.page_end < page and table_of(draft, block).size[<int>COLUMNS] == width
    return False


cdef Census take_census(Draft draft, Stretch part) noexcept nogil:
    cdef Census census
    cdef Stretch row = Stretch(part.first, part.first)
    cdef const Cell* cell
    cdef int32_t index, width
    memset(&census, 0, sizeof(Census))
    while row.end < part.end:
        row = Stretch(row.end, next_row(draft, row.end))
        width = row.end - row.first
        cell = cells_of(draft) + row.first
        census.rows += 1
        census.widest = max(census.widest, width)
        census.has_header_cells |= cell.styles & HEADER_CELL != 0
        if width == 1:
            census.lone += 1
            census.has_flow |= cell.text.size >= SHORTEST_PROSE or (
                cell.flags & (EMPHASIS | CENTERED | LINE_BREAK | LIST_ITEM) != 0
            )
        elif is_marked_row(draft, row):
            census.marked += 1
        elif census.amounts == 0:
            census.amounts = is_amount(start_of(draft, row.end - 1), stop_of(draft, row.end - 1))
        if stop_of(draft, row.end - 1) - start_of(draft, row.first) < PAGE_OF_PROSE:
            continue
        for index in range(row.first, row.end):
            cell = cells_of(draft) + index
            if is_page_of_prose(draft, cell):
                census.largest_page = max(census.largest_page, cell.text.size)
                census.lone_pages += cell.text.size if width == 1 else 0
    census.size = stop_of(draft, part.end - 1) - start_of(draft, part.first)
    return census


cdef inline bint is_page_of_prose(Draft draft, const Cell* cell) noexcept nogil:
    cdef int32_t run, count = 1
    if cell.text.size < PAGE_OF_PROSE:
        return False
    for run in range(cell.first_run, cell.end_run):
        count += draft.runs[run].style.flags & LINE_BREAK != 0
    return count >= PARAGRAPHS_OF_A_PAGE


cdef bint is_layout(const Census* census) noexcept nogil:
    if 5 * census.lone_pages > 4 * census.size:  # the few amounts may be the pages' numbers
        return True
    if census.has_header_cells or census.amounts:
        return False
    if census.lone + census.marked == census.rows:
        return census.marked > 0 or census.has_flow
    return census.widest <= 3 and 2 * census.largest_page > census.size


cdef bint is_marked_row(Draft draft, Stretch row) noexcept nogil:
    """A bullet, number or note's id in a cell of its own, then the text that it marks."""
    cdef const Cell* cells = cells_of(draft)
    cdef const uint8_t* text = start_of(draft, row.end - 1)
    cdef const uint8_t* end = stop_of(draft, row.end - 1)
    cdef int32_t index
    cdef Marker marker
    if row.end - row.first > 3 or cells[row.first].text.size > LONGEST_MARKER:
        return False
    if not has_letters(text, end, 2):
        return False
    cdef bint is_prose = end - text >= SHORTEST_PROSE and ends_sentence(text, end)
    for index in range(row.first, row.end - 1):
        if cells[index].text.size > LONGEST_MARKER:
            return False
        text, end = start_of(draft, index), stop_of(draft, index)
        marker = read_marker(text, end)
        if marker.size == end - text:
            if marker.kind == SECTION_NUMBER:  # exhibits are listed so, and are data
                return False
        elif has_word(text, end) and not cells[index].styles & SUPERSCRIPT:
            if not (is_prose and end - text == 1):
                return False
    return True


cdef Stretch trim_prose(Draft draft, Stretch part, int32_t rows) noexcept nogil:
    """Leave out the lines of text that share a table with data: lead-ins above, notes below."""
    cdef const Cell* cells = cells_of(draft)
    cdef Stretch data = part, row = Stretch(part.first, part.first)
    while rows > 2 and next_row(draft, data.first) == data.first + 1 and (
        cells[data.first].start[<int>COLUMNS] == 0
        and cells[data.first].end[<int>COLUMNS] >= last_start(draft, data.first + 1)
        and (is_prose_line(draft, data.first) or is_title_line(draft, data.first))
    ):
        data.first += 1
        rows -= 1
    row.end, data.end = data.first, data.first
    rows = 0
    while row.end < part.end:
        row = Stretch(row.end, next_row(draft, row.end))
        rows += 1
        if rows <= 2 or not is_note_row(draft, row, data.end < row.first):
            data.end = row.end
    return data


cdef inline int32_t last_start(Draft draft, int32_t row) noexcept nogil:
    return cells_of(draft)[next_row(draft, row) - 1].start[<int>COLUMNS] + 1


cdef bint is_prose_line(Draft draft, int32_t cell) noexcept nogil:
    cdef const uint8_t* text = start_of(draft, cell)
    cdef const uint8_t* end = stop_of(draft, cell)
    return cells_of(draft)[cell].end[<int>ROWS] == cells_of(draft)[cell].start[<int>ROWS] + 1 and (
        end - text >= SHORTEST_PROSE or is_bracketed(text, end)
    )


cdef bint is_title_line(Draft draft, int32_t cell) noexcept nogil:
    """A bold line over all the columns, the labels' too, and then their headings."""
    cdef const Cell* title = cells_of(draft) + cell
    cdef int32_t last = next_row(draft, cell + 1) - 1
    if not title.styles & BOLD or title.end[<int>ROWS] > title.start[<int>ROWS] + 1:
        return False
    if not has_more_words_than(start_of(draft, cell), stop_of(draft, cell), 2):
        return False
    if last == cell + 1 and is_bracketed(start_of(draft, last), stop_of(draft, last)):
        return True  # over its units
    cdef bint over_headings = title[1].start[<int>COLUMNS] > 0 or last > cell + 1 and (
        cells_of(draft)[last].flags & (EMPHASIS | CENTERED)
    )
    return over_headings and not is_amount(start_of(draft, last), stop_of(draft, last))


cdef bint is_note_row(Draft draft, Stretch row, bint after_note) noexcept nogil:
    cdef const Cell* last = cells_of(draft) + row.end - 1
    cdef const uint8_t* text = start_of(draft, row.first)
    cdef const uint8_t* end = stop_of(draft, row.end - 1)
    if last.end[<int>COLUMNS] - last.start[<int>COLUMNS] < 2 and not after_note:
        return False  # a note runs under the columns; a cell stays within its own
    if row.end - row.first > 1:
        return (text[0] in b"(*" or not is_digit(text[0])) and is_marked_row(draft, row)
    return ends_sentence(text, end) and (end - text >= SHORTEST_PROSE or text[0] in b"(*")


cdef int add_flow(Draft draft, Stretch part) except -1 nogil:
    cdef Stretch row = Stretch(part.first, part.first)
    while row.end < part.end:
        row = Stretch(row.end, next_row(draft, row.end))
        add_paragraphs(
            draft, cells_of(draft)[row.first].first_run, cells_of(draft)[row.end - 1].end_run
        )
        if row.end < draft.cells.count:
            add_pictures(
                draft, cells_of(draft)[row.end - 1].end_run, cells_of(draft)[row.end].first_run
            )
    return 0


cdef int add_table(Draft draft, Stretch part, const Table* extent) except -1 nogil:
    """`extent` is that of the whole grid, or NULL if this is only a part of it."""
    cdef Cell* cells = cells_of(draft)
    cdef Cell* cell
    cdef Table* table = <Table*>memset(push(draft.tables), 0, sizeof(Table))
    cdef Block* block = <Block*>memset(push(draft.blocks), 0, sizeof(Block))
    cdef int32_t top = 0 if extent else cells[part.first].start[<int>ROWS], index
    cdef int32_t rows = extent.size[<int>ROWS] if extent else (
        cells[part.end - 1].start[<int>ROWS] + 1 - top
    )
    table.first_cell, table.end_cell = part.first, part.end
    table.size[<int>ROWS] = rows
    if extent:
        table.size[<int>COLUMNS], table.ragged = extent.size[<int>COLUMNS], extent.ragged
    for index in range(part.first, part.end):
        cell = cells + index
        cell.start[<int>ROWS] -= top
        cell.end[<int>ROWS] = min(cell.end[<int>ROWS] - top, rows)
        table.size[<int>COLUMNS] = max(table.size[<int>COLUMNS], cell.end[<int>COLUMNS])
        table.has_row_spans |= cell.end[<int>ROWS] - cell.start[<int>ROWS] > 1
        block.flags |= cell.flags

    block.kind, block.detail = TABLE, draft.tables.count - 1
    block.first_run, block.end_run = cells[part.first].first_run, cells[part.end - 1].end_run
    block.text.start = cells[part.first].text.start
    block.text.size = span_end(cells[part.end - 1].text) - block.text.start
    cdef const Run* first = draft.runs + block.first_run
    cdef const Run* last = draft.runs + block.end_run - 1
    block.page, block.page_end = first.page, last.page
    block.styles = first.style.flags & last.style.flags
    return add_pictures(
        draft, block.first_run,
        cells[part.end].first_run if part.end < draft.cells.count else block.end_run,
    )
