"""The members of a tar stream. `tarfile` ends quietly at damage, so the end is checked here."""

import re
import tarfile
from collections.abc import Iterator
from typing import IO, cast

from doc2struct._fast.envelope.ustar import has_magic, plain_header
from doc2struct.documents import Content
from doc2struct.errors import InputError
from doc2struct.sources.items import CORRUPT, TRUNCATED
from doc2struct.sources.members import ArchiveDamage, Member
from doc2struct.sources.noise import SPECIAL_FILE
from doc2struct.sources.streams import CHUNK_BYTES, Stream

MAX_HEADER_BYTES = 1 << 20  # of a long name or of extended attributes
_END_MARKER = bytes(tarfile.BLOCKSIZE)
_HEADER_ERRORS = (tarfile.TarError, ValueError, IndexError, OverflowError, RecursionError)
# The extended header that Python's and pax's archives have before every member.
_ONLY_TIMES = re.compile(rb"(?:\d+ [acm]time=[\d.]+\n)+")

_Entry = tuple[str, int | None]  # a name, and a size if it is that of a file


class _Headers:
    """The file that `tarfile` reads headers from. It seeks only forward."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self.latest = b""
        self.ran_out = False

    def read(self, size: int) -> bytes:
        if not 0 <= size <= MAX_HEADER_BYTES:
            raise tarfile.ReadError("oversized header")
        self.latest = bytes(self._stream.read(size))
        self.ran_out = len(self.latest) < size
        return self.latest

    def tell(self) -> int:
        return self._stream.position

    def seek(self, position: int) -> None:
        self._stream.skip(position - self._stream.position)


def tar_members(stream: Stream) -> Iterator[Member]:
    place = "at its start"
    more = True
    while more:  # archives may be joined end to end
        headers = _Headers(stream)
        for name, size in _entries(headers, stream):
            name = name.removeprefix("./")
            if size is not None:
                end, padding = stream.position + size, -size % tarfile.BLOCKSIZE
                yield Member(name, _content(stream, size, padding))
                stream.skip(end + padding - stream.position)
                if stream.position < end:
                    raise _damage(stream, TRUNCATED, f"inside {name}", in_member=True)
            else:
                yield Member(name, SPECIAL_FILE)
            place = f"after {name}"
        if headers.latest != _END_MARKER:
            raise _damage(stream, TRUNCATED if headers.ran_out else CORRUPT, place)
        more = _skip_padding(stream)
    if stream.damage:
        doubt = ", so any member may hold wrong bytes" if stream.damage.code == CORRUPT else ""
        cause = f"the archive fails its last check{doubt}: {stream.damage.cause}"
        raise ArchiveDamage(stream.damage.code, cause)


def _content(stream: Stream, size: int, padding: int) -> Stream:
    end = stream.position + size

    def pull(most: int) -> Content:
        left = end - stream.position
        if not left:
            return b""
        if most >= left:
            _check_sequel(stream, left + padding)
        if not (piece := stream.read_some(min(most, left))):
            stream.damage = InputError(TRUNCATED, "the data ends early")
            raise stream.damage
        return piece

    return Stream(pull, size)


def _check_sequel(stream: Stream, distance: int) -> None:
    """Withhold a member's end if the next header shows that decompression went astray.

    A damaged gzip stream gives wrong bytes long before it gives an error. Its checksum tells that
    from a header that was bad before it was compressed.
    """
    held = stream.peek(distance + tarfile.BLOCKSIZE)
    if stream.size is not None or has_magic(held, distance):
        return
    if _may_follow(bytes(held[distance : distance + tarfile.BLOCKSIZE])):
        return
    stream.abandon()
    if stream.damage and stream.damage.code == CORRUPT:
        stream.held = held[:0]


def _may_follow(block: bytes) -> bool:
    if len(block) < tarfile.BLOCKSIZE or block == _END_MARKER:
        return True
    try:
        tarfile.TarInfo.frombuf(block, "utf-8", "replace")
    except tarfile.HeaderError:
        return False
    return True


def _entries(headers: _Headers, stream: Stream) -> Iterator[_Entry]:
    """All but folders. The caller moves the stream past each file's content."""
    try:
        archive = tarfile.TarFile(
            fileobj=cast(IO[bytes], headers), encoding="utf-8", errors="backslashreplace"
        )
        while (info := archive.next()) and info.size >= 0:
            archive.members.clear()  # type: ignore[attr-defined]  # or it keeps every header
            if info.isdir():
                continue
            is_file = info.isreg() and not info.issparse()
            yield info.name, info.size if is_file else None
            while is_file and not archive.pax_headers and (plain := _plain_file(stream)):
                archive.offset = stream.position + plain[1] + -plain[1] % tarfile.BLOCKSIZE
                yield plain
    except _HEADER_ERRORS:
        headers.latest = b""


def _plain_file(stream: Stream) -> tuple[str, int] | None:
    """Pass the next member's headers if they are an ordinary file's, and give its name and size."""
    end = tarfile.BLOCKSIZE
    header = plain_header(stream.peek(end))
    if header and header[0] == tarfile.XHDTYPE and 0 < header[2] <= tarfile.BLOCKSIZE:
        held = stream.peek(end + 2 * tarfile.BLOCKSIZE)
        if _ONLY_TIMES.fullmatch(held, end, end + header[2]):
            header = plain_header(held[end + tarfile.BLOCKSIZE :])
            end += 2 * tarfile.BLOCKSIZE
    if not header or header[0] != tarfile.REGTYPE:
        return None
    stream.read(end)
    return header[1:]


def _skip_padding(stream: Stream) -> bool:
    """Pass the zeros after an end marker, and tell whether anything follows."""
    while held := stream.peek(tarfile.RECORDSIZE)[:CHUNK_BYTES]:
        rest = len(bytes(held).lstrip(b"\0"))
        stream.read(len(held) - rest)
        if rest:
            return True
    return False


def _damage(stream: Stream, code: str, place: str, in_member: bool = False) -> ArchiveDamage:
    cause = "the data ends early" if code == TRUNCATED else "a header is damaged"
    if stream.damage:
        code, cause = stream.damage.code, stream.damage.cause
    damage = ArchiveDamage(
        code, f"the archive breaks off {place}, at byte {stream.position:,} of the tar: {cause}"
    )
    damage.in_member = in_member
    return damage
