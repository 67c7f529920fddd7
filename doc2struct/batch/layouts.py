"""What a shard's rows are: a document's own rows, or one row with its Markdown."""

from typing import Any, Protocol

import pyarrow as pa

from doc2struct import conversion, schema
from doc2struct._fast.rows.batch import RowBatch
from doc2struct.batch.job import Job
from doc2struct.documents import Document, Outcome
from doc2struct.labels import labels
from doc2struct.results import convert_to_dicts
from doc2struct.rules import Rules
from doc2struct.workspace import LARGE_DOCUMENT

DOCUMENT_BYTES = 2048  # what holding a document's columns costs, at its peak
PIECE_BYTES = 1 << 20  # rows become Arrow while they are still in the processor's cache
CIK_BYTES = 8
# Rows only point at their document's strings, so the writer need not hash each row's copy.
LABEL_FIELDS = [
    field.with_type(pa.dictionary(pa.int32(), field.type)) if field.type == pa.string() else field
    for field in schema.DOCUMENT_FIELDS
]


class Buffer(Protocol):
    """Converted documents that wait to become a row group."""

    @property
    def nbytes(self) -> int: ...

    def convert(self, document: Document) -> Outcome: ...

    def take(self) -> pa.Table: ...


def buffer_for(job: Job) -> Buffer:
    if job.header.layout == "markdown":
        return MarkdownBuffer(job.rules, job.header.include_redundant)
    return RowBuffer(job.rules)


class RowBuffer:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._schema = schema.row_schema(rules.columns)
        self._rows = RowBatch(len(rules.columns))
        self._pieces: list[pa.RecordBatch] = []
        self._outcomes: list[Outcome] = []
        self.nbytes = 0

    def convert(self, document: Document) -> Outcome:
        if (before := self._rows.nbytes) > PIECE_BYTES:
            self._export()
            before = 0
        outcome = conversion.convert(document, self._rules, self._rows)
        self._outcomes.append(outcome)
        # Each row has a copy of the CIKs, and a filing may name thousands.
        ciks = outcome.rows * len(outcome.columns.get("ciks", ())) * CIK_BYTES
        self.nbytes += self._rows.nbytes - before + DOCUMENT_BYTES + ciks
        return outcome

    def take(self) -> pa.Table:
        self._export()
        columns = pa.Table.from_batches(self._pieces).columns
        columns += labels(self._outcomes, LABEL_FIELDS)
        rows = pa.Table.from_arrays(columns, schema=pa.schema([*self._schema, *LABEL_FIELDS]))
        self._pieces, self._outcomes, self.nbytes = [], [], 0
        return rows

    def _export(self) -> None:
        self._pieces.append(self._rows.to_arrow(self._schema))
        if self._rows.nbytes > LARGE_DOCUMENT:
            self._rows = RowBatch(len(self._rules.columns))  # gives its memory back
        self._rows.clear()


class MarkdownBuffer:
    def __init__(self, rules: Rules, include_redundant: bool) -> None:
        self._rules = rules
        self._include_redundant = include_redundant
        self._schema = pa.schema([*schema.DOCUMENT_FIELDS, pa.field("markdown", pa.string())])
        self._documents: list[dict[str, Any]] = []
        self.nbytes = 0

    def convert(self, document: Document) -> Outcome:
        from doc2struct.render.markdown import convert_standardized_text_to_markdown

        rows, outcome = convert_to_dicts(document, self._rules, labelled=False)
        text = convert_standardized_text_to_markdown(
            rows, include_redundant=self._include_redundant
        )
        if text:
            self._documents.append(outcome.columns | {"markdown": text})
            self.nbytes += len(text) + DOCUMENT_BYTES
        elif outcome.status == "ok":
            outcome.status = "empty"
        outcome.rows = 1 if text else 0
        return outcome

    def take(self) -> pa.Table:
        documents, self._documents, self.nbytes = self._documents, [], 0
        return pa.Table.from_pylist(documents, self._schema)
