"""Instructions as Arrow tables and lists of dicts, both ways."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import orjson
import pyarrow as pa

from doc2struct._fast.core.instructions import Instructions
from doc2struct._fast.rows.dicts import template_of
from doc2struct._fast.rows.foreign import write_records
from doc2struct._fast.rows.intake import records_from_arrow, records_from_dicts
from doc2struct._fast.rows.runs import records_of
from doc2struct.errors import InputError
from doc2struct.schema import INSTRUCTION_FIELDS

InstructionsLike: TypeAlias = "Instructions | Iterable[Mapping[str, Any]] | pa.Table"

_TEMPLATE = template_of(field.name for field in INSTRUCTION_FIELDS)
_SOURCE = "<instructions>"
_WIDER = {
    pa.string(): pa.large_string(),
    pa.float32(): pa.float64(),
    pa.list_(pa.float32()): pa.large_list(pa.float64()),
}
_WIDE_TYPES = {field.name: _WIDER.get(field.type, pa.int64()) for field in INSTRUCTION_FIELDS}


def instructions_to_arrow(instructions: Instructions) -> pa.Table:
    metadata = {"problems": orjson.dumps(instructions.problems)}
    if instructions.doc_type:
        metadata["doc_type"] = instructions.doc_type.encode()
    records = records_of(instructions, range(len(instructions)))
    return pa.Table.from_batches([records.to_arrow(pa.schema(INSTRUCTION_FIELDS, metadata))])


def instructions_to_dicts(instructions: Instructions, chosen: range) -> list[dict[str, Any]]:
    return records_of(instructions, chosen).to_dicts(_TEMPLATE)


def as_instructions(given: InstructionsLike) -> Instructions:
    if isinstance(given, Instructions):
        return given
    if not isinstance(given, Iterable) and not hasattr(given, "__arrow_c_stream__"):
        raise _refusal(f"expected a list of dicts or an Arrow table, not {type(given).__name__}")
    instructions = Instructions()
    try:
        if hasattr(given, "__arrow_c_stream__"):
            _read_table(given if isinstance(given, pa.Table) else pa.table(given), instructions)
        else:
            write_records(records_from_dicts(list(given)), instructions)
    except InputError as error:
        error.source = _SOURCE
        raise
    except (TypeError, ValueError) as error:
        raise _refusal(str(error)) from None
    return instructions


def _refusal(cause: str) -> InputError:
    return InputError("bad_instructions", cause, _SOURCE)


def _read_table(table: pa.Table, out: Instructions) -> None:
    names = table.column_names
    if len(table) and "text" not in names and "src" not in names:
        raise ValueError("the table has neither `text` nor `src`")
    arrays = {
        name: _widened(column, name)
        for name, column in zip(names, table.columns, strict=True)
        if name in _WIDE_TYPES and column.null_count < len(column)
    }
    write_records(records_from_arrow(arrays, len(table)), out)
    metadata = table.schema.metadata or {}
    out.doc_type = metadata.get(b"doc_type", b"").decode() or None
    out.problems = list(map(str, orjson.loads(metadata.get(b"problems", b"[]"))))


def _widened(column: pa.ChunkedArray, name: str) -> pa.Array:
    """One valid array, of the type that the native code reads for this column."""
    try:
        array = column.combine_chunks()
        if name in ("block", "line"):  # ids of any kind will do
            array = array.dictionary_encode().indices
        array = array.cast(_WIDE_TYPES[name])
        array.validate(full=True)
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError, pa.ArrowTypeError) as error:
        raise ValueError(f"`{name}`: {error}") from None
    if name == "bbox" and array.flatten().null_count:
        raise ValueError("`bbox` must hold four numbers")
    return array
