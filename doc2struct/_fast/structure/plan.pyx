"""A rule set in the form that code without the GIL can read."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t

from doc2struct._fast.core.array cimport Array, append, push
from doc2struct._fast.core.instructions cimport NONE, Span, tag_id
from doc2struct._fast.rows.records cimport null_span
from doc2struct._fast.structure.glossary cimport Glossary
from doc2struct._fast.structure.matcher cimport Matcher

from typing import get_args

from doc2struct._fast.core.instructions import Flag
from doc2struct.rules import model

cdef tuple STEP_NAMES = get_args(model.Step)
cdef tuple ROW_TYPES = get_args(model.RowType)
cdef dict NUMBERINGS = {
    None: UNNUMBERED, "ordered": ORDERED, "restarting": RESTARTING, "unique": UNIQUE
}


cdef uint32_t flags_of(styles) except? 0:
    return sum({int(Flag[style.upper()]) for style in styles})


@cython.final
cdef class Plan:
    def __cinit__(self, rules, tuple columns, dict patterns, list sources, dict known):
        """`known` holds the Matchers of other plans, and takes this one's."""
        self.known, self.matchers, self.names = known, [], Array(1)
        self.headers = self._matcher(patterns["headers"])
        self.furniture = self._matcher(patterns["furniture"])
        self.footnote = self._matcher(patterns["footnote"])
        self.preamble = self._matcher(patterns["preamble"])
        self.postamble = self._matcher(patterns["postamble"])
        self.excluded = self._matcher(patterns["excluded"])

        self.header_styles = flags_of(rules.header_styles)
        self.header_rules = Array(sizeof(HeaderRule))
        for header in rules.headers:
            self._add_header(header)

        self.repeat_threshold = rules.remove.repeat_threshold
        self.furniture_rules = Array(sizeof(FurnitureRule))
        named = [(f"remove.patterns[{n}]", rule[1]) for n, rule in enumerate(rules.remove.patterns)]
        for name, only_if_link in [*named, ("remove.page_label_regex", False)]:
            (<FurnitureRule*>push(self.furniture_rules))[0] = FurnitureRule(
                self._name(name), only_if_link
            )
        self.continued_words = Array(sizeof(Span))
        for word in rules.remove.continued_words:
            (<Span*>push(self.continued_words))[0] = self._name(word.lower().rstrip("."))

        tables = rules.tables
        self.steps = Array(1)
        for step in tables.steps:
            (<uint8_t*>push(self.steps))[0] = STEP_NAMES.index(step)
        for index, step in enumerate(STEP_NAMES):
            self.step_names[index] = self._name(step)
        self.single_row_to_text = tables.single_row_to_text
        self.title_from_section = tables.title_from_section
        self.unwrap_layout = tables.unwrap_layout
        self.footnote_lines = tables.footnote_lines
        self.preamble_lines, self.postamble_lines = tables.preamble_lines, tables.postamble_lines
        self.max_gap_rows, self.max_tail_rows = rules.lists.max_gap_rows, rules.lists.max_tail_rows

        self.column_count, self.inherited = len(columns), Array(1)
        inherited = {entry.name for entry in rules.columns if entry.inherit}
        for name in columns:
            (<uint8_t*>push(self.inherited))[0] = name in inherited
        self.sources = Array(sizeof(SourceRules))
        self.column_rules, self.conditions = Array(sizeof(ColumnRule)), Array(sizeof(Condition))
        self.glossaries = {name: Glossary(terms) for name, terms in rules.glossaries.items()}
        self.term_values = Array(sizeof(Span))
        for source, entries, sought in sources:
            self._add_source(source, entries, sought, columns)

    cdef Matcher _matcher(self, patterns):
        if patterns.key not in self.known:
            self.known[patterns.key] = Matcher(patterns)
        cdef Matcher matcher = self.known[patterns.key]
        self.matchers.append(matcher)
        return matcher

    cdef Span _name(self, str text) except *:
        cdef bytes encoded = text.encode()
        append(self.names, <char*>encoded, len(encoded) + 1)
        return Span(self.names.count - len(encoded) - 1, len(encoded))

    cdef int _add_header(self, header) except -1:
        (<HeaderRule*>push(self.header_rules))[0] = HeaderRule(
            name=self._name(header.name),
            rank=NONE if header.level is None else header.level,
            requires=flags_of(header.requires or ()),
            takes_any_style=header.requires is None and not (header.tag or header.min_size),
            min_size=header.min_size or 0,
            tag=tag_id(header.tag.lower()) if header.tag else 0,
            numbering=NUMBERINGS[header.numbering],
            keeps_to_page=header.keeps_to_page,
        )
        return 0

    cdef int _add_source(self, int source, list entries, sought, tuple columns) except -1:
        cdef SourceRules group = SourceRules(
            source, 0, self.column_rules.count, len(entries), NULL, NULL, self.term_values.count
        )
        cdef ColumnRule rule
        if isinstance(sought, list):
            glossary = self.glossaries[entries[0][1].glossary]
            group.glossary = <void*>glossary
            self._add_terms(sought)
        else:
            matcher = self._matcher(sought)
            group.matcher = <void*>matcher
        for rule.order, entry in entries:
            rule.column = columns.index(entry.name)
            types = ROW_TYPES if entry.types is None else entry.types
            rule.types = sum({1 << <int>ROW_TYPES.index(name) for name in types})
            rule.conditions = self._add_conditions(entry, columns)
            (<ColumnRule*>push(self.column_rules))[0] = rule
            group.types |= rule.types
        self.filled_types |= group.types
        (<SourceRules*>push(self.sources))[0] = group
        return 0

    cdef int _add_terms(self, list values) except -1:
        for value in values:
            (<Span*>push(self.term_values))[0] = null_span() if value is None else self._name(value)
        return 0

    cdef Span _add_conditions(self, entry, tuple columns) except *:
        equal = {THIS_ROW: entry.within, TITLE_ABOVE: entry.under, ROW_BEFORE: entry.after}
        wanted = [(name, it, False, row) for row in equal for name, it in equal[row].items()]
        for name, values in entry.outside.items():
            wanted += [(name, value, True, THIS_ROW) for value in values]
        for name, value, is_excluded, subject in wanted:
            (<Condition*>push(self.conditions))[0] = Condition(
                columns.index(name), self._name(value), is_excluded, subject
            )
        return Span(self.conditions.count - len(wanted), len(wanted))
