"""Prepares a source document to stand beside its rows, with a mark where each row starts."""

import base64
import hashlib
import html
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any

Original = dict[str, Any]

# A browser lays out only those pieces of a long text that are in sight.
LINES_IN_A_PIECE = 200


def html_original(body: bytes, offsets: Iterable[int]) -> Original:
    """The page's script disarms this markup, and shows it in a sandbox."""
    mark, markup = _with_marks(body, offsets, str)
    return {"kind": "html", "mark": mark, "markup": markup}


def text_original(body: bytes, offsets: Iterable[int], tab_size: int) -> Original:
    mark, markup = _with_marks(body, offsets, html.escape)
    lines = markup.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    pieces = (
        "\n".join(lines[first : first + LINES_IN_A_PIECE])
        for first in range(0, len(lines), LINES_IN_A_PIECE)
    )
    markup = "".join(f'<pre style="tab-size:{tab_size}">\n{piece}\n</pre>' for piece in pieces)
    return {"kind": "text", "mark": mark, "markup": markup}


def pages_original(pages: Iterable[tuple[int, float, float, str, bytes]]) -> Original:
    """From each page's number, size in points, and image with its media type."""
    shown = [
        {
            "number": number,
            "width": width,
            "height": height,
            "url": f"data:{media_type};base64,{base64.b64encode(image).decode()}" if image else "",
        }
        for number, width, height, media_type, image in pages
    ]
    return {"kind": "pages", "pages": shown}


def _with_marks(
    body: bytes, offsets: Iterable[int], as_markup: Callable[[str], str]
) -> tuple[str, str]:
    """Marks are comments, which may stand anywhere in HTML and change no layout."""
    mark = hashlib.sha256(body).hexdigest()[:8] + ":"  # which the document cannot hold itself
    starts = sorted({0, *(offset for offset in offsets if 0 <= offset < len(body))})
    return mark, "".join(
        f"<!--{mark}{start}-->{as_markup(body[start:end].decode('utf-8-sig', 'replace'))}"
        for start, end in pairwise([*starts, len(body)])
    )
