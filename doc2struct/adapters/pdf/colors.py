"""Names the main colours of an image."""

import colorsys
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

MAIN_COLORS, MAIN_SHARE = 3, 0.03
# Each hue reaches up to this many degrees.
_HUES = (
    (15, "red"), (42, "orange"), (70, "yellow"), (165, "green"), (195, "teal"), (255, "blue"),
    (295, "purple"), (340, "pink"), (361, "red"),
)  # fmt: skip


def main_colors(pixels: Iterable[tuple[int, ...]]) -> str:
    """Such as "white 71%, blue 22%"."""
    colors = Counter(map(_color_name, pixels))
    return ", ".join(
        f"{name} {count / colors.total():.0%}"
        for name, count in colors.most_common(MAIN_COLORS)
        if count >= MAIN_SHARE * colors.total()
    )


@lru_cache(maxsize=4096)
def _color_name(pixel: tuple[int, ...]) -> str:
    hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in pixel))
    if value < 0.2:
        return "black"
    if saturation < 0.12:
        return "white" if value > 0.9 else "grey"
    name = next(name for reach, name in _HUES if hue * 360 < reach)
    return "brown" if name == "orange" and value < 0.65 else name
