"""Small documents that have been read, and wait to be converted together.

Reading and converting each push the other's code out of the processor's caches, so taking turns
for every document costs a quarter more.
"""

from collections.abc import Callable

from doc2struct._fast.watch.posts import Post
from doc2struct.batch.layouts import Buffer
from doc2struct.batch.ledger import Record
from doc2struct.documents import Content, Document, Outcome
from doc2struct.errors import problem_of

MAX_DOCUMENTS = 256
MAX_BYTES = 8 << 20
LARGE_BYTES = 1 << 19  # such a document is converted while it is still in the cache


class Backlog:
    def __init__(
        self, buffer: Buffer, post: Post, shard_size: int, on_converted: Callable[[], None]
    ) -> None:
        self._buffer = buffer
        self._post = post
        self._max_bytes = min(MAX_BYTES, shard_size)
        self._on_converted = on_converted
        self._waiting: list[tuple[str, Document, Record]] = []
        self._bytes = 0

    def add(self, path: str, document: Document, record: Record) -> None:
        """Convert a document of the input at `path`, now or soon, and settle its record."""
        self._waiting.append((path, document, record))
        held = _held_by(document.data)
        self._bytes += held
        is_full = self._bytes >= self._max_bytes or len(self._waiting) >= MAX_DOCUMENTS
        # Even a small PDF may take seconds.
        if is_full or held >= LARGE_BYTES or document.format == "pdf":
            self.convert()

    def convert(self) -> None:
        waiting, self._waiting, self._bytes = self._waiting, [], 0
        for path, document, record in waiting:
            self._post.show(path, record.unit, record.suffix)
            try:
                record.settle(self._buffer.convert(document))
            except Exception as error:
                record.settle(failure_of(document, problem_of(error)))
            self._on_converted()


def failure_of(document: Document, problem: str) -> Outcome:
    columns = document.columns | {"format": document.format}
    return Outcome(document.source, "failed", [problem], columns=columns)


def _held_by(data: Content) -> int:
    """A view keeps all of its buffer alive. So none into the reused file buffer is left waiting."""
    return memoryview(data.obj).nbytes if isinstance(data, memoryview) else len(data)
