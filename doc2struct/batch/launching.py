"""Starts the process of a worker, and holds our ends of the pipes to it."""

import os
import pickle
import select
import signal
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, BinaryIO

from doc2struct._fast.watch import posts
from doc2struct._fast.watch.posts import Post

MAX_FORKED = 8  # a run that has use for more workers is too long to notice their start

_START = (
    "import sys; sys.path[:] = sys.argv[5:];"
    "from doc2struct.batch.serving import serve; serve(*map(int, sys.argv[1:5]))"
)


class _Fork:
    """What we need of a Popen, for a copy of this process. It has nothing to import again."""

    def __init__(self, descriptors: list[int], foreign: Sequence[ExitStack]) -> None:
        self._status: int | None = None
        self.pid = os.fork()
        if self.pid:
            return
        try:
            from doc2struct.batch.serving import serve

            for ends in foreign:  # one that stayed open here would hide its owner's death
                ends.close()
            nothing = os.open(os.devnull, os.O_RDWR)
            for standard in {0, 1}.difference(descriptors):
                os.dup2(nothing, standard)
            serve(*descriptors)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)

    def kill(self) -> None:
        if self._status is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)

    def wait(self) -> int:
        if self._status is None:
            try:
                self._status = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
            except ChildProcessError:  # whoever started us ignores SIGCHLD
                self._status = 0
        return self._status


def _spawn(descriptors: list[int]) -> subprocess.Popen[bytes]:
    """A fresh interpreter is safe whatever threads the caller has, and needs no main guard."""
    return subprocess.Popen(
        [sys.executable, "-c", _START, *map(str, descriptors), *map(str, sys.path)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        pass_fds=descriptors,
    )


class Child:
    """A process that runs `serving.serve`. To fork it, give all the children that there are."""

    process: _Fork | subprocess.Popen[bytes]
    _ends: ExitStack

    def __init__(self, forked_beside: Sequence["Child"] | None = None) -> None:
        with ExitStack() as ours, ExitStack() as theirs:
            their_calls, self._calls = _pipe(theirs, ours)
            self._answers, their_answers = _pipe(ours, theirs)
            lifeline, _ = _pipe(theirs, ours)
            post_file = theirs.enter_context(_shared_file())
            post_file.truncate(posts.SIZE)
            self.post = Post(post_file.fileno())
            ends = [end.fileno() for end in (their_calls, their_answers, post_file, lifeline)]
            if forked_beside is None:
                self.process = _spawn(ends)
            else:
                self.process = _Fork(ends, [ours, *(child._ends for child in forked_beside)])
            self._ends = ours.pop_all()
        self._poll = select.poll()
        self._poll.register(self._answers, select.POLLIN)

    def send(self, message: object) -> None:
        pickle.dump(message, self._calls)
        self._calls.flush()

    def has_answered(self, seconds: float) -> bool:
        """Wait so long at most. Its death counts as an answer."""
        return bool(self._poll.poll(seconds * 1000))

    def receive(self) -> Any:
        try:
            return pickle.load(self._answers)
        except pickle.UnpicklingError:  # it died in mid-answer
            raise EOFError from None

    def end(self) -> int:
        """Kill it if it still runs, and give its exit status."""
        self.process.kill()
        return self.process.wait()

    def close(self) -> None:
        self.end()
        with suppress(BrokenPipeError):  # a message may lie unsent
            self._ends.close()


@contextmanager
def forked_ahead(count: int) -> Iterator[Callable[[], Child]]:
    """A supply of children, the first of which are forked now, before any thread is started."""
    waiting: list[Child] = []

    def take() -> Child:
        try:
            return waiting.pop()
        except IndexError:
            return Child()

    try:
        # macOS's libraries do not survive a fork. Any other failure is met again, and told, later.
        with suppress(OSError):
            for _ in range(min(count, MAX_FORKED) if sys.platform == "linux" else 0):
                waiting.append(Child(forked_beside=waiting))
        yield take
    finally:
        with suppress(IndexError):  # a thread that was left behind may still take one
            while True:
                waiting.pop().close()


def _pipe(reader: ExitStack, writer: ExitStack) -> tuple[BinaryIO, BinaryIO]:
    """Its two ends, each to be closed by its stack."""
    read_end, write_end = os.pipe()
    return reader.enter_context(open(read_end, "rb")), writer.enter_context(open(write_end, "wb"))


def _shared_file() -> BinaryIO:
    if hasattr(os, "memfd_create"):
        return open(os.memfd_create("doc2struct"), "r+b")
    return tempfile.TemporaryFile()
