"""Pages as the viewer shows them."""

import struct
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import pymupdf
from isal import isal_zlib

from doc2struct.adapters.pdf.document import PdfDocument
from doc2struct.adapters.pdf.engine import exclusive, release_images
from doc2struct.documents import Content
from doc2struct.errors import InputError

ZOOM = 96 / 72
MAX_SIDE = 1600  # pixels
LARGEST_PNG = 300_000  # bytes; a page of text takes less, and a photograph several times more
JPEG_QUALITY = 75
_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PNG_DEPTH, _PNG_RGB = 8, 2


class Preview(NamedTuple):
    """A page as displayed. Its size is in points, as rows' boxes are."""

    number: int
    width: float
    height: float
    media_type: str = ""
    image: bytes = b""  # empty if the page cannot be drawn


def previews(data: Content, limit: int) -> Iterator[Preview]:
    """Those of a PDF's first `limit` pages."""
    with PdfDocument(data) as document:
        # A page past our limits would keep MuPDF drawing for hours.
        within_limits = {page.number for page in islice(document.pages(), limit)}
        for number, entry in enumerate(document.entries[:limit], 1):
            with exclusive():
                width, height, _ = document.file.frame(entry.entries)
            zoom = min(ZOOM, MAX_SIDE / max(width, height))
            drawn = _drawn(document, number, zoom) if number in within_limits else ()
            yield Preview(number, width, height, *drawn)


def _drawn(document: PdfDocument, number: int, zoom: float) -> tuple[str, bytes] | tuple[()]:
    try:
        with document.pymupdf_page(number) as page:
            pixmap = page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom))
            release_images()
            if len(png := _png(pixmap)) <= LARGEST_PNG:
                return "image/png", png
            return "image/jpeg", bytes(pixmap.tobytes("jpeg", jpg_quality=JPEG_QUALITY))
    except InputError:
        return ()


def _png(pixmap: pymupdf.Pixmap) -> bytes:
    """MuPDF's own PNG and JPEG writers take several times as long as drawing the page does."""
    pixels, stride = pixmap.samples_mv, pixmap.stride
    lines = [pixels[at : at + stride] for at in range(0, len(pixels), stride)]
    header = struct.pack(">IIBB3x", pixmap.width, pixmap.height, _PNG_DEPTH, _PNG_RGB)
    data = isal_zlib.compress(b"\0".join([b"", *lines]))  # a 0 before each line: it has no filter
    return _PNG_SIGNATURE + b"".join(
        struct.pack(">I", len(body)) + name + body + struct.pack(">I", isal_zlib.crc32(name + body))
        for name, body in ((b"IHDR", header), (b"IDAT", data), (b"IEND", b""))
    )
