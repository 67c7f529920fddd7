"""A PDF's objects as Python values, and its pages."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import deflate

from doc2struct._fast.pdf.budget import Budget
from doc2struct._fast.pdf.objects import Objects, packed_sources
from doc2struct._fast.pdf.syntax import Reference, parse_value, parse_values
from doc2struct.adapters.pdf.engine import Engine, decode_text
from doc2struct.adapters.pdf.geometry import Box, Matrix
from doc2struct.documents import Content
from doc2struct.errors import InputError

Dictionary = dict[str, Any]

MAX_STREAM = 128 << 20
ITEM_WORK, STREAM_WORK = 128, 2048  # in bytes of content that take as long
MAX_PAGES = 1_000_000
MAX_SIDE = 1e6  # points
INFLATION_GUESSES = (48, 400)
INHERITED = ("Resources", "MediaBox", "CropBox", "Rotate")
KEPT = (*INHERITED, "UserUnit", "Contents", "Annots", "StructParents", "Type")
LETTER: Box = (0, 0, 612, 792)


@dataclass(slots=True)
class PageEntry:
    """A leaf of the page tree, with what it inherits. A lost page has no entries."""

    object_number: int
    entries: Dictionary


class PdfFile(Objects):
    def __init__(self, data: Content) -> None:
        self.engine = Engine(data)
        self.faults = 0  # streams and resources found missing or cut short
        self.lost_page_tree = False
        self._is_unpacking = False
        self._switched_off: dict[int, bool] = {}
        self._packed: dict[int, dict[int, bytes]] = {}  # the sources in each object stream
        super().__init__(Budget(len(data)))
        trailer = self.dictionary(parse_value(self.engine.trailer()))
        self.catalog = self.dictionary(trailer.get("Root"))

    def forget(self) -> None:
        super().forget()
        self._packed.clear()

    def source(self, number: int) -> bytes:
        """An object in PDF syntax; empty if it is missing."""
        found = self.engine.source(number)
        if isinstance(found, bytes):
            return found
        if found not in self._packed and not self._is_unpacking:
            self._is_unpacking = True  # its own entries may claim to lie in object streams
            try:
                self._packed[found] = self._unpack(Reference(found))
            finally:
                self._is_unpacking = False
        return self._packed.get(found, {}).get(number) or self.engine.printed_source(number)

    def _unpack(self, holder: Reference) -> dict[int, bytes]:
        """MuPDF would parse every object of the stream, and we would parse them again."""
        faults, data = self.faults, bytes(self.stream(holder))
        self.faults = faults  # it shows in what is then missing
        first = self.dictionary(holder).get("First")
        if type(first) is not int:
            return {}
        index = parse_values(data[:first])
        self.budget.spend(ITEM_WORK * len(index))
        return packed_sources(data, first, index)

    @property
    def declares_no_pages(self) -> bool:
        return self.dictionary(self.catalog.get("Pages")).get("Kids") == []

    def text(self, value: Any) -> str:
        value = self.get(value)
        if type(value) is not bytes:
            return ""
        self.budget.spend(ITEM_WORK + len(value))
        return decode_text(value)

    def items(self, value: Any) -> list[Any]:
        """An array that the caller will go through. Many owners may share a long one."""
        items = self.array(value)
        self.budget.spend(ITEM_WORK * len(items))
        return items

    def is_switched_off(self, group: Any) -> bool:
        """Whether this optional content is hidden when the file is viewed."""
        if type(group) is not Reference:
            return False
        if group.number not in self._switched_off:
            self.budget.spend(STREAM_WORK)
            self._switched_off[group.number] = self.engine.is_switched_off(group.number)
        return self._switched_off[group.number]

    def stream(self, value: Any) -> bytes | bytearray:
        """What can be decoded of a stream."""
        data = self._decode(value)
        if len(data) > MAX_STREAM:
            self.budget.spend(len(data))
            raise InputError("limit", "a stream inflates to more than 128 MiB")
        self.budget.spend(STREAM_WORK + len(data))
        return data

    def _decode(self, value: Any) -> bytes | bytearray:
        raw = self.engine.raw_stream(value.number) if type(value) is Reference else None
        if raw is None:
            self.faults += 1
            return b""
        self.budget.spend(len(raw))
        entries = self.dictionary(value)
        filters = entries.get("Filter")
        if not filters or not raw:
            return raw
        if filters in ("FlateDecode", ["FlateDecode"]) and "DecodeParms" not in entries:
            for guess in INFLATION_GUESSES:
                try:
                    return deflate.zlib_decompress(raw, min(guess * len(raw), MAX_STREAM))
                except deflate.DeflateError:
                    continue
        data, whole = self.engine.stream(value.number, MAX_STREAM)
        self.faults += not whole
        return data

    def content(self, page: Dictionary) -> bytes | bytearray:
        contents = page.get("Contents")
        if contents is None:
            return b""
        parts = self.get(contents)
        if type(parts) is not list:
            return self.stream(contents)
        joined = bytearray()
        for part in parts:
            joined += self.stream(part)
            joined += b"\n"
            if len(joined) > MAX_STREAM:
                raise InputError("limit", "a page's streams inflate to more than 128 MiB")
        return joined

    def pages(self) -> list[PageEntry]:
        """The pages in order. If the tree is lost, they come in the order of their objects."""
        found = list(self._page_tree())
        if any(page.entries for page in found):
            return found
        found = list(self._loose_pages())
        self.lost_page_tree = bool(found)
        return found

    def _loose_pages(self) -> Iterator[PageEntry]:
        for number in range(1, self.engine.object_count):
            node = self.dictionary(self.load(number))
            if node.get("Type") == "Page":
                self.budget.begin_page()
                yield PageEntry(number, node)

    def _page_tree(self) -> Iterator[PageEntry]:
        pending: list[tuple[Any, Dictionary]] = [(self.catalog.get("Pages"), {})]
        branches, count = set(), 0
        while pending:
            value, inherited = pending.pop()
            number = value.number if type(value) is Reference else 0
            node = self.dictionary(value)
            if node.get("Type") == "Pages" or ("Kids" in node and node.get("Type") != "Page"):
                kids = node.get("Kids")
                identity = kids.number if type(kids) is Reference else number
                if identity not in branches or not identity:
                    branches.add(identity)
                    inherited = inherited | {key: node[key] for key in INHERITED if key in node}
                    # A branch whose pages cannot be found counts as one lost page.
                    found = self.items(kids) if type(self.get(kids)) is list else [None]
                    pending += [(kid, inherited) for kid in reversed(found)]
                continue
            count += 1
            if count > MAX_PAGES:
                raise InputError("limit", "the PDF has more than a million pages")
            self.budget.begin_page()
            own = {key: node[key] for key in KEPT if key in node}
            yield PageEntry(number, inherited | own if node else {})

    def frame(self, page: Dictionary) -> tuple[float, float, Matrix]:
        """The page's size as displayed, and the matrix from its user space onto that."""
        return _frame(
            self.box(page.get("MediaBox")) or LETTER,
            self.box(page.get("CropBox")),
            self.number(page.get("UserUnit"), 1),
            self.number(page.get("Rotate")),
        )

    def tree(self, root: Any, key: str) -> dict[Any, Any]:
        """A name tree (`key` "Names") or number tree ("Nums") as one dictionary."""
        entries: dict[Any, Any] = {}
        pending, seen = [root], set()
        while pending:
            value = pending.pop()
            if type(value) is Reference:
                if value.number in seen:
                    continue
                seen.add(value.number)
            node = self.dictionary(value)
            pending += self.items(node.get("Kids"))
            pairs = self.items(node.get(key))
            for name, value in zip(pairs[::2], pairs[1::2], strict=False):
                if type(name := self.get(name)) in (bytes, int):
                    entries[name] = value
        return entries


@lru_cache(maxsize=64)
def _frame(
    media: Box, crop: Box | None, unit: float, rotation: float
) -> tuple[float, float, Matrix]:
    x0, y0, x1, y1 = media
    if crop:
        both = max(x0, crop[0]), max(y0, crop[1]), min(x1, crop[2]), min(y1, crop[3])
        if both[0] < both[2] and both[1] < both[3]:
            x0, y0, x1, y1 = both
    if not (0 < (x1 - x0) * unit < MAX_SIDE and 0 < (y1 - y0) * unit < MAX_SIDE):
        (x0, y0, x1, y1), unit = LETTER, 1
    x0, y0, x1, y1 = x0 * unit, y0 * unit, x1 * unit, y1 * unit
    turn = round(rotation / 90) % 4
    matrix = (
        (unit, 0, 0, -unit, -x0, y1),
        (0, unit, unit, 0, -y0, -x0),
        (-unit, 0, 0, unit, x1, -y0),
        (0, -unit, -unit, 0, y1, x1),
    )[turn]
    return (y1 - y0, x1 - x0, matrix) if turn % 2 else (x1 - x0, y1 - y0, matrix)


def source_of(value: Any) -> bytes:
    """A value in PDF syntax."""
    if type(value) is dict:
        return b"<<%s>>" % b" ".join(source_of(part) for pair in value.items() for part in pair)
    if type(value) is list:
        return b"[%s]" % b" ".join(map(source_of, value))
    if type(value) is str:
        return b"/" + b"".join(b"#%02x" % byte for byte in value.encode("latin-1"))
    if type(value) is bytes:
        return b"<%s>" % value.hex().encode()
    if type(value) is Reference:
        return b"%d 0 R" % value.number
    if type(value) is int:
        return b"%d" % value
    return b"%f" % value if type(value) is float else b"null"
