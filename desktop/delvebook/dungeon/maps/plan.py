"""A floor plan on a grid of 10-foot squares. x runs east and y south."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Cell = tuple[int, int]
Point = tuple[float, float]
Progress = Callable[[int, int], None]
"""Told how much of a plan is made, out of how much. It stops the work by raising."""

FEET = 10
LONGEST_SIDE = 2_000
MOST_FLOOR = 1_000_000
NORTH, EAST, SOUTH, WEST = (0, -1), (1, 0), (0, 1), (-1, 0)
HEADINGS: dict[Cell, str] = {NORTH: "north", EAST: "east", SOUTH: "south", WEST: "west"}

DoorKind = Literal["arch", "door", "locked", "trapped", "secret", "portcullis", "barred"]
StairsKind = Literal["up", "down", "steps", "entrance"]


class Area(Struct, frozen=True, omit_defaults=True):
    """The floor of one room. A round or many-sided room stands inside its rectangle."""

    room: str
    """The local id of the room that it shows; in a plan that is still being imported, its key."""
    x: int
    y: int
    width: int
    height: int
    shape: Literal["box", "round", "polygon", "irregular", "cave"] = "box"
    sides: int = 0
    cells: tuple[Cell, ...] = ()
    """Only for an irregular room or a cave."""

    def floor(self) -> Iterator[Cell]:
        if self.cells:
            return iter(self.cells)
        across = range(self.x, self.x + self.width)
        return ((x, y) for y in range(self.y, self.y + self.height) for x in across)


class Door(Struct, frozen=True, array_like=True, gc=False):
    """It has a square of passage to itself, which is crossed along `heading`."""

    cell: Cell
    heading: Cell
    kind: DoorKind


class Stairs(Struct, frozen=True, array_like=True, gc=False):
    """`heading` is the way one walks to leave by them. An entrance is a passage that runs off the map."""

    cell: Cell
    heading: Cell
    kind: StairsKind


class Feature(Struct, frozen=True, array_like=True, gc=False):
    """A letter on the referee's map, which the level's notes explain."""

    cell: Cell
    letter: str


class Plan(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    areas: tuple[Area, ...]
    passages: tuple[Cell, ...] = ()
    """All floor outside the rooms, the squares of doors and stairs included."""
    doors: tuple[Door, ...] = ()
    stairs: tuple[Stairs, ...] = ()
    water: tuple[Cell, ...] = ()
    columns: tuple[Point, ...] = ()
    features: tuple[Feature, ...] = ()
    natural: bool = False
    """The passages are cave, not masonry."""

    def bounds(self) -> tuple[int, int, int, int]:
        """West, north, east and south edges."""
        corners = [
            *self.passages,
            *[(area.x, area.y) for area in self.areas],
            *[(area.x + area.width - 1, area.y + area.height - 1) for area in self.areas],
        ]
        xs, ys = [x for x, _ in corners], [y for _, y in corners]
        return min(xs), min(ys), max(xs) + 1, max(ys) + 1


def area_of(room: str, cells: list[Cell], shape: Literal["irregular", "cave"]) -> Area:
    xs, ys = [x for x, _ in cells], [y for _, y in cells]
    west, north = min(xs), min(ys)
    return Area(room, west, north, max(xs) - west + 1, max(ys) - north + 1, shape, cells=tuple(cells))


def step(cell: Cell, heading: Cell, squares: int = 1) -> Cell:
    return cell[0] + heading[0] * squares, cell[1] + heading[1] * squares


def opposite(heading: Cell) -> Cell:
    return -heading[0], -heading[1]


def moved_area(area: Area, by: Cell) -> Area:
    return replace(
        area, x=area.x + by[0], y=area.y + by[1], cells=tuple([step(cell, by) for cell in area.cells])
    )


def framed(plan: Plan, margin: int) -> Plan:
    """The same plan, with its north-west edges `margin` squares from the origin."""
    west, north, _, _ = plan.bounds()
    by = (margin - west, margin - north)
    return Plan(
        tuple([moved_area(area, by) for area in plan.areas]),
        tuple([step(cell, by) for cell in plan.passages]),
        tuple([replace(door, cell=step(door.cell, by)) for door in plan.doors]),
        tuple([replace(stairs, cell=step(stairs.cell, by)) for stairs in plan.stairs]),
        tuple([step(cell, by) for cell in plan.water]),
        tuple([(x + by[0], y + by[1]) for x, y in plan.columns]),
        tuple([replace(feature, cell=step(feature.cell, by)) for feature in plan.features]),
        plan.natural,
    )


def stretches(floor: set[Cell], starts: Iterable[Cell]) -> list[list[Cell]]:
    """The floor that can be walked from each start, each part of it once."""
    unwalked, parts = set(floor), []
    for start in starts:
        if start in unwalked:
            unwalked.remove(start)
            part = [start]
            for cell in part:
                near = unwalked.intersection([step(cell, heading) for heading in HEADINGS])
                unwalked -= near
                part += near
            parts.append(part)
    return parts
