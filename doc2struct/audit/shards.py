"""Audits the documents in shards."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import pyarrow as pa
import pyarrow.parquet as pq

from doc2struct.audit.checks import checked
from doc2struct.audit.findings import Finding, Verdict, findings_of_status
from doc2struct.audit.groups import LABELS, Audited, Group, RulesOf
from doc2struct.batch import machine
from doc2struct.batch.ledger import damaged
from doc2struct.batch.listing import InputFile
from doc2struct.batch.status import Survey
from doc2struct.schema import DOCUMENT_FIELDS
from doc2struct.sources import Selection

MOST_THREADS = 4  # Python's share of the work leaves nothing to gain from more
# The columns that no check reads.
_UNREAD = {
    *"level parent src links page_end offset header_rows preamble postamble footnotes".split(),
    *(field.name for field in DOCUMENT_FIELDS if field.name not in LABELS),
}


def verdicts_on_shards(
    folder: str, shards: dict[int, InputFile], rules_of: RulesOf, selection: Selection
) -> Iterator[Verdict]:
    partials: dict[str, list[Finding]] = {}
    for source, record, shard in Survey(folder).documents():
        is_told = shard in shards and record.status != "ok"
        if is_told and selection.admits({"doc_type": record.doc_type or ""}):
            told = findings_of_status(record.status, record.problems)
            if record.rows:
                partials[source] = told
            elif told:
                yield source, told
    for document in _checked_in_threads(_row_groups(shards.values()), rules_of):
        if not selection.filters or selection.admits({"doc_type": document.doc_type or ""}):
            yield document.source, document.findings + partials.pop(document.source, [])


def _row_groups(shards: Iterable[InputFile]) -> Iterator[pa.Table]:
    """A document's rows are never split between two."""
    for shard in shards:
        with shard.open() as opened:
            try:
                file = pq.ParquetFile(opened)
                columns = [name for name in file.schema_arrow.names if name not in _UNREAD]
                for number in range(file.num_row_groups):
                    yield file.read_row_group(number, columns, use_threads=False)
            except (OSError, ValueError) as error:
                raise damaged(shard.path, error) from None


def _checked_in_threads(groups: Iterator[pa.Table], rules_of: RulesOf) -> Iterator[Audited]:
    threads = min(MOST_THREADS, machine.usable_cores())
    under_way: deque[Future[Group]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for rows in groups:
            under_way.append(pool.submit(checked, rows, rules_of))
            if len(under_way) >= threads:
                yield from under_way.popleft().result().documents
        for left in under_way:
            yield from left.result().documents
