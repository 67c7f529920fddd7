"""Turns merged JSON into a RuleSet, or refuses it with the JSON path of the fault."""

from collections.abc import Iterator
from math import prod
from typing import Any

import msgspec
import regex
from msgspec.structs import replace

from doc2struct.errors import RulesError
from doc2struct.rules.model import RuleSet
from doc2struct.rules.templates import Template
from doc2struct.rules.wordings import choices

ROW_SOURCES = ("text", "type", "rule", "preamble", "postamble", "src")
# Those of `schema`, spelled out so that loading rules does not import pyarrow.
BUILT_IN_COLUMNS = frozenset(
    """id level type text matrix cleaned preamble postamble footnotes header_rows parent rule src
    links page page_end bbox offset confidence source format preset doc_type sequence filename
    description accession form cik ciks company sic fiscal_year_end filing_date accepted period
    event_items markdown""".split()
)
TABLE_PATTERNS = ("footnote_regex", "preamble_regex", "postamble_regex", "annotation_exclude_regex")
MOST_NESTED_FRAGMENTS = 3
MOST_CHOICES = 10_000  # titles that one wording stands for
_FRAGMENT = regex.compile(r"\{\{(\w+)\}\}")


def validate(merged: dict[str, Any], origin: str, is_built_in: bool) -> RuleSet:
    """Tests vouch for built-in rules, so that no start has to compile all their patterns."""
    try:
        rules = _with_fragments(msgspec.convert(merged, RuleSet))
    except msgspec.ValidationError as error:
        raise RulesError(f"{origin}: {_with_full_path(str(error))}") from None
    if not is_built_in and (first := next(_faults(rules), None)):
        path, fault = first
        raise RulesError(f"{origin}: {fault} - at `{path}`")
    return rules


def _with_fragments(rules: RuleSet) -> RuleSet:
    """Put each fragment where headers' and columns' patterns name it."""

    def filled(pattern: str) -> str:
        for _ in range(MOST_NESTED_FRAGMENTS):
            pattern = _FRAGMENT.sub(lambda name: rules.fragments.get(name[1], name[0]), pattern)
        return pattern

    return replace(
        rules,
        headers=tuple(replace(it, regex=filled(it.regex)) for it in rules.headers),
        columns=tuple(
            replace(it, pattern=it.pattern and filled(it.pattern)) for it in rules.columns
        ),
    )


def _with_full_path(message: str) -> str:
    """msgspec gives the path of the object that holds an unknown key; add the key."""
    unknown = regex.fullmatch(r"Object contains unknown field `(.*?)`(?: - at `(.*)`)?", message)
    return f"unknown key - at `{unknown[2] or '$'}.{unknown[1]}`" if unknown else message


def _faults(rules: RuleSet) -> Iterator[tuple[str, str]]:
    for index, (pattern, _) in enumerate(rules.remove.patterns):
        yield from _pattern_faults(f"$.remove.patterns[{index}][0]", pattern)
    yield from _pattern_faults("$.remove.page_label_regex", rules.remove.page_label_regex)
    for key in TABLE_PATTERNS:
        yield from _pattern_faults(f"$.tables.{key}", getattr(rules.tables, key))
    for key in ("exempt_types_regex", "error_page_regex"):
        yield from _pattern_faults(f"$.audit.{key}", getattr(rules.audit, key))

    names = rules.column_names()
    for name in rules.audit.expected_titles.keys() - names:
        yield f"$.audit.expected_titles.{name}", "no rule fills a column of this name"
    for index, header in enumerate(rules.headers):
        path = f"$.headers[{index}]"
        yield from _pattern_faults(f"{path}.regex", header.regex)
        for name, value in header.values.items():
            yield from _name_faults(f"{path}.values.{name}", name, names)
            yield from _template_faults(f"{path}.values.{name}", value, header.regex)
    for index, column in enumerate(rules.columns):
        path = f"$.columns[{index}]"
        yield from _name_faults(f"{path}.name", column.name, names)
        yield from _pattern_faults(f"{path}.pattern", column.pattern)
        if column.pattern is not None:
            yield from _template_faults(f"{path}.value", column.value, column.pattern)
        if column.source not in (*ROW_SOURCES, *names):
            yield f"{path}.source", f"the source must be one of {', '.join((*ROW_SOURCES, *names))}"
        for key in ("within", "under", "after", "outside"):
            for name in getattr(column, key).keys() - set(names):
                yield f"{path}.{key}.{name}", f"no rule makes a column {name!r}"
        if column.glossary:
            yield from _template_faults(f"{path}.value", column.value, "")
            if column.pattern is not None:
                yield f"{path}.glossary", "give a pattern or a glossary, not both"
            if column.glossary not in rules.glossaries:
                yield f"{path}.glossary", f"no glossary is named {column.glossary!r}"
    yield from _glossary_faults(rules)


def _glossary_faults(rules: RuleSet) -> Iterator[tuple[str, str]]:
    for name, glossary in rules.glossaries.items():
        for term, wordings in glossary.terms.items():
            for index, wording in enumerate(wordings):
                if prod(map(len, choices(wording))) > MOST_CHOICES:
                    path = f"$.glossaries.{name}.terms.{term}[{index}]"
                    yield path, f"the wording stands for over {MOST_CHOICES:,} titles"


def _pattern_faults(path: str, pattern: str | None) -> Iterator[tuple[str, str]]:
    if unfilled := _FRAGMENT.search(pattern or ""):
        yield path, f"{unfilled[0]} names no fragment that can stand here"
    try:
        regex.compile(pattern or "")
    except (regex.error, ValueError, OverflowError, RecursionError) as error:
        yield path, f"bad pattern: {error}"


def _template_faults(path: str, value: str, pattern: str) -> Iterator[tuple[str, str]]:
    compiled = regex.compile(pattern)
    for group in Template(value).groups:
        if group not in compiled.groupindex and group not in range(compiled.groups + 1):
            yield path, f"the pattern has no group {group}"


def _name_faults(path: str, name: str, names: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    # SQL engines read column names without regard to letter case.
    if name.lower() in BUILT_IN_COLUMNS:
        yield path, f"{name!r} is a built-in column"
    elif [other.lower() for other in names].count(name.lower()) > 1:
        yield path, f"{name!r} differs from another column only in letter case"
