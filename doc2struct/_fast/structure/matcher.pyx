"""Keeps lines away from the regex engine, which costs more than all of tokenizing.

Most lines are turned away after a character or two. The rest are matched once and remembered,
since headings and page labels recur within documents and across them.
"""

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from doc2struct._fast.core.array cimport Array, append, push, zeroed
from doc2struct._fast.core.chars cimport ascii_lower, char_at, char_size, is_ascii_letter
from doc2struct._fast.core.instructions cimport NONE, Span
from doc2struct._fast.core.memos cimport Memos
from doc2struct._fast.core.scan cimport find_padded, hash_padded, shortcuts

from doc2struct.errors import InputError

cdef enum:
    DEAD_END = 1  # the node where no pattern can match
    ROOT = 2
    SETTLED = 1 << 15  # on a node where a pattern has matched, so that going on tells nothing
    DEEPEST = 32  # bytes
    FIRST_EDGE_SLOTS = 256
    NODE_STEP = 157  # scatters the nodes over the slots
    PROBE_STEP = 67  # odd, and past the other children of the node that is in the way
    MOST_NODES = 30_000
    LONGEST_MEMO = 400
    MOST_BYTES = 1 << 20  # of hits and their values
    MOST_READINGS = 10_000
    CAPITAL_SIGMA = 0x3A3  # its lower case depends on what follows

SECONDS_A_LINE = 2.0
cdef tuple NO_READING = (0, [(NONE, b"")])


@cython.final
cdef class Matcher:
    def __cinit__(self, patterns):
        self.patterns = patterns
        self.compiled = patterns.compiled
        self.is_empty, self.folds_case = not self.compiled, patterns.folds_case
        self.tries_every_line = patterns.telltales is None
        cdef bytes telltales = patterns.telltales or b""
        self.telltales = Array(1)
        append(self.telltales, <char*>telltales, len(telltales))
        self.edges, self.texts, self.hits = Array(sizeof(Edge)), Array(1), Array(sizeof(Hit))
        self._forget_beginnings()
        self._forget_lines()

    cdef int _forget_beginnings(self) except -1:
        self.nodes = [None, ("", ()), ("", self.patterns.anchored)]
        zeroed(self.edges, FIRST_EDGE_SLOTS)
        memset(self.openings, 0, sizeof(self.openings))
        return 0

    cdef int _forget_lines(self) except -1:
        self.memos, self.readings = None, {}
        self.texts.count = self.hits.count = 0
        return 0

    cdef int trim(self) except -1:
        if len(self.nodes) >= MOST_NODES:
            self._forget_beginnings()
        if self.texts.count + self.hits.count * sizeof(Hit) > MOST_BYTES:
            self._forget_lines()
        return 0

    cdef bint may_match(self, const uint8_t* text, Py_ssize_t size) noexcept nogil:
        return not self.is_empty and (
            walk(self, text, size).child != DEAD_END or has_telltale(self, text, size)
        )

    cdef Py_ssize_t find(self, const uint8_t* text, Py_ssize_t size) except -1 nogil:
        cdef const Span* known = NULL
        cdef uint64_t hash = 0
        cdef Span hits
        if self.is_empty:
            return 0
        cdef Edge last = walk(self, text, size)
        if last.child == DEAD_END and not has_telltale(self, text, size):
            return 0
        cdef bint memorable = size <= LONGEST_MEMO and shortcuts
        if memorable:
            hash = hash_padded(text, size)
            if self.memos is not None:
                known = <const Span*>self.memos.find(text, size, hash)
        if known:
            hits = known[0]
        else:
            self._ask(text, size, last, &hits)
            if memorable:
                self.memos.add(text, size, hash, &hits)
        self.found = <Hit*>self.hits.data + hits.start
        return hits.size

    cdef uint16_t _grow(self, Edge edge) except 0:
        """Add the edge if there is room, and return the node at which that leaves a walk."""
        cdef Array old = self.edges
        cdef Edge moved
        cdef bint settled = True
        if len(self.nodes) >= MOST_NODES:
            return edge.parent
        if 4 * len(self.nodes) > old.count:
            self.edges = Array(sizeof(Edge))
            zeroed(self.edges, 2 * old.count)
            for moved in (<Edge*>old.data)[:old.count]:
                if moved.parent:
                    slot_of(self, moved.parent, moved.code)[0] = moved
        beginning, candidates = self.nodes[edge.parent]
        beginning += chr(edge.code).lower() if self.folds_case else chr(edge.code)
        alive = []
        for pattern in candidates:
            match = search(self.patterns.probes[pattern], beginning, True)
            if match is not None:
                alive.append(pattern)
                settled = settled and not match.partial
        edge.child = len(self.nodes) | (SETTLED if settled else 0) if alive else DEAD_END
        self.nodes.append((beginning, tuple(alive)) if alive else None)
        slot_of(self, edge.parent, edge.code)[0] = edge
        if edge.parent == ROOT and edge.code < 0x80:
            self.openings[edge.code] = edge.child
            if self.folds_case and is_ascii_letter(edge.code):
                self.openings[edge.code ^ 0x20] = edge.child
        return edge.child & ~SETTLED

    cdef int _ask(
        self, const uint8_t* text, Py_ssize_t size, Edge last, Span* hits
    ) except -1 with gil:
        """The trie grows by one edge for each new line, so only common beginnings grow long."""
        cdef Py_ssize_t end
        if self.memos is None:
            self.memos = Memos(sizeof(Span))
        candidates = self.nodes[last.child or self._grow(last)][1]
        if not shortcuts:
            candidates = range(len(self.compiled))
        elif has_telltale(self, text, size):
            candidates = sorted(candidates + self.patterns.unanchored)
        hits.start = self.hits.count
        if candidates:
            line = (<char*>text)[:size].decode()
            searched = line.lower() if self.folds_case else line
            for pattern in candidates:
                match = search(self.compiled[pattern], searched, False)
                if match is not None:
                    end = match.end()
                    if len(line) != size:
                        end = len(line[:end].encode())
                    self._add_hits(pattern, match, end)
        hits.size = self.hits.count - hits.start
        return 0

    cdef int _add_hits(self, Py_ssize_t pattern, object match, Py_ssize_t end) except -1:
        cdef Hit hit = Hit(pattern, end, NONE, Span(0, 0), 0)
        cdef bytes value
        reading = NO_READING
        if self.patterns.reads:
            key = (pattern, match[0], match.groups())
            if key not in self.readings:
                if len(self.readings) >= MOST_READINGS:
                    self.readings.clear()
                self.readings[key] = self.patterns.reading(pattern, match)
            reading = self.readings[key]
        hit.ordinal, values = reading
        for hit.column, value in values:
            hit.value = Span(self.texts.count, len(value))
            append(self.texts, <char*>value, len(value))
            (<Hit*>push(self.hits))[0] = hit
        return 0


cdef inline Edge walk(Matcher matcher, const uint8_t* text, Py_ssize_t size) noexcept nogil:
    """The last edge on the text's way. Its child is 0 if it is yet to grow."""
    cdef const uint8_t* end = text + min(size, DEEPEST * shortcuts)
    cdef uint16_t node = ROOT
    cdef uint32_t code
    cdef const Edge* edge
    if text < end and text[0] < 0x80 and matcher.openings[text[0]]:
        node = matcher.openings[text[0]]
        text += 1
    while text < end and DEAD_END < node < SETTLED:
        code = ascii_lower(text[0]) if matcher.folds_case and text[0] < 0x80 else char_at(text)
        if code == CAPITAL_SIGMA:
            break
        edge = slot_of(matcher, node, code)
        if edge.parent == 0:
            return Edge(code, node, 0)
        node = edge.child
        text += char_size(text[0])
    return Edge(0, 0, node & ~SETTLED)


cdef inline bint has_telltale(Matcher matcher, const uint8_t* text, Py_ssize_t size) noexcept nogil:
    cdef Py_ssize_t index
    for index in range(matcher.telltales.count):
        if find_padded(text, text + size, matcher.telltales.data[index]) < text + size:
            return True
    return matcher.tries_every_line


cdef inline Edge* slot_of(Matcher matcher, uint16_t parent, uint32_t code) noexcept nogil:
    """A node's children lie side by side, so that a walk touches few cache lines."""
    cdef Edge* edges = <Edge*>matcher.edges.data
    cdef size_t last = matcher.edges.count - 1, slot = (<size_t>parent * NODE_STEP + code) & last
    while edges[slot].parent and (edges[slot].parent != parent or edges[slot].code != code):
        slot = (slot + PROBE_STEP) & last
    return &edges[slot]


cdef object search(object pattern, str text, bint partial):
    try:
        # Keywords would double the cost. The argument before `partial` keeps the GIL.
        return pattern.search(text, None, None, False, partial, SECONDS_A_LINE)
    except TimeoutError:
        cause = f"the pattern {pattern.pattern!r} took over {SECONDS_A_LINE:g} s on one line"
        raise InputError("slow_pattern", cause) from None
