"""The rooms that the generator digs, each drawn near the origin.

The generator holds a square as a complex number, x + yj: adding steps, and multiplying by 1j turns right.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import TypeVar

from msgspec import Struct

from delvebook.dungeon.maps.plan import EAST, SOUTH, Area, Cell, Point, Prop, PropKind, area_of

Option = TypeVar("Option")

HEADINGS = (-1j, 1 + 0j, 1j, -1 + 0j)
AROUND = [complex(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]


class MapDice:
    """Dice with no record kept, since a map takes thousands and none is a rule."""

    def __init__(self, *seed: int | str) -> None:
        # Of Random's methods, only this one is promised to stay the same from one Python to the next.
        self._random = Random(repr(seed)).random

    def between(self, low: int, high: int) -> int:
        return low + int(self._random() * (high - low + 1))

    def percent(self, chance: int) -> bool:
        return self._random() * 100 < chance

    def pick(self, options: Sequence[Option]) -> Option:
        return options[int(self._random() * len(options))]

    def shuffled(self, options: Iterable[Option]) -> list[Option]:
        return sorted(options, key=lambda _: self._random())


class Chamber(Struct, frozen=True):
    area: Area
    columns: tuple[Point, ...] = ()
    water: tuple[Cell, ...] = ()
    props: tuple[Prop, ...] = ()
    formal: bool = False
    """Its doors stand only in the middle of its walls."""


class Footprint(Struct, frozen=True, gc=False):
    squares: frozenset[complex]
    halo: frozenset[complex]
    """Those squares, and all that touch them."""
    doorways: dict[complex, list[complex]]
    """For each heading, the squares just outside the outermost wall where a door may stand, corners aside."""


@lru_cache(maxsize=512)
def footprint(area: Area, formal: bool) -> Footprint:
    squares = [complex(x, y) for x, y in sorted(area.floor())]
    west, north = area.x, area.y
    walls = (
        [each - 1j for each in squares if each.imag == north],
        [each + 1 for each in squares if each.real == west + area.width - 1],
        [each + 1j for each in squares if each.imag == north + area.height - 1],
        [each - 1 for each in squares if each.real == west],
    )
    doorways = [[wall[len(wall) // 2]] if formal else wall[1:-1] or wall for wall in walls]
    return Footprint(frozenset(squares), frozenset(halo(squares)), dict(zip(HEADINGS, doorways, strict=True)))


def halo(squares: Iterable[complex]) -> set[complex]:
    wide = {each + across for each in squares for across in (-1, 0, 1)}
    return wide.union([each + 1j for each in wide], [each - 1j for each in wide])


def cell_of(square: complex) -> Cell:
    return int(square.real), int(square.imag)


Maker = Callable[[MapDice, int], Chamber]
"""Given how much larger than usual to make it: -1, 0 or 1."""


def _box(width: int, height: int) -> Area:
    return Area("", 0, 0, width, height)


def _sometimes(chance: MapDice, percent: int, kinds: Sequence[PropKind], *cells: Cell) -> tuple[Prop, ...]:
    kind = chance.pick(kinds)
    return tuple([Prop(kind, cell) for cell in cells]) if chance.percent(percent) else ()


def _pool(chance: MapDice, cells: Sequence[Cell], shore: Cell) -> tuple[Cell, ...]:
    reach = chance.between(2, 3) if len(cells) > 19 else 1
    return tuple([(x, y) for x, y in cells if (x - shore[0]) ** 2 + (y - shore[1]) ** 2 <= reach**2 + 1])


def closet(chance: MapDice, size: int) -> Chamber:
    return Chamber(_box(chance.between(2, 3), chance.between(2, 3 + max(size, 0))))


def plain(chance: MapDice, size: int) -> Chamber:
    width, height = chance.shuffled([chance.between(3, 4) + size, chance.between(3, 6) + size])
    area, corner = _box(width, height), (chance.pick((0, width - 1)), chance.pick((0, height - 1)))
    if min(width, height) < 3:
        return Chamber(area)
    if width * height > 15 and chance.percent(22):
        return Chamber(area, water=_pool(chance, list(area.floor()), corner))
    return Chamber(area, props=_sometimes(chance, 30, ("rubble", "rubble", "statue", "well"), corner))


def chapel(chance: MapDice, size: int) -> Chamber:
    width, height = chance.pick((3, 5)) + 2 * max(size, 0), chance.pick((3, 5, 5) if size >= 0 else (3,))
    corners = (0, 0), (width - 1, 0)
    return Chamber(_box(width, height), props=_sometimes(chance, 35, ("statue",), *corners), formal=True)


def nave(chance: MapDice, size: int) -> Chamber:
    """A hall with two rows of columns, which runs north."""
    width, length = 5 + 2 * max(size, 0), chance.pick((7, 7, 9)) + 2 * size
    columns = [(float(x), float(y)) for x in (1, width - 1) for y in range(1, length)]
    return Chamber(_box(width, length), tuple(columns), formal=True)


def hall(chance: MapDice, size: int) -> Chamber:
    made = nave(chance, size)
    if chance.percent(50):
        return made
    columns = tuple([(y, x) for x, y in made.columns])
    return Chamber(_box(made.area.height, made.area.width), columns, formal=True)


def sanctum(chance: MapDice, size: int) -> Chamber:
    across = 7 + 2 * max(size, 0)
    middle = across // 2
    props: tuple[Prop, ...] = (Prop("dais", (middle, 1), SOUTH), Prop("altar", (middle, 1), SOUTH))
    props += _sometimes(chance, 70, ("statue", "fountain"), (1, middle), (across - 2, middle))
    area = chance.pick(
        (Area("", 0, 0, across, across, "round"), Area("", 0, 0, across, across, "polygon", 8))
    )
    return Chamber(area, props=props, formal=True)


def rotunda(chance: MapDice, size: int) -> Chamber:
    across = chance.pick(((3, 3, 5), (3, 5, 5), (5, 5, 7))[size + 1])
    middle = across // 2
    props = _sometimes(chance, 60 if across > 3 else 0, ("fountain", "well", "statue"), (middle, middle - 1))
    return Chamber(Area("", 0, 0, across, across, "round"), props=props, formal=True)


def octagon(chance: MapDice, size: int) -> Chamber:
    across = 5 + 2 * max(size, 0)
    corners = [(x, y) for x in (1.3, across - 1.3) for y in (1.3, across - 1.3)]
    columns = tuple(corners) if chance.percent(50) else ()
    return Chamber(Area("", 0, 0, across, across, "polygon", 8), columns, formal=True)


def ell(chance: MapDice, size: int) -> Chamber:
    width, height = chance.between(4, 6 + size), chance.between(4, 6 + size)
    across = chance.pick((range(width // 2), range(width - width // 2, width)))
    down = chance.pick((range(height // 2), range(height - height // 2, height)))
    cells = [(x, y) for x, y in _box(width, height).floor() if x not in across or y not in down]
    return Chamber(area_of("", cells, "irregular"))


def cross(chance: MapDice, size: int) -> Chamber:
    width, height = chance.shuffled([5 + 2 * max(size, 0), chance.pick((5, 7 + 2 * size))])
    cells = [(x, y) for x, y in _box(width, height).floor() if 0 < x < width - 1 or 0 < y < height - 1]
    return Chamber(area_of("", cells, "irregular"), formal=True)


def crypt(chance: MapDice, size: int) -> Chamber:
    """A gallery with a niche in every other square of its long walls."""
    length = chance.pick((5, 7)) + 2 * size
    cells = [(x, y) for x, y in _box(length, 5).floor() if 0 < y < 4 or x % 2]
    tombs = [(x, y) for x, y in cells if y in (0, 4) and chance.percent(60)]
    heading = SOUTH
    if chance.percent(50):
        cells, tombs, heading = [(y, x) for x, y in cells], [(y, x) for x, y in tombs], EAST
    props = tuple([Prop("sarcophagus", cell, heading) for cell in tombs])
    return Chamber(area_of("", cells, "irregular"), props=props, formal=True)


def tomb(chance: MapDice, size: int) -> Chamber:
    height = chance.between(3, 4) + size
    return Chamber(_box(3, height), props=_sometimes(chance, 70, ("sarcophagus",), (chance.pick((0, 2)), 0)))


def cave(chance: MapDice, size: int) -> Chamber:
    return _hollow(chance, chance.between(5, 9) + 3 * size)


def grotto(chance: MapDice, size: int) -> Chamber:
    return _hollow(chance, chance.between(2, 4) + size)


def cavern(chance: MapDice, size: int) -> Chamber:
    return _hollow(chance, chance.between(14, 22) + 7 * size)


def _hollow(chance: MapDice, strokes: int) -> Chamber:
    squares: set[complex] = set()
    middle = 0j
    for _ in range(strokes):
        squares.update([middle + by for by in AROUND if not (by.real and by.imag) or chance.percent(70)])
        middle += chance.pick(HEADINGS) + chance.pick(HEADINGS) * chance.between(0, 1)
    cells = sorted(map(cell_of, squares))
    area = area_of("", cells, "cave")
    shore = chance.pick((cells[0], cells[-1], min(cells, key=lambda cell: cell[1])))
    if len(cells) > 19 and chance.percent(45):
        return Chamber(area, water=_pool(chance, cells, shore))
    inner = [cell for cell in cells if squares.issuperset(map(complex(*cell).__add__, HEADINGS))]
    return Chamber(area, props=_sometimes(chance, 35 if len(inner) > 6 else 0, ("rubble",), inner[0]))
