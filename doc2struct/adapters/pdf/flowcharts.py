"""Turns a box-and-arrow drawing into its labelled nodes and edges, as Mermaid."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import combinations, pairwise, product
from math import dist

from doc2struct.adapters.pdf.geometry import (
    Box,
    Point,
    area,
    distance_to_line,
    groups,
    holds,
    middle,
    overlap,
    padded,
    union,
)
from doc2struct.adapters.pdf.outlines import Outline

MAX_OUTLINES, MAX_NODES, MAX_POINTS = 600, 150, 200
MAX_EDGE_LABEL = 8  # words
# In points.
LARGEST_HEAD, SMALLEST_HEAD = 18, 2.5
THICKEST_LINE = 3.0
CELL_PADDING = 5.0
TOUCH = 2.0  # between the pieces of one connector
REACH = 8.0  # the size of a border's corner, and the step by which lines are followed
END_REACH = 12.0  # from a connector's end to its node
LABEL_REACH = 14.0
ROUND_SHARE, DIAMOND_SHARE = 0.2, 0.65  # of the outline that is straight; of the box that is filled
_BRACKETS = {"box": "[{}]", "rounded": "({})", "diamond": "{{{}}}", "ellipse": "(({}))"}
_SPECIAL = re.compile('["#<>&`]|%(?=%)')

Label = Callable[[list[int]], str]  # the text of some of the page's words


@dataclass(eq=False)
class Node:
    outline: Outline
    words: list[int]


@dataclass(eq=False)
class Connector:
    """The lines and arrowheads that hang together, and the nodes at their ends."""

    pieces: list[Outline]
    sources: list[Node] = field(default_factory=list)
    targets: list[Node] = field(default_factory=list)
    words: list[int] = field(default_factory=list)

    def edges(self) -> Iterator[tuple[Node, str, Node]]:
        if self.sources and self.targets:
            yield from ((start, "-->", end) for start, end in product(self.sources, self.targets))
        else:
            first, *others = self.sources or self.targets
            yield from ((first, "---" if self.sources else "<-->", end) for end in others)


def find_flowcharts(
    outlines: list[Outline], words: list[Box], label: Label
) -> list[tuple[Box, str]]:
    """The box and the Mermaid text of each drawing."""
    outlines = [outline for outline in outlines if len(outline.points) <= MAX_POINTS]
    if len(outlines) > MAX_OUTLINES:
        return []
    nodes = _nodes(outlines, [middle(box) for box in words])
    if not 2 <= len(nodes) <= MAX_NODES:
        return []
    connectors = _connectors([piece for piece in outlines if _is_piece(piece, nodes)], nodes)
    _label_edges(connectors, nodes, words)
    charts = groups(connectors, lambda one, other: bool(_ends(one) & _ends(other)))
    return [_chart(chart, label) for chart in charts if _is_chart(chart, words)]


def _nodes(outlines: list[Outline], words: list[Point]) -> list[Node]:
    """The innermost closed outlines that hold words. A white patch only backs a label."""
    found: list[Node] = []
    for outline in sorted(outlines, key=lambda outline: area(outline.box)):
        if outline.is_closed and (outline.stroked or not outline.is_white):
            inside = [at for at, word in enumerate(words) if holds(outline.box, word)]
            if inside and not any(holds(outline.box, middle(node.outline.box)) for node in found):
                found.append(Node(outline, [at for at in inside if outline.encloses(words[at])]))
    cells = {
        node
        for pair in combinations(found[: 4 * MAX_NODES], 2)
        if _abut(*(node.outline for node in pair))
        for node in pair
    }
    return [node for node in found if node.words and node not in cells]


def _abut(one: Outline, other: Outline) -> bool:
    """As the cells of a table do."""
    aligned = sum(abs(a - b) <= TOUCH for a, b in zip(one.box, other.box, strict=True))
    return aligned > 0 and overlap(padded(one.box, CELL_PADDING), other.box)


def _is_head(piece: Outline) -> bool:
    x0, y0, x1, y1 = piece.box
    is_vee = len(piece.points) == 3 and not piece.is_square
    return (piece.is_closed or is_vee) and (
        min(x1 - x0, y1 - y0) >= SMALLEST_HEAD and max(x1 - x0, y1 - y0) <= LARGEST_HEAD
    )


def _is_piece(piece: Outline, nodes: list[Node]) -> bool:
    """A line, an arrowhead or a filled arrow that lies between the nodes."""
    if piece.is_white and not piece.stroked:
        return False
    x0, y0, x1, y1 = piece.box
    if piece.is_closed and piece.is_square and max(x1 - x0, y1 - y0) < REACH:
        return False  # the corner of a border
    if piece.is_closed and min(x1 - x0, y1 - y0) > THICKEST_LINE and not _is_head(piece):
        if piece.is_square or not any(_widens(piece, end) for end in piece.ends):
            return False
        return piece.filled and not any(piece.encloses(middle(node.outline.box)) for node in nodes)
    return not any(
        all(holds(padded(node.outline.box, TOUCH), point) for point in piece.points)
        and (piece.is_square or node.outline.encloses(middle(piece.box)))
        for node in nodes
    )


def _nearest_node(point: Point, nodes: list[Node], reach: float) -> Node | None:
    near = [node for node in nodes if holds(padded(node.outline.box, reach), point)]
    gaps = [(node.outline.distance(point), at) for at, node in enumerate(near)]
    return near[min(gaps)[1]] if gaps and min(gaps)[0] <= reach else None


def _connectors(pieces: list[Outline], nodes: list[Node]) -> list[Connector]:
    heads = [piece for piece in pieces if _is_head(piece)]
    lines = [piece for piece in pieces if not _is_head(piece)]
    loose = {
        line: [end for end in line.ends if not _nearest_node(end, nodes, TOUCH)] for line in lines
    }

    def meets(line: Outline, other: Outline) -> bool:
        reach = padded(other.box, TOUCH)
        return any(holds(reach, end) and other.distance(end) <= TOUCH for end in loose[line])

    connectors = []
    for group in groups(lines, lambda one, other: meets(one, other) or meets(other, one)):
        connector = Connector(list(group))
        for line in group:
            for end in line.ends:
                _attach(connector, line, end, heads, nodes)
        if len(_ends(connector)) >= 2:
            connector.sources = [
                node for node in connector.sources if node not in connector.targets
            ]
            connectors.append(connector)
    return connectors


def _attach(
    connector: Connector, line: Outline, end: Point, heads: list[Outline], nodes: list[Node]
) -> None:
    """Note the node at one end of a line, and whether an arrow points at it."""
    head = next((head for head in heads if _tips(head, line, end)), None)
    tips = [
        point
        for point in (head.points if head else [end])
        if _nearest_node(point, nodes, END_REACH)
    ]
    if not tips:
        return
    tip = min(tips, key=lambda point: min(node.outline.distance(point) for node in nodes))
    node = _nearest_node(tip, nodes, END_REACH)
    ends = connector.targets if head or _widens(line, end) else connector.sources
    if node and node not in ends and _aims_at(node.outline, _before(line, end), end, tip):
        ends.append(node)
        connector.pieces += [head] if head else []


def _before(line: Outline, end: Point) -> Point:
    """The point of a line that gives its direction at one end."""
    if line.is_closed:
        return max(line.ends, key=lambda point: dist(point, end))
    points = line.points if end == line.points[0] else line.points[::-1]
    return next((point for point in points if dist(point, end) > TOUCH), points[-1])


def _aims_at(outline: Outline, before: Point, end: Point, tip: Point) -> bool:
    """Whether the line would run on into the outline. A table's rules run along their cells."""
    step = (outline.distance(tip) + REACH) / max(dist(before, end), 1)
    beyond = tip[0] + (end[0] - before[0]) * step, tip[1] + (end[1] - before[1]) * step
    return not outline.is_square or (outline.encloses(beyond) and outline.distance(beyond) > TOUCH)


def _tips(head: Outline, line: Outline, end: Point) -> bool:
    """Whether the arrowhead sits on this end, in line with it, rather than beside it."""
    if not holds(padded(head.box, TOUCH), end):
        return False
    return distance_to_line(middle(head.box), _before(line, end), end, endless=True) <= 1.5 * TOUCH


def _widens(arrow: Outline, end: Point) -> bool:
    """Whether a filled arrow, drawn as one shape, has its head at this end."""
    if not arrow.is_closed:
        return False
    reach = min(LARGEST_HEAD, dist(*arrow.ends) / 2)
    here, there = (
        len({point for point in arrow.points if dist(point, tip) <= reach})
        for tip in (end, _before(arrow, end))
    )
    return here > there or here == there >= 5


def _ends(connector: Connector) -> set[Node]:
    return {*connector.sources, *connector.targets}


def _nodes_of(connectors: list[Connector]) -> list[Node]:
    ends = (node for each in connectors for node in each.sources + each.targets)
    return list(dict.fromkeys(ends))


def _label_edges(connectors: list[Connector], nodes: list[Node], words: list[Box]) -> None:
    """Give each word outside the nodes, with those beside it, to the nearest connector."""
    if not connectors:
        return
    taken = {at for node in nodes for at in node.words}
    region = padded(_box_of(connectors), 4 * LABEL_REACH)
    free = [at for at, box in enumerate(words) if at not in taken and holds(region, middle(box))]

    def are_neighbours(one: int, other: int) -> bool:
        (x0, y0, x1, y1), beside = words[one], words[other]
        return abs(y0 - beside[1]) < 1 and max(beside[0] - x1, x0 - beside[2]) < (y1 - y0) / 2

    for phrase in groups(free[:MAX_OUTLINES], are_neighbours):
        x0, y0, x1, y1 = union(words[at] for at in phrase)
        probes = [(x, (y0 + y1) / 2) for x in (x0, (x0 + x1) / 2, x1)]
        gaps = [
            min(piece.distance(probe) for piece in connector.pieces for probe in probes)
            for connector in connectors
        ]
        nearest = connectors[gaps.index(min(gaps))]
        if min(gaps) <= LABEL_REACH and len(nearest.words) + len(phrase) <= MAX_EDGE_LABEL:
            nearest.words += phrase


def _box_of(connectors: list[Connector]) -> Box:
    outlines = [piece for connector in connectors for piece in connector.pieces]
    outlines += [node.outline for node in _nodes_of(connectors)]
    return union(outline.box for outline in outlines)


def _is_chart(connectors: list[Connector], words: list[Box]) -> bool:
    """Most words in a drawing belong to its nodes and edges; without arrows it takes more proof."""
    nodes, region = _nodes_of(connectors), _box_of(connectors)
    own = sum(len(node.words) for node in nodes) + sum(len(each.words) for each in connectors)
    if sum(holds(region, middle(word)) for word in words) > 2 * own:
        return False
    has_arrows = any(connector.targets for connector in connectors)
    return has_arrows or len(nodes) > 2 or all(node.outline.stroked for node in nodes)


def _chart(connectors: list[Connector], label: Label) -> tuple[Box, str]:
    edges = [
        (*edge, label(connector.words)) for connector in connectors for edge in connector.edges()
    ]
    across, down = (
        sum(
            middle(end.outline.box)[axis] - middle(start.outline.box)[axis]
            for start, _, end, _ in edges
        )
        for axis in (0, 1)
    )
    is_level = abs(across) > abs(down)
    direction = ("LR" if across > 0 else "RL") if is_level else ("TD" if down >= 0 else "BT")

    def place(node: Node) -> tuple[int, int]:
        x, y = (round(part / REACH) for part in middle(node.outline.box))
        return (x, y) if is_level else (y, x)

    nodes = sorted(_nodes_of(connectors), key=place)
    names = {node: f"n{number}" for number, node in enumerate(nodes, 1)}
    lines = [
        names[node] + _BRACKETS[_shape(node.outline)].format(_quoted(label(node.words)))
        for node in nodes
    ]
    edges.sort(key=lambda edge: (nodes.index(edge[0]), nodes.index(edge[2])))
    lines += dict.fromkeys(
        f"{names[start]} {arrow}{f'|{_quoted(text)}|' if text else ''} {names[end]}"
        for start, arrow, end, text in edges
    )
    return _box_of(connectors), "\n    ".join([f"flowchart {direction}", *lines])


def _shape(outline: Outline) -> str:
    if outline.curved:
        straight = outline.straight / sum(dist(*side) for side in pairwise(outline.points))
        return "rounded" if straight > ROUND_SHARE else "ellipse"
    return "diamond" if outline.area < DIAMOND_SHARE * area(outline.box) else "box"


def _quoted(text: str) -> str:
    return '"' + _SPECIAL.sub(lambda match: f"#{ord(match[0])};", text) + '"'
