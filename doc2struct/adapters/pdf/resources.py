"""Answers the content-stream reader's questions about fonts, objects and marked content."""

from dataclasses import dataclass
from typing import Any

from doc2struct._fast.pdf.font import Font
from doc2struct._fast.pdf.syntax import Reference
from doc2struct._fast.pdf.tags import Tags
from doc2struct.adapters.pdf.characters import actual_text
from doc2struct.adapters.pdf.file import Dictionary, PdfFile
from doc2struct.adapters.pdf.fonts import FontReader
from doc2struct.adapters.pdf.geometry import Box
from doc2struct.adapters.pdf.typefaces import Typefaces

FORGET_AFTER = 64 << 20  # of work, which bounds the memory of all that was loaded for it

# Fill alpha, stroke alpha and line width, each None if unchanged; whether it blends; font and size.
StateChanges = tuple[float | None, float | None, float | None, bool, Font | None, float]


@dataclass(slots=True)
class XObject:
    number: int
    is_image: bool
    pixels: float = 0
    content: bytes | bytearray = b""
    matrix: tuple[float, ...] = (1, 0, 0, 1, 0, 0)
    box: Box | None = None
    resources: "Resources | None" = None


class Library:
    """What a document's pages share."""

    def __init__(self, file: PdfFile) -> None:
        self.file = file
        self.tags = Tags(file)
        self.typefaces = Typefaces()
        self.met_unsupported_font = False  # on this page
        self.largest_image = 0.0  # on this page, in pixels
        self._fonts: dict[int, tuple[Any, Font, bool]] = {}
        self._xobjects: dict[int, XObject | None] = {}
        self._states: dict[int | bytes, StateChanges] = {}
        self._pages_since_clearing = 0
        self._clear_at = 0  # in work spent

    def begin_page(self) -> None:
        self.met_unsupported_font, self.largest_image = False, 0
        budget = self.file.budget
        if self._pages_since_clearing <= 1:
            # A first page loads what all share. If that counted, each page might load it again.
            self._clear_at = budget.spent + FORGET_AFTER
        elif budget.spent > self._clear_at:
            self.clear()
        self._pages_since_clearing += 1
        budget.begin_page()

    def clear(self) -> None:
        self._pages_since_clearing = 0
        self.file.forget()
        self.tags.forget()
        self._states.clear()
        self._fonts.clear()
        self._xobjects.clear()

    def font(self, value: Any) -> Font:
        key = value.number if type(value) is Reference else -id(value)
        if key not in self._fonts:
            reader = FontReader(self.file, value)
            self._fonts[key] = value, reader.font(self.typefaces), reader.is_supported
        _, font, is_supported = self._fonts[key]
        self.met_unsupported_font |= not is_supported
        return font

    def xobject(self, reference: Reference) -> XObject | None:
        if reference.number not in self._xobjects:
            self._xobjects[reference.number] = self._load_xobject(reference)
        if found := self._xobjects[reference.number]:
            self.largest_image = max(self.largest_image, found.pixels)
        return found

    def _load_xobject(self, reference: Reference) -> XObject | None:
        file = self.file
        entries = file.dictionary(reference)
        file.faults += not entries
        kind = file.name(entries.get("Subtype")) or ("Form" if "BBox" in entries else "")
        if kind not in ("Image", "Form") or file.is_switched_off(entries.get("OC")):
            return None
        if kind == "Image":
            pixels = file.number(entries.get("Width")) * file.number(entries.get("Height"))
            return XObject(reference.number, is_image=True, pixels=pixels)
        form = XObject(reference.number, is_image=False, content=file.stream(reference))
        form.box = file.box(entries.get("BBox"))
        if len(matrix := file.numbers(entries.get("Matrix"))) == 6:
            form.matrix = tuple(matrix)
        if "Resources" in entries:
            form.resources = Resources(self, entries)
        return form

    def graphics_state(self, value: Any) -> StateChanges:
        # Some producers write thousands of equal ones, so they are remembered by their source.
        if type(value) is not Reference:
            return self._read_graphics_state(value)
        changes = self._states.get(value.number)
        if changes is None:
            source = self.file.source(value.number)
            self.file.budget.spend(len(source))
            changes = self._states.get(source) or self._read_graphics_state(value)
            self._states[source] = self._states[value.number] = changes
        return changes

    def _read_graphics_state(self, value: Any) -> StateChanges:
        file = self.file
        entries = file.dictionary(value)
        fill_alpha, stroke_alpha, line_width = (
            file.number(entries[key], 1) if key in entries else None for key in ("ca", "CA", "LW")
        )
        blends = (
            file.get(entries.get("BM", "Normal")) not in ("Normal", "Compatible")
            or file.get(entries.get("SMask", "None")) != "None"
            or entries.get("op") is True
        )
        font, size = [*file.array(entries.get("Font"))[:2], None, None][:2]
        font = None if size is None else self.font(font)
        return fill_alpha, stroke_alpha, line_width, blends, font, file.number(size)


class Resources:
    """Those of one page or form."""

    def __init__(self, library: Library, owner: Dictionary) -> None:
        self._library, self._file = library, library.file
        self._entries = self._file.dictionary(owner.get("Resources"))
        self._graphics_states = self._file.dictionary(self._entries.get("ExtGState"))
        self.tags, self.tag_key = library.tags, owner.get("StructParents")

    def _find(self, kind: str, name: str) -> Any:
        return self._file.dictionary(self._entries.get(kind)).get(name)

    def font(self, name: str) -> Font:
        return self._library.font(self._find("Font", name))

    def xobject(self, name: str) -> XObject | None:
        found = self._find("XObject", name)
        return self._library.xobject(found) if type(found) is Reference else None

    def color_space(self, name: str) -> str:
        """The name of its family."""
        space = self._file.get(self._find("ColorSpace", name)) or name
        return self._file.name(space[0] if type(space) is list else space)

    def graphics_state(self, name: str) -> StateChanges:
        return self._library.graphics_state(self._graphics_states.get(name))

    def marking(self, tag: str, properties: Any) -> tuple[bool, str | None, str, int, int]:
        """Whether marked content is hidden; its actual text, alt text, element and role."""
        file = self._file
        if type(properties) is str:
            properties = self._find("Properties", properties)
        if tag == "OC":
            return file.is_switched_off(properties), None, "", 0, 0
        entries = file.dictionary(properties)
        has_text = "ActualText" in entries and type(file.get(entries["ActualText"])) is bytes
        text = actual_text(file.text(entries["ActualText"])) if has_text else None
        element, role, alt = self.tags.find(self.tag_key, entries.get("MCID"))
        if "Alt" in entries:
            alt = file.text(entries["Alt"])
        return False, text, alt, element, role
