from collections.abc import Sequence
from enum import IntEnum
from typing import Any, final

class WordFlag(IntEnum):
    STYLE_FLAGS = 0xFFFFFF
    MONOSPACE = 0x1000000
    SPACE_BEFORE = 0x2000000
    JOINED = 0x4000000
    RIGHT_TO_LEFT = 0x8000000
    SOFT_HYPHEN = 0x10000000
    INVISIBLE = 0x20000000

class Role(IntEnum):
    NO_ROLE = 0
    ROLE_H1 = 1
    ROLE_H2 = 2
    ROLE_H3 = 3
    ROLE_H4 = 4
    ROLE_H5 = 5
    ROLE_H6 = 6
    ROLE_PARAGRAPH = 7
    ROLE_LIST_LABEL = 8
    ROLE_LIST_BODY = 9
    ROLE_HEADER_CELL = 10
    ROLE_CELL = 11
    ROLE_CAPTION = 12
    ROLE_FIGURE = 13
    ROLE_NOTE = 14
    ROLE_CONTENTS = 15
    ROLE_CODE = 16

@final
class Page:
    @property
    def number(self) -> int: ...
    @property
    def width(self) -> float: ...
    @property
    def height(self) -> float: ...
    @property
    def scanned(self) -> bool: ...
    @property
    def characters(self) -> int: ...
    @property
    def unmapped(self) -> int: ...
    @property
    def word_count(self) -> int: ...
    @property
    def shape_count(self) -> int: ...
    @property
    def display_matrix(self) -> tuple[float, float, float, float, float, float]: ...
    def begin(self, number: int, width: float, height: float) -> None: ...
    def begin_scan(self, width: float, height: float, to_display: Sequence[float]) -> None: ...
    def add_string(self, text: str) -> int: ...
    def add_word(
        self,
        text: str,
        x0: float,
        x1: float,
        baseline: float,
        size: float,
        flags: int,
        confidence: float,
    ) -> None: ...
    def add_rule(self, box: Sequence[float]) -> None: ...
    def add_picture(self, box: Sequence[float], src: str, alt: str) -> None: ...
    def label_picture(self, index: int, src: str, alt: str) -> None: ...
    def clear_drawing(self, box: Sequence[float]) -> None: ...
    def body_word_count(self) -> int: ...
    def images(self) -> list[int]: ...
    def picture_share(self) -> float: ...
    def contents(self) -> dict[str, list[dict[str, Any]]]: ...
