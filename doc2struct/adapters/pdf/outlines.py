"""A page's drawing commands as outlines."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise
from math import dist
from typing import Any

import pymupdf

from doc2struct.adapters.pdf.geometry import Box, Matrix, Point, bounds, distance_to_line, moved

SAME_POINT, SHORT_CURVE, STRAIGHT = 0.5, 8, 0.05  # points
CURVE_STEPS = (0.25, 0.5, 0.75, 1.0)


@dataclass(eq=False)
class Outline:
    """One subpath, its curves flattened."""

    points: list[Point]
    filled: bool
    stroked: bool
    is_white: bool
    curved: bool = False
    straight: float = 0  # the length of its straight lines

    @cached_property
    def box(self) -> Box:
        return bounds(self.points)

    @cached_property
    def is_closed(self) -> bool:
        returns = dist(self.points[0], self.points[-1]) <= SAME_POINT
        return len(self.points) > 2 and (self.filled or returns)

    @cached_property
    def sides(self) -> list[tuple[Point, Point]]:
        return list(pairwise(self.points + self.points[: self.is_closed]))

    @cached_property
    def is_square(self) -> bool:
        return all(
            min(abs(x1 - x0), abs(y1 - y0)) <= SAME_POINT for (x0, y0), (x1, y1) in self.sides
        )

    @cached_property
    def ends(self) -> tuple[Point, Point]:
        """Those of a line; of a closed shape, the two points farthest apart."""
        if self.is_closed:
            return max(combinations(self.points, 2), key=lambda pair: dist(*pair))
        return self.points[0], self.points[-1]

    @property
    def area(self) -> float:
        return abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in self.sides)) / 2

    def encloses(self, point: Point) -> bool:
        x, y = point
        crossings = sum(
            (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0)
            for (x0, y0), (x1, y1) in self.sides
        )
        return crossings % 2 == 1

    def distance(self, point: Point) -> float:
        return min(distance_to_line(point, *side) for side in self.sides)

    def add_line(self, end: Point) -> None:
        self.straight += dist(self.points[-1], end)
        self.points.append(end)

    def add_curve(self, controls: list[Point]) -> None:
        start, end = self.points[-1], controls[-1]
        self.curved = True
        if dist(start, end) < SHORT_CURVE:  # browsers draw an ellipse as dozens of these
            self.points.append(end)
        elif all(distance_to_line(point, start, end) < STRAIGHT for point in controls):
            self.add_line(end)
        else:
            self.points += [_on_curve([start, *controls], t) for t in CURVE_STEPS]


def outlines_of(page: pymupdf.Page, matrix: Matrix) -> list[Outline]:
    return [found for path in page.get_cdrawings() for found in _outlines(path, matrix)]


def _outlines(path: dict[str, Any], matrix: Matrix) -> list[Outline]:
    filled, stroked = bool(path.get("fill")), bool(path.get("color"))
    is_white = filled and round(min(path["fill"]) * 255) >= 255
    found: list[Outline] = []
    last = None
    for kind, points in _pieces(path):
        start, *rest = (moved(matrix, *point) for point in points)
        if kind in ("re", "qu") or points[0] != last:
            found.append(Outline([start], filled, stroked, is_white))
        if kind == "c":
            found[-1].add_curve(rest)
        else:
            for point in rest:
                found[-1].add_line(point)
        last = points[-1]
    if path.get("closePath") and found:
        found[-1].points.append(found[-1].points[0])
    return found


def _pieces(path: dict[str, Any]) -> Iterator[tuple[str, list[Point]]]:
    """The lines, curves, rectangles and quadrilaterals of a drawing, each with its points."""
    for kind, *points in path["items"]:
        if kind == "re":
            x0, y0, x1, y1 = points[0]
            points = [(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)]
        elif kind == "qu":
            points = [points[0][corner] for corner in (0, 1, 3, 2, 0)]
        yield kind, points


def _on_curve(controls: list[Point], t: float) -> Point:
    weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
    pairs = list(zip(weights, controls, strict=True))
    x, y = (sum(weight * point[axis] for weight, point in pairs) for axis in (0, 1))
    return x, y
