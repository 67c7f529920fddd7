"""Pages, their parts and their embedded images, as images."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import sqrt

import pymupdf

from doc2struct._fast.pdf.page import Page
from doc2struct._fast.pdf.raster import Raster
from doc2struct.adapters.pdf.document import PdfDocument
from doc2struct.adapters.pdf.engine import ENGINE_ERRORS, exclusive, release_images
from doc2struct.adapters.pdf.geometry import Box

MAX_PIXELS = 36_000_000  # a larger page is rendered more coarsely
MAX_SIDE = 30_000  # pixels
CLIP_DPI = 200
SAMPLE_SIDE, SAMPLE_STEP = 256, 37  # pixels


def render_gray(
    document: PdfDocument, number: int, angle: float, dpi: float
) -> tuple[Raster, float, pymupdf.Matrix]:
    """A page turned back by `angle` degrees, its resolution, and the matrix from it, measured in
    points, to the page as displayed."""
    with document.pymupdf_page(number) as page:
        turning = pymupdf.Matrix(-angle)
        zoom = fitting_zoom(page.rect * turning, dpi)
        pixmap = page.get_pixmap(matrix=turning * zoom, colorspace=pymupdf.csGRAY)
        to_display = pymupdf.Matrix(1, 0, 0, 1, pixmap.x / zoom, pixmap.y / zoom) * ~turning
        release_images()
        return Raster(pixmap.samples, pixmap.width, pixmap.height), zoom * 72, to_display


def fitting_zoom(area: pymupdf.Rect, dpi: float) -> float:
    width, height = max(area.width, 1), max(area.height, 1)
    return float(min(dpi / 72, sqrt(MAX_PIXELS / (width * height)), MAX_SIDE / max(width, height)))


def embedded(document: PdfDocument, number: int, image: int) -> tuple[bytes, str] | None:
    """An image object's file and its extension: a JPEG as it is stored, any other as PNG."""
    with document.pymupdf_page(number) as page:
        file = document.file
        entries = file.dictionary(file.load(image))
        if file.number(entries.get("Width")) * file.number(entries.get("Height")) > MAX_PIXELS:
            return None
        try:
            found = page.parent.extract_image(image)
            if found and found["ext"] == "jpeg" and not found["smask"]:
                return found["image"], "jpg"
            return _as_png(page.parent, image, found["smask"]), "png"
        except ENGINE_ERRORS:
            return None
        finally:
            release_images()


def _as_png(document: pymupdf.Document, image: int, mask: int) -> bytes:
    pixmap = pymupdf.Pixmap(document, image)
    if pixmap.colorspace and pixmap.colorspace.name not in ("DeviceGray", "DeviceRGB"):
        pixmap = pymupdf.Pixmap(pymupdf.csRGB, pixmap)
    if mask and not pixmap.alpha:
        pixmap = pymupdf.Pixmap(pixmap, pymupdf.Pixmap(document, mask))
    return bytes(pixmap.tobytes("png"))


class Clips:
    """Parts of one page as images. The page is interpreted once, however many there are."""

    def __init__(self, document: PdfDocument, page: Page) -> None:
        self._document, self._page = document, page
        self._drawing: pymupdf.DisplayList | None = None

    def close(self) -> None:
        with exclusive():
            self._drawing = None
            release_images()

    def png(self, box: Box) -> bytes:
        with self._rendered(box, lambda clip: fitting_zoom(clip, CLIP_DPI)) as pixmap:
            return bytes(pixmap.tobytes("png"))

    def pixels(self, box: Box) -> list[tuple[int, ...]]:
        """An even sample of the red, green and blue within a box."""
        # Rendered more finely than sampled, so that thin lines keep their colour.
        with self._rendered(
            box, lambda clip: SAMPLE_SIDE / max(clip.width, clip.height, 1)
        ) as pixmap:
            samples = pixmap.samples
        return [tuple(samples[at : at + 3]) for at in range(0, len(samples), 3 * SAMPLE_STEP)]

    @contextmanager
    def _rendered(
        self, box: Box, zoom_for: Callable[[pymupdf.Rect], float]
    ) -> Iterator[pymupdf.Pixmap]:
        clip = pymupdf.Rect(box) * pymupdf.Matrix(self._page.display_matrix)
        zoom = zoom_for(clip)
        with self._document.pymupdf_page(self._page.number) as source:
            self._drawing = self._drawing or source.get_displaylist()
            yield self._drawing.get_pixmap(pymupdf.Matrix(zoom, zoom), alpha=False, clip=clip)
