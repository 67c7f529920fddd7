"""Turns the text that a file gives for a glyph into the text that a reader would type."""

import re
import unicodedata
from functools import lru_cache

from doc2struct._fast.pdf.font import shown_symbol

UNMAPPED = "\ufffd"
# Ligatures, presentation forms, and the radicals that some fonts give for ideographs.
_COMPATIBLE = re.compile("[\u2f00-\u2fd5\ufb00-\ufdff\ufe70-\ufefc]")
# Tatweel, zero-width spaces and direction marks. The joiners stay: they spell words.
_NO_TEXT = re.compile("[\u0640\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_MEANINGLESS = re.compile("[\ue000-\uf8ff\ufffd]")
_NO_CHARACTER = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Word gives a mathematical letter twice: once for each half of its UTF-16.
_DOUBLED_MATHS = re.compile("^([\U0001d400-\U0001d7ff])\\1$")
# Private codes mean something only in their own font, but Word's bullets and boxes are well known.
_WORD_SYMBOLS = {"\uf0b7": "Symbol"} | dict.fromkeys("\uf0a7\uf0a8\uf0d8\uf0fc\uf0fe", "Wingdings")
# Unicode's Dingbats follow Zapf's order, but for the characters that it already had elsewhere.
_ZAPF = {
    **{code: chr(0x2701 + code - 0x21) for code in range(0x21, 0x7F)},
    **{code: chr(0x2761 + code - 0xA1) for code in range(0xA1, 0xFF)},
    **dict(zip(b" %*+Hlnstuw\xd5\xd6\xd7", " ☎☛☞★●■▲▼◆◗→↔↕", strict=True)),
    **dict(enumerate("♣♦♥♠①②③④⑤⑥⑦⑧⑨⑩", 0xA8)),
}
# TeX's bitmap fonts name no glyphs. These codes are those of its encodings OT1, T1 and TS1.
_TEX_TEXT = {
    **dict(enumerate(["ff", "fi", "fl", "ffi", "ffl", "“", "”"], 11)),
    **dict(enumerate(["ff", "fi", "fl", "ffi", "ffl"], 27)),
    21: "–",
    22: "—",
}
_TEX_SYMBOLS = {15: "•", 136: "•"}


def tex_character(code: int, font_has_letters: bool) -> str:
    return (_TEX_TEXT if font_has_letters else _TEX_SYMBOLS).get(code, "")


def actual_text(text: str) -> str | None:
    """What marked content stands for; None where that is no better than its glyphs' own text."""
    text = plain_text(text)
    if text in _WORD_SYMBOLS:
        return shown_symbol(text, _WORD_SYMBOLS[text])
    return text if text.isascii() or not _MEANINGLESS.search(text) else None


def zapf_dingbat(code: int) -> str:
    return _ZAPF.get(code, "")


def plain_text(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    text = _COMPATIBLE.sub(_decomposed, text)
    return _NO_CHARACTER.sub(UNMAPPED, _NO_TEXT.sub("", text))


def _decomposed(match: re.Match[str]) -> str:
    # A mark's isolated form decomposes to a space and the mark.
    return unicodedata.normalize("NFKC", match[0]).lstrip(" ")


@lru_cache(maxsize=8192)
def glyph_text(text: str, font_name: str) -> str:
    """As `plain_text`, and the private or Latin codes of symbol fonts become what they show."""
    text = _DOUBLED_MATHS.sub(r"\1", text)
    return plain_text(shown_symbol(text, font_name) if len(text) == 1 else text)
