"""What became of every document in an output, from the shards' ledgers alone."""

import os
from collections.abc import Iterator
from itertools import islice, starmap
from typing import Any

import pyarrow as pa

from doc2struct.batch.ledger import Citation, Entry, Header, Record, covered_units, covers_all
from doc2struct.batch.output import read_footers, shard_name
from doc2struct.batch.storage import storage_at
from doc2struct.errors import OutputError

SCHEMA = pa.schema(
    [
        ("source", pa.string()),
        ("status", pa.string()),
        ("problems", pa.list_(pa.string())),
        ("rows", pa.int64()),
        ("format", pa.string()),
        ("preset", pa.string()),
        ("doc_type", pa.string()),
        ("form", pa.string()),
        ("shard", pa.string()),
    ]
)
_RECORD_COLUMNS = SCHEMA.names[1:-1]
CHUNK_DOCUMENTS = 50_000

Found = tuple[str, Record, int]  # a source, its record, and that record's shard


class Survey:
    """An output's ledgers, read for a report."""

    def __init__(self, out: str | os.PathLike[str]) -> None:
        self._storage = storage_at(os.fspath(out))
        self.headers: dict[int, Header] = {}
        self._void: set[tuple[str, Citation]] = set()
        inputs: dict[str, list[Entry]] = {}
        for shard, footer in read_footers(self._storage):
            self.headers[shard] = footer.header
            for entry in footer.entries():
                inputs.setdefault(entry.name, []).append(entry)
                self._void.update((entry.name, citation) for citation in entry.redone)
        if not self.headers:
            raise OutputError(f"{os.fspath(out)} holds no shards")
        self.inputs = len(inputs)
        self.unfinished = [name for name, entries in inputs.items() if _is_unfinished(entries)]
        self._doubtful = {name for name, entries in inputs.items() if _may_repeat(entries)}

    def documents(self) -> Iterator[Found]:
        """Each document once, with the record that counts."""
        converted: set[str] = set()
        waiting: dict[str, Found] = {}  # without rows, so a later shard may know better
        for name, record, shard in self._records():
            source = name + record.suffix
            if name not in self._doubtful:
                yield source, record, shard
            elif record.status not in ("skipped", "failed"):
                converted.add(source)
                yield source, record, shard
            elif (name, (shard, record.suffix)) not in self._void and (
                source not in waiting or record.rank >= waiting[source][1].rank
            ):
                waiting[source] = source, record, shard
        yield from (found for source, found in waiting.items() if source not in converted)

    def _records(self) -> Iterator[Found]:
        for shard, footer in read_footers(self._storage):
            if shard in self.headers:  # else it came after the first look
                for entry, records in zip(footer.entries(), footer.records(), strict=True):
                    yield from ((entry.name, record, shard) for record in records)


def _is_unfinished(entries: list[Entry]) -> bool:
    """Whether a run stopped inside the input."""
    if entries[0].is_simply_done:
        return False
    covered = covered_units(entries)
    return any(covered) and not covers_all(covered, entries)


def _may_repeat(entries: list[Entry]) -> bool:
    """Whether a document of the input may be on record twice."""
    return len(entries) > 1 and any(e.trouble or e.left_out or e.only_noise for e in entries)


def describe(source: str, record: Record, shard: int) -> dict[str, Any]:
    """A document as a row of SCHEMA."""
    fields = {name: getattr(record, name) for name in _RECORD_COLUMNS}
    return {"source": source, **fields, "shard": shard_name(shard)}


def batch_status(out: str | os.PathLike[str]) -> pa.Table:
    """A table with one row for each document of an output, whatever became of it."""
    documents = starmap(describe, Survey(out).documents())
    chunks = iter(lambda: list(islice(documents, CHUNK_DOCUMENTS)), [])
    return pa.Table.from_batches([pa.RecordBatch.from_pylist(c, SCHEMA) for c in chunks], SCHEMA)
