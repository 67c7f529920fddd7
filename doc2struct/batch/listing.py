"""Lists a run's input files, local or on S3, each under the one spelling of its path."""

import os
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import BinaryIO

import xxhash
from msgspec import Struct

from doc2struct import sources
from doc2struct.batch.storage import S3_SCHEME
from doc2struct.documents import Outcome
from doc2struct.sources import unreadable


class InputFile(Struct, array_like=True, gc=False):
    path: str  # fit to be stored and shown
    size: int
    stamp: str
    named: bool  # by the user, and not found in a folder
    key: int  # the same wherever the corpus is mounted; decides its `--part`
    skip: str | None = None  # why it is not to be read
    raw_path: bytes = b""  # only if it is not UTF-8
    target: str | None = None  # where it leads, if it is a symbolic link

    @property
    def location(self) -> str:
        """The path to open it with."""
        return os.fsdecode(self.raw_path) if self.raw_path else self.path

    @property
    def is_local(self) -> bool:
        return not self.path.startswith(S3_SCHEME)

    def open(self) -> BinaryIO:
        if self.is_local:
            return open(self.location, "rb", buffering=0)
        from doc2struct.batch.s3.inputs import open_object

        return open_object(self.location, self.size, self.stamp)


def list_inputs(
    paths: Iterable[str], out: str | None = None, resolve: bool = False
) -> Iterator[InputFile | Outcome]:
    """The files at these paths, outside `out`, and a failure for what cannot be listed.

    With `resolve`, each file has one path however it was reached: absolute, and through no linked
    folder. A linked file keeps its own name.
    """
    local = []
    for path in paths:
        if path.startswith(S3_SCHEME):
            yield from _list_bucket(path, out)
        else:
            local.append(path)
    yield from _list_local(local, out, resolve)


def items_of_file(
    file: InputFile | Outcome, selection: sources.Selection
) -> Iterator[sources.Item]:
    """All that a listed file holds, for a reader that keeps no ledger."""
    if isinstance(file, Outcome):
        yield file
    elif file.skip and not file.named:  # one that is named may be a pipe, which is fine here
        yield Outcome(file.path, "skipped", [file.skip])
    else:
        try:
            with file.open() as opened:
                yield from sources.read_input(opened, file.path, selection, named=file.named)
        except OSError as error:
            yield unreadable(file.path, error)


def _list_local(paths: list[str], out: str | None, resolve: bool) -> Iterator[InputFile | Outcome]:
    roots = {path.rstrip("/") for path in paths}

    @lru_cache(maxsize=64)
    def spellings(folder: str) -> tuple[str, str]:
        """A folder as its files' paths start, and as seen from its root."""
        above = folder
        while above and above not in roots:
            above = above.rpartition("/")[0]
        start = os.path.join(os.path.realpath(folder), "") if resolve else folder
        return start, folder[len(above) :]

    for path, size, mtime_ns, outcome, is_link in sources.walk(paths, [out] if out else []):
        if outcome and outcome.status == "failed":
            yield outcome
            continue
        if outcome and os.path.isdir(path):  # its files are listed under another path
            continue
        named = path in roots
        folder, slash, name = path.rpartition("/")
        start, below_root = spellings(folder + slash)
        key = _key(name if named else below_root + name)
        location = start + name
        file = InputFile(as_text(location), size, str(mtime_ns), named, key)
        if file.path != location:
            file.raw_path = os.fsencode(location)
        if is_link:
            file.target = as_text(os.path.realpath(location))
        if outcome:
            file.skip = outcome.problems[0]
        yield file


def _list_bucket(root: str, out: str | None) -> Iterator[InputFile | Outcome]:
    from doc2struct.batch.s3.inputs import objects

    try:
        listed = {url: (size, etag) for url, size, etag in objects(root)}
    except OSError as error:
        yield unreadable(root, error)
        return
    for url, (size, etag) in listed.items():
        if not (out and url.startswith(out + "/")):
            skip = (
                sources.second_copy(url).problems[0] if sources.original_of(url) in listed else None
            )
            key = _key(url.removeprefix(root.rstrip("/")) or url.rpartition("/")[2])
            yield InputFile(url, size, etag, url == root, key, skip)


def _key(relative_path: str) -> int:
    return xxhash.xxh3_64_intdigest(relative_path.encode(errors="surrogateescape"))


def as_text(path: str) -> str:
    """A path fit to be stored, with any bytes that are not UTF-8 spelled out."""
    return path if path.isascii() else os.fsencode(path).decode(errors="backslashreplace")


def is_gone(path: str) -> bool:
    """Whether the path is known to lead nowhere. One that cannot be looked at may be there."""
    try:
        if path.startswith(S3_SCHEME):
            from doc2struct.batch.s3 import inputs

            return inputs.is_gone(path)
        os.stat(path)
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False
