"""Decompression that notices a cut, checks checksums and reads every frame."""

from collections.abc import Callable
from typing import Protocol, cast

from doc2struct.documents import Content
from doc2struct.errors import InputError
from doc2struct.sources.items import CORRUPT, TRUNCATED
from doc2struct.sources.streams import WHOLE_BYTES, Stream

INPUT_BYTES = 1 << 17
PIECE_BYTES = 1 << 15  # for more, Python's decompressors fill several blocks, and then join them
ZSTD_WINDOW_LOG = 31  # what `zstd --long=31` needs


class Decompressor(Protocol):
    @property
    def eof(self) -> bool: ...
    @property
    def needs_input(self) -> bool: ...
    @property
    def unused_data(self) -> bytes: ...
    def decompress(self, data: Content, max_length: int, /) -> bytes: ...


# A decompressor for one frame, and what it raises on bad data. Each is imported when first met.
Codec = Callable[[], tuple[Decompressor, type[Exception]]]


def _gzip() -> tuple[Decompressor, type[Exception]]:
    from isal import igzip_lib

    error = cast(type[Exception], igzip_lib.IsalError)  # its stub calls it an instance
    return igzip_lib.IgzipDecompressor(flag=igzip_lib.DECOMP_GZIP), error


def _zstd() -> tuple[Decompressor, type[Exception]]:
    # Not `zstandard`: one of its readers accepts a cut frame, and the other has no output limit.
    from doc2struct.compat import zstd

    options: dict[int, int] = {zstd.DecompressionParameter.window_log_max: ZSTD_WINDOW_LOG}
    return zstd.ZstdDecompressor(options=options), zstd.ZstdError


def _bzip2() -> tuple[Decompressor, type[Exception]]:
    import bz2

    return bz2.BZ2Decompressor(), OSError


def _xz() -> tuple[Decompressor, type[Exception]]:
    import lzma

    return lzma.LZMADecompressor(), lzma.LZMAError


CODECS: dict[str, Codec] = {"gzip": _gzip, "zstd": _zstd, "bzip2": _bzip2, "xz": _xz}


def decompressed(packed: Stream, codec: str) -> Stream:
    return Stream(_Frames(packed, codec).pull)


class _Frames:
    """Decodes no further than it is asked to, so damage costs nothing that stands before it."""

    def __init__(self, packed: Stream, codec: str) -> None:
        self._packed = packed
        self._codec = codec
        self._frame, self._error = CODECS[codec]()
        self._most = WHOLE_BYTES if codec == "gzip" else PIECE_BYTES  # isal fills just one block

    def pull(self, size: int) -> bytes:
        while True:
            frame = self._frame
            data: Content = b""
            starved = False
            if frame.eof:
                if not (data := self._after_padding(frame.unused_data)):
                    return b""
                frame = self._frame = CODECS[self._codec]()[0]
            elif frame.needs_input:
                data = self._packed.read_some(INPUT_BYTES)
                starved = not data
            try:
                if piece := frame.decompress(data, min(size, self._most)):
                    return piece
            except self._error as error:
                cause = f"is damaged before byte {self._packed.position:,} ({error})"
                raise InputError(CORRUPT, f"the {self._codec} data {cause}") from None
            if starved and not frame.eof:
                cause = f"is cut off at byte {self._packed.position:,}"
                raise InputError(TRUNCATED, f"the {self._codec} data {cause}")

    def _after_padding(self, data: bytes) -> bytes:
        while not (data := data.lstrip(b"\0")):
            if not (data := bytes(self._packed.read_some(INPUT_BYTES))):
                break
        return data
