"""Finds the text, width and style of a font's character codes."""

import re
from functools import cached_property
from typing import Any

from doc2struct._fast.pdf.codes import CodeRanges, UnicodeMap
from doc2struct._fast.pdf.font import Font, is_symbol_font
from doc2struct._fast.pdf.syntax import Reference
from doc2struct.adapters.pdf.characters import UNMAPPED, glyph_text, tex_character, zapf_dingbat
from doc2struct.adapters.pdf.engine import FontProgram, character_named
from doc2struct.adapters.pdf.file import Dictionary, PdfFile, source_of
from doc2struct.adapters.pdf.typefaces import Typefaces, style_flags, typeface_name

MAX_CMAP = 4 << 20
# What each takes from the budget, which thereby bounds the memory of the fonts in use.
FONT_WORK, PROGRAM_WORK, CMAP_WORK_PER_BYTE = 16 << 10, 128 << 10, 32
FIRST_DIGIT, LAST_DIGIT = ord("0"), ord("9")
FIXED_PITCH, ITALIC, FORCE_BOLD = 1, 1 << 6, 1 << 18  # a font descriptor's flags
BOLD_WEIGHT = 600
# In font sizes.
USUAL_WIDTH = 0.5  # of a letter
NO_INK, FLAT = 0.005, 0.2

_STAND_IN: Dictionary = {"Type": "Font", "Subtype": "Type1", "BaseFont": "Helvetica"}
_NUMBERED = re.compile(r"a\d+")  # MuPDF takes these for ZapfDingbats' names
_LIGATURE = re.compile("[A-Za-z](_[a-z])+")
_TEX_SIZE = re.compile("(?<=...)(text|display|[bB]igg?)$")  # as in "summationdisplay"
_ZAPF = re.compile("zapf.?dingbats|^dingbats|^ZaDb", re.I)
_DINGBATS = re.compile("wingding|webding|dingbat", re.I)
# Names such as "F2", "CIDFont+F1" and "TT3A4o00", which say nothing of the style.
_ANONYMOUS = re.compile(r"^$|^(CIDFont\+|Font|MSTT|TTE?|[A-Z]{1,2})[-_]?\d|^Adv", re.I)


class FontReader:
    """Reads a font's dictionary. Loading its program is slow, so that waits until it is needed."""

    def __init__(self, file: PdfFile, value: Any) -> None:
        self._file, self._value = file, value
        self._entries = entries = file.dictionary(value)
        file.faults += type(value) is Reference and not entries
        self._kind = file.name(entries.get("Subtype"))
        descendants = file.get(entries.get("DescendantFonts"))
        descendant = descendants[0] if type(descendants) is list and descendants else descendants
        self._descendant = file.dictionary(descendant)
        self._descriptor = file.dictionary((self._descendant or entries).get("FontDescriptor"))
        self._name = typeface_name(
            file.name(entries.get("BaseFont")) or file.name(self._descriptor.get("FontName"))
        )
        to_unicode = entries.get("ToUnicode")
        cmap = file.stream(to_unicode)[:MAX_CMAP] if file.dictionary(to_unicode) else b""
        file.budget.spend(FONT_WORK + CMAP_WORK_PER_BYTE * len(cmap))
        self._to_unicode = UnicodeMap(cmap)
        matrix = file.numbers(entries.get("FontMatrix")) if self._kind == "Type3" else None
        self._unit = matrix[0] if matrix else 0.001
        self._widths = self._read_widths()
        may_mismap = cmap and type(file.get(entries.get("Encoding"))) is dict
        self._ligatures = self._find_ligatures() if may_mismap else set()

    @property
    def is_supported(self) -> bool:
        """Vertical text and CMaps other than the identity are left to PyMuPDF."""
        return (
            self._kind != "Type0" or self._file.name(self._entries.get("Encoding")) == "Identity-H"
        )

    def font(self, typefaces: Typefaces) -> Font:
        number = typefaces[self._name or repr(self._value)[:200]]
        two_byte, budget = self._kind == "Type0", self._file.budget
        font = Font(self.describe, budget, two_byte, number, self._style(), self._scale())
        if self._kind != "Type3" and not is_symbol_font(self._name) and not self._ligatures:
            font.trust(self._to_unicode, self._widths)
        return font

    def describe(self, code: int) -> tuple[str, float]:
        width = self._width(code)
        text = self._to_unicode.get(code)
        if self._kind == "Type3" and self._is_false_dingbat(code, text):
            text = None
        if code in self._ligatures and text and text in (letters := self._encoded_text(code)):
            text = letters  # Ghostscript maps a ligature to only its last letter
        if text is None or (text < " " and not text.isspace()) or text == UNMAPPED:
            text = self._encoded_text(code) or (self._guess(code, width) if text != "" else "")
        return glyph_text(text, self._name), width

    def _is_false_dingbat(self, code: int, text: str | None) -> bool:
        """Ghostscript numbers a bitmap font's glyphs, then maps the numbers as Zapf's names."""
        return (
            text is not None
            and "\u2500" <= text < "\u27c0"
            and self._differences.get(code) == f"a{code}"
        )

    def _guess(self, code: int, width: float) -> str:
        """What a glyph with no known text stands for, by its font and its look."""
        if not width:
            return ""
        if self._program and (ink := self._program.ink(code)):
            x0, y0, x1, y1 = ink
            if x1 - x0 < NO_INK:
                return " "
            # The stroke that lengthens Arabic words: flat, on the baseline, from edge to edge.
            is_stroke = -FLAT < y0 < FLAT / 2 and y1 - y0 < FLAT and x1 - x0 >= width - NO_INK
            if is_stroke and self._has_arabic:
                return ""
        return "•" if _DINGBATS.search(self._name) else UNMAPPED

    @cached_property
    def _has_letters(self) -> bool:
        return any(self._width(letter) for letter in b"aeiou")

    @cached_property
    def _has_arabic(self) -> bool:
        return self._to_unicode.has_arabic()

    @cached_property
    def _program(self) -> FontProgram | None:
        if self._kind == "Type3":
            return None
        self._file.budget.spend(PROGRAM_WORK)
        if type(self._value) is Reference and self._entries:
            return self._file.engine.font_program(self._value.number)
        return self._file.engine.font_program(source_of(self._entries or _STAND_IN))

    def _encoded_text(self, code: int) -> str:
        if self._kind != "Type0" and _ZAPF.search(self._name):
            return zapf_dingbat(code)
        name = self._differences.get(code, "")
        if name and not _NUMBERED.fullmatch(name):
            parts = _TEX_SIZE.sub("", name.partition(".")[0]).split("_")
            if all(texts := [character_named(part) for part in parts]):
                return "".join(texts)
        if not name and 0x20 <= code < 0x7F and self._is_ascii_encoded:
            return chr(code)
        if self._is_renumbered:
            return ""
        if self._kind == "Type3" and (text := tex_character(code, self._has_letters)):
            return text
        if self._program and (text := self._program.character(code)):
            return text
        if self._kind == "Type0":
            return self._program.character_of_glyph(code) if self._program else ""
        # Fonts that name their glyphs by number mostly keep them at their usual codes.
        return bytes([code]).decode("cp1252", "ignore") if code >= ord(" ") else ""

    @cached_property
    def _is_ascii_encoded(self) -> bool:
        encoding = self._file.get(self._entries.get("Encoding"))
        base = encoding.get("BaseEncoding") if type(encoding) is dict else encoding
        return self._kind != "Type3" and base in ("WinAnsiEncoding", "MacRomanEncoding")

    @cached_property
    def _is_renumbered(self) -> bool:
        """Whether it is a subset whose codes are in order of first use, and so mean nothing."""
        file, entries = self._file, self._entries
        if self._kind != "Type3" and (self._kind != "TrueType" or "Encoding" in entries):
            return False
        if self._to_unicode and self._kind == "TrueType":
            return True
        # Such a subset has no gaps, and what stands in the digits' places differs in width.
        first = int(file.number(entries.get("FirstChar")))
        widths = file.numbers(entries.get("Widths"))
        digits = widths[FIRST_DIGIT - first : LAST_DIGIT - first + 1]
        return first <= ord("!") and all(widths[1:]) and len(set(digits)) > 2

    @cached_property
    def _differences(self) -> dict[int, str]:
        names, code = {}, 0
        encoding = self._file.dictionary(self._entries.get("Encoding"))
        for item in map(self._file.get, self._file.items(encoding.get("Differences"))):
            if type(item) is str:
                names[code] = item
            code = item if type(item) is int else code + 1
        return names

    def _find_ligatures(self) -> set[int]:
        named = self._differences.items()
        return {code for code, name in named if "_" in name and _LIGATURE.fullmatch(name)}

    def _width(self, code: int) -> float:
        width, _ = self._widths.find(code)
        if width is not None:
            return self._file.number(width) * self._unit
        if self._kind == "Type0":
            return self._file.number(self._descendant.get("DW"), 1000) * self._unit
        return self._program.width(code) * self._unit if self._program else 0

    def _read_widths(self) -> CodeRanges:
        file = self._file
        ranges: list[tuple[int, int, Any]] = []
        if self._kind == "Type0":
            items = map(file.get, file.items(self._descendant.get("W")))
        else:
            items = map(file.get, (self._entries.get("FirstChar", 0), self._entries.get("Widths")))
        for first in items:
            second = next(items, None)
            if type(first) is int and type(second) is list and second:
                ranges.append((first, first + len(second) - 1, second))
            elif type(first) is int and type(second) is int:
                ranges.append((first, second, file.number(next(items, None))))
        return CodeRanges(ranges)

    def _scale(self) -> float:
        """A Type 3 font may draw its glyphs at any size; their widths tell which."""
        if self._kind != "Type3":
            return 1
        widths = sorted(filter(None, self._file.numbers(self._entries.get("Widths"))))
        usual = abs(widths[len(widths) // 2] * self._unit) if widths else USUAL_WIDTH
        return 1 if USUAL_WIDTH / 4 < usual < USUAL_WIDTH * 3 else usual / USUAL_WIDTH

    def _style(self) -> int:
        file, descriptor = self._file, self._descriptor
        flags = int(file.number(descriptor.get("Flags")))
        bold = bool(flags & FORCE_BOLD) or file.number(descriptor.get("FontWeight")) >= BOLD_WEIGHT
        italic = bool(flags & ITALIC) or abs(file.number(descriptor.get("ItalicAngle"))) > 4
        style = style_flags(self._name, bold, italic, False)
        if _ANONYMOUS.search(self._name) and self._program:
            style |= style_flags("", *self._program.style)
        return style
