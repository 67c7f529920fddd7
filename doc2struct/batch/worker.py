"""The work itself: converts tasks into shards. The same code serves a local pool and Ray."""

import time
from collections import deque
from collections.abc import Iterator

import msgspec

from doc2struct._fast.watch.posts import Post
from doc2struct.batch.backlog import Backlog, failure_of
from doc2struct.batch.job import Job, Report
from doc2struct.batch.layouts import buffer_for
from doc2struct.batch.ledger import Revision
from doc2struct.batch.passes import Pass
from doc2struct.batch.planning import Task
from doc2struct.batch.shards import Shard
from doc2struct.batch.storage import storage_at
from doc2struct.documents import Document

SLICE_SECONDS = 0.2  # between reports, which are also the supervisor's chance to stop us


class Worker:
    """Its public methods are what the supervisor calls. An OSError comes from the output.

    Tasks and ledgers travel as MessagePack, which is far quicker than pickling them.
    """

    def __init__(self, job: Job, post: Post) -> None:
        self._job = job
        self._post = post
        self._storage = storage_at(job.out)
        self._buffer = buffer_for(job)
        self._shard = Shard(job, self._storage, self._buffer)
        self._backlog = Backlog(self._buffer, post, job.shard_size, self._write_if_full)
        self._tasks: deque[Task] = deque()
        self._steps = self._run_tasks()
        self._pass: Pass | None = None
        self._report = Report()

    def convert(self, tasks: bytes) -> Report:
        """Take on these tasks, and work until all are done, a shard is due or a slice is over."""
        self._tasks += msgspec.msgpack.decode(tasks, type=list[Task])
        report = self._report = Report()
        deadline = time.monotonic() + SLICE_SECONDS
        while (self._tasks or self._pass) and not report.is_due and time.monotonic() < deadline:
            report.is_due = next(self._steps) or self._shard.is_due
        self._backlog.convert()
        report.position = self._pass.position if self._pass else 0
        self._post.rest()
        return report

    def seal(self) -> bytes:
        """Finish the shard with all that has been converted."""
        if self._pass:
            entry, records = self._pass.cut()
            if records or entry.spans:
                self._shard.add(entry, records)
        return msgspec.msgpack.encode(self._shard.seal())

    def publish(self, number: int, revision: Revision | None) -> bool:
        return self._shard.publish(number, revision)

    def start_shard(self) -> None:
        self._shard.close()
        self._shard = Shard(self._job, self._storage, self._buffer)

    def _write_if_full(self) -> None:
        self._shard.write_if_full()

    def _run_tasks(self) -> Iterator[bool]:
        """Pauses wherever a shard may be cut, and says whether it should be."""
        while True:
            self._pass = Pass(self._tasks.popleft(), self._job.selection, self._post)
            yield from self._run_pass(self._pass)
            self._shard.add(*self._pass.cut())
            self._pass = None
            self._report.finished += 1
            yield False

    def _run_pass(self, reading: Pass) -> Iterator[bool]:
        for count, item in enumerate(reading.items()):
            suffix = reading.suffix_of(item)
            is_suspect = (item.ordinal, suffix) in reading.blames
            # Before a second try, publish what another crash would cost.
            if count or is_suspect:
                yield is_suspect
            problem = reading.blames[item.ordinal, suffix] if is_suspect else None
            record = reading.record(item, suffix)
            if isinstance(item, Document) and problem:
                record.settle(failure_of(item, problem))
            elif isinstance(item, Document):
                self._backlog.add(reading.path, item, record)
            self._report.documents += 1
            self._shard.count_document()
