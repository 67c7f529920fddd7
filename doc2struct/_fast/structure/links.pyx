"""Follows links within a document: a contents entry points at its heading."""

from libc.stdint cimport int32_t, uint8_t, uint64_t

from doc2struct._fast.core.array cimport zeroed
from doc2struct._fast.core.instructions cimport NONE, Span, StringId
from doc2struct._fast.core.scan cimport find_padded, hash_bytes
from doc2struct._fast.structure.draft cimport Block, Draft, string_of

cdef enum:
    HASHED_BYTES = 256  # of a name, which is hashed again for each run of its link


cdef inline uint64_t name_key(const uint8_t* name, Py_ssize_t size) noexcept nogil:
    return hash_bytes(name, min(size, HASHED_BYTES)) + 2 * <uint64_t>size | 1


cdef int index_targets(Draft draft) except -1 nogil:
    cdef const int32_t* linked = <int32_t*>draft.linked_runs.data
    cdef Py_ssize_t slots = 2, count = draft.linked_runs.count
    cdef int32_t run
    cdef uint64_t name
    while slots < 2 * count:
        slots *= 2
    zeroed(draft.more_scratch, slots * sizeof(Target))
    for run in linked[:count]:
        name = linked_name(draft, draft.runs[run].style.href)
        if name:
            slot_of(draft, name)[0] = Target(name, NONE)
    for run in linked[:count]:
        if draft.runs[run].anchor:
            visit_anchors(draft, run, True)
    return 0


cdef inline uint64_t linked_name(Draft draft, StringId href) noexcept nogil:
    cdef Span span = string_of(draft, href)
    cdef const uint8_t* text = draft.instructions.string_bytes.data + span.start
    return name_key(text + 1, span.size - 1) if span.size > 1 and text[0] == c'#' else 0


cdef Target* slot_of(Draft draft, uint64_t name) noexcept nogil:
    cdef Target* targets = <Target*>draft.more_scratch.data
    cdef size_t last = draft.more_scratch.count // sizeof(Target) - 1, slot = name >> 1 & last
    while targets[slot].name and targets[slot].name != name:
        slot = (slot + 1) & last
    return &targets[slot]


cdef bint visit_anchors(Draft draft, int32_t run, bint record) noexcept nogil:
    """Return whether any link points at the run."""
    cdef Span span = string_of(draft, draft.runs[run].anchor)
    cdef const uint8_t* at = draft.instructions.string_bytes.data + span.start
    cdef const uint8_t* end = at + span.size
    cdef const uint8_t* stop
    cdef Target* target
    cdef bint linked = False
    while at < end:
        stop = find_padded(at, end, c'\n')
        target = slot_of(draft, name_key(at, stop - at))
        if target.name:
            linked = True
            if record and target.run == NONE:
                target.run = run
        at = stop + (stop < end)
    return linked


cdef bint links_onward(Draft draft, const Block* block) noexcept nogil:
    """Whether most of the block is a link to somewhere other than itself or an earlier place."""
    cdef int32_t run, target
    cdef Py_ssize_t linked = 0
    cdef uint64_t name
    for run in range(block.first_run, block.end_run):
        name = linked_name(draft, draft.runs[run].style.href)
        if name:
            target = slot_of(draft, name).run
            if target == NONE or target > block.end_run:
                linked += draft.runs[run].text.size
    return 4 * linked > block.text.size


cdef bint is_linked_to(Draft draft, int32_t first_run, int32_t end_run) noexcept nogil:
    cdef int32_t run
    for run in range(first_run, end_run):
        if draft.runs[run].anchor and visit_anchors(draft, run, False):
            return True
    return False
