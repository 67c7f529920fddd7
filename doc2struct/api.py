"""The calls that turn documents into instructions and rows."""

import warnings
from collections.abc import Callable, Iterator

import pyarrow as pa

from doc2struct import conversion
from doc2struct._fast.core.instructions import Instructions
from doc2struct._fast.rows.batch import RowBatch
from doc2struct.documents import Document, Format, Outcome, Status
from doc2struct.errors import InputError, PartialResultWarning
from doc2struct.inputs import Data, Source, document_of, items_of
from doc2struct.interchange import InstructionsLike, as_instructions
from doc2struct.results import (
    Rows,
    as_rows,
    convert_to_dicts,
    empty_batch,
    result_schema,
    row_template,
)
from doc2struct.rules import Rules, RulesLike, load_rules
from doc2struct.schema import DOCUMENT_FIELDS
from doc2struct.workspace import release_after

BATCH_BYTES = 32 << 20


def parse(source: Source, rules: RulesLike = None) -> Rows:
    """The rows of a path, bytes or a binary file, whatever its format, as dicts.

    A submission, archive or folder gives all its documents, each row with its document's columns.
    """
    loaded = load_rules(rules)
    name, items = items_of(source)
    if isinstance(items, Document):
        rows = _rows_of(items, loaded)
    else:
        rows = Rows()

        def add(document: Document) -> Outcome:
            own, outcome = convert_to_dicts(document, loaded, labelled=True)
            rows.extend(own)
            return outcome

        rows.status, rows.problems = _convert_all(items, add)
    _warn(name, rows.problems)
    return rows


def parse_arrow(source: Source, rules: RulesLike = None) -> pa.Table:
    """The rows of `parse` as a pyarrow.Table, with `status` and `problems` as schema metadata."""
    loaded = load_rules(rules)
    name, items = items_of(source)
    if isinstance(items, Document):
        batch = empty_batch(loaded)
        instructions, _ = conversion.append_rows(items, loaded, batch)
        status, problems = conversion.status_of(instructions, len(batch)), instructions.problems
        schema = result_schema(loaded.columns, status, tuple(problems))
        table = pa.Table.from_batches([batch.to_arrow(schema)], schema)
    else:
        table, problems = _container_to_arrow(items, loaded)
    _warn(name, problems)
    return table


def parse_html(data: Data, rules: RulesLike = None) -> Rows:
    """The rows of an HTML document, given as its content or as an os.PathLike."""
    return _parse_as("html", data, rules)


def parse_pdf(data: Data, rules: RulesLike = None) -> Rows:
    """The rows of a PDF, given as its bytes or as an os.PathLike."""
    return _parse_as("pdf", data, rules)


def parse_text(data: Data, rules: RulesLike = None) -> Rows:
    """The rows of plain text, given as its content or as an os.PathLike."""
    return _parse_as("text", data, rules)


def parse_partialsgml(data: Data, rules: RulesLike = None) -> Rows:
    """The rows of text with EDGAR's tags in it, given as its content or as an os.PathLike."""
    return _parse_as("partialsgml", data, rules)


def convert_html_to_instructions(data: Data, rules: RulesLike = None) -> Instructions:
    """The first step of `parse_html`: styled runs of text with their places."""
    return _read_as("html", data, rules)


def convert_pdf_to_instructions(data: Data, rules: RulesLike = None) -> Instructions:
    """The first step of `parse_pdf`: styled runs of text with their places."""
    return _read_as("pdf", data, rules)


def convert_text_to_instructions(data: Data, rules: RulesLike = None) -> Instructions:
    """The first step of `parse_text`: styled runs of text with their places."""
    return _read_as("text", data, rules)


def convert_partialsgml_to_instructions(data: Data, rules: RulesLike = None) -> Instructions:
    """The first step of `parse_partialsgml`: styled runs of text with their places."""
    return _read_as("partialsgml", data, rules)


def convert_instructions_to_standardized_text(
    instructions: InstructionsLike, rules: RulesLike = None
) -> Rows:
    """The second step. It also takes a list of dicts or an Arrow table from your own adapter."""
    loaded, given = load_rules(rules), as_instructions(instructions)
    batch = empty_batch(loaded)
    conversion.structure(given, loaded, batch)
    rows = _as_dicts(batch, loaded, given)
    release_after(batch.nbytes)
    _warn("<instructions>", rows.problems)
    return rows


def _parse_as(format: Format, data: Data, rules: RulesLike) -> Rows:
    loaded, document = load_rules(rules), document_of(data, format)
    rows = _rows_of(document, loaded)
    _warn(document.source, rows.problems, depth=2)
    return rows


def _rows_of(document: Document, rules: Rules) -> Rows:
    batch = empty_batch(rules)
    return _as_dicts(batch, rules, conversion.append_rows(document, rules, batch)[0])


def _as_dicts(batch: RowBatch, rules: Rules, instructions: Instructions) -> Rows:
    status = conversion.status_of(instructions, len(batch))
    return as_rows(batch, row_template(rules.columns), status, instructions.problems)


def _read_as(format: Format, data: Data, rules: RulesLike) -> Instructions:
    loaded, document = load_rules(rules), document_of(data, format)
    instructions = Instructions()
    conversion.read(document, loaded, instructions)
    release_after(len(document.data))
    return instructions


def _convert_all(
    items: Iterator[Document | Outcome], convert: Callable[[Document], Outcome]
) -> tuple[Status, list[str]]:
    """A document that fails costs only itself."""
    problems, row_count = [], 0
    for item in items:
        try:
            outcome = convert(item) if isinstance(item, Document) else item
        except InputError as error:
            outcome = Outcome(item.source, "failed", [error.problem])
        row_count += outcome.rows
        if outcome.status in ("partial", "failed"):
            problems += [p.replace(": ", f": {outcome.source}: ", 1) for p in outcome.problems]
    return "partial" if problems else "ok" if row_count else "empty", problems


def _container_to_arrow(
    items: Iterator[Document | Outcome], rules: Rules
) -> tuple[pa.Table, list[str]]:
    from doc2struct.labels import labels  # it loads pyarrow's kernels

    batch, schema = RowBatch(len(rules.columns)), result_schema(rules.columns, "ok")
    labelled = pa.schema([*schema, *DOCUMENT_FIELDS])
    outcomes: list[Outcome] = []
    finished = []

    def flush() -> None:
        columns = [*batch.to_arrow(schema).columns, *labels(outcomes, DOCUMENT_FIELDS)]
        finished.append(pa.RecordBatch.from_arrays(columns, schema=labelled))
        batch.clear()
        outcomes.clear()

    def add(document: Document) -> Outcome:
        if batch.nbytes > BATCH_BYTES:
            flush()
        outcomes.append(conversion.convert(document, rules, batch))
        return outcomes[-1]

    status, problems = _convert_all(items, add)
    flush()
    metadata = result_schema(rules.columns, status, tuple(problems)).metadata
    return pa.Table.from_batches(finished).replace_schema_metadata(metadata), problems


def _warn(name: str, problems: list[str], depth: int = 1) -> None:
    if problems:
        more = f" (and {len(problems) - 1} more problems)" if len(problems) > 1 else ""
        warnings.warn(f"{name}: {problems[0]}{more}", PartialResultWarning, stacklevel=2 + depth)
