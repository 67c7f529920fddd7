"""What every renderer needs of rows, in whichever form the caller holds them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

import orjson

Row = Mapping[str, Any]


def as_dicts(rows: Iterable[Row], needed: Sequence[str] = ()) -> Sequence[Row]:
    """Accept an Arrow table too, which iterates over its columns. Of those, take the `needed`."""
    if needed and hasattr(rows, "column_names") and hasattr(rows, "select"):
        rows = rows.select([name for name in needed if name in rows.column_names])
    if hasattr(rows, "to_pylist"):
        rows = rows.to_pylist()
    return rows if isinstance(rows, list) else list(rows)


def by_document(rows: Iterable[Row]) -> list[Sequence[Row]]:
    """Split a container's rows, which carry a `source`, into its documents."""
    rows = as_dicts(rows)
    if not rows or "source" not in rows[0]:
        return [rows]
    return [list(group) for _, group in groupby(rows, lambda row: row.get("source"))]


def as_json_lines(rows: Iterable[Row]) -> bytes:
    """One JSON object a row, with dates in ISO 8601."""
    return b"".join([orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in as_dicts(rows)])
