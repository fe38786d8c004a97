"""The small signs by which a key's traps, monsters and treasure are found at a glance."""

from functools import cache
from math import cos, pi, sin

from delvebook_printables.content import Sign
from delvebook_printables.drawing import BLACK, WHITE, Outline, Path


def _arc(x: float, y: float, radius: float, start: float = 0, end: float = 2) -> Outline:
    """From one angle to another, in half turns."""
    angles = [pi * (start + (end - start) * step / 12) for step in range(13)]
    return tuple([(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles])


def _solid(ink: float, *outlines: Outline) -> Path:
    return Path(outlines, closed=True, fill=ink, stroke=None)


def _bar(left: float, top: float, right: float, bottom: float) -> Outline:
    return (left, top), (right, top), (right, bottom), (left, bottom)


_SIGNS: dict[Sign, tuple[Path, ...]] = {
    "monster": (
        _solid(BLACK, (*_arc(0.5, 0.43, 0.43, 0.72, 2.28), (0.74, 1), (0.26, 1))),
        _solid(
            WHITE,
            _arc(0.33, 0.48, 0.12),
            _arc(0.67, 0.48, 0.12),
            _bar(0.39, 0.82, 0.45, 1),
            _bar(0.55, 0.82, 0.61, 1),
        ),
    ),
    "treasure": (
        Path(
            (((0.25, 0.12), (0.75, 0.12), (0.97, 0.42), (0.5, 0.97), (0.03, 0.42)),), closed=True, width=0.09
        ),
        Path((((0.03, 0.42), (0.97, 0.42)), ((0.25, 0.12), (0.5, 0.97), (0.75, 0.12))), width=0.05),
    ),
    "trap": (
        _solid(BLACK, ((0.5, 0), (1.05, 0.98), (-0.05, 0.98))),
        _solid(WHITE, _bar(0.44, 0.33, 0.56, 0.68), _bar(0.44, 0.76, 0.56, 0.88)),
    ),
    "trick": (
        _solid(
            BLACK,
            ((0.5, 0), (0.63, 0.37), (1, 0.5), (0.63, 0.63), (0.5, 1), (0.37, 0.63), (0, 0.5), (0.37, 0.37)),
        ),
    ),
}
"""Each fills a unit square."""


@cache
def sign_paths(sign: Sign, side: float) -> list[Path]:
    """A sign of that size, with its left edge at 0, sitting on a baseline at 0."""
    return [
        Path(
            tuple([tuple([(x * side, (y - 0.92) * side) for x, y in outline]) for outline in path.outlines]),
            path.closed,
            path.fill,
            path.stroke,
            path.width * side,
        )
        for path in _SIGNS[sign]
    ]
