"""Instructions as Arrow tables and lists of dicts, both ways."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import orjson
import pyarrow as pa

from doc2struct._fast.core.foreign import read_records
from doc2struct._fast.core.instructions import Instructions
from doc2struct._fast.rows.dicts import template_of
from doc2struct._fast.rows.runs import RunRecords
from doc2struct.errors import InputError
from doc2struct.schema import INSTRUCTION_FIELDS

InstructionsLike: TypeAlias = "Instructions | Iterable[Mapping[str, Any]] | pa.Table"

_TEMPLATE = template_of(field.name for field in INSTRUCTION_FIELDS)


def instructions_to_arrow(instructions: Instructions) -> pa.Table:
    metadata = {"problems": orjson.dumps(instructions.problems)}
    if instructions.doc_type:
        metadata["doc_type"] = instructions.doc_type.encode()
    records = RunRecords(instructions, range(len(instructions)))
    return pa.Table.from_batches([records.to_arrow(pa.schema(INSTRUCTION_FIELDS, metadata))])


def instructions_to_dicts(
    instructions: Instructions, chosen: Iterable[int]
) -> list[dict[str, Any]]:
    return RunRecords(instructions, chosen).to_dicts(_TEMPLATE)


def as_instructions(given: InstructionsLike) -> Instructions:
    if isinstance(given, Instructions):
        return given
    instructions = Instructions()
    try:
        if hasattr(given, "__arrow_c_stream__"):
            table = pa.table(given)
            read_records(table.to_pylist(), instructions)
            metadata = table.schema.metadata or {}
            instructions.doc_type = metadata.get(b"doc_type", b"").decode() or None
            instructions.problems = list(map(str, orjson.loads(metadata.get(b"problems", b"[]"))))
        else:
            read_records(list(given), instructions)
    except InputError as error:
        error.source = "<instructions>"
        raise
    except (TypeError, ValueError) as error:
        cause = f"expected a list of dicts or an Arrow table: {error}"
        raise InputError("bad_instructions", cause, "<instructions>") from None
    return instructions
