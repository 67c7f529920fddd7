"""Names what decided a title or a redundant row, for the `rule` column."""

from libc.stdint cimport uint8_t, uint32_t

from doc2struct._fast.core.instructions cimport H1, Span
from doc2struct._fast.rows.batch cimport RowBatch, add_words, extend_string
from doc2struct._fast.structure.draft cimport (
    AS_ARTIFACT, AS_CONTINUED, AS_RUNNING_LINE, BY_FURNITURE_RULE, BY_HEADER_RULE, BY_STYLE, BY_TAG,
    RUN_IN, Block, Draft, header_rule, is_large,
)
from doc2struct._fast.structure.plan cimport FurnitureRule

cdef enum:
    STYLES = 6
    LARGE = 1 << STYLES
    OPENS_PARAGRAPH = LARGE << 1

cdef const char* STYLE_NAMES[STYLES + 2]  # the lowest flags, then two that have none
STYLE_NAMES[:] = [
    b"bold", b"italic", b"underline", b"centered", b"all_caps", b"proper_case", b"large", b"run_in",
]


cdef int write_reason(Draft draft, const Block* block, RowBatch batch, Span* out) except -1 nogil:
    cdef uint8_t level = c'1' + block.tag - H1
    cdef Span name
    if block.reason == BY_STYLE:
        return write_styles(draft, block, batch, out)
    if block.reason == BY_TAG:
        add_words(batch, out, b"tag:h")
        return extend_string(batch, out, &level, 1)
    if block.reason == BY_HEADER_RULE:
        name = header_rule(draft, block.detail).name
    elif block.reason == BY_FURNITURE_RULE:
        name = (<FurnitureRule*>draft.plan.furniture_rules.data)[block.detail].name
    else:
        return add_words(
            batch, out, b"artifact" if block.reason == AS_ARTIFACT
            else b"running_line" if block.reason == AS_RUNNING_LINE
            else b"continued" if block.reason == AS_CONTINUED else b"repeated_heading"
        )
    return extend_string(batch, out, draft.plan.names.data + name.start, name.size)


cdef int write_styles(Draft draft, const Block* block, RowBatch batch, Span* out) except -1 nogil:
    cdef const char* joint = b"style:"
    cdef uint32_t styles = block.styles % LARGE
    cdef int style
    styles |= LARGE if is_large(draft, block) else 0
    styles |= OPENS_PARAGRAPH if block.traits & RUN_IN else 0
    for style in range(STYLES + 2):
        if styles & 1 << style:
            add_words(batch, out, joint)
            add_words(batch, out, STYLE_NAMES[style])
            joint = b"+"
    return 0 if styles else add_words(batch, out, b"style:set_off")
