"""The columns that each row takes from its document."""

from collections.abc import Iterable, Iterator, Sequence

import pyarrow as pa
from pyarrow._compute import call_function  # `pyarrow.compute` takes 35 ms to wrap it

from doc2struct.documents import Outcome


def labels(outcomes: Sequence[Outcome], fields: Iterable[pa.Field]) -> Iterator[pa.Array]:
    """An array for each field. `outcomes` are in the order of the rows."""
    outcomes = [outcome for outcome in outcomes if outcome.rows]
    owners = b"".join([n.to_bytes(4, "little") * one.rows for n, one in enumerate(outcomes)])
    indices = pa.Array.from_buffers(pa.int32(), len(owners) // 4, [None, pa.py_buffer(owners)])
    documents = [outcome.columns for outcome in outcomes]
    known = set().union(*documents)
    for field in fields:
        if (name := field.name) in known:
            values = pa.array([columns.get(name) for columns in documents], field.type)
            yield call_function("take", [values, indices])
        else:
            yield pa.nulls(len(indices), field.type)
