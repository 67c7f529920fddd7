"""Runs the checks that need only rows."""

import pyarrow as pa

from doc2struct.audit import order, outline, tables, wording
from doc2struct.audit.groups import LABELS, Group, RulesOf
from doc2struct.schema import ROW_FIELDS

TEXT_CHECKS = (wording.check_characters, wording.check_error_pages)
ROW_CHECKS = (
    *TEXT_CHECKS,
    wording.check_confidence,
    wording.check_walls,
    wording.check_repeats,
    order.check_jumps,
    order.check_sentences,
    order.check_endings,
    order.check_page_numbers,
    outline.check_outlines,
    tables.check_tables,
)


def checked(rows: pa.Table, rules_of: RulesOf) -> Group:
    is_markdown = "markdown" in rows.column_names
    group = Group(_as_rows(rows) if is_markdown else rows, rules_of)
    for check in TEXT_CHECKS if is_markdown else ROW_CHECKS:
        check(group)
    return group


def _as_rows(documents: pa.Table) -> pa.Table:
    """Each document's Markdown as its only row."""
    columns = {field.name: pa.nulls(len(documents), field.type) for field in ROW_FIELDS}
    columns.update(id=pa.repeat(0, len(documents)), text=documents["markdown"])
    return pa.table(columns | {name: documents[name] for name in LABELS})
