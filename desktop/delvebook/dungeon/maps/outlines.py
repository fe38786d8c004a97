"""Outlines of floors. Each runs clockwise, and the outline of a hole the other way."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product
from math import cos, pi, sin

from delvebook.dungeon.maps.plan import Area, Cell, Point

Outline = tuple[Point, ...]

_ROUND_SIDES = 48
_OFF_X, _OFF_Y = 0.0003, 0.0007
"""Curves are moved by these, so that no corner or side of one ever lies on a line of the grid."""
_INSET = 0.004


def scatter(x: float, y: float, salt: int = 0) -> float:
    """From 0 to 1, and always the same for one spot, so that a map is drawn alike every time."""
    mixed = (int(x * 4) * 374_761_393 + int(y * 4) * 668_265_263 + salt * 2_246_822_519) & 0xFFFF_FFFF
    mixed = (mixed ^ mixed >> 13) * 1_274_126_177 & 0xFFFF_FFFF
    return (mixed ^ mixed >> 16) / 0x1_0000_0000


def box(x: float, y: float, width: float, height: float) -> Outline:
    return (x, y), (x + width, y), (x + width, y + height), (x, y + height)


@lru_cache(maxsize=256)
def figure(area: Area) -> Outline:
    """A round or many-sided room, stretched to touch all four sides of its rectangle."""
    x, y = area.x + _OFF_X, area.y + _OFF_Y
    corners = _ROUND_SIDES if area.shape == "round" else area.sides
    return tuple([(x + dx, y + dy) for dx, dy in _regular(corners, area.width, area.height)])


@lru_cache(maxsize=256)
def _regular(corners: int, width: int, height: int) -> Outline:
    start = -pi / 2 if corners % 2 or corners == 4 else pi / corners - pi / 2
    xs = [cos(start + 2 * pi * corner / corners) for corner in range(corners)]
    ys = [sin(start + 2 * pi * corner / corners) for corner in range(corners)]
    return tuple(zip(_stretched(xs, width), _stretched(ys, height), strict=True))


def _stretched(values: list[float], length: float) -> list[float]:
    least, scale = min(values), (length - 2 * _INSET) / (max(values) - min(values))
    return [round(_INSET + (value - least) * scale, 3) for value in values]


def inside(point: Point, convex: Outline) -> bool:
    x, y = point

    return all((bx - ax) * (y - ay) >= (by - ay) * (x - ax) for (ax, ay), (bx, by) in sides(convex))


def traced(cells: set[Cell], *, corners_only: bool = False) -> list[Outline]:
    """With a point at every square along the way, or only where an outline turns."""
    # Every outline runs east along the top of some square.
    tops = {cell for cell in cells if (cell[0], cell[1] - 1) not in cells}
    return [tuple(_walked(first, cells, tops, corners_only)) for first in sorted(tops) if first in tops]


def _walked(first: Cell, cells: set[Cell], tops: set[Cell], corners_only: bool) -> Iterator[Cell]:
    """Round the squares with the wall on the left hand. The tops that it passes are taken out of `tops`."""
    (x, y), dx, dy = first, 1, 0
    while True:
        turns = True
        if (x + dx, y + dy) not in cells:
            dx, dy = -dy, dx  # Squares that touch only at a corner stay apart.
        elif (x + dx + dy, y + dy - dx) in cells:
            x, y, dx, dy = x + dx + dy, y + dy - dx, dy, -dx
        else:
            x, y, turns = x + dx, y + dy, False
        if turns or not corners_only:
            yield x + (dy > dx), y + (dx + dy < 0)  # The corner where this side begins.
        if dx == 1:
            tops.remove((x, y))
            if (x, y) == first:
                return


def weathered(outline: Outline, must_stay: Callable[[Point], bool] = lambda _: False) -> Outline:
    """Squares as rock would leave them: no side quite straight, and corners worn unless they must stay."""
    points: list[Point] = []
    (px, py), (ax, ay) = outline[-1], outline[0]
    for bx, by in (*outline[1:], outline[0]):
        dx, dy = bx - ax, by - ay
        if (ax - px) * dy - (ay - py) * dx < 0 and must_stay((ax, ay)):
            points.append((ax + 0.2 * (py - ay - dy), ay + 0.2 * (ax - px + dx)))
        luck = scatter(ax + bx, ay + by)
        along, inward = 0.35 + 0.3 * luck, 0.02 + 0.2 * (luck * 97 % 1) ** 2
        points.append((ax + dx * along - dy * inward, ay + dy * along + dx * inward))
        px, py, ax, ay = ax, ay, bx, by
    return tuple(map(_chipped, sides(_rounded(tuple(points)))))


def _chipped(side: tuple[Point, Point]) -> Point:
    """The middle of a side, knocked inwards a little."""
    (ax, ay), (bx, by) = side
    x, y = (ax + bx) / 2, (ay + by) / 2
    inward = 0.34 * scatter(3 * x, 3 * y, 2) ** 2
    return int((x + (ay - by) * inward) * 500) / 500 + _OFF_X, int(
        (y + (bx - ax) * inward) * 500
    ) / 500 + _OFF_Y


def shoreline(outline: Outline) -> Outline:
    """Squares as water would lie in them."""
    middles = [((ax + bx) / 2, (ay + by) / 2) for (ax, ay), (bx, by) in sides(outline)]
    shaken = [(x + 0.4 * scatter(x, y) - 0.2, y + 0.4 * scatter(x, y, 1) - 0.2) for x, y in middles]
    return _rounded(_rounded(_rounded(tuple(shaken))))


def _rounded(points: Outline) -> Outline:
    """With each corner cut off."""
    return tuple(
        [
            (ax + (bx - ax) * part, ay + (by - ay) * part)
            for (ax, ay), (bx, by) in sides(points)
            for part in (0.25, 0.75)
        ]
    )


def sides(outline: Outline) -> Iterator[tuple[Point, Point]]:
    return zip(outline, (*outline[1:], outline[0]), strict=True)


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

    best, most = area.cells[0], 0
    for x, y in sorted(area.cells, key=lambda cell: (cell[0] - mean_x) ** 2 + (cell[1] - mean_y) ** 2):
        if (open_floor := len(cells.intersection(product((x - 1, x, x + 1), (y - 1, y, y + 1))))) > most:
            best, most = (x, y), open_floor
        if most == 9:
            break
    return best[0] + 0.5, best[1] + 0.5
