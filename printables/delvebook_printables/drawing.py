"""A vector drawing in its own units, x to the right and y down. It needs no ReportLab."""

import struct
from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import final

from msgspec import Struct

Point = tuple[float, float]
Outline = tuple[Point, ...]

BLACK = 0.0
WHITE = 1.0
"""Ink is a grey from BLACK to WHITE, or None for none."""


class Packed(Struct, frozen=True, gc=False):
    """Outlines in a sixth of the memory, for the million points of a vast map."""

    lengths: bytes
    numbers: bytes
    typecode: str
    """`i` if every point is on the grid, which is smaller and quicker to write, or else `d`."""

    @classmethod
    def of(cls, outlines: Iterable[Outline]) -> "Packed":
        listed = list(outlines)
        lengths = array("I", map(len, listed)).tobytes()
        return cls._holding(lengths, list(chain.from_iterable(chain.from_iterable(listed))))

    @classmethod
    def joined(cls, parts: Sequence["Packed"]) -> "Packed":
        numbers = list(chain.from_iterable([part.coordinates() for part in parts]))
        return cls._holding(b"".join([part.lengths for part in parts]), numbers)

    @classmethod
    def _holding(cls, lengths: bytes, numbers: list[float]) -> "Packed":
        typecode = "i" if isinstance(sum(numbers), int) else "d"
        return cls(lengths, struct.pack(f"{len(numbers)}{typecode}", *numbers), typecode)

    def coordinates(self) -> tuple[float, ...]:
        """Each x, followed by its y."""
        return struct.unpack(
            f"{len(self.numbers) // struct.calcsize(self.typecode)}{self.typecode}", self.numbers
        )

    def __bool__(self) -> bool:
        return bool(self.lengths)

    def __iter__(self) -> Iterator[Outline]:
        numbers = iter(self.coordinates())
        points = zip(numbers, numbers, strict=True)
        return (tuple(islice(points, length)) for length in array("I", self.lengths))


@final
class Path(Struct, frozen=True, cache_hash=True):
    """Straight segments with round joins. Fills are nonzero: a hole winds against its outline."""

    outlines: tuple[Outline, ...] | Packed
    closed: bool = False
    fill: float | None = None
    stroke: float | None = BLACK
    width: float = 1
    dash: tuple[float, ...] = ()


@final
class Circle(Struct, frozen=True):
    x: float
    y: float
    radius: float
    fill: float | None = None
    stroke: float | None = BLACK
    width: float = 1


@final
class Label(Struct, frozen=True):
    """One line of text, centred both ways on its point."""

    x: float
    y: float
    text: str
    size: float
    bold: bool = False
    link: str = ""
    """The anchor that a click leads to, if the document has it. A room's anchor is its record id."""


@final
class Photo(Struct, frozen=True):
    """The bytes of an image file, stretched over a rectangle."""

    x: float
    y: float
    width: float
    height: float
    data: bytes


@final
class Clipped(Struct, frozen=True):
    """Shapes that show only inside the outlines."""

    outlines: tuple[Outline, ...] | Packed
    shapes: "tuple[Shape, ...]"


@final
class Group(Struct, frozen=True, gc=False):
    """Shapes that recur, such as hatching or a door, moved to one place. Each is prepared only once."""

    x: float
    y: float
    shapes: tuple[Path | Circle, ...]


Shape = Path | Circle | Label | Photo | Clipped | Group


class Drawing(Struct, frozen=True):
    """Shapes between (0, 0) and (width, height), painted in order."""

    width: float
    height: float
    shapes: tuple[Shape, ...]
    least_scale: float = 0
    """Points to a unit, below which it cannot be read. No label is printed under 7 points either."""
    most_scale: float = 1_000


class Symbol(Struct, frozen=True):
    """An entry in a legend. Its drawing is fitted to a square of 12 points, or more if it has a label."""

    drawing: Drawing
    meaning: str


class MapDrawing(Struct, frozen=True):
    """A drawing with what it takes to read it. On a page it is scaled or tiled as need be."""

    drawing: Drawing
    legend: tuple[Symbol, ...] = ()
    caption: str = ""
    """Such as `One square is 10 feet`."""


def extent(shape: Shape) -> tuple[float, float, float, float]:
    """Left, top, right and bottom edges that it keeps within."""
    if type(shape) is Group:
        left, top, right, bottom = _recurring_extent(shape.shapes)
        return shape.x + left, shape.y + top, shape.x + right, shape.y + bottom
    if type(shape) is Photo:
        return shape.x, shape.y, shape.x + shape.width, shape.y + shape.height
    if type(shape) is Circle or type(shape) is Label:
        reach = (
            shape.radius + shape.width if type(shape) is Circle else shape.size * (1 + len(shape.text) / 2)
        )
        return shape.x - reach, shape.y - reach, shape.x + reach, shape.y + reach
    if isinstance(shape.outlines, Packed):
        numbers = shape.outlines.coordinates()
    else:
        numbers = tuple([number for outline in shape.outlines for point in outline for number in point])
    across, down = numbers[::2] or (0,), numbers[1::2] or (0,)
    reach = shape.width / 2 if type(shape) is Path else 0
    return min(across) - reach, min(down) - reach, max(across) + reach, max(down) + reach


@lru_cache(maxsize=2_048)
def _recurring_extent(shapes: tuple[Shape, ...]) -> tuple[float, float, float, float]:
    lefts, tops, rights, bottoms = zip(*map(extent, shapes), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
