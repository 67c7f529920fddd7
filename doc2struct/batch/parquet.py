"""How shards are written as parquet, and written again without some of their documents."""

import base64
from collections.abc import Callable, Iterable, Iterator
from typing import BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

from doc2struct.batch.ledger import ARROW_SCHEMA_KEY, Footer, Ledger, Revision

# A dictionary of these columns' values would cost time and save nothing.
VARIED = {"id", "text", "preamble", "postamble", "parent", "page", "page_end", "offset", "markdown"}
# Their least and greatest values let a reader pass over row groups.
FILTERED_BY = ("source", "cik", "filing_date")
VALUES_AT_A_TIME = 8192


class ShardFile:
    """A parquet file that ends with a ledger."""

    def __init__(self, file: BinaryIO, schema: pa.Schema) -> None:
        self._writer = pq.ParquetWriter(
            file,
            schema,
            compression="zstd",
            compression_level=1,
            write_batch_size=VALUES_AT_A_TIME,
            use_dictionary=[
                field.name
                for field in schema
                if field.name not in VARIED and not pa.types.is_nested(field.type)
            ],
            write_statistics=[name for name in FILTERED_BY if name in schema.names],
            store_schema=False,
        )
        stored = base64.b64encode(_without_dictionaries(schema).serialize())
        self._writer.add_key_value_metadata({ARROW_SCHEMA_KEY: stored})

    def write(self, rows: pa.Table) -> None:
        if rows.num_rows:  # Hugging Face datasets fails on an empty row group
            self._writer.write_table(rows, row_group_size=rows.num_rows)

    def close(self, ledger: Ledger) -> None:
        self._writer.add_key_value_metadata(ledger.to_footer())
        self._writer.close()


def _without_dictionaries(schema: pa.Schema) -> pa.Schema:
    """The schema that readers get. They would take the writer's dictionaries for categories."""
    return pa.schema(
        field.with_type(field.type.value_type) if pa.types.is_dictionary(field.type) else field
        for field in schema
    )


def stored_schema(arrow_schema: bytes) -> pa.Schema:
    return pa.ipc.read_schema(pa.py_buffer(base64.b64decode(arrow_schema)))


def conformed(rows: pa.Table, schema: pa.Schema) -> pa.Table:
    """Rows with an output's own columns, though an upgrade has changed those of its preset."""
    if rows.schema.names == schema.names:
        return rows
    names = set(rows.schema.names)
    columns = [rows[f.name] if f.name in names else pa.nulls(len(rows), f.type) for f in schema]
    return pa.Table.from_arrays(columns, schema.names)


def key_values(tail: bytes) -> dict[bytes, bytes]:
    """The metadata of a file, given its last bytes."""
    return pq.read_metadata(pa.BufferReader(tail)).metadata or {}


def revise_shard(
    old: BinaryIO,
    new: BinaryIO,
    revise: Callable[[Ledger], Revision],
    check_stop: Callable[[], None] = lambda: None,
) -> bool:
    """Copy a shard with the changes that `revise` asks for, unless there are none."""
    source = pq.ParquetFile(old, pre_buffer=False)
    ledger = Footer(source.metadata.metadata, "a shard").ledger()
    revision = revise(ledger)
    if revision == ledger.records:
        return False
    copy = ShardFile(new, source.schema_arrow.remove_metadata())
    groups = (source.read_row_group(n, use_threads=False) for n in range(source.num_row_groups))
    for rows in _kept(groups, ledger.rows_kept(revision)):
        check_stop()
        copy.write(rows)
    copy.close(ledger.revised(revision))
    return True


def _kept(groups: Iterable[pa.Table], documents: Iterator[tuple[int, bool]]) -> Iterator[pa.Table]:
    left, keep = 0, False  # of the document at hand
    for group in groups:
        runs: list[list[int]] = [[0, 0]]
        start = 0
        while start < group.num_rows:
            while not left:
                left, keep = next(documents)
            length = min(left, group.num_rows - start)
            if keep and runs[-1][1] == start:
                runs[-1][1] += length
            elif keep:
                runs.append([start, start + length])
            start, left = start + length, left - length
        yield pa.concat_tables(group.slice(first, end - first) for first, end in runs)
