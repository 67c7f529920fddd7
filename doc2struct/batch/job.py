"""What a run was asked to do, and how far it has come."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from doc2struct.batch.ledger import Header, Ledger
from doc2struct.documents import STATUSES, Status
from doc2struct.rules import Rules
from doc2struct.sources import Selection

MAX_LISTED_FAILURES = 100

# A unit, and the suffix of its document that is being converted; None while it is being read.
Spot = tuple[int, str | None]
Place = tuple[str, Spot]  # in the input at a path


@dataclass(frozen=True)
class Job:
    """All that a worker needs to know."""

    out: str
    rules: Rules
    selection: Selection
    header: Header
    shard_size: int
    timeout: float
    max_memory: int | None  # None leaves it to the worker's own machine
    arrow_schema: bytes | None = None  # that of the shards already there


@dataclass
class Report:
    """What a worker did in one slice of time."""

    finished: int = 0  # tasks
    documents: int = 0
    position: int = 0  # in the input that it is in the midst of
    is_due: bool = False  # whether its shard should now be published


@dataclass
class Progress:
    """Input bytes and documents so far, whether published or not."""

    total_bytes: int | None = None  # unknown until the inputs are listed
    bytes: int = 0
    documents: int = 0


@dataclass
class Summary:
    """What one run added to its output."""

    statuses: Counter[Status] = field(default_factory=Counter)
    presets: Counter[str] = field(default_factory=Counter)
    reasons: Counter[str] = field(default_factory=Counter)  # by the code of the first problem
    failures: dict[str, str] = field(default_factory=dict)  # the first few, by source
    rows: int = 0
    shards: int = 0
    bytes: int = 0
    seconds: float = 0.0
    already_done: int = 0  # inputs
    found_nothing: bool = False  # the paths hold no document at all
    stopped: str | None = None  # why the run ended early, and so should be run again

    def add_shard(self, ledger: Ledger) -> None:
        self.shards += 1
        for entry, records in zip(ledger.entries, ledger.records, strict=True):
            for record in records:
                if record.status == "failed":
                    self.add_failure(entry.name + record.suffix, record.problems[0])
                    continue
                self.statuses[record.status] += 1
                self.rows += record.rows
                if record.preset:
                    self.presets[record.preset] += 1
                if record.code:
                    self.reasons[record.code] += 1

    def add_failure(self, source: str, problem: str) -> None:
        if source in self.failures:  # each worker that shares an archive meets its damage
            return
        self.statuses["failed"] += 1
        self.reasons[problem.partition(":")[0]] += 1
        if len(self.failures) < MAX_LISTED_FAILURES:
            self.failures[source] = problem

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"statuses": {status: self.statuses[status] for status in STATUSES}}


class Stopped(Exception):
    """Ends a run early; its message says why."""
