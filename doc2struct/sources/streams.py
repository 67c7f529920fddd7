"""Bytes that arrive in order, from memory, a file, a decompressor or an archive's member."""

import io
from typing import Protocol

from doc2struct._fast.envelope.lookahead import LookAhead
from doc2struct.documents import Content
from doc2struct.sources.items import too_large

CHUNK_BYTES = 1 << 18
# Content known to be no larger is fetched in one piece, which spares joining pieces.
WHOLE_BYTES = 1 << 25


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class Stream(LookAhead):
    """A reader with look-ahead that hands out views, not copies.

    Its `pull` gives at most so many bytes, and none only at the end; an InputError means damage.
    Every byte before any damage is delivered: `peek` and `read` come back short, and the damage
    is raised by `check`.
    """

    file: io.IOBase | None = None  # the file beneath, if it can seek

    @classmethod
    def of(cls, content: Content | Readable) -> "Stream":
        if isinstance(content, Content):
            return cls(None, len(content), content)
        stream = cls(content.read)
        if isinstance(content, io.IOBase) and content.seekable():
            start = content.tell()
            # Files under /proc and their like claim to be empty.
            stream.size = content.seek(0, io.SEEK_END) - start or None
            content.seek(start)
            stream.file = content
        return stream

    def peek_start(self, size: int) -> memoryview:
        """Like `peek`, but takes a small stream whole."""
        if self.size is not None and self.size <= WHOLE_BYTES:
            size = max(size, self.size + 1)
        return self.peek(size)

    def skip(self, size: int) -> None:
        beyond = size - len(self.held)
        if self.file and self.size and beyond > CHUNK_BYTES and self.position + size <= self.size:
            self.file.seek(beyond, io.SEEK_CUR)
            self.held = memoryview(b"")
            self.position += size
            return
        while size > 0 and (piece := self.read(min(size, len(self.held) or CHUNK_BYTES))):
            size -= len(piece)

    def rest(self, limit: int) -> Content:
        """All that is left, which must be undamaged and within the limit."""
        if self.size is not None and self.size - self.position > limit:
            raise too_large(limit)
        gathering = Gathering(limit)
        while piece := self.read_some(len(self.held) or CHUNK_BYTES):
            gathering.add(piece)
            if gathering.overflowed:
                raise too_large(limit)
        return gathering.content

    def abandon(self) -> None:
        """Pass over all that is not yet held, only to learn of any damage in it."""
        while self.fetch(CHUNK_BYTES):
            pass


class Gathering:
    """Pieces of one document. A lone piece is not copied; past the limit none is kept."""

    __slots__ = ("_limit", "content", "overflowed")

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self.content: Content = b""
        self.overflowed = False

    def add(self, piece: memoryview) -> None:
        if self.overflowed or len(self.content) + len(piece) > self._limit:
            self.content, self.overflowed = b"", True
        elif not self.content:
            self.content = piece
        else:
            if not isinstance(self.content, bytearray):
                self.content = bytearray(self.content)
            self.content += piece
