"""Takes a PDF's pages, one by one, from content to words, and notes what goes wrong."""

from collections.abc import Iterator
from contextlib import contextmanager

import pymupdf

from doc2struct._fast.pdf.canvas import Canvas
from doc2struct._fast.pdf.content import ContentReader
from doc2struct._fast.pdf.page import Page
from doc2struct._fast.pdf.words import WordBuilder
from doc2struct.adapters.pdf import extraction
from doc2struct.adapters.pdf.annotations import Annotations
from doc2struct.adapters.pdf.bookmarks import Bookmark, bookmarks
from doc2struct.adapters.pdf.engine import ENGINE_ERRORS, exclusive
from doc2struct.adapters.pdf.file import PageEntry, PdfFile
from doc2struct.adapters.pdf.problems import Problems
from doc2struct.adapters.pdf.resources import Library, Resources
from doc2struct.documents import Content
from doc2struct.errors import InputError
from doc2struct.workspace import reused

TOLERATED_FAULTS = 8  # stray tokens on a page, which viewers pass over too
EXTRACTION_WORK = 128  # for each glyph that PyMuPDF gives
END_REACH = 1 << 20  # bytes of padding or junk that may follow the end marker
MAX_IMAGE_PIXELS, MAX_COATS = 300_000_000, 2000  # of a page that is to be rendered


def _is_cut_short(data: Content) -> bool:
    _, marker, rest = bytes(data[-END_REACH:]).rpartition(b"%%EOF")
    return not marker or b" obj" in rest


class PdfDocument:
    """An open PDF, for use in a `with` block. Its methods take MuPDF's lock as they need it."""

    def __init__(self, data: Content) -> None:
        self.problems = Problems()
        self.canvas = reused(Canvas)
        self._is_unlocked = False
        self._not_to_render: dict[int, str] = {}  # why, by page
        with exclusive():
            self.file = PdfFile(data)
            self._library = Library(self.file)
            self.entries = self.file.pages()
            cut_short = self.file.engine.repaired and _is_cut_short(data)
            if not self.entries:
                self._refuse_if_locked()
            if not self.entries and not self.file.declares_no_pages:
                self.file.engine.close()
                raise InputError("damaged", "no page of the PDF can be found")
        if cut_short:
            self.problems.add("damaged", "the file is cut short")
        elif self.file.lost_page_tree:
            self.problems.add("damaged", "the list of pages is lost; those found are in file order")
        if self.file.catalog.get("NeedsRendering") is True:
            self.problems.add("unsupported", "the PDF is an XFA form; only its cover page is read")
        elif "Collection" in self.file.catalog:
            self.problems.add(
                "unsupported", "the PDF is a portfolio; its attached files are not read"
            )

    def __enter__(self) -> "PdfDocument":
        return self

    def __exit__(self, *_: object) -> None:
        with exclusive():
            self._library.clear()
            self.file.engine.close()

    def bookmarks(self) -> list[Bookmark]:
        with exclusive():
            return bookmarks(self.file, self.entries)

    def pages(self, *, through_pymupdf: bool = False) -> Iterator[Page]:
        """The pages that are not lost. Each is valid until the next."""
        for number, entry in enumerate(self.entries, 1):
            try:
                with exclusive():
                    self._read(number, entry, through_pymupdf)
            except InputError as error:
                self._refuse_if_locked()
                self.problems.add(error.code, f"lost, because {error.cause}", number)
            else:
                # Words show that the key is right; asking MuPDF takes as long as many pages.
                self._is_unlocked |= self.canvas.page.word_count > 0 and not self.file.faults
                self._refuse_if_locked()
                yield self.canvas.page

    def is_bilevel(self, image: int) -> bool:
        """Whether the image with this object number has one bit a pixel, as most scans do."""
        with exclusive():
            entries = self.file.dictionary(self.file.load(image))
        return entries.get("BitsPerComponent") == 1 or entries.get("ImageMask") is True

    def _refuse_if_locked(self) -> None:
        if self._is_unlocked:
            return
        with exclusive():
            if self.file.engine.is_locked:
                raise InputError("password", "the PDF needs a password")
        self._is_unlocked = True

    @contextmanager
    def pymupdf_page(self, number: int) -> Iterator[pymupdf.Page]:
        """Hold MuPDF's lock and lend its view of a page. Its errors become an InputError."""
        if number in self._not_to_render:
            raise InputError("limit", self._not_to_render[number])
        with exclusive():
            try:
                yield self.file.engine.page(self.entries[number - 1].object_number)
            except ENGINE_ERRORS:
                raise InputError("damaged", "part of the content cannot be read") from None

    def _read(self, number: int, entry: PageEntry, through_pymupdf: bool) -> None:
        file, canvas, reader = self.file, self.canvas, reused(ContentReader)
        if not entry.entries:
            raise InputError("damaged", "the file does not hold it")
        self._library.begin_page()
        width, height, to_page = file.frame(entry.entries)
        canvas.begin(number, width, height)
        faults = file.faults
        resources = Resources(self._library, entry.entries)
        reader.read(file.content(entry.entries), resources, canvas, to_page, file.budget)
        file.faults += reader.faults > TOLERATED_FAULTS
        if self._library.largest_image > MAX_IMAGE_PIXELS:
            self._not_to_render[number] = "an image has more than 300 million pixels"
        elif canvas.painted > MAX_COATS * width * height:
            self._not_to_render[number] = "the page is painted over more than 2,000 times"
        annotations = Annotations(file, entry.entries)
        body_glyphs = canvas.glyph_count
        if annotations.content:
            resources = Resources(self._library, {"Resources": annotations.resources})
            reader.read(
                annotations.content, resources, canvas, to_page, file.budget, text_only=True
            )
        # Our reader goes first even here, as it refuses what would keep MuPDF busy for hours.
        if through_pymupdf or self._library.met_unsupported_font:
            self._extract(entry, kept_glyphs=0)
        elif annotations.lack_appearance:
            self._extract(entry, body_glyphs)
        if file.faults > faults:
            self.problems.add("damaged", "part of the content cannot be read", number)
        reused(WordBuilder).build(canvas, annotations.links, to_page)

    def _extract(self, entry: PageEntry, kept_glyphs: int) -> None:
        """Let PyMuPDF give the page's text or, if glyphs are kept, only its annotations'."""
        self.canvas.erase_text(kept_glyphs)
        try:
            page = self.file.engine.page(entry.object_number)
            extraction.draw_text(page, self.canvas, self._library.typefaces, kept_glyphs > 0)
        except ENGINE_ERRORS:
            self.file.faults += 1
        self.file.budget.spend(EXTRACTION_WORK * (self.canvas.glyph_count - kept_glyphs))
