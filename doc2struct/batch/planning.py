"""Decides what is left to do of each input, after taking out the rows that must be replaced."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from msgspec import Struct

from doc2struct.batch.job import Spot
from doc2struct.batch.ledger import (
    INTERRUPTED,
    UNREADABLE,
    Citation,
    Entry,
    Record,
    covered_units,
    covers_all,
)
from doc2struct.batch.listing import InputFile
from doc2struct.batch.matching import Match, Matcher
from doc2struct.batch.output import Output
from doc2struct.batch.withdrawal import Withdrawal
from doc2struct.documents import Outcome
from doc2struct.sources import NOT_SELECTED, Selection


class Work(Struct, array_like=True, gc=False):
    """An input, or every `shares`th unit of one, that waits for a worker."""

    file: InputFile
    entry: Entry
    share: int = 0
    shares: int = 1
    counted: int = 0  # its bytes in the run's progress so far

    @property
    def size(self) -> int:
        return self.file.size // self.shares


class Task(Struct, array_like=True):
    """Work, with what the output holds of it at the moment that it is handed out."""

    work: Work
    read: bool = True  # else only the input's new path or stamp is to be recorded
    covered: bytes = b""  # 1 for each unit that needs no reading
    settled: frozenset[str] = frozenset()  # in the other units, the suffixes of those that are done
    again: tuple[tuple[Citation, int], ...] = ()  # the failures to replace, and their units
    # Where workers have died: the problem, or None while the spot has a second chance.
    blames: tuple[tuple[Spot, str | None], ...] = ()


@dataclass
class Plan:
    work: list[Work] = field(default_factory=list)
    paths: list[str] = field(default_factory=list)  # of all its inputs, done or not
    failures: list[Outcome] = field(default_factory=list)
    already_done: int = 0


class Planner:
    def __init__(
        self, output: Output, selection: Selection, retry: bool, check_stop: Callable[[], None]
    ) -> None:
        self._output = output
        self._selection = selection
        self._retry = retry
        self._check_stop = check_stop

    def plan(self, files: Iterable[InputFile], listed: set[str]) -> Plan:
        matcher = Matcher(self._output, self._check_stop)
        plan, pending = Plan(failures=matcher.failures), []
        for match in matcher.match(files, listed):
            plan.paths.append(match.path)
            if match.same_as and self._is_done(match):
                plan.already_done += 1
                if not match.is_news:
                    continue
            pending.append(match)
        self._withdraw(pending)
        plan.work = [Work(match.file, matcher.template(match)) for match in pending]
        return plan

    def task(self, work: Work) -> Task:
        known = self._output.inputs
        entries = known.get(work.entry.path) or known.get(work.entry.moved_from or "", [])
        entries = entries and [entry for entry in entries if entry.version == work.entry.version]
        if not entries:
            return Task(work)
        if work.file.skip or self._is_finished(entries):
            return Task(work, read=False)
        covered, again = self._covered(entries), dict(self._again(entries))
        void = again.keys() | {citation for entry in entries for citation in entry.redone}
        for unit in again.values():
            covered[unit : unit + 1] = bytes(unit < len(covered))
        settled = frozenset(
            record.suffix
            for citation, record in self._output.records(entries)
            if not _may_yet_be_read(record)
            and citation not in void
            and not any(covered[record.unit : record.unit + 1])
        )
        return Task(work, True, bytes(covered), settled, tuple(again.items()))

    def _is_done(self, match: Match) -> bool:
        entries = self._output.inputs[match.moved_from or match.path]
        if len(entries) == 1 and entries[0].is_simply_done:  # as most are
            return True
        is_finished = bool(match.file.skip) or self._is_finished(entries)
        return is_finished and not any(self._to_withdraw(match))

    def _is_finished(self, entries: list[Entry]) -> bool:
        return covers_all(self._covered(entries), entries) and not any(self._again(entries))

    def _covered(self, entries: list[Entry]) -> bytearray:
        """The units from which nothing was left out that this run selects."""
        headers, ours = self._output.headers, self._output.header
        return covered_units(
            entry
            for entry in entries
            if not entry.left_out or headers[entry.shard].selects_all_of(ours)
        )

    def _standing_trouble(self, entries: list[Entry]) -> Iterator[tuple[Entry, Record]]:
        """What earlier runs left failed or partial. This run's own is not taken again."""
        redone = {citation for entry in entries for citation in entry.redone}
        for entry in entries:
            for record in entry.trouble:
                is_old = entry.shard < self._output.first_new
                if is_old and (entry.shard, record.suffix) not in redone:
                    yield entry, record

    def _again(self, entries: list[Entry]) -> Iterator[tuple[Citation, int]]:
        for entry, record in self._standing_trouble(entries):
            is_passing = record.code in (UNREADABLE, INTERRUPTED)
            if record.status == "failed" and (self._retry or is_passing):
                yield (entry.shard, record.suffix), record.unit

    def _to_withdraw(self, match: Match) -> Iterator[tuple[Entry, Record | None]]:
        """An input's entries of other content, and the partial documents to take again."""
        entries = self._output.inputs.get(match.moved_from or match.path, [])
        version = match.same_as and match.same_as.version
        yield from ((entry, None) for entry in entries if entry.version != version)
        if self._retry and not match.file.skip:
            for entry, record in self._standing_trouble(entries):
                columns = {"doc_type": record.doc_type or "", "form": record.form}
                if record.status == "partial" and self._selection.admits(columns):
                    yield entry, record

    def _withdraw(self, matches: list[Match]) -> None:
        withdrawal = Withdrawal(self._output)
        for match in matches if self._output.inputs else ():
            for entry, record in self._to_withdraw(match):
                withdrawal.add(match.moved_from or match.path, entry, record)
        withdrawal.carry_out(self._check_stop)


def _may_yet_be_read(record: Record) -> bool:
    """Whether it was skipped for a reason that can change: its type, or a file beside it."""
    return record.status == "skipped" and (record.code == NOT_SELECTED or not record.suffix)
