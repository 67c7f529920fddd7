"""The ledger in a shard's footer. This is a stored format: see docs/shard-format.md.

A field may be added, with a default. Any other change needs a new FORMAT_VERSION, and a reader for
the old one.
"""

import base64
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal

import msgspec
from msgspec import Struct

from doc2struct.compat import zstd
from doc2struct.documents import Outcome, Status
from doc2struct.errors import OutputError

FORMAT_VERSION = 1
HEADER_KEY = "doc2struct"
ENTRIES_KEY = "doc2struct.inputs"
RECORDS_KEY = "doc2struct.documents"
ARROW_SCHEMA_KEY = "ARROW:schema"

# Failures that say nothing of the document itself, so that every run takes them again.
UNREADABLE = "unreadable"
INTERRUPTED = "interrupted"

Layout = Literal["rows", "markdown"]
Span = tuple[int, int, int]  # a range of units: start, stop and step
Citation = tuple[int, str]  # a record, by its shard's number and its suffix

ONE_UNIT: tuple[Span, ...] = ((0, 1, 1),)
_RANKS: dict[Status, int] = {"skipped": 0, "failed": 1, "empty": 2, "partial": 2, "ok": 2}


class Header(Struct, frozen=True):
    format_version: int
    tool_version: str
    run: str
    rules: str  # only to be shown
    fingerprint: str
    layout: Layout
    include_redundant: bool
    types: tuple[str, ...]
    forms: tuple[str, ...]

    @property
    def shape(self) -> tuple[str, Layout, bool]:
        """What must be the same in all the shards of one output."""
        return self.fingerprint, self.layout, self.include_redundant

    def selects_all_of(self, other: "Header") -> bool:
        pairs = (self.types, other.types), (self.forms, other.forms)
        return all(not mine or (theirs and set(theirs) <= set(mine)) for mine, theirs in pairs)


class Record(Struct, array_like=True, gc=False):
    """How one document ended. A shard's records are in the order of its rows."""

    suffix: str  # what its `source` adds to its input's name
    unit: int  # the archive member, or the submission of a concatenated file, that holds it
    status: Status
    rows: int = 0
    problems: tuple[str, ...] = ()
    format: str | None = None
    preset: str | None = None
    doc_type: str | None = None
    form: str | None = None

    def settle(self, outcome: Outcome) -> None:
        self.status, self.rows, self.problems = outcome.status, outcome.rows, (*outcome.problems,)
        column = outcome.columns.get
        self.format, self.preset = column("format"), column("preset")
        self.doc_type, self.form = column("doc_type"), column("form")

    @property
    def code(self) -> str | None:
        return self.problems[0].partition(":")[0] if self.problems else None

    @property
    def rank(self) -> int:
        """Of several records of one document, the one with the highest rank counts."""
        return _RANKS[self.status]


class Entry(Struct, omit_defaults=True, gc=False):
    """What one shard holds of one input. The defaults describe a file of one document."""

    path: str
    size: int
    stamp: str  # the time of modification, or the ETag
    first_stamp: str | None = None  # if the same content was first seen with another stamp
    alias: str | None = None  # what its rows' `source` starts with, if not with the path
    target: str | None = None  # where the path leads, if it is a symbolic link
    moved_from: str | None = None
    hashed: int = 0  # `digest` is that of so many first bytes
    digest: str = ""
    spans: tuple[Span, ...] = ONE_UNIT  # the units that were read to their end
    units: int | None = 1  # how many the input has, if its end was reached
    left_out: bool = False  # whether the header's types and forms left a document out
    only_noise: bool = False
    trouble: tuple[Record, ...] = ()  # a copy of its failed and partial records
    redone: tuple[Citation, ...] = ()  # the earlier failures that it replaces
    shard: int = 0  # not stored: set once the shard has its number

    @property
    def name(self) -> str:
        return self.alias or self.path

    @property
    def version(self) -> tuple[int, str]:
        """Equal in all entries that were made from the same content."""
        return self.size, self.first_stamp or self.stamp

    @property
    def is_simply_done(self) -> bool:
        """Whether the input is one unit, all read, of which no run could ask for more."""
        return self.units == 1 and self.spans == ONE_UNIT and not (self.trouble or self.left_out)

    def holding(self, records: Iterable[Record]) -> "Entry":
        trouble = tuple([record for record in records if record.status in ("failed", "partial")])
        return msgspec.structs.replace(self, trouble=trouble) if trouble != self.trouble else self


# For each entry of a ledger, None if it goes, or else what becomes of each of its records.
Revision = list[list[Record | None] | None]


class Ledger(Struct):
    header: Header
    entries: list[Entry]
    records: list[list[Record]]  # those of each entry

    def revised(self, revision: Revision) -> "Ledger":
        ledger = Ledger(self.header, [], [])
        for entry, records in zip(self.entries, revision, strict=True):
            if records is not None:
                ledger.records.append([record for record in records if record])
                ledger.entries.append(entry.holding(ledger.records[-1]))
        return ledger

    def rows_kept(self, revision: Revision) -> Iterator[tuple[int, bool]]:
        """For each document in turn, its number of rows and whether they stay."""
        for records, revised in zip(self.records, revision, strict=True):
            for old, new in zip(records, revised or [None] * len(records), strict=True):
                yield old.rows, bool(new and new.rows)

    def to_footer(self) -> dict[str, str]:
        return {
            HEADER_KEY: msgspec.json.encode(self.header).decode(),
            ENTRIES_KEY: _pack(self.entries),
            RECORDS_KEY: _pack(self.records),
        }


class _Version(Struct):
    format_version: int


class Footer:
    """A stored ledger. Its parts are decoded apart, since most runs never need the records."""

    def __init__(self, metadata: Mapping[bytes, bytes], place: str) -> None:
        self._metadata = metadata
        self._place = place
        if HEADER_KEY.encode() not in metadata:
            raise OutputError(f"{place} has a shard's name, but doc2struct did not write it")
        if self._decode(HEADER_KEY, _Version).format_version > FORMAT_VERSION:
            raise OutputError(f"{place} is in a newer shard format; upgrade doc2struct")
        self.header: Header = self._decode(HEADER_KEY, Header)
        self.arrow_schema = metadata.get(ARROW_SCHEMA_KEY.encode())

    def entries(self) -> list[Entry]:
        entries: list[Entry] = self._decode(ENTRIES_KEY, list[Entry])
        return entries

    def records(self) -> list[list[Record]]:
        records: list[list[Record]] = self._decode(RECORDS_KEY, list[list[Record]])
        return records

    def ledger(self) -> Ledger:
        return Ledger(self.header, self.entries(), self.records())

    def _decode(self, key: str, kind: Any) -> Any:
        try:
            data = self._metadata[key.encode()]
            if key != HEADER_KEY:
                data = zstd.decompress(base64.b64decode(data))
            return msgspec.json.decode(data, type=kind)
        except (KeyError, ValueError, msgspec.MsgspecError, zstd.ZstdError) as error:
            raise damaged(self._place, error) from None


def damaged(place: str, error: Exception) -> OutputError:
    return OutputError(f"{place} is damaged ({error}); delete it to have its inputs read again")


def covered_units(entries: Iterable[Entry]) -> bytearray:
    """A 1 for each unit that one of these entries has read to its end."""
    covered = bytearray()
    for entry in entries:
        for start, stop, step in entry.spans:
            covered.extend(bytes(max(0, stop - len(covered))))
            covered[start:stop:step] = b"\1" * len(range(start, stop, step))
    return covered


def covers_all(covered: bytearray, entries: Iterable[Entry]) -> bool:
    """Whether the end of these entries' input was reached, and no unit before it is missing."""
    units = max((entry.units for entry in entries if entry.units is not None), default=None)
    return units is not None and covered.count(1, 0, units) == units


def add_unit(spans: list[Span], unit: int) -> None:
    """Add a unit above all that `spans` holds."""
    if spans:
        start, stop, step = spans[-1]
        last = stop - 1
        if last == start or unit - last == step:
            spans[-1] = start, unit + 1, unit - last
            return
    spans.append((unit, unit + 1, 1))


def _pack(value: object) -> str:
    # Parquet's metadata must be text.
    options: dict[int, int] = {zstd.CompressionParameter.checksum_flag: True}
    return base64.b64encode(zstd.compress(msgspec.json.encode(value), options=options)).decode()
