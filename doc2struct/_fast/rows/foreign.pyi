from doc2struct._fast.core.instructions import Instructions
from doc2struct._fast.rows.runs import RunRecords

def write_records(records: RunRecords, out: Instructions) -> None: ...
