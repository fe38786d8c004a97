"""The rooms that the generator digs, each drawn with its north-west corner at the origin."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec import Struct

from delvebook.core.dice import Roller
from delvebook.dungeon.maps.plan import HEADINGS, Area, Cell, Point, area_of, moved_area, step

Option = TypeVar("Option")


class Chance:
    """Dice with no record kept, since a map takes thousands and none is a rule."""

    def __init__(self, *seed: int | str) -> None:
        self._throw = Roller(*seed).throw

    def between(self, low: int, high: int) -> int:
        return low - 1 + self._throw(1, high - low + 1, "")[0]

    def percent(self, chance: int) -> bool:
        return self.between(1, 100) <= chance

    def pick(self, options: Sequence[Option]) -> Option:
        return options[self.between(0, len(options) - 1)]

    def shuffled(self, options: Sequence[Option]) -> list[Option]:
        return sorted(options, key=lambda _: self.between(0, 1_000_000))


class Chamber(Struct, frozen=True):
    area: Area
    columns: tuple[Point, ...] = ()
    water: tuple[Cell, ...] = ()
    formal: bool = False
    """Its doors stand only in the middle of its walls."""

    def moved(self, by: Cell) -> "Chamber":
        return Chamber(
            moved_area(self.area, by),
            tuple([(x + by[0], y + by[1]) for x, y in self.columns]),
            tuple([step(cell, by) for cell in self.water]),
            self.formal,
        )

    def doorways(self, heading: Cell) -> list[Cell]:
        """The squares just outside its outermost wall on that side, where a door may stand."""
        cells = list(self.area.floor())
        furthest = max(x * heading[0] + y * heading[1] for x, y in cells)
        wall = sorted(
            [step((x, y), heading) for x, y in cells if x * heading[0] + y * heading[1] == furthest]
        )
        return [wall[len(wall) // 2]] if self.formal else wall


def _closet(chance: Chance) -> Chamber:
    return Chamber(Area("", 0, 0, chance.between(2, 3), chance.between(2, 3)))


def _plain(chance: Chance) -> Chamber:
    width, height = chance.shuffled([chance.between(3, 4), chance.between(3, 6)])
    return Chamber(Area("", 0, 0, width, height))


def _hall(chance: Chance) -> Chamber:
    length = chance.pick((7, 7, 9))
    columns = [(float(across), float(along)) for across in (1, 4) for along in range(1, length)]
    if chance.percent(50):
        return Chamber(Area("", 0, 0, 5, length), tuple(columns), formal=True)
    return Chamber(Area("", 0, 0, length, 5), tuple([(y, x) for x, y in columns]), formal=True)


def _round(chance: Chance) -> Chamber:
    across = chance.pick((3, 5, 5))
    pool = ((2, 2),) if across == 5 and chance.percent(40) else ()
    return Chamber(Area("", 0, 0, across, across, "round"), water=pool, formal=True)


def _octagon(chance: Chance) -> Chamber:
    columns = [(x, y) for x in (1.5, 3.5) for y in (1.5, 3.5)] if chance.percent(40) else []
    return Chamber(Area("", 0, 0, 5, 5, "polygon", 8), tuple(columns), formal=True)


def _ell(chance: Chance) -> Chamber:
    width, height = chance.between(4, 6), chance.between(4, 6)
    across = chance.pick((range(width // 2), range(width - width // 2, width)))
    down = chance.pick((range(height // 2), range(height - height // 2, height)))
    cells = [(x, y) for x, y in Area("", 0, 0, width, height).floor() if x not in across or y not in down]
    return Chamber(area_of("", cells, "irregular"))


def _cross(chance: Chance) -> Chamber:
    width, height = chance.shuffled([5, chance.pick((5, 7))])
    cells = [
        (x, y) for x, y in Area("", 0, 0, width, height).floor() if 0 < x < width - 1 or 0 < y < height - 1
    ]
    return Chamber(area_of("", cells, "irregular"), formal=True)


def _crypt(chance: Chance) -> Chamber:
    """A gallery with a niche in every other square of its long walls."""
    length = chance.pick((5, 7))
    cells = [(x, y) for x, y in Area("", 0, 0, length, 5).floor() if 0 < y < 4 or x % 2]
    return Chamber(
        area_of("", cells if chance.percent(50) else [(y, x) for x, y in cells], "irregular"), formal=True
    )


def _cave(chance: Chance) -> Chamber:
    cells: set[Cell] = set()
    heart = (0, 0)
    for _ in range(chance.between(5, 9)):
        cells.update(
            step(heart, (x, y))
            for x in range(3)
            for y in range(3)
            if (x + y) % 2 or chance.percent(60) or x == 1
        )
        heart = step(
            step(heart, chance.pick(list(HEADINGS))), chance.pick(list(HEADINGS)), chance.between(0, 1)
        )
    shore = chance.pick(sorted(cells))
    pool = [cell for cell in sorted(cells) if abs(cell[0] - shore[0]) + abs(cell[1] - shore[1]) <= 2]
    return Chamber(area_of("", sorted(cells), "cave"), water=tuple(pool) if chance.percent(50) else ())


_KINDS: tuple[Callable[[Chance], Chamber], ...] = (
    *[_plain] * 10,
    *[_closet] * 4,
    *(_hall, _round, _ell, _cave) * 2,
    *(_octagon, _cross, _crypt),
)


def any_chamber(chance: Chance) -> Chamber:
    return chance.pick(_KINDS)(chance)
