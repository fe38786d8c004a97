"""Hatching on the rock side of walls: sets of strokes, each cut short where it meets its neighbours.

The sets stand on a shaken lattice of half squares that repeats, so each is worked out only once.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from math import ceil, cos, floor, hypot, pi, sin

from delvebook.dungeon.maps.outlines import Outline, scatter
from delvebook.dungeon.maps.plan import Point
from delvebook_printables.drawing import BLACK, Group, Path

_TILE = 6
"""In squares."""
_SETS = 2 * _TILE
_NIB, _TAIL = 0.021, 0.009
"""Half the width of a stroke, where it starts and where it ends."""
_SPACING = 0.135
_NEIGHBOURS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
_OUTLIERS = {(x, y) for x in range(_SETS) for y in range(_SETS) if scatter(x, y, 7) < 0.33}
"""The sets that are drawn a little further from a wall too, which makes the edge ragged."""


def hatching(walls: Iterable[Outline]) -> Iterator[Group]:
    places: set[tuple[int, int]] = set()
    for wall in walls:
        for x, y, dx, dy in _steps(wall):
            places.add((floor(2 * x + 0.45 * dy), floor(2 * y - 0.45 * dx)))
            across, down = floor(2 * x + 1.1 * dy), floor(2 * y - 1.1 * dx)
            if (across % _SETS, down % _SETS) in _OUTLIERS:
                places.add((across, down))
    tiles: defaultdict[tuple[int, int], list[Path]] = defaultdict(list)
    for across, down in sorted(places):
        tiles[across // _SETS, down // _SETS].append(_strokes(across % _SETS, down % _SETS))
    return (Group(x * _TILE, y * _TILE, tuple(sets)) for (x, y), sets in tiles.items())


def _steps(wall: Outline) -> Iterator[tuple[float, float, float, float]]:
    """Points along a wall and just past its end, with its direction at each."""
    for (ax, ay), (bx, by) in pairwise(wall):
        if length := hypot(bx - ax, by - ay):
            dx, dy, parts = (bx - ax) / length, (by - ay) / length, ceil(2 * length)
            for part in range(parts + (len(wall) == 2)):
                along = (part + 0.5) * length / parts
                yield ax + dx * along, ay + dy * along, dx, dy


@cache
def _middle(across: int, down: int) -> Point:
    x, y = across % _SETS, down % _SETS
    return (across + 0.2 + 0.6 * scatter(x, y, 3)) / 2, (down + 0.2 + 0.6 * scatter(x, y, 4)) / 2


@cache
def _strokes(across: int, down: int) -> Path:
    x, y = _middle(across, down)
    # A third of a turn from those beside, above and below it.
    angle = pi * (
        (across + 2 * down) % 3 / 3 + 0.24 * scatter(across, down, 5) + (scatter(across, down, 8) < 0.5)
    )
    dx, dy = cos(angle), sin(angle)
    others = [(ox - x, oy - y) for ox, oy in [_middle(across + i, down + j) for i, j in _NEIGHBOURS]]
    lines = []
    for place in (-1.5, -0.5, 0.5, 1.5):
        sx, sy = -dy * place * _SPACING, dx * place * _SPACING
        start, end = -0.5, 0.5
        for ox, oy in others:
            # It stops a little past half way to each neighbour, so that the sets interlock.
            room, towards = 0.61 * (ox * ox + oy * oy) - sx * ox - sy * oy, dx * ox + dy * oy or 1e-9
            start, end = (
                (start, min(end, room / towards)) if towards > 0 else (max(start, room / towards), end)
            )
        if end - start > 0.14:
            corners = ((start, _NIB), (start, -_NIB), (end, -_TAIL), (end, _TAIL))
            lines.append(
                tuple([(x + sx + dx * on - dy * off, y + sy + dy * on + dx * off) for on, off in corners])
            )
    # Filled: many viewers draw any line a whole pixel wide, and a small map would turn black.
    return Path(tuple(lines), closed=True, fill=BLACK, stroke=None)
