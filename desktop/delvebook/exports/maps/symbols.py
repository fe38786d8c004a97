"""The signs on a map, in squares. Each is drawn about its own middle, for a passage that runs east."""

from collections.abc import Iterable
from functools import cache, lru_cache
from math import cos, pi, sin

from msgspec.structs import replace

from delvebook.dungeon.maps.outlines import Outline, box, scatter
from delvebook.dungeon.maps.plan import EAST, Cell, Door, Point, Prop, Stairs
from delvebook.exports.maps.looks import Look
from delvebook_printables.drawing import BLACK, WHITE, Circle, Clipped, Group, Label, Packed, Path, Shape

_LINE, _FINE = 0.07, 0.045

Sign = tuple[Path | Circle, ...]


def _lines(*outlines: Outline, width: float = _LINE, stroke: float = BLACK) -> Path:
    return Path(outlines, width=width, stroke=stroke)


def _solid(*outlines: Outline) -> Path:
    return Path(outlines, closed=True, fill=BLACK, stroke=None)


def _hollow(*outlines: Outline, width: float = _LINE) -> Path:
    return Path(outlines, closed=True, fill=WHITE, width=width)


def _disc(radius: float, fill: float | None = WHITE, width: float = _FINE) -> Circle:
    return Circle(0, 0, radius, fill, BLACK, width)


def _ring(radii: Iterable[float], x: float = 0, y: float = 0, start: float = 0) -> Outline:
    """Corners at even angles, each at its own distance."""
    reaches = list(radii)
    angles = [start + 2 * pi * corner / len(reaches) for corner in range(len(reaches))]
    return tuple(
        [(x + far * cos(turn), y + far * sin(turn)) for far, turn in zip(reaches, angles, strict=True)]
    )


def _stone(x: float, y: float, radius: float, seed: int) -> Outline:
    return _ring([radius * (0.7 + 0.5 * scatter(seed, corner)) for corner in range(5)], x, y, seed)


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
        Path((box(0.4, -0.43, 1, 0.86),), True, WHITE, None),
        _solid(((0.7, -0.3), (1.25, 0), (0.7, 0.3))),
    ),
}
SECRET_LETTER: Sign = (_lines(_S, width=0.1, stroke=WHITE),)
_ONE_WAY: Sign = (_solid(((0.3, -0.2), (0.62, 0), (0.3, 0.2))),)
ARROW: Sign = (_lines(((-0.6, 0), (0.2, 0)), width=0.1), _solid(((0.05, -0.28), (0.68, 0), (0.05, 0.28))))
COLUMN: Sign = (Circle(0.05, 0.06, 0.2, 0.8, None), _disc(0.16, width=0.08))
_RUBBLE = ((-0.16, -0.2, 0.17), (0.2, -0.12, 0.13), (0.02, 0.17, 0.2), (-0.3, 0.14, 0.09), (0.32, 0.26, 0.08))
_COFFIN = ((-0.42, -0.12), (-0.2, -0.23), (0.42, -0.13), (0.42, 0.13), (-0.2, 0.23), (-0.42, 0.12))
_WAVE = ((-0.2, 0.03), (-0.1, -0.04), (0, 0.03), (0.1, -0.04), (0.2, 0.03))
_QUERY = (
    (-0.12, -0.1),
    (-0.08, -0.18),
    (0, -0.2),
    (0.08, -0.18),
    (0.12, -0.1),
    (0.08, -0.03),
    (0, 0.02),
    (0, 0.07),
)
PROPS: dict[str, Sign] = {
    "statue": (_disc(0.33, width=0.055), _solid(_ring((0.27, 0.11) * 5, start=-pi / 2))),
    "altar": (
        _hollow(box(-0.2, -0.4, 0.4, 0.8), width=0.06),
        _lines(((-0.1, 0), (0.1, 0)), ((0, -0.1), (0, 0.1)), width=_FINE),
        *[Circle(0, y, 0.05, BLACK, None) for y in (-0.26, 0.26)],
    ),
    "fountain": (
        _disc(0.42, width=0.055),
        _disc(0.31, 0.8, 0.035),
        _lines(*[(spout, (0, 0)) for spout in _ring((0.2,) * 8)], width=0.03),
        _disc(0.07),
    ),
    "well": (
        _disc(0.36, width=0.055),
        _lines(*[(rim, (0, 0)) for rim in _ring((0.36,) * 9)], width=0.03),
        _disc(0.2, BLACK),
    ),
    "dais": (_disc(1.02), _disc(0.82), _disc(0.62)),
    "sarcophagus": (
        _hollow(_COFFIN, width=0.055),
        _lines(((-0.28, 0), (0.2, 0)), ((-0.16, -0.1), (-0.16, 0.1)), width=0.04),
    ),
    "rubble": (_hollow(*[_stone(*stone, seed) for seed, stone in enumerate(_RUBBLE)], width=0.04),),
    "pit": WAYS["pit"],
    "pool": (
        _hollow(box(-0.42, -0.42, 0.84, 0.84), width=_FINE),
        Path((box(-0.32, -0.32, 0.64, 0.64),), True, 0.8, width=0.035),
        _lines(_WAVE, width=0.04),
    ),
    "trap": (
        _hollow(((0, -0.38), (0.39, 0.3), (-0.39, 0.3))),
        _lines(((0, -0.14), (0, 0.06)), width=0.08),
        Circle(0, 0.19, 0.045, BLACK, None),
    ),
    "trick": (_hollow(_ring((0.44,) * 4)), _lines(_QUERY, width=0.06), Circle(0, 0.19, 0.045, BLACK, None)),
}
_UPRIGHT = ("statue", "pool", "trap", "trick")
PEBBLES: list[Sign] = [
    (
        Path(
            tuple(
                _stone(
                    0.25 + 0.5 * scatter(seed, each, 1),
                    0.25 + 0.5 * scatter(seed, each, 2),
                    0.1 - 0.025 * each,
                    seed,
                )
                for each in range(1 + seed % 3)
            ),
            closed=True,
            stroke=0.25,
            width=0.028,
        ),
    )
    for seed in range(12)
]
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


def placed(sign: Sign, at: Point, heading: Cell = EAST, scale: float = 1) -> Group:
    return Group(at[0], at[1], _turned(sign, heading, scale))


@lru_cache(maxsize=512)
def _turned(sign: Sign, heading: Cell, scale: float) -> Sign:
    dx, dy = heading[0] * scale, heading[1] * scale

    def moved(x: float, y: float) -> Point:
        return round(x * dx - y * dy, 3), round(x * dy + y * dx, 3)

    shapes: list[Path | Circle] = []
    for part in sign:
        if isinstance(part, Circle):
            x, y = moved(part.x, part.y)
            shapes.append(Circle(x, y, part.radius * scale, part.fill, part.stroke, part.width * scale))
        else:
            outlines = tuple([tuple([moved(x, y) for x, y in outline]) for outline in part.outlines])
            shapes.append(replace(part, outlines=outlines, width=part.width * scale))
    return tuple(shapes)


def _middle(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5


def stairs_sign(stairs: Stairs) -> Group:
    return placed(WAYS[stairs.kind], _middle(stairs.cell), stairs.heading)


def prop_sign(prop: Prop) -> Group:
    return placed(PROPS[prop.kind], _middle(prop.cell), EAST if prop.kind in _UPRIGHT else prop.heading)


def door_sign(door: Door, wall: float = 0.15) -> Group:
    return Group(*door.middle, _door(door.kind, door.heading, door.in_wall, door.one_way, wall))


@cache
def _door(kind: str, heading: Cell, in_wall: bool, one_way: bool, wall: float) -> Sign:
    sign = _turned(WAYS[kind], heading, 1)
    if kind == "secret" and in_wall:
        across = _turned((_lines(((0, -0.5), (0, 0.5)), width=wall),), heading, 1)
        sign = (*across, Circle(0, 0, 0.33, BLACK, None), *_turned(SECRET_LETTER, EAST, 0.66))
    elif kind == "secret":
        sign += SECRET_LETTER
    return sign + (_turned(_ONE_WAY, heading, 1) if one_way else ())


def water(shores: Packed, look: Look) -> tuple[Shape, ...]:
    """A pool, with a ripple that follows its shore."""
    ripple = Path(shores, True, None, 0.45, 0.5), Path(shores, True, None, look.water, 0.45)
    return Path(shores, True, look.water, None), Clipped(shores, ripple), Path(shores, True, None, 0.15, 0.05)


def caption_shapes(at: Point, text: str, size: float, link: str = "") -> list[Shape]:
    """Words on a patch of bare paper."""
    (x, y), half = at, max(len(text) - 1, 0.1) * size * 0.235
    return [
        Path((((x - half, y), (x + half, y)),), stroke=WHITE, width=1.1 * size),
        Label(x, y, text, size, link=link),
    ]
