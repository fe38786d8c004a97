"""Content once it is measured: marks at known places, in points, x to the right and y down."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, zip_longest
from typing import Any, Literal, ParamSpec, TypeVar, cast, final

from msgspec import Struct

from delvebook_printables.content import LEAST, Bookmark
from delvebook_printables.drawing import BLACK, Drawing, Path

FAINT = 0.55
"""The grey of lines that are written on, or that only guide the eye."""

Given = ParamSpec("Given")
Made = TypeVar("Made")
_caches: list[Any] = []


@final
class Run(Struct, gc=False):
    """Text in one face, from the left end of its baseline."""

    x: float
    y: float
    face: str
    size: float
    text: str
    right_to_left: bool | None = None
    """The direction of the phrase that it is cut from. Left out, its own letters decide."""


@final
class Boxes(Struct, gc=False):
    """A row of tick boxes that touch."""

    x: float
    y: float
    side: float
    count: int


@final
class Link(Struct, gc=False):
    x: float
    y: float
    width: float
    height: float
    anchor: str


@final
class Field(Struct, gc=False):
    """A place that is filled in on a screen."""

    x: float
    y: float
    width: float
    height: float
    name: str
    kind: Literal["figure", "lines", "tick"]
    value: str = ""
    size: float = 0


@final
class View(Struct, gc=False):
    """A window on a drawing's shapes, bar its labels. `left` and `top` are in the drawing's units."""

    x: float
    y: float
    width: float
    height: float
    drawing: Drawing
    scale: float
    left: float = 0
    top: float = 0


@final
class Moved(Struct, gc=False):
    x: float
    y: float
    marks: "Sequence[Mark]"


@final
class Turned(Struct, gc=False):
    """Marks turned upside down about a point."""

    x: float
    y: float
    marks: "Sequence[Mark]"


Mark = Run | Boxes | Link | Field | View | Moved | Turned | Path


class Strip(Struct, gc=False):
    """A slice across a column that no page break can cut."""

    height: float
    marks: list[Mark]
    space: float = 0
    keep: bool = False
    """It goes with the strip after it."""
    blank: bool = False
    """A line for a pencil. More can go beside it to fill spare room."""
    resume: "Strip | None" = None
    """Goes above it if it starts a column."""
    label: str = ""
    bookmark: Bookmark | None = None


class Setting(Struct, frozen=True, cache_hash=True):
    """The column that content is set for, and how tightly."""

    width: float
    height: float
    scale: float = 1
    most_blank_lines: int = 1_000

    def size(self, points: float) -> float:
        return _legible(points * self.scale)

    def of_width(self, width: float) -> "Setting":
        return Setting(width, self.height, self.scale, self.most_blank_lines)


@lru_cache(maxsize=1_024)
def _legible(points: float) -> float:
    return max(LEAST, round(points, 1))


@lru_cache(maxsize=512)
def rule(left: float, right: float, y: float, width: float = 0.4, ink: float = BLACK) -> Path:
    return Path((((left, y), (right, y)),), stroke=ink, width=width)


@lru_cache(maxsize=256)
def upright(x: float, top: float, bottom: float, width: float = 0.4) -> Path:
    return Path((((x, top), (x, bottom)),), width=width)


def box(
    x: float, y: float, width: float, height: float, line: float, ink: float = BLACK, cut: float = 0
) -> Path:
    """`cut` takes the corners off."""
    right, bottom = x + width, y + height
    corners = (
        *((x + cut, y), (right - cut, y), (right, y + cut), (right, bottom - cut)),
        *((right - cut, bottom), (x + cut, bottom), (x, bottom - cut), (x, y + cut)),
    )
    return Path((corners,), closed=True, stroke=ink, width=line)


def height_of(strips: Sequence[Strip]) -> float:
    height = 0.0
    for strip in strips:
        height += strip.space + strip.height
    return height - strips[0].space if strips else 0


def joined(strips: Sequence[Strip]) -> Strip:
    """One strip that holds them all."""
    if not strips:
        return Strip(0, [])
    marks: list[Mark] = []
    y = -strips[0].space
    for strip in strips:
        if len(strip.marks) == 1 and type(line := strip.marks[0]) is Moved:
            # A line of text is one such mark, and a long key has a hundred thousand.
            marks.append(Moved(line.x, y + strip.space + line.y, line.marks))
        elif strip.marks:
            marks.append(Moved(0, y + strip.space, strip.marks))
        y += strip.space + strip.height
    return Strip(y, marks, strips[0].space, strips[-1].keep)


def abreast(cells: Sequence[tuple[float, Sequence[Strip]]], most_height: float) -> list[Strip]:
    """Cells of text, each at its own x: one strip or, if that would be too tall, one for each line."""
    lone = [(x, cell[0]) for x, cell in cells if len(cell) == 1]
    if lone and len(lone) == len(cells):
        # Most rows are of one line.
        height = max([line.height for _, line in lone])
        return [Strip(height, [Moved(x, (height - line.height) * 0.6, line.marks) for x, line in lone])]
    rows = list(zip_longest(*(cell for _, cell in cells)))
    heights = [max(line.height for line in row if line) for row in rows]
    placed = [
        [
            Moved(x, (height - line.height) * 0.6, line.marks)
            for line, height in zip(cell, heights, strict=False)
        ]
        for x, cell in cells
    ]
    if sum(heights) > most_height:
        return [
            Strip(height, [cell[at] for cell in placed if at < len(cell)])
            for at, height in enumerate(heights)
        ]
    # Cell after cell, so that a phrase which wraps can still be searched for.
    tops = list(accumulate(heights, initial=0.0))
    return [
        Strip(
            tops[-1],
            [
                Moved(line.x, line.y + top, line.marks)
                for cell in placed
                for line, top in zip(cell, tops, strict=False)
            ],
        )
    ]


def unbroken(strips: list[Strip], most_height: float) -> list[Strip]:
    return [joined(strips)] if height_of(strips) <= most_height else strips


def remembered(function: Callable[Given, Made]) -> Callable[Given, Made]:
    """Keeps its results until `forget`, since one sheet is much like the next. They must not be changed."""
    _caches.append(cached := lru_cache(maxsize=8_192)(function))
    return cast(Callable[Given, Made], cached)


def forget() -> None:
    for cached in _caches:
        cached.cache_clear()
