"""A floor plan on a grid of 10-foot squares. x runs east and y south, from an origin that never moves.

A thin wall stands between two rooms, or a room and a passage, wherever no opening or door is given.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence, Set
from itertools import count, product
from operator import itemgetter
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.dungeon.maps.caches import in_runs

Cell = tuple[int, int]
Point = tuple[float, float]
Edge = tuple[Cell, Cell]
"""The side that two squares share. The lesser square comes first."""
Bounds = tuple[int, int, int, int]
"""West, north, east and south edges."""
Progress = Callable[[int, int], None]
"""Told how much of a plan is made, out of how much. It stops the work by raising."""

FEET = 10
LONGEST_SIDE = 2_000
MOST_FLOOR = 1_000_000
NORTH, EAST, SOUTH, WEST = (0, -1), (1, 0), (0, 1), (-1, 0)
HEADINGS: dict[Cell, str] = {NORTH: "north", EAST: "east", SOUTH: "south", WEST: "west"}

DoorKind = Literal["arch", "door", "locked", "trapped", "secret", "portcullis", "barred"]
StairsKind = Literal["up", "down", "steps", "entrance", "pit", "shaft"]
"""An entrance is a passage that runs off the map, and a shaft is where a pit from above comes out."""
PropKind = Literal[
    "statue", "altar", "fountain", "well", "dais", "sarcophagus", "rubble", "pit", "pool", "trap", "trick"
]
AreaShape = Literal["box", "round", "polygon", "irregular", "cave"]


class Area(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """The floor of one room. A round or many-sided room stands inside its rectangle."""

    room: str
    """The local id of the room that it shows; in a plan that is still being imported, its key."""
    x: int
    y: int
    width: int
    height: int
    shape: AreaShape = "box"
    sides: int = 0
    cells: tuple[Cell, ...] = ()
    """Only for an irregular room or a cave."""
    drawn: bool = False
    """The referee drew it, so the generator keeps it."""

    def floor(self) -> Iterator[Cell]:
        if self.cells:
            return iter(self.cells)
        down, across = range(self.y, self.y + self.height), range(self.x, self.x + self.width)
        return map(itemgetter(1, 0), product(down, across))


class Door(Struct, frozen=True, array_like=True, gc=False):
    """A door that is crossed along `heading`."""

    cell: Cell
    heading: Cell
    kind: DoorKind
    id: str = ""
    in_wall: bool = False
    """It stands on the `heading` side of its square, and not across the middle."""
    one_way: bool = False

    @property
    def squares(self) -> tuple[Cell, ...]:
        return (self.cell, step(self.cell, self.heading)) if self.in_wall else (self.cell,)

    @property
    def middle(self) -> Point:
        reach = 0.5 if self.in_wall else 0
        return self.cell[0] + 0.5 + self.heading[0] * reach, self.cell[1] + 0.5 + self.heading[1] * reach


class StairsEnd(Struct, frozen=True, array_like=True, gc=False):
    level_id: str
    stairs_id: str


class Stairs(Struct, frozen=True, array_like=True, gc=False):
    """Stairs, or another way off the level. `heading` is the way one walks to leave by them."""

    cell: Cell
    heading: Cell
    kind: StairsKind
    id: str = ""
    to: StairsEnd | None = None


class Prop(Struct, frozen=True, array_like=True, gc=False):
    kind: PropKind
    cell: Cell
    heading: Cell = SOUTH
    room: str = ""
    """The local id of the room whose description put it here, unless the referee did."""


class MapLabel(Struct, frozen=True, array_like=True, gc=False):
    """Words on the referee's map, or a letter that the level's notes explain."""

    cell: Cell
    text: str


class Plan(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    areas: tuple[Area, ...] = ()
    passages: tuple[Cell, ...] = ()
    """All floor outside the rooms."""
    doors: tuple[Door, ...] = ()
    stairs: tuple[Stairs, ...] = ()
    water: tuple[Cell, ...] = ()
    columns: tuple[Point, ...] = ()
    labels: tuple[MapLabel, ...] = ()
    natural: bool = False
    """The passages are cave, not masonry."""
    openings: tuple[Edge, ...] = ()
    """Gaps in the walls of rooms."""
    walls: tuple[Edge, ...] = ()
    """Partitions within a room, or between two passages."""
    props: tuple[Prop, ...] = ()
    style: str = ""
    """That in which it was generated, if it was."""

    @property
    def has_floor(self) -> bool:
        return bool(self.areas or self.passages)

    def bounds(self) -> Bounds:
        corners = [label.cell for label in self.labels]
        for west, north, east, south in _passage_bounds(self.passages) + _room_bounds(self.areas):
            corners += (west, north), (east - 1, south - 1)
        return bounds_of(corners) if corners else (0, 0, 0, 0)


def check_span(width: int, height: int, name: str) -> None:
    if max(width, height) > LONGEST_SIDE:
        raise Refusal(
            f"The map in {name} is {width:,} by {height:,} squares. The limit is {LONGEST_SIDE:,} each way."
        )


def check_floor(squares: int, name: str) -> None:
    if squares > MOST_FLOOR:
        raise Refusal(f"The map in {name} has more than the limit of {MOST_FLOOR:,} squares of floor.")


def bounds_of(cells: Collection[Cell]) -> Bounds:
    xs, ys = [x for x, _ in cells], [y for _, y in cells]
    return min(xs), min(ys), max(xs) + 1, max(ys) + 1


_passage_bounds = in_runs(bounds_of)


@in_runs
def _room_bounds(areas: Sequence[Area]) -> Bounds:
    far = [(area.x + area.width - 1, area.y + area.height - 1) for area in areas]
    return bounds_of(far + [(area.x, area.y) for area in areas])


def area_of(room: str, cells: list[Cell], shape: Literal["irregular", "cave"]) -> Area:
    west, north, east, south = bounds_of(cells)
    return Area(room, west, north, east - west, south - north, shape, cells=tuple(cells))


def with_floor(area: Area, cells: Collection[Cell]) -> Area:
    """The same room on other squares: a cave still, or else a box if they make one."""
    made = area_of(area.room, sorted(cells), "cave" if area.shape == "cave" else "irregular")
    if made.shape != "cave" and len(cells) == made.width * made.height:
        made = replace(made, shape="box", cells=())
    return replace(made, drawn=area.drawn)


def step(cell: Cell, heading: Cell, squares: int = 1) -> Cell:
    return cell[0] + heading[0] * squares, cell[1] + heading[1] * squares


def outward(cell: Cell) -> Iterator[Cell]:
    """That square and then, without end, those that are more and more steps from it."""
    for steps in count():
        for across in sorted(range(-steps, steps + 1), key=abs):
            for down in dict.fromkeys((steps - abs(across), abs(across) - steps)):
                yield cell[0] + across, cell[1] + down


def opposite(heading: Cell) -> Cell:
    return -heading[0], -heading[1]


def edge(one: Cell, other: Cell) -> Edge:
    return (one, other) if one < other else (other, one)


def cell_at(point: Point) -> Cell:
    return int(point[0] // 1), int(point[1] // 1)


def moved_area(area: Area, by: Cell) -> Area:
    return replace(
        area, x=area.x + by[0], y=area.y + by[1], cells=tuple([step(cell, by) for cell in area.cells])
    )


def moved_plan(plan: Plan, by: Cell) -> Plan:
    return Plan(
        areas=tuple([moved_area(area, by) for area in plan.areas]),
        passages=tuple([step(cell, by) for cell in plan.passages]),
        doors=tuple([replace(door, cell=step(door.cell, by)) for door in plan.doors]),
        stairs=tuple([replace(stairs, cell=step(stairs.cell, by)) for stairs in plan.stairs]),
        water=tuple([step(cell, by) for cell in plan.water]),
        columns=tuple([(x + by[0], y + by[1]) for x, y in plan.columns]),
        labels=tuple([replace(label, cell=step(label.cell, by)) for label in plan.labels]),
        natural=plan.natural,
        openings=tuple([(step(one, by), step(other, by)) for one, other in plan.openings]),
        walls=tuple([(step(one, by), step(other, by)) for one, other in plan.walls]),
        props=tuple([replace(prop, cell=step(prop.cell, by)) for prop in plan.props]),
    )


def only(plan: Plan, squares: Set[Cell]) -> Plan:
    """The part of a plan that lies on those squares, with the doors in its walls."""
    areas = []
    for area in plan.areas:
        if kept := [cell for cell in area.floor() if cell in squares]:
            whole = len(kept) == (len(area.cells) or area.width * area.height)
            areas.append(area if whole else with_floor(area, kept))
    return Plan(
        areas=tuple(areas),
        passages=tuple([cell for cell in plan.passages if cell in squares]),
        doors=tuple([door for door in plan.doors if not squares.isdisjoint(door.squares)]),
        stairs=tuple([stairs for stairs in plan.stairs if stairs.cell in squares]),
        water=tuple([cell for cell in plan.water if cell in squares]),
        columns=tuple([point for point in plan.columns if cell_at(point) in squares]),
        labels=tuple([label for label in plan.labels if label.cell in squares]),
        natural=plan.natural,
        openings=tuple([gap for gap in plan.openings if gap[0] in squares and gap[1] in squares]),
        walls=tuple([wall for wall in plan.walls if wall[0] in squares and wall[1] in squares]),
        props=tuple([prop for prop in plan.props if prop.cell in squares]),
    )


def unused_ids(prefix: str, things: Iterable[Door | Stairs]) -> Iterator[str]:
    """`d4`, `d5` and so on, after the highest in use."""
    numbers = [int(each.id[1:]) for each in things if each.id[1:].isdecimal()]
    yield from (f"{prefix}{number}" for number in count(max(numbers, default=0) + 1))


def link_stairs(plan: Plan, stairs_id: str, to: StairsEnd | None) -> Plan:
    """One end of a link. The other level's stairs should be linked back in the same change."""
    return replace(
        plan, stairs=tuple([replace(each, to=to) if each.id == stairs_id else each for each in plan.stairs])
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
