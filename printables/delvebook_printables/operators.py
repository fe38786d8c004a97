"""Shapes as PDF operators.

The canvas's own drawing calls format every number in Python, which would take most of a long key's time.
"""

from array import array
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import groupby

from delvebook_printables.drawing import Circle, Clipped, Group, Outline, Packed, Path, Shape


def drawn(shape: Shape) -> str:
    """Any shape but a label or a photo, which need a font or an image as well."""
    if type(shape) is Path:
        return path(shape)
    if type(shape) is Group:
        return moved(" ".join(map(_recurring, shape.shapes)), shape.x, shape.y)
    if type(shape) is Circle:
        return circle(shape)
    if type(shape) is Clipped and shape.outlines:
        return f"q {traced(shape.outlines, closed=True)} W n {' '.join(map(drawn, shape.shapes))} Q"
    return ""


_recurring = lru_cache(maxsize=2_048)(drawn)


@lru_cache(maxsize=16_384)
def number(value: float) -> str:
    """Remembered, since most marks line up with others, and formatting costs more than looking up."""
    return f"{value:z.2f}"


def moved(operators: str, x: float, y: float) -> str:
    return f"q 1 0 0 1 {number(x)} {number(y)} cm {operators} Q"


def traced(outlines: Iterable[Outline] | Packed, closed: bool) -> str:
    return _traced(outlines if isinstance(outlines, Packed) else Packed.of(outlines), closed)


@lru_cache(maxsize=512)
def _traced(packed: Packed, closed: bool) -> str:
    """Remembered, since a map's walls are stroked twice: wide and grey, then black."""
    # One template for all the numbers, which takes a third of the time of formatting each.
    point = "%d %d" if packed.typecode == "i" else "%.3f %.3f"
    runs = groupby(filter(None, array("I", packed.lengths)))
    template = "".join([_template(point, length, closed) * len(list(run)) for length, run in runs])
    return template[:-1] % packed.coordinates()


@lru_cache(maxsize=512)
def _template(point: str, points: int, closed: bool) -> str:
    return f"{point} m" + f" {point} l" * (points - 1) + (" h " if closed else " ")


def _painted(figure: str, shape: Path | Circle, dash: Sequence[float] = ()) -> str:
    fill = "" if shape.fill is None else f"{shape.fill:.2f} g "
    if shape.stroke is None:
        return f"{fill}{figure} {'f' if fill else 'n'}"
    pattern = " ".join([f"{length:.3f}" for length in dash])
    pen = f"{round(shape.stroke, 2):g} G {round(shape.width, 3):g} w [{pattern}] 0 d"
    return f"{fill}{pen} {figure} {'B' if fill else 'S'}"


@lru_cache(maxsize=1_024)
def path(shape: Path) -> str:
    figure = traced(shape.outlines, shape.closed)
    return figure and _painted(figure, shape, shape.dash)


def circle(shape: Circle) -> str:
    return f"q 1 0 0 1 {shape.x:.3f} {shape.y:.3f} cm {_painted(_ring(shape.radius), shape)} Q"


@lru_cache(maxsize=256)
def _ring(radius: float) -> str:
    figure, reach = f"{radius:.3f} 0 m", 0.5523
    across, down = radius, 0.0
    for _ in range(4):
        points = (
            (across - reach * down, down + reach * across),
            (reach * across - down, reach * down + across),
        )
        across, down = -down, across
        figure += "".join(f" {x:.3f} {y:.3f}" for x, y in (*points, (across, down))) + " c"
    return figure + " h"


@cache
def boxes(side: float, count: int) -> str:
    walls = "".join(f" {side * place:.2f} 0 m {side * place:.2f} {side} l" for place in range(1, count))
    return f"0.45 w 0 0 {side * count:.2f} {side} re{walls} S"
