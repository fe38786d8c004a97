"""Outlines of floors. Each runs clockwise, and the outline of a hole the other way."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import groupby
from math import cos, pi, sin

from delvebook.dungeon.maps.plan import Area, Cell, Point

Outline = tuple[Point, ...]

_ROUND_SIDES = 48


def scatter(x: float, y: float, salt: int = 0) -> float:
    """From 0 to 1, and always the same for one spot, so that a map is drawn alike every time."""
    mixed = (int(x * 4) * 73_856_093 ^ int(y * 4) * 19_349_663 ^ salt * 83_492_791) * 2_654_435_761
    return (mixed >> 13) % 1_009 / 1_009


def box(x: float, y: float, width: float, height: float) -> Outline:
    return (x, y), (x + width, y), (x + width, y + height), (x, y + height)


def figure(area: Area) -> Outline:
    """A round or many-sided room, stretched to touch all four sides of its rectangle."""
    if area.shape == "round":
        # A little over size, so that a passage meets it in a full doorway.
        sides, start, swell = _ROUND_SIDES, 0.0, 0.08
    else:
        sides, swell = area.sides, 0.0
        start = -pi / 2 if sides % 2 or sides == 4 else pi / sides - pi / 2
    xs = [cos(start + 2 * pi * corner / sides) for corner in range(sides)]
    ys = [sin(start + 2 * pi * corner / sides) for corner in range(sides)]
    across = _stretched(xs, area.x - swell, area.width + 2 * swell)
    return tuple(zip(across, _stretched(ys, area.y - swell, area.height + 2 * swell), strict=True))


def _stretched(values: list[float], start: float, length: float) -> list[float]:
    least, most = min(values), max(values)
    return [round(start + (value - least) / (most - least) * length, 3) for value in values]


def inside(point: Point, convex: Outline) -> bool:
    x, y = point

    return all((bx - ax) * (y - ay) >= (by - ay) * (x - ax) for (ax, ay), (bx, by) in _sides(convex))


def edges(cells: Collection[Cell]) -> Iterator[tuple[Cell, Cell]]:
    """Each side of a square that has no square beyond it, from corner to corner."""
    for x, y in sorted(cells):
        if (x, y - 1) not in cells:
            yield (x, y), (x + 1, y)
        if (x + 1, y) not in cells:
            yield (x + 1, y), (x + 1, y + 1)
        if (x, y + 1) not in cells:
            yield (x + 1, y + 1), (x, y + 1)
        if (x - 1, y) not in cells:
            yield (x, y + 1), (x, y)


def traced(cells: set[Cell]) -> list[Outline]:
    onward: defaultdict[Cell, list[Cell]] = defaultdict(list)
    for start, end in edges(cells):
        onward[start].append(end)
    outlines: list[Outline] = []
    for first in list(onward):
        while onward[first]:
            corners = [first, onward[first].pop()]
            while corners[-1] != first:
                (ax, ay), (x, y) = corners[-2:]
                # Squares that touch only at a corner stay apart.
                right_turn = (x - (y - ay), y + (x - ax))
                choices = onward[x, y]
                corners.append(choices.pop(choices.index(right_turn) if right_turn in choices else 0))
            outlines.append(tuple(corners[:-1]))
    return outlines


def weathered(outline: Outline) -> Outline:
    """Squares as rock would leave them: corners cut, and no side quite straight."""
    return _rounded(tuple([_astray(start, end, 0.2) for start, end in _sides(outline)]))


def shoreline(outline: Outline, land: set[Cell]) -> Outline:
    """Weathered where it meets land, and true to the squares where it meets a wall."""
    points: list[Point] = []
    for (ax, ay), (bx, by) in _sides(outline):
        beyond = ((ax + bx + by - ay) // 2, (ay + by + ax - bx) // 2)
        # A corner that is given twice stays sharp.
        points += [_astray((ax, ay), (bx, by), 0.12)] if beyond in land else [(ax, ay)] * 2 + [(bx, by)] * 2
    return tuple([point for point, _ in groupby(_rounded(tuple(points)))])


def _astray(start: Point, end: Point, reach: float) -> Point:
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    return x + (scatter(x, y) - 0.5) * 2 * reach, y + (scatter(x, y, 1) - 0.5) * 2 * reach


def _rounded(points: Outline) -> Outline:
    for _ in range(2):
        points = tuple(
            [
                (round(ax + (bx - ax) * part, 3), round(ay + (by - ay) * part, 3))
                for (ax, ay), (bx, by) in _sides(points)
                for part in (0.25, 0.75)
            ]
        )
    return points


def _sides(outline: Outline) -> Iterator[tuple[Point, Point]]:
    return zip(outline, (*outline[1:], outline[0]), strict=True)


def along(outline: Outline, spacing: float) -> Iterator[Point]:
    """Points all round it, at most `spacing` apart."""
    for (ax, ay), (bx, by) in _sides(outline):
        parts = int(max(abs(bx - ax), abs(by - ay)) / spacing) + 1
        for part in range(parts):
            yield ax + (bx - ax) * part / parts, ay + (by - ay) * part / parts


def strips(cells: set[Cell]) -> Iterator[Outline]:
    """The squares as rectangles, one for each unbroken row of them."""
    for x, y in sorted(cells):
        if (x - 1, y) not in cells:
            length = 1
            while (x + length, y) in cells:
                length += 1
            yield box(x, y, length, 1)


def outlines_of(area: Area) -> list[Outline]:
    if area.shape == "box":
        return [box(area.x, area.y, area.width, area.height)]
    if area.shape == "cave":
        return [weathered(outline) for outline in traced(set(area.cells))]
    return traced(set(area.cells)) if area.cells else [figure(area)]


@lru_cache(maxsize=20_000)
def label_point(area: Area) -> Point:
    """Where its number goes: the middle, or as near to it as is well clear of the walls."""
    if not area.cells:
        return area.x + area.width / 2, area.y + area.height / 2
    cells = set(area.cells)
    mean_x, mean_y = (sum(cell[axis] for cell in cells) / len(cells) for axis in (0, 1))

    def rating(cell: Cell) -> tuple[int, float]:
        x, y = cell
        open_floor = sum((x + dx, y + dy) in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        return -open_floor, (x - mean_x) ** 2 + (y - mean_y) ** 2

    x, y = min(area.cells, key=rating)
    return x + 0.5, y + 0.5
