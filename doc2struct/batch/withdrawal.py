"""Takes the rows that are to be replaced out of their shards."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from doc2struct.batch.ledger import INTERRUPTED, Entry, Ledger, Record, Revision
from doc2struct.batch.output import Output, shard_name

_WITHDRAWN = f"{INTERRUPTED}: it was partial, and --retry has not finished it yet"


class Withdrawal:
    def __init__(self, output: Output) -> None:
        self._output = output
        self._removals: dict[int, _Removal] = defaultdict(_Removal)

    def add(self, path: str, entry: Entry, record: Record | None) -> None:
        """One partial document of the input that is known by `path`, or else the whole entry."""
        self._removals[entry.shard].add(path, entry, record)

    def carry_out(self, check_stop: Callable[[], None]) -> None:
        # In rising order, so that a move is on record for as long as any of the moved rows are.
        for shard, removal in sorted(self._removals.items()):
            from doc2struct.batch.parquet import revise_shard  # most runs have no need of it

            change = partial(revise_shard, revise=removal.revise, check_stop=check_stop)
            self._output.storage.update(shard_name(shard), change)
            for entry in removal.reopened:
                entry.trouble = tuple(removal.reopen(entry, record) for record in entry.trouble)
            self._output.forget(removal.paths, partial(removal.removes, shard))


class _Removal:
    """What is to leave one shard."""

    def __init__(self) -> None:
        self.paths: set[str] = set()
        self.reopened: list[Entry] = []
        self._versions: set[tuple[str, tuple[int, str]]] = set()
        self._documents: set[tuple[str, str]] = set()

    def add(self, path: str, entry: Entry, record: Record | None) -> None:
        self.paths.add(path)
        if record is None:
            self._versions.add((entry.path, entry.version))
        else:
            self._documents.add((entry.path, record.suffix))
            if not self.reopened or self.reopened[-1] is not entry:
                self.reopened.append(entry)

    def removes(self, shard: int, entry: Entry) -> bool:
        return entry.shard == shard and (entry.path, entry.version) in self._versions

    def reopen(self, entry: Entry, record: Record) -> Record:
        if record.status == "partial" and (entry.path, record.suffix) in self._documents:
            return replace(record, status="failed", rows=0, problems=(_WITHDRAWN,))
        return record

    def revise(self, ledger: Ledger) -> Revision:
        return [
            None
            if (entry.path, entry.version) in self._versions
            else [self.reopen(entry, record) for record in records]
            for entry, records in zip(ledger.entries, ledger.records, strict=True)
        ]
