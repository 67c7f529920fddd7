"""Lists objects, and reads them as files."""

import errno
import io
import os
import time
from collections.abc import Iterator
from typing import Any, BinaryIO

from doc2struct import heartbeat
from doc2struct.batch.s3.client import (
    ATTEMPTS,
    PAUSE_SECONDS,
    READ_BUFFER,
    as_os_errors,
    listed,
    request,
    split,
)

MAX_SKIP = 4 << 20  # reading on over so many bytes is quicker than a new request


def objects(url: str) -> Iterator[tuple[str, int, str]]:
    """The URL, size and ETag of the object at `url`, or else of each one beneath it."""
    if split(url)[1] and not url.endswith("/"):
        try:
            head = request("head_object", url)
        except (FileNotFoundError, PermissionError):
            pass
        else:
            yield url, head["ContentLength"], head["ETag"]
            return
    yield from listed(url.rstrip("/") + "/")


def is_gone(url: str) -> bool:
    try:
        request("head_object", url)
    except FileNotFoundError:
        return True
    return False


def open_object(url: str, size: int, etag: str) -> BinaryIO:
    return io.BufferedReader(_ObjectReader(url, size, etag), READ_BUFFER)


class _ObjectReader(io.RawIOBase):
    """One version of an object as a seekable file, which picks up where a connection broke."""

    def __init__(self, url: str, size: int, etag: str) -> None:
        self._url, self._size, self._etag = url, size, etag
        self._position = 0
        self._body: Any = None
        self._body_position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        base = {os.SEEK_SET: 0, os.SEEK_CUR: self._position, os.SEEK_END: self._size}[whence]
        self._position = max(0, base + offset)
        return self._position

    def readinto(self, buffer: Any) -> int:
        wanted = min(len(buffer), self._size - self._position, READ_BUFFER)
        if wanted <= 0:
            return 0
        for attempt in range(1, ATTEMPTS + 1):
            heartbeat.beat()  # a slow network is no hang, and boto3 has time limits of its own
            self._connect()
            heartbeat.beat()
            try:
                data = self._receive(wanted)
                break
            except OSError:
                self._disconnect()
                if attempt == ATTEMPTS:
                    raise
                time.sleep(PAUSE_SECONDS * attempt)
        buffer[: len(data)] = data
        self._position = self._body_position = self._position + len(data)
        return len(data)

    def close(self) -> None:
        self._disconnect()
        super().close()

    def _connect(self) -> None:
        if self._body is None or not 0 <= self._position - self._body_position <= MAX_SKIP:
            self._disconnect()
            rest = f"bytes={self._position}-"
            self._body = request("get_object", self._url, Range=rest, IfMatch=self._etag)["Body"]
            self._body_position = self._position

    def _receive(self, size: int) -> bytes:
        with as_os_errors(self._url):
            gap = self._position - self._body_position
            skipped = len(self._body.read(gap)) if gap else 0
            data: bytes = self._body.read(size)
        if skipped != gap or not data:
            raise OSError(errno.EIO, "the connection closed early", self._url)
        return data

    def _disconnect(self) -> None:
        if self._body is not None:
            self._body.close()
            self._body = None
