# A rule set as C values and Matchers. docs/rules.md explains each key.

cimport cython
from libc.stdint cimport int32_t, uint16_t, uint32_t

from doc2struct._fast.core.array cimport Array
from doc2struct._fast.core.instructions cimport Span
from doc2struct._fast.structure.matcher cimport Matcher


cdef enum Numbering:
    UNNUMBERED, ORDERED, RESTARTING, UNIQUE

# In the order of the rule model's Step.
cdef enum Step:
    MAKE_RECTANGULAR, JOIN_MARKS, DROP_EMPTY_ROWS, DROP_EMPTY_COLUMNS
    DROP_ROWS_LIKE_ABOVE, DROP_ROWS_LIKE_BELOW, DROP_COLUMNS_LIKE_RIGHT, DROP_COLUMNS_LIKE_LEFT
    MERGE_HEADER_ROWS, STEPS

# In the order of validation.ROW_SOURCES; the rule columns follow.
cdef enum Source:
    FROM_TEXT, FROM_TYPE, FROM_RULE, FROM_PREAMBLE, FROM_POSTAMBLE, FROM_SRC, FROM_RULE_COLUMN

# The row whose value a Condition tests.
cdef enum Subject:
    THIS_ROW, TITLE_ABOVE, ROW_BEFORE, SUBJECTS

# Spans are in `Plan.names`.
cdef struct HeaderRule:
    Span name
    int32_t rank  # NONE nests by style
    uint32_t requires
    bint takes_any_style  # of `header_styles`
    float min_size
    uint16_t tag
    Numbering numbering
    bint keeps_to_page

cdef struct FurnitureRule:
    Span name
    bint only_if_link

cdef struct ColumnRule:
    int32_t order  # in the rule file
    int32_t column
    uint32_t types  # a bit for each RowType
    Span conditions

cdef struct Condition:
    int32_t column
    Span value
    bint is_excluded  # the column must have any other value
    Subject subject

# Column rules that read one source: a Matcher's, in its patterns' order, or one with a Glossary.
cdef struct SourceRules:
    int32_t source
    uint32_t types
    int32_t first_rule, rule_count
    void* matcher
    void* glossary
    int32_t first_value  # in `Plan.term_values`, which has one for each of the glossary's terms


@cython.final
cdef class Plan:
    cdef Matcher headers, furniture, footnote, preamble, postamble, excluded
    cdef list matchers  # keeps all of them, those of `sources` too
    cdef dict known
    cdef Array names  # bytes

    cdef Array header_rules, furniture_rules
    cdef uint32_t header_styles
    cdef int32_t repeat_threshold
    cdef Array continued_words  # Span, each followed by a zero byte

    cdef Array steps  # a byte each
    cdef Span step_names[<int>STEPS]
    cdef bint single_row_to_text, title_from_section, unwrap_layout
    cdef int32_t footnote_lines, preamble_lines, postamble_lines
    cdef int32_t max_gap_rows, max_tail_rows

    cdef Py_ssize_t column_count
    cdef uint32_t filled_types  # those of all column rules
    cdef Array inherited  # a byte a column
    cdef Array sources, column_rules, conditions
    cdef dict glossaries
    cdef Array term_values  # Span; null where a `map` has no value for the term

    cdef Matcher _matcher(self, patterns)
    cdef Span _name(self, str text) except *
    cdef int _add_header(self, header) except -1
    cdef int _add_source(self, int source, list entries, sought, tuple columns) except -1
    cdef int _add_terms(self, list values) except -1
    cdef Span _add_conditions(self, entry, tuple columns) except *
