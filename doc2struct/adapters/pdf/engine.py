"""MuPDF, which opens, repairs and decrypts the file. Its low-level calls are all made here."""

import codecs
import ctypes
import re
import sys
import threading
from functools import cached_property
from typing import Any

import pymupdf
from pymupdf import mupdf

from doc2struct._fast.pdf.objects import listed_offset, plain_source
from doc2struct.documents import Content
from doc2struct.errors import InputError

# With a file that is in memory, MuPDF's only system error is a failed allocation.
_OUT_OF_MEMORY = mupdf.FzErrorSystem
# What MuPDF and PyMuPDF raise on a damaged file.
# The bindings raise TypeError in place of an error whose message is not UTF-8.
ENGINE_ERRORS: tuple[type[Exception], ...] = (
    *(kind for kind in mupdf.FzErrorBase.__subclasses__() if kind is not _OUT_OF_MEMORY),
    *(RuntimeError, TypeError, ValueError),
)
IN_USE, PACKED = "n", "o"  # cross-reference entries that give an offset, and an object stream
READ_SIZE = 1 << 20

_TABLE_HEAD = re.compile(rb"xref\s+0 (\d{1,9})\s+")
_IDENTITY = mupdf.FzMatrix()
_c = mupdf._mupdf
_lock = threading.RLock()


class exclusive:
    """Within this, we have MuPDF, which is not thread-safe, to ourselves. It prints nothing, and
    its failed allocations raise MemoryError."""

    def __enter__(self) -> None:
        _lock.acquire()
        self._shown = pymupdf.JM_mupdf_show_errors, pymupdf.JM_mupdf_show_warnings
        self._logged = len(pymupdf.JM_mupdf_warnings_store)
        pymupdf.JM_mupdf_show_errors = pymupdf.JM_mupdf_show_warnings = False

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        try:
            _c.ll_fz_flush_warnings()
            del pymupdf.JM_mupdf_warnings_store[self._logged :]
        finally:
            pymupdf.JM_mupdf_show_errors, pymupdf.JM_mupdf_show_warnings = self._shown
            _lock.release()
        if isinstance(error, _OUT_OF_MEMORY):
            raise MemoryError(error.m_text) from None


class Engine:
    """One open file. Use it, and close it, only within `exclusive()`."""

    def __init__(self, data: Content) -> None:
        self._data = data  # MuPDF reads it in place
        try:
            stream = mupdf.fz_open_memory(mupdf.python_buffer_data(data), len(data))
            self._pdf = mupdf.pdf_open_document_with_stream(stream)
        except ENGINE_ERRORS as error:
            cause = getattr(error, "m_text", error)
            raise InputError("damaged", f"the file cannot be opened as a PDF ({cause})") from None
        self._is_encrypted = self._pdf.m_internal.crypt is not None
        self._table = self._only_table()
        self._printed = mupdf.fz_new_buffer(1024)
        self._printer = mupdf.FzOutput(self._printed)
        # The plain C calls cost half of what their wrappers do.
        self._handles = self._pdf.m_internal, self._printer.m_internal, self._printed.m_internal

    def _only_table(self) -> tuple[int, int]:
        """Most files have one sound table of offsets, which is quicker to read than MuPDF is to
        ask. This gives where its entries start and how many they are, or zeros."""
        pdf = self._pdf.m_internal
        is_only = pdf.num_xref_sections == 1 and not self.repaired
        head = _TABLE_HEAD.match(self._data, pdf.startxref) if is_only else None
        return (head.end(), int(head[1])) if head else (0, 0)

    def close(self) -> None:
        if "_document" in self.__dict__:
            self._document.close()
        self.__dict__.clear()

    @property
    def is_locked(self) -> bool:
        """Asking repeats the slow derivation of the key: ask only when nothing can be read."""
        try:
            return bool(mupdf.pdf_needs_password(self._pdf))
        except ENGINE_ERRORS:
            return False

    @property
    def repaired(self) -> bool:
        return bool(mupdf.pdf_was_repaired(self._pdf))

    @property
    def object_count(self) -> int:
        return int(mupdf.pdf_xref_len(self._pdf))

    def trailer(self) -> bytes:
        mupdf.pdf_print_obj(self._printer, mupdf.pdf_trailer(self._pdf), 1, 0)
        return bytes(mupdf.fz_buffer_extract(self._printed))

    def source(self, number: int) -> bytes | int:
        """An object in PDF syntax, decrypted, or the number of the object stream that holds it.

        It is empty if the object is missing.
        """
        data, (table, count) = self._data, self._table
        offset = listed_offset(data, table, count, number)
        if offset >= 0:
            plain = plain_source(data, offset, number, self._is_encrypted)
            return plain or self.printed_source(number)
        pdf = self._handles[0]
        try:
            # Looking beyond the table's end would crash.
            is_listed = 0 < number < _c.ll_pdf_xref_len(pdf)
            entry = _c.ll_pdf_get_xref_entry_no_change(pdf, number) if is_listed else None
        except ENGINE_ERRORS:
            return b""
        if entry is None:
            return self.printed_source(number)
        kind, place = entry.type, int(entry.ofs)
        if kind == PACKED:
            return place
        plain = plain_source(data, place, number, self._is_encrypted)
        return plain if plain and kind == IN_USE else self.printed_source(number)

    def printed_source(self, number: int) -> bytes:
        """An object as MuPDF reads it, which may repair the file."""
        pdf, printer, printed = self._handles
        try:
            value = _c.ll_pdf_load_object(pdf, number)
            _c.ll_pdf_print_obj(printer, value, 1, 0)
        except ENGINE_ERRORS:
            return b""
        _c.ll_pdf_drop_obj(value)
        source: bytes = _c.ll_fz_buffer_to_bytes_internal(printed, True)
        return source

    def raw_stream(self, number: int) -> bytes | None:
        """A stream decrypted, but not yet decompressed."""
        try:
            buffer = _c.ll_pdf_load_raw_stream_number(self._handles[0], number)
        except ENGINE_ERRORS:
            return None
        raw: bytes = _c.ll_fz_buffer_to_bytes_internal(buffer, False)
        _c.ll_fz_drop_buffer(buffer)
        return raw

    def stream(self, number: int, limit: int) -> tuple[bytearray, bool]:
        """As much of a stream as can be decoded, stopping past `limit`, and whether that is all."""
        data, messages = bytearray(), pymupdf.JM_mupdf_warnings_store
        chunk = mupdf.fz_new_buffer(READ_SIZE)
        mupdf.fz_resize_buffer(chunk, READ_SIZE)
        target = chunk.m_internal.data
        mupdf.fz_flush_warnings()
        logged = len(messages)
        try:
            stream = mupdf.pdf_open_stream_number(self._pdf, number)
            while len(data) <= limit and (size := mupdf.fz_read(stream, target, READ_SIZE)):
                data += ctypes.string_at(int(target), size)
        except ENGINE_ERRORS:
            return data, False
        return data, len(messages) == logged

    def is_switched_off(self, number: int) -> bool:
        """Whether an optional content group or membership is hidden when the file is viewed."""
        group = mupdf.pdf_new_indirect(self._pdf, number, 0)
        try:
            hidden = mupdf.ll_pdf_is_ocg_hidden(
                self._pdf.m_internal, None, "View", group.m_internal
            )
        except ENGINE_ERRORS:
            return False
        return bool(hidden)

    def font_program(self, source: int | bytes) -> "FontProgram | None":
        """Load a font, given as its object's number or as a dictionary in PDF syntax."""
        try:
            if isinstance(source, int):
                font = mupdf.pdf_new_indirect(self._pdf, source, 0)
            else:
                stream = mupdf.fz_open_memory(mupdf.python_buffer_data(source), len(source))
                font = mupdf.pdf_parse_stm_obj(
                    self._pdf, stream, mupdf.PdfLexbuf(mupdf.PDF_LEXBUF_SMALL)
                )
            return FontProgram(mupdf.ll_pdf_load_font(self._pdf.m_internal, None, font.m_internal))
        except ENGINE_ERRORS:
            return None

    @cached_property
    def _document(self) -> pymupdf.Document:
        return pymupdf.open(stream=memoryview(self._data), filetype="pdf")

    def page(self, number: int) -> pymupdf.Page:
        """PyMuPDF's view of the page whose object has this number."""
        index = mupdf.pdf_lookup_page_number(
            self._pdf, mupdf.pdf_new_indirect(self._pdf, number, 0)
        )
        if index < 0:
            raise ValueError("the page is not in the page tree")
        return self._document.load_page(index)


class FontProgram:
    """What MuPDF makes of a font's encoding, metrics and embedded program."""

    def __init__(self, description: Any) -> None:
        self._description = description

    def __del__(self) -> None:
        with _lock:
            mupdf.ll_pdf_drop_font(self._description)

    @property
    def style(self) -> tuple[bool, bool, bool]:
        """Whether it is bold, italic and monospaced."""
        font = self._description.font
        tests = (
            mupdf.ll_fz_font_is_bold,
            mupdf.ll_fz_font_is_italic,
            mupdf.ll_fz_font_is_monospaced,
        )
        bold, italic, monospaced = (bool(test(font)) for test in tests)
        return bold, italic, monospaced

    def width(self, code: int) -> float:
        return float(mupdf.ll_pdf_lookup_hmtx(self._description, code).w)

    def character(self, code: int) -> str:
        """What the encoding or the character collection makes of a code; else empty."""
        if code < len(self._encoded) and self._encoded[code] not in (0, 0xFFFD):
            return chr(self._encoded[code])
        if self._description.to_unicode:
            found = mupdf.ll_pdf_lookup_cmap(self._description.to_unicode, code)
            if 0 < found <= sys.maxunicode:
                return chr(found)
        return ""

    def character_of_glyph(self, code: int) -> str:
        """What the embedded program's own character map says of a code's glyph; else empty."""
        if not self._description.is_embedded:
            return ""
        glyph = mupdf.ll_pdf_font_cid_to_gid(self._description, code)
        return self._characters_by_glyph.get(glyph, "") if glyph else ""

    def ink(self, code: int) -> tuple[float, float, float, float] | None:
        """The box of a code's embedded glyph in font sizes, with y upwards; None if unknown."""
        description = self._description
        glyph = mupdf.ll_pdf_font_cid_to_gid(description, code) if description.is_embedded else 0
        if not glyph:
            return None
        try:
            box = mupdf.ll_fz_bound_glyph(description.font, glyph, _IDENTITY.internal())
        except ENGINE_ERRORS:
            return None
        return box.x0, box.y0, box.x1, box.y1

    @cached_property
    def _encoded(self) -> "memoryview[int]":
        table, count = self._description.cid_to_ucs, self._description.cid_to_ucs_len
        return memoryview(ctypes.string_at(int(table), 2 * count) if table else b"").cast("H")

    @cached_property
    def _characters_by_glyph(self) -> dict[int, str]:
        found: dict[int, str] = {}
        # They come in order, so a glyph for the space and the no-break space is a space.
        for pair in mupdf.ll_fz_enumerate_font_cmap2(self._description.font):
            if 0x20 <= pair.ucs <= sys.maxunicode:
                found.setdefault(pair.gid, chr(pair.ucs))
        return found


def release_images() -> None:
    """Empty MuPDF's cache, which would keep 256 MB of decoded images."""
    mupdf.fz_empty_store()


def character_named(glyph_name: str) -> str:
    code = mupdf.fz_unicode_from_glyph_name(glyph_name) if glyph_name.isascii() else 0
    return chr(code) if 0 < code <= sys.maxunicode and code != 0xFFFD else ""


def decode_text(string: bytes) -> str:
    """A text string, which is UTF-16, UTF-8 or PDFDocEncoding."""
    if string.startswith((b"\xfe\xff", b"\xff\xfe")):
        return string.decode("utf-16", "replace")
    if string.isascii() or string.startswith(codecs.BOM_UTF8):
        return string.removeprefix(codecs.BOM_UTF8).decode("utf-8", "replace")
    source = b"<" + string.hex().encode() + b">"
    stream = mupdf.fz_open_memory(mupdf.python_buffer_data(source), len(source))
    value = mupdf.pdf_parse_stm_obj(mupdf.PdfDocument(), stream, mupdf.PdfLexbuf(256))
    return str(mupdf.pdf_to_text_string(value))


def text_of(page: pymupdf.Page, annotations_only: bool) -> list[dict[str, Any]]:
    """The page's text as the blocks of PyMuPDF's "rawdict", placed as the page is displayed."""
    flags = pymupdf.TEXT_MEDIABOX_CLIP | pymupdf.TEXT_INHIBIT_SPACES
    flags |= pymupdf.TEXT_PRESERVE_LIGATURES
    found = mupdf.FzStextPage(mupdf.fz_bound_page(page.this))
    device = mupdf.fz_new_stext_device(found, mupdf.FzStextOptions(flags))
    runs = [mupdf.fz_run_page_contents, mupdf.fz_run_page_annots, mupdf.fz_run_page_widgets]
    for run in runs[annotations_only:]:
        run(page.this, device, mupdf.FzMatrix(), mupdf.FzCookie())
    mupdf.fz_close_device(device)
    blocks: list[dict[str, Any]] = pymupdf.TextPage(found).extractRAWDICT()["blocks"]
    return blocks
