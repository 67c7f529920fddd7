"""One pass over one input: reads the units that its task asks for, and keeps the account."""

from collections import deque
from collections.abc import Iterator

from msgspec.structs import replace

from doc2struct import sources
from doc2struct._fast.watch.posts import Post
from doc2struct.batch.contents import small_content, whole_content
from doc2struct.batch.hashing import HashingReader, digest_of
from doc2struct.batch.ledger import ONE_UNIT, Citation, Entry, Record, Span, add_unit
from doc2struct.batch.planning import Task
from doc2struct.documents import Content, Outcome
from doc2struct.errors import problem_of
from doc2struct.sources import Item, Selection, unreadable

BEFORE_ANY_UNIT = -1


class _GiveUp(Exception):
    """Reading on would crash or hang again. Its message is the problem."""


class Pass:
    def __init__(self, task: Task, selection: Selection, post: Post) -> None:
        self._task = task
        self._selection = selection
        self._post = post
        self.blames = dict(task.blames)
        self._work = task.work
        self._name = task.work.entry.name
        self.path = task.work.entry.path
        self._reader: HashingReader | None = None
        self._hashed, self._digest = 0, ""
        self._latest = BEFORE_ANY_UNIT  # the highest unit that was met
        self._open_units: deque[int] = deque()  # ours, and not yet known to be read to their end
        self._again: dict[int, list[Citation]] = {}
        for citation, unit in task.again:
            self._again.setdefault(unit, []).append(citation)
        self._units: int | None = None
        # Since the last cut:
        self._spans: list[Span] = []
        self._records: list[Record] = []
        self._redone: list[Citation] = []
        self._left_out, self._only_noise = False, True

    @property
    def position(self) -> int:
        """How many of the input's bytes have been read."""
        return self._reader.hashed if self._reader else self._hashed

    def items(self) -> Iterator[Item]:
        """What is to be converted or recorded. Each must be passed to `record` before the next."""
        file = self._work.file
        if not self._task.read:
            return
        if file.skip:
            yield Outcome(self._name, "skipped", [file.skip])
            return
        try:
            yield from self._read()
        except OSError as error:
            yield self._ending(unreadable(self._name, error).problems[0])
        except Exception as error:
            problem = str(error) if isinstance(error, _GiveUp) else problem_of(error)
            yield self._ending(problem)
            self._units = self._latest + 1
            self._close_units_below(self._units)
        for unit, citations in self._again.items():
            if self._is_ours(unit):
                self._redone += [citation for citation in citations if not citation[1]]

    def suffix_of(self, item: Item) -> str:
        return item.source[len(self._name) :]

    def record(self, item: Item, suffix: str) -> Record:
        """A document's record is still to be settled, before the shard is sealed."""
        unit = item.ordinal
        record = Record(suffix, unit, "failed")
        if isinstance(item, Outcome):
            record.settle(item)
        self._records.append(record)
        if record.status != "skipped":
            self._only_noise = False
        elif record.code == sources.NOT_SELECTED:
            self._left_out, self._only_noise = True, False
            # Its earlier failure stands, for a run that selects it.
            if unit in self._again:
                self._again[unit] = [c for c in self._again[unit] if c[1] != suffix]
        return record

    def cut(self) -> tuple[Entry, list[Record]]:
        """The account since the last cut."""
        if self._reader:
            self._hashed, self._digest = self._reader.hashed, self._reader.digest
        spans = tuple(self._spans)
        entry = replace(
            self._work.entry,
            hashed=self._hashed,
            digest=self._digest,
            spans=ONE_UNIT if spans == ONE_UNIT else spans,  # only the default itself is left out
            units=self._units,
            left_out=self._left_out,
            only_noise=self._only_noise,
            redone=tuple(self._redone),
        )
        records = self._records
        self._spans, self._records, self._redone = [], [], []
        self._left_out, self._only_noise = False, True
        return entry, records

    def _read(self) -> Iterator[Item]:
        file = self._work.file
        self._enter(BEFORE_ANY_UNIT)
        if (small := small_content(file)) is not None:
            yield from self._read_content(small)
            return
        with file.open() as opened:
            whole = whole_content(opened, file.size)
            yield from self._read_content(HashingReader(opened) if whole is None else whole)

    def _read_content(self, content: Content | HashingReader) -> Iterator[Item]:
        file, name, settled = self._work.file, self._name, self._task.settled
        if isinstance(content, HashingReader):
            self._reader = content
        else:
            self._hashed, self._digest = len(content), digest_of(content)
        found = sources.read_input(content, name, self._selection, self._wants, named=file.named)
        for item in found:
            unit = item.ordinal
            if unit > self._latest:  # damage, or a file that was refused unread
                self._wants(unit)
            if self.blames:
                yield from self._passed_over(unit)
            if unit:
                self._close_units_below(unit)
            if self._open_units and not (settled and self.suffix_of(item) in settled):
                yield item
            self._post.show(self.path, unit)
        if self._reader:
            self._reader.hash_up_to(file.size)
        if self.blames:
            yield from self._passed_over(self._latest + 1, is_end=True)
        self._units = self._latest + 1
        self._close_units_below(self._units)

    def _wants(self, unit: int) -> bool:
        self._latest = unit
        covered = self._task.covered
        if not self._is_ours(unit) or (unit < len(covered) and covered[unit]):
            return False
        self._open_units.append(unit)
        if self.blames and self.blames.get((unit, None)):
            self._enter(BEFORE_ANY_UNIT - 1 - unit)  # passing over it is a spot of its own
            return False
        self._enter(unit)
        return True

    def _enter(self, unit: int) -> None:
        if self.blames and (problem := self.blames.get((unit, None))):
            raise _GiveUp(problem)
        self._post.show(self.path, unit)

    def _passed_over(self, end: int, is_end: bool = False) -> Iterator[Outcome]:
        """A failure for each open unit below `end` that could not be read without a crash."""
        for unit in [unit for unit in self._open_units if unit < end]:
            if problem := self.blames.get((unit, None)):
                suffix = "" if is_end and end == 1 else f"!(member {unit + 1})"
                yield Outcome(self._name + suffix, "failed", [problem], ordinal=unit)

    def _ending(self, problem: str) -> Outcome:
        """A failure that ends the pass, at the unit that was being read."""
        if not self._open_units:
            work = self._work
            self._latest += 1 + (work.share - self._latest - 1) % work.shares
            self._open_units.append(self._latest)
        return Outcome(self._name, "failed", [problem], ordinal=self._open_units[-1])

    def _close_units_below(self, end: int) -> None:
        while self._open_units and self._open_units[0] < end:
            unit = self._open_units.popleft()
            add_unit(self._spans, unit)
            if unit in self._again:  # a failure of the whole input stands until the pass has ended
                self._redone += [citation for citation in self._again[unit] if citation[1]]

    def _is_ours(self, unit: int) -> bool:
        return unit % self._work.shares == self._work.share
