"""Nests titles: by rank where a rule gives one, else by style and numbering as a reader would."""

from libc.stdint cimport int32_t

from doc2struct._fast.core.instructions cimport BOLD, CENTERED, NONE, UNDERLINE
from doc2struct._fast.structure.draft cimport (
    BY_HEADER_RULE, BY_STYLE, HAS_SUCCESSOR, NEAR_PAGE_TOP, PICTURE, PREAMBLE, TABLE, TEXT, TITLE,
    UNDERLINE_LOWERS, Block, Draft, blocks_of, following, header_rule, preceding, rank_of,
)
from doc2struct._fast.structure.markers cimport Marker
from doc2struct._fast.structure.prominence cimport IN_CAPITALS, IS_UNDERLINED, TAGGED, prominence
from doc2struct._fast.structure.series cimport mark_successors, series_of

cdef enum:
    MOST_SUBTITLES = 3  # centred lines between a caption and its table


cdef void prepare_nesting(Draft draft) noexcept nogil:
    cdef Py_ssize_t index
    mark_successors(draft)
    if underline_lowers(draft):
        for index in range(draft.blocks.count):
            blocks_of(draft)[index].traits |= UNDERLINE_LOWERS


cdef bint underline_lowers(Draft draft) noexcept nogil:
    """Some underline their greater bold headings and some their lesser. Of two titles with no
    text between them, the first is the greater."""
    cdef const Block* title
    cdef Py_ssize_t index, votes = 0
    for index in range(draft.blocks.count - 1):
        title = blocks_of(draft) + index
        if title.reason == BY_STYLE == title[1].reason and title.styles & BOLD and (
            prominence(draft, title) ^ prominence(draft, title + 1) == IS_UNDERLINED
        ):
            votes += -1 if title.styles & UNDERLINE else 1
    return votes > 0


cdef Section close_for(Draft draft, Outline* outline, const Block* title) noexcept nogil:
    cdef Marker marker = series_of(draft, title)
    cdef Section section = Section(
        rank=rank_of(draft, title), prominence=prominence(draft, title),
        form=marker.form if marker.kind else 0, has_successor=title.traits & HAS_SUCCESSOR,
        holds_peers=False, starts_page=opens_page(draft, title), row=NONE,
        has_one_table=has_one_table(draft, title), only_page=NONE,
    )
    if title.reason == BY_HEADER_RULE and header_rule(draft, title.detail).keeps_to_page:
        section.only_page = title.page
    outline.depth = depth_by_page(outline, title)
    if section.rank == NONE and is_table_caption(draft, outline, title, &section):
        section.prominence = 0
    if section.rank != NONE:
        outline.depth = depth_by_rank(outline, &section)
    else:
        outline.depth = depth_by_style(outline, &section)
    outline.depth = min(outline.depth, DEEPEST - 1)
    return section


cdef bint opens_page(Draft draft, const Block* title) noexcept nogil:
    cdef Py_ssize_t before = preceding(draft, title - blocks_of(draft))
    return title.styles & CENTERED and title.traits & NEAR_PAGE_TOP and (
        before < 0 or blocks_of(draft)[before].page_end < title.page
        or blocks_of(draft)[before].styles & CENTERED
    )


cdef bint is_table_caption(
    Draft draft, const Outline* outline, const Block* title, const Section* section
) noexcept nogil:
    """Centred over a table, amid headings that are not centred, a title heads only that table."""
    cdef const Block* blocks = blocks_of(draft)
    cdef Py_ssize_t after = following(draft, title - blocks)
    cdef int32_t depth, _
    if section.starts_page or section.form or section.prominence >= TAGGED or outline.depth == 0:
        return False
    if not title.styles & CENTERED or after == draft.blocks.count:
        return False
    for _ in range(MOST_SUBTITLES):
        if blocks[after].kind == TEXT and blocks[after].styles & CENTERED:
            after = min(following(draft, after), draft.blocks.count - 1)
    for depth in range(outline.depth):
        if outline.sections[depth].prominence == section.prominence:
            return outline.sections[depth].rank != NONE
    return blocks[after].kind in (PREAMBLE, TABLE, PICTURE) and (
        outline.sections[outline.depth - 1].rank == NONE
    )


cdef bint has_one_table(Draft draft, const Block* block) noexcept nogil:
    cdef const Block* end = blocks_of(draft) + draft.blocks.count
    cdef int tables = 0
    block += 1
    while block < end and block.kind != TITLE:
        tables += block.kind == TABLE
        block += 1
    return tables == 1


cdef int32_t depth_by_page(const Outline* outline, const Block* title) noexcept nogil:
    cdef int32_t depth, page
    for depth in range(outline.depth):
        page = outline.sections[depth].only_page
        if page != NONE and (title.page > page or title.reason == BY_HEADER_RULE):
            return depth
    return outline.depth


cdef int32_t depth_by_rank(const Outline* outline, const Section* section) noexcept nogil:
    cdef int32_t depth = outline.depth
    while depth and not 0 <= outline.sections[depth - 1].rank < section.rank:
        depth -= 1
    return depth


cdef int32_t depth_by_style(Outline* outline, Section* section) noexcept nogil:
    cdef int32_t depth = outline.depth
    cdef Section* above
    if section.form and section.prominence < TAGGED:
        while depth and outline.sections[depth - 1].rank == NONE:
            depth -= 1
            above = outline.sections + depth
            if above.form == section.form and (
                above.has_successor or above.prominence == section.prominence
            ):
                section.holds_peers = above.holds_peers
                section.prominence = max(section.prominence, above.prominence)
                return depth
    depth = outline.depth
    while depth and not encloses(outline.sections + depth - 1, section):
        depth -= 1
    if depth and outline.sections[depth - 1].has_successor:
        above = outline.sections + depth - 1
        above.holds_peers |= above.prominence <= section.prominence
    return depth


cdef inline bint encloses(const Section* above, const Section* section) noexcept nogil:
    if above.prominence >= TAGGED and section.prominence >= TAGGED:
        return above.prominence > section.prominence or (
            above.rank != NONE and above.prominence == section.prominence
            and above.form != section.form
        )
    if above.rank != NONE or above.has_successor:
        return True
    if above.starts_page and section.starts_page and (
        above.prominence | IN_CAPITALS == section.prominence | IN_CAPITALS
    ):
        return False
    if above.prominence != section.prominence:
        return above.prominence > section.prominence
    return above.form != section.form and (above.holds_peers or section.has_successor)
