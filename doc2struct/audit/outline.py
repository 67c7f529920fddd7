"""Headings that the rules expect or number: missing, repeated or out of order."""

import re
from collections import Counter
from itertools import pairwise

import pyarrow as pa
import pyarrow.compute as pc

from doc2struct.audit.findings import POSSIBLE, by_share
from doc2struct.audit.groups import Audited, Group, Row
from doc2struct.rules.model import Header
from doc2struct.rules.searching import search

UNTITLED_BYTES = 100_000  # so much text has headings


def check_outlines(group: Group) -> None:
    rule_sets = {id(document.rules): document.rules for document in group.documents}.values()
    headers = [header for rules in rule_sets for header in rules.headers if header.numbering]
    columns = {name for header in headers for name in header.values}
    columns.update(name for rules in rule_sets for name in rules.audit.expected_titles)
    columns.intersection_update(group.rows.column_names)
    is_title = group.is_type("title")
    is_wanted = pc.is_in(group["rule"], pa.array({header.name for header in headers}, pa.string()))
    for rules in rule_sets:
        for name in columns.intersection(rules.audit.expected_titles):
            expected = pa.array(rules.audit.expected_titles[name], pa.string())
            is_wanted = pc.or_(is_wanted, pc.is_in(group[name], expected))
    titles = {
        one.start: rows for one, rows in group.where(pc.and_(is_title, is_wanted), "rule", *columns)
    }
    for document in group.documents:
        own = titles.get(document.start, [])
        _check_expected(document, own, columns)
        for header in {one.name: one for one in document.rules.headers if one.numbering}.values():
            _check_numbering(document, header, own)
        if (
            document.size > UNTITLED_BYTES
            and not pc.any(is_title[document.start : document.end]).as_py()
        ):
            document.flag("no_structure", POSSIBLE, "it is long, and has no heading", [])


def _check_expected(document: Audited, titles: list[Row], columns: set[str]) -> None:
    audit = document.rules.audit
    exempt = audit.exempt_types_regex
    if exempt and search(exempt, document.doc_type or ""):
        return
    for column, expected in audit.expected_titles.items():
        found = {title.get(column) for title in titles}
        missing = [value for value in expected if value not in found]
        if missing and column in columns:
            message = f"{document.rules.name} expects {', '.join(missing)}"
            document.flag("missing_titles", by_share(len(missing) / len(expected)), message, [])


def _check_numbering(document: Audited, header: Header, titles: list[Row]) -> None:
    column = next((name for name, value in header.values.items() if "\\" in value), "")
    for run in _runs(document, header, titles):
        run = [title for title in run if title.get(column)]
        if len(run) < 2:
            continue
        counts = Counter(title[column] for title in run)
        if repeated := [title for title in run if counts[title[column]] > 1]:
            names = ", ".join(dict.fromkeys(title[column] for title in repeated))
            document.flag("repeated_titles", POSSIBLE, f"it has more than one {names}", repeated)
        elif header.numbering != "unique":
            pairs = [pair for pair in pairwise(run) if _goes_back(pair[0][column], pair[1][column])]
            if pairs:
                message = "; ".join(f"{b[column]} follows {a[column]}" for a, b in pairs[:3])
                document.flag("misordered_titles", POSSIBLE, message, [late for _, late in pairs])


def _runs(document: Audited, header: Header, titles: list[Row]) -> list[list[Row]]:
    """The header's titles. If its numbers restart, each outer heading begins a new run."""
    outer = {
        other.name
        for other in document.rules.headers
        if header.numbering == "restarting"
        and other.level is not None
        and other.level < (header.level or 0)
    }
    runs: list[list[Row]] = [[]]
    for title in titles:
        if title["rule"] == header.name:
            runs[-1].append(title)
        elif title["rule"] in outer:
            runs.append([])
    return runs


def _goes_back(before: str, after: str) -> bool:
    """Only figures count: letters may be Roman numerals, or stand in any order after a figure."""
    earlier, later = ([int(n) for n in re.findall("[0-9]{1,9}", one)] for one in (before, after))
    return bool(later) and later < earlier
