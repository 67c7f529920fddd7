"""Keeps workers busy, lets them publish one at a time, and deals their work again if they die."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import msgspec

from doc2struct.batch.dealing import WorkQueue
from doc2struct.batch.job import Progress, Report, Spot, Stopped
from doc2struct.batch.ledger import Ledger
from doc2struct.batch.output import Output
from doc2struct.batch.planning import Planner, Work
from doc2struct.batch.process import WorkerHandle, WorkerLost
from doc2struct.batch.rivalry import yield_to_rivals

MAX_UNEXPLAINED_LOSSES = 5  # in a row, of workers that were on no input
MAX_FUTILE_CLAIMS = 50  # in a row, of a number under which no shard then appears

Start = Callable[[], WorkerHandle]


class Supervisor:
    """Drives each worker from a thread of its own."""

    def __init__(
        self,
        output: Output,
        planner: Planner,
        progress: Progress,
        stop: threading.Event,
    ) -> None:
        self._output = output
        self._planner = planner
        self._progress = progress
        self._stop = stop
        self._state_lock = threading.Lock()  # for the output, the queue and what follows
        self._commit_lock = threading.Lock()
        self._workers: set[WorkerHandle] = set()
        self._blames: dict[str, dict[Spot, str | None]] = {}
        self._has_failed = False
        self._disputed = False

    def run(self, queue: WorkQueue, start: Start, workers: int) -> bool:
        """Empty the queue. False if another run saw some input differently."""
        self._disputed = False
        with ThreadPoolExecutor(workers) as threads:
            for driver in [threads.submit(self._drive, queue, start) for _ in range(workers)]:
                driver.result()
        return not self._disputed

    def kill_workers(self) -> None:
        with self._state_lock:
            for worker in self._workers:
                worker.kill()

    @property
    def _is_stopping(self) -> bool:
        return self._stop.is_set() or self._has_failed

    def _drive(self, queue: WorkQueue, start: Start) -> None:
        losses = 0
        try:
            while not self._is_stopping:
                shift = _Shift()
                try:
                    return self._employ(queue, start, shift)
                except WorkerLost as lost:
                    losses = 0 if lost.place else 1 if shift.has_published else losses + 1
                    if losses >= MAX_UNEXPLAINED_LOSSES:
                        raise Stopped(f"workers keep dying ({lost.problem})") from None
                    self._recover(queue, shift, lost)
        except BaseException:
            self._has_failed = True
            raise

    def _employ(self, queue: WorkQueue, start: Start, shift: "_Shift") -> None:
        """Run one worker until the queue is empty. None is started if it is so already."""
        with self._state_lock:
            new = queue.take()
        if not new:
            return
        worker = start()
        try:
            with self._state_lock:
                self._workers.add(worker)
            while not worker.wait_until_placed():
                with self._state_lock:
                    queue.put_back(new)  # for those that have a core
                    new = []
                    if self._is_stopping or not queue:
                        return
            with self._state_lock:
                new = new or queue.take()
            while (new or shift.at_hand) and not self._is_stopping:
                if self._convert(worker, queue, shift, new).is_due:
                    self._commit(worker, shift)
                with self._state_lock:
                    new = [] if shift.at_hand else queue.take()
            if shift.at_hand or shift.unpublished:
                self._commit(worker, shift)
        finally:
            with self._state_lock:
                self._workers.discard(worker)
            worker.close()

    def _convert(
        self, worker: WorkerHandle, queue: WorkQueue, shift: "_Shift", new: list[Work]
    ) -> Report:
        shift.at_hand += new
        with self._state_lock:
            tasks = list(map(self._planner.task, new))
            for task in tasks:
                if blames := self._blames.get(task.work.entry.path):
                    task.blames = tuple(blames.items())
        report: Report = worker.call("convert", msgspec.msgpack.encode(tasks))
        with self._state_lock:
            for _ in range(report.finished):
                shift.unpublished.append(done := shift.at_hand.popleft())
                queue.count(done, done.file.size)
            if shift.at_hand:
                queue.count(shift.at_hand[0], report.position)
            self._progress.documents += report.documents
            shift.documents += report.documents
        return report

    def _commit(self, worker: WorkerHandle, shift: "_Shift") -> None:
        ledger = msgspec.msgpack.decode(worker.call("seal"), type=Ledger)
        if ledger.entries:
            with self._commit_lock:
                self._publish(worker, ledger)
        shift.unpublished, shift.documents, shift.has_published = [], 0, True
        worker.call("start_shard")

    def _publish(self, worker: WorkerHandle, ledger: Ledger) -> None:
        """Claim the next number. Whoever wins it has seen all the shards before it."""
        output, number, futile = self._output, None, 0
        while futile < MAX_FUTILE_CLAIMS:
            with self._state_lock:
                output.catch_up()
                revision, disputed = yield_to_rivals(output, ledger)
                self._disputed |= disputed
                futile = futile + 1 if number == output.next_number else 0
                number = output.next_number
            is_whole = revision == ledger.records
            kept = ledger if is_whole else ledger.revised(revision)
            if not kept.entries:
                return
            if worker.call("publish", number, None if is_whole else revision):
                with self._state_lock:
                    output.add_own(number, kept)
                return
        raise Stopped(f"the name of shard {number} is taken, but no such shard can be read")

    def _recover(self, queue: WorkQueue, shift: "_Shift", lost: WorkerLost) -> None:
        with self._commit_lock, self._state_lock:
            self._output.catch_up()  # it may have published before it died
            if lost.place:
                # A worker can die of something else, so a first crash is forgiven.
                path, spot = lost.place
                blames = self._blames.setdefault(path, {})
                blames[spot] = lost.problem if lost.is_sure or spot in blames else None
            queue.put_back([*shift.unpublished, *shift.at_hand])
            self._progress.documents -= shift.documents


class _Shift:
    """What one worker has been given and has not published."""

    def __init__(self) -> None:
        self.at_hand: deque[Work] = deque()
        self.unpublished: list[Work] = []
        self.documents = 0
        self.has_published = False
