"""Points and boxes on a page."""

from collections.abc import Callable, Iterable, Sequence
from math import dist
from typing import TypeVar

T = TypeVar("T")
Point = tuple[float, float]
Box = tuple[float, float, float, float]
Matrix = tuple[float, float, float, float, float, float]


def moved(matrix: Sequence[float], x: float, y: float) -> Point:
    a, b, c, d, e, f = matrix
    return a * x + c * y + e, b * x + d * y + f


def bounds(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def union(boxes: Iterable[Box]) -> Box:
    return bounds(corner for box in boxes for corner in (box[:2], box[2:]))


def middle(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def padded(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def holds(box: Box, point: Point) -> bool:
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]


def overlap(one: Box, other: Box) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]


def distance_to_line(point: Point, start: Point, end: Point, *, endless: bool = False) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)
    along = along if endless else min(max(along, 0), 1)
    return dist(point, (start[0] + along * dx, start[1] + along * dy))


def groups(items: Sequence[T], are_linked: Callable[[T, T], bool]) -> list[list[T]]:
    """The connected sets. Compares every pair, so callers limit the count."""
    found, left = [], list(items)
    while left:
        group = [left.pop(0)]
        for member in group:
            linked = [are_linked(member, other) for other in left]
            group += [other for other, is_linked in zip(left, linked, strict=True) if is_linked]
            left = [other for other, is_linked in zip(left, linked, strict=True) if not is_linked]
        found.append(group)
    return found
