"""Reads a small input whole, since views of memory are quicker to take apart than a file."""

import mmap
import os
from functools import cache
from typing import BinaryIO

from doc2struct.batch.listing import InputFile
from doc2struct.documents import Content

WHOLE_FILE_BYTES = 16 << 20
SMALL_FILE_BYTES = 256 << 10  # such a one gets memory of its own, so that it can wait in a backlog


def small_content(file: InputFile) -> bytes | None:
    """A small local file's content, unless its size has changed since it was listed."""
    if file.size > SMALL_FILE_BYTES or not file.is_local:
        return None
    descriptor = os.open(file.raw_path or file.path, os.O_RDONLY)
    try:
        content = os.read(descriptor, file.size + 1)
    finally:
        os.close(descriptor)
    return content if len(content) == file.size else None


def whole_content(file: BinaryIO, listed_size: int) -> Content | None:
    """A file's content, valid until the next call, unless it is or has become too large to hold."""
    if listed_size > WHOLE_FILE_BYTES:
        return None
    buffer, size = _file_buffer(), 0
    while count := file.readinto(buffer[size:]):  # type: ignore[attr-defined]
        size += count
        if size == listed_size:  # a read that stops just there has met the end
            break
    if size > WHOLE_FILE_BYTES:
        file.seek(0)
        return None
    return buffer[:size].toreadonly()


@cache
def _file_buffer() -> memoryview:
    """Its unused pages take no memory."""
    return memoryview(mmap.mmap(-1, WHOLE_FILE_BYTES + 1, mmap.MAP_PRIVATE))
