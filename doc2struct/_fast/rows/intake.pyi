from typing import Any

import pyarrow as pa

from doc2struct._fast.rows.runs import RunRecords

def records_from_dicts(dicts: list[Any]) -> RunRecords: ...
def records_from_arrow(arrays: dict[str, pa.Array], count: int) -> RunRecords: ...
