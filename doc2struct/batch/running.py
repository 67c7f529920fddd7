"""The batch job: what `doc2struct parse --out` does, as a call."""

import os
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

from doc2struct.batch import machine
from doc2struct.batch.dealing import WorkQueue
from doc2struct.batch.job import Job, Progress, Stopped, Summary
from doc2struct.batch.launching import forked_ahead
from doc2struct.batch.ledger import FORMAT_VERSION, Header, Layout
from doc2struct.batch.listing import InputFile, as_text, list_inputs
from doc2struct.batch.output import Output
from doc2struct.batch.planning import Planner
from doc2struct.batch.process import WorkerHandle, WorkerProcess
from doc2struct.batch.settings import (
    MAX_DOCUMENT_SIZE,
    MAX_SHARD_SIZE,
    SHARD_SIZE,
    TIMEOUT,
    parse_size,
    require,
)
from doc2struct.batch.storage import storage_at
from doc2struct.batch.supervisor import Supervisor
from doc2struct.documents import Outcome
from doc2struct.errors import OutputError
from doc2struct.rules import RulesLike, load_rules
from doc2struct.sources import Selection
from doc2struct.version import VERSION

Path = str | os.PathLike[str]

TICK_SECONDS = 0.1
GRACE_SECONDS = 3.0  # after a stop, for workers to publish what they have
KILL_SECONDS = 1.0  # after that, for their threads to end
MAX_ROUNDS = 3


def run_batch(
    paths: Path | Iterable[Path],
    out: Path,
    rules: RulesLike = None,
    *,
    layout: Layout = "rows",
    include_redundant: bool = False,
    types: str | Sequence[str] = (),
    forms: str | Sequence[str] = (),
    max_document_size: int | str = MAX_DOCUMENT_SIZE,
    shard_size: int | str = SHARD_SIZE,
    workers: int | None = None,
    timeout: float = TIMEOUT,
    max_memory: int | str | None = None,
    retry: bool = False,
    part: tuple[int, int] = (0, 1),
    ray: str | None = None,
    fork: bool = False,
    stop: threading.Event | None = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> Summary:
    """Convert whatever at `paths` is not yet in the shards at `out`.

    The options are those of `doc2struct parse`. Setting `stop` ends the run within seconds, as a
    KeyboardInterrupt does. A bad input, a full disk or a failed upload is told in the summary.
    With `fork`, workers start sooner on Linux, which is safe only if the caller has no threads.
    """
    require(layout in ("rows", "markdown"), "the layout must be rows or markdown")
    require(workers is None or workers > 0, "--workers must be at least 1")
    require(timeout >= 0, "--timeout must not be negative")
    require(0 <= part[0] < part[1], "--part I/N needs I from 0 to N-1")
    require(parse_size(shard_size) <= MAX_SHARD_SIZE, "--shard-size must be at most 4GB")
    require(bool(os.fspath(out)), "--out must not be empty")
    loaded = load_rules(rules)
    selection = Selection(_as_globs(types), _as_globs(forms), parse_size(max_document_size))
    header = Header(
        FORMAT_VERSION,
        VERSION,
        os.urandom(8).hex(),
        as_text(loaded.origin),
        loaded.fingerprint,
        layout,
        include_redundant and layout == "markdown",
        tuple(selection.types),
        tuple(selection.forms),
    )
    memory = None if max_memory is None else parse_size(max_memory)
    job = Job(os.fspath(out), loaded, selection, header, parse_size(shard_size), timeout, memory)
    roots = [paths] if isinstance(paths, str | os.PathLike) else paths
    run = _Run(job, [os.fspath(root) for root in roots], part, retry, stop or threading.Event())
    with ExitStack() as stack:
        if ray:
            from doc2struct.batch import cluster

            cores, kind = stack.enter_context(cluster.connected(ray)), cluster.RayWorker
            return run.watched(kind, workers or cores, on_progress)
        workers = workers or machine.usable_cores()
        children = stack.enter_context(forked_ahead(workers if fork else 0))
        return run.watched(partial(WorkerProcess, start=children), workers, on_progress)


def _as_globs(globs: str | Sequence[str]) -> tuple[str, ...]:
    return tuple(glob.upper() for glob in ([globs] if isinstance(globs, str) else globs))


class _Run:
    def __init__(
        self, job: Job, paths: list[str], part: tuple[int, int], retry: bool, stop: threading.Event
    ) -> None:
        storage = storage_at(job.out)
        self._job = replace(job, out=storage.location)
        self._paths = paths
        for path in paths:
            is_output = storage.location in (path.rstrip("/"), os.path.realpath(path))
            require(not is_output or os.path.isfile(path), f"--out {job.out} is also an input")
        self._part = part
        self._stop = stop
        self._summary = Summary()
        self._progress = Progress()
        self._output = Output(storage, job.header, self._summary.add_shard)
        self._planner = Planner(self._output, job.selection, retry, self._check_stop)
        self._supervisor = Supervisor(self._output, self._planner, self._progress, stop)

    def watched(
        self,
        kind: Callable[[Job], WorkerHandle],
        workers: int,
        on_progress: Callable[[Progress], None] | None,
    ) -> Summary:
        """Run in another thread, so that no slow disk or network can hold up a stop."""
        start = time.monotonic()
        result = _in_background(partial(self._run, kind, workers))
        try:
            while not self._stop.is_set() and not wait([result], TICK_SECONDS).done:
                if on_progress:
                    on_progress(self._progress)
        finally:
            if not result.done():
                self._stop.set()
                wait([result], GRACE_SECONDS)
                self._supervisor.kill_workers()
                wait([result], KILL_SECONDS)
        if on_progress:
            on_progress(self._progress)
        summary = self._summary
        summary.stopped = result.result() if result.done() else "it was told to stop"
        summary.bytes, summary.seconds = self._progress.bytes, time.monotonic() - start
        return summary

    def _run(self, kind: Callable[[Job], WorkerHandle], workers: int) -> str | None:
        """Why the run stopped early, if it did."""
        try:
            self._open_output()
            start_worker = partial(kind, replace(self._job, arrow_schema=self._output.arrow_schema))
            for _ in range(MAX_ROUNDS):
                if self._round(start_worker, workers):
                    return None
            return "inputs keep changing while another run reads them"
        except Stopped as stopped:
            return str(stopped)
        except OSError as error:
            return f"{self._job.out}: {error.strerror or error}"

    def _open_output(self) -> None:
        try:
            self._output.storage.prepare()
            self._output.load(self._check_stop)
        except (PermissionError, FileExistsError, FileNotFoundError, NotADirectoryError) as error:
            raise OutputError(f"{self._job.out} cannot be the output: {error.strerror}") from None

    def _round(self, start_worker: Callable[[], WorkerHandle], workers: int) -> bool:
        """Do all that is left. False if another run's shards call for a fresh look."""
        files, listed = self._list()
        plan = self._planner.plan(files, listed)
        for failure in plan.failures:
            self._fail(failure)
        self._summary.already_done = plan.already_done
        is_settled = self._supervisor.run(
            WorkQueue(plan.work, workers, self._progress), start_worker, workers
        )
        self._check_stop()
        entries = (entry for path in plan.paths for entry in self._output.inputs.get(path, ()))
        is_all_ours = len(files) == len(listed)
        self._summary.found_nothing = is_all_ours and all(entry.only_noise for entry in entries)
        return is_settled

    def _list(self) -> tuple[list[InputFile], set[str]]:
        """The files of this run's part, and the paths of those of all parts."""
        files, listed = [], set()
        index, parts = self._part
        for found in list_inputs(self._paths, self._job.out, resolve=True):
            self._check_stop()
            if isinstance(found, Outcome):
                self._fail(found)
            elif found.path not in listed:
                listed.add(found.path)
                if found.key % parts == index:
                    files.append(found)
        return files, listed

    def _fail(self, outcome: Outcome) -> None:
        self._summary.add_failure(as_text(outcome.source), outcome.problems[0])

    def _check_stop(self) -> None:
        if self._stop.is_set():
            raise Stopped("it was told to stop")


def _in_background(work: Callable[[], str | None]) -> Future[str | None]:
    result: Future[str | None] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return result
