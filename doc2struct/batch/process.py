"""A worker in a process of its own, watched for crashes, hangs and memory blow-ups."""

import signal
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

from doc2struct.batch import machine
from doc2struct.batch.job import Job, Place
from doc2struct.batch.launching import Child

TICK_SECONDS = 0.05
MEMORY_SHARE = 0.85  # of the machine's, unless the job sets a limit


class WorkerLost(Exception):
    """A worker has died or was killed, and its unpublished work with it."""

    def __init__(self, problem: str, place: Place | None = None, is_sure: bool = False) -> None:
        super().__init__(problem, place, is_sure)
        self.problem = problem
        self.place = place
        self.is_sure = is_sure  # that the input was the cause


class WorkerHandle(Protocol):
    def wait_until_placed(self) -> bool:
        """Wait a little for the worker to be given a core, and say whether it has one."""

    def call(self, method: str, *arguments: Any) -> Any:
        """Call a method of `worker.Worker`. Raises WorkerLost, or the output's OSError."""

    def kill(self) -> None:
        """May be called from any thread."""

    def close(self) -> None: ...


class WorkerProcess:
    def __init__(self, job: Job, start: Callable[[], Child] = Child) -> None:
        self._timeout = job.timeout
        self._max_memory = job.max_memory or int(machine.usable_memory() * MEMORY_SHARE)
        self._child = start()
        with suppress(ConnectionError):  # the first call will say so
            self._child.send(job)

    def wait_until_placed(self) -> bool:
        return True

    def call(self, method: str, *arguments: Any) -> Any:
        try:
            self._child.send((method, arguments))
            self._watch()
            answer = self._child.receive()
        except (EOFError, OSError):
            raise self._lost(f"crash: {_ending(self._child.process.wait())}") from None
        if isinstance(answer, OSError):
            raise answer
        return answer

    def kill(self) -> None:
        self._child.process.kill()

    def close(self) -> None:
        self._child.close()

    def _watch(self) -> None:
        # Counting ticks leaves out the time for which the machine was asleep.
        child, seen, still_ticks = self._child, 0, 0
        while not child.has_answered(TICK_SECONDS):
            pulse = child.post.pulse()
            seen, still_ticks = pulse, still_ticks + 1 if pulse and pulse == seen else 0
            if self._timeout and still_ticks * TICK_SECONDS >= self._timeout:
                raise self._lost(f"timeout: no progress for {self._timeout:g} s", is_sure=True)
            if pulse and machine.resident_memory(child.process.pid) > self._max_memory:
                raise self._lost(f"out_of_memory: it took over {self._max_memory // 10**6} MB")

    def _lost(self, problem: str, is_sure: bool = False) -> WorkerLost:
        self._child.end()
        return WorkerLost(problem, self._child.post.place(), is_sure)


def _ending(status: int) -> str:
    if status >= 0:
        return f"the worker exited with status {status}"
    hint = ", perhaps for lack of memory" if -status == signal.SIGKILL else ""
    return f"the worker died of signal {-status} ({signal.strsignal(-status)}){hint}"
