"""The columns that each row takes from its document, in the form that is quickest to write."""

from collections.abc import Iterator, Sequence

import pyarrow as pa
from pyarrow._compute import call_function  # `pyarrow.compute` takes 35 ms to wrap it

from doc2struct.documents import Outcome
from doc2struct.schema import DOCUMENT_FIELDS

_CIK_BYTES = 8
_CODED = pa.dictionary(pa.int32(), pa.string())
# Rows only point at their document's strings, so the writer need not hash each row's copy.
LABEL_FIELDS = [f.with_type(_CODED) if f.type == pa.string() else f for f in DOCUMENT_FIELDS]


def labels(outcomes: Sequence[Outcome]) -> Iterator[pa.Array]:
    """An array for each of LABEL_FIELDS. `outcomes` are in the order of the rows."""
    outcomes = [outcome for outcome in outcomes if outcome.rows]
    owners = b"".join([n.to_bytes(4, "little") * one.rows for n, one in enumerate(outcomes)])
    indices = pa.Array.from_buffers(pa.int32(), len(owners) // 4, [None, pa.py_buffer(owners)])
    documents = [outcome.columns for outcome in outcomes]
    known = set().union(*documents)
    for field in LABEL_FIELDS:
        if (name := field.name) in known:
            values = pa.array([columns.get(name) for columns in documents], field.type)
            yield call_function("take", [values, indices])
        else:
            yield pa.nulls(len(indices), field.type)


def listed_bytes(outcome: Outcome) -> int:
    """What a document's CIKs take, of which each row has a copy. A filing may name thousands."""
    return outcome.rows * len(outcome.columns.get("ciks", ())) * _CIK_BYTES
