"""Draws text on the canvas through PyMuPDF's own extraction, which is slower but knows more."""

from typing import Any

import pymupdf

from doc2struct._fast.pdf.canvas import Canvas
from doc2struct._fast.pdf.page import WordFlag
from doc2struct.adapters.pdf.characters import glyph_text
from doc2struct.adapters.pdf.engine import text_of
from doc2struct.adapters.pdf.typefaces import Typefaces, style_flags, typeface_name

RGB = 0xFFFFFF
INKED = 16 | 32  # a span's `char_flags`: filled, stroked


def draw_text(
    page: pymupdf.Page, canvas: Canvas, typefaces: Typefaces, annotations_only: bool
) -> None:
    for block in text_of(page, annotations_only):
        for line in block.get("lines", ()):
            for span in line["spans"]:
                _draw_span(canvas, span, line["dir"], bool(line["wmode"]), typefaces)


def _draw_span(
    canvas: Canvas,
    span: dict[str, Any],
    direction: tuple[float, float],
    vertical: bool,
    typefaces: Typefaces,
) -> None:
    name, bits = typeface_name(span["font"]), span["flags"]
    flags = style_flags(
        name,
        bool(bits & pymupdf.TEXT_FONT_BOLD),
        bool(bits & pymupdf.TEXT_FONT_ITALIC),
        bool(bits & pymupdf.TEXT_FONT_MONOSPACED),
    )
    if not span["alpha"] or not span["char_flags"] & INKED:
        flags |= WordFlag.INVISIBLE
    dx, dy = direction
    clusters = []
    for char in span["chars"]:
        (x, y), (x0, y0, x1, y1) = char["origin"], char["bbox"]
        if vertical:
            x, y = x0 + (x1 - x0) / 5, y0
        advance = x1 - x0 if abs(dx) > abs(dy) else y1 - y0
        clusters.append((glyph_text(char["c"], name), x, y, advance))
    canvas.draw_text(clusters, direction, span["size"], span["color"] & RGB, flags, typefaces[name])
