"""Rows as callers get them: a list of dicts or an Arrow table, with a status and problems."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import orjson
import pyarrow as pa

from doc2struct._fast.rows.batch import RowBatch
from doc2struct._fast.rows.dicts import template_of
from doc2struct.conversion import convert
from doc2struct.documents import Document, Outcome, Status
from doc2struct.rules import Rules
from doc2struct.schema import DOCUMENT_FIELDS, row_schema
from doc2struct.workspace import reused


class Rows(list[dict[str, Any]]):
    """A list of rows. `status` is "ok", "partial" or "empty"; `problems` say what was lost."""

    def __init__(self, rows: Iterable[dict[str, Any]] = ()) -> None:
        super().__init__(rows)
        self.status: Status = "ok"
        self.problems: list[str] = []


class _Batches(dict[int, RowBatch]):
    def __missing__(self, rule_column_count: int) -> RowBatch:
        return self.setdefault(rule_column_count, RowBatch(rule_column_count))


def empty_batch(rules: Rules) -> RowBatch:
    """This thread's own batch, which the next call empties again."""
    batch = reused(_Batches)[len(rules.columns)]
    batch.clear()
    return batch


@lru_cache(maxsize=64)
def row_template(rule_columns: tuple[str, ...]) -> dict[str, Any]:
    return template_of(row_schema(rule_columns).names)


def as_rows(batch: RowBatch, template: dict[str, Any], status: Status, problems: list[str]) -> Rows:
    rows = Rows()
    batch.to_dicts(template, rows)
    rows.status, rows.problems = status, list(problems)
    return rows


def document_values(outcome: Outcome) -> dict[str, Any]:
    """All of a document's columns, None where unknown."""
    return {field.name: outcome.columns.get(field.name) for field in DOCUMENT_FIELDS}


def convert_to_dicts(document: Document, rules: Rules, *, labelled: bool) -> tuple[Rows, Outcome]:
    """A document's rows; with `labelled`, each also has the document's columns."""
    batch = empty_batch(rules)
    outcome = convert(document, rules, batch)
    template = row_template(rules.columns)
    if labelled:
        template = template | document_values(outcome)
    return as_rows(batch, template, outcome.status, outcome.problems), outcome


@lru_cache(maxsize=64)
def result_schema(
    rule_columns: tuple[str, ...], status: Status, problems: tuple[str, ...] = ()
) -> pa.Schema:
    metadata = {"status": status, "problems": orjson.dumps(problems)}
    return row_schema(rule_columns).with_metadata(metadata)
