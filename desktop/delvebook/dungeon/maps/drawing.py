"""Drawing on a plan by hand. Each function gives a new plan, in which nothing is left standing in rock."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import pairwise
from math import atan2, hypot, sin

from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.dungeon.maps.layout import PASSAGE, Layout, layout_of
from delvebook.dungeon.maps.outlines import scatter
from delvebook.dungeon.maps.plan import (
    Area,
    AreaShape,
    Bounds,
    Cell,
    Door,
    Edge,
    Plan,
    cell_at,
    check_floor,
    edge,
    opposite,
    step,
    stretches,
    with_floor,
)
from delvebook.dungeon.maps.regions import cells_in, differences, grown

_VAST = 20_000


def tidied(before: Plan, **parts: object) -> Plan:
    """With those parts in place of its own, and without whatever has then lost its floor or its wall."""
    plan = replace(before, **parts)
    layout, is_near = layout_of(plan), _near_changes(before, plan)
    floor, near_doors = layout.floor, [door for door in plan.doors if is_near(door.cell)]
    if bypassed := {
        door: _in_wall(layout, door) for door in near_doors if not door.in_wall and _is_bypassed(layout, door)
    }:
        return tidied(before, **parts | {"doors": tuple([bypassed.get(door, door) for door in plan.doors])})
    standing = {
        door.middle: door
        for door in near_doors
        if (any(cell in floor for cell in door.squares) if door.in_wall else floor.get(door.cell) == PASSAGE)
    }
    doors = [standing.pop(door.middle, None) if is_near(door.cell) else door for door in plan.doors]

    def parting(sides: Iterable[Edge], *, owners_differ: bool) -> tuple[Edge, ...]:
        return tuple(
            [
                side
                for side in dict.fromkeys(sides)
                if not is_near(side[0])
                or (
                    (one := floor.get(side[0])) is not None
                    and (other := floor.get(side[1])) is not None
                    and (one != other) == owners_differ
                    and side not in layout.doors_in_walls
                )
            ]
        )

    made = replace(
        plan,
        doors=tuple(filter(None, doors)),
        stairs=tuple([each for each in layout.stairs_at.values() if each.cell in floor]),
        water=tuple([cell for cell in dict.fromkeys(plan.water) if cell in floor]),
        columns=tuple([point for point in dict.fromkeys(plan.columns) if cell_at(point) in floor]),
        openings=parting(plan.openings, owners_differ=True),
        walls=parting(plan.walls, owners_differ=False),
        props=tuple([each for each in plan.props if each.cell in floor]),
    )
    return plan if made == plan else made


def _near_changes(before: Plan, plan: Plan) -> Callable[[Cell], bool]:
    """Tells whether a square is in or beside what differs. After a vast change, all are."""
    boxes = [grown(box, 1) for box in differences(before, plan)]
    if sum([(east - west) * (south - north) for west, north, east, south in boxes]) > _VAST:
        return bool
    return {cell for box in boxes for cell in cells_in(box)}.__contains__


def _is_bypassed(layout: Layout, door: Door) -> bool:
    """Whether a passage has come to meet its square from the side, or another door to stand at its edge."""
    cell, (x, y), (dx, dy) = door.cell, door.cell, door.heading
    return (
        edge(cell, (x + dx, y + dy)) in layout.doors_in_walls
        or edge(cell, (x - dx, y - dy)) in layout.doors_in_walls
        or layout.is_open(cell, (x + dy, y + dx))
        or layout.is_open(cell, (x - dy, y - dx))
    )


def _in_wall(layout: Layout, door: Door) -> Door:
    """At an end of its square that has no door, and for choice a room beyond."""
    ends = [replace(door, cell=step(door.cell, door.heading, by), in_wall=True) for by in (0, -1)]
    return min(
        ends,
        key=lambda end: (
            edge(*end.squares) in layout.doors_in_walls,
            layout.area_at.keys().isdisjoint(end.squares),
        ),
    )


def shaped_area(plan: Plan, bounds: Bounds, shape: AreaShape, sides: int = 0) -> Area:
    """The room that a drag makes. A box or cave gives way to rooms that it only partly overlaps."""
    west, north, east, south = bounds
    check_floor((east - west) * (south - north), "this level")
    area = Area("", west, north, east - west, south - north, shape, sides, drawn=True)
    if shape in ("round", "polygon"):
        return area
    cells = _cave_floor(bounds) if shape == "cave" else cells_in(bounds)
    taken = layout_of(plan).area_at
    free = [cell for cell in cells if cell not in taken] or cells
    if shape == "box" and len(free) == len(cells):
        return area
    return with_floor(area, max(stretches(set(free), free), key=len))


def _cave_floor(bounds: Bounds) -> list[Cell]:
    """A blob that fills most of the rectangle, and keeps its look while a corner is dragged."""
    west, north, east, south = bounds
    across, down, phase = (east - west) / 2, (south - north) / 2, 6.3 * scatter(west, north)

    def is_inside(cell: Cell) -> bool:
        x, y = (cell[0] + 0.5 - west) / across - 1, (cell[1] + 0.5 - north) / down - 1
        angle = atan2(y, x)
        return hypot(x, y) <= 1 + 0.13 * sin(3 * angle + phase) + 0.09 * sin(5 * angle - 2 * phase)

    return list(filter(is_inside, cells_in(bounds))) or cells_in(bounds)


def with_areas(plan: Plan, new: Sequence[Area]) -> Plan:
    """With these rooms added or reshaped. A passage that one cuts across now opens into it."""
    layout, by_room = layout_of(plan), {area.room: area for area in new}
    room_at = {cell: area.room for area in new for cell in area.floor()}
    cut = {layout.area_at[cell] for cell in room_at if cell in layout.area_at}
    areas = []
    for place, area in enumerate(plan.areas):
        if area.room in by_room or place not in cut:
            areas.append(by_room.pop(area.room, area))
        elif left := [cell for cell in area.floor() if cell not in room_at]:
            areas.append(with_floor(area, left))
        else:
            raise Refusal("That would cover the whole of another room.")
    covered = {cell for cell in room_at if layout.floor.get(cell) == PASSAGE}
    gaps = [
        edge(cell, near)
        for cell in sorted(covered)
        for near in layout.steps(cell)
        if room_at.get(near) != room_at[cell]
    ]

    def is_swallowed(one: Cell, other: Cell) -> bool:
        was_partition = one in layout.area_at and layout.floor[one] == layout.floor.get(other)
        return one in room_at and room_at[one] == room_at.get(other) and not was_partition

    doors = []
    for door in plan.doors:
        if not is_swallowed(door.squares[0], door.squares[-1]):
            doors.append(door)
        elif moved := _in_new_wall(door, covered, set(gaps) - layout.doors_in_walls.keys()):
            doors.append(moved)
    return tidied(
        plan,
        areas=(*areas, *by_room.values()),
        passages=tuple([cell for cell in plan.passages if cell not in covered]),
        doors=tuple(doors),
        openings=(*plan.openings, *gaps),
        walls=tuple([wall for wall in plan.walls if not is_swallowed(*wall)]),
    )


def _in_new_wall(door: Door, covered: Collection[Cell], gaps: Collection[Edge]) -> Door | None:
    """A door that a room has grown over goes to where its passage now meets the room."""
    for heading in (door.heading, opposite(door.heading)):
        cell = door.squares[-1 if heading == door.heading else 0]
        while cell in covered:
            if edge(cell, beyond := step(cell, heading)) in gaps:
                return replace(door, cell=cell if heading == door.heading else beyond, in_wall=True)
            cell = beyond
    return None


def painted(plan: Plan, room: str, cells: Iterable[Cell]) -> Plan:
    """With those squares added to a room."""
    area = plan.areas[layout_of(plan).place_of[room]]
    floor = {*area.floor()}
    if floor.issuperset(cells := list(cells)):
        return plan
    return with_areas(plan, [replace(with_floor(area, floor.union(cells)), drawn=True)])


def bent_path(start: Cell, end: Cell, *, across_first: bool) -> list[Cell]:
    """The squares from one to the other, with one bend at most."""
    path = [start]
    for goal in ((end[0], start[1]) if across_first else (start[0], end[1]), end):
        while (here := path[-1]) != goal:
            path.append(
                step(
                    here,
                    ((goal[0] > here[0]) - (goal[0] < here[0]), (goal[1] > here[1]) - (goal[1] < here[1])),
                )
            )
    return path


def with_passage(plan: Plan, path: Sequence[Cell]) -> Plan:
    """Dug along neighbouring squares, through any wall in its way. It leaves doors as they are."""
    floor = layout_of(plan).floor
    crossed = [edge(*pair) for pair in pairwise(path)]
    dug = [cell for cell in dict.fromkeys(path) if cell not in floor]
    inside = {side for side in crossed if floor.get(side[0], PASSAGE) == floor.get(side[1], PASSAGE)}
    walls = tuple([wall for wall in plan.walls if wall not in inside])
    return tidied(plan, passages=(*plan.passages, *dug), openings=(*plan.openings, *crossed), walls=walls)


def erased(plan: Plan, cells: Collection[Cell]) -> Plan:
    """With rock on those squares. A room that has none left goes too."""
    gone = set(cells)
    touched = {layout_of(plan).area_at.get(cell) for cell in gone}
    areas = []
    for place, area in enumerate(plan.areas):
        if place not in touched:
            areas.append(area)
        elif left := [cell for cell in area.floor() if cell not in gone]:
            areas.append(replace(with_floor(area, left), drawn=True))
    return tidied(
        plan,
        areas=tuple(areas),
        passages=tuple([cell for cell in plan.passages if cell not in gone]),
        doors=tuple([door for door in plan.doors if gone.isdisjoint(door.squares)]),
        labels=tuple([label for label in plan.labels if label.cell not in gone]),
    )


def with_walls(plan: Plan, sides: Collection[Edge], *, built: bool) -> Plan:
    """With a wall built, or knocked through, on each of those sides that has floor on both hands."""
    doors = tuple([door for door in plan.doors if not (door.in_wall and edge(*door.squares) in sides)])
    walls = tuple([wall for wall in plan.walls if wall not in sides])
    openings = tuple([gap for gap in plan.openings if gap not in sides])
    if built:
        return tidied(plan, doors=doors, walls=(*walls, *sides), openings=openings)
    return tidied(plan, doors=doors, walls=walls, openings=(*openings, *sides))


def with_water(plan: Plan, cells: Collection[Cell], *, wet: bool) -> Plan:
    return tidied(
        plan,
        water=(*plan.water, *cells) if wet else tuple([each for each in plan.water if each not in cells]),
    )


def resized(area: Area, bounds: Bounds) -> Area:
    west, north, east, south = bounds
    width, height = east - west, south - north
    check_floor(width * height, "this level")
    if not area.cells:
        return replace(area, x=west, y=north, width=width, height=height, drawn=True)
    floor = set(area.cells)
    cells = [
        (x, y)
        for x, y in cells_in(bounds)
        if (
            area.x + int((x - west + 0.5) * area.width / width),
            area.y + int((y - north + 0.5) * area.height / height),
        )
        in floor
    ]
    return replace(with_floor(area, cells or cells_in(bounds)), drawn=True)
