"""On request, saves a page's images and describes its figures."""

import hashlib
import os
import uuid
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import pymupdf

from doc2struct._fast.pdf.bidi import read_line
from doc2struct._fast.pdf.page import Page
from doc2struct.adapters.pdf import images
from doc2struct.adapters.pdf.colors import main_colors
from doc2struct.adapters.pdf.document import PdfDocument
from doc2struct.adapters.pdf.flowcharts import find_flowcharts
from doc2struct.adapters.pdf.geometry import (
    Box,
    area,
    groups,
    holds,
    middle,
    overlap,
    padded,
    union,
)
from doc2struct.adapters.pdf.outlines import outlines_of
from doc2struct.errors import InputError
from doc2struct.heartbeat import beat
from doc2struct.rules.model import PdfOptions

MAX_PICTURES, MAX_PARTS, MAX_WORDS = 500, 1500, 5000  # a page
MAX_WORK = 24 << 20  # of a page whose drawing commands are looked at
HASH_DIGITS = 32
SMALLEST_FIGURE, PART_REACH = 36, 18  # points
MOST_TEXT = 0.2  # of a figure's area
WHITE = 0xFFFFFF


class Figures:
    def __init__(self, document: PdfDocument, options: PdfOptions) -> None:
        self._document, self._folder, self._describes = document, options.images, options.visual
        self._saved: dict[int, str] = {}  # paths, by the image's object number

    def complete(self, page: Page) -> None:
        clips = images.Clips(self._document, page)
        try:
            contents = page.contents()
            for index, picture in enumerate(contents["pictures"][:MAX_PICTURES]):
                box = _box(picture)
                src = self._save(page, clips, box, picture["image"]) if self._folder else ""
                summary = _summary(clips, "Image", box) if self._describes else ""
                page.label_picture(index, src, summary)
                beat()
            if len(contents["pictures"]) > MAX_PICTURES:
                self._document.problems.add(
                    "figures", "only 500 images a page are taken", page.number
                )
            if self._describes and not page.scanned:
                self._add_drawings(page, clips, contents)
        except InputError as error:
            self._document.problems.add("figures", error.cause, page.number)
        except OSError as error:
            cause = f"images cannot be saved in {self._folder} ({error.strerror})"
            self._document.problems.add("figures", cause, page.number)
        finally:
            clips.close()

    def _save(self, page: Page, clips: images.Clips, box: Box, image: int) -> str:
        if image in self._saved:
            return self._saved[image]
        found = images.embedded(self._document, page.number, image) if image else None
        data, extension = found or (clips.png(box), "png")
        name = f"{hashlib.sha256(data).hexdigest()[:HASH_DIGITS]}.{extension}"
        path = os.path.join(self._folder or "", name)
        if not os.path.exists(path):
            _write_whole(path, data)
        if found:
            self._saved[image] = path
        return path

    def _add_drawings(self, page: Page, clips: images.Clips, contents: dict[str, Any]) -> None:
        words = [_box(word) for word in contents["words"][:MAX_WORDS]]
        charts = []
        is_drawn = contents["rules"] or contents["shapes"]
        is_light = self._document.file.budget.spent_on_page < MAX_WORK
        if is_drawn and is_light and len(contents["shapes"]) < MAX_PARTS:
            with self._document.pymupdf_page(page.number) as source:
                matrix = source.rotation_matrix * ~pymupdf.Matrix(page.display_matrix)
                outlines = outlines_of(source, tuple(matrix))
            charts = find_flowcharts(outlines, words, lambda chosen: _label(page, words, chosen))
        for box, mermaid in charts:
            page.clear_drawing(padded(box, 1))
            page.add_picture(box, mermaid, _summary(clips, "Flowchart", box))
        for box in _drawings(contents, words):
            if not any(overlap(box, chart) for chart, _ in charts):
                page.add_picture(box, "", _summary(clips, "Drawing", box))


def _box(item: dict[str, Any]) -> Box:
    box = item.get("box", item)
    return box["x0"], box["y0"], box["x1"], box["y1"]


def _write_whole(path: str, data: bytes) -> None:
    """Under its name a file is always complete, whoever else writes it and whenever we die."""
    folder = os.path.dirname(path)
    os.makedirs(folder, exist_ok=True)
    temporary = os.path.join(folder, f".{uuid.uuid4().hex}.tmp")
    try:
        with open(temporary, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, path)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(temporary)


def _summary(clips: images.Clips, kind: str, box: Box) -> str:
    size = f"{box[2] - box[0]:.0f} × {box[3] - box[1]:.0f} pt"
    return f"{kind}, {size}; main colours: {main_colors(clips.pixels(box))}"


def _label(page: Page, words: list[Box], chosen: list[int]) -> str:
    lines = groups(
        chosen, lambda one, other: words[one][1] < middle(words[other])[1] < words[one][3]
    )
    lines.sort(key=lambda line: words[line[0]][1])
    return " ".join(read_line(page, sorted(line, key=lambda at: words[at][0])) for line in lines)


def _drawings(contents: dict[str, Any], words: list[Box]) -> Iterator[Box]:
    """The regions of curves and bars that hold little text. Rows of shaded cells are no bars."""
    middles, rows = [middle(word) for word in words], defaultdict(list)
    for fill in contents["fills"][:MAX_PARTS]:
        if fill["color"] != WHITE:
            box = _box(fill)
            rows[round(box[1]), round(box[3])].append(box)
    parts = [_box(shape) for shape in contents["shapes"][:MAX_PARTS]]
    for row in rows.values():
        if not any(holds(box, word) for box in row for word in middles):
            parts += row
    for group in groups(
        parts[:MAX_PARTS], lambda one, other: overlap(padded(one, PART_REACH), other)
    ):
        box = union(group)
        text = sum(area(word) for word in words if holds(box, middle(word)))
        is_large = min(box[2] - box[0], box[3] - box[1]) >= SMALLEST_FIGURE
        if is_large and text < MOST_TEXT * area(box):
            yield box
