"""An output's shards, as far as their ledgers have been read."""

import re
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

from doc2struct.batch.ledger import Citation, Entry, Footer, Header, Ledger, Record, damaged
from doc2struct.batch.storage import Storage
from doc2struct.errors import OutputError

_SHARD_NAME = re.compile(r"shard-(\d{6,})\.parquet")
FOOTER_GUESS = 256 << 10
TRAILER = 8  # a parquet file ends with its footer's length and four letters
READERS = 8
CACHED_SHARDS = 16


def shard_name(number: int) -> str:
    return f"shard-{number:06}.parquet"


def shard_number(name: str) -> int | None:
    found = _SHARD_NAME.fullmatch(name)
    return int(found[1]) if found else None


def read_footer(storage: Storage, number: int) -> Footer | None:
    name, size = shard_name(number), FOOTER_GUESS
    place = f"{storage.location}/{name}"
    while (tail := storage.tail(name, size)) is not None:
        needed = int.from_bytes(tail[-TRAILER:-4], "little") + TRAILER
        if needed > len(tail) == size and tail.endswith(b"PAR1"):
            size = needed
            continue
        # Imported here, since a first run's supervisor has no need of pyarrow.
        from doc2struct.batch.parquet import key_values

        try:
            return Footer(key_values(tail), place)
        except (OSError, ValueError) as error:
            raise damaged(place, error) from None
    return None


def read_footers(storage: Storage) -> Iterator[tuple[int, Footer]]:
    # A listing can miss a shard that appears meanwhile and yet show the next one.
    listed = map(shard_number, storage.names())
    end = max((number + 1 for number in listed if number is not None), default=0)
    with ThreadPoolExecutor(READERS) as pool:
        for start in range(0, end, READERS):
            numbers = range(start, min(start + READERS, end))
            footers = pool.map(lambda number: read_footer(storage, number), numbers)
            yield from ((n, footer) for n, footer in zip(numbers, footers, strict=True) if footer)


class Output:
    """Knows every input in an output by its present path. Callers take turns."""

    def __init__(self, storage: Storage, header: Header, on_own: Callable[[Ledger], None]) -> None:
        self.storage = storage
        self.header = header
        self.inputs: dict[str, list[Entry]] = {}
        self.headers: dict[int, Header] = {}
        self.homes: dict[str, str] = {}  # the path of each input whose name is not its path
        self.arrow_schema: bytes | None = None  # of the shards that were there at the start
        self.next_number = 0
        self.first_new = 0  # the shards from this one on came after the run had started
        self._rivals: set[int] = set()  # of those, all that we did not see our workers publish
        self._on_own = on_own
        self._stored_records = lru_cache(CACHED_SHARDS)(self._read_records)

    def load(self, check_stop: Callable[[], None]) -> None:
        for number, footer in read_footers(self.storage):
            check_stop()
            self.arrow_schema = self.arrow_schema or footer.arrow_schema
            self._add(number, footer.header, footer.entries())
        self.first_new = self.next_number

    def catch_up(self) -> None:
        while footer := read_footer(self.storage, self.next_number):
            self._rivals.add(self.next_number)
            self._add(self.next_number, footer.header, footer.entries())
            if footer.header.run == self.header.run:  # published, but the answer was lost
                self._on_own(footer.ledger())

    def add_own(self, number: int, ledger: Ledger) -> None:
        self._add(number, ledger.header, ledger.entries)
        self._on_own(ledger)

    def records(self, entries: Iterable[Entry]) -> Iterator[tuple[Citation, Record]]:
        """The stored records of these entries, each with the way to cite it."""
        for shard, path in dict.fromkeys((entry.shard, entry.path) for entry in entries):
            for record in self._stored_records(shard).get(path, ()):
                yield (shard, record.suffix), record

    @property
    def has_rivals(self) -> bool:
        return bool(self._rivals)

    def rivals_of(self, entry: Entry) -> list[Entry]:
        """What others have published of the same input since this run started."""
        known = self.inputs.get(entry.path, []) + self.inputs.get(entry.moved_from or "", [])
        return [other for other in known if other.shard in self._rivals]

    def forget(self, paths: Iterable[str], gone: Callable[[Entry], bool]) -> None:
        """Take note of entries that were taken out of their shards."""
        self._stored_records.cache_clear()
        for path in paths:
            entries = self.inputs.pop(path)
            if kept := [entry for entry in entries if not gone(entry)]:
                self.inputs[path] = kept
            for name in {entry.name for entry in entries} - {entry.name for entry in kept}:
                self.homes.pop(name, None)

    def _add(self, number: int, header: Header, entries: list[Entry]) -> None:
        self._check_shape(header)
        self.headers[number] = header
        self.next_number = number + 1
        for entry in entries:
            entry.shard = number
            known = self.inputs.setdefault(entry.path, [])
            if entry.moved_from:
                known[:0] = self._take_moved(entry.moved_from, entry)
                self.homes.pop(entry.name, None)
            if entry.alias:
                self.homes[entry.alias] = entry.path
            known.append(entry)

    def _take_moved(self, old_path: str, entry: Entry) -> list[Entry]:
        old = self.inputs.get(old_path)
        return self.inputs.pop(old_path) if old and old[-1].name == entry.name else []

    def _check_shape(self, header: Header) -> None:
        if header.shape != self.header.shape:
            theirs, ours = _describe(header), _describe(self.header)
            ours = "other rules of the same name" if ours == theirs else ours
            raise OutputError(
                f"{self.storage.location} was made with {theirs}, and this run has {ours}. "
                "Carry on as it was made, or give another --out, or delete it to start afresh"
            )

    def _read_records(self, shard: int) -> dict[str, list[Record]]:
        by_path: dict[str, list[Record]] = {}
        if footer := read_footer(self.storage, shard):
            for entry, records in zip(footer.entries(), footer.records(), strict=True):
                by_path.setdefault(entry.path, []).extend(records)
        return by_path


def _describe(header: Header) -> str:
    layout = " --format markdown" if header.layout == "markdown" else ""
    return f"--rules {header.rules}{layout}{' --include-redundant' * header.include_redundant}"
