"""What a set of rules did to some documents, as read from their rows."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from doc2struct._fast.structure.glossary import Glossary
from doc2struct.documents import Outcome
from doc2struct.rules.column_values import term_values, value_of
from doc2struct.rules.loading import Rules, load_rules
from doc2struct.rules.model import Column, Header, RuleSet
from doc2struct.rules.searching import search
from doc2struct.rules.templates import Template

Row = Mapping[str, Any]
Reader = Callable[[str], str | None]  # from a source's text to a column entry's value

MOST_EXAMPLES = 3
EXAMPLE_LENGTH = 100
# The pattern that lets a line move into each of a table's columns.
_TABLE_PATTERNS = {
    "footnote_regex": "footnotes",
    "preamble_regex": "preamble",
    "postamble_regex": "postamble",
}


@dataclass(frozen=True)
class Rule:
    path: str = field(compare=False)  # in the resolved rules, where a file's own entries go first
    name: str
    definition: str


@dataclass
class Tally:
    preset: str  # the first rule set in which the rule was met, and where its path leads
    inherited: bool
    fired: int = 0
    documents: int = 0
    examples: list[str] = field(default_factory=list)
    # Lines that a header's pattern matches, but that it did not get.
    passed_over: int = 0
    passed_over_examples: list[str] = field(default_factory=list)


@dataclass
class Heading:
    """A heading that was inferred from its style."""

    count: int = 0
    documents: int = 0
    spellings: Counter[str] = field(default_factory=Counter)
    inferences: Counter[str] = field(default_factory=Counter)


class RuleReport:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._tallies: dict[Rule, Tally] = {}
        self._documents: list[dict[str, Any]] = []
        self._headings: defaultdict[str, Heading] = defaultdict(Heading)
        self._inferences: Counter[str] = Counter()

    def add(self, rows: Sequence[Row], outcome: Outcome) -> None:
        titles = [row for row in rows if row["type"] == "title"]
        self._documents.append(
            {
                "source": outcome.source,
                "status": outcome.status,
                "problems": outcome.problems,
                "preset": outcome.columns.get("preset"),
                "outline": [self._outline_entry(title) for title in titles],
            }
        )
        if outcome.status != "failed":
            self._count(rows, outcome.columns.get("doc_type"))

    def as_dict(self, most_headings: int) -> dict[str, Any]:
        tallies = [
            {"path": rule.path, "name": rule.name, **vars(tally)}
            for rule, tally in self._tallies.items()
        ]
        ranked = sorted(self._headings.values(), key=lambda it: (-it.documents, -it.count))
        return {
            "rules": tallies,
            "never_fired": [
                {key: tally[key] for key in ("path", "name", "preset", "inherited")}
                for tally in tallies
                if not tally["fired"]
            ],
            "inferences": dict(self._inferences.most_common()),
            "unnamed_headings": [
                {
                    "text": heading.spellings.most_common(1)[0][0],
                    "count": heading.count,
                    "documents": heading.documents,
                    "rule": heading.inferences.most_common(1)[0][0],
                }
                for heading in ranked[:most_headings]
            ],
            "documents": self._documents,
        }

    def _outline_entry(self, title: Row) -> dict[str, Any]:
        names = ("level", "text", "rule", *self._rules.columns)
        return {name: title[name] for name in names if title[name] is not None}

    def _count(self, rows: Sequence[Row], doc_type: str | None) -> None:
        rule_set = self._rules.rule_set(doc_type)
        inherited = self._inherited(doc_type)
        fired: defaultdict[str, list[str]] = defaultdict(list)
        readers = [_reader(column, rule_set) for column in rule_set.columns]
        for row in rows:
            for path in _paths_fired(row, rule_set, readers):
                fired[path].append(row["text"] or "")

        tallies = {}
        for rule in _rules_in(rule_set):
            tally = self._tallies.setdefault(rule, Tally(rule_set.name, rule in inherited))
            tallies[rule.path] = tally
            tally.fired += len(fired[rule.path])
            tally.documents += bool(fired[rule.path])
            _keep_examples(tally.examples, fired[rule.path])
        for index, header in enumerate(rule_set.headers):
            if not (tally := tallies[f"headers[{index}]"]).inherited:
                lines = list(_passed_over(rows, header))
                tally.passed_over += len(lines)
                _keep_examples(tally.passed_over_examples, lines)
        self._count_inferred(rows, {header.name for header in rule_set.headers} | tallies.keys())

    def _inherited(self, doc_type: str | None) -> set[Rule]:
        """What a file takes from its preset, or a preset from the defaults."""
        rule_set = self._rules.rule_set(doc_type)
        parents = (load_rules(name).rule_set(doc_type) for name in (self._rules.preset, "default"))
        return {rule for parent in parents if parent != rule_set for rule in _rules_in(parent)}

    def _count_inferred(self, rows: Sequence[Row], named: set[str]) -> None:
        inferred = [row for row in rows if row["rule"] and row["rule"] not in named]
        self._inferences.update(row["rule"] for row in inferred)
        seen = set()
        for title in (row for row in inferred if row["type"] == "title"):
            key = title["text"].lower().rstrip(".: ")
            heading = self._headings[key]
            heading.count += 1
            heading.documents += key not in seen
            heading.spellings[title["text"]] += 1
            heading.inferences[title["rule"]] += 1
            seen.add(key)


def _rules_in(rules: RuleSet) -> Iterator[Rule]:
    """Every rule whose work shows in the rows."""
    for index, header in enumerate(rules.headers):
        yield Rule(f"headers[{index}]", header.name, repr(header))
    for index, column in enumerate(rules.columns):
        if column.pattern is not None or column.glossary:
            yield Rule(f"columns[{index}]", column.name, repr(column))
    for index, (pattern, only_if_link) in enumerate(rules.remove.patterns):
        yield Rule(f"remove.patterns[{index}]", pattern, f"remove {only_if_link}")
    if rules.remove.page_label_regex:
        yield Rule("remove.page_label_regex", rules.remove.page_label_regex, "page label")
    for index, step in enumerate(rules.tables.steps):
        yield Rule(f"tables.steps[{index}]", step, "step")
    for key in _TABLE_PATTERNS:
        if pattern := getattr(rules.tables, key):
            yield Rule(f"tables.{key}", pattern, key)


def _paths_fired(row: Row, rules: RuleSet, readers: list[Reader]) -> Iterator[str]:
    if row["type"] == "title":
        yield from _header_of(row, rules.headers)
    elif row["type"] == "redundant":
        yield row["rule"]
    elif row["type"] == "table":
        steps = rules.tables.steps
        yield from (
            f"tables.steps[{steps.index(it)}]" for it in row["cleaned"] or () if it in steps
        )
        yield from (f"tables.{key}" for key, column in _TABLE_PATTERNS.items() if row[column])
    filled = set()
    for index, (column, read) in enumerate(zip(rules.columns, readers, strict=True)):
        if column.name not in filled and _fills(column, read, row):
            filled.add(column.name)
            yield f"columns[{index}]"


def _header_of(title: Row, headers: Sequence[Header]) -> list[str]:
    """A title gives only its rule's name, which several headers may share."""
    named = [index for index, header in enumerate(headers) if header.name == title["rule"]]
    if len(named) > 1:
        named = [index for index in named if _matches(headers[index], title["text"])] or named
    return [f"headers[{index}]" for index in named[:1]]


def _reader(column: Column, rules: RuleSet) -> Reader:
    if column.glossary:
        terms = rules.glossaries[column.glossary]
        glossary, values = Glossary(terms), term_values(column, terms)
        return lambda text: None if (at := glossary.place_of_term(text)) is None else values[at]
    template = Template(column.value)

    def read(text: str) -> str | None:
        match = None if column.pattern is None else search(column.pattern, text)
        return value_of(column, template, match) if match else None

    return read


def _fills(column: Column, read: Reader, row: Row) -> bool:
    """The entry gives the row's value. Its conditions are not tested, since later entries may
    have changed the values that they saw."""
    return (
        row[column.name] is not None
        and (column.types is None or row["type"] in column.types)
        and row[column.source] is not None
        and read(row[column.source]) == row[column.name]
    )


def _matches(header: Header, line: str) -> bool:
    return bool(search(header.regex, line.lower()))


def _passed_over(rows: Sequence[Row], header: Header) -> Iterator[str]:
    for row in rows if header.regex else ():
        is_line = row["type"] in ("title", "text", "textsmall")
        if is_line and row["rule"] != header.name and _matches(header, row["text"]):
            yield row["text"]


def _keep_examples(examples: list[str], lines: list[str]) -> None:
    distinct = dict.fromkeys([*examples, *(line[:EXAMPLE_LENGTH] for line in lines if line)])
    examples[:] = list(distinct)[:MOST_EXAMPLES]
