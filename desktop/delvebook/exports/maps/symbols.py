"""The signs on a map, in squares. Each is drawn about its own middle, for a passage that runs east."""

from collections.abc import Iterable

from msgspec.structs import replace

from delvebook.dungeon.maps.outlines import Outline, box
from delvebook.dungeon.maps.plan import EAST, Cell, Door, Point
from delvebook_printables.drawing import BLACK, WHITE, Circle, Path, Shape

WALL = 0.13
_LINE = 0.07

Sign = tuple[Path | Circle, ...]


def _lines(*outlines: Outline, width: float = _LINE, stroke: float = BLACK) -> Path:
    return Path(outlines, width=width, stroke=stroke)


def _solid(*outlines: Outline) -> Path:
    return Path(outlines, closed=True, fill=BLACK, stroke=None)


def _hollow(*outlines: Outline) -> Path:
    return Path(outlines, closed=True, fill=WHITE, width=_LINE)


def _treads(halves: Iterable[tuple[float, float]]) -> Path:
    return _lines(*[((x, -half), (x, half)) for x, half in halves])


_JAMBS = _solid(box(-0.1, -0.52, 0.2, 0.24), box(-0.1, 0.28, 0.2, 0.24))
_LEAF = box(-0.19, -0.3, 0.38, 0.6)
_S = (
    *((0.19, -0.2), (0.12, -0.29), (0, -0.32), (-0.12, -0.29), (-0.19, -0.19), (-0.15, -0.07), (0, 0)),
    *((0.15, 0.07), (0.19, 0.19), (0.12, 0.29), (0, 0.32), (-0.12, 0.29), (-0.19, 0.2)),
)

WAYS: dict[str, Sign] = {
    "arch": (_solid(box(-0.16, -0.52, 0.32, 0.25), box(-0.16, 0.27, 0.32, 0.25)),),
    "door": (_JAMBS, _hollow(_LEAF)),
    "locked": (_JAMBS, Path((_LEAF,), closed=True, fill=BLACK, width=_LINE)),
    "trapped": (_JAMBS, _hollow(_LEAF), _lines((_LEAF[0], _LEAF[2]), (_LEAF[1], _LEAF[3]))),
    "barred": (_JAMBS, _hollow(_LEAF), _lines(((0, -0.3), (0, 0.3)), width=0.11)),
    "portcullis": tuple([Circle(0, y, 0.085, BLACK, None) for y in (-0.3, 0, 0.3)]),
    "secret": (_solid(box(-0.5, -0.52, 1, 1.04)),),
    "steps": (_treads([(-0.25, 0.5), (0, 0.5), (0.25, 0.5)]),),
    "down": (_treads([(-0.4, 0.44), (-0.21, 0.35), (-0.02, 0.26), (0.17, 0.17), (0.36, 0.08)]),),
    "up": (
        _treads([(-0.45, 0.5), (-0.27, 0.5), (-0.09, 0.5)]),
        _solid(((0.06, -0.3), (0.42, 0), (0.06, 0.3))),
    ),
    "pit": (_hollow(box(-0.36, -0.36, 0.72, 0.72)), _solid(box(-0.22, -0.22, 0.44, 0.44))),
    "shaft": (Circle(0, 0, 0.34, WHITE, BLACK, _LINE), Circle(0, 0, 0.16, None, BLACK, _LINE)),
    "entrance": (
        Path((box(0.4, -0.5, 1, 1),), True, WHITE, None),
        _solid(((0.7, -0.3), (1.25, 0), (0.7, 0.3))),
    ),
}
SECRET_LETTER: Sign = (_lines(_S, width=0.1, stroke=WHITE),)
_ONE_WAY: Sign = (_solid(((0.3, -0.2), (0.62, 0), (0.3, 0.2))),)
COLUMN: Sign = (Circle(0, 0, 0.17, BLACK, None),)
RIPPLE: Sign = (
    _lines(((-0.28, 0.04), (-0.14, -0.05), (0, 0.04), (0.14, -0.05), (0.28, 0.04)), width=0.04, stroke=0.35),
)
MARKS: dict[str, Sign] = {
    "Monsters": (
        Circle(0, -0.05, 0.25, BLACK, None),
        _solid(box(-0.14, 0.1, 0.28, 0.2)),
        *[Circle(x, -0.03, 0.07, WHITE, None) for x in (-0.1, 0.1)],
    ),
    "Treasure": (
        _hollow(((-0.14, -0.22), (0.14, -0.22), (0.27, -0.05), (0, 0.27), (-0.27, -0.05))),
        _lines(((-0.27, -0.05), (0.27, -0.05)), width=0.05),
    ),
    "Locked": (Circle(0, -0.1, 0.13, None, BLACK, _LINE), _solid(box(-0.21, -0.05, 0.42, 0.32))),
    "Cleared": (_lines(((-0.22, 0.02), (-0.06, 0.2), (0.24, -0.22)), width=0.11),),
}


def placed(sign: Sign, at: Point, heading: Cell = EAST, scale: float = 1) -> list[Shape]:
    dx, dy = heading[0] * scale, heading[1] * scale

    def moved(x: float, y: float) -> Point:
        return round(at[0] + x * dx - y * dy, 3), round(at[1] + x * dy + y * dx, 3)

    shapes: list[Shape] = []
    for part in sign:
        if isinstance(part, Circle):
            x, y = moved(part.x, part.y)
            shapes.append(Circle(x, y, part.radius * scale, part.fill, part.stroke, part.width * scale))
        else:
            outlines = tuple([tuple([moved(x, y) for x, y in outline]) for outline in part.outlines])
            shapes.append(replace(part, outlines=outlines, width=part.width * scale))
    return shapes


def way_sign(kind: str, cell: Point, heading: Cell) -> list[Shape]:
    middle = (cell[0] + 0.5, cell[1] + 0.5)
    return placed(WAYS[kind], middle, heading) + (placed(SECRET_LETTER, middle) if kind == "secret" else [])


def door_sign(door: Door) -> list[Shape]:
    at, heading = door.middle, door.heading
    if door.kind == "secret" and door.in_wall:
        wall = placed((_lines(((0, -0.5), (0, 0.5)), width=WALL),), at, heading)
        shapes = wall + placed(WAYS["secret"], at, scale=0.62) + placed(SECRET_LETTER, at, scale=0.7)
    else:
        shapes = way_sign(door.kind, (at[0] - 0.5, at[1] - 0.5), heading)
    return shapes + (placed(_ONE_WAY, at, heading) if door.one_way else [])
