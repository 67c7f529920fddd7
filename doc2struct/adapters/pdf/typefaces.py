"""What a font's name says of its typeface and style."""

import re

from doc2struct._fast.core.instructions import Flag
from doc2struct._fast.pdf.page import WordFlag

MAX_TYPEFACES = 0xFFFF

_SUBSET = re.compile(r"^([A-Z]{6}\+)+")
_BOLD = re.compile(
    r"(?i:bold|black|heavy|demi(?!light))|[-.,](?:Bd|Blk|Hv|B|BI|Medi)(?![a-z])|^(CM|SF)(B|SSBX)"
)
_ITALIC = re.compile(
    r"(?i:ital|oblique|slanted)|(?<=[-.,a-z])(?:It|Obl)(?![a-z])|[-.,]B?I$|^(CM|SF)(BX)?TI"
)
_MONOSPACE = re.compile(r"(?i:courier|mono(?!type)|consol|typewriter|menlo)|^(CM|SF)TT")


def typeface_name(name: str) -> str:
    return _SUBSET.sub("", name)


def style_flags(name: str, bold: bool, italic: bool, monospaced: bool) -> int:
    return (
        (Flag.BOLD if bold or _BOLD.search(name) else 0)
        | (Flag.ITALIC if italic or _ITALIC.search(name) else 0)
        | (WordFlag.MONOSPACE if monospaced or _MONOSPACE.search(name) else 0)
    )


class Typefaces(dict[str, int]):
    """Numbers a document's typefaces by name."""

    def __missing__(self, name: str) -> int:
        return self.setdefault(name, len(self)) if len(self) < MAX_TYPEFACES else MAX_TYPEFACES
