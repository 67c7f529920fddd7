"""The members of a zip archive."""

import io
import lzma
import stat
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import IO, cast

import deflate

from doc2struct.documents import Content
from doc2struct.errors import InputError
from doc2struct.sources.items import CORRUPT, TRUNCATED
from doc2struct.sources.members import METADATA, ArchiveDamage, Member
from doc2struct.sources.noise import SPECIAL_FILE
from doc2struct.sources.streams import CHUNK_BYTES, WHOLE_BYTES, Stream

_OFFICE_PARTS = {"[Content_Types].xml", "META-INF/manifest.xml"}
_BAD_DATA = (
    zipfile.BadZipFile,
    zlib.error,
    deflate.DeflateError,
    lzma.LZMAError,
    EOFError,
    ValueError,
    struct.error,
    OverflowError,
)
_ENCRYPTED, _SIZES_FOLLOW, _UTF8_NAME = 1, 1 << 3, 1 << 11
_MODE_SHIFT, _MODE_MASK = 16, 0xFFFF
_LOCAL_HEADER = struct.Struct("<4s2xHH4xIIIHH")
_DESCRIPTOR = struct.Struct("<4sIII")
_LOCAL_MAGIC, _DESCRIPTOR_MAGIC = b"PK\x03\x04", b"PK\x07\x08"

_Open = Callable[[zipfile.ZipInfo], IO[bytes]]
_Read = Callable[[int], Content]


def zip_members(stream: Stream, limit: int) -> Iterator[Member]:
    """A zip's directory is at its end, so one that cannot seek is held whole, within the limit."""
    file = cast(IO[bytes], stream.file if stream.file and not stream.exhausted else None)
    file = file or io.BytesIO(stream.held if stream.exhausted else stream.rest(limit))
    try:
        archive = zipfile.ZipFile(file)
    except (*_BAD_DATA, NotImplementedError) as error:
        if isinstance(error.__context__, OSError):
            raise error.__context__ from None
        return _salvaged(file)
    if _OFFICE_PARTS.intersection(archive.namelist()):
        raise InputError("unsupported", "this is an Office file, not an HTML, PDF or text document")
    files = [info for info in archive.infolist() if not info.filename.endswith("/")]
    return (_member(info, archive.open) for info in sorted(files, key=_reading_order))


def _reading_order(info: zipfile.ZipInfo) -> tuple[str, bool]:
    folder, _, name = info.filename.rpartition("/")
    return folder, not name.startswith(METADATA)


def _member(info: zipfile.ZipInfo, open_member: _Open) -> Member:
    if info.flag_bits & _ENCRYPTED:
        return Member(info.filename, InputError("unreadable_member", "the member is encrypted"))
    if stat.S_ISLNK(info.external_attr >> _MODE_SHIFT & _MODE_MASK):
        return Member(info.filename, SPECIAL_FILE)
    read: _Read | None = None

    def pull(size: int) -> Content:
        nonlocal read
        try:
            if info.header_offset < 0:
                raise zipfile.BadZipFile("its place is outside the archive")
            read = read or _reader(info, open_member)
            return read(size)
        except NotImplementedError as error:
            raise InputError("unreadable_member", str(error)) from None
        except (*_BAD_DATA, OSError) as error:
            # bz2 reports bad data as an OSError; all others come from the file.
            if isinstance(error, OSError) and str(error) != "Invalid data stream":
                raise
            raise InputError(CORRUPT, f"the zip member is damaged ({error})") from None

    return Member(info.filename, Stream(pull, info.file_size))


def _reader(info: zipfile.ZipInfo, open_member: _Open) -> _Read:
    """A member that can be held whole goes to libdeflate, which is twice as quick as zlib."""
    size, checksum = info.file_size, info.CRC
    is_small = size > 0 and max(size, info.compress_size) <= WHOLE_BYTES
    if info.compress_type != zipfile.ZIP_DEFLATED or not is_small:
        return open_member(info).read
    # So that `zipfile` checks its header, and then hands its bytes over as they are.
    info.compress_type, info.file_size = zipfile.ZIP_STORED, info.compress_size
    del info.CRC
    member, pieces = cast(zipfile.ZipExtFile, open_member(info)), []
    with suppress(EOFError):  # an overstated size does no harm, since deflate marks its own end
        while piece := member.read1(WHOLE_BYTES):
            pieces.append(piece)
    content = deflate.deflate_decompress(b"".join(pieces), size)
    if deflate.crc32(content) != checksum:
        raise zipfile.BadZipFile("its checksum is wrong")
    return Stream.of(content).read


def _salvaged(file: IO[bytes]) -> Iterator[Member]:
    """The whole members of a zip that has lost its directory, by their own headers."""
    size, position, place = file.seek(0, io.SEEK_END), 0, "at its start"
    while entry := _local_entry(file, position):
        info, start, position = entry
        if position > size:
            place = f"inside {info.filename}"
            break

        def open_member(info: zipfile.ZipInfo, start: int = start) -> IO[bytes]:
            file.seek(start)
            return cast(IO[bytes], zipfile.ZipExtFile(file, "r", info))

        if not info.filename.endswith("/"):
            yield _member(info, open_member)
        place = f"after {info.filename}"
    raise ArchiveDamage(TRUNCATED, f"the zip archive has no directory, and breaks off {place}")


def _local_entry(file: IO[bytes], position: int) -> tuple[zipfile.ZipInfo, int, int] | None:
    """The member whose header is at `position`, where its data starts, and where it ends."""
    file.seek(position)
    header = file.read(_LOCAL_HEADER.size)
    if len(header) < _LOCAL_HEADER.size or not header.startswith(_LOCAL_MAGIC):
        return None
    _, flags, method, *sums, name_size, extra_size = _LOCAL_HEADER.unpack(header)
    name = file.read(name_size).decode("utf-8" if flags & _UTF8_NAME else "cp437", "replace")
    start = position + len(header) + name_size + extra_size
    if flags & _SIZES_FOLLOW and not (sums := _descriptor(file, start)):
        return None
    info = zipfile.ZipInfo(name)
    info.flag_bits, info.compress_type, info.header_offset = flags, method, position
    info.CRC, info.compress_size, info.file_size = sums
    descriptor_size = _DESCRIPTOR.size if flags & _SIZES_FOLLOW else 0
    return info, start, start + info.compress_size + descriptor_size


def _descriptor(file: IO[bytes], start: int) -> list[int]:
    """The checksum and sizes that follow a member written as a stream, if they are there."""
    position = file.seek(start)
    while len(chunk := file.read(CHUNK_BYTES)) >= _DESCRIPTOR.size:
        last = len(chunk) - _DESCRIPTOR.size
        at = chunk.find(_DESCRIPTOR_MAGIC)
        while 0 <= at <= last:
            _, checksum, packed_size, size = _DESCRIPTOR.unpack_from(chunk, at)
            if packed_size == position + at - start:
                return [checksum, packed_size, size]
            at = chunk.find(_DESCRIPTOR_MAGIC, at + 1)
        position = file.seek(position + last + 1)
    return []
